"""Choosing the three paths that together are expected to save the most keystrokes."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import kernel
from morphkey.keyboard.alphabet import SPACE
from morphkey.keyboard.decode.search import Paths
from morphkey.keyboard.trie import OUTSIDE

SHORTLIST = 16

CANDIDATE = np.dtype(
    [
        ("probability", np.float64),
        ("worth", np.float64),  # keystrokes saved if it is right
        ("path", np.int64),
        ("under", np.int64),  # a bit for each candidate that is a prefix of this one
    ]
)
Candidates = NDArray[np.void]


@kernel
def choose(paths: Paths, head_start: int, tuning: NDArray[np.void], candidates: Candidates) -> int:
    """Shortlist candidates, best first, and return a bit for each chosen one.

    `head_start` is the keystrokes that any path saves beyond its own length, as it does when it mends a slip.
    """
    count = _shortlist(paths, head_start, tuning, candidates)
    for index in range(count):
        candidates[index].under = 0
        above = paths[candidates[index].path].parent
        while above != OUTSIDE:
            for other in range(count):
                if candidates[other].path == above:
                    candidates[index].under |= 1 << other
            above = paths[above].parent
    cost = tuning[0].slot_cost
    best, best_gain = 0, 0.0
    # Indexes may repeat, which gives the sets of one and two.
    for first in range(count):
        for second in range(first, count):
            for third in range(second, count):
                chosen = 1 << first | 1 << second | 1 << third
                gain = _gain(candidates, first, chosen) - cost
                if second != first:
                    gain += _gain(candidates, second, chosen) - cost
                if third != second:
                    gain += _gain(candidates, third, chosen) - cost
                if gain > best_gain + 1e-12:
                    best, best_gain = chosen, gain
    return best


@kernel
def _gain(candidates: Candidates, index: int, chosen: int) -> float:
    """A candidate adds only what it saves beyond a chosen prefix of itself."""
    candidate = candidates[index]
    already, prefixes, other = 0.0, candidate.under & chosen, 0
    while prefixes >> other:
        if prefixes >> other & 1:
            already = max(already, candidates[other].worth)
        other += 1
    return candidate.probability * (candidate.worth - already)


@kernel
def _shortlist(paths: Paths, head_start: int, tuning: NDArray[np.void], candidates: Candidates) -> int:
    count = 0
    for index in range(1, len(paths)):
        probability = paths[index].probability / paths[0].probability
        worth = _worth(paths, index, head_start, tuning)
        if probability * worth <= tuning[0].slot_cost:
            continue
        place = count
        while place and probability * worth > candidates[place - 1].probability * candidates[place - 1].worth:
            candidates[place] = candidates[place - 1]
            place -= 1
        candidates[place].probability, candidates[place].worth, candidates[place].path = probability, worth, index
        count = min(count + 1, SHORTLIST)
    return count


@kernel
def _worth(paths: Paths, index: int, head_start: int, tunings: NDArray[np.void]) -> float:
    path, tuning = paths[index], tunings[0]
    if path.boundary < tuning.least_boundary or path.length + head_start < 2:
        return 0.0
    # A long ending that follows from its first letter would be offered after that letter anyway, so worth grows
    # slowly with length, and with how surprising the rest is.
    worth = float(path.length + head_start - 1) ** tuning.length_power
    worth += tuning.surprise_worth * np.log(path.opening / path.probability)
    if path.symbol == SPACE:
        return worth + tuning.word_worth
    return worth - tuning.stray_cost * (1 - path.boundary)
