"""The file `.dicebook-JOB`, which says what a job left in a folder.

Version 2 is a heading, then a line for each file as sha256sum writes it. Version 1 had names alone.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

HEADING = "# dicebook manifest 2"


def path(folder: Path, job: str) -> Path:
    return folder / f".dicebook-{job}"


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def read(folder: Path, job: str) -> dict[str, str | None]:
    """Each listed file that is still here, with its digest if it has one."""
    if not path(folder, job).is_file():
        return {}
    text = path(folder, job).read_text(encoding="utf-8-sig", errors="surrogateescape")
    digests: dict[str, str | None] = {}
    for line in text.split("\n"):
        if fields := re.fullmatch(r"([0-9a-f]{64})  (.+)", line):
            digests[fields[2]] = fields[1]
        else:
            digests[line] = None  # the heading, or a damaged line, names no file
    return {name: digests[name] for name in sorted(digests) if _is_output(folder, name)}


def mentions(folder: Path, job: str, name: str) -> bool:
    """Whether the job wrote this file, even if it has since been moved."""
    return f"  {name}\n".encode() in path(folder, job).read_bytes()


def encode(files: Mapping[str, bytes], others: Mapping[str, str | None] | None = None) -> bytes:
    """`others` are listed already. One that has no digest keeps its line of version 1."""
    digests = {**(others or {}), **{name: digest(content) for name, content in files.items()}}
    lines = [HEADING, *(f"{digests[n]}  {n}" if digests[n] else n for n in sorted(digests))]
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape")


def _is_output(folder: Path, name: str) -> bool:
    """Whether this names a file in the folder, by no link or detour, and not one of our records."""
    try:
        file = (folder / name).resolve()
        direct = file.relative_to(folder.resolve()).as_posix() == name
        return direct and file.is_file() and not name.startswith(".dicebook")
    except (OSError, ValueError, RuntimeError):  # RuntimeError is a loop of links
        return False
