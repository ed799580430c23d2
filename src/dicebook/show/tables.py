"""Tables. Each has a name for its address, and carries its CSV for the site to offer."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import islice
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from jinja2 import Template

from dicebook.latex import ZERO
from dicebook.markup import folded as fold
from dicebook.metadata import Moving
from dicebook.show.page import display
from dicebook.words import cell_text, entry, exact

# Widths, in characters.
NARROWEST, MARGINS, DENSE_MARGINS = 3, 2, 1
LEAST_ROOM = 2.5  # in digits, for a column's heading
THIN = "/.,() "  # these take about half the room of a digit
LONG = 24  # a column wider than this holds words, which may wrap
DENSE_COLUMNS, DENSE_WIDTH = 12, 5  # with more columns than this, and none wider, set it tight

MOST_ON_A_PAGE, MOST_IN_A_FILE = 30, 20_000  # rows of a long table

MARKUP = Template(
    Path(__file__).with_name("table.html.jinja").read_text(encoding="utf-8"),
    autoescape=True,
    trim_blocks=True,
)


class Column(NamedTuple):
    heading: str
    width: int
    digits: float  # how many would fill the same room

    @property
    def is_words(self) -> bool:
        return self.width > LONG

    def room(self, dense: bool) -> float:
        """What it needs on paper, in digits. A heading can wrap, or in a dense table stand up."""
        if dense:
            return self.digits + DENSE_MARGINS
        longest_word = max(map(len, self.heading.split(" ")))
        return min(LONG, max(self.digits, longest_word)) + MARGINS


def table(
    rows: Iterable[Mapping[str, Any]],
    name: str,
    caption: str,
    *,
    folded: bool = False,
    download_only: bool = False,
    moving: Moving | None = None,
    bracketed: bool = False,
) -> None:
    """Show rows of ready-made cells, each by its heading. A cell that ends in ★ stands out.

    A `Fraction` that is too long for the page is rounded there, but not in the table's LaTeX.
    """
    given = pd.DataFrame(list(rows), dtype=object).fillna("")
    frame = given.map(lambda cell: _spelt(cell, entry, bracketed))
    csv = frame.map(_for_spreadsheets).rename(columns=_for_spreadsheets)
    look = {"caption": caption, "bracketed": bracketed}
    bare = "" if download_only else MARKUP.render(_layout(frame), **look)
    about = {
        "name": name,
        "caption": caption,
        "csv": csv.to_csv(index=False, lineterminator="\r\n"),
        "moving": moving,
        "folded": folded,
        "download_only": download_only,
        "table": bare,  # a page gives it a caption of its own
        "cells": [] if download_only else _in_full(given, bracketed),
    }
    figure = f"<figcaption>{escape(caption)}</figcaption>{bare}"
    html = f'<figure class="db-table" id="table-{escape(name)}">{figure}</figure>'
    if folded:
        html = fold(caption, html)
    display({"text/html": html, "text/plain": caption}, metadata={"dicebook": about})


def long_table(
    rows: Iterable[Mapping[str, Any]], name: str, caption: str, *, folded: bool = False
) -> None:
    """A table of any length. If the page cuts it short, the rest is offered as a file."""
    kept = list(islice(rows, MOST_IN_A_FILE + 1))
    if len(kept) <= MOST_ON_A_PAGE:
        table(kept, name, caption, folded=folded)
        return
    table(kept[:MOST_ON_A_PAGE], name, f"{caption}: the first {MOST_ON_A_PAGE} rows", folded=folded)
    whole = f"All {len(kept):,} rows"
    if len(kept) > MOST_IN_A_FILE:
        whole = f"The first {MOST_IN_A_FILE:,} rows, which is the limit for a file"
    table(kept[:MOST_IN_A_FILE], f"{name}-in-full", whole, download_only=True)


def grid(
    cells: Sequence[Sequence[object]],
    corner: str,
    rows: Sequence[object],
    columns: Sequence[object],
    name: str,
    caption: str,
    *,
    folded: bool = False,
) -> None:
    """A table with a label for each row and each column. One of fractions is set as a matrix."""
    headings = [corner]
    for column in columns:  # two states may print alike, and each still needs its column
        heading = str(column)
        while heading in headings:
            heading += "′"  # noqa: RUF001
        headings.append(heading)
    lines = ([row, *line] for row, line in zip(rows, cells, strict=True))
    labelled = (dict(zip(headings, line, strict=True)) for line in lines)
    is_matrix = any(_is_fraction(cell) for line in cells for cell in line)
    table(labelled, name, caption, folded=folded, bracketed=is_matrix)


def _in_full(given: pd.DataFrame, in_matrix: bool) -> list[list[str]]:
    """For LaTeX: the headings, and then each row with no fraction rounded."""
    cells = given.map(lambda cell: _spelt(cell, exact, in_matrix))
    return [[*map(str, cells)], *cells.to_numpy().tolist()]


def _is_fraction(cell: object) -> bool:
    return isinstance(cell, Fraction) or bool(re.fullmatch(r"\d+/\d+", str(cell)))


def _spelt(cell: object, spell: Callable[[Fraction], str], in_matrix: bool) -> str:
    if not isinstance(cell, Fraction):
        return str(cell)
    if cell:
        return spell(cell)
    return ZERO if in_matrix else "0"


def _layout(frame: pd.DataFrame) -> dict[str, Any]:
    columns = [_column(str(heading), list(frame[heading])) for heading in frame]
    dense = len(columns) > DENSE_COLUMNS and all(c.width <= DENSE_WIDTH for c in columns[1:])
    return {
        "columns": columns,
        "rows": [(label, cells) for label, *cells in frame.itertuples(index=False)],
        "digits": ceil(sum(column.room(dense) for column in columns)),
        "dense": dense,
        "upright": dense and any(len(column.heading) > NARROWEST for column in columns[1:]),
    }


def _column(heading: str, cells: list[str]) -> Column:
    room = (len(cell) - sum(map(cell.count, THIN)) / 2 for cell in cells)
    return Column(_unbroken(heading), max([NARROWEST, *map(len, cells)]), max([LEAST_ROOM, *room]))


def _unbroken(heading: str) -> str:
    """Keep a hand or a box together, and an arrow with its word."""
    return re.sub(r"(?<=\d) (?=\d)| (?=[↓→])", "\N{NO-BREAK SPACE}", heading)


def _for_spreadsheets(cell: Any) -> str:
    """Keep numbers as numbers, and text as text: 1/6 is not a date, nor =A1 a formula."""
    text = str(cell).replace("−", "-")
    if text == ZERO:
        return "0"
    if re.fullmatch(r"[-+]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?%?", text):
        return text.replace(",", "")
    return cell_text(text)
