from collections import Counter
from functools import cache
from itertools import product

from dicebook import Game, rule

Chips = tuple[int, ...]  # by seat
State = tuple[int, Chips] | str  # who is to roll, and everyone's chips; or the winner
Throw = tuple[int, ...]  # how many dice show left, center and right

PLAYERS = ("first", "second", "third", "fourth", "fifth", "sixth")
CHIPS = MOST_DICE = 3


@cache
def throws(dice: int) -> dict[Throw, int]:
    return Counter(tuple(map(faces.count, "LCR")) for faces in product("LCR...", repeat=dice))


@cache
def next_turn(player: int, chips: Chips) -> State:
    seats = [*range(player + 1, len(chips)), *range(player + 1)]
    playing = [seat for seat in seats if chips[seat]]
    return (playing[0], chips) if len(playing) > 1 else PLAYERS[playing[0]]


class LeftCenterRight(Game):
    """Everyone starts with three chips. In turn, roll a die for each chip you have, up to three.

    For each L, pass a chip to your left, where the next player sits. For each R, pass one to your
    right, and for each C, put one in the center. The other three faces do nothing. With no chips
    you miss your turn, but may be passed more. The last player with chips wins.
    """

    players: int = rule(5, label="Players", low=2, high=len(PLAYERS))

    def start(self) -> State:
        return 0, (CHIPS,) * self.players

    def rolls(self, state: State) -> dict[Throw, int]:
        if isinstance(state, str):
            return {}
        player, chips = state
        return throws(min(chips[player], MOST_DICE))

    def move(self, state: tuple[int, Chips], throw: Throw) -> State:
        player, chips = state
        left, center, right = throw
        after = list(chips)
        after[player] -= left + center + right
        after[(player + 1) % self.players] += left
        after[player - 1] += right
        return next_turn(player, tuple(after))

    def describe(self, state: State) -> str:
        if isinstance(state, str):
            return state
        player, chips = state
        return f"{PLAYERS[player]} player to roll, with chips {', '.join(map(str, chips))}"

    def describe_roll(self, throw: Throw) -> str:
        left, center, right = throw
        return " ".join("L" * left + "C" * center + "R" * right) or "only dots"
