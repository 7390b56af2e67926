import numpy as np
import pytest

from nestsum.evaluation.significance import Difference, mean_interval, paired_interval

SCORES = np.random.default_rng(1).normal(40, 10, 400)


def test_the_interval_is_about_two_standard_errors_each_way():
    interval = mean_interval(SCORES)
    margin = 1.96 * SCORES.std() / 20
    assert interval.mean == pytest.approx(SCORES.mean())
    assert (interval.mean - interval.low, interval.high - interval.mean) == pytest.approx(
        (margin, margin), rel=0.12
    )
    assert mean_interval(list(SCORES)) == interval


def test_pairing_finds_a_gain_far_smaller_than_the_spread_of_the_scores():
    gain = paired_interval(SCORES + np.random.default_rng(2).normal(0.3, 1, 400), SCORES)
    assert 0 < gain.low < gain.mean < gain.high < 0.5
    assert gain.p < 0.01


def test_equal_systems_do_not_differ():
    assert paired_interval(SCORES, SCORES) == Difference(0, 0, 0, 1)


@pytest.mark.parametrize(("wins", "p"), [(1, 1), (3, 0.25), (5, 0.0625)])
def test_a_few_wins_have_the_p_of_as_many_coin_tosses(wins, p):
    assert paired_interval([2] * wins, [1] * wins).p == pytest.approx(p, rel=0.1)


def test_swapping_the_systems_mirrors_the_difference():
    there, back = paired_interval(SCORES, SCORES[::-1] + 1), paired_interval(SCORES[::-1] + 1, SCORES)
    assert (back.mean, back.low, back.p) == pytest.approx((-there.mean, -there.high, there.p))


@pytest.mark.parametrize(("first", "second"), [([1, 2], [1]), ([], [])])
def test_scores_that_do_not_pair_up_are_refused(first, second):
    with pytest.raises(ValueError, match="documents"):
        paired_interval(first, second)
