"""The base of every game's `Rules`: one definition of each parameter's default, meaning and limits.

Command-line help, the browser's form and the reference page are all derived from it.
"""

import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from inspect import get_annotations
from typing import Any, ClassVar, Self, dataclass_transform

from dicebook.errors import InputError, pick, plain_name, warn
from dicebook.games.declared import (
    Parameter,
    Preset,
    Presets,
    Rule,
    parameter_of,
    presets_of,
    rule,
    words_in,
)
from dicebook.games.kinds import OneOf, abridged, as_code, spell
from dicebook.games.mistakes import Mistake, Place, failure
from dicebook.markup import in_a_notebook

MENTION = re.compile(r"`(\w+)(?: ([^`]+))?`")  # a parameter, and perhaps a value for it


@dataclass_transform(frozen_default=True)
class Parameters:
    """Values that are read and checked as they are made, so a bad set cannot exist.

    A subclass is a frozen dataclass, and is declared just as a `Game` is: with annotated
    attributes, `rule`, `presets`, `check` and `unused`.
    """

    TITLE: ClassVar[str] = ""
    LIMITS: ClassVar[str] = ""  # in words, the limits that depend on more than one parameter
    PLACE: ClassVar[Place]  # of the `Game` that they were collected from, if any
    presets: ClassVar[Presets | None] = None
    named_presets: ClassVar[Mapping[str, Preset]] = {}
    _types: ClassVar[dict[str, Any]] = {}
    _declared: ClassVar[dict[str, Rule]] = {}
    _described: ClassVar[dict[str, Parameter]] = {}

    def __init_subclass__(cls, declared_in: Sequence[type] = ()) -> None:
        """For a game, the values are `declared_in` its own classes, and not in this one."""
        types = cls._types | {n: t for n, t in get_annotations(cls).items() if n != "presets"}
        cls._declared, cls._described = dict(cls._declared), {}
        for name, annotation in types.items():
            for given in (vars(each)[name] for each in declared_in or [cls] if name in vars(each)):
                if not isinstance(given, Rule):  # a variant may change only the default
                    given = cls._declared.get(name, rule(given))._replace(default=given)
                cls._declared[name] = given
            try:
                if name not in cls._declared:
                    raise InputError(f"needs a default, as in {name}: int = 6")
                cls._described[name] = parameter_of(name, annotation, cls._declared[name])
            except InputError as error:
                raise InputError(f"The parameter {name} {error}.", name) from None
            setattr(cls, name, cls._described[name].default)
        if declared_in or cls.presets is not None:  # a game always has the standard one
            cls.named_presets = presets_of(cls.presets)
        cls._types = cls.__annotations__ = types
        dataclass(frozen=True)(cls)

    def __new__(cls, *_: Any, **values: Any) -> Self:
        for name in values:  # a misspelt name is bad input too, not a TypeError
            proper = pick(name, cls.names(), "parameter")
            if name != proper:
                raise InputError(f"In Python, write {name} as {proper}.", proper)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for p in self.described():
            object.__setattr__(self, p.name, p.read(getattr(self, p.name)))
        for check in self._checks():
            with refusing(self, check):
                check()

    def _repr_html_(self) -> str:
        changed, in_use = self.changed(), self.in_use()
        rows = [
            (p.name, as_code(in_use[p.name]), "changed" * (p.name in changed), p.label)
            for p in self.described()
            if p.name in in_use
        ]
        return in_a_notebook(self.title_in_use(), rows)

    def check(self) -> None:
        """Refuse values that are each allowed but do not fit together, as `refusing` explains."""

    def _checks(self) -> list[Callable[[], None]]:
        return [self.check]

    @classmethod
    def described(cls) -> list[Parameter]:
        return list(cls._described.values())

    @classmethod
    def names(cls) -> list[str]:
        return list(cls._described)

    @classmethod
    def read(cls, values: Mapping[Any, Any]) -> Self:
        """Build from names as people type them."""
        return cls(**named(cls.with_preset(values), cls.names()))

    @classmethod
    def with_preset(cls, values: Mapping[Any, Any]) -> dict[Any, Any]:
        """The values, with any `preset` among them written out. The others win over it."""
        chosen = [value for name, value in values.items() if plain_name(name) == "preset"]
        if not (chosen and cls.named_presets):
            return dict(values)
        usual = cls.named_presets.get("standard")  # which may have a name of its own
        is_usual = usual and plain_name(chosen[-1]).replace("-", " ") == usual.title.lower()
        preset = cls.named_presets[
            "standard" if is_usual else pick(chosen[-1], cls.named_presets, "preset")
        ]
        others = {name: value for name, value in values.items() if plain_name(name) != "preset"}
        return {name: v for name, v in preset.values.items() if name not in others} | others

    def preset(self) -> str | None:
        """The name of the preset that has just these values."""
        presets = self.named_presets.items()
        return next((name for name, preset in presets if self == self.read(preset.values)), None)

    def title_in_use(self) -> str:
        """What the game is called under these rules."""
        return self.TITLE

    def demonstration(self) -> Mapping[str, Any]:
        return {}

    def label_words(self) -> dict[str, object]:
        """What to put in each gap, such as `{sides}`, in the labels of choices."""
        return {}

    def options_of(self, name: str) -> dict[str, str]:
        """The label of each value that a parameter offers, if it is a choice."""
        kind, words = self._described[name].kind, self.label_words()
        return {
            option: re.sub(r"\{(\w+)\}", lambda gap: str(words.get(gap[1], gap[0])), label)
            for option, label in (kind.options if isinstance(kind, OneOf) else {}).items()
        }

    def unused(self) -> tuple[str, ...]:
        """The parameters that play no part, given the others."""
        return ()

    def warn_of_unused(self, given: Iterable[str]) -> None:
        """Say so if someone has changed a parameter, among those named, that plays no part.

        It cannot be refused, since one file of rules may serve a whole sweep, or several presets.
        """
        changed, names = self.changed(), set(map(plain_name, given))
        for p in self.described():
            if p.name in changed and plain_name(p.name) in names and p.name in self.unused():
                ignored = f"{p.name} plays no part under the other rules, so it has been ignored."
                warn(f"{ignored} It means: {p.meaning}" if p.meaning else ignored, UserWarning)

    def in_force(self) -> dict[str, Any]:
        """Every value, with shorthands written out."""
        return {name: getattr(self, name) for name in self.names()}

    def in_use(self) -> dict[str, Any]:
        """The values in force that play a part."""
        return {name: v for name, v in self.in_force().items() if name not in self.unused()}

    def spelt(self) -> dict[str, str]:
        """The values in use, spelt as on the command line."""
        return {name: spell(value) for name, value in self.in_use().items()}

    def changed(self) -> dict[str, str]:
        """The values that differ from the defaults, spelt as on the command line."""
        values = ((p, getattr(self, p.name)) for p in self.described())
        return {p.name: spell(value) for p, value in values if value != p.default}


