"""What a notebook gives its chapter: the parameters, and the game. Both are its variables."""

import ast
import linecache
import os
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from IPython.core.getipython import get_ipython

from dicebook.errors import InputError, pick
from dicebook.games import source
from dicebook.games.game import Game
from dicebook.games.kinds import as_typed
from dicebook.games.listed import GAMES
from dicebook.games.parameters import Parameters, Simulation, share_out
from dicebook.games.solution import Solution
from dicebook.metadata import GAME_AS_CODE, RUN_AS
from dicebook.show import page, variables
from dicebook.show.parts import plain
from dicebook.show.variables import Given
from dicebook.words import listing, title_of

Made = TypeVar("Made", bound=Game | Parameters)


def with_parameters(kind: type[Made]) -> Made:
    """One of the book's games, such as `Pig`, under the rules that the notebook's variables give.

    A `preset` replaces the values that the parameters cell has left as standard.
    """
    listed = next((game for game in GAMES.values() if issubclass(kind, game.kind)), None)
    kinds: list[Any] = [getattr(kind, "Rules", kind), *([listed.settings] if listed else [])]
    rules, *settings = _checked(variables.read(), kinds)
    rules.warn_of_unused(rules.names())
    for each in (rules, *settings):
        variables.put(**vars(each))
    return cast(Made, kind.played_by(rules) if issubclass(kind, Game) else rules)


def in_force() -> tuple[Any, Any, dict[str, int]]:
    """For a chapter's first folded cell: its `game`, its `solution` and its simulation's settings.

    The text then keeps to these, whatever the reader's own cells go on to do with those names.
    """
    named = variables.current()
    game, solution = named["game"], named["solution"]
    _record(solution)
    if listed := next((each for each in GAMES.values() if each.kind is type(game)), None):
        line = f"from dicebook.games.{listed.name.replace('-', '_')} import {type(game).__name__}"
        page.note(GAME_AS_CODE, f"{line}\n\ngame = {game!r}\nsolution = game.solve()\ngame.rules")
    kind = listed.settings if listed else Simulation
    return game, solution, vars(kind(**{n: named[n] for n in kind.names() if n in named}))


def values(names: Collection[str]) -> dict[str, Any]:
    """The parameters as they stand, where what is allowed depends on one of them."""
    given = variables.read()
    return {n: v for n, v in given.offered.items() if n in names or n in given.set_now}


def parameters() -> Given:
    """Take in the notebook's parameters, to hand to `solved`.

    Call it just after the cell tagged `parameters`, and before the game's code. It takes them out
    of the notebook's variables, so that one called `dice` or `max` hides nothing from the game.
    From then on, a block under `if __name__ == "__main__":` is not run.
    """
    given, shell = variables.read(), get_ipython()
    variables.take_back()
    if shell:  # as when a command loads the game's file
        sys.modules[source.MODULE] = shell.user_module
        shell.user_ns.update(__name__=source.MODULE, __file__=run_as() or "game.py")
    return given


def solved(
    given: Given, game: type[Game] | None = None, *, places: int | None = None, exact: bool = False
) -> tuple[Solution, dict[str, int]]:
    """Check the parameters, and solve the game: by default, the one that the notebook defines.

    It gives the solution, and the settings `games` and `seed`, for `simulation` and `cite`. If the
    game has a parameter of either name, the value goes to the game. The results are passed to
    `record`. The notebook gets the variables `game` and `solution` and, after `begin_parameters`,
    one for each parameter, unless its own code uses that name. `places` and `exact` are as for
    `Game.solve`.
    """
    game = game or _game_since(given.variables)
    variables.hand_to_game(given, [*game.Rules.names(), *Simulation.names(), "preset"])
    rules, settings = _checked(given, [game.Rules, Simulation])
    solution = game(**vars(rules)).solve().to(places, exact)
    _record(solution)
    if variables.kernel.has_begun:  # or the next run could not tell these from the cell's
        variables.share(**vars(settings) | vars(rules))
    variables.share(game=solution.game, solution=solution)
    return solution, vars(settings)


def run_as() -> str:
    """What to give `dicebook run` for this notebook, if that or Jupyter has said."""
    return Path(os.environ.get(RUN_AS) or os.environ.get("JPY_SESSION_NAME", "")).name


def _checked(given: Given, kinds: list[type[Parameters]]) -> list[Any]:
    """One of each kind of parameters, the rules first."""
    names = [name for kind in kinds for name in kind.names()]
    names += ["preset"] if kinds[0].named_presets else []
    with page.briefly():
        if stray := min(given.set_now - set(names), default=""):
            meant = pick(stray, names, "parameter")  # refused, unless only its capitals are wrong
            raise InputError(f"Write {stray} as {meant}.")
        # A value that the cell came with gives way, to a preset or to a game's own `games`.
        came_with = kinds[:1] if variables.kernel.has_begun else kinds
        usual = {(p.name, repr(as_typed(p.default))) for k in came_with for p in k.described()}
        chosen = {
            name: value
            for name, value in given.offered.items()
            if name in names
            and not ((name, repr(value)) in usual and variables.is_from_cell(name, value))
        }
        checked = share_out(chosen, *kinds)
    if preset := {n: v for n, v in checked[0].changed().items() if n not in chosen}:
        plain.say(f"The preset sets {listing(f'{name} to {preset[name]}' for name in preset)}.")
    return checked


def _record(solution: Solution) -> None:
    page.record({figure.column: figure.value for figure in solution.figures()})


def _game_since(before: Mapping[str, Any]) -> type[Game]:
    """A class that has been renamed lingers, so look first at what has just been defined."""
    named, title = variables.current(), title_of(Path(run_as()).stem) or "Your game"
    fresh = variables.since(before) | {"__name__": named["__name__"]}
    if source.classes_in(fresh):
        return source.game_in(fresh)
    if hasattr(fresh.get("step"), "__code__"):  # the cell that holds it has the title and the rules
        code = "".join(linecache.getlines(fresh["step"].__code__.co_filename))
        rules = {"__doc__": ast.get_docstring(ast.parse(code))}
        return source.game_in(fresh | source.start_in(named) | rules, code, title)
    return source.game_in(named, title=title)
