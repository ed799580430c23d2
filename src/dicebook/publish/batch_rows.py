"""What each folder of `run --each` holds, so that later runs can add to its tables.

The file `.dicebook-rows/FOLDER.json` has the fields of `Row`, and `"version": 1`. It lies outside
the folder, since that may be sent to the student.
"""

import csv
import json
import re
from collections.abc import Collection, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unicodedata import category, normalize

from dicebook.classroom.text import decoded
from dicebook.publish import manifest, saving
from dicebook.publish.answers import Answer

ANSWERS = "answers.csv"
LONGEST_FOLDER = 50  # characters, which at four bytes each still fit any file system


class Person(NamedTuple):
    name: str
    id: str = ""  # it tells apart two of one name


class Row(NamedTuple):
    folder: str
    line: int
    name: str
    id: str
    details: dict[str, str]
    parameters: dict[str, str]
    answers: dict[str, Answer]

    @property
    def person(self) -> Person:
        return Person(self.name, self.id)

    @property
    def title(self) -> str:
        return self.name or self.folder


def find(people: Sequence[Person], known: Sequence[Person], any_id: bool) -> dict[int, int]:
    """Where each person is among those known, by name. Capitals and punctuation do not count.

    Those with the same id are paired first. With `any_id`, the rest may have different ones.

    >>> known = [Person("Ada", "7"), Person("Ada", "8"), Person("Bo")]
    >>> find([Person("bo", "9"), Person("Ada", "8"), Person("Ada", "5")], known, any_id=False)
    {1: 1, 0: 2}
    """
    free: dict[str, dict[int, str]] = {}
    for place, person in enumerate(known):
        free.setdefault(_stem(person.name).casefold(), {})[place] = person.id
    found = {}
    for is_first_pass in (True, False):
        for number, person in enumerate(people):
            namesakes = {} if number in found else free.get(_stem(person.name).casefold(), {})
            for place, theirs in namesakes.items():
                may_be_theirs = not is_first_pass and (any_id or not (person.id and theirs))
                if person.id == theirs or may_be_theirs:
                    found[number] = place
                    del namesakes[place]
                    break
    return found


def folders(people: Sequence[Person], earlier: Sequence[Row] = ()) -> list[str]:
    """Each one's own from before, or else a new one, on any system, even one that ignores capitals.

    >>> folders([Person(name) for name in ("Zoë O'Neil", "zoë o neil", "../..", "CON", "")])
    ['Zoë-O-Neil', 'zoë-o-neil-2', 'run-3', 'CON-2', 'run-5']
    """
    found = find(people, [row.person for row in earlier], any_id=False)
    chosen = {number: earlier[place].folder for number, place in found.items()}
    taken = {normalize("NFC", row.folder).casefold() for row in earlier}
    for number, person in enumerate(people):
        if number not in chosen:
            stem = _stem(person.name) or f"run-{number + 1:0{len(str(len(people)))}}"
            options = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
            free = (f for f in options if f.casefold() not in taken and not saving.is_device(f))
            chosen[number] = next(free)
            taken.add(chosen[number].casefold())
    return [chosen[number] for number in range(len(people))]


def _stem(name: str) -> str:
    letters = (c if category(c)[0] in "LMN" else " " for c in normalize("NFKC", name))
    return "-".join("".join(letters)[:LONGEST_FOLDER].split())


def keep(row: Row, out: Path) -> None:
    path = _path(out, row.folder)
    with saving.writing(path):
        path.parent.mkdir(exist_ok=True)
    saving.save(path, json.dumps({"version": 1, **row._asdict()}).encode("utf-8"))


def keep_unkept(rows: Sequence[Row], out: Path) -> None:
    """Before the table of answers is replaced, since it may be the only record of these."""
    for row in rows:
        if not _path(out, row.folder).is_file():
            keep(row, out)


def read(out: Path, notebook: str, parameters: Collection[str]) -> list[Row]:
    """A row for each folder that holds a run of this notebook, in the order of their lists."""
    runs = [f.name for f in out.glob("*") if manifest.path(f, notebook).is_file()]
    rows = {folder: row for folder in runs if (row := _kept(out, folder))}
    if len(rows) < len(runs):
        bare = {folder: _from_its_name(folder) for folder in runs}
        rows = bare | _from_the_table(out / ANSWERS, parameters) | rows
    return sorted((rows[folder] for folder in runs), key=lambda row: (row.line, row.folder))


def _path(out: Path, folder: str) -> Path:
    return out / ".dicebook-rows" / f"{folder}.json"


def _kept(out: Path, folder: str) -> Row | None:
    if not _path(out, folder).is_file():
        return None
    kept = json.loads(_path(out, folder).read_bytes())
    row = Row(*(kept[field] for field in Row._fields))
    return row._replace(answers={name: Answer(*answer) for name, answer in row.answers.items()})


def _from_its_name(folder: str) -> Row:
    name = "" if re.fullmatch(r"run-\d+", folder) else folder.replace("-", " ")
    return Row(folder, 0, name, "", {}, {}, {})


def _from_the_table(path: Path, parameters: Collection[str]) -> dict[str, Row]:
    """Version 0.3.0 kept a row nowhere else."""
    text = decoded(path.read_bytes()) if path.is_file() else ""
    rows = {}
    for line, cells in enumerate(csv.DictReader(text.splitlines(keepends=True), restval="")):
        headings = [heading for heading in cells if heading not in (None, "name", "problem")]
        if "folder" in headings and not cells.get("problem"):
            at = headings.index("folder")
            details = {heading: cells[heading] for heading in headings[:at]}
            given = {name: cells[name] for name in headings[at + 1 :] if name in parameters}
            answers = {
                name: Answer(cells[name], cells.get(f"{name}_exact", ""))
                for name in headings[at + 1 :]
                if name not in given and not name.endswith("_exact")
            }
            folder, name = cells["folder"].strip(), cells.get("name", "").strip()
            rows[folder] = Row(folder, line, name, "", details, given, answers)
    return rows
