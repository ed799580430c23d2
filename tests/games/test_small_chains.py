"""A game with its own solver gives its chain if it is small, and otherwise says at once why not."""

import re
from fractions import Fraction

import pytest

from dicebook.games.horsies import Horsies
from dicebook.games.is_it_fair import IsItFair
from dicebook.games.mistakes import Mistake
from dicebook.games.moves import Moves
from dicebook.games.pig import Pig
from dicebook.games.river_crossing import RiverCrossing
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.snakes_and_ladders import SnakesAndLadders
from dicebook.games.solution import Solution

SMALL = [
    Pig(target=23),
    pytest.param(Pig(target=30), marks=pytest.mark.release),
    Pig(target=1),
    Pig(target=20, dice="2d6"),
    SnakesAndLadders(players=1),
    SnakesAndLadders(players=1, squares=120, die="d100", jumps=[], landing="overshoot"),
    SnakesAndLadders(**SnakesAndLadders.presets["Small board"]),
    SnakesAndLadders(squares=6, jumps="5:1", players=3),
    IsItFair(),
    IsItFair(rounds=6, first=[0], second=[4, 5]),
    IsItFair(target=15, points=[3, 1]),
    RiverCrossing(**RiverCrossing.presets["Remove One"]),
    ShutTheBox(),
    ShutTheBox(tiles=7, goal="sum", one_die="low-total-optional"),
    ShutTheBox(tiles=4, rows=2),
    Horsies(lanes=2, scratches=0),
    Horsies(dice="d6", lanes=3, scratched=[2, 5]),
]
BIG = [
    Pig(),
    Pig(dice="2d6"),
    Pig(players=1, target=10),
    Pig(rounds=1),
    SnakesAndLadders(),
    SnakesAndLadders(players=60),
    IsItFair(rounds=1000),
    IsItFair(target=1000),
    RiverCrossing(counters=list(range(2, 13)) * 2),
    ShutTheBox(tiles=14),
    Horsies(),
]


def name(game):
    return type(game).__name__


@pytest.mark.parametrize("game", SMALL, ids=name)
def test_a_small_games_chain_has_its_solvers_answers(game):
    solution = game.solve()
    chain, chances = solution.chain, dict.fromkeys(solution.outcomes, Fraction())
    for end, chance in chain.outcomes().items():
        chances[solution.endings[end]] += chance
    assert chances == (
        pytest.approx(solution.outcomes, abs=1e-10) if solution.places else solution.outcomes
    )
    slack = 1e-3 if solution.places else 0  # Pig with two dice counts its rolls only roughly
    assert abs(chain.mean_length() - solution.mean_rolls) <= slack
    lengths = chain.lengths(solution.median_rolls)
    assert sum(lengths[:-1]) < Fraction(1, 2) <= sum(lengths)
    assert solution.variance_of_rolls == chain.length_variance()
    graph = Moves(game).graph()
    assert len(graph.states) - len(graph.labels) <= solution.most_states()


def test_the_chain_of_horsies_begins_with_the_scratches():
    solution = Horsies(dice="d4", lanes=2, scratches=1).solve()
    assert solution.chain.mean_length() == 1 + solution.mean_rolls
    assert len(solution.chain.states) <= solution.most_states()


@pytest.mark.parametrize("game", [Pig(target=8), ShutTheBox(tiles=5, goal="sum")], ids=name)
def test_choices_are_the_engines_even_for_a_plain_tuple(game):
    ours, engine = game.solve(), Solution(game)
    for state in engine.live_states:
        for roll in game.rolls(state):
            expected = engine.choices(state, roll)
            assert ours.choices(tuple(state), roll) == pytest.approx(expected, abs=1e-10)
    with pytest.raises(ValueError, match=r"^The state 3 cannot be reached from the start\.$"):
        ours.choices(3, 4)


@pytest.mark.parametrize("game", BIG, ids=name)
def test_a_big_game_is_refused_before_a_move_is_tried_with_advice_that_works(game, monkeypatch):
    solution = game.solve()
    monkeypatch.setattr(type(game), "move", lambda *_: pytest.fail("It began to list the states."))
    for asked in ("chain", "median_rolls", "variance_of_rolls", "endings", "choices"):
        with pytest.raises(ValueError, match="needs a list of all the game's states") as refused:
            getattr(solution, asked)(solution.first_state, 2)
        assert not isinstance(refused.value, Mistake)
    offered = set(re.findall(r"`(\w+)", str(refused.value)))
    assert offered and offered <= {*dir(solution), *game.rules.names()}
