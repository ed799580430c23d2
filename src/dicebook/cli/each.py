"""`run --each`: check every row of a list, and then rerun the notebook for each."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from dicebook.cli import class_lists, output
from dicebook.cli.class_lists import Entry
from dicebook.cli.papers import Dealer
from dicebook.errors import InputError
from dicebook.games.kinds import spell
from dicebook.publish import batch, batch_rows
from dicebook.publish.batch_rows import Row
from dicebook.publish.jobs import Job
from dicebook.words import listing, plural, some

MOST_NAMED = 10  # bad rows, in one message


def run_each(
    file: Path,
    notebook: str,
    parameters: Collection[str] | None,
    job_for: Callable[[dict[str, Any]], Job],
    shared: dict[str, Any],
    out: Path,
    student: bool,
    deals_papers: bool,
) -> None:
    """`shared` holds the values for every run. A row's own win over them."""
    entries, notes = class_lists.read(file, parameters)
    earlier = batch_rows.read(out, notebook, parameters or ())
    dealer = None
    if deals_papers:
        dealer = Dealer(file, entries, earlier)
        notes += dealer.deal()
    runs = _checked(entries, earlier, file, lambda entry: job_for(shared | entry.values))
    batch.check_room(runs, earlier, out, student)
    if dealer:
        dealer.keep()
    for note in (*notes, *_repeats([run.row for run in runs])):
        output.say(note, err=True)
    failures = []
    with output.progress() as report, closing(batch.run_all(runs, earlier, out, student)) as each:
        for done, ran in enumerate(each, 1):
            said = f"Finished {ran.row.title}"
            if ran.problem:
                failures.append(ran.row.line)
                said = f"Line {ran.row.line} failed, for {ran.row.title}. {ran.problem}"
            output.say("\n".join([f"[{done}/{len(runs)}] {said}", *ran.notes]), err=True)
            report("all the runs", done, len(runs) + 1)
    output.say(f"Wrote {out / batch.INDEX}")
    if student:
        output.say("For the answers, run the same list without --student, and with another --out.")
    else:
        output.say(f"Wrote {out / batch_rows.ANSWERS}")
    listed = {run.row.folder for run in runs}
    if others := [row.folder for row in earlier if row.folder not in listed]:
        output.say(
            f"Kept {plural(len(others), 'folder')} from an earlier list, and listed them too: "
            f"{some(others)}. To drop one, delete its folder, and run this again.",
            err=True,
        )
    if failures:
        lines = listing(sorted(failures))
        raise click.ClickException(
            f"{len(failures):,} of {plural(len(runs), 'run')} failed: see "
            f"{'line' if len(failures) == 1 else 'lines'} {lines} of {file}."
            + " The rest are written."
            * (len(failures) < len(runs))
        )


def _checked(
    entries: list[Entry], earlier: list[Row], file: Path, job_for: Callable[[Entry], Job]
) -> list[batch.Run]:
    folders = batch_rows.folders([entry.person for entry in entries], earlier)
    runs, problems = [], []
    for entry, folder in zip(entries, folders, strict=True):
        try:
            job = job_for(entry)
        except InputError as error:
            problems.append(f"Line {entry.line}: {error}")
        else:
            spelt = {name: spell(value) for name, value in job.parameters.items()}
            row = Row(folder, entry.line, entry.name, entry.id, entry.details, spelt, {})
            runs.append(batch.Run(row, job))
        if len(problems) == MOST_NAMED:
            problems.append("Any rows below that have not been checked.")
            break
    if problems:
        raise InputError("\n".join([f"Nothing was run, since {file} needs mending.", *problems]))
    return runs


def _repeats(rows: list[Row]) -> list[str]:
    """These may be meant, so they are only pointed out."""
    by_name, by_values = defaultdict(list), defaultdict(list)
    for row in rows:
        by_name[row.name.casefold() or row.folder].append(row)
        by_values[repr(sorted(row.parameters.items()))].append(row)
    return [
        f"Lines {listing(row.line for row in alike)} have the same name. "
        f"Their folders are {listing(row.folder for row in alike)}."
        for alike in by_name.values()
        if len(alike) > 1
    ] + [
        f"Lines {listing(row.line for row in alike)} have the same parameters."
        for alike in by_values.values()
        if len(alike) > 1
    ]
