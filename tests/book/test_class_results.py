"""The class-results page, as a teacher uses it."""

import json
import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from dicebook.browser import pad

pytestmark = pytest.mark.usefixtures("npm")

PAGE = "notebooks/class-results.html"
LAYOUTS = Path(__file__).parent.parent / "classroom/samples/layouts"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def box(page, label):
    return page.get_by_label(label, exact=True)


def counted(page, text):
    expect(page.locator(".db-counted")).to_contain_text(text)


def asked(page, text):
    expect(page.locator(".db-question")).to_contain_text(text)
    expect(page.locator(".db-question")).to_be_visible()
    assert page.locator(".db-answer").inner_html() == ""


def offered(page, text):
    """A reading of a file is on show, and it has no verdict yet."""
    expect(page.locator(".db-sentence")).to_contain_text(text)
    expect(page.locator(".db-sentence")).to_be_visible()
    assert page.locator(".db-answer").inner_html() == ""


def accept(page, text):
    offered(page, text)
    press(page, "Yes, check these results")
    expect(page.locator(".db-headline")).to_be_visible()


def cell(page, name):
    return (
        page.locator(".db-cells-read tbody tr")
        .nth(int(name[1:]) - 1)
        .locator("td")
        .nth(ord(name[0]) - ord("A"))
    )


def mark(page, meaning):
    page.locator(".db-marking select").select_option(meaning)
    press(page, "Mark them")


def printed(page):
    pages = PdfReader(BytesIO(page.pdf())).pages
    return len(pages), " ".join(" ".join(p.extract_text() for p in pages).split())


def passes_axe(page):
    results = Axe().run(page, ".db-pool", {"preload": False, "runOnly": ["wcag2a", "wcag2aa"]})
    assert results.violations_count == 0, results.generate_report()[:3000]


def test_it_opens_with_no_verdict_and_prints_none(visit):
    page = visit(PAGE)
    assert box(page, "numbat").input_value() == ""
    expect(page.locator("#result-verdict")).to_be_hidden()
    assert "Playing 100 games" not in printed(page)[1]


def test_a_workbook_with_tabs_is_corrected_accepted_and_printed(visit):
    page, sent = visit(PAGE), []
    page.context.on("request", lambda request: sent.append(request))
    press(page, "Use a spreadsheet")
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(LAYOUTS / "sheets-two-classes-same-totals.xlsx")
    offered(page, "6 pairs played 60 games: 36 for numbat and 24 for fox.")
    expect(page.locator(".db-doubts")).to_contain_text("all of these tables")
    passes_axe(page)
    page.get_by_role("button", name="B2:B4 of sheet '8B'").click()
    offered(page, "3 pairs played 30 games")
    expect(cell(page, "A2")).to_have_text("D")
    press(page, "Undo")
    accept(page, "60 games")
    box(page, "Count line 3").click()
    accept(page, "5 pairs played 50 games: 32 for numbat and 18 for fox.")
    assert sum(map(int, page.locator(".db-on-paper td.db-read").all_text_contents())) == 50
    _, text = printed(page)
    assert text.index("5 groups, 50 games") < text.index("Not surprising")
    assert "Each group's results" in text and "A 7 3 10 B 6 4 10" in text
    assert "What was counted" in text and "D 8 2 E 4 6" in text and "Mark them" not in text
    assert "Home is on: 13" in text and "1999" not in text and "Playing 100" not in text
    assert all(request.method == "GET" and "?" not in request.url for request in sent)


