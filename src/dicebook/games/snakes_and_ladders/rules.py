"""The rules of snakes and ladders."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from dicebook import Game, rule
from dicebook.games.shortcut import SEATS
from dicebook.games.snakes_and_ladders.track import (
    CHUTES_AND_LADDERS,
    MAX_MOVES,
    MAX_SQUARES,
    Jumps,
    Landing,
    Track,
)

MAX_FACES = 100
FINISHED = "finished"
MAX_LENGTH = 400_000  # squares × the mean number of turns

Position = tuple[tuple[int, ...], int]  # each player's square, and who is to roll


class SnakesRules(Game):
    """The bare game. `SnakesAndLadders` adds its board, its words and its solver."""

    squares: int = rule(100, label="Last square", help="Play starts on 0.", low=2, high=MAX_SQUARES)
    jumps: Jumps = rule(
        CHUTES_AND_LADDERS,
        label="Snakes and ladders",
        help="Write 4:14 for a jump from square 4 to square 14. A roll takes one jump at most.",
    )
    die: tuple[int, ...] = rule(
        (1, 2, 3, 4, 5, 6),
        label="Faces of the die",
        help="The faces of the die, or a die such as d8.",
        low=0,
        high=100,
    )
    landing: Landing = rule(
        "exact",
        label="A roll that is too high",
        help="exact: too high a roll is wasted. overshoot: it finishes. "
        "bounce: the excess is walked back, no further than the start.",
        options={"exact": "is wasted", "overshoot": "finishes", "bounce": "bounces back"},
    )
    players: int = rule(
        2, label="Players", help="How many players. Counters may share a square.", low=1, high=60
    )
    again: tuple[int, ...] = rule(
        (), label="Roll again on", help="The faces to roll again on, such as 6.", low=0, high=100
    )

    LIMITS = (
        f"The squares times the number of different faces may be at most {MAX_MOVES:,}, and the "
        f"squares times the mean number of turns at most {MAX_LENGTH:,}. Every square that can be "
        "reached must have a way to the finish."
    )
    presets: ClassVar = {
        "Chutes and Ladders": {},
        "Six rolls again": {"again": [6], "landing": "bounce"},
        "Small board": {
            "squares": 30,
            "jumps": "3:22,5:8,11:26,20:29,17:4,19:7,21:9,27:1",
            "landing": "overshoot",
        },
        "Design your own": {"squares": 36, "jumps": []},
    }

    @cached_property
    def track(self) -> Track:
        return Track(self.squares, self.jumps, self.die, self.landing)

    def check(self) -> None:
        if not 0 < len(self.die) <= MAX_FACES:
            raise ValueError(f"Give from 1 to {MAX_FACES} numbers for `die`.")
        if fault := self.track.fault():
            raise ValueError(f"{fault[1]} Change `{fault[0]}`.")
        for face in set(self.again) - set(self.die):
            raise ValueError(f"The die has no {face}. Change `again` or `die`.")
        if set(self.again) == set(self.die):
            raise ValueError("If every face gives another roll, no turn ends. Change `again`.")
        if traps := self.track.traps:
            trap = min(traps)
            who = f"A player who reaches square {trap}" if trap else "A player"
            furthest = max(self.track.reached(trap))
            raise ValueError(
                f"This board cannot be finished. {who} can never get beyond square {furthest}. "
                f"Change {'`jumps`, ' * bool(self.jumps)}`die` or `landing`."
            )

    def start(self) -> Position:
        return (0,) * self.players, 0

    def rolls(self, position: Any) -> Mapping[int, int]:
        return {} if self.squares in position[0] else self._faces

    def move(self, position: Any, face: int) -> Position:
        squares, mover = position
        moved = (*squares[:mover], self.track.after(squares[mover], face), *squares[mover + 1 :])
        return moved, mover if face in self.again else (mover + 1) % self.players

    def describe(self, position: Any) -> str:
        squares, mover = position
        if self.squares in squares:
            return SEATS[squares.index(self.squares)] if self.players > 1 else FINISHED
        if self.players == 1:
            return f"square {squares[0]}"
        return f"the {SEATS[mover]} player to roll"

    def describe_move(self, position: Any, face: int) -> str:
        squares, mover = position
        landed, end = (
            self.track.landed(squares[mover], face),
            self.track.after(squares[mover], face),
        )
        went = f"moves to {end}"
        if landed is None:
            went = f"stays on {end}, since that is too high"
        elif end != landed:
            went = f"lands on {landed}, and {'climbs' if end > landed else 'slides down'} to {end}"
        more = " That earns another roll." if face in self.again and end < self.squares else ""
        return f"The {SEATS[mover]} player {went}.{more}"

    @cached_property
    def _faces(self) -> Counter[int]:
        return Counter(self.die)
