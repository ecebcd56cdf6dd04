"""Mixing the n-grams of a corpus's varieties: kinds of text, dialects, spellings or languages.

    P(c) = sum_v share_v * P_v(c),  where share_v is in proportion to exp(weights_v . features_v)

A variety's features say how sure it is of the context, and how well it has predicted the text before the caret. So the
shares follow what is being written, letter by letter.
"""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.lm.automaton import ORDER, probability_of
from morphkey.keyboard.trie import Trie

# In the order in which `describe` and the runtime give them. The last three are credits: see `credit`.
MIXTURE_FEATURES = ("constant", "sureness", "text", "phrase", "word")
FEATURES = len(MIXTURE_FEATURES)
FADING = (0.97, 0.85, 1.0)
"""What is left of each credit after one more letter. That for the word is cleared at its end."""
REMEMBERED = 150
"""So many symbols back, every credit has faded to a hundredth."""
LEAST_CREDIT = -3.0
"""For one letter, so that a name or a loan does not decide alone."""
CREDIT_UNIT = 4096
"""A state holds whole numbers, so a nat is so many."""
FEATURE_NATS = 4

# A variety's part of a state holds its contexts, and then its credits.
CREDITS = ORDER + 1
PART = CREDITS + len(FADING)

VARIETY = np.dtype(
    [
        ("root", np.int64),
        ("is_second_language", np.float64),
        ("weights", np.float64, (FEATURES,)),
        ("features", np.float64, (FEATURES,)),  # this and the rest are scratch space
        ("share", np.float64),
        ("context", np.float64),
        ("boundary", np.float64),
    ]
)
Varieties = NDArray[np.void]
Parts = NDArray[np.int32]
"""The varieties' parts of a state, end to end."""


@kernel
def credit(ngrams: Trie, varieties: Varieties, parts: Parts, symbol: int) -> None:
    """Credit each variety with the log of a symbol's probability beside their mean."""
    mean = 0.0
    for number, variety in enumerate(varieties):
        variety.share = probability_of(ngrams, parts[number * PART : number * PART + ORDER], symbol)
        mean += variety.share / len(varieties)
    for number, variety in enumerate(varieties):
        gain = CREDIT_UNIT * max(np.log(variety.share / mean), LEAST_CREDIT)
        for at, fading in enumerate(FADING, number * PART + CREDITS):
            parts[at] = int64(fading * parts[at] + gain)
        if symbol == SPACE:
            parts[(number + 1) * PART - 1] = 0


@kernel
def describe(part: Parts, total: float, features: NDArray[np.float64]) -> None:
    """Fill `features` (FEATURES,). `total` is one over the probability that the n-grams leave to a blind guess."""
    features[0], features[1] = 1.0, np.log(total) / FEATURE_NATS - 2
    for place in range(len(FADING)):
        features[2 + place] = part[CREDITS + place] / CREDIT_UNIT / FEATURE_NATS


@kernel
def share_out(varieties: Varieties) -> None:
    """Give each variety its share, by its features."""
    greatest, total = -np.inf, 0.0
    for variety in varieties:
        variety.share = 0.0
        for feature in range(FEATURES):
            variety.share += variety.weights[feature] * variety.features[feature]
        greatest = max(greatest, variety.share)
    for variety in varieties:
        variety.share = np.exp(variety.share - greatest)
        total += variety.share
    for variety in varieties:
        variety.share /= total
