"""The classroom games, with a browser alone."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

pytestmark = pytest.mark.usefixtures("npm")


def button(page, name):
    return page.get_by_role("button", name=name).first


@pytest.mark.release
def test_a_pair_invents_a_fair_game_prints_its_proof_and_checks_its_results(visit):
    page = visit("book/index.html")
    page.locator("#is-it-fair").get_by_role("link", name="Play").click()
    page.locator(".db-change > summary").click()
    answer, faces = page.locator(".db-answer"), page.get_by_label("Faces of die 2")
    faces.fill("1 1 6 6")  # before Python has loaded
    faces.press("Enter")
    expect(answer).to_contain_text("Of the 24 ways")
    expect(faces).to_be_focused()
    # Quick taps must each count.
    button(page, "0, which").evaluate("tap => { tap.click(); tap.click(); }")
    expect(page.get_by_label("Second player scores on")).to_have_value("3,4,5")
    expect(answer).to_contain_text("scores on 8, and the second on 12")
    for _ in range(2):
        button(page, "Undo").click()
    expect(answer).to_contain_text("It is fair")
    expect(page).to_have_url(re.compile(r"\?dice=d6%2Bd%7B1,1,6,6%7D(#|$)"))

    page.locator(".db-teach > summary").click()
    with page.expect_download(timeout=120_000) as download:
        button(page, "Proof").click()
    assert "4 + 4 + 4 = 12 ways" in PdfReader(download.value.path()).pages[0].extract_text()
    page.get_by_role("link", name="Check its results").click()
    page.get_by_label("first", exact=True).fill("70")
    page.get_by_label("second", exact=True).fill("30")
    expect(page.locator(".db-pool .db-headline")).to_contain_text(
        re.compile("^(Very s|S)urprising")
    )


def test_a_board_is_drawn_by_tapping_on_a_phone(visit):
    page = visit(
        "panels/snakes-and-ladders.html?preset=design-your-own",
        viewport={"width": 375, "height": 700},
    )
    expect(page.locator(".db-over button")).to_have_count(35)
    expect(page.locator(".db-unsolved")).to_have_count(0)  # its answer may move the page
    board, square = page.locator(".db-over svg").bounding_box(), button(page, "Square 6:")
    corner = square.bounding_box()  # the last of the first row, which has the start below it
    assert corner["x"] + corner["width"] == pytest.approx(board["x"] + board["width"], abs=1)
    assert corner["y"] + 2 * corner["height"] == pytest.approx(board["y"] + board["height"], abs=2)
    square.click()
    button(page, "Square 36:").click()
    expect(page.get_by_label("Snakes and ladders")).to_have_value("[6:36]")
    expect(page.locator(".db-stage svg")).to_have_attribute("aria-label", re.compile("1 ladder"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


@pytest.mark.release
def test_a_slow_solve_shows_its_progress_and_can_be_cancelled(visit):
    page = visit("panels/pig.html?target=250")
    solving = page.locator(".db-solving")
    expect(solving).to_contain_text(re.compile(r"\d+% done"))
    expect(solving.locator("progress")).to_be_visible()
    solving.get_by_role("button", name="Cancel").click()
    expect(solving).to_contain_text("Cancelled.")
    button(page, "Greedy Pig").click()
    expect(page.locator(".db-answer .db-headline")).to_have_text("Mean score 40.71")


def before_python(visit, path, **options):
    """A panel whose Python is held back, and the function that lets it load."""
    page, held = visit(path, **options), []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))

    def load():
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()

    page.locator(".db-change").evaluate("rules => rules.open = true")
    return page, load


def test_the_projector_gives_no_answer_away_even_before_python_has_loaded(visit):
    hidden = "show=play&odds=hidden"
    page, _ = before_python(visit, f"panels/is-it-fair.html?{hidden}")
    expect(page.get_by_label("Faces of die 1")).to_be_editable()
    expect(page.locator(".db-grid")).to_be_hidden()
    page.get_by_label("Hide the odds and hints").uncheck()
    expect(page.locator(".db-grid")).to_be_visible()

    page, _ = before_python(visit, f"panels/river-crossing.html?{hidden}")
    expect(page.locator("[name=counters]")).to_have_value("4,4,9")
    for built in (page.locator(".db-stage"), page.locator(".db-tappable")):
        expect(built).to_be_hidden()
    button(page, "One die").click()
    expect(page.locator("[name=counters]")).to_have_value("2,2,5")

    page, _ = before_python(visit, f"panels/pig.html?preset=skunk&{hidden}")
    expect(page.locator("h1")).to_have_text("SKUNK")
    page.get_by_text("Share and cite").click()
    assert not re.search("(?i)hold.at", page.locator("body").inner_text())


@pytest.mark.release
def test_pigs_opponent_takes_its_turn_with_no_press(visit):
    page = visit("panels/pig.html?target=30&show=play&odds=hidden")
    page.get_by_label("Speed").select_option(label="fast")
    message, actions = page.locator(".db-message"), page.locator(".db-actions")
    expect(message).to_have_text("Roll to begin.")
    button(page, "Roll").click()
    expect(message).not_to_have_text("Roll to begin.")
    if button(page, "Hold").is_visible():
        button(page, "Hold").click()
    expect(message).to_contain_text("Your opponent rolled")
    expect(actions).not_to_contain_text("Opponent's roll")


def test_all_that_is_typed_while_python_loads_counts(visit):
    page, load = before_python(visit, "panels/is-it-fair.html")
    page.get_by_label("Faces of die 1").fill("1 2")
    page.get_by_label("Faces of die 2").fill("1 1 6")
    load()
    expect(page.get_by_label("Faces of die 1")).to_have_value("1, 2")  # so it has been redrawn
    expect(page.get_by_label("Faces of die 2")).to_have_value("1 1 6")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("d2+d{1,1,6}")
    expect(page.locator(".db-answer")).to_contain_text("Of the 6 ways")


def test_faces_are_kept_when_another_rule_is_changed_before_python_has_read_them(visit):
    page, load = before_python(visit, "panels/is-it-fair.html")
    page.get_by_label("Faces of die 1").fill("1 2")
    page.get_by_label("Rolls in a game").fill("3")
    load()
    expect(page.locator(".db-answer")).to_contain_text("Of the 12 ways")
    expect(page.get_by_label("Rolls in a game")).to_have_value("3")
    page.get_by_label("Faces of die 2").click()  # it is within reach again


def test_no_tap_lands_on_the_board_of_other_rules(visit):
    page, load = before_python(visit, "panels/snakes-and-ladders.html")
    button(page, "Design your own").click()
    for square in page.locator(".db-over button").all()[-12:-10]:
        square.click(force=True)
    load()
    expect(page.locator(".db-over button")).to_have_count(35)
    button(page, "Square 6:").click()
    button(page, "Square 36:").click()
    expect(page.get_by_label("Snakes and ladders")).to_have_value("[6:36]")


def test_the_docks_stay_under_a_finger_as_an_error_comes_and_goes(visit):
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
    page = visit("panels/river-crossing.html", **phone)
    page.locator(".db-change").evaluate("rules => rules.open = true")
    button(page, "Clear the first").tap()
    error, dock = page.locator('[aria-invalid="true"]'), button(page, re.compile("first.* on 7$"))
    expect(error).to_have_count(1)
    dock.scroll_into_view_if_needed()
    before = dock.bounding_box()
    dock.tap()
    expect(error).to_have_count(0)
    assert dock.bounding_box()["y"] == pytest.approx(before["y"], abs=1)
    expect(page.locator('[name="counters"]')).to_have_value(re.compile(r"^\[?7\]?$"))
