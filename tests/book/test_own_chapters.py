"""`dicebook run`, given the file of a reader's game, and then the notebook that it wrote."""

import sys
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup

WORDS = "It costs $5 or $10 <b>to</b> *play* {{ 1 }} [a](b)."


@pytest.fixture
def mine(tmp_path, monkeypatch, craps_code):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    code = craps_code.replace("A 7 or 11", f"{WORDS}\n\n    A 7 or 11")
    code += 'if __name__ == "__main__":\n    raise SystemExit("only for the terminal")\n'
    (tmp_path / "my game.py").write_text(code, encoding="utf-8")
    return tmp_path / "my game.py"


def page_in(folder):
    return BeautifulSoup((folder / "my game.html").read_text("utf-8"), "html.parser").main


def test_a_games_file_becomes_a_chapter_whose_notebook_can_be_edited_and_run(dicebook, mine):
    first, second = mine.with_name("first"), mine.with_name("second")
    assert (
        dicebook("run", mine.name, "-p", "out", 8, "-p", "games", 100, "--out", first).status == 0
    )
    page = page_in(first)
    assert [heading.text for heading in page.select("h1, h2")] == [
        "Craps",
        "How the game ends",
        "How long it takes",
        "Where the answer comes from",
        "The game as a Markov chain",
        "Check it by playing",
        "The game's code",
        "Cite this page",
    ]
    assert WORDS in page.text and "767/1296" in page.select_one("#result-answer").text
    assert 'dicebook run "my game.py" -p out 8 -p games 100' in page.text
    assert all((first / unquote(image["src"])).is_file() for image in page.select("img"))

    mine.unlink()  # the notebook holds the game
    path = first / "my game.ipynb"
    notebook = nbformat.read(path, 4)
    (cell,) = (cell for cell in notebook.cells if "class Craps" in cell.source)
    cell.source = cell.source.replace("(2, 3, 12)", "(2, 3, 4, 5, 6, 8, 9, 10, 12)")
    nbformat.write(notebook, path)
    assert dicebook("run", path, "-p", "games", 100, "--out", second).status == 0
    assert "22.22% (2/9)" in page_in(second).select_one("#result-answer").text

    ran = dicebook("run", path, "-p", "otu", 8, "--out", second)
    assert ran.status == 2 and "Allowed: out, games, seed" in ran.err


def test_a_mistake_that_only_the_chapter_meets_has_the_readers_line(dicebook, mine):
    code = mine.read_text("utf-8")
    drawn = code.replace("    def start", "    def draw(self, at): return 1 / 0\n    def start")
    mine.write_text(f"\n\n{drawn}", encoding="utf-8")
    line = 3 + code[: code.index("    def start")].count("\n")
    ran = dicebook("run", mine.name)
    assert ran.status == 2 and f"my game.py, line {line}: def draw" in ran.err
    assert not list(mine.parent.glob("*/*.html"))
