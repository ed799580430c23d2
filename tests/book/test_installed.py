"""The wheel, installed outside the checkout in as awkward a place as we can think of.

One build there serves twice: as a teacher's edition, and as the recipe for adding a game in
docs/architecture.md.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import urllib.request
import venv
from zipfile import ZipFile

import nbformat
import pytest
import yaml
from playwright.sync_api import expect

from dicebook.publish import assets, delivery
from dicebook.publish.server import server
from dicebook.publish.sources import ROOT

pytestmark = pytest.mark.xdist_group("installed")  # they share one build, and run in order

# The games are small and are seldom simulated, so that the build is quick.
RULES = """
fox-and-numbat: {fox: 1, home: 12}
horsies: {preset: differences, games: 100, longest_lane: 3}
shut-the-box: {tiles: 4, rows: 2, games: 100}
is-it-fair: {games: 100}
snakes-and-ladders: {preset: small-board, games: 100}
pig: {target: 20, games: 100}
river-crossing: {dice: d4+d6, counters: [3, 5, 5, 9], rival: [4, 5, 6, 7], games: 100}
your-own-game: {squares: 10, jumps: "2:7"}
classroom-race: {track: 5, difference_track: 4, longest_lane: 5}
shop-sets: {lanes: 2}
your-own-game-2: {target: 10}
sixes: {run: 3}
my games/Dé.py: {out: 8}
"""
SIXES = """
from dicebook import Game, dice, rule


class Sixes(Game):
    "Roll until you have enough sixes in a row."

    run: int = rule(2, help="Sixes needed in a row.", low=1, high=9)

    def start(self):
        return 0

    def rolls(self, run):
        return dice.totals("d6") if run < self.run else {}

    def move(self, run, roll):
        return run + 1 if roll == 6 else 0
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    out = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", out], cwd=ROOT, check=True
    )
    return out / assets.WHEEL


class Installed:
    """A new environment that borrows this one's libraries, but not its dicebook."""

    def __init__(self, folder, wheel):
        self.folder = folder
        venv.create(folder / "env")
        paths = sysconfig.get_paths("venv", {"base": folder / "env", "platbase": folder / "env"})
        self.library = folder / paths["purelib"]
        self.python = shutil.which("python", path=paths["scripts"])
        (self.library / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
        pip = [
            self.python,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--no-index",
            "--ignore-installed",
        ]
        subprocess.run([*pip, wheel], check=True)
        self.command = shutil.which("dicebook", path=paths["scripts"])
        rival = {"argv": ["no-such-python"], "display_name": "Rival", "language": "python"}
        delivery.write(folder, {"kernels/python3/kernel.json": json.dumps(rival).encode()})
        self.env = os.environ | {"LANG": "C", "LC_ALL": "C", "JUPYTER_PATH": str(folder)}

    def __call__(self, *args):
        return subprocess.run(
            [self.command, *args], cwd=self.folder, env=self.env, capture_output=True, check=False
        )


@pytest.fixture(scope="module")
def installed(tmp_path_factory, wheel):
    folder = tmp_path_factory.mktemp("outside") / "Année {8} maths"
    folder.mkdir()
    return Installed(folder, wheel)


def test_the_sites_wheel_holds_what_the_real_one_does(wheel, site):
    with ZipFile(wheel) as real, ZipFile(site / "downloads" / assets.WHEEL) as ours:
        assert sorted(real.namelist()) == sorted(ours.namelist())
        assert [name for name in real.namelist() if real.read(name) != ours.read(name)] == []


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("solve horsies", b"11.88%"),
        ("sweep shut-the-box tiles 8..9 --csv s.csv --chart s.svg", b"7.14%"),
        ("advise --open 12347 --roll 7", b"best"),
        ("check fox-and-numbat --count numbat 68 --count fox 32", b"Not surprising"),
        ("handout shut-the-box --paper Letter", b"strategy-card.pdf"),
        ("run class-results", b"class-results.html"),
    ],
)
def test_a_command_works_outside_the_checkout(installed, command, said):
    ran = installed(*command.split())
    assert ran.returncode == 0 and said in ran.stdout, ran.stderr


def add_a_game(package):
    (package / "games/sixes.py").write_text(SIXES, encoding="utf-8")
    registry = package / "games/listed.py"
    imports = "from dicebook.games.sixes import Sixes"
    listed = registry.read_text("utf-8").replace("\nLISTED", f"{imports}\nLISTED")
    registry.write_text(listed.replace("\n]\n", 'Listed(Sixes, "sixes")]\n'), encoding="utf-8")


@pytest.fixture(scope="module")
def html(installed, craps_code):
    add_a_game(installed.library / "dicebook")
    delivery.write(installed.folder, {"my games/Dé.py": craps_code.encode()})
    delivery.write(installed.folder, {"rules.yml": RULES.encode(), "_build/html/CNAME": b"mine"})
    ran = installed("build", "-f", "rules.yml")
    assert ran.returncode == 0 and b"Wrote" in ran.stdout, ran.stderr
    return installed.folder / "_build/html"


