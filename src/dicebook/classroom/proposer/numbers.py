"""Lengths and scores. Only the heading that the game's own worksheet has can vouch for them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from dicebook.classroom.counts import number_in, tidy
from dicebook.classroom.entries import has_endings, is_blank, is_count
from dicebook.classroom.headings import COUNT, FIGURE, LABEL, is_a
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.blocks import Block
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.reader.cells import first_cell
from dicebook.classroom.reading import NOTHING, TIMES, Reading
from dicebook.errors import shown
from dicebook.games.outcomes import Column, Outcomes


def lists_of_numbers(block: Block, told: Amendments, *, must_be_headed: bool) -> Iterator[Layout]:
    """Those that give no outcome: a game in each cell, or each number beside how often it came."""
    head, header = next(iter(block.rows.items()))
    is_headed = any(number_in(text) is None for text in header.values())
    table = Layout(block, head if is_headed else 0, {})
    numeric = [
        at
        for at, cells in block.columns.items()
        if not any(is_a(kind, table.header.get(at, "")) for kind in (LABEL, FIGURE))
        and 2 * sum(map(is_count, cells.values())) >= len(cells) - is_headed
    ]
    settings = [at for at in numeric if tidy(table.header.get(at, "")) in told.outcomes.settings]
    numeric = [at for at in numeric if at not in settings]
    used = [at for at in numeric if table.is_in(told.used, head, at)]
    labels = block.columns[min(block.columns)]
    keys = labels if any(is_a(COUNT, text) for text in labels.values()) else {}
    for kind, column in told.outcomes.columns:
        if has_endings(kind, told.outcomes):
            continue
        for key in [line for line, text in keys.items() if _heads(text, column)][:1]:
            if times := [at for at, text in block.rows[key].items() if number_in(text) is not None]:
                yield Layout(block, key, dict.fromkeys(times, TIMES), kind)
        named = [at for at in numeric if _heads(table.header.get(at, ""), column)]
        if named or (numeric and not (must_be_headed or block.is_turned)):
            found = replace(table, meanings=dict.fromkeys(named or used or numeric, kind))
            lines = (n for n in found.body if not is_a(FIGURE, first_cell(block.rows[n])))
            if odd := [t for n in lines for t in found.body[n] if _is_odd(t, told.outcomes)]:
                found = replace(found, words=tuple((text, NOTHING) for text in dict.fromkeys(odd)))
                found = found.doubting(f"In {{}}, {shown(odd[0])} is not a number. Is it no game?")
            for at in settings:
                found = found.doubting(
                    f"Were all the games in {{}} played with the same {shown(table.header[at])}? "
                    "If not, check the rows for one value at a time, and set that rule to match."
                )
            yield found.doubting("" if named else f"Is each number in {{}} {column.about}?")


def with_numbers(layout: Layout, lines: list[int], outcomes: Outcomes) -> Reading:
    """Its reading, with any other lengths or scores that are written down for the same games."""
    reading, rows = layout.reading(lines), layout.block.rows
    for kind, column in outcomes.columns:
        if layout.has_counts or layout.key or kind in layout.meanings.values():
            continue
        beside = {at: kind for at, text in layout.header.items() if _heads(text, column)}
        beside = {at: kind for at in beside if at not in layout.meanings}
        under = [n for n in layout.body if n not in lines and _heads(first_cell(rows[n]), column)]
        for columns, these in ((beside, lines), (dict.fromkeys(layout.meanings, kind), under)):
            more = replace(layout, meanings=columns).reading(these).ranges
            reading = replace(reading, ranges=reading.ranges + more)
    return reading


def _is_odd(text: str, outcomes: Outcomes) -> bool:
    return not (is_blank(text) or is_count(text) or tidy(text) in dict(outcomes.meant))


def _heads(heading: str, column: Column) -> bool:
    """Such as Turns, Turns 2 or Number of turns."""
    return bool(
        re.fullmatch(rf"(number of )?{re.escape(tidy(column.label))}[ \d:]*", tidy(heading))
    )
