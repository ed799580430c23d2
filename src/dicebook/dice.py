"""What a handful of dice can show."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from operator import add
from random import Random


def ways(dice: str, combine: Callable[[int, int], int] = add) -> dict[int, int]:
    """The number of ways to roll each total, or each result of another way to combine the dice.

    >>> ways("2d3"), ways("d2+d3", max)
    ({2: 1, 3: 2, 4: 3, 5: 2, 6: 1}, {1: 1, 2: 3, 3: 2})
    """
    first, *rest = sides_of(dice)
    results = Counter(range(1, first + 1))
    for sides in rest:
        before, results = results, Counter()
        for result, number in before.items():
            for face in range(1, sides + 1):
                results[combine(result, face)] += number
    return dict(sorted(results.items()))


@lru_cache(maxsize=32)
def sides_of(dice: str) -> tuple[int, ...]:
    """Each die's sides.

    >>> sides_of("d4+2d6")
    (4, 6, 6)
    """
    kinds = (kind.split("d") for kind in dice.split("+"))
    return tuple(int(sides) for count, sides in kinds for _ in range(int(count or 1)))


def roll(dice: str, random: Random) -> list[int]:
    """Throw the dice once, and give each one's face."""
    return [1 + int(random.random() * sides) for sides in sides_of(dice)]
