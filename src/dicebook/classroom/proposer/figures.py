"""Accounting for the cells that are not counted. Each must be a label, or follow from the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from statistics import fmean, median, mode
from typing import Any, NamedTuple

from dicebook.classroom.counting import Counting
from dicebook.classroom.counts import number_in, tidy
from dicebook.classroom.entries import OUT_OF, ending_in, is_count, value_of
from dicebook.classroom.headings import (
    COUNT,
    FIGURE,
    LABEL,
    PLAYED,
    TOTAL,
    heads_scores,
    is_a,
    outcome_headed,
)
from dicebook.classroom.proposer.blocks import Block, is_result
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.reader.cells import Row, first_cell
from dicebook.classroom.reading import WINNERS
from dicebook.classroom.results import sentence
from dicebook.games.outcomes import SCORES, Outcomes

PLAIN = {"total", "games", "games in %"}
ENOUGH = 3  # cells that match any other figure, for that to be more than luck
UNEXPLAINED = "Is it right to leave out {}? It does not follow from the cells that are counted."


class Stray(NamedTuple):
    """Cells that their own table does not explain. The whole class's counts still may."""

    doubt: str
    cells: list[tuple[str, str]]  # each with the outcome that it is for, if that is known

    def fits(self, wins: Counter[Any]) -> bool:
        if not all(isinstance(name, str) for name in wins):  # they are lengths or scores
            return False
        scales = (1, 1 / wins.total(), 100 / wins.total())
        for text, outcome in self.cells:
            counts = [wins[outcome]] if outcome else [wins.total(), *wins.values()]
            if not any(_shows(text, scale * count) for count in counts for scale in scales):
                return False
        return bool(self.cells)


class Accounts:
    def __init__(self, layout: Layout, lines: list[int], counting: Counting) -> None:
        self.layout, self.block, self.lines = layout, layout.block, dict.fromkeys(lines)
        self.counting, self.outcomes = counting, counting.outcomes
        self.wins: dict[tuple[bool, int], Counter[str]] = defaultdict(Counter)  # by line, or column
        for (_, line, column), _, outcome, games, _ in counting.games:
            self.wins[not self.block.is_turned, line][outcome] += games
            self.wins[self.block.is_turned, column][outcome] += games

    def strays(self, excused: set[int]) -> Iterator[Stray]:
        layout, block, explained = self.layout, self.block, set(self.layout.meanings)
        for column in sorted(block.columns.keys() - explained):
            cells = {n: text for n, text in block.columns[column].items() if n in self.lines}
            if not (self._are_labels(column, cells) or self._follows(column, is_line=False)):
                yield Stray(UNEXPLAINED.format(block.names([column], are_lines=False)), [])
            elif cells or column in layout.labels:
                explained.add(column)
        whose = {
            c: outcome_headed(layout.header.get(c, ""), self.outcomes) for c in layout.meanings
        }
        for line in sorted(block.rows.keys() - self.lines.keys() - excused - {layout.head}):
            row, name = block.rows[line], block.names([line])
            if line not in layout.body:
                yield from loose(block, line, self.outcomes, explained)
            elif not (self._is_recorded(first_cell(row)) or self._follows(line, is_line=True)):
                doubt = UNEXPLAINED.format(name)
                if is_a(TOTAL, first_cell(row)):
                    doubt = (
                        f"The total in {name} does not match the rest: {sentence(self.counting)}."
                    )
                yield Stray(doubt, [(row[c], whose[c]) for c in whose if c in row])

    def _is_recorded(self, heading: str) -> bool:
        return tidy(heading) in self.outcomes.words.recorded

    def _are_labels(self, column: int, cells: Row) -> bool:
        heading, texts = self.layout.header.get(column, ""), cells.values()
        kinds = Counter(texts).items()
        results = sum(
            n for text, n in kinds if is_result(text, self.outcomes) and value_of(text) != 0
        )
        is_detail = self._is_recorded(heading) and not self.layout.has_counts
        if not results or is_detail or is_a(LABEL, heading):
            return True
        numbers = [0, *(number_in(text) or 0 for text in texts)]
        is_serial = max(numbers) > 2 and all(b in (a + 1, 1) for a, b in pairwise(numbers))
        return column in self.layout.labels and (is_serial or 2 * results < len(cells))

    def _follows(self, at: int, *, is_line: bool) -> bool:
        """Whether one figure, such as the total, gives each cell from the strip that it crosses."""
        block, layout, so_far, names = self.block, self.layout, Counter[str](), set[str]()
        along, across = (layout.meanings, self.lines) if is_line else (self.lines, layout.meanings)
        cells, crossing = (
            (block.rows[at], block.columns) if is_line else (block.columns[at], block.rows)
        )
        label = first_cell(cells) if is_line else layout.header.get(at, "")
        whose = "" if is_count(label) else outcome_headed(label, self.outcomes)
        is_named = whose or "%" in label or is_a(FIGURE, label)
        is_telling = is_named or len(cells.keys() & along.keys()) >= ENOUGH
        # Beside a loss, any count would pass for its score.
        is_long = len(along) > 2 * ENOUGH and not (is_a(COUNT, label) or is_a(PLAYED, label))
        are_scores = is_long or heads_scores(label, self.outcomes) or not self.outcomes.words.bands
        for strip in along:
            text, wins = cells.get(strip, ""), self.wins[not is_line, strip]
            so_far.update(wins)
            if not is_result(text, self.outcomes) or text.startswith("="):  # never calculated
                continue
            values = [value_of(crossing[strip].get(place, "")) for place in across]
            figures = self._figures(wins, so_far) | summaries([v for v in values if v is not None])
            tried = figures.keys() & (names or (figures if is_telling else PLAIN))
            fitting = {n for n in tried if whose in n and _shows(text, figures[n])}
            if self._names_the_leader(text, wins) and (are_scores or not is_count(text)):
                fitting.add("winner")
            if not (names := fitting & (names or fitting)):
                return False
        return True

    def _figures(self, wins: Counter[str], so_far: Counter[str]) -> dict[str, float]:
        figures: dict[str, float] = {}
        for when, counts in (("", wins), (" so far", so_far)):
            parts = {f"for {name}{when}": (counts[name], counts.total()) for name in self.outcomes}
            parts[f"games{when}"] = counts.total(), self.counting.found.total()
            for name, (games, of) in parts.items():
                share = games / (of or 1)
                figures |= {name: games, f"{name} as a share": share, f"{name} in %": 100 * share}
        return figures

    def _names_the_leader(self, text: str, wins: Counter[str]) -> bool:
        """Whether it gives one game's ending again, or names the outcome that came up most."""
        ending = ending_in(text, SCORES if self.outcomes.words.bands else WINNERS, self.outcomes)
        is_one_game = wins.total() == 1 and not self.layout.has_counts
        # Players may play rounds, and then it is the overall winner who has won a game.
        is_clear = is_one_game or not (self.outcomes.words.seats or number_in(text) is not None)
        return is_clear and 0 < wins[ending] == max(wins.values(), default=0)


