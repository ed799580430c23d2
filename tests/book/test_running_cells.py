"""Shown cells and the scratch pad, edited and run in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("npm")

FOX, OWN = "notebooks/fox-and-numbat.html", "notebooks/your-own-game.html"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
# Made by version 0.2.0, from: START = "é" / def step(s): return [(1, 1), (2, 3)] * (s == "é")
LINK = "#game-1-84-U1RBUlQgPSAiw6kiCmRlZiBzdGVwKHMpOiByZXR1cm4g"
LINK += "WygxLCAxKSwgKDIsIDMpXSAqIChzID09ICLDqSIp"

# Each call passes through C several times, so the browser's stack runs out before Python's limit.
DEEP = """from functools import cache, partial
def through_c(f): return lambda n: sorted([n], key=cache(cache(cache(cache(partial(f))))))[0]
def V(n): return through_c(V)(n - 1) if n else 0
"""


class Cell:
    def __init__(self, page, selector):
        self.element = page.locator(selector)
        self.box = self.element.locator("textarea")
        self.result = self.element.locator(".db-cell-result")
        self.status = self.element.locator(".db-status")
        self.outdated = self.element.locator(".db-outdated")

    def button(self, name):
        for fold in self.element.locator("xpath=ancestor::details[not(@open)]/summary").all():
            fold.click()
        return self.element.get_by_role("button", name=name, exact=True)

    def change(self, old, new):
        if not self.box.is_visible():
            self.button("Edit").click()
        assert old in self.box.input_value()
        self.box.fill(self.box.input_value().replace(old, new))

    def gives(self, text):
        self.button("Run").click()
        expect(self.result).to_contain_text(text)


def cells(page, *names):
    return [Cell(page, f"#code-{name}") for name in names]


def test_a_cell_is_edited_run_kept_and_reset(visit):
    page = visit(FOX)
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    numbers, move, value, table, endings = cells(
        page, "numbers", "move", "value", "table", "endings"
    )
    numbers.change("HOME = coded.home", "HOME = 12")
    expect(numbers.element.locator(".cell_input")).to_be_hidden()
    expect(value.outdated).to_be_visible()
    expect(table.outdated).to_contain_text("without your edits")
    expect(table.element).to_contain_text("needs pandas: download the notebook to run it")
    assert table.element.get_by_role("button", name="Run").count() == 0

    page.reload()
    expect(value.outdated).to_be_visible()
    value.gives("Fraction(48179, 69984)")
    expect(value.outdated).to_be_hidden()
    expect(value.element.locator(".cell_output")).to_be_hidden()
    assert not any("sympy" in url for url in fetched)
    endings.gives("48179/69984")
    assert any("sympy.zip" in url for url in fetched)
    expect(page.locator("#result-who-wins")).to_contain_text("555823/839808")

    move.change("fox += face", "fox += fac")
    value.gives("Line 5 of cell 5:fox += fac")
    expect(value.result).to_contain_text("Did you mean: 'face'?")
    move.change(
        "fox += fac\n", "return position\n"
    )  # through @cache, which uses the browser's stack
    value.gives("Can a position lead back to itself")

    page.emulate_media(media="print")
    expect(numbers.element.locator(".cell_input")).to_contain_text("HOME = 12")
    expect(numbers.element.locator(".cell_input")).to_be_visible()
    expect(numbers.box).to_be_hidden()
    page.emulate_media(media="screen")

    for name in ("Reset", "Bring back my code", "Reset"):
        numbers.button(name).click()
        assert ("HOME = 12" in numbers.box.input_value()) == (name != "Reset")
    move.button("Reset").click()
    page.reload()
    expect(numbers.button("Edit")).to_be_visible()
    expect(value.outdated).to_be_hidden()
    numbers.button("Bring back my code").click()
    assert "HOME = 12" in numbers.box.input_value()


def test_an_endless_loop_is_stopped_by_keyboard_and_the_panel_works_meanwhile(visit):
    page = visit("notebooks/shut-the-box.html")
    (numbers,) = cells(page, "numbers")
    numbers.button("Edit").focus()
    page.keyboard.press("Enter")
    page.keyboard.type("while True:\nprint(1)\n")
    page.keyboard.press("Control+[")
    assert numbers.box.input_value().startswith("while True:\n    print(1)\nTILES")
    page.keyboard.press("Shift+Enter")
    expect(numbers.status).to_have_text("Working…")
    page.locator(".db-panel summary", has_text="Try your own rules").click()
    page.locator(".db-panel [name=win_total]").fill("3")
    expect(page.locator(".db-answer")).to_contain_text("17.35%")
    numbers.box.focus()
    for name in ("Run", "Reset", "Stop"):
        page.keyboard.press("Tab")
        expect(numbers.button(name)).to_be_focused()
    page.keyboard.press("Enter")
    expect(numbers.status).to_have_text("Stopped.")
    expect(numbers.button("Run")).to_be_focused()
    numbers.button("Reset").click()
    numbers.gives("512")


def test_cells_pressed_before_python_has_loaded_each_get_their_answer(visit):
    page = visit("notebooks/horsies.html")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    duel, average = cells(page, "duel", "average")
    duel.change("WAYS_3 = 3, 2", "WAYS_3 = 2, 2")
    duel.button("Run").click()
    average.gives("{2: 0.1188,")
    expect(duel.result).to_contain_text("Fraction(7, 27)")
    assert not any("sympy" in url for url in fetched)


@pytest.mark.release
def test_the_pad_solves_a_typed_game_on_a_phone_and_shares_it(visit):
    page = visit(OWN, color_scheme="dark", **PHONE)
    pad = Cell(page, ".db-pad .db-cell:visible")
    page.get_by_label("Start from").select_option(label="Which comes first, HHT or THH?")
    pad.gives("THH75.00% (3/4)")
    expect(pad.result).to_contain_text("The mean number of steps is 6.50 (13/2)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    wcag = {"preload": False, "runOnly": ["wcag2a", "wcag2aa"]}
    assert Axe().run(page, ".db-pad", wcag).violations_count == 0

    markup = "<img src=x onerror=alert(1)>"
    game = f'print("{markup}")\nSTART = 0\ndef step(n): return [("{markup}é", 1)] if n == 0 else []'
    pad.box.fill(game)
    page.get_by_role("button", name="Copy a link").click()
    expect(page.get_by_label("The link", exact=True)).to_be_visible()
    link = page.get_by_label("The link", exact=True).input_value()

    # Pyodide logs an overflow as an error, which only a visit that blocks something may do.
    other = visit(f"{OWN}#{link.partition('#')[2]}", block="**/sympy.zip")
    linked = Cell(other, ".db-pad .db-cell:visible")
    expect(linked.box).to_have_value(game)
    expect(other.locator(".db-linked")).to_be_in_viewport()
    assert other.workers == []
    linked.gives(f"{markup}é100%")
    assert other.locator(".db-pad img").count() == 0

    linked.box.fill(f'import warnings; warnings.warn("{markup}")\n{game}')
    for number in (2, 3):
        linked.change(f'é", {number - 1})]', f'é", {number})]')
        linked.button("Run").click()
        expect(linked.outdated).to_be_hidden()
        expect(linked.result.locator(".db-warning")).to_contain_text(f"Warning: {markup}Line 1:")
        expect(linked.result).to_contain_text("é100%")
    assert other.locator(".db-pad img").count() == 0

    linked.box.fill(DEEP + "V(10**6)")
    linked.gives("Can a position lead back to itself")
    linked.box.fill(DEEP + "f'{V(20)} calls'")
    linked.gives("19 calls")

    page.goto(page.url.partition("#")[0] + LINK)  # a link does not replace the reader's own game
    pad.gives("275.00% (3/4)")
    page.go_back()
    page.reload()
    expect(pad.box).to_have_value(game)


def test_nothing_that_is_reset_in_the_pad_is_lost(visit):
    page = visit(OWN)
    pad = Cell(page, ".db-pad .db-cell:visible")
    starter, back = pad.box.input_value(), pad.button("Bring back my code")
    pad.box.fill("first")
    pad.button("Reset").click()
    expect(pad.box).to_have_value(starter)
    page.keyboard.press("Control+z")
    expect(pad.box).to_have_value("first")
    pad.button("Reset").click()
    pad.box.fill("second")
    pad.button("Reset").click()
    pad.button("Run").click()
    pad.box.fill("third")
    page.reload()
    for version in ("second", "first", "third"):
        back.click()
        expect(pad.box).to_have_value(version)


def test_a_shared_game_must_be_whole_and_stays_in_the_list_once_it_is_edited(visit):
    page = visit(OWN + LINK[:-8])
    expect(page.locator(".db-linked")).to_contain_text("cut short")
    assert page.locator(".db-from-link").count() == 0
    page.goto(page.url + LINK[-8:])
    expect(page.locator(".db-from-link")).to_be_visible()
    pad, chooser = Cell(page, ".db-pad .db-cell:visible"), page.get_by_label("Start from")
    pad.change("(2, 3)", "(2, 9)")
    edited = pad.box.input_value()
    for is_reset in (False, True):
        chooser.select_option(index=0)
        page.reload()
        chooser.select_option(label='From a link: START = "é"')
        expect(page.locator(".db-linked")).to_contain_text("came from a link")
        if is_reset:
            pad.button("Bring back my code").click()
        expect(pad.box).to_have_value(edited)
        pad.button("Reset").click()
    assert page.workers == []


def test_an_edit_kept_by_version_0_2_is_read_and_a_second_tab_cannot_lose_one(visit, site):
    first = visit(FOX)
    key = f"dicebook:1:/{site.name}/notebooks/fox-and-numbat:code-move"
    first.evaluate("key => localStorage.setItem(key, 'HOME = 20')", key)
    second = first.context.new_page()
    second.goto(first.url)
    expect(cells(second, "move")[0].box).to_have_value("HOME = 20")
    (theirs,) = cells(second, "numbers")
    expect(theirs.button("Edit")).to_be_visible()
    cells(first, "numbers")[0].change("HOME = coded.home", "HOME = 20")
    expect(theirs.box).to_be_visible()
    theirs.change("HOME = 20", "HOME = 21")
    expect(cells(first, "numbers")[0].box).to_have_value(theirs.box.input_value())


@pytest.mark.repeats
@pytest.mark.parametrize(
    ("block", "said"), [("**/*.wasm", "Python could not"), ("**/sympy.zip", "sympy could not")]
)
def test_a_failed_download_says_what_to_do(visit, block, said):
    (matrix,) = cells(visit(FOX, block=block), "matrix")
    matrix.button("Run").click()
    expect(matrix.status).to_contain_text(f"{said} be loaded")
    expect(matrix.status).to_contain_text("run the cell in the download")


@pytest.mark.parametrize("how", [{"from_disk": True}, {"java_script_enabled": False}])
def test_cells_that_are_off_still_show_their_results(visit, how):
    page = visit(OWN, **how)
    expect(page.locator(".db-cells-help .db-off")).to_be_visible()
    expect(page.locator("#code-every-face .cell_output")).to_contain_text("147/10")
    assert page.get_by_role("button", name="Run").count() == 0


@pytest.mark.release
def test_a_slow_cell_says_so_while_it_runs_and_a_formula_needs_no_install(visit):
    page = visit("notebooks/your-own-game-2.html")
    Cell(page, "#code-formula").gives("p**3/(3*p**2 - 3*p + 1)")
    pig = Cell(page, "#code-pig")
    pig.change(", places=6", "")
    pig.button("Run").click()
    expect(pig.status).to_contain_text("places=10")
    expect(pig.button("Stop")).to_be_visible()
