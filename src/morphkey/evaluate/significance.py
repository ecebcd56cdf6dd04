"""Bootstrap intervals for any score that is a function of counts which add up over sentences.

The bootstrap gives the standard error, and Student's t the width, since percentiles of few sentences are too narrow.
"""

from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv, ndtri, stdtr, stdtrit

RESAMPLES = 2000
FEWEST_ROWS = 20
"""Fewer sentences say too little about their own spread to give an interval or a p-value."""
TAIL = 0.025
ROUNDING = 1e-9
"""A standard error below this is none."""

Statistic = Callable[..., Any]
"""From the total of each column to the score, such as `lambda clicks, characters: clicks / characters`.

Each argument is an array with one total a resample, so only arithmetic that NumPy broadcasts may be used.
"""


class Interval(NamedTuple):
    """A score and its 95% interval, which is None if the data cannot bear one."""

    value: float
    low: float | None = None
    high: float | None = None

    def __format__(self, style: str) -> str:
        return format(self.value, style) + ("" if self.low is None else f" ({self.span(style)})")

    def span(self, style: str) -> str:
        return "-" if self.low is None or self.high is None else f"{self.low:{style}} to {self.high:{style}}"


class Difference(NamedTuple):
    """One score less another, its 95% interval, and the two-sided p-value of there being no difference."""

    value: float
    low: float | None = None
    high: float | None = None
    p_value: float | None = None


def written(number: float | None, style: str = ".1f") -> str:
    return "-" if number is None else format(number, style)


def ratio(part: ArrayLike, whole: ArrayLike, if_empty: float = 0.0) -> NDArray[np.float64]:
    """Divide, for statistics whose denominator a resample can leave at zero."""
    return np.where(np.equal(whole, 0), if_empty, np.divide(part, np.where(np.equal(whole, 0), 1, whole)))


def student_interval(value: float, error: float, units: int) -> Interval:
    """From the standard error of a score over independent units. Units that all agree give no interval."""
    if error < ROUNDING:
        return Interval(value)
    margin = error * float(stdtrit(units - 1, 1 - TAIL))
    return Interval(value, value - margin, value + margin)


def student_p_value(value: float, error: float, units: int) -> float:
    """Where the units all agree, this is the sign test."""
    if error < ROUNDING:
        return 1.0 if abs(value) < ROUNDING else 0.5 ** (units - 1)
    return 2 * float(stdtr(units - 1, -abs(value) / error))


def percent_interval(value: float, error: float, units: int) -> Interval:
    """An interval that stays from 0 to 100 and always has a width (Korn and Graubard, 1998).

    It is Clopper and Pearson's, for as many independent trials as would give this standard error.
    """
    share = min(max(value / 100, 0), 1)
    trials = float(units)
    if error >= ROUNDING and 0 < share < 1:
        trials = share * (1 - share) * (100 / error * float(ndtri(TAIL) / stdtrit(units - 1, TAIL))) ** 2
    hits, misses = share * trials, (1 - share) * trials
    low = float(betaincinv(hits, misses + 1, TAIL)) if hits else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - TAIL)) if misses else 1.0
    return Interval(value, 100 * low, 100 * high)


class Bootstrap:
    """The totals of `counts`, which has a row for each sentence, under resampling of its rows."""

    def __init__(self, counts: ArrayLike) -> None:
        table = np.asarray(counts, dtype=np.float64)
        self.rows = len(table)
        self.totals = table.sum(axis=0)
        # Equal rows are drawn together, so a long word list costs no more than its few kinds of row.
        rows, repeats = np.unique(table, axis=0, return_counts=True)
        random, shares = np.random.default_rng(0), repeats / len(table)
        self._resampled = np.array([random.multinomial(len(table), shares) @ rows for _ in range(RESAMPLES)])

    def value(self, statistic: Statistic) -> float:
        return float(statistic(*self.totals))

    def error(self, statistic: Statistic) -> float:
        """The standard error."""
        return float(np.std(statistic(*self._resampled.T))) * sqrt(self.rows / (self.rows - 1))

    def interval(self, statistic: Statistic) -> Interval:
        value = self.value(statistic)
        return student_interval(value, self.error(statistic), self.rows) if self.is_enough else Interval(value)

    def percent(self, statistic: Statistic) -> Interval:
        """For a score that cannot leave the range from 0 to 100."""
        value = self.value(statistic)
        return percent_interval(value, self.error(statistic), self.rows) if self.is_enough else Interval(value)

    @property
    def is_enough(self) -> bool:
        return self.rows >= FEWEST_ROWS


def paired_difference(first: ArrayLike, second: ArrayLike, statistic: Statistic) -> Difference:
    """Compare two systems by their counts on the same sentences, in the same order (Koehn, 2004)."""
    width = np.shape(first)[1]

    def gap(*totals: NDArray[np.float64]) -> NDArray[np.float64]:
        return statistic(*totals[:width]) - statistic(*totals[width:])

    bootstrap = Bootstrap(np.hstack([np.asarray(first), np.asarray(second)]))
    found = bootstrap.interval(gap)
    if not bootstrap.is_enough:
        return Difference(found.value)
    return Difference(*found, student_p_value(found.value, bootstrap.error(gap), bootstrap.rows))
