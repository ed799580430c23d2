"""Some workloads of `with_dicebook.py` again, each described as a `Game`."""

from benchmarks.boards import Board
from benchmarks.measure import Answer
from benchmarks.with_dicebook import Chase, moves_in_a_box
from dicebook import Choice, Game, dice

Turn = tuple[int, int, int]  # turns left, the points banked, and the total this turn


def chase(head_start: int, home: int) -> Answer:
    class Chasing(Game):
        def start(self) -> Chase:
            return 0, head_start

        def rolls(self, state: Chase) -> dict[int, int]:
            return dice.totals("d6") if isinstance(state, tuple) else {}

        def move(self, state: tuple[int, int], face: int) -> Chase:
            fox, numbat = state
            if face < 5:
                return "safe" if numbat + face >= home else (fox, numbat + face)
            return "caught" if fox + face >= numbat else (fox + face, numbat)

    return Answer(Chasing().solve().outcomes["safe"])


def ladders(board: Board) -> Answer:
    finish, jumps, _ = board

    class Ladders(Game):
        def start(self) -> int:
            return 0

        def rolls(self, square: int) -> dict[int, int]:
            return dice.totals("d6") if square < finish else {}

        def move(self, square: int, face: int) -> int:
            landing = square + face
            return square if landing > finish else jumps.get(landing, landing)

    return Answer(Ladders().solve().mean_rolls)


def box(tiles: int, sides: int) -> Answer:
    moves = moves_in_a_box(tiles, sides)

    class ShutTheBox(Game):
        def start(self) -> int:
            return sum(1 << tile for tile in range(1, tiles + 1))

        def rolls(self, up: int) -> dict[int, int]:
            return dice.totals(f"2d{sides}") if up > 0 else {}

        def move(self, up: int, roll: int) -> Choice | int:
            options = {}
            for move in moves[roll]:
                if move & up == move:
                    options[move] = up - move
            return Choice(options) if options else -1

        def payoff(self, end: int) -> bool:
            return end == 0

    return Answer(ShutTheBox().solve().value)


def solitaire_pig(target: int, turns: int) -> Answer:
    class Pig(Game):
        def start(self) -> Turn:
            return turns, 0, 0

        def rolls(self, state: Turn) -> dict[int, int]:
            left, banked, _ = state
            return dice.totals("d6") if left and banked < target else {}

        def move(self, state: Turn, face: int) -> Choice | Turn:
            left, banked, total = state
            if face == 1:
                return left - 1, banked, 0
            total += face
            if banked + total >= target:
                return 0, target, 0
            return Choice({"roll": (left, banked, total), "hold": (left - 1, banked + total, 0)})

        def payoff(self, end: Turn) -> bool:
            return end[1] >= target

    return Answer(Pig().solve().value)
