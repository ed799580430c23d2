"""Accounting for the cells that are not counted. Each must be a label, or follow from the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import fmean, median, mode
from typing import NamedTuple

from dicebook.classroom import headings
from dicebook.classroom.counting import Counting
from dicebook.classroom.entries import OUT_OF, ending_in, is_count, value_of
from dicebook.classroom.headings import is_a, outcome_headed
from dicebook.classroom.proposer.blocks import Block, is_result
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.reader.cells import Row, first_cell
from dicebook.classroom.reading import SCORES, WINNERS
from dicebook.classroom.results import sentence
from dicebook.explain.counts import number_in, outcome_named, tidy
from dicebook.games.outcomes import Outcomes

ENOUGH = 3  # cells that match a mean or a lowest, for that to be more than luck
UNEXPLAINED = "What is in {}? It does not follow from the results."


class Stray(NamedTuple):
    """Cells that their own table does not explain. The whole class's counts still may."""

    doubt: str
    cells: list[tuple[str, str]]  # each with the outcome that it is for, if that is known

    def fits(self, wins: Counter[str]) -> bool:
        def is_shown(text: str, counts: list[int]) -> bool:
            scales = (1, 1 / wins.total(), 100 / wins.total())
            return any(_shows(text, scale * count) for count in counts for scale in scales)

        every = [wins.total(), *wins.values()]
        return bool(self.cells) and all(
            is_shown(t, [wins[o]] if o else every) for t, o in self.cells
        )


def strays(
    layout: Layout, lines: list[int], excused: set[int], counting: Counting
) -> Iterator[Stray]:
    block, outcomes, counted = layout.block, counting.outcomes, set(lines)
    wins: dict[tuple[bool, int], Counter[str]] = defaultdict(Counter)  # of each line and column
    for (_, line, column), _, outcome, games in counting.games:
        wins[not block.is_turned, line][outcome] += games
        wins[block.is_turned, column][outcome] += games

    def follows(cells: Row, label: str, at: int = 0) -> bool:
        """Whether one figure, such as the total, gives all of a column, or of the line `at`."""
        strips, so_far, names = layout.meanings if at else lines, Counter[str](), set[str]()
        is_telling = is_a(headings.FIGURE, label) or len(cells.keys() & strips) >= ENOUGH
        whose = "" if at or is_count(label) else outcome_headed(label, outcomes)
        last = max((n for n in layout.body if n < at and n not in counted), default=0)
        for strip in strips:
            so_far.update(wins[not at, strip])
            text = cells.get(strip, "")
            if not is_result(text, outcomes) or text.startswith("="):  # it was never calculated
                continue
            crossing = block.columns[strip] if at else block.rows[strip]
            given = ((n, value_of(crossing.get(n, ""))) for n in (lines if at else layout.meanings))
            values = {n: value for n, value in given if value is not None}
            figures = _figures(wins[not at, strip], so_far, counting)
            if not (is_telling or whose):  # a stray count may equal an outcome's by luck
                figures = {n: f for n, f in figures.items() if not n.endswith(outcomes.names)}
            figures["total"] = sum(values.values())
            figures["subtotal"] = sum(value for n, value in values.items() if last < n < at)
            figures |= summaries(list(values.values())) if values and is_telling else {}
            fitting = {n for n, figure in figures.items() if whose in n and _shows(text, figure)}
            fitting |= {"winner"} if _leads(text, wins[not at, strip], layout, outcomes) else set()
            if not (names := fitting & (names or fitting)):
                return False
        return True

    explained = set(layout.meanings)
    for column in sorted(block.columns.keys() - explained):
        cells = {line: text for line, text in block.columns[column].items() if line in counted}
        if _are_labels(layout, column, cells, outcomes) or follows(
            cells, layout.header.get(column, "")
        ):
            explained |= {column} if cells or column < min(layout.meanings) else set()
        else:
            yield Stray(UNEXPLAINED.format(block.names([column], are_lines=False)), [])
    for line in sorted(block.rows.keys() - counted - excused - {layout.head}):
        row, label = block.rows[line], first_cell(block.rows[line])
        if line not in layout.body:
            yield from loose(block, [line], outcomes, explained)
        elif tidy(label) not in outcomes.words.recorded and not follows(row, label, line):
            headed = {
                c: outcome_headed(layout.header.get(c, ""), outcomes) for c in layout.meanings
            }
            doubt = UNEXPLAINED.format(block.names([line]))
            if is_a(headings.TOTAL, label):
                total = block.names([line])
                doubt = f"The total in {total} does not match. By the rest, {sentence(counting)}."
            yield Stray(doubt, [(row[c], name) for c, name in headed.items() if c in row])


