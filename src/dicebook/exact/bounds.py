"""Values to so many decimal places, with a bound that is proved in integers.

The denominator is fixed, and values are rounded to it. A mean, a maximum and a minimum never
enlarge an error in what follows them, and nor does a whole loop. So the errors only add: one unit
for each state or small loop, and the width of its bracket for each lot that floats help with.
"""

from contextlib import suppress
from decimal import Decimal

from dicebook.exact import linear
from dicebook.exact.equations import FloatsFailError
from dicebook.exact.graph import Graph
from dicebook.exact.loops import LOT, Components
from dicebook.exact.policies import Loop
from dicebook.exact.results import rounded, units
from dicebook.exact.values import Amounts, Values

GAP = 1 << 32  # the widest bracket, which holds for play that stays about a hundred million steps


def values_of(
    graph: Graph,
    parts: Components,
    payoffs: Amounts,
    costs: Amounts,
    places: int | None,
    wary: bool = False,
) -> Values:
    if places is None:
        return Values(graph, parts, payoffs, costs, wary)
    return RoundedValues(graph, parts, payoffs, costs, wary, places=places)


class RoundedValues(Values):
    def __init__(
        self,
        graph: Graph,
        parts: Components,
        payoffs: Amounts,
        costs: Amounts,
        wary: bool = False,
        *,
        places: int,
    ) -> None:
        self.places, self.error = places, len(graph.states)  # in units, for any state
        super().__init__(graph, parts, payoffs, costs, wary)

    def decimal(self, state: int) -> Decimal:
        return rounded(self.numerators[state], self.denominator, self.places)

    def _first_denominator(self, least: int) -> int:
        """Costs stay exact, since a rounded one could be paid any number of times."""
        most_lots = 2 * len(self.graph.states) // LOT + 1
        return least * units(self.places, self.error + most_lots * GAP)

    def _divide(self, total: int, ways: int) -> int:
        return total // ways

    def _work_backwards(self, order: list[int]) -> None:
        if self.parts.suits_floats(order):
            with suppress(FloatsFailError):
                return self._bracket(order)
        return super()._work_backwards(order)

    def _bracket(self, order: list[int]) -> None:
        from dicebook.exact.floats.brackets import Bracket

        bracket = Bracket(self.graph, self.parts.members(order), self.parts.longest(order))
        charges = {i: self._charge(i) for i in self.costs.keys() & bracket.states}
        values, width, chosen = bracket.solve(self.numerators, charges)
        if width > GAP:
            raise FloatsFailError
        self.error += width
        self.chosen |= chosen
        for state, value in zip(bracket.states, values, strict=True):
            self.numerators[state] = value

    def _solve_loop(self, loop: Loop) -> None:
        exact, factor = loop.settle(linear.solve)
        for state, numerator in exact.items():
            self.numerators[state] = numerator // factor
