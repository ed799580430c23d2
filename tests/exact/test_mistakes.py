"""Each mistake gets a ValueError that shows the state, and a game without end is refused."""

import re
import tracemalloc
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np
import pytest
from sympy.abc import P

from dicebook import Chain, Choice, optimise, show, symbolic


def solved(start, step, **limits):
    return optimise(start, step, lambda end: 1, **limits)


both = pytest.mark.parametrize("engine", [Chain, solved])


@both
@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        ([("a", 1), ("b", -1)], "negative weight -1"),
        ([("a", Fraction(-1, 2))], "negative weight"),
        ([("a", 1), ("b", 0.5)], "float weight 0.5"),
        ([("a", 1.0)], "float weight 1.0"),
        ([(1, "a")], "str weight 'a'"),
        ([("a", 0), ("b", Fraction(0))], "all zero"),
        ([([1, 2], 1)], "unhashable state, [1, 2]"),
        ([("a", Fraction(1, 2)), (({3},), 1)], "unhashable state, ({3},)"),
        ({"a": 1, "b": 1}, "a dict"),
        ({}, "a dict"),
        ([1, 2], "1 in place of a (next_state, weight) pair"),
        ([("a", 1, 2)], "('a', 1, 2) in place of"),
        (7, "7, not a list"),
        ("won", "'won', not a list"),
        (Choice({}), "empty Choice"),
        (Choice(["a", "b"]), "Choice without a dict"),
        (Choice({"a": [1]}), "unhashable state, [1]"),
    ],
)
def test_a_mistake_in_step_shows_the_state(engine, moves, complaint):
    table = {"start": [(("fox", 3), 1)], ("fox", 3): moves}
    with pytest.raises(ValueError, match=re.escape(complaint)) as error:
        engine("start", table.get)
    assert "step(('fox', 3))" in str(error.value)


@both
def test_an_unhashable_start(engine):
    with pytest.raises(ValueError, match=r"start is an unhashable state, \[0\]"):
        engine([0], lambda state: [])


@both
def test_an_error_inside_step_is_left_as_it_is(engine):
    def step(state):
        yield 1, 1
        yield state + "oops", 1

    with pytest.raises(TypeError, match="unsupported operand"):
        engine(0, step)


def test_a_choice_needs_optimise():
    with pytest.raises(ValueError, match=r"step\(1\) gave a Choice. Use optimise"):
        Chain(0, {0: [(1, 1)], 1: Choice({"a": 2})}.get)


@pytest.mark.parametrize("paid", [0.5, None])
def test_a_payoff_must_be_exact(paid):
    with pytest.raises(ValueError, match=rf"payoff\('end'\) gave {paid}"):
        optimise("end", lambda state: [], lambda end: paid)


def test_asking_about_a_state_that_cannot_be_reached():
    for ask in Chain(0, {}.get).transitions, solved(0, {}.get).value_of, solved(0, {}.get).moves:
        with pytest.raises(ValueError, match="9 cannot be reached"):
            ask(9)


@pytest.mark.parametrize("policy", [{}, {"here": "fly"}, lambda state: "fly"])
def test_a_policy_must_give_a_legal_move(policy):
    with pytest.raises(ValueError, match="'here'"):
        solved("here", {"here": Choice({"walk": "there"})}.get).chain(policy)


def test_a_matrix_too_big_to_hold():
    with pytest.raises(ValueError, match="transitions"):
        Chain(0, lambda n: [(n + 1, 1)] if n < 3_000 else []).matrix()


@both
def test_the_state_limit_is_exact_and_adjustable(engine):
    def step(n):
        return [(n + 1, 1)] if n < 999 else []

    assert len(engine(0, step, max_states=1_000).states) == 1_000
    with pytest.raises(
        ValueError, match=r"more than 999 states.*reached the state 998.*max_states"
    ):
        engine(0, step, max_states=999)


@pytest.mark.parametrize("limit", [0, 1e6, None])
def test_the_limit_must_be_a_count(limit):
    with pytest.raises(ValueError, match="max_states"):
        Chain(0, {}.get, max_states=limit)


def test_a_step_that_never_stops_yielding():
    with pytest.raises(
        ValueError, match=r"step\('start'\) gave .* pairs and had not finished.*hands"
    ):
        Chain("start", lambda state: (("again", 1) for _ in count()), max_states=10)


@dataclass(frozen=True)
class Diary:
    rolls: tuple[int, ...] = ()