def test_a_class_that_is_listed_is_a_game_of_the_book(installed, html):
    assert b"42.00" in installed("solve", "sixes").stdout
    assert b"258.00" in installed("sweep", "sixes", "run", "1..3").stdout
    assert b"from 1 to 9" in installed("run", "sixes", "-p", "run", "0").stderr
    assert b"only one" in installed("check", "sixes", "--count", "won", "1").stderr
    assert b"takes 258.00 rolls" in (html / "notebooks/sixes.html").read_bytes()
    assert b"Sixes needed in a row" in (html / "book/parameters.html").read_bytes()
    assert b'href="../notebooks/sixes.html"' in (html / "book/index.html").read_bytes()


def test_a_readers_game_has_a_chapter_handouts_and_a_live_panel_in_an_edition(html, browser):
    with server(html, "127.0.0.1", 0) as running, browser.new_context() as context:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{running.server_port}/book/index.html")
        page.locator("article").get_by_role("link", name="Craps").click()
        expect(page.locator("#result-answer")).to_contain_text("767/1296")
        sheet = page.locator("article a[href$='worksheet.pdf']").first
        assert context.request.get(sheet.evaluate("a => a.href")).body().startswith(b"%PDF")
        page.get_by_text("Try your own rules").click()
        page.get_by_label("Out", exact=True).fill("7")
        expect(page.locator(".db-game .db-answer")).to_contain_text("244/495")
        running.shutdown()


def test_an_editions_buttons_play_its_own_races_and_a_link_plays_the_same_anywhere(html, browser):
    with server(html, "127.0.0.1", 0) as running, browser.new_context() as context:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        context.route("**/worker.js", lambda route: route.abort())  # the form needs no Python
        page = context.new_page()
        address = f"http://127.0.0.1:{running.server_port}/notebooks/class-results.html"
        page.goto(f"{address}?game=horsies&preset=differences")
        lanes, race = page.locator("[name=lanes]"), page.get_by_role("button", name="Difference")
        expect(race).to_be_enabled()
        expect(lanes).to_have_value("6")
        expect(race).to_have_attribute("aria-pressed", "false")
        race.click()
        expect(lanes).to_have_value("4")
        expect(race).to_have_attribute("aria-pressed", "true")
        page.get_by_role("button", name="Classroom race").click()
        expect(lanes).to_have_value("5")
        running.shutdown()


@pytest.mark.release
def test_a_teachers_edition_builds_serves_and_outlives_a_failed_build(installed, html):
    good = {name: (html / name).read_bytes() for name in delivery.files_in(html)}
    for page in ("notebooks/fox-and-numbat", "book/index", "book/lesson-fox-and-numbat"):
        assert b"61.28%" in good[f"{page}.html"] and b"66.18%" not in good[f"{page}.html"]
    assert b"66.18%" in good["notebooks/fox-and-numbat-published.html"] and good["CNAME"] == b"mine"
    for page in ("book/lesson-fox-and-numbat", "notebooks/fox-and-numbat"):
        assert b"results.html?game=fox-and-numbat&amp;preset=anthony" in good[f"{page}.html"]
    lesson = good["book/lesson-horsies.html"].decode().partition("<article")[2]
    assert "each difference" in lesson and "noting the scratches" not in lesson
    assert "preset=standard&amp;lanes=5" in good["book/lesson-classroom-race.html"].decode()
    tested = 'tested against <b class="db-rules">the preset “Doctor Anthony'
    assert tested in good["notebooks/class-results.html"].decode()
    assert b"FoxAndNumbat(fox=1, home=12)" in good["_sources/notebooks/fox-and-numbat.ipynb"]

    command = [installed.command, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=installed.folder, stdout=subprocess.PIPE) as serving:
        try:
            address = serving.stdout.readline().decode().split()[4]
            assert address.startswith("http://127.0.0.1:")
            assert urllib.request.urlopen(f"{address}CNAME").read() == b"mine"
        finally:
            serving.terminate()

    # Swap the installed book for one of a single page, and break it in two ways.
    book = installed.library / "dicebook/_book"
    toc = {
        "format": "jb-book",
        "root": "book/glossary",
        "parts": [{"chapters": [{"file": "notebooks/bad"}]}],
    }
    (book / "_toc.yml").write_text(yaml.safe_dump(toc), encoding="utf-8")
    for cell in (
        nbformat.v4.new_code_cell("1 / 0"),
        nbformat.v4.new_markdown_cell("# A\n[b](lost.md)"),
    ):
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), book / "notebooks/bad.ipynb")
        ran = installed("build")
        assert ran.returncode == 1 and b"bad.ipynb" in ran.stderr and b"Traceback" not in ran.stderr
        assert {name: (html / name).read_bytes() for name in delivery.files_in(html)} == good
