"""Whole pages, made again under other rules."""

import html
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup

from dicebook.games.listed import GAMES
from dicebook.publish.sources import notebooks


def papermill(tmp_path, *flags):
    command = [
        sys.executable,
        "-m",
        "papermill",
        notebooks()["fox-and-numbat"],
        "out.ipynb",
        *["-p", "games", "100"],
        *flags,
    ]
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, check=False)


def test_plain_papermill_works_and_a_typo_stops_it(tmp_path):
    assert papermill(tmp_path, "-p", "home", "12", "-p", "fox_faces", "[5, 6]").returncode == 0
    assert "48179/69984" in (tmp_path / "out.ipynb").read_text("utf-8")
    # Papermill cannot retype the shown cell, so the notebook says that the two differ.
    assert "The text and figures keep to `HOME = 12`" in (tmp_path / "out.ipynb").read_text("utf-8")
    assert b"Did you mean home?" in papermill(tmp_path, "-p", "hme", "12").stderr


# A command, the phrases that its page must have, and those that it must not.
RERUNS = [
    (f"{path.stem} {case['flags']}", case["says"], case["never"])
    for path in sorted(Path(__file__).with_name("reruns").glob("*.yml"))
    for case in yaml.safe_load(path.read_text("utf-8"))
]


def text_of(page):
    """What a reader is told, with each picture's alt text in its place."""
    main = BeautifulSoup(page.read_text("utf-8"), "html.parser").main
    for image in main.select("img"):
        image.replace_with(image["alt"])
    return " ".join(main.get_text(" ").split())


def kind_of_page(case):
    name = case["command"].split()[0]
    return name if name in GAMES else "another page"


@pytest.mark.repeats(kind=kind_of_page)
@pytest.mark.parametrize(("command", "true", "false"), RERUNS)
def test_a_rerun_says_what_is_true_of_its_rules(dicebook, tmp_path, command, true, false):
    name, *flags = shlex.split(command)
    assert dicebook("run", name, *flags, "--out", tmp_path).status == 0
    page = tmp_path / f"{name}.html"
    text, markup = text_of(page), page.read_text("utf-8")
    assert [claim for claim in true if claim not in text] == []
    assert [claim for claim in false if claim in text] == []
    assert f"dicebook run {command}" in text and len(markup) < 1_000_000
    addresses = re.findall(r'(?:src|href)="((?!#|data:|https:)[^"]+)"', markup)
    assert addresses and all((tmp_path / html.unescape(address)).is_file() for address in addresses)


@pytest.mark.parametrize("name", sorted({command.split()[0] for command, _, _ in RERUNS}))
def test_each_forbidden_phrase_is_printed_under_other_rules(site, name):
    """Or else it has been reworded, and forbidding it tests nothing."""
    reruns = [(true, false) for command, true, false in RERUNS if command.split()[0] == name]
    printed = [text_of(site / "notebooks" / f"{name}.html")]
    printed += [claim for true, _ in reruns for claim in true]
    forbidden = [claim for _, false in reruns for claim in false]
    assert [claim for claim in forbidden if not any(claim in text for text in printed)] == []


def test_a_rerun_types_its_numbers_into_the_code_and_keeps_a_readers_own(dicebook, tmp_path):
    def rerun(source, out, *flags):
        assert dicebook("run", source, "-p", "games", 100, *flags, "--out", out).status == 0
        notebook = nbformat.read(out / "fox-and-numbat.ipynb", 4)
        return notebook, {cell.id: cell for cell in notebook.cells}

    notebook, cells = rerun("fox-and-numbat", tmp_path, "-p", "home", 12, "-p", "fox", 1)
    assert "FOX = 1  # the" in cells["numbers"].source and "HOME = 12\n" in cells["numbers"].source
    assert cells["value"].outputs[0].data["text/plain"] == "Fraction(4765, 7776)"

    cells["numbers"].source = cells["numbers"].source.replace("FOX = 1", "FOX = 2")
    nbformat.write(notebook, tmp_path / "fox-and-numbat.ipynb")
    _, cells = rerun(tmp_path / "fox-and-numbat.ipynb", tmp_path / "again", "-p", "home", 11)
    assert "FOX = 2" in cells["numbers"].source and "HOME = 11\n" in cells["numbers"].source
    assert "The text and figures keep to FOX = 0" in text_of(tmp_path / "again/fox-and-numbat.html")


def test_a_class_report_says_where_its_counts_came_from(dicebook, tmp_path):
    assert dicebook("run", "class-results", "-p", "home", 12, "--out", tmp_path).status == 0
    assert "reported in the 1999 letter" in (tmp_path / "class-results.html").read_text("utf-8")
    flags = ["-p", "game", "horsies", "-p", "counts", "2=5,7=3"]
    assert dicebook("run", "class-results", *flags, "--out", tmp_path).status == 0
    assert "not given, so taken as 0" in (tmp_path / "class-results.html").read_text("utf-8")


def test_a_class_files_words_stay_text(dicebook, tmp_path):
    file = tmp_path / "it's {8B}.csv"
    file.write_text("Name,Winner\nAsh,<i>$x$</i>\nElm,numbat\n", encoding="utf-8")
    told = ["-p", "cells", "B2:B3=winners", "-p", "meanings", "<i>$x$</i>=fox"]
    assert (
        dicebook("run", "class-results", "-p", "file", file, *told, "--out", tmp_path).status == 0
    )
    report = (tmp_path / "class-results.html").read_text("utf-8")
    assert "&lt;i&gt;$x$&lt;/i&gt;" in report and 'id="figure-running-share"' in report


def test_a_class_report_takes_the_answer_to_its_question(dicebook, tmp_path):
    file = tmp_path / "class.csv"
    file.write_text("Pair,Numbat,Fox\nA,7,3\nB,6,4\nZusammen,13,7\n", encoding="utf-8")
    command = ["run", "class-results", "-p", "file", file, "--out", tmp_path]
    assert "is the sum of others" in dicebook(*command).err
    assert dicebook(*command, "-p", "skip", "Zusammen").status == 0
    text = text_of(tmp_path / "class-results.html")
    assert text.index("2 groups, 20 games") < text.index("Not surprising. Playing 20 games")
