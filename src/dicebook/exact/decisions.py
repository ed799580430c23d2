"""A game with choices, and the best way to play it."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, overload

from dicebook.errors import InputError, shown
from dicebook.exact.bounds import RoundedValues, values_of
from dicebook.exact.chain import Chain
from dicebook.exact.endless import MayBeEndlessError, doomed, endless_gain, endless_parts, is_closed
from dicebook.exact.gain import Gain, collect
from dicebook.exact.graph import Graph, State, Step
from dicebook.exact.limit import MAX_STATES, uncollected
from dicebook.exact.loops import Components, components
from dicebook.exact.mistakes import check_function, no_rolling
from dicebook.exact.results import brief, checked_places
from dicebook.exact.values import Amounts, Payoff, Values, costs_of, payoffs_of

Policy = Mapping[State, Any] | Callable[[State], Any]
Number = TypeVar("Number", Fraction, Decimal)


class Optimum(Generic[Number]):
    """Best play, as `optimise` returns it."""

    def __init__(
        self, graph: Graph, values: Values, number: Callable[[int], Number], lost: set[int]
    ) -> None:
        self._graph, self._lost = graph, lost
        self.values = values  # by number. It is not public
        self._number: Callable[[int], Number] = number

    @property
    def value(self) -> Number:
        """The mean payoff from the start, with any gains and costs, under best play."""
        return self._number(0)

    @property
    def states(self) -> tuple[State, ...]:
        """The states that any play can reach, nearest to the start first."""
        return tuple(state for state in self._graph.states if type(state) is not Gain)

    def value_of(self, state: State) -> Number:
        """The same, from any reachable state. With `cost`, some play must be sure to end there."""
        i = self._graph.find(state)
        if i in self._lost:
            raise _never_sure(state)
        return self._number(i)

    def moves(self, state: State) -> list[Hashable]:
        """Every label of the best value at a `Choice`, ties included; elsewhere, none.

        At an opponent's choice, the best is the lowest. With `places`, moves that are too close
        to tell apart count as ties. A tied move may only idle: to be sure of finishing, follow
        `policy`.
        """
        i, worth = self._graph.find(state), self.values.numerators
        options = {x: to for x, to in self._options(i).items() if to not in self._lost}
        if not options:
            return []
        best, doubt = worth[self._best(i)], 3 * self.values.error
        return [label for label, target in options.items() if abs(worth[target] - best) <= doubt]

    @cached_property
    def policy(self) -> dict[State, Hashable]:
        """A label for every `Choice`, the opponent's too: one way to play that attains `value`."""
        graph = self._graph
        return {
            graph.states[i]: labels[graph.targets[i].index(self._best(i))]
            for i, labels in graph.labels.items()
        }

    def chain(self, policy: Policy | None = None) -> Chain:
        """The game of chance that is left once a policy makes every choice.

        The policy is a dict or a function from state to label, and by default the best.
        Making a choice counts as one step of the chain.
        """
        graph = self._graph
        plan = self.policy if policy is None else policy
        if callable(plan) or isinstance(plan, str) or not hasattr(plan, "__getitem__"):
            check_function("policy", plan)

        def after(i: int) -> State:
            return collect(graph.states[i])[1]

        def step(state: State) -> list[tuple[State, int]]:
            i = graph.find(state)
            if i not in graph.labels:
                moves = zip(graph.targets[i], graph.weights[i], strict=True)
                return [(after(target), weight) for target, weight in moves]
            if not callable(plan) and state not in plan:
                raise InputError(f"The policy has no move for the state {shown(state)}.")
            label = plan(state) if callable(plan) else plan[state]
            if label not in graph.labels[i]:
                raise InputError(
                    f"The policy picks {shown(label)} at {shown(state)}, "
                    f"where the moves are {shown(graph.labels[i])}."
                )
            return [(after(self._options(i)[label]), 1)]

        with no_rolling("policy", plan):
            return Chain(after(0), step, max_states=graph.limit.max_states)

    def avoids(self, state: State) -> bool:
        # Whether no play is sure to end from there, where that matters. It is not public.
        return self._graph.find(state) in self._lost

    def first_best(self) -> dict[int, int]:
        # By number, where each choice leads if a tie goes to the option that is listed first.
        # Where that would idle for ever, and so throw away the value, `policy` is followed.
        graph, values = self.values.graph, self.values
        worth, doubt, plan = values.numerators, 3 * values.error, {}
        for i in graph.labels:
            best, *others = graph.targets[i] or self._graph.targets[i][:1]
            side = -1 if i in graph.opposed else 1
            for other in others:
                if side * (worth[other] - worth[best]) > doubt:
                    best = other
            plan[i] = best
        while values.may_idle and any(plan[i] != to for i, to in values.chosen.items()):
            targets = [(plan[i],) if i in plan else to for i, to in enumerate(graph.targets)]
            loops = components(targets).loops.values()
            closed = (x for x in loops if is_closed(x, targets))
            idle = [x for x in closed if worth[x[0]] or values.costs]
            idle = [x for x in idle if any(plan[i] != self._best(i) for i in x if i in plan)]
            if not idle:
                break
            plan |= {i: self._best(i) for loop in idle for i in loop if i in plan}
        return plan

    def __repr__(self) -> str:
        return f"<Optimum of {len(self._graph.states):,} states, worth {brief(self.value)}>"

    def _best(self, i: int) -> int:
        """The state that a choice should lead to."""
        if i in self.values.chosen:
            return self.values.chosen[i]
        targets = self.values.graph.targets[i] or self._graph.targets[i]
        pick = min if i in self._graph.opposed else max
        return pick(targets, key=self.values.numerators.__getitem__)

    def _options(self, i: int) -> dict[Hashable, int]:
        return dict(zip(self._graph.labels.get(i, ()), self._graph.targets[i], strict=False))


