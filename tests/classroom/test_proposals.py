"""Sheets that are read at once, and sheets that raise a doubt. In text here, / ends a line."""

import json
import shlex
from functools import cache
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from dicebook.errors import InputError
from dicebook.games.listed import GAMES

SAMPLES = Path(__file__).parent / "samples"


@cache
def outcomes_of(game, rules="{}"):
    return GAMES[game].solve(GAMES[game].rules.read(json.loads(rules))).known_outcomes()


CHASE, BOX, HORSES = map(outcomes_of, ("fox-and-numbat", "shut-the-box", "horsies"))
ONE_DIE = outcomes_of("horsies", '{"dice": "1d6", "lanes": 1, "scratches": 0}')
SEATS, BANDS = outcomes_of("snakes-and-ladders"), outcomes_of("pig", '{"rounds": 5}')
ALL_HORSES = ",".join(HORSES)
PAIRS = "Pair,Numbat,Fox/A,7,3/B,6,4/C,8,2"


def workbook(tabs):
    book, file = openpyxl.Workbook(), BytesIO()
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


# Model-written sheets in teachers' styles, each with its model-labelled counts. Many are traps.
LAYOUTS = json.loads((SAMPLES / "layouts/expected.json").read_text("utf-8"))
MADE_UP = map(json.loads, (SAMPLES / "made-up.jsonl").read_text("utf-8").splitlines())
SHEETS = LAYOUTS | {sheet["name"]: sheet for sheet in MADE_UP}


@pytest.fixture(scope="module")
def tried(offered):
    @cache
    def attempt(name):
        sheet = SHEETS[name]
        file = workbook(sheet["sheets"]) if "sheets" in sheet else None
        file = file or (SAMPLES / "layouts" / name).read_bytes()
        outcomes = outcomes_of(sheet["game"], json.dumps(sheet.get("parameters", {})))
        return file, outcomes, *offered(file, outcomes)

    return attempt


@pytest.mark.parametrize("name", SHEETS)
def test_a_teachers_sheet_is_read_or_offered_or_can_be_told(tried, read, name):
    file, outcomes, counts, doubts = tried(name)
    right = {outcome: games for outcome, games in SHEETS[name]["counts"].items() if games}
    assert doubts or counts == [right]
    if right not in counts:
        told = read(file, outcomes, *SHEETS[name]["cells"], meanings=SHEETS[name].get("as", ()))
        assert told.counts == dict.fromkeys(outcomes, 0) | right


def test_few_sheets_need_their_cells_given_and_most_plain_ones_get_no_question(tried):
    plain = [name for name, sheet in SHEETS.items() if not sheet["may_ask"]]
    assert sum("cells" in sheet for sheet in SHEETS.values()) <= len(SHEETS) / 10
    assert sum(bool(tried(name)[-1]) for name in plain) <= len(plain) / 4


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
def test_samples(read, name, summary):
    results = read((SAMPLES / f"{name}.csv").read_bytes(), CHASE)
    assert list(results.counts.items()) == [("numbat", 68), ("fox", 32)]
    assert results.account[0] == summary
    assert len(results.order) == (100 if name in ("by-game", "form-responses") else 0)


@pytest.mark.parametrize(
    ("name", "message"),
    [("bad-typo", "wombat.*line 4.*numbat and fox"), ("bad-total", "line 4.*13 for numbat")],
)
def test_bad_samples(read, name, message):
    with pytest.raises(InputError, match=message):
        read((SAMPLES / f"{name}.csv").read_bytes(), CHASE)


