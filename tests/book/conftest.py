import os
import re
import shutil
import subprocess
import sys
import threading
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright
from pypdf import PdfReader

from dicebook.publish.server import server

expect.set_options(timeout=60_000)

# So that Python, which takes seconds to start, starts only when a test asks something of it.
SAVE_DATA = """Object.defineProperty(
    navigator.connection ?? {}, "saveData", {value: true, configurable: true})"""
# A test's Python is gone before optimised WebAssembly repays the third of its start that it costs.
SHORT_LIVED = ["--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]  # or else one is emulated


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site. Set DICEBOOK_TEST_SITE to an html folder to test one that exists."""
    if "DICEBOOK_TEST_SITE" in os.environ:
        return Path(os.environ["DICEBOOK_TEST_SITE"]).resolve()
    out = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "dicebook", "build", "--out", out], check=True)
    return out / "html"


@pytest.fixture(scope="session")
def address(site):
    """The site served under a subpath, as on GitHub Pages."""
    with server(site.parent, "127.0.0.1", 0) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/{site.name}/"
        running.shutdown()


@pytest.fixture(scope="module")
def browser(missing, pytestconfig):
    """In `make test` it is tuned for short visits. Otherwise it runs as a reader's does."""
    args = SHORT_LIVED + NO_GPU if pytestconfig.getoption("markexpr") == "not release" else []
    # The shell is the same engine without the windows, and opens a page in half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = [{"executable_path": path} for path in map(shutil.which, names) if path]
    with sync_playwright() as playwright:
        for choice in (*installed, {"channel": "chrome"}, {}):
            try:
                launched = playwright.chromium.launch(**choice, args=args)
            except Error:
                continue
            yield launched
            launched.close()
            return
    missing("Chromium or Chrome (try: playwright install chromium)")


@pytest.fixture(scope="session")
def sheets_of_text():
    """Print a page with its pictures and formulas left blank: their curves are slow to read."""

    def sheets(page, **options):
        page.add_style_tag(content="article :is(img, mjx-container > svg) { visibility: hidden }")
        return PdfReader(BytesIO(page.pdf(**options))).pages

    return sheets


@pytest.fixture
def visit(browser, address, site):
    """Open a page. Any script error or request to another host fails the test."""
    contexts, problems = [], []
    outside = re.compile(f"^(?!{re.escape(address)}|{re.escape(site.as_uri())})")

    def gate(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(path, *, from_disk=False, block=None, **options):
        contexts.append(context := browser.new_context(**options))
        context.route(outside, gate)
        context.add_init_script(SAVE_DATA)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        if block:
            context.route(block, lambda route: route.abort())
        else:
            page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.goto(f"{site.as_uri()}/{path}" if from_disk else address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
