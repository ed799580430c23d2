"""Chains, against published values and against sympy's linear algebra."""

from decimal import Decimal
from fractions import Fraction
from math import inf

import pytest
import sympy
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dicebook import Chain, symbolic
from dicebook.dice import ways

# A random game may have none.
pytestmark = pytest.mark.filterwarnings("ignore:This game has no ending")

repeatable = settings(derandomize=True, deadline=None)

# Huge weights reach the branch of the elimination that takes out common factors.
weights = st.integers(1, 6) | st.sampled_from([Fraction(1, 3), Fraction(5, 2), 10**30, 3**400])


@st.composite
def tables(draw):
    """A chain from state 0, with loops, traps and repeated states, as {state: pairs}."""
    size = draw(st.integers(1, 6))
    pairs = st.lists(st.tuples(st.integers(0, size + 1), weights), min_size=1, max_size=4)
    return {state: draw(pairs) for state in range(size)} | {size: [], size + 1: []}


def moves_of(table):
    """The transition matrix, with a row of zeros for each final state."""
    moves = sympy.zeros(len(table))
    for state, pairs in table.items():
        for target, weight in pairs:
            moves[state, target] += sympy.Rational(Fraction(weight) / sum(w for _, w in pairs))
    return moves


def reachable(table, start):
    seen = {start}
    for _ in table:
        seen |= {target for state in seen for target, _ in table[state]}
    return seen


def visits_of(table):
    """N = (I − Q)⁻¹, once play is stopped wherever it can no longer end."""
    doomed = {state for state in table if all(table[i] for i in reachable(table, state))}
    stopped = table | {state: [] for state in doomed}
    return (sympy.eye(len(table)) - moves_of(stopped)).inv(), doomed


@repeatable
@given(tables())
def test_outcomes_and_mean_length_follow_from_the_fundamental_matrix(any_size, table):
    visits, doomed = visits_of(table)
    states = reachable(table, 0)
    chain = Chain(0, table.get)
    assert sorted(chain.states) == sorted(states)
    assert chain.outcomes() == {end: visits[0, end] for end in states if not table[end]}
    length = sum(visits[0, state] for state in states if table[state])
    assert chain.mean_length() == (inf if states & doomed else length)


@repeatable
@given(tables(), st.lists(st.fractions(-3, 3, max_denominator=4), min_size=8, max_size=8))
def test_values_are_mean_payoffs_from_every_state(any_size, table, payoffs):
    visits, _ = visits_of(table)
    paid = sympy.Matrix([0 if table[state] else payoffs[state] for state in table])
    values = visits * paid
    expected = {state: values[state] for state in reachable(table, 0)}
    assert Chain(0, table.get).values(payoffs.__getitem__) == expected


@repeatable
@given(tables())
def test_matrix_and_lengths_follow_the_moves(table):
    chain, moves = Chain(0, table.get), moves_of(table)
    assert chain.matrix() == [
        [moves[i, j] if table[i] else int(i == j) for j in chain.states] for i in chain.states
    ]
    here, ended, lasted = sympy.eye(len(table))[0, :], [], []
    for steps in range(len(table) + 1):
        ended.append(sum(here[end] for end in table if not table[end]))
        lasted += [steps] if any(here) else []
        here *= moves
    assert chain.lengths(len(table)) == ended
    assert chain.longest() == (inf if len(table) in lasted else max(lasted))


PERIODIC = {0: [(1, 1)], 1: [(2, 1), (3, 2)], 2: [(0, 1)], 3: [(0, 1)], 4: [], 5: []}
TWO_CLASSES = {0: [(1, 1), (3, 2), (4, 1)], 1: [(2, 1)], 2: [(1, 1)], 3: [(3, 1)], 4: [], 5: []}
HARD_TO_LEAVE = {0: [(1, 10**30), (2, 1)], 1: [(0, 10**30), (3, 2)], 2: [], 3: []}


@repeatable
@given(tables())
@example(TWO_CLASSES)
def test_visits_and_variance_follow_from_the_fundamental_matrix(any_size, table):
    chain, states = Chain(0, table.get), reachable(table, 0)
    playing = [state for state in states if table[state]]
    recurs = {s for s in playing if all(s in reachable(table, t) for t in reachable(table, s))}
    stop = recurs | (table.keys() - states)
    N = (sympy.eye(len(table)) - moves_of(table | {state: [] for state in stop})).inv()
    assert chain.visits() == {s: inf if s in recurs else N[0, s] for s in playing}
    assert sum(chain.visits().values()) == chain.mean_length()
    steps = N * sympy.Matrix([int(bool(table[state])) for state in table])
    variance = ((2 * N - sympy.eye(len(table))) * steps)[0] - steps[0] ** 2
    assert chain.length_variance() == (inf if recurs else variance)


@repeatable
@given(tables())
@example(PERIODIC)
@example(TWO_CLASSES)
def test_the_long_run_is_the_starts_part_in_the_null_space(any_size, table):
    """The mean of the powers of P is the projection on to the null space of I − P."""
    stay = {state: pairs or [(state, 1)] for state, pairs in table.items()}
    change = sympy.eye(len(table)) - moves_of(stay)
    right, left = (sympy.Matrix.hstack(*m.nullspace()) for m in (change, change.T))
    shares = (right * (left.T * right).inv() * left.T)[0, :]
    assert Chain(0, table.get).long_run() == {s: shares[s] for s in table if shares[s]}


