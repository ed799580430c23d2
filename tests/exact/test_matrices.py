"""Chains that are given as matrices: against sympy, and against a textbook's examples."""

from decimal import Decimal
from fractions import Fraction
from math import gcd, inf

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Chain
from dicebook.exact import matrices
from dicebook.teach.canonical import Canonical

pytestmark = pytest.mark.filterwarnings("ignore:This game has no ending")


@st.composite
def chains(draw, endings=(0, 1, 2, 3)):
    """A sparse matrix, so often reducible. Its states may take turns, which makes it periodic."""
    beats = draw(st.integers(1, 3))
    playing = draw(st.integers(beats, 6))
    size = playing + draw(st.sampled_from(endings))
    matrix = sympy.eye(size)
    for state in range(playing):
        onward = [i for i in range(playing) if i % beats == (state + 1) % beats]
        targets = st.sampled_from([*onward, *range(playing, size)])
        ways = draw(st.dictionaries(targets, st.integers(1, 5), min_size=1, max_size=3))
        matrix[state, :] = sympy.Matrix([[ways.get(i, 0) for i in range(size)]]) / sum(
            ways.values()
        )
    return matrix


def transient(matrix):
    spread, states = (sympy.eye(matrix.rows) + matrix) ** matrix.rows, range(matrix.rows)
    return [i for i in states if any(spread[i, j] and not spread[j, i] for j in states)]


def blocks(matrix):
    return {block.name: block.cells for block in Canonical(matrices.read(matrix), str).blocks()}


@given(chains(), st.integers(0, 12))
def test_after_n_steps_is_a_row_of_the_nth_power(matrix, n):
    row = (matrix**n)[0, :]
    assert Chain.from_matrix(matrix, 0).after(n) == {i: p for i, p in enumerate(row) if p}


@given(chains())
def test_classes_are_those_that_the_powers_of_the_matrix_show(matrix):
    """sympy's own `communication_classes` never returns for some of these."""
    states, spread = range(matrix.rows), (sympy.eye(matrix.rows) + matrix) ** matrix.rows
    powers = [matrix**n for n in range(3 * matrix.rows)]
    expected = set()
    for i in states:
        members = tuple(j for j in states if spread[i, j] and spread[j, i])
        closed = members == tuple(j for j in states if spread[i, j])
        expected.add((members, closed, gcd(*(n for n, power in enumerate(powers) if power[i, i]))))
    assert Chain.from_matrix(matrix, 0).classes() == sorted(expected)


@given(chains(endings=(2, 3)))
def test_the_mean_length_given_an_ending_is_the_slope_of_its_generating_function(any_size, matrix):
    """The function is z(I − zQ)⁻¹R, and its slope at 1 is N²R."""
    chain, playing = Chain.from_matrix(matrix, 0), transient(matrix)
    if 0 not in playing:
        return
    visits = (sympy.eye(len(playing)) - matrix.extract(playing, playing)).inv()
    for end in chain.outcomes():
        last = matrix.extract(playing, [end])
        mean = (visits**2 * last)[0] / (visits * last)[0]
        assert chain.mean_length(given=end) == mean
        assert abs(Fraction(chain.mean_length(given=end, places=6)) - Fraction(mean)) <= 1e-6


@given(chains())
def test_the_canonical_form_has_sympys_inverse_and_stationary_distributions(matrix):
    form, playing = Canonical(matrices.read(matrix), str), transient(matrix)
    assert form.transient == playing and sorted(form.order()) == list(range(matrix.rows))
    if playing:
        q = matrix.extract(playing, playing)
        into = [matrix.extract(playing, list(each.states)) for each in form.closed]
        r = sympy.Matrix.hstack(*(block * sympy.ones(block.cols, 1) for block in into))
        n = (sympy.eye(len(playing)) - q).inv()
        expected = {"q": q, "r": r, "n": n, "t": n * sympy.ones(len(playing), 1), "b": n * r}
        assert blocks(matrix) == {name: block.tolist() for name, block in expected.items()}
    moving = [list(each.states) for each in form.closed if len(each.states) > 1]
    for states, block in zip(moving, form.stationary(), strict=True):
        (fixed,) = (matrix.extract(states, states) - sympy.eye(len(states))).T.nullspace()
        assert block.cells == [list(fixed / sum(fixed))]


