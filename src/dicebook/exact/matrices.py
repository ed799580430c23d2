"""Read a transition matrix, and say what is wrong with one that is not."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple
from unicodedata import normalize

from dicebook.errors import InputError, shown, warn
from dicebook.exact.graph import State, is_hashable
from dicebook.exact.results import brief, in_full_if_short

Matrix = dict[State, dict[State, Fraction]]  # where each state leads; nowhere, if it is an ending

_DECIMAL = r"(\d{1,999}\.?\d{0,999}|\.\d{1,999})([eE][-+]?\d{1,3})?"
_NUMBER = re.compile(rf"[-+]?(\d{{1,999}}/(?=0*[1-9])\d{{1,999}}|{_DECIMAL}%?)")
ZEROS = ("", "·")  # as a spreadsheet leaves one, and as the book prints one
FEWEST_PLACES = 2  # in a row that may have been rounded
IF_COUNTS = (
    "If the entries are counts, areas or percentages, have each row scaled to 1: give counts=True "
    "in Python, or add the line “counts: yes” in the scratch pad."
)


class _Floats(NamedTuple):
    error: Fraction  # that a few sums and divisions can leave in a chance
    typed: int  # figures, up to which a decimal is taken to have been typed, and not worked out
    simple: int  # the largest denominator of a simple fraction


DOUBLE, SINGLE = _Floats(Fraction(2, 10**15), 13, 10**6), _Floats(Fraction(3, 10**7), 5, 100)


class _Entry(NamedTuple):
    value: Fraction
    places: int = 0  # as it was written, if that was as a decimal
    error: Fraction = Fraction()  # from floating point


class _Row(NamedTuple):
    chances: dict[State, Fraction]
    total: Fraction
    error: Fraction  # in the total, that floating point can explain
    rounding: Fraction  # and that rounding can

    def scaled(self) -> dict[State, Fraction]:
        return {state: chance / self.total for state, chance in self.chances.items()}


def number(entry: object) -> Fraction | None:
    """An entry's value, if it has one. A float is read as typed.

    >>> [str(number(entry)) for entry in (0.1, "1 / 3", "25%", "½", "·", "a half")]
    ['1/10', '1/3', '1/4', '1/2', '0', 'None']
    """
    if isinstance(entry, Rational):
        return Fraction(int(entry.numerator), int(entry.denominator))
    text = normalize("NFKC", str(entry)).strip().replace("\N{MINUS SIGN}", "-")
    text = re.sub(r" ?[/\N{FRACTION SLASH}] ?", "/", text).replace(" %", "%")
    if text in ZEROS:
        return Fraction()
    if not _NUMBER.fullmatch(text):
        return None
    return Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)


def read(given: Any, counts: bool = False) -> Matrix:
    """From lists, or from numpy, sympy or pandas, none of which need be imported here."""
    if hasattr(given, "columns") and hasattr(given, "index"):
        rows = _rows(given.to_numpy())
        return labelled(rows, given.index.tolist(), given.columns.tolist(), counts)
    rows = _rows(given)
    return labelled(rows, range(len(rows)), range(len(rows)), counts)


def labelled(
    rows: Sequence[Sequence[Any]], down: Sequence[State], across: Sequence[State], counts: bool
) -> Matrix:
    """`down` names the rows and `across` the columns. Labels 0, 1, 2, … give way to any others."""
    for name, row in zip(down, rows, strict=True):
        if len(row) != len(rows):
            raise InputError(
                "A transition matrix has a row and a column for each state. This one has "
                f"{_count(len(rows), 'row', 'rows')}, but row {shown(name)} has "
                f"{_count(len(row), 'entry', 'entries')}."
            )
    states, columns = _names(list(down), list(across))
    read = {state: _row(state, columns, row) for state, row in zip(states, rows, strict=True)}
    _check_totals(read, counts)
    return {
        state: {} if row.chances.keys() == {state} else row.scaled() for state, row in read.items()
    }


def starts(matrix: Matrix, start: Any) -> dict[State, Fraction]:
    """The chance of starting at each state, from one state or from `{state: chance}`."""
    if hasattr(start, "items"):  # a dict, or a pandas Series
        given = list(start.items())
        states = [_find_start(matrix, state) for state, _ in given]
        row = _row("start", states, [chance for _, chance in given])
        if len(set(states)) < len(states):
            raise InputError("The start names one state twice.")
        if abs(row.total - 1) > row.error + row.rounding:
            raise InputError(f"The chances of the start add up to {_total(row.total)}, and not 1.")
        _warn_if_rounded([row], "The chances of the start have")
        return row.scaled()
    return {_find_start(matrix, start): Fraction(1)}


def _find_start(matrix: Matrix, start: State) -> State:
    """By its label or, where that cannot be mistaken for one, by its row's number."""
    states = list(matrix)
    if is_hashable(start) and start in matrix:
        return states[states.index(start)]
    is_clear = not any(isinstance(state, Integral) for state in states)
    if isinstance(start, Integral) and (is_clear or start == 0) and 0 <= int(start) < len(states):
        return states[int(start)]
    advice = " To start by chance, give {state: chance}." if _is_list(start) else ""
    raise InputError(
        f"The start, {shown(start)}, is not one of the states: {shown(states)}.{advice}"
    )


def _rows(given: Any) -> list[list[Any]]:
    if len(getattr(given, "shape", ())) == 2:
        height, width = given.shape
        given = [[given[i, j] for j in range(width)] for i in range(height)]
    rows = list(given) if _is_list(given) else []
    if not rows or not all(map(_is_list, rows)):
        raise InputError(
            'Give the matrix as a list of rows, such as [["1/2", "1/2"], [0, 1]], '
            f"not {shown(given)}."
        )
    return [list(row) for row in rows]


