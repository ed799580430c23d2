"""The rules of Pig."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal

from dicebook import Choice, Game, dice, rule
from dicebook.games.pig.turn import HOLD, ROLL, Turn

MAX_TARGET, MAX_ROUNDS = 250, 50
MAX_TARGET_WITH_TWO, MAX_ROUNDS_WITH_TWO = 120, 20  # dice
FINISHED = "finished"
BAND = 4  # points for each round. A class tallies its scores in bands that are so wide
BANDS = 5


def band(score: int, rounds: int) -> str:
    width = BAND * rounds
    low = width * min(score // width, BANDS - 1)
    if not low:
        return f"under {width}"
    return f"{low} or more" if low == width * (BANDS - 1) else f"{low} to {low + width - 1}"


class PigRules(Game):
    """The bare game. `Pig` adds its board, its words and its solver."""

    dice: Literal["d6", "2d6"] = rule(
        "d6",
        label="Dice",
        help="With 2d6, one 1 loses the turn's points, and two 1s lose the whole score.",
        options={"d6": "one die", "2d6": "two dice, and a double 1 loses everything"},
    )
    target: int = rule(
        100, label="Points to win", help="The first to reach this wins.", low=1, high=MAX_TARGET
    )
    players: int = rule(
        2, label="Players", help="1 or 2. Alone, you try to finish in few turns.", low=1, high=2
    )
    rounds: int = rule(
        0, label="Rounds", help="0 for a race. Otherwise play for a score.", low=0, high=MAX_ROUNDS
    )
    hold_at: int = rule(
        20, label="Hold at", help="A habit to compare with best play.", low=1, high=MAX_TARGET
    )

    LIMITS = (
        "The work in a race grows as the cube of the target. With two dice, the target may be "
        f"{MAX_TARGET_WITH_TWO} at most, and there may be {MAX_ROUNDS_WITH_TWO} rounds."
    )
    presets: ClassVar = {
        "Pig to 100": {},
        "Quick Pig": {"target": 50},
        "Greedy Pig": {"rounds": 5},
        "SKUNK": {"rounds": 5, "dice": "2d6"},
        "Solitaire": {"players": 1},
    }

    @property
    def is_race(self) -> bool:
        return self.players == 2 and not self.rounds

    def unused(self) -> Iterable[str]:
        return ("target", "players") if self.rounds else ()

    def check(self) -> None:
        if self.dice == "2d6" and self.rounds > MAX_ROUNDS_WITH_TWO:
            raise ValueError(f"With two dice, `rounds` may be {MAX_ROUNDS_WITH_TWO} at most.")
        if self.dice == "2d6" and not self.rounds and self.target > MAX_TARGET_WITH_TWO:
            raise ValueError(f"With two dice, `target` may be {MAX_TARGET_WITH_TWO} at most.")

    def start(self) -> Turn:
        return Turn()

    def rolls(self, turn: Any) -> Mapping[tuple[int, ...], int]:
        return {} if self.is_over(turn) else self._throws

    def move(self, turn: Any, roll: tuple[int, ...]) -> Turn | Choice:
        player, score, other, total, turns = turn
        if 1 in roll:
            return self._banked(turn, 0 if roll == (1, 1) else score)
        total += sum(roll)
        if not self.rounds and score + total >= self.target:
            return Turn(player, score + total, other, 0, turns + (not self.is_race))
        rolling = Turn(player, score, other, total, turns)
        return Choice({ROLL: rolling, HOLD: self._banked(turn, score + total)}, player == 1)

    def payoff(self, end: Any) -> int:
        if self.rounds:
            return int(end.score)
        return int(end.player == 0 if self.is_race else -end.turns)

    def is_over(self, turn: Turn) -> bool:
        return turn.turns == self.rounds if self.rounds else turn.score >= self.target

    def _banked(self, turn: Turn, score: int) -> Turn:
        if self.is_race:
            return Turn(1 - turn.player, turn.other, score)
        return Turn(score=score, turns=turn.turns + 1)

    def describe(self, turn: Any) -> str:
        if not self.is_over(turn):
            whose = "your opponent's turn" if turn.player else "your turn"
            return whose if self.is_race else f"turn {turn.turns + 1}"
        if self.rounds:
            return band(turn.score, self.rounds)
        return ("first", "second")[turn.player] if self.is_race else FINISHED

    def describe_roll(self, roll: tuple[int, ...]) -> str:
        return " and ".join(map(str, roll))

    def describe_move(self, turn: Any, roll: tuple[int, ...]) -> str:
        whose = "Your opponent's" if turn.player else "Your"
        if roll == (1, 1):
            return f"{whose} turn is over, and the whole score is lost."
        if 1 in roll:
            return f"{whose} turn is over, and scores nothing."
        return f"{whose} total for this turn is {turn.total + sum(roll)}."

    @cached_property
    def _throws(self) -> dict[tuple[int, ...], int]:
        return dice.throws(self.dice)
