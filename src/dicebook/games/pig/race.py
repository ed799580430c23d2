"""Best play for two, in whole numbers, with a proved bound.

Only the chance at the start of each turn is kept, in a table by the two scores. A turn that banks
nothing hands the same scores back, so those two entries are solved together, highest scores first.
If a double can wipe out a score, every entry depends on the lowest ones, and the sweep is repeated.

The proof is the last pass, which works each entry out again from the rest, trying every move. If
none moves by more than a gap, none is wrong by more than that gap for each turn that is left.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from math import log
from operator import mul
from typing import NamedTuple

from dicebook.games.pig.turn import Risk, Turn, follow
from dicebook.games.shortcut import progress

LEAST_BITS = 88
SPARE_BITS = 60  # for ten places and for rounding, besides those that a long game uses up
ERROR = Fraction(1, 4 * 10**10)  # the most allowed: a quarter of the tenth place
MOST_TRIES = 60

Plan = int  # the totals to hold on, as bits
Table = list[list[int]]  # by the score of the player whose turn begins, and then the other's


class Ends(NamedTuple):
    """How a turn that follows a plan ends, in parts of `one`, a certainty."""

    lowest: int  # total that it banks
    held: list[int]  # the chance of banking that, and each total above it
    bust: int
    wipe: int
    rolls: int  # their mean number


class Side(NamedTuple):
    plans: Table
    values: Table


@lru_cache(maxsize=20_000)
def ends(risk: Risk, plan: Plan, needed: int, one: int) -> Ends:
    held, rolls = follow(risk, (total for total in range(needed) if not plan >> total & 1), one)
    banked = sorted(total for total in held if held[total] and total < needed) or [0]
    chances = [held.get(total, 0) for total in range(banked[0], banked[-1] + 1)]
    bust, wipe = (rolls * ways // risk.ways for ways in (risk.bust, risk.wipe))
    return Ends(banked[0], chances, bust, wipe, rolls)


def best_turn(risk: Risk, theirs: list[int], score: int) -> tuple[Plan, list[int]]:
    """The best plan, and the chance of losing if you roll on each total.

    `theirs` is the opponent's chance at the start of their turn, for each score that you may have.
    """
    low, high, every = risk.gains[0][0], risk.gains[-1][0] + 1, risk.deciding
    weights = [0] * (high - low)
    for gain, ways in risk.gains:
        weights[gain - low] = ways
    failing = risk.bust * theirs[score] + risk.wipe * theirs[0]
    holding = theirs[score:]
    plan, rolling, losing = 0, [], holding + [0] * high
    for total in reversed(range(len(holding))):
        roll = (failing + sum(map(mul, weights, losing[total + low : total + high]))) // every
        rolling.append(roll)
        if total and holding[total] < roll:
            plan |= 1 << total
        else:
            losing[total] = roll
    return plan, rolling[::-1]


class Race:
    def __init__(self, risk: Risk, target: int) -> None:
        self.risk, self.target = risk, target
        turns = self._most_turns()
        self.bits = max(LEAST_BITS, turns.bit_length() + SPARE_BITS)
        self.one = one = 1 << self.bits  # a certainty
        self.best = Side(self._table(0), self._table(one // 2))
        self._turn = lru_cache(maxsize=5_000)(self._best_turn)
        self._most_gap = one * ERROR // turns - target  # a pass rounds once for each total
        self._first_sweep()
        for _ in range(MOST_TRIES):
            if (gap := self._improve()) <= self._most_gap:
                return
            progress(1 + log(one // gap), 1 + log(one // self._most_gap))
            self._settle(self.best, self.best, -1, max(self._most_gap // 4, gap * gap // one))
        raise ValueError("Best play could not be proved for these rules. Try a lower target.")

    def chance(self, turn: Turn) -> Fraction:
        """That of the player who is about to roll."""
        return Fraction(self.one - self._turn(turn.score, turn.other)[1][turn.total], self.one)

    def holds(self, turn: Turn) -> bool:
        return bool(self.best.plans[turn.score][turn.other] >> turn.total & 1)

    def against_best(self, plan: Callable[[int, int], Plan]) -> Fraction:
        """The first player's chance with this plan for the scores, if the second plays best."""
        plans = [[plan(i, j) for j in range(self.target)] for i in range(self.target)]
        habit = Side(plans, [row[:] for row in self.best.values])
        rival = Side(self.best.plans, [row[:] for row in self.best.values])
        self._settle(habit, rival, -1, self._most_gap)
        return Fraction(habit.values[0][0], self.one)

    @cached_property
    def mean_rolls(self) -> Fraction:
        """Roughly."""
        rolls = Side(self.best.plans, self._table(0))
        self._settle(rolls, rolls, +1, self.one // 1_000)
        return Fraction(rolls.values[0][0], self.one)

    def _most_turns(self) -> int:
        """The mean, under any play: one player's own rolls must win if they make the target
        without the bad face, and the other has no more turns than that player has rolls.
        """
        whole = self.risk.deciding**self.target  # so that nothing is rounded
        made, rolls = follow(self.risk, range(self.target), whole)
        return 2 * (1 + rolls // sum(made.values()))

    def _table(self, entry: int) -> Table:
        return [[entry] * self.target for _ in range(self.target)]

    def _pairs(
        self, tell: Callable[[float], None] = lambda share: None
    ) -> Iterator[tuple[int, int]]:
        for high in reversed(range(self.target)):
            tell(1 - (high / self.target) ** 2)
            for low in reversed(range(high + 1)):
                yield high, low

    def _best_turn(self, score: int, other: int) -> tuple[Plan, list[int]]:
        return best_turn(self.risk, self.best.values[other], score)

    def _first_sweep(self) -> None:
        """Each pair tries a neighbour's plans, and improves on them. With one die that is all."""
        plans, last = self.best.plans, self.target - 1
        share = 0.05 if self.risk.wipe else 0.95
        for i, j in self._pairs(lambda done: progress(done * share, 1)):
            better = plans[i][min(j + 1, last)], plans[j][min(i + 1, last)]
            for _ in range(MOST_TRIES):
                plans[i][j], plans[j][i] = tried = better
                self._solve_pair(i, j, self.best, self.best, -1)
                if (better := (self._best_turn(i, j)[0], self._best_turn(j, i)[0])) == tried:
                    break

    def _improve(self) -> int:
        """Take the best plans for the values as they stand, and give the widest gap."""
        gap = 0
        for score, (plans, values) in enumerate(zip(*self.best, strict=True)):
            for other, value in enumerate(values):
                plans[other], losing = self._best_turn(score, other)
                gap = max(gap, abs(self.one - losing[0] - value))
        return gap

    def _settle(self, mine: Side, theirs: Side, sign: int, most_gap: int) -> None:
        """Find what fixed plans give: with a sign of -1, chances, and with +1, the rolls left."""
        sides = [(mine, theirs)] if mine is theirs else [(mine, theirs), (theirs, mine)]
        while True:
            moved = max(
                self._solve_pair(*pair, *who, sign) for pair in self._pairs() for who in sides
            )
            if moved <= most_gap or not self.risk.wipe:
                return

    def _solve_pair(self, i: int, j: int, mine: Side, theirs: Side, sign: int) -> int:
        """Solve x = a + by and y = c + dx, and say how far they moved."""
        a, b = self._equation(mine.plans[i][j], i, theirs.values[j], sign)
        c, d = self._equation(theirs.plans[j][i], j, mine.values[i], sign)
        x = (((a << self.bits) + b * c) << self.bits) // (self.one * self.one - b * d)
        y = c + (d * x >> self.bits)
        moved = max(abs(x - mine.values[i][j]), abs(y - theirs.values[j][i]))
        mine.values[i][j], theirs.values[j][i] = x, y
        return moved

    def _equation(self, plan: Plan, score: int, theirs: list[int], sign: int) -> tuple[int, int]:
        lowest, held, bust, wipe, rolls = ends(self.risk, plan, self.target - score, self.one)
        banked = theirs[score + lowest : score + lowest + len(held)]
        onward = (sum(map(mul, held, banked)) + wipe * theirs[0]) >> self.bits
        return (self.one if sign < 0 else rolls) + sign * onward, sign * bust


@lru_cache(maxsize=2)
def race(risk: Risk, target: int) -> Race:
    """It is kept, so that another habit can be tried at once."""
    return Race(risk, target)
