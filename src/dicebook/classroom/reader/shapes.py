"""The tables on a sheet. Nothing here decides what is counted."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dicebook.classroom.reader import headers
from dicebook.classroom.reader.cells import Row, Rows, first_cell
from dicebook.classroom.reader.headers import Header
from dicebook.classroom.reader.headings import Role, is_not_results, other_game, role_of, series_of
from dicebook.classroom.reader.marks import (
    answers_in,
    is_blank,
    is_serial,
    looks_counted,
    scores_in,
    total_stated,
)
from dicebook.classroom.reader.parts import Sheet, Strip, Table
from dicebook.explain.counts import number_in, outcome_named, tidy
from dicebook.games.outcomes import Outcomes

_LABELS = (Role.UNKNOWN, Role.WINS, Role.TOTAL, Role.OURS)  # of a row of counts
SAMPLE = 30  # rows that are enough to tell what a column holds
LONG_SAMPLE = 200  # and to tell whether it names outcomes

Strips = tuple[list[Strip], list[Strip], list[Strip]]  # keys, all that run their way, and entries


class Start(NamedTuple):
    top: int  # the table's first line
    line: int  # its header's line, or 0
    header: Header


class Shapes:
    """A sheet cut into panes side by side, and each pane into tables one above another."""

    def __init__(self, sheet: Sheet, outcomes: Outcomes, *, of_scores: bool = False) -> None:
        self.sheet, self.outcomes, self.of_scores = sheet, outcomes, of_scores
        self.tables: list[Table] = []
        self.loose: list[Strip] = []  # titles and notes, outside every table
        for pane in map(self._with_answers_named, self._panes(sheet.rows)):
            starts = {start.top: start for start in self._starts(pane)}
            blocks: list[Rows] = [{}]
            for line, row in pane.items():
                if line in starts:
                    blocks.append({})
                blocks[-1][line] = row
            above = blocks[0]
            for start, block in zip(starts.values(), blocks[1:], strict=True):
                titles = {} if block is blocks[-1] else self._take_titles(block)
                self._add(start, block, above)
                self._set_loose(above)
                above = titles
            self._set_loose(above)

    def _panes(self, rows: Rows) -> list[Rows]:
        """The parts between empty columns. One that is nothing by itself joins its neighbour."""
        columns = sorted({column for row in rows.values() for column in row})
        gaps = [after for before, after in pairwise(columns) if after > before + 1]
        if not gaps:
            return [rows]
        edges = [0, *gaps, columns[-1] + 1]
        whole = [a for a, b in pairwise(edges) if self._stands_alone(_between(rows, a, b))]
        return [_between(rows, a, b) for a, b in pairwise([0, *whole[1:], edges[-1]])]

    def _stands_alone(self, rows: Rows) -> bool:
        words = {cell for row in rows.values() for cell in row.values() if number_in(cell) is None}
        named = {outcome_named(cell, self.outcomes) for cell in words} - {None}
        if len(named) > 1 or any(total_stated(row, self.outcomes) for row in rows.values()):
            return True
        return any(start.header.down or self.outcomes.numbered for start in self._headed(rows))

    def _with_answers_named(self, rows: Rows) -> Rows:
        """In a pivot table or the like, Yes and No stand for what a question above them asks."""
        cells = [cell for row in list(rows.values())[:SAMPLE] for cell in row.values()]
        said = [cell for cell in cells if tidy(cell) in ("yes", "no", "true", "false")]
        counts = {cell for cell in cells if role_of(cell) is Role.WINS}
        if not said or len(set(said)) < len(said):
            return rows  # answers that repeat are games, if anything
        for cell in cells[: cells.index(said[0])]:
            question = re.sub("(?i)^counta? of ", "", cell)
            answers = answers_in(question, said, self.outcomes)
            if answers and counts - {question} and (question != cell or cell.endswith("?")):
                names = {word: answers[tidy(word)] for word in said} | {question: "Outcome"}
                return {n: {c: names.get(t, t) for c, t in row.items()} for n, row in rows.items()}
        return rows

    def _starts(self, rows: Rows) -> list[Start]:
        if self.of_scores:
            return list(self._scored(rows))
        starts = list(self._headed(rows))
        if starts and self.outcomes.numbered:
            return starts  # a stray number above them proves nothing
        before = {line: row for line, row in rows.items() if not starts or line < starts[0].top}
        return [*self._unheaded(before), *starts]

    def _headed(self, rows: Rows) -> Iterator[Start]:
        lines, cells = list(rows), list(rows.values())
        last, (down, across, sideways) = 0, Header()
        for at, (line, row) in enumerate(rows.items()):
            in_a_list = any(self._is_game(cells[at - 1], c) and self._is_game(row, c) for c in down)
            if in_a_list or (last and self._could_be_counts(row, rows[last], across)):
                continue
            games = [n for n in lines[max(at - 4, 0) : at] if n > last and _numbers_games(rows[n])]
            if line - 1 == last:
                above = {}
            elif games:
                above = rows[games[-1]]
            else:
                above = rows.get(line - 1, {})
            header = headers.header_in(row, above, cells[at + 1 : at + SAMPLE], self.outcomes)
            if header and not (header.sideways and sideways and not games):  # the same games again
                yield Start(games[-1] if games and header.sideways else line, line, header)
                last, (down, across, sideways) = line, header

    def _is_game(self, row: Row, column: int) -> bool:
        cell = row.get(column, "")
        return number_in(cell) is None and bool(outcome_named(cell, self.outcomes))

    def _could_be_counts(self, row: Row, header: Row, across: bool) -> bool:
        """A group's counts may look like a row of horses, and it may be called The Winners."""
        labels = (*_LABELS, Role.WINNER) if across and row.keys() <= header.keys() else _LABELS
        words = [cell for cell in row.values() if number_in(cell) is None]
        unknown = len(words) < len(row) and all(role_of(cell) in labels for cell in words)
        return unknown and list(row.items())[1:] != list(header.items())[1:]

    def _unheaded(self, rows: Rows) -> Iterator[Start]:
        """A table with no header, or one whose words are not known."""
        lines, cells = list(rows), list(rows.values())
        at = next((at for at, row in enumerate(cells) if self._is_result(row)), None)
        if at is None:
            return
        keys = headers.unheaded_keys(cells[at : at + LONG_SAMPLE], self.outcomes)
        if not keys:
            return
        while at and self._is_faulty_result(cells[at - 1], cells[at], keys):
            at -= 1
        above = cells[at - 1] if at else {}
        is_header = len(above) > 1 or (len(cells[at]) == 1 and above.keys() == cells[at].keys())
        is_header &= not (self.outcomes.numbered and any(map(looks_counted, above.values())))
        line = lines[at - 1] if is_header else 0
        if not (is_header and other_game(above.values(), self.outcomes)):
            yield Start(line or lines[at], line, Header(down=keys))

    def _scored(self, rows: Rows) -> Iterator[Start]:
        """A table that names no outcome, but has numbers that could be scores."""
        first = next((line for line, row in rows.items() if self._has_scores(row)), None)
        if first is None:
            return
        # The first pupils may have no score, so a heading that is known comes before the nearest.
        place = max(c for c, cell in rows[first].items() if number_in(cell) is not None)
        above = [n for n in rows if n < first and not is_blank(rows[n].get(place, ""))][::-1]
        known = [n for n in above if role_of(rows[n][place]) is not Role.UNKNOWN]
        line = next(iter(known + above), 0)
        body = {n: row for n, row in rows.items() if n > (line or first - 1)}
        columns = self._columns(rows.get(line, {}), body)
        if keys := tuple(column.index for column in columns if self._holds_scores(column)):
            yield Start(line or first, line, Header(down=keys))

    def _has_scores(self, row: Row) -> bool:
        numbers = [cell for cell in row.values() if number_in(cell) is not None]
        is_numbering = len(numbers) > 2 and numbers[0] == "1" and is_serial(numbers)
        return bool(numbers) and not (is_numbering or self._is_about_the_class(row))

    def _holds_scores(self, column: Strip) -> bool:
        cells = list(column.cells.values())
        is_numbering = len(cells) > 2 and is_serial(cells)
        could_be = column.role in (Role.DETAIL, Role.UNKNOWN, *headers.NAMES_WINNERS)
        return could_be and not is_numbering and bool(scores_in(cells, self.outcomes))

    def _is_result(self, row: Row) -> bool:
        named = any(outcome_named(cell, self.outcomes) for cell in row.values())
        return named and not self._is_about_the_class(row)

    def _is_about_the_class(self, row: Row) -> bool:
        """Such as "Year, 8" or "Team:, Fox"."""
        label = first_cell(row)
        is_field = label.endswith(":") and not outcome_named(label, self.outcomes)
        return is_field or role_of(label) in (Role.LABEL, Role.GAME)

    def _is_faulty_result(self, row: Row, below: Row, keys: tuple[int, ...]) -> bool:
        """A faulty first result must not pass for a header or a title."""
        numbers = [c for c, cell in row.items() if number_in(cell) is not None]
        if self._is_about_the_class(row) or is_serial([row[c] for c in numbers]):
            return False  # groups by number
        is_score = bool(self.outcomes.words.scoreless) and not set(keys).isdisjoint(numbers)
        if is_score or any(number_in(below.get(c, "")) is not None for c in numbers):
            return True
        return any(headers.is_misspelt(row[c], self.outcomes) for c in keys if c in row)

    def _take_titles(self, block: Rows) -> Rows:
        """Take from the foot of a table the lines that introduce the next."""
        titles: Rows = {}
        for line, row in reversed(list(block.items())[1:]):
            cell = first_cell(row)
            is_result = self._is_result(row) or headers.is_misspelt(cell, self.outcomes)
            if len(row) > 1 or is_result or looks_counted(cell):
                break
            titles = {line: block.pop(line)} | titles
        return titles

    def _set_loose(self, rows: Rows) -> None:
        self.loose += [Strip(self.sheet, first_cell(row), True, n, row) for n, row in rows.items()]

    def _add(self, start: Start, block: Rows, above: Rows) -> None:
        """One table for each way that its header can be read."""
        titles = [first_cell(row) for row in above.values() if len(row) == 1]
        header = block.get(start.line, {})
        body = {line: row for line, row in block.items() if line != start.line}
        words = [first_cell(header)] if start.header.sideways else header.values()

        def add(strips: Strips, way: str = "") -> Table:
            keys, along, entries = strips
            beside = [strip for strip in along if strip not in keys]
            title = titles[-1] if titles else ""
            known = frozenset(map(tidy, words))
            table = Table(self.sheet, title, keys, beside, entries, known, start.top)
            table.way = way if start.header.down and start.header.across and body else ""
            self.tables.append(table)
            return table

        if start.header.down and body:
            add(self._down(header, body, start.header.down), "down")
        if start.header.sideways:
            add(self._sideways(start.line, block))
        if start.header.across:
            add(self._across(start.line, header, body, above), "across").heads_counts = True

    def _down(self, header: Row, body: Rows, headed: tuple[int, ...]) -> Strips:
        columns = self._columns(header, body)
        keys = [s for s in columns if s.index in headed or self._names_outcomes(s)]
        # If Game 1 holds winners then so does Game 2, whatever words are in it.
        rounds = [key for key in keys if key.role is Role.ROUND or not self.outcomes.numbered]
        series = {series_of(key.heading) for key in rounds} - {""}
        keys = [s for s in columns if s in keys or series_of(s.heading) in series]
        labels = [keys[0].index, *(s.index for s in columns if s.index < keys[0].index)]
        return keys, columns, self._lines(header, body, labels)

    def _sideways(self, line: int, block: Rows) -> Strips:
        label = min(block[line])
        lines = self._lines({}, block, [label])
        for strip in lines:
            strip.cells = {c: cell for c, cell in strip.cells.items() if c > label}
        keys = [strip for strip in lines if strip.index == line or self._names_outcomes(strip)]
        return keys, lines, self._columns({}, {strip.index: strip.cells for strip in lines})

    def _across(self, line: int, header: Row, body: Rows, above: Rows) -> Strips:
        named = headers.outcomes_headed(header, self.outcomes)
        for number, row in reversed(list(above.items())):  # counts above it are not a title
            counts = all(looks_counted(row.get(c, "")) for c in named)
            if counts and len(named) > 1 and not self._is_about_the_class(row):
                body = {number: above.pop(number)} | body
        columns = self._columns(header, body)
        others = [column.index for column in columns if column.index not in named]
        lines = self._lines(header, body, [c for c in others if c < min(named)] or others)
        return [Strip(self.sheet, "", True, line, header)], lines, columns

    def _names_outcomes(self, strip: Strip) -> bool:
        cells = list(strip.cells.values())[:LONG_SAMPLE]
        # Numbers may be anything, unless the heading says otherwise.
        if strip.role not in headers.NAMES_WINNERS:
            cells = ["" if number_in(cell) is not None else cell for cell in cells]
        return headers.share_named(cells, self.outcomes) > 0.5

    def _columns(self, header: Row, body: Rows) -> list[Strip]:
        columns: Rows = {column: {} for column in header}
        for line, row in body.items():
            for column, cell in row.items():
                columns.setdefault(column, {})[line] = cell
        return [Strip(self.sheet, header.get(c, ""), False, c, columns[c]) for c in sorted(columns)]

    def _lines(self, header: Row, body: Rows, columns: list[int]) -> list[Strip]:
        """The rows, each headed by the most telling of its cells in these columns, or the last."""
        roles = {c: role_of(header.get(c, "")) for c in columns}
        labels = [c for c, role in roles.items() if not is_not_results(role)]
        strips = []
        for line, row in body.items():
            cells = [row[c] for c in labels if c in row and not row[c].startswith("=")]
            cells.sort(key=lambda cell: number_in(cell) is None)  # words say more than numbers
            totals = [row[c] for c in columns if role_of(row.get(c, "")) is Role.TOTAL]
            telling = [cell for cell in cells if is_not_results(role_of(cell))]
            heading = next(iter(telling + totals + cells[::-1]), "")
            strips.append(Strip(self.sheet, heading, True, line, row))
        return strips


def _between(rows: Rows, left: int, right: int) -> Rows:
    cut = {n: {c: cell for c, cell in row.items() if left <= c < right} for n, row in rows.items()}
    return {line: row for line, row in cut.items() if row}


def _numbers_games(row: Row) -> bool:
    label, *numbers = row.values()
    return role_of(label) is Role.GAME and is_serial(numbers)
