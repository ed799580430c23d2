"""What a handful of dice can show, and in how many ways.

Dice are written `2d6` or `d4+d8`, or with their own faces: `d{2,2,4,4,9,9}`, `3d{0,1}`,
`d{1,-2}`. A face may be a word, as in `3d{L,C,R,dot,dot,dot}`, and is kept as you spell it.
Otherwise letter case and spaces don't matter. `0d6` is no dice at all.

A die may be taken away, as in `2d6-d6`. Its faces are then negative, so a throw's sum is its total.

Each answer is a new dict, sorted by key, with numbers before words. It is worked out only once,
so a game may ask again at every state. One that is too big raises a `ValueError` at once.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from operator import add
from random import Random
from typing import Any

from dicebook.errors import InputError, shown

__all__ = ["faces", "hands", "throws", "totals"]

Face = Any  # a whole number or a word; a game knows which, and should not have to prove it
Die = Sequence[Face]
Faces = tuple[Face, ...]

MAX_DICE = 1_000
MAX_SIDES = 1_000_000  # of all the dice together
MAX_LISTED = 1_000_000  # hands or throws
MAX_WORK = 20_000_000  # faces to add up or to list, which takes some seconds
REMEMBERED = 256  # answers of each kind

ALIKE = re.compile(r"\s*([0-9]*)\s*[dD]\s*(?:([0-9]+)|\{([^{}]*)\})\s*")
SIGN = re.compile(r"(\+|(?<!^)[-−–])(?![^{}]*\})")  # between dice, and not in braces
# In a page's address, a plus sign arrives as a space.
LOST_PLUS = re.compile(r"([dD][0-9]+|\}) +(?=[0-9]*[dD][0-9{])")
EXAMPLES = 'Write dice like "2d6", "d4+d8" or "2d6-d6", or with their own faces, like "3d{0,1}".'


def totals(dice: str) -> dict[int, int]:
    """The number of ways to roll each total.

    >>> totals("2d3")
    {2: 1, 3: 2, 4: 3, 5: 2, 6: 1}
    >>> totals("2d{1,-2}")
    {-4: 1, -1: 2, 2: 1}
    >>> totals("d3-d2")
    {-1: 1, 0: 2, 1: 2, 2: 1}
    """
    return _totals(_text(dice)).copy()


def hands(dice: str) -> dict[Faces, int]:
    """The number of ways to roll each hand: the faces in sorted order, whichever die shows them.

    >>> hands("2d{H,T}")
    {('H', 'H'): 1, ('H', 'T'): 2, ('T', 'T'): 1}
    >>> len(hands("5d6")), hands("5d6")[2, 2, 5, 5, 5]
    (252, 10)
    """
    return _hands(_text(dice)).copy()


def throws(dice: str) -> dict[Faces, int]:
    """The number of ways to roll each throw: the faces die by die, in the order written.

    >>> throws("d2+d{0,0,5}")
    {(1, 0): 2, (1, 5): 1, (2, 0): 2, (2, 5): 1}
    """
    return _throws(_text(dice)).copy()


def faces(dice: str) -> list[list[Face]]:
    """Each die's faces, in the order written.

    >>> faces("2d2+d{0,0,5}"), faces("d3-d2")
    ([[1, 2], [1, 2], [0, 0, 5]], [[1, 2, 3], [-1, -2]])
    """
    return [list(die) for die in _read(_text(dice))]


def as_written(dice: str) -> list[tuple[str, list[Face]]]:
    """Each die's sign, and the faces that are printed on it.

    >>> as_written("d3-d2")
    [('+', [1, 2, 3]), ('-', [1, 2])]
    """
    return [(sign, list(die)) for sign, die in _read_signed(_text(dice))]


def ways(dice: str, combine: Callable[[int, int], int] = add) -> dict[int, int]:
    """The number of ways to roll each total, or each result of another way to combine the dice.

    >>> ways("2d3"), ways("d2+d3", max)
    ({2: 1, 3: 2, 4: 3, 5: 2, 6: 1}, {1: 1, 2: 3, 3: 2})
    """
    results, *rest = map(Counter, _numbered(dice) or [(0,)])
    for die in rest:
        before, results = results, Counter()
        for result, number in before.items():
            for face, repeats in die.items():
                results[combine(result, face)] += number * repeats
    return dict(sorted(results.items()))


@lru_cache(REMEMBERED)
def sides_of(dice: str) -> tuple[int, ...]:
    """Each die's sides.

    >>> sides_of("d4+2d6")
    (4, 6, 6)
    """
    return tuple(map(len, _read(dice)))


def roll(dice: str, random: Random) -> list[Face]:
    """Throw the dice once, and give each one's face."""
    return [die[int(random.random() * len(die))] for die in _read(dice)]


@lru_cache(REMEMBERED)
def _totals(dice: str) -> dict[int, int]:
    results, spread, work = 1, 0, 0
    for die, count in Counter(_numbered(dice)).items():
        before, different = results, len(set(die))
        for so_far in range(1, count + 1):
            work += results * different
            spread += max(die) - min(die)
            results = min(spread + 1, before * _count_hands(so_far, different))
    if work > MAX_WORK or results > MAX_LISTED:
        raise InputError(
            f"The totals of {shown(dice)} would take too long to work out. "
            "Use fewer dice, or dice with fewer faces."
        )
    return ways(dice)


