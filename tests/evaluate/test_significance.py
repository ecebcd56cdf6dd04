import numpy as np
import pytest

from morphkey.evaluate.significance import interval, paired_difference, ratio


def test_the_interval_of_a_share_is_near_the_binomial_one():
    found = interval([(1, 1)] * 300 + [(0, 1)] * 700, ratio)
    margin = 1.96 * (0.3 * 0.7 / 1000) ** 0.5
    assert found == pytest.approx((0.3, 0.3 - margin, 0.3 + margin), abs=0.003)


def test_pairing_finds_a_small_steady_gap_that_separate_intervals_miss():
    first = np.column_stack([np.random.default_rng(0).integers(10, 90, 100), np.full(100, 100)])
    second = first - [1, 0]
    assert interval(first, ratio).low < interval(second, ratio).value
    difference = paired_difference(first, second, ratio)
    assert difference[:3] == pytest.approx((0.01, 0.01, 0.01))
    assert difference.p_value < 0.002


def test_equal_systems_do_not_differ():
    counts = [(1, 2), (0, 3), (2, 2)]
    assert paired_difference(counts, counts, ratio) == (0, 0, 0, 1)


def test_an_empty_denominator_gives_the_chosen_value():
    assert ratio([1, 0], [2, 0], if_empty=1).tolist() == [0.5, 1]
