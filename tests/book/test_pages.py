"""The built site, read in a browser."""

import re
from fractions import Fraction
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from dicebook import dice
from dicebook.games.listed import GAMES
from dicebook.publish.sources import pages
from dicebook.words import percent

PAGES = ["book/index", *pages()]
PHONE = {"width": 375, "height": 700}
WCAG = {
    "preload": False,
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
    "resultTypes": ["violations"],
}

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


def unfold(page):
    # The tables for each roll are alike, and thousands of rows make axe slow.
    page.evaluate("""document.querySelectorAll('article details').forEach(
        d => d.open = !d.querySelector('[id^=table-roll-]:not(#table-roll-5)'))""")
    page.evaluate("window.MathJax?.startup?.promise")
    page.wait_for_timeout(400)  # for the theme to mark what scrolls


@pytest.mark.parametrize("name", PAGES)
def test_a_page_reads_from_disk_on_a_phone_and_prints_whole(visit, name):
    page = visit(f"{name}.html", from_disk=True, viewport=PHONE)
    unfold(page)
    assert page.locator(".math mjx-container svg").count() >= page.locator(".math").count()
    assert page.locator("[data-mjx-error], [data-mml-node=merror]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    cut_off = """[...document.querySelectorAll('article :is(p, li, img, figcaption)')]
        .filter(e => !e.closest('table') && e.getBoundingClientRect().right > innerWidth)
        .map(e => e.outerHTML.slice(0, 80))"""
    assert page.evaluate(cut_off) == []

    has_tables = page.locator("article table:not(.db-bars):visible").count() > 0
    for width in (PHONE["width"], 320):
        page.set_viewport_size(PHONE | {"width": width})
        tables = page.evaluate(GAPS)
        assert bool(tables) == has_tables
        # A space between words is about a quarter of an em.
        assert [table for table in tables if table["gap"] < 0.95] == [], width

    if name.startswith("notebooks"):
        page.set_viewport_size({"width": 700, "height": 1000})
        page.emulate_media(media="print")
        unfold(page)
        clipped = """[...document.querySelectorAll('.db-scroll table, mjx-container > svg')]
            .filter(e => e.getBoundingClientRect().right > innerWidth)
            .map(e => e.textContent.slice(0, 60))"""
        assert page.evaluate(clipped) == []


def kind_of_page(case):
    """Pages of one kind are made of the same parts."""
    folder, name = case["name"].split("/")
    kind = "chapter" if name in GAMES else "lesson" if name.startswith("lesson") else folder
    return (case["theme"], name) if name == "index" else name if name == "class-results" else kind


@pytest.mark.repeats(kind=kind_of_page)
@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 375)])
@pytest.mark.parametrize("name", PAGES)
def test_a_page_passes_axe(visit, name, theme, width):
    page = visit(f"{name}.html", color_scheme=theme, viewport={"width": width, "height": 800})
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    unfold(page)
    results = Axe().run(page, options=WCAG)
    assert results.violations_count == 0, results.generate_report()[:3000]


def test_without_scripts_the_front_page_shows_every_throw_and_its_exact_chance(visit):
    page = visit("book/index.html", java_script_enabled=False)
    expect(page.locator(".db-two-dice button:visible")).to_have_count(0)
    for total, ways in dice.totals("2d6").items():
        stack = page.locator(f"[data-total='{total}']")
        expect(stack.locator("[data-throw]:visible")).to_have_count(ways)
        assert (
            stack.get_attribute("data-exact") == f"{ways} in 36, or {percent(Fraction(ways, 36))}"
        )


def test_the_front_pages_tally_settles_on_the_exact_chances(visit):
    page = visit("book/index.html", from_disk=True, viewport=PHONE, reduced_motion="reduce")
    expect(page.get_by_text("Teaching tomorrow?")).to_be_in_viewport()
    # In place of chance, each of the 36 throws in turn.
    page.evaluate("() => { let n = 0; Math.random = () => (n++ % 36 + 0.5) / 36; }")
    said, roll = page.locator(".db-rolled"), page.get_by_role("button", name="Roll", exact=True)
    roll.press("Enter")
    expect(said).to_have_text("1 and 1 make 2. Its exact chance is 1 in 36, or 2.78%.")
    assert page.locator(".db-two-dice").evaluate("e => e.getAnimations({subtree: true})") == []

    page.get_by_role("button", name="Start again").press("Enter")
    expect(roll).to_be_focused()
    for _ in range(9):
        page.get_by_role("button", name="Roll 100").click()
    expect(said).to_contain_text("25 of 900 rolls, or 2.78%")
    heights = page.locator("[data-total]").evaluate_all("""stacks => stacks.map(stack => [
        parseFloat(getComputedStyle(stack, "::after").height),
        stack.firstElementChild.getBoundingClientRect().top
            - stack.lastElementChild.getBoundingClientRect().top])""")
    rolled, exact = zip(*heights, strict=True)
    assert rolled == pytest.approx(exact, abs=0.5) and min(exact) > 10


@pytest.mark.repeats
@pytest.mark.parametrize("game", GAMES)
def test_the_front_page_keeps_each_answer_one_click_away(visit, game):
    page = visit("book/index.html")
    assert "%" not in "".join(page.locator("section:has(.db-picture) > p").all_inner_texts())
    links = page.get_by_role("link", name="Answer", exact=True)
    expect(links).to_have_count(len(GAMES))
    links.nth(list(GAMES).index(game)).click()
    expect(page.locator(".db-result:target")).to_be_in_viewport()


def test_a_guess_at_a_chance_is_judged_and_unfolds_the_answer(visit):
    page = visit("notebooks/fox-and-numbat.html", from_disk=True)
    guess, answer = page.locator(".db-guess"), page.locator(".db-reveal .db-result")
    expect(answer).to_be_hidden()
    verdicts = {40: "about 26 points too low", 66: "very close", 90: "about 24 points too high"}
    for chance, verdict in verdicts.items():
        guess.get_by_role("slider").fill(str(chance))
        guess.get_by_role("button").click()
        expect(guess.get_by_role("status")).to_have_text(
            f"You guessed {chance}%. That is {verdict}."
        )
    expect(answer).to_be_visible()


def test_a_guess_at_a_horse_gets_a_reply_of_its_own(visit):
    page = visit("notebooks/horsies.html", from_disk=True)
    guess, replies = page.locator(".db-guess"), set()
    for horse in ("7", "2"):
        guess.get_by_role("button", name=horse, exact=True).click()
        expect(guess.get_by_role("button", pressed=True)).to_have_text(horse)
        replies.add(guess.get_by_role("status").inner_text())
    assert len(replies) == 2
    expect(page.locator(".db-reveal .db-result")).to_be_visible()


def test_a_reader_can_skip_the_guess_and_come_back(visit):
    page = visit("notebooks/shut-the-box.html", from_disk=True, viewport=PHONE)
    link = page.get_by_role("link", name="Skip to the answer")
    link.click()
    expect(page.locator(".db-reveal .db-result")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()


def test_a_line_is_a_comfortable_length_and_nothing_wider_meets_a_sidebar(visit):
    page = visit("notebooks/fox-and-numbat.html", from_disk=True)
    page.evaluate("document.fonts.ready")
    room = """() => {
        const box = (e) => e.getBoundingClientRect();
        const column = box(document.querySelector(".bd-article-container"));
        const wide = [...document.querySelectorAll(".db-cell, .db-panel, .db-live")].map(box);
        return Math.min(...wide.filter(b => b.width).flatMap(
            b => [b.left - column.left, column.right - b.right]));
    }"""
    for width in (799, 800, 960, 1011, 1200, 1261, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(room) >= 8, width
    characters = page.locator("article h1 ~ p, article h1 ~ .cell p").first.evaluate("""p => {
        const text = new Range();
        p.textContent = p.textContent;
        text.selectNodeContents(p);
        const length = [...text.getClientRects()].reduce((sum, line) => sum + line.width, 0);
        return p.textContent.length * p.clientWidth / length;
    }""")
    assert 62 < characters < 80


@pytest.mark.repeats
@pytest.mark.parametrize("game", GAMES)
def test_the_first_third_of_a_chapter_has_no_code(visit, game):
    page = visit(f"notebooks/{game}.html")
    page.evaluate("window.MathJax.startup.promise")
    article, code = (page.locator(part).first.bounding_box() for part in ("article", ".cell_input"))
    assert code["y"] - article["y"] > article["height"] / 3


def test_maths_is_typeset_and_the_phone_menu_opens(visit):
    page = visit("notebooks/fox-and-numbat.html", from_disk=True, viewport=PHONE)
    expect(page.locator("div.math mjx-container svg").first).to_be_visible()
    page.locator(".primary-toggle:visible").first.click()
    expect(page.get_by_role("link", name="Horsies", exact=True).first).to_be_in_viewport()


def test_a_drawer_closes_on_a_choice(visit):
    page = visit("notebooks/horsies.html", viewport=PHONE)
    page.locator(".secondary-toggle:visible").first.click()
    page.locator("dialog[open]").get_by_role("link", name="The pot", exact=True).click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.get_by_role("heading", name="The pot")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("name", "table", "main_column"),
    [
        ("notebooks/fox-and-numbat-published", "#table-claims", "Numbat wins"),
        ("notebooks/horsies-published", "#table-shop-boards", "McCaffrey's board"),
        ("book/methods", ":has(> table:has-text('Computed by'))", "Computed by"),
    ],
)
def test_a_wide_table_shows_its_main_column_and_keeps_its_labels(visit, name, table, main_column):
    page = visit(f"{name}.html", viewport=PHONE)
    unfold(page)
    table = page.locator(table).first
    label = table.locator("tbody tr > :first-child").first
    label.scroll_into_view_if_needed()
    main = table.get_by_role("columnheader", name=main_column).bounding_box()
    assert main["x"] + main["width"] <= PHONE["width"]
    before = label.bounding_box()["x"]
    assert table.locator("table").evaluate(
        "t => (t.parentNode.scrollBy(999, 0), t.parentNode.scrollLeft)"
    )
    assert label.bounding_box()["x"] == pytest.approx(before, abs=1)


def test_a_browser_that_mathjaxs_menu_has_stuck_typesets_again(visit):
    page = visit("book/glossary.html")
    stuck = '{"explorer": true, "collapsible": true, "renderer": "CHTML"}'
    page.evaluate("saved => localStorage.setItem('MathJax-Menu-Settings', saved)", stuck)
    page.goto(page.url.replace("book/glossary", "notebooks/fox-and-numbat"))
    expect(page.locator(".math:not(:has(mjx-container svg))")).to_have_count(0)
    assert page.locator(".math").count() > 40


def test_every_choice_in_mathjaxs_menu_works(visit):
    page = visit("book/glossary.html", permissions=["clipboard-read", "clipboard-write"])
    formula = page.locator("#fundamental-matrix mjx-container").first
    items = page.locator(".CtxtMenu_MenuItem")
    for form, text in (("MathML Code", "<math"), ("TeX Commands", "(I - Q)^{-1}")):
        formula.click(button="right")
        expect(items).to_have_text([re.compile("Show Math As"), re.compile("Copy to Clipboard")])
        items.last.hover()
        expect(items).to_have_count(4)
        page.get_by_role("menuitem", name=form).click()
        assert text in page.evaluate("navigator.clipboard.readText()")
        formula.click(button="right")
        items.first.hover()
        page.get_by_role("menuitem", name=form).click()
        expect(page.locator(".CtxtMenu_Info")).to_contain_text(text)
        page.locator(".CtxtMenu_InfoClose").click()


def test_folded_tables_print_and_solutions_do_not(visit, sheets_of_text):
    page = visit("notebooks/horsies.html")
    folds = page.locator("article details[open]").count()
    printed = "".join(sheet.extract_text() for sheet in sheets_of_text(page))
    labels = page.locator("figcaption > a:first-child").all_text_contents()
    printed = "".join(printed.split())
    assert [label for label in labels if f"{label.replace(' ', '')}." not in printed] == []
    assert len(labels) > 20 and "Exercise8" in printed and "AddLANES[2]" not in printed
    assert "Add LANES[2]" in " ".join(page.locator("#exercises").text_content().split())
    assert page.locator("article details[open]").count() == folds


@pytest.mark.release
def test_a_dark_page_prints_as_a_light_one_does(visit):
    def colours(theme):
        page = visit("notebooks/fox-and-numbat.html", color_scheme=theme)
        unfold(page)
        sheets = PdfReader(BytesIO(page.pdf(page_ranges="1-4"))).pages
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        drawing = b"\n".join(sheet.get_contents().get_data() for sheet in sheets)
        return set(re.findall(rb"\s((?:[\d.]+ ){3})rg\s", drawing))

    assert colours("dark") == colours("light") != set()


@pytest.mark.repeats
@pytest.mark.parametrize("paper", ["A4", "Letter", "A5"])
@pytest.mark.parametrize("name", ["fox-and-numbat", "shut-the-box-published"])
def test_no_printed_sheet_ends_on_a_tables_caption(visit, sheets_of_text, name, paper):
    page = visit(f"notebooks/{name}.html")
    unfold(page)
    captions = [text.split() for text in page.locator(".db-table figcaption").all_text_contents()]
    page.add_style_tag(content=".db-table figcaption::after { content: ' END-OF-CAPTION' }")
    sheets = sheets_of_text(page, format=paper)
    texts = ["".join(sheet.extract_text().split()) for sheet in sheets]
    assert sum(text.count("END-OF-CAPTION") for text in texts) >= len(captions) / 2 > 0
    assert [text[-80:] for text in texts if text.endswith("END-OF-CAPTION")] == []


def test_an_old_link_to_the_commands_goes_on_to_their_new_page(visit):
    page = visit("book/rerun.html#host-the-site", from_disk=True)
    expect(page).to_have_url(re.compile(r"/commands\.html#host-the-site$"))
    expect(page.locator("#host-the-site h2")).to_be_in_viewport()
