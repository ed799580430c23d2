"""A game, described once. Everything else in the package has a default that follows from this."""

import sys
from difflib import get_close_matches
from dis import get_instructions
from inspect import get_annotations
from types import CodeType, FrameType
from typing import Any, ClassVar, get_origin

from dicebook.errors import InputError, warn
from dicebook.exact.mistakes import MistakeWarning
from dicebook.games.declared import Rule
from dicebook.games.described import Described
from dicebook.games.mistakes import Mistake, Place, ask, line_of
from dicebook.games.parameters import Parameters
from dicebook.games.solution import Solution
from dicebook.words import title_of

TAKEN = ("rules", "preset", "show", "odds")  # commands and links have their own use for these


OPTIONAL = (
    *("payoff", "describe", "describe_roll", "describe_move", "draw_for_print", "how_to_play"),
    *("questions", "answer_in_words", "written_proof", "lesson_notes", "board_buttons"),
    *("opponent_rolls", "title_in_use", "draw_for_proof"),
)


NO_COST = (
    "Nothing calls the method cost, so the answer would leave it out. To pay 1 on the way to a "
    "state, have move return Gain(-1, state)."
)
NO_PARAMETERS = ("presets", "max_states", "TITLE", "LIMITS")


class Game(Described):
    """Describe a game as a subclass, with the methods `start`, `rolls` and `move`.

    The class's name is the game's title, and its docstring gives the rules, in plain text. Each
    annotated attribute with a default is a parameter.

    >>> from dicebook import dice
    >>> class RollASix(Game):
    ...     '''Roll a die until you throw a six. You have three tries.'''
    ...
    ...     tries: int = 3
    ...
    ...     def start(self):
    ...         return 0
    ...
    ...     def rolls(self, used):
    ...         return {} if used in ("won", "lost") else dice.totals("d6")
    ...
    ...     def move(self, used, roll):
    ...         if roll == 6:
    ...             return "won"
    ...         return "lost" if used + 1 == self.tries else used + 1
    >>> RollASix().solve().outcomes["won"], RollASix(tries=4).solve().median_rolls
    (Fraction(91, 216), 4)
    """

    def __init_subclass__(cls) -> None:
        if own := vars(cls).get("Rules"):  # written out, for a solver that takes only them
            cls.TITLE, cls.LIMITS, cls.presets = own.TITLE, own.LIMITS, own.presets
        else:
            cls.Rules = _rules_of(cls, sys._getframe(1))

    def solve(self, *, places: int | None = None, exact: bool = False) -> Solution:
        """The answers, under best play if there are choices.

        They are exact if that is likely to take under half a minute, and are otherwise proved to
        ten decimal places. To choose for yourself, give `places`, or `exact=True`.
        """
        return Solution(self).to(places, exact)


def _rules_of(game: type[Game], written: FrameType) -> type[Parameters]:
    """Collect what the class declares. `written` is the frame of its class statement."""
    place = written.f_code.co_filename, written.f_lineno
    _check_names(game, written.f_code, place)
    own = [kind for kind in reversed(game.__mro__) if kind not in Game.__mro__]
    # A variant of a game whose rules were written out builds on those.
    base: Any = next(kind for kind in game.Rules.__mro__ if "PLACE" not in vars(kind))
    types: dict[str, Any] = {}
    for kind in own:
        for name, each in get_annotations(kind, globals=written.f_globals, eval_str=True).items():
            is_private = name.startswith("_") or ClassVar in (each, get_origin(each))
            if not (is_private or name in NO_PARAMETERS):
                types[name] = each
    for name, value in vars(game).items():
        if isinstance(value, Rule) and name not in (*types, *base.names()):
            problem = f"The parameter {name} needs a type, as in {name}: int = rule(…)."
            raise Mistake(problem, line_of(name, place))
    for name in types:
        if hasattr(Game, name) or hasattr(Parameters, name) or name in TAKEN:
            problem = f"The parameter {name} has a name that dicebook uses itself. Choose another."
            raise Mistake(problem, line_of(name, place))
    namespace = {
        "__annotations__": types,
        "TITLE": str(vars(game).get("TITLE") or title_of(game.__name__)),
        "LIMITS": str(game.LIMITS),
        "PLACE": place,
        "presets": game.presets,
        "_checks": lambda rules: [rules.check, game.played_by(rules).check],
        "unused": lambda rules: (*base.unused(rules), *ask(game.played_by(rules).unused)),
        "title_in_use": lambda rules: str(
            ask(game.played_by(rules).title_in_use) or base.title_in_use(rules)
        ),
        "demonstration": lambda rules: ask(game.played_by(rules).demonstration),
    }
    try:
        return type("Rules", (base,), namespace, declared_in=own)
    except InputError as error:
        raise Mistake(str(error), line_of(str(error.field), place)) from None


def _check_names(game: type[Game], code: CodeType, place: Place) -> None:
    if "__init__" in vars(game):
        problem = "A game needs no __init__. Declare each parameter in the class: target: int = 50."
        raise Mistake(problem, line_of("__init__", place))
    if callable(vars(game).get("cost")) and not _uses(code, "cost"):
        raise Mistake(NO_COST, line_of("cost", place))
    unused = [name for name in OPTIONAL if not game.has_own(name)]
    for name, value in vars(game).items():
        if callable(value) and (meant := get_close_matches(name, unused, cutoff=0.85)):
            warn(f"dicebook never calls {name}. Did you mean {meant[0]}?", MistakeWarning)


def _uses(code: CodeType, name: str) -> bool:
    """Whether this code, or any function or class in it, has `.name` anywhere."""
    loads = (step for step in get_instructions(code) if step.opname in ("LOAD_ATTR", "LOAD_METHOD"))
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return any(step.argval == name for step in loads) or any(_uses(each, name) for each in inner)
