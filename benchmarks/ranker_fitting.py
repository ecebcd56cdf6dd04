"""Fitting the keyboard's ranker to simulated typing, by one step of policy iteration."""

import random
from copy import copy
from typing import NamedTuple

import numpy as np

from morphkey.keyboard.decode.completion import Completer
from morphkey.keyboard.decode.ranker import FEATURE_NAMES, FEATURES, LOG_ODDS, WORTH, Ranker
from morphkey.keyboard.keyboard import Keyboard
from morphkey.keyboard.layouts import neighbours
from morphkey.keyboard.lm.fitting.adam import descend
from morphkey.keyboard.session.memory import Memory
from morphkey.keyboard.suggestion import SLOTS, HowMany
from morphkey.keyboard.tuning import READING_COST
from morphkey.text.orthography import STOP

SLIP_RATE = 0.02
"""Between a careful typist and a clumsy one."""
UNNOTICED = 3
UNITS = 32
STEPS, BATCH, LEARNING_RATE = {"many": 8000, "few": 20_000}, 1024, 0.01
LEAST_SHARE = {"many": 0.0, "few": 0.025}
"""Less likely candidates are never among the few, so the network spends nothing on them."""


class Examples(NamedTuple):
    """A row for each candidate."""

    features: np.ndarray
    is_right: np.ndarray
    saves: np.ndarray
    """If it is right, the keystrokes that the word then costs less than if nothing is tapped now."""


class _Look(NamedTuple):
    """The candidates at one moment, how far each is right, where the best tap reaches, and the wrong offers."""

    features: np.ndarray
    ends: np.ndarray
    """The length of each candidate that is right, and 0 for the others."""
    reach: int
    wrong: list[str]
    reading: float
    """What looking at the offers costs."""


def typing_examples(keyboard: Keyboard, sentences: list[str], learn: bool, offer: HowMany) -> list[Examples]:
    """For few offers, reading counts among the keystrokes."""
    chance, memory, unrestrained = random.Random(0), Memory(keyboard), copy(keyboard)
    unrestrained.least_new_word = 0.0
    examples = []
    for words in map(str.split, sentences):
        for place, word in enumerate(words):
            before = keyboard.spell_out([STOP, *words[:place]])
            shown, every = (
                Completer(each, memory.language_model, memory.channel, memory.lexicon, before, offer)
                for each in (keyboard, unrestrained)
            )
            symbols = memory.channel.alphabet.encode_array(word + " ")
            examples += _word_examples(shown, every, word + " ", symbols, READING_COST * (offer == "few"), chance)
        if learn:
            memory.learn(" ".join(words))
    return examples


def _word_examples(
    shown: Completer, every: Completer, word: str, symbols: np.ndarray, toll: float, chance: random.Random
) -> list[Examples]:
    def look(typed: str, passed: list[str]) -> _Look:
        offers = [each.text for each in shown.complete(typed, (), passed, SLOTS)]
        candidates = every.candidates(typed, (), passed, SLOTS)
        # This typist overlooks nothing, and so could teach the ranker nothing true about what was passed over.
        fresh = np.flatnonzero(every.paths["discount"][candidates["path"]] == 1)
        paths = every.paths[candidates["path"][fresh]]
        ends = np.zeros(len(fresh), dtype=int)
        # Spelling a candidate out is slow, and most end in the wrong letter.
        for index in np.flatnonzero(symbols.take(paths["length"] - 1, mode="clip") == paths["symbol"]):
            text = every.completion(typed, fresh[index]).text
            ends[index] = len(text) * is_right(text, typed)
        reach = max((len(text) for text in offers if is_right(text, typed)), default=0)
        wrong = passed + [text for text in offers if not word.startswith(text)]
        return _Look(candidates["features"][fresh].astype(np.float32), ends, reach, wrong, toll * len(offers))

    def is_right(text: str, typed: str) -> bool:
        return word.startswith(text) and not typed.startswith(text)

    def examples(seen: _Look, untapped: float) -> list[Examples]:
        return [Examples(seen.features, seen.ends > 0, (untapped - 1 - cost[seen.ends]) * (seen.ends > 0))]

    # The word is typed key by key, to learn what the rest would cost from each of its letters.
    looks: list[_Look] = []
    for end in range(len(word)):
        looks.append(look(word[:end], looks[-1].wrong if looks else []))
    cost = np.zeros(len(word) + 1)
    for end in reversed(range(len(word))):
        cost[end] = looks[end].reading + 1 + cost[looks[end].reach or end + 1]

    found, end = [], 0
    while end < len(word):
        found += examples(looks[end], 1 + cost[end + 1])
        if not looks[end].reach and neighbours(word[end]) and chance.random() < SLIP_RATE:
            slipped, moments = word[:end] + chance.choice(neighbours(word[end])) + word[end + 1 : -1], []
            for stop in range(end + 1, min(end + 1 + UNNOTICED, len(slipped)) + 1):
                moments.append(look(slipped[:stop], (moments[-1] if moments else looks[end]).wrong))
            # If no tap mends it, the typist deletes back to the slip.
            untapped, mending = len(moments) + cost[end], []
            for seen in reversed(moments):
                mending = examples(seen, untapped) + ([] if seen.reach else mending)
                untapped = 1 + seen.reading + (1 + cost[seen.reach] if seen.reach else untapped)
            found += mending
        end = looks[end].reach or end + 1
    return found


def fit_ranker(examples: list[Examples], offer: HowMany) -> Ranker:
    """Log loss on being right, and squared loss on what the right ones save."""
    generator = np.random.default_rng(0)
    features, is_right, saves = map(np.concatenate, zip(*examples, strict=True))
    # The ranker corrects the log odds of the share, whose feature is its scaled logarithm.
    share = np.minimum(np.exp(2 * (features[:, FEATURE_NAMES.index("share")] - 1)), 0.999)
    is_likely = share > LEAST_SHARE[offer]
    features, is_right, saves, share = (each[is_likely] for each in (features, is_right, saves, share))
    start = np.log(share / (1 - share))
    hidden, outputs = generator.standard_normal((UNITS, FEATURES)) / FEATURES**0.5, np.zeros((UNITS, 2))

    def gradients() -> list[np.ndarray]:
        batch = generator.integers(len(features), size=BATCH)
        activations = np.maximum(features[batch] @ hidden.T, 0)
        errors = activations @ outputs
        errors[:, LOG_ODDS] = 1 / (1 + np.exp(-start[batch] - errors[:, LOG_ODDS])) - is_right[batch]
        errors[:, WORTH] = 0.3 * is_right[batch] * (1 + errors[:, WORTH] - saves[batch])
        return [((errors @ outputs.T) * (activations > 0)).T @ features[batch] / BATCH, activations.T @ errors / BATCH]

    descend([hidden, outputs], gradients, STEPS[offer], LEARNING_RATE, weight_decay=0.02)
    return Ranker(hidden.round(3), outputs.round(3))
