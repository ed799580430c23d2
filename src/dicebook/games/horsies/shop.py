"""Who pays the fees when the dice pass on after every roll.

Keep an amount for each seat: its chance of holding the dice, say. While the scratched horses
stay the same, each roll draws a fee with some chance q and otherwise ends the wait. So the mean
rolls y that the seats make, from chances x of starting, satisfy y[seat] = x[seat] + q y[seat − 1]
round the table. One such wait comes before each scratch that is rolled, and before each move.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from dicebook.games.horsies.heats import Heats
from dicebook.games.horsies.race import Race
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.scratches import scratchings


@dataclass(frozen=True)
class BySeat:
    """Integers over one denominator, which is far quicker than a Fraction for each seat."""

    amounts: tuple[int, ...]
    denominator: int = 1

    def __add__(self, other: "BySeat") -> "BySeat":
        shared = gcd(self.denominator, other.denominator)
        ours, theirs = other.denominator // shared, self.denominator // shared
        pairs = zip(self.amounts, other.amounts, strict=True)
        return BySeat(tuple(a * ours + b * theirs for a, b in pairs), self.denominator * ours)

    def times(self, top: int, bottom: int = 1) -> "BySeat":
        return BySeat(tuple(top * amount for amount in self.amounts), self.denominator * bottom)

    def passed_on(self) -> "BySeat":
        return BySeat(self.amounts[-1:] + self.amounts[:-1], self.denominator)

    def waiting(self, dead: int, rolls: int) -> "BySeat":
        """How often each seat makes any one given roll, until a roll is not one of the `dead`."""
        seats, amounts = len(self.amounts), self.amounts
        scale: int = rolls**seats - dead**seats
        made = [sum(dead**k * rolls ** (seats - 1 - k) * amounts[-k] for k in range(seats))]
        for amount in amounts[1:]:
            made.append((amount * scale + dead * made[-1]) // rolls)
        return BySeat(tuple(made), self.denominator * scale)


class Stage(NamedTuple):
    """Reaching one set of scratches, by the seat that then has the dice."""

    chance: BySeat
    at_stake: BySeat  # the chance × the scratched horses' fees, each × its ways


def seat_fees(rules: Rules, heats: Heats) -> BySeat:
    """The mean of what each seat pays for its rolls."""
    rolls, nothing = sum(rules.ways.values()), BySeat((0,) * rules.players)
    paid = nothing
    races = {frozenset(rules.ways.keys() - heat.runners): heat.race for heat in heats}
    at_stake: dict[int, dict[Race, BySeat]] = defaultdict(lambda: defaultdict(lambda: nothing))
    for gone, stage in _stages(rules):
        dead = sum(rules.ways[horse] for horse in gone)
        if gone in races:
            at_stake[dead][races[gone]] += stage.at_stake
        else:
            paid += stage.at_stake.waiting(dead, rolls)
    for dead, stakes in at_stake.items():
        paid += _racing(stakes, dead, rolls, nothing)
    return paid


def fees_while_scratching(rules: Rules) -> dict[frozenset[int], Fraction]:
    """The mean fees paid for rolls before the race, given its set of scratches."""
    if not rules.rolls_for_scratches:
        return dict.fromkeys(scratchings(rules), Fraction())
    # For each set: its chance, and that chance × the fees at stake and × the fees paid so far.
    sets: dict[frozenset[int], tuple[Fraction, ...]]
    sets = {frozenset(): (Fraction(1), Fraction(), Fraction())}
    for fee in rules.fee_scale:
        before, sets = sets, {}
        for gone, (chance, at_stake, paid) in before.items():
            left = {horse: ways for horse, ways in rules.ways.items() if horse not in gone}
            live = sum(left.values())
            for horse, ways in left.items():
                more = (chance, at_stake + chance * fee * ways, paid + at_stake / live)
                old = sets.get(gone | {horse}, (Fraction(),) * 3)
                sets[gone | {horse}] = tuple(
                    total + part * ways / live for total, part in zip(old, more, strict=True)
                )
    return {gone: paid / chance for gone, (chance, _, paid) in sets.items()}


def _stages(rules: Rules) -> Iterator[tuple[frozenset[int], Stage]]:
    """Every set of scratches at which the dice are rolled."""
    first = BySeat((1,) + (0,) * (rules.players - 1))
    if not rules.rolls_for_scratches:
        sets = scratchings(rules)
        total = sum(scratching.weight for scratching in sets.values())
        for gone, (weight, fees) in sets.items():
            at_stake = sum(fee * rules.ways[horse] for horse, fee in fees.items())
            yield gone, Stage(first.times(weight, total), first.times(at_stake, total))
        return
    rolls, nothing = sum(rules.ways.values()), first.times(0)
    stages = {frozenset[int](): Stage(first, nothing)}
    for fee in rules.fee_scale:
        before, stages = stages, {}
        for gone, stage in before.items():
            dead = sum(rules.ways[horse] for horse in gone)
            chance, stake = (part.waiting(dead, rolls).passed_on() for part in stage)
            for horse, ways in rules.ways.items():
                if horse not in gone:
                    old = stages.get(gone | {horse}, Stage(nothing, nothing))
                    stages[gone | {horse}] = Stage(
                        old.chance + chance.times(ways),
                        old.at_stake + (stake + chance.times(fee * ways)).times(ways),
                    )
        yield from stages.items()


def _racing(stakes: dict[Race, BySeat], dead: int, rolls: int, nothing: BySeat) -> BySeat:
    """The fees in races with equally many dead rolls, from the last move back to the first."""
    starting: dict[int, BySeat] = defaultdict(lambda: nothing)
    for race, at_stake in stakes.items():
        for move, count in enumerate(race.racing):
            starting[move] += at_stake.times(count, race.denominator)
    paid = nothing
    for move in sorted(starting, reverse=True):
        paid = (starting[move] + paid.passed_on().times(rolls - dead)).waiting(dead, rolls)
    return paid
