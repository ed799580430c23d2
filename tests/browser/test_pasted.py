"""A matrix in the scratch pad, typed or pasted, with no code."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.browser import pad, pasted

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)


def run(code):
    return json.loads(pad.respond(json.dumps({"cells": [code], "game": True})))


def tables(reply):
    return {table["caption"]: table for table in reply["tables"] + reply.get("working", [])}


def table(reply, words):
    (found,) = (table for caption, table in tables(reply).items() if words in caption)
    return found


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1/2 1/2\n1/4 3/4", "1", "2"),
        ("[[0.5, 0.5], [0.25, 0.75]]", "1", "2"),
        ("[1/2 1/2; 1/4 3/4]", "1", "2"),
        ("50%\t50%\r\n25%\t75%\r\n", "1", "2"),
        ("½ ½\n¼ ¾", "1", "2"),
        ("\tSun\tRain\nSun\t0,5\t0,5\nRain\t0,25\t0,75\n", "Sun", "Rain"),
        (";Sun;Rain\nSun;0,5;0,5\nRain;0,25;0,75\n", "Sun", "Rain"),
        ("Sun,Rain\n.5,.5\n.25,.75", "Sun", "Rain"),
        ("Sun .5 .5\nRain .25 .75", "Sun", "Rain"),
        ("from\tRAIN\tsun\nSun\t.5\t.5\nRain\t.75\t.25", "Sun", "Rain"),
        ("The weather\t\t\n\t\t\n\tSun\tRain\nSun\t.5\t.5\nRain\t.25\t.75", "Sun", "Rain"),
        ("\tSun\tRain\tTotal\nSun\t.5\t.5\t1\nRain\t.25\t.75\t1", "Sun", "Rain"),
        ("| | Sun | Rain |\n|---|---|---|\n| Sun | .5 | .5 |\n| Rain | .25 | .75 |", "Sun", "Rain"),
        ("# Mine\nNo rain  Rain\nNo rain  .5  .5\nRain  .25  .75", "No rain", "Rain"),
        ("\t0\t1\n0\t.5\t.5\n1\t.25\t.75", "0", "1"),
        ("\tSun (am)\tRain(pm)\nSun (am)\t.5\t.5\nRain(pm)\t.25\t.75", "Sun (am)", "Rain(pm)"),
        ("      Sun Rain\nRain   .25   .75\nSun   .5   .5", "Sun", "Rain"),
        ("Rain Sun\nSun\t.5\t.5\nRain\t.75\t.25", "Sun", "Rain"),
        ("# Rain Sun\nSun,.5,.5\nRain,.75,.25", "Sun", "Rain"),
        ("# Rain and Sun\nSun,.5,.5\nRain,.25,.75", "Sun", "Rain"),
        ("      Rain  Sun\ntoday\nSun   .5   .5\nRain  .75  .25", "Sun", "Rain"),
        ("The weather in Oz\nRain Sun\nSun .5 .5\nRain .75 .25", "Sun", "Rain"),
        ("The weather\nSun  .5  .5\nRain  .25  .75", "Sun", "Rain"),
        ("  Rain No rain\nNo rain   .5   .5\nRain   .75   .25", "No rain", "Rain"),
        ("Sun Rain\n.5   .5\n.25   .75", "Sun", "Rain"),
        ("     [,1] [,2]\n[1,] 0.50 0.50\n[2,] 0.25 0.75", "1", "2"),
        ("\tWin\t50/50\nWin\t.5\t.5\n50/50\t.25\t.75", "Win", "50/50"),
        ("   40/60 50/50\n50/50   .5   .5\n40/60   .75   .25", "50/50", "40/60"),
        ("Win .5 .5\n50/50 .25 .75", "Win", "50/50"),
        ("\t0,0\t1,0\n0,0\t0,5\t0,5\n1,0\t0,25\t0,75", "0,0", "1,0"),
        ("```text\nA .5 .5\nB .25 .75\n```", "A", "B"),
        ("A 7 7\nB 10 30\nCounts: Yes", "A", "B"),
        ("\tX=0\tX=1\nX=0\t.5\t.5\nX=1\t.25\t.75", "X=0", "X=1"),
    ],
)
def test_a_matrix_reads_however_it_was_laid_out(text, first, second):
    assert pasted.is_matrix(text)
    assert pasted.read(text).chain.whole == {
        first: {first: HALF, second: HALF},
        second: {first: QUARTER, second: 1 - QUARTER},
    }


@given(
    st.integers(2, 5).flatmap(
        lambda n: st.lists(
            st.lists(st.integers(0, 2), min_size=n, max_size=n).filter(any), min_size=n, max_size=n
        )
    ),
    st.sampled_from(["\t", ",", ";", " ", "   "]),
    st.sampled_from(["ABCDE", "01234", "12345"]),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)
def test_any_matrix_comes_back_as_it_was_written(ways, gap, names, top, side, blank_zeros):
    names = list(names if top or side else "12345")[: len(ways)]
    rows = [[Fraction(n, sum(row)) for n in row] for row in ways]
    zero = "" if blank_zeros and gap == "\t" and top and side else "0"
    lines = [
        [name] * side + [str(p or zero) for p in row] for name, row in zip(names, rows, strict=True)
    ]
    text = "\n".join(map(gap.join, [[""] * side + names] * top + lines))
    assert pasted.is_matrix(text)
    assert pasted.read(text).chain.whole == {
        name: {} if row[i] == 1 else {to: p for to, p in zip(names, row, strict=True) if p}
        for i, (name, row) in enumerate(zip(names, rows, strict=True))
    }


@pytest.mark.parametrize(
    "code", ["1/3", "x = 1\ny = 2", "print(1)\nprint(2)", "1 + 1\n2 * 3", "if 1:\n\tx = 2\n\ty = 3"]
)
def test_python_is_not_taken_for_a_matrix(code):
    assert not pasted.is_matrix(code)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A .5 .4\nB 0 1", "Row 'A' adds up to 0.9"),
        ("A 7 7\nB 10 30", "counts: yes"),
        ("A 1,200 7\nB 10 30\ncounts: yes", "Write 1200, or 1.2000"),
        ("A;1.200;7\nB;10;30\ncounts: yes", "1.200 could be a whole number or a decimal"),
        ("Rany Sun\nSun   .9   .1\nRain   .4   .6", "'Rany' has no row"),
        ("       R S\nSun   .9   .1\nRain   .4   .6", "'R' has no row"),
        (".5 .25\n.5 .75", "transpose"),
        (".5 .5 0\n1 0\n0 0 1", "3 rows of numbers, and they hold 3, 2, 3"),
        ("\tA\tB\nA\t01-Feb\t.5\nB\t0\t1", "'01-Feb' in column 'A'"),
        ("A .5 .5\nB 0 1\nstart: C", "not one of the states: A, B"),
        ("A .5 .5\nB 0 1\nsteps: many", "steps must be a whole number"),
        ("0 1\n" * 400, "may have 300 states"),
    ],
)
def test_a_mistake_is_named(text, words):
    assert words in json.dumps(run(text)["error"])


def test_the_weather_gets_its_stationary_distribution_as_a_matrix_and_as_code():
    code = "START = 'dry'\nstep = {'dry': [('dry', 3), ('wet', 1)], 'wet': [('dry', 1)]}.get"
    for reply in run("dry 3/4 1/4\nwet 1 0"), run(code):
        shares = table(reply, "stationary distribution")
        assert shares["rows"][1:] == [["dry", "80.00% (4/5)"], ["wet", "20.00% (1/5)"]]
        assert r"dry & $\frac{4}{5}$" in shares["latex"]


def test_a_game_that_ends_gets_its_working_and_can_be_played():
    reply = run("L 1 0 0 0\nA 1/2 0 1/2 0\nB 0 1/2 0 1/2\nW 0 0 0 1\nStart = b\nsteps: 4")
    assert table(reply, "Play starts at B")["rows"][2] == ["W", "66.67% (2/3)"]
    assert table(reply, "N, the inverse")["rows"][1:] == [["A", "4/3", "2/3"], ["B", "2/3", "4/3"]]
    assert table(reply, "after so many")["rows"][-1] == ["4", "5/16", "·", "1/16", "5/8"]
    assert ["A, B", "transient", "2"] in table(reply, "communicating")["rows"]
    assert "8/3" in dict(table(reply, "among the games")["rows"])["L"] and "game" in reply


def test_the_working_covers_states_that_the_start_cannot_reach():
    reply = run("0 1 0 0\n1 0 0 0\n1/3 0 1/3 1/3\n0 0 0 1")
    assert table(reply, "B = NR")["rows"] == [
        ["from ↓ to →", "{1 and 2}", "4"],
        ["3", "1/2", "1/2"],
    ]
    assert table(reply, "The period is 2")["rows"][1] == ["Share", "1/2", "1/2"]


def test_headings_as_r_prints_them_are_kept_and_every_table_is_in_the_order_of_the_rows():
    reply = run("      Sunny Rainy\nRainy   0.4   0.6\nSunny   0.9   0.1")
    shares = table(reply, "stationary distribution")["rows"]
    assert shares[1:] == [["Rainy", "20.00% (1/5)"], ["Sunny", "80.00% (4/5)"]]
    assert table(reply, "first passage")["rows"][1:] == [["Rainy", "0"], ["Sunny", "2.50 (5/2)"]]


def test_a_chain_with_two_stationary_distributions_is_not_said_to_have_one():
    captions = " ".join(tables(run("0 1 0 0\n1 0 0 0\n0 0 .5 .5\n0 0 .5 .5")))
    assert "more than one stationary" in captions and "its stationary" not in captions


def test_a_rounded_matrix_is_solved_with_a_warning_from_a_start_by_chance():
    reply = run(".333 .333 .333\n0 1 0\n0 0 1\nstart: 1/2, 1/2, 0")
    assert "scaled" in reply["warnings"][0]["text"]
    assert table(reply, "1 (chance 1/2) or 2")["rows"][1] == ["2", "75.00% (3/4)"]


def test_a_matrix_with_a_state_out_of_reach_can_be_played():
    code = "A 0 1 0 0\nB 0 0 .5 .5\nW 0 0 1 0\nL 0 0 0 1\nstart: B"
    request = {"code": code, "do": "solve", "values": {}}
    assert "50.00%" in json.loads(pad.respond(json.dumps(request)))["html"]
