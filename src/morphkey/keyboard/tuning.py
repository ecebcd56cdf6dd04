"""The numbers that steer search, choice and learning. They are the same for every language, and travel in exports."""

from collections.abc import Iterable
from math import log

import numpy as np
from numpy.typing import NDArray

SETTINGS = {
    # Continuations less likely than this are not followed.
    "least_probability": 0.01,
    # What is left of a suggestion's probability once it has been passed over, since it may only have been overlooked.
    "passed_over": 0.02,
    # A word part is offered only where a morph is at least this likely to end.
    "least_boundary": 0.25,
    # What it costs, in keystrokes, when a word part that is tapped ends inside a morph.
    "stray_cost": 2.75,
    # The keystrokes that a right suggestion saves: see `choice._worth`.
    "length_power": 0.4,
    "surprise_worth": 0.3,
    "word_worth": 0.7,
    # A slot stays empty unless it is expected to save this much.
    "slot_cost": 0.05,
    # The probability of one particular slip of the finger, and of leaving out an accent or an apostrophe.
    "slip": 0.002,
    "omission": 0.1,
}

# The log weight of a context in a cache is linear in these features: see `language_model._mix_in_cache`.
CACHE_FEATURES = ("base", "length", "corpus_length", "count", "followers", "whole_word", "earlier_word")
LEARNED_WEIGHTS = (-4.6, 1.1, -0.09, -0.64, -1.2, 2.5, 0.4)
RECENT_WEIGHTS = (-6.2, 2.0, -0.14, -0.5, -0.65, 3.4, 1.0)
# Beyond this many symbols, a larger corpus leaves less for a few of the writer's sentences to add.
USUAL_CORPUS, WEIGHT_DECLINE = 1_200_000, 0.7


def trust_for(symbols: int) -> list[list[float]]:
    """The weights for learned and for recent text, beside a corpus of this size. They are saved in the model."""
    decline = round(WEIGHT_DECLINE * log(max(1, symbols / USUAL_CORPUS)), 2)
    return [[base - decline, *rest] for base, *rest in (LEARNED_WEIGHTS, RECENT_WEIGHTS)]


def as_records(names: Iterable[str], rows: Iterable[Iterable[float]]) -> NDArray[np.void]:
    """Records are the cheapest way to hand named numbers to a kernel."""
    return np.array(list(map(tuple, rows)), dtype=[(name, np.float64) for name in names])


TUNING = as_records(SETTINGS, [SETTINGS.values()])
