"""A reader's game in the scratch pad, asked about as the browser does."""

import json

import pytest

from dicebook.browser import pad
from dicebook.exact import chain

RACE = '''from dicebook import Game, dice
print("loaded")
class Race(Game):
    """Land on the finish."""
    finish: int = 3
    def start(self): return 0
    def rolls(self, at): return {} if at >= self.finish else dice.totals("d2")
    def move(self, at, roll): return at + roll + 0 // (self.finish - 7)
    def describe(self, at): return "won" if at == self.finish else "lost"
'''
STEPS = "START = 0\ndef step(n):\n    print(n)\n    return [] if n else [(1, 1), (2, 3)]\n"
PLAY = {"do": "play", "seed": 1, "actions": [], "odds": True}


def run(code):
    return json.loads(pad.respond(json.dumps({"cells": [code], "game": True})))


def ask(code, values=(), **request):
    return json.loads(pad.respond(json.dumps({"code": code, "values": dict(values)} | request)))


def test_a_class_gets_its_answer_and_form_beside_what_it_prints_and_its_last_line():
    reply = run(RACE + "6 * 7")
    assert (reply["printed"], reply["value"]) == ("loaded\n", "42")
    game = reply["game"]
    assert "62.50%" in game["answer"]["html"] and "board" not in game["answer"]["handouts"]
    assert [(f["name"], f["value"]) for f in game["form"]["fields"]] == [("finish", "3")]


def test_a_request_runs_the_code_only_if_other_code_has_run_since():
    run(RACE)
    assert ask(RACE, **PLAY)["printed"] == ""
    run(STEPS)
    again = ask(RACE, do="check", counts={"won": 5, "lost": 3}, how="typed")
    assert again["printed"] == "loaded\n" and "62.50%" in again["report"]


def test_a_mistake_has_the_readers_line_whenever_it_is_found():
    reply = run(RACE.replace("= 3", "= 7"))
    assert reply["line"] == 8 and "<cell" not in reply["error"] and "game" not in reply
    assert run(RACE.replace("int = 3", "float = 3"))["line"] == 5
    said = ask(RACE, {"finish": "7"}, do="solve")["error"]
    assert said.startswith("move(0, 1) failed. ZeroDivisionError") and "\nLine 8: def move" in said
    drawn = RACE + "    def draw(self, at): return '<svg viewBox=\"0 0 9 9\"/>' * (at + 1)"
    assert "error" not in run(drawn)
    assert "\nLine 10: def draw" in ask(drawn, **PLAY | {"actions": [["roll", []]]})["error"]
    assert ask(RACE, {"finish": "x"}, do="solve")["field"] == "finish"


@pytest.mark.parametrize("last", ["", "from dicebook import Chain\nChain(START, step)"])
def test_a_step_keeps_its_tables_and_is_not_solved_again_for_its_panel(last, monkeypatch):
    reply = run(STEPS + last)
    assert reply["tables"][0]["rows"][1] == ["2", "75.00% (3/4)"] and reply["game"]
    monkeypatch.delattr(chain.Chain, "of")
    answer = ask(STEPS + last, do="solve")
    assert "75.00%" in answer["html"] and answer["printed"] == ""


def test_code_that_is_no_game_gets_no_panel():
    assert run("1 + 1") == {"value": "2", "printed": ""}
    assert "game" not in run(STEPS + "step(0)")


def test_a_library_that_a_method_imports_is_asked_for():
    assert run(RACE.replace("return 0\n", "import far_away\n"))["missing"] == "far_away"


CHECKED = RACE.replace("Game, dice", "Game, dice, rule").replace(
    "    finish: int = 3\n",
    """    finish: int = rule(3, label="Last square", help="The last square.", high=9)
    head_start: int = rule(0, label="Squares given", help="They come off the track.")
    die: int = rule(2, label="Sides of the die")
    def check(self):
        if self.head_start >= self.finish:
            raise ValueError("head_start must be below finish, whatever the die.")
""",
)


@pytest.mark.parametrize("do", ["solve", "play", "check"])
def test_a_readers_error_is_put_beside_its_field_in_the_forms_words(do):
    reply = ask(CHECKED, {"head_start": "5"}, do=do)
    assert reply["error"] == "“Squares given” must be below “Last square”, whatever the die."
    assert reply["field"] == "head_start"
    assert ask(CHECKED, {"finish": "10"}, do=do)["error"].startswith("“Last square” must be a")


def test_a_readers_code_is_told_of_names_and_help_that_repeats_its_label_is_left_out():
    assert run(CHECKED + "Race(head_start=5)")["error"].startswith("head_start must be below")
    fields = run(CHECKED)["game"]["form"]["fields"]
    assert [field["help"] for field in fields] == ["", "They come off the track.", ""]
