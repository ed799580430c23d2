"""The rules of a game in which two players share out the results of a roll."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import prod
from typing import Any, ClassVar, Literal, NamedTuple

from dicebook import Game, dice, rule
from dicebook.games.is_it_fair import results
from dicebook.games.is_it_fair.results import MAX_DICE, MAX_RESULTS, Claim, Combine
from dicebook.words import listing

MOST = 1_000  # rolls in a match, or points
MOST_SHOWN = 2_000  # throws. With more, a roll is known only by its result
FIRST, SECOND, NOBODY = range(3)


class Shares(NamedTuple):
    """The ways to roll that score for each."""

    first: int
    second: int
    nobody: int


class Score(NamedTuple):
    first: int = 0
    second: int = 0
    rolls: int = 0  # a race to a target has no need to count them


class FairRules(Game):
    """The bare game. `IsItFair` adds its board, its words and its solver."""

    dice: str = rule(
        "2d6",
        label="Dice",
        help="The dice, such as 2d6, d4+d8 or 2d6-d6, or with their own faces: 2d{1,1,2,3}.",
    )
    combine: Combine = rule(
        "difference",
        label="The result is",
        help="How the result is found from the dice. With higher, each player has one of two dice.",
        options={
            "sum": "the sum",
            "difference": "the difference: highest less lowest",
            "product": "the product",
            "max": "the highest face",
            "min": "the lowest face",
            "higher": "a duel: one die each, and the higher scores",
        },
    )
    first: tuple[int, ...] | Literal["even", "odd", "prime"] = rule(
        (0, 1, 2),
        label="First player scores on",
        help="What the first player scores on: some results, or even, odd or prime.",
    )
    second: Claim = rule(
        "rest",
        label="Second player scores on",
        help="What the second player scores on, or rest for all the other results.",
    )
    points: tuple[int, ...] = rule(
        (1, 1),
        label="Points",
        help="The points that each player scores, as in 1,2.",
        low=1,
        high=MOST,
    )
    rounds: int = rule(1, label="Rolls in a game", help="Most points wins.", low=1, high=MOST)
    target: int = rule(
        0, label="Or race to", help="The points needed to win, or 0 for no race.", low=0, high=MOST
    )
    throws: int = rule(
        1,
        label="Throws each",
        help="How often each die is thrown in a duel, to give a total.",
        low=1,
        high=MAX_DICE,
    )

    LIMITS = f"There may be {MAX_DICE} dice, with {MAX_RESULTS:,} different results."
    presets: ClassVar = {
        "Dice differences": {},
        "Odds and evens": {"combine": "sum", "first": "odd"},
        "Multiplication game": {"combine": "product", "first": "odd"},
        "Race to 15": {"combine": "product", "first": "odd", "points": [3, 1], "target": 15},
        "Primes": {"combine": "sum", "first": "prime"},
        "Grime dice": {"dice": "d{3,3,3,3,3,6}+d{2,2,2,5,5,5}", "combine": "higher"},
        "Efron dice": {"dice": "d{0,0,4,4,4,4}+d{3,3,3,3,3,3}", "combine": "higher"},
    }

    @property
    def is_duel(self) -> bool:
        return self.combine == "higher"

    @cached_property
    def faces(self) -> list[list[int]]:
        return results.faces_of(self.dice)

    @property
    def takes_away(self) -> bool:
        return len(self.faces) > 1 and any(sign == "-" for sign, _ in dice.as_written(self.dice))

    @cached_property
    def ways(self) -> dict[int, int]:
        """In a duel the result is 1, −1 or 0, as the first total is higher, lower or the same."""
        if not self.is_duel:
            return results.ways_of(self.dice, self.combine)
        ways: Counter[int] = Counter()
        for roll, count in self._rolls.items():
            ways[self.result(roll)] += count
        return {result: ways[result] for result in (1, -1, 0) if ways[result]}

    @cached_property
    def claims(self) -> tuple[set[int], set[int]]:
        if self.is_duel:
            return {1}, {-1}
        first = results.claimed(self.first, set(self.ways))
        second = results.claimed(self.second, set(self.ways))
        return first, second - first if self.second == "rest" else second

    @cached_property
    def shares(self) -> Shares:
        ways = [0, 0, 0]
        for result, count in self.ways.items():
            ways[self.owner(result)] += count
        return Shares(*ways)

    def result(self, roll: int | tuple[int, ...]) -> int:
        return roll if isinstance(roll, int) else results.RESULT[self.combine](roll)

    def owner(self, result: int) -> int:
        if result in self.claims[FIRST]:
            return FIRST
        return SECOND if result in self.claims[SECOND] else NOBODY

    def unused(self) -> Iterable[str]:
        unused = ["first", "second"] if self.is_duel else ["throws"]
        return [*unused, "rounds"] if self.target else unused

    def check(self) -> None:
        if self.takes_away and self.combine != "sum":
            raise ValueError(
                "A die can be taken away only from a sum. Write `dice` with + in place of the "
                "minus sign, or give `combine sum`."
            )
        if len(self.points) != 2:
            raise ValueError("Give two numbers for `points`: the first player's, and the second's.")
        if both := sorted(self.claims[FIRST] & self.claims[SECOND]):
            raise ValueError(
                f"Both players have been given {listing(both[:9])}, but a result can score for "
                "only one. Change `second` or `first`."
            )
        if self.shares.nobody == sum(self.shares):
            change = "`dice`" if self.is_duel else "`first` or `second`"
            raise ValueError(f"No roll scores for either player. Change {change}.")

    def start(self) -> Score:
        return Score()

    def rolls(self, score: Any) -> Mapping[Any, int]:
        return {} if self.is_over(score) else self._rolls

    def move(self, score: Any, roll: Any) -> Score:
        owner = self.owner(self.result(roll))
        return Score(
            score.first + self.points[FIRST] * (owner == FIRST),
            score.second + self.points[SECOND] * (owner == SECOND),
            0 if self.target else score.rolls + 1,
        )

    def is_over(self, score: Score) -> bool:
        return max(score[:2]) >= self.target if self.target else score.rolls == self.rounds

    def describe(self, score: Any) -> str:
        if self.is_over(score):
            if score.first == score.second:
                return "draw"
            return "first" if score.first > score.second else "second"
        if self.target:
            return f"a race to {self.target}"
        return f"roll {score.rolls + 1} of {self.rounds}" if self.rounds > 1 else "one roll decides"

    def describe_roll(self, roll: Any) -> str:
        return str(roll) if isinstance(roll, int) else listing(map(str, roll))

    @cached_property
    def _rolls(self) -> Mapping[Any, int]:
        if self.is_duel:
            return results.duels(self.dice, self.throws)
        if prod(len(set(die)) for die in self.faces) > MOST_SHOWN:
            return self.ways
        return dice.throws(self.dice)
