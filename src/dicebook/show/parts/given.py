"""What a notebook gives its chapter: the parameters, and the game. Both are its variables.

A kernel is told nothing about cells. So the parameters cell says where it begins, and each variable
that is set between there and the reading is a parameter, whether it was typed or papermill's.
"""

import ast
import builtins
import linecache
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from inspect import ismodule
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from IPython.core.getipython import get_ipython

from dicebook.errors import InputError, pick
from dicebook.games import source
from dicebook.games.game import Game
from dicebook.games.kinds import as_typed
from dicebook.games.listed import GAMES
from dicebook.games.parameters import Parameters, Simulation, share_out
from dicebook.games.solution import Solution
from dicebook.metadata import GAME_AS_CODE, RUN_AS
from dicebook.show import page
from dicebook.show.parts import plain
from dicebook.words import listing, title_of

Made = TypeVar("Made", bound=Game | Parameters)


@dataclass
class _Kernel:
    """Variables outlast a Run All, so the reader's own must be told from the parameters."""

    has_begun: bool = False
    before: dict[str, Any] | None = field(default_factory=dict)  # None once they have been read
    set_now: set[str] = field(default_factory=set)  # between there and the reading
    ours: set[str] = field(default_factory=set)  # those, and what has been put beside them
    theirs: dict[str, Any] = field(default_factory=dict)  # what a reader's game has defined


_kernel = _Kernel()


class Given(NamedTuple):
    variables: dict[str, Any]  # all of them
    set_now: set[str]  # those that have to be parameters
    offered: dict[str, Any]  # those that may be


def begin_parameters() -> None:
    """Make this the first statement of the cell tagged `parameters`.

    Each variable that is set from here until they are read must be a parameter, unless its name
    begins with `_`. So a misspelt name is an error, and a line that you delete is forgotten.
    """
    _kernel.has_begun = True
    _kernel.ours |= _kernel.set_now
    _take_back()
    _kernel.before = dict(_variables())


def with_parameters(kind: type[Made]) -> Made:
    """One of the book's games, such as `Pig`, under the rules that the notebook's variables give.

    A `preset` replaces the values that are still the standard ones.
    """
    given: Any = kind
    listed = next((game for game in GAMES.values() if issubclass(kind, game.kind)), None)
    kinds: list[Any] = [getattr(kind, "Rules", kind), *([listed.settings] if listed else [])]
    rules, *settings = _checked(_given(), kinds)
    rules.warn_of_unused(rules.names())
    for each in (rules, *settings):
        _variables().update(vars(each))
        _kernel.ours.update(each.names())
    made: Made = given.played_by(rules) if issubclass(kind, Game) else rules
    return made


def in_force() -> tuple[Any, Any, dict[str, int]]:
    """For a chapter's first folded cell: its `game`, its `solution` and its simulation's settings.

    The text then keeps to these, whatever the reader's own cells go on to do with those names.
    """
    variables = _variables()
    game, solution = variables["game"], variables["solution"]
    _record(solution)
    if listed := next((each for each in GAMES.values() if each.kind is type(game)), None):
        line = f"from dicebook.games.{listed.name.replace('-', '_')} import {type(game).__name__}"
        page.note(GAME_AS_CODE, f"{line}\n\ngame = {game!r}\nsolution = game.solve()\ngame.rules")
    kind = listed.settings if listed else Simulation
    return game, solution, vars(kind(**{n: variables[n] for n in kind.names() if n in variables}))


def values(names: Collection[str]) -> dict[str, Any]:
    """The parameters as they stand, where what is allowed depends on one of them."""
    given = _given()
    return {n: v for n, v in given.offered.items() if n in names or n in given.set_now}


def share(**variables: Any) -> None:
    """Put these where the reader's cells can see them, unless that would hide something."""
    taken = (_variables().keys() - _kernel.ours) | vars(builtins).keys()
    free = {name: value for name, value in variables.items() if name not in taken}
    _variables().update(free)
    _kernel.ours.update(free)


def parameters() -> Given:
    """Take in the notebook's parameters, to hand to `solved`.

    Call it just after the cell tagged `parameters`, and before the game's code. It takes them out
    of the notebook's variables, so that one called `dice` or `max` hides nothing from the game.
    From then on, a block under `if __name__ == "__main__":` is not run.
    """
    given, shell = _given(), get_ipython()
    _take_back()
    if shell:  # as when a command loads the game's file
        sys.modules[source.MODULE] = shell.user_module
        shell.user_ns.update(__name__=source.MODULE, __file__=run_as() or "game.py")
    return given


