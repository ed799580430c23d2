from functools import cache

from dicebook import Choice, Game, dice, rule

Pieces = tuple[int, ...]  # the squares of one player's pieces, in order, until they leave
State = tuple[int, Pieces, Pieces] | str  # who is to roll, their pieces, the other's; or the winner

PLAYERS = ("first", "second")
DICE = dice.totals("4d{0,1}")
WAITING, HOME = 0, 15
ROSETTES = {4, 8, 14}
SHARED = range(5, 13)


@cache
def moves(own: Pieces, roll: int) -> list[tuple[str, int, Pieces]]:
    """Each move that your own pieces allow: its name, where it lands, and your pieces after it."""
    found = []
    for square in sorted(set(own)):
        to = square + roll
        if to <= HOME and to not in own:
            after = [*own, to] if to < HOME else [*own]
            after.remove(square)
            name = f"enter on {to}" if square == WAITING else f"move {square} to {to}"
            found.append((name if to < HOME else f"bear off {square}", to, tuple(sorted(after))))
    return found


@cache
def captured(pieces: Pieces, square: int) -> Pieces:
    return WAITING, *(piece for piece in pieces if piece != square)


def in_words(pieces: Pieces) -> str:
    return ", ".join(str(square or "waiting") for square in pieces)


class RoyalGameOfUr(Game):
    """Race your pieces along 14 squares and off the board, by Irving Finkel's rules.

    Throw four two-sided dice, and move one piece by their total, 0 to 4, if you can. It may not
    land on a piece of your own, and needs an exact throw to leave. Squares 5 to 12 are shared:
    land on the other player's piece there, and it starts again. Squares 4, 8 and 14 are rosettes,
    where a piece is safe and earns another throw. The first to bear off every piece wins.
    """

    TITLE = "The Royal Game of Ur"

    pieces: int = rule(2, label="Pieces each", low=1, high=7)

    def start(self) -> State:
        return 0, (WAITING,) * self.pieces, (WAITING,) * self.pieces

    def rolls(self, state: State) -> dict[int, int]:
        return {} if isinstance(state, str) else DICE

    def move(self, state: tuple[int, Pieces, Pieces], roll: int) -> Choice | State:
        player, own, other = state
        options: dict[str, State] = {}
        for name, to, after in moves(own, roll):
            if not after:
                return PLAYERS[player]
            if to in other and to in SHARED:
                if to not in ROSETTES:
                    options[name] = 1 - player, captured(other, to), after
            elif to in ROSETTES:
                options[name] = player, after, other
            else:
                options[name] = 1 - player, other, after
        if len(options) > 1:
            return Choice(options, opponent=player == 1)
        return options.popitem()[1] if options else (1 - player, other, own)

    def payoff(self, winner: str) -> bool:
        return winner == "first"

    def describe(self, state: State) -> str:
        if isinstance(state, str):
            return state
        player, own, other = state
        return f"{PLAYERS[player]} player ({in_words(own)}) against ({in_words(other)})"
