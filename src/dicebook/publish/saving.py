"""Replace one file whole or not at all, and name it if that fails."""

import csv
import os
import re
import shutil
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from pathlib import Path
from secrets import token_hex

from dicebook.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Blame this file for a failure, which by itself names a temporary file or none."""
    try:
        yield
    except OSError as error:
        message = f"Cannot write {path}: {error.strerror or error}."
        if isinstance(error, PermissionError):  # how Windows reports a file that is in use
            message += " If it is open in another program, close it and try again."
        raise InputError(message) from None


def check_writable(path: Path) -> None:
    """Refuse a file that has no folder, or is read-only, or that Excel is holding."""
    with writing(path):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: give a file name in a folder that exists.")
        if path.is_file():
            path.open("ab").close()


def is_device(name: str) -> bool:
    """Windows keeps these names, with any suffix, so no file may have one."""
    return bool(re.match(r"(?i)(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", name))


def free_path(path: Path, label: str, taken: Container[Path] = ()) -> Path:
    """The first of key-LABEL.pdf, key-LABEL-2.pdf and so on that is free."""
    copy, number = path.with_stem(f"{path.stem}-{label}"), 1
    while os.path.lexists(copy) or copy in taken:
        number += 1
        copy = path.with_stem(f"{path.stem}-{label}-{number}")
    return copy


def as_csv(rows: Iterable[Iterable[str]]) -> str:
    file = StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def save(path: Path, content: bytes) -> None:
    real = path.resolve()  # so that a link stays a link
    draft = real.with_name(f".dicebook.{token_hex(4)}")
    with writing(path):
        try:
            draft.write_bytes(content)
            with suppress(OSError):  # the file may be new, or on a disk without permissions
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