@pytest.mark.parametrize(
    "text",
    [
        "numbat/fox/numbat/numbat",
        "Year 8/N/F/N/N",
        "Results/Winner/numbat/fox/numbat/numbat",
        "1,numbat/2,fox/3,numbat/4,numbat",
        "numbat,fox,numbat,numbat",
        "Game,1,2,3,4/Winner,numbat,fox,numbat,numbat",
        "Winner,Rolls/numbat,3/fox,9/numbat,4/numbat,2",
        "Game,Winner/1,numbat/2,fox/3,/Game,Winner/1,numbat/2,numbat",
        "Game,Winner,,Outcome,Count/1,N,,numbat,3/2,F,,fox,1/3,N/4,N",
        "Game,Winner,,List/1,numbat,,numbat/2,fox,,fox/3,numbat/4,numbat",
        "Game,Numbat,Fox/1,x,/2,,x/3,x,/4,x,",
        "Game,Numbat,Fox/1,1,0/2,0,1/3,1,0/4,1,0",
        "Group,Game 1,Game 2/Ash,numbat,fox/Elm,numbat,numbat",
        "Did the fox win?/no/yes/no/No",
        "Outcome,Count/numbat,3/fox,1",
        "Count,Outcome/3,numbat/1,fox",
        "numbat,fox/3.0,1",
        "Numbat:,|||/Fox:,|",
        ",numbat,fox/Total,3,1",
        "Values,/Sum of Numbat,3/Sum of Fox,1",
        "Outcome,Tally,Frequency,%/numbat,|||,3,75/fox,|,1,25/Total,,4,100",
        ",Ash,Elm,Total/numbat,2,1,3/fox,0,1,1/Games played,2,2,4",
        "Fox,Numbat,Group/0,2,Ash/1,1,Elm/1,3,Total",
        "Group,Numbat,Fox/,wins,wins/Ash,2,0/Elm,1,1",
        "Group,Numbat,Fox,Fox %/Ash,2,0,0/Elm,1,1,50/Class average,1.5,0.5",
        "Group,Numbat,Fox/A,2,0/8A total,2,0/B,1,1/8B total,1,1/All,3,1",
        "Group,Numbat,Fox/Total,3,1/Ash,2,0/Fox,1,1",
        "Group,Numbat,Fox/Ash,2,0/Oak/Elm,1,1/Note: Oak was away",
        "Pair,Numbat,Fox/A,2,0/Pair,Numbat,Fox/B,1,1/Total,3,1",
        "Total games: 4/Year,8/Pair,Numbat,Fox/A,2,0/B,absent,/C,1,1",
        "Pair,Numbat wins out of 2/A,2/B,1",
    ],
)
def test_plain_layouts(read, text):
    results = read(text, CHASE)
    assert results.counts == {"numbat": 3, "fox": 1}
    assert results.order in ((), ("numbat", "fox", "numbat", "numbat"))


@pytest.mark.parametrize(
    "text",
    [
        "Shut the Box/win/loss/Lose",
        "Name,Did you shut the box?/Ann,Yes!/Bo,No/Cy,No",
        "Name,Won/Ann,TRUE/Bo,FALSE/Cy,FALSE",
        "Name,Box closed?/Ann,✓/Bo,x/Cy,x",
        "Game,Won/1,1.0/2,0.0/3,0.0",
        "Game,1,2,3/Won?,Y,N,N",
        "Name,Games played,Wins,Losses/Ann,2,1,1/Bo,1,0,1",
        "Name,Played,Wins/Ann,2,1/Bo,1,0",
        "Games played,3/Games won,1",
        "Name,Result,Wins/Amy,W,1/Ben,L,0/Cat,L,0",
        "Pupil,Score/A,12/B,absent/C,0/D,7/Average,6.3",
    ],
)
def test_won_and_lost(read, text):
    assert read(text, BOX).counts == {"won": 1, "lost": 2}


