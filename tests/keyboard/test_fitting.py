import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from morphkey.corpus.corpus import Corpus, Passage
from morphkey.keyboard.alphabet import SPACE, Alphabet
from morphkey.keyboard.lm.automaton import ORDER, unpack_automata
from morphkey.keyboard.lm.fitting.descent import fit_gate, loss_and_gradients
from morphkey.keyboard.lm.fitting.holdout import split_keys
from morphkey.keyboard.lm.fitting.ngrams import PAGE, count_ngrams
from morphkey.keyboard.lm.fitting.pruning import _recount, prune
from morphkey.keyboard.lm.fitting.smoothing import Gate, bake, examples
from morphkey.keyboard.lm.fitting.stream import STRIDE, Spelling
from morphkey.keyboard.lm.fitting.tokens import number_words
from morphkey.keyboard.trie import ROOT
from morphkey.text.orthography import Orthography

ALPHABET = Alphabet("abc")


def random_sentences(seed, count=30):
    chance = random.Random(seed)
    words = ["".join(chance.choices("abc", k=chance.randint(1, 5))) for _ in range(12)]
    return [" ".join(chance.choices(words, k=chance.randint(1, 4))) for _ in range(count)]


def tokens_of(sentences, entries=()):
    corpus = Corpus([Passage(text, "", 0) for text in sentences], list(entries))
    tokens = number_words(corpus, Orthography())[0]
    return replace(tokens, counted=np.ones_like(tokens.counted))


def stream_of(sentences, cuts=None, entries=()):
    tokens = tokens_of(sentences, entries)
    return Spelling.of(tokens.types, ALPHABET, lambda words: [(cuts or {}).get(w, []) for w in words]).spell(tokens)


def counted(stream, widest=10**6):
    return count_ngrams(stream, unique_suffixes=2, widest=widest)


def spelled(levels):
    """Each level's n-grams as text."""
    texts = [[""]]
    for level in levels[1:]:
        texts.append([texts[-1][p] + ALPHABET.symbols[s] for p, s in zip(level.parent, level.symbol, strict=True)])
    return texts


def probability_of(weights, history, symbol):
    """The smoothing formula, written out."""
    chance = 1 / len(ALPHABET)
    for start in range(len(history), -1, -1):
        own = {each: weights.get(history[start:] + each, 0) for each in ALPHABET.symbols}
        chance = own[symbol] + (1 - sum(own.values())) * chance
    return chance


def baked_weights(levels, gate):
    pairs = zip(spelled(levels)[1:], bake(levels, gate), strict=True)
    return {text: float(weight) for texts, weights in pairs for text, weight in zip(texts, weights, strict=True)}


def random_gate(seed):
    generator = np.random.default_rng(seed)
    gate = Gate.unfitted(generator)
    return gate._replace(outer=generator.normal(0, 0.2, gate.outer.shape).astype(np.float32))


@pytest.mark.parametrize("seed", range(4))
def test_counts_match_counting_by_hand(seed):
    sentences = random_sentences(seed)
    lines = [f"\n {sentence} " for sentence in sentences]
    expected = Counter(
        line[start : start + length]
        for line in lines
        for length in range(1, ORDER + 1)
        for start in range(len(line) - length + 1)
    )
    levels = counted(stream_of(sentences))
    texts = spelled(levels)
    found = {
        text: count
        for level, each in zip(levels, texts, strict=True)
        for text, count in zip(each, level.count, strict=True)
        if text
    }
    assert all(expected[text] == count for text, count in found.items())
    for text in expected:
        sentences_with_it = sum(text in line for line in set(lines))
        if len(text.split()) > 1 and sentences_with_it < 3:
            assert text not in found
        elif expected[text[:-1]] > 1 and len(text.split()) < 2:
            assert text in found
    assert any(len(text.split()) > 1 for text in found)
    for depth in range(1, len(levels)):
        assert [texts[depth - 1][suffix] for suffix in levels[depth].suffix] == [text[1:] for text in texts[depth]]


@pytest.mark.parametrize("seed", range(4))
def test_a_level_that_is_too_wide_loses_its_rarest_ngrams(seed):
    stream = stream_of(random_sentences(seed, 400))
    whole, narrow = counted(stream), counted(stream, widest=60)
    assert max(map(len, narrow)) <= 60 < max(map(len, whole))
    texts, all_texts = spelled(narrow), spelled(whole)
    for depth, level in enumerate(narrow[1:], 1):
        counts = dict(zip(all_texts[depth], whole[depth].count, strict=True))
        assert [counts[text] for text in texts[depth]] == list(level.count)
        assert [texts[depth - 1][suffix] for suffix in level.suffix] == [text[1:] for text in texts[depth]]
        lost = [count for text, count in counts.items() if text not in texts[depth] and len(text.split()) < 2]
        assert max(lost, default=0) < min(level.count[level.words < 2], default=np.inf)


