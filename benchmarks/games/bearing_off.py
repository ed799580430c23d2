from functools import cache

from dicebook import Choice, Gain, Game, dice, rule

Board = tuple[int, ...]  # the point of each checker, highest first

DICE = dice.hands("2d6")


@cache
def play(board: Board, die: int) -> set[Board]:
    """Every board that one die can leave."""
    if not board:
        return {board}
    boards = set()
    for point in set(board):
        if point >= die or point == board[0]:
            after = [*board, point - die] if point > die else [*board]
            after.remove(point)
            boards.add(tuple(sorted(after, reverse=True)))
    return boards


@cache
def play_double(board: Board, die: int, times: int) -> set[Board]:
    if times == 1:
        return play(board, die)
    return set().union(*(play_double(after, die, times - 1) for after in play(board, die)))


@cache
def leave(board: Board) -> tuple[str, Gain]:
    """The move's name, and where it leads at the cost of one roll."""
    return f"leave {in_words(board)}", Gain(-1, board)


def in_words(board: Board) -> str:
    return " ".join(map(str, board)) or "no checkers"


class BearingOff(Game):
    """Take your backgammon checkers off the last six points, in as few rolls as you can.

    Roll two dice, and play them in either order, or a double four times. A die moves one checker
    that many points down, or takes one off the point that it shows. If it is higher than every
    checker, it takes off the highest. A position lists the point of each checker.
    """

    checkers: int = rule(2, label="Checkers on each point", low=1, high=3)

    def start(self) -> Board:
        return tuple(point for point in range(6, 0, -1) for _ in range(self.checkers))

    def rolls(self, board: Board) -> dict[tuple[int, ...], int]:
        return DICE if board else {}

    def move(self, board: Board, roll: tuple[int, int]) -> Choice:
        low, high = roll
        if low == high:
            return Choice(dict(map(leave, play_double(board, low, 4))))
        boards: set[Board] = set()
        for first, second in (low, high), (high, low):
            for after in play(board, first):
                boards |= play(after, second)
        return Choice(dict(map(leave, boards)))

    def describe(self, board: Board) -> str:
        return in_words(board)

    def describe_roll(self, roll: tuple[int, int]) -> str:
        return f"{roll[1]}-{roll[0]}"
