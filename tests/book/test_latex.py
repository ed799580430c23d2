"""What a lecturer takes into their notes: LaTeX, BibTeX, and each chart's PDF and numbers."""

import csv
import json
import shutil
import subprocess
import unicodedata
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from dicebook import latex
from dicebook.browser import pad

AWKWARD = ["[50%] & $x_1^2$", "*{a\\b} ~#<|>`", "é ą « ✓ ≥ π ★ 10⁻⁷", "\\input{nothing}"]


@pytest.fixture(scope="module")
def pages(site):
    paths = sorted([*site.glob("book/*.html"), *site.glob("notebooks/*.html")])
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser").article for path in paths}


@pytest.fixture
def tex(missing, tmp_path):
    """Run one of TeX's programs on notes.tex."""

    def run(program, *flags):
        command = [shutil.which(program) or missing(program), *flags, "notes"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        said = done.stdout.decode("utf-8", "replace")
        assert done.returncode == 0, said[-2000:]
        return said

    return run


def write_notes(folder, parts):
    opening = r"\documentclass{article}\usepackage{amsmath,graphicx}\begin{document}"
    text = "\n\n".join([opening, *parts, r"\end{document}"])
    (folder / "notes.tex").write_text(text, encoding="utf-8")


def test_every_table_and_displayed_formula_is_offered(pages):
    for path, page in pages.items():
        for exhibit in page.select("figure.db-table"):
            assert "\\begin{tabular}" in exhibit.select_one(".db-offers").text, exhibit["id"]
        shown = page.select("div.math, table, .db-latex")
        others = [each for each in shown if not each.css.closest("figure, .db-panel, template")]
        others = [each for each in others if not each.select("a[href*=handouts]")]  # only links
        assert 2 * sum(each.name == "details" for each in others) == len(others), path.name


def test_all_the_books_latex_compiles_with_a_figure_and_a_readers_labels(
    site, pages, tex, tmp_path
):
    sources = [code.text for page in pages.values() for code in page.select("code.db-to-copy")]
    rows = [["", *AWKWARD], *([name, *["1/4"] * 4] for name in AWKWARD)]
    request = {"cells": ["\n".join(map("\t".join, rows))], "game": True}
    reply = json.loads(pad.respond(json.dumps(request)))
    sources += [table["latex"] for table in reply["tables"] + reply["working"]]
    assert len(sources) > 150 and any("\\begin{matrix}" in source for source in sources)
    chapter = site / "notebooks/fox-and-numbat.html"
    figure = pages[chapter].select_one(".db-figure a[href$='.pdf']")["href"]
    shutil.copy(chapter.parent / unquote(figure), tmp_path / "figure.pdf")
    write_notes(tmp_path, [*sources, r"\includegraphics{figure}"])
    tex("pdflatex", "-halt-on-error", "-no-shell-escape")
    assert b"Missing character" not in (tmp_path / "notes.log").read_bytes()


def test_every_latin_letter_and_every_sign_compiles(tex, tmp_path):
    blocks = [range(0xA0, 0x2B0), range(0x1E00, 0x1F00), range(0x2000, 0x2C00), [0xFE0F, 0x1F3B2]]
    every = (chr(code) for block in blocks for code in block)
    signs = [sign for sign in every if not sign.isalpha() or "LATIN" in unicodedata.name(sign)]
    write_notes(tmp_path, [latex.text(sign) for sign in [*signs, *map(chr, range(0x3B1, 0x3CF))]])
    tex("pdflatex", "-halt-on-error", "-no-shell-escape")
    assert b"Missing character" not in (tmp_path / "notes.log").read_bytes()
    assert [latex.text(sign) for sign in "ą✓"] == [
        r"{{\fontencoding{T1}\selectfont\k{a}}}",
        r"$\surd$",
    ]


def test_every_citation_passes_through_bibtex(site, pages, tex, tmp_path):
    blocks = (block.text for page in pages.values() for block in page.select("pre"))
    entries = [block for block in blocks if block.startswith("@") and "title" in block]
    odd = f"@misc{{odd, author = {{A}}, title = {{{latex.text(' '.join(AWKWARD))}}}}}"
    (tmp_path / "book.bib").write_text("\n".join([*entries, odd]), encoding="utf-8")
    write_notes(tmp_path, [r"\nocite{*}\bibliographystyle{plain}\bibliography{book}"])
    tex("pdflatex", "-halt-on-error", "-no-shell-escape")
    assert "Warning" not in tex("bibtex")
    tex("pdflatex", "-halt-on-error", "-no-shell-escape")
    assert (tmp_path / "notes.bbl").read_text("utf-8").count("\\bibitem") == len(entries) + 1 > 15


def test_every_figure_is_a_pdf_and_every_chart_has_its_numbers_under_real_headings(pages):
    without = set()
    for path, page in pages.items():
        for figure in page.select("figure.db-figure"):
            files = [path.parent / unquote(a["href"]) for a in figure.select("a[download]")]
            found = {file.suffix: file for file in files}
            assert found[".pdf"].read_bytes().startswith(b"%PDF")
            if ".csv" not in found:
                without.add(figure["id"].removeprefix("figure-"))
                continue
            headings, *rows = csv.reader(found[".csv"].read_text("utf-8-sig").splitlines())
            assert len(rows) > 1 and not {"x", "y", "Value"} & set(headings), figure["id"]
    assert without == {"board", "tiny-board", "diagram", "grid", "three-tiles", "tree"}
