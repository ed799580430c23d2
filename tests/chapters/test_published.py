"""The companion pages, against the figures that the letter and the blog print."""

import re
from collections import Counter
from fractions import Fraction

import nbformat
import pytest
from scipy.stats import binom, binomtest

from dicebook.chapters.fox_and_numbat import letter
from dicebook.chapters.shut_the_box import blog
from dicebook.games import fox_and_numbat, shut_the_box
from dicebook.publish.sources import notebooks
from dicebook.statistics import games_needed

DRAWN, HOME_ON_12 = Fraction(555823, 839808), Fraction(48179, 69984)


@pytest.fixture(scope="module")
def readings():
    return {name: fox_and_numbat.solve(rules) for name, rules in letter.READINGS.items()}


@pytest.fixture(scope="module")
def solution():
    return shut_the_box.solve(blog.RULES)


@pytest.fixture(scope="module")
def replayed(solution):
    return blog.positions_met(solution, blog.replay(solution, blog.printed_moves(solution)))


@pytest.fixture(scope="module")
def met(solution, replayed):
    return [decision for decision in solution.decisions() if decision[0] in replayed]


def test_the_teachers_guess_is_closest_on_the_drawn_board(readings, shown):
    assert letter.closest_claim(readings["As drawn"].numbat) == "Teacher"
    letter.claims_chart(readings)
    letter.claims_table(readings)
    assert "Teacher: 66.67%" in shown.alts["claims"]
    assert shown.rows("claims")[0]["Teacher"] == "+0.48"


def test_the_same_die_gives_other_chances_when_home_moves():
    chances = letter.chance_by_home(fox_and_numbat.Rules(), furthest=21)
    assert chances[8] == 1 - Fraction(1, 3) ** 2  # the fox needs the first two rolls
    assert (chances[12], chances[13]) == (HOME_ON_12, DRAWN)
    assert chances[21] < Fraction(1, 2)


def test_the_printed_formula_the_shown_code_and_the_table_need_the_same_games(readings):
    cells = nbformat.read(notebooks()["fox-and-numbat-published"], 4).cells
    (formula,) = (cell.source for cell in cells if r"\sqrt{c(1-c)}" in cell.source)
    (code,) = (cell.source for cell in cells if cell.id == "games-needed")
    *setup, spread, answer = code.splitlines()
    names = {}
    exec("\n".join([*setup, spread]), names)
    printed = {name: float(value) for name, value in re.findall(r"\$([ab]) = ([\d.]+)\$", formula)}
    assert printed == {"a": names["a"], "b": names["b"]}
    assert (names["t"], names["c"]) == (float(DRAWN), float(HOME_ON_12))
    assert eval(answer, names) == games_needed(HOME_ON_12, DRAWN) == 2_414

    claims = {*letter.CLAIMS.values(), *(reading.numbat for reading in readings.values())}
    for claim in claims - {DRAWN}:
        names["c"] = float(claim)
        exec(spread, names)
        assert eval(answer, names) == games_needed(claim, DRAWN)


def test_best_first_moves_shut_2_and_3_where_the_blog_spares_them(solution):
    first = [move for move in blog.printed_moves(solution) if move.open == blog.RULES.box]
    slips = {move.roll: (move.ours.shut, move.best.shut) for move in first if move.ours.cost}
    assert slips == {11: ((5, 6), (2, 9)), 12: ((4, 8), (3, 9))}


def test_the_replay_gives_every_count_that_the_blog_prints(solution, replayed, met):
    assert blog.own_tile_counts(met) == {3: 64, 4: 64, 5: 97, 6: 106, 7: 132, 8: 137, 9: 146}
    others = [(tiles, roll) for tiles, roll, moves in met if moves[1:] and roll not in tiles]
    assert Counter(roll for _, roll in others if roll >= 10) == {10: 186, 11: 194, 12: 192}
    printed = {(move.open, move.roll) for move in blog.printed_moves(solution)}
    assert {(tiles, roll) for tiles, roll in others if roll < 10} == {
        (tiles, roll) for tiles, roll in printed if roll < 10 and roll not in tiles
    }
    assert (blog.OWN_TILE + len(others), 11 * len(replayed)) == (1_568, 5_115)


def test_the_own_tile_table_sets_the_blogs_counts_beside_ours(solution, met, shown):
    blog.own_tile_table(met, list(solution.decisions()))
    rows = shown.csv["own-tile"].splitlines()
    # With 5 open, a rival needs 1 and 4 or 2 and 3: 7 of their 16 settings, times 16 for 6 to 9.
    assert (rows[3], rows[-1]) == (f"5,97,97,{7 * 16}", "Total,746,746,854")


def test_the_counts_table_counts_positions_in_three_ways(solution, replayed, shown):
    blog.counts_table(solution, list(solution.decisions()), replayed)
    assert shown.csv["counts"].splitlines()[:2] == [
        "What is counted,All,Reachable,In the replay",
        "Positions not yet won,507,506,465",
    ]


def test_keeping_the_low_tiles_fails_only_to_shut_a_higher_one(solution):
    narrowed = blog.keeping_low_tiles(list(solution.decisions()))
    exceptions = [(best, obedient) for best, obedient in narrowed if obedient.cost]
    assert (len(narrowed), len(exceptions)) == (1_617, 56)
    assert all(max(best.shut) > max(obedient.shut) for best, obedient in exceptions)


@pytest.mark.parametrize("claim", [Fraction(1, 2), Fraction(3, 5)])
@pytest.mark.parametrize("games", [20, 73, 74])
def test_the_power_of_the_exact_test_treats_tied_results_alike(claim, games):
    rejected = [n for n in range(games + 1) if binomtest(n, games, float(claim)).pvalue < 0.05]
    power = binom.pmf(rejected, games, 2 / 3).sum()
    assert letter.power(claim, Fraction(2, 3), games) == pytest.approx(power)