@pytest.mark.repeats
@pytest.mark.parametrize("by", ["mouse", "touch", "keyboard"])
def test_cells_are_chosen_and_marked(visit, by):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True} if by == "touch" else {}
    page = visit(f"{PAGE}?way=file", **phone)
    page.get_by_label("paste them here").fill("Al,Bo,Cy\nRäv,Pung,Katt\nPung,Räv,Hund")
    offered(page, "No games are counted yet")
    first, last = cell(page, "A2"), cell(page, "B3")
    if by == "mouse":
        first.drag_to(last)
    elif by == "touch":
        first.tap()
        last.tap()
    else:
        cell(page, "A1").focus()
        for key in ("ArrowDown", "Shift+ArrowRight", "Shift+ArrowDown"):
            page.keyboard.press(key)
    expect(page.locator(".db-range")).to_have_value("A2:B3")
    mark(page, "winners")
    for word, meaning in (("Räv", "fox"), ("Pung", "numbat")):
        offered(page, f"'{word}' is not an outcome")
        press(page, f"It means {meaning}")
    accept(page, "4 games: 2 for numbat and 2 for fox")
    if by == "keyboard":
        page.locator('.db-cells-read [tabindex="0"]').focus()
        for key in ("ArrowLeft", "ArrowLeft", "Space"):
            page.keyboard.press(key)
        offered(page, "2 games")
        expect(box(page, "Count line 3")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_pasted_cells_go_to_the_printed_report_and_stay_text(visit):
    page = visit(f"{PAGE}?game=shut-the-box&way=file", color_scheme="dark")
    markup = "<IMG SRC=x ONERROR=alert>"
    cells = f"Pair\tPlayed\tWon\n{markup}\t50\t6\nZoë\t50\t7\nExample\t10\t9\n"
    page.get_by_label("paste them here").fill(cells)
    accept(page, "2 pairs played 100 games")
    counted(page, "2 groups, 100 games. Won: 13; lost: 87.")
    assert page.locator(".db-pool img").count() == 0 and "Zo" not in page.url
    passes_axe(page)
    text = printed(page)[1]
    assert "Surprising." in text and re.search(r"Won 13 7\.1 \d to 12", text) and markup in text
    box(page, "Count line 4").click()
    offered(page, "3 pairs played 110 games")
    press(page, "Undo")
    offered(page, "2 pairs played 100 games")

    press(page, "Two rows")
    with page.expect_download() as download:
        press(page, "Download a blank sheet")
    blank = download.value.path().read_text("utf-8-sig")
    press(page, "Nine tiles")
    page.get_by_label("paste them here").fill(blank.replace("Group 2,,", "Group 2,1,19"))
    asked(page, "played by the preset “Two rows”")
    press(page, "Go by the file's rules")
    accept(page, "20 games: 1 won and 19 lost")
    expect(page.locator(".db-answer")).to_contain_text("Tested against the preset “Two rows”")


def test_a_file_can_be_dropped_and_a_bad_one_takes_the_verdict_down(visit):
    page = visit(PAGE)
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "8B.csv"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    expect(page.locator(".db-notice")).to_be_hidden()
    page.evaluate(drop, "Winner\nfox\nnumbat\nfox")
    accept(page, "3 games")
    page.evaluate(drop, "%PDF-1.7")
    expect(page.locator(".db-status")).to_contain_text("not a plain table")
    assert page.locator(".db-headline").count() == 0
    expect(page.locator(".db-sheet")).to_be_hidden()


def test_a_tally_survives_a_reload_and_downloads_as_a_file_that_reads(visit, dicebook, tmp_path):
    page = visit(f"{PAGE}?game=horsies&preset=differences", viewport={"width": 375, "height": 700})
    press(page, "Tally live")
    expect(page.locator(".db-rules:visible")).to_contain_text("Difference race")
    names = ["Total", '=Zoë, "Bo"', "Example"]
    for number, name in enumerate(names, 1):
        box(page, f"Name of group {number}").fill(name)
    for group, horse in ((0, 1), (0, 1), (1, 0), (2, 2), (3, 5)):
        page.locator(".db-taps tbody tr").nth(group).locator("button").nth(horse).click()
    press(page, "Undo")
    page.get_by_label("Show the theoretical chances").uncheck()
    page.reload()
    counted(page, "4 games, as tallied. Horse 0: 1; horse 1: 2; horse 2: 1.")
    expect(page.locator(".db-headline")).to_be_hidden()
    assert page.locator(".db-expected").count() == 0
    page.get_by_label("Show the theoretical chances").check()
    expect(page.get_by_role("img", name="Results of 4 games")).to_have_accessible_name(
        re.compile("horse 1: 2, expected 2.0")
    )
    assert not re.search("Zo|Total|count", page.url)
    assert '=Zoë, "Bo" 1 0 0 0 0 0 1' in printed(page)[1]
    passes_axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    with page.expect_download() as download:
        press(page, "Download CSV")
    download.value.save_as(file := tmp_path / "tally.csv")
    assert '"\'=Zoë, ""Bo"""' in file.read_text("utf-8")
    ran = dicebook("check", "horsies", file, "--json")
    assert list(json.loads(ran.out)["results"]["counts"].values()) == [1, 2, 1, 0, 0, 0]
    press(page, "Horsies")
    asked(page, "tally of 4 games, begun under the preset “Difference race”")
    press(page, "Go back to the tally's rules")
    counted(page, "4 games")

    press(page, "Rolls")
    for group, rolls in ((1, "12"), (1, "1,2"), (2, "20"), (1, "15"), (2, "9")):
        box(page, f"Group {group}, Rolls").fill(rolls)
        page.keyboard.press("Enter")
    press(page, "Undo")
    counted(page, "3 lengths, as tallied")
    expect(page.get_by_role("img", name="3 results")).to_have_accessible_name(
        re.compile("20 to 21: 1, expected")
    )
    passes_axe(page)
    with page.expect_download() as download:
        press(page, "Download CSV")
    download.value.save_as(file)
    mean = json.loads(dicebook("check", "horsies", file, "--json").out)["results"]["mean"]
    expect(page.locator(".db-answer")).to_contain_text(mean["method"])
    press(page, "Type them in")
    page.get_by_label("The rolls in one race").fill("10\n18")
    counted(page, "2 lengths, as typed")
    assert "record=lengths&lengths=10+18" in page.url
    press(page, "Tally live")
    press(page, "How each game ended")
    counted(page, "4 games, as tallied")


def with_a_stored_tally(visit, game, tally, query):
    """The tally needs no Python, so none is started."""
    page = visit(PAGE, block="**/worker.js")
    key = f"dicebook:1:{urlsplit(page.url).path.removesuffix('.html')}:tally-{game}"
    page.evaluate("pair => localStorage.setItem(...pair)", [key, json.dumps(tally)])
    page.goto(f"{page.url}?game={game}&{query}")
    return page


def tallied(page, *rows):
    """Each group's name and wins, as the buttons say them."""
    taps = page.locator(".db-tap button:not(.db-none)")
    expect(taps).to_have_count(len(rows))
    assert tuple(tap.get_attribute("aria-label") for tap in taps.all()) == rows


def test_a_tally_of_version_0_2_opens_from_a_check_link_and_undoes_each_change_in_turn(visit):
    rules = {"changed": {}, "words": "the standard rules"}
    tally = {
        "names": ["Ash", "", ""],
        "taps": [[0, "fox", 1], [2, "numbat", 1], [2, "numbat", 1], [2, "numbat", -1]],
        "rules": rules,
        "veiled": True,
        "before": {"names": ["Elm"], "taps": [[0, "fox", 1]], "rules": rules},
    }
    page = with_a_stored_tally(visit, "fox-and-numbat", tally, "preset=standard")
    asked(page, "a tally of 2 games, from an earlier visit")
    press(page, "Keep it: they are this class's")
    expect(page.locator(".db-tally")).to_be_visible()
    expect(page.get_by_label("Show the theoretical chances")).to_be_checked()
    both, rows = ("Ash, fox: 1", "Group 3, numbat: 1"), page.locator(".db-taps tbody tr")
    tallied(page, *both)
    press(page, "Add a group")
    press(page, "Remove Ash")
    tallied(page, both[1])
    page.reload()
    for groups in (4, 3):
        press(page, "Undo")
        expect(rows).to_have_count(groups)
        tallied(page, *both)
    press(page, "Start again")
    tallied(page)
    # The new start, the answer to the question, each tap, and the change before those.
    for _ in range(3 + len(tally["taps"])):
        page.get_by_role("button", name="Undo").click()
    tallied(page, "Elm, fox: 1")
    press(page, "Type them in")
    page.reload()
    expect(page.locator(".db-typed")).to_be_visible()


def test_the_last_lessons_tally_is_out_of_reach_until_a_new_one_is_started(visit):
    rules = {"changed": {"horses": "1..12", "lanes": "10"}, "words": "the last lesson's rules"}
    tally = {"names": [""], "taps": [[0, "5", 1]], "rules": rules}
    page = with_a_stored_tally(visit, "horsies", tally, "way=tally")
    asked(page, "a tally of 1 game, begun under the last lesson's rules")
    expect(page.locator(".db-tally")).to_be_hidden()
    press(page, "Start a new tally")
    expect(page.locator(".db-tally")).to_be_visible()
    tallied(page)
    press(page, "Undo")
    asked(page, "a tally of 1 game")
    press(page, "Keep it: we played by the page's rules")
    press(page, "Undo")
    asked(page, "a tally of 1 game")


def test_the_next_class_is_asked_before_its_wins_join_the_last_ones(visit):
    page = visit(f"{PAGE}?way=tally", block="**/worker.js")
    page.clock.set_fixed_time("2027-03-01T09:00")
    tap = page.locator(".db-tap button").first
    tap.click()
    page.reload()
    tap.click()
    tallied(page, "Group 1, numbat: 2")
    page.clock.set_fixed_time("2027-03-01T10:00")
    tap.click()  # on a page that was left open
    asked(page, "a tally of 2 games, from Monday")
    page.reload()
    press(page, "Start a new tally")
    tap.click()
    tallied(page, "Group 1, numbat: 1")


def test_a_rules_error_is_not_put_on_the_count_of_the_same_name(visit):
    page = visit(f"{PAGE}?game=fox-and-numbat&fox=99&count_fox=3&count_numbat=5")
    expect(page.locator('[aria-invalid="true"]')).to_have_attribute("data-kind", "rule")


@pytest.mark.release
def test_a_blank_is_not_0_and_counts_outlive_a_change_of_game_or_dice(visit):
    page = visit(PAGE)
    box(page, "numbat").fill("44")
    asked(page, "no count yet for fox")
    page.reload()
    asked(page, "no count yet for fox")
    box(page, "fox").fill("56")
    counted(page, "100 games, as typed")
    box(page, "Game").select_option("horsies")
    box(page, "horse 12").fill("3")
    box(page, "horse 2").fill("4")
    press(page, "Each blank is 0")
    counted(page, "7 games")
    press(page, "Difference race")
    asked(page, "results for horse 12")
    expect(page.locator(".db-counts label")).to_have_text([f"horse {n}" for n in range(6)])
    press(page, "Horsies")
    counted(page, "Horse 2: 4; horse 12: 3")
    box(page, "Game").select_option("fox-and-numbat")
    counted(page, "Numbat: 44; fox: 56")
    box(page, "fox").fill("Bo")
    expect(page.locator(".db-counts .db-error").last).to_contain_text("whole number")
    assert page.locator(".db-headline").count() == 0 and "Bo" not in page.url


def test_a_link_from_the_first_release_gets_the_commands_verdict(visit, dicebook):
    page = visit(f"{PAGE}?game=horsies&count_2=9&count_7=1&count_11=4")
    counts = ["--count", 2, 9, "--count", 7, 1, "--count", 11, 4]
    results = json.loads(dicebook("check", "horsies", *counts, "--json").out)["results"]
    for _ in range(2):  # and again from the address that the page writes
        expect(page.locator(".db-answer")).to_contain_text(results["method"])
        assert results["verdict"] in " ".join(page.locator(".db-answer").inner_text().split())
        page.reload()


@pytest.mark.release
def test_lessons_and_panels_lead_here_with_their_game_and_rules(visit):
    page = visit("book/lesson-shut-the-box.html")
    page.get_by_role("link", name="Check the games").click()
    expect(page.locator(".db-pool textarea:visible")).to_have_value("")
    expect(page.locator(".db-rules:visible")).to_have_text("the standard rules")
    page = visit("notebooks/fox-and-numbat.html?home=12&landing=exact")
    page.get_by_text("Teach with these rules").click()
    page.get_by_role("link", name="Check its results").click()  # before Python has loaded
    box(page, "numbat").fill("44")
    box(page, "fox").fill("56")
    expect(page.locator(".db-headline")).to_have_text("Not surprising.")
    expect(page.locator(".db-rules:visible")).to_contain_text("Home is on: 12")


def test_without_python_there_is_no_verdict_and_the_tally_still_works(visit):
    page = visit(f"{PAGE}?count_numbat=68&count_fox=32", block="**/*.wasm")
    expect(page.locator(".db-status")).to_contain_text("Python could not be loaded")
    assert page.locator(".db-headline").count() == 0
    press(page, "Tally live")
    press(page, "Group 1, fox: 0")
    expect(page.get_by_role("img", name="Results of 1 game")).to_be_visible()


def test_quick_ticks_all_count_and_do_not_move_the_boxes(visit):
    page = visit(f"{PAGE}?way=file")
    page.get_by_label("paste them here").fill("Pair,Numbat,Fox\nA,8,2\nB,7,3\nC,1,1\nD,5,5")
    offered(page, "32 games")
    first = box(page, "Count line 2")
    first.hover()
    before = first.bounding_box()["y"]
    for line in (2, 3, 4, 3):
        box(page, f"Count line {line}").dispatch_event("click")
    offered(page, "20 games: 12 for numbat")
    assert first.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_back_brings_back_the_rules_and_totals_of_the_address(visit):
    page = visit(f"{PAGE}?game=fox-and-numbat&count_numbat=68&count_fox=32")
    expect(page.locator(".db-counted")).to_contain_text("100 games")
    page.evaluate("location.hash = 'cite-this-page'")
    press(page, "Exact landing")
    box(page, "fox").fill("42")
    expect(page.locator(".db-counted")).to_contain_text("110 games")
    page.go_back()
    expect(page.locator(".db-counted")).to_contain_text("100 games")
    expect(page.locator(".db-rules:visible")).to_have_text("the standard rules")


def test_the_reports_chart_has_room_for_long_names(browser):
    names = [
        "the counter falls off the far end of the board and everybody has to start again",
        "WW",
    ]
    code = f"START = 0\ndef step(s): return [(name, 1) for name in {names} if s == 0]"
    request = {"code": code, "do": "check", "values": {}, "how": "typed"}
    reply = pad.respond(json.dumps(request | {"counts": dict.fromkeys(names, 5)}))
    page = browser.new_page()
    page.set_content(json.loads(reply)["report"])
    chart, labels = page.locator("svg").bounding_box(), page.locator("svg text").all()
    for box in (label.bounding_box() for label in labels):
        assert chart["x"] <= box["x"] and box["x"] + box["width"] <= chart["x"] + chart["width"]
    assert names[0] in " ".join(label.text_content() for label in labels).lower()
    page.close()
