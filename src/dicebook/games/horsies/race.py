"""The race among the horses that escaped the scratch.

Give a horse that is rolled in w ways, and needs l moves, the series

    1 + wx + (wx)²/2! + ... + (wx)^(l-1)/(l-1)!

which lists the numbers of moves that leave it still running. Then n! times the coefficient of
xⁿ in a product of series counts the orders of n moves in which none of those horses finishes.
A horse wins on move n + 1 if it stands one short after n such moves, and is then rolled.
"""

from itertools import pairwise
from math import comb, perm
from operator import mul

Runner = tuple[int, int]  # (ways to roll it, moves it needs): all that the race knows of a horse
Field = tuple[Runner, ...]

MEMORY = 400_000_000  # bits of counts to keep for other races


class Race:
    """The laws of the winner and the length, as integers over `denominator`."""

    def __init__(self, field: Field, orders: "Orders") -> None:
        rolls = self.rolls = sum(ways for ways, _ in field)
        self.denominator: int = rolls ** (sum(lane - 1 for _, lane in field) + 1)
        self.win: dict[Runner, int] = {}
        self.moves: dict[Runner, int] = {}  # the same, with each win counted once for each move
        for runner in dict.fromkeys(field):
            ways, lane = runner
            win = total = 0
            for moves, count in enumerate(orders.of_rivals(field, runner), lane):
                finishes = comb(moves - 1, lane - 1) * count
                win, total = win * rolls + finishes, total * rolls + finishes * moves
            self.win[runner], self.moves[runner] = win * ways**lane, total * ways**lane
        self.all_moves = sum(self.moves[runner] for runner in field)
        self._unfinished = orders.of(field)

    @property
    def racing(self) -> list[int]:
        """racing[n]: the race sees move n + 1."""
        racing, later = [], 1
        for count in reversed(self._unfinished):
            later *= self.rolls
            racing.append(count * later)
        return racing[::-1]

    @property
    def length(self) -> list[int]:
        """length[n]: some horse wins on move n."""
        return [0, *(before - after for before, after in pairwise([*self.racing, 0]))]


class Orders:
    """For each n, counts the sequences of n rolls in which none of some horses finishes.

    Ask about sorted fields in sorted order, and each shares most of its product with the last.
    """

    def __init__(self) -> None:
        self._products: list[tuple[Field, list[int]]] = [((), [1])]  # each a runner longer
        self._rivals: dict[Field, list[int]] = {}
        self._room = MEMORY

    def of(self, field: Field) -> list[int]:
        return _counts(self._product(field))

    def of_rivals(self, field: Field, runner: Runner) -> list[int]:
        place = field.index(runner)
        rivals = field[:place] + field[place + 1 :]
        if rivals in self._rivals:
            return self._rivals[rivals]
        counts = _counts(_divided(self._product(field), _series(runner)))
        if self._room > 0:
            self._room -= len(counts) * counts[-1].bit_length() // 2
            self._rivals[rivals] = counts
        return counts

    def _product(self, field: Field) -> list[int]:
        products = self._products
        while products[-1][0] != field[: len(products) - 1]:
            products.pop()
        for size in range(len(products), len(field) + 1):
            products.append((field[:size], _times(products[-1][1], _series(field[size - 1]))))
        return products[-1][1]


def _series(runner: Runner) -> list[int]:
    """Times (l-1)!, to keep it whole."""
    ways, lane = runner
    return [ways**k * perm(lane - 1, lane - 1 - k) for k in range(lane)]


def _times(others: list[int], series: list[int]) -> list[int]:
    product = [0] * (len(others) + len(series) - 1)
    for k, term in enumerate(series):
        for n, coefficient in enumerate(others, k):
            product[n] += term * coefficient
    return product


def _divided(product: list[int], series: list[int]) -> list[int]:
    """Long division, which leaves no remainder."""
    first, *rest = series
    quotient: list[int] = []
    for coefficient in product[: len(product) - len(rest)]:
        quotient.append((coefficient - sum(map(mul, rest, reversed(quotient)))) // first)
    return quotient


def _counts(product: list[int]) -> list[int]:
    counts, factorial = [], 1
    for n, coefficient in enumerate(product, 1):
        counts.append(factorial * coefficient // product[0])
        factorial *= n
    return counts
