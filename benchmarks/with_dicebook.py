"""The workloads, written as a reader of the book would write them."""

from collections.abc import Iterator

from benchmarks.boards import Board
from benchmarks.measure import Answer
from dicebook import Chain, Choice, optimise
from dicebook.dice import ways
from dicebook.games import horsies, shut_the_box
from dicebook.games.listed import GAMES
from dicebook.games.pig import Pig
from dicebook.games.river_crossing import RiverCrossing
from dicebook.games.snakes_and_ladders import SnakesAndLadders

Chase = tuple[int, int] | str  # the squares of the fox and the numbat, or how it ended
Box = int | tuple[int, int]  # the open tiles as bits, with the roll if one waits to be played


def chase(head_start: int, home: int) -> Answer:
    """The numbat's chance of getting home."""

    def step(state: Chase) -> Iterator[tuple[Chase, int]]:
        if isinstance(state, tuple):
            fox, numbat = state
            for face in (1, 2, 3, 4):
                yield ("safe" if numbat + face >= home else (fox, numbat + face)), 1
            for face in (5, 6):
                yield ("caught" if fox + face >= numbat else (fox + face, numbat)), 1

    chain = Chain((0, head_start), step)
    return Answer(chain.outcomes()["safe"], len(chain.states))


def ladders(board: Board) -> Answer:
    """The mean number of turns."""
    finish, jumps, _ = board

    def step(square: int) -> Iterator[tuple[int, int]]:
        if square < finish:
            for landing in range(square + 1, square + 7):
                yield (square if landing > finish else jumps.get(landing, landing)), 1

    chain = Chain(0, step)
    return Answer(chain.mean_length(), len(chain.states))


def grid(side: int) -> Answer:
    """The mean length of a walk from near the middle of a square of points, until it steps off."""

    def step(point: tuple[int, int]) -> list[tuple[tuple[int, int], int]]:
        x, y = point
        if not (0 < x <= side and 0 < y <= side):
            return []
        return [((x + 1, y), 1), ((x - 1, y), 1), ((x, y + 1), 1), ((x, y - 1), 1)]

    chain = Chain((side // 2, side // 2), step)
    return Answer(chain.mean_length(), len(chain.states))


def ruin(goal: int) -> Answer:
    """The chance of doubling your chips, betting one at a time on red."""
    chain = Chain(goal // 2, lambda n: [(n + 1, 18), (n - 1, 19)] if 0 < n < goal else [])
    return Answer(chain.outcomes()[goal], len(chain.states))


def solitaire_pig(target: int, turns: int) -> Answer:
    """The best chance of reaching the target in so many turns."""

    def step(state: tuple[int, int, int, bool]) -> Choice | list[tuple[object, int]]:
        left, banked, total, choosing = state
        if not left:
            return []
        if choosing:
            hold = (left - 1, banked + total, 0, False)
            return Choice({"roll": (left, banked, total, False), "hold": hold})
        rolls: list[tuple[object, int]] = [((left - 1, banked, 0, False), 1)]
        for more in range(total + 2, total + 7):
            won = banked + more >= target
            rolls.append(((0, target, 0, False) if won else (left, banked, more, True), 1))
        return rolls

    best = optimise((turns, 0, 0, False), step, lambda end: end[1] >= target)
    return Answer(best.value, len(best.states))


def moves_in_a_box(tiles: int, sides: int) -> dict[int, list[int]]:
    """For each roll, the sets of tiles that it could shut, as bits."""
    totals = {0: 0}
    for tile in range(1, tiles + 1):
        totals |= {
            move | 1 << tile: n + tile for move, n in totals.items() if n + tile <= 2 * sides
        }
    rolls = range(2, 2 * sides + 1)
    return {roll: [move for move, total in totals.items() if total == roll] for roll in rolls}


def box(tiles: int, sides: int) -> Answer:
    """The best chance of shutting the box, by the general engine."""
    rolls, moves = ways(f"2d{sides}"), moves_in_a_box(tiles, sides)

    def step(state: Box) -> Choice | list[tuple[Box, int]]:
        if isinstance(state, int):
            return [((state, roll), weight) for roll, weight in rolls.items()] if state else []
        up, roll = state
        options = {}
        for move in moves[roll]:
            if move & up == move:
                options[move] = up - move
        return Choice(options) if options else []

    start = sum(1 << tile for tile in range(1, tiles + 1))
    best = optimise(start, step, payoff=lambda end: end == 0)
    return Answer(best.value, len(best.states))


def solve_box(tiles: int, sides: int) -> Answer:
    """The same chance, by the game's own solver."""
    return Answer(shut_the_box.solve(shut_the_box.Rules(tiles=tiles, dice=f"2d{sides}")).value)


def preset(game: str, name: str) -> Answer:
    """Every result under one preset, from reading its rules on."""
    solution = GAMES[game].solve(GAMES[game].rules.read({"preset": name}))
    return Answer([figure.value for figure in solution.figures()])


def solve_duel(board: Board, places: int, players: int = 2) -> Answer:
    """The first player's chance, by the game's own solver, which always gives ten places."""
    game = SnakesAndLadders(squares=board.finish, jumps=board.jumps, players=players)
    return Answer(game.solve().win[0])


def solve_pig(dice: str) -> Answer:
    return Answer(Pig(dice=dice).solve().win)


def quickest_placing(counters: int) -> Answer:
    return Answer(RiverCrossing(counters=[7] * counters).solve().quickest)


def race() -> Answer:
    """Each horse's chance when none is scratched."""
    return Answer(horsies.solve(horsies.Rules(scratches=0)).win)


def pot() -> Answer:
    """Every result of the default game."""
    game = horsies.solve(horsies.Rules())
    return Answer((game.win, game.scratched, game.mean_moves, game.mean_pot, game.mean_net))
