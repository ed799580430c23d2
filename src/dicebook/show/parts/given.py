"""What a notebook gives its chapter: the parameters, and the game.

A kernel is told nothing about cells, so both are found in IPython's history of the code it ran.
"""

import ast
import os
import sys
from contextlib import suppress
from pathlib import Path
from symtable import symtable
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from dicebook.games import source
from dicebook.games.game import Game
from dicebook.games.parameters import Simulation, share_out
from dicebook.games.solution import Solution
from dicebook.metadata import RUN_AS
from dicebook.show import page
from dicebook.words import title_of

INJECTED = "# Parameters\n"  # how papermill's cell begins


class Given(NamedTuple):
    declared: dict[str, Any]  # in the parameters cell
    injected: dict[str, Any]  # by papermill


def parameters() -> Given:
    """Take in the notebook's parameters, to hand to `solved`.

    Call it just after the cell tagged `parameters`, and before the game's code. It takes them out
    of the notebook's variables, so that one called `dice` or `max` hides nothing from the game.
    From then on, a block under `if __name__ == "__main__":` is not run.
    """
    shell: Any = get_ipython()
    cells = [cell for cell in shell.user_ns["In"] if _only_assigns(cell)]
    injected = cells.pop() if cells and cells[-1].startswith(INJECTED) else ""
    given = Given(_values(cells[-1] if cells else ""), _values(injected))
    for name in (*given.declared, *given.injected):
        shell.user_ns.pop(name, None)
    # As when a command loads the game's file.
    sys.modules[source.MODULE] = shell.user_module
    shell.user_ns.update(__name__=source.MODULE, __file__=run_as() or "game.py")
    return given


def solved(given: Given, game: type[Game] | None = None) -> tuple[Solution, dict[str, int]]:
    """Check the parameters, and solve the game: by default, the one that the notebook defines.

    It gives the solution, and the settings `games` and `seed`, for `simulation` and `cite`. If the
    game has a parameter of either name, the value goes to the game. The results are passed to
    `record`.
    """
    game = game or _latest_game()
    usual = vars(Simulation())  # or the cell's `games = 10000` would undo a game's own default
    declared = {k: v for k, v in given.declared.items() if k not in usual or v != usual[k]}
    values = game.Rules.with_preset(declared) | game.Rules.with_preset(given.injected)
    rules, settings = share_out(values, game.Rules, Simulation)
    solution = game(**vars(rules)).solve()
    page.record({figure.column: figure.value for figure in solution.figures()})
    return solution, vars(settings)


def run_as() -> str:
    """What to give `dicebook run` for this notebook, if that or Jupyter has said."""
    return Path(os.environ.get(RUN_AS) or os.environ.get("JPY_SESSION_NAME", "")).name


def _latest_game() -> type[Game]:
    """From the last cell to define one, since a class that has been renamed lingers."""
    shell: Any = get_ipython()
    variables, title = shell.user_ns, title_of(Path(run_as()).stem) or "Your game"
    for code in reversed(variables["In"]):
        names = {name: variables[name] for name in _defined(code) if name in variables}
        names["__name__"] = variables["__name__"]
        if source.classes_in(names):
            return source.game_in(names)
        if "step" in names:
            rules = ast.get_docstring(ast.parse(code))
            return source.game_in(
                names | source.start_in(variables) | {"__doc__": rules}, code, title
            )
    return source.game_in(variables, title=title)


def _defined(code: str) -> list[str]:
    with suppress(SyntaxError):  # the history keeps a reader's mistakes too
        symbols = symtable(code, "cell", "exec").get_symbols()
        return [s.get_name() for s in symbols if s.is_assigned() or s.is_imported()]
    return []


def _only_assigns(code: str) -> bool:
    with suppress(SyntaxError):
        allowed = ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
        return bool(code) and all(isinstance(line, allowed) for line in ast.parse(code).body)
    return False


def _values(code: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    exec(code, {}, values)
    symbols = symtable(code, "cell", "exec").get_symbols()
    return {s.get_name(): values[s.get_name()] for s in symbols if s.is_assigned()}
