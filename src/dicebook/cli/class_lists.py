"""The list for `run --each`: a row for each run, under headings that are parameters."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from dicebook.classroom.reader.cells import Row, Rows, Sheet, first_cell, letters
from dicebook.classroom.reader.files import bytes_in, sheets_in
from dicebook.errors import InputError, shown
from dicebook.publish.batch_rows import Person
from dicebook.words import listing, plural, some

MAX_RUNS = 5_000

_NAME = re.compile(r"((student|pupil)('?s)? |full )?name|students?|pupils?|names")
_PART_OF_NAME = re.compile(r"(first|given|middle|last|family) ?names?|forenames?|surname")
_LAST = re.compile("last|family|surname")
_ID = re.compile(
    r"((student|candidate) )?id( number)?|(student|candidate) (number|no\.?)"
    r"|e ?mail( address)?|user ?name"
)
_DETAIL = re.compile(r"#.*|number|no\.?|class|group|section")
_TOTAL = re.compile(
    r"((grand|class|sub) ?)?(totals?|sum|count|average|mean)( (of )?(students|pupils))?[\s:=\d]*"
)


class Entry(NamedTuple):
    line: int
    name: str
    id: str
    details: dict[str, str]  # which the marker will want beside the answers
    values: dict[str, str]  # by parameter; an empty cell gives none

    @property
    def person(self) -> Person:
        return Person(self.name, self.id)


class _Columns(NamedTuple):
    headings: Row
    names: list[int]
    details: dict[int, str]
    parameters: dict[int, str]


def read(path: Path, parameters: Collection[str] | None) -> tuple[list[Entry], list[str]]:
    """The entries, and notes. `parameters` is None if only the notebook's kernel can know them."""
    try:
        sheet, top = _list_in(sheets_in(bytes_in(path)), parameters)
        columns = _columns(sheet.rows[top], top, parameters)
        below = {line: row for line, row in sheet.rows.items() if line > top}
        others = _not_entries(below, columns, has_title=top > min(sheet.rows))
        if not 0 < (size := len(below) - len(others)) <= MAX_RUNS:
            raise InputError(
                f"It has {plural(size, 'row')} under the headings on line {top}, "
                f"and needs from 1 to {MAX_RUNS:,}."
            )
        entries = [_entry(line, row, columns) for line, row in below.items() if line not in others]
    except InputError as error:  # the reader's advice is for a class's results
        problem = str(error).removesuffix(" Give the totals instead.")
        raise InputError(f"In {path}: {problem}") from None
    notes = []
    if others := others | {line for line in sheet.rows if line < top}:
        lines = [f"line {n} ({shown(first_cell(sheet.rows[n]), 30)})" for n in sorted(others)]
        notes.append(
            f"These are taken to be titles, headings or totals, and are not run: {some(lines)}."
        )
    if extra := [shown(h, 30) for h in columns.details.values() if not _is_detail(_words(h))]:
        notes.append(f"These columns are not parameters, so they change nothing: {some(extra)}.")
    if hidden := [entry.line for entry in entries if entry.line in sheet.hidden_lines]:
        notes.append(f"The hidden rows in {path} are run too: {listing(hidden)}.")
    if sheet.is_guessed and (names := [e.name for e in entries if not e.name.isascii()]):
        notes.append(
            f"{path} is not in UTF-8, so check that these names were read as you wrote them: "
            f"{listing(names)}. If not, save the list as “CSV UTF-8” or as .xlsx."
        )
    return entries, notes


def _list_in(sheets: list[Sheet], parameters: Collection[str] | None) -> tuple[Sheet, int]:
    """The one sheet with a list on it, and the line of its headings. A title may stand above."""
    filled = [sheet for sheet in sheets if sheet.rows and not sheet.hidden]
    if not filled:
        raise InputError("It is empty. Give a row of headings, and then a row for each run.")
    lists = [(sheet, top) for sheet in filled if (top := _top(sheet, parameters))]
    if len(lists) > 1:
        found = listing(str(sheet) for sheet, _ in lists)
        raise InputError(f"There is a list on {found}. Save the one that you want as a CSV file.")
    if lists:
        return lists[0]
    rows = filled[0].rows  # whose headings will be refused, if the parameters are known
    return filled[0], max(rows, key=lambda line: len(rows[line]))


def _top(sheet: Sheet, parameters: Collection[str] | None) -> int:
    """The first line with a known heading, unless the very next one has as many."""
    known = {_words(name) for name in parameters or ()}
    counts = [
        (line, sum(cell in known or _is_name(cell) for cell in map(_words, row.values())))
        for line, row in sheet.rows.items()
    ]
    pairs = pairwise([*counts, (0, 0)])
    return next((line for (line, here), (_, below) in pairs if here > below), 0)


