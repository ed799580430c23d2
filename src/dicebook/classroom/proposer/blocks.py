"""A sheet, cut into blocks that each hold at most one table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from dicebook.classroom.counts import number_in, outcome_named
from dicebook.classroom.entries import is_count
from dicebook.classroom.headings import (
    COUNT,
    LABEL,
    heads_scores,
    heads_winners,
    is_a,
    outcome_headed,
)
from dicebook.classroom.ranges import Range, spoken
from dicebook.classroom.reader.cells import Row, Rows, Sheet, first_cell, letters, too_big
from dicebook.errors import shown
from dicebook.games.outcomes import Outcomes
from dicebook.words import some

MAX_TABLES = 500
LONG_RUN = 5  # numbers in order, which must then be a header


@dataclass(eq=False)
class Block:
    """Once it is turned, its lines are the sheet's columns. So no layout is written twice."""

    sheets: list[Sheet]
    tab: int
    rows: Rows
    titles: Rows  # the lines of words above it
    is_turned: bool = False

    @cached_property
    def columns(self) -> Rows:
        columns: Rows = defaultdict(dict)
        for line, row in self.rows.items():
            for column, text in row.items():
                columns[column][line] = text
        return dict(sorted(columns.items()))

    @cached_property
    def whole(self) -> Range:
        return self.range(min(self.rows), min(self.columns), max(self.rows), max(self.columns))

    def range(self, top: int, left: int, bottom: int, right: int) -> Range:
        corners = (left, top, right, bottom) if self.is_turned else (top, left, bottom, right)
        return Range(self.tab, *corners)

    def names(self, strips: Iterable[int], *, are_lines: bool = True) -> str:
        """`line 2 ('Ash') and line 3 ('Elm')`, or `columns B to K`."""
        kind, spelt = ("line", str) if are_lines != self.is_turned else ("column", letters)
        places, names = list(strips), []
        if len(places) == places[-1] - places[0] + 1 > 2:
            return spoken(
                f"{kind}s {spelt(places[0])} to {spelt(places[-1])}", self.tab, self.sheets
            )
        for at in places:
            label = first_cell((self.rows if are_lines else self.columns)[at])
            note = "" if is_count(label) else f" ({shown(label, 40)})"
            names.append(spoken(f"{kind} {spelt(at)}", self.tab, self.sheets) + note)
        return some(names, 2)


def is_result(text: str, outcomes: Outcomes) -> bool:
    return is_count(text) or bool(outcome_named(text, outcomes))


def blocks_in(sheets: list[Sheet], outcomes: Outcomes) -> list[Block]:
    sides = ((n, side) for n, sheet in enumerate(sheets) for side in _sides(sheet, outcomes))
    blocks = [Block(sheets, n, *found) for n, side in sides for found in _stacked(side, outcomes)]
    if len(blocks) > MAX_TABLES:
        raise too_big(f"{MAX_TABLES} tables")
    return blocks


def _sides(sheet: Sheet, outcomes: Outcomes) -> Iterator[Rows]:
    """An empty column parts two tables only if an outcome is named on each side."""
    top = [sheet.rows[line] for line in sheet.lines[:20]]
    named = {c for row in top for c, text in row.items() if outcome_headed(text, outcomes)}
    edges = [1, *(after for before, after in pairwise(sheet.columns) if after > before + 1)]
    starts = sorted({max(edge for edge in edges if edge <= column) for column in named})
    for side in (range(*ends) for ends in pairwise([1, *starts[1:], Range(0).right])):
        rows = {n: {c: t for c, t in row.items() if c in side} for n, row in sheet.rows.items()}
        yield {line: row for line, row in rows.items() if row}


def _stacked(rows: Rows, outcomes: Outcomes) -> Iterator[tuple[Rows, Rows]]:
    """Each table with its titles. Empty lines part nothing: a new table starts with a header."""
    lines, cells = list(rows), [{}, *rows.values(), {}]
    starts = [at for at in range(len(lines)) if _is_header(cells[at : at + 3], outcomes)]

    def is_words(at: int) -> bool:
        return not any(is_result(text, outcomes) for text in rows[lines[at]].values())

    # Without a header that we know, the last line of words is one, if it is wide enough.
    first = len([*takewhile(is_words, range([*starts, len(lines)][0]))])
    if first and first not in (*starts, len(lines)):
        starts.append(first - (len(cells[first]) > 1 or len(cells[first + 1]) == 1))
    edges = sorted({0, *starts, len(lines)})
    for before, (start, end) in zip([0, *edges], pairwise(edges), strict=False):
        titles = takewhile(is_words, reversed(range(before, start)))
        yield {n: rows[n] for n in lines[start:end]}, {lines[at]: cells[at + 1] for at in titles}


def _is_header(rows: list[Row], outcomes: Outcomes) -> bool:
    before, row, after = rows
    corner = first_cell(row)
    if len(row) < 2 or _is_numbered(before, outcomes):
        return False
    if any(number_in(text) is not None for text in row.values()):
        is_under_a_header = len(before) >= len(row) and not any(map(is_count, before.values()))
        return _is_numbered(row, outcomes) and (is_a(LABEL, corner) or not is_under_a_header)
    if is_a(LABEL, corner) or heads_scores(corner, outcomes):
        return True
    named = {c: name for c, text in row.items() if (name := outcome_headed(text, outcomes))}
    if len(set(named.values())) < 2:
        return not named and heads_winners(corner, outcomes)
    near = [other.get(column, "") for other in (before, after) for column in named]
    is_in_a_grid = not outcomes.numbered and any(outcome_headed(text, outcomes) for text in near)
    return any(map(is_count, near[len(named) :])) and not is_in_a_grid


def _is_numbered(row: Row, outcomes: Outcomes) -> bool:
    """Whether it numbers the games, the groups or the horses."""
    corner = first_cell(row)
    numbers = [number for text in row.values() if (number := number_in(text)) is not None]
    steps = {after - before for before, after in pairwise(numbers)}
    if corner.lower() in (outcomes.words.noun, "outcome"):
        return len(set(numbers)) == len(numbers) > 1
    if is_a(LABEL, corner) and not is_a(COUNT, corner):
        return min(steps, default=0) > 0
    return len(numbers) >= LONG_RUN and steps == {1} and (numbers[0] == 1 or outcomes.numbered)
