"""The best moves inside one loop, by policy iteration.

Value one way of playing, switch to any strictly better move, and repeat. A move that only ties is
never switched to, so the player never comes to idle. Against an opponent, the player switches
only once the opponent's reply is the best there is (Hoffman and Karp).
"""

from collections.abc import Callable, Iterable, Sequence
from operator import mul

from dicebook.exact.endless import endless_gain, leading_to, staying
from dicebook.exact.equations import CONSTANT, Rows
from dicebook.exact.graph import Graph
from dicebook.exact.loops import components, sources

GUESSES = 10  # sweeps of rounded values, to choose the first moves against an opponent
FINER = 16  # bits more for those values, since exact ones may be as short as 0 and 1


class Loop:
    """States that can all reach one another. `worth` holds the values of the states beyond."""

    def __init__(
        self, graph: Graph, states: list[int], worth: list[int], charges: dict[int, int]
    ) -> None:
        self.graph, self.worth, self.charges = graph, worth, charges
        self.states = sorted(states, reverse=True)  # far from the start first, as values flow
        self.inside = set(states)
        choices = [state for state in states if state in graph.labels]
        self.mine = [state for state in choices if state not in graph.opposed]
        self.theirs = [state for state in choices if state in graph.opposed]
        self.before = sources(states, graph.targets)
        self.exits = self.before.keys() - self.inside
        if choices:
            self.can_be_endless = bool(staying(graph, states, self.before, {}))
            self.policy = self._first_policy(choices)
        else:
            self.can_be_endless = not self.exits
            self.policy = {}

    def settle(
        self, solve: Callable[[Rows], tuple[dict[int, int], int]]
    ) -> tuple[dict[int, int], int]:
        """The values under best play, and the factor that their denominator has gained."""
        while True:
            if self.theirs and self.can_be_endless:
                self._stall_where_they_can()
            values, factor = solve(self.equations(self.trapped()))
            if not self.improve(values, factor):
                return values, factor

    def trapped(self) -> set[int]:
        """The states from which the policy never leaves the loop, and never gains or pays again.

        Only a strict improvement can have shut play in with a charge, so on average it gains there.
        """
        if not self.can_be_endless:
            return set()
        goals = self.exits | self.charges.keys()
        idle = self.inside.difference(goals, leading_to(goals, self.before, self.policy))
        settled = self.exits | idle
        if shut := self.inside.difference(idle, leading_to(settled, self.before, self.policy)):
            moves: list[Sequence[int]] = [()] * len(self.worth)
            for state in shut:
                moves[state] = (
                    (self.policy[state],) if state in self.policy else self.graph.targets[state]
                )
            closed = next(iter(components(moves).loops.values()))
            raise endless_gain(self.graph, closed, self.policy)
        return idle

    def equations(self, trapped: set[int]) -> Rows:
        """A state is worth the mean of what follows, less its charge."""
        graph, inside, worth = self.graph, self.inside, self.worth
        rows: Rows = {}
        for state in self.states:
            targets, weights = graph.targets[state], graph.weights[state]
            if not weights:
                targets, weights = (self.policy[state],), (1,)
            total = sum(weights)
            row = rows[state] = {state: total}
            if state in trapped:  # endless play pays 0
                continue
            constant = -total * self.charges.get(state, 0)
            for target, weight in zip(targets, weights, strict=True):
                if target in inside:
                    row[target] = row.get(target, 0) - weight
                else:
                    constant += weight * worth[target]
            if constant:
                row[CONSTANT] = constant
        return rows

    def improve(self, values: dict[int, int], factor: int) -> bool:
        """Switch one side's moves to any that are better. Says whether any were."""
        if not self.policy:
            return False
        offers = values | {state: self.worth[state] * factor for state in self.exits}
        if self._switch(self.theirs, min, offers):
            return True
        return self._switch(self.mine, max, offers)

    def _switch(
        self, states: Iterable[int], pick: Callable[..., int], offers: dict[int, int]
    ) -> bool:
        better = {}
        for state in states:
            best = pick(self.graph.targets[state], key=offers.__getitem__)
            if offers[best] != offers[self.policy[state]]:
                better[state] = best
        self.policy |= better
        return bool(better)

    def _stall_where_they_can(self) -> None:
        """Endless play pays the least there is, but no single switch need show the way to it."""
        mine = {state: self.policy[state] for state in self.mine}
        free = [state for state in self.states if state not in self.charges]
        held = staying(self.graph, free, self.before, mine)
        for state in held.intersection(self.theirs):
            self.policy[state] = next(t for t in self.graph.targets[state] if t in held)

    def _first_policy(self, choices: list[int]) -> dict[int, int]:
        """Head for the best way out. From a blind start, news of it spreads one state a round.

        Such play is sure to leave the loop, and with charges every improvement on it is too.
        """
        if self.theirs and not self.can_be_endless:
            return self._guess(choices)
        goal = max(self.exits or self.inside, key=self.worth.__getitem__)
        onward = leading_to([goal], self.before, {})
        return {state: onward[state] for state in choices}

    def _guess(self, choices: list[int]) -> dict[int, int]:
        """Against an opponent, each round is dear, and a rough solution saves most of them."""
        graph = self.graph
        beyond = {state: self.worth[state] << FINER for state in self.exits}
        usual = sum(beyond.values()) // len(beyond)
        rough = dict.fromkeys(self.states, usual) | beyond
        value = rough.__getitem__
        picks = dict.fromkeys(self.mine, max) | dict.fromkeys(self.theirs, min)
        for _ in range(GUESSES):
            for state in self.states:
                after = map(value, graph.targets[state])
                if odds := graph.weights[state]:
                    rough[state] = sum(map(mul, odds, after)) // sum(odds)
                else:
                    rough[state] = picks[state](after)
                rough[state] -= self.charges.get(state, 0) << FINER
        return {state: picks[state](graph.targets[state], key=value) for state in choices}
