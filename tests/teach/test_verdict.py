from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from dicebook import statistics
from dicebook.chapters.fox_and_numbat.letter import power
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.teach.verdict import judge

chances = st.fractions(Fraction(1, 500), Fraction(499, 500), max_denominator=500)


@given(st.integers(1, 3000), st.floats(0, 1), chances)
def test_the_binomial_test_matches_scipy(games, share, chance):
    wins = round(games * share)
    expected = stats.binomtest(wins, games, float(chance)).pvalue
    assert statistics.binomial_test(wins, games, chance) == pytest.approx(expected, 1e-6, 1e-250)
    low, high = statistics.usual_range(games, chance)
    law = stats.binom(games, float(chance))
    assert law.cdf(high) - law.cdf(low - 1) >= 0.95 - 1e-9
    for count in {max(low - 1, 0), low, wins, high, min(high + 1, games)}:
        is_usual = statistics.binomial_test(count, games, chance) >= statistics.LEVEL
        assert is_usual == (low <= count <= high)


@given(st.floats(0, 900), st.integers(1, 40))
def test_the_chi_square_tail_matches_scipy(statistic, freedom):
    expected = stats.chi2.sf(statistic, freedom)
    assert statistics.chi_square_tail(statistic, freedom) == pytest.approx(expected, 1e-8, 1e-250)


def test_many_outcomes_get_pearsons_test():
    solution = horsies.solve(horsies.Rules())
    counts = dict(zip(solution.chances(), (30, 20, 22, 11, 15, 9, 12, 20, 16, 25, 20), strict=True))
    expected = [200 * float(chance) for chance in solution.win.values()]
    p_value = stats.chisquare(list(counts.values()), expected).pvalue
    assert judge(solution, counts).p_value == pytest.approx(p_value)


@pytest.mark.parametrize("counts", [(4, 1, 1), (9, 45, 36)])
def test_the_simulated_p_value_is_near_the_exact_multinomial_one(counts):
    odds, games = (0.05, 0.5, 0.45), sum(counts)
    seen = statistics.pearson(counts, odds) - 1e-9
    samples = [
        (a, b, games - a - b) for a, b in product(range(games + 1), repeat=2) if a + b <= games
    ]
    extreme = [sample for sample in samples if statistics.pearson(sample, odds) >= seen]
    exact = stats.multinomial(games, odds).pmf(extreme).sum()
    assert statistics.simulated_tail(counts, odds, 10_000, 1) == pytest.approx(exact, abs=0.01)


def test_small_counts_get_a_repeatable_simulation():
    solution, counts = horsies.solve(horsies.Rules()), Counter({"2": 6, "7": 1, "11": 3})
    verdict = judge(solution, counts)
    assert "seed 1999" in verdict.method and verdict == judge(solution, counts)


def test_an_impossible_outcome_is_reported_as_that():
    verdict = judge(horsies.solve(horsies.Rules(scratched=[7])), Counter({"7": 1, "2": 5}))
    assert verdict.p_value == 0 and "Impossible" in verdict.headline
    assert "“Horse 7” 1 time" in verdict.text


def test_the_words_follow_the_p_value():
    solution = fox_and_numbat.solve(fox_and_numbat.Rules())
    headlines = [judge(solution, {"numbat": n, "fox": 100 - n}).headline for n in (68, 55, 40)]
    assert headlines == ["Not surprising.", "Surprising.", "Very surprising."]
    box = shut_the_box.solve(shut_the_box.Rules())
    assert "with best play" in judge(box, {"won": 3, "lost": 47}).text


def test_the_games_needed_give_about_the_power_asked_for():
    claim, truth = Fraction(61, 100), Fraction(66, 100)
    games = statistics.games_needed(claim, truth)
    rejected = [k for k in range(games + 1) if stats.binomtest(k, games, 0.61).pvalue < 0.05]
    exact = stats.binom(games, 0.66).pmf(rejected).sum()
    assert power(claim, truth, games) == pytest.approx(exact) and 0.77 < exact < 0.83


def test_with_two_outcomes_a_count_is_surprising_just_when_it_is_outside_its_range():
    box = shut_the_box.solve(shut_the_box.Rules())
    for won in range(20):
        verdict = judge(box, {"won": won, "lost": 100 - won})
        assert {row.is_usual for row in verdict.rows} == {verdict.headline == "Not surprising."}
    assert judge(box, {"won": 13, "lost": 87}).rows[0].high == 12


def test_with_more_the_verdict_says_why_a_range_may_differ():
    solution = horsies.solve(horsies.Rules())
    even = {horse: round(1000 * chance) for horse, chance in solution.chances().items()}
    one_off = judge(solution, even | {"2": even["2"] + 28})
    assert one_off.p_value > 0.05 and "horse 2 is outside its range" in one_off.text
    all_off = judge(solution, {h: n + 13 * (-1) ** int(h) - 1 for h, n in even.items()})
    assert all_off.p_value < 0.05 and "No count is outside" in all_off.text
