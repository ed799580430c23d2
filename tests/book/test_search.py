"""The search page, opened from disk."""

import json
import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect


def search(visit, query, **options):
    return visit(f"search.html?{urlencode({'q': query})}", from_disk=True, **options)


def found(page):
    expect(page.locator(".db-found")).not_to_be_empty()
    return [link.get_attribute("href") for link in page.locator("#search-results a").all()]


@pytest.fixture(scope="module")
def sections(site):
    script = (site / "_static/search/sections.js").read_text("utf-8")
    return json.loads(script.removeprefix("var SECTIONS = ").removesuffix(";\n"))


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("fair board", ["notebooks/horsies.html#a-fair-board"]),
        ("FAIR  boards?", ["notebooks/horsies.html#a-fair-board"]),
        (
            "transition matrix",
            [
                "book/glossary.html#transition-matrix",
                "notebooks/fox-and-numbat.html#the-game-as-a-markov-chain",
            ],
        ),
        ("1999", ["notebooks/fox-and-numbat-published.html"]),
        ("4765/7776", ["notebooks/fox-and-numbat-published.html#doctor-anthony-s-matrix"]),
        ("66.18%", ["notebooks/fox-and-numbat.html#result-who-wins"]),
        ("0.6618", ["notebooks/fox-and-numbat.html#result-who-wins"]),
        ("absorbing states", ["book/glossary.html#absorbing-state"]),
        ("kindest", ["notebooks/shut-the-box.html#house-rules"]),
        ("shut the box", ["notebooks/shut-the-box.html"]),
        ("fox and numbat", ["notebooks/fox-and-numbat.html"]),
        ("horsies", ["notebooks/horsies.html"]),
        ("horsies rules", ["notebooks/horsies.html#the-rules"]),
        ("shut the box house rules", ["notebooks/shut-the-box.html#house-rules"]),
        ("print the board", ["book/rerun.html#teach-from-the-panel"]),
        ("likelihood of shutting the box", ["notebooks/shut-the-box.html#result-best-play"]),
        ("length_variance", ["book/api.html#dicebook.Chain.length_variance"]),
    ],
)
def test_the_best_section_comes_first(visit, query, best):
    assert found(search(visit, query))[: len(best)] == best


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("probability of shutting the box", "notebooks/shut-the-box.html"),
        ("expected number of rolls", "notebooks/fox-and-numbat.html#result-length"),
        ("tree diagram", "book/glossary.html#tree-diagram"),
        ("experimental probability", "book/glossary.html#experimental-probability"),
        ("year 7", "book/lesson-"),
        ("lesson plan", "book/lesson-"),
    ],
)
def test_a_teachers_words_find_their_page(visit, query, page):
    assert any(address.startswith(page) for address in found(search(visit, query))[:3])


def test_odds_are_chances_and_not_odd_numbers(visit):
    marked = search(visit, "odds").locator("#search-results mark")
    expect(marked.first).to_be_visible()
    assert "odd" not in map(str.lower, marked.all_inner_texts())


def test_sections_with_some_of_the_words_follow_those_with_all(visit):
    page = search(visit, "fundamental numbat")
    expect(page.locator(".db-found")).to_contain_text("and some of its words in")
    results = page.locator("#search-results li").all_inner_texts()
    partial = ["only some of the words" in result for result in results]
    assert partial == sorted(partial) and not partial[0] and partial[-1]


def test_a_reader_searches_from_a_chapter_and_comes_back(visit):
    page = visit("notebooks/shut-the-box.html")
    page.get_by_role("button", name="Search").first.click()
    page.keyboard.type("fair board\n")
    first = page.locator("#search-results li").first
    expect(first.locator("mark")).to_contain_text(["board"])
    first.get_by_role("link").click()
    expect(page.get_by_role("heading", name="A fair board")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".db-search input")).to_have_value("fair board")


def test_a_query_stays_text_and_a_miss_is_explained(visit):
    page = search(visit, "<img src=x> zyzzyva", viewport={"width": 375, "height": 700})
    expect(page.locator(".db-found")).to_contain_text("“<img src=x> zyzzyva”")
    assert page.locator(".db-search img").count() == 0
    assert found(search(visit, "zyzzyva")) == []
    page = search(visit, "numbat zyzzyva", viewport={"width": 375, "height": 700})
    expect(page.locator(".db-found")).to_contain_text("No section has all of")
    assert found(page) and page.evaluate("document.documentElement.scrollWidth") <= 375
    assert (
        Axe()
        .run(page, options={"preload": False, "runOnly": ["wcag2a", "wcag2aa"]})
        .violations_count
        == 0
    )


def test_no_excerpt_can_hold_tex_or_the_furniture_of_a_page(sections):
    prose = [text for section in sections for text, _ in section["prose"]]
    assert any("N = (I - Q)" in text for text in prose)
    assert [text for text in prose if re.search(r"\\[a-z(\[]|^Contents$|Download SVG", text)] == []
    assert not {"Answer", "Solution"} & set(prose)


def test_every_result_leads_somewhere(site, sections):
    wanted = {}
    for section in sections:
        anchors = [section["anchor"], *(at for _, at in section["prose"] + section["working"])]
        wanted.setdefault(section["address"], set()).update(filter(None, anchors))
    assert len(wanted) > 20
    for address, anchors in wanted.items():
        soup = BeautifulSoup((site / address).read_text("utf-8"), "html.parser")
        assert anchors <= {tag["id"] for tag in soup.select("[id]")}
