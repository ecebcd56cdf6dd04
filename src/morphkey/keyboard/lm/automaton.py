"""The character and boundary models: a trie of n-grams, three bytes each when packed.

They are interpolated with back-off. From the shortest context to the longest, each h turns the probabilities into

    P(c) = (odds(hc) + P(c)) / (1 + the odds of all that follows h)

so they always sum to one, however the odds were pruned and rounded.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, Trie, follow

ORDER = 20
BYTES_AN_NGRAM = 3
BOUNDARY_STEPS = 15
ODDS = np.exp((np.arange(128) - 72) / 6).astype(np.float32)

Contexts = NDArray[np.int32]
"""By length, the node of each end of the text so far, or OUTSIDE."""
Probabilities = NDArray[np.float64]


def pack_automaton(
    parent: NDArray[Any], symbol: NDArray[Any], odds: NDArray[Any], boundary: NDArray[Any]
) -> NDArray[np.uint8]:
    """Pack n-grams given in breadth-first order, without the root.

    From the lowest bit: has children (1), is the last child (1), boundary (4), odds (7), symbol (11).
    """
    has_children = np.bincount(parent, minlength=len(parent) + 1)[1:] > 0
    is_last = np.append(parent[1:] != parent[:-1], True)
    rounded_odds = np.searchsorted(np.sqrt(ODDS[1:] * ODDS[:-1]), odds)
    rounded_boundary = np.rint(boundary * BOUNDARY_STEPS).astype(np.int64)
    bits = has_children | is_last << 1 | rounded_boundary << 2 | rounded_odds << 6 | symbol.astype(np.int64) << 13
    return bits.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :BYTES_AN_NGRAM].copy()


def packed_ngrams(packed: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """The bits of each n-gram as one number."""
    return np.pad(packed, ((0, 0), (0, 1))).view("<u4")[:, 0]


def unpack_automaton(packed: NDArray[np.uint8]) -> Trie:
    """A node's weight is its odds, and its value the probability of a boundary, in BOUNDARY_STEPS."""
    bits = packed_ngrams(packed)
    is_last = bits & 2 > 0
    trie = np.zeros(len(bits) + 1, dtype=NODE)
    # Breadth first, families come in the order of their parents.
    parents = np.flatnonzero(np.append(True, bits & 1))
    trie["child"][parents] = np.flatnonzero(np.append(True, is_last[:-1])) + 1
    trie["sibling"][1:] = np.arange(2, len(trie) + 1) * ~is_last
    trie["value"][1:] = bits >> 2 & BOUNDARY_STEPS
    trie["weight"][1:] = ODDS[bits >> 6 & 127]
    trie["symbol"][1:] = bits >> 13
    return trie


@kernel
def advance_contexts(trie: Trie, before: Contexts, symbol: int, after: Contexts) -> int:
    """Move the contexts past one symbol, and return the length of the longest. `after` may be `before`."""
    longest = 0
    for length in range(len(after) - 1, 0, -1):
        after[length] = follow(trie, int64(before[length - 1]), symbol)
        if longest == 0 and after[length] != OUTSIDE:
            longest = length
    after[0] = ROOT
    return longest


@kernel
def mix_in(trie: Trie, context: int, weight: float, probabilities: Probabilities, total: float) -> float:
    """Add what one context knows to `probabilities`, which sum to `total`, and return their new sum."""
    scale = weight * total
    node = trie[context].child
    while node != ROOT:
        odds = trie[node].weight * scale
        probabilities[trie[node].symbol] += odds
        total += odds
        node = trie[node].sibling
    return total
