"""The kinds of value that a parameter can hold, and how each is read and spelt.

Values arrive typed in Python, or as text from a command line, a form or papermill. Each kind
reads both, and raises a `ValueError` for anything else.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral
from typing import Any, Protocol

from dicebook.errors import InputError, pick, plain_name, shown

NOTHING = ("none", "null", "~", "")
MINUS, TIMES = set("-−–"), set("x×*")
HUGE = 10**12  # the limit of a number for which nobody has set one
MAX_TEXT = 1_000  # characters
MAX_LIST = 1_000  # no list may be longer, so a range is spelt out only to just past this


class Kind(Protocol):
    @property
    def allowed(self) -> str:
        """What may be given, to follow the words "must be"."""

    def read(self, value: Any) -> Any:
        """The value in its one standard form."""


def whole(value: object) -> int:
    """A whole number, however it was typed: 12, 12.0 or "12"."""
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,99}(\.0*)?\s*", value):
        return int(value.partition(".")[0])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Integral) and not isinstance(value, bool):
        return int(value)
    raise ValueError


def items(value: object) -> list[Any]:
    """The items of a list that may be typed `[5, 6]`, `5,6`, `5 6` or `5..6`."""
    return [number for item in _listed(value) for number in expanded(item)]


def expanded(item: Any) -> list[Any]:
    """The numbers in a range such as `1..12`, or else the item itself."""
    if not isinstance(item, str):
        return [item]
    ends = re.fullmatch(r"(-?[0-9]{1,12})\.\.(-?[0-9]{1,12})", item.strip())
    if not ends:
        return [item]
    first, last = int(ends[1]), int(ends[2])
    step = 1 if first <= last else -1
    return [str(number) for number in range(first, last + step, step)[: MAX_LIST + 1]]


def _listed(value: object) -> list[Any]:
    if isinstance(value, str):
        text = re.sub(r" ?\.\. ?", "..", value.strip())
        if text[:1] + text[-1:] in ("[]", "()", "{}"):
            text = text[1:-1]
        return [] if plain_name(text) in NOTHING else text.replace(",", " ").split()
    if isinstance(value, Mapping):
        raise ValueError
    if isinstance(value, Iterable):
        return list(value)
    return [] if value is None else [value]


def spell(value: object) -> str:
    """A standard value as it is typed on the command line."""
    if isinstance(value, tuple | list):
        parts = [":".join(map(str, v)) if isinstance(v, tuple | list) else str(v) for v in value]
        return ",".join(parts) if len(parts) > 1 else f"[{''.join(parts)}]"
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def as_typed(value: object) -> object:
    """A standard value as one would write it in Python, with no import.

    >>> as_typed((5, 6)), as_typed(((1, 38), (4, 14))), as_typed(Fraction(1, 6))
    ([5, 6], '1:38, 4:14', '1/6')
    """
    if isinstance(value, tuple) and any(isinstance(item, tuple) for item in value):
        return ", ".join(f"{first}:{second}" for first, second in value)
    if isinstance(value, Fraction):
        return str(value)
    return list(value) if isinstance(value, tuple) else value


def as_code(value: object) -> str:
    typed = as_typed(value)
    return json.dumps(typed, ensure_ascii=False) if isinstance(typed, str) else repr(typed)


def abridged(spelt: str) -> str:
    """A spelt value, with a long run of numbers as a range.

    >>> abridged("1,2,3,4,5,6,7,8"), abridged("5,6,7,8")
    ('1..8', '5,6,7,8')
    """
    parts = spelt.split(",")
    run = f"{parts[0]}..{parts[-1]}"
    return run if len(parts) > 6 and expanded(run) == parts else spelt


def spoken(kind: Kind, value: object) -> str:
    """A standard value, as a sentence gives it."""
    if isinstance(kind, OneOf):
        return kind.options[spell(value)]
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    return spell(value)


def _within(low: int, high: int) -> str:
    if high == HUGE:
        return "" if low == -HUGE else f" from {low:,} up"
    return f" up to {high:,}" if low == -HUGE else f" from {low:,} to {high:,}"


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    or_none: bool = False

    @property
    def allowed(self) -> str:
        numbers = f"a whole number{_within(self.low, self.high)}"
        return f"{numbers}, or none" if self.or_none else numbers

    def read(self, value: Any) -> int | None:
        if self.or_none and isinstance(value, str | None) and plain_name(value) in NOTHING:
            return None
        if isinstance(value, str) and re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", value.strip()):
            value = value.replace(",", "")
        number = whole(value)
        if not self.low <= number <= self.high:
            raise ValueError
        return number


@dataclass(frozen=True)
class Wholes:
    low: int
    high: int
    most: int = MAX_LIST
    empty: bool = True

    @property
    def allowed(self) -> str:
        size = f"up to {self.most}" if self.empty else f"1 to {self.most}"
        limits = _within(self.low, self.high)
        return f"a list of {size} whole numbers{limits and f', each{limits}'}"

    def read(self, value: Any) -> tuple[int, ...]:
        parts = items(value)
        if len(parts) > self.most or not (parts or self.empty):
            raise ValueError
        if any(re.fullmatch("0[0-9][0-9]", part) for part in parts if isinstance(part, str)):
            raise InputError("In a list, commas separate the numbers. Write 1000, not 1,000.")
        if any(re.fullmatch("[0-9]+[-–][0-9]+", part) for part in parts if isinstance(part, str)):
            raise InputError("Write a range with two dots, as in 2..6.")
        numbers = tuple(whole(part) for part in parts)
        if not all(self.low <= number <= self.high for number in numbers):
            raise ValueError
        return numbers


class WholesOrDie(Wholes):
    """`d8` stands for that die's faces."""

    def read(self, value: Any) -> tuple[int, ...]:
        if isinstance(value, str) and (die := re.fullmatch(r"1?d([0-9]{1,3})", plain_name(value))):
            value = range(1, int(die[1]) + 1)
        elif isinstance(value, str) and re.fullmatch(r"[0-9]{1,3}d[0-9]{1,3}", plain_name(value)):
            raise InputError("Give just one die, such as d8, or list every equally likely number.")
        return super().read(value)