def _columns(headings: Row, line: int, parameters: Collection[str] | None) -> _Columns:
    known = {_words(name): name for name in parameters or ()}
    columns = _Columns(headings, [], {}, {})
    spelt = [_words(heading) for heading in headings.values()]
    for (column, heading), words in zip(headings.items(), spelt, strict=True):
        is_name = _is_name(words) and (words == "name" or words not in known)
        if is_name:
            columns.names.append(column)
        if words in known:
            columns.parameters[column] = known[words]
        elif parameters is None and not (is_name or _is_detail(words)):
            columns.parameters[column] = heading
        elif not is_name:
            _refuse_misspelt(heading, line, known)
            is_repeat = heading in columns.details.values()
            columns.details[column] = f"{heading} ({letters(column)})" if is_repeat else heading
        if spelt.count(words) > 1 and column not in columns.details:
            raise InputError(f"Line {line} has the heading {shown(words)} twice.")
    if not (columns.names or columns.parameters):
        raise InputError(
            f"Line {line} should be a row of headings, with the word name or a parameter among "
            f"them. The parameters are: {', '.join(known.values()) or 'none'}."
        )
    columns.names.sort(key=lambda column: _place_in_name(_words(headings[column])))
    return columns


def _is_name(words: str) -> bool:
    return bool(_NAME.fullmatch(words) or _PART_OF_NAME.fullmatch(words))


def _is_detail(words: str) -> bool:
    return bool(_ID.fullmatch(words) or _DETAIL.fullmatch(words))


def _place_in_name(words: str) -> int:
    """Beside a first name, a plain `name` is the surname; beside a surname, it comes first."""
    return 2 if _LAST.match(words) else int(bool(_NAME.fullmatch(words)))


def _refuse_misspelt(heading: str, line: int, known: dict[str, str]) -> None:
    words = _words(heading)
    near = get_close_matches(words[:80], known, n=1, cutoff=0.75)
    near += [name for name in known if re.search(rf"\b{re.escape(name)}\b", words)]
    if near and not _is_detail(words):
        raise InputError(
            f"Line {line} has the heading {shown(heading)}. Did you mean {known[near[0]]}? "
            "If the column is not that parameter, begin its heading with #."
        )


def _not_entries(rows: Rows, columns: _Columns, has_title: bool) -> set[int]:
    """The lines of totals, and of headings that come again, with their titles."""
    again = {line for line, row in rows.items() if _repeats_headings(line, row, columns)}
    totals = {line for line, row in rows.items() if _is_total(row, columns)}
    titles = set()
    for (above, line), below in zip(pairwise(rows), [*list(rows)[2:], 0], strict=False):
        if len(rows[line]) > 1 or not columns.names or line in again or line in totals:
            continue
        is_short, is_apart = len(rows[above]) > 1, line > above + 1
        if below in again and is_apart and (is_short or has_title):
            titles.add(line)
        elif (below in again and (is_short or is_apart or has_title)) or (is_short and is_apart):
            raise InputError(
                f"Line {line} has only {shown(first_cell(rows[line]))}, which may be a name, or a "
                "title or a note. If it is a name, move it up among the others. If not, delete it."
            )
    return again | totals | titles


def _is_total(row: Row, columns: _Columns) -> bool:
    """Sum may be a first name, and sum a parameter's value."""
    name = " ".join(row[column] for column in columns.names if column in row)
    label = _words(name or first_cell(row))
    return bool(_TOTAL.fullmatch(label)) and bool(columns.names or "total" in label)


def _repeats_headings(line: int, row: Row, columns: _Columns) -> bool:
    spelt = {column: _words(cell) for column, cell in row.items()}
    usual = {column: _words(heading) for column, heading in columns.headings.items()}
    if spelt.items() <= usual.items():
        return True
    is_reworded = any(_is_name(spelt.get(column, "")) for column in columns.names)
    if is_reworded or set(spelt.values()) == set(usual.values()):
        raise InputError(f"Line {line} has other headings. Put the list under one row of them.")
    return False


def _entry(line: int, row: Row, columns: _Columns) -> Entry:
    for column, cell in row.items():
        if column not in columns.headings and column > min(columns.headings):
            raise InputError(
                f"Line {line} has {shown(cell)} in column {letters(column)}, which has no heading. "
                "If a name or a list has a comma in it, put it in double quotes."
            )
    parts = [row[column].split() for column in columns.names if column in row]
    if columns.names and not parts:
        raise InputError(f"Line {line} has no name.")
    words = [{word.strip(",") for word in part} for part in parts]  # a full name holds its parts
    kept = (part for part, own in zip(parts, words, strict=True) if not any(own < w for w in words))
    details = {heading: row.get(column, "") for column, heading in columns.details.items()}
    ids = (cell for heading, cell in details.items() if _ID.fullmatch(_words(heading)))
    values = {name: row[column] for column, name in columns.parameters.items() if column in row}
    return Entry(line, " ".join(map(" ".join, kept)), next(ids, ""), details, values)


def _words(heading: str) -> str:
    return " ".join(re.sub(r"[-_]|[:*]+$", " ", heading.casefold()).split())
