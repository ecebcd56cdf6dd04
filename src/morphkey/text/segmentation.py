"""A word and the places where it is cut."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

Cuts = tuple[int, ...]


def cuts_between(cuts: Cuts, start: int, end: int) -> Cuts:
    """Those of a text's cuts that lie inside one stretch of it, as offsets from the stretch's start."""
    return tuple(cut - start for cut in cuts[bisect_right(cuts, start) : bisect_left(cuts, end)])


class Segmentation(NamedTuple):
    """Cuts are rising offsets inside the word, so no letter can be lost. The word's edges are never cuts."""

    word: str
    cuts: Cuts = ()
    confidence: tuple[float, ...] = ()
    """The probability that each cut is right, from methods that know it."""
    roles: tuple[str, ...] = ()
    """What each morph is, such as "prefix", "stem" or "suffix", from methods that know it."""

    @classmethod
    def from_morphs(cls, morphs: Iterable[str]) -> "Segmentation":
        parts = [morph for morph in morphs if morph]
        return cls("".join(parts), tuple(accumulate(map(len, parts[:-1]))))

    @property
    def morphs(self) -> tuple[str, ...]:
        return tuple(self.word[start:end] for start, end in pairwise((0, *self.cuts, len(self.word))))

    def moved(self, word: str, offsets: dict[int, int]) -> "Segmentation":
        """The same cuts on another spelling. A cut that `offsets` lacks is dropped, and its morphs join."""
        kept = [index for index, cut in enumerate(self.cuts) if cut in offsets]
        return Segmentation(
            word,
            tuple(offsets[self.cuts[index]] for index in kept),
            self.confidence and tuple(self.confidence[index] for index in kept),
            self.roles and (self.roles[0], *(self.roles[index + 1] for index in kept)),
        )
