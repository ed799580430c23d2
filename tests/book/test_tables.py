"""Tables and long fractions, measured on a phone and on paper."""

from io import BytesIO
from math import hypot

import pytest
from pypdf import PdfReader

from dicebook.publish.sources import ROOT, notebooks

PAGES = [f"notebooks/{name}" for name in notebooks()]
PAGES += [f"book/{path.stem}" for path in sorted(ROOT.glob("book/*.md"))]
UNFOLD = "document.querySelectorAll('article details').forEach(fold => fold.open = true)"

# Each table's narrowest gap between the text of two neighbours, in ems. A bar chart is left out.
GAPS = """() => [...document.querySelectorAll("article table:not(.db-bars)")].flatMap(table => {
    const span = cell => {
        const range = document.createRange();
        range.selectNodeContents(cell.querySelector(":scope > p") ?? cell);
        return range.getBoundingClientRect();
    };
    const gaps = [...table.rows].flatMap(row => {
        const filled = [...row.cells].map(span).filter(box => box.width);
        return filled.slice(1).map((box, n) => box.left - filled[n].right);
    });
    if (!gaps.length) return [];
    const em = parseFloat(getComputedStyle(table.querySelector("td")).fontSize);
    const name = table.closest("[id]").id;
    return [{ name, gap: Math.min(...gaps) / em }];
})"""


def test_no_tables_columns_run_together_on_a_phone(visit, site):
    measured = []
    for name in PAGES:
        if "<table" not in (site / f"{name}.html").read_text("utf-8"):
            continue
        page = visit(f"{name}.html", from_disk=True, block="**/mathjax.js")
        page.evaluate(UNFOLD)
        page.evaluate("document.fonts.ready")
        for width in (375, 320):
            page.set_viewport_size({"width": width, "height": 700})
            measured += [table | {"page": name, "width": width} for table in page.evaluate(GAPS)]
        page.close()
    assert len(measured) > 100
    # A space between words is about a quarter of an em.
    assert [table for table in measured if table["gap"] < 0.95] == []


def printed(page):
    """Each piece of text on A4, with its size in points."""
    pieces = []

    def note(text, place, text_place, _font, size):
        pieces.append((text.strip(), size * hypot(*place[:2]) * hypot(*text_place[:2])))

    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    for sheet in PdfReader(BytesIO(page.pdf(format="A4", margin=margin))).pages:
        sheet.extract_text(visitor_text=note)
    return [(text, size) for text, size in pieces if text]


def test_the_transition_matrix_can_be_read_on_paper(visit):
    page = visit("notebooks/fox-and-numbat.html")
    # Marks to find it by, among the chapter's other fractions.
    entries = page.locator("#table-matrix td", has_text="/")
    entries.evaluate_all("cells => cells.forEach(cell => cell.textContent = '9/9')")
    found = [(text.count("9/9"), size) for text, size in printed(page) if "9/9" in text]
    assert sum(count for count, _ in found) >= entries.count() > 50
    assert min(size for _, size in found) >= 8


@pytest.mark.parametrize("name", ["horsies", "shut-the-box"])
def test_exact_fractions_are_printed_and_controls_are_not(visit, name):
    page = visit(f"notebooks/{name}.html")
    folded = "details:not(.db-spoiler, .db-spoiler *, .db-panel *) > .db-fraction"
    fractions = page.locator(folded).all_text_contents()
    text = "".join("".join(piece.split()) for piece, _ in printed(page))
    assert fractions and [f[:30] for f in fractions if "".join(f.split()) not in text] == []
    assert "Creditline" not in text and "PNG" not in text
