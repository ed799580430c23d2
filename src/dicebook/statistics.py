"""Tests of a sample against exact chances. Written out here because they run in the browser."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, erfc, exp, fsum, gcd, lcm, lgamma, log, sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

LEVEL = 0.05  # a result with a smaller p-value is surprising
Z95 = NormalDist().inv_cdf(0.975)
TIE = 1e-7  # results this close are equally extreme, and differ only by rounding
MOST_TOTALS = 3_000  # that are told apart. Past that, near ones share a point on a grid
BITS, SLOT = 40, 11  # to which a chance is kept, and the bytes that hold a sum of their products


class TotalTest(NamedTuple):
    p_value: float
    low: Fraction  # the totals from here to `high` are not surprising
    high: Fraction
    is_exact: bool


def binomial(games: int, chance: Fraction) -> dict[int, float]:
    """The chance of each number of wins, leaving out those too small for a float."""
    if chance in (0, 1):
        return {games * int(chance): 1.0}
    centre, reach = games * chance, 40 * sqrt(games * chance * (1 - chance)) + 400
    log_p, log_q = (log(p.numerator) - log(p.denominator) for p in (chance, 1 - chance))
    return {
        wins: exp(
            lgamma(games + 1)
            - lgamma(wins + 1)
            - lgamma(games - wins + 1)
            + wins * log_p
            + (games - wins) * log_q
        )
        for wins in range(max(0, int(centre - reach)), min(games, int(centre + reach)) + 1)
    }


def binomial_test(wins: int, games: int, chance: Fraction) -> float:
    """The exact two-sided p-value: the chance of a result no likelier than this one."""
    return _p_values(games, chance).get(wins, 0.0)


def usual_range(games: int, chance: Fraction) -> tuple[int, int]:
    """The counts that the binomial test does not call surprising. They hold at least 95%."""
    usual = [wins for wins, p in _p_values(games, chance).items() if p >= LEVEL]
    return min(usual), max(usual)


def _p_values(games: int, chance: Fraction) -> dict[int, float]:
    law = binomial(games, chance)
    rarest_first = sorted(law.values())
    tails = list(accumulate(rarest_first))
    p_values = {}
    for wins, p in law.items():
        no_likelier = bisect_right(rarest_first, p * (1 + TIE))
        # Rounded, so that an exact 5% is not left to the last bit of a float.
        p_values[wins] = float(f"{tails[no_likelier - 1] / tails[-1]:.12g}")
    return p_values


def total_test(chances: Mapping[int | Fraction, float], games: int, total: Fraction) -> TotalTest:
    """Twice the smaller tail of the total of so many games, whose chances come by convolution.

    Lengths and scores are too skewed for the normal curve. On a grid, each tail takes in the point
    on either side of the total, so that any error is towards a larger p-value.
    """
    unit = unit_of(chances)
    law = one = {int(value / unit): chance for value, chance in chances.items()}
    slack = 0
    for bit in f"{games:b}"[1:]:
        for other in [law, one][: 1 + int(bit)]:
            law, step = _added(law, other)
            slack = max(slack, step - 1)
    below = fsum(p for at, p in law.items() if at <= int(total / unit) + slack)
    above = fsum(p for at, p in law.items() if at >= int(total / unit) - slack)

    def edge(totals: list[int]) -> int:
        tails = zip(totals, accumulate(map(law.__getitem__, totals)), strict=True)
        return next(at for at, tail in tails if 2 * tail >= LEVEL)

    low, high = edge(sorted(law)) - slack, edge(sorted(law, reverse=True)) + slack
    return TotalTest(min(1.0, 2 * below, 2 * above), low * unit, high * unit, not slack)


def unit_of(values: Collection[int | Fraction]) -> Fraction:
    """The largest number of which they are all multiples."""
    return Fraction(gcd(*(v.numerator for v in values)) or 1, lcm(*(v.denominator for v in values)))


def _added(first: dict[int, float], second: dict[int, float]) -> tuple[dict[int, float], int]:
    """The chance of each sum, and the step of its grid.

    Each list of chances is laid end to end in one long integer, so one product convolves them.
    """
    reach = max(first) - min(first) + max(second) - min(second)
    step, product = 1 << (reach // MOST_TOTALS).bit_length(), 1
    for law in (first, second):
        grid, lowest = defaultdict[int, float](float), min(law) // step
        for value, chance in law.items():
            at, rest = divmod(value - lowest * step, step)
            grid[at] += chance * (1 - rest / step)  # shared out so that the mean stays as it was
            grid[at + 1] += chance * (rest / step)
        slots = (round(grid[at] * 2**BITS).to_bytes(SLOT, "little") for at in range(max(grid) + 1))
        product *= int.from_bytes(b"".join(slots), "little")
    data = product.to_bytes(product.bit_length() // 8 + 1, "little")
    sums = [int.from_bytes(data[at : at + SLOT], "little") for at in range(0, len(data), SLOT)]
    whole, numbered = sum(sums), enumerate(sums, min(first) // step + min(second) // step)
    return {at * step: ways / whole for at, ways in numbered if ways >> BITS}, step


def margin(chance: float, games: int) -> float:
    """Half the width of the band that holds about 95% of observed shares."""
    return Z95 * sqrt(chance * (1 - chance) / games)


def games_needed(claim: Fraction, truth: Fraction) -> int:
    """Games to reject a false claim at the 5% level with 80% power, by the normal approximation."""
    spread = Z95 * sqrt(claim * (1 - claim))
    spread += NormalDist().inv_cdf(0.8) * sqrt(truth * (1 - truth))
    return ceil((spread / (truth - claim)) ** 2)


def pearson(counts: Sequence[int], chances: Sequence[float]) -> float:
    games = sum(counts)
    return sum((n - games * p) ** 2 / (games * p) for n, p in zip(counts, chances, strict=True))


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a larger statistic; for whole degrees of freedom the series is finite."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = [freedom / 2 - step for step in range(1, freedom // 2 + 1)]
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    tail = fsum(terms)
    if freedom % 2:
        tail += erfc(sqrt(half))
    return min(1.0, tail)


def simulated_tail(counts: Sequence[int], chances: Sequence[float], runs: int, seed: int) -> float:
    """The share of simulated classes, counting the real one, with Pearson's statistic as large."""
    random, seen, games = Random(seed), pearson(counts, chances) * (1 - TIE), sum(counts)
    shares = [p / fsum(chances[i:]) for i, p in enumerate(chances)]
    extreme = 1
    for _ in range(runs):
        left, sample = games, []
        for share in shares:
            sample.append(_draw(left, share, random))
            left -= sample[-1]
        if pearson(sample, chances) >= seen:
            extreme += 1
    return extreme / (runs + 1)


def _draw(games: int, chance: float, random: Random) -> int:
    """A binomial count: how many of `games` uniform numbers fall below `chance`.

    Their median has a beta distribution, so drawing it settles half of them at once.
    """
    wins = 0
    while games > 40:
        rank = (games + 1) // 2
        median = random.betavariate(rank, games + 1 - rank)
        if median < chance:
            wins, games, chance = wins + rank, games - rank, (chance - median) / (1 - median)
        else:
            games, chance = rank - 1, chance / median
    return wins + sum([random.random() < chance for _ in range(games)])
