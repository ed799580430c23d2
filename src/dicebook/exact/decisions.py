"""A game with choices, and the best way to play it."""

from collections.abc import Callable, Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar, overload

from dicebook.errors import InputError, shown
from dicebook.exact.bounds import RoundedValues
from dicebook.exact.chain import Chain
from dicebook.exact.endless import doomed, staying
from dicebook.exact.graph import Graph, State, Step
from dicebook.exact.limit import MAX_STATES
from dicebook.exact.loops import Components, components, sources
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
        self._graph, self._values, self._lost = graph, values, lost
        self._number: Callable[[int], Number] = number

    @property
    def value(self) -> Number:
        """The mean payoff from the start, less any costs, when each side plays its best."""
        return self._number(0)

    @property
    def states(self) -> tuple[State, ...]:
        """The states that any play can reach, nearest to the start first."""
        return tuple(self._graph.states)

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
        i, worth = self._graph.find(state), self._values.numerators
        options = {x: to for x, to in self._options(i).items() if to not in self._lost}
        if not options:
            return []
        best, doubt = worth[self._best(i)], 3 * self._values.error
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

        def step(state: State) -> list[tuple[State, int]]:
            i = graph.find(state)
            if i not in graph.labels:
                moves = zip(graph.targets[i], graph.weights[i], strict=True)
                return [(graph.states[target], weight) for target, weight in moves]
            if not callable(plan) and state not in plan:
                raise InputError(f"The policy has no move for the state {shown(state)}.")
            label = plan(state) if callable(plan) else plan[state]
            if label not in graph.labels[i]:
                raise InputError(
                    f"The policy picks {shown(label)} at {shown(state)}, "
                    f"where the moves are {shown(graph.labels[i])}."
                )
            return [(graph.states[self._options(i)[label]], 1)]

        with no_rolling("policy", plan):
            return Chain(graph.states[0], step, max_states=graph.limit.max_states)

    def first_best(self) -> dict[int, int]:
        # By number, where each choice leads if a tie goes to the option that is listed first.
        # Where that would idle for ever, and so throw away the value, `policy` is followed.
        graph, worth = self._graph, self._values.numerators.__getitem__
        plan = {
            i: (min if i in graph.opposed else max)(graph.targets[i], key=worth)
            for i in graph.labels
        }
        while any(plan[i] != target for i, target in self._values.chosen.items()):
            targets = [(plan[i],) if i in plan else to for i, to in enumerate(graph.targets)]
            loops = components(targets).loops.values()
            idle = [x for x in loops if worth(x[0]) and sources(x, targets).keys() == set(x)]
            if not idle:
                break
            plan |= {i: self._best(i) for loop in idle for i in loop if i in plan}
        return plan

    def __repr__(self) -> str:
        return f"<Optimum of {len(self._graph.states):,} states, worth {brief(self.value)}>"

    def _best(self, i: int) -> int:
        """The state that a choice should lead to."""
        if i in self._values.chosen:
            return self._values.chosen[i]
        targets = self._values.graph.targets[i] or self._graph.targets[i]
        pick = min if i in self._graph.opposed else max
        return pick(targets, key=self._values.numerators.__getitem__)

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

    `step` is as for `Chain`, but may return a `Choice`. Choices may lie inside loops. Endless
    play pays 0, so a negative payoff is refused in a game that could go on for ever.

    `cost(state)`, which may not be negative, is paid on each step from a state. Then the value
    is the mean payoff less the mean costs, a payoff may be negative, and only play that is sure to
    end counts. A game with no such play is refused, and so is one with an opponent.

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
    return optimum_of(Graph(start, step, max_states), payoff, cost, places)


def optimum_of(
    graph: Graph, payoff: Payoff, cost: Payoff | None = None, places: int | None = None
) -> Optimum[Any]:
    playable, payoffs = graph, payoffs_of(graph, payoff)
    costs: Amounts = {}
    lost: set[int] = set()
    if cost is not None:
        lost = _states_to_avoid(graph)
        playable = graph.without(lost) if lost else graph
        costs = costs_of(playable, cost)
    parts = components(playable.targets)
    if cost is None:
        _refuse_endless_losses(graph, parts, payoffs)
    if places is None:
        values = Values(playable, parts, payoffs, costs)
        return Optimum(graph, values, values.__getitem__, lost)
    bounded = RoundedValues(playable, parts, payoffs, costs, places)
    return Optimum(graph, bounded, bounded.decimal, lost)


def _states_to_avoid(graph: Graph) -> set[int]:
    """The states that play with costs must avoid."""
    if graph.opposed:
        raise InputError(
            f"cost cannot go with an opponent, who chooses at "
            f"{shown(graph.states[min(graph.opposed)])}. Keep the costs in the state, and take "
            "them from the payoff."
        )
    lost = doomed(graph)
    if 0 in lost:
        raise _never_sure(graph.states[0])
    return lost


def _never_sure(state: State) -> InputError:
    return InputError(
        f"No play is sure to end from {shown(state)}, and with cost only such play counts."
    )


def _refuse_endless_losses(graph: Graph, parts: Components, payoffs: Amounts) -> None:
    loss = next((end for end, paid in payoffs.items() if paid < 0), None)
    if loss is None:
        return
    for loop in parts.loops.values():
        if endless := staying(graph, loop, sources(loop, graph.targets), {}):
            raise InputError(
                f"payoff({shown(graph.states[loss])}) is negative, but play can go on for ever "
                f"from {shown(graph.states[min(endless)])}, which pays 0. "
                "Add a constant to every payoff so that none is negative."
            )
