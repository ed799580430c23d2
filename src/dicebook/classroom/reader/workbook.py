"""The sheets of an xlsx workbook.

openpyxl makes an object for every cell that has a format, so the empty ones are cut out first.
"""

import re
import warnings
from collections.abc import Iterator
from fractions import Fraction
from io import BytesIO
from math import isclose
from typing import IO, Any
from zipfile import ZipFile

import openpyxl

from dicebook.classroom.reader.cells import SAVE_AS, Sheet, filled, too_big
from dicebook.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_FILLED_BYTES = 50_000_000

# A cell or row with no address counts on from the one before it, so that one must stay.
_EMPTY_CELLS = re.compile(
    rb"(?:<(?:\w+:)?c r=[^<>]*(?:/>|></(?:\w+:)?c>)\s*)++(?=</|<(?:\w+:)?c r=)"
)
_EMPTY_ROWS = re.compile(
    rb"(?:<(?:\w+:)?row r=[^<>]*(?:/>|>\s*</(?:\w+:)?row>)\s*)++(?=</|<(?:\w+:)?row r=|\Z)"
)
_CONTENT = (b"v>", b"is>", b"f>", b"sheetData")  # the ends of tags for values, text and formulas
_AFTER_THE_CELLS = re.compile(rb"(?s)(</(\w+:|)sheetData>).*")
# openpyxl fails on a pivot cache with a grouped field, and knows no Strict Open XML names.
_PIVOT_CACHES = re.compile(rb"(?s)<(\w+:|)pivotCaches>.*</\1pivotCaches>")
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def worksheets(data: bytes) -> list[Sheet]:
    try:
        lean = _without_empty_cells(data)
        with warnings.catch_warnings(action="ignore"):
            values = openpyxl.load_workbook(lean, data_only=True, keep_links=False).worksheets
            # Only the formulas can tell an empty cell from one that was never calculated.
            formulas = values
            if any(cell.value is None for sheet in values for cell in _cells(sheet)):
                formulas = openpyxl.load_workbook(lean, keep_links=False).worksheets
        return [_sheet(*pair) for pair in zip(values, formulas, strict=True)]
    except InputError:
        raise
    except Exception as error:  # openpyxl raises errors of many kinds for a damaged file
        raise InputError("This workbook is damaged. Open it and save it again.") from error


def _without_empty_cells(data: bytes) -> BytesIO:
    lean = BytesIO()
    with ZipFile(BytesIO(data)) as given, ZipFile(lean, "w") as kept:
        if "xl/workbook.xml" not in given.namelist():
            raise InputError(f"This is not an .xlsx workbook. Is it .ods or Numbers? {SAVE_AS}")
        if sum(part.file_size for part in given.infolist()) > MAX_UNPACKED_BYTES:
            raise too_big(f"{MAX_UNPACKED_BYTES // 10**6:,} MB when unpacked")
        for name in given.namelist():
            if name.startswith("xl/worksheets/_rels/"):
                continue  # these lead to pictures, charts and pivot caches
            content = bytearray()
            for piece in _pieces(given.open(name)):
                content += piece
                if lean.tell() + len(content) > MAX_FILLED_BYTES:
                    raise too_big(f"{MAX_FILLED_BYTES // 10**6} MB of filled cells")
            kept.writestr(name, _plain(bytes(content)))
    return lean


def _plain(part: bytes) -> bytes:
    # Merged ranges and links would bring empty cells back.
    part = _AFTER_THE_CELLS.sub(rb"\1</\2worksheet>", part)
    part = _PIVOT_CACHES.sub(b"", part)
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part)


def _pieces(part: IO[bytes]) -> Iterator[bytes]:
    """A part without its empty cells, a piece at a time: a million empty rows may take 100 MB."""
    rest = b""
    while more := part.read(2**20):
        text = rest + more
        last_row = text.rfind(b"<", 0, text.rfind(b"row r=") + 1)
        piece, rest = (text[:last_row], text[last_row:]) if last_row > 0 else (text, b"")
        if not rest or any(mark in piece for mark in _CONTENT):
            yield _EMPTY_ROWS.sub(b"", _EMPTY_CELLS.sub(b"", piece))
    yield _EMPTY_ROWS.sub(b"", _EMPTY_CELLS.sub(b"", rest))


def _cells(sheet: Any) -> list[Any]:
    """The public ways to list cells make every empty one between them."""
    return [cell for _, cell in sorted(sheet._cells.items())]


def _sheet(values: Any, formulas: Any) -> Sheet:
    texts = ((c.row, c.column, _text(c, formulas.cell(c.row, c.column))) for c in _cells(values))
    columns = [column for column in values.column_dimensions.values() if column.hidden]
    return Sheet(
        values.title,
        filled(texts),
        values.sheet_state != "visible",
        {line for line, row in values.row_dimensions.items() if row.hidden},
        {number for column in columns for number in range(column.min, column.max + 1)},
    )


def _text(cell: Any, source: Any) -> str:
    if cell.value is None:
        uncalculated = source.value is not None and cell.data_type == "n"
        return str(getattr(source.value, "text", source.value)) if uncalculated else ""
    return _number(cell.value, cell.number_format) if cell.data_type == "n" else str(cell.value)


def _number(value: float, style: str) -> str:
    """In the form that the cell shows, but never rounded.

    A spreadsheet keeps to 15 digits, which hides the error in a sum such as 0.68 × 100.

    >>> _number(0.125, "0%"), _number(1234, "00000000"), _number(1 / 3, "# ?/?")
    ('12.5%', '00001234', '1/3')
    """
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):  # one in quotes is only a label
        return f"{100 * value:.15g}%"
    digits = f"{value:.15g}" if isinstance(value, float) else str(value)
    if "?/" in style:
        near = Fraction(value).limit_denominator(10**6)
        return str(near) if isclose(near, value, rel_tol=1e-13) else digits
    return digits.zfill(len(style)) if set(style) == {"0"} and digits.isdecimal() else digits
