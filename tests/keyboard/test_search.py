"""The kernels against slow references."""

import random
from itertools import combinations, product

import numpy as np
import pytest
from keyboards import build_from

from morphkey.keyboard.alphabet import FIRST_LETTER, SPACE
from morphkey.keyboard.decode.choice import CANDIDATE, SHORTLIST, _worth, choose
from morphkey.keyboard.decode.search import MOST_PATHS, PATH, Guides, search
from morphkey.keyboard.decode.slips import correction_candidates
from morphkey.keyboard.lm.automaton import ORDER
from morphkey.keyboard.lm.language_model import (
    CACHE_ORDER,
    STATE,
    LanguageModel,
    count_into,
    predict,
    read,
    start_state,
)
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, follow_all, set_of
from morphkey.keyboard.tuning import SETTINGS, TUNING


class Small:
    """A model of a random language with three letters, after random learned and recent text."""

    def __init__(self, seed, own=True):
        self.random = random.Random(seed)
        self.words = ["".join(self.random.choices("abc", k=self.random.randint(2, 5))) for _ in range(15)]
        self.keyboard = build_from(*(self.sentence() for _ in range(40))).keyboard
        self.alphabet = self.keyboard.alphabet
        learned, recent = np.zeros((2, 40 * CACHE_ORDER), dtype=NODE)
        for counts in (learned, recent) if own else ():
            count_into(counts, self.symbols(f" {self.sentence()} "))
        keyboard = self.keyboard
        self.model = LanguageModel(keyboard.ngrams, learned, recent, keyboard.cache_weights)

    def sentence(self):
        return " ".join(self.random.choices(self.words, k=4))

    def symbols(self, text):
        return np.array(self.alphabet.encode(text), dtype=np.int64)

    def state(self, text):
        state = start_state()
        read(self.model, state, self.symbols("\n " + text), 0, np.empty(len(self.alphabet)))
        return state

    def probabilities(self, text):
        probabilities = np.empty(len(self.alphabet))
        total = predict(self.model, self.state(text), probabilities)
        return probabilities / total

    def continuations(self, text, least, probability=1.0, rest=""):
        found = {}
        for symbol, share in enumerate(self.probabilities(text + rest)):
            if (symbol == SPACE or symbol >= FIRST_LETTER) and probability * share >= least:
                longer = rest + self.alphabet.symbols[symbol]
                found[longer] = probability * share
                if symbol != SPACE:
                    found |= self.continuations(text, least, probability * share, longer)
        return found

    def search(self, text, passed=()):
        paths, states = np.empty(MOST_PATHS, dtype=PATH), np.empty((MOST_PATHS, STATE), dtype=np.int32)
        states[0] = self.state(text)
        rests = set_of([self.alphabet.encode(rest) for rest in passed])
        typed = self.symbols(text.rpartition(" ")[2])
        paths = paths[
            : search(
                self.model,
                Guides(self.keyboard.lexicon, rests, self.alphabet.joins, TUNING, False),
                typed,
                paths,
                states,
                np.empty(len(self.alphabet)),
            )
        ]
        texts = [""]
        for path in paths[1:]:
            texts.append(texts[path["parent"]] + self.alphabet.symbols[path["symbol"]])
        return paths, texts

    def contexts(self):
        return [self.sentence()[: self.random.randrange(12)] for _ in range(8)]


@pytest.fixture(scope="module", params=range(3))
def small(request):
    return Small(request.param)


def test_chances_sum_to_one(small):
    for context in [*small.contexts(), "xyz", "a x"]:
        probabilities = small.probabilities(context)
        assert probabilities.min() > 0
        assert probabilities.sum() == pytest.approx(1)


def test_chances_follow_the_formula():
    small = Small(7, own=False)
    ngrams = small.keyboard.ngrams
    for context in small.contexts():
        history, expected = "\n " + context, np.full(len(small.alphabet), 1 / len(small.alphabet))
        for length in range(min(ORDER, len(history) + 1)):
            nodes = [
                follow_all(ngrams, small.symbols(history[len(history) - length :] + s)) for s in small.alphabet.symbols
            ]
            odds = np.array([0 if node in (OUTSIDE, ROOT) else ngrams["weight"][node] for node in nodes], dtype=float)
            expected = (odds + expected) / (1 + odds.sum())
        assert small.probabilities(context) == pytest.approx(expected)


def test_search_finds_what_brute_force_finds(small):
    for context in small.contexts():
        paths, texts = small.search(context)
        found = dict(zip(texts[1:], paths["probability"][1:], strict=True))
        assert found == pytest.approx(small.continuations(context, SETTINGS["least_probability"]))


def test_what_was_passed_over_loses_its_chance_and_takes_it_from_its_beginnings(small):
    for context in small.contexts():
        before = small.continuations(context, 0.001)
        passed = max((rest for rest in before if len(rest) == 2), key=before.get)
        if before[passed] < SETTINGS["least_probability"]:
            continue
        lost = before[passed] * (1 - SETTINGS["passed_over"])
        paths, texts = small.search(context, [passed])
        for text, probability in zip(texts, paths["probability"], strict=True):
            if passed.startswith(text):
                assert probability == pytest.approx(before.get(text, 1) - lost)
            elif text in before:
                assert probability == pytest.approx(
                    before[text] * (SETTINGS["passed_over"] if text.startswith(passed) else 1)
                )


def test_the_choice_is_the_best_of_all_sets(small):
    for context in small.contexts():
        paths, texts = small.search(context)
        worth = {text: _worth(paths, index, 0, TUNING) for index, text in enumerate(texts) if index}
        probability = dict(zip(texts, paths["probability"], strict=True))

        def gain(chosen, worth=worth, probability=probability):
            below = {
                text: max((worth[o] for o in chosen if o != text and text.startswith(o)), default=0) for text in chosen
            }
            return sum(probability[text] * (worth[text] - below[text]) - SETTINGS["slot_cost"] for text in chosen)

        candidates = np.empty(SHORTLIST + 1, dtype=CANDIDATE)
        bits = choose(paths, 0, TUNING, candidates)
        chosen = [texts[candidates["path"][index]] for index in range(SHORTLIST) if bits >> index & 1]
        allowed = [text for text in worth if worth[text] > 0]
        assert gain(chosen) == pytest.approx(
            max(gain(each) for size in range(4) for each in combinations(allowed, size))
        )


def test_slips_are_the_beginnings_one_edit_away(small):
    prefixes = {word[:end] for word in small.words for end in range(1, len(word) + 1)}
    prefixes = set(filter(small.keyboard.attests, prefixes))
    for typed in map("".join, product("abc", repeat=4)):
        edits = set()
        for at in range(len(typed)):
            head, tail = typed[:at], typed[at:]
            edits |= {head + tail[1:], head + tail[1:2] + tail[0] + tail[2:]}
            edits |= {head + letter + rest for letter in "abc" for rest in (tail, tail[1:])}
        expected = set() if typed in prefixes else edits & prefixes
        assert set(correction_candidates(small.keyboard.lexicon, small.alphabet, typed)) == expected
