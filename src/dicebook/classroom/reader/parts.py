"""The parts of a file that can be counted or left out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dicebook.classroom.reader.cells import Row, Rows, letters
from dicebook.classroom.reader.headings import Role, role_of
from dicebook.errors import shown
from dicebook.words import some

Cell = tuple["Sheet", int, int]  # with its line and column
MOST_NAMED = 5  # parts in a long list, before "and 7 more"


class Part:
    sheet: "Sheet"
    heading: str

    @property
    def place(self) -> str:
        raise NotImplementedError

    @cached_property
    def role(self) -> Role:
        return role_of(self.heading)

    def __str__(self) -> str:
        return f"{self.place} ({shown(self.heading, 40)})" if self.heading else self.place


@dataclass(eq=False)
class Sheet(Part):
    heading: str  # its name; a text file has none
    rows: Rows  # in order, and only the cells that hold something
    hidden: bool = False
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    is_guessed: bool = False  # its encoding, since it is not Unicode

    def __post_init__(self) -> None:
        self.sheet = self

    def __str__(self) -> str:
        return f"sheet {shown(self.heading, 40)}"


@dataclass(eq=False)
class Strip(Part):
    """A row or a column of a table."""

    sheet: Sheet
    heading: str
    is_line: bool
    index: int
    cells: Row  # by the index of the strip that crosses there
    may_count: bool = False  # whether a total could be counted in place of what it adds up

    @property
    def place(self) -> str:
        return f"line {self.index}" if self.is_line else f"column {letters(self.index)}"

    def at(self, other: "Strip") -> str:
        return self.cells.get(other.index, "")

    def crossing(self, other: "Strip") -> Cell:
        line, column = (self, other) if self.is_line else (other, self)
        return self.sheet, line.index, column.index


@dataclass(eq=False)
class Table(Part):
    """Outcomes in a line or column. Which way they run makes no difference to what is counted.

    Its heading is the title above it, if it has one.
    """

    sheet: Sheet
    heading: str
    keys: list[Strip]  # these name outcomes
    beside: list[Strip]  # these run alongside, and may hold counts
    entries: list[Strip]  # these cross them: each is a game or an outcome
    header: frozenset[str]
    top: int  # its first line
    heads_counts: bool = False  # whether the key is a header, and so cannot be a list of games
    way: str = ""  # down or across, if its header can be read both ways

    def strips(self) -> Iterator[Strip]:
        yield from (*self.keys, *self.beside, *self.entries)

    @cached_property
    def lines(self) -> range:
        lines = [strip.index for strip in self.strips() if strip.is_line]
        return range(min(self.top, *lines), max(lines) + 1)

    @cached_property
    def columns(self) -> range:
        columns = [strip.index for strip in self.strips() if not strip.is_line]
        return range(min(columns), max(columns) + 1)

    @property
    def place(self) -> str:
        first, last = letters(self.columns[0]), letters(self.columns[-1])
        way = f" read {self.way}" if self.way else ""
        return f"table {first}{self.lines[0]}:{last}{self.lines[-1]}{way}"

    def is_rival(self, other: "Table") -> bool:
        """Whether it is another way to read the same cells."""
        spans = (self.lines, other.lines), (self.columns, other.columns)
        overlap = all(a.start < b.stop and b.start < a.stop for a, b in spans)
        return other is not self and other.sheet is self.sheet and overlap


def listed(parts: Collection[Part]) -> str:
    """`line 2 ('Ash') and line 3 ('Elm')`, or `lines 2 to 40`."""
    strips = sorted((p for p in parts if isinstance(p, Strip)), key=lambda p: (p.is_line, p.index))
    all_strips = len(strips) == len(parts)
    if len(parts) > 4 and all_strips and strips[0].is_line == strips[-1].is_line:
        (kind, first), (_, last) = strips[0].place.split(), strips[-1].place.split()
        if strips[-1].index - strips[0].index == len(strips) - 1:
            return f"{kind}s {first} to {last}"
    names = list(dict.fromkeys(map(str, strips if all_strips else parts)))
    return some(names, MOST_NAMED)
