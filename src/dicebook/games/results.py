"""The results that a solution reports, and what they are called."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from dicebook.errors import InputError


class Result(NamedTuple):
    """A result that commands report. Its `name` is the solution's attribute, and the JSON key.

    In the `label`, `{}` stands for the key of a dict, or the place in a list. The `meaning` is for
    the page of parameters, and a `chance` is printed as a percentage.
    """

    name: str
    label: str
    meaning: str
    chance: bool = False
    heading: str = ""  # for a dict with a number for each outcome: its column in their table
    leads: bool = False  # a sweep draws it in preference to the others
    colour: str = ""  # in charts, if it has one of its own


class Figure(NamedTuple):
    """One number of one result."""

    result: Result
    key: int | str | None
    value: Fraction | float  # or a Decimal, which is not exact

    @property
    def label(self) -> str:
        return self.result.label.format(self.key)

    @property
    def column(self) -> str:
        return self.result.name if self.key is None else f"{self.result.name}_{self.key}"


class Measure(NamedTuple):
    """The one number by which positions are compared. Its `name` follows the word "the".

    If it `is_cost`, such as a number of turns, the player wants it low, and the payoff is minus it.
    """

    name: str
    is_chance: bool = False
    counts_rolls: bool = False
    is_cost: bool = False

    @property
    def noun(self) -> str:
        """What one game has, if this is a mean: a score, for example."""
        return self.name.removeprefix("mean ")

    def of(self, worth: int | Fraction) -> Fraction:
        return Fraction(-worth if self.is_cost else worth)


@dataclass(frozen=True)
class Quantity:
    """A number that a class can write down for each game, such as its length or its score.

    `label` heads its column, and `about` says what it is, as in "the rolls in one whole game".
    `find` returns the chance of each value, and is not called until that is needed. If the players
    have choices, `play` is a sentence that says how they are taken to play. It is `solo` if each
    player has their own, and then a class is asked for it ahead of the winners.
    """

    label: str
    about: str
    find: Callable[[], Mapping[Any, Fraction | float]]
    exact_mean: Fraction | float | None = None
    play: str = ""
    solo: bool = False

    @cached_property
    def chances(self) -> dict[int | Fraction, float]:
        """Among games that end, the lowest value first. A negligible tail may be cut off."""
        found = {value: float(chance) for value, chance in sorted(self.find().items())}
        ended = sum(found.values())
        return {value: chance / ended for value, chance in found.items() if chance}

    @cached_property
    def spread(self) -> dict[Fraction, Fraction]:
        """The same, as `bands` takes them."""
        return {Fraction(value): Fraction(chance) for value, chance in self.chances.items()}

    @cached_property
    def is_listed(self) -> bool:
        """Whether the `chances` can be found. An enormous game refuses them."""
        with suppress(InputError):
            return bool(self.chances)
        return False

    @property
    def mean(self) -> Fraction | float:
        """The `exact_mean`, or else a float that is worked out from the chances."""
        if self.exact_mean is not None:
            return self.exact_mean
        return sum(value * chance for value, chance in self.chances.items())


def figures_of(result: Result, value: Any) -> list[Figure]:
    """One for each number in a result's value, which may be a list, a dict or None."""
    if isinstance(value, list):
        value = dict(enumerate(value, 1))
    elif not isinstance(value, dict):
        value = {} if value is None else {None: value}
    return [Figure(result, key, number) for key, number in value.items()]
