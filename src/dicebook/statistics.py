"""Tests of a sample against exact chances. Written out here because they run in the browser."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import ceil, erfc, exp, fsum, lgamma, log, sqrt
from random import Random
from statistics import NormalDist

LEVEL = 0.05  # a result with a smaller p-value is surprising
Z95 = NormalDist().inv_cdf(0.975)
TIE = 1e-7  # results this close are equally extreme, and differ only by rounding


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
