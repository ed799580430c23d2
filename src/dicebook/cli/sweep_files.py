"""A sweep's CSV file, and how a sweep writes its files without losing anyone else's."""

import csv
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from io import StringIO
from math import inf
from pathlib import Path

from dicebook.cli import output
from dicebook.errors import InputError
from dicebook.games.results import Figure
from dicebook.publish import manifest, saving
from dicebook.words import cell_text, exact

JOB = "sweep-files"

Rows = Mapping[str, Sequence[Figure]]


def as_csv(swept: str, columns: Sequence[str], rows: Rows) -> bytes:
    """Decimals for a spreadsheet to use, then the exact fractions."""
    file = StringIO()
    writer = csv.DictWriter(file, _headings(swept, columns))
    writer.writeheader()
    for value, row in rows.items():
        line = {swept: cell_text(value)}
        for figure in row:
            line[figure.column], line[f"{figure.column}_exact"] = _cells(figure.value)
        writer.writerow(line)
    return file.getvalue().encode("utf-8")


def save(path: Path, content: bytes) -> None:
    """Replace what a sweep left here, and put anything else aside."""
    real = path.resolve()
    if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
        saving.save(path, content)
    else:
        with saving.writing(path):
            listed = manifest.read(real.parent, JOB)
            label = _label_to_keep(real, listed.get(real.name), content)
        aside = saving.free_path(real, label) if label else None
        saving.save(path, content, aside)
        if aside:
            why = "it was edited" if label == "edited" else "it may not be from a sweep"
            output.say(f"Kept the old {path} as {aside.name}, since {why}.", err=True)
        listed[real.name] = manifest.digest(content)
        with suppress(InputError):  # without the record, the next sweep keeps a file too many
            saving.save(manifest.path(real.parent, JOB), manifest.encode({}, listed))
    output.say(f"Wrote {path}", err=True)


def _label_to_keep(path: Path, digest: str | None, new: bytes) -> str:
    """What to add to the name of the file that is there, or nothing if it may go."""
    old = path.read_bytes() if path.exists() else b""
    if old in (b"", new) or manifest.digest(old) == digest:
        return ""
    if digest:
        return "edited"
    return "" if _is_a_sweeps_csv(old) else "earlier"


def _is_a_sweeps_csv(content: bytes) -> bool:
    """Earlier releases kept no record, but nothing else has each decimal again as a fraction."""
    try:
        (swept, *names), *lines = csv.reader(StringIO(content.decode("utf-8"), newline=""))
        half = len(names) // 2
        if not half or not lines or [swept, *names] != _headings(swept, names[:half]):
            return False
        pairs = (zip(line[1 : half + 1], line[half + 1 :], strict=True) for line in lines)
        return all(
            pair == ("", "") or pair == _cells(_number(pair[1])) for row in pairs for pair in row
        )
    except (ValueError, ArithmeticError, csv.Error):
        return False


def _headings(swept: str, columns: Sequence[str]) -> list[str]:
    return [swept, *columns, *(f"{column}_exact" for column in columns)]


def _cells(value: Fraction | float) -> tuple[str, str]:
    return f"{float(value):.15g}", "" if isinstance(value, Decimal) else cell_text(exact(value))


def _number(text: str) -> Fraction | float:
    return inf if text == "inf" else Fraction(text)
