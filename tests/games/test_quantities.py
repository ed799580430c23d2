"""The lengths and scores that a class can record, each against another way to find it."""

from collections import Counter
from fractions import Fraction

import pytest

from dicebook import Chain, Game, dice
from dicebook.games.fox_and_numbat import FoxAndNumbat
from dicebook.games.horsies import Horsies
from dicebook.games.is_it_fair import IsItFair
from dicebook.games.pig import Pig
from dicebook.games.river_crossing import RiverCrossing
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.snakes_and_ladders import SnakesAndLadders

BOARD = {"squares": 12, "jumps": "3:8 10:2"}


def assert_same(quantity, chances):
    """Value for value, however rare, as far as the other method went."""
    expected = {value: float(chance) for value, chance in chances.items() if chance}
    found = {value: p for value, p in quantity.chances.items() if value <= max(expected)}
    assert len(found) > 1 and found == pytest.approx(expected, rel=1e-9, abs=0)
    assert list(found) == sorted(found)
    mean = sum(value * chance for value, chance in quantity.chances.items())
    assert mean == pytest.approx(float(quantity.mean), abs=1e-8)


@pytest.mark.parametrize(
    "game",
    [
        FoxAndNumbat(),
        Horsies(dice="2d3", lanes=3, scratches=1, scratched=[4]),
        IsItFair(target=4),
        IsItFair(target=5, first=[2, 3, 4], second=[7, 8], points=[3, 2]),
        RiverCrossing(counters=[6, 7, 7], rival=[5, 7, 8, 8]),
        RiverCrossing(counters=[1], rival=[7, 7, 8]),
        SnakesAndLadders(players=1, **BOARD),
    ],
    ids=repr,
)
def test_lengths_are_those_of_the_exact_chain(game):
    solution = game.solve()
    assert_same(solution.length, dict(enumerate(solution.chain.lengths(15))))


def test_a_race_is_averaged_over_its_scratches():
    def race(horse):
        return Horsies(dice="2d2", lanes=2, cards=1, scratches=1, scratched=[horse]).solve().chain

    ways, chances = dice.totals("2d2"), Counter()
    for horse in ways:
        for rolls, chance in enumerate(race(horse).lengths(12)):
            chances[rolls] += chance * ways[horse] / 4
    assert_same(Horsies(dice="2d2", lanes=2, cards=1, scratches=1).solve().length, chances)


def test_snakes_counts_the_turns_of_one_player_however_many_play():
    game = SnakesAndLadders(players=3, again=[6], **BOARD)

    def roll(state):
        square, turns = state
        after = ((game.track.after(square, face), face) for face in range(1, 7))
        onward = [((to, turns + (face != 6 or to == 12)), 1) for to, face in after]
        return onward if square < 12 and turns < 9 else []

    ends = Chain((0, 0), roll).outcomes()
    assert_same(game.solve().length, {turns: p for (at, turns), p in ends.items() if at == 12})


def test_published_means(games):
    cootie, snakes = games["Cootie"]().solve().length, SnakesAndLadders().solve().length
    for length, mean, least in ((cootie, 48.95242, 13), (snakes, 39.22512, 7)):
        assert round(sum(n * p for n, p in length.chances.items()), 5) == mean
        assert min(length.chances) == least


def holding(game):
    """The game by its own moves, always holding at `hold_at`, and stopped after 6 turns."""

    def step(turn):
        for roll, ways in game.rolls(turn).items() if turn.turns < 6 else ():
            after = game.move(turn, roll)
            if options := getattr(after, "options", None):
                after = options["Hold" if options["Roll"].total >= game.hold_at else "Roll"]
            yield after, ways

    return Chain(game.start(), step).outcomes()


@pytest.mark.parametrize("thrown", ["d6", "2d6"])
def test_pig_is_played_by_the_habit(thrown):
    game = Pig(dice=thrown, hold_at=7, rounds=3)
    assert_same(game.solve().score, {end.score: p for end, p in holding(game).items()})
    assert game.solve().score.mean == pytest.approx(float(game.solve().habit))
    one_turn = {end.score: p for end, p in holding(Pig(dice=thrown, hold_at=7, rounds=1)).items()}
    assert_same(Pig(dice=thrown, hold_at=7, target=5).solve().score, one_turn)
    game, turns = Pig(dice=thrown, hold_at=7, players=1, target=16), Counter()
    for end, chance in holding(game).items():
        turns[end.turns] += chance * (end.score >= 16)
    assert_same(game.solve().length, turns)
    assert game.solve().length.mean == pytest.approx(float(game.solve().habit))


@pytest.mark.parametrize(
    "rules", [{}, {"goal": "sum", "one_die": "high-shut"}, {"goal": "digits"}, {"win_total": 2}]
)
def test_the_box_scores_what_its_best_moves_leave(rules):
    game, chances = ShutTheBox(tiles=7, **rules), Counter()
    for end, chance in game.solve().chain.outcomes().items():
        chances[-game.payoff(end) if "goal" in rules else sum(end.open)] += chance
    assert_same(game.solve().score, chances)


def test_a_described_game_has_its_score_under_best_play(games):
    solution = games["StickOrTwist"]().solve()
    assert_same(solution.score, {int(score): p for score, p in solution.outcomes.items()})
    assert "best play" in solution.score.play and not games["Craps"]().solve().score


class Trap(Game):
    """Each roll wins, gets stuck for ever, or has to be made again."""

    again: int = 1

    def start(self):
        return "go"

    def rolls(self, state):
        onward = {"go": Counter(won=1, stuck=2, go=self.again), "stuck": Counter(stuck=1)}
        return +onward.get(state, Counter())

    def move(self, state, roll):
        return roll


def test_games_that_never_end_are_left_out():
    length = Trap().solve().length
    assert_same(length, {n: Fraction(3, 4**n) for n in range(1, 9)})
    assert length.mean == pytest.approx(4 / 3)


@pytest.mark.parametrize(
    "game",
    [
        Trap(again=0),
        IsItFair(rounds=5),
        IsItFair(target=1),
        Horsies(lanes=1, scratches=0),
        RiverCrossing(counters=[1], rival=[13]),
        RiverCrossing(dice="d2", counters=[1], rival=[2]),
        SnakesAndLadders(squares=4, jumps="", die=[2]),
    ],
    ids=repr,
)
def test_a_length_that_never_varies_is_not_one_to_record(game):
    assert game.solve().length is None
