"""Make an executed notebook ready for a web page: its exhibits get anchors, captions and files."""

import re
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from bs4 import BeautifulSoup

from dicebook.games.listed import GAMES
from dicebook.latex import table
from dicebook.markup import folded
from dicebook.metadata import CITED_AS, HEADING, SHOWS
from dicebook.publish import latex, passages
from dicebook.publish.exhibits import Exhibit, drawn, exhibits
from dicebook.publish.jobs import GAME, Notebook, outputs, tags, v4
from dicebook.publish.sources import ROOT
from dicebook.publish.templates import template
from dicebook.teach import citation
from dicebook.teach.links import cited_page
from dicebook.words import literal, rules_in_words

LONGEST_SUMMARY = 300  # characters


class WebNotebook(NamedTuple):
    notebook: Notebook
    files: dict[str, bytes]  # by file name
    alts: dict[str, str]  # each figure's alt text, by name


def for_the_web(executed: Notebook, folder: str, whole: Notebook | None = None) -> WebNotebook:
    """`folder` is where the page will find the files, relative to itself.

    A student copy needs the `whole` notebook, to sign its figures. It offers no credit line, since
    that has the address of the answer.
    """
    web = WebNotebook(deepcopy(executed), {}, {})
    web.notebook.cells = passages.game_before_code(web.notebook.cells)
    cited_as = _stated(whole or web.notebook, CITED_AS)
    example_of = {
        cell.id: own for own, run in passages.examples(web.notebook.cells) for cell in run
    }
    markup, anchors = template("exhibit"), set[str]()
    for exhibit in exhibits(web.notebook):
        name = re.sub(r"[^\w-]+", "-", exhibit.about["name"])
        prefix = "figure" if exhibit.kind == "Figure" else "table"
        while f"{prefix}-{name}" in anchors:
            name += f"-{exhibit.number}"
        anchor = f"{prefix}-{name}"
        anchors.add(anchor)
        line, credit = _credits(exhibit, anchor, cited_as, example_of[exhibit.cell.id])
        credit = "" if whole else credit
        web.files.update({name + ending: file for ending, file in _files(exhibit, line).items()})
        if exhibit.kind == "Figure":
            web.alts[name] = exhibit.about["alt"]
        address = f"{quote(folder)}/{quote(name)}"
        cells = exhibit.about.get("cells", [])
        sources = {"table": table(cells), "matrix": latex.matrix(cells)} if cells else {}
        html = markup.render(
            exhibit=exhibit, anchor=anchor, address=address, name=name, credit=credit, latex=sources
        )
        if exhibit.folded and exhibit.kind != "Data":
            title = exhibit.about["caption"].partition(". ")[0]
            html = folded(f"{exhibit.kind} {exhibit.number}. {title}", html)
        exhibit.output.data, exhibit.output.metadata = {"text/html": html}, {}
    web.notebook.cells = passages.with_asides(passages.boxed(web.notebook.cells))
    passages.drop_blanks(web.notebook.cells)
    passages.hold_answers_back(web.notebook.cells)
    web.notebook.cells = [part for cell in _code_last(web.notebook) for part in _at_headings(cell)]
    return web


def summary(html: str) -> str:
    """A page's opening as its description: whole sentences, as many as a preview has room for."""
    opening = BeautifulSoup(html.partition("</p>")[0], "html.parser").p
    words = opening.get_text().split() if opening else []
    text, *rest = re.split(r"(?<=[a-z%)][.?!]) (?=[A-Z])", " ".join(words))
    for sentence in rest:
        if len(f"{text} {sentence}") > LONGEST_SUMMARY:
            break
        text += f" {sentence}"
    return text


def _credits(
    exhibit: Exhibit, anchor: str, cited_as: dict[str, Any] | None, example: dict[str, Any]
) -> tuple[str, str]:
    """The line under a saved figure, and the credit line to copy, which a reader's game lacks.

    They name the rules that the exhibit shows, which need not be all the page's, or any.
    """
    if not cited_as:
        return "", ""
    shows, notebook = exhibit.cell.metadata.get(SHOWS, {}), cited_as["notebook"]
    changed = example["rules"] if example else cited_as["rules"]
    changed = {name: changed[name] for name in shows.get("parameters", changed) if name in changed}
    game = shows.get("game") or example.get("words")
    rules = ", with ".join(filter(None, [game, rules_in_words(changed, otherwise="")]))
    caption, title, quotes = exhibit.about["caption"], cited_as["title"], cited_as["quotes"]
    credit = partial(citation.credit, caption, title, is_ours=bool(notebook), quotes=quotes)
    if not notebook:
        return credit(rules), ""
    page = f"{cited_page(notebook, {})}#{anchor}"
    if changed and cited_as["rules"]:  # the book may not have it, even if it is an example
        page = cited_page(notebook, changed)
    # An audit compares several rules, and a side page's example is of another game.
    has_standard = notebook in GAMES or not (quotes or "example" in tags(exhibit.cell))
    line = credit(rules or ("standard rules" if has_standard else ""))
    return line, f"{credit(rules)} {citation.address(page)}".strip()


def _files(exhibit: Exhibit, line: str) -> dict[str, bytes]:
    """By what follows its name. A chart and a table may share a name, but not a CSV."""
    csv = exhibit.csv.encode("utf-8-sig")  # the byte-order mark is what makes Excel read UTF-8
    if exhibit.kind == "Figure":
        files = {".svg": exhibit.svg.encode("utf-8")} | ({"-chart.csv": csv} if exhibit.csv else {})
        saved = exhibit.signed(line) if line else exhibit.svg
        files[".saved.svg"] = saved.encode("utf-8")
        files |= {".png": drawn(saved, "png"), ".pdf": drawn(saved, "pdf")}
    else:
        files = {".csv": csv}
    if moving := exhibit.about.get("moving"):
        files[".js"] = _script(moving["kind"])
    return files


def _script(kind: str) -> bytes:
    """A moving figure's script with what they all share, in a scope of its own."""
    kit, own = ((ROOT / f"book/_static/moving/{name}.js").read_bytes() for name in ("kit", kind))
    return b'(() => {\n"use strict";\n' + kit + b"\n" + own + b"})();\n"


def _stated(notebook: Notebook, key: str) -> Any:
    """What any output's metadata says under this key."""
    values = (output.get("metadata", {}).get(key) for output in outputs(notebook.cells))
    return next(filter(None, values), None)


def _code_last(notebook: Notebook) -> list[Any]:
    """A game's code has to run first, but on the page it comes last, before the citation."""
    code = [cell for cell in notebook.cells if GAME in tags(cell)]
    rest = [cell for cell in notebook.cells if GAME not in tags(cell)]
    place = next((n for n, cell in enumerate(rest) if "citation" in tags(cell)), len(rest))
    return [*rest[:place], *code, *rest[place:]]


def _at_headings(cell: Any) -> list[Any]:
    """Split a cell at each heading that it wrote, since only a Markdown cell can open a section."""
    written = cell.get("outputs", [])
    if written:
        cell.outputs = []
    parts = [cell]
    for number, output in enumerate(written):
        if HEADING not in output.get("metadata", {}):
            parts[-1].outputs.append(output)
            continue
        level, words = output.metadata[HEADING]
        text, name = f"{'#' * level} {literal(words)}", f"{cell.id[:40]}-{number}"
        parts.append(v4.new_markdown_cell(text, id=f"{name}-heading"))
        parts.append(v4.new_code_cell(cell.source, id=name, metadata=cell.metadata))
    return parts
