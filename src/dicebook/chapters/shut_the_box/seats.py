"""Several players take a turn each at a fresh box. The lowest sum wins, and a tie is split.

Each knows the scores so far, and plays for the largest share. All that matters to a player is the
score to beat, how many hold it, and how many are still to play; so solve the last seat for each of
those, which gives the seat before it its payoffs, and so on.
"""

from fractions import Fraction
from functools import cache
from math import factorial, inf
from typing import NamedTuple

from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.strategy import best_player, work_backwards


class Seats:
    def __init__(self, box: Box) -> None:
        self.box, self.player = box, best_player(box)
        self.scores = {position: box.score(position, "sum") for position in box.positions}
        self.shares_against = cache(self._shares_against)

    def shares(self, players: int) -> list[Fraction]:
        """Each seat's share of the wins."""
        return self.shares_against(inf, 0, players)[1:]

    def _shares_against(self, target: float, leaders: int, to_play: int) -> list[Fraction]:
        """The leaders' joint share, and then that of each player still to play."""
        if not to_play:
            return [Fraction(1)]
        # The shares are the digits of one integer, the mover's first, so that one pass finds them
        # all. Of moves that are equally good for the mover, it takes the best for the leaders.
        players = leaders + to_play
        whole: int = (factorial(players) * self.box.denominator) ** to_play
        base = whole * self.box.denominator + 1
        payoffs = dict.fromkeys(self.scores.values(), 0)
        for score in payoffs:
            for share in self._after(score, target, leaders, to_play - 1):
                payoffs[score] = payoffs[score] * base + int(share * whole)
        values = work_backwards(self.box, lambda end: payoffs[self.scores[end]], self.player)
        digits = [values[self.box.start] // base**place % base for place in range(to_play, -1, -1)]
        own, earlier, *later = (Fraction(digit, base - 1) for digit in digits)
        return [earlier, own, *later]

    def _after(self, score: int, target: float, leaders: int, to_play: int) -> list[Fraction]:
        """Once the mover has scored: their share, the old leaders', and the later players'."""
        if score > target:
            return [Fraction(0), *self.shares_against(target, leaders, to_play)]
        tied = leaders + 1 if score == target else 1
        joint, *later = self.shares_against(score, tied, to_play)
        return [joint / tied, joint - joint / tied, *later]


class Duel(NamedTuple):
    """Two players take a turn each; the lower sum wins, and a tie counts half."""

    first: Fraction  # the first player's share, with best play on both sides
    second_against: dict[int, Fraction]  # the second player's share, by each score that can be set


def duel(box: Box) -> Duel:
    """Solve the second player's game for each target; those give the first player's payoffs."""
    seats = Seats(box)
    targets = sorted({seats.scores[end] for end in box.reachable if box.can_end(end)})
    return Duel(seats.shares(2)[0], {t: seats.shares_against(t, 1, 1)[1] for t in targets})