def loose(
    block: Block, lines: Iterable[int], outcomes: Outcomes, explained: set[int]
) -> Iterator[Stray]:
    """Numbers that stand outside any table, or results that a wrong separator has run together."""
    for line in lines:
        row, label = block.rows[line], first_cell(block.rows[line])
        cells = [text for column, text in row.items() if column not in explained and is_count(text)]
        pieces = re.split(r" ?[;,\t|] ?|(?<=\d) ", label) if len(row) == 1 else []
        if sum(is_result(piece, outcomes) for piece in pieces) > 1 and not is_count(label):
            cells = [label]
        elif (joined := re.fullmatch(r"(.+)[:=] *(\d+)", label)) and is_a(
            headings.TOTAL, joined[1]
        ):
            cells = [joined[2]]
        if cells and not is_a(headings.LABEL, label):
            outcome = "" if is_count(label) else outcome_headed(label, outcomes)
            yield Stray(UNEXPLAINED.format(block.names([line])), [(t, outcome) for t in cells])


def summaries(values: list[float]) -> dict[str, float]:
    figures = {"lowest": min(values), "highest": max(values), "mean": fmean(values)}
    return figures | {
        "median": median(values),
        "mode": mode(values),
        "range": max(values) - min(values),
    }


def _are_labels(layout: Layout, column: int, cells: Row, outcomes: Outcomes) -> bool:
    heading, is_before = layout.header.get(column, ""), column < min(layout.meanings)
    results = [text for text in cells.values() if is_result(text, outcomes) and value_of(text) != 0]
    if (
        not results
        or (is_before and 2 * len(results) < len(cells))
        or is_a(headings.LABEL, heading)
    ):
        return True
    numbers = [number_in(text) or 0 for text in cells.values()]
    is_serial = len(set(numbers)) > 2 and all(b in (a + 1, 1) for a, b in pairwise([0, *numbers]))
    is_on_the_worksheet = tidy(heading) in outcomes.words.recorded and not layout.has_counts
    return is_on_the_worksheet or (is_before and is_serial)


def _leads(text: str, wins: Counter[str], layout: Layout, outcomes: Outcomes) -> bool:
    """Whether it gives one game's ending again, or names the outcome that came up most."""
    if wins.total() == 1 and not layout.has_counts:
        return ending_in(text, SCORES if outcomes.words.bands else WINNERS, outcomes) in +wins
    # Players may play rounds, and then it is the overall winner who has won a game.
    name = (
        "" if outcomes.words.seats or number_in(text) is not None else outcome_named(text, outcomes)
    )
    return bool(name and wins[name] == max(wins.values(), default=0))


def _figures(wins: Counter[str], so_far: Counter[str], counting: Counting) -> dict[str, float]:
    figures: dict[str, float] = {}
    for when, counts in (("here", wins), ("so far", so_far)):
        parts = {f"{when}: {name}": (counts[name], counts.total()) for name in counting.outcomes}
        for name, (games, of) in (parts | {when: (counts.total(), counting.wins.total())}).items():
            share = games / (of or 1)
            figures |= {name: games, f"{name}, as a share": share, f"{name}, in %": 100 * share}
    return figures


def _shows(text: str, figure: float) -> bool:
    """To as many places as the cell has. A share under 1 is never rounded to a whole number."""
    if share := OUT_OF.fullmatch(text):
        return abs(int(share[1]) - figure * int(share[2])) < 1e-6
    number, places = value_of(text), len(re.split("[.,]", f"{text}.")[1].rstrip("% "))
    slack = 0.5001 * 0.1**places if places or figure > 1 else 1e-6
    return number is not None and abs(number - figure) <= slack
