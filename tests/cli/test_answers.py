import csv
import json
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

# From a separate, slow implementation. Strings are exact; numbers are rounded to 12 places.
REFERENCE = [
    case
    for name in ("reference-values.json", "house-rule-values.json")
    for case in json.loads((Path(__file__).parent / name).read_text("utf-8"))
]
SAMPLES = Path(__file__).parents[1] / "classroom" / "samples"


def matches(ours, theirs, within=1e-12):
    if isinstance(theirs, dict):
        return all(matches(ours[key], value, within) for key, value in theirs.items())
    if isinstance(theirs, list):
        return all(matches(a, b, within) for a, b in zip(ours, theirs, strict=True))
    return abs(Fraction(ours) - theirs) < within if isinstance(theirs, float) else ours == theirs


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: f"{case['game']} {case['parameters']}")
def test_reference_values(dicebook, case):
    flags = [part for name, value in case["parameters"].items() for part in ("-p", name, value)]
    document = json.loads(dicebook("solve", case["game"], *flags, "--json").out)
    assert matches(document["results"], case["results"])
    given = dict(case["parameters"])
    if isinstance(given.get("lanes"), int):  # the output writes equal lanes out
        given["lanes"] = [given["lanes"]] * len(document["results"]["win"])
    assert document["game"] == case["game"] and matches(document["parameters"], given)


