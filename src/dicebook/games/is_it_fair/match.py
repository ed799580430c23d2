"""Who wins a match, from the ways that each player can score on one roll."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, repeat
from math import ceil, comb, prod
from operator import mul
from typing import Any

from dicebook.games.is_it_fair.rules import FairRules, Shares
from dicebook.games.shortcut import Quantity, Shortcut, lengths_from


def most_points(
    shares: Shares, points: tuple[int, ...], rolls: int, lead: int = 0
) -> list[Fraction]:
    """The chances of a win for each, and a draw.

    If the first player scores on all but `rest` of the rolls, they win when the second scores on at
    most `most` of those. Each `rest` takes its count of that from the one before, which is far
    quicker than adding up every pair of scores.
    """
    p, q, r = shares
    qs, rs = (list(accumulate(repeat(ways, rolls), mul, initial=1)) for ways in (q, r))

    def second_scores(times: int, rest: int) -> int:
        return comb(rest, times) * qs[times] * rs[rest - times] if 0 <= times <= rest else 0

    wins = draws = ahead = 0
    most = -1
    for rest in range(rolls + 1):
        ahead = ahead * (q + r) - q * second_scores(most, rest - 1)
        to_beat = lead + (rolls - rest) * points[0]
        before, most = most, max(-1, min(rolls, (to_beat - 1) // points[1]))
        ahead += sum(second_scores(times, rest) for times in range(before + 1, most + 1))
        ahead -= sum(second_scores(times, rest) for times in range(most + 1, before + 1))
        level = second_scores(most + 1, rest) if to_beat == (most + 1) * points[1] else 0
        wins = wins * p + comb(rolls, rest) * ahead
        draws = draws * p + comb(rolls, rest) * level
    every = sum(shares) ** rolls
    return [Fraction(ways, every) for ways in (wins, every - wins - draws, draws)]


def first_to(p: int, q: int, mine: int, theirs: int) -> tuple[Fraction, Fraction]:
    """The chance of scoring `mine` times, in p ways, before a rival does `theirs` times, in q.

    With it comes the part that those wins add to the mean number of rolls that score. The winner
    scores last, after the rival has k times. Rolls that score nothing can be ignored.
    """
    wins, rolls, ways = 0, 0, p**mine
    for k in range(theirs):
        wins, rolls = wins * (p + q) + ways, rolls * (p + q) + (mine + k) * ways
        ways = ways * q * (mine + k) // (k + 1)
    every = (p + q) ** (mine + theirs - 1)
    return Fraction(wins, every), Fraction(rolls, every)


class Match(Shortcut):
    INSTEAD = "Use `outcomes` or `mean_rolls`, or try fewer `rounds` or a lower `target`."
    game: FairRules

    def most_states(self) -> int:
        if self.game.target:
            return prod(times + 1 for times in self.needed(self.game.start()))
        return comb(self.game.rounds + sum(map(bool, self.game.shares)), self.game.rounds)

    def chances_from(self, score: Any) -> dict[str, Fraction]:
        game = self.game
        if game.target:
            first, _ = first_to(game.shares.first, game.shares.second, *self.needed(score))
            return {"first": first, "second": 1 - first}
        left, lead = game.rounds - score.rolls, score.first - score.second
        chances = most_points(game.shares, game.points, left, lead)
        return dict(zip(("first", "second", "draw"), chances, strict=True))

    @cached_property
    def mean_rolls(self) -> Fraction:
        if not self.game.target:
            return Fraction(self.game.rounds)
        (p, q, r), (mine, theirs) = self.game.shares, self.needed(self.game.start())
        scoring = first_to(p, q, mine, theirs)[1] + first_to(q, p, theirs, mine)[1]
        return scoring * (p + q + r) / (p + q)

    @cached_property
    def length(self) -> Quantity | None:
        (p, q, r), (mine, theirs) = self.game.shares, self.needed(self.game.start())
        if not self.game.target or not (r or (p and q and mine * theirs > 1)):
            return None

        def chances() -> dict[int, float]:
            """Settle first how many of the rolls score, and then wait for each of those."""
            scoring: dict[int, float] = defaultdict(float)
            for wins, losses, needed, spare in ((p, q, mine, theirs), (q, p, theirs, mine)):
                for k in range(spare):
                    ways = comb(needed + k - 1, k) * wins**needed * losses**k
                    scoring[needed + k] += ways / (p + q) ** (needed + k)
            idle = r / (p + q + r)
            return lengths_from(scoring, lambda n: [(n - 1, 1 - idle), (n, idle)] if n else [])

        about = "the rolls in one whole game, counting any that score nothing"
        return Quantity("Rolls", about, chances, self.mean_rolls)

    def needed(self, score: Any) -> list[int]:
        """How many more times each player must score, in a race."""
        pairs = zip(score[:2], self.game.points, strict=True)
        return [ceil(Fraction(self.game.target - has, points)) for has, points in pairs]