@overload
def optimise(
    start: State,
    step: Step,
    payoff: Payoff,
    *,
    cost: Payoff | None = None,
    places: None = None,
    max_states: int = MAX_STATES,
) -> Optimum[Fraction]: ...
@overload
def optimise(
    start: State,
    step: Step,
    payoff: Payoff,
    *,
    cost: Payoff | None = None,
    places: int,
    max_states: int = MAX_STATES,
) -> Optimum[Decimal]: ...
def optimise(
    start: State,
    step: Step,
    payoff: Payoff,
    *,
    cost: Payoff | None = None,
    places: int | None = None,
    max_states: int = MAX_STATES,
) -> Optimum[Any]:
    """Find the play with the highest mean `payoff(final state)`.

    `step` is as for `Chain`, but may return a `Choice`, and any next state may be a `Gain`, whose
    points add to the payoff. Choices and gains may lie inside loops. Endless play pays 0, so a
    negative payoff is refused in a game that could go on for ever. So is endless gaining.

    `cost(state)`, which may not be negative, is paid on each step from a state. With `cost`, or
    with a negative `Gain`, a payoff may be negative, and only play that is sure to end counts. A
    game with no such play is refused, and so is one that an opponent can help to keep going.

    With `places`, each value is a `Decimal` that is proved to be within `10**-places`.

    Roll a die, then keep it or take one more roll:

    >>> from dicebook import Choice
    >>> def step(state):
    ...     match state:
    ...         case "first roll":
    ...             return [(("look", face), 1) for face in range(1, 7)]
    ...         case ("look", face):
    ...             return Choice({"keep": face, "roll": "last roll"})
    ...         case "last roll":
    ...             return [(face, 1) for face in range(1, 7)]
    ...     return []
    >>> best = optimise("first roll", step, payoff=lambda face: face)
    >>> best.value, best.moves(("look", 3)), best.value_of("last roll")
    (Fraction(17, 4), ['roll'], Fraction(7, 2))
    >>> best.chain(lambda state: "keep").outcomes()[6]
    Fraction(1, 6)

    If the second roll costs 1, it is worth taking only on a 1 or a 2:

    >>> optimise("first roll", step, lambda face: face, cost=lambda s: s == "last roll").value
    Fraction(23, 6)
    """
    if places is not None:
        places = checked_places(places)
    check_function("payoff", payoff)
    if cost is not None:
        check_function("cost", cost)
    graph = Graph(start, step, max_states)
    return optimum_of(graph, components(graph.targets), payoff, cost, places)


@uncollected()
def optimum_of(
    graph: Graph, parts: Components, payoff: Payoff, cost: Payoff | None, places: int | None
) -> Optimum[Any]:
    payoffs = payoffs_of(graph, payoff)
    costs = {i: -points for i, points in graph.gains.items() if points}
    must_end = cost is not None or any(amount > 0 for amount in costs.values())
    if cost is not None:
        costs |= costs_of(graph, cost)

    def solved(lost: set[int], wary: bool) -> Optimum[Any]:
        playable = graph.without(lost) if lost else graph
        order = components(playable.targets) if lost else parts
        values = values_of(playable, order, payoffs, costs, places, wary)
        number = values.decimal if isinstance(values, RoundedValues) else values.__getitem__
        return Optimum(graph, values, cast(Any, number), lost)

    # Most games cannot go on for ever, and solving them shows that at no extra cost.
    with suppress(MayBeEndlessError):
        return solved(set(), must_end or bool(costs) or min(payoffs.values(), default=0) < 0)
    endless = list(endless_parts(graph, parts.loops.values()))
    lost = _states_to_avoid(graph, endless) if must_end else set()
    for part in endless:  # where there are costs to set against a gain, solving will tell
        if (part[0] in lost or not must_end) and any(costs.get(i, 0) < 0 for i in part):
            raise endless_gain(graph, part, {})
    if 0 in lost:
        raise _never_sure(graph.states[0])
    if not must_end:
        _refuse_endless_losses(graph, endless, payoffs)
    return solved(lost, wary=False)


def _states_to_avoid(graph: Graph, endless: list[list[int]]) -> set[int]:
    """The states that play with costs must avoid."""
    for part in endless:
        if graph.opposed.intersection(part):
            raise InputError(
                f"The player and the opponent could keep this game going for ever, from "
                f"{shown(graph.states[min(part)])}. With points to pay and an opponent, every way "
                "of playing must end. Make it so, perhaps after so many rolls."
            )
    return doomed(graph)


def _never_sure(state: State) -> InputError:
    return InputError(
        f"No play is sure to end from {shown(state)}. With points to pay, only such play counts."
    )


def _refuse_endless_losses(graph: Graph, endless: list[list[int]], payoffs: Amounts) -> None:
    loss = next((end for end, paid in payoffs.items() if paid < 0), None)
    if loss is not None and endless:
        raise InputError(
            f"payoff({shown(graph.states[loss])}) is negative, but play can go on for ever "
            f"from {shown(graph.states[min(endless[0])])}, which pays 0. "
            "Add a constant to every payoff so that none is negative."
        )
