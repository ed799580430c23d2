"""Described games, held to the same games written as steps, and to literal play."""

from collections import Counter
from fractions import Fraction
from math import inf, sqrt
from random import Random
from statistics import fmean, pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Chain, Choice, Game, dice, optimise
from dicebook.games.play import play

pytestmark = pytest.mark.filterwarnings("ignore:This game has no ending")


def as_step(start, table):
    """Each choice is a state here, named by the way to it."""
    choices = {}

    def state(given, *way):
        if not isinstance(given, Choice):
            return given
        options = {label: state(option, *way, label) for label, option in given.options.items()}
        choices[way] = Choice(options, given.opponent)
        return way

    first = state(start, "start")
    moves = {
        at: [(state(after, at, roll), ways) for roll, (ways, after) in rolls.items()]
        for at, rolls in table.items()
    }
    return first, (moves | choices).get


@given(st.data())
def test_a_game_of_chance_is_its_chain(tables, as_game, data):
    start, table = data.draw(tables(choices=False))
    solution, chain = as_game(start, table)().solve(), Chain(*as_step(start, table))
    outcomes = Counter()
    for end, chance in chain.outcomes().items():
        outcomes[end[0]] += chance
    assert solution.outcomes == outcomes
    assert solution.mean_rolls == chain.mean_length()
    assert solution.median_rolls == chain.quantile(Fraction(1, 2))
    assert solution.value == chain.values(lambda end: int(end[1]))[start]
    assert solution.chain.long_run() == chain.long_run()
    for name in outcomes:
        values = chain.values(lambda end, name=name: end[0] == name)
        assert {state: solution.chance_of(name, state) for state in values} == values


@settings(max_examples=200)
@given(st.data(), st.booleans())
def test_a_game_with_choices_is_worth_its_optimum_and_its_play_attains_that(
    tables, as_game, data, opponent
):
    start, table = data.draw(tables(choices=True, opponent=opponent))
    solution = as_game(start, table)().solve()
    best = optimise(*as_step(start, table), lambda end: int(end[1]))
    paid = sum(int(end[1]) * chance for end, chance in solution.chain.outcomes().items())
    assert solution.value == best.value == paid
    for decision, came_from, chosen in solution.situations():
        way = (*(came_from or ["start"]), *chosen)
        options = solution.options(decision)
        assert {option.label for option in options if not option.cost} == set(best.moves(way))
        assert options[0].worth == best.value_of(way)


@settings(max_examples=80)
@given(st.data(), st.booleans(), st.booleans())
def test_play_bears_out_the_answers(tables, as_game, data, choices, opponent):
    solution, games = as_game(*data.draw(tables(choices, opponent)))().solve(), 600
    played = play(solution, games, Random(1))
    counts = Counter(game.outcome for game in played)
    for outcome, chance in (solution.outcomes | {None: solution.never}).items():
        assert abs(counts.pop(outcome, 0) - games * chance) <= 5 * sqrt(
            games * chance * (1 - chance)
        )
    assert not counts
    if solution.mean_rolls != inf:
        error = sqrt(solution.chain.length_variance() / games)
        assert fmean(game.rolls for game in played) == pytest.approx(
            solution.mean_rolls, abs=5 * error
        )
    payoffs = [float(game.payoff) for game in played]
    assert fmean(payoffs) == pytest.approx(
        solution.value, abs=0.05 + 5 * pstdev(payoffs) / sqrt(games)
    )


def test_a_tie_goes_to_the_option_listed_first_and_a_choice_is_no_roll(as_game):
    table = {0: {1: (1, Choice({"wait": 1, "stop": "b1"}))}, 1: {1: (1, "a1")}}
    solution = as_game(Choice({"begin": Choice({"now": 0})}), table)().solve()
    assert (solution.outcomes, solution.mean_rolls, solution.median_rolls) == ({"a": 1}, 2, 2)
    assert solution.chances() == {"a": 1, "b": 0}


def test_a_tie_that_would_idle_for_ever_is_passed_over(as_game):
    table = {0: {1: (1, Choice({"again": 0, "stop": "a1"}))}}
    assert as_game(0, table)().solve().outcomes == {"a": 1}


def test_craps_has_its_published_chance_and_length(games):
    solution = games["Craps"]().solve()
    assert solution.outcomes == {"won": Fraction(244, 495), "lost": Fraction(251, 495)}
    assert (solution.mean_rolls, solution.median_rolls, solution.value) == (
        Fraction(557, 165),
        2,
        None,
    )


def test_one_turn_of_yahtzee_has_its_known_chance():
    class Yahtzee(Game):
        def start(self):
            return 3, 0

        def rolls(self, state):
            left, kept = state
            return dice.hands(f"{5 - kept}d6") if left and kept < 5 else {}

        def move(self, state, hand):
            left, kept = state
            options = {"keep": kept + hand.count(1), "switch": max(map(hand.count, hand))}
            return Choice({label: (left - 1, alike) for label, alike in options.items()})

        def payoff(self, end):
            return end[1] == 5

    assert Yahtzee().solve().value == Fraction(347_897, 7_558_272)


def test_a_faster_solver_is_used_and_the_engine_is_not_run(games):
    class Quick(type(games["Craps"]().solve())):
        mean_rolls = Fraction(557, 165)

    class Craps(games["Craps"]):
        def rolls(self, state):
            raise AssertionError

        def solve(self):
            return Quick(self)

    assert Craps().solve().mean_rolls == Fraction(557, 165)