class Simulation(Parameters):
    """What a chapter needs to know besides the rules of its game."""

    games: int = rule(10_000, help="Games to play in the simulation.", low=100, high=1_000_000)
    seed: int = rule(1999, help="The simulation's random seed.", low=0, high=2**32 - 1)


class BriefSimulation(Simulation):
    """For a game of many rolls, which would hold up the build."""

    games: int = 2_000


@contextmanager
def refusing(rules: Parameters, method: Callable[..., Any], *arguments: object) -> Iterator[None]:
    """A `ValueError` from this method is about the rules. Word it for a command, and for a form.

    It blames its `field`, or else the first parameter that it names. Names go in backticks, with
    any value: "give `rows 2`". A message with no field and no backticks may name them in plain
    words, but not by a word of the label, since "the die has no 5" is plain enough.
    """
    try:
        yield
    except Mistake:
        raise
    except ValueError as error:
        raise _refusal(rules, str(error), getattr(error, "field", None)) from None
    except Exception as error:
        raise failure(error, method, *arguments) from None


def _refusal(rules: Parameters, message: str, field: str | None) -> InputError:
    described = {p.name: p for p in rules.described() if p.name != "a"}
    pattern = MENTION if field or "`" in message else re.compile(r"\b(\w+)()\b")

    def typed(mention: re.Match[str]) -> str:
        return mention[0].strip("`") if mention[1] in described or not mention[2] else mention[0]

    def labelled(mention: re.Match[str]) -> str:
        p, value = described.get(mention[1]), mention[2]
        if not p or (pattern is not MENTION and p.name.lower() in words_in(p.label)):
            return mention[0]
        return (
            f"“{p.label}: {rules.options_of(p.name).get(value, value)}”" if value else p.on_a_form
        )

    field = field or next((name for name, _ in pattern.findall(message) if name in described), None)
    return InputError(pattern.sub(typed, message), field, labelled=pattern.sub(labelled, message))


def named(values: Mapping[Any, Any], names: Iterable[str]) -> dict[str, Any]:
    """The same values under their proper names. Of two spellings of a name, the later wins."""
    allowed = list(names)
    if values and not allowed:
        raise InputError(
            "This game has no parameters. To make one, give it a type in the class: goal: int = 10."
        )
    return {pick(name, allowed, "parameter"): value for name, value in values.items()}


def share_out(values: Mapping[Any, Any], *kinds: type[Parameters]) -> list[Any]:
    """One of each kind of parameters, from one set of values. A shared name is the first's."""
    values = kinds[0].with_preset(values)
    given = named(values, [name for kind in kinds for name in kind.names()])
    return [kind(**{n: given.pop(n) for n in kind.names() if n in given}) for kind in kinds]


def flags(changed: Mapping[str, str]) -> str:
    """The `-p` options for some checked values."""
    return "".join(f" -p {name} {quoted(abridged(value))}" for name, value in changed.items())


def quoted(word: str) -> str:
    """One argument of a command. Double quotes suit any shell, but leave some marks their power.

    >>> quoted("5,6"), quoted("[6]"), quoted("$HOME")
    ('5,6', '"[6]"', "'$HOME'")
    """
    if re.fullmatch(r"[\w,.:+/-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!%]|\\(\\|$)', word) else f'"{word}"'
