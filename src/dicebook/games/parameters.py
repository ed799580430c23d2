"""The base of every game's `Rules`: one definition of each parameter's default, meaning and limits.

Command-line help, the browser's form and the reference page are all derived from it.
"""

import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from dicebook.errors import InputError, pick, plain_name, shown, warn
from dicebook.games.kinds import Kind, OneOf, Whole, abridged, spell

T = TypeVar("T")

MENTION = re.compile(r"`(\w+)(?: ([^`]+))?`")  # a parameter, and perhaps a value for it


class Parameter(NamedTuple):
    name: str
    default: Any
    meaning: str
    kind: Kind
    label: str  # in the browser's form
    common: bool  # shown without unfolding that form
    hint: str  # under its field there

    @property
    def on_a_form(self) -> str:
        return f"“{self.label or self.name}”"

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
        if isinstance(self.kind, OneOf):  # a form shows its choices in other words
            labelled = f"{self.on_a_form} has no choice {shown(value)}. Pick one from the list."
        raise InputError(message, self.name, labelled=labelled)


class Preset(NamedTuple):
    """A named set of values, and nothing more."""

    title: str  # what players call it
    values: Mapping[str, Any]

    def spelt(self) -> dict[str, str]:
        return {name: spell(value) for name, value in self.values.items()}


def parameter(
    default: T,
    kind: Kind,
    meaning: str,
    *,
    label: str = "",
    common: bool = False,
    hint: str | None = None,
) -> T:
    """Declare a field of a `Parameters` dataclass.

    A form gives the meaning under the label. If that would repeat the label, give as the `hint`
    whatever is left to say.
    """
    about = (meaning, kind, label, common, meaning if hint is None else hint)
    return field(default=default, metadata={"about": about})


@dataclass(frozen=True)
class Parameters:
    """Values that are read and checked as they are made, so a bad set cannot exist."""

    TITLE: ClassVar[str] = ""
    LIMITS: ClassVar[str] = ""  # in words, the limits that depend on more than one parameter
    PRESETS: ClassVar[Mapping[str, Preset]] = {}

    def __new__(cls, *_: Any, **values: Any) -> Self:
        for name in values:  # a misspelt name is bad input too, not a TypeError
            proper = pick(name, cls.names(), "parameter")
            if name != proper:
                raise InputError(f"In Python, write {name} as {proper}.", proper)
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for p in self.described():
            object.__setattr__(self, p.name, p.read(getattr(self, p.name)))
        self._check()

    def _check(self) -> None:
        """Refuse values that are each allowed but do not fit together."""

    def _refusal(self, message: str, name: str | None) -> InputError:
        """An error that blames the parameter of this name, worded for a command and for a form.

        In the message, put each parameter that is mentioned in backticks, with any value for it:
        "give `rows 2`".
        """
        described = {p.name: p for p in self.described()}

        def as_typed(mention: re.Match[str]) -> str:
            return mention[0].strip("`") if mention[1] in described else mention[0]

        def as_labelled(mention: re.Match[str]) -> str:
            p, value = described.get(mention[1]), mention[2]
            if not (p and value):
                return p.on_a_form if p else mention[0]
            if isinstance(p.kind, OneOf) and value in p.kind.options:
                value = p.kind.options[value].format(**self.label_words())
            return f"“{p.label or p.name}: {value}”"

        typed, labelled = (MENTION.sub(words, message) for words in (as_typed, as_labelled))
        return InputError(typed, name, labelled=labelled)

    @classmethod
    def described(cls) -> list[Parameter]:
        return [Parameter(f.name, f.default, *f.metadata["about"]) for f in fields(cls)]

    @classmethod
    def names(cls) -> list[str]:
        return [f.name for f in fields(cls)]

    @classmethod
    def read(cls, values: Mapping[Any, Any]) -> Self:
        """Build from names as people type them."""
        return cls(**named(cls.with_preset(values), cls.names()))

    @classmethod
    def with_preset(cls, values: Mapping[Any, Any]) -> dict[Any, Any]:
        """The values, with any `preset` among them written out. The others win over it."""
        chosen = [value for name, value in values.items() if plain_name(name) == "preset"]
        if not (chosen and cls.PRESETS):
            return dict(values)
        usual = cls.PRESETS.get("standard")  # which may have a name of its own
        is_usual = usual and plain_name(chosen[-1]).replace("-", " ") == usual.title.lower()
        preset = cls.PRESETS["standard" if is_usual else pick(chosen[-1], cls.PRESETS, "preset")]
        others = {name: value for name, value in values.items() if plain_name(name) != "preset"}
        return {name: v for name, v in preset.values.items() if name not in others} | others

    def preset(self) -> str | None:
        """The name of the preset that has just these values."""
        presets = self.PRESETS.items()
        return next((name for name, preset in presets if self == self.read(preset.values)), None)

    def label_words(self) -> dict[str, object]:
        """What to put in the gaps in the labels of choices."""
        return {}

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


@dataclass(frozen=True)
class Simulation(Parameters):
    """What a chapter needs to know besides the rules of its game."""

    games: int = parameter(10_000, Whole(100, 1_000_000), "Games to play in the simulation.")
    seed: int = parameter(1999, Whole(0, 2**32 - 1), "The simulation's random seed.")


@dataclass(frozen=True)
class BriefSimulation(Simulation):
    """For a game of many rolls, which would hold up the build."""

    games: int = parameter(2_000, Whole(100, 1_000_000), "Games to play in the simulation.")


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
