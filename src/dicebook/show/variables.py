"""Which of a notebook's variables are its parameters.

A kernel is told nothing about cells. So the parameters cell says where it begins, and each variable
that is set between there and the reading is a parameter, whether it was typed or papermill's.
"""

import builtins
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from inspect import ismodule
from typing import Any, NamedTuple, cast

from IPython.core.getipython import get_ipython


@dataclass
class _Kernel:
    """Variables outlast a Run All, so the reader's own must be told from the parameters."""

    has_begun: bool = False
    before: dict[str, Any] | None = field(default_factory=dict)  # None once they have been read
    in_cell: dict[str, Any] | None = None  # as the parameters cell left them
    set_now: set[str] = field(default_factory=set)  # between there and the reading
    ours: set[str] = field(default_factory=set)  # those, and what has been put beside them
    theirs: dict[str, Any] = field(default_factory=dict)  # what a reader's game has defined


kernel = _Kernel()


class Given(NamedTuple):
    variables: dict[str, Any]  # all of them
    set_now: set[str]  # those that have to be parameters
    offered: dict[str, Any]  # those that may be


def begin_parameters() -> None:
    """Make this the first statement of the cell tagged `parameters`.

    Each variable that is set from here until they are read must be a parameter, unless its name
    begins with `_`. So a misspelt name is an error, and a line that you delete is forgotten.
    """
    kernel.has_begun = True
    kernel.ours |= kernel.set_now
    take_back()
    kernel.before = dict(current())
    if shell := get_ipython():
        shell.events.register("post_run_cell", _end_of_cell)


def _end_of_cell(_: object) -> None:
    """Python has only one 0. Give the cell one of its own, to tell it from papermill's."""
    shell: Any = get_ipython()
    shell.events.unregister("post_run_cell", _end_of_cell)
    for name, value in _values_since(kernel.before or current()).items():
        if type(value) in (int, str):
            current()[name] = type(type(value).__name__, (type(value),), {})(value)
    kernel.in_cell = dict(current())


def is_from_cell(name: str, value: object) -> bool:
    """And not from papermill, or a later cell. If the cell's end was not seen, it may be."""
    return kernel.in_cell is None or kernel.in_cell.get(name) is value


def share(**variables: Any) -> None:
    """Put these where the reader's cells can see them, unless that would hide something."""
    taken = (current().keys() - kernel.ours) | vars(builtins).keys()
    put(**{name: value for name, value in variables.items() if name not in taken})


def current() -> dict[str, Any]:
    """A script has parameters only if it says where they begin."""
    if shell := get_ipython():
        return cast(dict[str, Any], shell.user_ns)
    return vars(sys.modules["__main__"]) if kernel.has_begun else {}


def take_back() -> None:
    while kernel.ours:
        current().pop(kernel.ours.pop(), None)


def read() -> Given:
    if kernel.before is not None:
        kernel.set_now, kernel.before = set(_values_since(kernel.before)), None
    set_now = {name: value for name, value in current().items() if name in kernel.set_now}
    kernel.ours.update(set_now)
    return Given(dict(current()), set(set_now), _values_since(kernel.theirs) | set_now)


def _values_since(before: Mapping[str, Any]) -> dict[str, Any]:
    ipythons = getattr(get_ipython(), "user_ns_hidden", {})
    return {
        name: value
        for name, value in since(before).items()
        if not (name.startswith("_") or name in ipythons or callable(value) or ismodule(value))
    }


def since(before: Mapping[str, Any]) -> dict[str, Any]:
    return {n: v for n, v in current().items() if n not in before or v is not before[n]}


def put(**variables: Any) -> None:
    """Set these, until the parameters next begin."""
    current().update(variables)
    kernel.ours.update(variables)


def hand_to_game(given: Given, names: Iterable[str]) -> None:
    """Take away any of these parameters that are still there. All that is left is the game's."""
    take_back()
    for name in given.offered.keys() & names:
        if current().get(name) is given.offered[name]:
            current().pop(name, None)
    kernel.theirs = dict(current())
