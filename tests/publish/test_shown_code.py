"""The code that a reader sees: it stands alone, and agrees with the solvers on other games."""

import ast
import os
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from math import inf

import nbformat
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dicebook import Chain
from dicebook.browser.needs import lacking, needed
from dicebook.chapters.horsies import simulations
from dicebook.chapters.own_games import pig_by_table, round_the_board
from dicebook.chapters.shut_the_box import policies
from dicebook.games import fox_and_numbat, horsies, shut_the_box, snakes_and_ladders
from dicebook.games.is_it_fair import IsItFair
from dicebook.games.listed import GAMES
from dicebook.games.pig import Pig
from dicebook.games.river_crossing import RiverCrossing
from dicebook.publish.jobs import is_shown
from dicebook.publish.sources import ROOT, notebooks

PASTED = {
    "classroom-race": ["7: 41.47"],
    "fox-and-numbat": ["Fraction(555823, 839808)", "889613/279936", "[555823/839808, 283985/"],
    "fox-and-numbat-published": ["4765/7776", "0.00698"],
    "horsies": ["Fraction(11, 27)", "{2: 1/9, 3: 4/27, 4: 4/27}", "{2: 0.1188, 3: 0.1113,"],
    "horsies-published": [": 0.4, 8: -1.1,", "'wins if it runs': 0.996"],
    "is-it-fair": ["Fraction(2, 3)", "Fraction(1086986240, 1162261467)"],
    "pig": ["0.544694"],
    "river-crossing": ["31.92190754"],
    "snakes-and-ladders": ["39.225122", "0.507912"],
    "shut-the-box": ["Fraction(466473281, 6530347008)", f"'by_habit': {56800085 / 816293376}"],
    "shut-the-box-published": ["{'printed': 260, 'not optimal': 26}"],
    "your-own-game": [
        "'won': Fraction(671, 1296)",
        "'win': Fraction(244, 495)",
        "{5: {'twist': Fraction(20, 3), 'stick': Fraction(5, 1)}, 6: {'stick': Fraction(6, 1),",
        "39.2251223",
        "0.54596",
    ],
    "your-own-game-2": ["Decimal('0.567915')", "Decimal('12.545232')", "p**3/(3*p**2 - 3*p + 1)"],
}


def shown(name):
    return {c.id: c for c in nbformat.read(notebooks()[name], 4).cells if is_shown(c)}


def run(name, last, game=None):
    """The variables left by one cell and those that it needs, starting from another game."""
    cells = shown(name)
    ids = list(cells)[: list(cells).index(last) + 1]
    namespace = {}
    for each in (ids[number] for number in (*needed([cells[each].source for each in ids]), -1)):
        if game and each == "game":
            namespace |= {"game": game, "solution": game.solve()}
        else:
            exec(cells[each].source, namespace)
    return namespace


def test_every_page_with_code_is_pasted():
    assert set(PASTED) == {name for name in notebooks() if shown(name).keys() - {"game"}}


