"""The index that `search/rank.js` reads: the text of every section, as a reader sees it.

Sphinx's own search ranks whole pages, ignores numbers and quotes raw TeX. Pagefind and its like
fetch their index, which a page opened from disk may not do.
"""

import json
from collections.abc import Mapping
from typing import Any

from bs4 import BeautifulSoup, Tag
from pylatexenc.latex2text import LatexNodes2Text

from dicebook.markup import SPOILER

UNREAD = f"""#jb-print-docs-body, #cite-this-page pre, .headerlink, script, template, .db-panel,
    .db-live, .db-live-caption, .db-offers, .db-download, .db-credit-line, .db-cells-help,
    .db-off, .db-controls, .db-cell-title, .db-label, .db-dense, .db-guessing, .db-skip,
    .db-latex, .{SPOILER}"""
TERMS = 'p > strong, a[href*="glossary.html#"]'
PROSE = "p, li, dt, figcaption, summary"
WORKING = "tr, pre, div.math"


def index(pages: Mapping[str, str]) -> bytes:
    """A script that holds the sections of these pages, which are given as HTML by address."""
    found = [section for address, html in pages.items() for section in sections(address, html)]
    explained = set[str]()  # the first section to mark a term is the one that explains it
    for section in found:
        section["terms"] = sorted(section["terms"] - explained)
        explained.update(section["terms"])
    return f"var SECTIONS = {json.dumps(found, separators=(',', ':'))};\n".encode("ascii")


def sections(address: str, html: str) -> list[dict[str, Any]]:
    """Each has passages of prose and of working, and each passage has its nearest anchor."""
    (article,) = BeautifulSoup(html, "html.parser").select("article")
    for unread in article.select(UNREAD):
        unread.extract()
    for formula in article.select(".math"):
        formula.string = LatexNodes2Text().latex_to_text(formula.get_text())
    for cell in article.select("td, th"):
        cell.append(" · " if cell.find_next_sibling() else "")
    page = _text(article.select("h1")[0])
    found = []
    # From the innermost outwards, since each takes its text out of the one around it.
    for section in reversed(article.select("section, dl.py")):
        heading = section.select("h1, h2, h3, h4, dt")[0]
        anchor = heading.get("id") or section.get("id")
        title = str(anchor).removeprefix("dicebook.") if heading.name == "dt" else _text(heading)
        terms = {_text(term).lower() for term in section.select(TERMS)}
        working = _take_passages(section, WORKING)
        found.append(
            {
                "address": address,
                "page": page,
                "title": title,
                "anchor": "" if heading.name == "h1" else anchor,
                "terms": terms,
                "prose": _take_passages(section, PROSE),
                "working": working,
            }
        )
        section.extract()
    return found[::-1]


def _take_passages(section: Tag, selector: str) -> list[tuple[str, str]]:
    passages = []
    for block in reversed(section.select(selector)):
        home = block.css.closest("figure[id], .db-result, .db-exercise, .db-cell, .db-data")
        if text := _text(block):
            passages.append((text, str(home["id"]) if home else ""))
        block.extract()
    return passages[::-1]


def _text(tag: Tag) -> str:
    return " ".join(tag.get_text().split())
