"""From the bytes of a file to its sheets."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dicebook.classroom.reader.cells import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_ROWS,
    SAVE_AS,
    Sheet,
    filled,
    too_big,
)
from dicebook.errors import InputError

_DOCUMENT = r"(?i)\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table))"
# In a tie the comma loses, since it also turns up in names and numbers. Bars may be a tally.
_SEPARATORS = {"\t": "\t", ";": ";", "|": r"[^|\s,;] *\| *[^|\s,;]", ",": ","}


def bytes_in(path: Path, limit: int = MAX_BYTES) -> bytes:
    """At most one more than the limit, which is enough to tell that a file is over it."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def library_for(data: bytes) -> str:
    """It is imported only when it is needed, since the browser must first fetch it."""
    return "openpyxl" if _is_workbook(data) else "bs4"


def _is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets_in(data: bytes) -> list[Sheet]:
    """The content decides the format, because extensions are often wrong."""
    if len(data) > MAX_BYTES:
        raise too_big(f"{MAX_BYTES // 10**6} MB")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"This is an old .xls file, or has a password. {SAVE_AS}")
    if _is_workbook(data):
        from dicebook.classroom.reader.workbook import worksheets

        return worksheets(data)
    from dicebook.classroom.text import decoded, is_unicode

    text = decoded(data)
    if re.search(r"[\x00-\x08]", text) or re.match(_DOCUMENT, text):
        raise InputError(f"This file is not a plain table. {SAVE_AS}")
    return [Sheet("", filled(_cells(text)), is_guessed=not is_unicode(data))]


def _cells(text: str) -> Iterator[tuple[int, int, str]]:
    """Each cell of delimited text, with the line on which its record starts."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > 2 * MAX_CELLS:  # Excel may write every one of its 2**20 rows
        raise too_big(f"{MAX_ROWS:,} rows")
    if stated := re.match(r'"?sep=([\t;|,:])[^\n]*', text, re.IGNORECASE):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _lines_split(text, candidate))
    text = re.sub(rf'" +(?=[{separator}\n]|\Z)', '"', text)
    for line, record in _records(io.StringIO(text).readlines(), separator):
        cells = record if any(record) else []  # quicker, for a million rows of bare commas
        for column, cell in enumerate(cells, 1):
            # Two ditto marks pair up as quotes, and would swallow the row between them.
            if cell.startswith(separator) and "\n" in cell:
                raise _misquoted(line)
            if separator == ";":  # here 7,000 may be seven, so give it the form that is queried
                cell = re.sub(r"^(\d{1,3}),000$", r"\1.000", cell)
            yield line, column, cell


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while reader.line_num < len(lines):
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except csv.Error:
            # Quotes that pair up within a line, as in `"The Best" team`, can swallow no other row.
            text = lines[line - 1]
            if reader.line_num > line or text.count('"') % 2 or len(text) > csv.field_size_limit():
                raise _misquoted(line) from None
            yield line, next(csv.reader([text], reader.dialect, strict=False))


def _misquoted(line: int) -> InputError:
    return InputError(
        f'Line {line}: A quotation mark (") is out of place, or a cell is far too long.'
    )


def _lines_split(text: str, separator: str) -> int:
    unquoted = re.sub(r'"[^"]*"', "x", text[:100_000])
    lines = (line for line in unquoted.split("\n") if line.strip())
    return sum(bool(re.search(_SEPARATORS[separator], line)) for line in islice(lines, 200))