def solved(given: Given, game: type[Game] | None = None) -> tuple[Solution, dict[str, int]]:
    """Check the parameters, and solve the game: by default, the one that the notebook defines.

    It gives the solution, and the settings `games` and `seed`, for `simulation` and `cite`. If the
    game has a parameter of either name, the value goes to the game. The results are passed to
    `record`. The notebook gets the variables `game` and `solution` and, after `begin_parameters`,
    one for each parameter, unless its own code uses that name.
    """
    _take_back()
    game = game or _game_since(given.variables)
    for name in {*game.Rules.names(), *Simulation.names(), "preset"} & given.offered.keys():
        if _variables().get(name) is given.offered[name]:  # one that `parameters` could not know
            _variables().pop(name, None)
    _kernel.theirs = dict(_variables())
    rules, settings = _checked(given, [game.Rules, Simulation])
    solution = game(**vars(rules)).solve()
    _record(solution)
    if _kernel.has_begun:  # or the next run could not tell these from the cell's
        share(**vars(settings) | vars(rules))
    share(game=solution.game, solution=solution)
    return solution, vars(settings)


def run_as() -> str:
    """What to give `dicebook run` for this notebook, if that or Jupyter has said."""
    return Path(os.environ.get(RUN_AS) or os.environ.get("JPY_SESSION_NAME", "")).name


def _variables() -> dict[str, Any]:
    """A script has parameters only if it says where they begin."""
    if shell := get_ipython():
        return cast(dict[str, Any], shell.user_ns)
    return vars(sys.modules["__main__"]) if _kernel.has_begun else {}


def _take_back() -> None:
    while _kernel.ours:
        _variables().pop(_kernel.ours.pop(), None)


def _given() -> Given:
    ipythons = getattr(get_ipython(), "user_ns_hidden", {})

    def values_since(before: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: value
            for name, value in _since(before).items()
            if not (name.startswith("_") or name in ipythons or callable(value) or ismodule(value))
        }

    if _kernel.before is not None:
        _kernel.set_now, _kernel.before = set(values_since(_kernel.before)), None
    set_now = {name: value for name, value in _variables().items() if name in _kernel.set_now}
    _kernel.ours.update(set_now)
    return Given(dict(_variables()), set(set_now), values_since(_kernel.theirs) | set_now)


def _since(before: Mapping[str, Any]) -> dict[str, Any]:
    return {n: v for n, v in _variables().items() if n not in before or v is not before[n]}


def _checked(given: Given, kinds: list[type[Parameters]]) -> list[Any]:
    """One of each kind of parameters, the rules first."""
    rules = kinds[0]
    names = [name for kind in kinds for name in kind.names()] + ["preset"] * bool(
        rules.named_presets
    )
    with _briefly():
        for name in sorted(given.set_now - set(names)):
            raise InputError(f"Write {name} as {pick(name, names, 'parameter')}.")
        # A value that the cell came with gives way, to a preset or to a game's own `games`.
        came_with = kinds[:1] if _kernel.has_begun else kinds
        usual = {(p.name, repr(as_typed(p.default))) for k in came_with for p in k.described()}
        chosen = {
            name: value
            for name, value in given.offered.items()
            if name in names and (name, repr(value)) not in usual
        }
        checked = share_out(chosen, *kinds)
    if preset := {n: v for n, v in checked[0].changed().items() if n not in chosen}:
        plain.say(f"The preset sets {listing(f'{name} to {preset[name]}' for name in preset)}.")
    return checked


@contextmanager
def _briefly() -> Iterator[None]:
    """The reader needs the message, and not a traceback through the package."""
    try:
        yield
    except InputError as error:
        lines = [f"InputError: {error}"]
        vars(error)["_render_traceback_"] = lambda: lines  # IPython looks for this
        raise


def _record(solution: Solution) -> None:
    page.record({figure.column: figure.value for figure in solution.figures()})


def _game_since(before: Mapping[str, Any]) -> type[Game]:
    """A class that has been renamed lingers, so look first at what has just been defined."""
    variables, title = _variables(), title_of(Path(run_as()).stem) or "Your game"
    fresh = _since(before) | {"__name__": variables["__name__"]}
    if source.classes_in(fresh):
        return source.game_in(fresh)
    if hasattr(fresh.get("step"), "__code__"):  # the cell that holds it has the title and the rules
        code = "".join(linecache.getlines(fresh["step"].__code__.co_filename))
        rules = {"__doc__": ast.get_docstring(ast.parse(code))}
        return source.game_in(fresh | source.start_in(variables) | rules, code, title)
    return source.game_in(variables, title=title)
