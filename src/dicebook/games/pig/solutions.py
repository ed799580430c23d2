"""The answers for each form of Pig: a race, one player alone, and so many rounds."""

from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any

from dicebook import Choice, optimise
from dicebook.games.pig import habit
from dicebook.games.pig.race import Race, race
from dicebook.games.pig.rounds import Rounds, mean_with_habit
from dicebook.games.pig.rules import BANDS, FINISHED, PigRules, band, band_width
from dicebook.games.pig.turn import HOLD, ROLL, Risk, Turn, risk_of
from dicebook.games.shortcut import Measure, Quantity, Result, Shortcut
from dicebook.words import decimal

PLACES = 10


class Best(Shortcut):
    """`holds(score, other, total, turns)` says whether best play holds."""

    RESULTS = (
        Result("win", "Player {} wins", "in a race, by seat, to 10 places", True, leads=True),
        Result("mean_turns", "Mean turns", "for one player, to 10 places", leads=True),
        Result("mean_score", "Mean score", "with `rounds`", leads=True),
        Result("habit", "With the habit", "the first player's result, if they hold at `hold_at`"),
    )
    INSTEAD = "Only a race for two has a limit to its states. Use `holds` or `mean_rolls`."
    has_choices = True
    win: list[Decimal] | None = None
    mean_turns: Decimal | None = None
    mean_score: Fraction | None = None
    habit: Any
    game: PigRules

    def most_states(self) -> float:
        return inf

    def remark(self) -> str:
        return f"The habit is to hold at {self.rules.hold_at}. The rest is for best play."

    @cached_property
    def risk(self) -> Risk:
        return risk_of(self.rules.dice, self.rules.bust)

    @cached_property
    def score(self) -> Quantity:
        return habit.score(self.game, self.risk)

    def holds(self, score: int = 0, other: int = 0, total: int = 0, turns: int = 0) -> bool:
        return self._holds(Turn(0, score, other, total, turns))

    def _holds(self, turn: Turn) -> bool:
        raise NotImplementedError

    def best(self, decision: Any) -> Any:
        return decision.options[HOLD if self._holds(decision.options[ROLL]) else ROLL]


class ForTwo(Best):
    RESULTS = (*Best.RESULTS[:-1], Best.RESULTS[-1]._replace(chance=True))
    MAX_LISTED = 100_000  # best play comes to few of them
    INSTEAD = "Use `win`, `holds` or `mean_rolls`, or try a `target` of 20."
    places, has_opponent = PLACES, True

    def most_states(self) -> int:
        """Either player, any score for the other, and each score with a total or at an ending."""
        target, most = self.rules.target, self.risk.gains[-1][0]
        return int(target**2 * (target + 1) + 2 * most * target)

    @cached_property
    def win(self) -> list[Decimal]:  # type: ignore[override]
        return [self.decimal(chance) for chance in self.chances().values()]

    @cached_property
    def habit(self) -> Decimal:
        from_there_up = -1 << self.rules.hold_at
        return self.decimal(self._race.against_best(lambda *scores: from_there_up))

    @cached_property
    def mean_rolls(self) -> Fraction:
        return self._race.mean_rolls

    def chances_from(self, turn: Any) -> dict[str, Fraction]:
        chance = self._race.chance(turn)
        first = 1 - chance if turn.player else chance
        return {"first": first, "second": 1 - first}

    def _holds(self, turn: Turn) -> bool:
        return self._race.holds(turn)

    @cached_property
    def _race(self) -> Race:
        return race(self.risk, self.rules.target)