@lru_cache(REMEMBERED)
def _hands(dice: str) -> dict[Faces, int]:
    kinds = Counter(_read(dice))
    faces = list(_in_order([face for die in kinds for face in die]))
    held, most = 0, 1
    for die, count in kinds.items():
        held += count
        joined = most * _count_hands(count, len(set(die)))
        if _too_many(joined, held):
            raise InputError(
                f"{shown(dice)} has too many hands to list. If only the sum matters, use "
                "dice.totals. Or give the same name to faces that the game treats alike: "
                '"10d{0,0,0,0,0,1}" counts the sixes among ten dice.'
            )
        most = min(joined, _count_hands(held, len(faces)))
    # Numbers and words cannot be sorted together, so each face goes by its place in the order.
    place = {face: i for i, face in enumerate(faces)}
    found: Counter[Faces] = Counter({(): 1})
    for die, count in kinds.items():
        before, found = found, Counter()
        for more, more_ways in _hands_of_alike([place[face] for face in die], count):
            for hand, number in before.items():
                found[tuple(sorted(hand + more))] += number * more_ways
    return {tuple(faces[i] for i in hand): found[hand] for hand in sorted(found)}


def _hands_of_alike(die: Die, count: int) -> Iterator[tuple[Faces, int]]:
    """A hand's ways are its orders, times the ways for each die to show its face."""
    repeats, orders = Counter(die), factorial(count)
    for hand in combinations_with_replacement(repeats, count):
        number = orders
        for face in set(hand):
            times = hand.count(face)
            number = number // factorial(times) * repeats[face] ** times
        yield hand, number


@lru_cache(REMEMBERED)
def _throws(dice: str) -> dict[Faces, int]:
    each = [_in_order(die) for die in _read(dice)]
    if _too_many(prod(map(len, each)), len(each)):
        raise InputError(
            f"{shown(dice)} has too many throws to list. Use dice.hands if it does not matter "
            "which die shows which face, or dice.totals if only the sum matters."
        )
    repeats = product(*(die.values() for die in each))
    return dict(zip(product(*each), map(prod, repeats), strict=True))


def _in_order(die: Die) -> Counter[Face]:
    """How often each face appears: the numbers first, then the words."""
    return Counter(sorted(die, key=lambda face: (isinstance(face, str), face)))


def _count_hands(dice: int, faces: int) -> int:
    return comb(dice + faces - 1, dice)


def _too_many(listed: int, dice: int) -> bool:
    return listed > MAX_LISTED or listed * dice > MAX_WORK


def _text(dice: object) -> str:
    if not isinstance(dice, str):
        raise InputError(f"Dice are written as text, in quotes, not as {shown(dice)}. {EXAMPLES}")
    return dice


def _numbered(dice: str) -> tuple[Die, ...]:
    """The dice, if they can be added."""
    for face in (face for die in _read(dice) for face in die):
        if isinstance(face, str):
            raise InputError(
                f"{shown(dice)} has no totals, since the face {shown(face)} is not a number. "
                "Use dice.hands or dice.throws, or put numbers on the faces."
            )
    return _read(dice)


@lru_cache(REMEMBERED)
def _read(dice: str) -> tuple[Die, ...]:
    """What each die's faces count for."""
    signed = _read_signed(dice)
    return tuple(die if sign == "+" else tuple(-face for face in die) for sign, die in signed)


def _read_signed(dice: str) -> list[tuple[str, Die]]:
    found: list[tuple[str, Die]] = []
    sides, parts = 0, ["+", *SIGN.split(LOST_PLUS.sub(r"\1+", dice.strip()))]
    for sign, part in zip(parts[::2], parts[1::2], strict=True):
        try:
            count, die = _read_alike(part)
            if sign != "+" and any(isinstance(face, str) for face in die):
                raise InputError("a die with words on it cannot be taken away")
        except InputError as cause:
            raise InputError(f"Cannot read the dice {shown(dice)}: {cause}. {EXAMPLES}") from None
        sides += count * len(die)
        if len(found) + count > MAX_DICE or sides > MAX_SIDES:
            raise InputError(
                f"{shown(dice)} is too big. Use up to {MAX_DICE:,} dice, "
                f"with up to {MAX_SIDES:,} sides between them."
            )
        found += [("+" if sign == "+" else "-", die)] * count
    return found


def _read_alike(part: str) -> tuple[int, Die]:
    """How many dice one term has, such as 2d6, and their faces."""
    if not (match := ALIKE.fullmatch(part)):
        raise InputError(_fault(part.strip()))
    count, sides, faces = match.groups()
    die = _read_faces(faces) if sides is None else range(1, _size(sides) + 1)
    if not die:
        raise InputError("a die needs at least one face")
    return _size(count or "1"), die


def _size(digits: str) -> int:
    """A number past every limit is cut down, since `int` and `range` have limits of their own."""
    return int(min(float(digits), MAX_SIDES + 1))


def _read_faces(text: str) -> Faces:
    faces: list[Face] = []
    for face in map(str.strip, text.split(",") if text.strip() else []):
        if re.fullmatch(r"[-−+]?\s*[0-9]{1,999}", face):
            faces.append(int("".join(face.replace("−", "-").split())))
        elif not face:
            raise InputError("a comma has no face beside it")
        elif re.search("[0-9]", face) and not any(map(str.isalpha, face)):
            raise InputError(
                f"the face {shown(face)} is not a whole number or a word. "
                "List every face, with commas between"
            )
        else:
            faces.append(face)
    return tuple(faces)


def _fault(part: str) -> str:
    if not part:
        return "a die is missing"
    if part.count("{") != part.count("}"):
        return "its braces do not pair up"
    if part.isdecimal():
        return f"{shown(part)} is a number, not a die. Add a fixed number to the total yourself"
    if part.startswith("-"):
        return "the number of dice cannot be negative"
    return f"{shown(part)} is not a number of dice, then d, then their sides"
