"""Many reruns of one notebook: a folder for each, an index page, and a CSV of all the answers.

The index and the CSV cover every folder that is there, whichever run of the command wrote it.
"""

import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from dicebook.errors import InputError, warn
from dicebook.publish import answers, batch_rows, delivery, manifest, rerun, saving
from dicebook.publish.batch_rows import ANSWERS, Row
from dicebook.publish.jobs import Job, Notebook
from dicebook.publish.kernels import as_they_finish
from dicebook.publish.templates import template
from dicebook.words import cell_text, rules_in_words

INDEX = "index.html"
JOB = "each"
LONGEST_CELL = 32_000  # characters; Excel takes few more
STOPPED = "It was stopped before it finished."


class Run(NamedTuple):
    row: Row  # without its answers
    job: Job


class Ran(NamedTuple):
    row: Row
    notes: list[str]
    problem: str = ""


def check_room(runs: Sequence[Run], earlier: Sequence[Row], out: Path, student: bool) -> None:
    """A folder is for the students or for the marker, and for one notebook."""
    if manifest.path(out, JOB).is_file() and any(out.glob("*/.dicebook-*")):
        is_markers = manifest.mentions(out, JOB, ANSWERS)
        if is_markers == student or not earlier:
            held = "the marker's copies" if is_markers else "the students' copies"
            whose = "" if earlier else " of another notebook"
            raise InputError(
                f"Nothing was run, since {out} holds {held}{whose}. Choose another --out, so that "
                "no answers are lost or given away."
            )
    delivery.check_room(out, JOB, [INDEX] if student else [INDEX, ANSWERS])
    for run in runs:
        rerun.check_room(run.job, out / run.row.folder)


def run_all(
    runs: Sequence[Run], earlier: Sequence[Row], out: Path, student: bool
) -> Generator[Ran, None, None]:
    """Each as it finishes. One that fails, or is stopped, keeps whatever it had before."""
    made, asked = {row.folder: row for row in earlier}, {run.row.folder: run.row for run in runs}
    problems = dict.fromkeys(asked.keys() - made.keys(), STOPPED)
    order = [*(folder for folder in made if folder not in asked), *asked]

    def write_tables() -> None:
        rows = [made.get(folder) or asked[folder] for folder in order]
        files = {INDEX: _index(rows, made, problems, runs[0].job.name, student)}
        if not student:
            files[ANSWERS] = _csv(rows, problems)
        for note in delivery.deliver(files, out, JOB):
            warn(note, UserWarning)

    batch_rows.keep_unkept(earlier, out)
    write_tables()  # so that the folder says whose it is, even if we are killed
    try:
        with closing(as_they_finish([run.job for run in runs])) as finished:
            for number, executed in finished:
                ran = _written(runs[number], executed, out, student)
                folder = ran.row.folder
                kept = " The rest of this row is from an earlier run." * (folder in made)
                problems[folder] = ran.problem and ran.problem + kept
                if not ran.problem:
                    made[folder] = ran.row
                yield ran
    finally:
        write_tables()


def _written(run: Run, executed: Notebook | Exception, out: Path, student: bool) -> Ran:
    if isinstance(executed, Exception):
        return Ran(run.row, [], str(executed))
    if student:  # their folder may be published, so nothing private is kept there
        row = run.row._replace(id="", details={})
    else:
        row = run.row._replace(answers=answers.found(executed))
    try:
        notes = rerun.write(executed, run.job.name, out / row.folder, student, row.name)
        batch_rows.keep(row, out)
    except InputError as error:
        return Ran(run.row, [], str(error))
    return Ran(row, notes)


def _index(
    rows: list[Row], made: Mapping[str, Row], problems: Mapping[str, str], name: str, student: bool
) -> bytes:
    """The students may see it, so theirs gives no parameter, and no reason for a failure."""
    items = [
        {
            "title": row.title,
            "address": quote(f"{row.folder}/{name}") if row.folder in made else "",
            "parameters": "" if student else rules_in_words(row.parameters, otherwise=""),
            "problem": "" if student else problems.get(row.folder, ""),
        }
        for row in rows
    ]
    body = template("batch").render(name=name, rows=items, student=student, answers=ANSWERS)
    return rerun.plain_page(f"{name}: {len(rows):,} copies", body)


def _csv(rows: list[Row], problems: Mapping[str, str]) -> bytes:
    """Who each run is for, its parameters, and each answer as a decimal and as a fraction."""
    found = dict.fromkeys(name for row in rows for name in row.answers)
    exact = {name for row in rows for name, answer in row.answers.items() if answer.exact}
    given = dict.fromkeys(name for row in rows for name in row.parameters)
    details = dict.fromkeys(heading for row in rows for heading in row.details)
    own = {"name", "folder", "problem", *details}
    headings = ["name", *details, "folder"]
    headings += [f"{name}_parameter" if name in own or name in found else name for name in given]
    for name in found:
        headings += [f"{name}_answer" if name in own else name]
        headings += [f"{name}_exact"] if name in exact else []
    lines = [[*headings, "problem"]]
    for row in rows:
        cells = [row.name, *(row.details.get(heading, "") for heading in details), row.folder]
        cells += [row.parameters.get(name, "") for name in given]
        for name in found:
            text, fraction = row.answers.get(name, ("", ""))
            cells += [text, fraction] if name in exact else [text]
        lines.append([*cells, problems.get(row.folder, "")])
    table = saving.as_csv(map(_cell, line) for line in lines)
    return table.encode("utf-8-sig")  # the mark is what makes Excel read UTF-8


def _cell(text: str) -> str:
    return text if re.fullmatch(r"-\d+\.\d+(e-\d+)?", text) else cell_text(text[:LONGEST_CELL])