@pytest.mark.parametrize(
    ("text", "outcomes", "wins"),
    [
        ("Year,8/Race,Winner/2,7/3,7.0/4,Horse 2", HORSES, {"2": 1, "7": 2}),
        ("Winner,Scratched,Rolls/7,3,12/2,4,9", HORSES, {"2": 1, "7": 1}),
        ("Group,Race 1,Race 2/3,7,7/4,2,7", HORSES, {"2": 1, "7": 3}),
        ("Race,1,2/Winner,7,6", HORSES, {"6": 1, "7": 1}),
        ("Horse,Wins/2,5/3,9", HORSES, {"2": 5, "3": 9}),
        (f"group,{ALL_HORSES}/1,4,,,,,2/2,1,,,,,,,,,,3", HORSES, {"2": 5, "7": 2, "12": 3}),
        (f"Horse,1,{ALL_HORSES}/Wins,0,4,0,0,0,0,2,0,0,0,0,0", HORSES, {"2": 4, "7": 2}),
        ("Group,Horse 2,Horse 7/Ash,4,2", HORSES, {"2": 4, "7": 2}),
        ("Game,Winner/1,1/2,P2/3,2nd", SEATS, {"first": 1, "second": 2}),
        ("Pair,Player 1 wins,Player 2 wins/A,3,1/B,2,2", SEATS, {"first": 5, "second": 3}),
        ("Name,Score/Ash,0/Eve,/Bo,19/Di,141/Total,160", BANDS, {"under 20": 2, "80 or more": 1}),
        (
            f"Outcome,{','.join(BANDS)}/Count,1,2,3,4,5",
            BANDS,
            {b: n for n, b in enumerate(BANDS, 1)},
        ),
        ("Game,1,2,3/Score,0,19,141", BANDS, {"under 20": 2, "80 or more": 1}),
    ],
)
def test_outcomes_that_are_written_as_numbers(offered, text, outcomes, wins):
    assert offered(text, outcomes) == ([wins], [])