def test_pages_match_counting_by_hand_and_a_witness_adds_no_count():
    stream = stream_of(random_sentences(0, 800))
    stream.tokens["frequency"] = np.random.default_rng(0).random(len(stream.tokens)) < 0.3
    (places, symbols), levels = stream.spelled_out(), counted(stream)
    text, is_counted = ALPHABET.decode(symbols), stream.tokens["frequency"][places // STRIDE]
    assert len(text) > 2 * PAGE
    for ngram, pages, count in zip(spelled(levels)[5], levels[5].pages, levels[5].count, strict=True):
        ends = [end for match in re.finditer(f"(?={ngram})", text) if is_counted[end := match.start() + 4]]
        assert (pages, count) == (len({end // PAGE for end in ends}), len(ends))


def test_a_listed_word_counts_as_often_as_the_list_says_and_follows_nothing():
    entries = [Passage("ab", "", 1, frequency=7), Passage("ca", "", 2, frequency=2)]
    levels = counted(stream_of([], entries=entries))
    counts = dict(zip(spelled(levels)[4], levels[4].count, strict=True))
    assert counts == {" ab ": 7, " ca ": 2}


def test_a_boundary_is_counted_by_word_types_and_by_confidence():
    cuts = {"abc": [0, 1], "cba": [0, 0.5]}
    levels = counted(stream_of(["abc abb abb abb abb abb abb cba ab"], cuts))
    boundary = dict(zip(spelled(levels)[3], levels[3].boundary, strict=True))
    assert boundary[" ab"] == pytest.approx(0.5, abs=0.05)
    assert boundary[" cb"] == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("seed", range(3))
def test_baked_weights_give_the_likelihood_that_was_fitted(seed):
    sentences = random_sentences(seed, 40)
    levels, gate = counted(stream_of(sentences[:30])), random_gate(seed)
    weights = baked_weights(levels, gate)
    lines = [f"\n {sentence} " for sentence in sentences[30:]]
    logs = [np.log(probability_of(weights, line[:at], line[at])) for line in lines for at in range(2, len(line))]
    loss, _ = loss_and_gradients(gate, examples(levels, stream_of(sentences[30:]), len(ALPHABET)))
    assert loss == pytest.approx(-np.mean(logs), rel=1e-3)


def test_gradients_match_finite_differences():
    sentences = random_sentences(0, 60)
    held_out = examples(counted(stream_of(sentences[:40])), stream_of(sentences[40:]), len(ALPHABET))
    gate, generator = random_gate(0), np.random.default_rng(1)
    # The first unit starts on its kink, where it has no gradient to check.
    gate.inner_bias[0] = 0.1
    for part, gradient in enumerate(loss_and_gradients(gate, held_out)[1]):
        direction = (2e-3 * np.sign(gradient) * generator.random(gradient.shape)).astype(np.float32)
        higher, lower = (
            loss_and_gradients(gate._replace(**{gate._fields[part]: gate[part] + sign * direction}), held_out)[0]
            for sign in (1, -1)
        )
        assert (higher - lower) / 2 == pytest.approx((gradient * direction).sum(), rel=0.03)


def test_fitting_beats_kneser_ney_on_text_that_it_did_not_see():
    sentences = random_sentences(0, 1500)
    levels = counted(stream_of(sentences[:300]))
    fitted_on, unseen = (
        examples(levels, stream_of(part), len(ALPHABET)) for part in (sentences[300:1200], sentences[1200:])
    )
    generator = np.random.default_rng(0)
    assert (
        loss_and_gradients(fit_gate(fitted_on, generator), unseen)[0]
        < loss_and_gradients(Gate.unfitted(generator), unseen)[0]
    )


def ngram_odds(trie, node=ROOT, text=""):
    odds, child = {}, trie["child"][node]
    while child != ROOT:
        longer = text + ALPHABET.symbols[trie["symbol"][child]]
        odds |= {longer: trie["weight"][child]} | ngram_odds(trie, child, longer)
        child = trie["sibling"][child]
    return odds


def test_packing_keeps_every_ngram_and_its_odds():
    levels, gate = counted(stream_of(random_sentences(1))), random_gate(1)
    weights = baked_weights(levels, gate)
    odds = ngram_odds(unpack_automata([prune(levels, gate, len(ALPHABET), 10**6)])[0])
    assert odds.keys() == weights.keys()
    for text, weight in weights.items():
        rest = 1 - sum(weights.get(text[:-1] + symbol, 0) for symbol in ALPHABET.symbols)
        assert odds[text] == pytest.approx(weight / rest, rel=0.09)


@pytest.mark.parametrize("most", [0, 20, 120])
def test_pruning_keeps_to_its_budget_and_keeps_every_symbol(most):
    levels = counted(stream_of(random_sentences(2)))
    packed = prune(levels, random_gate(2), len(ALPHABET), most)
    odds = ngram_odds(unpack_automata([packed])[0])
    assert 0.8 * most <= len(odds) == len(packed) <= max(most, len(levels[1]))
    assert {"a", "b", "c", ALPHABET.symbols[SPACE]} <= odds.keys()


def test_recounting_restores_what_dropped_ngrams_had_absorbed():
    levels = counted(stream_of(random_sentences(4)))
    before = [level.continuation for level in levels]
    _recount(levels, [np.ones(len(level), dtype=bool) for level in levels[1:]])
    assert all((level.continuation == old).all() for level, old in zip(levels, before, strict=True))
    _recount(levels, [np.full(len(level), depth < 3) for depth, level in enumerate(levels[1:])])
    assert (levels[3].continuation == levels[3].count).all()
    assert (levels[2].continuation == before[2]).all()


def test_copies_of_a_sentence_are_held_out_together():
    repeated = "a b c a b c"
    tokens = tokens_of([line for other in random_sentences(3, 50) for line in (other, repeated)])
    keys = split_keys(tokens, np.random.default_rng(0))
    parts = [set(tokens.select(part).sentences()) for part in (keys < 0.5, keys >= 0.5)]
    assert all(parts)
    assert (repeated in parts[0]) != (repeated in parts[1])
