"""Solve the sparse equations of one loop of states, exactly or nearly.

Equation i reads `sum(row[j] * x[j] for j in row) == constant`, all in integers. The equations
come from a loop that play can leave, so they form a nonsingular M-matrix: every diagonal entry
stays positive in any order of elimination, and we are free to take the cheapest pivot first.

Floats only ever propose an answer. It is accepted once it has been checked in integers.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from operator import add

from dicebook.exact import elimination, lifting
from dicebook.exact.equations import Equations, FloatsFailError, Rows
from dicebook.exact.factors import Factors
from dicebook.exact.iteration import Iteration, TooSlowError

SMALL = 150  # unknowns, up to which nothing is quicker than elimination
STALLS = 2  # corrections that may fail to halve the residual

# In sweeps:
FEW = 80  # about the least that factoring and its solves cost
GRACE = 40  # before iteration is judged, since it often starts slowly
GLANCE = 6  # the same in a long loop, which is quick only if play soon leaves it
PATIENCE = 200  # the same once factoring has given up
CROSSING = 6  # that iteration usually needs, for each move that it takes to cross the loop


def solve(rows: Rows) -> tuple[dict[int, int], int]:
    """Each unknown's numerator, and their common denominator. This uses up `rows`."""
    if len(rows) > SMALL:
        equations = Equations(rows)
        with suppress(FloatsFailError):
            if not elimination.suits(equations):
                numerators, denominator = lifting.solve(equations)
                return equations.named(numerators), denominator
    return elimination.solve(rows)


def estimate(rows: Rows, guess: dict[int, int]) -> dict[int, int]:
    """Whole numbers that satisfy `Equations.is_close`. Sweeps go in the order of `rows`."""
    if len(rows) > SMALL:
        equations = Equations(rows)
        with suppress(FloatsFailError):
            return equations.named(_by_floats(equations, [guess.get(i, 0) for i in rows]))
    numerators, denominator = elimination.solve(rows)
    return {unknown: numerator // denominator for unknown, numerator in numerators.items()}


def _by_floats(equations: Equations, guess: list[int]) -> list[int]:
    """Iterating suits a tangled loop. Factoring suits a long, thin one, or many places.

    Neither's cost is known beforehand, so each has a turn in which it may give up early.
    """
    iteration, usual = Iteration(equations), CROSSING * equations.length()
    try:
        grace = GLANCE if usual > FEW else GRACE
        return _correct(equations, guess, partial(iteration.solve, grace=grace, most=FEW))
    except TooSlowError as error:
        sweeps = max(error.sweeps, usual)  # an early rate flatters a long loop
    except FloatsFailError:
        return _correct(equations, guess, Factors(equations).solve)
    with suppress(FloatsFailError):
        steps = sweeps * sum(map(len, equations.rows))
        return _correct(equations, guess, Factors(equations, steps).solve)
    with suppress(FloatsFailError):
        return _correct(equations, guess, partial(iteration.solve, grace=PATIENCE, most=4 * sweeps))
    return _correct(equations, guess, Factors(equations).solve)


def _correct(
    equations: Equations, x: list[int], solve_for: Callable[[list[int]], list[int]]
) -> list[int]:
    """Solve in floats for what is still wrong, until nothing much is."""
    residual = equations.residual(x) if any(x) else equations.constants
    before, stalls = inf, 0
    while not equations.is_close(residual):
        # Mere rounding in a row of huge entries would drown what is wrong with the others.
        misses = zip(residual, equations.sizes, strict=True)
        wrong = [miss if abs(miss) > size else 0 for miss, size in misses]
        worst = max(map(abs, wrong))
        stalls += 2 * worst > before
        if stalls > STALLS:
            raise FloatsFailError
        x, before = list(map(add, x, solve_for(wrong))), worst
        residual = equations.residual(x)
    return x
