"""The three public pictures, on chains that are awkward to draw."""

import re
from collections import Counter
from html import unescape

import numpy as np
import pytest
from matplotlib.text import Annotation

from dicebook import Chain
from dicebook.show import canonical_form, diagram, length_chart, matrix, page

CHAINS = {
    "over at once": Chain(0, lambda n: []),
    "endless": Chain(0, lambda n: [(1 - n, 1)]),
    "mixed states": Chain(
        None, lambda s: [(1, 1), ("1", 2), (frozenset(), 1)] if s is None else []
    ),
    "markup": Chain("<b>$x^$", lambda s: [("=1+1", 1), (s, 1)] if "<" in s else []),
    "long": Chain(0, lambda n: [(n + 1, 1), (n, 1)] if n < 60 else []),
    "slow": Chain(0, lambda n: [] if n else [(1, 1), (0, 9_999)]),
}


def numbers(text):
    return re.findall(r"\d+(?:\.\d+)?%?", text)


@pytest.mark.parametrize(
    ("name", "states", "arrows", "chances"),
    [
        ("over at once", ["0"], [], []),
        ("endless", ["0", "1"], [("0", "1"), ("1", "0")], ["1", "1"]),
        (
            "mixed states",
            ["None", "1", "1", "frozenset()"],
            [("None", "1"), ("None", "1"), ("None", "frozenset()")],
            ["1/4", "1/2", "1/4"],
        ),
        ("markup", ["<b>$x^$", "=1+1"], [("<b>$x^$", "=1+1")], ["1/2", "↺1/2"]),
        ("slow", ["0", "1"], [("0", "1")], ["0.00010", "↺1.000"]),
    ],
)
def test_the_diagram_has_every_state_and_step(shown, name, states, arrows, chances):
    diagram(CHAINS[name])
    texts = shown.axes("diagram").texts
    boxes, others = texts[: len(states)], texts[len(states) :]
    assert [box.get_text() for box in boxes] == states
    at = {box.get_position(): box.get_text() for box in boxes}
    drawn = [text for text in others if isinstance(text, Annotation) and text.arrow_patch]
    assert [(at[arrow.xyann], at[arrow.xy]) for arrow in drawn] == arrows
    assert [text.get_text() for text in others if text.get_text()] == chances


def test_a_crowded_diagram_gives_the_chances_only_from_the_start(shown):
    diagram(Chain(0, lambda n: [(n + 1, 1), (n, 2)] if n < 9 else []), label=lambda n: "state")
    written = Counter(text.get_text() for text in shown.axes("diagram").texts if text.get_text())
    assert written == {"state": 10, "1/3": 1, "↺2/3": 1, "↺": 8}


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("over at once", [["0", "1"]]),
        ("endless", [["0", "0", "1"], ["1", "1", "0"]]),
        (
            "mixed states",
            [
                ["None", "0", "1/4", "1/2", "1/4"],
                ["1", "0", "1", "0", "0"],
                ["1", "0", "0", "1", "0"],
                ["frozenset()", "0", "0", "0", "1"],
            ],
        ),
        ("markup", [["<b>$x^$", "1/2", "1/2"], ["=1+1", "0", "1"]]),
        ("slow", [["0", "9999/10000", "1/10000"], ["1", "0", "1"]]),
    ],
)
def test_a_small_matrix_is_a_table_from_row_to_column(shown, name, rows):
    matrix(CHAINS[name])
    headings, *printed = shown.tables["matrix"]
    assert printed == rows
    assert [heading.rstrip("\N{PRIME}") for heading in headings[1:]] == [row[0] for row in rows]


def test_a_big_matrix_is_a_picture_of_its_pattern(shown):
    matrix(CHAINS["long"])
    (image,) = shown.axes("matrix").images
    assert np.array_equal(image.get_array(), np.eye(61) + np.eye(61, k=1))
    assert numbers(shown.alts["matrix"]) == ["61", "61", "121"]


@pytest.mark.parametrize(
    ("name", "bars", "facts"),
    [
        ("over at once", {0: 1}, ["0", "0.00", "100%"]),
        ("mixed states", {1: 1}, ["1", "1.00", "100%"]),
        (
            "markup",
            {steps: 1 / 2**steps for steps in range(1, 9)},  # until 99.5% have ended
            ["1", "2.00", "50.00%"],
        ),
    ],
)
def test_the_length_chart_has_a_bar_for_each_length(shown, name, bars, facts):
    length_chart(CHAINS[name])
    assert shown.bars("length") == bars
    assert numbers(shown.alts["length"]) == facts  # the likeliest, the mean and the tallest bar
    assert "1 steps" not in shown.alts["length"]


def test_a_long_games_lengths_are_one_outline(shown):
    length_chart(CHAINS["long"])
    # The 60th head of a fair coin is likeliest on toss 118 or 119: C(117, 59) / 2**118.
    assert numbers(shown.alts["length"]) == ["118", "119", "120.00", "3.66%"]
    (outline,) = shown.axes("length").collections
    steps, chances = outline.get_paths()[0].vertices.T
    assert (steps.min(), chances.max()) == (60, pytest.approx(0.03665, abs=1e-5))


@pytest.mark.parametrize(
    ("show", "name", "reason"),
    [
        (diagram, "long", r"\b61 states.*\b40\b"),
        (length_chart, "endless", "never ends"),
        (length_chart, "slow", r"\b1,500 steps"),
    ],
)
def test_a_picture_that_cannot_be_drawn_says_why(shown, show, name, reason):
    show(CHAINS[name])
    (said,) = shown.prose
    assert re.search(reason, said) and not shown.charts


def test_a_states_name_stays_text_on_the_page_and_in_a_spreadsheet(shown):
    matrix(CHAINS["markup"])
    html = shown.html["matrix"]
    assert "<b>" in unescape(html) and "<b>" not in html
    assert shown.csv["matrix"].splitlines()[1:] == ["<b>$x^$, 1/2, 1/2", " =1+1,0,1"]


def test_two_methods_that_disagree_stop_the_build():
    with pytest.raises(AssertionError, match="disagree"):
        page.agree(1, 2)


def test_the_canonical_form_of_a_chain_and_of_a_whole_matrix(shown):
    walk = [[1, 0, 0], ["1/4", "1/2", "1/4"], [0, 0, 1]]
    for given in walk, Chain.from_matrix(walk, start=1):
        shown.tables.clear()
        canonical_form(given)
        found = {name: rows[1] for name, rows in shown.tables.items()}
        assert (found["n"], found["b"]) == (["1", "2"], ["1", "1/2", "1/2"])
        assert list(found) == ["q", "r", "n", "t", "b"]
