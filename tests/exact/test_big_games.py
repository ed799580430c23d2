"""Games with big loops or long fractions, against reference values and closed forms."""

import json
import pickle
import random
import warnings
from decimal import Decimal
from fractions import Fraction
from math import nan
from pathlib import Path

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Chain, Choice, optimise, symbolic
from dicebook.exact import elimination, factors, linear, loops
from dicebook.exact.floats import sparse
from dicebook.games import horsies
from dicebook.games.snakes_and_ladders.track import CHUTES_AND_LADDERS

pytestmark = pytest.mark.filterwarnings("error")

TANGLED = Path(__file__).parents[2] / "benchmarks/tangled-board.json"


def turn(square, finish, jumps):
    landings = range(square + 1, square + 7)
    return [square if landing > finish else jumps.get(landing, landing) for landing in landings]


def board(finish, jumps):
    return Chain(0, lambda s: [(to, 1) for to in turn(s, finish, jumps) if s < finish])


def duel(state):
    if isinstance(state, int):
        return []
    player, square, other = state
    moves = turn(square, 100, dict(CHUTES_AND_LADDERS))
    return [(player if to == 100 else (1 - player, other, to), 1) for to in moves]


def pig(target, **more):
    def step(state):
        if isinstance(state, int):
            return []
        player, banked, other, total, choosing = state
        if choosing:
            moves = {
                "roll": (*state[:4], False),
                "hold": (1 - player, other, banked + total, 0, False),
            }
            return Choice(moves, opponent=player == 1)
        totals = range(total + 2, total + 7)
        safe = [player if banked + n >= target else (*state[:3], n, True) for n in totals]
        return [(to, 1) for to in ((1 - player, other, banked, 0, False), *safe)]

    return optimise((0, 0, 0, 0, False), step, lambda winner: winner == 0, **more)


@pytest.fixture
def no_elimination(monkeypatch):
    """It would give the same answers, and so hide a quick method that always gives up."""
    solve = elimination.solve

    def only_if_small(rows):
        assert len(rows) <= linear.SMALL
        return solve(rows)

    monkeypatch.setattr(elimination, "solve", only_if_small)


def test_the_tangled_board(no_elimination):
    chain = board(1000, dict(json.loads(TANGLED.read_text("utf-8"))["jumps"]))
    assert round(chain.mean_length(), 10) == Fraction("374.4918324947")
    assert chain.mean_length(places=10) == Decimal("374.4918324947")


def test_the_tiled_board():
    jumps = {at + a: at + b for at in range(0, 1000, 100) for a, b in CHUTES_AND_LADDERS}
    assert round(board(1000, jumps).mean_length(), 10) == Fraction("357.0442736128")


def test_two_players_at_chutes_and_ladders():
    first = Chain((0, 0, 0), duel).outcomes(places=10)[0]
    assert round(first, 9) == Decimal("0.507911594")


def test_pig_for_two():
    assert round(pig(10).value, 8) == Fraction("0.70942432")
    assert pig(30, places=8).value == Decimal("0.56791474")


def test_pig_alone_in_the_fewest_turns():
    def step(state):
        banked, total, choosing = state
        if banked + total >= 100:
            return []
        if choosing:
            return Choice({"roll": (banked, total, False), "hold": (banked + total, 0, False)})
        return [((banked, 0, False), 1), *(((banked, total + n, True), 1) for n in range(2, 7))]

    best = optimise((0, 0, False), step, lambda _: 0, cost=lambda s: s[1] == 0, places=8)
    assert best.value == Decimal("-12.54523235")


def walk(side, odds=1):
    """On a grid, with `odds` towards the middle. It ends at the left or the right edge."""

    def step(point):
        x, y = point
        if not 0 < x < side:
            return []
        inward = x + 1 if x < side / 2 else x - 1
        return [
            ((inward, y), odds),
            ((2 * x - inward, y), 1),
            *(((x, (y + d) % side), 1) for d in (1, -1)),
        ]

    return step


