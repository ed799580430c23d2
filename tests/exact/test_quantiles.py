"""Quantiles and the shortest game, against the exact lengths and against closed forms."""

from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import inf, nan

import mpmath
import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Chain
from dicebook.errors import InputError
from dicebook.exact import quantiles
from dicebook.exact.slow import SlowWarning, at_most

pytestmark = pytest.mark.filterwarnings("ignore:This game has no ending")

HALF, HAIR = Fraction(1, 2), Fraction(1, 10**50)
STEPS = 25


@st.composite
def chains(draw):
    """With loops, traps and repeated states, and now and then a start that is an ending."""
    size = draw(st.integers(0, 6))
    weights = st.integers(1, 6) | st.just(10**30)
    pairs = st.lists(st.tuples(st.integers(0, size + 1), weights), min_size=1, max_size=4)
    return Chain(0, {state: draw(pairs) for state in range(size)}.get)


def in_a_row(sixes):
    return Chain(0, lambda run: [(run + 1, 1), (0, 5)] if run < sixes else [])


@pytest.mark.parametrize("bits", [2, quantiles.FIRST_BITS])
@settings(derandomize=True, deadline=None, max_examples=200)
@given(chains(), st.integers(0, STEPS), st.fractions(0, 1, max_denominator=20))
def test_a_quantile_is_where_the_lengths_first_add_up_to_the_share(bits, chain, steps, any_share):
    over = list(accumulate(chain.lengths(STEPS)))
    tie = over[steps]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quantiles, "FIRST_BITS", bits)  # with few, any slip in rounding shows
        for share in (any_share, tie, max(0, tie - HAIR), min(1, tie + HAIR)):
            found = chain.quantile(share)
            if share <= over[-1]:
                assert found == next(n for n, chance in enumerate(over) if chance >= share)
            else:
                assert found > STEPS
                assert (found == inf) == (share >= sum(chain.outcomes().values()))


@settings(derandomize=True, deadline=None)
@given(chains())
def test_the_shortest_game_is_the_first_length_with_a_chance(chain):
    possible = [n for n, chance in enumerate(chain.lengths(STEPS)) if chance]
    assert chain.shortest() == min(possible, default=inf)


def test_the_chance_of_ever_ending_is_reached_only_if_no_loop_leads_to_an_ending():
    trap = {"start": [("stuck", 1), ("on", 1)], "stuck": [("stuck", 1)]}
    straight = Chain("start", (trap | {"on": [("end", 1)]}).get)
    looping = Chain("start", (trap | {"on": [("end", 1), ("on", 1)]}).get)
    assert [straight.quantile(share) for share in (HALF, HALF + HAIR)] == [2, inf]
    assert [looping.quantile(share) for share in (HALF - HALF**200, HALF)] == [200, inf]


@pytest.mark.parametrize("sides", [6, 10**9, 10**40])
def test_waiting_for_one_face_follows_the_logarithm(sides):
    chain = Chain("roll", {"roll": [("done", 1), ("roll", sides - 1)]}.get)
    with mpmath.workdps(100):
        median = mpmath.log(0.5) / mpmath.log(1 - mpmath.mpf(1) / sides)
        assert chain.quantile(HALF) == int(mpmath.ceil(median))


def test_ten_sixes_in_a_row_follow_fellers_formula():
    """Feller, volume 1, XIII.7: the chance of no run in n rolls, but for terms that vanish."""
    with mpmath.workdps(50):
        p, r = mpmath.mpf(1) / 6, 10
        x = mpmath.findroot(lambda x: 1 - x + (1 - p) * p**r * x ** (r + 1), 1)
        median = mpmath.log(2 * (1 - p * x) / ((r + 1 - r * x) * (1 - p)), x) - 1
        assert in_a_row(r).quantile(HALF) == int(mpmath.ceil(median))


def test_a_tie_after_many_steps_is_found():
    """Of 599 tosses, heads are as likely as tails to be the greater part."""
    chain = Chain(0, lambda heads: [(heads + 1, 1), (heads, 1)] if heads < 300 else [])
    assert [chain.quantile(share) for share in (HALF, HALF + HAIR)] == [599, 600]


@pytest.mark.parametrize("share", [0.9, numpy.float64(0.9), numpy.float32(0.9), Decimal("0.9")])
def test_a_decimal_is_read_as_typed(share):
    """The float 0.9 is a little more than 9/10."""
    assert Chain("roll", {"roll": [("done", 9), ("roll", 1)]}.get).quantile(share) == 1


@pytest.mark.parametrize("share", [-1, -0.1, 50, 1.5, 10**400, nan, inf, "half", None, True, [0.5]])
def test_anything_but_a_share_is_refused(share):
    with pytest.raises(InputError, match="from 0 to 1"):
        in_a_row(2).quantile(share)


@pytest.mark.filterwarnings("error")
def test_a_long_wait_is_announced_early(monkeypatch):
    monkeypatch.setattr(quantiles, "FIRST_FORECAST", 0.001)

    def ruin(coins):
        return Chain(coins, lambda n: [(n - 1, 1), (n + 1, 1)] if 0 < n < 2 * coins else [])

    ruin(20).quantile(HALF)
    monkeypatch.setattr(quantiles, "FIRST_FORECAST", 0.1)
    with pytest.raises(SlowWarning, match="step by step"):
        ruin(1000).quantile(HALF)


def test_a_tie_that_would_take_too_long_to_prove_is_given_with_its_doubt():
    """The total of 57 dice is as likely to be 200 or more as to be 199 or less."""
    race = Chain(0, lambda n: [(n + roll, 1) for roll in range(1, 7)] if n < 200 else [])
    assert race.quantile(HALF) == 57
    with at_most(1e-6, ""), pytest.warns(UserWarning, match=r"57 steps is 1/2, to \d+ decimal"):
        assert race.quantile(HALF) == 57
