"""Chains whose weights are sympy expressions, so that the answer is a formula.

Every weight that is not zero is taken to be positive. A formula need not hold for values that
make one of them zero.
"""

from collections import defaultdict
from typing import Any

import sympy

from dicebook.errors import InputError, shown
from dicebook.exact.graph import Graph, State, Step, check_pair
from dicebook.exact.limit import MAX_STATES
from dicebook.exact.loops import components

__all__ = ["mean_length", "outcomes"]

# A row that leads to the start, and columns for the steps taken and for play that never ends.
SOURCE, STEPS, ENDLESS = -1, -2, -3


def outcomes(start: State, step: Step, *, max_states: int = MAX_STATES) -> dict[State, Any]:
    """The chance of each final state. `step` is as for `Chain`.

    >>> from sympy.abc import p
    >>> def ruin(chips):
    ...     return [(chips + 1, p), (chips - 1, 1 - p)] if 0 < chips < 3 else []
    >>> outcomes(1, ruin)[3]
    p**2/(p**2 - p + 1)
    """
    graph = _Formulas(start, step, max_states)
    row = graph.reduced(count_steps=False)
    return {graph.states[end]: row[end] for end in sorted(row) if end != ENDLESS}


def mean_length(start: State, step: Step, *, max_states: int = MAX_STATES) -> Any:
    """The mean number of steps, or `sympy.oo` if play can go on for ever.

    >>> from sympy.abc import p
    >>> mean_length(0, lambda heads: [] if heads == 2 else [(heads + 1, p), (0, 1 - p)])
    (p + 1)/p**2
    """
    row = _Formulas(start, step, max_states).reduced(count_steps=True)
    return sympy.oo if ENDLESS in row else row.get(STEPS, sympy.S.Zero)


class _Formulas(Graph):
    """The engine's own search, with each move's weight kept to one side."""

    def __init__(self, start: State, step: Step, max_states: int) -> None:
        self.formulas: list[Any] = []  # in the order of the moves in `targets`
        super().__init__(start, step, max_states)
        self.refuse_choices("A formula needs a game of pure chance")

    def reduced(self, count_steps: bool) -> dict[int, Any]:
        """Where the start leads, once every state in play has been bypassed."""
        field, elements = sympy.construct_domain([1, *self.formulas], field=True)
        odds = iter(elements[1:])
        rows: dict[int, dict[int, Any]] = {SOURCE: {0: field.one}}
        users: dict[int, set[int]] = defaultdict(set, {0: {SOURCE}})
        for i, targets in enumerate(self.targets):
            row = rows[i] = defaultdict(lambda: field.zero)
            for target in targets:
                row[target] += next(odds)
                users[target].add(i)
            if count_steps and targets:
                row[STEPS] = sum(row.values(), field.zero)
        order, loops = components(self.targets)
        for group in reversed(order):
            for i in sorted(loops.get(group, [group]), reverse=True):
                if self.targets[i]:
                    self._bypass(i, rows, users, field)
        return {i: field.to_sympy(value) for i, value in rows[SOURCE].items()}

    def _bypass(
        self, state: int, rows: dict[int, dict[int, Any]], users: dict[int, set[int]], field: Any
    ) -> None:
        """Send whatever leads to a state straight on to where it goes next."""
        row = rows.pop(state)
        row.pop(state, None)
        if not row.keys() - {STEPS}:
            row = {ENDLESS: field.one}
        leaving = sum((weight for to, weight in row.items() if to != STEPS), field.zero)
        if not leaving:
            raise InputError(
                f"The weights from {shown(self.states[state])} cannot all be positive."
            )
        for user in users.pop(state) & rows.keys():
            through = rows[user].pop(state) / leaving
            for target, weight in row.items():
                rows[user][target] = rows[user].get(target, field.zero) + through * weight
                users[target].add(user)

    def _add_roll(self, state: State, pairs: list[Any]) -> None:
        for pair in pairs:
            check_pair(state, pair)
        weights = [_weight(state, weight) for _, weight in pairs]
        moves = [
            (to, weight) for (to, _), weight in zip(pairs, weights, strict=True) if weight != 0
        ]
        if pairs and not moves:
            raise InputError(f"step({shown(state)}) gave weights that are all zero.")
        self.formulas += [weight for _, weight in moves]
        super()._add_roll(state, [(to, 1) for to, _ in moves])


def _weight(state: State, given: object) -> Any:
    try:
        weight = sympy.sympify(given, strict=True)
    except sympy.SympifyError:
        weight = None
    inexact = (sympy.Float, sympy.oo, sympy.nan, sympy.zoo)
    if not isinstance(weight, sympy.Expr) or weight.has(*inexact):
        advice = "Use an int, a Fraction, or a sympy expression with no floats"
        raise InputError(f"step({shown(state)}) gave the weight {shown(given)}. {advice}.")
    if weight.is_negative:
        raise InputError(f"step({shown(state)}) gave the negative weight {shown(given)}.")
    return sympy.cancel(weight)
