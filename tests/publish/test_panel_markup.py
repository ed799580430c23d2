"""A chapter's panel as it is built, before any script has run."""

from bs4 import BeautifulSoup

from dicebook.games import source
from dicebook.games.listed import GAMES, readers
from dicebook.publish.panels import panel

TOSS = """from dicebook import Game
class Toss(Game):
    def start(self): return "in the air"
    def rolls(self, at): return {"heads": 1, "tails": 1} if at == "in the air" else {}
    def move(self, at, roll): return roll
"""


def built(name, **values):
    rules = {name: GAMES[name].rules(**values)}
    return BeautifulSoup(panel(name, rules, {}, runtime=True), "html.parser").div


def test_an_editions_chapter_has_its_own_board_and_expects_its_own_rules():
    chapter = built("fox-and-numbat", home=20)
    assert "20" in chapter.select_one(".db-stage svg").text
    assert "db-differs" not in chapter["class"] and "Home is on: 20" in chapter["data-expected"]
    assert chapter.select(".db-hide-odds[checked]") and not chapter.select("details[open]")


def test_a_general_chapter_hides_no_odds_and_offers_no_rules_or_board_that_it_lacks(monkeypatch):
    monkeypatch.setitem(GAMES, "toss", readers(source.load(TOSS, "toss.py")))
    chapter = built("toss")
    assert chapter.select_one(".db-stage").text == "In the air"
    assert chapter.select_one(".db-change > summary").text == "The answer"
    assert not chapter.select(".db-hide-odds[checked], [href='#figure-board']")
    assert "db-has-board" not in chapter["class"]
