"""Each download, run by plain papermill under other rules, with a reader's own cell at its end."""

import os
import sys
from pathlib import Path

import nbformat
import papermill
import pytest

from dicebook.games.listed import GAMES
from dicebook.publish.jobs import outputs

# The rules, the shown code's answer, and the solver's.
CASES = {
    "fox-and-numbat": ({"home": 12, "landing": "bounce"}, "B[states.index(START), 0]", "numbat"),
    "horsies": (
        {"lanes": 3, "scratches": 2, "scratch_by": "cards", "longest_lane": 2},
        "win[5]",
        "win[5]",
    ),
    "shut-the-box": ({"tiles": 6, "win_total": 2, "unlucky": 7}, "V(BOX)", "win"),
    "is-it-fair": (
        {"dice": "d6+d8", "rounds": 5},
        "sum(leads[n] for n in leads if n > 0) / sum(WAYS) ** ROLLS",
        "outcomes['first']",
    ),
    "snakes-and-ladders": (
        {"preset": "small-board", "landing": "bounce"},
        "sum(n * share for n, share in enumerate(finish))",
        "mean_turns",
    ),
    "pig": ({"target": 30}, "start[0, 0]", "win[0]"),
    "river-crossing": (
        {"dice": "d4+d6", "counters": "3,5,5,9"},
        "rolls_to_clear(tuple(COUNTERS))",
        "mean_to_clear",
    ),
    "classroom-race": ({"track": 4, "longest_lane": 2}, "race.win[7]", "win[7]"),
    "your-own-game": ({"landing": "bounce"}, "Chain(0, turn).mean_length()", "mean_turns"),
    "your-own-game-2": ({"target": 12}, "best.value", "win[0]"),
}
# The solver's answers for the side pages, whose parameters are not quite their game's.
GAME_OF = {
    "classroom-race": ("horsies", {"preset": "classroom", "lanes": 4}),
    "your-own-game": ("snakes-and-ladders", {"landing": "bounce"}),
    "your-own-game-2": ("pig", {"target": 12}),
}


@pytest.fixture
def run(site, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")

    def executed(address, values, own):
        notebook = nbformat.read(site / address, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(own))
        return papermill.execute_notebook(notebook, None, values, progress_bar=False, cwd=tmp_path)

    return executed


def value_of(notebook):
    return eval(notebook.cells[-1].outputs[0].data["text/plain"])


@pytest.mark.repeats(kind=lambda case: case["name"] in GAMES)
@pytest.mark.parametrize("name", CASES)
def test_the_shown_code_and_the_readers_variables_follow_the_parameters(run, name):
    values, coded, result = CASES[name]
    game, rules = GAME_OF.get(name) or (
        name,
        {n: v for n, v in values.items() if n != "longest_lane"},
    )
    solution = GAMES[game].solve(GAMES[game].rules.read(rules))
    own = f"float({coded}), float(solution.{result})"
    if name in GAMES:
        values = values | {"games": 100}
        own += ", [name for name, value in vars(game.rules).items() if globals()[name] != value]"
    notebook = run(f"_sources/notebooks/{name}.ipynb", values, own)
    by_code, by_variable, *overwritten = value_of(notebook)
    assert by_variable == float(eval(f"solution.{result}", {"solution": solution}))
    assert by_variable == pytest.approx(by_code, abs=1e-6)
    assert not any(overwritten)
    printed = [output for output in outputs(notebook.cells) if output.output_type == "stream"]
    assert not [out.text for out in printed if out.name == "stderr" or "cannot" in out.text]


def test_a_misspelt_name_stops_it(run):
    with pytest.raises(papermill.PapermillExecutionError, match=r"Did you mean scratches\?"):
        run("_sources/notebooks/horsies.ipynb", {"scrathces": 2}, "")


def test_the_class_check_keeps_its_parameter_game_and_gains_a_solution(run):
    values = {"game": "is-it-fair", "counts": "first=6, second=4", "rounds": 3}
    own = "game, str(solution.outcomes['first'])"
    notebook = run("_sources/notebooks/class-results.ipynb", values, own)
    assert value_of(notebook) == ("is-it-fair", "20/27")


@pytest.mark.repeats
@pytest.mark.parametrize("name", GAMES)
def test_a_students_copy_runs_by_itself(run, name):
    notebook = run(f"downloads/{name}/{name}-student.ipynb", {}, "repr(game)")
    assert value_of(notebook) == f"{GAMES[name].kind.__name__}()"
