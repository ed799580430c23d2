"""The page's requests about a file: its corrections, and the press that accepts a reading."""

import json
import re
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.browser.class_results import respond

GROUPS = "Pair,Numbat,Fox/A,8,2/B,7,3/C,6,5/Example,1,9"


def ask(text, game="fox-and-numbat", **more):
    file = b64encode(text.replace("/", "\n").encode()).decode()
    return json.loads(respond(json.dumps({"game": game, "values": {}, "file": file} | more)))


def test_there_is_a_verdict_only_for_the_sentence_that_was_accepted():
    sheet = "Pair,Game 1,Game 2/A,0,3/B,12,0"
    first = ask(sheet, "shut-the-box")
    sentence = first["sheet"]["sentence"]
    counted = [("2", "pairs"), ("4", "games"), ("2", "won"), ("2", "lost")]
    counted += [("4", "scores"), ("0", "to")]
    assert re.findall(r"(\d+) (\w+)", sentence) == counted and "report" not in first
    assert "4 games" in ask(sheet, "shut-the-box", accepted=sentence)["report"]
    assert "report" not in ask(sheet, "shut-the-box", accepted=sentence, values={"win_total": 3})
    assert "report" not in ask("nothing,here", accepted="")


@pytest.mark.parametrize(
    ("text", "game", "games"),
    [
        (GROUPS, "fox-and-numbat", {"2": 10, "3": 10, "4": 11}),
        (",A,B,C/Numbat,8,7,6/Fox,2,4,7", "fox-and-numbat", {"B": 10, "C": 11, "D": 13}),
        ("Pair,Fox (out of 10)/A,1/B,2/C,3", "fox-and-numbat", {"2": 10, "3": 10, "4": 10}),
        ("Pair,Game 1,Game 2,Game 3/A,N,F,N/B,N,F", "fox-and-numbat", {"B": 2, "C": 2, "D": 1}),
        ("Horse,Wins/2,5/3,9/4,1", "horsies", {"2": 5, "3": 9, "4": 1}),
        ("Horse,2,3,4/A,5,9,1/B,0,0,1/C,1,1,0", "horsies", {"2": 15, "3": 1, "4": 2}),
    ],
)
@given(data=st.data())
def test_a_tick_changes_its_own_line_or_column_and_no_other(data, text, game, games):
    ticked, edits = set(games), []
    for strip in data.draw(st.lists(st.sampled_from(list(games)), max_size=6)):
        if ticked != {strip}:
            edits.append(f"{strip}:{strip}" + "=nothing" * (strip in ticked))
            ticked ^= {strip}
    sheet = ask(text, game, edits=edits)["sheet"]
    assert f" {sum(games[strip] for strip in ticked)} game" in f" {sheet['sentence']}"
    assert ask(text, game, reading=sheet["reading"])["sheet"]["sentence"] == sheet["sentence"]


def test_a_bad_range_loses_nothing_and_an_unknown_word_is_asked_about():
    sheet = ask(GROUPS, edits=["3:3=nothing", "Z9=fox"])["sheet"]
    assert "ends before it" in sheet["refusal"] and "21 games" in sheet["sentence"]
    sheet = ask("1,Räv/2,N", reading={"cells": [], "meanings": []}, edits=["B:B=winners"])["sheet"]
    assert "Cell B1: 'Räv'" in sheet["problem"] and ["fox", "Räv=fox"] in sheet["answers"]
