"""Bootstrap intervals for any score that is a function of counts which add up over sentences."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000

Statistic = Callable[..., Any]
"""From the total of each column to the score, such as `lambda clicks, characters: clicks / characters`.

Each argument is an array with one total a resample, so only arithmetic that NumPy broadcasts may be used.
"""


class Interval(NamedTuple):
    """A score and its 95% interval."""

    value: float
    low: float
    high: float


class Difference(NamedTuple):
    """One score less another, its 95% interval, and the two-sided p-value of there being no difference."""

    value: float
    low: float
    high: float
    p_value: float


def ratio(part: ArrayLike, whole: ArrayLike, if_empty: float = 0.0) -> NDArray[np.float64]:
    """Divide, for statistics whose denominator a resample can leave at zero."""
    return np.where(np.equal(whole, 0), if_empty, np.divide(part, np.where(np.equal(whole, 0), 1, whole)))


class Bootstrap:
    """The totals of `counts`, which has a row for each sentence, under resampling of its rows."""

    def __init__(self, counts: ArrayLike) -> None:
        table = np.asarray(counts, dtype=np.float64)
        self._totals = table.sum(axis=0, keepdims=True)
        # Equal rows are drawn together, so a long word list costs no more than its few kinds of row.
        rows, repeats = np.unique(table, axis=0, return_counts=True)
        random, shares = np.random.default_rng(0), repeats / len(table)
        self._resampled = np.array([random.multinomial(len(table), shares) @ rows for _ in range(RESAMPLES)])

    def samples(self, statistic: Statistic) -> NDArray[np.float64]:
        return np.asarray(statistic(*self._resampled.T), dtype=np.float64)

    def interval(self, statistic: Statistic) -> Interval:
        low, high = np.percentile(self.samples(statistic), [2.5, 97.5])
        return Interval(np.asarray(statistic(*self._totals.T), dtype=np.float64).item(), float(low), float(high))


def interval(counts: ArrayLike, statistic: Statistic) -> Interval:
    """Score `counts`, which has a row for each sentence and at least one row."""
    return Bootstrap(counts).interval(statistic)


def paired_difference(first: ArrayLike, second: ArrayLike, statistic: Statistic) -> Difference:
    """Compare two systems by their counts on the same sentences, in the same order (Koehn, 2004)."""
    width = np.shape(first)[1]

    def gap(*totals: NDArray[np.float64]) -> NDArray[np.float64]:
        return statistic(*totals[:width]) - statistic(*totals[width:])

    bootstrap = Bootstrap(np.hstack([np.asarray(first), np.asarray(second)]))
    gaps = bootstrap.samples(gap)
    rarer_side = int(min(np.sum(gaps <= 0), np.sum(gaps >= 0)))
    return Difference(*bootstrap.interval(gap), min(1.0, 2 * (rarer_side + 1) / (RESAMPLES + 1)))
