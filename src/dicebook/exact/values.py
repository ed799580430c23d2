"""Work backwards from the end of a game to the value of every state.

A state is worth its payoff if the game is over, the weighted mean of what follows if the dice
decide, and the best of what follows if a player does; less its cost, if it has one. Every value
is an integer over one shared denominator, which grows whenever a division would leave a remainder.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from numbers import Rational
from operator import mul

from dicebook.errors import InputError, shown
from dicebook.exact import linear, mistakes, slow
from dicebook.exact.endless import MayBeEndlessError
from dicebook.exact.graph import Graph, State
from dicebook.exact.loops import Components
from dicebook.exact.policies import Loop
from dicebook.exact.results import fraction

Payoff = Callable[[State], int | Fraction]
Amounts = Mapping[int, int | Fraction]  # by state

CHEAP_BITS = 30  # a factor this small costs no more to multiply by than any other
SAMPLE = 8  # growths of the denominator, from which to judge how many more will come


class Values:
    """The value of each state under best play, and a move that attains it in each loop.

    If it is `wary`, it stops at any loop that play can stay in.
    """

    error = 0  # the most by which a numerator can be wrong

    def __init__(
        self, graph: Graph, parts: Components, payoffs: Amounts, costs: Amounts, wary: bool = False
    ) -> None:
        self.graph, self.parts, self._wary = graph, parts, wary
        self.may_idle = False  # whether a move that only ties can lead to endless play
        self.chosen: dict[int, int] = {}  # for a choice inside a loop, the state to move to
        self._next_power: dict[int, int] = {}  # by divisor
        self._loops_done = 0
        denominators = {amount.denominator for amount in (*payoffs.values(), *costs.values())}
        self.denominator = self._first_denominator(lcm(*denominators))
        self.numerators = [0] * len(graph.states)
        for i, paid in payoffs.items():
            self.numerators[i] = paid.numerator * (self.denominator // paid.denominator)
        self.costs = costs
        for lot in parts.lots():
            self._work_backwards(lot)

    def __getitem__(self, state: int) -> Fraction:
        return fraction(self.numerators[state], self.denominator)

    def _first_denominator(self, least: int) -> int:
        return least

    def _work_backwards(self, order: list[int]) -> None:
        """Value these states, each after all that it leads to."""
        targets, weights, numerators = self.graph.targets, self.graph.weights, self.numerators
        worth, opposed, costs = numerators.__getitem__, self.graph.opposed, self.costs
        loops = self.parts.loops
        for state in order:
            if state in loops:
                charges = {i: self._charge(i) for i in loops[state] if i in costs}
                loop = Loop(self.graph, loops[state], numerators, charges)
                if loop.can_be_endless and self._wary:
                    raise MayBeEndlessError
                self.may_idle |= loop.can_be_endless
                self._solve_loop(loop)
                self.chosen |= loop.policy
                continue
            if odds := weights[state]:
                total, ways = sum(map(mul, odds, map(worth, targets[state]))), sum(odds)
                numerators[state] = self._divide(total, ways) if total % ways else total // ways
            elif state in opposed:
                numerators[state] = min(map(worth, targets[state]))
            elif options := targets[state]:
                best = numerators[options[0]]
                for option in options:  # faster than max() on so few
                    if numerators[option] > best:
                        best = numerators[option]
                numerators[state] = best
            if state in costs and targets[state]:  # a state to avoid has none
                numerators[state] -= self._charge(state)

    def _charge(self, state: int) -> int:
        cost = self.costs[state]
        return cost.numerator * (self.denominator // cost.denominator)

    def _divide(self, total: int, ways: int) -> int:
        return total * self._grow(ways)

    def _solve_loop(self, loop: Loop) -> None:
        values, factor = loop.settle(linear.solve)
        self._loops_done += 1
        spare = self._grow(factor) if factor > 1 else 1
        for state, numerator in values.items():
            self.numerators[state] = numerator * spare

    def _grow(self, divisor: int) -> int:
        """Multiply the denominator by some power of `divisor`, and return the part to spare.

        This touches every state, so a divisor that recurs is taken to ever higher powers.
        """
        power = self._next_power.get(divisor, CHEAP_BITS // divisor.bit_length() or 1)
        self._next_power[divisor] = 2 * power
        factor: int = divisor**power
        self.denominator *= factor
        self._look_ahead()
        self.numerators[:] = [numerator * factor for numerator in self.numerators]
        return factor // divisor

    def _look_ahead(self) -> None:
        states, bits = len(self.numerators), self.denominator.bit_length()
        seconds = states * bits * slow.BIT
        if len(self._next_power) >= SAMPLE and self._loops_done:
            # If the loops to come are like those done, each new divisor touches every state.
            ahead = len(self.parts.loops) / self._loops_done
            seconds += (
                len(self._next_power) * ahead * states * (slow.STEP + bits * ahead * slow.BIT / 8)
            )
        slow.expect(seconds)


def payoffs_of(graph: Graph, payoff: Payoff) -> Amounts:
    ends = (i for i, targets in enumerate(graph.targets) if not targets)
    return _amounts("payoff", payoff, graph, ends)


def costs_of(graph: Graph, cost: Payoff) -> Amounts:
    playing = (i for i, targets in enumerate(graph.targets) if targets and i not in graph.gains)
    costs = _amounts("cost", cost, graph, playing)
    for i, amount in costs.items():
        if amount < 0:
            raise InputError(
                f"cost({shown(graph.states[i])}) gave {shown(amount)}. A cost may not be negative; "
                "put a reward in a Gain, or in the payoff."
            )
    return {i: amount for i, amount in costs.items() if amount}


def _amounts(name: str, function: Payoff, graph: Graph, states: Iterable[int]) -> Amounts:
    with mistakes.no_rolling(name, function):
        return {i: _exact(name, function, graph.states[i]) for i in states}


def _exact(name: str, function: Payoff, state: State) -> int | Fraction:
    amount = function(state)
    if isinstance(amount, int):
        return amount
    if mistakes.is_truth(amount):
        return int(amount)
    if not isinstance(amount, Rational):
        raise InputError(f"{name}({shown(state)}) gave {shown(amount)}. Use an int or a Fraction.")
    return Fraction(int(amount.numerator), int(amount.denominator))
