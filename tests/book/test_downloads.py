"""The notebooks that the site offers: as downloaded, and after a reader has changed them."""

import re
from fractions import Fraction

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from dicebook.browser.cells import run
from dicebook.chapters.own_games import pig_by_table
from dicebook.games import shut_the_box
from dicebook.games.listed import GAMES
from dicebook.publish import downloads
from dicebook.publish.jobs import is_shown, tags
from dicebook.publish.sources import notebooks
from dicebook.teach.citation import SITE_URL
from dicebook.words import percent

# Whatever the book's own cells call their variables, the reader's last cell takes those names.
CLOBBER = "globals().update(dict.fromkeys({!r}, None))"
SEVEN_TILES = shut_the_box.solve(shut_the_box.Rules(tiles=7)).win
GIVEN_AWAY = {
    "fox-and-numbat": r"66\.18|555823",
    "horsies": r"11\.88|5\.60",
    "shut-the-box": r"7\.14|466473281",
    "is-it-fair": r"66\.67|2/3|24 in 36",
    "snakes-and-ladders": r"39\.2|50\.79|0\.79 ",
    "pig": r"53\.06|[Hh]old at 20",
    "river-crossing": r"75\.84|31\.92",
}
EDITS = {
    "shut-the-box": [("bellman", "\nV(BOX)", "\nV(frozenset(range(1, 8)))", repr(SEVEN_TILES))],
    "horsies": [("duel", "WAYS_3 = 3, 2", "WAYS_3 = 2, 2", "'2 wins': Fraction(7, 27)")],
    "fox-and-numbat": [("step", "face), 1)", "face), 1 + 2 * (face == 6))", "Fraction(3, 8)")],
    "your-own-game": [
        ("craps", '12: "lose"', '12: "win"', "Fraction(1031, 1980)"),
        ("pig", "TURNS = 50, 5", "TURNS = 50, 3", str(float(pig_by_table(50, 3)))),
    ],
}


def downloaded(site, name):
    return nbformat.read(site / f"_sources/notebooks/{name}.ipynb", 4)


def rendered(cells):
    """What JupyterLab shows of a notebook that it does not trust: no SVG output, for one."""
    markdown, parts = MarkdownIt("commonmark"), []
    for cell in cells:
        parts.append(markdown.render(cell.source) if cell.cell_type == "markdown" else "")
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            parts.append(data.get("text/html") or markdown.render(data.get("text/markdown", "")))
    return BeautifulSoup("".join(parts), "html.parser")


def solutions(notebook):
    return [rendered([cell]) for cell in notebook.cells if "solution" in tags(cell)]


@pytest.mark.parametrize("name", notebooks())
def test_the_download_shows_what_its_page_shows_and_has_no_dead_link(site, name):
    notebook = downloaded(site, name)
    nbformat.validate(notebook)
    page = BeautifulSoup((site / f"notebooks/{name}.html").read_text("utf-8"), "html.parser")
    assert page.select_one(f'.dropdown-menu a[href="../_sources/notebooks/{name}.ipynb"]')
    ours = rendered(notebook.cells)
    assert [image["alt"] for image in ours.select("img[src^='data:']")] == [
        image["alt"] for image in page.select("article .db-figure img:not(.db-preview img)")
    ]
    assert len(ours.select("figure")) == len(page.select("article figure"))
    assert all(figure.select("img, table, pre") for figure in ours.select("figure"))
    assert len(ours.select(".db-result")) == len(page.select(".db-result"))
    shown = [cell for cell in notebook.cells if is_shown(cell)]
    # The scratch pad's classes end in no value, since their panel shows the answer.
    assert [cell.id for cell in shown if not cell.outputs] == [
        cell.id for cell in shown if "starter" in tags(cell) and "(Game):" in cell.source
    ]
    assert [a["href"] for a in ours.select("a") if not a["href"].startswith("https://")] == []


def test_with_an_address_a_downloads_links_lead_to_the_site(site, monkeypatch):
    monkeypatch.setenv(SITE_URL, "https://example.org/dice")
    links = []
    for path in notebooks().values():
        notebook = nbformat.reads(downloads.download(nbformat.read(path, 4)).decode(), 4)
        links += [a["href"] for a in rendered(notebook.cells).select("a")]
    assert len(links) > 40
    for link in set(links):
        page, _, anchor = link.removeprefix("https://example.org/dice/").partition("#")
        assert not anchor or f'id="{anchor}"' in (site / page).read_text("utf-8")
        assert (site / page).is_file()


