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
MOST_WORK = 60_000_000  # moves to follow, in listing the scores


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
        """Carry the chance of each score so far through the game. None, if it is too much work."""
        graph, left = self.graph, MOST_WORK
        held: list[dict[Points, float]] = [defaultdict(float) for _ in graph.states]
        held[0][self._points(0)] = 1.0
        for part in reversed(self.parts.order):
            if is_closed(self.parts.members([part]), graph.targets):
                continue
            moves = {j: self._moves(j, held) for j in self.parts.members([part])}
            while waiting := [(j, held[j].copy()) for j in moves if held[j]]:
                for j, _ in waiting:
                    held[j].clear()
                for j, chances in waiting:
                    left -= len(moves[j]) * (len(chances) + 1) + 10
                    for score, chance in chances.items():
                        if chance > NEGLIGIBLE:
                            for into, points, share in moves[j]:
                                into[score + points] += chance * share
                if left < 0:
                    return None
        totals: dict[Fraction, float] = defaultdict(float)
        for state, onward, chances in zip(graph.states, graph.targets, held, strict=True):
            if not onward:
                paid = Fraction(payoff(state))
                for score, chance in chances.items():
                    totals[paid + score] += chance
        listed = ((score, Rounded.of(Fraction(totals[score]), PLACES)) for score in sorted(totals))
        return {score: chance for score, chance in listed if chance}

    def _moves(
        self, j: int, held: list[dict[Points, float]]
    ) -> list[tuple[dict[Points, float], Points, float]]:
        """Where a roll's chances go, with what points, and what share of them."""
        odds, ways = self.graph.weights[j], defaultdict[tuple[int, Points], int](int)
        gains = map(self._points, self.whole.targets[self.numbers[j]])
        for target, points, weight in zip(self.graph.targets[j], gains, odds, strict=True):
            ways[target, points] += weight
        return [(held[target], points, n / sum(odds)) for (target, points), n in ways.items()]

    def _points(self, i: int) -> Points:
        """Those that are gained from here to the next roll."""
        points: Points = 0
        while i in self.onward:
            points, i = points + self.whole.gains.get(i, 0), self.onward[i]
        return points
