from fractions import Fraction
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Chain
from dicebook.chapters.fox_and_numbat import loaded
from dicebook.games.fox_and_numbat import Rules, solve
from dicebook.games.fox_and_numbat.play import InPlay, play


@st.composite
def small_rules(draw):
    fox = draw(st.integers(0, 2))
    numbat = fox + draw(st.integers(1, 6))
    die = draw(st.lists(st.integers(0, 7), min_size=1, max_size=6))
    return Rules(
        fox,
        numbat,
        numbat + draw(st.integers(1, 5)),
        die,
        draw(st.lists(st.sampled_from(die), max_size=2)),
        draw(st.sampled_from(["overshoot", "exact", "bounce"])),
        draw(st.sampled_from(["reach", "pass"])),
    )


@pytest.mark.filterwarnings("ignore:This game has no ending")  # as when the die's one face is 0
@given(small_rules())
def test_the_solver_agrees_with_every_roll_of_literal_play(rules):
    def step(state):
        for face in rules.die if isinstance(state, tuple) else ():
            game = InPlay(rules)
            game.fox, game.numbat = state
            game.move(face)
            yield game.winner or (game.fox, game.numbat), 1

    literal, solution = Chain((rules.fox, rules.numbat), step), solve(rules)
    outcomes = literal.outcomes()
    assert (outcomes.get("numbat", 0), outcomes.get("fox", 0)) == (solution.numbat, solution.fox)
    assert literal.mean_length() == solution.mean_rolls
    assert solution.chances().get(play(rules, Random(1)).winner, solution.mean_rolls == inf)


@given(small_rules())
def test_the_formula_in_p_matches_the_engine_and_never_rises(rules):
    solution = solve(rules)
    if 0 < loaded.usual_p(rules) < 1 and solution.mean_rolls < inf:
        points = [Fraction(1, 7), Fraction(1, 2), Fraction(4, 5)]
        chances = [loaded.chances(rules, p)[0] for p in points]
        assert [loaded.formula(solution).subs("p", p) for p in points] == chances
        assert chances == sorted(chances, reverse=True)


def test_the_fair_p_levels_the_chances():
    numbat, fox = loaded.chances(Rules(), loaded.fair_p(Rules()))
    assert abs(numbat - fox) < 1e-6


def test_a_game_that_cannot_end():
    solution = solve(Rules(die=[4], fox_faces=[], landing="exact"))
    assert (solution.numbat, solution.fox, solution.mean_rolls, solution.states) == (0, 0, inf, 4)
    assert "cannot end" in solution.remark()


def test_a_bouncing_numbat_can_walk_into_a_still_fox():
    assert solve(Rules(fox=6, home=8, die=[4], fox_faces=[], landing="bounce")).fox == 1


def test_rules_are_frozen_values():
    assert Rules(die="d6", fox_faces="5 6", landing="OVERSHOOT", home="13.0") == Rules()
    assert hash(Rules(die=[1, 2, 3, 4, 5, 6])) == hash(Rules())
    with pytest.raises(ValueError, match="Did you mean home"):
        Rules(hom=12)
