"""The language model's and the decoder's kernels against slow references."""

import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from keyboards import build_from, example_model

from morphkey.keyboard.alphabet import FIRST_LETTER, SPACE
from morphkey.keyboard.decode import completion
from morphkey.keyboard.decode.choice import CHOICE, SHORTLIST, choose
from morphkey.keyboard.decode.completion import Completer
from morphkey.keyboard.decode.readings import READING, WIDTH, read_typing
from morphkey.keyboard.layouts import neighbours
from morphkey.keyboard.lexicon import find_neighbour
from morphkey.keyboard.lm.automaton import ORDER
from morphkey.keyboard.lm.language_model import predict, read
from morphkey.keyboard.lm.network import IN_LEXICON, POWER, Activations
from morphkey.keyboard.session.memory import Memory
from morphkey.keyboard.tables import NO_NETWORK, Network
from morphkey.keyboard.trie import OUTSIDE, ROOT, follow_all
from morphkey.keyboard.tuning import CHANNEL, SETTINGS, TUNING

LETTERS = "asp"
"""Two keys that touch, and one that is far from both."""


def symbols_of(keyboard, text):
    return np.array(keyboard.alphabet.encode(text), dtype=np.int64)


def with_network(keyboard, network):
    return keyboard.language_model._replace(network=network, activations=Activations.of(network))


def probabilities_after(keyboard, model, text):
    read(model, state := model.start(), symbols_of(keyboard, text))
    predict(model, state, probabilities := np.empty(len(keyboard.alphabet)))
    return probabilities


