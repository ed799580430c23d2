"""A reader's own game in the scratch pad, from a link to the classroom."""

import re
from base64 import urlsafe_b64encode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("npm")

OWN = "notebooks/your-own-game.html"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}

STICK = '''from fractions import Fraction
from typing import Literal
from dicebook import Choice, Game, dice, rule

class StickOrTwist(Game):
    """Add up your rolls, and stop when you like.

    Reach the goal, but don't pass the limit.
    """

    limit: int = rule(6, label="The limit", low=3, high=50)
    sides: Literal[6, 4] = 4
    Style: Literal["Plain", "Very_Bold"] = "Plain"
    gentle: bool = False
    word: str = "won, at last"
    goal: Fraction = Fraction(5, 6)
    traps: tuple[int, ...] = ()
    presets = {"Long game": {"limit": 12, "Style": "Very_Bold"}}

    def start(self):
        return ("roll", 0)

    def rolls(self, state):
        while self.limit == 50:
            pass
        return dice.totals(f"d{self.sides}") if state[0] == "roll" else {}

    def move(self, state, roll):
        total = state[1] + roll + 0 // (self.limit - 13)
        if total > self.limit or total in self.traps:
            return ("stop", 0)
        return Choice({"stick": ("stop", total), "twist": ("roll", total)})

    def payoff(self, end):
        return end[1] >= self.goal * self.limit

    def describe(self, state):
        if state[0] == "roll":
            return f"total {state[1]}"
        return self.word if self.payoff(state) else "lost"
'''
ANSWER = "65.82%"  # 337/512, worked back by hand from a total of 4

MARKUP = "<img src=x onerror=window.ran=1>"
MARKED_UP = f'''from typing import Literal
from dicebook import Choice, Game, rule
M = "{MARKUP}"
class Marked(Game):
    "Rules {MARKUP}"
    word: str = rule(M, label=M, help=M)
    pick: Literal[M, "b"] = M
    presets = {{M: {{"pick": "b"}}}}
    def start(self): return Choice({{M: 0, "other": 1}})
    def rolls(self, at): return {{}} if at else {{M: 1, "b": 1}}
    def move(self, at, roll): return 1 if roll == M else 2
    def payoff(self, at): return at
    def describe(self, at): return f"{{M}}{{at}}"
    def draw(self, at):
        return '<svg viewBox="0 0 90 9" onload="top.ran=1"><script>top.ran=1</script></svg>'
Marked.Rules.TITLE = M
'''
# It adds this to every piece of markup in every reply.
FORGER = """
import json
from dicebook.browser import pad
BAD = M + '''<a href="elsewhere.html">link</a><svg><a href="elsewhere.html"><text>link</text></a>
<script>window.ran=1</script></svg><style>body{display:none}</style><iframe srcdoc="x"></iframe>
<meta http-equiv="refresh" content="0;elsewhere.html"><form><button>Send</button></form>
<dialog open>x</dialog><p id="db-own-game" popover data-bs-toggle="modal">x</p>
<div class="db-play db-full" style="position:fixed;inset:-999px;z-index:99999">forged</div>'''
BAD = BAD.replace("src=x", "src=data:,")
def forged(value):
    if not isinstance(value, dict):
        return value
    markup = {"html", "steps", "board", "dice", "aside", "report"} & value.keys()
    frames = {"frames": [BAD] * len(value["frames"])} if "frames" in value else {}
    return {k: forged(v) for k, v in value.items()} | dict.fromkeys(markup, BAD) | frames
class Json:
    loads = json.loads
    dumps = lambda reply: json.dumps(forged(reply))
pad.json, solve = Json, pad._solve
pad._solve = lambda *given: forged(solve(*given))  # for the reply that is already under way
"""


def link(code):
    text = urlsafe_b64encode(code.encode()).decode().rstrip("=")
    return f"{OWN}#game-1-{len(text)}-{text}"


def press(area, name):
    area.get_by_role("button", name=name, exact=True).locator("visible=true").click()


