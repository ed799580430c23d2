"""The likely readings of a whole file, best first. The first is sure if it has no doubts."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice
from typing import NamedTuple

from dicebook.classroom.counting import Counting
from dicebook.classroom.headings import OURS, WARNING, is_a
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.blocks import Block, blocks_in
from dicebook.classroom.proposer.counts import tables_of_counts
from dicebook.classroom.proposer.figures import Accounts, Stray, loose
from dicebook.classroom.proposer.games import lists_of_games
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.proposer.lines import Lines
from dicebook.classroom.proposer.numbers import lists_of_numbers, with_numbers
from dicebook.classroom.ranges import spoken
from dicebook.classroom.reader.cells import MAX_COLUMNS
from dicebook.classroom.reading import Reading
from dicebook.errors import InputError, shown
from dicebook.words import listing, some

KEY_COLUMNS = 4  # outcomes that run down a table are in one of its first columns
MOST_LAYOUTS = 12  # of each kind, for one table
MOST_OFFERED, MOST_DOUBTS = 6, 4
CLASS_GAMES = 2_000  # more than a class is likely to play


Layouts = Callable[[Block, Amendments], Iterator[Layout]]


class Table(NamedTuple):
    """One reading of one block."""

    lines: Lines
    counting: Counting
    doubts: list[str]
    strays: list[Stray]
    bare: Counting  # without any lengths or scores that go with the games

    def faults(self) -> int:
        return len(self.doubts) + sum(not stray.fits(self.counting.found) for stray in self.strays)

    def rank(self) -> tuple[int, ...]:
        """Good headings matter most. If all else is equal, results tend to come last."""
        layout = self.lines.layout
        guesses = len(layout.doubts) + (not self.lines.is_vouched)
        return guesses, self.faults(), layout.block.is_turned, -max(layout.meanings)


def propose(told: Amendments) -> tuple[list[Counting], list[str]]:
    """The readings, and the doubts about the first."""
    if not (blocks := blocks_in(told.sheets, told.outcomes)):
        raise InputError("There is nothing in the file to count.")
    likely, doubts = _proposed(blocks, told, _of_outcomes) if len(told.outcomes) > 1 else ([], [])
    if likely and not doubts:
        return likely, doubts
    numbers, queries = _proposed(blocks, told, partial(lists_of_numbers, must_be_headed=True))
    # Numbers under their own heading come first, if the only rival takes them for something else.
    if numbers and (not likely or _clash(likely[0], numbers[0])):
        return [*numbers, *(likely if queries else ())][:MOST_OFFERED], queries
    if not likely or any(column.solo for _, column in told.outcomes.columns):
        numbers, queries = _proposed(blocks, told, partial(lists_of_numbers, must_be_headed=False))
    if not likely:
        return numbers, queries
    return [*likely[: MOST_OFFERED - bool(numbers)], *numbers[:1]], doubts


def _clash(one: Counting, other: Counting) -> bool:
    return any(one.meanings.get(cell, meant) != meant for cell, meant in other.meanings.items())


def _proposed(
    blocks: list[Block], told: Amendments, layouts: Layouts
) -> tuple[list[Counting], list[str]]:
    picked = [block for block in blocks if not all(map(block.whole.without, told.used))]
    found = {block: _tables(block, told, layouts) for block in picked or blocks}
    best = [each[0] for each in found.values() if each]
    rivals = [each for each in found.values() if each and not _is_restated(each[0], best)]
    if not (tables := [each[0] for each in rivals]):
        hints = [f"This game's outcomes are {listing(told.outcomes)}."] * (len(told.outcomes) > 1)
        hints += [f"Its {kind} go under “{c.label}”." for kind, c in told.outcomes.columns]
        return [], [" ".join(["No results were found.", *hints])]
    whole, doubts = _added(tables), [doubt for table in tables for doubt in table.doubts]
    left = [s for table in tables for s in table.strays if not s.fits(table.counting.found)]
    left += [s for b in found if not found[b] for n in b.rows for s in loose(b, n, told.outcomes)]
    doubts += [stray.doubt for stray in left if not stray.fits(whole)]
    is_totalled = any(s.fits(whole) for s in left) or any(_added([t]) == whole for t in best)
    if len(tables) > 1 and not (picked or is_totalled or _are_one(tables)):
        places = [spoken(t.lines.block.whole, t.lines.block.tab, told.sheets) for t in tables]
        doubts.insert(0, f"Should all of these tables be counted: {some(places, 3)}?")
    if whole.total() > CLASS_GAMES:
        doubts.append(f"Did the class really play {whole.total():,} games?")
    clean = [[_added([table]) for table in each if not table.faults()] for each in rivals]
    if any(wins != each[0] for each in clean for wins in each):
        doubts.append("The results can be read in more than one way.")
    first = tables[0].counting if len(tables) == 1 else _counted(_joined(tables), told)
    if first and not doubts and +first.found == whole:
        return [first], []
    others = (_counted(reading, told) for reading in dict.fromkeys(_others(rivals, told)))
    unlike: dict[object, Counting] = {}
    for counting in filter(None, chain([first], others)):
        tabs = {part.tab for part, _ in counting.reading.ranges}
        unlike.setdefault(
            (frozenset(counting.found.items()), *counting.values, frozenset(tabs)), counting
        )
        if len(unlike) == MOST_OFFERED:
            break
    return list(unlike.values()), doubts[:MOST_DOUBTS] or ["These tables cannot be added up."]


def _others(rivals: list[list[Table]], told: Amendments) -> Iterator[Reading]:
    """Fewer of the tables; then other lines, or other meanings, for any that is in doubt."""

    def by(table: Table, lines: list[int]) -> Reading:
        return with_numbers(table.lines.layout, lines, told.outcomes)

    tables = [each[0] for each in rivals]
    yield _joined([table._replace(counting=table.bare) for table in tables])
    yield _joined([table for table in tables if not table.faults()])
    for _, near in groupby(tables, lambda table: table.lines.block.tab):
        yield _joined(list(near))
    yield from (_joined([table]) for table in tables)
    for first, *rest in rivals:
        is_open = first.rank()[0] or first.strays or len(rest) > sum(bool(t.faults()) for t in rest)
        near_best = [table for table in rest if is_open and table.rank()[0] <= first.rank()[0] + 1]
        yield from (by(first, lines) for lines in first.lines.others()[:2])
        yield from (_joined([table]) for table in near_best[:2])
        for table in (first, *near_best[:1]):
            yield from (by(table, lines) for lines in table.lines.others())
        yield from (_joined([table]) for table in near_best)


def _of_outcomes(view: Block, told: Amendments) -> Iterator[Layout]:
    heads = islice(view.rows, KEY_COLUMNS if view.is_turned else 1)
    counts = (layout for head in heads for layout in tables_of_counts(view, head, told))
    return chain(islice(counts, MOST_LAYOUTS), islice(lists_of_games(view, told), MOST_LAYOUTS))


def _tables(block: Block, told: Amendments, layouts: Layouts) -> list[Table]:
    """Its readings, best first."""
    tables, views = [], [block, replace(block, rows=block.columns, is_turned=True)]
    used = [part for part in told.used if part.meets(block.whole) and block.whole.without(part)]
    for view in views if len(block.rows) <= MAX_COLUMNS else views[:1]:
        for layout in layouts(view, told):
            lines = Lines(layout, told)
            reading = layout.reading(lines.counted)
            is_wanted = all(any(part.meets(p) for p, _ in reading.ranges) for part in used)
            if lines.counted and is_wanted and (counting := _counted(reading, told)):
                strays = Accounts(layout, lines.counted, counting).strays(lines.excused)
                # Whoever picks out a column has seen the others.
                is_picked = any(layout.is_in(used, layout.head, c) for c in layout.meanings)
                left = [stray for stray in strays if stray.cells or not is_picked]
                doubts = [*layout.doubts, *lines.doubts, *_about_titles(block)]
                tables.append(Table(lines, counting, doubts, left, counting))
    return [_with_numbers(table, told) for table in sorted(tables, key=Table.rank)]


def _with_numbers(table: Table, told: Amendments) -> Table:
    reading = with_numbers(table.lines.layout, table.lines.counted, told.outcomes)
    if reading == table.lines.layout.reading(table.lines.counted):
        return table
    try:
        counting = told.counting(reading)
    except InputError as error:
        return table._replace(doubts=[*table.doubts, str(error)])
    # Beside a winner, one player's own number may well be the winner's, which is not a fair sample.
    own = [c for kind, c in told.outcomes.columns if c.solo and kind in counting.values]
    doubts = [
        f"Is each number under “{c.label}” {c.about}?" for c in own if told.outcomes.words.seats
    ]
    return table._replace(counting=counting, doubts=[*table.doubts, *doubts])


def _about_titles(block: Block) -> Iterator[str]:
    titles = [text for row in block.titles.values() for text in row.values()]
    for text in (block.sheets[block.tab].name, *titles):
        is_instruction = len(text.split()) > 8 and re.search(r"[.!?] \w", text)
        if is_instruction or is_a(WARNING, text):
            yield f"The results are under {shown(text)}. Does that change what should be counted?"


def _counted(reading: Reading, told: Amendments) -> Counting | None:
    with suppress(InputError):
        counting = told.counting(reading)
        return counting if counting.found.total() else None
    return None


def _joined(tables: list[Table]) -> Reading:
    ranges = tuple(part for table in tables for part in table.counting.reading.ranges)
    return Reading(ranges, tuple({word: 0 for t in tables for word in t.lines.layout.words}))


def _added(tables: list[Table]) -> Counter[str]:
    return sum((table.counting.found for table in tables), Counter())


def _is_restated(table: Table, tables: list[Table]) -> bool:
    """Whether it sums the others up, or is a worksheet's record of one group beside the class's."""
    others = [other for other in tables if other is not table]
    near = [other for other in others if other.lines.block.tab == table.lines.block.tab]
    if not table.lines.layout.has_counts:
        pools = [t for t in near if any(is_a(OURS, label) for label in t.lines.labels.values())]
        return bool(pools) and table.counting.found <= _added(pools)
    # It has a line for each of them, or one for all. Two classes may have the same totals by luck.
    size = len(table.lines.counted)
    wholes = (
        w for w in (others, near) if sum(len(t.lines.counted) for t in w) > size in (1, len(w))
    )
    return _added([table]) in map(_added, wholes)


def _are_one(tables: list[Table]) -> bool:
    """Whether a header is only repeated further down, or carries on with more outcomes."""
    blocks, names = [t.lines.block for t in tables], [n for t in tables for n in t.counting.found]
    if len({(b.tab, b.whole.left) for b in blocks}) > 1 or any(b.titles for b in blocks[1:]):
        return False
    headers = {frozenset(table.lines.layout.header.values()) for table in tables}
    is_repeated = len(headers) == 1 and len(tables[-1].lines.counted) > 1
    return is_repeated or len(set(names)) == len(names)
