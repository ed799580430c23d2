"""Examples, asides and what is left out, from a notebook's cells to its page."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dicebook.publish.extension import with_old_anchors
from dicebook.publish.jobs import tags
from dicebook.publish.passages import ASIDE_TITLE
from dicebook.publish.sources import notebooks

SETUP = """from dicebook.games.fox_and_numbat.board import board
from dicebook.games.fox_and_numbat import Rules
from dicebook.show import figures, page, passages
from dicebook.show.parts.citing import cite_page
rules = Rules(home=20)"""


def code(source, *marks):
    return new_code_cell(source, metadata={"tags": ["remove-input", *marks]})


def showing(source, **shows):
    return new_code_cell(source, metadata={"dicebook-shows": shows})


def text(source, *marks):
    return new_markdown_cell(source, metadata={"tags": list(marks)})


def test_a_page_boxes_examples_folds_asides_and_credits_each_figure_to_its_rules(
    dicebook, tmp_path
):
    cells = [
        text("# Title"),
        code(SETUP),
        code('figures.drawing(board(rules), "yours", "Yours")'),
        showing('figures.drawing(board(rules), "named", "Named")', game="a chase"),
        showing('figures.drawing(board(Rules()), "any", "Any")', parameters=["die"]),
        code('passages.guess("So?", 0.5, "it", "Yes."); page.say("And why.")'),
        code('passages.example("a tiny board", rules, Rules(home=9))', "example"),
        code('figures.drawing(board(Rules(home=9)), "tiny", "Tiny")', "example"),
        text("**Why so?** Because.", "example", "aside"),
        code('passages.example("the same", rules, Rules(home=20))', "example"),
        text("Unboxed.", "example"),
        text("## A section", "example"),
        code('passages.example("the standard game", rules)', "example"),
        code('figures.drawing(board(Rules()), "standard", "Standard")', "example"),
        code('passages.example("a label that comes first", rules)', "example"),
        text("## Another\n\nBoxed with its title.", "example"),
        text("## The pot", "example"),
        code('passages.example("the standard game", rules)', "example", "digression"),
        text("Gone.", "example"),
        text("## Last"),
        code('passages.on_the_site("Gone, with the panel.")'),
        code('cite_page("fox-and-numbat", "Fox and Numbat", rules)'),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert dicebook("run", tmp_path / "mine.ipynb", "--out", tmp_path / "out").status == 0
    page = BeautifulSoup((tmp_path / "out/mine.html").read_text("utf-8"), "html.parser").main

    assert page.select_one(".db-reveal").get_text().split()[-3:] == ["Yes.", "And", "why."]
    assert page.select_one(".db-skip a")["href"] == "#result-it"
    (box,) = page.select(".db-example")
    assert "a tiny board" in box.get_text() and "Unboxed" not in box.get_text()
    assert box.select_one(".db-aside-fold").get_text(" ").split() == ["Why", "so?", "Because."]
    section, another = page.select("section:has(> .db-example-label)")
    assert "comes first" in another.get_text() and "Boxed with" in another.get_text()
    assert section.h2.get_text() == "A section" and section.select("#figure-standard")
    assert "Gone" not in page.get_text()
    assert page.select_one("#more-in-the-book li").get_text() == "The pot"
    credits = [line.get_text() for line in page.select(".db-credit-line .db-to-copy")]
    named = [re.findall(r"” \((.*?)\)", credit) for credit in credits]
    assert named == [["home = 20"], ["a chase, with home = 20"], [], ["home = 9"], []]


def level(cell):
    """Of the heading that a cell opens with, or 0."""
    return len(re.match("#*", cell.source)[0]) if cell.cell_type == "markdown" else 0


def has_heading(cell):
    return cell.cell_type == "markdown" and re.search("(?m)^#+ ", cell.source)


def is_heading(cell):
    return level(cell) and "\n" not in cell.source


def opens_example(cell):
    return "passages.example(" in cell.source or "show.example(" in cell.source


@pytest.mark.parametrize("name", notebooks())
def test_each_example_and_aside_can_be_boxed(name):
    cells = nbformat.read(notebooks()[name], 4).cells
    labels = [at for at, cell in enumerate(cells) if opens_example(cell)]
    is_titled = {
        at: is_heading(cells[at - 1]) and "example" in tags(cells[at - 1]) for at in labels
    }
    starts = [at - is_titled[at] for at in labels]
    for at, cell in enumerate(cells):
        if "aside" in tags(cell) and "makes-game" not in tags(cell):  # a page moves that one
            assert not has_heading(cell)
            assert "aside" in tags(cells[at - 1]) or ASIDE_TITLE.match(cell.source)
        if "example" in tags(cell):
            assert at in starts or "example" in tags(cells[at - 1])
        assert "example" in tags(cell) or not ("digression" in tags(cell) or at in labels)
    for at in starts:
        later = range(at + 1, len(cells))
        end = next(n for n in later if n in starts or "example" not in tags(cells[n]))
        first, *rest = cells[at:end]
        if level(first):
            assert not any(0 < level(inner) <= level(first) for inner in rest)
        else:
            assert not any(map(has_heading, rest))


def test_an_old_anchor_lands_on_the_passage_that_took_its_place():
    body = '<p>Before.</p><section id="parts-of-a-chapter">'
    assert '</p><span id="pictures-of-a-chain"></span><section' in with_old_anchors(
        "book/api", body
    )
    assert with_old_anchors("book/methods", body) == body
