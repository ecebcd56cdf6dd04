"""One-way analysis of variance, and Fisher's least significant difference with its letter groups."""

import math
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from scipy import stats

LEVEL = 0.05


class Anova(NamedTuple):
    f: float
    p_value: float
    between_freedom: int
    within_freedom: int
    lsd: float
    """The least gap between two means that is significant. For samples of unequal size, at their harmonic mean."""
    groups: dict[str, str]
    """Each sample's letters. Two samples that share a letter do not differ significantly; `a` holds the lowest mean."""


def analyse_variance(samples: Mapping[str, Sequence[float]]) -> Anova | None:
    """None if there is too little to test. As in the paper, no pair differs unless the ANOVA rejects equal means."""
    values = {name: np.asarray(sample, dtype=np.float64) for name, sample in samples.items() if len(sample)}
    sizes = {name: len(sample) for name, sample in values.items()}
    between_freedom, within_freedom = len(values) - 1, sum(sizes.values()) - len(values)
    if min(between_freedom, within_freedom) < 1 or not all(np.isfinite(sample).all() for sample in values.values()):
        return None
    means = {name: float(sample.mean()) for name, sample in values.items()}
    grand_mean = float(np.concatenate(list(values.values())).mean())
    between = sum(sizes[name] * (mean - grand_mean) ** 2 for name, mean in means.items()) / between_freedom
    within = sum(float(np.square(values[name] - mean).sum()) for name, mean in means.items()) / within_freedom
    f = between / within if within else math.inf if len(set(means.values())) > 1 else 0.0
    p_value = float(stats.f.sf(f, between_freedom, within_freedom))
    critical = float(stats.t.ppf(1 - LEVEL / 2, within_freedom))

    def least_difference(first_size: float, second_size: float) -> float:
        return critical * math.sqrt(within * (1 / first_size + 1 / second_size))

    order = sorted(means, key=means.__getitem__)
    differing = [
        (first, second)
        for index, first in enumerate(order)
        for second in order[index + 1 :]
        if p_value < LEVEL and means[second] - means[first] > least_difference(sizes[first], sizes[second])
    ]
    size = float(stats.hmean(list(sizes.values())))
    return Anova(f, p_value, between_freedom, within_freedom, least_difference(size, size), _letters(order, differing))


def _letters(order: list[str], differing: list[tuple[str, str]]) -> dict[str, str]:
    """Insert and absorb: split each group that holds a differing pair, and drop groups within others."""
    groups = {frozenset(order)}
    for pair in differing:
        split = {group - {name} if group.issuperset(pair) else group for group in groups for name in pair}
        groups = {group for group in split if not any(group < other for other in split)}
    ranked = sorted(groups, key=lambda group: sorted(map(order.index, group)))
    return {
        name: "".join(ascii_lowercase[rank] for rank, group in enumerate(ranked) if name in group) for name in order
    }
