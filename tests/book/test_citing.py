"""Citations, credit lines and pictures to take away."""

import re
import threading
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from dicebook.publish.server import server

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
FOX = "notebooks/fox-and-numbat.html"
ALONE = "panels/fox-and-numbat.html"
READERS_GAME = """from dicebook import Game, dice


class Six(Game):
    TITLE = "<b>Six</b> & $x$ ★"
    tries: int = 4

    def start(self):
        return 0

    def rolls(self, state):
        return {} if state in ("won", "lost") else dice.totals("d6")

    def move(self, state, roll):
        return "won" if roll == 6 else "lost" if state + 1 == self.tries else state + 1
"""


def pasted(page):
    return page.evaluate("navigator.clipboard.readText()").replace("\r", "")


def test_a_served_page_cites_its_own_address_and_a_file_cites_none(visit, address):
    page = visit("notebooks/horsies.html?utm=1#exercises")
    apa, bibtex, _ = page.locator("#cite-this-page pre").all_inner_texts()
    assert apa.endswith(f"). {address}notebooks/horsies.html")
    assert bibtex.endswith(f",\n  url = {{{address}notebooks/horsies.html}},\n}}")
    expect(page.locator("#cite-this-page")).to_contain_text("works only on this computer")
    page = visit("notebooks/horsies.html", from_disk=True)
    cited = page.locator("#cite-this-page, .db-credit-line").all_text_contents()
    assert len(cited) > 10 and not any("://" in text for text in cited)


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_a_credit_line_is_copied_even_on_plain_http(visit, address, has_clipboard):
    page = visit("notebooks/horsies.html#figure-win", **CLIPBOARD)
    if not has_clipboard:
        page.evaluate("navigator.clipboard.writeText = undefined")
    figure = page.locator("#figure-win")
    figure.get_by_text("Save", exact=True).click()
    figure.get_by_role("button", name="Copy the credit line").click()
    expect(figure.get_by_role("status").first).to_have_text("Copied.")
    assert pasted(page).strip() == (
        "Each horse's chance of winning. From “Horsies” in Dice Games, Solved Exactly, by the "
        f"dicebook contributors (2027). CC BY 4.0. {address}notebooks/horsies.html#figure-win"
    )
    figure.get_by_role("button", name="Copy the link").click()
    expect(figure.get_by_role("status").last).to_have_text("Copied.")
    assert pasted(page).strip() == f"{address}notebooks/horsies.html#figure-win"


@pytest.mark.parametrize(("kind", "suffix"), [("figure", ".png"), ("table", ".csv")])
def test_one_control_offers_the_files_by_keyboard_or_touch_without_script(visit, kind, suffix):
    page = visit("notebooks/horsies.html", java_script_enabled=False, **PHONE)
    figure = page.locator(f".db-{kind}:visible").first
    control, credit = figure.locator("summary"), figure.locator(".db-credit-line")
    assert figure.locator("a[download]:visible").count() == 0 and not credit.is_visible()
    assert min(control.bounding_box()[side] for side in ("width", "height")) >= 40
    control.tap()
    assert "CC BY 4.0" in credit.inner_text() and figure.locator("button:visible").count() == 0
    link = figure.get_by_role("link", name="on this page")
    assert link.get_attribute("href") == f"#{figure.get_attribute('id')}"
    control.press("Enter")
    expect(credit).to_be_hidden()
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename.endswith(suffix)


