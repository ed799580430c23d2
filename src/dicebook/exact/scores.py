"""The course of a game under one plan of play: its scores, and the choices that it meets."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import mul

from dicebook.exact.endless import is_closed
from dicebook.exact.flow import RoundedFlow
from dicebook.exact.gain import Points
from dicebook.exact.graph import Graph, State
from dicebook.exact.loops import Components, components
from dicebook.exact.results import Rounded
from dicebook.exact.values import Values

PLACES = 12  # of the chance of a score
NEGLIGIBLE = 1e-17  # a chance of one score at one state, that is not worth following
MOST_WORK = 20_000_000  # moves to follow, in listing the scores
COMPILED = 100  # times as many, with scipy


class Course:
    """`graph` has only the rolls and endings that the plan comes to. `whole` is all of the game."""

    def __init__(self, whole: Graph, parts: Components, plan: Mapping[int, int]) -> None:
        self.whole, self.graph, self.parts = whole, whole, parts
        self.onward = {**plan, **{i: whole.targets[i][0] for i in whole.gains}}
        self.numbers: Sequence[int] = range(len(whole.states))  # of `graph`'s states, in `whole`
        if self.onward:
            self.graph, self.numbers = whole.followed(self.onward)
            self.parts = components(self.graph.targets)

    def variance(self, values: Values, flow: RoundedFlow | None) -> Fraction:
        """Each roll changes the mean of the final total, and the variances of those changes add.

        With a `flow`, the answer is as rough as that is.
        """
        worth, spreads = values.numerators.__getitem__, {}
        for j, odds in enumerate(self.graph.weights):
            if odds:
                i = j if values.graph is self.graph else self.numbers[j]
                after = list(map(worth, values.graph.targets[i]))
                weighed = list(map(mul, odds, after))
                spreads[j] = sum(odds) * sum(map(mul, weighed, after)) - sum(weighed) ** 2
        totals, unit = list(map(sum, self.graph.weights)), values.denominator**2
        if flow:
            total = sum(share * spreads[j] // totals[j] for j, share in flow.shares.items())
            return Fraction(max(total, 0), flow.denominator * unit)
        costs = {j: Fraction(spread, totals[j] ** 2) for j, spread in spreads.items()}
        return -Values(self.graph, self.parts, {}, costs)[0] / unit

    def meetings(self, flow: RoundedFlow) -> tuple[dict[int, float], dict[int, int | None]]:
        """The mean times that each real choice is met, and a state that rolls into it, if any."""
        whole, onward = self.whole, self.onward
        times: dict[int, float] = defaultdict(float)
        sources: dict[int, int | None] = {}

        def meet(i: int, chance: float, source: int | None) -> None:
            while i in onward:
                if len(whole.targets[i]) > 1:
                    times[i] += chance
                    sources.setdefault(i, source)
                i = onward[i]

        meet(0, 1.0, None)
        for j in sorted(flow.shares):
            if (share := flow.shares[j]) > 0:
                i = self.numbers[j]
                for target, weight in zip(whole.targets[i], whole.weights[i], strict=True):
                    meet(target, share * weight / flow.denominator, i)
        return times, sources

    def scores(self, payoff: Callable[[State], Points]) -> dict[Fraction, Fraction] | None:
        """The chance of each total. None, if listing them is too much work."""
        graph, first = self.graph, self._points(0)
        if self.parts.suits_floats(self.parts.order):
            from dicebook.exact.floats.currents import spread

            moves = [(j, *move) for j in range(len(graph.states)) for move in self._moves(j)]
            held = spread(moves, len(graph.states), COMPILED * MOST_WORK, NEGLIGIBLE)
        else:
            held = self._carried()
        if held is None:
            return None
        totals: dict[Fraction, float] = defaultdict(float)
        for state, onward, chances in zip(graph.states, graph.targets, held, strict=True):
            for score, chance in () if onward else chances.items():
                totals[Fraction(first + score + payoff(state))] += chance
        listed = ((score, Rounded.of(Fraction(totals[score]), PLACES)) for score in sorted(totals))
        return {score: chance for score, chance in listed if chance}

    def _carried(self) -> list[dict[Points, float]] | None:
        """Carry the chance of each score so far through the game, to its endings."""
        held: list[dict[Points, float]] = [defaultdict(float) for _ in self.graph.states]
        held[0][0], left = 1.0, MOST_WORK
        for part in reversed(self.parts.order):
            if is_closed(members := self.parts.members([part]), self.graph.targets):
                continue
            moves = {j: [(held[to], n, p) for to, n, p in self._moves(j)] for j in members}
            while waiting := [(j, held[j].copy()) for j in members if held[j]]:
                for j, _ in waiting:
                    held[j].clear()
                for j, chances in waiting:
                    left -= len(moves[j]) * len(chances) + 10
                    for score, chance in chances.items():
                        if chance > NEGLIGIBLE:
                            for into, points, share in moves[j]:
                                into[score + points] += chance * share
                if (left := left - len(members)) < 0:
                    return None
        return held

    def _moves(self, j: int) -> list[tuple[int, Points, float]]:
        """Where a roll may lead, with what points, and the chance of that."""
        odds, ways = self.graph.weights[j], defaultdict[tuple[int, Points], int](int)
        gains = map(self._points, self.whole.targets[self.numbers[j]])
        for target, points, weight in zip(self.graph.targets[j], gains, odds, strict=True):
            ways[target, points] += weight
        total = sum(odds)
        return [(target, points, n / total) for (target, points), n in ways.items()]

    def _points(self, i: int) -> Points:
        """Those that are gained from here to the next roll."""
        points: Points = 0
        while i in self.onward:
            points, i = points + self.whole.gains.get(i, 0), self.onward[i]
        return points