@given(chains(endings=(1, 2, 3)))
def test_a_chain_made_from_its_own_matrix_gives_the_same_answers(matrix):
    def step(name):
        row = matrix[int(name), :]
        return (
            [] if row[int(name)] == 1 else [(str(i), Fraction(p)) for i, p in enumerate(row) if p]
        )

    chain = Chain("0", step)
    again = Chain.from_matrix(chain.matrix())
    for answer in (Chain.outcomes, Chain.visits, Chain.long_run, lambda each: each.after(3)):
        assert {chain.states[i]: value for i, value in answer(again).items()} == answer(chain)
    for answer in (Chain.mean_length, Chain.length_variance, lambda each: each.lengths(5)):
        assert answer(again) == answer(chain)


@given(chains(), st.data())
def test_a_start_by_chance_gives_the_mean_of_the_answers_from_each_start(matrix, data):
    ways = data.draw(
        st.dictionaries(st.integers(0, matrix.rows - 1), st.integers(1, 3), min_size=1)
    )
    starts = {state: Fraction(n, sum(ways.values())) for state, n in ways.items()}
    mixed, each = Chain.from_matrix(matrix, starts), [Chain.from_matrix(matrix, s) for s in starts]

    def mean(values):
        return sum(p * value for p, value in zip(starts.values(), values, strict=True))

    for ask in (Chain.outcomes, Chain.visits, Chain.long_run, lambda chain: chain.after(2)):
        means = {i: mean(ask(chain).get(i, 0) for chain in each) for i in range(matrix.rows)}
        assert list(ask(mixed).items()) == [(i, value) for i, value in means.items() if value]
    for ask in (Chain.mean_length, lambda chain: chain.mean_steps_to(0)):
        assert ask(mixed) == mean(map(ask, each))
    assert mixed.after(0) == starts and mixed.classes() == each[0].classes()
    lengths = mixed.lengths(6)
    assert lengths == [mean(chain.lengths(6)[n] for chain in each) for n in range(7)]
    assert all(mixed.quantile(sum(lengths[: n + 1])) == n for n in range(7) if lengths[n])
    assert mixed.shortest() == min(map(Chain.shortest, each))
    assert mixed.longest() == max(map(Chain.longest, each))
    if mixed.mean_length() < inf:
        squares = mean(chain.length_variance() + chain.mean_length() ** 2 for chain in each)
        assert mixed.length_variance() == squares - mixed.mean_length() ** 2
        assert abs(Fraction(mixed.mean_length(places=6)) - mixed.mean_length()) <= 1e-6
        ends = mixed.outcomes().items()
        assert sum(p * mixed.mean_length(given=end) for end, p in ends) == mixed.mean_length()


@given(chains(), st.data())
def test_a_chain_holds_its_whole_matrix_in_order_whatever_the_start(matrix, data):
    chain = Chain.from_matrix(matrix, data.draw(st.integers(0, matrix.rows - 1)))
    assert chain.states == tuple(range(matrix.rows)) and chain.matrix() == matrix.tolist()
    last = matrix.rows - 1
    chances = [Chain.from_matrix(matrix, i).outcomes().get(last, 0) for i in chain.states]
    assert list(chain.values(lambda end: end == last).values()) == chances


@pytest.mark.filterwarnings("error")
def test_floats_are_read_as_the_simple_fractions_that_they_stand_for():
    for percent in range(1, 100):
        p = percent / 100
        row = Chain.from_matrix([[p, 1 - p], [0.5, 0.5]]).matrix()[0]
        assert row == [Fraction(percent, 100), Fraction(100 - percent, 100)]
    counts = np.random.default_rng(1).integers(0, 500, (6, 6))
    exact = [[Fraction(int(n), int(row.sum())) for n in row] for row in counts]
    assert Chain.from_matrix(counts / counts.sum(1, keepdims=True)).matrix() == exact
    assert Chain.from_matrix(counts, counts=True).matrix() == exact
    for thirds in ([[1 / 3] * 3] * 3, np.ones((3, 3), np.float32) / 3):
        assert Chain.from_matrix(thirds).matrix() == [[Fraction(1, 3)] * 3] * 3
    anyhow = np.random.default_rng(2).dirichlet(np.ones(5), 5)
    assert np.allclose(np.array(Chain.from_matrix(anyhow).matrix(), float), anyhow, 0, 1e-14)


def test_what_is_left_of_a_subtraction_is_0_but_a_tiny_chance_is_not():
    for left in (1 - 0.7 - 0.3, 1 - 0.9 - 0.1):
        assert 2 not in Chain.from_matrix([[0.7, 0.3, left]] * 3).transitions(0)
    assert Chain.from_matrix([[1 - 6**-30, 6**-30], [0, 1]]).outcomes() == {1: 1}


