"""Mistakes in the functions that a caller gives the engine.

Some leave a game that can still be solved, though it is hardly the one that was meant. Those get
a warning, and the answer stands.
"""

import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from inspect import signature
from types import FunctionType
from typing import Any

from dicebook.errors import InputError, shown, warn


class MistakeWarning(UserWarning):
    """The answer is right for the game as written, which is probably not the game as meant."""


def check_function(name: str, function: object, takes: tuple[str, ...] = ("state",)) -> None:
    """Refuse what cannot be called with these arguments."""
    arguments = ", ".join(takes)
    if isinstance(function, dict):
        advice = f"To look it up in a dict called table, write {name}=lambda {arguments}: "
        advice += f"table.get({arguments})." if len(takes) == 1 else f"table[{arguments}]."
    elif isinstance(function, int | str):
        advice = f"If it never varies, write {name}=lambda {arguments}: {shown(function)}."
    else:
        advice = "Give the function's name alone, with no brackets after it."
    if not callable(function):
        raise InputError(f"{name} must be a function, not {shown(function)}. {advice}")
    if isinstance(function, FunctionType):
        own = signature(function, follow_wrapped=False)
        try:
            own.bind(*takes)
        except TypeError:
            raise InputError(
                f"{name} is called as {name}({arguments}), but yours takes {own}. "
                "A state with several parts comes as one tuple, so unpack it inside the function."
            ) from None


def is_ours(code: object) -> bool:
    """The package's own steps and games need no watching, and may really be endless."""
    return str(getattr(code, "__module__", "")).startswith("dicebook.")


def is_truth(value: object) -> bool:
    """Whether it is True or False, Python's or numpy's."""
    return type(value).__name__ in ("bool", "bool_")


class Lookout:
    """A key for the dict of states, which notices when False meets 0 there, or True meets 1.

    It has that number's hash and goes in first, so the dict compares it with every state that
    equals the number. No other state costs any time, as it would with a test in the search.
    """

    def __init__(self, number: int) -> None:
        self.number = number
        self.were_truths: set[bool] = set()

    def __hash__(self) -> int:
        return hash(self.number)

    def __eq__(self, state: object) -> bool:
        if state == self.number:
            self.were_truths.add(is_truth(state))
        return False

    def report(self) -> None:
        if len(self.were_truths) > 1:
            warn(
                f"This game has both {bool(self.number)} and {self.number} as states. Python "
                "counts those as equal, so they have been merged into one. If they are different "
                'positions, name the endings in words, such as "won" and "lost".',
                MistakeWarning,
            )


ROLLING = {
    "step": "List every roll with its weight, as in [(square + roll, 1) for roll in range(1, 7)].",
    "move": "Let rolls list every roll with its ways, and let move use only the roll it is given.",
    "policy": "Give one fixed move for each state. To choose by chance, make that a roll in step.",
}


@contextmanager
def no_rolling(name: str, function: object) -> Iterator[None]:
    """Warn if random numbers are drawn while this function is being asked."""
    generators = _generators(function)
    before = [_position(generator) for generator in generators]
    yield
    if before != [_position(generator) for generator in generators]:
        advice = ROLLING.get(name, "Return the mean amount, or make the chance a roll in step.")
        warn(
            f"{name} drew random numbers. It is asked only once about each state, so whatever came "
            f"up that time has been taken as certain. {advice}",
            MistakeWarning,
        )


def _generators(function: object) -> list[Any]:
    """The shared sources of random numbers, and those among the variables round a function."""
    nearby = list(getattr(function, "__globals__", {}).values())
    for cell in getattr(function, "__closure__", None) or ():
        with suppress(ValueError):  # a variable that has no value yet
            nearby.append(cell.cell_contents)
    shared: list[Any] = [random]
    kinds = [random.Random]
    if numpy := sys.modules.get("numpy.random"):
        shared.append(numpy)
        kinds += [numpy.Generator, numpy.RandomState]
    return shared + [value for value in nearby if type(value) in kinds]


def _position(generator: Any) -> object:
    """Something that changes with each number drawn."""
    if hasattr(generator, "getstate"):
        return generator.getstate()
    # numpy's hold arrays, which cannot be compared as a whole.
    if hasattr(generator, "get_state"):
        return pickle.dumps(generator.get_state(legacy=False))
    return pickle.dumps(generator.bit_generator.state)
