"""The student's copy of an executed notebook: a task sheet, of only what is marked as fit."""

from copy import deepcopy
from typing import Any

from dicebook.errors import InputError
from dicebook.games.listed import GAMES
from dicebook.metadata import ANSWERS, CITED_AS, FOR_STUDENTS
from dicebook.publish.jobs import (
    GAME,
    MAKES_GAME,
    Notebook,
    chapter_in,
    is_shown,
    outputs,
    tags,
    v4,
)
from dicebook.publish.passages import written_for
from dicebook.publish.sources import ANY_GAME

STUDENT = "student"  # the tag of a cell that is kept
NEEDED = {"parameters", "injected-parameters", MAKES_GAME, GAME}  # to run the others
LABEL = "**Student copy.**"
TO_RUN = "To see the results of the code, run this sheet's notebook in JupyterLab or Colab."


def has_student_copy(notebook: Notebook) -> bool:
    return not chapter_in(notebook) or any(STUDENT in tags(cell) for cell in notebook.cells)


def check_student_copy(notebook: Notebook, name: str) -> None:
    if not has_student_copy(notebook):
        raise InputError(
            f"{name} has no student copy. To make one, tag each cell that it should keep {STUDENT}."
        )


def student_copy(executed: Notebook) -> Notebook:
    notebook, chapter, kept = deepcopy(executed), chapter_in(executed), []
    for cell in notebook.cells:
        tasks = written_for(FOR_STUDENTS, cell)
        for task in tasks:
            task.metadata.tags = [STUDENT]
        kept += [cell, *tasks] if _is_kept(cell, chapter) else tasks
    for cell in (cell for cell in kept if cell.cell_type == "code"):
        if chapter and is_shown(cell):
            is_caveat = cell.get("id") == "covered"  # it says if the code cannot take the rules
            cell.outputs = [
                out for out in cell.outputs if is_caveat and out.output_type == "stream"
            ]
            cell.execution_count = None
        cell.outputs = [out for out in cell.outputs if not _states(out, ANSWERS, FOR_STUDENTS)]
    label = f"{LABEL} {TO_RUN}" if chapter in GAMES else LABEL
    first = next((cell for cell in kept if "remove-cell" not in tags(cell)), None)
    if first and first.cell_type == "markdown":
        first.source = f"{first.source.removesuffix(label).rstrip()}\n\n{label}"
    else:
        kept.insert(0, v4.new_markdown_cell(label, id="student-copy"))
    notebook.cells = kept
    return notebook


def _is_kept(cell: Any, chapter: str) -> bool:
    """The book's cells need the tag. A reader's own stay, unless they are solutions."""
    if _is_solution(cell) or "citation" in tags(cell):  # its command would make the whole page
        return False
    if STUDENT in tags(cell) or NEEDED.intersection(tags(cell)):
        return True
    if chapter == ANY_GAME.stem:
        return not (cell.source.startswith("%%book") or "panel" in tags(cell))
    return not (chapter or any(_states(output, CITED_AS) for output in outputs([cell])))


def _is_solution(cell: Any) -> bool:
    """Even if its author forgot the tag."""
    return "solution" in tags(cell) or "<summary>Solution</summary>" in str(cell)


def _states(output: Any, *keys: str) -> bool:
    return any(key in output.get("metadata", {}) for key in keys)
