"""Letting places with the same letters around them share their votes for a cut.

A chain keeps whatever it first made of a string, so it may cut one suffix in two ways after two stems.
"""

from collections.abc import Sequence

import numpy as np

from morphkey.segment.adaptor.grammar import WORD_END, WORD_START
from morphkey.segment.adaptor.tags import Marginals
from morphkey.segment.adaptor.yields import TOKEN_BITS, Tokens

# The weight of the places that match for one letter on each side, and likewise for two. A place's own has the rest.
_SHARE = 0.2


def pool_cuts(marginals: Marginals, words: Sequence[str]) -> Marginals:
    codes = Tokens.of([2 * WORD_START + word + WORD_END for word in words]).codes
    letters = np.flatnonzero(~np.isin(codes, [ord(WORD_START), ord(WORD_END)]))
    _, pairs = np.unique(codes[:-1] << TOKEN_BITS | codes[1:], return_inverse=True)
    cuts = (1 - 2 * _SHARE) * marginals.cuts
    for surroundings in (pairs[letters - 1], pairs[letters - 2] * len(pairs) + pairs[letters]):
        _, alike, sizes = np.unique(surroundings, return_inverse=True, return_counts=True)
        cuts += _SHARE * (np.bincount(alike, marginals.cuts) / sizes)[alike]
    return marginals._replace(cuts=np.rint(cuts).astype(np.uint8))