def test_a_walk_on_a_grid_is_gamblers_ruin_at_half_speed(no_elimination):
    chain = Chain((7, 0), walk(30))
    assert chain.mean_length() == 2 * 7 * 23 == chain.mean_length(places=12)
    assert chain.values(lambda end: end[0])[11, 5] == 11
    right = sum(p for (x, _), p in chain.outcomes(places=12).items() if x)
    assert abs(Fraction(right) - Fraction(7, 30)) <= Fraction(30, 10**12)


def test_a_big_loop_with_an_opponent_is_bracketed(no_elimination):
    def step(state):
        x, y, *choosing = state
        if not choosing:
            return [((*point, "choose"), 1) for point, _ in walk(20)((x, y))]
        if not 0 < x < 20:
            return []
        return Choice({"stay": (x, y), "shift": (x + 1 if y % 5 else x, y)}, opponent=y % 2 == 1)

    exact, near = (optimise((7, 0), step, lambda end: end[0], places=n) for n in (None, 12))
    assert all(abs(Fraction(near.value_of(s)) - exact.value_of(s)) <= 1e-12 for s in exact.states)
    assert exact.value > 7


def test_floats_fail_on_a_big_loop_that_is_hard_to_leave_and_the_answer_is_still_right():
    chain = Chain((1, 0), walk(13, odds=10**30))
    exact = chain.mean_length()
    assert exact > 10**140 and abs(Fraction(chain.mean_length(places=10)) - exact) <= 1e-10
    near = chain.outcomes(places=10)
    assert all(abs(Fraction(near[end]) - p) <= 1e-10 for end, p in chain.outcomes().items())


def tangle(seed, size, scales=(1,), leaving=1):
    """One loop of random jumps. Each state's weights are about one of `scales`."""
    rng, table = random.Random(seed), {}
    for state in range(size):
        targets = [(state + 1) % size, rng.randrange(size), rng.randrange(size)]
        targets += [-1 - state // leaving % 2] if state % leaving == 0 else []
        scale = rng.choice(scales)
        table[state] = [(target, scale + rng.randrange(3)) for target in targets]
    return Chain(0, table.get)


def assert_within_bounds(chain, places):
    bound, near = Fraction(1, 10**places), chain.outcomes(places=places)
    assert all(abs(Fraction(near[end]) - p) <= bound for end, p in chain.outcomes().items())
    assert abs(Fraction(chain.mean_length(places=places)) - chain.mean_length()) <= bound


@pytest.fixture
def no_factors(monkeypatch, no_elimination):
    monkeypatch.delattr(linear, "solve")
    monkeypatch.delattr(sparse.linalg, "splu")


@given(
    seed=st.integers(0, 999),
    size=st.integers(2, 24),
    scales=st.sampled_from([(1,), (1, 1000), (1, 10**30), (3**700,), (1, 3**700)]),
    tangled=st.sampled_from([0, 99]),
    leaving=st.sampled_from([1, 5, 24]),
    places=st.sampled_from([0, 10, 50, 400]),
)
@settings(max_examples=40)
def test_floats_alone_keep_within_the_bound(seed, size, scales, tangled, leaving, places):
    chain = tangle(seed, size if max(scales) < 10**99 else min(size, 8), scales, leaving)
    chain.outcomes()  # the exact answers, while there is still a way to find them
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loops, "BIG", 0)
        patch.setattr(sparse, "TANGLED", tangled)
        patch.delattr(linear, "solve")
        assert_within_bounds(chain, places)


def test_a_big_tangle_with_weights_of_very_different_sizes(no_factors):
    long, longer = (tangle(0, 700, (1, scale)) for scale in (10**30, 10**400))
    assert long.outcomes(places=10) == longer.outcomes(places=10)
    assert long.mean_length(places=10) == longer.mean_length(places=10)