@pytest.mark.parametrize(
    ("text", "outcomes", "doubt", "counts"),
    [
        (f"{PAIRS}/Schnitt,7,3", CHASE, "line 5.*not labelled like", [(21, 9), (28, 12)]),
        (f"{PAIRS}/Example,1,9", CHASE, "line 5.*Its label suggests", [(21, 9), (22, 18)]),
        (f"{PAIRS}/D,70,30", CHASE, "line 5.*far more games", [(21, 9), (91, 39)]),
        (f"{PAIRS}/D,4,6,void", CHASE, "line 5.*a note: 'void'", [(21, 9), (25, 15)]),
        (f"{PAIRS}/D,absent,4", CHASE, "line 5.*a blank", [(21, 9), (21, 13)]),
        (f"{PAIRS}/D,,4", CHASE, "line 5.*a blank", [(21, 9), (21, 13)]),
        ("Fox,Numbat,Pair/3,7,A/9,1,Example/4,6,B", CHASE, "line 3", [(13, 7), (14, 16)]),
        ("Pair,Numbat,Fox,Kind/A,7,3,Practice/B,6,4,Real", CHASE, "Practice", [(6, 4), (13, 7)]),
        (f"{PAIRS}/D,seven,three", CHASE, "line 5.*'seven'", [(21, 9)]),
        (f"{PAIRS}/D;7;3", CHASE, "line 5", [(21, 9)]),
        (f"{PAIRS}/D,5,5/B,6,4", CHASE, "line 6.*has come before", [(26, 14), (32, 18)]),
        (f"{PAIRS}/Total,22,9", CHASE, "line 5.*does not match", [(21, 9), (22, 9)]),
        (f"Total games: 31/{PAIRS}", CHASE, "line 1", [(21, 9)]),
        (f"Predictions/{PAIRS}", CHASE, "under 'Predictions'", [(21, 9)]),
        (f"{PAIRS}/Essai/{PAIRS}", CHASE, "all of these tables", [(21, 9), (42, 18)]),
        ("Pair,Numbat,Fox/Al,7,3/Bo,6,4/Zus,13,7", CHASE, "the sum", [(13, 7), (26, 14)]),
        ("Pair,Numbat,Fox/Al,8,2/Bo,6,4/Moy,7,3", CHASE, "worked out", [(14, 6), (21, 9)]),
        ("Pair,Numbat,Fox/Al,8,2/Bo,6,4/Hög,8,4/Moy,7,3", CHASE, "worked out", [(14, 6)]),
        ("Pair,Numbat,Fox/A,7,3/B,13,7/C,21,9", CHASE, "running totals", [(21, 9), (41, 19)]),
        ("Pair,Numbat,Fox/A,70,93/B,61,84", CHASE, "really play 163", [(131, 177)]),
        ("Pair,Numbat,Fox/A,✓,x/B,x,✓/C,x,✓", CHASE, "", [(1, 2)]),
        ("numbat,6800/fox,3200", CHASE, "really play 10,000", [(6800, 3200)]),
        ("Outcome,Tally/numbat,111/fox,1", CHASE, "tally marks", []),
        ("Outcome,Percent/numbat,68/fox,32", CHASE, "", []),
        ("Outcome,Wins,Foo/numbat,7,1/fox,3,2", CHASE, "column C", [(7, 3), (1, 2), (8, 5)]),
        ("Outcome,Count/numbat,6/fox,3/wombat,3", CHASE, "wombat", [(6, 3)]),
        ("Par,Numbat,Spel/A,7,10/B,6,10", CHASE, "'Spel'", [(13, 20), (13, 7)]),
        ("Élève,Gagné,Perdu/A,1,9/B,2,8", BOX, "'Gagné'", [(3, 17), (17, 3)]),
        ("Game,Numbat,Fox/1,12,9/2,7,7", CHASE, "really in line 2", []),
        ("Game,Winner,Who won?/1,N,F/2,N,N", CHASE, "column", [(2, 0), (1, 1), (3, 1)]),
        ("Game,Loser/1,N/2,N/3,F", CHASE, "'Loser'", []),
        ("Game,Winner/1,N/2,F/3,N/Best,N", CHASE, "line 5", [(2, 1), (3, 1)]),
        ("Game,Winner/1,N/1,N/2,F/2,F", CHASE, "has come before", [(1, 1), (2, 2)]),
        ("Winner,Rolls/N,3/F,9/N,4/N,2//N,3/F,1", CHASE, "line 7.*worked out", [(3, 1)]),
        ("numbta/fox/numbat/numbat", CHASE, "numbta", []),
        ("Pair,Game 1,Game 2,Fox wins/A,N,F,1/B,N,N,2", CHASE, "column D", [(3, 1)]),
        ("Game,Result/1,won/2,/3,", BOX, "blank.*mean lost", [(1, 2), (1, 0)]),
        ("Pair,Played,Won/A,10,1/B,10,", BOX, "a blank", [(1, 19), (1, 9)]),
        ("Pair,Won (out of 10)/A,1/B,", BOX, "a blank", [(1, 19), (1, 9)]),
        ("Result,Count/Lost,12", BOX, "", [(0, 12)]),
        ("Pair,Result,Count/A,Won,0/A,Lost,9/B,Won,0/B,Lost,8", BOX, "", [(0, 17)]),
        ("Pair,Wins/A,1/B,0/C,1", BOX, "", [(2, 1)]),
        ("Pair,Player 1,Player 2/A,7,3/B,4,6", SEATS, "or points", [(1, 1), (11, 9)]),
        ("1,3/2,3/3,1/4,6/5,2/6,2", ONE_DIE, "", [(3, 3, 1, 6, 2, 2), (1, 2, 2, 0, 0, 1)]),
        ("Name,S,K,Total/Al,9,10,19/Bo,0,20,20", BANDS, "column B", [(1, 1, 0, 0, 0)]),
        ("Pair,Won,Lost/A,1,9", HORSES, "", []),
        ("Outcome,Count/numbat,/fox,", CHASE, "No results were found", []),
        (f"8A/{PAIRS}/8B/Pair,Numbat,Fox/D,10,5/E,11,4", CHASE, "these tables", [(42, 18)]),
    ],
)
def test_a_doubt_is_named_and_each_likely_reading_offered(
    offered, read, text, outcomes, doubt, counts
):
    with pytest.raises(InputError, match=f"(?s){doubt}.*as in --cells"):
        read(text, outcomes)
    likely = [tuple(wins.get(name, 0) for name in outcomes) for wins in offered(text, outcomes)[0]]
    assert set(counts) <= set(likely)


