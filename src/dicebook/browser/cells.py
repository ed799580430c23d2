"""Run one of a page's shown cells for the browser, from JSON to JSON.

Each run starts from nothing, with the earlier cells that this one needs. So the result depends
only on the code in view, and the page may stop the worker at any moment. A reply holds only text.
"""

import ast
import json
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from fractions import Fraction
from io import StringIO
from numbers import Rational
from pprint import pformat
from traceback import TracebackException, walk_stack, walk_tb
from typing import Any, TextIO

from dicebook.browser import chain_tables, depth
from dicebook.browser.needs import DOWNLOAD_ONLY, needed
from dicebook.errors import InputError
from dicebook.exact.chain import Chain
from dicebook.exact.results import brief
from dicebook.exact.slow import SlowWarning
from dicebook.games.mistakes import Mistake
from dicebook.games.source import remember

MAX_TEXT = 50_000  # characters printed, and again in a value
MAX_WARNINGS = 5
MORE = "There are more warnings. Mend these first, and run it again."
# Unless the reader's own line raised one of these, it is for a library's authors.
FOR_AUTHORS = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
CUT = f"\n… cut short at {MAX_TEXT:,} characters"

Message = dict[str, Any]


class Printed(StringIO):
    """What a cell prints. An endless loop cannot fill the memory with it."""

    def write(self, text: str) -> int:
        if self.tell() <= MAX_TEXT:
            super().write(text[: MAX_TEXT + 1])
        return len(text)


class Warned:
    """The warnings of one run, each once, with the reader's line that led to it."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = cells
        self.found: dict[str, Message] = {}

    def show(
        self,
        message: Warning | str,
        category: type[Warning],
        filename: str,
        lineno: int,
        file: TextIO | None = None,
        line: str | None = None,
    ) -> None:
        if issubclass(category, SlowWarning):
            # It cannot wait for the result. The worker passes on the real stderr at once.
            print(message, file=sys.__stderr__, flush=True)
            return
        place = _place([(filename, lineno)], self.cells)
        if issubclass(category, FOR_AUTHORS) and not place:
            return
        kind = "Warning" if issubclass(category, UserWarning) else category.__name__
        text = _cut(f"{kind}: {message}")
        if len(self.found) >= MAX_WARNINGS and text not in self.found:
            self.found[MORE] = {"text": MORE}
        elif text not in self.found:
            calls = [(frame.f_code.co_filename, at) for frame, at in walk_stack(sys._getframe())]
            self.found[text] = {"text": text} | (place or _place(calls[::-1], self.cells))


def respond(text: str) -> str:
    request = json.loads(text)
    with depth.limited(request.get("overflows", 0)):
        return json.dumps(run(request["cells"]))


def run(cells: Sequence[str]) -> Message:
    """Run the last cell."""
    with warnings.catch_warnings(action="ignore"):  # it compiles cells that may not be run
        earlier = needed(cells)
    namespace: dict[str, Any] = {"__name__": "__main__"}
    with watched(cells) as reply:
        with redirect_stdout(Printed()), redirect_stderr(Printed()):
            for number in earlier:
                execute(cells, number, namespace)
        reply |= result(execute(cells, len(cells) - 1, namespace))
    return reply | {"ran": earlier}


@contextmanager
def watched(cells: Sequence[str]) -> Iterator[Message]:
    """A reply, which gains all that these cells print, warn of or raise."""
    if sys.platform == "emscripten":
        sys.set_int_max_str_digits(0)  # a reader's own long fractions print too
    reply: Message = {}
    printed, warned = Printed(), Warned(cells)
    keyboard, sys.stdin = sys.stdin, StringIO()
    try:
        # Left to itself, Python gives a warning once, and a second run would look sound.
        with warnings.catch_warnings(action="always"):
            warnings.showwarning = warned.show
            with redirect_stdout(printed), redirect_stderr(printed):
                yield reply
    except BaseException as error:  # exit() too
        reply |= _failure(error, cells)
    finally:
        sys.stdin = keyboard
    if warned.found:
        reply["warnings"] = list(warned.found.values())
    reply["printed"] = _cut(printed.getvalue())


def execute(cells: Sequence[str], number: int, namespace: dict[str, Any]) -> object:
    """Run a cell, and give the value of its last line as a notebook does."""
    name = _file(number)
    remember(cells[number], name)
    tree = ast.parse(cells[number], name)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, name, "exec"), namespace)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), name, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), name, "eval"), namespace)


def result(value: object) -> Message:
    if isinstance(value, Chain):
        return chain_tables.of_chain(value)
    if value is None:
        return {}
    text = pformat(value, sort_dicts=False, compact=True)
    if isinstance(value, Rational):  # sympy's too
        number = Fraction(int(value.numerator), int(value.denominator))
        if number.denominator > 1:
            text += f"  ≈ {brief(number)}"
    elif callable(typeset := getattr(value, "_repr_latex_", None)) and not isinstance(value, type):
        return {"value": _cut(text), "latex": _cut(str(typeset() or ""))}
    return {"value": _cut(text)}


def _failure(error: BaseException, cells: Sequence[str]) -> Message:
    """What went wrong, at the innermost line that the reader can see."""
    places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    if isinstance(error, Mistake) and error.place:
        places.append(error.place)
    reply = {"error": _cut(_explained(error))} | _place(places, cells)
    if isinstance(error, InputError):
        reply["field"] = error.field
    cause = error.__context__ if isinstance(error, Mistake) else error
    if isinstance(cause, ModuleNotFoundError):
        reply["missing"] = cause.name
    return reply


def _place(calls: Sequence[tuple[str, int]], cells: Sequence[str]) -> Message:
    """The last of these files and lines that is in a cell, if any is."""
    numbers = {_file(number): number for number in range(len(cells))}
    for file, line in reversed(calls):
        if file in numbers:
            code = "".join(cells[numbers[file]].split("\n")[line - 1 : line]).strip()
            return {"cell": numbers[file], "line": line, "code": code}
    return {}


def _explained(error: BaseException) -> str:
    if isinstance(error, Mistake):
        return error.problem
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, ModuleNotFoundError) and error.name in DOWNLOAD_ONLY:
        return f"This needs {error.name}, which is not in the page. It runs in the download."
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    # With its traceback, Python can suggest the name that was meant.
    text = "".join(TracebackException.from_exception(error).format_exception_only()).strip()
    if isinstance(error, RecursionError):
        return (
            f"{text}. Can a position lead back to itself, or is the game very long? "
            "Chain solves both kinds."
        )
    if isinstance(error, EOFError):
        return "input() does not work in the page. Put the value in the code."
    return text


def _file(number: int) -> str:
    return f"<cell {number}>"


def _cut(text: str) -> str:
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + CUT