class Alone(Best):
    """This is small enough for the engine, if the turns are charged for and not counted."""

    places, measure = PLACES, Measure("mean number of turns", is_cost=True)

    @cached_property
    def mean_turns(self) -> Decimal:  # type: ignore[override]
        return self._turns(self._quickest)

    @cached_property
    def habit(self) -> Decimal:
        hold_at = self.rules.hold_at
        return self._turns(self._solve(lambda _, total: [HOLD if total >= hold_at else ROLL]))

    @cached_property
    def length(self) -> Quantity:
        return habit.turns(self.game, self.risk)

    @cached_property
    def mean_rolls(self) -> Fraction:
        policy = self._quickest.policy
        played = self._solve(lambda *at: [policy[*at, True]], cost=lambda state: not state[2])
        return Fraction(self._turns(played)) * self.risk.ways / self.risk.deciding

    def chances_from(self, turn: Any) -> dict[str, Fraction]:
        return {FINISHED: Fraction(1)}

    def worth_from(self, turn: Any) -> Fraction:
        begun = turn.turns + bool(turn.total)
        return Fraction(self._quickest.value_of((turn.score, turn.total, False))) - int(begun)

    def _holds(self, turn: Turn) -> bool:
        return ROLL not in self._quickest.moves((turn.score, turn.total, True))

    @staticmethod
    def _turns(best: Any) -> Decimal:
        return Decimal(best.value).copy_abs()

    @cached_property
    def _quickest(self) -> Any:
        return self._solve(lambda score, total: [ROLL, HOLD])

    def _solve(self, moves: Any, cost: Any = lambda state: not state[1]) -> Any:
        def step(state: Any) -> Any:
            score, total, is_choosing = state
            if score + total >= self.rules.target:
                return []
            if is_choosing:
                after = {ROLL: (score, total, False), HOLD: (score + total, 0, False)}
                return Choice({move: after[move] for move in moves(score, total)})
            lost = [((score, 0, False), self.risk.bust), ((0, 0, False), self.risk.wipe)]
            safe = [((score, total + gain, True), ways) for gain, ways in self.risk.gains]
            return [(after, ways) for after, ways in lost + safe if ways]

        return optimise((0, 0, False), step, lambda end: 0, cost=cost, places=PLACES)


class InRounds(Best):
    measure, focus = Measure("mean score"), None

    @cached_property
    def mean_score(self) -> Fraction:  # type: ignore[override]
        return self._best.mean(self.rules.rounds, 0)

    @cached_property
    def habit(self) -> Fraction:
        return mean_with_habit(self.risk, self.rules.rounds, self.rules.hold_at)

    @cached_property
    def mean_rolls(self) -> Fraction:
        return self._spread[1]

    def quoted(self, outcome: str) -> str:
        return f"a score of {outcome}"

    def chances_from(self, turn: Any) -> dict[str, Fraction]:
        """Only the start is asked about, since in play the mean score says it all."""
        chances: dict[str, Fraction] = {}
        for score, chance in sorted(self._spread[0].items()):
            name = band(score, self.risk, self.rules.rounds)
            chances[name] = chances.get(name, Fraction()) + chance
        # A bolder player can reach a band that best play never does.
        every = (band(score, self.risk, self.rules.rounds) for score in self.lowest_scores())
        return {name: chances.get(name, Fraction()) for name in every}

    def chances(self) -> dict[str, Fraction]:
        return self.chances_from(Turn())

    def lowest_scores(self) -> list[int]:
        return [band_width(self.risk, self.rules.rounds) * n for n in range(BANDS)]

    def comparison(self) -> str:
        return (
            f"{self.BEST_PLAY} Its mean score is {decimal(self.mean_score)}. Each game is taken to "
            "have its own rolls: if the class shared them, it has really played only one."
        )

    def worth_from(self, turn: Any) -> Fraction:
        return self._best.rolling(self.rules.rounds - turn.turns, turn.score, turn.total)

    def _holds(self, turn: Turn) -> bool:
        return self._best.holds(self.rules.rounds - turn.turns, turn.score, turn.total)

    @cached_property
    def _best(self) -> Rounds:
        return Rounds(self.risk, self.rules.rounds)

    @cached_property
    def _spread(self) -> tuple[dict[int, Fraction], Fraction]:
        return self._best.spread()


def best_play(game: PigRules) -> Best:
    if game.rounds:
        return InRounds.of(game)
    return ForTwo.of(game) if game.is_race else Alone.of(game)
