"""The answers for a game of River Crossing."""

from collections import Counter
from fractions import Fraction
from functools import cached_property, partial
from math import inf, prod
from typing import Any

from dicebook.games.river_crossing import waiting
from dicebook.games.river_crossing.rules import RiverRules
from dicebook.games.river_crossing.waiting import Placing
from dicebook.games.shortcut import Quantity, Result, Shortcut


class Crossing(Shortcut):
    RESULTS = (
        *Shortcut.RESULTS,
        Result("mean_to_clear", "Mean rolls to clear", "for `counters` alone; it may be infinite"),
    )
    INSTEAD = "Use `outcomes` or `mean_rolls`, or try fewer `counters`."
    game: RiverRules

    def most_states(self) -> int:
        both = Counter(self.game.counters) | Counter(self.game.rival)
        return prod(count + 1 for count in both.values())

    def chances_from(self, banks: Any) -> dict[str, Fraction]:
        return waiting.outcomes(self.game.ways, *banks)

    def is_stuck(self, node: Any) -> bool:
        return not self.outcomes

    @cached_property
    def mean_to_clear(self) -> Fraction | float:
        return waiting.mean_to_clear(self.game.ways, self.game.counters)

    @cached_property
    def mean_rolls(self) -> Fraction | float:
        """The two players' times add up to the winner's and the loser's."""
        ways, first, second = self.game.ways, self.game.counters, self.game.rival
        times = self.mean_to_clear, waiting.mean_to_clear(ways, second)
        if inf in times:
            return min(times)
        both = tuple((Counter(first) | Counter(second)).elements())
        return sum(times) - waiting.mean_to_clear(ways, both)

    @cached_property
    def length(self) -> Quantity | None:
        ways, placings = self.game.ways, (self.game.counters, self.game.rival)
        fewest = min((len(p) for p in placings if not waiting.is_stuck(ways, p)), default=inf)
        if self.mean_rolls == fewest:
            return None
        chances = partial(waiting.lengths, ways, *placings)
        return Quantity("Rolls", "the rolls until somebody has won", chances, self.mean_rolls)

    @cached_property
    def quickest(self) -> Placing:
        return waiting.quickest(self.game.ways, len(self.game.counters))
