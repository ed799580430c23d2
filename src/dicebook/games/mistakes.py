"""Mistakes in a game's description, each with the line that it is on."""

import linecache
import re
from collections.abc import Callable
from inspect import unwrap
from traceback import format_exception_only, walk_stack, walk_tb
from types import FrameType
from typing import Any

from dicebook.errors import InputError, shown

Place = tuple[str, int]  # a file, and a line of it

NO_RETURN = " The state is None, which is what a method gives if it ends without a return."


class Mistake(InputError):
    def __init__(self, problem: str, place: Place | None) -> None:
        self.problem, self.place = problem, place
        code = linecache.getline(*place).strip() if place else ""
        super().__init__(f"{problem}\n{place[0]}, line {place[1]}: {code}" if place else problem)


def ask(method: Callable[..., Any], *arguments: object) -> Any:
    """Call one of a reader's methods."""
    try:
        return method(*arguments)
    except Exception as error:
        raise failure(error, method, *arguments) from None


def gave(what: str, method: Callable[..., Any], *arguments: object) -> Mistake:
    """The method ran, but its answer cannot be used."""
    return Mistake(f"{_call(method, arguments)} gave {what}.", place_of(method))


def failure(error: Exception, method: Callable[..., Any], *arguments: object) -> Mistake:
    """The method raised this."""
    if isinstance(error, Mistake):
        return error
    place = place_of(method)
    hint = NO_RETURN if arguments and arguments[0] is None else ""
    problem = f"{_call(method, arguments)} failed. {explained(error)}{hint}"
    return Mistake(problem, place and (deepest(error, place[0]) or place))


def refuse_assignment(name: str, assigning: FrameType, *methods: Callable[..., Any]) -> None:
    """Refuse to set `self.name` if one of these methods is running, however far up the calls."""
    for frame, _ in walk_stack(assigning):
        for method in methods:
            if frame.f_code is getattr(unwrap(method), "__code__", None):
                raise Mistake(
                    f"{method.__name__} may not change self.{name}, since the solver visits the "
                    "states in its own order. Keep all that changes during a game in the state, "
                    f"as in (square, {name}). For a value that never changes, use cached_property.",
                    (assigning.f_code.co_filename, assigning.f_lineno),
                )


def explained(error: BaseException) -> str:
    """As a sentence. A syntax error's place is left for `Mistake` to give."""
    text = str(error) if isinstance(error, InputError) else format_exception_only(error)[-1].strip()
    return text if text.endswith((".", "?")) else f"{text}."


def deepest(error: BaseException, file: str) -> Place | None:
    """The last line of this file that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return file, error.lineno or 1
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    return (file, lines[-1]) if lines else None


def place_of(method: Callable[..., Any]) -> Place | None:
    code = getattr(unwrap(method), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else None


def line_of(name: str, within: Place) -> Place:
    """Where a class that starts at this place defines a name; or else that place."""
    file, first = within
    for number, line in enumerate(linecache.getlines(file)[first:], first + 1):
        if re.match(rf"\s+(def )?{name}\s*[:=(]", line):
            return file, number
    return within


def _call(method: Callable[..., Any], arguments: tuple[object, ...]) -> str:
    return f"{getattr(method, '__name__', method)}({', '.join(map(shown, arguments))})"
