"""A small feed-forward network that corrects the n-grams, so that an ending can depend on how its word began.

    P(c) is in proportion to  P_ngrams(c) ^ (1 + t) * exp(z[c] + k * [a word of the corpus goes on with c])

The network gives z, t and k. Its inputs are the word's first and last letters, its length so far, and how much of it
the n-grams and the lexicon know. It sees nothing of other words, so it cannot store a phrase. Its weights are bytes
and its sums whole numbers, which Python and JavaScript get alike.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.lm.automaton import ORDER, Probabilities
from morphkey.keyboard.tables import Network
from morphkey.keyboard.trie import OUTSIDE, ROOT, Trie, first_child

LAST_LETTERS, FIRST_LETTERS = 8, 4
LETTER_INPUTS = LAST_LETTERS + FIRST_LETTERS
INPUTS = LETTER_INPUTS + 2
LENGTHS = 16
"""Longer words count as this long."""
OTHER_ROWS = LENGTHS + 2 * ORDER
POWER, IN_LEXICON = -2, -1
"""The columns of t and k, after those of z."""

Numbers = NDArray[np.int32]


class Activations(NamedTuple):
    """Room for one pass."""

    rows: Numbers
    hidden: Numbers
    outputs: Numbers

    @classmethod
    def of(cls, network: Network) -> "Activations":
        return cls(*(np.empty(size, dtype=np.int32) for size in (INPUTS, *network.outputs.shape)))


@kernel
def input_rows(letters: Numbers, length: int, longest_context: int, word: int, classes: int, rows: Numbers) -> None:
    """Fill `rows` (INPUTS,) with each input's row of weights. The rarest letters share the last of the `classes`."""
    for place in range(LETTER_INPUTS):
        rows[place] = place * classes + min(letters[place], classes - 1)
    rows[LETTER_INPUTS] = LETTER_INPUTS * classes + min(length, LENGTHS - 1)
    rows[LETTER_INPUTS + 1] = LETTER_INPUTS * classes + LENGTHS + 2 * longest_context + (word != OUTSIDE)


@kernel
def correct(network: Network, active: Activations, lexicon: Trie, word: int, probabilities: Probabilities) -> float:
    """Change `probabilities` (symbols,), which sum to one, by the inputs in `active.rows`. Return their new sum."""
    hidden, outputs = active.hidden, active.outputs
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for row in active.rows:
        for unit in range(len(hidden)):
            hidden[unit] += network.inputs[row, unit]
    for column in range(len(outputs)):
        outputs[column] = 0
    for unit, activation in enumerate(hidden):
        if activation > 0:
            for column in range(len(outputs)):
                outputs[column] += activation * network.outputs[unit, column]
    power, last_class = 1 + network.scale * outputs[POWER], len(outputs) + POWER - 1
    for symbol in range(len(probabilities)):
        logit = power * np.log(probabilities[symbol]) + network.scale * outputs[min(symbol, last_class)]
        probabilities[symbol] = np.exp(logit)
    child, factor = first_child(lexicon, word), np.exp(network.scale * outputs[IN_LEXICON])
    while child != ROOT:
        probabilities[lexicon[child].symbol] *= factor
        child = int64(lexicon[child].sibling)
    total = 0.0
    for probability in probabilities:
        total += probability
    return total
