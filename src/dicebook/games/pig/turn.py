"""One turn of Pig, and the risk in each roll."""

from collections import Counter, defaultdict
from collections.abc import Iterable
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

    gains: tuple[tuple[int, int], ...]  # points, and ways. No number between the ends is missing
    bust: int  # the turn's points are lost
    wipe: int  # the whole score is
    ways: int


@cache
def risk_of(thrown: str) -> Risk:
    gains: Counter[int] = Counter()
    ones: Counter[int] = Counter()
    for throw in dice.throws(thrown):
        ones[throw.count(1)] += 1
        gains[sum(throw)] += 1 not in throw
    return Risk(tuple(sorted((+gains).items())), ones[1], ones[2], ones.total())


def follow(risk: Risk, rolling: Iterable[int], whole: int) -> tuple[dict[int, int], int]:
    """A turn that rolls on these totals, lowest first. A certainty is `whole`; parts round down.

    It gives the chance of stopping on each other total, and the mean number of rolls. Each of those
    rolls runs the same risk, so that also gives the chance of a 1.
    """
    reached, rolls = defaultdict(int, {0: whole}), 0
    for total in rolling:
        if chance := reached.pop(total, 0):
            rolls += chance
            for gain, ways in risk.gains:
                reached[total + gain] += chance * ways // risk.ways
    return reached, rolls
