"""A run for each row of a list, and copies for students."""

import csv
import re
from fractions import Fraction

import nbformat
import pytest
from bs4 import BeautifulSoup

from dicebook.games.coursework import Coursework
from dicebook.publish import delivery
from dicebook.publish.sources import ROOT


def listed(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    return tmp_path / "class.csv"


def answers(out):
    return list(csv.DictReader((out / "answers.csv").read_text("utf-8-sig").splitlines()))


def everything_in(out):
    """All that a student could read, without the points of the pictures."""
    paths = [out / name for name in delivery.files_in(out)]
    readable = (path for path in paths if path.suffix in (".html", ".ipynb", ".csv"))
    return re.sub(
        r'"image/[^:]*: ("[^"]*"|\[.*?\n *\])',
        "",
        "\n".join(path.read_text("utf-8") for path in readable),
        flags=re.DOTALL,
    )


def test_the_marker_gets_each_paper_an_index_and_everyones_answers(dicebook, tmp_path):
    name = "=1+1 <b>../$x$</b>"
    file, out = listed(tmp_path, f"Name;ID;Paper\nZoë;007;\n{name};8;1\n"), tmp_path / "out"
    ran = dicebook("run", "coursework", "--each", file, "--out", out)
    assert ran.status == 0 and "[2/2] Finished" in ran.err
    rows = answers(out)
    assert [(row["name"], row["paper"]) for row in rows] == [("Zoë", "2"), (f" {name}", "1")]
    index = BeautifulSoup((out / "index.html").read_text("utf-8"), "html.parser")
    assert [link.text for link in index.select("li a:first-child")] == ["Zoë", name]
    for row, owner in zip(rows, ["Zoë", name], strict=True):
        chain = Coursework(paper=int(row["paper"])).solve().chain
        exact = {key: value for key, value in row.items() if key.endswith("_exact")}
        assert Fraction(exact["variance_exact"]) == chain.length_variance()
        assert Fraction(exact["mean_rolls_exact"]) == chain.mean_length()
        page = (out / row["folder"] / "coursework.html").read_text("utf-8")
        words = BeautifulSoup(page, "html.parser").body.get_text()
        assert owner in words and f"This is paper {row['paper']}." in words and "cofactor" in words


def test_a_students_paper_has_the_questions_and_nothing_else(dicebook, tmp_path):
    file, out = listed(tmp_path, "name,paper\nAda,5\n"), tmp_path / "out"
    assert dicebook("run", "coursework", "--each", file, "--out", out).status == 0
    mean = Coursework(paper=5).solve().mean_rolls
    secrets = [
        str(mean),
        f"{float(mean):.3f}"[:-1],
        "adjugate",
        "cofactor",
        "dicebook run coursework",
    ]
    assert all(secret in everything_in(out) for secret in secrets)
    out = tmp_path / "papers"
    assert dicebook("run", "coursework", "--each", file, "--student", "--out", out).status == 0
    readable = everything_in(out)
    assert [secret for secret in secrets if secret in readable] == []
    assert "Find the fundamental matrix" in readable and "When the counter is on Z" in readable


@pytest.mark.release
@pytest.mark.repeats
@pytest.mark.parametrize(
    ("command", "secrets"),
    [
        ("shut-the-box -p tiles 7", ["12.30"]),
        ("fox-and-numbat -p home 12", ["48179", "21805", "68.84", "31.16"]),
        ("horsies -p scratches 2", ["10.97", "1097.03"]),
        ("snakes-and-ladders --preset small-board", ["53.53", "mean is 9.5"]),
        (ROOT / "benchmarks/craps.py", ["244/495", "49.29", "about 493"]),
    ],
    ids=lambda case: str(getattr(case, "name", case)),
)
def test_a_students_chapter_keeps_its_questions_and_loses_its_answer(
    dicebook, tmp_path, command, secrets
):
    has_exercises = isinstance(command, str)  # a game's file gets a chapter with none
    words = command.split() if has_exercises else [command]
    secrets = [*secrets, "To make this page again", *["<summary>Solution"] * has_exercises]
    for flags, expected in ([], secrets), (["--student"], []):
        assert dicebook("run", *words, *flags, "--out", tmp_path).status == 0
        readable = everything_in(tmp_path)
        assert [secret for secret in secrets if secret in readable] == expected
    (page,) = (BeautifulSoup(p.read_text("utf-8"), "html.parser") for p in tmp_path.glob("*.html"))
    assert bool(page.select(".db-exercise")) == has_exercises and "Student copy" in page.main.text
    assert not page.select(".db-guessing")


def test_every_row_is_checked_before_any_is_run(dicebook, tmp_path):
    file = listed(tmp_path, "Spring\nname,paper\nAda,1\nBo,two\n\nCy,9999\n")
    ran = dicebook("run", "coursework", "--each", file, "--out", tmp_path / "out")
    assert ran.status == 2 and re.findall(r"Line (\d):", ran.err) == ["4", "6"]
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("failure", ["1 / 0", "import os; os._exit(1)"])
def test_one_failure_in_a_readers_notebook_loses_no_other_run(dicebook, tmp_path, failure):
    cells = ["n = 1", f"if n == 2:\n    {failure}", "n * 11"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    notebook.cells[0].metadata.tags = ["parameters"]
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    file, out = listed(tmp_path, "N\n1\n2\n3\n"), tmp_path / "out"
    ran = dicebook("run", tmp_path / "mine.ipynb", "--each", file, "--out", out)
    assert ran.status == 1 and "1 of 3 runs failed: see line 3" in ran.err
    rows = [(row["last_value"], bool(row["problem"])) for row in answers(out)]
    assert rows == [("11", False), ("", True), ("33", False)]
    assert sorted(page.parent.name for page in out.glob("*/mine.html")) == ["run-1", "run-3"]
