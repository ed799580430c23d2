"""Find the game in a reader's code: a subclass of `Game`, or `START` and `step`."""

import linecache
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from types import ModuleType
from typing import Any

from dicebook.errors import InputError
from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.games.game import Game
from dicebook.games.mistakes import Mistake, deepest, explained, failure, line_of, place_of

MODULE = "your_game"  # not __main__, since a file may keep a script under that name
NO_GAME = (
    "A game needs a class that begins class MyGame(Game), "
    "or else its first state, START = …, and a function step(state)."
)


def load(code: str, file: str, title: str = "Your game") -> type[Game]:
    """Run some code, and give its game. `title` is for one that does not name itself."""
    remember(code, file)
    module = sys.modules[MODULE] = ModuleType(MODULE)  # dataclasses look their module up there
    module.__file__ = file
    try:
        exec(compile(code, file, "exec"), vars(module))
    except Mistake:
        raise
    except (Exception, SystemExit) as error:
        raise Mistake(explained(error), deepest(error, file)) from None
    return game_in(vars(module), code, title)


def remember(code: str, file: str) -> None:
    """So that a mistake can quote its line, whether or not there is such a file."""
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file


def classes_in(names: Mapping[str, Any]) -> list[type[Game]]:
    """The games among some variables, without any that another is only a variant of."""
    games = [value for value in names.values() if isinstance(value, type)]
    games = [game for game in dict.fromkeys(games) if issubclass(game, Game) and game is not Game]
    games = [game for game in games if game.__module__ == names.get("__name__")] or games
    return [game for game in games if not any(game in other.__mro__[1:] for other in games)]


def start_in(names: Mapping[str, Any]) -> dict[str, State]:
    """The first state of a `step`, as `{"START": state}`; or `{}`, if there is none."""
    return next(({"START": names[name]} for name in ("START", "start") if name in names), {})


def is_stepped(names: Mapping[str, Any]) -> bool:
    return bool(start_in(names)) and callable(names.get("step"))


def game_in(names: Mapping[str, Any], code: str = "", title: str = "Your game") -> type[Game]:
    """The one game among the variables that some code has made."""
    games = classes_in(names)
    if len(games) > 1:
        found = " and ".join(game.__name__ for game in games)
        raise InputError(f"There is more than one game here: {found}. Keep each by itself.")
    if games:
        _check_presets(games[0])
        return games[0]
    if not is_stepped(names):
        raise InputError(NO_GAME)
    first_line = code.strip().partition("\n")[0]
    title = first_line[2:].strip() if first_line.startswith("# ") else title
    return _stepped(start_in(names)["START"], names["step"], title, names.get("__doc__"))


def _check_presets(game: type[Game]) -> None:
    for preset in game.Rules.named_presets.values():
        try:
            game.Rules.read(preset.values)
        except InputError as error:
            if not preset.values or isinstance(error, Mistake):
                raise
            place = line_of("presets", getattr(game.Rules, "PLACE", ("", 0)))
            raise Mistake(f"In the preset “{preset.title}”: {error}", place) from None


def _stepped(first: State, step: Any, title: str, rules: str | None) -> type[Game]:
    """A step does not say what was rolled, so each roll is known only by where it leads."""

    class Stepped(Game):
        __doc__ = rules

        @cached_property
        def _chain(self) -> Chain:
            asked: list[State] = []

            def watched(state: State) -> Any:
                asked[:] = [state]
                return step(state)

            watched.__module__ = getattr(step, "__module__", MODULE)  # so that it is checked
            try:
                return Chain(first, watched, max_states=self.max_states)
            except InputError as error:
                place = place_of(step)
                raise Mistake(str(error), place and (deepest(error, place[0]) or place)) from None
            except Exception as error:
                raise failure(error, step, *asked) from None

        def start(self) -> State:
            return self._chain.states[0]

        def rolls(self, state: State) -> dict[State, Fraction]:
            return self._chain.transitions(state)

        def move(self, state: State, roll: State) -> State:
            return roll

        def describe_roll(self, roll: State) -> str:
            return ""

    Stepped.Rules.TITLE = title
    return Stepped
