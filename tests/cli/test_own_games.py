"""The commands, given the file of a reader's game."""

import csv
import json
import re
import sys

import pytest


@pytest.fixture
def craps(tmp_path, monkeypatch, craps_code):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "craps.py").write_text(craps_code, encoding="utf-8")
    return tmp_path / "craps.py"


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), encoding="utf-8")


def test_solve_prints_json_and_nothing_else_even_if_the_game_prints(dicebook, craps):
    edit(craps, 'return "first roll"', 'return print("debugging") or "first roll"')
    ran = dicebook("solve", craps, "--json")
    assert json.loads(ran.out) == {
        "game": "craps",
        "parameters": {"out": 7},
        "results": {
            "outcomes": {"won": "244/495", "lost": "251/495"},
            "mean_rolls": "557/165",
            "median_rolls": 2,
        },
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_however_an_editor_saved_it(dicebook, craps, encoding):
    code = craps.read_text("utf-8").replace('"won"', '"gagné"').replace("\n", "\r\n")
    craps.write_bytes(code.encode(encoding))
    assert "gagné    49.29%" in dicebook("solve", "craps.py").out


@pytest.mark.parametrize("text", ["out: 8\nseed: 1", "craps: {out: 8}\nhorsies: {players: 3}"])
def test_a_parameter_file_serves_with_or_without_sections(dicebook, craps, text):
    craps.with_name("rules.yml").write_text(text, encoding="utf-8")
    assert "767/1296" in dicebook("solve", craps, "-f", "rules.yml").out


def test_sweep_has_a_column_for_each_outcome(dicebook, craps):
    assert dicebook("sweep", craps, "out", "6..8", "--csv", "s.csv", "--chart", "s.svg").status == 0
    rows = list(csv.DictReader(craps.with_name("s.csv").read_text("utf-8").splitlines()))
    assert [row["outcomes_won_exact"] for row in rows] == [" 767/1296", " 244/495", " 767/1296"]


@pytest.mark.parametrize(
    ("won", "lost", "sheet"),
    [
        ("won", "lost", "Group,Wins,Losses\nAsh,3,5\nElm,4,1"),
        ("Attacker wins", "Defender wins", "Group,attacker,DEFENDER WINS\nAsh,3,5\nElm,4,1"),
        ("Player 1 wins", "Player 2 wins", "Group,Player 1 wins,player 2 wins\nAsh,3,5\nElm,4,1"),
        ("5 points", "no points", "Outcome,Count\n5 points,7\nNo points,6"),
        ("first", "left", "Outcome,Count\nFirst,7\nLeft,6"),
        ("first", "left", "Outcome\n" + "first\n" * 6 + "left\n" * 6 + "first"),
        ("1", "-1", "Outcome,Count\n1,7\n-1,6"),
    ],
)
def test_check_reads_a_class_sheet_by_the_games_own_outcomes(dicebook, craps, won, lost, sheet):
    edit(craps, '"won"', repr(won))
    edit(craps, '"lost"', repr(lost))
    craps.with_name("class.csv").write_text(sheet, encoding="utf-8")
    ran = dicebook("check", craps, "class.csv", "--json")
    assert json.loads(ran.out or "{}").get("results", {}).get("counts") == {won: 7, lost: 6}, (
        ran.err
    )


def test_handout_names_its_sheets_after_the_file(dicebook, craps):
    assert dicebook("handout", craps, "-p", "out", "8", "--out", "sheets").status == 0
    (worksheet,) = craps.with_name("sheets").glob("*-worksheet.pdf")
    assert worksheet.name.startswith("craps-") and worksheet.name.endswith("-8-worksheet.pdf")


def test_a_mistake_is_one_short_message(dicebook, craps):
    edit(craps, "self.out else", "self.typo else")
    ran = dicebook("solve", "craps.py")
    assert ran.status == 2 and ran.err.startswith("Error: move(4, 2) failed. AttributeError")
    assert ran.err.splitlines()[1].startswith("craps.py, line 20: return")


def test_a_game_that_never_ends_gets_its_long_run(dicebook, craps):
    step = 'START = "dry"\ndef step(day): return [("dry", 3), ("wet", 1)]'
    craps.write_text(step, encoding="utf-8")
    assert re.search(r"dry\D*75\.00%\D*3/4", dicebook("solve", craps).out)
    results = json.loads(dicebook("solve", craps, "--json").out)["results"]
    assert results == {"outcomes": {}, "mean_rolls": "inf", "median_rolls": "inf"}
    assert "nothing to count" in dicebook("check", craps, "--count", "dry", "3").err


@pytest.mark.parametrize("name", ["my game", "21.py", "dice", "game", "class", "Été"])
def test_new_writes_a_game_that_works_and_never_over_a_file(dicebook, craps, name):
    path = craps.with_name(f"{name.removesuffix('.py')}.py")
    assert dicebook("new", name).status == 0
    assert "16807/46656" in dicebook("solve", path, "-p", "finish", "6").out
    path.write_text("mine", encoding="utf-8")
    assert dicebook("new", name).status == 2 and path.read_text("utf-8") == "mine"


GAMBLE = """from dicebook import Choice, Game, dice
class Gamble(Game):
    name: str = "a"
    def start(self): return Choice({"bet": "rolling", "leave": -1})
    def rolls(self, state): return dice.totals("d2") if state == "rolling" else {}
    def move(self, state, roll): return roll * len(self.name)
    def payoff(self, end): return end
"""


def test_an_outcome_of_worse_play_is_not_called_impossible(dicebook, craps):
    craps.write_text(GAMBLE, encoding="utf-8")
    said = dicebook("check", craps, "--count", "-1", "3", "--count", "1", "5").out
    assert "Other moves were played." in said and "mpossible" not in said


def test_a_sweep_charts_the_payoff_and_keeps_its_values_as_text(dicebook, craps):
    craps.write_text(GAMBLE, encoding="utf-8")
    dicebook("sweep", craps, "name", "=1+1", "1/6", "-2..-1", "--csv", "s.csv", "--chart", "s.svg")
    rows = csv.DictReader(craps.with_name("s.csv").read_text("utf-8").splitlines())
    assert [row["name"] for row in rows] == [" =1+1", " 1/6", "-2", "-1"]
    assert "Unknown option '--cvs'" in dicebook("sweep", craps, "name", "a", "--cvs", "s.csv").err
    assert "Mean score" in craps.with_name("s.svg").read_text("utf-8")


def test_a_game_with_one_outcome_is_checked_by_its_lengths(dicebook, craps):
    step = 'START = 0\ndef step(n): return [] if n else [(0, 5), ("six", 1)]'
    craps.write_text(step, encoding="utf-8")
    assert "give the lengths" in dicebook("check", craps, "--count", "won", "3").err
    assert "6.00" in dicebook("check", craps, "--lengths", "2 9").out
