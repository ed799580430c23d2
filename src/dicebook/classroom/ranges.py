"""Rectangles of cells, written as in a spreadsheet."""

import re
from bisect import bisect_left, bisect_right
from functools import reduce
from typing import NamedTuple, Self

from dicebook.classroom.reader.cells import MAX_CELLS, Sheet, letters, too_big
from dicebook.errors import InputError, pick, shown

FAR = 10**9  # past the last line or column of any sheet
_CORNER = r"\$?([a-z]{0,3})\$?(\d{0,8})"
# A shell acts on the ! in 8B!B2, so what we print says "B2 of tab 2".
RANGE = re.compile(rf"(?is)\s*(?:(.+)!)?{_CORNER}(?::{_CORNER})?(?: of tab (\d{{1,4}}))?\s*")

Cell = tuple[int, int, int]  # its tab, line and column


class Range(NamedTuple):
    tab: int  # the sheet's place in the file, from 0
    top: int = 1
    left: int = 1
    bottom: int = FAR
    right: int = FAR

    @classmethod
    def read(cls, text: str, sheets: list[Sheet]) -> Self:
        """From `B2:K13`, `8B!B2:K13`, `B7`, `B:B` or `2:13`."""
        found = RANGE.fullmatch(text)
        name, left, top, right, bottom, tab = found.groups("") if found else [""] * 6
        if not ((left and top) or ((left or top) and (right or bottom))):
            raise InputError(f"{shown(text)} is not a range of cells, such as B2:K13.")
        if not (right or bottom):
            right, bottom = left, top
        first, last = sorted((int(top or 1), int(bottom or FAR)))
        start, end = sorted((_column(left) or 1, _column(right) or FAR))
        place = _tab(name, tab, text, sheets)
        sheet = sheets[place]
        if not sheet.rows or first > sheet.lines[-1] or start > sheet.columns[-1]:
            raise InputError(f"There is nothing in {shown(text)}: the sheet ends before it.")
        return cls(place, first, start, min(last, sheet.lines[-1]), min(end, sheet.columns[-1]))

    def __str__(self) -> str:
        first, last = f"{letters(self.left)}{self.top}", f"{letters(self.right)}{self.bottom}"
        return first if first == last else f"{first}:{last}"

    def meets(self, other: "Range") -> bool:
        down = self.top <= other.bottom and other.top <= self.bottom
        across = self.left <= other.right and other.left <= self.right
        return self.tab == other.tab and down and across

    def without(self, other: "Range") -> list["Range"]:
        """
        >>> [str(piece) for piece in Range(0, 2, 2, 9, 3).without(Range(0, 5, 1, 5))]
        ['B2:C4', 'B6:C9']
        """
        if not self.meets(other):
            return [self]
        level = self._replace(top=max(self.top, other.top), bottom=min(self.bottom, other.bottom))
        pieces = [self._replace(bottom=other.top - 1), level._replace(right=other.left - 1)]
        pieces += [level._replace(left=other.right + 1), self._replace(top=other.bottom + 1)]
        return [
            piece for piece in pieces if piece.top <= piece.bottom and piece.left <= piece.right
        ]

    def joined(self, other: "Range") -> "Range | None":
        """The two as one, if together they make a rectangle."""
        first, last = sorted((self, other))
        both = first._replace(bottom=last.bottom, right=last.right)
        return both if both.without(first) == [last] and both.without(last) == [first] else None

    def cells(self, sheet: Sheet) -> list[Cell]:
        """Blank ones too, but none from a line or column that is empty throughout."""
        lines = _between(sheet.lines, self.top, self.bottom)
        columns = _between(sheet.columns, self.left, self.right)
        if len(lines) * len(columns) > 2 * MAX_CELLS:
            raise too_big(f"{MAX_CELLS:,} cells")
        return [(self.tab, line, column) for line in lines for column in columns]


def has_tabs(sheets: list[Sheet]) -> bool:
    return sum(bool(sheet.rows) for sheet in sheets) > 1


def address(place: object, tab: int, sheets: list[Sheet]) -> str:
    """A range, or a place such as `line 4`, as a command takes it."""
    return f"{place} of tab {tab + 1}" if has_tabs(sheets) else str(place)


def spoken(place: object, tab: int, sheets: list[Sheet]) -> str:
    return f"{place} of {sheets[tab]}" if has_tabs(sheets) else str(place)


def _between(numbers: list[int], first: int, last: int) -> list[int]:
    return numbers[bisect_left(numbers, first) : bisect_right(numbers, last)]


def _column(text: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("@"), text.upper(), 0)


def _tab(name: str, number: str, text: str, sheets: list[Sheet]) -> int:
    names = [sheet.name for sheet in sheets]
    if name:
        name = re.sub(r"(?s)^'(.*)'$", r"\1", name).replace("''", "'")
        return names.index(name if name in names else pick(name, filter(None, names), "sheet"))
    if number and not 0 < int(number) <= len(sheets):
        raise InputError(f"This file has no tab {number}.")
    if number:
        return int(number) - 1
    filled = [tab for tab, sheet in enumerate(sheets) if sheet.rows] or [0]
    if len(filled) > 1:
        example = shown(f"{names[filled[0]]}!{text}")
        raise InputError(f"This file has several sheets, so say which one, as in {example}.")
    return filled[0]
