"""The character and boundary models: a trie of n-grams, three bytes each when packed.

They are interpolated with back-off. From the shortest context to the longest, each h turns the probabilities into

    P(c) = (odds(hc) + P(c)) / (1 + the odds of all that follows h)

so they always sum to one, however the odds were pruned and rounded.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, Trie, first_child, follow

ORDER = 20
BYTES_AN_NGRAM = 3
NO_NGRAMS = np.zeros((0, BYTES_AN_NGRAM), dtype=np.uint8)
BOUNDARY_STEPS = 15
USUAL_SYMBOLS = 32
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


def unpack_automata(automata: Sequence[NDArray[np.uint8]]) -> tuple[Trie, list[int]]:
    """Several automata in one array of nodes, and the root of each."""
    *roots, size = accumulate((len(packed) + 1 for packed in automata), initial=0)
    trie = np.zeros(size, dtype=NODE)
    for packed, root in zip(automata, roots, strict=True):
        if len(packed):
            _unpack(packed, trie[root : root + len(packed) + 1], root)
    return trie, roots


def _unpack(packed: NDArray[np.uint8], trie: Trie, root: int) -> None:
    """A node's weight is its odds, and its value the probability of a boundary, in BOUNDARY_STEPS."""
    bits = packed_ngrams(packed)
    is_last = bits & 2 > 0
    # Breadth first, families come in the order of their parents.
    parents = np.flatnonzero(np.append(True, bits & 1))
    trie["child"][parents] = np.flatnonzero(np.append(True, is_last[:-1])) + 1 + root
    trie["sibling"][1:] = np.arange(root + 2, root + len(trie) + 1) * ~is_last
    trie["value"][1:] = bits >> 2 & BOUNDARY_STEPS
    trie["weight"][1:] = ODDS[bits >> 6 & 127]
    trie["symbol"][1:] = bits >> 13


@kernel
def advance_contexts(trie: Trie, before: Contexts, symbol: int, after: Contexts) -> None:
    """Move the contexts past one symbol. `after` may be `before`."""
    for length in range(len(after) - 1, 0, -1):
        after[length] = follow(trie, int64(before[length - 1]), symbol)
    after[0] = before[0]


@kernel
def predict_ngrams(trie: Trie, contexts: Contexts, probabilities: Probabilities) -> tuple[float, int, float]:
    """Fill `probabilities` (symbols,) without normalising them.

    Return their sum, the length of the longest context that is followed by anything, and the probability that a morph
    ends here.
    """
    for symbol in range(len(probabilities)):
        probabilities[symbol] = 1 / len(probabilities)
    total, longest, boundary = 1.0, int64(0), 0.0
    for length, context in enumerate(contexts):
        if context != OUTSIDE:
            boundary = trie[context].value / BOUNDARY_STEPS
            if trie[context].child != ROOT:
                total, longest = mix_in(trie, context, 1.0, probabilities, total), length
    return total, longest, boundary


@kernel
def probability_of(trie: Trie, contexts: Contexts, symbol: int) -> float:
    """Of one symbol, as `predict_ngrams` would give it for an alphabet of the usual size."""
    probability = 1 / USUAL_SYMBOLS
    for context in contexts:
        node, total = first_child(trie, int64(context)), 1.0
        while node != ROOT:
            total += trie[node].weight
            if trie[node].symbol == symbol:
                probability += trie[node].weight
            node = int64(trie[node].sibling)
        probability /= total
    return probability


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
