import csv
import json
import os
import re
import runpy
import shutil
import signal
import warnings
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from dicebook import Choice, Game
from dicebook.browser.panel import respond
from dicebook.cli import main
from dicebook.games.lessons import plain
from dicebook.teach.lesson import timetable
from dicebook.teach.sheets import LEVELS

EXAMPLES = int(os.environ.get("DICEBOOK_TEST_EXAMPLES", "60"))  # `make release` asks for more
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=EXAMPLES)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before -m picks the tests
def pytest_collection_modifyitems(items):
    """Where a test `repeats`, the first case of each kind always runs, and the rest on release."""
    seen = set()
    for item in items:
        if repeats := item.get_closest_marker("repeats"):
            kind = repeats.kwargs.get("kind", lambda case: None)(item.callspec.params)
            if (item.function, kind) in seen:
                item.add_marker("release")
            seen.add((item.function, kind))


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def dicebook(capsys):
    """Run the command in this process."""

    def run(*args):
        status = main([str(arg) for arg in args])
        return Ran(status, *capsys.readouterr())

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture(scope="session")
def missing():
    """Skip loudly for want of a program; in CI, fail."""

    def give_up(what):
        if os.environ.get("CI"):
            pytest.fail(f"CI needs {what}.")
        warnings.warn(f"TESTS SKIPPED: they need {what}.", stacklevel=1)
        pytest.skip(f"needs {what}")

    return give_up


@pytest.fixture(scope="session")
def npm(missing):
    return shutil.which("npm") or missing("npm")


@pytest.fixture(scope="session")
def games():
    """The classes in `sample_games.py`, by name."""
    return runpy.run_path(str(Path(__file__).with_name("sample_games.py")))


@pytest.fixture(scope="session")
def examples():
    """The folder of well-known games."""
    return Path(__file__).parents[1] / "benchmarks/games"


@pytest.fixture(scope="session")
def example(examples):
    """One of those games, by its file and its class."""
    return lambda file, name: runpy.run_path(str(examples / f"{file}.py"))[name]


@pytest.fixture(scope="session")
def craps_code(games):
    """A file with one game in it."""
    return Path(games["__file__"]).read_text("utf-8").partition("class StickOrTwist")[0]


@st.composite
def _tables(draw, choices, opponent=False):
    squares = range(draw(st.integers(1, 5)))
    states = st.sampled_from([*squares, "a0", "a1", "b1", "b3", "c0"])
    after = states
    if choices:
        whose = st.booleans() if opponent else st.just(False)

        def choice(options):
            labelled = st.dictionaries(st.sampled_from("xyz"), options, min_size=1)
            return st.builds(Choice, labelled, whose)

        after = states | choice(states | choice(states))
    ways = st.integers(1, 4) | st.just(Fraction(1, 3))
    rolls = st.dictionaries(st.integers(1, 4), st.tuples(ways, after), min_size=1)
    return draw(st.just(0) | after), {square: draw(rolls) for square in squares}


@pytest.fixture(scope="session")
def tables():
    """A strategy for random games: a start, and for each square `{roll: (ways, what follows)}`."""
    return _tables


@pytest.fixture(scope="session")
def as_game():
    """The game of such a table. An ending is its outcome's letter, and then its payoff."""

    def make(first, table, paid=True):
        class Listed(Game):
            __module__ = "dicebook.random"  # as in the book's games, it is no mistake to be endless

            def start(self):
                return first

            def rolls(self, state):
                return {roll: ways for roll, (ways, _) in table.get(state, {}).items()}

            def move(self, state, roll):
                return table[state][roll][1]

            def describe(self, state):
                return state[0] if isinstance(state, str) else f"square {state}"

        class Paid(Listed):
            __module__ = Listed.__module__

            def payoff(self, end):
                return int(end[1])

        return Paid if paid else Listed

    return make


@pytest.fixture(scope="session")
def ask():
    """Send a request as the panel does."""

    def send(game, do, values=None, odds=True, **more):
        request = {"game": game, "do": do, "values": values or {}, "odds": odds} | more
        return json.loads(respond(json.dumps(request)))

    return send


@pytest.fixture(scope="session")
def pig_turn():
    """One turn of Pig with a real die, by a player who holds at a total."""

    def banked(random, hold_at):
        total = 0
        while total < hold_at:
            if (face := random.randint(1, 6)) == 1:
                return 0
            total += face
        return total

    return banked


def _said(block):
    parts = [getattr(block, "text", "") + "".join(run.text for run in getattr(block, "runs", ()))]
    inner = [*getattr(block, "items", ()), *getattr(block, "rows", ())]
    return " ".join(" ".join([*parts, *(_said(each) for row in inner for each in row)]).split())


@pytest.fixture(scope="session")
def says():
    """All the words in a handout's `Document`."""
    return lambda document: " ".join(filter(None, map(_said, document.blocks)))


