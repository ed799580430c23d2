"""The site on other people's servers."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from dicebook.publish import delivery, licences

pytestmark = pytest.mark.usefixtures("npm")

# The types that nginx 1.22 gives our files. It has none for .mjs, and older ones none for .wasm.
NGINX = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "application/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
FOX = "notebooks/fox-and-numbat.html"


@contextmanager
def host(site, types):
    class Handler(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            return types.get(Path(path).suffix, "application/octet-stream")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.release
@pytest.mark.repeats
@pytest.mark.parametrize("wasm", ["application/octet-stream", "application/wasm"])
def test_all_that_runs_in_the_page_runs_with_nginxs_file_types(site, page, wasm):
    with host(site, NGINX | {".wasm": wasm}) as address:
        page.goto(f"{address}{FOX}?fox=1&home=12")
        expect(page.locator(".db-answer .db-fraction")).to_have_text("4765/7776")
        page.get_by_text("Teach with these rules").click()
        with page.expect_download(timeout=120_000) as saved:
            page.get_by_role("button", name="Board", exact=True).click()
        assert saved.value.path().read_bytes().startswith(b"%PDF")
        cell = page.locator(".db-cell").first
        cell.get_by_role("button", name="Edit").click()
        cell.get_by_role("textbox").fill("6 * 7 * 101")
        cell.get_by_role("button", name="Run").click()
        expect(cell).to_contain_text("4242")
        page.goto(f"{address}notebooks/class-results.html?count_numbat=20&count_fox=80")
        expect(page.locator(".db-headline")).to_have_text("Very surprising.")


@pytest.mark.repeats
@pytest.mark.parametrize(
    ("file", "reply", "said"),
    [
        ("pyodide.asm.wasm", {"body": "no program"}, "could not start in this browser"),
        (
            "pyodide.asm.wasm",
            {"body": "<p>Blocked by your school", "content_type": "text/html"},
            "a web page came in place of pyodide.asm.wasm",
        ),
        ("panel/panel.js", {"body": "", "content_type": "text/plain"}, "could not start"),
        ("panel/share.js", {"body": "a b", "content_type": "text/javascript"}, "a newer browser"),
    ],
)
def test_a_spoilt_file_is_reported_and_javascript_is_not_blamed(address, page, file, reply, said):
    page.context.route(f"**/{file}", lambda route: route.fulfill(**reply))
    page.goto(f"{address}{FOX}?home=12")
    expect(page.locator(".db-panel").get_by_text(said)).to_be_visible()
    expect(page.locator(".db-panel")).not_to_contain_text("needs JavaScript")


def test_what_every_page_imports_comes_compiled(site):
    with ZipFile(site / "_static/pyodide/python_stdlib.zip") as library:
        assert {"typing.pyc", "fractions.pyc", "calendar.py"} <= set(library.namelist())


def test_no_link_offers_the_wrong_rules_while_the_panel_starts(address, page):
    held = []
    page.route("**/panel/panel.js", lambda route: held.append(route))
    with page.expect_request("**/panel/panel.js"):
        page.goto(f"{address}{FOX}?home=12", wait_until="commit")
    link = page.locator(".db-results-link")
    expect(page.locator(".db-panel")).to_contain_text("Starting…")
    assert link.get_attribute("href") is None
    page.unroute_all()
    expect(link).to_have_attribute("href", re.compile("home=12"))


# Who made each file under `_static` that is not ours, by the start of its path.
MAKERS = {
    "MathJax": "mathjax.js",
    "Pyodide": "pyodide/",
    "SymPy": "panel/sympy.zip",
    "openpyxl": "panel/openpyxl.zip",
    "Beautiful Soup": "panel/bs4.zip",
    "typst.ts": "typst/compiler.",
    "DOMPurify": "dompurify/",
    "Source Sans Pro": "(fonts|typst)/SourceSansPro",
    "Source Serif Pro": "fonts/SourceSerifPro",
    "DejaVu Sans": "typst/DejaVu",
    "Sphinx": r"basic.css|doc|file.png|language_data|minus.png|plus.png|searchtools|sphinx_high",
    "PyData Sphinx Theme": r"(scripts|styles)/pydata|styles/theme.css|webpack-macros",
    "Sphinx Book Theme": r"(scripts|styles)/sphinx-book|images/|locales/|sbt-",
    "Bootstrap and Popper": "scripts/bootstrap",
    "Font Awesome Free": "(scripts|vendor)/fontawesome",
    "MyST-NB": "mystnb",
    "Pygments": "pygments.css",
    "sphinx-copybutton": "copy-?button|check-solid",
    "clipboard.js": "clipboard",
    "sphinx-design": "sphinx-design|design-tabs",
    "sphinx-thebe": "sphinx-thebe|play-solid",
    "sphinx-togglebutton": "togglebutton",
}


def test_every_file_from_elsewhere_has_its_licence_in_the_site(site):
    ours = delivery.files_in(licences.ROOT / "book/_static")
    ours |= {"panel/dicebook.zip", "search/sections.js"}
    theirs = delivery.files_in(site / "_static") - ours
    assert [name for name in theirs if not re.match("|".join(MAKERS.values()), name)] == []
    listed, page = licences.software(), (site / "book/licences.html").read_text("utf-8")
    assert MAKERS.keys() <= listed.keys()
    for software in listed.values():
        text = (site / software.address).read_text("utf-8-sig")
        assert software.address in page and software.source in text and "<<" not in text
        assert re.search(r"(?i)\bas\s+is\b", text), software.name  # every one disclaims warranty


def test_typsts_notice_goes_with_its_compiler(site):
    notice = (licences.ROOT / "book/typst-NOTICE.txt").read_text("utf-8").strip()
    assert notice in (site / licences.software()["typst.ts"].address).read_text("utf-8-sig")
