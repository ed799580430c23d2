"""Rows and columns that stand in a table without being results."""

import re
from collections.abc import Collection
from itertools import takewhile

from dicebook.classroom.reader.cells import first_cell
from dicebook.classroom.reader.headings import Role, is_not_results, is_plainly_not_results, role_of
from dicebook.classroom.reader.ledger import Choice, Fate, Ledger
from dicebook.classroom.reader.marks import is_blank, is_serial, looks_counted
from dicebook.classroom.reader.parts import Strip, Table, listed
from dicebook.errors import shown
from dicebook.explain.counts import is_an_outcome, outcome_named, tidy

_WARNING = re.compile(
    r"(?i)\b(void|ignore|disregard|duplicate|cancelled|re-?run|wrong rules?|made up|example)\b"
    r"|(n['’]t|not) count"
)


def holds_counts(strip: Strip, key: Strip) -> bool:
    """Whether most of its cells that stand beside an outcome are meant as counts."""
    cells = [c for at, c in strip.cells.items() if at in key.cells and not is_blank(c)][:200]
    answers = [cell for cell in cells if tidy(cell) in ("yes", "no", "y", "n", "true", "false")]
    return not answers and 2 * sum(map(looks_counted, cells)) >= max(len(cells), 1)


def numbers_games(strip: Strip, key: Strip) -> bool:
    cells = [cell for at, cell in strip.cells.items() if at in key.cells]
    if strip.role is Role.GAME:
        return is_serial(cells) or len(cells) != 2  # two other numbers may be the two counts
    is_first = strip.role is Role.UNKNOWN and strip.index < key.index
    return is_first and len(cells) > 2 and is_serial(cells)


def warning_in(line: Strip, table: Table) -> str:
    """A comment such as "void" on a line. A name is no comment."""
    if not line.is_line:
        return ""
    columns = table.entries if table.keys[0].is_line else table.beside
    comments = (line.at(c) for c in columns if c.role is not Role.LABEL and "@" not in line.at(c))
    return next(filter(_WARNING.search, comments), "")


def is_labelled_out(strip: Strip, table: Table, ledger: Ledger) -> bool:
    """Whether its label says that it is not results. If it only hints so, the user is asked."""
    if strip in ledger.used or strip.role is Role.GROUP:
        return False
    is_outcome = is_an_outcome(strip.heading, ledger.outcomes)
    if is_plainly_not_results(strip.heading) and not is_outcome:
        ledger.mark(Fate.ASIDE, strip.role.value, strip)
    elif is_not_results(strip.role) and not is_outcome:
        ledger.ask_whether(strip, f"may be {strip.role.value}")
    elif warning := warning_in(strip, table):
        ledger.ask_whether(strip, f"says {shown(warning)}")
    else:
        return False
    return True


def is_note(strip: Strip, results: Collection[str], table: Table, ledger: Ledger) -> bool:
    """Whether a row is a note or the like, given its cells where results should be."""
    outcomes, first = ledger.outcomes, first_cell(strip.cells)
    if any(outcome_named(cell, outcomes) or looks_counted(cell) for cell in results):
        return False
    words, alone = re.findall(r"\w+", first), len(strip.cells) == 1
    named = any(
        len(word) > 1 and word.isalpha() and outcome_named(word, outcomes) for word in words
    )
    # A result that has slipped out of its place must not pass for a note.
    unsplit = len(re.split(r"[,;|\t]", first)) == len(table.header) > 1 and first[-1].isdigit()
    if alone and (unsplit or (named and len(words) < 3 and not results)):
        ledger.fault(
            strip, strip, f"{shown(first)} is alone on its line. Lay it out like the rest."
        )
        return True
    is_comment = re.match(r"(?i)#( |$)|//|notes?\b|```", first) is not None
    is_title = alone and (len(words) > 3 or is_plainly_not_results(first))
    may_be_result = named and bool(results)
    is_subheading = bool(results) and all(_is_heading(cell, table) for cell in results)
    if is_comment or (is_title and not may_be_result) or is_subheading:
        ledger.mark(Fate.ASIDE, "a title or note", strip)
        return True
    return False


def ask_about_sections(table: Table, ledger: Ledger) -> None:
    """A heading such as Predictions, partway down a table, may speak for the lines beneath it."""
    lines = [strip for strip in (*table.beside, *table.entries) if strip.is_line]
    for at, line in enumerate(lines):
        title = first_cell(line.cells)
        if len(line.cells) > 1 or line in ledger.skipped or not is_plainly_not_results(title):
            continue
        section = takewhile(lambda strip: not _is_title(strip, ledger), lines[at + 1 :])
        counted = [s for s in section if ledger.fate(s) is Fate.COUNTED]
        if counted and role_of(title) is not Role.DETAIL:
            ledger.ask(
                counted,
                f"Line {line.index}: Should {listed(counted)}, under {shown(title)}, be counted?",
                Choice("Leave them out", skip=counted),
                Choice("Count them", skip=[line]),
            )


def _is_title(line: Strip, ledger: Ledger) -> bool:
    return len(line.cells) == 1 and not outcome_named(first_cell(line.cells), ledger.outcomes)


def _is_heading(cell: str, table: Table) -> bool:
    """Such as "wins" under each outcome, or "(write N or F)"."""
    known = tidy(cell) in table.header or role_of(cell) in (Role.WINS, Role.WINNER, Role.OUTCOME)
    return known or bool(re.fullmatch(r"[(\[]\D*[)\]]", cell))
