from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook.chapters.shut_the_box import blog, policies
from dicebook.chapters.shut_the_box.seats import Seats, duel
from dicebook.dice import sides_of
from dicebook.games.shut_the_box import Rules, card, solve
from dicebook.games.shut_the_box.play import InPlay
from dicebook.games.shut_the_box.rules import OneDie
from dicebook.statistics import binomial_test


@st.composite
def boxes(draw, most=6):
    rows, shut = draw(st.integers(1, 2)), draw(st.sampled_from(["total", "one-tile"]))
    return Rules(
        tiles=draw(st.lists(st.integers(1, 9), min_size=1, max_size=most // rows, unique=True)),
        dice=draw(st.sampled_from(["2d6", "2d3", "1d6", "3d2", "2d4"])),
        win_total=draw(st.integers(0, 4)),
        one_die=draw(st.sampled_from(get_args(OneDie))),
        max_tiles=draw(st.sampled_from([None, 1, 2])) if shut == "total" else None,
        goal=draw(st.sampled_from(["win", "sum", "count", "digits"][: 5 - rows])),
        rows=rows,
        shut=shut,
        unlucky=draw(st.lists(st.integers(2, 6), max_size=1)),
    )


small_rules = boxes()


def recursion(rules, payoff, choose=max):
    """The best mean payoff, with literal play as the judge of every move. A payoff is a tuple."""

    @cache
    def value(tiles):
        game = InPlay(rules)
        game.open = tiles
        if game.won:
            return payoff(())
        sets = [s for n in range(len(tiles)) for s in combinations(tiles, n + 1)]
        means = []
        for dice in game.allowed_dice():
            rolls = list(product(*(range(1, sides + 1) for sides in sides_of(dice))))
            terms = []
            for faces, count in Counter(tuple(sorted(roll)) for roll in rolls).items():
                game.faces = faces
                left = [
                    tuple(t for t in tiles if t not in s) for s in sets if not game.objection(s)
                ]
                best = choose(map(value, left), default=payoff(tiles))
                terms.append([Fraction(count, len(rolls)) * part for part in best])
            means.append(tuple(map(sum, zip(*terms, strict=True))))
        return choose(means)

    return value(rules.all_tiles)


def open_sum(rules, tiles):
    return sum(tile * rules.rows if tile > 0 else -tile for tile in tiles)


def goal_payoff(rules):
    score = {
        "win": lambda tiles: 0,
        "sum": lambda tiles: open_sum(rules, tiles),
        "count": len,
        "digits": lambda tiles: int("0" + "".join(map(str, tiles))),
    }[rules.goal]
    return lambda tiles: (-score(tiles), int(not tiles))


@given(small_rules)
def test_best_and_worst_play_agree_with_a_plain_recursion(rules):
    solution = solve(rules)
    score, win = recursion(rules, goal_payoff(rules))
    assert (solution.value, solution.win) == (win if rules.goal == "win" else -score, win)
    assert policies.value(solution.box, policies.best(solution)) == solution.value
    score, win = recursion(rules, goal_payoff(rules), min)
    assert policies.worst_value(solution.box) == (win if rules.goal == "win" else -score)
    assert solution.win or solution.remark()
    assert solution.win or solution.game.own_play(Random(1)).outcome == "lost"


@pytest.mark.repeats
@pytest.mark.parametrize("most_tiles", [4, 6])
@settings(max_examples=25)
@given(data=st.data())
def test_two_players_agree_with_a_plain_recursion(most_tiles, data):
    rules = data.draw(boxes(most_tiles))

    @cache
    def second(target):
        def share(tiles):
            score = open_sum(rules, tiles)
            return (Fraction((score < target) + (score <= target), 2),)

        return recursion(rules, share)[0]

    first = duel(solve(rules).box).first
    assert first == recursion(rules, lambda tiles: (1 - second(open_sum(rules, tiles)),))[0]
    assert first <= Fraction(1, 2)


@settings(max_examples=8)
@given(small_rules.filter(lambda rules: len(rules.all_tiles) <= 3), st.integers(3, 4))
def test_each_seats_share_agrees_with_a_plain_recursion(rules, players):
    @cache
    def shares(scores):
        """Every seat's share, given the scores so far."""
        seat = len(scores)
        if seat == players:
            return tuple(Fraction(s == min(scores), scores.count(min(scores))) for s in scores)

        def payoff(tiles):
            after = shares((*scores, open_sum(rules, tiles)))
            return after[seat], sum(after[:seat]), *after[seat + 1 :], *after

        return recursion(rules, payoff)[-players:]

    assert tuple(Seats(solve(rules).box).shares(players)) == shares(())


@settings(max_examples=25)
@given(small_rules)
def test_literal_play_fits_best_play(rules):
    solution, random = solve(rules), Random(1)
    wins = sum((solution.game.own_play(random).outcome == "won") for _ in range(400))
    assert binomial_test(wins, 400, solution.win) > 1e-4


@given(small_rules.filter(lambda rules: not rules.chooses_dice))
def test_a_cards_mistakes_add_up_to_its_gap_from_best_play(rules):
    solution = solve(rules)
    policy = policies.by_card(solution.box, card.best_card(solution.box))
    gap = abs(solution.value - policies.value(solution.box, policy))
    assert sum(mistake.loss for mistake in policies.mistakes(solution, policy)) == gap
    habit = policies.value(solution.box, policies.by_habits(solution.box, "highest tile"))
    assert gap <= abs(solution.value - habit)


@pytest.mark.parametrize(
    ("win_total", "highest", "random"),
    [(0, "56800085/816293376", 0.020393495599), (3, "257539019/1632586752", 0.031095731663)],
)
def test_habits_match_a_separate_implementation(win_total, highest, random):
    box = solve(Rules(win_total=win_total)).box
    assert policies.value(box, policies.by_habits(box, "highest tile")) == Fraction(highest)
    assert policies.value(box, policies.by_habits(box)) == pytest.approx(random, abs=1e-12)


def test_published_values():
    # github.com/UnaryPlus/shut-the-box-strategy, and github.com/lilleswing/lilleswing.github.io
    box = solve(Rules(one_die="low-total")).box
    assert policies.worst_value(box) == Fraction(623306755, 58773123072)
    assert solve(Rules(goal="sum")).value == pytest.approx(11.157508444202621, abs=1e-12)


def test_26_of_the_blogs_260_moves_are_not_optimal():
    printed = blog.printed_moves(solve(blog.RULES))
    wrong = {(move.open, move.roll) for move in printed if move.ours.cost}
    assert (len(printed), len(wrong)) == (260, 26)
    assert wrong >= {(blog.RULES.box, 11), (blog.RULES.box, 12), ((1, 2, 3, 4, 6, 7, 9), 5)}


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"tiles": 13}, "tile 13 is above 12"),
        ({"tiles": 1}, "tile 1 is below 2"),
        ({"tiles": [7], "unlucky": 7}, "unlucky total"),
    ],
)
def test_a_box_that_cannot_be_shut_says_why(rules, why):
    solution = solve(Rules(**rules))
    assert solution.win == 0 and why in solution.remark()


def test_a_number_of_tiles_differs_from_a_list_of_one():
    assert (Rules(tiles="6").box, Rules(tiles="[6]").box) == ((1, 2, 3, 4, 5, 6), (6,))
