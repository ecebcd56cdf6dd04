"""The analyses that a word may have: those that the gold gives it, and those that the search finds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from morphkey.segment.labels.features import STEP, Floats
from morphkey.segment.labels.inventory import BASE, NONE, Integers, Inventory, Letters, spans
from morphkey.segment.labels.search import BEAM, MOST_STEPS, Paths, find_paths, hash_paths, new_scratch

CANDIDATE = np.dtype(
    [(name, np.int64) for name in ("word", "path", "first", "stop", "gold", "uses")] + [("score", np.float64)]
)
"""Its steps run from `first` to `stop`. `gold` is its number among the gold's analyses, which has it `uses` times.
`score` is the logarithm of its probability in the search."""
_LEAST_SCORE = -8.0
_STEPS_A_WORD = 24


class Candidates(NamedTuple):
    table: NDArray[Any]
    steps: NDArray[Any]

    @classmethod
    def joined(cls, parts: Sequence["Candidates"]) -> "Candidates":
        table = np.concatenate([part.table for part in parts])
        sizes = [len(part.steps) for part in parts]
        shifts = np.repeat(np.cumsum(sizes) - sizes, [len(part.table) for part in parts])
        table["first"] += shifts
        table["stop"] += shifts
        # NumPy copies records field by field, and bytes at once.
        return cls(table, np.concatenate([part.steps.view(np.uint8) for part in parts]).view(STEP))

    def merged(self) -> "Candidates":
        """By their words, the usual one first. One that stands twice keeps its first entry, and its best score."""
        _, first, same = np.unique(self.table["path"] * BASE + self.table["word"], True, True)
        table = self.table.take(first)
        np.maximum.at(scores := table["score"].copy(), same, self.table["score"])
        table["score"] = scores
        return self._replace(table=table.take(np.lexsort((-scores, -table["uses"], table["word"]))))

    def starts(self, words: int) -> Integers:
        """Where the candidates of each word start, once they are merged."""
        return np.searchsorted(self.table["word"], np.arange(words + 1))


def given(gold: Paths, uses: Integers, analyses: Integers, words: Integers) -> Candidates:
    """Some of the gold's analyses, each as a candidate for the word with that number."""
    sizes = gold.starts[analyses + 1] - gold.starts[analyses]
    paths = Paths(gold.steps.take(spans(gold.starts[analyses], sizes)), np.r_[0, np.cumsum(sizes)])
    table, hashed = np.zeros(len(analyses), dtype=CANDIDATE), np.zeros(len(analyses), dtype=np.int64)
    hash_paths(paths, hashed)
    table["word"], table["path"], table["first"], table["stop"] = words, hashed, paths.starts[:-1], paths.starts[1:]
    table["gold"], table["uses"], table["score"] = analyses, uses[analyses], _LEAST_SCORE
    return Candidates(table, paths.steps)


def searched(inventory: Inventory, weights: Floats, words: Sequence[str], numbers: Integers) -> list[Candidates]:
    """The best analyses of those of the words that have these numbers."""
    letters, scratch = Letters.of([words[number] for number in numbers.tolist()]), new_scratch()
    parts, done = [], 0
    while done < len(numbers):
        left = len(numbers) - done
        room = np.empty(_STEPS_A_WORD * left + BEAM * MOST_STEPS, dtype=STEP)
        found, whole = Paths(room, np.zeros(BEAM * left + 1, dtype=np.int64)), np.empty(BEAM * left, dtype=STEP)
        done = find_paths(inventory, weights, scratch, letters, done, found, whole)
        count = np.count_nonzero(found.starts)
        table, whole = np.zeros(count, dtype=CANDIDATE), whole[:count]
        table["word"], table["path"], table["gold"] = numbers[whole["parent"]], whole["path"], NONE
        table["first"], table["stop"] = found.starts[:count], found.starts[1 : count + 1]
        firsts, scores = np.flatnonzero(np.diff(whole["parent"], prepend=NONE)), whole["score"].astype(np.float64)
        totals = np.repeat(np.logaddexp.reduceat(scores, firsts), np.diff(firsts, append=count))
        table["score"] = np.maximum(scores - totals, _LEAST_SCORE)
        parts.append(Candidates(table, room[: found.starts[count]]))
    return parts