@pytest.mark.parametrize(
    ("row", "ways", "change"),
    [
        ([0.333] * 3, [1, 1, 1], "0.00033"),
        ([0.1667, 0.1667, 0.6667], [1667, 1667, 6667], "6.7e-05"),
        (["13%", "88%", 0], [13, 88, 0], "0.0087"),
        (["0.99", "0.00", "0.00"], [1, 0, 0], "0.01"),
    ],
)
def test_a_rounded_row_is_scaled_and_the_largest_change_is_told(row, ways, change):
    with pytest.warns(UserWarning, match=f"scaled.*largest change.* {change}"):
        chain = Chain.from_matrix([[0, 1, 0], row, [0, 0, 1]])
    assert chain.matrix()[1] == [Fraction(n, sum(ways)) for n in ways]


def test_a_state_that_may_never_come_has_no_finite_passage_time():
    chain = Chain.from_matrix([[0, 1, 0, 0], [0, 0.5, 0.25, 0.25], [0, 0, 1, 0], [0, 0, 0, 1]], 1)
    assert [chain.mean_steps_to(state) for state in range(4)] == [inf, 0, inf, inf]


# The values below are from chapter 11 of Grinstead and Snell, Introduction to Probability.


def over(denominator, text):
    return [[Fraction(int(n), denominator) for n in row.split()] for row in text.split("/")]


OZ = pd.DataFrame(over(4, "2 1 1 / 2 0 2 / 1 1 2"), index=[*"RNS"], columns=[*"RNS"])
DOORS = {1: "26", 2: "135", 3: "24", 4: "359", 5: "2468", 6: "157", 7: "68", 8: "579", 9: "48"}
MAZE = [[Fraction(str(to) in doors, len(doors)) for to in DOORS] for doors in DOORS.values()]


def test_the_drunkards_walk():
    """Examples 11.13 to 11.15."""
    walk = over(2, "2 0 0 0 0 / 1 0 1 0 0 / 0 1 0 1 0 / 0 0 1 0 1 / 0 0 0 0 2")
    found = blocks(walk)
    assert found["n"] == over(2, "3 2 1 / 2 4 2 / 1 2 3")
    assert found["t"] == [[3], [4], [3]]
    assert found["b"] == over(4, "3 1 / 2 2 / 1 3")
    chain = Chain.from_matrix(walk, start=1)
    assert chain.outcomes() == {0: Fraction(3, 4), 4: Fraction(1, 4)} and chain.mean_length() == 3


def test_the_weather_in_the_land_of_oz():
    """Examples 11.1, 11.2, 11.19 and 11.27."""

    def row(chances):
        return [chances[day] for day in "RNS"]

    each = [Chain.from_matrix(OZ, day) for day in "RNS"]
    assert [row(chain.after(2)) for chain in each] == over(16, "7 3 6 / 6 4 6 / 6 3 7")
    assert [row(chain.after(3)) for chain in each] == over(64, "26 13 25 / 26 12 26 / 25 13 26")
    assert [row(chain.long_run()) for chain in each] == over(5, "2 1 2") * 3

    passages = [[chain.mean_steps_to(day) for day in "RNS"] for chain in each]
    assert passages == over(3, "0 12 10 / 8 0 8 / 10 12 0")


def test_the_ehrenfest_urn():
    """Examples 11.8, 11.17 and 11.23."""
    urn = Chain.from_matrix(over(4, "0 4 0 0 0 / 1 0 3 0 0 / 0 2 0 2 0 / 0 0 3 0 1 / 0 0 0 4 0"))
    assert urn.classes() == [((0, 1, 2, 3, 4), True, 2)]
    assert [list(urn.long_run().values())] == over(16, "1 4 6 4 1")


def test_the_rat_in_the_maze():
    """Examples 11.22 and 11.24. In the second, there is food in the middle room."""
    shares = Chain.from_matrix(MAZE).long_run()
    assert [[shares[room] for room in range(9)]] == over(24, "2 3 2 3 4 3 2 3 2")
    found = blocks([*MAZE[:4], [0, 0, 0, 0, 1, 0, 0, 0, 0], *MAZE[5:]])
    assert found["t"] == over(1, "6 / 5 / 6 / 5 / 5 / 6 / 5 / 6")
    assert found["n"] == over(
        8,
        "14 9 4 3 9 4 3 2 / 6 14 6 4 4 2 2 2 / 4 9 14 9 3 2 3 4 / 2 4 6 14 2 2 4 6 /"
        "6 4 2 2 14 6 4 2 / 4 3 2 3 9 14 9 4 / 2 2 2 4 4 6 14 6 / 2 3 4 9 3 4 9 14",
    )