def test_a_loop_that_goes_round_in_a_fixed_cycle(no_factors):
    def step(state):
        if isinstance(state, str):
            return []
        beat, lane = state
        onward = [(((beat + 1) % 30, (k * lane + 1) % 23), 1) for k in (2, 3, 5)]
        return [*onward, ("won", 1), ("lost", 2)] if beat == 29 else onward

    chain = Chain((0, 0), step)
    assert chain.outcomes(places=20)["won"] == Decimal("0." + "3" * 20)
    assert chain.mean_length(places=20) == 60


@pytest.mark.parametrize("answer", [(0.0, 600), (0.0, -10), (nan, 0)])
def test_factoring_takes_over_if_iteration_fails(monkeypatch, no_elimination, answer):
    monkeypatch.setattr(
        sparse.linalg, "bicgstab", lambda _, b, *__, **___: (b + answer[0], answer[1])
    )
    assert Chain((7, 0), walk(30)).mean_length(places=12) == 2 * 7 * 23


def test_elimination_takes_over_if_floats_only_propose_wrong_answers(monkeypatch):
    chain = Chain((5, 0), walk(14))
    chain.outcomes()
    monkeypatch.setattr(loops, "BIG", 0)
    for method in (sparse.Solver, factors.Factors):
        monkeypatch.setattr(method, "solve", lambda _, constants: constants)
    assert_within_bounds(chain, 12)


def test_on_a_long_track_news_of_the_best_way_out_reaches_the_far_end(no_elimination):
    def step(state):
        square, is_choosing = state
        if is_choosing:
            return Choice({"stop": (-1, False), "go on": (square, False)})
        return (
            [((square + 1, True), 2), ((max(square - 1, 0), True), 1)] if 0 <= square < 3000 else []
        )

    best = optimise((0, False), step, lambda end: 2 if end[0] > 0 else 1, places=10)
    assert best.value == 2


def test_gamblers_ruin_at_roulette():
    chain = Chain(1000, lambda n: [(n + 1, 18), (n - 1, 19)] if 0 < n < 3000 else [])
    odds = Fraction(19, 18)
    assert chain.outcomes()[3000] == (odds**1000 - 1) / (odds**3000 - 1)


def test_gamblers_ruin_as_a_formula():
    p = sympy.Symbol("p")
    found = symbolic.outcomes(2, lambda n: [(n + 1, p), (n - 1, 1 - p)] if 0 < n < 7 else [])
    odds = (1 - p) / p
    assert sympy.cancel(found[7] - (odds**2 - 1) / (odds**7 - 1)) == 0


@pytest.mark.parametrize(
    "solve",
    [
        lambda: Chain((0, 0, 0), duel).outcomes(),
        lambda: Chain((0, 0, 0), duel).length_variance(),
        lambda: pig(35),
    ],
)
def test_a_slow_solve_warns_at_the_callers_line_and_names_places(solve):
    with pytest.raises(UserWarning, match="places=10"):
        solve()


def test_after_the_warning_it_still_runs(monkeypatch):
    monkeypatch.setattr("dicebook.exact.slow.LONG", 0)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert Chain((7, 0), walk(20)).mean_length() == 2 * 7 * 13
    assert {warning.filename for warning in caught} == {__file__}


def test_long_results_print():
    chain = Chain(0, lambda n: [(n + 1, 5), (-1, 1)] if 0 <= n < 6000 else [])
    best = optimise(0, lambda n: chain.transitions(n).items(), lambda end: 10**400 * (end < 0))
    survival = chain.outcomes()[6000]
    assert survival == Fraction(5, 6) ** 6000 == pickle.loads(pickle.dumps(survival))
    assert f"{survival}" == f"{Decimal(5**6000)}/{Decimal(6**6000)}"
    assert "worth 1e+400" in repr(best) and "e-476" in chain._repr_html_()
    results = [chain.outcomes(), chain.mean_length(), chain.length_variance(), chain.long_run()]
    results += [chain.visits()[5999], chain.values(abs)[0], best.value]
    race = horsies.solve(horsies.Rules(lanes=35))
    results += [race.win, race.mean_moves, race.mean_pot, race.mean_net]
    assert all(len(str(result)) > 4300 and repr(result) for result in results)