@pytest.mark.parametrize("name", PASTED)
def test_a_pages_code_runs_when_pasted_into_a_fresh_python(name, tmp_path):
    typed = "".join(f"{cell.source}\n\n" for cell in shown(name).values())
    # Read line by line, a class would end at its first empty line. A paste in 3.13 is read whole.
    typed = re.sub(r"(?ms)^class .*?(?=^\S)", lambda c: c[0].replace("\n\n ", "\n "), typed)
    ran = subprocess.run(
        [sys.executable, "-I", "-X", "utf8", "-i"],
        input=typed,
        cwd=tmp_path,
        env=os.environ | {"MPLBACKEND": "Agg"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "Error" not in ran.stderr, ran.stderr
    assert [value for value in PASTED[name] if value not in ran.stdout] == []


@pytest.mark.parametrize("name", PASTED)
def test_a_shown_cell_is_short_ends_in_a_value_and_imports_only_public_names(name):
    public = set(re.findall(r":: (dicebook[\w.]+)", (ROOT / "book/api.md").read_text("utf-8")))
    public |= {
        f"dicebook.games.{g.replace('-', '_')}.{n}" for g in GAMES for n in ("Rules", "solve")
    }
    public |= {
        name.rpartition(".")[0] for name in public if re.search(r"\.(symbolic|dice)\.", name)
    }
    libraries = {*sys.stdlib_module_names, "matplotlib", "pandas", "sympy"}
    public |= {"dicebook.dice", "dicebook.show"}
    for cell in shown(name).values():
        if cell.id == "game" and name not in GAMES:  # a page spells this one out
            continue
        tree = ast.parse(cell.source)
        if "starter" not in cell.metadata.get("tags", ()):  # the pad solves a game unasked
            assert isinstance(tree.body[-1], ast.Expr) and len(cell.source.splitlines()) <= 25
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for imported in (module + alias.name for alias in node.names):
                    assert imported in public or imported.partition(".")[0] in libraries


@pytest.mark.parametrize("game", GAMES)
def test_only_a_chapters_tables_and_charts_need_the_download(game):
    cells = shown(game)
    del cells["game"]  # a page spells this one out
    sources = [cell.source for cell in cells.values()]
    needs = {name: lacking(sources[: number + 1]) for number, name in enumerate(cells)}
    allowed = {"table": ["pandas"], "chart": ["pandas", "matplotlib"]}
    assert needs.pop("sweep") and needs.pop("sweep-chart")
    assert needs == {name: allowed.get(name, []) for name in needs}


@settings(max_examples=25)
@given(
    st.integers(1, 5),
    st.integers(1, 6),
    st.lists(st.integers(0, 5), min_size=1, max_size=4),
    st.sampled_from(["overshoot", "exact", "bounce"]),
    st.sampled_from(["reach", "pass"]),
)
def test_the_chase_by_recursion_and_by_matrix_is_the_solvers(lead, to_go, die, landing, catch):
    rules = fox_and_numbat.Rules(0, lead, lead + to_go, die, die[1:2], landing, catch)
    assume(any(die))
    solution, start = fox_and_numbat.solve(rules), (0, lead)
    assume(solution.mean_rolls < inf)
    game = solution.game
    recursion = run("fox-and-numbat", "value", game)
    assert recursion["may_loop"] or recursion["V"](start) == solution.numbat
    code = run("fox-and-numbat", "endings", game)
    assert list(code["B"][code["states"].index(start), :]) == [solution.numbat, solution.fox]
    code |= run("fox-and-numbat", "spread", game)
    row = code["row"]
    assert code["mean_square"][row] - code["t"][row] ** 2 == solution.chain.length_variance()
    assert sum(code["from_start"](code["N"]).values()) == solution.mean_rolls


@settings(max_examples=15)
@given(st.data(), st.sampled_from(["sum", "difference", "product", "max"]), st.integers(0, 2))
def test_the_race_by_series_is_the_solvers(data, combine, scratches):
    rules = horsies.Rules(dice="d2+d3", combine=combine, lanes=1, scratches=scratches, cards=1)
    rules = replace(rules, lanes=[data.draw(st.integers(1, 4)) for _ in rules.ways])
    rules = replace(rules, scratch_by=data.draw(st.sampled_from(["dice", "cards"])))
    code = run("horsies", "average", horsies.solve(rules).game)
    assert code["win"] == horsies.solve(rules).win


@settings(max_examples=15)
@given(st.sets(st.integers(1, 9), min_size=1, max_size=6), st.integers(1, 3), st.integers(0, 4))
def test_the_bellman_cell_and_the_habit_are_the_solvers(tiles, dice, win_total):
    solution = shut_the_box.solve(shut_the_box.Rules(list(tiles), f"{dice}d4", win_total))
    code = run("shut-the-box", "habit", solution.game)
    highest = policies.value(solution.box, policies.by_habits(solution.box, "highest tile"))
    assert (code["V"](code["BOX"]), code["by_habit"](code["BOX"])) == (solution.win, highest)


@pytest.mark.parametrize("landing", ["exact", "overshoot", "bounce"])
def test_both_pages_of_snakes_and_ladders_agree_with_the_solver(landing):
    game = snakes_and_ladders.SnakesAndLadders(squares=12, jumps="3:9,11:2", landing=landing)
    assert (
        Chain(0, run("your-own-game", "snakes", game)["turn"]).mean_length()
        == game.solve().mean_turns
    )
    tie = run("snakes-and-ladders", "tie", game)["tie"]
    assert (1 + tie) / 2 == pytest.approx(float(game.solve().win[0]))


@pytest.mark.parametrize(("target", "chance"), [(10, 0.70942432), (30, 0.56791474)])
def test_the_two_player_pig_cells_are_the_pages_game(target, chance):
    code = run("your-own-game-2", "hold-at-20", Pig(target=target))
    assert float(code["best"].value) == pytest.approx(chance, abs=1e-6)
    assert float(code["solution"].win[0]) == pytest.approx(chance)
    habit = code["best"].chain(code["habit"]).outcomes(places=6)[1]
    assert float(habit) == pytest.approx(float(code["solution"].habit), abs=1e-6)


def test_the_classroom_games_cells_are_their_solvers():
    rules = {"combine": "sum", "first": [7, 11], "second": [2, 3, 12], "points": [2, 3]}
    for cell, match in (("match", {"rounds": 5}), ("race", {"target": 7})):
        last_line, game = (
            shown("is-it-fair")[cell].source.splitlines()[-1],
            IsItFair(**rules, **match),
        )
        assert eval(last_line, run("is-it-fair", cell, game)) == game.solve().outcomes["first"]
    start = run("pig", "settle", Pig(target=25))["start"]
    assert start[0, 0] == pytest.approx(float(Pig(target=25).solve().win[0]))
    river = RiverCrossing(dice="d4+d6", counters=[3, 5, 5, 9])
    clear = run("river-crossing", "clear", river)["rolls_to_clear"]
    assert clear((3, 5, 5, 9)) == river.solve().mean_to_clear


BEYOND = [
    ("fox-and-numbat", {"home": 100}),
    ("horsies", {"dice": "1d4", "lanes": 50, "scratches": 0}),
    ("shut-the-box", {"tiles": 5, "one_die": "high-shut"}),
    ("shut-the-box", {"tiles": 5, "goal": "sum"}),
    ("is-it-fair", {"rounds": 500}),
    ("snakes-and-ladders", {"again": [6]}),
    ("pig", {"target": 41}),
    ("pig", {"target": 20, "players": 1}),
    ("river-crossing", {"dice": "d6", "counters": [1, 7], "rival": [9]}),
]


@pytest.mark.parametrize(("name", "rules"), BEYOND)
def test_the_short_code_says_once_that_it_cannot_take_a_game(name, rules, capsys):
    code = run(name, "covered", GAMES[name].kind(**rules))
    assert capsys.readouterr().out.count("This short code cannot") == 1
    assert code["coded"].rules != code["game"].rules
    assert run(name, "covered", code["coded"])["coded"].rules == code["coded"].rules
    assert not capsys.readouterr().out


def test_an_edit_that_a_reader_saved_still_runs_with_the_cells_around_it():
    """Saved edits of these two cells may be older than `game`, LANDING and CATCH."""
    cells = shown("fox-and-numbat")
    assert not re.search(r"(?m)^(LANDING|CATCH) =", cells["numbers"].source + cells["move"].source)
    cells["move"].source = 'def move(position, face): return "fox" if face > 2 else "numbat"'
    cells["numbers"].source = "HOME, DIE, FOX_FACES, START = 13, range(1, 7), [5, 6], (0, 7)"
    namespace = {}
    for cell in list(cells.values())[: list(cells).index("value") + 1]:
        exec(cell.source, namespace)
    assert namespace["V"](namespace["START"]) == Fraction(1, 3)


def test_the_other_cells_hold_the_pages_figures():
    assert run("your-own-game", "craps")["craps"].outcomes["win"] == Fraction(244, 495)
    assert run("your-own-game", "pig")["best"].value == pig_by_table(50, 5)
    assert run("your-own-game-2", "long-run")["shares"] == round_the_board(12, 9, 3).long_run()
    assert run("horsies-published", "misses")["WINS"] == list(simulations.SIMULATED.values())