NONSENSE = re.compile(
    r"[\ufdd0-\ufdd2^]|\bNone\b(?! is)|\b(inf|nan|none)\b[.,]|Fraction|\{panel"
    r"| [,.](?!\d)|\.\.(?!\d)"
    r"|(?<![\d,.])\b1 (ways|rolls|turns|games|races|counters|points|spaces|times|pairs|rules)\b"
)
TWICE = re.compile(r"\b([a-z]+ (?:of )?-?\d+),? (?:and|or) (?:a )?\1\b(?!\d)|horses (\d+) and \2\b")
SUMS = re.compile(
    r"(?:^|(?<=[a-z:,] )|(?<=\. ))(\(*−?\d[\d,./()+−×÷ ]*[+−×÷][\d,./()+−×÷ ]+) = "
    r"(−?\d[\d,]*(?:\.\d+)?%?)(?: \((-?\d+/\d+)\)|(?![\dm]|\.\d))"
)


@pytest.fixture(scope="session")
def makes_sense(says):
    """Go through a game's handouts with a pencil. It returns how many sums it checked."""

    def check(handouts):
        lesson = handouts.lesson
        sheets = [handouts.document("worksheet", level) for level in LEVELS]
        others = (handouts.document(kind, "extension") for kind in handouts.kinds[1:])
        for text in map(says, [*sheets, *(each for each in others if "card" not in each.file)]):
            assert not (found := NONSENSE.search(text)), text[found.start() - 60 : found.end() + 20]
        assert not any(re.search("(?i)support|extension", says(s) + s.title) for s in sheets)
        questions, checked = [*lesson.questions, *lesson.further], 0
        assert lesson.further and len({question.ask for question in questions}) == len(questions)
        for question in questions:
            assert not TWICE.search(question.ask), question.ask
            assert all(len(set(map(len, table.rows))) == 1 for table in question.tables)
            key = re.sub(r" \(roll .*?\)", "", plain(f"{question.working}\n{question.answer}"))
            assert re.search(r"\w", key), question.ask
            for sums, rounded, exact in SUMS.findall(key.replace("\n", " ")):
                python = re.sub(r"[\d.]+", r"Fraction('\g<0>')", sums.replace(",", ""))
                value = eval(python.translate(str.maketrans("×÷−", "*/-")), {"Fraction": Fraction})
                stated = float(rounded.rstrip("%").replace(",", "").replace("−", "-"))
                assert value * (100 if "%" in rounded else 1) == pytest.approx(stated, abs=0.006), (
                    key
                )
                assert not exact or value == Fraction(exact), key
                checked += 1
        named = " ".join(name for _, name, _ in timetable(lesson))
        numbers = list(map(int, re.findall(r"\d+", named)))
        assert numbers == sorted(set(numbers)) and numbers[-1] == len(lesson.questions)
        return checked

    return check


class Shown:
    """All that a notebook would have shown. Tables and charts are found by their names."""

    def __init__(self):
        self.prose = []
        self.markup = ""
        self.tables = {}  # the rows of each one's CSV, headings first
        self.csv = {}
        self.html = {}
        self.charts = {}  # each one's matplotlib figure
        self.alts = {}
        self.notes = {}  # for the code that makes the page
        self.last_figure = None

    def display(self, data, metadata=None):
        if "text/markdown" in data:
            self.prose.append(data["text/markdown"])
            return
        if data == {"text/plain": ""}:
            self.notes |= metadata
            return
        if "dicebook" not in metadata:  # the parts of a described game's chapter write HTML
            self.prose.append(data["text/plain"])
            self.markup += data["text/html"]
            return
        about = metadata["dicebook"]
        name = about["name"]
        if "csv" in about:
            rows = csv.reader(about["csv"].splitlines())
            self.tables[name] = [[cell.strip() for cell in row] for row in rows]
            self.csv[name] = about["csv"]
            self.html[name] = data["text/html"]
        else:
            self.charts[name] = self.last_figure
            self.alts[name] = about["alt"]

    def rows(self, name):
        """A table's rows, each by its headings."""
        headings, *rows = self.tables[name]
        return [dict(zip(headings, row, strict=True)) for row in rows]

    def axes(self, name):
        return self.charts[name].axes[0]

    def bars(self, name, panel=0, series=0):
        """The height of each upright bar, by the whole number that it stands at."""
        bars = self.charts[name].axes[panel].containers[series]
        return {round(bar.get_center()[0]): bar.get_height() for bar in bars}


@pytest.fixture
def shown(monkeypatch):
    record, savefig = Shown(), Figure.savefig

    def keep_and_save(figure, *args, **options):
        record.last_figure = figure
        savefig(figure, *args, **options)

    monkeypatch.setattr(Figure, "savefig", keep_and_save)
    for module in ("figures", "page", "passages", "tables"):
        monkeypatch.setattr(f"dicebook.show.{module}.display", record.display)
    return record
