"""Numbers and lists as the book writes them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from math import ceil, floor, inf

from dicebook.dice import Die, as_written
from dicebook.exact.results import Rounded

__all__ = [
    "chance",
    "decimal",
    "dice_in_words",
    "listing",
    "mean",
    "percent",
    "plural",
    "points",
    "raised",
    "roll_in_words",
]

Number = Fraction | float

SHORT = 28  # characters in the longest fraction that sits in a sentence
SHORT_RUN, SHORT_LIST = 5, 12  # the most numbers that are always written out in full
SMALL_WORDS = r"(?<= )(A|An|And|At|For|In|Of|On|Or|The|To|With)(?= )"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def exact(value: Number) -> str:
    """`4765/7776`, `0` or `inf`. Going through Decimal lifts Python's limit on digits."""
    if isinstance(value, Decimal | Rounded):  # it is rounded, and must not pass for a fraction
        return f"{value:f}"
    if value == inf:
        return "inf"
    top, bottom = value.as_integer_ratio()
    return f"{Decimal(top)}" if bottom == 1 else f"{Decimal(top)}/{Decimal(bottom)}"


def decimal(value: Number, places: int = 2, *, signed: bool = False) -> str:
    """Rounded to some places, or to two significant figures where those would hide it."""
    if value == inf:
        return "infinite"
    top, bottom = value.as_integer_ratio()
    # Decimal is slow to take in a long integer, so divide first, to more figures than are kept.
    shift = 10 ** (45 + max(0, bottom.bit_length() - top.bit_length()) // 3)
    size = Context(prec=40, rounding="ROUND_HALF_UP").divide(abs(top) * shift // bottom, shift)
    sign = ""
    if value < 0:
        sign = "−"
    elif signed and value:
        sign = "+"
    if size and not -7 < size.adjusted() < 15:
        digits, _, power = f"{size:.1e}".partition("e")
        return f"{sign}{digits} × 10{raised(int(power))}"
    if size and places:
        places = max(places, 1 - size.adjusted())
    return f"{sign}{size.quantize(Decimal(10) ** -places, 'ROUND_HALF_UP'):,f}"


def raised(power: int) -> str:
    """A power, as it is printed.

    >>> raised(-12)
    '⁻¹²'
    """
    return str(power).translate(_RAISED)


def percent(chance: Number, places: int = 2) -> str:
    """A chance as a percentage. Only certainty shows as 100%, and only impossibility as 0%.

    >>> [percent(p) for p in (Fraction(2, 3), Fraction(1, 40_000), 1 - 3e-5, 0)]
    ['66.67%', '0.0025%', '99.9970%', '0%']
    """
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    text = decimal(chance * 100, places)
    if chance < 1 and text.startswith("100"):
        rest = decimal((1 - chance) * 100, places)
        return "over 99.9999%" if "×" in rest else f"{100 - Decimal(rest)}%"
    return f"{text}%"


def at_least(chance: Number) -> str:
    """A lower bound as a percentage, rounded down so that it stays true.

    >>> at_least(Fraction(2, 3)), at_most(Fraction(1, 3)), at_most(Fraction(1, 30_000))
    ('66.66%', '33.34%', '0.0034%')
    """
    step = _last_place(chance)
    return percent(floor(Fraction(chance) / step) * step)


def at_most(chance: Number) -> str:
    """An upper bound as a percentage, rounded up."""
    step = _last_place(chance)
    return percent(ceil(Fraction(chance) / step) * step)


def _last_place(chance: Number) -> Fraction:
    """What the last digit that `percent` prints is worth."""
    step = Fraction(1, 10_000)
    while 0 < chance < 10 * step:
        step /= 10
    return step


def change(before: Number, after: Number, spell: Callable[[Number], str] = percent) -> str:
    """What a number does, to follow its name. It never goes from a figure to the same one.

    >>> change(0.5, 0.25), change(0.5, 0.5), change(0.5, 0.500001)
    ('falls from 50.00% to 25.00%', 'stays at 50.00%', 'rises a little, but is still 50.00%')
    """
    if before == after:
        return f"stays at {spell(before)}"
    verb = "rises" if after > before else "falls"
    if spell(before) == spell(after):
        return f"{verb} a little, but is still {spell(after)}"
    return f"{verb} from {spell(before)} to {spell(after)}"


def extent(chances: Iterable[Number]) -> str:
    """How far some chances range, to follow "they".

    >>> extent([0.5, 0.25]), extent([0.5, 0.5]), extent([0.5, 0.500001])
    ('run from 25.00% to 50.00%', 'are all 50.00%', 'are all close to 50.00%')
    """
    ordered = sorted(chances)
    low, high = percent(ordered[0]), percent(ordered[-1])
    if low != high:
        return f"run from {low} to {high}"
    if ordered[0] == ordered[-1] or low.startswith("over"):
        return f"are all {low}"
    return f"are all close to {low}"


def points(difference: Number) -> str:
    """A difference between two chances."""
    return f"{decimal(difference * 100)} percentage points"


def p_value(p: float) -> str:
    """What follows the letter p."""
    if 0.9995 <= p < 1:
        return "> 0.999"
    return "< 0.0001" if p < 0.0001 else f"= {decimal(p, 3)}"


def is_short(value: Number) -> bool:
    huge = isinstance(value, Fraction) and value.denominator.bit_length() > 4 * SHORT
    return not huge and len(exact(value)) <= SHORT


def chance(value: Fraction) -> str:
    """A percentage, with the fraction if that fits on the line."""
    fits = is_short(value) and value.denominator > 1
    return f"{percent(value)} ({exact(value)})" if fits else percent(value)


def mean(value: Number) -> str:
    """A decimal, with the fraction if that fits on the line."""
    if value != inf and value == int(value) and is_short(value):
        return f"{int(value):,}"
    fits = value != inf and is_short(value)
    return f"{decimal(value)} ({exact(value)})" if fits else decimal(value)


def entry(chance: Fraction | None) -> str:
    """A chance in a matrix, where a dot is 0."""
    if not chance:
        return "·"
    return exact(chance) if is_short(chance) else decimal(chance, 4)


def tex(value: Fraction | int) -> str:
    """A fraction for typeset maths, or its decimal if the fraction is too long."""
    if not is_short(value):
        return rf"{float(value):.6f}\ldots"
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return str(top)
    sign = "-" if top < 0 else ""
    return rf"{sign}\frac{{{abs(top)}}}{{{bottom}}}"


def plural(count: int, noun: str, many: str = "") -> str:
    """`1 roll`, or `3 rolls`."""
    many = many or f"{noun}s"
    return f"{count:,} {noun if count == 1 else many}"


def ordinal(number: int) -> str:
    """A place in an order.

    >>> [ordinal(n) for n in (1, 2, 3, 4, 11, 22)]
    ['1st', '2nd', '3rd', '4th', '11th', '22nd']
    """
    last = 0 if 10 < number % 100 < 14 else number % 10
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")


def listing(things: Iterable[object], joiner: str = "and") -> str:
    """`1, 2 and 3`. A long run of numbers is cut short.

    >>> listing(range(1, 21)), listing([1, 2, *range(7, 101)], "or")
    ('1 to 20', '1, 2 or 7 to 100')
    """
    items = list(things)
    numbers = [item for item in items if isinstance(item, int)]
    if len(numbers) > SHORT_RUN and items == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]} to {numbers[-1]}"
    if len(numbers) > SHORT_LIST and items == sorted(set(numbers)):
        items = []
        for run in _runs(numbers):
            items += [listing(run)] if len(run) > SHORT_RUN else run
    *rest, last = map(str, items or ["none"])
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def some(names: list[str], most: int = 10) -> str:
    """A listing of the first few. The last is never left as "1 more".

    >>> some([*"abc"], 2), some([*"abcd"], 2)
    ('a, b and c', 'a, b and 2 more')
    """
    is_cut = len(names) > most + 1
    return listing([*names[:most], f"{len(names) - most:,} more"] if is_cut else names)


