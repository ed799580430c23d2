"""Running a page's cells as the browser does."""

import functools
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.browser import pad
from dicebook.browser.cells import MAX_TEXT, MAX_WARNINGS, respond


def run(*cells, game=False, **more):
    answer = pad.respond if game else respond
    return json.loads(answer(json.dumps({"cells": cells, "game": game} | more)))


def test_a_cell_runs_after_those_it_needs_and_shows_only_its_own_output():
    reply = run("home = 13\nprint('first')", "import no_such_library", "print('go')\nhome - 1")
    assert reply == {"value": "12", "printed": "go\n", "ran": [0]}
    assert run("home = 13") == {"printed": "", "ran": []}
    assert "NameError" in run("home")["error"]  # nothing is left from the last run


STATEMENTS = st.sampled_from(
    [
        "{0} = [1]",
        "{0} = {1} + [2]",
        "{0} += [3]",
        "{0}.append(len({1}))",
        "{0}[0] += 1",
        "{0} = [n + 1 for n in {1}]",
        "def f():\n    return sum({0})",
        "{0} = [f()]",
        "for n in range(2):\n    {0} = [n, *{1}]",
    ]
)
NAMES = st.sampled_from("abc")
CELLS = st.lists(st.builds(str.format, STATEMENTS, NAMES, NAMES), min_size=1, max_size=2)


@given(st.lists(CELLS.map("\n".join), max_size=6), st.sampled_from(["a", "b + c", "f()"]))
def test_leaving_out_the_cells_not_needed_changes_nothing(middle, last):
    cells = ["a = [0]", "b = [0]", "c = [0]", "def f():\n    return 0", *middle]
    namespace = {}
    exec("\n".join(cells), namespace)
    assert run(*cells, last)["value"] == repr(eval(last, namespace))


@pytest.mark.parametrize(
    ("cells", "cell", "line", "code", "said"),
    [
        (["def half(n):\n    return n / 0", "half(1)"], 0, 2, "return n / 0", "ZeroDivisionError"),
        (["x = 1\nif x = 2: pass"], 0, 2, "if x = 2: pass", "SyntaxError: "),
        (["home = (13", "home"], 0, 1, "home = (13", "never closed"),
        (["\nreturn 1"], 0, 2, "return 1", "outside function"),
        (["def V(n): return V(n)", "V(1)"], 0, 1, "def V(n): return V(n)", "lead back to itself"),
        (["import pandas.none"], 0, 1, "import pandas.none", "No module named"),
        (["raise SystemExit(3)"], 0, 1, "raise SystemExit(3)", "SystemExit: 3"),
        (["input()"], 0, 1, "input()", "does not work in the page"),
        (
            ["from dicebook import Chain", "\nChain(0, lambda n: [(1, 0.5)])"],
            1,
            2,
            "Chain(0, lambda n: [(1, 0.5)])",
            "step(0) gave the float weight 0.5",
        ),
    ],
)
def test_an_error_names_the_readers_own_line(cells, cell, line, code, said):
    reply = run(*cells)
    assert (reply["cell"], reply["line"], reply["code"]) == (cell, line, code)
    assert said in reply["error"] and "dicebook." not in reply["error"]


def test_a_mistake_in_a_cell_that_is_not_needed_does_not_matter():
    assert run("word = 'pig'", "craps = len(word", "len(word)")["value"] == "3"


WARY = """import warnings
class Doubt(UserWarning): ...
START = 0
def step(n):
    warnings.warn("Is this right?", Doubt, stacklevel={})
    return [(n + 1, 1)] if n < 3 else []"""


@pytest.mark.parametrize("stacklevel", [1, 2])  # the reader's line, and the engine's
def test_a_warning_comes_once_with_the_result_on_every_run(stacklevel):
    for _ in range(2):
        reply = run(WARY.format(stacklevel), game=True)
        (warning,) = reply["warnings"]
        assert (warning["text"], warning["line"]) == ("Warning: Is this right?", 5)
        assert reply["tables"][0]["rows"][1] == ["3", "100%"] and not reply["printed"]


def test_a_warning_is_shown_from_a_cell_that_is_needed_and_beside_an_error():
    reply = run("unused = 1 is 1", "used = 1 is not 1", "1 / used")
    (warning,) = reply["warnings"]
    assert warning["text"].startswith("SyntaxWarning: ") and warning["cell"] == 1
    assert "ZeroDivisionError" in reply["error"]


def test_one_run_cannot_silence_the_next():
    warn = "import warnings\n{}\nwarnings.warn('Look')"
    assert "warnings" not in run(warn.format("warnings.simplefilter('ignore')"))
    assert run(warn.format(""))["warnings"][0]["text"] == "Warning: Look"


def test_only_the_readers_own_deprecations_are_shown():
    warn = "import warnings\nwarnings.warn('Old', DeprecationWarning, stacklevel={})"
    assert run(warn.format(1))["warnings"][0]["text"] == "DeprecationWarning: Old"
    assert "warnings" not in run(warn.format(2))


def test_endless_warnings_are_cut_short():
    *shown, last = run("import warnings\nfor n in range(999): warnings.warn(str(n))")["warnings"]
    assert len(shown) == MAX_WARNINGS and "more warnings" in last["text"]


def test_after_an_overflow_a_cache_works_without_c_and_is_then_put_back():
    before = functools.cache, sys.modules["_functools"]
    code = """from functools import cache
from inspect import isfunction
@cache
def ways(n): return 1 if n < 2 else ways(n - 1) + ways(n - 2)
ways(60), ways.cache_info().misses, isfunction(ways)"""
    assert run(code, overflows=1)["value"] == "(2504730781961, 61, True)"
    assert (functools.cache, sys.modules["_functools"]) == before


def test_endless_output_is_cut_short():
    reply = run("for n in range(200_000): print(n)\n'x' * 10**6")
    for text in (reply["printed"], reply["value"]):
        assert len(text) < MAX_TEXT + 100 and "cut short" in text


def test_a_typed_step_gets_its_outcomes_mean_length_and_matrix():
    step = "def step(n):\n    return [] if n == 2 else [(n + 1, 1), (0, 1)]"
    outcomes, length, matrix = run(f"start = 0\n{step}", game=True)["tables"]
    assert outcomes["rows"][1:] == [["2", "100%"]] and length["caption"].endswith(" is 6.")
    assert matrix["rows"][1:] == [
        ["0", "1/2", "1/2", "·"],
        ["1", "1/2", "·", "1/2"],
        ["2", "·", "·", "1"],
    ]
    assert "START" in run(step, game=True)["error"]


def test_a_big_or_endless_game_is_summed_up():
    game = (
        "START = 0\ndef step(n): return {0: [(k, 1) for k in range(-1, 100)], -1: [(-1, 1)]}.get(n)"
    )
    outcomes, length, matrix = run(game, game=True)["tables"]
    assert outcomes["rows"][-2:] == [
        ["49 other endings", "49.00% (49/100)"],
        ["Never ends", "1.00% (1/100)"],
    ]
    assert "infinite" in length["caption"] and not matrix["rows"]
