import random

import glossed_language
import numpy as np
import pytest
from glossed_language import NOUNS, VERBS, glossed, model, sentences

import morphkey
from morphkey import Text
from morphkey.segment.labels import running_text, search
from morphkey.segment.labels.candidates import searched
from morphkey.segment.labels.features import STEP, multiply_add
from morphkey.segment.labels.inventory import BASE, EDGE, NEW, NONE, Letters, Rule, hashes
from morphkey.text.labels import form_line, gloss_line

NOUN, VERB = min(NOUNS), min(VERBS)


def lines(text, of=None):
    words = (of or model()).label(text)
    return tuple(" ".join(write(word.labels) for word in words) for write in (form_line, gloss_line))


def test_forms_glosses_zero_morphs_and_clitic_marks_come_back_as_the_gold_writes_them():
    assert [lines(text) for text, _, _ in sentences(40, 1)] == [row[1:] for row in sentences(40, 1)]


def test_the_neighbours_choose_between_glosses():
    verb = f"ka{VERB}un"
    assert [word.glosses[-1] for word in model().label(f"{verb} {NOUN} {verb}.\n{verb}")] == [
        "CVB",
        "ABS",
        "PST",
        "PST",
    ]


def test_a_new_stem_gets_its_form_by_the_golds_changes_and_no_gloss():
    [word] = model().label("hevehurmilu")
    assert form_line(word.labels) == "hevehuq-mi=lu"
    assert [(label.morph, label.gloss, label.is_stem) for label in word.labels] == [
        ("hevehur", None, True),
        ("mi", "LOC", False),
        ("lu", "and", False),
    ]
    assert word.labels[0].gloss_confidence == 0 < word.labels[0].form_confidence
    assert 0.5 < word.labels[1].gloss_confidence <= word.labels[1].form_confidence <= 1


def test_a_new_stem_is_the_same_with_composed_and_decomposed_letters():
    assert lines("he\u0301veHurmi") == lines("héveHurmi") == ("héveHuq-mi", "???-LOC")


def test_a_dictionary_glosses_the_stems_that_the_texts_lack():
    assert lines("nanurmi umiaq") == ("nanuq-mi umiaq-∅", "polar.bear-LOC boat-ABS")


def test_a_dictionary_is_enough_beside_plain_cuts():
    gold = [(stem + ending, [stem, ending]) for stem in NOUNS for ending in ("mi", "nun")]
    dictionary = Text("\\lx nanuq\n\\ge bear\n\n\\lx -mi\n\\ge LOC\n")
    trained = morphkey.train_segmenter(gold=gold, affixes=dictionary, method="crf")
    assert lines("nanuqmi nanuqnun", trained) == ("nanuq-mi nanuq-nun", "bear-LOC bear-???")


def test_a_word_that_the_gold_glosses_in_two_ways_is_doubted():
    rows = [("sila", "sila", gloss) for gloss in ["air", "mind"] * 10]
    [word] = morphkey.train_segmenter(gold=glossed([*rows, *sentences(9, 0)]), method="bpe").label("sila")
    assert word.labels[0].form_confidence == 1 and 0.4 < word.labels[0].gloss_confidence < 0.7


def test_a_canonical_list_teaches_forms_and_keeps_its_capitals():
    stems = [stem.capitalize() if number % 2 else stem for number, stem in enumerate(NOUNS)]
    gold = Text("".join(f"{stem[:-1]}r{end}\t{stem} @@{end}\n" for stem in stems for end in ("mi", "nun")))
    trained = morphkey.train_segmenter(gold=gold, method="bpe")
    written = morphkey.segment_text(trained, ["Hevehurmi", f"{stems[1].lower()[:-1]}rnun"], style="sigmorphon")
    assert list(written) == ["Hevehuq @@mi", f"{stems[1].lower()} @@nun"]


def test_a_listed_word_comes_back_as_listed_however_odd():
    gold = "".join(f"{stem[:-1]}r{end}\t{stem} @@{end}\n" for stem in NOUNS for end in ("mi", "nun"))
    trained = morphkey.train_segmenter(gold=Text(f"{gold}{NOUN}mi\t{NOUN[:2]}xaxaxa @@mi\n"), method="bpe")
    assert trained.label(f"{NOUN}mi")[0].forms == (f"{NOUN[:2]}xaxaxa", "mi")


@pytest.mark.parametrize("remembered", [5, 1000])
def test_the_parts_of_a_text_are_labelled_as_each_would_be_alone(remembered, monkeypatch):
    monkeypatch.setattr(running_text, "_REMEMBERED_WORDS", remembered)
    texts, label = [text for text, _, _ in sentences(20, 4)] * 2, model().labelling(confidence=True)
    assert [label(*model().orthography.words_and_gaps(text)) for text in texts] == list(map(model().label, texts))


