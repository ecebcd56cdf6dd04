import numpy as np
import pytest

from morphkey.evaluate.significance import FEWEST_ROWS, Bootstrap, paired_difference, percent_interval, ratio


def percent(part, whole):
    return 100 * ratio(part, whole)


def test_the_interval_of_a_share_is_near_the_binomial_one():
    bootstrap = Bootstrap([(1, 1)] * 300 + [(0, 1)] * 700)
    margin = 196 * (0.3 * 0.7 / 1000) ** 0.5
    for found in (bootstrap.interval(percent), bootstrap.percent(percent)):
        assert found == pytest.approx((30, 30 - margin, 30 + margin), abs=0.3)


def test_too_few_sentences_give_no_interval_and_no_p_value():
    counts = np.array([(number % 3, 3) for number in range(FEWEST_ROWS - 1)])
    assert Bootstrap(counts).percent(percent)[1:] == (None, None)
    assert paired_difference(counts, counts * [0, 1], percent)[1:] == (None, None, None)


@pytest.mark.parametrize("right", [0, 1])
def test_a_test_that_is_all_right_or_all_wrong_still_has_doubt(right):
    low, high = Bootstrap([(right, 1)] * 20).percent(percent)[1:]
    assert (low, high) == pytest.approx((83.16, 100) if right else (0, 16.84), abs=0.01)


@pytest.mark.parametrize("share", [0.5, 0.97])
def test_intervals_cover_the_truth_95_times_in_100(share, monkeypatch):
    monkeypatch.setattr("morphkey.evaluate.significance.RESAMPLES", 100)
    random, covered = np.random.default_rng(0), 0
    for _ in range(400):
        sizes = random.geometric(0.1, FEWEST_ROWS)
        right = random.binomial(sizes, random.beta(30 * share, 30 * (1 - share), FEWEST_ROWS))
        _, low, high = Bootstrap(np.column_stack([right, sizes])).percent(percent)
        assert 0 <= low < high <= 100
        covered += low <= 100 * share <= high
    assert 0.93 <= covered / 400 <= 0.99


def test_two_people_who_differ_widely_say_next_to_nothing():
    _, low, high = percent_interval(75, 25, 2)
    assert 0 <= low < 1 and 99 < high <= 100


def test_pairing_finds_a_small_steady_gap_that_separate_intervals_miss():
    first = np.column_stack([np.random.default_rng(0).integers(10, 90, 100), np.full(100, 100)])
    second = first - [(0, 0), (2, 0)] * 50
    assert Bootstrap(first).interval(ratio).low < Bootstrap(second).value(ratio)
    difference = paired_difference(first, second, ratio)
    assert difference[:3] == pytest.approx((0.01, 0.008, 0.012), abs=0.0002)
    assert difference.p_value < 0.002


def test_equal_systems_do_not_differ():
    counts = [(1, 2), (0, 3), (2, 2)] * 7
    assert paired_difference(counts, counts, ratio) == (0, None, None, 1)


def test_an_empty_denominator_gives_the_chosen_value():
    assert ratio([1, 0], [2, 0], if_empty=1).tolist() == [0.5, 1]
