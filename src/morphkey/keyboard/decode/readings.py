"""What the typed letters may have meant: a beam search that takes in one typed letter at a time.

A reading is a prefix, weighed by P(prefix) * P(typed | prefix). The language model gives the first, so a slip in a new
word is mended like one in a known word.
"""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.decode.channel import LONGEST_EDIT, Typing
from morphkey.keyboard.decode.tree import Tree, child_of, expand
from morphkey.keyboard.lm.language_model import LanguageModel
from morphkey.keyboard.trie import ROOT
from morphkey.keyboard.tuning import Tuning

WIDTH = 16
READING = np.dtype([("weight", np.float64), ("node", np.int64)])

Beam = NDArray[np.void]
"""(WIDTH,) readings, the heaviest first. Those that are not in use weigh nothing."""


@kernel
def read_typing(model: LanguageModel, tree: Tree, typing: Typing, tuning: Tuning, beams: NDArray[np.void]) -> float:
    """Fill `beams` (letters + 1, WIDTH), which come zeroed, with the readings of the first 0, 1, 2… typed letters.

    Return the log-probability of the typed letters, over all their readings.
    """
    beams[0, 0].weight, beams[0, 0].node = 1.0, ROOT
    least, novelty = tuning[0].least_reading, tuning[0].novelty
    as_typed, log_scale = int64(ROOT), 0.0
    for place, typed in enumerate(typing.symbols):
        beam, after = beams[place], beams[place + 1]
        for index in range(WIDTH):
            omitted = typing.omitted[place, int64(beam[index].node != as_typed)]
            _branch(model, tree, beam[index].node, beam[index].weight, omitted, least, beam)
        for reading in beam:
            if reading.weight > 0:
                expand(model, tree, reading.node)
                # Names and loans break the model's habits more often than it expects.
                probability = tree.probabilities[reading.node, typed] + novelty
                _add(after, child_of(tree, reading.node, typed), reading.weight * probability, least)
        for reading in beam:
            substituted = typing.substituted[place, int64(reading.node != as_typed)]
            _branch(model, tree, reading.node, reading.weight, substituted, least, after)
        as_typed = child_of(tree, as_typed, typed)
        for edit in typing.edits:
            if edit.end == place + 1:
                for reading in beams[edit.start]:
                    node, weight = reading.node, reading.weight * edit.probability
                    for symbol in edit.meant[: edit.length]:
                        if weight >= least * after[0].weight:
                            expand(model, tree, node)
                            weight *= tree.probabilities[node, symbol]
                            node = child_of(tree, node, int64(symbol))
                    _add(after, node, weight, least)
        # A long word's weights would underflow.
        heaviest = after[0].weight
        for earlier in beams[max(0, place + 2 - LONGEST_EDIT) : place + 2]:
            for reading in earlier:
                reading.weight /= heaviest
        log_scale += np.log(heaviest)
    total = 0.0
    for reading in beams[-1]:
        total += reading.weight
    return log_scale + np.log(total)


@kernel
def _branch(
    model: LanguageModel, tree: Tree, node: int, weight: float, channel: NDArray[np.float64], least: float, beam: Beam
) -> None:
    """Add a reading's children to the beam, each by its own probability in `channel` (symbols,)."""
    if weight > 0:
        expand(model, tree, node)
        for symbol, probability in enumerate(tree.probabilities[node]):
            longer = weight * probability * channel[symbol]
            if longer >= least * beam[0].weight:
                _add(beam, child_of(tree, node, symbol), longer, least)


@kernel
def _add(beam: Beam, node: int, weight: float, least: float) -> None:
    """Ways to the same prefix add up."""
    if weight < least * beam[0].weight:
        return
    place = 0
    while place < WIDTH - 1 and beam[place].weight > 0 and beam[place].node != node:
        place += 1
    if beam[place].node == node:
        weight += beam[place].weight
    elif weight <= beam[place].weight:
        return
    while place and beam[place - 1].weight < weight:
        beam[place] = beam[place - 1]
        place -= 1
    beam[place].weight, beam[place].node = weight, node
