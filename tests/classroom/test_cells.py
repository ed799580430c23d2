"""Counting from ranges with meanings. In the tables here, / ends a line."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.classroom.ranges import Range
from dicebook.classroom.reader.cells import Sheet
from dicebook.errors import InputError
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.games.is_it_fair import IsItFair
from dicebook.games.pig import Pig

CHASE = fox_and_numbat.solve(fox_and_numbat.Rules()).known_outcomes()
BOX = shut_the_box.solve(shut_the_box.Rules()).known_outcomes()
BLOG = shut_the_box.solve(shut_the_box.Rules(win_total=3)).known_outcomes()
HORSES = horsies.solve(horsies.Rules()).known_outcomes()
SEATS, BANDS = (pig.solve().known_outcomes() for pig in (Pig(target=10), Pig(rounds=5)))
MATCH = IsItFair(rounds=10).solve().known_outcomes()
PAIRS = "Pair,Numbat,Fox/A,7,3/B,6,4"


@pytest.mark.parametrize(
    ("text", "outcomes", "cells", "counts"),
    [
        (PAIRS, CHASE, "B2:B3=numbat C2:C3=Fox", (13, 7)),
        (PAIRS, CHASE, "c3:c2=numbat $B$2:B=fox", (7, 13)),
        (PAIRS, CHASE, "B:B=numbat C:C=fox 1:1=nothing", (13, 7)),
        (PAIRS, CHASE, "B2:B3=numbat,C2:C3=fox", (13, 7)),
        (PAIRS, CHASE, "B2:C3=numbat C3=fox", (16, 4)),
        (PAIRS, CHASE, "B1:C1=winners B2:C3=times", (13, 7)),
        ("/title//N,F/n,/The fox,absent", CHASE, "A4:B6=winners", (2, 2)),
        ('"N, N; F"/F', CHASE, "A:A=winners", (2, 2)),
        ("N,||||| ||/F,✓/N,FALSE", CHASE, "A:A=winners B:B=times", (7, 1)),
        ("2,N,,3,F/1,F,,4,N", CHASE, "A:A=times B:B=winners D:D=times E:E=winners", (6, 4)),
        ("N,2,5,F,3/F,1,1,N,4", CHASE, "A:A=winners B:C=times D:D=winners E:E=times", (11, 5)),
        ("7,3,2/5,5,1", CHASE, "A:A=numbat B:B=fox C:C=times", (19, 11)),
        ("10,7/12,", CHASE, "A:A=played B:B=numbat", (7, 15)),
        ("10,12,8/7,6,0", CHASE, "1:1=played 2:2=fox", (17, 13)),
        ("7,30/6/4", CHASE, "A:A=numbat B1=played", (17, 13)),
        ("Gagné (sur 10)/1/0/2", BOX, "A1=played A2:A4=won", (3, 27)),
        ("7 out of 10/6 of 8", CHASE, "A:A=numbat", (13, 5)),
        ("0,12/3,0.0", BOX, "A1:B2=scores", (2, 2)),
        ("0,12/3,4", BLOG, "A1:B2=scores", (2, 2)),
        ("0/19/20/141", BANDS, "A:A=scores", (2, 1, 0, 0, 1)),
        ("0-19,3/20 to 39,8/80+,2", BANDS, "A:A=scores B:B=times", (3, 8, 0, 0, 2)),
        ("1/2/P2/2nd", SEATS, "A:A=winners", (1, 3)),
        ("102,78/64,100/,/105,91", SEATS, "A:B=points", (2, 1)),
        ("Al,7,Bo,3/Cy,5,Di,5", MATCH, "B:B=points D:D=points", (1, 0, 1)),
        ("7,4,5/3,6,5", MATCH, "1:2=points-across", (1, 1, 1)),
    ],
)
def test_each_meaning(read, text, outcomes, cells, counts):
    assert tuple(read(text, outcomes, *cells.split()).counts.values()) == counts


@pytest.mark.parametrize(
    ("text", "outcomes", "cells", "message"),
    [
        (PAIRS, CHASE, "B2:B3", "a range and its meaning"),
        (PAIRS, CHASE, "C2:C3=fox", "Only fox has counts"),
        (PAIRS, CHASE, "B=fox", "not a range"),
        (PAIRS, CHASE, "B2:B3=fx", "Did you mean fox"),
        (PAIRS, CHASE, "B2:B3=scores", "Unknown meaning 'scores'"),
        (PAIRS, CHASE, "D2:D3=fox", "the sheet ends before it"),
        (PAIRS, CHASE, "8B!B2=fox", "Unknown sheet"),
        (PAIRS, CHASE, "B1:B3=numbat", "Cell B1: 'Numbat' is not a number of games"),
        (PAIRS, CHASE, "A2:A3=winners", r"Cell A2: 'A' is not an outcome \(numbat or fox\)"),
        (PAIRS, CHASE, "B2:B3=times", "Cell B2: No winner, length or score is in line"),
        (PAIRS, CHASE, "B2:B3=numbat C2:C3=played", "Cell C2: There are more wins than games"),
        (PAIRS, CHASE, "B2:B3=played", "for every outcome but one"),
        ("7 of 10/3", CHASE, "A:A=numbat", "Cell A2: There are more wins than games"),
        ("N,F/F,3", CHASE, "1:1=winners A2=winners B2=times", "in line with two"),
        ("7.5/-1", CHASE, "A1=fox", "Cell A1.*'7.5'.*whole number"),
        ("1.000", CHASE, "A1=fox", "thousands"),
        ("|||| |||| ||", CHASE, "A1=fox", "four or five"),
        ("=B1", CHASE, "A1=fox", "no saved value"),
        ("0,0", CHASE, "A1=fox B1=numbat", "0 games"),
        ("10-29", BANDS, "A1=scores", "'10-29' is not a score"),
        ("2.5/-1", BANDS, "A2=scores", "'-1' is not a score"),
        ("7/13", HORSES, "A:A=winners", "Cell A2: '13' is not an outcome"),
        ("5,5", SEATS, "1:1=points", "level, but this game has no draws"),
        ("5,4,3", SEATS, "1:1=points", "points for 2 players"),
        ("5,/4,3", SEATS, "A:B=points", "Cell B1: '' is not a number of points"),
    ],
)
def test_a_fault_is_named_with_its_cell(read, text, outcomes, cells, message):
    with pytest.raises(InputError, match=message):
        read(text, outcomes, *cells.split())


def test_words_and_blanks_mean_what_the_user_says_and_the_account_says_so(read):
    words = ["OUI = Won", "blank=lost", "annulé=nothing"]
    results = read(
        "1,oui/2,/3,annulé/4,/5,oui", BOX, "B:B=winners", meanings=words, skip=["line 5"]
    )
    assert results.order == ("won", "lost", "lost")
    facts = ["^3 games", "B1:B4.*ended", "OUI.*won", "blank.*lost", "annulé.*no game"]
    for fact, sentence in zip(facts, results.account, strict=True):
        assert re.search(fact, sentence) and sentence in results.reading


@pytest.mark.parametrize(
    ("text", "cells", "groups"),
    [
        ("1,Ash,7,3/2,Elm,6,4", "C:C=numbat D:D=fox", {"Ash": 10, "Elm": 10}),
        (",Ash,Elm/N,7,6/F,3,1", "B2:C2=numbat B3:C3=fox", {"Ash": 10, "Elm": 7}),
        (",Ash,Elm/N,7,6/F,3,1", "A2:A3=winners B2:C3=times", {"Ash": 10, "Elm": 7}),
        ("Ash,N,F,N/Elm,F,F", "B:D=winners", {"Ash": 3, "Elm": 2}),
        (",Ash,Elm/Game 1,N,F/Game 2,F,F/Game 3,N", "B2:C4=winners", {"Ash": 3, "Elm": 2}),
        ("Ash,N/Elm,F", "B:B=winners", {}),
    ],
)
def test_groups_are_named_whichever_way_they_run(read, text, cells, groups):
    found = read(text, CHASE, *cells.split()).groups
    assert {name: wins.total() for name, wins in found} == groups


def test_a_sheet_goes_by_its_name_or_its_place():
    sheets = [Sheet(name, {9: {9: "x"}}) for name in ("8A", "Bo's = best!")]
    for text in ("bo's = best!!B2", "'Bo''s = best!'!B2", "B2 of tab 2"):
        assert Range.read(text, sheets) == (1, 2, 2, 2, 2)
    with pytest.raises(InputError, match="say which one, as in '8A!B2'"):
        Range.read("B2", sheets)


ENDS = st.lists(st.integers(1, 5), min_size=2, max_size=2).map(sorted)
RANGES = st.builds(
    lambda down, across: Range(0, down[0], across[0], down[1], across[1]), ENDS, ENDS
)


@given(RANGES, RANGES)
def test_ranges_are_cut_and_joined_cell_for_cell(one, other):
    sheet = Sheet("", {n: dict.fromkeys(range(1, 6), "x") for n in range(1, 6)})
    left = [cell for piece in one.without(other) for cell in piece.cells(sheet)]
    assert sorted(left) == sorted(set(one.cells(sheet)) - set(other.cells(sheet)))
    if both := one.joined(other):
        assert both.cells(sheet) == sorted(one.cells(sheet) + other.cells(sheet))
