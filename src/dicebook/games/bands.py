"""Many scores, grouped into a few bands that begin at round numbers."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, count, pairwise
from typing import Any

from dicebook.statistics import unit_of
from dicebook.words import Number, exact

MOST_BANDS, MOST_BARS = 10, 60
THIN = Fraction(1, 1_000)  # of games at each end, which a chart may leave off
TAIL = Fraction(1, 50)  # of games at each end, which the open bands take in

Scores = Mapping[Fraction, Fraction]  # the chance of each, the lowest score first


def quantile(scores: Scores, share: Fraction) -> Fraction:
    """The lowest score that this share of games do not beat."""
    return reaching(scores, float(share) * sum(map(float, scores.values())))


def reaching(weights: Mapping[Any, Number], enough: float) -> Fraction:
    """The lowest value by which the weights add up to so much; or else the highest of all."""
    values = sorted(weights)
    so_far = zip(values, accumulate(float(weights[value]) for value in values), strict=True)
    return Fraction(next((value for value, p in so_far if p >= enough), values[-1]))


def round_width(reach: Fraction, most: int, whole: bool) -> Fraction:
    """The least of 1, 2, 5, 10, 20, 25, 50, … of which so many cover the reach."""
    powers = count(0 if whole else -3)
    widths = (Fraction(10) ** power * Fraction(n, 2) for power in powers for n in (2, 4, 5, 10))
    return next(w for w in widths if most * w > reach and w != Fraction(5, 2))


def are_whole(scores: Scores) -> bool:
    return all(score.denominator == 1 for score in scores)


def cuts(scores: Scores) -> list[Fraction]:
    """Where each band but the first begins. No band is empty."""
    if len(scores) <= MOST_BANDS:
        return list(scores)[1:]
    low, high = quantile(scores, TAIL), quantile(scores, 1 - TAIL)
    step = round_width(high - low, MOST_BANDS - 1, are_whole(scores))
    starts = sorted({score // step * step for score in scores})
    return [start for start in starts if low < start <= high] or starts[1:2]


def histogram(scores: Scores) -> tuple[Fraction, dict[Fraction, Fraction]]:
    """The width of a bar, and each bar by where it begins. Long, thin tails are left off."""
    low, high = min(scores), max(scores)
    if len(scores) > MOST_BANDS:
        low, high = quantile(scores, THIN), quantile(scores, 1 - THIN)
    unit = unit_of(scores)
    step = unit * round_width((high - low) / unit, MOST_BARS, whole=True)
    bars: dict[Fraction, Fraction] = defaultdict(Fraction)
    for score, chance in scores.items():
        if low // step <= score // step <= high // step:
            bars[score // step * step] += Fraction(float(chance))  # which is quicker to add up
    return step, bars


def names(starts: list[Fraction], whole: bool) -> list[str]:
    """The first and last are open, since other moves than the best may score anything.

    >>> names([Fraction(n) for n in (5, 10, 11)], whole=True)
    ['under 5', '5 to 9', '10', '11 or more']
    """

    def between(low: Fraction, high: Fraction) -> str:
        if not whole:
            return f"{figures(low)} to under {figures(high)}"
        return f"{low} to {high - 1}" if high - low > 1 else str(low)

    inner = (between(low, high) for low, high in pairwise(starts))
    return [f"under {figures(starts[0])}", *inner, f"{figures(starts[-1])} or more"]


def figures(score: Fraction) -> str:
    """As a person would write it down: 2.5, but 1/3."""
    return (
        f"{float(score):.12g}"
        if score.denominator > 1 and not 1000 % score.denominator
        else exact(score)
    )
