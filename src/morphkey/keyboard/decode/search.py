"""Finding every likely way to go on, as far as the end of the word."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.alphabet import FIRST_LETTER, SPACE
from morphkey.keyboard.lm.automaton import BOUNDARY_STEPS, Chances
from morphkey.keyboard.lm.language_model import Tables, predict, step
from morphkey.keyboard.trie import OUTSIDE, ROOT, Symbols, Trie, follow, follow_all

MOST_PATHS = 2000
LONGEST_PATH = 48

PATH = np.dtype(
    [
        ("chance", np.float64),  # that the text goes on so, allowing for what was passed over
        ("opening", np.float64),  # the chance of the path's first symbol
        ("boundary", np.float64),  # that a morph ends here; 0 where nothing may be offered
        ("parent", np.int32),
        ("symbol", np.int32),
        ("length", np.int32),
        ("word", np.int32),  # the node in the lexicon
        ("never", np.int32),  # the node among the forbidden words
        ("passed", np.int32),  # the node among the suggestions passed over
    ]
)
Paths = NDArray[np.void]
States = NDArray[np.int32]


@kernel
def search(
    tables: Tables, typed: Symbols, passed: Trie, attested_only: bool, paths: Paths, states: States, chances: Chances
) -> int:
    """Grow the tree of continuations from the state in `states[0]`, and return its number of paths."""
    root = paths[0]
    root.parent, root.symbol, root.length, root.passed = OUTSIDE, 0, 0, ROOT
    root.word, root.never = follow_all(tables.lexicon, typed), follow_all(tables.never, typed)
    least, found = tables.tuning[0].least_chance, int64(0)
    # When what was passed over held most of the chance, the rest is worth a closer look.
    for _ in range(2):
        root.chance, root.opening, root.boundary = 1.0, 1.0, 0.0
        found, index = int64(1), int64(0)
        while index < found:
            if paths[index].symbol != SPACE:
                total = _visit(tables, index, paths, states, chances)
                found = _branch(tables, passed, attested_only, index, found, least, total, paths, chances)
            index += 1
        if root.chance > 0.5:
            break
        least *= root.chance
    return found


@kernel
def _visit(tables: Tables, index: int, paths: Paths, states: States, chances: Chances) -> float:
    """Work out a path's state, its boundary and the chances after it, and return their sum."""
    path = paths[index]
    if index == 0:
        return predict(tables, states[0], chances)
    ngram = step(tables, states[path.parent], int64(path.symbol), states[index])
    total = predict(tables, states[index], chances)
    joining = 0.0
    for symbol in range(len(chances)):
        joining += chances[symbol] * tables.joins[symbol]
    forbidden = follow(tables.never, int64(path.never), int64(SPACE)) != OUTSIDE
    path.boundary = 0.0 if forbidden or joining > 0.2 * total else tables.ngrams[ngram].mark / BOUNDARY_STEPS
    return total


@kernel
def _branch(
    tables: Tables,
    passed: Trie,
    attested_only: bool,
    index: int,
    found: int,
    least: float,
    total: float,
    paths: Paths,
    chances: Chances,
) -> int:
    parent = paths[index]
    scale = parent.chance / total
    for symbol in range(len(chances)):
        chance = chances[symbol] * scale
        if chance < least or (symbol < FIRST_LETTER and symbol != SPACE):
            continue
        if found == len(paths) or parent.length == LONGEST_PATH:
            break
        path = paths[found]
        path.parent, path.symbol, path.length = index, symbol, parent.length + 1
        path.word = follow(tables.lexicon, int64(parent.word), symbol)
        path.never = follow(tables.never, int64(parent.never), symbol)
        path.passed = follow(passed, int64(parent.passed), symbol)
        path.chance, path.opening = chance, parent.opening if index else chance
        path.boundary = symbol == SPACE and path.never == OUTSIDE
        if path.passed != OUTSIDE and passed[path.passed].mark:
            path.passed = OUTSIDE
            _discount(paths, found, chance * (1 - tables.tuning[0].passed_over))
        if path.chance >= least and not (attested_only and path.word == OUTSIDE):
            found += 1
    return found


@kernel
def _discount(paths: Paths, index: int, loss: float) -> None:
    while index != OUTSIDE:
        paths[index].chance -= loss
        index = paths[index].parent
