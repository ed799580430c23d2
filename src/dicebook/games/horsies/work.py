"""Roughly how many steps the solver will take, so that a big game is refused or warned of."""

from collections import Counter
from collections.abc import Collection
from math import comb, lcm

from dicebook.exact import slow
from dicebook.games.horsies.race import Field


def race_work(runners: Counter[tuple[int, int]], scratches: int, known: bool) -> int:
    """Running each different race, then averaging over them. A runner is its ways and its lane."""
    fields = [1]  # fields[k]: ways to scratch k horses, counting look-alikes once
    for alike in runners.values():
        fields = [sum(fields[max(0, k - alike) : k + 1]) for k in range(len(fields) + alike)]
    ways, lanes = (sorted(numbers) for numbers in zip(*runners.elements(), strict=True))
    horses, rolls, moves = len(ways), sum(ways), sum(lanes)
    rivals = horses if known else fields[scratches + 1]
    racing: int = rivals * moves * max(lanes) * (2 + moves // 100) * 2
    if known:
        return racing
    # Each different number of live ways adds its powers to the common denominator.
    live = min(fields[scratches], sum(ways[horses - scratches :]) - sum(ways[:scratches]) + 1)
    bits: int = min(live * rolls.bit_length(), 3 * rolls // 2) * (moves - horses + scratches + 1)
    return racing + comb(horses, scratches) * horses * bits // 200


def pot_work(sets: int, moves: int, rolls: int, players: int) -> int:
    """Following the dice round the table. Every seat and every move lengthens the fractions."""
    kinds = min(sets, rolls // 2)  # the different numbers of ways to roll a scratched horse
    bits = kinds * moves * players * rolls.bit_length()
    return players * (bits * bits // 200_000 + sets * bits // 4_000 + 6 * sets)


def seconds(fields: Collection[Field], results: int, weights: int) -> float:
    """The time that goes on long integers, which the steps above hardly count.

    A race's counts grow with the rolls and the moves, and each different race lengthens the
    common denominator. Each of the `results` is a mean over scratches that weigh `weights` in all.
    """
    sizes = {(sum(w for w, _ in field), sum(n - 1 for _, n in field) + 1) for field in fields}
    rolls, moves = map(max, zip(*sizes, strict=True))
    lane = max(lane for field in fields for _, lane in field)
    bits = moves * rolls.bit_length()
    multiplier = lane**2 * rolls.bit_length() // 2 + moves * moves.bit_length()
    racing = sum(len(set(field)) for field in fields) * moves * bits * multiplier
    common = moves * lcm(*(live for live, _ in sizes)).bit_length()
    averaging = results * len(sizes) * (bits + weights.bit_length()) * common
    return float(racing + averaging) * slow.BIT_SQUARED / 2