@settings(repeatable, max_examples=200)
@given(tables(), st.sampled_from([0, 1, 6, 10, 40]))
@example(HARD_TO_LEAVE, 10)
def test_decimals_lie_within_their_bound(any_size, table, places):
    chain, bound = Chain(0, table.get), Fraction(1, 10**places)
    exact, near = chain.outcomes(), chain.outcomes(places=places)
    assert list(near) == list(exact)
    assert all(type(p) is Decimal and abs(Fraction(p) - exact[e]) <= bound for e, p in near.items())
    length = chain.mean_length(places=places)
    assert type(length) is Decimal
    assert length == chain.mean_length() or abs(Fraction(length) - chain.mean_length()) <= bound


@settings(repeatable, max_examples=40)
@given(tables(), st.fractions(Fraction(1, 9), 9, max_denominator=9))
@example(TWO_CLASSES, Fraction(2))
def test_a_formula_gives_the_exact_answer_at_any_value(table, value):
    def weighted(p):
        return lambda state: [
            (to, min(weight, 9) * (1, p, 1 / (1 + p))[place % 3])
            for place, (to, weight) in enumerate(table[state])
        ]

    p = sympy.Symbol("p")
    chain, formulas = Chain(0, weighted(value)), symbolic.outcomes(0, weighted(p))
    assert {end: formula.subs(p, value) for end, formula in formulas.items()} == chain.outcomes()
    assert symbolic.mean_length(0, weighted(p)).subs(p, value) == chain.mean_length()


def test_craps():
    def step(point):
        if point in ("won", "lost"):
            return
        for roll, weight in ways("2d6").items():
            if point is None:
                yield ("won" if roll in (7, 11) else "lost" if roll in (2, 3, 12) else roll), weight
            else:
                yield ("won" if roll == point else "lost" if roll == 7 else point), weight

    chain = Chain(None, step)
    assert chain.outcomes() == {"won": Fraction(244, 495), "lost": Fraction(251, 495)}
    assert chain.mean_length() == Fraction(557, 165)


def test_chutes_and_ladders():
    """The mean is from futilitycloset.com/2018/09/21/for-what-its-worth-5."""
    ladders = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
    chutes = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
    jumps = ladders | chutes

    def step(square):
        if square < 100:
            for landing in range(square + 1, square + 7):
                yield (square if landing > 100 else jumps.get(landing, landing)), 1

    chain = Chain(0, step)
    assert chain.outcomes() == {100: 1}
    assert round(chain.mean_length(), 7) == Fraction("39.2251223")


def test_a_game_that_is_over_at_the_start():
    chain = Chain("over", lambda state: [])
    assert chain.outcomes() == {"over": 1}
    assert (chain.mean_length(), chain.longest(), chain.lengths(1)) == (0, 0, [1, 0])


def test_states_come_nearest_first():
    chain = Chain(1, lambda n: [(2 * n, 1), (2 * n + 1, 1)] if n < 8 else [])
    assert chain.states == tuple(range(1, 16))


def test_a_move_of_weight_zero_is_never_made():
    chain = Chain("go", {"go": [("won", 1), ("never", 0), ("lost", Fraction(1, 2))]}.get)
    assert chain.states == ("go", "won", "lost")
    assert chain.transitions("go") == {"won": Fraction(2, 3), "lost": Fraction(1, 3)}


@pytest.mark.parametrize("form", [list, tuple, set, iter, lambda pairs: dict(pairs).items()])
def test_pairs_may_come_in_any_iterable(form):
    chain = Chain(0, lambda state: form([] if state else [(1, 1), (2, 3)]))
    assert chain.outcomes() == {1: Fraction(1, 4), 2: Fraction(3, 4)}


def test_a_very_long_game():
    chain = Chain(0, lambda n: [(n + 1, 1)] if n < 30_000 else [])
    assert chain.mean_length() == chain.longest() == 30_000
    assert chain.values(lambda end: 7)[0] == 7


def test_one_very_long_loop():
    """Gambler's ruin: from k of n, a fair game is won k/n of the time and lasts k(n − k)."""
    chain = Chain(3, lambda k: [(k - 1, 1), (k + 1, 1)] if 0 < k < 5_000 else [])
    assert chain.outcomes()[5_000] == Fraction(3, 5_000)
    assert chain.mean_length() == 3 * 4_997
    assert chain.values(lambda end: end) == {k: k for k in range(5_001)}


def test_very_many_small_loops():
    chain = Chain(0, lambda n: [(n, 1), (n + 1, 2), (-1, 1)] if 0 <= n < 3_000 else [])
    survival = Fraction(2, 3) ** 3_000
    assert chain.outcomes()[3_000] == chain.values(lambda end: end > 0)[0] == survival


def test_a_chain_shows_itself_in_jupyter():
    html = Chain(0, {0: [("<won>", 1), (1, 2)], 1: [(1, 1)]}.get)._repr_html_()
    for text in "3 states", "&lt;won&gt;", "1/3", "Never ends", "2/3", "infinite":
        assert text in html
