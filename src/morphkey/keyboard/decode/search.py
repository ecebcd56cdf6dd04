"""Finding every likely way to go on, as far as the end of the word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import FIRST_LETTER, SPACE
from morphkey.keyboard.lm.automaton import Probabilities
from morphkey.keyboard.lm.language_model import LanguageModel, advance, predict
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, follow, follow_all

MOST_PATHS = 2000
LONGEST_PATH = 48

PATH = np.dtype(
    [
        ("probability", np.float64),  # that the text goes on so, allowing for what was passed over
        ("opening", np.float64),  # the probability of the path's first symbol
        ("boundary", np.float64),  # that a morph ends here; 0 where nothing may be offered
        ("parent", np.int32),
        ("symbol", np.int32),
        ("length", np.int32),
        ("word", np.int32),  # the node in the lexicon
        ("passed", np.int32),  # the node among the suggestions passed over
    ]
)
Paths = NDArray[np.void]
States = NDArray[np.int32]


class Guides(NamedTuple):
    """What steers a search, beside the language model."""

    lexicon: Trie
    passed: Trie
    """What the suggestions that were passed over would have added."""
    joins: NDArray[np.bool_]
    """For each symbol, whether it is part of the grapheme before it."""
    tuning: NDArray[np.void]
    attested_only: bool


@kernel
def search(
    model: LanguageModel, guides: Guides, typed: Symbols, paths: Paths, states: States, probabilities: Probabilities
) -> int:
    """Fill `paths` and `states` (paths, STATE) breadth first from `states[0]`, and return the number of paths."""
    root = paths[0]
    root.parent, root.symbol, root.length, root.passed = OUTSIDE, 0, 0, ROOT
    root.word = follow_all(guides.lexicon, typed)
    least, found = guides.tuning[0].least_probability, int64(0)
    # When what was passed over held most of the probability, the rest is worth a closer look.
    for _ in range(2):
        root.probability, root.opening, root.boundary = 1.0, 1.0, 0.0
        found, index = int64(1), int64(0)
        while index < found:
            if paths[index].symbol != SPACE:
                total = _visit(model, guides, index, paths, states, probabilities)
                found = _branch(guides, index, found, least, total, paths, probabilities)
            index += 1
        if root.probability > 0.5:
            break
        least *= root.probability
    return found


@kernel
def _visit(
    model: LanguageModel, guides: Guides, index: int, paths: Paths, states: States, probabilities: Probabilities
) -> float:
    """Work out a path's state, its boundary and the probabilities after it, and return their sum."""
    path = paths[index]
    if index == 0:
        return predict(model, states[0], probabilities)
    boundary = advance(model, states[path.parent], int64(path.symbol), states[index])
    total = predict(model, states[index], probabilities)
    joining = 0.0
    for symbol in range(len(probabilities)):
        joining += probabilities[symbol] * guides.joins[symbol]
    path.boundary = 0.0 if joining > 0.2 * total else boundary
    return total


@kernel
def _branch(
    guides: Guides, index: int, found: int, least: float, total: float, paths: Paths, probabilities: Probabilities
) -> int:
    parent = paths[index]
    scale = parent.probability / total
    for symbol in range(len(probabilities)):
        probability = probabilities[symbol] * scale
        if probability < least or (symbol < FIRST_LETTER and symbol != SPACE):
            continue
        if found == len(paths) or parent.length == LONGEST_PATH:
            break
        path = paths[found]
        path.parent, path.symbol, path.length = index, symbol, parent.length + 1
        path.word = follow(guides.lexicon, int64(parent.word), symbol)
        path.passed = follow(guides.passed, int64(parent.passed), symbol)
        path.probability, path.opening = probability, parent.opening if index else probability
        path.boundary = symbol == SPACE
        if path.passed != OUTSIDE and guides.passed[path.passed].value:
            path.passed = OUTSIDE
            _discount(paths, found, probability * (1 - guides.tuning[0].passed_over))
        if path.probability >= least and not (guides.attested_only and path.word == OUTSIDE):
            found += 1
    return found


@kernel
def _discount(paths: Paths, index: int, loss: float) -> None:
    while index != OUTSIDE:
        paths[index].probability -= loss
        index = paths[index].parent