def _is_list(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | set)


def _names(down: list[State], across: list[State]) -> tuple[list[State], list[State]]:
    """The state of each row, and of each column. The columns may be in another order."""
    for kind, labels in (("rows", down), ("columns", across)):
        label, times = Counter(labels).most_common(1)[0]
        if times > 1:
            raise InputError(f"{times} {kind} are called {shown(label)}. Give each its own name.")
    if set(down) == set(across):
        return down, across
    by_text = {str(state): state for state in down}  # pandas reads a heading 1 as text
    if by_text.keys() == set(map(str, across)) and len(by_text) == len(down):
        return down, [by_text[str(label)] for label in across]
    if list(range(len(down))) in (down, across):
        states = across if down == list(range(len(down))) else down
        return states, states
    stray = next((label for label in across if str(label) not in by_text), across[0])
    raise InputError(
        f"The column {shown(stray)} has no row of that name. Name the rows and columns alike."
    )


def _row(state: State, columns: list[State], cells: Sequence[Any]) -> _Row:
    entries = {}
    for column, cell in zip(columns, cells, strict=True):
        if isinstance(cell, int | float | Fraction) and not cell:  # most are, in a big matrix
            continue
        entry = _entry(cell)
        if entry is None or entry.value < 0:
            raise InputError(
                f"Row {shown(state)} has {shown(str(cell))} in column {shown(column)}. "
                "Each entry must be a chance, such as 0, 0.25 or 1/3."
            )
        entries[column] = entry
    chances = {column: entry.value for column, entry in entries.items() if entry.value}
    # The 0.5 beside a 0.333 is 0.500. A bare 0 is taken to be exact, but 0.000 is not.
    decimals = [e.places for e in entries.values() if e.places >= (1 if e.value else FEWEST_PLACES)]
    places = max(decimals, default=0)
    return _Row(
        chances,
        total=sum(chances.values(), Fraction()),
        error=sum((entry.error for entry in entries.values()), Fraction()),
        rounding=Fraction(len(decimals) * (places >= FEWEST_PLACES), 2 * 10**places),
    )


def _entry(cell: object) -> _Entry | None:
    """A decimal is read as typed, unless it is all the digits of a float for a simple fraction.

    >>> [str(_entry(cell).value) for cell in (1 / 3, 1 - 0.07, 1 - 0.9 - 0.1, 0.3333)]
    ['1/3', '93/100', '0', '3333/10000']
    """
    if (value := number(cell)) is None:
        return None
    text = str(cell).strip()
    if isinstance(cell, Rational) or not re.fullmatch(rf"[-+]?{_DECIMAL} ?%?", text):
        return _Entry(value)
    _, digits, power = Decimal(text.rstrip(" %")).as_tuple()
    places = max(0, 2 * text.endswith("%") - int(power))
    floats = SINGLE if getattr(cell, "itemsize", 8) < 8 else DOUBLE
    if len(digits) > floats.typed and value <= 1:
        near = value.limit_denominator(floats.simple)
        # What a subtraction leaves of 0 has only a few bits. A chance that is really tiny has many.
        is_left_over = (float(cell if isinstance(cell, Real) else value) * 2**64).is_integer()
        if abs(near - value) <= floats.error and (near or is_left_over):
            value = near
    return _Entry(value, places, floats.error)


def _check_totals(rows: dict[State, _Row], counts: bool) -> None:
    misses = {
        state: abs(row.total - 1)
        for state, row in rows.items()
        if not row.total or (not counts and abs(row.total - 1) > row.error + row.rounding)
    }
    if misses:
        worst = max(misses, key=misses.__getitem__)
        total = rows[worst].total
        raise InputError(
            f"Row {shown(worst)} adds up to {_total(total)}, but each row must sum to 1. "
            + _likely_cause(rows, total)
        )
    if not counts:
        _warn_if_rounded(rows.values(), "Each row has")


def _warn_if_rounded(rows: Iterable[_Row], what: str) -> None:
    changes = [
        max(row.chances.values()) * abs(1 / row.total - 1)
        for row in rows
        if abs(row.total - 1) > row.error
    ]
    if changes:
        warn(
            f"{what} been scaled to add up to exactly 1, since some chances seem to have been "
            f"rounded. The largest change to any of them is {float(max(changes)):.2g}. "
            "To avoid that, write them as fractions, such as 1/3.",
            UserWarning,
        )


def _likely_cause(rows: dict[State, _Row], total: Fraction) -> str:
    columns = Counter[State]()
    for row in rows.values():
        columns.update(row.chances)
    if len(columns) == len(rows) and all(abs(n - 1) <= 0.02 for n in columns.values()):
        nearly = "" if set(columns.values()) == {1} else ", or nearly"
        if abs(total - 1) > 0.02 or not nearly:
            return (
                f"The columns sum to 1{nearly}, so this matrix may go from column to row. "
                "Here it must go from row to column, so transpose it."
            )
    return IF_COUNTS if total else "To make a state an ending, put a 1 in its own column."


def _total(total: Fraction) -> str:
    """So that one that is very near to 1 does not pass for it."""
    if brief(total) == "1":
        return f"1 {'plus' if total > 1 else 'minus'} {brief(abs(total - 1))}"
    return brief(total) if Fraction(brief(total)) == total else in_full_if_short(total)


def _count(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
