"""Layouts that are read, and layouts that are refused. In the tables here, / ends a line."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from dicebook.classroom.reader import Reading, sheets_in
from dicebook.errors import InputError
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.teach.registry import GAMES

SAMPLES = Path(__file__).parent / "samples"
CHASE = fox_and_numbat.solve(fox_and_numbat.Rules()).known_outcomes()
BOX = shut_the_box.solve(shut_the_box.Rules()).known_outcomes()
HORSES = horsies.solve(horsies.Rules()).known_outcomes()
ONE_DIE = horsies.solve(horsies.Rules(dice="1d6", lanes=1, scratches=0)).known_outcomes()
ALL_HORSES = ",".join(HORSES)


LAYOUTS = json.loads((SAMPLES / "layouts/expected.json").read_text("utf-8"))


def read(text, outcomes=CHASE, **choices):
    data = text if isinstance(text, bytes) else text.replace("/", "\n").encode()
    return Reading(sheets_in(data), outcomes, **choices).results()


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("by-group", "10 groups, 100 games"),
        ("by-game", "100 games"),
        ("totals", "100 games"),
        ("form-responses", "100 games"),
        ("spreadsheet-export", "10 groups, 100 games"),
    ],
)
def test_samples(name, summary):
    results = read((SAMPLES / f"{name}.csv").read_bytes())
    assert list(results.counts.items()) == [("numbat", 68), ("fox", 32)]
    assert results.account[0] == summary
    assert len(results.order) == (100 if name in ("by-game", "form-responses") else 0)


def test_the_account_gives_a_reason_for_every_row_and_column():
    assert read((SAMPLES / "spreadsheet-export.csv").read_bytes()).account[1:] == (
        "Counted lines 4 to 13, as each group's results",
        "Checked line 15 ('Total'), as a total, which agrees",
        "Set aside column A ('Group'), as labels",
        "Set aside line 1 ('Year 8 – chase game'), as a title or note",
    )


@pytest.mark.parametrize(
    ("name", "message"),
    [("bad-typo", "Line 4.*wombat.*numbat, fox"), ("bad-total", "Line 4.*numbat is 14.*13")],
)
def test_bad_samples(name, message):
    with pytest.raises(InputError, match=message):
        read((SAMPLES / f"{name}.csv").read_bytes())


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_teachers_layout_is_read_or_one_of_its_answers_reads_it(readings, name):
    data, right = (SAMPLES / "layouts" / name).read_bytes(), LAYOUTS[name]
    game = GAMES[right["game"]]
    outcomes = game.solve(game.rules.read(right.get("parameters", {}))).known_outcomes()
    counts = dict.fromkeys(outcomes, 0) | right["counts"]
    assert counts in readings(data, outcomes)
    with suppress(*[InputError] * right["may_ask"]):
        assert read(data, outcomes).counts == counts


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("numbat/fox/numbat/numbat", "4 games"),
        ("N/F/N/N", "4 games"),
        ("Q1,Q2/Ash,numbat/Elm,fox/Oak,numbat/Fir,numbat", "4 games"),
        ("Year 8/numbat/fox/numbat/numbat", "column A ('Year 8')"),
        ("Results/Winner/numbat/fox/numbat/numbat", "line 1"),
        ("1,numbat/2,fox/3,numbat/4,numbat", "column A, as the games' numbers"),
        ("numbat,fox,numbat,numbat", "column C and column D"),
        ("Game,1,2,3,4/Winner,numbat,fox,numbat,numbat", "line 1"),
        ("Guess,Winner/fox,numbat/fox,fox/fox,numbat/fox,numbat", "('Guess'), as a prediction"),
        ("Winner,Rolls/numbat,3/fox,9/numbat,4/numbat,2/Total,18", "a total of something else"),
        (
            "Game,Winner/1,numbat/2,fox/3,/Game,Winner/1,numbat/2,numbat",
            "line 4 ('3'), as having no result",
        ),
        ("Game,Winner/1,numbat/2,fox/3,numbat/4,numbat/numbat,3/fox,1", "Checked line 6"),
        ("Winner/numbat/fox/numbat/numbat//numbat,3/fox,1", "Checked line 7"),
        ("Game,Winner,,Outcome,Count/1,N,,numbat,3/2,F,,fox,1/3,N/4,N", "Checked table D1:E3"),
        ("Game,Numbat,Fox,Winner/1,9,4,numbat/2,6,6,fox/3,9,2,numbat/4,9,1,numbat", "4 games"),
        ("Game,Numbat,Fox/1,x,/2,,x/3,x,/4,x,", "one game each"),
        ("Game,Numbat,Fox/1,1,0/2,0,1/3,1,0/4,1,0", "one game each"),
        ("Group,Game 1,Game 2/Ash,numbat,fox/Elm,numbat,numbat", "and column C ('Game 2')"),
        ("Did the fox win?/no/yes/no/No", "4 games"),
        ("Group,Numbat,Fox/Last Chance,2,0/Elm,1,1/Class average,2,1", "line 4"),
        ("Group,Numbat,Fox/Ash,1,0/Ash,1,0/Elm,1,1", "are alike"),
        ("Outcome,Ash,Elm,Time/numbat,2,1,9/fox,0,1,8", "2 groups"),
        ("Outcome,Count/numbat,3/fox,1/Total numbat,3", "Checked line 4"),
        ("Group,Numbat,Fox/,wins,wins/Ash,2,0/Elm,1,1", "line 2"),
        ("numbat,3/fox,1", "as the totals"),
        ("numbat,fox/3.0,1", "as the totals"),
        ("Outcome,numbat,fox/Count,3,1", "as the totals"),
        (",numbat,fox/Total,3,1", "as the totals"),
        ("Winner,Total/numbat,3/fox,1", "as the totals"),
        ("Outcome,Tally,Frequency,%/numbat,|||,3,75/fox,|,1,25/Total,,4,100", "Checked line 4"),
        ("Count,Outcome/3,numbat/1,fox", "as the totals"),
        ("Group,Outcome,Count/Ash,numbat,2/Ash,fox,0/Elm,numbat,1/Elm,fox,1", "2 groups"),
        (
            ",Ash,Elm,Total/numbat,2,1,3/fox,0,1,1/Games played,2,2,4",
            "Checked column D ('Total') and line 4",
        ),
        ("Group,1,2/numbat,2,1/fox,0,1", "2 groups"),
        ("numbat,2,1/fox,0,1", "2 groups"),
        ("Group,N,Numbat,Fox,Fox %/Ash,2,2,0,0/Elm,2,1,1,50", "('Fox %'), as worked out"),
        ("Group,Numbat,Fox/Ash,2,/Elm,1,1/Average,1.5,0.5", "line 2 ('Ash') is taken as 0"),
        ("Group,Numbat,Fox/Ash,2,0/Group,Fox,Numbat/Elm,1,1", "2 groups"),
        ("Group,Numbat,Fox/Reds,2,0/All Stars,1,1", "2 groups"),
        ("Group,Numbat,Fox/A,2,0/8A total,2,0/B,1,1/8B total,1,1/All,3,1", "2 groups"),
        ("Group,Numbat,Fox/Total,3,1/Ash,2,0/Fox,1,1", "2 groups"),
        ("Group,Numbat,Fox/Ash,2,0/Elm,1,1//Numbat,3/Fox,1", "2 groups"),
        ("Group,Numbat,Fox/Ash,2,0/Oak/Elm,1,1/Note: Oak was away", "Set aside line 5"),
        ("Outcome,Ash,Elm,Class/numbat,2,1,3/fox,0,1,1", "Checked column D"),
        ("Pair,Numbat,Fox/F,2,0/N,1,1", "2 groups"),
        ("Outcome,A,F,N/numbat,1,1,1/fox,0,1,0/Total,1,2,1", "3 groups"),
        ("Pair,Numbat,Fox/A,2,0/Pair,Numbat,Fox/B,1,1/Total,3,1", "Checked line 5"),
        ("Pair,Numbat,Fox/A,2,0/B,absent,/C,1,1/e.g. Mr Li,6,4", "as a prediction or an example"),
        ("Total games: 4/Pair,Numbat,Fox/A,2,0/B,1,1", "Checked line 1"),
        ("Pair,Numbat,Fox,,Total games,4/A,2,0/B,1,1", "Checked line 1"),
        ("Winner,Rolls/numbat,3/fox,9/numbat,4/numbat,2//numbat,3/fox,1", "Checked line 7"),
        ("Game,Winner,,List/1,numbat,,numbat/2,fox,,fox/3,numbat/4,numbat", "Set aside table D1"),
        ("Kind,Outcome,Count/Predicted,numbat,2/,fox,2/Actual,numbat,3/,fox,1", "a prediction"),
        ("Row Labels,Count of Winner/Fox,1/8A,1/Numbat,3/8A,1/8B,2/Grand Total,4", "line 7"),
        ("Values,/Sum of Numbat,3/Sum of Fox,1", "as the totals"),
        ("Numbat,|||/Fox,|", "as the totals"),
        ("Numbat:,3/Fox:,1", "as the totals"),
        (",Numbat,Fox/First go,2,0/Second go,1,1", "2 groups"),
    ],
)
def test_layouts(text, said):
    results = read(text)
    assert results.counts == {"numbat": 3, "fox": 1}
    assert said in results.reading
    assert results.order in ((), ("numbat", "fox", "numbat", "numbat"))


@pytest.mark.parametrize(
    "text",
    [
        "win/loss/Lose",
        "Name,Result/Ann,W/Bo,L/Cy,L",
        "Name,Did you shut the box?/Ann,Yes/Bo,No/Cy,No",
        "Name,Won/Ann,TRUE/Bo,FALSE/Cy,FALSE",
        "Name,Games played,Wins,Losses/Ann,2,1,1/Bo,1,0,1",
        "Result,Games/Won,1/Lost,2",
        "Wins,1/Losses,2",
        "Games won,1/Games lost,2/Games played,3",
        "Games played,3/Games won,1",
        "Name,Played,Wins/Ann,2,1/Bo,1,0",
        "Shut the Box/won/lost/lost",
        "Game,1,2,3/Won?,Y,N,N",
        "Name,Won/Ann,1/Bo,0/Cy,0",
        "Game,Won/1,1.0/2,0.0/3,0.0",
        "Name,Box closed?/Ann,✓/Bo,x/Cy,x",
        "Row Labels,Count of Won?/No,2/Yes,1/Grand Total,3",
        "Did you win?,COUNTA of Did you win?/No,2/Yes,1",
    ],
)
def test_won_and_lost(text):
    assert read(text, BOX).counts == {"won": 1, "lost": 2}


@pytest.mark.parametrize(
    ("text", "wins"),
    [
        ("7/7.0/Horse 2", {"2": 1, "7": 2}),
        ("1,7/2,7/3,2", {"2": 1, "7": 2}),
        ("Year,8/Race,Winner/2,7/3,7/4,2", {"2": 1, "7": 2}),
        ("Group,Horse/2,7/3,6/4,2", {"2": 1, "6": 1, "7": 1}),
        ("Winner,Scratched,Rolls/7,3,12/2,4,9", {"2": 1, "7": 1}),
        ("Group,Race 1,Race 2/3,7,7/4,2,7", {"2": 1, "7": 3}),
        ("Ash,Horse,Elm/1,2E+00,4/5,3,4", {"2": 5, "3": 9}),
        ("Race,1,2/Winner,7,6", {"6": 1, "7": 1}),
        ("2,14/3,9", {"2": 14, "3": 9}),
        ("Horse,Wins/2,5/3,9", {"2": 5, "3": 9}),
        ("Horse,Lane length,Wins/1,3,0/2,3,5/3,6,9", {"2": 5, "3": 9}),
        ("/".join(f"{horse},3" for horse in HORSES), dict.fromkeys(HORSES, 3)),
        ("Horse,1,2,3/" + "/".join(f"{h},1,1,1" for h in HORSES), dict.fromkeys(HORSES, 3)),
        (f"group,{ALL_HORSES}/1,4,,,,,2/2,1,,,,,,,,,,3", {"2": 5, "7": 2, "12": 3}),
        (f"{ALL_HORSES}/4,0,0,0,0,2,0,0,0,0,0", {"2": 4, "7": 2}),
        (f"Horse,1,{ALL_HORSES}/Wins,0,4,0,0,0,0,2,0,0,0,0,0", {"2": 4, "7": 2}),
        ("Group,Horse 2,Horse 7/Ash,4,2", {"2": 4, "7": 2}),
        (f"Race,{ALL_HORSES}/Race 1,x/Race 2,,,,,,x", {"2": 1, "7": 1}),
    ],
)
def test_horses(text, wins):
    assert read(text, HORSES).counts == dict.fromkeys(HORSES, 0) | wins


@pytest.mark.parametrize(
    ("text", "outcomes", "message"),
    [
        ("", CHASE, "empty"),
        ("group,numbat,fox", CHASE, "Line 1.*no games"),
        ("Ash,7,3/Elm,6,4", CHASE, "Line 1.*numbat and fox"),
        ("group,numbat,wombat/Ash,7,3/Elm,6,4", CHASE, "Line 1.*numbat, and none for fox"),
        ("Group,Numbat,Fox/A,8,2/B,7,3/C,1,5", HORSES, "look like results for Fox and Numbat"),
        ("Pair,Won,Lost/A,1,9", CHASE, "look like results for Shut the Box"),
        ("Game,Won", BOX, "Line 1"),
        ("Outcome,Count/numbat,/fox,32", CHASE, "counts for fox, and none for numbat"),
        ("Pair,Numbat,Fox/A,7,3/B,absent,4", CHASE, "Line 3.*'absent'"),
        ("Pair,Played,Won/A,,1/B,10,2", BOX, "Line 2.*over the games played"),
        ("Name,Wins/Ann,3/Bo,2", BOX, "Line 1.*none for lost"),
        ("Name,Played,Wins/Ann,5,6/Bo,5,2", BOX, "Line 2.*over the games played"),
        ("Outcome,Tally/numbat,|||| |||| ||/fox,|||", CHASE, "Line 2.*four or five"),
        ("Outcome,Tally/numbat,1111111/fox,111", CHASE, "Line 2.*a tally or a number"),
        ("Wins/1/2", BOX, "Line"),
        ("numbat,0/fox,0", CHASE, "no games"),
        ("numbat,-3/fox,1", CHASE, "Line 1.*'-3'.*whole number"),
        ("group,numbat,fox/Ash,7.5,3", CHASE, "Line 2.*'7.5'"),
        ("group,numbat,fox/Ash,seven,three/Elm,6,4", CHASE, "Line 2.*'seven'"),
        ("numbat;1.000/fox;500", CHASE, "Line 1.*thousands"),
        ("numbat,68%/fox,32%", CHASE, "Line 1.*68%"),
        ("Outcome,Percent/numbat,68/fox,32", CHASE, 'no games.*--use "Percent"'),
        ("Outcome,Count/numbat,1,200/fox,600", CHASE, "What is in column C"),
        ("Outcome,Count/numbat,6/fox,3/numbat,6", CHASE, "Line 4.*already"),
        ("Outcome,Count/numbat,6/,3", CHASE, "Line 3"),
        ("numbta/fox/numbat", CHASE, "Line 1.*Did you mean numbat"),
        ("1,draw/2,fox/3,numbat/4,fox", CHASE, "Line 1.*draw"),
        ("Game,Winner/1,fox/2,fox/Total,3", CHASE, "Line 4.*is 3.*2"),
        ("group,numbat,fox,total/Ash,7,3,11", CHASE, "Line 2.*is 11.*10"),
        ("group,numbat,fox/Ash,7,3/Elm,6,4/,13,7", CHASE, "Line 4 is the sum"),
        ("numbat,7,6,13/fox,3,4,7", CHASE, "Column D is the sum"),
        ("Ash,7,3/group,numbat,fox/Elm,6,4", CHASE, "Line 1.*before the header"),
        ("group,numbat,fox/Ash;7;3/Elm,6,4", CHASE, "Line 2.*alone"),
        ("group,numbat,fox,numbat/Ash,7,3,1", CHASE, "Line 1.*already a count for numbat"),
        ("group,numbat,fox,winner/Ash,7,3,numbat", CHASE, "more than one set"),
        ("fox,numbat/fox,fox/numbat,numbat", CHASE, "Which of column A and column B"),
        ("numbat,7/fox,3/numbat,6/fox,4", CHASE, "column B numbers of games"),
        ("Game,Winner/1,fox/the numbat, I think/3,fox", CHASE, "Line 3"),
        ("Winner/fox/numbat by one square/fox", CHASE, "Line 3"),
        ("Outcome,Count/numbat,/fox,", CHASE, "no games"),
        ("Horse/" + "/".join(HORSES), HORSES, "no games"),
        ("Group,Two,3,4,5/Ash,1,1,1,1", HORSES, "Line 1.*'Two'"),
        ("Game,Winner/1,fox/2 numbat", CHASE, "Line 3.*alone"),
        ("Game,Numbat,Fox/1,12,9/2,7,7", CHASE, "one game.*21"),
        ("Group,Winner,Games/A,numbat,7/A,fox,3/B,numbat,6", CHASE, "'Games'.*numbers of games"),
        ("Outcome,Count/numbat,6/fox,3/Percent/numbat,67/fox,33", CHASE, "Line 5.*already"),
        ("numbat,fox/6,3/Percentages/numbat,fox/67,33", CHASE, "'Percentages'.*worked out"),
        ("Race,Horse,Place/1,7,1/1,6,2/2,7,2/2,6,1", HORSES, "only the winners"),
        ("Game,Winner/1,numbat second try/2,fox", CHASE, "Line 2"),
        ("Game,Wurf 1,Wurf 2,Wurf 3/1,2,5,3/2,6,6,4", HORSES, "holds the winners"),
        ("2,5/3,9", HORSES, "holds the winners.*Horse, Wins"),
        ("1,3/2,3/3,1/4,6/5,2/6,2", ONE_DIE, "add a header"),
        ("9/5/3/2/2/2/2/3/4/5/8", HORSES, "Line 1.*Add a header"),
        ("Race,Winner/1,7/2,13", HORSES, "Line 3.*'13'"),
        ("1,7/2,14/3,5", HORSES, "holds the winners"),
        ("Horse,Wins/1,4/2,3", HORSES, "Line 2.*'1'"),
        ("Group,Horse 2,Horse 3,Horse 13/Ash,1,1,1", HORSES, "Line 1.*Horse 13"),
        (
            ",1,2,3,4,5,6/" + "/".join(f"{n},2,0,0,0,0,0" for n in ONE_DIE),
            ONE_DIE,
            "more than one set",
        ),
    ],
)
def test_refusals(text, outcomes, message):
    with pytest.raises(InputError, match=message):
        read(text, outcomes)


PAIRS = "Pair,Numbat,Fox/A,7,3/B,6,4/C,8,2"


@pytest.mark.parametrize(
    ("text", "outcomes", "doubt", "counts"),
    [
        ("Winner,Foo/numbat,7/fox,3/numbat,6", CHASE, "numbers of games", [(13, 3), (2, 1)]),
        ("Game,Winner,Who won?/1,N,F/2,N,N", CHASE, "holds the winners", [(2, 0), (1, 1), (3, 1)]),
        ("Outcome,Wins,Foo/numbat,7,1/fox,3,2", CHASE, "the wins", [(7, 3), (1, 2), (8, 5)]),
        (f"{PAIRS}/Klasse,21,9", CHASE, "is the sum", [(21, 9), (21, 9), (42, 18)]),
        (f"{PAIRS}/Schnitt,7,3", CHASE, "is the mean", [(21, 9), (7, 3), (28, 12)]),
        (f"{PAIRS}/D,70,30", CHASE, "as percentages", [(21, 9), (70, 30), (91, 39)]),
        (f"{PAIRS}/What we hoped,4,6", CHASE, "not labelled like", [(21, 9), (4, 6), (25, 15)]),
        (f"{PAIRS}/Average Joes,4,6", CHASE, "may be worked out", [(21, 9), (25, 15)]),
        (f"{PAIRS}/D,4,6,void", CHASE, "says 'void'", [(21, 9), (25, 15)]),
        (f"{PAIRS}/Total,22,9", CHASE, "is 22.*21", [(21, 9), (22, 9), (43, 18)]),
        (f"Total games: 31/{PAIRS}", CHASE, "is 31.*30", [(21, 9)]),
        (f"{PAIRS}/Predictions/A,5,5", CHASE, "under 'Predictions'", [(21, 9), (26, 14)]),
        ("Pair,Numbat,Fox/A,7,3/B,13,7/C,21,9", CHASE, "running totals", [(21, 9), (41, 19)]),
        ("Game,Winner/1,N/2,F/3,N/Best,N", CHASE, "no game's number", [(2, 1), (3, 1)]),
        ("Game,Winner/1,N/1,N/2,F/2,F", CHASE, "comes again", [(1, 1), (2, 2)]),
        ("Game,Result/1,won/2,/3,", BOX, "blank mean lost", [(1, 2), (1, 0)]),
        ("Pair,Played,Won/A,10,1/B,10,", BOX, "blank mean 0", [(1, 19), (1, 9)]),
        ("Pair,Wins/A,1/B,0/C,1", BOX, "each number.*one game", [(2, 1)]),
        ("Pair,Game 1,Game 2,Fox wins/A,N,F,1/B,N,N,2", CHASE, "line 3.*not agree", [(3, 1)]),
        ("Pair,Winner,Numbat wins/A,numbat,7/B,fox,4/C,fox,2", CHASE, "not agree", [(1, 2)]),
        ("Guess,Winner,Games/fox,numbat,7/fox,fox,3", CHASE, "numbers of games", [(7, 3), (1, 1)]),
        (f"{PAIRS}/Total Chaos,8,2/D,5,5", CHASE, "is 8.*21", [(26, 14), (8, 2), (34, 16)]),
        ("Pair,Numbat,Fox/A,7,3/Total Chaos,7,3/C,5,5", CHASE, "a group", [(12, 8), (19, 11)]),
        ("Par,Numbat,Spel/A,7,10/B,6,10", CHASE, "'Spel'", [(13, 20), (13, 7)]),
        ("Vinnare/Räv/Numbat/Numbat", CHASE, "a heading, or a result", [(2, 0), (2, 1)]),
        ("Pupil,Score/A,12/B,0/C,7/Average,6.3", BOX, "0 means won", [(1, 2)]),
        ("Pupil,Score/A,/B,absent/C,0/D,7/E,9", BOX, "0 means won", [(1, 2)]),
        ("Pair,Won (out of 10)/A,1/B,", BOX, "blank mean 0", [(1, 19), (1, 9)]),
        ("Pair,Winner,Numbat wins/A,numbat,7/B,fox,4", CHASE, "not agree", [(1, 1)]),
        ("Name,Result,Wins/Amy,W,2/Ben,L,1/Cy,L,1", BOX, "not agree", [(1, 2)]),
        ("Game,Result,Won/1,W,1/2,L,1/3,L,0", BOX, "line 3.*not agree", [(1, 2)]),
        ("Pupil,Left/A,12/B,9/C,shut/D,3", BOX, "0 means won", [(1, 3)]),
    ],
)
def test_a_doubt_is_named_and_each_answer_settles_it(readings, text, outcomes, doubt, counts):
    with pytest.raises(InputError, match=f"(?s){doubt}.*--(use|skip|as) "):
        read(text, outcomes)
    answered = readings(text.replace("/", "\n").encode(), outcomes, depth=1)
    assert [tuple(wins.values()) for wins in answered] == counts


@pytest.mark.parametrize(
    ("choices", "numbat"),
    [
        ({"skip": ["b"]}, 15),
        ({"skip": ["line 3", "Row 4"]}, 7),
        ({"use": ["A", "C"]}, 15),
        ({"use": ["Example"]}, 22),
    ],
)
def test_use_and_skip_take_headings_or_addresses(choices, numbat):
    assert read(f"{PAIRS}/Example,1,9", **choices).counts["numbat"] == numbat


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"skip": ["Numbta"]}, "No row, column or sheet.*Did you mean 'Numbat'"),
        ({"skip": ["A"], "use": ["line 2"]}, "both to use and to skip"),
        ({"skip": ["Fox"]}, "both a row and a column"),
    ],
)
def test_a_name_must_pick_out_one_thing(choices, message):
    with pytest.raises(InputError, match=message):
        read(f"{PAIRS}/Fox,5,5", **choices)


def test_a_total_beside_a_grid_never_stands_in_for_it():
    grid = "Name,Game 1,Game 2,Game 3,Wins/Amy,L,W,L,1/Ben,L,L,L,0/Cat,L,W,W,2"
    assert read(grid, BOX, use=["Wins"]).counts == {"won": 3, "lost": 6}
    assert read("Name,Result,Wins/Amy,W,1/Ben,L,0/Cat,L,0", BOX).counts == {"won": 1, "lost": 2}


@pytest.mark.parametrize(
    "sheet",
    [
        "Pair,Numbat wins out of 10\nA,7\nB,6",
        "Pair,Fox /10\nA,3\nB,4\nTotal,7",
        "Pair,How many of your 10 games did the numbat win?\nA,7\nB,6",
        "Pair,Numbat\nA,7/12\nB,6 out of 8",
        "Outcome,Wins (out of 20)\nNumbat,13",
    ],
)
def test_the_games_played_may_be_given_as_out_of_so_many(sheet):
    assert read(sheet.encode()).counts == {"numbat": 13, "fox": 7}


@pytest.mark.parametrize(
    ("text", "outcomes", "meanings", "counts"),
    [
        ("Élève,Gagné,Perdu/A,1,9", BOX, ["GAGNÉ = Won", "perdu=l"], {"won": 1, "lost": 9}),
        ("Winner/1/2/1", CHASE, ["1=numbat", "2=fox"], {"numbat": 2, "fox": 1}),
        ("Pair,Game 1,Game 2/A,N,draw/B,F,N", CHASE, ["draw=nothing"], {"numbat": 2, "fox": 1}),
        ("Pair,Game 1,Game 2/A,N,R/B,N,R", CHASE, ["R=fox"], {"numbat": 2, "fox": 2}),
        ("Race,Winner/1,7/2,sept", HORSES, ["sept=horse 7"], {"7": 2}),
        ("Cheval,Victoires/2,5/3,9", HORSES, ["Victoires=counts"], {"2": 5, "3": 9}),
    ],
)
def test_a_word_stands_for_what_the_user_says(text, outcomes, meanings, counts):
    assert read(text, outcomes, meanings=meanings).counts == dict.fromkeys(outcomes, 0) | counts


@pytest.mark.parametrize(
    ("meanings", "message"),
    [
        (["Renard"], "a word and its meaning"),
        (["Renard=fx"], "Did you mean fox"),
        (["Renard=fox", "renard=numbat"], "both fox and numbat"),
        (["Oak=group"], "No row, column or sheet"),
    ],
)
def test_a_senseless_meaning_is_refused(meanings, message):
    with pytest.raises(InputError, match=message):
        read(PAIRS, meanings=meanings)


def test_a_word_that_a_shell_would_act_on_goes_by_its_cell():
    sheet = "Winner/numbat/$(date)/numbat/$(date)"
    with pytest.raises(InputError, match='means fox: --as "cell A3=fox"'):
        read(sheet)
    assert read(sheet, meanings=["cell A3=fox"]).counts == {"numbat": 2, "fox": 2}


def test_a_heading_that_a_shell_would_act_on_is_never_offered():
    with pytest.raises(InputError) as caught:
        read(f"{PAIRS}/$(date) guess!,5,5")
    assert str(caught.value).endswith('--skip "line 5"\n  Count it: --use "line 5"')


def test_a_second_question_repeats_the_first_ones_answer():
    with pytest.raises(InputError, match='Leave it out: --skip "Top Score" --skip "Max"'):
        read(f"{PAIRS}/Top Score,9,1/Max,5,5", skip=["Top Score"])