class Faces(WholesOrDie):
    """The equally likely faces of one die."""

    @property
    def allowed(self) -> str:
        return f"a die such as d8, or {super().allowed}"


ANY_DIE = Faces(0, 100, most=100, empty=False)


class Pairs:
    allowed = f"up to {MAX_LIST:,} pairs of whole numbers, such as 1:38,16:6, or none"

    def read(self, value: Any) -> tuple[tuple[int, int], ...]:
        # Text, a dict and a list of pairs all print as numbers with punctuation between.
        text = "" if plain_name(value) in NOTHING else str(value)
        text = re.sub(r"np\.u?int\d+", "", text)  # numpy prints 3 as np.int64(3)
        numbers = re.sub(r"""->|(?<=\d)-(?=\d)|[][(){},;:>→"']""", " ", text).split()
        if len(numbers) > 2 * MAX_LIST:
            raise ValueError
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return tuple(sorted((whole(first), whole(second)) for first, second in pairs))


@dataclass(frozen=True)
class WordOr:
    words: tuple[str, ...]
    other: Kind

    @property
    def allowed(self) -> str:
        return f"{', '.join(self.words)}, or {self.other.allowed}"

    def read(self, value: Any) -> Any:
        words = {plain_name(word): word for word in self.words}
        is_word = isinstance(value, str) and plain_name(value) in words
        return words[plain_name(value)] if is_word else self.other.read(value)


@dataclass(frozen=True)
class Either:
    """A number or a list, where a bare `6` can differ from the list `[6]`."""

    number: Whole
    numbers: Wholes

    @property
    def allowed(self) -> str:
        return f"{self.number.allowed}, or {self.numbers.allowed}"

    def read(self, value: Any) -> Any:
        try:
            whole(value)
        except ValueError:
            return self.numbers.read(value)
        return self.number.read(value)


