"""The chapters' sentences, under rules that change what is true."""

import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.chapters.fox_and_numbat import by_hand, charts
from dicebook.chapters.horsies import pot, reasons
from dicebook.chapters.shut_the_box import habits, policies, strategy, variants
from dicebook.chapters.shut_the_box.seats import duel
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.games.horsies.wording import how_to_play
from dicebook.games.shut_the_box.wording import plain_throw
from dicebook.show import chains, figures
from dicebook.words import at_least, at_most, percent


def box(**values):
    return shut_the_box.solve(shut_the_box.Rules.read(values))


def race(**values):
    return horsies.solve(horsies.Rules.read(values))


def advice(**values):
    solution = box(**values)
    return " ".join(habits.advice(solution, list(solution.decisions()), habits.evaluate(solution)))


@given(st.fractions(Fraction(1, 10**7), 1))
def test_a_bound_rounds_the_safe_way(chance):
    low, high = (Fraction(Decimal(f(chance).rstrip("%"))) / 100 for f in (at_least, at_most))
    assert low <= chance <= high and high - low <= Fraction(1, 10_000)


def test_a_cell_rounds_a_half_as_the_text_does():
    halves = [Fraction(n, 200) for n in range(3, 199, 2)]
    assert [f"{figures.in_a_cell(half)}%" for half in halves] == [percent(h, 0) for h in halves]
    chances = (0, Fraction(1, 1000), Fraction(5, 8), Fraction(999, 1000), 1)
    assert [figures.in_a_cell(chance) for chance in chances] == ["0", "<1", "63", ">99", "100"]


def test_the_advice_warns_against_guessing_only_if_a_habit_beats_it(mentions):
    assert mentions(advice(), "don't guess", "chance of winning", "2.04%")
    counting = advice(tiles=4, goal="count")
    assert mentions(counting, "none", "guessing", "mean score", "1.48")
    assert not mentions(counting, "don't guess") and mentions(counting, "never", "best")


def test_a_habit_comes_with_all_that_its_value_assumes(mentions):
    assert mentions(habits._in_full(box(), ["own tile"]), "random")
    assert not mentions(habits._in_full(box(), ["highest tile"]), "random")
    assert plain_throw(shut_the_box.Rules(one_die="high-shut")) in advice(one_die="high-shut")
    assert mentions(advice(one_die="high-shut"), "one die")


@given(
    st.integers(1, 6),
    st.sampled_from(["2d6", "2d4", "1d6", "3d3"]),
    st.sampled_from(["never", "low-total"]),
    st.integers(0, 5),
)
def test_the_reachable_positions_are_those_that_random_play_meets(tiles, dice, one_die, win_total):
    solved = box(tiles=tiles, dice=dice, one_die=one_die, win_total=win_total).box
    assert solved.reachable == set(policies.follow(solved, policies.by_habits(solved)).reached)


def test_examples_and_counts_come_from_positions_that_can_arise(shown):
    solution = box(win_total=9, dice="2d4")
    every = list(solution.decisions())
    arising = strategy.arising(solution, every)
    assert arising and all(9 in tiles for tiles, _, _ in arising)  # no roll of 2d4 shuts a 9
    assert len(arising) < len(every)
    for test in (habits.own_tile_test, habits.one_two_three_test):
        assert test(solution, every) == test(solution, arising)
    example = re.search(r"have ([\d ]+) open", variants.two_goals(solution.rules))
    assert example[1].endswith("9")


@given(st.sets(st.integers(1, 9), min_size=1, max_size=6), st.sampled_from(["2d6", "1d6", "3d3"]))
def test_the_glued_tiles_argument_holds_on_any_plain_box(tiles, dice):
    decisions = box(tiles=sorted(tiles), dice=dice).decisions()
    assert all(m.best for _, roll, moves in decisions for m in moves if m.shut == (roll,))


def test_the_final_scores_name_the_goal_that_was_played_for(shown, mentions):
    variants.score_chart(box(tiles=5, goal="digits"))
    assert mentions(shown.alts["scores"], variants.AIMS["digits"], "sum")


def test_a_box_without_choices_has_no_picture_of_them(shown, mentions):
    solution = box(dice="1d6", max_tiles=1)
    strategy.picture(solution, list(solution.decisions()))
    assert not shown.charts and mentions(*shown.prose, "no", "choice")


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({}, "bigger pots"),
        ({"dice": "2d4", "lanes": "2,3,4,5,4,3,2", "scratches": 2, "cards": 7}, "holding a pair"),
        ({"preset": "shop"}, "No horse wins more often"),
    ],
)
def test_the_best_cards_reason_is_the_one_that_holds(values, reason):
    assert reason in pot.best_card_reason(race(**values))