# From another separate implementation, with numbers rounded to 9 places.
CLASSROOM = json.loads((Path(__file__).parent / "classroom-game-values.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CLASSROOM, ids=lambda case: f"{case['game']} {case['parameters']}")
def test_the_classroom_games_reference_values(dicebook, case):
    flags = [part for name, value in case["parameters"].items() for part in ("-p", name, value)]
    results = json.loads(dicebook("solve", case["game"], *flags, "--json").out)["results"]
    assert matches(results, case["results"], within=6e-10)
    assert results.get("outcomes", {}).keys() == case["results"].get("outcomes", {}).keys()
    assert all(re.fullmatch(r"0\.\d{10}", chance) for chance in results.get("win", ()))


def test_a_preset_lies_under_a_file_and_a_file_under_p(dicebook, tmp_path):
    def rules(text, *flags):
        (tmp_path / "rules.yml").write_text(text, encoding="utf-8")
        ran = dicebook("solve", "horsies", "-f", tmp_path / "rules.yml", *flags, "--json")
        given = json.loads(ran.out)["parameters"]
        return given["horses"][:1], given["lanes"][0], given["scratches"]

    assert rules("lanes: 3\nscratches: 1", "-p", "scratches", 2, "--preset", "classroom") == (
        [1],
        3,
        2,
    )
    assert rules("horsies: {preset: classroom, lanes: 4}") == ([1], 4, 0)
    assert rules("horses: 0..12\nlanes: 2") == ([0], 2, 4)  # not a misspelling of horsies


def test_solve_has_a_row_for_each_horse_and_no_betting_without_scratches(dicebook):
    lines = [line.split() for line in dicebook("solve", "horsies").out.splitlines()]
    assert ["Horse", "Wins", "Scratched"] in lines and ["7", "5.60%", "59.19%"] in lines
    for command in (
        "solve horsies",
        "sweep horsies lanes 9 10",
        "check horsies --count 7 4 --count 1 0",
    ):
        ran = dicebook(*command.split(), "--preset", "classroom")
        assert "41.47%" in ran.out and not re.search(r"(?i)card|seat|pot|net|scratched", ran.out)
    results = json.loads(dicebook("solve", "horsies", "--preset", "classroom", "--json").out)[
        "results"
    ]
    assert (results["mean_pot"], results["mean_net"], results["scratched"]["1"]) == (
        "0",
        ["0"] * 4,
        "0",
    )


@pytest.mark.parametrize(
    ("preset", "sheet", "counts"),
    [
        ("classroom", "Horse,Wins/1,0/6,2/7,5/8,3", {"6": 2, "7": 5, "8": 3}),
        (
            "classroom",
            "Group,1,2,3,4,5,6,7,8,9,10,11,12/A,,,,,,2,5,3,,,,",
            {"6": 2, "7": 5, "8": 3},
        ),
        ("classroom", "Group,2,3,4,5,6,7,8,9,10,11,12/A,,,,,2,5,3,,,,", {"6": 2, "7": 5, "8": 3}),
        ("differences", "Race,Winner/1,0/2,1/3,Horse 0/4,2", {"0": 2, "1": 1, "2": 1}),
        ("differences", "Horse,Wins/0,3/1,9/2,4/3,2/4,0/5,0", {"0": 3, "1": 9, "2": 4, "3": 2}),
        (
            "differences",
            "Group,0,1,2,3,4,5/A,1,3,1,0,0,0/B,2,2,0,1,0,0",
            {"0": 3, "1": 5, "2": 1, "3": 1},
        ),
    ],
)
def test_check_reads_the_classroom_races(dicebook, tmp_path, preset, sheet, counts):
    (tmp_path / "class.csv").write_text(sheet.replace("/", "\n"), encoding="utf-8")
    ran = dicebook("check", "horsies", tmp_path / "class.csv", "--preset", preset, "--json")
    assert {h: n for h, n in json.loads(ran.out)["results"]["counts"].items() if n} == counts


def test_an_endless_game_in_json(dicebook):
    ran = dicebook("SOLVE", "Fox_And_Numbat", "-p", "Die", "0", "-p", "fox-faces", "[]", "--json")
    assert json.loads(ran.out)["results"] == {
        "numbat": "0",
        "fox": "0",
        "mean_rolls": "inf",
        "states": 3,
    }


def test_solve_loads_no_heavy_library():
    script = (
        "import sys; from dicebook.cli import main; main(['solve', 'horsies']);"
        "print({'pandas', 'sympy', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert b"11.88%" in out and out.strip().endswith(b"set()")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("fox: 1\nhome: 99\n", "utf-8"),
        ("# règles\r\n\r\nFOX: 1.0\r\n", "cp1252"),
        ('{\n\t"fox": 1\n}', "utf-16"),
        ("{“fox”: 1}", "utf-8-sig"),
        ("horsies: {scratches: 2}\nfox_and_numbat:\n\tfox: 1\n\tseed: 3\n", "utf-8"),
    ],
)
def test_parameter_files_as_people_save_them_and_p_wins(dicebook, tmp_path, text, encoding):
    (tmp_path / "rules.yml").write_bytes(text.encode(encoding))
    ran = dicebook("solve", "fox-and-numbat", "-p", "HOME", 12, "-f", tmp_path / "rules.yml")
    assert "4765/7776" in ran.out


def test_a_game_that_a_file_does_not_list_keeps_the_standard_rules(dicebook, tmp_path):
    (tmp_path / "rules.yml").write_text("horsies: {scratches: 2}", encoding="utf-8")
    assert "7.14%" in dicebook("solve", "shut-the-box", "-f", tmp_path / "rules.yml").out


def test_sweep_writes_a_table_a_csv_and_a_chart(dicebook, tmp_path):
    files = ("--csv", tmp_path / "s.csv", "--chart", tmp_path / "s.png")
    ran = dicebook("sweep", "fox-and-numbat", "home", "11..13", 20, *files)
    assert [line.split()[0] for line in ran.out.splitlines()] == ["home", "11", "12", "13", "20"]
    row = list(csv.DictReader((tmp_path / "s.csv").read_text("utf-8").splitlines()))[1]
    assert (
        Fraction(row["numbat_exact"])
        == Fraction(48179, 69984)
        == pytest.approx(float(row["numbat"]))
    )
    assert (tmp_path / "s.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "value"), [("numbat", "7"), ("fox", "0")])
def test_a_swept_value_is_not_lost_to_a_result_of_its_name(dicebook, tmp_path, name, value):
    ran = dicebook("sweep", "fox-and-numbat", name, value, "--csv", tmp_path / "s.csv")
    (row,) = csv.DictReader((tmp_path / "s.csv").read_text("utf-8").splitlines())
    assert row[f"{name}_parameter"] == value and ran.out.startswith(f"{name}_parameter")
    assert float(row["numbat"]) == pytest.approx(555823 / 839808)


def test_a_sweep_may_change_the_columns(dicebook, tmp_path):
    ran = dicebook("sweep", "horsies", "players", 2, 3, "--chart", tmp_path / "s.svg")
    assert ran.out.splitlines()[0].endswith("mean_net_3")
    assert "Seat 3" in (tmp_path / "s.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("--open 235 --roll 5", "5 11.42% 37/324 best 2+3 11.11% 1/9 costs 0.31 percentage points"),
        ("--open 1,3,4 --roll 4", "best (tie) 1+3 8.33% 1/12 best (tie)"),
        ("--roll 7 -p tiles 13", "tile 13 is above 12"),
        ("--open 1,9 --roll 4", "There is no move"),
        ("--open 1,2 -p one_die high-shut", "Throw one die"),
        ("--open 1,2,9 --roll 9 -p one_die low-total", "one die best"),
        ("--open 1,2 --roll 3 -p win_total 3", "already won"),
        (
            "--preset thai --open 2,5,7 --roll 5,2",
            "Roll: 2 & 5. Shut Chance of winning Exactly Verdict 7 ",
        ),
        ("--preset thai --open 1,9 --roll 2+3", "no tile in view matches"),
        ("--roll 7 -p unlucky 7", "7 is unlucky"),
        ("--preset two-rows -p tiles 4 --open 1,3B --roll 5", "Open: 1 3b 4b. Roll: 5."),
        ("--preset two-rows -p tiles 4 --open 1 --roll 5", "1+4b 100% best"),
        ("--preset two-rows -p tiles 4 --open 1 --roll 4", "There is no move"),
        ("--preset two-rows -p tiles 4 --open 1b", "Throw one die"),
    ],
)
def test_advise(dicebook, args, said):
    assert said in " ".join(dicebook("advise", *args.split()).out.split())


def test_a_file_and_typed_counts_get_the_same_verdict(dicebook):
    sources = [
        [SAMPLES / "spreadsheet-export.csv"],
        ["--count", "Numbat", 68, "--count", "fox", "32.0"],
    ]
    for source in sources:
        results = json.loads(dicebook("check", "fox-and-numbat", *source, "--json").out)["results"]
        assert results["counts"] == {"numbat": 68, "fox": 32}
        assert results["p_value"] == pytest.approx(0.752, abs=5e-4)
    assert "fox not given" in dicebook("check", "fox-and-numbat", "--count", "numbat", 68).out
    text = dicebook("check", "fox-and-numbat", *sources[0], "-p", "landing", "exact").out
    assert "10 groups, 100 games" in text and "Very surprising." in text


def test_the_flags_in_a_question_can_be_pasted(dicebook, tmp_path):
    file = tmp_path / "class.csv"
    file.write_text("Pair,Numbat,Fox\nA,7,3\nB,6,4\nBo's sum,13,7\n", encoding="utf-8")
    asked = dicebook("check", "fox-and-numbat", file)
    assert asked.status == 2 and not asked.out and "is the sum of others" in asked.err
    flags = shlex.split(re.search(r"20 games\D+13\D+numbat\D+7\D+fox\n(.*)", asked.err)[1])
    out = dicebook("check", "fox-and-numbat", file, *flags).out
    assert out.index("2 groups, 20 games") < out.index("B2:B3") < out.index("Not surprising")


def test_a_slow_game_is_announced_in_plain_words(dicebook, monkeypatch):
    monkeypatch.setattr("dicebook.exact.slow.LONG", 0)
    status, _, err = dicebook("solve", "horsies")
    assert status == 0 and err.startswith("Warning: This will take long") and ".py" not in err
