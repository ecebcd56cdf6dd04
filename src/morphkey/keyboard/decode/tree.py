"""The prefixes that have been tried for one word, each with what the language model says of it.

Every key of the word asks about much the same prefixes, so the model is run once for each, and only when it is needed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.lm.automaton import Probabilities
from morphkey.keyboard.lm.language_model import LanguageModel, State, advance, predict
from morphkey.keyboard.trie import NODE, OUTSIDE, ROOT, Trie, follow, grow

PREFIX = np.dtype(
    [
        ("boundary", np.float64),  # the probability that a morph ends here
        ("second", np.float64),  # the probability that the word is in a second language
        ("parent", np.int32),
        ("context", np.int32),  # the length of the model's longest context here, or OUTSIDE until it has been run
    ]
)


class Tree(NamedTuple):
    """Each array has a row a node, and the root is the empty prefix."""

    trie: Trie
    prefixes: NDArray[np.void]
    states: NDArray[np.int32]
    probabilities: Probabilities

    @classmethod
    def rooted(cls, state: State, symbols: int, room: int) -> "Tree":
        states = np.empty((room, len(state)), dtype=np.int32)
        tree = cls(np.zeros(room, dtype=NODE), np.empty(room, dtype=PREFIX), states, np.empty((room, symbols)))
        tree.prefixes[ROOT], states[ROOT] = (0, 0, OUTSIDE, OUTSIDE), state
        return tree


@kernel
def is_full(tree: Tree) -> bool:
    """If so, what was last worked out may lack a node, and must be done again in a new tree."""
    return tree.trie[ROOT].sibling == len(tree.trie) - 1


@kernel
def child_of(tree: Tree, node: int, symbol: int) -> int:
    child = follow(tree.trie, node, symbol)
    if child != OUTSIDE:
        return child
    if is_full(tree):
        return node
    child = grow(tree.trie, node, symbol)
    tree.prefixes[child].parent, tree.prefixes[child].context = node, OUTSIDE
    return child


@kernel
def expand(model: LanguageModel, tree: Tree, node: int) -> None:
    """Fill in a node's state, boundary and next symbol's probabilities. Its parent must have been expanded."""
    prefix = tree.prefixes[node]
    if prefix.context == OUTSIDE:
        if node != ROOT:
            advance(model, tree.states[prefix.parent], int64(tree.trie[node].symbol), tree.states[node])
        prefix.context, prefix.boundary, prefix.second = predict(model, tree.states[node], tree.probabilities[node])
