import itertools

import numpy as np
import pytest
from scipy import stats

from morphkey.evaluate.anova import analyse_variance


def test_the_tensile_strength_example_in_montgomerys_design_and_analysis_of_experiments():
    found = analyse_variance(
        {
            "15%": [7, 7, 15, 11, 9],
            "20%": [12, 17, 12, 18, 18],
            "25%": [14, 18, 18, 19, 19],
            "30%": [19, 25, 22, 19, 23],
            "35%": [7, 10, 11, 15, 11],
        }
    )
    assert (found.between_freedom, found.within_freedom) == (4, 20)
    assert (found.f, found.lsd) == pytest.approx((14.76, 3.75), abs=0.005)
    assert found.groups == {"15%": "a", "35%": "a", "20%": "b", "25%": "b", "30%": "c"}


@pytest.mark.parametrize("seed", range(10))
def test_samples_of_unequal_size_share_a_letter_exactly_when_they_do_not_differ(seed):
    random = np.random.default_rng(seed)
    samples = {str(mean): random.normal(mean, 1, random.integers(2, 7)) for mean in range(7)}
    found = analyse_variance(samples)
    assert (found.f, found.p_value) == pytest.approx(tuple(stats.f_oneway(*samples.values())))
    within = sum(np.var(sample) * len(sample) for sample in samples.values()) / found.within_freedom
    for (first, ones), (second, others) in itertools.combinations(samples.items(), 2):
        t = abs(ones.mean() - others.mean()) / np.sqrt(within * (1 / len(ones) + 1 / len(others)))
        alike = 2 * stats.t.sf(t, found.within_freedom) > 0.05
        assert bool(set(found.groups[first]) & set(found.groups[second])) == alike


def test_no_pair_differs_unless_the_anova_says_that_some_do():
    middle = {f"middle {number}": [-1, 0, 1] for number in range(8)}
    found = analyse_variance({"low": [-2, -1, 0], "high": [0, 1, 2], **middle})
    assert found.p_value > 0.05
    assert found.lsd < 2
    assert set(found.groups.values()) == {"a"}


def test_degenerate_samples():
    assert analyse_variance({"one": [1], "fold": [2]}) is None
    assert analyse_variance({"all": [1, 1], "equal": [1, 1]}).p_value == 1
    assert analyse_variance({"no": [1, 1], "spread": [2, 2]}).groups == {"no": "a", "spread": "b"}
