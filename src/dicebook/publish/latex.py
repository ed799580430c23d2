"""A page's tables, matrices and displayed formulas, as LaTeX for a reader to copy."""

import re
from collections.abc import Sequence

import sympy
from bs4 import BeautifulSoup, Tag

from dicebook import latex

Rows = Sequence[Sequence[str]]  # the headings first

# An exhibit has its LaTeX under Save, and Python writes a panel's as the reader plays.
ELSEWHERE = "figure.db-table, figure.db-figure, .db-panel, template"


def matrix(rows: Rows) -> str:
    """Without its labels; or nothing, if the table is not a matrix of fractions."""
    body = [["0" if cell == latex.ZERO else cell for cell in row[1:]] for row in rows[1:]]
    entries = [cell for row in body for cell in row]
    is_exact = all(re.fullmatch(r"-?\d{1,4000}(/[1-9]\d{0,4000})?", cell) for cell in entries)
    if not (is_exact and any("/" in cell for cell in entries)):
        return ""
    numbers = sympy.Matrix([[sympy.Rational(cell) for cell in row] for row in body])
    return f"\\[{sympy.latex(numbers, mat_delim='(')}\\]"


def with_offers(html: str) -> str:
    """Offer the LaTeX under each displayed formula, and each table that is not an exhibit."""
    page = BeautifulSoup(html, "html.parser")
    for shown in page.select("div.math, table"):
        if shown.css.closest(ELSEWHERE) or shown.select("a[href*=downloads]"):
            continue
        source = _formula(shown) if shown.name == "div" else _written_table(shown)
        box = shown.css.closest(".pst-scrollable-table-container, .output") or shown
        is_alone = len(box.select("div.math, table")) <= 1 and not box.select("p:not(table p)")
        if source:
            offer = BeautifulSoup(latex.offered(source), "html.parser")
            (box if is_alone else shown).insert_after(offer)
    return str(page)


def _formula(shown: Tag) -> str:
    """Without the `split` that Sphinx puts round any formula of several lines."""
    source = shown.get_text().strip()
    whole = r"(?s)\\\[\\begin\{split\}(.*\\begin\{.*)\\end\{split\}\\\]"
    return re.sub(whole, lambda formula: f"\\[{formula[1]}\\]", source)


def _written_table(shown: Tag) -> str:
    """One that was written in Markdown, or that a cell made with pandas."""
    lines = [row.select("th, td") for row in shown.select("tr")]
    if len(lines) < 2 or len(set(map(len, lines))) > 1:  # merged cells have no plain form
        return ""
    words = [[" ".join(cell.get_text().split()) for cell in line] for line in lines]
    cells = latex.cells(words)
    for row, line in zip(cells, lines, strict=True):
        row[:] = [
            _with_maths(cell) if cell.select(".math") else plain
            for plain, cell in zip(row, line, strict=True)
        ]
    return latex.tabular(cells, words)


def _with_maths(cell: Tag) -> str:
    parts = (
        str(part) if part.find_parent(class_="math") else latex.text(part)
        for part in cell.find_all(string=True)
    )
    return "".join(parts).strip()
