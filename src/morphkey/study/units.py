"""Sentences as the language models see them: lines of units, each ending in a mark for its place in the word."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from morphkey.text.segmentation import Segmentation

# The paper leaves whole words bare. Here every unit has a mark, so that # and $ can be letters too.
OPEN, LAST, WHOLE = "#", "$", "="
END = "\n"
# A mark alone stands for every unknown unit that has it.
SPECIAL = (END, OPEN, LAST, WHOLE)

Ids = NDArray[np.int64]


def units_of(word: Segmentation) -> list[str]:
    *first, last = word.morphs
    return [morph + OPEN for morph in first] + [last + (LAST if first else WHOLE)]


def line_of(words: Iterable[Segmentation]) -> str:
    return " ".join(chain.from_iterable(map(units_of, words)))


def in_paper_style(line: str) -> str:
    return " ".join(unit.removesuffix(WHOLE) for unit in line.split(" "))


def words_of(line: str) -> list[Segmentation]:
    words, morphs = [], []
    for unit in line.split(" "):
        morphs.append(unit[:-1])
        if unit[-1] != OPEN:
            words.append(Segmentation.from_morphs(morphs))
            morphs = []
    return words


def text_of(line: str) -> str:
    return " ".join(word.word for word in words_of(line))


def count_units(lines: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(line.split(" ") for line in lines))


class UnitIds:
    """The special units, then the others in alphabetical order, so that those with one prefix lie together."""

    def __init__(self, known: Iterable[str]) -> None:
        self.known = sorted(known, key=lambda unit: (unit[:-1], unit[-1]))
        self.units = [*SPECIAL, *self.known]
        self.ids = {unit: index for index, unit in enumerate(self.units)}

    def __len__(self) -> int:
        return len(self.units)

    def encode(self, line: str) -> list[int]:
        """The ids of a line's units and of its end."""
        ids = self.ids
        return [ids.get(unit) or ids[unit[-1]] for unit in line.split(" ")] + [ids[END]]

    def stream(self, lines: Sequence[str]) -> Ids:
        return np.fromiter(chain.from_iterable(map(self.encode, lines)), dtype=np.int64)