@pytest.mark.parametrize("game", GAMES)
def test_the_student_copy_has_the_exercises_and_no_solutions(site, game):
    path = site / f"downloads/{game}/{game}-student.ipynb"
    assert f'href="../downloads/{game}/{path.name}"' in (site / f"notebooks/{game}.html").read_text(
        "utf-8"
    )
    student, whole = nbformat.read(path, 4), downloaded(site, game)
    assert len(rendered(student.cells).select(".db-exercise")) == len(solutions(whole))
    assert len(solutions(whole)) == (8 if game in list(GAMES)[:3] else 4)
    assert not re.search(r">Solution<|db-result|show\.worked", path.read_text("utf-8"))
    results = [c.id for c in student.cells if is_shown(c) and c.outputs and c.id != "covered"]
    assert results == [] and "Your task" in rendered(student.cells).get_text()
    assert re.search(GIVEN_AWAY[game], rendered(whole.cells).get_text())
    assert not re.search(GIVEN_AWAY[game], rendered(student.cells).get_text())


def edit_in(solution, code):
    """What it says to replace, and with what: "Add…", "Set… to…" or "Change… to…"."""
    first, *second = (quoted.text for quoted in solution.select("code")[:2])
    if f"Add {first}" in solution.text:
        return "\nSCRATCHES = ", f"\n{first}\nSCRATCHES = "
    if f"Set {first} to" in solution.text:
        return re.search(f"{first} = .*", code)[0], f"{first} = {second[0]}"
    return first, second[0]


@pytest.mark.parametrize("game", list(GAMES)[:3])
def test_the_edit_that_a_solution_gives_has_the_result_that_it_states(site, game):
    notebook = downloaded(site, game)
    cells = {cell.id: cell.source for cell in notebook.cells if is_shown(cell)}
    last, *values = {
        "fox-and-numbat": ("value", "V(START)", "V(START)"),
        "horsies": ("average", "win[2]", "max(win.values())"),
        "shut-the-box": ("bellman", "V(BOX)", "V(BOX)"),
    }[game]
    sources = list(cells.values())[: list(cells).index(last) + 1]
    for solution, value in zip(solutions(notebook)[-2:], values, strict=True):
        old, new = edit_in(solution, "\n".join(sources))
        assert "".join(sources).count(old) == 1
        reply = run([*(source.replace(old, new) for source in sources), f"print({value})"])
        assert f" {percent(Fraction(reply['printed']))}" in " ".join(solution.text.split())


def said(cell):
    return [out.data for out in cell.outputs if out.data != {"text/plain": ""}]


@pytest.mark.repeats
@pytest.mark.parametrize("name", EDITS)
def test_edits_change_the_codes_results_and_nothing_that_the_book_says(
    site, dicebook, tmp_path, name
):
    student = site / f"downloads/{name}/{name}-student.ipynb"
    notebook = nbformat.read(student, 4) if student.exists() else downloaded(site, name)
    cells = {cell.id: cell for cell in notebook.cells}
    for cell, old, new, _ in EDITS[name]:
        assert cells[cell].source.count(old) == 1
        cells[cell].source = cells[cell].source.replace(old, new)
    hidden = [cell for cell in notebook.cells if cell.source.startswith("%%book")]
    words = set(re.findall(r"\b[a-z]\w+", " ".join(cell.source for cell in hidden)))
    names = sorted(words - {"coded"})  # the solutions are about whatever game the code solves
    last = max(at for at, cell in enumerate(notebook.cells) if is_shown(cell))
    notebook.cells.insert(last + 1, nbformat.v4.new_code_cell(CLOBBER.format(names)))
    nbformat.write(notebook, tmp_path / "mine.ipynb")

    ran = dicebook("run", tmp_path / "mine.ipynb", "--out", tmp_path / "out")
    assert ran.status == 0, ran.err
    after = {cell.id: cell for cell in nbformat.read(tmp_path / "out/mine.ipynb", 4).cells}
    for cell, _, _, result in EDITS[name]:
        assert result in "".join(after[cell].outputs[0].data.values())
    assert [cell.source for cell in hidden if said(after[cell.id]) != said(cell)] == []


def test_the_button_at_the_top_of_a_chapter_saves_its_notebook(visit):
    page = visit("notebooks/pig.html")
    page.locator(".dropdown-download-buttons > button").click()
    with page.expect_download() as download:
        page.locator(".btn-download-source-button").first.click()
    assert download.value.suggested_filename == "pig.ipynb"
    assert nbformat.read(download.value.path(), 4).metadata.dicebook.chapter == "pig"
