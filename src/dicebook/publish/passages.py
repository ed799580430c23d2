"""Passages that a page drops, boxes as an example, or folds away as an aside or an answer."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import Any

from docutils.nodes import make_id

from dicebook.metadata import EXAMPLE, GAME_AS_CODE, HELD_BACK, ON_THE_SITE
from dicebook.publish.jobs import MAKES_GAME, Notebook, chapter_in, outputs, tags, v4

ASIDE_TITLE = re.compile(r"\*\*([^*<>&\n]+?)\.?\*\*\s*")


def on_the_site(notebook: Notebook) -> Notebook:
    """With the words that are about the site's own controls."""
    page = notebook.copy()
    page.cells = [part for c in notebook.cells for part in (c, *written_for(ON_THE_SITE, c))]
    return page


def written_for(copy: str, cell: Any) -> list[Any]:
    """What a cell wrote for one kind of copy alone, as cells."""
    return [
        v4.new_markdown_cell(note.metadata[copy], id=f"{cell.id[:40]}-words-{number}")
        for number, note in enumerate(_stating(cell, copy))
    ]


def without_digressions(notebook: Notebook) -> Notebook:
    """Under house rules, end with links to the examples that would teach nothing about them."""
    page, chapter, titles = notebook.copy(), chapter_in(notebook), []
    page.cells = []
    for about, run in examples(notebook.cells):
        if not (about.get("is_beside_house_rules") and any("digression" in tags(c) for c in run)):
            page.cells += run
        elif _is_heading(run[0]):
            titles.append(run[0].source.lstrip("# "))
    if titles:
        links = (f'- <a href="{chapter}.html#{make_id(t)}">{escape(t)}</a>' for t in titles)
        words = "This page leaves out what the book's own chapter says about other rules:"
        note = "\n".join(["## More in the book", "", words, "", *links])
        page.cells.append(v4.new_markdown_cell(note, id="left-out"))
    return page


def game_before_code(cells: Sequence[Any]) -> list[Any]:
    """The cell that makes `game` has to run first, but a page shows it where the code begins.

    There it has no parameters cell to read, so it spells its rules out.
    """
    making = [cell for cell in cells if MAKES_GAME in tags(cell)]
    code = [note.metadata[GAME_AS_CODE] for cell in cells for note in _stating(cell, GAME_AS_CODE)]
    for cell in making:
        cell.source = code[0] if code else cell.source
        cell.outputs = [out for out in cell.outputs if out.output_type == "execute_result"]
        for value in cell.outputs:
            value.data.pop("text/html", None)  # as a run in the page gives it
    rest = (cell for cell in cells if MAKES_GAME not in tags(cell))
    return [part for cell in rest for part in (cell, *making * ("before-game" in tags(cell)))]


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


def examples(cells: Sequence[Any]) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    """The cells in runs. An example is one, and comes with what its label says of its rules."""
    for tagged, together in groupby(cells, lambda cell: "example" in tags(cell)):
        runs: list[list[Any]] = [[]]
        for cell in together:
            if _stating(cell, EXAMPLE):
                runs.append([runs[-1].pop()] if runs[-1] and _is_heading(runs[-1][-1]) else [])
            runs[-1].append(cell)
        for run in filter(None, runs):
            labels = [label for cell in run for label in _stating(cell, EXAMPLE)]
            yield (labels[0].metadata[EXAMPLE] if tagged and labels else {}), run


def boxed(cells: Sequence[Any]) -> list[Any]:
    """The same cells, with each example in a box under its label."""
    result: list[Any] = []
    for about, run in examples(cells):
        labels = [label for cell in run for label in _take(cell, EXAMPLE)] if about else []
        result += _box(run, labels[0].data["text/markdown"]) if about else run
    return result


def _box(run: list[Any], label: str) -> list[Any]:
    """Its heading may come just before the label's cell, or just after."""
    titled = [cell for cell in run[:2] if cell.cell_type == "markdown" and cell.source[:1] == "#"]
    if not titled:
        return _between(f'<div class="db-example">{label}', run, "</div>")
    # No element can hold a heading and leave it in the contents, so its section is the box.
    heading, _, text = titled[0].source.partition("\n")
    titled[0].source = f"{heading}\n\n{label}\n\n{text}"
    return [titled[0], *(cell for cell in run if cell is not titled[0])]


def _is_heading(cell: Any) -> bool:
    """And nothing else."""
    return cell.cell_type == "markdown" and bool(re.fullmatch(r"#+ .+", cell.source))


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
