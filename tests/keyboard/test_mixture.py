"""Several kinds of text in one keyboard."""

from functools import cache

import numpy as np
import pytest
from commands import run_command
from keyboards import stored_ngrams

import morphkey
from morphkey import Text
from morphkey.corpus.reading import read_corpus
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.lm.automaton import ORDER, USUAL_SYMBOLS, predict_ngrams
from morphkey.keyboard.lm.fitting.grouping import MOST_VARIETIES, sort_into_varieties
from morphkey.keyboard.lm.fitting.tokens import number_words
from morphkey.keyboard.lm.fitting.weighing import Observations, loss_and_gradient
from morphkey.keyboard.lm.language_model import PARTS, advance, predict
from morphkey.keyboard.lm.mixture import CREDIT_UNIT, CREDITS, FADING, FEATURE_NATS, FEATURES, LEAST_CREDIT, PART
from morphkey.keyboard.lm.network import Activations
from morphkey.keyboard.tables import NO_NETWORK
from morphkey.text.orthography import Orthography

LINES = morphkey.demo_files(1500).text.content.lower().replace(".", "").splitlines()
VOWELS = ("aeiou", "eioua", "iouae", "ouaei", "uaeio", "aiueo")


def dialect(number, start, end):
    return [line.translate(str.maketrans("aeiou", VOWELS[number])) for line in LINES[start:end]]


def foreign(start, end):
    return [line.replace("'", "").translate(str.maketrans("kqwtmö", "bdfjvy"))[::-1] for line in LINES[start:end]]


def text(lines, name="text"):
    return Text("\n".join(lines), name)


BIG, SMALL, SECOND = (
    text(dialect(0, 0, 1000), "big"),
    text(dialect(1, 1000, 1200), "small"),
    text(foreign(0, 500), "2nd"),
)


@cache
def built(*files, **options):
    return morphkey.build(list(files), segmenter="bpe", size=0.15, **options)


def saved(model, lines):
    return morphkey.evaluate_model(model, lines).keystrokes.keyboard.saved.value


def groups(*files, typical=()):
    corpus = read_corpus(list(files))
    for number in typical:
        corpus.files[number].is_typical = True
    tokens = sort_into_varieties(number_words(corpus, Orthography(medial="'"))[0])
    assert (np.diff(tokens.witness[tokens.witness >= 0]) >= 0).all()
    words = tokens.select(tokens.is_word)
    return [int(np.bincount(words.variety[words.source == number]).argmax()) for number in range(len(files))]


def test_many_files_of_one_kind_are_one_variety_and_another_dialect_is_a_second():
    assert set(groups(*(text(LINES[at : at + 3]) for at in range(0, 1500, 3)))) == {0}
    files = [text(dialect(int(at >= 1200), at, at + 50)) for at in range(0, 1500, 50)]
    assert groups(*files) == [0] * 24 + [1] * 6


def test_the_letters_of_a_dictionary_are_one_variety():
    words = sorted({word for line in LINES for word in line.split()})
    volumes = [text(words[at : at + 600]) for at in range(0, len(words), 600)]
    assert len(volumes) > 2 and set(groups(*volumes)) == {0}
    in_dialect = sorted({word for line in dialect(5, 0, 600) for word in line.split()})
    assert groups(*volumes, text(in_dialect))[-1] == 1


def test_there_are_never_more_than_a_few_varieties_and_a_scrap_joins_its_nearest():
    assert len(set(groups(*(text(dialect(number, 0, 200)) for number in range(6))))) == MOST_VARIETIES
    assert groups(BIG, SMALL, text(dialect(1, 1300, 1320))) == [0, 1, 1]


def test_a_large_source_does_not_drown_a_small_one():
    small_test, big_test = dialect(1, 1400, 1460), dialect(0, 1400, 1460)
    pooled = built(text([BIG.content, SMALL.content]))
    both, told = built(BIG, SMALL), built(BIG, typical=SMALL)
    assert saved(told, small_test) > saved(built(SMALL), small_test) - 1.5 and saved(both, small_test) > saved(
        pooled, small_test
    )
    assert saved(both, big_test) > saved(built(BIG), big_test) - 2.5
    assert both.tables.size <= 150_000


def test_the_typical_text_sets_the_start_and_is_what_the_estimate_is_measured_on():
    both, told = built(BIG, SMALL), built(BIG, typical=SMALL)
    small_words = set(SMALL.content.split()) - set(BIG.content.split())
    assert all(each.display in small_words for each in told.suggest("") if each.kind == "word")
    assert [(each.sources, each.is_typical) for each in told.varieties] == [(["big"], False), (["small"], True)]
    assert told.estimate["is_typical"] and not both.estimate["is_typical"]
    assert told.estimate["saved_percent"] == told.varieties[1].saved != told.varieties[0].saved
    assert b"small" not in told.to_bytes()


def test_a_typical_file_that_is_like_the_rest_still_gives_the_test():
    model = built(BIG, typical=text(dialect(0, 1000, 1300), "more"))
    assert len(model.varieties) == 1 and model.estimate["is_typical"]


