"""Parameters and presets as a class declares them, and as commands and forms need them."""

import re
from collections.abc import Mapping
from fractions import Fraction
from types import UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin

from dicebook.errors import InputError, shown
from dicebook.games import kinds
from dicebook.words import slug

T = TypeVar("T")
Presets = Mapping[str | tuple[str, str], Mapping[str, Any]]

TYPES = "int, bool, str, Fraction, tuple[int, ...] or Literal[…]"


class Rule(NamedTuple):
    default: Any
    label: str
    help: str
    low: int
    high: int
    options: Mapping[Any, str]
    kind: kinds.Kind | None
    hint: str | None
    folded: bool
    spoiler: bool


def rule(
    default: T,
    *,
    label: str = "",
    help: str = "",
    low: int = -kinds.HUGE,
    high: int = kinds.HUGE,
    options: Mapping[Any, str] | None = None,
    kind: kinds.Kind | None = None,  # how it is read, where its type does not say enough
    hint: str | None = None,  # under its field, if the help would repeat the label
    folded: bool = False,  # a form shows it only when it is unfolded
    spoiler: bool = False,
) -> T:
    """A parameter's default, with a label and a line of help for its field, and its limits.

    In a `Game`, write `target: int = rule(50, label="Points to win", low=1, high=100)`. For a
    `Literal`, `options` gives the words that its menu shows for each value. A `spoiler`, such as a
    habit to compare with best play, is kept out of sight while the odds are hidden.
    """
    return cast(
        T, Rule(default, label, help, low, high, options or {}, kind, hint, folded, spoiler)
    )


class Parameter(NamedTuple):
    name: str
    default: Any
    meaning: str
    kind: kinds.Kind
    label: str  # in the browser's form
    common: bool  # shown without unfolding that form
    hint: str  # under its field there
    spoiler: bool

    @property
    def on_a_form(self) -> str:
        return f"“{self.label}”"

    def read(self, value: Any) -> Any:
        """The value in its standard form, or an error that says what is allowed."""
        try:
            return self.kind.read(value)
        except InputError as error:
            message, labelled = f"{self.name}: {error}", error.labelled
        except ValueError:
            allowed = f"must be {self.kind.allowed}"
            message = f"{self.name} {allowed}, not {shown(value)}."
            given = "It is empty" if str(value).strip() == "" else f"It cannot be {shown(value)}"
            labelled = f"{self.on_a_form} {allowed}. {given}."
        if isinstance(self.kind, kinds.OneOf):  # a form shows its choices in other words
            labelled = f"{self.on_a_form} has no choice {shown(value)}. Pick one from the list."
        raise InputError(message, self.name, labelled=labelled)


class Preset(NamedTuple):
    """A named set of values, and nothing more."""

    title: str  # what players call it
    values: Mapping[str, Any]

    def spelt(self) -> dict[str, str]:
        return {name: kinds.spell(value) for name, value in self.values.items()}


def parameter_of(name: str, annotation: Any, about: Rule) -> Parameter:
    """An error's words follow "The parameter NAME"."""
    kind = about.kind or _kind(annotation, about)
    try:
        default = kind.read(about.default)
    except ValueError:
        problem = f"must be {kind.allowed}, but its default is {shown(about.default)}"
        raise InputError(problem) from None
    label, hint = about.label or name.replace("_", " ").capitalize(), about.hint
    if hint is None:
        hint = "" if words_in(about.help) <= words_in(label) else about.help
    return Parameter(name, default, about.help, kind, label, not about.folded, hint, about.spoiler)


def presets_of(given: Any) -> dict[str, Preset]:
    """By the names that commands know them by."""
    if not (isinstance(given, dict) and all(isinstance(v, dict) for v in given.values())):
        raise InputError('Write presets as in {"Short game": {"target": 10}}.', "presets")
    presets = {"standard": Preset("Standard rules", {})}
    for key, values in given.items():
        name, title = key if type(key) is tuple and len(key) == 2 else (slug(str(key)), key)
        presets[name if values else "standard"] = Preset(str(title), values)
    if presets["standard"].values:
        problem = "The standard preset is the defaults. Give this one another name."
        raise InputError(problem, "presets")
    return presets


def words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", str(text).lower())) - {"a", "an", "the"}


def _kind(annotation: Any, about: Rule) -> kinds.Kind:
    low, high = about.low, about.high
    origin, parts = get_origin(annotation) or annotation, get_args(annotation)
    if annotation is int or annotation == int | None:
        return kinds.Whole(low, high, or_none=annotation is not int)
    if annotation is bool:
        return kinds.YesOrNo()
    if annotation is str:
        return kinds.Text()
    if annotation is Fraction:
        return kinds.Ratio(low, high)
    if origin is Literal:
        return kinds.OneOf(parts, about.options)
    if origin in (tuple, list) and set(parts) <= {int, ...}:
        return kinds.WholesOrDie(low, high)
    if origin in (tuple, list) and set(parts) <= {tuple[int, int], ...}:
        return kinds.Pairs()
    if origin in (Union, UnionType) and len(parts) == 2:
        other, words = parts[::-1] if get_origin(parts[0]) is Literal else parts
        if get_origin(words) is Literal and other in (int, tuple[int, ...]):
            numbers = kinds.Whole(low, high) if other is int else kinds.Wholes(low, high)
            return kinds.WordOr(get_args(words), numbers)
    if annotation is float:
        raise InputError("is a float, which is not exact. Use a Fraction, as in Fraction(1, 10)")
    name = annotation.__name__ if type(annotation) is type else annotation
    raise InputError(
        f"has the type {name}, but a parameter must be {TYPES}. "
        "If it is not meant to be a parameter, leave out its type"
    )
