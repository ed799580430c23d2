"""Lengths and scores, typed or in a sheet. In text here, / ends a line."""

import json
from collections import Counter
from functools import cache

import pytest

from dicebook.browser.class_results import respond
from dicebook.classroom.check import ClassCheck
from dicebook.errors import InputError
from dicebook.games.listed import GAMES


@cache
def outcomes_of(game, **rules):
    return GAMES[game].solve(GAMES[game].rules.read(rules)).known_outcomes()


CHASE, BOX, SNAKES = map(outcomes_of, ("fox-and-numbat", "shut-the-box", "snakes-and-ladders"))
PIG, ALONE = outcomes_of("pig", target=10), outcomes_of("pig", target=10, players=1)
ROUNDS = outcomes_of("pig", rounds=2)


def listed(results):
    """The games with an outcome, and each kind of number."""
    values = {kind: sorted(each.elements()) for kind, each in results.values.items()}
    return sum(results.counts.values()), values


@pytest.mark.parametrize(
    "sheet",
    [
        "Turns/12/30/41/30",
        "Pupil,Number of turns/Ann,12/Bo,30/Cy,absent/Di,41/Ed,30/Mean,28.25/Median,30",
        "Game,1,2,3,4/Turns,12,30,41,30",
        "Pair,Turns 1,Turns 2/A,12,30/B,41,30",
        "Turns,Frequency/12,1/20,0/30,2/41,1/Total,4",
        "Frequency,Turns/1,12/2,30/1,41",
        "Turns,12,30,41/Tally,|,||,|",
        'Group,Turns,Name/Group 1,12,Al/Group 1,30,Al/Group 2,41,/Group 3,30,/"Note: played by it"',
    ],
)
def test_the_worksheets_heading_is_read_without_a_question(read, sheet):
    assert listed(read(sheet, SNAKES)) == (0, {"lengths": [12, 30, 30, 41]})


@pytest.mark.parametrize(
    ("sheet", "outcomes", "cells", "games", "values"),
    [
        ("Game,Winner,Rolls/1,N,3/2,F,/3,N,4", CHASE, [], 3, {"lengths": [3, 4]}),
        ("Game,1,2/Winner,N,F/Rolls,3,2", CHASE, [], 2, {"lengths": [2, 3]}),
        ("Game,Rolls/1,3/2,4", CHASE, [], 0, {"lengths": [3, 4]}),
        ("Game,1,2/Won or lost,won,lost/Sum left,0,9", BOX, [], 2, {"scores": [0, 9]}),
        ("won,0/lost,9", BOX, ["A1:A2=winners", "B1:B2=scores"], 2, {"scores": [0, 9]}),
        ("won/lost/0/9", BOX, ["A1:A2=winners", "A3:A4=scores"], 4, {}),
        ("Score/0/22/21/0", PIG, [], 0, {"scores": [0, 0, 21, 22]}),
        ("Group,Sum left/Group 1,7/Group 2,9/Note: played by it", BOX, [], 2, {"scores": [7, 9]}),
        ("Pupil,Score/A,0/B,22/C,0", PIG, [], 0, {"scores": [0, 0, 22]}),
        ("Pupil,Turns,Score/A,2,0/B,3,22", ALONE, [], 0, {"scores": [0, 22], "lengths": [2, 3]}),
        ("N,3,2/F,2,1", CHASE, ["A:A=winners, B:B=lengths, C:C=times"], 3, {"lengths": [2, 3, 3]}),
        ('"12, 30",41', SNAKES, ["1:1=lengths"], 0, {"lengths": [12, 30, 41]}),
    ],
)
def test_numbers_come_with_their_games_or_alone(read, sheet, outcomes, cells, games, values):
    assert listed(read(sheet, outcomes, *cells)) == (games, values)


