"""The test of a class's mean: its arithmetic, its false alarms, its power and its words."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt
from random import Random

import pytest
from scipy import stats

from dicebook.games.pig import Pig
from dicebook.games.play import play
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.snakes_and_ladders import SnakesAndLadders
from dicebook.statistics import LEVEL, total_test
from dicebook.teach.means import judge_mean

UNTIL_A_SIX = {rolls: 5 ** (rolls - 1) / 6**rolls for rolls in range(1, 160)}


@pytest.mark.parametrize("games", [1, 2, 7, 30, 1_000, 100_000])
def test_the_p_value_is_that_of_the_negative_binomial(games):
    law = stats.nbinom(games, 1 / 6, loc=games)
    for share in (0.02, 0.9995):
        total = int(law.ppf(share))
        exact = 2 * min(law.cdf(total), law.sf(total - 1))
        test = total_test(UNTIL_A_SIX, games, Fraction(total))
        assert test.is_exact == (games <= 30)
        assert exact * (1 - 1e-5) <= test.p_value <= exact * (1.00001 if test.is_exact else 1.05)
        assert (test.low <= total <= test.high) == (test.p_value >= LEVEL)
    assert 0.95 <= law.cdf(float(test.high)) - law.cdf(float(test.low) - 1) < 0.99


def test_scores_may_be_negative_or_fractions():
    coin = {Fraction(-1, 2): 0.5, Fraction(3, 4): 0.5}
    assert total_test(coin, 6, Fraction(-3)).p_value == pytest.approx(2 / 64)
    assert total_test(coin, 6, Fraction(13, 4)).p_value == pytest.approx(14 / 64)


def surprised(quantity, sample, games):
    """The share of classes of this size whose mean is called surprising."""
    test = total_test(quantity.chances, games, Fraction(0))
    totals = [sum(sample[at : at + games]) for at in range(0, len(sample), games)]
    return sum(not test.low <= total <= test.high for total in totals) / len(totals)


@cache
def turns_on(**rules):
    solution = SnakesAndLadders(players=1, squares=20, jumps="3:11 17:4 19:8", **rules).solve()
    return solution.length, [game.rolls for game in play(solution, 6_000, Random(1))]


@pytest.mark.parametrize("games", [1, 3, 10])
def test_false_alarms_are_held_to_the_level(pig_turn, games):
    random, box = Random(games), ShutTheBox(tiles=4, dice="d4", goal="digits").solve()
    samples = [
        turns_on(),
        (Pig().solve().score, [pig_turn(random, 20) for _ in range(30_000)]),
        (box.score, [-game.payoff for game in play(box, 1_500, random)]),
    ]
    for quantity, sample in samples:
        error = sqrt(LEVEL * (1 - LEVEL) * games / len(sample))
        assert set(sample) <= set(quantity.chances)
        assert surprised(quantity, sample, games) < LEVEL + 2 * error
    assert surprised(*turns_on(), games) > LEVEL / 3


def test_a_class_that_forgets_a_rule_is_found_out():
    exact, _ = turns_on()
    assert surprised(exact, turns_on(landing="overshoot")[1], 60) > 0.8


def judged(solution, quantity, *values):
    return judge_mean(solution, quantity, Counter(map(Fraction, values)))


def test_the_means_medians_and_bars_are_set_side_by_side():
    solution = SnakesAndLadders().solve()
    verdict = judged(solution, solution.length, 12, 19, 30, 203)
    assert verdict.cells == [("Mean", "66.00", "39.23"), ("Median", "24.5", "32")]
    across, width, chances, seen = verdict.bars()
    assert (across, width) == ("Turns, in steps of 10", 10)
    assert {at: share for at, share in seen.items() if share} == {
        14.5: 0.5,
        34.5: 0.25,
        204.5: 0.25,
    }
    assert chances[4.5] == pytest.approx(solution.finished_within(9))


def test_a_value_that_cannot_happen_is_named():
    snakes, pig = SnakesAndLadders().solve(), Pig(target=10).solve()
    short = judged(snakes, snakes.length, 6, 7, "30.5")
    assert short.headline == "Impossible under these rules." and "6 and 30.5, which" in short.text
    long = judged(snakes, snakes.length, 30, 5000)
    assert long.headline == "Very surprising." and "5000, which not one game in a" in long.text
    early = judged(pig, pig.score, 0, 12, 21)
    assert early.p_value == 0 and "include 12, which" in early.text and "hold_at" in early.text