def test_the_fees_by_winner_average_to_the_fees():
    solution = race(dice="2d3", lanes="1,2,3,2,2", scratches=2, cards=2)
    by_winner = (p * solution.pot.basic_fees_if_wins(horse) for horse, p in solution.win.items())
    assert sum(by_winner) == sum(solution.pot.seat_fees)


def test_a_lone_horses_finishing_times_are_the_solvers_lengths():
    rules = horsies.Rules(dice="1d2", lanes=(2, 40), scratches=0)
    assert reasons.finishing(rules, 1, 39) == horsies.solve(rules).lengths[:40]


def test_a_tree_too_fine_to_read_becomes_a_table(shown):
    values = {"die": "d10", "fox_faces": "7..10", "numbat": 12, "home": 30}
    by_hand.tree(fox_and_numbat.Rules.read(values))
    rows = shown.rows("tree")
    assert [row["Rolls"] for row in rows] == [str(face) for face in range(1, 11)]
    assert (rows[0]["7"], rows[0]["2"]) == ("7,13", "0,15")


def test_ties_are_named(shown, mentions):
    chains.lengths_chart([Fraction(0), Fraction(1, 2), Fraction(1, 2)], Fraction(3, 2), "n", "roll")
    assert mentions(shown.alts["n"], "lengths", "1 and 2 rolls")
    rules = fox_and_numbat.Rules(numbat=2, home=5, die=(5, 6, 6), fox_faces=(6,))
    assert charts.fairest_starts(rules, *charts.everywhere(rules)) == [1, 2, 3, 4]


def test_the_second_player_is_set_only_scores_that_a_game_can_end_on():
    solved = box(tiles=5, dice="1d6", win_total=12).box
    ends = policies.follow(solved, policies.by_habits(solved)).ended
    assert set(duel(solved).second_against) == {solved.score(end, "sum") for end in ends}


def test_the_kindest_rule_says_when_the_table_hides_its_lead(mentions):
    house = {("A", 9): Fraction(5_000_001, 10**7), ("B", 9): Fraction(1, 2)}
    assert mentions(variants.kindest(shut_the_box.Rules(), house), "“a”", "too little")
    clear = variants.kindest(shut_the_box.Rules(goal="sum"), house | {("A", 9): 1})
    assert mentions(clear, "“b”") and not mentions(clear, "too little")


@pytest.mark.parametrize(("tiles", "size", "rule"), [(12, 12, "b"), (7, 9, "a")])
def test_the_kindest_rule_is_for_the_readers_box_if_the_table_has_it(
    tiles, size, rule, has_numbers
):
    house = {("A", 9): 1, ("B", 9): 0, ("A", 12): 0, ("B", 12): 1}
    kindest = variants.kindest(shut_the_box.Rules(tiles=tiles), house)
    assert has_numbers(kindest, size) and re.findall("“(.*?)”", kindest) == [rule]


def test_an_odd_card_does_not_hide_the_cost_of_rolling_first(mentions):
    solution = race(preset="shop", players=6, scratched="7,2,9,5")
    assert solution.mean_net[0] > solution.mean_net[-1]
    assert mentions(pot.first_roller(solution), "fees", "yes", "seat 1", "more")


def test_a_maxim_that_leaves_a_choice_says_how_it_was_judged():
    two_rows, one_row = box(tiles=5, rows=2), box(tiles=5)
    assert "we take the best" in habits.own_tile_test(two_rows, list(two_rows.decisions()))
    assert "we take the best" not in habits.own_tile_test(one_row, list(one_row.decisions()))


def test_the_rules_say_which_horses_the_lots_are_drawn_from(mentions):
    rules = race(horses="1..12", lanes=2, scratch_by="cards").rules
    assert mentions(how_to_play(rules)[1], 4, "horses 2 to 12", "random")


def test_a_maxim_bears_only_on_choices_where_it_can_be_disobeyed(mentions):
    solution = box(tiles=6, rows=2, one_die="low-total-optional", goal="count")
    assert mentions(habits.own_tile_test(solution, list(solution.decisions())), "751 choices")