def test_gold_that_only_cuts_gives_no_labeller():
    gold = Text("".join(f"{stem}mi\t{stem} @@mi\n" for stem in NOUNS))
    trained = morphkey.train_segmenter(gold=gold, method="crf")
    assert not trained.has_labels
    assert lines(f"{NOUN}mi", trained) == (f"{NOUN}-mi", "???-???")


def test_any_word_is_accounted_for_letter_by_letter():
    chance = random.Random(0)
    words = [
        "".join(chance.choices("aimnqrlukж", k=chance.choice([1, 2, 5, 9, 40, 100, 101, 3000]))) for _ in range(80)
    ]
    for word, found in zip(words, model().label(" ".join(words)), strict=True):
        assert found.word == word == "".join(label.morph for label in found.labels)
        assert all(found.forms) and sum(label.is_stem for label in found.labels) == 1
    assert model().label("") == model().label("3, 4") == []


def test_a_saved_model_labels_alike_and_a_seed_gives_the_same_bytes(tmp_path):
    model().save(tmp_path / "model")
    text = "\n".join(text for text, _, _ in sentences(10, 2))
    assert morphkey.load(tmp_path / "model").label(text) == model().label(text)
    assert glossed_language.model.__wrapped__().to_bytes() == model().to_bytes()


@pytest.mark.parametrize(("spelling", "form"), [("umiar", "umiaq"), ("pik", "kik"), ("a", "a"), ("ab", "xyz")])
def test_a_rule_gives_the_form_that_it_was_found_from(spelling, form):
    assert Rule.between(spelling, form).applied(spelling) == form


def test_hashes_are_polynomials():
    def slowly(text):
        total = sum(ord(letter) * BASE**power for power, letter in enumerate(reversed(text)))
        return (total + 2**63) % 2**64 - 2**63

    texts = ["", "a", "ᐃᒡᓗ😀", "q" * 100]
    assert hashes(texts).tolist() == list(map(slowly, texts))


def every_path(labeller, word, start=0, zeros=0):
    """The slow reference: each way to cover the word, as tuples of start, end, morpheme, piece and rule."""
    inventory, rules = labeller.inventory, [Rule(*rule) for rule in labeller.record["rule_letters"]]

    def look_up(index, letters):
        return index.values[index.keys == hashes([letters])[0]].tolist()

    if start == len(word):
        yield ()
    for end in range(start + (zeros == search.MOST_ZEROS), len(word) + 1):
        letters = word[start:end]
        pieces = look_up(inventory.by_spelling, letters or "\n" + (word[end - 1] if end else "\0"))
        steps = [(inventory.pieces[piece]["morpheme"], piece, inventory.pieces[piece]["rule"]) for piece in pieces]
        for number, rule in enumerate(rules):
            is_triggered = not number or number in look_up(inventory.by_trigger, rule.trigger(letters))
            if is_triggered and len(letters) > len(rule.dropped):
                known = look_up(inventory.by_form, rule.applied(letters))
                steps += [(each, NONE, number) for each in known or [NEW] * (not number or len(letters) > 1)]
        for rest in every_path(labeller, word, end, 0 if letters else zeros + 1) if steps else ():
            yield from (((start, end, *step), *rest) for step in steps)


@pytest.mark.parametrize("word", ["hurmi", "huq", "kahun", "milu"])
def test_the_search_finds_the_best_of_all_analyses(word):
    labeller, scratch = model().labeller, search.new_scratch()
    inventory, weights = labeller.inventory, labeller.weights
    search._search(inventory, weights, scratch, Letters.of([word]), 0)

    def score(path):
        steps = np.zeros(len(path) + 1, dtype=STEP)
        columns = zip(*path, (len(word), len(word), EDGE, NONE, 0), strict=True)
        steps["start"], steps["end"], steps["morpheme"], steps["piece"], steps["rule"] = columns
        steps["parent"], steps["news"] = np.arange(len(steps)), np.cumsum(steps["morpheme"] == NEW)
        scratch.steps[1 : len(steps) + 1] = steps
        return search._walk(inventory, weights, weights, scratch, len(word), len(steps), 0.0)

    [(table, steps)] = searched(inventory, weights, [word], np.array([0]))
    best = table[table["score"].argmax()]
    found = steps[best["first"] : best["stop"]][["start", "end", "morpheme", "piece", "rule"]].tolist()
    assert score(found) == pytest.approx(max(map(score, every_path(labeller, word))))


def test_hashes_wrap_around_as_numpys_do():
    numbers = np.random.default_rng(0).integers(-(2**63), 2**63, size=(3, 50))
    assert list(map(multiply_add, *numbers)) == (numbers[0] * numbers[1] + numbers[2]).tolist()