@pytest.mark.parametrize(
    "rows",
    [
        [[0.1, 0.2, 0.7], [0, 1, 0], [0, 0, 1]],
        (("1/10", "20%", Decimal("0.7")), ("", 1, 0), (0, 0.0, "1")),
        np.array([[0.1, 0.2, 0.7], [0, 1, 0], [0, 0, 1]]),
        np.array([[0.1, 0.2, 0.7], [0, 1, 0], [0, 0, 1]], dtype=np.float32),
        sympy.Matrix([[0.1, sympy.Rational(1, 5), 0.7], [0, 1, 0], [0, 0, 1]]),
        pd.DataFrame([[0.1, 0.2, 0.7], [0, 1, 0], [0, 0, 1]]),
        pd.DataFrame({"2": [0.7, 0, 1], "0": [0.1, 0, 0], "1": [0.2, 1, 0]}),
    ],
)
def test_a_matrix_is_read_as_it_was_typed(rows):
    assert Chain.from_matrix(rows).outcomes() == {1: Fraction(2, 9), 2: Fraction(7, 9)}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (OZ.replace(0, Fraction(1, 2)), "Row 'N' adds up to 1.5"),
        (OZ.T, "transpose it"),
        ([[0.3] * 3] * 3, "adds up to 0.9"),
        ([[0.5, 0.4], [0.5, 0.3]], "Row 1 adds up to 0.8"),
        ([[0.33, 0.65, 0, 0, 0]] * 5, "adds up to 0.98"),
        ([["1/3", "665/1000"]] * 2, "but each row must sum to 1"),
        ([[50, 50], [0, 100]], "counts=True in Python, or add the line “counts: yes”"),
        ([[0.5, 0.5], [0, 0]], "put a 1 in its own column"),
        ([[1.5, -0.5], [0, 1]], "'-0.5' in column 1"),
        ([[float("nan"), 1], [0, 1]], "'nan' in column 0"),
        ([["1/0", 1], [0, 1]], "'1/0' in column 0"),
        ([[0.5, 0.5], [1]], "row 1 has 1 entry"),
        ([0.5, 0.5], "list of rows"),
        ([], "list of rows"),
        (OZ.rename(columns={"S": "Snow"}), "'Snow' has no row"),
        (OZ.rename(index={"S": "R"}), "2 rows are called 'R'"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_cause(rows, words):
    with pytest.raises(ValueError) as error:
        Chain.from_matrix(rows)
    assert words in str(error.value)


def test_a_start_that_was_left_on_an_ending_is_pointed_out():
    with pytest.warns(UserWarning, match="start=1"):
        assert Chain.from_matrix([[1, 0], [0.5, 0.5]]).mean_length() == 0


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: Chain.from_matrix(OZ, "Fog"), "not one of the states"),
        (lambda: Chain.from_matrix(OZ, {"R": 0.5, "Fog": 0.5}), "not one of the states"),
        (lambda: Chain.from_matrix(OZ, {"R": 0.5, "N": 0.4}), "add up to 0.9"),
        (lambda: Chain.from_matrix(OZ, np.ones(3) / 3), "state: chance"),
        (lambda: Chain.from_matrix(OZ).mean_steps_to("Fog"), "not one of the states"),
        (lambda: Chain.from_matrix([[0, 0], [1, 2]], counts=True), "put a 1 in its own column"),
        (lambda: Chain.from_matrix(OZ).after(-1), "whole number of steps"),
        (lambda: Chain.from_matrix(OZ).after(2.5), "whole number of steps"),
        (lambda: Chain.from_matrix(OZ).after(10**9), "long_run"),
        (lambda: Chain.from_matrix(OZ).mean_length(given="N"), "play goes on from 'N'"),
        (lambda: Chain.from_matrix(OZ).mean_length(given="Fog"), "Fog"),
    ],
)
def test_a_question_with_no_answer_is_refused(ask, words):
    with pytest.raises(ValueError, match=words):
        ask()


def test_a_game_that_must_be_over_may_be_followed_for_any_number_of_steps():
    assert Chain.from_matrix([[0, 1], [0, 1]]).after(10**100) == {1: 1}
