"""The games that a reading finds in a file. Nothing here is guessed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain, groupby
from typing import Any, NamedTuple, TypeVar

from dicebook.classroom.counts import number_in
from dicebook.classroom.entries import OUT_OF, endings, games_in, has_endings, is_blank, values_in
from dicebook.classroom.ranges import Cell, Range, spoken
from dicebook.classroom.reader.cells import Sheet
from dicebook.classroom.reading import (
    PLAYED,
    POINTS,
    POINTS_ACROSS,
    TIMES,
    WINNERS,
    Reading,
    knowing,
)
from dicebook.errors import InputError, shown
from dicebook.games.outcomes import DRAW, LENGTHS, SCORES, Outcomes

TAB, LINE, COLUMN = 0, 1, 2  # where a `Cell` has each
ACROSS = {LINE: COLUMN, COLUMN: LINE}
SINGLE = WINNERS, SCORES, LENGTHS  # the meanings of a cell that is one game's
Value = TypeVar("Value")


class Games(NamedTuple):
    cell: Cell
    way: int  # whether the cell's LINE or its COLUMN is one group's
    outcome: str  # or, if it has a value, what kind of number that is
    number: int
    value: Fraction | None = None


class Counting:
    def __init__(self, reading: Reading, sheets: list[Sheet], outcomes: Outcomes) -> None:
        self.reading, self.sheets, self.outcomes = reading, sheets, knowing(reading.words, outcomes)
        self.meanings = {c: m for part, m in reading.ranges for c in part.cells(sheets[part.tab])}
        every: list[Games] = []
        for here in _strips(list(self.meanings), TAB).values():
            cells: dict[str, list[Cell]] = defaultdict(list)
            for cell in here:
                cells[self.meanings[cell]].append(cell)
            found = [*self._singles({meaning: cells.pop(meaning, []) for meaning in SINGLE})]
            found += self._points(cells.pop(POINTS, []), LINE)
            found += self._points(cells.pop(POINTS_ACROSS, []), COLUMN)
            times = cells.pop(TIMES, [])
            found += self._counts(cells)
            every += self._repeated(found, times, here) if times else found
        self.games = [game for game in every if game.value is None]
        self.wins, self.values = Counter[str](), dict[str, Counter[Fraction]]()
        for game in every:
            if game.value is None:
                self.wins[game.outcome] += game.number
            elif game.number:
                self.values.setdefault(game.outcome, Counter())[game.value] += game.number
        if len(self.wins) == 1 and set(self.meanings.values()) == set(self.wins):
            only = self.outcomes.spoken(min(self.wins))
            raise InputError(f"Only {only} has counts. Give the others' too, or the games played.")

    def text(self, cell: Cell) -> str:
        tab, line, column = cell
        return self.sheets[tab].rows[line].get(column, "")

    @cached_property
    def found(self) -> Counter[Any]:
        """The wins or, with none, the numbers. It is what tells one table from another."""
        return +self.wins or sum(self.values.values(), Counter())

    def _singles(self, cells: dict[str, list[Cell]]) -> Iterator[Games]:
        """If each score is next to a winner, they are of the same games, which count only once."""
        winners = set(cells[WINNERS])
        are_paired = all(winners & _next_to(cell) for cell in cells[SCORES])
        for cell in chain(*cells.values()):
            meaning = self.meanings[cell]
            if has_endings(meaning, self.outcomes):
                ends = self._value(endings, cell, meaning)
                is_repeat = meaning == SCORES and are_paired
                yield from (Games(cell, LINE, end, 1) for end in ends if not is_repeat)
            if meaning in dict(self.outcomes.columns):
                values = self._value(values_in, cell, meaning)
                yield from (Games(cell, LINE, meaning, 1, value) for value in values)

    def _points(self, cells: list[Cell], way: int) -> Iterator[Games]:
        seats = self.outcomes.words.seats
        for strip in _strips(cells, way).values():
            if len(strip) % len(seats):
                raise self._fault(strip[0], f"Each game needs points for {len(seats)} players.")
            for game in zip(*[iter(strip)] * len(seats), strict=True):
                if all(is_blank(self.text(cell)) for cell in game):
                    continue
                points = [self._points_in(cell) for cell in game]
                is_drawn = points.count(max(points)) > 1
                if is_drawn and DRAW not in self.outcomes.names:
                    raise self._fault(game[0], "The points are level, but this game has no draws.")
                yield Games(game[0], way, DRAW if is_drawn else seats[points.index(max(points))], 1)

    def _points_in(self, cell: Cell) -> float:
        if (points := number_in(self.text(cell))) is None:
            raise self._fault(cell, f"{shown(self.text(cell))} is not a number of points.")
        return float(points)

    def _counts(self, cells: dict[str, list[Cell]]) -> Iterator[Games]:
        """Each outcome's games, and the rest of those played for the one that has no range."""
        played = cells.pop(PLAYED, [])
        headings = [cell for cell in played if re.search(r"[^\W\d]{2}.*\d", self.text(cell))]
        played = sorted(set(played) - set(headings))
        counted = [cell for each in cells.values() for cell in each]
        way = self._way(counted + played)
        games = [Games(c, way, o, self._value(games_in, c, o)) for o in cells for c in cells[o]]
        yield from games
        sizes = {cell: self._value(games_in, cell, "games played") for cell in played}
        lacking = [name for name in self.outcomes if name not in cells]
        for cell in counted if len(lacking) == 1 and not played else []:
            above = [self.text(head) for head in headings if head[ACROSS[way]] == cell[ACROSS[way]]]
            if share := OUT_OF.fullmatch(self.text(cell)):
                sizes[cell] = int(share[2])
            elif above:
                sizes[cell] = int(re.findall(r"\d{1,8}", above[0])[-1])
        if not (sizes or headings):
            return
        if len(lacking) != 1 or not sizes:
            problem = "The games played need counts beside them, for every outcome but one."
            raise self._fault([*played, *headings][0], problem)
        # A single number of games played is the whole class's.
        whose = {cell: cell[way] if len(played) != 1 else 0 for cell in (*counted, *sizes)}
        rest, first = Counter[int](), {whose[cell]: cell for cell in (*counted, *sizes)}
        for cell, size in (*sizes.items(), *((game.cell, -game.number) for game in games)):
            rest[whose[cell]] += size
        for group, cell in first.items():
            if rest[group] < 0:
                raise self._fault(cell, "There are more wins than games played.")
            yield Games(cell, way, lacking[0], rest[group])

    def _way(self, cells: list[Cell]) -> int:
        """A group's counts lie across the ranges. If there is only one, each cell is a group."""

        def variety(way: int) -> tuple[int, int]:
            strips = _strips(cells, way).values()
            return max((len({self.meanings[c] for c in s}) for s in strips), default=0), len(strips)

        return max((LINE, COLUMN), key=variety)

    def _repeated(self, games: list[Games], times: list[Cell], here: list[Cell]) -> Iterator[Games]:
        """Each cell of `times` stands for the results that are next to it in its line or column."""
        at: dict[Cell, list[Games]] = defaultdict(list)
        for game in games:
            at[game.cell].append(game)
        partners: dict[Cell, tuple[int, list[Cell]]] = {}
        for way in (LINE, COLUMN):
            for strip in _strips(here, way).values():
                runs = [[*run] for _, run in groupby(strip, lambda c: self.meanings[c] == TIMES)]
                for pair in zip(runs[::2], runs[1::2], strict=False):
                    these, those = pair if self.meanings[pair[0][0]] == TIMES else pair[::-1]
                    nearest = min(those, key=lambda c: abs(c[ACROSS[way]] - these[0][ACROSS[way]]))
                    if (kind := self.meanings[nearest]) in SINGLE:  # a winner may have a length
                        beside = _next_to(nearest).intersection(those)
                        those = [nearest, *(c for c in beside if self.meanings[c] != kind)]
                    if clash := next((cell for cell in these if cell in partners), None):
                        raise self._fault(clash, "It is in line with two different results.")
                    partners |= dict.fromkeys(these, (ACROSS[way], those))
        for cell in times:
            often = self._value(games_in, cell, "this result")
            way, those = partners.get(cell, (LINE, []))
            repeated = [game for partner in those for game in at[partner]]
            if often and not repeated and all(is_blank(self.text(c)) for c in those):
                raise self._fault(cell, "No winner, length or score is in line with this number.")
            yield from (g._replace(cell=cell, way=way, number=often * g.number) for g in repeated)
        taken = {cell for _, those in partners.values() for cell in those}
        yield from (game for game in games if game.cell not in taken)

    def _value(self, read: Callable[[str, str, Outcomes], Value], cell: Cell, what: str) -> Value:
        try:
            return read(self.text(cell), what, self.outcomes)
        except InputError as error:
            error.args = self._fault(cell, str(error)).args
            raise

    def _fault(self, cell: Cell, problem: str) -> InputError:
        tab, line, column = cell
        place = spoken(Range(tab, line, column, line, column), tab, self.sheets)
        return InputError(f"Cell {place}: {problem}")


def _next_to(cell: Cell) -> set[Cell]:
    tab, line, column = cell
    return {(tab, line + a, column + b) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def _strips(cells: list[Cell], way: int) -> dict[int, list[Cell]]:
    strips = defaultdict(list)
    for cell in sorted(cells):
        strips[cell[way]].append(cell)
    return strips