@pytest.mark.parametrize(
    ("text", "told", "counts"),
    [
        (PAIRS, {"skip": ["b"]}, (15, 5)),
        (PAIRS, {"skip": ["line 3", "Row 4"]}, (7, 3)),
        (f"{PAIRS}/Example,1,9", {"use": ["A", "C"]}, (15, 5)),
        (f"{PAIRS}/Example,1,9", {"use": ["Example"]}, (22, 18)),
        (f"{PAIRS}/Total,22,9", {"use": ["Total"]}, (22, 9)),
        (f"{PAIRS}/Total,22,9", {"skip": ["Total"]}, (21, 9)),
        (f"{PAIRS}/Best Guess,1,9", {"meanings": ["Best Guess=group"]}, (22, 18)),
        (f"8A/{PAIRS}/8B/Pair,Numbat,Fox/D,1,9", {"use": ["8B"]}, (1, 9)),
        (f"8A/{PAIRS}/8B/Pair,Numbat,Fox/D,1,9", {"skip": ["table A7:C8"]}, (21, 9)),
        ("Outcome,Foo,Bar/numbat,7,1/fox,3,2", {"use": ["column C"]}, (1, 2)),
        ("Outcome,Percent/numbat,68/fox,32", {"use": ["Percent"]}, (68, 32)),
        ("Outcome,Victoires/numbat,7/fox,3", {"meanings": ["Victoires=counts"]}, (7, 3)),
        ("Game,Foo,Bar/1,N,F/2,N,N", {"use": ["Foo"]}, (2, 0)),
        ("Game,Foo,Bar/1,N,F/2,N,N", {"use": ["Foo", "Bar"]}, (3, 1)),
        ("Game,Guess,Winner/1,N,F/2,N,N", {"skip": ["Guess"]}, (1, 1)),
        ("Par,Numbat,Spel/A,7,10/B,6,10", {"meanings": ["Spel=played"]}, (13, 7)),
        ("Élève,Numbat,Renard/A,7,3", {"meanings": ["RENARD = Fox"]}, (7, 3)),
        ("Spel,Vinnare/1,N/2,Räv/3,N", {"meanings": ["Räv=fox"], "use": ["Vinnare"]}, (2, 1)),
        ("Winner/1/2/1", {"meanings": ["1=numbat", "2=fox"]}, (2, 1)),
        ("Pair,Game 1,Game 2/A,N,draw/B,F,N", {"meanings": ["draw=nothing"]}, (2, 1)),
    ],
)
def test_use_skip_and_as_amend_a_reading(read, text, told, counts):
    assert tuple(read(text, CHASE, **told).counts.values()) == counts


@pytest.mark.parametrize(
    ("told", "message"),
    [
        ({"skip": ["Numbta"]}, "No row, column or sheet.*Did you mean 'numbat'"),
        ({"skip": ["A"], "use": ["line 2"]}, "both to use and to skip"),
        ({"skip": ["Fox"]}, "both a row and a column"),
        ({"meanings": ["Renard"]}, "a word and its meaning"),
        ({"meanings": ["Renard=fx"]}, "Did you mean fox"),
        ({"meanings": ["Renard=fox", "renard=numbat"]}, "both fox and numbat"),
        ({"meanings": ["Oak=group"]}, "No row, column or sheet"),
    ],
)
def test_a_senseless_amendment_is_refused(read, told, message):
    with pytest.raises(InputError, match=message):
        read(f"{PAIRS}/Fox,5,5", CHASE, **told)


def test_to_pick_out_a_row_settles_nothing_else(read):
    with pytest.raises(InputError, match="'Spel'"):
        read("Par,Numbat,Spel/A,7,10/B,6,10", CHASE, use=["A"])
    with pytest.raises(InputError, match="all of these tables"):
        read(f"8A/{PAIRS}/Example,1,9/8B/Pair,Numbat,Fox/D,1,9", CHASE, use=["Example"])
    wins = read("Cheval,Victoires/2,5/3,9", HORSES, meanings=["Victoires=counts"]).counts
    assert (wins["2"], wins["3"]) == (5, 9)


def test_a_word_that_a_shell_would_act_on_stays_text(read):
    with pytest.raises(InputError) as caught:
        read("Winner/numbat/$(date)/numbat/$(date)", CHASE)
    options = next(line for line in str(caught.value).splitlines() if "--as" in line)
    assert options.endswith("'$(date)=fox'")
    assert shlex.split(options) == ["--cells", "A2:A5=winners", "--as", "$(date)=fox"]
