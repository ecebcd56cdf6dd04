import os
import random

import pytest
from keyboards import build_from, example_contexts, example_model, example_sentences, tapped

from morphkey import InputError
from morphkey.keyboard.layouts import neighbours
from morphkey.keyboard.session import memory


def shown(predictor, context):
    return [suggestion.display for suggestion in predictor.suggest(context)]


def test_what_was_passed_over_makes_room():
    model = build_from(*["tamake tamilo tamusa"] * 6, "tamoni tameru", vocabulary_size=1000)
    session = model.session()
    assert sorted(shown(session, "t")) == sorted(shown(model, "ta")) == ["tamake", "tamilo", "tamusa"]
    assert {"tamoni", "tameru"} <= set(shown(session, "ta"))


def test_asking_twice_and_deleting_a_letter_bring_the_same_suggestions():
    session = example_model().session()
    word = example_sentences(1)[0].split()[-1]
    forward = [session.suggest(word[:end]) for end in range(6)]
    assert session.suggest(word[:5]) == forward[5]
    assert [session.suggest(word[:end]) for end in range(5, -1, -1)] == forward[::-1]


def test_suggestions_keep_the_protocols_promises():
    model = example_model()
    words = model.vocabulary.counts
    kinds = set()
    for context in example_contexts(15):
        suggestions = model.suggest(context)
        assert len({each.display for each in suggestions}) == len(suggestions) <= 3
        for suggestion, text in zip(suggestions, tapped(model, context), strict=True):
            written = text.split()[-1]
            assert suggestion.insert.endswith(" ") == (suggestion.kind == "word")
            assert suggestion.display == written + ("…" if suggestion.kind == "morph" else "")
            beginning = written.lower() + " " * (suggestion.kind == "word")
            assert suggestion.attested == any((word + " ").startswith(beginning) for word in words)
            kinds.add((suggestion.kind, suggestion.attested))
    assert len(kinds) == 4


def test_attested_only_offers_nothing_that_the_corpus_lacks():
    session = example_model(attested_only=True).session()
    session.learn("Zuzubeka zuzubeka zuzubeka.")
    suggestions = [each for context in [*example_contexts(15), "Zuz"] for each in session.suggest(context)]
    assert suggestions
    assert all(each.attested for each in suggestions)


def test_a_word_is_learned_at_once_with_its_new_letters_and_capitals():
    model = example_model()
    session = model.session()
    session.learn("Ama Zuzubéka kisi.")
    assert "Kisi Zuzubéka " in tapped(session, "Kisi zuz")
    assert "Kisi Zuzubéka " not in tapped(model, "Kisi zuz") + tapped(model.session(), "Kisi zuz")


def test_contexts_and_a_session_with_learning_off_teach_nothing():
    model = example_model()
    session = model.session(learning=False)
    for _ in range(3):
        session.suggest("ama hohorawa hohorawa ")
        session.learn("ama hohorawa")
    assert session.suggest("hohor") == model.suggest("hohor")
    assert not session.memory.words()


def test_a_word_earlier_in_the_context_is_offered_again():
    assert "hohorawa" in shown(example_model(), "ama hohorawa kisi hohor")


def test_learned_words_are_saved_listed_and_forgotten(tmp_path):
    model, path = example_model(), tmp_path / "words.json"
    session = model.session()
    session.learn("ama zuzubeka vivideko zuzubeka")
    session.memory.save(path)
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    later = model.session()
    later.memory.load(path)
    assert later.memory.words() == {"zuzubeka": 2, "ama": 1, "vivideko": 1}
    assert later.suggest("ama zu") == session.suggest("ama zu")
    assert later.memory.forget("Zuzubeka")
    assert not later.memory.forget("zuzubeka")
    assert "zuzubeka" not in shown(later, "ama zu")
    assert "vivideko" in shown(later, "viv")
    later.memory.save(path)
    assert "zuzubeka" not in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        '{"morphkey learned": 1}',
        '{"morphkey learned": 1, "tokens": [3]}',
        '{"morphkey learned": 9, "tokens": []}',
    ],
)
def test_a_bad_file_of_learned_words_loses_nothing(tmp_path, content):
    (path := tmp_path / "words.json").write_text(content, encoding="utf-8")
    session = example_model().session()
    session.learn("zuzubeka")
    with pytest.raises(InputError, match=r"words\.json"):
        session.memory.load(path)
    assert session.memory.words() == {"zuzubeka": 1}


def test_memory_is_bounded_and_keeps_new_words_longest(monkeypatch):
    monkeypatch.setattr(memory, "MOST_LEARNED", 2000)
    session = example_model().session()
    session.learn("zuzubeka")
    for _ in range(400):
        session.learn("ama kisi taqa ilaa suli")
    assert sum(session.memory.words().values()) < 500
    assert "zuzubeka" in shown(session, "zuz")


