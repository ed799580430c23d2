"""Citations, credit lines and pictures to take away."""

import re
import threading
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from dicebook.publish.server import server

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
FOX = "notebooks/fox-and-numbat.html"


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


@pytest.mark.repeats
@pytest.mark.usefixtures("npm")
@pytest.mark.parametrize("path", [FOX, "panels/fox-and-numbat.html"])
def test_a_panels_citation_has_its_rules_and_leads_back_to_them(visit, address, path):
    page = visit(f"{path}?fox=1&home=12", **CLIPBOARD)
    expect(page.locator(".db-answer .db-fraction")).to_have_text("4765/7776")
    page.get_by_text("Share and cite").click()
    page.get_by_role("button", name="Copy BibTeX").click()
    assert f"url = {{{address}{FOX}?" in pasted(page) and "home = 12" in pasted(page)
    page.get_by_role("button", name="Copy APA").click()
    assert "[Rules: fox = 1; numbat = 7; home = 12;" in pasted(page)
    page.goto(pasted(page).split()[-1])
    expect(page.locator(".db-answer .db-fraction")).to_have_text("4765/7776")
    page.get_by_text("Share and cite").click()
    page.locator("[name=home]").fill("nonsense")
    expect(page.get_by_text("Cite this answer")).to_be_hidden()


def test_each_png_is_the_picture_that_a_browser_draws_from_the_svg(visit, site):
    def thumbnail(content):
        return np.asarray(Image.open(BytesIO(content)).convert("L").resize((40, 40)), dtype=float)

    pictures = sorted(site.glob("downloads/*/*.svg"))
    assert len(pictures) > 40
    page = visit("book/glossary.html")
    for svg in pictures:
        page.set_content(f'<img src="../{svg.relative_to(site).as_posix()}" width="800">')
        drawn, png = page.locator("img").screenshot(), svg.with_suffix(".png").read_bytes()
        assert Image.open(BytesIO(png)).width == 1600
        assert abs(thumbnail(drawn) - thumbnail(png)).mean() < 3, svg.name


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
    cited = "https://example.org/dice/notebooks/fox-and-numbat.html?preset=standard&fox=2"
    with server(tmp_path, "127.0.0.1", 0) as running, browser.new_context() as context:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{running.server_port}/fox-and-numbat.html")
        running.shutdown()
        apa, bibtex, _ = page.locator("#cite-this-page pre").all_text_contents()
        credit = page.locator(".db-credit-line .db-to-copy").first.text_content()
    assert all(text.count("://") == 1 and cited in text for text in (apa, bibtex, credit))
    assert "“Fox and Numbat” (fox = 2)" in credit and "#figure" not in credit
