"""How long jobs tell their caller where they are, and how it stops them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple, Protocol, TypeVar

Item = TypeVar("Item")

_REPORTS_A_LOOP = 1000


class Cancelled(BaseException):
    """A Progress raises this to stop the job that called it. As with KeyboardInterrupt, no job catches it."""


class Progress(Protocol):
    def __call__(self, step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
        """Report that `step` has reached `done` of `total`. A new step ends the one before."""


def silent(step: str, done: float = 0, total: float | None = None, detail: str = "") -> None:
    """The Progress of callers that want none."""


class Meter(NamedTuple):
    """A stretch of one step's bar. Work that has parts hands each a narrower stretch."""

    progress: Progress
    step: str
    start: float = 0.0
    end: float = 1.0

    def show(self, share: float) -> None:
        self.progress(self.step, self._at(share), 1)

    def parts(self, *weights: float) -> list["Meter"]:
        """A stretch for each part, as wide as its weight. Weights are rough shares of the time on a large text."""
        edges = [self._at(edge / sum(weights)) for edge in accumulate(weights, initial=0)]
        return [self._replace(start=start, end=end) for start, end in pairwise(edges)]

    def over(self, items: Sequence[Item]) -> Iterator[Item]:
        """The items, with the bar moving as they are taken."""
        return chain.from_iterable(self.batches(items, len(items) // _REPORTS_A_LOOP + 1))

    def batches(self, items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
        for start in range(0, len(items), size):
            self.show(start / len(items))
            yield items[start : start + size]
        self.show(1)

    def _at(self, share: float) -> float:
        return self.start + share * (self.end - self.start)


UNMETERED = Meter(silent, "")