def _runs(numbers: list[int]) -> list[list[int]]:
    """The stretches of consecutive numbers."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def rules_in_words(spelt: Mapping[str, str], otherwise: str = "the standard rules") -> str:
    """`home = 12; landing = exact`."""
    return "; ".join(f"{name} = {value}" for name, value in spelt.items()) or otherwise


def dice_in_words(dice: str) -> str:
    """The dice that the players need.

    >>> dice_in_words("2d6"), dice_in_words("d10"), dice_in_words("d{0,1,1}")
    ('two dice', 'one 10-sided die', 'one die with the faces 0, 1 and 1')
    """
    return _handful(die for _, die in as_written(dice))


def roll_in_words(dice: str) -> str:
    """How to get the total of the dice, to follow the word "roll".

    >>> roll_in_words("2d6-d6")
    'two dice and add them, then roll one more die and take it away'
    """
    added, taken = ([die for sign, die in as_written(dice) if sign == each] for each in "+-")
    words = _handful(added) + " and add them" * (len(added) > 1)
    if not taken:
        return words
    more = _handful(taken).replace(" ", " more ", int(taken[0] in added))
    return f"{words}, then roll {more} and take {'them' if taken[1:] else 'it'} away"


def _handful(dice: Iterable[Die]) -> str:
    alike, kinds = Counter(map(tuple, dice)), []
    for die, count in alike.items():
        number = {1: "one", 2: "two", 3: "three", 4: "four"}.get(count, count)
        noun = "die" if count == 1 else "dice"
        if die != tuple(range(1, len(die) + 1)):
            noun += f" with the faces {listing(die)}"
        elif len(die) != 6 or len(alike) > 1:
            noun = f"{len(die)}-sided {noun}"
        kinds.append(f"{number} {noun}")
    return listing(kinds)


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def literal(text: str) -> str:
    """Someone else's text, safe in Markdown: no markup, maths, link or HTML survives."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0], " ".join(text.split()))


def cell_text(text: str) -> str:
    """For a CSV. A space in front stops a spreadsheet reading 1/6 as a date, or =A1 as a formula.

    >>> [cell_text(text) for text in ("1/6", "-1/6", "=A1", "-3", "won")]
    [' 1/6', ' -1/6', ' =A1', '-3', 'won']
    """
    return f" {text}" if re.match(r"[+=@\t\r]|-(?!\d+$)|\d+/\d+$", text) else text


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
