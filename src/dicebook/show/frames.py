"""Results as pandas tables, for a reader's own sums and charts."""

import pandas as pd

from dicebook.errors import InputError, shown
from dicebook.exact.chain import Chain
from dicebook.games.solution import Solution


def frame(results: Solution | Chain) -> pd.DataFrame:
    """A solution's results, or a chain's transition matrix, as a pandas DataFrame.

    A solution gives a row for each result, named as in a sweep's CSV. The column `value` has it as
    a float. The column `exact` has it as it was found: a `Fraction` or a whole number, or else a
    `Decimal` that is proved to its last place.

    >>> from dicebook.games.fox_and_numbat import FoxAndNumbat
    >>> solution = FoxAndNumbat(home=9).solve()
    >>> frame(solution).loc["numbat", "exact"]
    Fraction(23, 27)

    A chain gives its matrix in floats, from row to column, with its states as the labels.

    >>> float(frame(solution.chain).at[(0, 7), "numbat"])
    0.5
    """
    if isinstance(results, Chain):
        # Or pandas would split states that are tuples into levels.
        states = pd.Index(results.states, dtype=object, tupleize_cols=False)
        return pd.DataFrame(results.matrix(), index=states, columns=states, dtype=float)
    if not isinstance(results, Solution):
        raise InputError(f"Give frame a solution or a chain, and not {shown(results)}.")
    exact = pd.Series({figure.column: figure.value for figure in results.figures()}, dtype=object)
    return pd.DataFrame({"value": exact.astype(float), "exact": exact})