@pytest.mark.parametrize(
    ("sheet", "outcomes", "doubt"),
    [
        ("Game,Winner,Turns/1,1,22/2,2,31", SNAKES, "even after somebody else has won"),
        ("Game,Winner,Score/1,1,22/2,2,0", PIG, "banks in one turn"),
        ("Name,Coups/Al,22/Bo,31", SNAKES, "B2:B3=lengths"),
        ("22/31/9", CHASE, "Is each number in column A the rolls in one whole game"),
        ("Name,Turns/Al,22/Bo,lots/Cy,31", SNAKES, "'lots' is not a number"),
        ("Name,Turns/Al,22/Bo,31/Example,50", SNAKES, "line 4"),
        ("Name,Turns/Al,22/Bo,31/Mean,50", SNAKES, "line 4"),
        ("Pair,Hold at,Score,Score,Score/A,20,0,21,0/B,10,12,0,11", PIG, "same 'Hold at'"),
        ("Pair,Hold at,Score/A,20,0/B,10,12/C,20,21", PIG, "leave out column B"),
        ("Game,Winner,Rolls/1,N,3/2,F,many", CHASE, "C3: 'many'"),
        ("Game,Vinnare,Rolls/1,Räv,3/2,N,2/3,N,4", CHASE, "Räv"),
    ],
)
def test_numbers_that_may_mean_something_else_are_asked_about(read, sheet, outcomes, doubt):
    with pytest.raises(InputError, match=doubt):
        read(sheet, outcomes)


def test_there_is_no_mean_of_only_some_of_the_scores(read):
    results = read("Score,Frequency/0,3/21,2/40 or more,1", ROUNDS, "A2:A4=scores", "B2:B4=times")
    assert listed(results) == (6, {}) and "only 5 of the games" in results.reading


def checked(game, **values):
    return ClassCheck.read({"game": game, **values})


@pytest.mark.parametrize(
    "typed", ["12 30 30 141", "12,30, 30;141", "12\n30 = 2 141", [12, 30, 141, 30]]
)
def test_a_list_may_be_typed_in_any_plain_way(typed):
    check = checked("snakes-and-ladders", lengths=typed)
    assert check.results.values == {"lengths": Counter([12, 30, 30, 141])} and not check.verdict
    assert ClassCheck.read(check.spelt()).means["lengths"].values == Counter([12, 30, 30, 141])


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"lengths": "12 3O"}, "'3o' is not a number"),
        ({"lengths": "12 1,200"}, "'1,200' may be one number or several"),
        ({"lengths": "12=0"}, "add up to 0 games"),
        ({"scores": "12"}, "no scores to check"),
        ({"counts": "finished=3", "players": 1}, "give the lengths"),
    ],
)
def test_a_list_that_cannot_be_read_is_refused(values, why):
    with pytest.raises(InputError, match=why):
        checked("snakes-and-ladders", **values)


def test_winners_and_lengths_get_a_verdict_each():
    results = checked("fox-and-numbat", counts="numbat=6,fox=3", lengths="7=9").for_programs()
    assert results["p_value"] > 0.5 and results["mean"]["p_value"] < 0.001
    assert results["mean"]["observed"] == 7
    assert results["mean"]["expected"] == pytest.approx(3.1779, abs=1e-4)


def test_scores_by_a_habit_are_not_also_set_against_best_play():
    timid = checked("pig", rounds=2, hold_at=2, scores="0=2 4=20 7=30 10=20")
    assert timid.verdict is None and timid.for_programs()["p_value"] > 0.05
    banded = checked("pig", rounds=2, hold_at=2, counts=timid.results.counts)
    assert banded.verdict.p_value < 0.001 and not banded.means


def test_the_page_is_offered_what_the_lesson_pools_and_gets_a_chart():
    def ask(game, **more):
        return json.loads(respond(json.dumps({"game": game, "values": {}, "how": "typed"} | more)))

    reply = ask("snakes-and-ladders", record="lengths", numbers="12 30=2")
    turns, winners = reply["records"]
    assert (turns["name"], winners["name"]) == ("lengths", "outcomes")
    assert len(turns["bands"]) == len(turns["cuts"]) + 1
    assert sum(chance for _, chance in turns["bands"]) == pytest.approx(1)
    assert "Your mean is 24.00" in reply["report"] and "12 30=2" in reply["report"]
    assert [each["name"] for each in ask("fox-and-numbat")["records"]] == ["outcomes", "lengths"]


def test_the_bands_of_single_scores_are_expected_by_the_habit():
    """Holding at 2 is one roll a turn, and two of those make under 8 in 21 ways out of 36."""
    values = {"game": "pig", "rounds": 2, "hold_at": 2, "scores": "4=36"}
    found = ClassCheck.read(values).for_programs()
    assert found["expected"]["under 8"] == pytest.approx(21) and found["range"]["under 8"][1] < 36
