"""The rules of Pig."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from dicebook import Choice, Game, dice, rule
from dicebook.games.pig.turn import HOLD, ROLL, Risk, Turn, risk_of

MAX_TARGET, MAX_ROUNDS = 250, 50
MAX_TARGET_WITH_TWO, MAX_ROUNDS_WITH_TWO = 120, 20  # dice
MAX_FACE = 20  # and the most faces
MAX_IN_ROUNDS = 1_500  # a die's safe faces, added up, times the rounds
FINISHED = "finished"
BANDS = 5  # a class tallies its scores in so many


class PigDice:
    """Reads the dice, and gives them one spelling: `1D6` is `d6`, and `d6+d6` is `2d6`."""

    allowed = (
        f"2d6, or one die such as d10 or d{{0,1,2,3}}, with up to {MAX_FACE} faces, "
        f"each a whole number from 0 to {MAX_FACE}"
    )

    def read(self, value: Any) -> str:
        with suppress(ValueError):
            die, *others = dice.faces(value)
            if len(die) <= MAX_FACE and all(face in range(MAX_FACE + 1) for face in die):
                is_plain = sorted(die) == list(range(1, len(die) + 1))
                if not others:
                    return f"d{len(die)}" if is_plain else f"d{{{','.join(map(str, sorted(die)))}}}"
                if is_plain and len(die) == 6 and others == [die]:
                    return "2d6"
        raise ValueError


def band_width(risk: Risk, rounds: int) -> int:
    return max(2, round(risk.balance / BANDS)) * rounds


def band(score: int, risk: Risk, rounds: int) -> str:
    width = band_width(risk, rounds)
    low = width * min(score // width, BANDS - 1)
    if not low:
        return f"under {width}"
    return f"{low} or more" if low == width * (BANDS - 1) else f"{low} to {low + width - 1}"


class PigRules(Game):
    """The bare game. `Pig` adds its board, its words and its solver."""

    dice: str = rule(
        "d6",
        label="Dice",
        help="Try d10, or list the faces. With 2d6, two bad faces lose the whole score.",
        kind=PigDice(),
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
        20,
        label="Hold at",
        help="A habit to compare with best play.",
        low=1,
        high=MAX_TARGET,
        spoiler=True,
    )
    bust: int = rule(1, label="Bad face", help="It loses the turn's points.", low=0, high=MAX_FACE)

    LIMITS = (
        "The work in a race grows as the cube of the target. With two dice, the target may be "
        f"{MAX_TARGET_WITH_TWO} at most, and there may be {MAX_ROUNDS_WITH_TWO} rounds. With one, "
        f"the rounds times the sum of its safe faces may be {MAX_IN_ROUNDS:,} at most."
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

    @property
    def bust_in_words(self) -> str:
        return f"{'an' if self.bust in (8, 11, 18) else 'a'} {self.bust}"

    def unused(self) -> Iterable[str]:
        return ("target", "players") if self.rounds else ()

    def check(self) -> None:
        die = dice.faces(self.dice)[0]
        if self.bust not in die:
            raise ValueError(
                f"`bust` must be a face of the die, and {self.dice} has no {self.bust}."
            )
        if not (safe := sum(face for face in die if face != self.bust)):
            raise ValueError("Nobody could ever score. `dice` needs a safe face that is above 0.")
        if self.rounds * safe > MAX_IN_ROUNDS:
            raise ValueError(f"With this die, `rounds` may be {MAX_IN_ROUNDS // safe} at most.")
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
        if self.bust in roll:
            return self._banked(turn, 0 if roll.count(self.bust) == 2 else score)
        total += sum(roll)
        if not total:  # after a safe 0, there is still nothing to hold
            return Turn(*turn)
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
            return band(turn.score, risk_of(self.dice, self.bust), self.rounds)
        return ("first", "second")[turn.player] if self.is_race else FINISHED

    def describe_roll(self, roll: tuple[int, ...]) -> str:
        return " and ".join(map(str, roll))

    def describe_move(self, turn: Any, roll: tuple[int, ...]) -> str:
        who, has = ("Your opponent", "has") if turn.player else ("You", "have")
        if roll.count(self.bust) == 2:
            return f"{who} rolled {{roll}}, and {has} lost the whole score."
        if self.bust in roll:
            return f"{who} rolled {{roll}}, so the turn ends with nothing."
        return f"{who} rolled {{roll}}, and {has} {turn.total + sum(roll)} this turn."

    @cached_property
    def _throws(self) -> dict[tuple[int, ...], int]:
        return dice.throws(self.dice)
