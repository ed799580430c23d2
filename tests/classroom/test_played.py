"""A tally's CSV names its rules, and is never judged by others without a word."""

import json
import re
from base64 import b64encode
from pathlib import Path

import pytest

from dicebook.browser.class_results import respond
from dicebook.classroom.played import notes_in
from dicebook.classroom.reader.files import sheets_in
from dicebook.games.listed import GAMES

# The very words of releases 0.2.0 and 0.3.0, which teachers have in their files.
SAVED = [
    ("fox-and-numbat", "the standard rules", {}),
    ("horsies", "the preset “Difference race”", {"preset": "differences"}),
]
for file in sorted(Path(__file__).parent.glob("samples/rules-*.json")):
    SAVED += json.loads(file.read_text("utf-8"))


def tally(words):
    rows = ["Group,numbat,fox,Name", "Group 1,7,3,", "Group 2,6,4,", "Total,13,7"]
    return "\r\n".join([*rows, f'"Note: played by {words}"', ""]).encode("utf-8-sig")


@pytest.mark.parametrize(("game", "words", "values"), SAVED)
def test_the_rules_of_a_saved_tally_are_read(game, words, values):
    kind = GAMES[game].rules
    (note,) = notes_in(sheets_in(tally(words)), GAMES[game])
    assert note.rules.in_use() == kind.read(values).in_use()


def test_the_brackets_give_the_rules_whatever_the_words_and_only_for_their_own_game():
    sheets = sheets_in(tally("labels that have changed [game=pig&target=30&dice=2d6]"))
    (ours,), (theirs,) = (notes_in(sheets, GAMES[game]) for game in ("pig", "snakes-and-ladders"))
    assert ours.rules.changed() == {"target": "30", "dice": "2d6"} and theirs.rules is None


def test_the_command_goes_by_the_files_rules_unless_it_is_given_others(dicebook, tmp_path):
    (file := tmp_path / "tally.csv").write_bytes(tally("changed rules (Home is on: 12)"))

    def home(*flags):
        ran = dicebook("check", "fox-and-numbat", file, *flags, "--json")
        return json.loads(ran.out)["parameters"]["home"]

    assert home() == home("-p", "home", 12) == 12
    assert re.search(r"rules.*line 5\b", dicebook("check", "fox-and-numbat", file).out)
    asked = dicebook("check", "fox-and-numbat", file, "--preset", "standard")
    assert asked.status == 2 and "Home is on: 12" in asked.err and '--skip "line 5"' in asked.err
    assert home("--preset", "standard", "--skip", "line 5") == 13


def test_rules_that_cannot_be_read_are_asked_about(dicebook, tmp_path):
    (file := tmp_path / "tally.csv").write_bytes(tally("our own rules"))
    asked = dicebook("check", "fox-and-numbat", file)
    assert asked.status == 2 and "'our own rules'" in asked.err


def test_the_page_asks_and_either_answer_gives_a_report():
    file = b64encode(tally("changed rules (Home is on: 12)")).decode()
    request = {"game": "fox-and-numbat", "values": {}, "file": file}

    def reply(**more):
        return json.loads(respond(json.dumps(request | more)))

    assert "report" not in reply()
    theirs, mine = reply()["question"]["answers"]
    request["accepted"] = reply(kept=mine["kept"])["sheet"]["sentence"]
    assert re.search(r"2 groups\D+20 games\D+13\D+numbat\D+7\D+fox", request["accepted"])
    assert "Home is on: 12" in reply(values=theirs["rules"])["report"]
    assert "Home is on: 13" in reply(kept=mine["kept"])["report"]
    assert "question" in reply(kept=mine["kept"], values={"home": 14})


@pytest.mark.parametrize("brackets", ["", " [game=snakes-and-ladders]"])
@pytest.mark.parametrize("total", ["", "Total,130,6/"])
def test_a_tally_or_a_filled_blank_sheet_needs_no_question(read, brackets, total):
    rows = "Group,first,second,Name/Group 1,1,1,Example/Group 2,9,2,Total/Group 3,120,3,/Group 4,,,"
    outcomes = (
        GAMES["snakes-and-ladders"].solve(GAMES["snakes-and-ladders"].rules()).known_outcomes()
    )
    sheet = f"{rows}/{total}Note: played by the standard rules{brackets}"
    assert read(sheet, outcomes).counts == {"first": 130, "second": 6}
