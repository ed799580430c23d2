"""The built site, read as files."""

import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from bs4 import BeautifulSoup

from dicebook import __version__
from dicebook.games.listed import GAMES
from dicebook.publish import delivery, jobs
from dicebook.publish.sources import ROOT, notebooks
from dicebook.teach import citation

# Addresses that people may have cited. Add to this list; never take from it.
ANCHORS = json.loads((Path(__file__).parent / "anchors.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def pages(site):
    paths = [site / "index.html", *site.glob("book/*.html"), *site.glob("notebooks/*.html")]
    paths += site.glob("panels/*.html")
    return {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in paths}


def test_no_link_or_download_is_broken(pages):
    ids = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    broken = []
    for path, soup in pages.items():
        for tag in soup.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src"))
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            lost = url.fragment and target in ids and url.fragment not in ids[target]
            if not url.scheme and (lost or not target.is_file()):
                broken.append((path.name, url.geturl()))
    assert broken == []


def test_cited_addresses_still_exist(site, pages):
    for page, anchors in ANCHORS.items():
        ids = [tag["id"] for tag in pages[site / page].select("article [id]")]
        assert set(anchors) <= set(ids) and len(ids) == len(set(ids))


def test_figures_have_alt_text_and_downloads_and_no_page_is_huge(pages):
    figures = [figure for soup in pages.values() for figure in soup.select("article figure")]
    assert len(figures) > 60
    for figure in figures:
        files = [Path(link["href"]).suffix for link in figure.select(".db-offers a[download]")]
        assert files[:3] == (
            [".png", ".pdf", ".svg"] if "db-figure" in figure["class"] else [".csv"]
        )
        assert figure.select("img, table"), "a caption with nothing under it"
        assert figure.select(".db-offers .db-credit-line")
        assert all(len(image["alt"].split()) >= 6 for image in figure.select("img"))
    assert max(path.stat().st_size for path in pages) < 1_000_000


def test_each_download_is_the_picture_or_the_table_that_its_page_shows(pages):
    def plain(cell):
        """Without what a spreadsheet needs, or cannot read."""
        return re.sub(r"[\s,'=\"]", "", "0" if cell == "·" else cell.replace("\N{MINUS SIGN}", "-"))

    shown = [(path, figure) for path, soup in pages.items() for figure in soup.select("figure[id]")]
    assert len(shown) > 60
    for path, figure in shown:
        offered = figure.select(".db-offers a[download]")[:3][-1]["href"]
        for image in figure.select("img"):
            picture, saved = (
                (path.parent / at).read_text("utf-8") for at in (image["src"], offered)
            )
            assert picture.partition(">")[2] in saved and "<text" not in picture
            assert citation.BOOK in " ".join(re.findall(r">([^>]+?) ?</text>", saved))
        for table in figure.select(".db-scroll table"):
            lines = (path.parent / unquote(offered)).read_text("utf-8-sig").splitlines()
            rows = [[plain(cell.text) for cell in row.select("th, td")] for row in table("tr")]
            assert [[plain(cell) for cell in line] for line in csv.reader(lines)] == rows


def test_every_page_has_a_description_of_its_own(site, pages):
    described = {}
    for path, soup in pages.items():
        text = soup.select_one("meta[name=description]")["content"]
        assert text == soup.select_one("meta[property='og:description']")["content"]
        assert 50 < len(text) <= 300 and text[-1] in ".?" and not re.search(r"[<$\\]", text)
        described[text] = path
    assert len(described) == len(pages) - 1  # the top of the site leads to its front page


def test_a_link_to_a_source_leads_to_it_and_none_is_left_out(site, pages):
    references, selector = (
        pages[site / "book/references.html"],
        "article a[href*='references.html']",
    )
    links = [link["href"] for soup in pages.values() for link in soup.select(selector)]
    assert len(links) > 12 and all(urlsplit(link).fragment for link in links)
    entries = (ROOT / "book/references.bib").read_text("utf-8").count("\n@") + 1
    assert len(references.select("section section section li")) == entries
    audited = references.select("#the-three-that-this-book-checks li")
    assert [len(entry.select("a[href^=http]")) for entry in audited] == [1, 1, 1]


@pytest.mark.parametrize("game", GAMES)
def test_a_chapter_has_its_exercises_and_its_panel(site, pages, game):
    soup = pages[site / "notebooks" / f"{game}.html"]
    solutions = [fold for fold in soup.select("#exercises summary") if fold.text == "Solution"]
    assert len(soup.select(".db-exercise")) == len(solutions) >= 4
    assert soup.select(".db-panel .db-headline") and soup.select(
        "#check-it-by-playing, #part-2-with-python"
    )
    if game in list(GAMES)[:3]:
        assert soup.select(".db-check details") and soup.select(".db-cell table.dataframe")
        assert soup.select(".db-cell .db-figure") and len(solutions) >= 8


def test_shut_the_box_prints_a_table_for_every_roll(site, pages):
    assert (
        len(pages[site / "notebooks/shut-the-box.html"].select("details [id^=table-roll-]")) == 11
    )


@pytest.mark.parametrize("name", notebooks())
def test_a_pages_own_command_is_accepted(site, pages, name):
    blocks = pages[site / "notebooks" / f"{name}.html"].select("#cite-this-page pre")
    apa, bibtex, command = (block.get_text() for block in blocks)
    assert f"Version {__version__}" in apa and "Rules:" in bibtex
    _, _, notebook, *flags = shlex.split(command)
    assert (
        jobs.prepare(notebooks()[notebook], dict(zip(flags[1::3], flags[2::3], strict=True))).name
        == name
    )


def test_nothing_of_the_build_machine_or_the_templates_shows(site, pages):
    for soup in pages.values():
        assert str(ROOT) not in str(soup) and not soup.select(".stderr, .traceback")
        assert not re.search(
            r"{%|\bnan\b|\$", "".join(tag.get_text() for tag in soup.select("article p"))
        )


def test_the_readme_and_citation_file_match_the_book(site, pages):
    readme = (ROOT / "README.md").read_text("utf-8")
    for game in GAMES:
        answer = pages[site / f"notebooks/{game}.html"].select_one(".db-reveal .db-result")
        assert re.search(r"[\d.]+%", answer.get_text())[0] in readme
    cff = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    assert (cff["version"], cff["title"]) == (__version__, citation.BOOK)
    book = cff["preferred-citation"]
    assert (book["version"], book["title"], book["year"]) == (
        __version__,
        citation.BOOK,
        citation.YEAR,
    )
    assert (cff["license"], book["license"]) == ("MIT", "CC-BY-4.0")  # a list would mean "or"


@pytest.mark.release
def test_plain_jupyter_book_gives_the_same_bytes(site, tmp_path):
    command = [
        Path(sys.executable).with_name("jupyter-book"),
        "build",
        ".",
        "--path-output",
        tmp_path,
    ]
    subprocess.run([*command, "-W", "-q"], cwd=ROOT, check=True)
    again, names = tmp_path / "_build/html", delivery.files_in(site)
    assert delivery.files_in(again) == names and any(name.endswith(".pdf") for name in names)
    assert [n for n in sorted(names) if (site / n).read_bytes() != (again / n).read_bytes()] == []
