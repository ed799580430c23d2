"""Playing in a panel, on the projector and at the kitchen table."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("npm")

BOX = "notebooks/shut-the-box.html"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def act(page, do):
    """Do something in a game, and wait for Python's answer."""
    page.evaluate("document.querySelector('.db-message').textContent = ''")
    do()
    expect(page.locator(".db-message")).not_to_be_empty()
    return page.locator(".db-message").inner_text()


def passes_axe(page):
    results = Axe().run(page, options={"preload": False, "runOnly": ["wcag2a", "wcag2aa"]})
    assert results.violations_count == 0, results.generate_report()[:3000]


def test_roll_pressed_before_anything_has_loaded_rolls_the_links_dice(visit, address):
    page, held = visit("book/glossary.html"), []
    page.context.route(re.compile(r"panel\.js|dicebook\.zip"), lambda route: held.append(route))
    page.goto(f"{address}{BOX}?tiles=10&dice=3d4")
    button(page, "Roll two dice").click()
    for waiting in ("Starting…", "Loading Python"):
        expect(page.locator(".db-play .db-status")).to_contain_text(waiting)
        expect(page.locator(".db-play .db-status")).to_be_in_viewport()
        while not held:
            page.wait_for_timeout(50)
        held.pop().continue_()
    expect(page.locator(".db-message")).to_contain_text("Pick tiles")
    expect(page.locator(".db-stage .db-tile")).to_have_count(10)
    expect(page.locator(".db-dice svg")).to_have_count(3)


