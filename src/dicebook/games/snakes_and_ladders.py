"""The snakes and ladders board in "Solve your own game".

That chapter writes the game out again, for the reader to change. Its text is worked out from here.
"""

import re
from dataclasses import dataclass
from typing import Any, Literal

from dicebook.errors import InputError, plain_name
from dicebook.exact.chain import Chain
from dicebook.games.kinds import NOTHING, Faces, OneOf, Whole, whole
from dicebook.games.parameters import Parameters, parameter

MAX_SQUARES = 1_000
MAX_MOVES = 12_000  # squares × different faces

Landing = Literal["exact", "overshoot", "bounce"]

CHUTES_AND_LADDERS = (
    *((1, 38), (4, 14), (9, 31), (16, 6), (21, 42), (28, 84), (36, 44), (47, 26), (49, 11)),
    *((51, 67), (56, 53), (62, 19), (64, 60), (71, 91), (80, 100), (87, 24), (93, 73)),
    *((95, 75), (98, 78)),
)


class Jumps:
    allowed = "pairs of squares, from and to, such as 1:38,16:6, or none"

    def read(self, value: Any) -> tuple[tuple[int, int], ...]:
        # Text, a dict and a list of pairs all print as squares with punctuation between.
        text = "" if plain_name(value) in NOTHING else str(value)
        text = re.sub(r"np\.u?int\d+", "", text)  # numpy prints 3 as np.int64(3)
        squares = re.sub(r"""->|(?<=\d)-(?=\d)|[][(){},;:>→"']""", " ", text).split()
        pairs = zip(squares[::2], squares[1::2], strict=True)
        return tuple(sorted((whole(foot), whole(head)) for foot, head in pairs))


@dataclass(frozen=True)
class Rules(Parameters):
    """A board. The defaults are those of Chutes and Ladders."""

    TITLE = "Snakes and ladders"
    LIMITS = f"The squares times the number of different faces may be at most {MAX_MOVES:,}."

    squares: int = parameter(100, Whole(2, MAX_SQUARES), "The last square. Play starts on 0.")
    jumps: tuple[tuple[int, int], ...] = parameter(
        CHUTES_AND_LADDERS, Jumps(), "Snakes and ladders, as from:to. A turn takes one at most."
    )
    die: tuple[int, ...] = parameter((1, 2, 3, 4, 5, 6), Faces(0), "Equally likely faces.")
    landing: Landing = parameter(
        "exact",
        OneOf(Landing, "is wasted", "finishes", "bounces back"),
        "exact: too high a roll is wasted. overshoot: it finishes. "
        "bounce: the excess is walked back, no further than the start.",
    )

    def _check(self) -> None:
        feet = [foot for foot, _ in self.jumps]
        for foot, head in self.jumps:
            if not (0 < foot < self.squares and 0 <= head <= self.squares and foot != head):
                raise InputError(
                    f"The jump {foot}:{head} does not fit {self.squares} squares. A jump goes from "
                    f"a square 1 to {self.squares - 1} to another square 0 to {self.squares}. "
                    "Give jumps for this board, or none.",
                    "jumps",
                )
            if feet.count(foot) > 1:
                raise InputError(f"Two jumps start on square {foot}.", "jumps")
        if self.squares * len(set(self.die)) > MAX_MOVES:
            most = MAX_MOVES // len(set(self.die))
            raise InputError(f"With this die the board may have {most} squares at most.", "squares")


def chain(rules: Rules) -> Chain:
    """One player's game. The state is the square."""
    jumps, last = dict(rules.jumps), rules.squares

    def move(square: int, face: int) -> int:
        target = square + face
        if target > last:
            match rules.landing:
                case "exact":
                    return square
                case "overshoot":
                    target = last
                case "bounce":
                    excess = target - last
                    target = max(0, last - excess)
        return jumps.get(target, target)

    return Chain(0, lambda square: [(move(square, face), 1) for face in rules.die if square < last])