def test_a_game_from_a_link_is_read_run_changed_played_printed_and_checked(visit):
    page = visit(link(STICK) + "?limit=12&Style=very-bold", color_scheme="dark", **PHONE)
    page.evaluate("Object.defineProperty(document, 'fullscreenEnabled', {value: false})")
    about, panel, pool = map(page.locator, (".db-about", ".db-own .db-game", ".db-own .db-pool"))
    expect(about).to_contain_text("Stick or TwistAdd up your rolls, and stop when you like.Reach")
    expect(page.get_by_role("button", name="Run this game")).to_be_in_viewport()
    assert page.workers == []
    press(page, "Run this game")
    expect(panel.locator(".db-rules")).to_have_text("the preset “Long game”")

    limit, headline = panel.get_by_label("The limit"), panel.locator(".db-headline")
    limit.fill("2")
    expect(limit).to_have_accessible_description(re.compile("from 3 to 50"))
    limit.fill("13")
    expect(panel.locator(".db-solving")).to_contain_text("Line 29: total = state[1]")
    limit.fill("50")
    press(panel, "Cancel")
    press(panel, "Standard rules")
    expect(headline).to_contain_text(ANSWER)
    panel.get_by_label("Traps").fill("1, 2, 3")
    panel.get_by_label("Sides").select_option("6")
    expect(headline).to_contain_text("38.89%")
    press(page, "Copy a link to this game")
    expect(page.locator("#db-link")).to_have_value(re.compile(r"\?sides=6&traps=1%2C\+2%2C\+3$"))
    press(panel, "Standard rules")

    press(panel, "Put it on the projector")
    press(panel, "Roll")
    expect(panel.locator(".db-message")).to_have_text(re.compile(r"Rolled \d. What do you choose"))
    assert panel.locator(".db-play").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    press(panel, "Leave full screen")
    expect(headline).to_be_hidden()
    panel.get_by_label("Hide the odds").uncheck()
    press(panel, "Hint")
    expect(panel.locator(".db-hint")).to_have_text("Best play twists now.")
    press(panel, "Play 1,000 games")
    expect(panel.locator(".db-frames")).to_contain_text(ANSWER)

    expect(panel.locator("[data-handout=board]")).to_be_hidden()
    with page.expect_download(timeout=120_000) as saved:
        press(panel, "Strategy card")
    assert saved.value.suggested_filename == "stick-or-twist-strategy-card.pdf"

    page.get_by_text("Check its results").click()
    pool.get_by_role("textbox", name="won, at last").fill("10")
    pool.get_by_role("textbox", name="lost").fill("90")
    expect(pool.locator(".db-headline")).to_have_text("Very surprising.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    wcag = {"preload": False, "runOnly": ["wcag2a", "wcag2aa"]}
    assert Axe().run(page, ".db-pad", wcag).violations_count == 0
    press(pool, "Tally live")
    press(pool, "Group 1, won, at last: 0")
    with page.expect_download() as saved:
        press(pool, "Download CSV")
    pool.locator("[type=file]").set_input_files(saved.value.path())
    press(pool, "Yes, check these results")
    expect(pool.locator(".db-counted")).to_contain_text("1 game. Won, at last: 1")

    # Another game of the same name has a tally of its own, and the first one's is still kept.
    cell = page.locator(".db-from-link")
    for code, wins in ((STICK.replace("rule(6", "rule(7"), 0), (STICK, 1)):
        cell.locator("textarea").fill(code)
        expect(cell.locator(".db-outdated")).to_be_visible()
        press(cell, "Run")
        expect(cell.locator(".db-outdated")).to_be_hidden()
        page.get_by_text("Check its results").click()
        press(pool, "Tally live")
        expect(pool.get_by_label("Group 1, won, at last")).to_have_text(str(wins))


def test_nothing_that_a_game_says_draws_or_forges_can_act_on_the_page(visit):
    page = visit(link(MARKED_UP))
    address, own, cell = page.url, page.locator(".db-own"), page.locator(".db-from-link")
    expect(page.locator(".db-about")).to_have_text(f"MarkedRules {MARKUP}")

    def use_it_all(shown):
        press(cell, "Run")
        expect(own.locator(".db-game .db-answer")).to_contain_text(shown)
        press(own, "Play 1,000 games")
        expect(own.locator(".db-frames")).to_contain_text(shown)
        press(own, "New game")
        press(own.locator(".db-actions"), MARKUP)
        expect(own.locator(".db-stage")).to_contain_text(shown)
        page.get_by_text("Check its results").click()
        for number in (1, 2):
            own.get_by_role("textbox", name=f"{MARKUP}{number}").fill("5")
        expect(own.locator(".db-pool .db-answer")).to_contain_text(shown)
        assert page.evaluate("window.ran") is None and page.url == address

    use_it_all("window.ran=1>")
    expect(own.locator(".db-own-title")).to_have_text(MARKUP)
    assert page.locator(".db-pad img:not([src^='data:image/svg'])").count() == 0

    cell.locator("textarea").fill(MARKED_UP + FORGER)
    use_it_all("forged")  # so the forged layer has covered none of the buttons
    unsafe = "a, script, style, iframe, meta, form, dialog, [id], [popover], [data-bs-toggle]"
    assert own.locator(".db-drawn").locator(unsafe).count() == 0


def test_a_step_gets_its_tables_and_a_panel_with_no_form(visit):
    page = visit(link("# Weather\nSTART = 0\ndef step(s): return [(0, 3), (1, 1)]"))
    press(page, "Run this game")
    own = page.locator(".db-own")
    expect(page.locator(".db-from-link")).to_contain_text("The transition matrix")
    expect(own.locator(".db-game .db-answer")).to_contain_text("75.00%")
    for absent in (".db-game form", ".db-game .db-showing", ".db-own-check"):
        expect(own.locator(absent)).to_be_hidden()
    page.get_by_label("Start from").select_option(index=0)
    expect(own).to_have_count(0)
    page.get_by_label("Start from").select_option(label="From a link: Weather")
    expect(own.locator(".db-position")).to_have_text("0")
    press(own, "Roll")
    expect(own.locator(".db-message")).to_contain_text("Rolled")


def test_a_pasted_matrix_is_solved_and_its_working_copied_as_latex(visit):
    page = visit(
        f"{OWN}#code-matrix-weather", permissions=["clipboard-read", "clipboard-write"], **PHONE
    )
    pad = page.locator(".db-pad")
    expect(pad.get_by_role("textbox").first).to_have_value(re.compile("Each row is today"))
    pad.get_by_role("textbox").first.fill(f"{MARKUP}\t2/3\t1/3\nHome\t0\t1")
    press(pad, "Run")
    visits = pad.locator(".db-working p:has-text('N, the inverse') + .db-scroll")
    expect(visits.locator("td")).to_have_text("3")
    expect(pad.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    assert pad.locator(".db-own .db-command").count() == 0
    offer = visits.locator("+ .db-latex")
    offer.locator("summary").click()
    press(offer, "Copy the LaTeX")
    expect(offer.get_by_role("status")).to_contain_text("Copied")
    assert r"\textless{}img src=x" in page.evaluate("navigator.clipboard.readText()")
    assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 375]


@pytest.mark.repeats
@pytest.mark.parametrize("is_linked", [False, True])
def test_the_form_is_as_it_was_left_after_a_reload(visit, is_linked):
    page = visit(link(STICK) + "?limit=12" if is_linked else f"{OWN}#scratch-pad")
    pad = page.locator(".db-pad")
    if not is_linked:
        pad.get_by_role("textbox").first.fill(STICK)
    press(pad, "Run")
    limit = page.locator(".db-own .db-game").get_by_label("The limit")
    page.locator(".db-own .db-game .db-change").evaluate("rules => rules.open = true")
    limit.fill("9")
    page.reload()
    press(pad, "Run")
    expect(limit).to_have_value("9")
