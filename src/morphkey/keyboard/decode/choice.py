"""Choosing the candidates that together are expected to save the most keystrokes."""

import numpy as np
from numpy.typing import NDArray

from morphkey.base.jit import int64, kernel
from morphkey.keyboard.decode.ranker import Candidates
from morphkey.keyboard.decode.search import Paths

SHORTLIST = 24
CHOICE = np.dtype(
    [
        ("gain", np.float64),  # the keystrokes that it is expected to save by itself
        ("candidate", np.int64),
        ("prefixes", np.int64),  # a bit for each other choice that is a prefix of this one
    ]
)
Shortlist = NDArray[np.void]


@kernel
def choose(paths: Paths, candidates: Candidates, slots: int, slot_cost: float, shortlist: Shortlist) -> int:
    """Fill `shortlist` (SHORTLIST + 1,), best first, and return a bit for each entry that is chosen.

    Slots are filled greedily, and then each is filled again given the others.
    """
    count = _shortlist(paths, candidates, slot_cost, shortlist)
    entries, chosen = shortlist[:count], int64(0)
    for _ in range(slots):
        chosen = _with_best(candidates, entries, chosen, slot_cost)
    for index in range(count):
        if chosen >> index & 1:
            chosen = _with_best(candidates, entries, chosen ^ 1 << index, slot_cost)
    return chosen


@kernel
def _with_best(candidates: Candidates, entries: Shortlist, chosen: int, slot_cost: float) -> int:
    """The set with one entry more, unless none is worth a slot."""
    best, best_gain = chosen, _gain(candidates, entries, chosen) + slot_cost
    for index in range(len(entries)):
        gain = _gain(candidates, entries, chosen | 1 << index)
        if gain > best_gain + 1e-12:
            best, best_gain = chosen | 1 << index, gain
    return best


@kernel
def _gain(candidates: Candidates, entries: Shortlist, chosen: int) -> float:
    """A candidate adds only what it saves beyond a chosen prefix of itself."""
    gain = 0.0
    for index, entry in enumerate(entries):
        if chosen >> index & 1:
            already, prefixes, other = 0.0, entry.prefixes & chosen, 0
            while prefixes >> other:
                if prefixes >> other & 1:
                    already = max(already, candidates[entries[other].candidate].worth)
                other += 1
            candidate = candidates[entry.candidate]
            gain += candidate.probability * max(candidate.worth - already, 0)
    return gain


@kernel
def _shortlist(paths: Paths, candidates: Candidates, slot_cost: float, shortlist: Shortlist) -> int:
    count = 0
    for index, candidate in enumerate(candidates):
        gain = candidate.probability * candidate.worth
        if gain > slot_cost:
            place = count
            while place and gain > shortlist[place - 1].gain:
                shortlist[place] = shortlist[place - 1]
                place -= 1
            shortlist[place].gain, shortlist[place].candidate, shortlist[place].prefixes = gain, index, 0
            count = min(count + 1, SHORTLIST)
    for entry in shortlist[:count]:
        above = int64(paths[candidates[entry.candidate].path].parent)
        while above:
            for other in range(count):
                entry.prefixes |= (candidates[shortlist[other].candidate].path == above) << other
            above = int64(paths[above].parent)
    return count