@pytest.mark.parametrize(
    ("start", "step"),
    [
        pytest.param((), lambda s: [((*s, 6), 1)], id="a longer tuple"),
        pytest.param("", lambda s: [(s + "heads ", 1), ("", 1)], id="a longer string"),
        pytest.param("x", lambda s: [(s + s, 1)], id="a doubling string"),
        pytest.param(1, lambda n: [(n * 2, 1)], id="a doubling stake"),
        pytest.param(Fraction(1), lambda x: [(x / 1_000, 1)], id="a dwindling share"),
        pytest.param((), lambda s: [((s, 6), 1)], id="a deeper tuple"),
        pytest.param(Diary(), lambda s: [(Diary((*s.rolls, 6)), 1)], id="inside a dataclass"),
        pytest.param(0, lambda n: [(n + 1, 1), (0, 64**n)], id="growing weights"),
        pytest.param(0, lambda n: [(n + 1, 1)] * 1_000, id="very many moves"),
    ],
)
def test_a_game_that_swells_is_refused_before_memory_runs_short(start, step):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="more than 50 MB; the search had reached"):
            Chain(start, step, max_states=30_000)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 100_000_000


def test_large_rules_that_every_state_shares_are_not_growth():
    board = frozenset(range(10_000))
    chain = Chain((board, 0), lambda s: [((board, s[1] + 1), 1)] if s[1] < 20_000 else [])
    assert chain.mean_length() == 20_000


@pytest.mark.parametrize("places", [-1, 2.0, "3", True, 1001])
def test_places_must_be_a_whole_number(places):
    chain = Chain(0, {0: [(0, 1), (1, 1)], 1: [(0, 1)]}.get)
    for ask in (chain.outcomes, chain.mean_length, partial(optimise, 0, {}.get, abs)):
        with pytest.raises(ValueError, match=r"places .* 0 to 1,000"):
            ask(places=places)


@pytest.mark.parametrize(
    ("cost", "said"), [(-1, "may not be negative"), (0.5, "an int or a Fraction")]
)
def test_a_bad_cost_is_named(cost, said):
    with pytest.raises(ValueError, match=said):
        optimise(0, {0: Choice({"on": 1})}.get, abs, cost=lambda _: cost)


def test_costs_go_with_an_opponent_unless_play_could_be_kept_going():
    step = {0: Choice({"on": 1, "further": 2}, opponent=True), 2: [(1, 1)]}
    assert optimise(0, step.get, abs, cost=lambda _: 1).value == -1
    with pytest.raises(ValueError, match="opponent could keep this game going for ever, from 0"):
        optimise(0, (step | {2: [(0, 1)]}).get, abs, cost=lambda _: 1)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ([(1, 0.5 * P)], "no floats"),
        ([(1, "p")], "the weight 'p'"),
        ([(1, -2)], "negative weight"),
        ([(1, P - P)], "all zero"),
        ([(1, P), (2, -P)], "cannot all be positive"),
        ([1], "in place of a"),
        (Choice({"on": 1}), "pure chance"),
    ],
)
def test_a_mistake_in_a_formulas_step_is_named(moves, said):
    with pytest.raises(ValueError, match=said):
        symbolic.outcomes(0, {0: moves}.get)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Chain(0, {0: []}), r"step must be a function, not {0: \[\]}.*table\.get\(state\)"),
        (lambda: symbolic.outcomes(0, {0: []}), "step must be a function"),
        (lambda: Chain(0, [(1, 1)]), "step must be a function.*no brackets"),
        (lambda: Chain((0, 0), lambda fox, numbat: []), r"yours takes \(fox, numbat\)"),
        (lambda: optimise(0, {}.get, abs, cost=1), "cost=lambda state: 1"),
        (lambda: optimise(0, {}.get, {0: 1}), "payoff must be a function"),
        (lambda: optimise(0, {}.get, lambda: 1), r"payoff is called as payoff\(state\)"),
        (lambda: Chain(0, {}.get).values(1), "payoff must be a function"),
        (lambda: solved(0, {}.get).chain("roll"), "policy=lambda state: 'roll'"),
        (lambda: show.matrix(Chain(0, {}.get), label={0: "a"}), "label must be a function"),
        (lambda: show.diagram(Chain(0, {}.get), colour="red"), "colour=lambda state, target"),
    ],
)
def test_what_should_be_a_function_is_named(call, said):
    with pytest.raises(ValueError, match=said):
        call()


def test_numpys_integers_are_whole_numbers():
    def step(n):
        return [(n + np.int64(1), np.int64(1)), (np.int64(-1), np.uint8(2))] if n == 0 else []

    third, places = Decimal("0." + "3" * 30), np.int8(30)
    chain = Chain(np.int64(0), step, max_states=np.int8(127))
    assert chain.outcomes(places=places)[1] == third and chain.mean_length(places=places) == 1
    assert chain.lengths(np.int8(127)) == [0, 1] + [0] * 126
    assert optimise(0, step, lambda end: end == 1, places=places).value == third
    assert optimise(0, step, lambda end: end, cost=lambda _: np.int64(2)).value == Fraction(-7, 3)
    assert symbolic.outcomes(0, step)[1] == Fraction(1, 3)