class OneOf:
    """A choice among words or numbers, each of which is its own label unless it is given one."""

    def __init__(self, values: Iterable[object], labels: Mapping[Any, str]) -> None:
        self.values = {spell(value): value for value in values}
        self.options = {text: str(labels.get(value, text)) for text, value in self.values.items()}
        self.is_labelled = bool(labels)

    @property
    def allowed(self) -> str:
        *others, last = self.options
        return f"{', '.join(others)} or {last}" if others else last

    def read(self, value: Any) -> Any:
        typed = value if isinstance(value, str) else shown(value)
        return self.values[pick(typed, self.options, "choice")]


class YesOrNo(OneOf):
    def __init__(self) -> None:
        self.options, self.is_labelled = {"true": "yes", "false": "no"}, False

    def read(self, value: Any) -> bool:
        if plain_name(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise ValueError
        return plain_name(value) in ("true", "yes", "on", "1")


class Text:
    allowed = f"text of up to {MAX_TEXT:,} characters, on one line"

    def read(self, value: Any) -> str:
        if not isinstance(value, str | Integral):
            raise ValueError
        if len(str(value)) > MAX_TEXT or not str(value).isprintable():
            raise ValueError
        return str(value)


@dataclass(frozen=True)
class Ratio:
    low: int
    high: int

    @property
    def allowed(self) -> str:
        return f"a fraction or a decimal{_within(self.low, self.high)}, such as 1/6 or 0.25"

    def read(self, value: Any) -> Fraction:
        text, percent, rest = str(value).strip().partition("%")
        spelt = re.fullmatch(r"[-+]?([0-9]{0,30}\.?[0-9]{1,30}|[0-9]{1,30}/[1-9][0-9]{0,29})", text)
        if rest or not spelt:
            raise ValueError
        number = Fraction(text) / (100 if percent else 1)
        if not self.low <= number <= self.high:
            raise ValueError
        return number


@dataclass(frozen=True)
class Dice:
    unlike: bool = False  # whether they may differ in their sides
    most: int = 10
    sides: int = 100

    @property
    def allowed(self) -> str:
        example = "2d6, d4+d8 or 2d6-d6" if self.unlike else "2d6, all alike"
        return f"dice such as {example}: 1 to {self.most} of them, with 2 to {self.sides} sides"

    def read(self, value: Any) -> str:
        parts = re.split(r"([0-9]{1,9} ?|)d([0-9]{1,9})", plain_name(value))
        if not isinstance(value, str) or len(parts) == 1 or parts[0] or parts[-1]:
            raise ValueError
        numbers, sizes, joins = parts[1::3], parts[2::3], parts[3:-1:3]
        sign = joins[0].strip() if len(joins) == 1 else ""
        if self.unlike and sign in TIMES:
            dice = self.read(plain_name(value).replace(sign, "+"))
            raise InputError(
                f"For the product of the dice, give dice {dice} and combine product.",
                labelled=f"Write the dice as {dice}, and then choose “the product” from the list.",
            )
        # In a page's address, a plus sign arrives as a space.
        if not all(join and (not join.strip(" +,") or join.strip() in MINUS) for join in joins):
            raise ValueError
        counts: Counter[tuple[str, int]] = Counter()
        for join, count, sides in zip(["+", *joins], numbers, sizes, strict=True):
            if not (int(count or 1) and 2 <= int(sides) <= self.sides):
                raise ValueError
            counts["-" if join.strip() in MINUS else "+", int(sides)] += int(count or 1)
        if counts.total() > self.most or (len({*map(int, sizes)}) > 1 and not self.unlike):
            raise ValueError
        if len(counts) == 1:
            return f"{counts.total()}d{int(sizes[0])}"
        terms = (f"{by}{n if n > 1 else ''}d{sides}" for (by, sides), n in sorted(counts.items()))
        return "".join(terms).removeprefix("+")
