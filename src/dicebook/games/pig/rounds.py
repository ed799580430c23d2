"""So many turns for the highest mean score, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from dicebook.games.pig.turn import Risk, follow
from dicebook.games.shortcut import progress


@cache
def _ends(risk: Risk, rolling: frozenset[int]) -> tuple[dict[int | None, Fraction], Fraction]:
    """The chance of banking each total, or None for a wiped score; and the mean number of rolls."""
    whole = risk.deciding ** len(rolling)  # so that nothing is rounded
    held, parts = follow(risk, sorted(rolling), whole)
    rolls = Fraction(parts, whole)
    lost = {0: rolls * risk.bust / risk.ways, None: rolls * risk.wipe / risk.ways}
    return lost | {total: Fraction(chance, whole) for total, chance in held.items()}, rolls


def mean_with_habit(risk: Risk, rounds: int, hold_at: int) -> Fraction:
    """Every turn is played alike, so each adds the same mean to whatever score survives it."""
    banked, _ = _ends(risk, frozenset(range(hold_at)))
    gain = sum(total * chance for total, chance in banked.items() if total)
    return sum((gain * (1 - banked[None]) ** later for later in range(rounds)), Fraction())


class Rounds:
    """Best play."""

    def __init__(self, risk: Risk, rounds: int) -> None:
        self.risk, self.rounds = risk, rounds
        self._turns: dict[tuple[int, int], dict[int, Fraction]] = {}

    def mean(self, left: int, score: int) -> Fraction:
        """The final score, with so many turns to come."""
        if not left:
            return Fraction(score)
        if not self.risk.wipe and (left, score) != (1, 0):  # then every turn is like the last
            return score + left * self.mean(1, 0)
        return self.rolling(left, score, 0)

    def rolling(self, left: int, score: int, total: int) -> Fraction:
        """The same, if you roll on this total. `left` counts this turn."""
        worths = self._turn(left, score)
        return worths[total] if total in worths else self._roll(left, score, total, worths)

    def holds(self, left: int, score: int, total: int) -> bool:
        return total not in self._plan(left, score)

    def spread(self) -> tuple[dict[int, Fraction], Fraction]:
        """The chance of each final score, and the mean number of rolls."""
        scores, rolls = {0: Fraction(1)}, Fraction()
        for left in range(self.rounds, 0, -1):
            progress((self.rounds - left) ** 3, self.rounds**3)
            before, scores = scores, defaultdict(Fraction)
            for score, chance in before.items():
                banked, rolled = _ends(self.risk, frozenset(self._plan(left, score)))
                rolls += chance * rolled
                for total, share in banked.items():
                    scores[0 if total is None else score + total] += chance * share
        return scores, rolls

    def _plan(self, left: int, score: int) -> dict[int, Fraction]:
        return self._turn(left, score) if self.risk.wipe else self._turn(1, 0)

    def _turn(self, left: int, score: int) -> dict[int, Fraction]:
        """The totals to roll on, each with what that is worth."""
        if (left, score) not in self._turns:
            worths: dict[int, Fraction] = {}
            for total in reversed(range(self._too_risky(left, score))):
                if 0 < total < self.risk.gains[0][0]:
                    continue
                roll = self._roll(left, score, total, worths)
                if not total or roll >= self.mean(left - 1, score + total):
                    worths[total] = roll
            self._turns[left, score] = worths
        return self._turns[left, score]

    def _roll(self, left: int, score: int, total: int, worths: dict[int, Fraction]) -> Fraction:
        every = self.risk.bust * self.mean(left - 1, score)
        every += self.risk.wipe * self.mean(left - 1, 0)
        for gain, ways in self.risk.gains:
            more = total + gain
            every += ways * (worths[more] if more in worths else self.mean(left - 1, score + more))
        return every / self.risk.deciding

    def _too_risky(self, left: int, score: int) -> int:
        """A total at which a roll is sure to lose more than it gains, as it is at any higher one.

        A point is worth at most its chance of surviving one roll in each later turn.
        """
        risk, total = self.risk, 1
        most = risk.gain * Fraction(risk.ways - risk.wipe, risk.ways) ** (left - 1)
        floor = risk.bust * self.mean(left - 1, score) + risk.wipe * self.mean(left - 1, 0)
        while risk.bad * self.mean(left - 1, score + total) - floor <= most:
            total += 1
        return total