@pytest.mark.parametrize("number", [0, 1])
def test_suggestions_stay_in_the_dialect_that_is_being_written(number):
    own, other = (set(each.content.split()) for each in ((BIG, SMALL), (SMALL, BIG))[number])
    shown = [each.display for line in dialect(number, 1400, 1430) for each in built(BIG, SMALL).suggest(line + " ")]
    assert sum(word in other - own for word in shown) < 0.1 * sum(word in own - other for word in shown)


def test_a_second_language_is_offered_only_in_its_own_whole_words(tmp_path):
    model, words = built(SMALL, second_language=SECOND), set(SECOND.content.split())
    contexts = [line[:end] for line in foreign(1400, 1420) for end in range(line.index(" ") + 1, len(line))]
    shown = [each for context in contexts for each in model.suggest(context) if not each.delete]
    assert sum(each.display in words for each in shown) > 0.9 * len(shown) > 100
    only_theirs = words - set(SMALL.content.split())
    assert only_theirs.isdisjoint(model.word_counts)
    assert [each.morphs for each in model.segment_words(LINES[0])] == [
        each.morphs for each in built(SMALL).segment_words(LINES[0])
    ]
    assert not model.findings

    (tmp_path / "own.txt").write_text(SMALL.content, "utf-8")
    (tmp_path / "list.txt").write_text("\n".join(["don't", *sorted(words)]), "utf-8")
    options = ("--second-language", tmp_path / "list.txt", "--segmenter", "bpe", "-o", tmp_path / "m.morphkey")
    run_command("build", tmp_path, *options)
    listed = morphkey.load(tmp_path / "m.morphkey")
    assert listed.word_counts == model.word_counts and listed.keyboard.attests("don't ")


def test_a_second_language_is_neither_respelled_nor_spared_by_the_never_list():
    second = text([*foreign(0, 50), "ama queso vivi", "zuzu queso"])
    model = morphkey.build(
        SMALL,
        second_language=second,
        never=["vivi"],
        segmenter="bpe",
        reading=morphkey.ReadOptions(replacements=Text("qu\tk")),
    )
    assert [model.keyboard.attests(word + " ") for word in ("zuzu", "keso", "vivi")] == [True, False, False]


def test_sentences_are_counted_across_all_varieties():
    def holds(*files, **options):
        return " zuzu beka " in stored_ngrams(morphkey.build(list(files), segmenter="bpe", **options).tables)

    big = text([*dialect(0, 0, 200), "ama zuzu beka", "kisi zuzu beka taqa"])
    assert holds(big, private=text([*dialect(1, 200, 300), "suli zuzu beka"]))
    assert not holds(big, private=text([*dialect(1, 200, 300), "kisi zuzu beka taqa"]))


def test_the_mixture_follows_its_formula():
    keyboard = built(BIG, SMALL).keyboard
    model = keyboard.language_model._replace(network=NO_NETWORK, activations=Activations.of(NO_NETWORK))
    state, size, credits = model.start(), len(keyboard.alphabet), np.zeros((2, len(FADING)))
    for symbol in keyboard.alphabet.encode(f"{dialect(0, 1400, 1401)[0]} {dialect(1, 1401, 1402)[0]}"):
        each, parts = np.empty((2, size)), state[PARTS:].reshape(2, PART)
        totals = np.array(
            [predict_ngrams(model.ngrams, part[: ORDER + 1], own)[0] for part, own in zip(parts, each, strict=True)]
        )
        features = np.column_stack([np.ones(2), np.log(totals) / FEATURE_NATS - 2, credits / FEATURE_NATS])
        shares = np.exp((model.varieties["weights"] * features).sum(axis=1))
        predict(model, state, found := np.empty(size))
        assert found == pytest.approx(shares / shares.sum() @ (each / totals[:, None]), rel=0.01)
        given = (each[:, symbol] - 1 / size + 1 / USUAL_SYMBOLS) / totals
        credits = credits * FADING + np.maximum(np.log(given / given.mean()), LEAST_CREDIT)[:, None]
        credits[:, -1] *= symbol != SPACE
        advance(model, state, symbol, state)
        assert state[PARTS:].reshape(2, PART)[:, CREDITS:] / CREDIT_UNIT == pytest.approx(credits, abs=0.02)


def test_the_gradient_of_the_weights_matches_finite_differences():
    random = np.random.default_rng(0)
    batch = Observations(random.normal(size=(50, 3, FEATURES)), random.random((50, 3)))
    weights, step = random.normal(size=(3, FEATURES)), 1e-5 * random.normal(size=(3, FEATURES))
    higher, lower = (loss_and_gradient(weights + sign * step, batch)[0] for sign in (1, -1))
    assert (higher - lower) / 2 == pytest.approx((loss_and_gradient(weights, batch)[1] * step).sum(), rel=1e-3)


@pytest.mark.parametrize("second", ["zuzu", "12 !", "zuzu beka\nbeka zuzu"])
def test_a_scrap_of_a_second_language_does_no_harm(second):
    assert (
        saved(morphkey.build(SMALL, second_language=Text(second + " a"), segmenter="bpe"), dialect(1, 1400, 1420)) > 20
    )
