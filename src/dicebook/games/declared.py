"""The parameters that a `Game` declares, as the `Parameters` that commands and forms work from."""

import re
from collections.abc import Mapping
from dataclasses import make_dataclass
from difflib import get_close_matches
from dis import get_instructions
from fractions import Fraction
from inspect import get_annotations
from types import CodeType, FrameType, UnionType
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin

from dicebook.errors import InputError, shown, warn
from dicebook.exact.mistakes import MistakeWarning
from dicebook.games import kinds
from dicebook.games.mistakes import Mistake, ask, failure, line_of
from dicebook.games.parameters import Parameters, Preset, named, parameter

T = TypeVar("T")

MAX_LIST = 1_000
TAKEN = ("rules", "preset", "show", "odds")  # commands and links have their own use for these
OPTIONAL = (
    *("payoff", "describe", "describe_roll", "describe_move", "draw_for_print", "how_to_play"),
    *("questions", "answer_in_words", "written_proof", "lesson_notes", "board_buttons"),
)
NO_COST = (
    "Nothing calls the method cost, so the answer would leave it out: a Game is paid only at its "
    "end. Keep what has been spent in the state, and take it off in payoff. Or write the game as a "
    "step, and give cost to optimise."
)
SMALL_WORDS = r"(?<= )(A|An|And|At|For|In|Of|On|Or|The|To|With)(?= )"
TYPES = "int, bool, str, Fraction, tuple[int, ...] or Literal[…]"


class Rule(NamedTuple):
    default: Any
    label: str = ""
    help: str = ""
    low: int = -kinds.HUGE
    high: int = kinds.HUGE
    options: Mapping[Any, str] = {}


def rule(
    default: T,
    *,
    label: str = "",
    help: str = "",
    low: int = -kinds.HUGE,
    high: int = kinds.HUGE,
    options: Mapping[Any, str] | None = None,
) -> T:
    """A parameter's default, with a label and a line of help for its field, and its limits.

    In a `Game`, write `target: int = rule(50, label="Points to win", low=1, high=100)`. For a
    `Literal`, `options` gives the words that its menu shows for each value.
    """
    return cast(T, Rule(default, label, help, low, high, options or {}))


def rules_of(game: Any, base: type, written: FrameType) -> type[Parameters]:
    """`written` is the frame of the game's class statement."""
    place = written.f_code.co_filename, written.f_lineno
    _check_names(game, base, written.f_code, place)
    own = [kind for kind in reversed(game.__mro__) if kind not in base.__mro__]
    types: dict[str, Any] = {}
    for kind in own:
        types |= get_annotations(kind, globals=written.f_globals, eval_str=True)
    for name, value in vars(game).items():
        if isinstance(value, Rule) and name not in types:
            problem = f"The parameter {name} needs a type, as in {name}: int = rule(…)."
            raise Mistake(problem, line_of(name, place))
    fields = []
    for name, annotation in types.items():
        if name.startswith("_") or ClassVar in (annotation, get_origin(annotation)):
            continue
        if name in ("presets", "max_states", "TITLE", "LIMITS"):
            continue
        try:
            if hasattr(base, name) or hasattr(Parameters, name) or name in TAKEN:
                raise InputError("has a name that dicebook uses itself. Choose another")
            given = [vars(kind)[name] for kind in own if name in vars(kind)]
            fields.append((name, annotation, _field(name, annotation, given)))
        except InputError as error:
            raise Mistake(f"The parameter {name} {error}.", line_of(name, place)) from None
    namespace = {
        "TITLE": str(vars(game).get("TITLE") or title_of(game.__name__)),
        "LIMITS": str(game.LIMITS),
        "PLACE": place,
        "PRESETS": _presets(game.presets, line_of("presets", place)),
        "_check": lambda rules: _check(game, rules),
        "unused": lambda rules: tuple(ask(_playing(game, rules).unused)),
    }
    return make_dataclass("Rules", fields, bases=(Parameters,), namespace=namespace, frozen=True)


def _check_names(game: type, base: type, code: CodeType, place: tuple[str, int]) -> None:
    if "__init__" in vars(game):
        problem = "A game needs no __init__. Declare each parameter in the class: target: int = 50."
        raise Mistake(problem, line_of("__init__", place))
    if callable(vars(game).get("cost")) and not _uses(code, "cost"):
        raise Mistake(NO_COST, line_of("cost", place))
    unused = [name for name in OPTIONAL if getattr(game, name) is getattr(base, name)]
    for name, value in vars(game).items():
        if callable(value) and (meant := get_close_matches(name, unused, cutoff=0.85)):
            warn(f"dicebook never calls {name}. Did you mean {meant[0]}?", MistakeWarning)


def _uses(code: CodeType, name: str) -> bool:
    """Whether this code, or any function or class in it, has `.name` anywhere."""
    loads = (step for step in get_instructions(code) if step.opname in ("LOAD_ATTR", "LOAD_METHOD"))
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return any(step.argval == name for step in loads) or any(_uses(each, name) for each in inner)