@pytest.mark.repeats
@pytest.mark.parametrize("game", ["fox-and-numbat", "horsies"])
def test_a_game_is_played_by_keyboard_outlasts_one_more_enter_and_fills_the_screen(visit, game):
    page = visit(f"notebooks/{game}.html", **PROJECTOR)
    expect(page.locator(".db-notice")).to_have_attribute("hidden", "")  # the script has started
    act(page, page.get_by_label("Hide the odds").uncheck)
    page.locator(".db-start").focus()
    while " wins" not in (ending := act(page, lambda: page.keyboard.press("Enter"))):
        expect(button(page, "Roll")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_timeout(500)
    expect(page.locator(".db-message")).to_have_text(ending)
    expect(page.locator(".db-aside .db-bars")).to_contain_text("at the start")
    assert button(page, "Roll").count() == 0

    button(page, "New game").click()
    expect(button(page, "Roll")).to_be_visible()
    button(page, "Full screen").click()
    expect(button(page, "Leave full screen")).to_be_visible()
    assert "rolled" in act(page, button(page, "Roll").click).lower()
    for part in (page.locator(".db-stage svg"), button(page, "Roll")):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.repeats
@pytest.mark.parametrize("rules", ["", "&preset=two-rows"])
def test_shut_the_box_is_played_on_its_tiles(visit, rules):
    page = visit(f"panels/shut-the-box.html?show=play{rules}", color_scheme="dark", **PHONE)
    picked, hint = page.locator('.db-stage [aria-pressed="true"]'), page.locator(".db-hint")
    expect(page.locator(".db-message")).to_contain_text("With best play")
    button(page, "Roll two dice").dblclick(delay=150)
    expect(page.locator(".db-message")).to_contain_text("Pick tiles that make")
    assert picked.count() == 0 and page.locator(".db-dice circle").count() >= 2
    assert "add up to" in act(page, button(page, "Shut them").click)
    button(page, "1").tap()
    message = act(page, button(page, "Hint").click)
    expect(picked).to_have_text("1")
    passes_axe(page)
    button(page, "1").tap()
    while "Pick tiles" in message:
        act(page, button(page, "Hint").click)
        for tile in re.search(r"shuts ([\d+b]+)", hint.inner_text())[1].split("+"):
            button(page, tile).tap()
        message = act(page, button(page, "Shut them").click)
        expect(hint).to_have_text("No move was better.")
        if "You win" not in message:
            message = act(page, page.locator(".db-actions button").first.click)
    assert re.search("You win|the game is lost", message)


@pytest.mark.release
def test_a_projector_runs_a_race_with_its_odds_hidden_and_then_a_thousand(visit):
    page = visit("panels/horsies.html?preset=classroom&show=play&odds=hidden", **PROJECTOR)
    board, message = page.locator(".db-stage svg"), page.locator(".db-message")
    expect(message).to_have_text("The horses are at the start.")
    expect(board).to_be_in_viewport(ratio=1)
    expect(board.locator("g")).to_have_count(12)
    page.get_by_label("Speed").select_option(label="fast")
    button(page, "Play by itself").click()
    expect(board).to_have_attribute("aria-label", re.compile("So far .* and "))
    button(page, "Pause").click()
    page.wait_for_timeout(500)
    paused = board.get_attribute("aria-label")
    assert "%" not in page.locator("body").inner_text()
    page.get_by_label("Hide the odds").uncheck()
    expect(message).to_contain_text("Best placed")
    page.wait_for_timeout(500)
    assert board.get_attribute("aria-label") == paused and "odds" not in page.url
    page.get_by_label("Hide the odds").check()
    expect(message).not_to_contain_text("Best placed")
    button(page, "Play by itself").click()
    expect(message).to_contain_text(re.compile(r"Horse \d+ wins"))
    expect(button(page, "Play by itself")).to_be_visible()
    page.get_by_label("Hide the odds").uncheck()
    expect(page.get_by_role("row", name="Horse 7")).to_contain_text("41.47%")
    passes_axe(page)

    button(page, "Play 1,000 games").click()
    count = page.locator(".db-so-far")
    expect(count).to_have_text(re.compile(r"After \d{1,3} games"))
    expect(count).to_have_text("After 1,000 games")
    expect(page.locator(".db-shares .db-mark")).to_have_count(12)
    page.get_by_label("Games played").press("Home")
    expect(count).to_have_text("After 1 game")
    expect(page.locator(".db-shares")).to_contain_text("100.0%")
    passes_axe(page)


@pytest.mark.release
def test_the_adviser_follows_a_real_box_on_a_phone(visit):
    page = visit(BOX, **PHONE)
    page.get_by_text("Adviser for a real box").tap()
    page.get_by_role("link", name="Open the adviser by itself").tap()
    tiles, verdict = page.get_by_role("group", name="Tiles"), page.locator(".db-verdict")
    page.wait_for_url("**/panels/*")
    for tile in "146789":
        button(tiles, tile).tap()
        expect(button(tiles, tile)).to_have_attribute("aria-pressed", "false")
    button(page.get_by_role("group", name="Your roll"), "5").tap()
    moves = page.locator(".db-moves button")
    expect(moves).to_contain_text(["Shut 5 11.42% best", "Shut 2+3 11.11% costs 0.31"])
    expect(moves.last).to_be_in_viewport()
    passes_axe(page)
    moves.first.tap()
    expect(verdict).to_have_text("Throw two dice. The chance of winning is 11.42%.")
    button(page, "Undo").tap()
    expect(verdict).to_have_text("With 5, shut 5.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.reload()
    expect(verdict).to_have_text("With 5, shut 5.")
    page.get_by_text("Change the rules").tap()
    for size, still_open in (("12", 12), ("9", 3)):  # another box, and back to this one
        page.locator("[name=tiles]").fill(size)
        expect(tiles.locator('[aria-pressed="true"]')).to_have_count(still_open)


def test_the_panel_works_in_a_frame_in_another_page(visit, address):
    page = visit("notebooks/fox-and-numbat.html?home=12")
    page.get_by_text("Share and cite").click()
    box = page.get_by_label("paste this HTML")
    expect(box).not_to_be_empty()  # the panel's script fills it, after the page has loaded
    html = box.input_value()
    school = f"{address}school.html"
    page.route(school, lambda route: route.fulfill(content_type="text/html", body=html))
    page.goto(school)
    frame = page.frame_locator('iframe[title="Fox and Numbat"]')
    expect(frame.locator(".db-answer .db-fraction")).to_have_text("48179/69984")
    button(frame, "Roll").click()
    expect(frame.locator(".db-message")).to_contain_text("Rolled")