class Small:
    """A model of a random language with three letters, after random learned and recent text."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = ["".join(self.random.choices(LETTERS, k=self.random.randint(2, 5))) for _ in range(15)]
        self.keyboard = build_from(*(self.sentence() for _ in range(40))).keyboard
        self.alphabet, self.before, memory = self.keyboard.alphabet, f"\n {self.sentence()} ", Memory(self.keyboard)
        memory.learn(self.sentence())
        self.completer = Completer(self.keyboard, memory.language_model, memory.channel, memory.lexicon, self.before)
        self.following = cache(self.following)

    def sentence(self):
        return " ".join(self.random.choices(self.words, k=4))

    def following(self, prefix):
        return probabilities_after(self.keyboard, self.completer._model, self.before + prefix)

    def probability(self, prefix, letter):
        return self.following(prefix)[self.alphabet.symbols.index(letter)]

    def continuations(self, text, probability, least):
        found = {text: probability}
        for symbol, share in enumerate(self.following(text)) if not text.endswith(" ") else ():
            if (symbol == SPACE or symbol >= FIRST_LETTER) and probability * share >= least:
                found |= self.continuations(text + self.alphabet.symbols[symbol], probability * share, least)
        return found

    def readings(self, typed, tuning=TUNING):
        beams, tree = np.zeros((len(typed) + 1, WIDTH), dtype=READING), self.completer._tree
        read_typing(self.completer._model, tree, self.keyboard.channel.typing(typed), tuning, beams)

        def text(node):
            return (
                text(tree.prefixes["parent"][node]) + self.alphabet.symbols[tree.trie["symbol"][node]] if node else ""
            )

        return {text(node): weight for weight, node in beams[-1].tolist() if weight}

    def candidates(self, typed, passed=()):
        found = self.completer.candidates(typed, (), passed, 3)
        return found, [self.completer.completion(typed, index).text for index in range(len(found))]

    def typed(self):
        return [word[: self.random.randrange(4)] for word in self.random.sample(self.words, 8)]


@pytest.fixture(scope="module", params=range(3))
def small(request):
    return Small(request.param)


def test_probabilities_sum_to_one(small):
    for prefix in [*small.typed(), "xyz", "a x"]:
        assert small.following(prefix).min() > 0
        assert small.following(prefix).sum() == pytest.approx(1)


def test_the_ngrams_follow_their_formula(small):
    keyboard, size = small.keyboard, len(small.alphabet)
    for history in (small.before + typed for typed in small.typed()):
        expected = np.full(size, 1 / size)
        for length in range(ORDER):
            context = history[max(0, len(history) - length) :] if length <= len(history) else "?"
            nodes = [
                follow_all(keyboard.language_model.ngrams, symbols_of(keyboard, context + each), ROOT)
                for each in small.alphabet.symbols
            ]
            odds = np.array(
                [0 if node == OUTSIDE else keyboard.language_model.ngrams["weight"][node] for node in nodes],
                dtype=float,
            )
            expected = (odds + expected) / (1 + odds.sum())
        model = with_network(keyboard, NO_NETWORK)
        assert probabilities_after(keyboard, model, history) == pytest.approx(expected)


def test_the_network_follows_its_formula():
    keyboard, generator, classes = example_model().keyboard, np.random.default_rng(0), 15
    inputs, outputs = (
        generator.integers(-127, 128, shape, dtype=np.int8) for shape in [(12 * classes + 56, 8), (8, classes + 2)]
    )
    plain, model = (with_network(keyboard, each) for each in (NO_NETWORK, Network(inputs, outputs, 1e-5)))
    for prefix in ["", "k", "kisi", "tamakelumopisunakelu", *list(example_model().vocabulary.counts)[:5]]:
        read(plain, state := plain.start(), symbols_of(keyboard, "ama " + prefix))
        longest, *_ = predict(plain, state, before := np.empty(len(keyboard.alphabet)))
        letters = symbols_of(keyboard, prefix[::-1][:8].ljust(8, "\0") + prefix[:4].ljust(4, "\0"))
        rows = [place * classes + min(letter, classes - 1) for place, letter in enumerate(letters)]
        rows += [12 * classes + min(len(prefix), 15), 12 * classes + 16 + 2 * longest + keyboard.attests(prefix)]
        sums = 1e-5 * np.maximum(inputs[rows].sum(axis=0), 0) @ outputs
        known = np.array([keyboard.attests(prefix + each) for each in keyboard.alphabet.symbols])
        expected = before ** (1 + sums[POWER]) * np.exp(
            sums[np.minimum(range(len(before)), classes - 1)] + sums[IN_LEXICON] * known
        )
        assert probabilities_after(keyboard, model, "ama " + prefix) == pytest.approx(expected / expected.sum())


def slow_readings(small, typed):
    """Every prefix with the sum over all its alignments."""

    @cache
    def weight(meant, end, may_be_omitted=True):
        if not meant and not end:
            return 1.0

        def share(place):
            return max(CHANNEL["unnoticed"] ** (len(typed) - 1 - place), CHANNEL["never_noticed"])

        total = weight(meant, end - 1) * CHANNEL["extra"] * share(end - 1) if end else 0
        if meant:
            step = small.probability(meant[:-1], meant[-1])
            if end and meant[-1] == typed[end - 1]:
                total += weight(meant[:-1], end - 1) * (step + SETTINGS["novelty"])
            elif end:
                odds = CHANNEL["far"] + CHANNEL["neighbour"] * (meant[-1] in neighbours(typed[end - 1]))
                total += weight(meant[:-1], end - 1) * step * odds * share(end - 1)
            if end < len(typed):
                total += weight(meant[:-1], end) * step * CHANNEL["missing"] * share(end)
            if end > 1 and meant[-2:] == typed[end - 2 : end][::-1] != typed[end - 2 : end]:
                steps = step * small.probability(meant[:-2], meant[-2])
                total += weight(meant[:-2], end - 2) * steps * CHANNEL["swap"] * share(end - 1)
        return total

    prefixes = ("".join(letters) for length in range(len(typed) + 2) for letters in product(LETTERS, repeat=length))
    weights = {meant: weight(meant, len(typed)) for meant in prefixes}
    return {meant: each / max(weights.values()) for meant, each in weights.items()}


def test_the_beam_finds_the_likely_readings_with_their_weights(small):
    mended, unpruned = 0, TUNING.copy()
    unpruned["least_reading"] = 1e-9
    for typed in map("".join, product(LETTERS, repeat=3)):
        found, expected = small.readings(typed, unpruned), slow_readings(small, typed)
        assert all(weight <= expected[meant] * 1.05 for meant, weight in found.items() if meant in expected)
        likely = {meant: weight for meant, weight in expected.items() if weight > 0.1}
        assert {meant: found[meant] for meant in likely} == pytest.approx(likely, rel=0.1)
        mended += len(likely.keys() - {typed})
    assert mended


def test_search_finds_what_brute_force_finds(small):
    for typed in small.typed():
        readings, expected = small.readings(typed), {}
        for meant, weight in readings.items():
            share = weight / sum(readings.values())
            for text, probability in small.continuations(meant, share, 1e-5).items():
                expected[text] = expected.get(text, 0) + probability
            for end in range(len(meant)):
                expected[meant[:end]] = expected.get(meant[:end], 0) + share
        candidates, texts = small.candidates(typed)
        assert small.completer.paths["prior"][candidates["path"]] == pytest.approx(
            [expected[text] for text in texts], abs=1e-4
        )
        words = {text for text, share in expected.items() if share > 0.011 and small.keyboard.attests(text)}
        assert {word for word in words if word.endswith(" ") and word[:-1] != typed} <= set(texts)


def test_what_was_passed_over_loses_its_probability_and_takes_it_from_its_prefixes(small):
    paths = small.completer.paths
    candidates, texts = small.candidates("")
    before = dict(zip(texts, paths["probability"][candidates["path"]], strict=True))
    passed = max((text for text in texts if text.endswith(" ")), key=before.get)
    lost = before[passed] * (1 - SETTINGS["passed_over"])
    candidates, texts = small.candidates("", [passed])
    assert paths["probability"][0] == pytest.approx(1 - lost)
    for text, probability in zip(texts, paths["probability"][candidates["path"]], strict=True):
        if text in before:
            assert probability == pytest.approx(before[text] - lost * passed.startswith(text))


@pytest.mark.parametrize("slots", [1, 2, 3])
def test_the_choice_is_close_to_the_best_of_all_sets(small, slots):
    for typed in small.typed():
        candidates, texts = small.candidates(typed)
        found = dict(zip(texts, candidates[["probability", "worth"]].tolist(), strict=True))

        def gain(chosen, found=found):
            below = {
                text: max([0] + [found[other][1] for other in chosen if text != other and text.startswith(other)])
                for text in chosen
            }
            return sum(found[text][0] * max(0, found[text][1] - below[text]) - SETTINGS["slot_cost"] for text in chosen)

        shortlist = np.empty(SHORTLIST + 1, dtype=CHOICE)
        bits = choose(small.completer.paths, candidates, slots, SETTINGS["slot_cost"], shortlist)
        chosen = [texts[shortlist["candidate"][index]] for index in range(SHORTLIST) if bits >> index & 1]
        assert len(chosen) <= slots
        assert gain(chosen) >= 0.9 * max(gain(each) for size in range(slots + 1) for each in combinations(texts, size))


def test_a_tree_that_fills_up_changes_no_suggestion(monkeypatch):
    contexts = ["k", "ka", "kis", "tama", "tamakelumopisunakelu"]
    roomy = list(map(example_model().session().suggest, contexts))
    monkeypatch.setattr(completion, "TREE_ROOM", 4)
    assert list(map(example_model().session().suggest, contexts)) == roomy


def test_a_neighbour_is_a_known_word_one_edit_away(small):
    for word in ("".join(letters) for length in range(1, 5) for letters in product(LETTERS, repeat=length)):
        edits = set()
        for head, tail in ((word[:at], word[at:]) for at in range(len(word) + 1)):
            edits |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
            edits |= {head + letter + rest for letter in LETTERS for rest in (tail, tail[1:])}
        known = {edit + " " for edit in edits if small.keyboard.attests(edit + " ")}
        length = find_neighbour(
            small.keyboard.lexicon, symbols_of(small.keyboard, word + " "), found := np.empty(9, int)
        )
        assert small.alphabet.decode(found[:length]) in (known or {""})
