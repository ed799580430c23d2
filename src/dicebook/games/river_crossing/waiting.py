"""How long it takes to roll each total often enough, without listing the positions.

Let the rolls come at random moments, so that a total with w ways comes up w times a minute on
average. The order of the rolls is as before, but now the totals are independent. One that is
needed m times is done by time x with chance 1 − e^(−wx) (1 + wx + … + (wx)^(m−1)/(m−1)!). For all
to be done, multiply those. Each term of the product is c x^k/k! e^(−rx), whose integral is
c/r^(k+1).
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from math import comb, inf, lcm

from dicebook.games.shortcut import progress, until_over

Ways = Mapping[int, int]  # for each total
Placing = tuple[int, ...]  # the total that each counter is on
Terms = dict[tuple[int, int], int]  # c, by r and k

NOTHING_TO_WAIT_FOR: Terms = {(0, 0): 1}
MAX_FOLLOWED = 10**12  # terms × the square of their bits, in following a game roll by roll
MAX_SEARCH = 150_000_000  # placings × the work for each


def work(ways: Ways, totals: int, counters: int) -> int:
    """A rough count of the steps for so many counters on so many totals."""
    return int(min(2**totals, sum(ways.values())) * counters**2)


def is_stuck(ways: Ways, placing: Placing) -> bool:
    return not set(placing) <= ways.keys()


def mean_to_clear(ways: Ways, placing: Placing) -> Fraction | float:
    return inf if is_stuck(ways, placing) else _mean_rolls(ways, _cleared(ways, placing))


def lengths(ways: Ways, first: Placing, second: Placing) -> dict[int, float]:
    """The chance that the first to clear does so on each roll.

    If the dice fall in W ways, each term counts c C(n, k) (W − r)^(n − k) of the orders of n rolls.
    """
    over, every = Counter(_cleared(ways, first)), sum(ways.values())
    over.update(_cleared(ways, second))
    over.subtract(_cleared(ways, tuple((Counter(first) | Counter(second)).elements())))

    def steps(terms: Terms) -> Iterator[tuple[float, float]]:
        before, orders = 0, 1
        while len(terms) * orders.bit_length() ** 2 < MAX_FOLLOWED:
            done = sum(c for (_, k), c in terms.items() if not k)
            yield (done - before * every) / orders, (orders - done) / orders
            terms = {
                (r, k): (every - r) * c + terms.get((r, k + 1), 0) for (r, k), c in terms.items()
            }
            before, orders = done, orders * every

    return until_over(steps(over))


def outcomes(ways: Ways, first: Placing, second: Placing) -> dict[str, Fraction]:
    """Imagine rolling on until both have cleared. Whoever alone needed the last roll has lost."""
    if is_stuck(ways, first) or is_stuck(ways, second):
        cleared = [Fraction(not is_stuck(ways, placing)) for placing in (first, second)]
        return {"first": cleared[0], "second": cleared[1]}
    mine, theirs, done = Counter(first), Counter(second), NOTHING_TO_WAIT_FOR
    last: dict[str, Terms] = {"first": {}, "second": {}}  # a total that gives this winner ends now
    for total, needed in (mine | theirs).items():
        w, by_now = ways[total], _done(ways[total], needed)
        last = {winner: _times(terms, by_now) for winner, terms in last.items()}
        if mine[total] != theirs[total]:
            terms = last["first" if mine[total] < theirs[total] else "second"]
            for key, c in _times(done, {(w, needed - 1): w**needed}).items():
                terms[key] = terms.get(key, 0) + c
        done = _times(done, by_now)
    wins = {winner: _integral(terms) for winner, terms in last.items()}
    return wins | {"draw": 1 - sum(wins.values(), Fraction())}


def quickest(ways: Ways, counters: int) -> Placing:
    """A placing with the lowest mean. It is proved, since only hopeless ones are passed over.

    If a total has fewer counters than a rarer one, then to swap the two piles cannot slow you down.
    Between equals it changes nothing. So put the totals in order, the likeliest first, and try only
    the placings whose piles never grow.
    """
    totals = sorted(ways, key=lambda total: -ways[total])[:counters]
    count = placings_to_try(counters, len(totals), counters)
    if count * work(ways, len(totals), counters) > MAX_SEARCH:
        raise ValueError(
            f"The search for the quickest placing of {counters} counters would take too long with "
            "these dice. Try fewer counters."
        )

    def extended(
        placing: Placing, done: Terms, at: int, most: int
    ) -> Iterator[tuple[Fraction, Placing]]:
        left = counters - len(placing)
        if not left:
            yield _mean_rolls(ways, done), placing
        for pile in range(min(most, left), 0, -1):
            if pile * (len(totals) - at) >= left:
                more = _times(done, _done(ways[totals[at]], pile))
                yield from extended(placing + (totals[at],) * pile, more, at + 1, pile)

    tried = []
    for each in extended((), NOTHING_TO_WAIT_FOR, 0, counters):
        tried.append(each)
        progress(len(tried), count)
    return tuple(sorted(min(tried)[1]))


@cache
def placings_to_try(counters: int, totals: int, most: int) -> int:
    if not counters or not totals:
        return int(not counters)
    piles = range(1, min(most, counters) + 1)
    return sum(placings_to_try(counters - pile, totals - 1, pile) for pile in piles)


def _cleared(ways: Ways, placing: Placing) -> Terms:
    done = {} if is_stuck(ways, placing) else NOTHING_TO_WAIT_FOR
    for total, needed in Counter(placing).items():
        done = _times(done, _done(ways.get(total, 0), needed))
    return done


def _done(w: int, needed: int) -> Terms:
    return NOTHING_TO_WAIT_FOR | {(w, k): -(w**k) for k in range(needed)}


def _times(terms: Terms, others: Terms) -> Terms:
    product: Terms = defaultdict(int)
    for (rate, power), factor in others.items():
        for (r, k), c in terms.items():
            product[r + rate, k + power] += c * factor * comb(k + power, k)
    return product


def _mean_rolls(ways: Ways, done: Terms) -> Fraction:
    """The mean time is the integral of the chance of not being done."""
    return -sum(ways.values()) * _integral({key: c for key, c in done.items() if key[0]})


def _integral(terms: Terms) -> Fraction:
    top = max((k for _, k in terms), default=0)
    by_rate: Counter[int] = Counter()
    for (r, k), c in terms.items():
        by_rate[r] += c * r ** (top - k)
    common = lcm(*by_rate) ** (top + 1)
    return Fraction(sum(c * (common // r ** (top + 1)) for r, c in by_rate.items()), common)