def title_of(name: str) -> str:
    """A class's name, with its words apart.

    >>> title_of("LeftCenterRight"), title_of("RollASix"), title_of("Race_to_100")
    ('Left Center Right', 'Roll a Six', 'Race to 100')
    """
    apart = re.sub(r"(?<=[^\W_A-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z])(?=\d)", " ", name)
    return re.sub(
        SMALL_WORDS, lambda word: word[0].lower(), " ".join(apart.replace("_", " ").split())
    )


def slug(title: str) -> str:
    """For a file, a command or an address."""
    return "-".join(re.findall(r"[^\W_]+", title.lower())) or "game"


def in_words(rules: Parameters) -> str:
    """A docstring cannot follow the parameters, so this comes after it."""
    phrases, unused = [], rules.unused()
    for p in rules.described():
        if p.name in unused:
            continue
        now, usual = (kinds.spoken(p.kind, value) for value in (getattr(rules, p.name), p.default))
        phrases.append(f"{p.label}: {now}" + ("." if now == usual else f" (changed from {usual})."))
    return " ".join(["Settings.", *phrases]) if phrases else ""


def _field(name: str, annotation: Any, given: list[Any]) -> Any:
    """`given` has its value in each class, since a variant may change only the default."""
    if not given:
        raise InputError(f"needs a default, as in {name}: int = 6")
    about = next((value for value in reversed(given) if isinstance(value, Rule)), Rule(None))
    default = given[-1].default if isinstance(given[-1], Rule) else given[-1]
    kind = _kind(annotation, about)
    try:
        default = kind.read(default)
    except ValueError:
        raise InputError(f"must be {kind.allowed}, but its default is {shown(default)}") from None
    label = about.label or name.replace("_", " ").capitalize()
    hint = "" if _words(about.help) <= _words(label) else about.help
    return parameter(default, kind, about.help, label=label, common=True, hint=hint)


def _words(text: str) -> set[str]:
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
        return kinds.Among(parts, about.options)
    if origin in (tuple, list) and set(parts) <= {int, ...}:
        return kinds.WholesOrDie(low, high, MAX_LIST)
    if origin in (tuple, list) and set(parts) <= {tuple[int, int], ...}:
        return kinds.Pairs()
    if origin in (Union, UnionType) and tuple[int, ...] in parts and len(parts) == 2:
        (other,) = set(parts) - {tuple[int, ...]}
        if get_origin(other) is Literal:
            return kinds.WholesOrWord(kinds.Wholes(low, high, MAX_LIST), get_args(other))
    if annotation is float:
        raise InputError("is a float, which is not exact. Use a Fraction, as in Fraction(1, 10)")
    name = annotation.__name__ if type(annotation) is type else annotation
    raise InputError(
        f"has the type {name}, but a parameter must be {TYPES}. "
        "If it is not meant to be a parameter, leave out its type"
    )


def _presets(given: Any, place: tuple[str, int]) -> dict[str, Preset]:
    if not (isinstance(given, dict) and all(isinstance(v, dict) for v in given.values())):
        raise Mistake('Write presets as in {"Short game": {"target": 10}}.', place)
    own = {
        slug(str(title)) if values else "standard": Preset(str(title), values)
        for title, values in given.items()
    }
    if "standard" in own and own["standard"].values:
        raise Mistake("The standard preset is the defaults. Give this one another name.", place)
    return {"standard": Preset("Standard rules", {})} | own


def unchecked(kind: type[T], values: Mapping[str, Any]) -> T:
    """A game whose parameters are each allowed, but may not fit together."""
    of = cast(Any, kind).Rules
    rules, given = object.__new__(of), named(of.with_preset(values), of.names())
    vars(rules).update({p.name: p.read(given.get(p.name, p.default)) for p in of.described()})
    return cast(T, _playing(kind, rules))


def _playing(kind: Any, rules: Parameters) -> Any:
    game = object.__new__(kind)  # its __init__ would make these rules again
    vars(game).update(vars(rules), rules=rules)
    return game


def _check(kind: Any, rules: Parameters) -> None:
    game = _playing(kind, rules)
    try:
        game.check()
    except ValueError as error:
        raise refused(str(error), rules) from None
    except Exception as error:
        raise failure(error, game.check) from None


def refused(message: str, rules: Parameters) -> InputError:
    """The author's message blames the first parameter that it names, and a form gives the labels.

    A name that is one of its label's words is left alone, since "the die has no 5" is plain enough.
    If the message has names in backticks, only those count.
    """
    described = {p.name: p for p in rules.described() if p.name != "a"}
    name = re.compile(r"(`)(\w+)`" if "`" in message else r"()\b(\w+)\b")

    def labelled(word: re.Match[str]) -> str:
        p = described.get(word[2])
        return p.on_a_form if p and (word[1] or p.name.lower() not in _words(p.label)) else word[0]

    blamed = next((word for _, word in name.findall(message) if word in described), None)
    return InputError(name.sub(r"\2", message), blamed, labelled=name.sub(labelled, message))