def test_forbidden_words_are_not_offered_from_any_source():
    never = ["Kelemi", "osutani", "zuzubeka", "temi"]
    lines = ["kelemi osuta newiko", "newikoni osutake temilo", "temiloni temike newikoke"] * 3
    free, guarded = (build_from(*lines, never=each, new_words="all").session() for each in ([], never))
    contexts = ["k", "KEL", "kelwm", "osutan", "zu", "osutani kelemi zuzubeka ", "osutani osut", "te", "t"]
    offered = []
    for session in (free, guarded):
        session.learn("zuzubeka kelemi zuzubeka")
        offered.append({each.rstrip("…").lower() for context in contexts for each in shown(session, context)})
    assert {"kelemi", "osutani", "zuzubeka"} <= offered[0]
    assert not offered[1] & {word.lower() for word in never}
    assert "temilo" in offered[1]
    assert not guarded.memory.words()


@pytest.mark.parametrize(
    "context",
    [
        "😀",
        "ama 😀k",
        "日本語",
        "k" * 300,
        "ama " * 250_000,
        "'" * 10**6,
        "\u0301" * 10**6,
        "\0\n\t",
        "\ud800",
        "a\u00ad",
        "İ",
    ],
    ids=lambda context: ascii(context[:8]),
)
def test_odd_text_gets_an_answer(context):
    session = example_model().session()
    session.learn(context)
    assert all(0 <= each.delete <= len(context) for each in session.suggest(context))
    assert "Kisi" in shown(session, "Kis")


def test_random_text_gets_an_answer_that_can_be_applied():
    chance, session = random.Random(0), example_model().session()
    for _ in range(500):
        context = "".join(chance.choices("aaekkKmtÖö'’ ,.-3\u0301\u00ad\u200dß😀\n", k=chance.randrange(12)))
        if chance.random() < 0.1:
            session.learn(context)
        assert all(each.insert and 0 <= each.delete <= len(context) for each in session.suggest(context))


def test_nothing_is_guessed_after_a_letter_of_another_script():
    assert example_model().suggest("привет") == []


@pytest.mark.parametrize("typo", ["kisu", "kiis", "kissi", "kii"])
def test_a_typo_that_is_learned_once_does_not_outrank_the_corpuss_word(typo):
    session = example_model().session()
    session.learn(f"ama {typo} taqa")
    for context in ("ama ki", "ki", "suli ki"):
        assert shown(session, context)[0].lower() == "kisi"
    for _ in range(3):
        session.learn(f"ama {typo} taqa")
    assert typo in shown(session, "ama k") + shown(session, "ama ki")


def test_a_typo_of_a_rare_word_does_not_outrank_it_either():
    model = example_model()
    for word in [word for word, count in model.vocabulary.counts.items() if count == 1 and len(word) > 12][:20]:
        typo, session = word[:-3] + word[-2] + word[-3] + word[-1], model.session()
        session.learn(f"ama {typo}")
        offered = [*shown(session, "ama " + word[:-4]), word, typo]
        assert offered.index(word) <= offered.index(typo)


def test_a_learned_name_stays_in_view_while_it_is_typed():
    session = example_model().session()
    session.learn("Ama Zuzubekana kisi.")
    assert all("Zuzubekana" in shown(session, "Kisi " + "Zuzubekana"[:end]) for end in range(1, 9))


def test_learned_text_weighs_less_where_sentences_are_unrelated():
    def weight_after(lines):
        session = example_model().session()
        for line in lines:
            session.learn(line)
        return session.memory.language_model.cache_weights["in_lexicon"][0]

    assert weight_after(example_sentences(60)) < weight_after([]) < weight_after(example_sentences(6) * 10)


@pytest.mark.parametrize("slots", [1, 3, 8])
def test_the_slots_are_filled(slots):
    assert max(len(example_model().suggest(context, slots=slots)) for context in example_contexts(2)) == slots


@pytest.mark.parametrize("slots", [0, 9, 2.5])
def test_an_impossible_number_of_slots_is_refused(slots):
    with pytest.raises(InputError, match="1 to 8"):
        example_model().session(slots=slots)


def test_what_was_out_of_view_is_not_passed_over():
    session = build_from(*["tamake tamilo tamusa"] * 6, "tamoni tameru", vocabulary_size=1000).session()
    first, *hidden = shown(session, "t")
    session.seen(1)
    assert set(hidden) <= set(shown(session, "ta")) - {first}


def test_a_touch_says_which_key_was_meant():
    model = build_from(*["wakelu", "sakelu", "rakelu"] * 6)
    for meant in "wsr":
        touch = {"e": 0.5, meant.upper(): 0.45, ".": 0.05}
        assert model.session().suggest("eak", [touch, None, None])[0].display == meant + "akelu"


def test_slips_are_mended_in_words_that_the_corpus_lacks():
    model, mended, slipped = example_model(), 0, 0
    for word in {word for line in example_sentences(40) for word in line.lower().rstrip(".").split()}:
        if word not in model.vocabulary.counts and model.keyboard.attests(word[:7]) and neighbours(word[4]):
            slipped += 1
            typed = word[:4] + neighbours(word[4])[0] + word[5:7]
            mended += any((word + " ").startswith(text) and len(text) > 4 for text in tapped(model, typed))
    assert mended > 0.7 * slipped > 10
