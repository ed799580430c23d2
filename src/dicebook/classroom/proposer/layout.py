"""One way to take a table: a meaning for some columns, and a group or a game in each line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Self

from dicebook.classroom.counting import SINGLE
from dicebook.classroom.entries import is_blank
from dicebook.classroom.headings import LABEL, is_a
from dicebook.classroom.proposer.blocks import Block
from dicebook.classroom.ranges import Range
from dicebook.classroom.reader.cells import Row
from dicebook.classroom.reading import (
    BLANK,
    PLAYED,
    POINTS,
    POINTS_ACROSS,
    Reading,
    Words,
)


@dataclass(frozen=True)
class Layout:
    block: Block
    head: int  # the header's line, or 0
    meanings: dict[int, str]  # by column, in order
    key: str = ""  # the meaning of the header's cells, if they are read too
    words: Words = ()
    doubts: tuple[str, ...] = ()

    @property
    def header(self) -> Row:
        return self.block.rows.get(self.head, {})

    @cached_property
    def has_counts(self) -> bool:
        return not {*SINGLE, POINTS, POINTS_ACROSS} & set(self.meanings.values())

    @cached_property
    def labels(self) -> list[int]:
        """The columns that name its lines: those before the results, or else one after them."""
        others = [column for column in self.block.columns if column not in self.meanings]
        named = [column for column in others if is_a(LABEL, self.header.get(column, ""))]
        return [column for column in others if column < min(self.meanings)] or named[:1]

    @cached_property
    def body(self) -> dict[int, list[str]]:
        """The cells that it would read, from each line that has any."""
        rows = ((n, row) for n, row in self.block.rows.items() if n != self.head)
        body = {line: [row.get(column, "") for column in self.meanings] for line, row in rows}
        reads_blanks = BLANK in dict(self.words) or self.key == PLAYED
        return {
            n: cells for n, cells in body.items() if reads_blanks or not all(map(is_blank, cells))
        }

    def doubting(self, doubt: str) -> Self:
        """With {} for the columns that it would read."""
        if not doubt:
            return self
        doubt = doubt.replace("{}", self.block.names(self.meanings, are_lines=False), 1)
        return replace(self, doubts=(*self.doubts, doubt))

    def is_in(self, parts: list[Range], line: int, column: int) -> bool:
        return any(map(self.block.range(line, column, line, column).meets, parts))

    def reading(self, lines: list[int]) -> Reading:
        block, ranges = self.block, []
        stretches = list(_runs(sorted([*self.body, self.head]), dict.fromkeys(lines, "counted")))
        for left, right, meaning in _runs(block.columns, self.meanings):
            ranges += [(block.range(self.head, left, self.head, right), self.key)] * bool(self.key)
            ranges += [(block.range(top, left, end, right), meaning) for top, end, _ in stretches]
        return Reading(tuple(ranges), self.words)


def _runs(places: Iterable[int], meanings: dict[int, str]) -> Iterator[tuple[int, int, str]]:
    for meaning, run in groupby(places, meanings.get):
        if meaning and (found := list(run)):
            yield found[0], found[-1], meaning
