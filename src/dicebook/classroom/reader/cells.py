"""A sheet's cells, and the limits on them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from dicebook.errors import InputError, shown

MAX_BYTES = 20_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 1_000_000

SAVE_AS = "Save it as .xlsx or CSV."
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))

Row = dict[int, str]  # by column, from 1
Rows = dict[int, Row]  # by line, from 1


@dataclass(eq=False)
class Sheet:
    name: str  # a text file has none
    rows: Rows  # in order, and only the cells that hold something
    hidden: bool = False
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    is_guessed: bool = False  # its encoding, since it is not Unicode

    @cached_property
    def lines(self) -> list[int]:
        return list(self.rows)

    @cached_property
    def columns(self) -> list[int]:
        return sorted({column for row in self.rows.values() for column in row})

    def __str__(self) -> str:
        return f"sheet {shown(self.name, 40)}"


def filled(cells: Iterable[tuple[int, int, str]]) -> Rows:
    """The cells that hold something, from the line, column and text of each."""
    rows: Rows = {}
    columns, size = set(), 0
    for line, column, text in cells:
        if text := text.translate(_INVISIBLE).strip():
            rows.setdefault(line, {})[column] = text
            columns.add(column)
            size += 1
            if size > MAX_CELLS:
                raise too_big(f"{MAX_CELLS:,} cells")
            if len(rows) > MAX_ROWS or len(columns) > MAX_COLUMNS:
                raise too_big(f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")
    # A ruled line is as good as empty.
    return {n: row for n, row in rows.items() if re.search(r"[^-=_:+*`]", "".join(row.values()))}


def first_cell(row: Row) -> str:
    return next(iter(row.values()), "")


def too_big(limit: str) -> InputError:
    return InputError(f"The file is over the limit of {limit}. Give the totals instead.")


def letters(column: int) -> str:
    """
    >>> [letters(column) for column in (1, 26, 27, 16384)]
    ['A', 'Z', 'AA', 'XFD']
    """
    before, last = divmod(column - 1, 26)
    return (letters(before) if before else "") + chr(ord("A") + last)
