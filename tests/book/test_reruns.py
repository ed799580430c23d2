"""Whole pages, made again under other rules."""

import html
import re
import shlex
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup

from dicebook.games.listed import GAMES
from dicebook.metadata import EXAMPLE
from dicebook.publish.jobs import outputs
from dicebook.publish.passages import without_digressions

CONTROLS = ("Try your own rules", "Hide the odds", "Play the game", "Press Edit", "press Run")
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


def share_of_examples(page):
    main = BeautifulSoup(page.read_text("utf-8"), "html.parser").main
    for unread in main.select("script, .db-save, .db-latex, [hidden]"):
        unread.decompose()
    examples = main.select(".db-example, section:has(> .db-example-label)")
    words = [len(part.get_text(" ").split()) for part in (main, *examples)]
    return sum(words[1:]) / words[0]


def kind_of_page(case):
    name = case["command"].split()[0]
    return name if name in ("horsies", "pig") else name in GAMES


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
    assert [words for words in CONTROLS if words in text] == []
    assert share_of_examples(page) < 1 / 5 or name not in GAMES
    assert [
        to for to in re.findall(r'<a [^>]*href="#(.*?)"', markup) if f'id="{to}"' not in markup
    ] == []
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


@pytest.mark.parametrize("name", GAMES)
def test_what_a_rerun_leaves_out_is_where_its_link_says(site, name):
    notebook = nbformat.read(site / f"_sources/notebooks/{name}.ipynb", 4)
    for label in (o.metadata for o in outputs(notebook.cells) if EXAMPLE in o.get("metadata", {})):
        label[EXAMPLE]["is_beside_house_rules"] = True
    kept = " ".join(cell.source for cell in without_digressions(notebook).cells)
    anchors = re.findall(rf'- <a href="{name}.html#(.*?)"', kept)
    page = (site / f"notebooks/{name}.html").read_text("utf-8")
    assert [anchor for anchor in anchors if f'id="{anchor}"' not in page] == []
    assert anchors or name == "snakes-and-ladders"  # whose one digression has no heading


def test_a_class_report_says_where_its_counts_came_from(dicebook, tmp_path):
    assert dicebook("run", "class-results", "-p", "home", 12, "--out", tmp_path).status == 0
    assert "reported in the 1999 letter" in (tmp_path / "class-results.html").read_text("utf-8")
    flags = ["-p", "game", "horsies", "-p", "counts", "2=5,7=3", "-p", "lengths", "14 21 31"]
    assert dicebook("run", "class-results", *flags, "--out", tmp_path).status == 0
    report = (tmp_path / "class-results.html").read_text("utf-8")
    assert "not given, so taken as 0" in report and "Your mean is 22.00" in report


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
