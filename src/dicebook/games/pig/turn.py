"""One turn of Pig, and the risk in each roll."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from dicebook import dice

ROLL, HOLD = "Roll", "Hold"


class Turn(NamedTuple):
    """A state: someone is about to roll."""

    player: int = 0  # 0 for the first
    score: int = 0  # theirs, as the turn began
    other: int = 0  # the opponent's score
    total: int = 0  # for this turn so far
    turns: int = 0  # that are over. A race has no need to count them


class Risk(NamedTuple):
    """The ways for one roll to do each thing."""

    gains: tuple[tuple[int, int], ...]  # points above 0, lowest first, and their ways
    bust: int  # the turn's points are lost
    wipe: int  # the whole score is
    ways: int  # of every kind
    deciding: int  # all but a safe 0, which changes nothing, so that you simply roll again

    @property
    def gain(self) -> int:
        """The points from all the safe ways together."""
        return sum(points * ways for points, ways in self.gains)

    @property
    def bad(self) -> int:
        """The ways that end the turn."""
        return self.bust + self.wipe

    @property
    def balance(self) -> Fraction:
        """The total at which a roll gains as much as it loses, with nothing banked."""
        return Fraction(self.gain, self.bad)


@cache
def risk_of(thrown: str, bad_face: int) -> Risk:
    gains: Counter[int] = Counter()
    bad: Counter[int] = Counter()
    for throw, ways in dice.throws(thrown).items():
        bad[throw.count(bad_face)] += ways
        gains[sum(throw)] += ways * (bad_face not in throw)
    deciding = bad.total() - gains.pop(0, 0)
    return Risk(tuple(sorted((+gains).items())), bad[1], bad[2], bad.total(), deciding)


def follow(risk: Risk, rolling: Iterable[int], whole: int) -> tuple[dict[int, int], int]:
    """A turn that rolls on these totals, lowest first. A certainty is `whole`; parts round down.

    It gives the chance of stopping on each other total, and the mean number of rolls. Each of those
    rolls runs the same risk, so that also gives the chance of the bad face.
    """
    reached, rolls = defaultdict(int, {0: whole}), 0
    for total in rolling:
        if chance := reached.pop(total, 0):
            rolls += chance
            for gain, ways in risk.gains:
                reached[total + gain] += chance * ways // risk.deciding
    return reached, rolls * risk.ways // risk.deciding
