"""Tables and long fractions, measured on paper."""

from math import hypot

import pytest


def printed(page, sheets_of_text):
    """Each piece of text on A4, with its size in points."""
    pieces = []

    def note(text, place, text_place, _font, size):
        pieces.append((text.strip(), size * hypot(*place[:2]) * hypot(*text_place[:2])))

    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    for sheet in sheets_of_text(page, format="A4", margin=margin):
        sheet.extract_text(visitor_text=note)
    return [(text, size) for text, size in pieces if text]


def test_the_transition_matrix_can_be_read_on_paper(visit, sheets_of_text):
    page = visit("notebooks/fox-and-numbat.html")
    # Marks to find it by, among the chapter's other fractions.
    entries = page.locator("#table-matrix td", has_text="/")
    entries.evaluate_all("cells => cells.forEach(cell => cell.textContent = '9/9')")
    pieces = printed(page, sheets_of_text)
    found = [(text.count("9/9"), size) for text, size in pieces if "9/9" in text]
    assert sum(count for count, _ in found) >= entries.count() > 50
    assert min(size for _, size in found) >= 8


@pytest.mark.repeats
@pytest.mark.parametrize("name", ["horsies", "shut-the-box"])
def test_exact_fractions_are_printed_and_controls_are_not(visit, sheets_of_text, name):
    page = visit(f"notebooks/{name}.html")
    folded = "details:not(.db-spoiler, .db-spoiler *, .db-panel *) > .db-fraction"
    fractions = page.locator(folded).all_text_contents()
    text = "".join("".join(piece.split()) for piece, _ in printed(page, sheets_of_text))
    assert fractions and [f[:30] for f in fractions if "".join(f.split()) not in text] == []
    assert "Creditline" not in text and "PNG" not in text
