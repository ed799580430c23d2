"""A loop's equations factored once in floats, so that each right-hand side is quick to solve."""

from collections.abc import Callable, Sequence
from math import isfinite
from operator import itemgetter, mul

from dicebook.exact import slow
from dicebook.exact.equations import FLOAT_BITS, Equations, FloatsFailError
from dicebook.exact.pivots import cheapest_first


class Factors:
    """A = LU, in the order of pivots that fills in least."""

    def __init__(self, equations: Equations) -> None:
        try:
            rows = [{j: float(entry) for j, entry in row.items()} for row in equations.rows]
        except OverflowError:
            raise FloatsFailError from None
        order, lower, pivots = _factor(rows)
        self.size = sum(map(len, rows)) + sum(map(len, lower))
        self._down = [(i, tuple(lower[i].values()), _picker(list(lower[i]))) for i in order]
        self._up = [
            (i, tuple(rows[i].values()), _picker(list(rows[i])), pivots[i]) for i in reversed(order)
        ]

    def solve(self, constants: list[int]) -> list[int]:
        """Whole numbers that nearly solve the equations, with these constants."""
        cut = max(0, max(map(abs, constants)).bit_length() - FLOAT_BITS)
        x = [float(constant >> cut) for constant in constants]
        for i, entries, pick in self._down:
            x[i] -= sum(map(mul, entries, pick(x)))
        for i, entries, pick, pivot in self._up:
            x[i] = x[i] / pivot - sum(map(mul, entries, pick(x)))
        if not isfinite(sum(x)):
            raise FloatsFailError
        return [round(value) << cut for value in x]


def _picker(places: list[int]) -> Callable[[list[float]], Sequence[float]]:
    """A quick way to take these places from a list."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def _factor(rows: list[dict[int, float]]) -> tuple[list[int], list[dict[int, float]], list[float]]:
    """The order of the unknowns, L, and the pivots. `rows` becomes U, less its diagonal of 1s."""
    users: list[set[int]] = [set() for _ in rows]
    for i, row in enumerate(rows):
        for j in row:
            users[j].add(i)

    def cost(i: int) -> int:
        return (len(users[i]) - 1) * (len(rows[i]) - 1)  # Markowitz: the most it can fill in

    order: list[int] = []
    lower: list[dict[int, float]] = [{} for _ in rows]
    pivots, highest = [0.0] * len(rows), 0
    for unknown, price, left in cheapest_first(range(len(rows)), cost):
        if price > 2 * highest:
            highest = price
            slow.expect(price * left * 3 * slow.STEP)
        order.append(unknown)
        pivot = pivots[unknown] = rows[unknown].pop(unknown)
        if not pivot > 0:
            raise FloatsFailError
        rest = rows[unknown] = {j: entry / pivot for j, entry in rows[unknown].items()}
        changed, terms = users[unknown] - {unknown}, list(rest.items())
        for i in changed:
            row = rows[i]
            entry, get = row.pop(unknown), row.get
            lower[i][unknown] = entry / pivot
            for j, value in terms:
                row[j] = get(j, 0.0) - entry * value
        for j in rest:
            users[j] |= changed
            users[j].remove(unknown)
    return order, lower, pivots