@pytest.mark.usefixtures("npm")
@pytest.mark.parametrize("path", [FOX, ALONE])
@pytest.mark.release
def test_a_panels_citation_has_its_rules_and_leads_back_to_them(visit, address, path):
    page = visit(f"{path}?fox=1&home=12", **CLIPBOARD)
    expect(page.locator(".db-answer .db-fraction")).to_have_text("4765/7776")
    page.get_by_text("Share and cite").click()
    page.get_by_role("button", name="Copy BibTeX").click()
    assert f"url = {{{address}{ALONE}?" in pasted(page) and "home = 12" in pasted(page)
    page.get_by_role("button", name="Copy APA").click()
    assert "[Rules: fox = 1; numbat = 7; home = 12;" in pasted(page)
    page.set_viewport_size(PHONE["viewport"])
    page.goto(pasted(page).split()[-1])
    expect(page.locator(".db-answer .db-fraction")).to_have_text("4765/7776")
    for part in (".db-rules", ".db-headline"):
        expect(page.locator(part)).to_be_in_viewport()
    page.get_by_text("Share and cite").click()
    page.get_by_text("Change the rules").click()
    page.locator("[name=home]").fill("nonsense")
    expect(page.get_by_text("Cite this answer")).to_be_hidden()


@pytest.mark.parametrize(
    ("how", "says"),
    [
        ({"block": "**/dicebook.zip"}, "could not be loaded"),
        ({"block": "**/panel.js"}, "could not start"),
        ({"from_disk": True}, "switched off"),
    ],
)
def test_a_citation_that_cannot_be_solved_shows_no_other_answer(visit, how, says):
    page = visit(f"{ALONE}?preset=standard&home=12&show=answer", **how)
    expect(page.get_by_text(says).first).to_be_visible()
    assert "%" not in page.locator("main").inner_text()


def test_without_script_a_panel_says_whose_answer_it_shows(visit):
    page = visit(f"{ALONE}?preset=standard&home=12&show=answer", java_script_enabled=False)
    assert "This panel shows the standard rules." in page.locator(".db-solution").inner_text()


def small_print(svg):
    return [
        line.get_text() for line in BeautifulSoup(svg.read_text("utf-8"), "html.parser")("text")
    ]


def words_under(svg):
    return "".join(small_print(svg))


def test_a_saved_figure_names_its_game_its_own_rules_and_the_book(visit, site):
    page = visit(FOX)
    page.locator("#figure-tiny-board").get_by_text("Save", exact=True).click()
    with page.expect_download() as download:
        page.locator("#figure-tiny-board").get_by_role("link", name="SVG").click()
    assert download.value.suggested_filename == "tiny-board.svg"
    assert "“Fox and Numbat” (home = 9) in Dice Games, Solved" in words_under(download.value.path())
    assert "“Pig” (standard rules)" in words_under(site / "downloads/pig/board.saved.svg")
    for several in ("fox-and-numbat-published/claims", "your-own-game-2/ruin"):
        assert "standard" not in words_under(site / f"downloads/{several}.saved.svg")


def test_a_side_page_cites_no_address_for_other_rules_and_wraps_them(
    dicebook, tmp_path, monkeypatch
):
    monkeypatch.setenv("DICEBOOK_SITE_URL", "https://example.org/")
    jumps = ",".join(f"{square}:{square + 1}" for square in range(10, 90, 2))
    assert dicebook("run", "your-own-game", "-p", "jumps", jumps, "--out", tmp_path).status == 0
    page = BeautifulSoup((tmp_path / "your-own-game.html").read_text("utf-8"), "html.parser")
    for cited in ("#cite-this-page", "#figure-board .db-credit-line"):
        assert jumps in (text := page.select_one(cited).get_text()) and "://" not in text
    saved = tmp_path / "your-own-game_files/board.saved.svg"
    assert jumps in words_under(saved)
    assert all(len(line) < 100 and line[-1] in " ,." for line in small_print(saved))
    assert (
        np.asarray(Image.open(saved.with_name("board.png")).convert("L"))[-150:, -9:] > 250
    ).all()


def test_a_student_copy_signs_its_board_and_has_no_address_of_the_answer(
    dicebook, tmp_path, monkeypatch
):
    monkeypatch.setenv("DICEBOOK_SITE_URL", "https://example.org/")
    flags = ["-p", "first", "0,1", "-p", "games", 100, "--student"]
    assert dicebook("run", "is-it-fair", *flags, "--out", tmp_path).status == 0
    assert "(first = 0,1) in Dice" in words_under(tmp_path / "is-it-fair_files/board.saved.svg")
    assert "example.org/panels" not in (tmp_path / "is-it-fair.html").read_text("utf-8")