def loose(block: Block, line: int, of: Outcomes, explained: Collection[int] = ()) -> list[Stray]:
    """Numbers that stand outside any table, or results that a wrong separator has run together."""
    row, label = block.rows[line], first_cell(block.rows[line])
    cells = [text for column, text in row.items() if column not in explained and is_count(text)]
    pieces = (
        re.split(r" ?[;,:=\t|] ?|(?<=\d) ", label) if len(row) == 1 and not is_count(label) else []
    )
    if len(pieces) == 2 and is_a(TOTAL, pieces[0]):
        cells = pieces[1:] if is_count(pieces[1]) else []
    elif len(pieces) < 2 * sum(is_result(piece, of) for piece in pieces) > 2:
        cells = [label]
    outcome = "" if is_count(label) else outcome_headed(label, of)
    stray = Stray(UNEXPLAINED.format(block.names([line])), [(text, outcome) for text in cells])
    return [stray] if cells and not is_a(LABEL, label) else []


def summaries(values: list[float]) -> dict[str, float]:
    low, high = min(values or [0]), max(values or [0])
    figures = {"total": sum(values), "lowest": low, "highest": high, "range": high - low}
    return figures | {work.__name__: work(values or [0]) for work in (fmean, median, mode)}


def _shows(text: str, figure: float) -> bool:
    """To as many places as the cell has. A share under 1 is never rounded to a whole number."""
    if share := OUT_OF.fullmatch(text):
        return abs(int(share[1]) - figure * int(share[2])) < 1e-6
    number, places = value_of(text), len(re.split("[.,]", f"{text}.")[1].rstrip("% "))
    slack = 0.5001 * 0.1**places if places or figure > 1 else 1e-6
    return number is not None and abs(number - figure) <= slack
