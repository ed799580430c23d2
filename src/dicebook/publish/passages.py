"""Passages that a page drops, boxes as an example, or folds away as an aside or an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from dicebook.metadata import EXAMPLE, HELD_BACK, LEFT_OUT
from dicebook.publish.jobs import outputs, tags, v4

ASIDE_TITLE = re.compile(r"\*\*([^*<>&\n]+?)\.?\*\*\s*")


def kept(cells: Sequence[Any]) -> list[Any]:
    """Without the cells that the notebook says have no bearing on its rules."""
    notes = [output for cell in cells for output in _take(cell, LEFT_OUT)]
    unwanted = {tag for note in notes for tag in note.metadata[LEFT_OUT]}
    return [cell for cell in cells if unwanted.isdisjoint(tags(cell))]


def drop_blanks(cells: Sequence[Any]) -> None:
    """An output that only carried metadata would show as an empty box."""
    for cell in cells:
        if "outputs" in cell:
            cell.outputs = [out for out in cell.outputs if out.get("data") != {"text/plain": ""}]


def hold_answers_back(cells: Sequence[Any]) -> None:
    """Fold each answer away. If it is the page's first result, the opening links straight to it."""
    texts = (data.get("text/markdown", "") for data in _shown(cells))
    first = next((text for text in texts if 'class="db-result"' in text), None)
    for cell in cells:
        for answer in _stating(cell, HELD_BACK):
            opening = '<details class="db-reveal"><summary>Show the answer</summary>'
            cell.outputs.insert(cell.outputs.index(answer), _html(opening))
            cell.outputs.append(_html("</details>"))
            if answer.data["text/markdown"] == first:
                link = f'<a href="#{answer.metadata[HELD_BACK]}">Skip to the answer</a>'
                cells[0].source += f'\n\n<p class="db-skip">Only here for the number? {link}.</p>'


def unlink_left_out(cells: Sequence[Any]) -> None:
    """In an edition, the link to a section that was left out would lead back to this very page."""
    for data in _shown(cells):
        if data.get("text/markdown", "").startswith('<div class="db-left-out">'):
            data["text/markdown"] = re.sub(r"</?a\b[^>]*>", "", data["text/markdown"])


def examples(cells: Sequence[Any]) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    """The cells in runs. An example is one, and comes with what its label says of its rules."""
    for tagged, together in groupby(cells, lambda cell: "example" in tags(cell)):
        runs: list[list[Any]] = []
        for cell in together:
            if not runs or _stating(cell, EXAMPLE):
                runs.append([])
            runs[-1].append(cell)
        for run in runs:
            labels = _stating(run[0], EXAMPLE) if tagged else []
            yield (labels[0].metadata[EXAMPLE] if labels else {}), run


def boxed(cells: Sequence[Any]) -> list[Any]:
    """The same cells, with each example in a box under its label."""
    result: list[Any] = []
    for about, run in examples(cells):
        labels = _take(run[0], EXAMPLE)
        result += _box(run, labels[0].data["text/markdown"]) if about else run
    return result


def _box(run: list[Any], label: str) -> list[Any]:
    opening, *rest = run
    if not (rest and rest[0].cell_type == "markdown" and rest[0].source.startswith("#")):
        return _between(f'<div class="db-example">{label}', run, "</div>")
    # No element can hold a heading and leave it in the contents, so its section is the box.
    heading, _, text = rest[0].source.partition("\n")
    rest[0].source = f"{heading}\n\n{label}\n\n{text}"
    return [rest[0], opening, *rest[1:]]


def with_asides(cells: Sequence[Any]) -> list[Any]:
    """Fold each run of cells tagged `aside`, under the bold words that open its first cell."""
    result: list[Any] = []
    for tagged, together in groupby(cells, lambda cell: "aside" in tags(cell)):
        run = list(together)
        if tagged and (title := ASIDE_TITLE.match(run[0].source)):
            run[0].source = run[0].source[title.end() :]
            opening = f'<details class="db-aside-fold">\n<summary>{title[1]}</summary>'
            run = _between(opening, run, "</details>")
        result += run
    return result


def _between(opening: str, run: list[Any], closing: str) -> list[Any]:
    """The new cells take the tags that the whole run has, so that it can lie inside another."""
    shared = sorted(set.intersection(*(set(tags(cell)) for cell in run)) & {"example", "aside"})
    first, last = (
        v4.new_markdown_cell(html, id=f"{run[0].id[:40]}-{end}", metadata={"tags": shared})
        for end, html in (("opens", opening), ("closes", closing))
    )
    return [first, *run, last]


def _html(markup: str) -> Any:
    """As Markdown, which the page does not wrap in an element of its own."""
    return v4.new_output("display_data", {"text/markdown": markup})


def _shown(cells: Sequence[Any]) -> Iterator[dict[str, str]]:
    return (output.get("data", {}) for output in outputs(cells))


def _stating(cell: Any, key: str) -> list[Any]:
    return [output for output in cell.get("outputs", []) if key in output.get("metadata", {})]


def _take(cell: Any, key: str) -> list[Any]:
    """Remove the outputs whose metadata has this key, and return them."""
    taken = _stating(cell, key)
    for output in taken:
        cell.outputs.remove(output)
    return taken
