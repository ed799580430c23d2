"""A mistake that leaves a game to solve gets one warning, at the caller's line, and its answer.

Elsewhere in the tests such a warning is an error, so each of them checks for false alarms.
"""

import random
import warnings
from contextlib import contextmanager
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Chain, Choice, optimise, symbolic
from dicebook.games.snakes_and_ladders.track import Track

ENGINES = [Chain, lambda start, step: optimise(start, step, lambda end: 1), symbolic.outcomes]
each_engine = pytest.mark.parametrize("engine", ENGINES)

OWN, NUMPYS = random.Random(1), np.random.default_rng(1)


@contextmanager
def warns_once(words):
    with pytest.warns(UserWarning, match=words) as caught:
        yield
    assert [warning.filename for warning in caught] == [__file__]


@each_engine
@pytest.mark.parametrize(
    "roll",
    [
        lambda: random.randint(1, 6),
        lambda: np.random.randint(1, 7),
        lambda: OWN.randint(1, 6),
        lambda: NUMPYS.integers(1, 7),
    ],
)
def test_a_step_that_rolls(engine, roll):
    with warns_once("step drew random numbers.*List every roll"):
        engine(0, lambda square: [] if square else [(square + roll(), 1)])


def test_a_generator_of_an_enclosing_function_is_watched_too():
    dice = random.Random(2)
    with warns_once("step drew random"):
        chain = Chain(0, lambda square: [] if square else [(dice.randint(1, 6), 1)])
    assert chain.outcomes() == {random.Random(2).randint(1, 6): 1}


def test_a_payoff_cost_or_policy_that_rolls():
    step = {0: Choice({"a": 1, "b": 2})}.get
    with warns_once("payoff drew random"):
        optimise(0, step, lambda end: random.randint(1, 6))
    with warns_once("cost drew random"):
        optimise(0, step, abs, cost=lambda state: random.randint(1, 6))
    with warns_once("policy drew random"):
        optimise(0, step, abs).chain(lambda state: random.choice("ab"))


@each_engine
@pytest.mark.parametrize("truth", [True, np.True_])
def test_an_ending_that_merges_with_a_square(engine, truth):
    with warns_once("both True and 1"):
        engine(0, {0: [(1, 1), (2, 1)], 2: [(truth, 1)]}.get)


@given(st.lists(st.sampled_from([0, 1, False, True, "", 2, 2**61]), min_size=1), st.integers(0, 99))
def test_a_merge_is_noticed_in_any_order_and_only_if_it_happens(ends, others):
    ends = [*range(10, 10 + others), *ends]  # so that the dict of states has to grow
    with warnings.catch_warnings(record=True, action="always") as caught:
        chain = Chain("start", {"start": [(end, 1) for end in ends]}.get)
    spelt = set(map(repr, ends))
    assert len(caught) == ({"0", "False"} <= spelt) + ({"1", "True"} <= spelt)
    assert chain.outcomes() == {end: Fraction(ends.count(end), len(ends)) for end in ends}


def test_the_start_and_a_choice_can_merge_too():
    with warns_once("both False and 0"):
        optimise(0, {0: Choice({"give up": False, "go on": 5})}.get, abs)


@each_engine
def test_a_textbooks_rows(engine):
    rows = [[1, 0, 0], [1, 0, 1], [0, 0, 1]]
    with warns_once(r"0 leads only to itself.*return \[\]"):
        engine(1, lambda i: enumerate(rows[i]))


def test_choices_with_no_ending():
    with warns_once("payoff is never paid"):
        best = optimise("won", {"won": Choice({"a": "wait"}), "wait": [("won", 1)]}.get, len)
    assert best.value == 0


def test_games_that_are_meant_to_go_on_get_no_warning():
    assert Chain(0, lambda n: [(1 - n, 1)]).long_run()[0] == Fraction(1, 2)
    trap = Chain(0, {0: [("trap", 1), ("won", 1)], "trap": [("trap", 1)]}.get)
    assert trap.outcomes() == {"won": Fraction(1, 2)}
    idle = optimise(0, {0: Choice({"idle": 0, "go": 1})}.get, abs).chain({0: "idle"})
    stuck = Chain(0, Track(3, (), (2,), "exact").step)
    assert idle.outcomes() == stuck.outcomes() == {}


def yield_then_return(value):
    def step(state):
        if state < 3:
            yield state + 1, 1
            return value

    return step


@each_engine
@pytest.mark.parametrize("value", [[(9, 1)], Choice({"a": 9}), False])
def test_a_return_after_a_yield(engine, value):
    with warns_once(r"step\(0\) used yield, and then returned"):
        engine(0, yield_then_return(value))


@pytest.mark.parametrize("nothing", [None, [], ()])
def test_returning_no_moves_after_a_yield_loses_nothing(nothing):
    assert Chain(0, yield_then_return(nothing), max_states=10**30).outcomes() == {3: 1}
