"""Lessons and handouts, with a browser alone."""

from io import BytesIO

import docx
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from dicebook.publish.sources import ROOT
from dicebook.teach.handouts import KINDS

pytestmark = pytest.mark.usefixtures("npm")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def saved(page, name):
    with page.expect_download(timeout=120_000) as download:
        press(page, name)
    return download.value.suggested_filename, download.value.path().read_bytes()


def contents(pdf):
    """Each page's size and letters. Two versions of typst may break a line differently."""
    return [
        ([round(side) for side in page.mediabox], "".join(page.extract_text().split()))
        for page in PdfReader(BytesIO(pdf)).pages
    ]


@pytest.mark.repeats
@pytest.mark.parametrize(
    ("game", "rules", "paper"),
    [
        ("fox-and-numbat", {"home": "20", "landing": "exact"}, "a4"),
        ("horsies", {"lanes": "4", "scratched": "2,7"}, "letter"),
        ("shut-the-box", {"tiles": "7", "goal": "sum"}, "letter"),
    ],
)
def test_a_panels_pdfs_say_what_the_commands_do(visit, dicebook, tmp_path, game, rules, paper):
    flags = [word for pair in rules.items() for word in ("-p", *pair)]
    dicebook("handout", game, *flags, "--paper", paper, "--level", "support", "--out", tmp_path)
    page, asked = visit(f"notebooks/{game}.html?{'&'.join(map('='.join, rules.items()))}"), []
    page.context.on("request", lambda request: asked.append(request.url))
    expect(page.locator(".db-rules")).to_contain_text("changed rules")
    assert not any("typst" in url for url in asked)
    page.get_by_text("Teach with these rules").click()
    for label, option in (("Paper", paper), ("Level", "support")):
        page.locator(".db-handouts").get_by_label(label).select_option(option)
    made = dict(saved(page, name) for name in page.locator("[data-handout]").all_inner_texts())
    assert sum("compiler.bin" in url for url in asked) == 1
    assert {name: contents(pdf) for name, pdf in made.items()} == {
        path.name: contents(path.read_bytes())
        for path in tmp_path.glob("*.pdf")
        if path.stem.removeprefix(f"{game}-") not in KINDS  # those are the copies
    }
    page.get_by_label("Format").select_option("docx")
    name, content = saved(page, "Worksheet")
    assert name.endswith("-worksheet-support.docx") and docx.Document(BytesIO(content)).tables
    expect(page.locator(".db-made a")).to_have_count(len(made) + 1)
    press(page, "Reset")
    expect(page.locator(".db-made a")).to_have_count(0)


def test_a_handout_that_fails_says_what_to_do_and_can_be_tried_again(visit):
    page = visit("panels/horsies.html?lanes=40&scratches=0", block="**/compiler.bin")
    press(page, "Board")
    expect(page.locator(".db-made")).to_contain_text("No board was made")
    press(page, "Worksheet")
    status = page.locator(".db-handouts .db-status")
    expect(status).to_contain_text("The PDF maker could not be loaded")
    expect(status).to_contain_text("print the ready-made handouts")
    page.context.unroute("**/compiler.bin")
    assert (
        saved(page, "Worksheet")[0] == "horsies-lengths-of-the-lanes-40-scratches-0-worksheet.pdf"
    )


@pytest.mark.repeats
@pytest.mark.parametrize("lesson", sorted(path.stem for path in ROOT.glob("book/lesson-*.md")))
def test_no_link_in_a_lesson_shows_the_answer_before_the_class_has_played(visit, lesson):
    page = visit(f"book/{lesson}.html")
    pool = page.get_by_role("row").filter(has_text="Pool (").bounding_box()["y"]
    early = """pool => [...document.querySelectorAll('article a:not(.headerlink, [aria-label])')]
        .filter(a => a.getBoundingClientRect().top < pool).map(a => a.href)"""
    links = [link for link in page.evaluate(early, pool) if "glossary" not in link]
    assert links
    for link in links:
        page.goto(link, wait_until="domcontentloaded")
        assert "%" not in page.locator("body").inner_text()
        expect(page.locator(".db-message")).not_to_be_empty()
        assert "%" not in page.locator("body").inner_text()


@pytest.mark.release
def test_the_difference_race_from_the_front_page_to_a_verdict(visit):
    page = visit("book/index.html")
    page.get_by_role("link", name="on differences").click()
    section = page.locator("#the-difference-race")
    key = section.get_by_role("link", name="Answer key (A4)").evaluate("link => link.href")
    assert "Horse1winsmostoften:50.19%" in contents(page.request.get(key).body())[0][1]
    section.get_by_role("link", name="on the projector").click()
    expect(page.locator("h1")).to_have_text("The difference race")
    page.get_by_role("link", name="Check its results").click()
    for horse, wins in enumerate((10, 50, 27, 11, 2, 0)):
        page.get_by_label(f"horse {horse}", exact=True).fill(str(wins))
    expect(page.locator(".db-pool .db-headline")).to_contain_text("Not surprising")


def test_a_lessons_tally_keeps_the_answer_back(visit):
    page = visit("book/lesson-classroom-race.html")
    page.get_by_role("link", name="Tally its winners").click()
    expect(page.locator(".db-tally")).to_be_visible()
    expect(page.get_by_label("Show the theoretical chances")).not_to_be_checked()
    assert page.locator(".db-tally [aria-label*='horse 12']").count() == 0


def test_a_handout_that_is_overtaken_by_new_rules_says_so(visit):
    page = visit("panels/horsies.html?show=handouts")
    press(page, "Answer key")
    page.get_by_label("Lengths of the lanes").fill("3")
    expect(page.locator(".db-rules-now")).to_contain_text("lanes: 3")
    expect(page.locator(".db-made")).to_have_text(
        "The rules changed before it was made. Press again."
    )
