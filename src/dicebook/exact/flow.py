"""Follow the probability forwards from the start, to where it comes to rest.

One pass gives every outcome and the mean length. Only states that probability has reached and
not yet left are held, as integers over one denominator, so long games need little memory.
"""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import gcd, inf

from dicebook.exact import linear, slow
from dicebook.exact.equations import CONSTANT, FloatsFailError, Rows
from dicebook.exact.graph import Graph
from dicebook.exact.loops import Components
from dicebook.exact.results import fraction, printable, rounded, units

SLACK = 4  # units that a rounded flow may mislay, for each unit of weight
SPARE = 16  # the denominator grows by this power of a missing factor, so that it seldom has to


class Flow:
    """The probability on its way through a game. Each state passes it on once."""

    def __init__(self, graph: Graph, parts: Components, denominator: int = 1) -> None:
        self.targets, self.weights = graph.targets, graph.weights
        self.arrived = {0: denominator}
        self.visits = 0  # the mean visits to all states left so far, which is the mean length
        self.denominator = denominator
        self.closed: list[list[int]] = []  # the loops that play never leaves
        for lot in parts.lots(forwards=True):
            self.follow(parts, lot)

    def follow(self, parts: Components, lot: list[int]) -> None:
        for state in lot:
            if state in parts.loops:
                self.circulate(parts.loops[state])
            elif self.targets[state]:
                self.pass_on(state)

    def ends(self) -> list[int]:
        return sorted(state for state in self.arrived if not self.targets[state])

    def outcomes(self) -> dict[int, Fraction]:
        return {end: fraction(self.arrived[end], self.denominator) for end in self.ends()}

    def mean_length(self) -> Fraction | float:
        return inf if self.closed else fraction(self.visits, self.denominator)

    def long_run(self) -> dict[int, Fraction]:
        """Each closed loop shares out what reaches it, as its states share the time in it."""
        shares = self.outcomes()
        for loop in self.closed:
            reached = Fraction(sum(self.arrived.get(state, 0) for state in loop), self.denominator)
            # Count the visits to each state between one visit to the first and the next.
            rows, _ = self._equations(loop)
            rows[loop[0]] = {loop[0]: 1, CONSTANT: 1}
            per_weight, _ = linear.solve(rows)
            times = {i: n * sum(self.weights[i]) for i, n in per_weight.items()}
            each = reached / sum(times.values())
            shares |= {state: printable(time * each) for state, time in times.items()}
        return dict(sorted(shares.items()))

    def pass_on(self, state: int) -> None:
        """Share out what has arrived at a state that cannot recur."""
        arrived, targets, weights = self.arrived, self.targets[state], self.weights[state]
        total = sum(weights)
        share, remainder = divmod(arrived[state], total)
        if remainder:
            self._rescale((total // gcd(total, remainder)) ** SPARE)
            share = arrived[state] // total
        self.visits += arrived.pop(state)
        if total == len(targets):  # a fair die needs no multiplying
            for target in targets:
                arrived[target] = arrived[target] + share if target in arrived else share
        else:
            for target, weight in zip(targets, weights, strict=True):
                arrived[target] = arrived.get(target, 0) + share * weight

    def circulate(self, loop: list[int]) -> None:
        """Find what each unit of weight carries out of a loop's states, over all their visits."""
        arrived = self.arrived
        rows, can_leave = self._equations(loop)
        if not can_leave:
            self.closed.append(loop)
            return
        for state in loop:
            if state in arrived:
                rows[state][CONSTANT] = arrived.pop(state)
        shares = self._solve(rows)
        self.visits += sum(share * sum(self.weights[state]) for state, share in shares.items())
        for state, share in shares.items():
            for target, weight in zip(self.targets[state], self.weights[state], strict=True):
                if target not in shares:
                    arrived[target] = arrived.get(target, 0) + share * weight

    def _equations(self, loop: list[int]) -> tuple[Rows, bool]:
        """What leaves each state is what arrives there. Also whether any move leaves the loop."""
        rows = {state: {state: sum(self.weights[state])} for state in sorted(loop)}
        can_leave = False
        for state in rows:
            for target, weight in zip(self.targets[state], self.weights[state], strict=True):
                if target in rows:
                    row = rows[target]
                    row[state] = row[state] - weight if state in row else -weight
                else:
                    can_leave = True
        return rows, can_leave

    def _solve(self, rows: Rows) -> dict[int, int]:
        shares, factor = linear.solve(rows)
        self._rescale(factor)
        return shares

    def _rescale(self, factor: int) -> None:
        if factor > 1:
            self.denominator *= factor
            self.visits *= factor
            for state in self.arrived:
                self.arrived[state] *= factor
            slow.expect(len(self.targets) * self.denominator.bit_length() * slow.BIT)


class CountedFlow(Flow):
    """A flow that also keeps each state's own visits, which takes more memory."""

    def __init__(self, graph: Graph, parts: Components) -> None:
        self.by_state: dict[int, Fraction | float] = {}
        super().__init__(graph, parts)
        self.by_state |= {state: inf for loop in self.closed for state in loop}

    def pass_on(self, state: int) -> None:
        self.by_state[state] = fraction(self.arrived[state], self.denominator)
        super().pass_on(state)

    def _solve(self, rows: Rows) -> dict[int, int]:
        shares = super()._solve(rows)
        for state, share in shares.items():
            self.by_state[state] = fraction(share * sum(self.weights[state]), self.denominator)
        return shares


class RoundedFlow(Flow):
    """A flow over a fixed denominator.

    Whatever a state fails to pass on, or passes on too much, could change an outcome by no more
    than its own size. For each unit of weight in the game, that is `SLACK` units at most.
    """

    def __init__(self, graph: Graph, parts: Components, places: int) -> None:
        self.graph, self.places = graph, places
        self.shares: dict[int, int] = {}  # what each unit of a state's weight has carried away
        super().__init__(graph, parts, units(places, 1 + SLACK * sum(map(sum, graph.weights))))

    def decimals(self) -> dict[int, Decimal]:
        one = self.denominator
        return {end: rounded(max(0, self.arrived[end]), one, self.places) for end in self.ends()}

    def follow(self, parts: Components, lot: list[int]) -> None:
        if parts.suits_floats(lot):
            from dicebook.exact.floats.currents import Current

            with suppress(FloatsFailError):
                current = Current(self.graph, parts.members(lot), parts.longest(lot))
                shares, visits = current.follow(self.arrived, SLACK)
                self.shares |= shares
                self.visits += visits
                return
        super().follow(parts, lot)

    def pass_on(self, state: int) -> None:
        self.shares[state], left_over = divmod(self.arrived[state], sum(self.weights[state]))
        self.arrived[state] -= left_over
        super().pass_on(state)

    def _solve(self, rows: Rows) -> dict[int, int]:
        exact, factor = linear.solve(rows)
        shares = {state: share // factor for state, share in exact.items()}
        self.shares |= shares
        return shares
