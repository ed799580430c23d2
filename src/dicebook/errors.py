"""The error that bad input raises, warnings, and help with wording them."""

import sys
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from types import FrameType


class InputError(ValueError):
    """Input that cannot be used. `field` names the parameter to blame, if there is one.

    The message calls parameters by the names that are typed in a command or in Python. `labelled`
    is the same message for a form, where the reader sees only their labels.
    """

    def __init__(self, message: str, field: str | None = None, *, labelled: str = "") -> None:
        super().__init__(message)
        self.field = field
        self.labelled = labelled or message


def warn(message: str, category: type[Warning]) -> None:
    """The warning belongs to the caller's line, however deep in the package it arises."""
    frame, level = sys._getframe(), 1
    while frame.f_back and _package(frame) in ("dicebook", "contextlib", "functools"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def _package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def shown(value: object, limit: int = 80) -> str:
    """A value as a message quotes it: on one line, and never very long."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # too many digits, or nested too deep, to print
        return f"a very large {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def plain_name(name: object) -> str:
    """Names ignore letter case, and - equals _."""
    return str(name).strip().lower().replace("_", "-")


def pick(name: object, allowed: Iterable[str], what: str, field: str | None = None) -> str:
    """The allowed name that `name` spells, or an error that offers the nearest."""
    spellings = {plain_name(option): option for option in allowed}
    typed = plain_name(name)
    if typed in spellings:
        return spellings[typed]
    near = get_close_matches(typed[:80], spellings, n=1, cutoff=0.7)
    if typed and not near:
        near = [spelt for spelt in spellings if spelt.startswith(typed)]
    hint = f" Did you mean {spellings[near[0]]}?" if near else ""
    options = ", ".join(spellings.values()) or "none"
    raise InputError(f"Unknown {what} {shown(name)}.{hint} Allowed: {options}.", field)