def test_a_readers_saved_figure_is_not_credited_to_the_book(dicebook, tmp_path):
    (tmp_path / "mine.py").write_text(READERS_GAME, encoding="utf-8")
    assert dicebook("run", tmp_path / "mine.py", "--out", tmp_path / "out").status == 0
    lines = [words_under(svg) for svg in tmp_path.glob("out/mine_files/*.saved.svg")]
    ending = "From “<b>Six</b> & $x$ ★” (tries = 4), solved with dicebook."
    assert lines and all(line.endswith(ending) for line in lines)
    assert "Credit line" not in (tmp_path / "out/mine.html").read_text("utf-8")


@pytest.mark.release
def test_each_png_is_the_pages_picture_with_small_print_under_it(visit, site):
    def thumbnail(image):
        return np.asarray(image.convert("L").resize((40, 40)), dtype=float)

    draw = """async address => {
        const image = Object.assign(new Image(), {src: address});
        await image.decode();
        const height = Math.round(800 * image.naturalHeight / image.naturalWidth);
        const canvas = Object.assign(document.createElement("canvas"), {width: 800, height});
        const pen = Object.assign(canvas.getContext("2d"), {fillStyle: "white"});
        pen.fillRect(0, 0, 800, height);
        pen.drawImage(image, 0, 0, 800, height);
        return canvas.toDataURL().split(",")[1];
    }"""
    pictures = sorted(site.glob("downloads/*/*.png"))
    assert len(pictures) > 40
    page = visit("book/glossary.html")
    for path in pictures:
        svg = path.with_suffix(".svg").relative_to(site).as_posix()
        drawn = Image.open(BytesIO(b64decode(page.evaluate(draw, f"../{svg}"))))
        png = Image.open(path)
        assert png.width == 1600
        picture = png.crop((0, 0, 1600, 2 * drawn.height))
        assert abs(thumbnail(drawn) - thumbnail(picture)).mean() < 3, svg
        assert np.asarray(png.convert("L"))[2 * drawn.height + 4 :].min() < 150, svg


def test_a_copy_button_shows_on_a_phone_and_copies_only_the_code(visit):
    page = visit("book/api.html", **CLIPBOARD, **PHONE)
    example = page.locator("div.highlight", has_text="def step(state)").first
    expect(example.locator(".copybtn")).to_have_css("opacity", "1")
    example.locator(".copybtn").tap()
    expect(example.locator(".copybtn")).to_have_class(re.compile("success"))
    code = pasted(page)
    assert "Fraction(" in example.inner_text() and "Fraction(" not in code
    compile(code, "pasted", "exec")


def test_an_address_that_the_build_was_told_is_the_only_one(
    browser, dicebook, tmp_path, monkeypatch
):
    monkeypatch.setenv("DICEBOOK_SITE_URL", "https://example.org/dice")
    assert dicebook("run", "fox-and-numbat", "-p", "fox", 2, "--out", tmp_path).status == 0
    cited = f"https://example.org/dice/{ALONE}?preset=standard&fox=2&show=answer"
    with server(tmp_path, "127.0.0.1", 0) as running, browser.new_context() as context:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{running.server_port}/fox-and-numbat.html")
        running.shutdown()
        apa, bibtex, _ = page.locator("#cite-this-page pre").all_text_contents()
        credit = page.locator(".db-credit-line .db-to-copy").first.text_content()
    assert all(text.count("://") == 1 and cited in text for text in (apa, bibtex, credit))
    assert "“Fox and Numbat” (fox = 2)" in credit and "#figure" not in credit
    assert "(fox = 2)" in words_under(tmp_path / "fox-and-numbat_files/board.saved.svg")
