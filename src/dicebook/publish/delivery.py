"""Move finished files into a folder that may also hold the user's own.

The manifest tells dicebook's files from the user's, and from those that the user has edited.
A delivery is a list of renames, which is undone if one fails. The old files leave, the manifest
changes, and then the new files come. So even a run that is killed leaves no mixture of old and new,
and no file of ours that the manifest lacks.
"""

import os
import shutil
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from dicebook.errors import InputError, shown
from dicebook.publish import exclusion, manifest
from dicebook.publish.kept_pages import relinked
from dicebook.publish.saving import free_path, save, writing
from dicebook.words import plural

Files = Mapping[str, bytes]


class Move(NamedTuple):
    source: Path
    target: Path
    blamed: Path  # the file to name if it fails
    backup: Path | None = None  # a copy of the target, if the move replaces one

    def make(self) -> None:
        with writing(self.blamed):
            self.target.parent.mkdir(parents=True, exist_ok=True)
            self.source.replace(self.target)

    def undo(self) -> None:
        if self.backup:
            self.backup.replace(self.target)
        else:
            self.target.replace(self.source)


class Plan:
    """The moves of one delivery. New files wait in `scratch`, where a full disk does no harm."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.moves: list[Move] = []

    def add(self, path: Path, content: bytes) -> None:
        self.moves.append(Move(self._draft(path, content), path, blamed=path))

    def overwrite(self, path: Path, content: bytes) -> None:
        """In one step, so that the file is never missing."""
        backup = self._draft(path, path.read_bytes()) if path.exists() else None
        self.moves.append(Move(self._draft(path, content), path, blamed=path, backup=backup))

    def rename(self, path: Path, target: Path) -> None:
        self.moves.append(Move(path, target, blamed=path))

    def remove(self, path: Path) -> None:
        self.rename(path, self.scratch / token_hex(8))

    def carry_out(self) -> None:
        done = []
        try:
            for move in self.moves:
                move.make()
                done.append(move)
        except InputError as error:
            outcome = "Nothing was changed."
            try:
                for move in reversed(done):
                    move.undo()
            except OSError:
                outcome = "The output is incomplete until you run it again."
            raise InputError(f"{error} {outcome}") from None
        finally:
            for move in self.moves:
                _remove_empty_folders(move.blamed, top=self.scratch.parent)

    def _draft(self, path: Path, content: bytes) -> Path:
        draft = self.scratch / token_hex(8)
        with writing(path):
            draft.write_bytes(content)
        with suppress(OSError):  # the file may be new, or on a disk without permissions
            shutil.copymode(path, draft)
        return draft


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def written(folder: Path, job: str) -> set[str]:
    """The files that this job last left here."""
    return set(manifest.read(folder, job))


def write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def keep_edits(folder: Path, job: str) -> list[str]:
    """Before a build that writes in place, put aside whatever the user may have changed."""
    untouched = {}
    for name, digest in manifest.read(folder, job).items():
        content = (folder / name).read_bytes()
        if manifest.digest(content) == digest:
            untouched[name] = content
    return deliver(untouched, folder, job)


def record(folder: Path, job: str, names: Iterable[str]) -> None:
    """After a build that writes in place, list its files."""
    path = manifest.path(folder, job)
    files = {name: (folder / name).read_bytes() for name in names if name != path.name}
    save(path, manifest.encode(files))


def check_room(folder: Path, job: str, names: Iterable[str]) -> None:
    """Refuse if writing these would replace something that is not ours."""
    _refuse_files_as_folders(folder)
    if folder.is_dir():
        with writing(folder), exclusion.locked(folder):  # or we might see half a delivery
            _refuse_obstacles(folder, job, names)


def deliver(
    files: Files,
    folder: Path,
    job: str,
    only: Container[str] | None = None,
    *,
    insist: bool = False,
) -> list[str]:
    """Replace this job's last output, all or not at all. Return what the user should be told.

    With `only`, any of that output that is not named there stays as it is. A file that is not
    ours is refused, unless we `insist`, since the user gave its very name. Then it is put aside.
    """
    _refuse_files_as_folders(folder)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with exclusion.locked(folder), exclusion.scratch(folder) as scratch:
            plan, notes = Plan(scratch), []
            if not insist:
                _refuse_obstacles(folder, job, files)
            for name in sorted(files.keys() - written(folder, job)):
                if (path := folder / name).exists() and path.read_bytes() not in (b"", files[name]):
                    plan.rename(path, copy := free_path(path, "earlier"))
                    notes.append(
                        f"Kept the old {path} as {copy.name}, since dicebook has no record of "
                        "writing it."
                    )
            notes += _plan_moves(plan, files, folder, job, only)
            with exclusion.uninterrupted():
                plan.carry_out()
    return notes


def _refuse_obstacles(folder: Path, job: str, names: Iterable[str]) -> None:
    for name in sorted(set(names) - written(folder, job)):
        _refuse_files_as_folders((folder / name).parent)
        if os.path.lexists(folder / name):
            raise _in_the_way(folder / name)


def _refuse_files_as_folders(folder: Path) -> None:
    for path in (folder, *folder.parents):
        if path.is_file():
            raise _in_the_way(path)


def _in_the_way(path: Path) -> InputError:
    return InputError(
        f"{shown(str(path), 200)} is in the way, and dicebook has no record of writing it. "
        "Move it, or choose another --out."
    )


def _plan_moves(
    plan: Plan, files: Files, folder: Path, job: str, only: Container[str] | None
) -> list[str]:
    """Fill in the plan, and return a note for whatever it keeps."""
    unchanged, outdated, edited, unsure = [], [], [], []
    listed = manifest.read(folder, job)
    staying = {
        name: listed.pop(name) for name in list(listed) if only is not None and name not in only
    }
    for name, digest in listed.items():
        with writing(folder / name):
            content = (folder / name).read_bytes()
        if content == files.get(name):
            unchanged.append(name)
        elif digest is None:
            unsure.append(name)
        elif digest == manifest.digest(content):
            outdated.append(name)
        else:
            edited.append(name)

    notes = []
    taken = {folder / name for name in files}
    if unsure:  # one zip, since a site would need hundreds of copies
        archive = free_path(folder / f"{job}.zip", "earlier", taken)
        plan.add(archive, _zipped(folder, unsure))
        notes.append(
            f"Kept {plural(len(unsure), 'file')} from an earlier dicebook in {archive}, "
            "since it left no way to tell your edits. If you made none, delete the zip."
        )
    for name in edited:
        copy = free_path(folder / name, "edited", taken)
        _keep_edited(plan, folder, name, copy, listed)
        notes.append(f"Kept your edited {folder / name} as {copy}")
    for name in outdated + unsure:
        plan.remove(folder / name)
    arrivals = Plan(plan.scratch)  # drafted first, so that a full disk names the user's own file
    for name, content in files.items():
        if name not in unchanged:
            arrivals.add(folder / name, content)
    plan.overwrite(manifest.path(folder, job), manifest.encode(files, staying))
    plan.moves += arrivals.moves
    return notes


def _keep_edited(plan: Plan, folder: Path, name: str, copy: Path, ours: Container[str]) -> None:
    if copy.suffix == ".html":
        copies = copy.with_name(f"{copy.stem}_files")
        if os.path.lexists(copies):
            copies = free_path(copies, "new")
        with writing(folder / name):
            page, figures = relinked(name, (folder / name).read_bytes(), ours, copies.name)
            for figure in sorted(figures):
                plan.add(copies / figure, (folder / figure).read_bytes())
        if figures:
            plan.add(copy, page)
            plan.remove(folder / name)
            return
    plan.rename(folder / name, copy)


def _zipped(folder: Path, names: Iterable[str]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(folder / name, name)
    return buffer.getvalue()


def _remove_empty_folders(file: Path, top: Path) -> None:
    """Those that lead to this file, below `top`."""
    with suppress(OSError):
        for parent in file.relative_to(top).parents[:-1]:
            (top / parent).rmdir()
