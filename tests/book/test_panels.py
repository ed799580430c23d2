"""The panels, running the package under Pyodide."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("npm")

FOX = "notebooks/fox-and-numbat.html"


def field(page, name):
    return page.locator(f".db-panel [name='{name}']:visible")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, title):
    page.locator(".db-panel summary", has_text=title).click()


def go_forward_to(page, query):
    """The panel reads it as it would a link, and Python need not start again."""
    page.evaluate("query => history.pushState(null, '', query)", query)
    page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")


@pytest.mark.repeats
@pytest.mark.parametrize(
    ("game", "name", "value", "result"),
    [
        ("fox-and-numbat", "home", "20", lambda results: results["numbat"]),
        ("horsies", "scratched", "5,6,7,8", lambda results: results["win"]["4"]),
        ("shut-the-box", "win_total", "3", lambda results: results["value"]),
    ],
)
def test_changed_rules_give_the_commands_fraction(visit, dicebook, game, name, value, result):
    page = visit(f"notebooks/{game}.html")
    unfold(page, "Try your own rules")
    expect(page.locator(".db-answer .db-headline")).to_be_visible()
    field(page, name).fill(value)
    solved = json.loads(dicebook("solve", game, "-p", name, value, "--json").out)
    expect(page.locator(".db-answer .db-fraction")).to_have_text(result(solved["results"]))
    expect(page.locator(".db-command")).to_have_text(f"dicebook run {game} -p {name} {value}")
    assert page.url.endswith(f"?{name}={value}")
    press(page, "Play 1,000 games")
    expect(page.locator(".db-message")).to_contain_text("A simulation of 1,000 games (seed")
    press(page, "Reset")
    expect(page.locator(".db-showing")).to_be_hidden()


@pytest.mark.repeats
@pytest.mark.parametrize("game", ["fox-and-numbat", "horsies", "shut-the-box"])
def test_a_chapter_opens_on_the_game_and_keeps_the_odds_back_until_they_are_asked_for(visit, game):
    page = visit(f"notebooks/{game}.html")
    panel, figure = page.locator(".db-game"), page.locator("#figure-board")
    expect(panel.locator(".db-stage > *")).to_be_visible()
    expect(figure).to_be_hidden()
    assert panel.bounding_box()["height"] < 550 and page.workers == []
    panel.locator("[data-leads]").click()
    expect(panel.locator(".db-dice circle").first).to_be_visible()
    assert not re.search("%|This panel|Anthony", panel.inner_text()) and "?" not in page.url
    panel.get_by_label("Hide the odds").uncheck()
    expect(panel.locator(".db-aside .db-bars")).to_contain_text("%")

    page.emulate_media(media="print")
    expect(figure).to_be_visible()
    expect(panel).to_be_hidden()
    page.emulate_media(media="screen")
    unfold(page, "Share and cite")
    panel.get_by_role("link", name="board as a picture").click()
    expect(figure).to_be_in_viewport()


@pytest.mark.repeats
@pytest.mark.parametrize(
    ("link", "has_answer"),
    [("#try-your-own-rules", True), ("?preset=standard", True), ("?home=13&odds=hidden", False)],
)
def test_a_link_to_the_rules_lands_on_them_unfolded(visit, link, has_answer):
    page = visit(FOX + link, viewport={"width": 375, "height": 700})
    expect(field(page, "home")).to_be_enabled()
    expect(field(page, "home")).to_be_in_viewport()
    expect(page.get_by_label("Hide the odds")).to_be_checked(checked=not has_answer)
    expect(page.locator(".db-answer")).to_be_visible(visible=has_answer)
    expect(page.locator(".db-held-back")).to_be_visible(visible=not has_answer)
    expect(page.locator(".db-showing")).to_be_hidden()


def test_a_preset_fills_the_fields_and_the_link_holds_plain_values(visit):
    page = visit("notebooks/horsies.html")
    unfold(page, "Try your own rules")
    page.get_by_text("More rules").click()
    expect(page.get_by_label("Cards each")).to_be_visible()
    press(page, "Difference race")
    expect(page.locator(".db-headline")).to_have_text("Horse 1 wins 50.19%")
    expect(page.get_by_role("button", name="Difference race")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(page.get_by_label("Cards each")).to_be_hidden()
    assert page.url.endswith("?lanes=6&scratches=0&combine=difference")
    go_forward_to(page, "?lanes=2&preset=Differences&dice=d4+d6&combine=sum")
    expect(page.locator(".db-answer .db-fraction")).to_have_text("263269/1327104")
    press(page, "Wooden shop set")
    expect(page.locator(".db-answer")).to_contain_text("the mean pot is 99.52 chips")
    unfold(page, "Try your own rules")
    expect(page.locator(".db-answer")).to_be_hidden()
    expect(page.get_by_text("the preset “Wooden shop set”", exact=True)).to_be_visible()


def test_a_pages_link_opens_its_box(visit):
    page = visit("notebooks/shop-sets.html")
    page.get_by_role("link", name="Two rows", exact=True).click()
    expect(page.locator(".db-headline")).to_have_text("Best play wins 7.67%")
    expect(page.get_by_label("Throw one die").locator(":checked")).to_contain_text("if you like")


def test_back_and_forward_bring_the_panel_with_the_address(visit):
    page = visit(FOX)
    page.get_by_role("navigation", name="On this page").get_by_role("link").first.click()
    unfold(page, "Try your own rules")
    field(page, "home").fill("12")
    expect(page.locator(".db-answer .db-fraction")).to_have_text("48179/69984")
    press(page, "Roll")
    expect(page.locator(".db-message")).to_contain_text("Rolled")
    page.go_back()
    expect(field(page, "home")).to_have_value("13")
    expect(page.locator(".db-answer .db-fraction")).to_have_text("555823/839808")
    expect(page.locator(".db-message")).to_have_text("Roll to begin.")
    expect(page.locator(".db-stage")).to_contain_text("13")
    expect(page.locator(".db-showing")).to_be_hidden()
    page.go_forward()
    expect(page.locator(".db-answer .db-fraction")).to_have_text("48179/69984")
    assert "home=12" in page.locator(".db-results-link").get_attribute("href")


@pytest.mark.parametrize("saving_data", [False, True])
def test_python_loads_as_the_reader_nears_the_panel_unless_data_is_saved(visit, saving_data):
    page = visit("book/index.html", viewport={"width": 375, "height": 500})
    page.add_init_script(
        f"Object.defineProperty(navigator.connection, 'saveData', {{value: {int(saving_data)}}})"
    )
    page.get_by_role("link", name="Read").first.click()
    expect(page.locator(".db-notice")).to_have_attribute("hidden", "")  # the script has started
    page.wait_for_timeout(300)
    assert page.workers == []
    page.locator(".db-stage").scroll_into_view_if_needed()
    if saving_data:
        page.wait_for_timeout(500)
    elif not page.workers:
        page.wait_for_event("worker")
    assert len(page.workers) == (0 if saving_data else 1)
    expect(page.locator(".db-solving .db-status")).to_be_empty()


def test_a_link_opens_on_its_answer_and_never_shows_another(visit, address):
    page, held = visit("book/glossary.html"), []
    page.context.route(re.compile(r"panel\.js|dicebook\.zip"), lambda route: held.append(route))
    page.goto(f"{address}{FOX}?Home=12&landing=EXACT&utm_source=mail")
    for waiting in (".db-game", ".db-solving .db-cancel"):  # for script, for Python
        expect(page.locator(waiting)).to_be_visible()
        assert "%" not in page.locator(".db-game").inner_text()
        expect(page.locator(".db-not-yet")).to_be_visible()
        expect(page.locator(".db-stage svg")).to_be_hidden()
        while not held:
            page.wait_for_timeout(50)
        held.pop().continue_()
    expect(page.locator(".db-answer .db-fraction")).to_have_text("401/864")
    expect(page.locator(".db-answer .db-headline")).to_be_in_viewport()
    expect(page.locator(".db-not-yet")).to_be_hidden()
    expect(page.locator("#result-who-wins")).to_contain_text("555823/839808")


def test_the_address_catches_up_when_the_browser_refuses_to_change_it(visit):
    page = visit("panels/fox-and-numbat.html?utm_source=mail", block="**/worker.js")
    expect(page.locator(".db-answer")).to_be_visible()  # these are the link's rules
    as_safari, as_chrome = "() => { throw new DOMException('', 'SecurityError') }", "() => {}"
    for home, refusal in ((20, as_safari), (30, as_chrome)):
        page.evaluate(f"void (history.replaceState = {refusal})")
        field(page, "home").fill(str(home))
        assert f"home={home}" in page.locator(".db-results-link").get_attribute("href")
        assert f"home={home}" not in page.url
        page.evaluate("delete history.replaceState")
        expect(page).to_have_url(re.compile(rf"\?home={home}$"))


def test_bad_input_and_markup_stay_text_beside_the_field(visit):
    markup = "<img src=x onerror=alert(1)>"
    page = visit(f"{FOX}?hom=12")
    expect(page.locator(".db-solving .db-status")).to_contain_text("Did you mean home?")
    expect(page.locator(".db-answer")).to_be_hidden()
    go_forward_to(page, f"?catch={markup}")
    expect(page.locator("#db-fox-and-numbat-catch-error")).to_contain_text(markup)
    field(page, "catch").select_option("reach")
    field(page, "fox").fill("9")
    expect(page.locator("#db-fox-and-numbat-fox-error")).to_contain_text("must start behind")
    expect(field(page, "fox")).to_have_attribute("aria-invalid", "true")
    assert page.locator(".db-panel img").count() == 0


@pytest.mark.release
def test_a_long_solve_can_be_cancelled_and_play_waits_for_one(visit):
    page = visit(f"{FOX}?home=1000&numbat=600&odds=hidden")  # odds would be a second long solve
    status = page.locator(".db-solving .db-status")
    expect(status).to_have_text(re.compile("Working…|states so far…"))
    press(page, "Cancel")
    expect(status).to_have_text("Cancelled.")
    field(page, "numbat").fill("7")
    field(page, "home").fill("12")
    expect(page.locator(".db-answer .db-fraction")).to_have_text("48179/69984")

    field(page, "home").fill("700")
    field(page, "numbat").fill("400")
    expect(status).to_have_text(re.compile("Working…|states so far…"))
    page.wait_for_timeout(1600)  # by now a change of rules would cancel it
    press(page, "Roll")
    expect(page.locator(".db-message")).to_contain_text("Rolled")
    expect(page.locator(".db-stage")).to_contain_text("700")
    expect(page.locator(".db-rules")).to_contain_text("Home is on: 700")


def test_our_own_error_is_not_blamed_on_the_connection(visit):
    broken = BytesIO()
    with ZipFile(broken, "w") as archive:
        archive.writestr("dicebook/browser/panel.py", "def respond(text): return {}[-5]")
    page = visit("book/index.html")
    page.context.route("**/dicebook.zip", lambda route: route.fulfill(body=broken.getvalue()))
    page.goto(page.url.replace("book/index.html", FOX))
    press(page, "Roll")
    status = page.locator(".db-play .db-status")
    expect(status).to_contain_text("an error in the code (KeyError: -5)")
    expect(status).not_to_contain_text("connection")


@pytest.mark.repeats
@pytest.mark.parametrize(
    "block", ["**/pyodide.js", "**/*.wasm", "**/pyodide.asm.js", "**/worker.js"]
)
def test_a_runtime_that_fails_to_load_says_what_to_do(visit, block):
    page = visit(f"{FOX}?home=12", block=block)
    expect(page.locator(".db-solving .db-status")).to_contain_text("Python could not be loaded")
    expect(page.locator(".db-answer")).to_be_hidden()
    press(page, "Roll")
    expect(page.locator(".db-play .db-status")).to_contain_text("Check your connection")
    expect(page.locator(".db-play .db-status")).to_be_in_viewport()


@pytest.mark.parametrize("how", [{"from_disk": True}, {"java_script_enabled": False}])
def test_a_panel_that_is_off_says_how_to_turn_it_on(visit, how):
    page = visit(FOX, **how)
    expect(page.locator(".db-notice")).to_be_visible()
    expect(page.locator("#figure-board")).to_be_visible()
    expect(page.locator(".db-play")).to_be_hidden()
    unfold(page, "Try your own rules")
    expect(page.locator(".db-answer .db-headline")).to_have_text("The numbat wins 66.18%")
    expect(field(page, "home")).to_be_disabled()
