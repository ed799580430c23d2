"""Wrap a page's shown cells in the markup that lets a reader edit and run them."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from dicebook.browser.needs import lacking, needed
from dicebook.publish.jobs import is_shown, tags, v4
from dicebook.publish.panels import own_game
from dicebook.publish.templates import template
from dicebook.words import listing


def wrapped(cells: Sequence[Any], name: str, runtime: bool) -> list[Any]:
    """The same cells, with more round the shown ones. Starter games make up the scratch pad."""
    html: Any = template("cells").module
    result: list[Any] = []
    earlier: list[Any] = []

    def add(markup: str) -> None:
        result.append(v4.new_markdown_cell(markup, id=f"markup-{len(result)}"))

    for in_pad, run in groupby(cells, lambda cell: "starter" in tags(cell)):
        if in_pad:
            add(html.pad(runtime, name))
        for cell in run:
            if not is_shown(cell):
                result.append(cell)
                continue
            if in_pad:
                add(html.starter(cell.id, cell.source.partition("\n")[0].lstrip("# ")))
            else:
                if not earlier:
                    add(html.introduction(runtime, name))
                earlier.append(cell)
                sources = [shown.source for shown in earlier]
                needs = [earlier[number].id for number in needed(sources)]
                libraries = lacking(sources)
                add(html.cell(cell.id, len(earlier), needs, libraries and listing(libraries), name))
            result.append(cell)
            add("</div>")
        if in_pad:
            add(html.end_of_pad(re.sub(r"\n\s*\n", "\n", own_game())))  # an empty line ends HTML
    return result
