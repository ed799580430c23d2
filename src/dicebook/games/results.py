"""The results that a solution reports, and what they are called."""

from fractions import Fraction
from typing import Any, NamedTuple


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


def figures_of(result: Result, value: Any) -> list[Figure]:
    """One for each number in a result's value, which may be a list, a dict or None."""
    if isinstance(value, list):
        value = dict(enumerate(value, 1))
    elif not isinstance(value, dict):
        value = {} if value is None else {None: value}
    return [Figure(result, key, number) for key, number in value.items()]
