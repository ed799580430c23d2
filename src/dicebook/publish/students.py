"""The student's copy of an executed notebook: no solutions, and nothing that gives them away."""

import re
from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction
from typing import Any

import nbformat

from dicebook.metadata import ANSWERS, CITED_AS, HELD_BACK
from dicebook.publish import answers
from dicebook.publish.jobs import Notebook, tags
from dicebook.words import decimal, percent

v4: Any = nbformat.v4

STUDENT = "**Student copy.** Any solutions have been left out."
GAP = '<div class="db-left-out">\n\nThis part is left out, as it gives the answer.\n\n</div>'
CITING = "## Cite this page"  # its command would make the page again, with the solutions
GUESSING = re.compile(r'<div class="db-guess">(.*)<div class="db-guessing".*', re.DOTALL)


def has_solutions(notebook: Notebook) -> bool:
    return any(map(_is_solution, notebook.cells))


def student_copy(executed: Notebook) -> Notebook:
    notebook = deepcopy(executed)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.removesuffix(CITING)
    notebook.cells = [c for c in notebook.cells if not (_is_solution(c) or _is_citation(c))]
    recorded = list(answers.recorded(executed).values())
    _hide_answers([cell for cell in notebook.cells if cell.get("outputs")], recorded)
    first = next((cell for cell in notebook.cells if "remove-cell" not in tags(cell)), None)
    if first and first.cell_type == "markdown":
        first.source += f"\n\n{STUDENT}"
    else:
        notebook.cells.insert(0, v4.new_markdown_cell(STUDENT, id="student-copy"))
    return notebook


def _is_solution(cell: Any) -> bool:
    """Even if its author forgot the tag."""
    shown = [cell.source, *map(_text, cell.get("outputs", []))]
    return "solution" in tags(cell) or any("<summary>Solution</summary>" in s for s in shown)


def _is_citation(cell: Any) -> bool:
    return "citation" in tags(cell) or any(_states(o, CITED_AS) for o in cell.get("outputs", []))


def _hide_answers(cells: list[Any], recorded: list[answers.Answer]) -> None:
    """The rules come before the first result, and stay even if they have an answer's number."""
    spellings = [way for each in recorded for way in _spellings(each)]
    answer = re.compile(rf"(?<![\d.])({'|'.join(spellings) or '(?!)'})")
    is_past_rules = False
    for cell in cells:
        kept, is_held_back = [], False
        for output in (_without_buttons(o) for o in cell.outputs if not _states(o, ANSWERS)):
            text = _text(output)
            is_first_result = bool(recorded) and not is_past_rules and '"db-result"' in text
            is_held_back |= _states(output, HELD_BACK)  # with the rest of its cell
            is_past_rules |= is_first_result or is_held_back
            if is_first_result or is_held_back or (is_past_rules and answer.search(text)):
                gap = v4.new_output("display_data", {"text/markdown": GAP})
                kept += [] if gap in kept else [gap]
            else:
                kept.append(output)
        cell.outputs = kept


def _without_buttons(output: Any) -> Any:
    """A guess keeps its question, but its buttons know the answer."""
    guess = GUESSING.fullmatch(output.get("data", {}).get("text/markdown", ""))
    return v4.new_output("display_data", {"text/markdown": guess[1]}) if guess else output


def _spellings(answer: answers.Answer) -> Iterator[str]:
    """Patterns for a number, as pages and code write it. A whole one could be anything."""
    if not re.fullmatch(r"-?\d+\.\d+(e-\d+)?", answer.text):
        return
    value = abs(Fraction(answer.text))
    ways = [decimal(value, 4), percent(value).removesuffix("%") if value < 1 else decimal(value)]
    if value >= 1:
        yield rf"mean is {re.escape(decimal(value, 1))}(?!\d)"
    else:
        yield rf"1,000 games, expect about {round(1000 * value)}(?!\d)"
    if answer.exact:
        top, _, bottom = answer.exact.lstrip("-").partition("/")
        ways += [f"{top}/{bottom}", f"Fraction({top}, {bottom})", f"{{{top}}}{{{bottom}}}"]
    yield from (rf"{re.escape(way)}(?!\d)" for way in ways)
    # In a chart's numbers, it may be a percentage or an expected count.
    digits = f"{float(value):.11e}".partition("e")[0].replace(".", "").rstrip("0")
    if len(digits) > 6:
        yield r"(0\.0*)?" + r"\.?".join(digits[:6])


def _text(output: Any) -> str:
    """All that it says, even in a figure's data; but not the points of a picture."""
    data = {k: v for k, v in output.get("data", {}).items() if not k.startswith("image/")}
    return " ".join(map(str, [output.get("text", ""), output.get("metadata", ""), *data.values()]))


def _states(output: Any, key: str) -> bool:
    return key in output.get("metadata", {})
