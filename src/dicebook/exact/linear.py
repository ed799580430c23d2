"""Solve the sparse equations of one loop of states exactly.

Equation i reads `sum(row[j] * x[j] for j in row) == constant`, all in integers. The equations
come from a loop that play can leave, so they form a nonsingular M-matrix: every diagonal entry
stays positive in any order of elimination, and we are free to take the cheapest pivot first.

Floats only ever propose an answer. It is accepted once it has been checked in integers.
"""

from contextlib import suppress

from dicebook.exact import elimination, lifting
from dicebook.exact.equations import Equations, FloatsFailError, Rows

SMALL = 150  # unknowns, up to which nothing is quicker than elimination


def solve(rows: Rows) -> tuple[dict[int, int], int]:
    """Each unknown's numerator, and their common denominator. This uses up `rows`."""
    if len(rows) > SMALL:
        equations = Equations(rows)
        with suppress(FloatsFailError):
            if not elimination.suits(equations):
                numerators, denominator = lifting.solve(equations)
                return equations.named(numerators), denominator
    return elimination.solve(rows)
