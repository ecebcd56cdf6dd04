"""The numbers that steer search, choice and learning. They are the same for every language, and travel in exports."""

from collections.abc import Iterable
from math import log

import numpy as np
from numpy.typing import NDArray

SETTINGS = {
    # Readings of the typed letters that are less likely than this, beside the best, are dropped.
    "least_reading": 0.0003,
    # What is added to the probability of any letter that was typed.
    "novelty": 0.0003,
    # Prefixes less likely than this, divided by the number of slots, are not followed.
    "least_probability": 0.03,
    # What is left of a suggestion's probability once it has been passed over, since it may only have been overlooked.
    "passed_over": 0.02,
    # The same for one that comes back as a correction, since whoever slipped was probably watching the keys.
    "overlooked": 0.1,
    # Once passing over has left no more than this of all the probability, less likely prefixes are followed too.
    "closer_look": 0.5,
    # No suggestion starts out surer than this, which keeps its odds finite.
    "surest": 0.999,
    # No word is made up where it is this likely to be in a second language.
    "second_language": 0.5,
    # A word part is offered only where a morph is at least this likely to end.
    "least_boundary": 0.35,
    # What a word part is charged, in keystrokes, if it is sure to end inside a morph. Without gold the boundaries are
    # guesses themselves, so the second part of the charge grows with the square of the gold, up to AMPLE_GOLD.
    "stray_cost": 0.65,
    "gold_stray_cost": 0.6,
    # A word part is offered only where the word is less likely than the first to end, and the grapheme than the second
    # to go on.
    "most_ending": 0.5,
    "most_joining": 0.2,
    # Where so much of a word part's probability is one whole word's, that word is worth so many keystrokes more.
    "sole_ending": 0.8,
    "whole_word_lead": 0.5,
    # Another spacing of the last words is tried from this probability on, and mending it is worth so many keystrokes.
    "least_spacing": 0.3,
    "spacing_worth": 3.0,
    # A whole word that nobody has vouched for counts as sure from this probability on.
    "sure": 0.15,
}

READING_COST = 0.3
"""The keystrokes that reading one suggestion is taken to cost: 0.15 s, beside a slow key of 0.5 s."""
SLOT_COSTS = {"many": 0.005, "few": 0.26}
"""A slot stays empty unless it is expected to save this much. A wrong suggestion repays a little of its reading, since
it is ruled out for the rest of the word."""

AMPLE_GOLD = 2000
"""Words, counting repeats."""

# The odds of each way to mistype, against typing rightly.
CHANNEL = {
    "neighbour": 0.012,
    "far": 0.00002,
    "unknown_layout": 0.001,
    "extra": 0.0002,
    "missing": 0.001,
    "swap": 0.001,
    "missed_space": 0.003,
    "stray_space": 0.001,
    "stand_in": 0.03,
    # Whoever types one letter plainly types the others so too.
    "further_stand_in": 0.7,
    # The share of slips that are still there after each further letter, and the share that stays for good.
    "unnoticed": 0.7,
    "never_noticed": 0.1,
}

# The log weight of a context in a cache is linear in these features: see `language_model._mix_in_cache`.
CACHE_FEATURES = ("base", "length", "corpus_length", "count", "followers", "whole_word", "earlier_word", "in_lexicon")
LEARNED_WEIGHTS = (-4.2, 1.25, -0.16, -0.6, -1.2, 2.9, 0.8, -0.8)
RECENT_WEIGHTS = (-6.1, 2.4, -0.18, -0.45, -0.65, 3.15, 0.45, -0.75)
# The learned cache's `in_lexicon` then follows its gradient on each sentence that is learned, within these bounds.
# It sinks unless it gains more than `toll` nats a symbol, since a slight gain in probability saves no keystrokes.
# The gradient is measured by moving the weight a `probe` either way.
ADAPTATION = {"probe": 0.5, "rate": 0.1, "toll": 0.004, "longest_step": 0.5, "least": -5.0, "most": 0.5}
# Beyond this many symbols, a larger corpus leaves less for a few of the writer's sentences to add.
USUAL_CORPUS, WEIGHT_DECLINE = 1_200_000, 0.7


def cache_weights_for(symbols: int) -> list[list[float]]:
    """The weights for learned and for recent text, beside a corpus of this size. They are saved in the model."""
    decline = round(WEIGHT_DECLINE * log(max(1, symbols / USUAL_CORPUS)), 2)
    return [[base - decline, *rest] for base, *rest in (LEARNED_WEIGHTS, RECENT_WEIGHTS)]


def as_records(names: Iterable[str], rows: Iterable[Iterable[float]]) -> NDArray[np.void]:
    """Records are the cheapest way to hand named numbers to a kernel."""
    return np.array(list(map(tuple, rows)), dtype=[(name, np.float64) for name in names])


Tuning = NDArray[np.void]
"""SETTINGS, as one record."""
TUNING: Tuning = as_records(SETTINGS, [SETTINGS.values()])
