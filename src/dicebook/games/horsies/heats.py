"""Every race that the scratches can leave, over one denominator."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from dicebook.exact import slow
from dicebook.exact.results import smooth_fraction
from dicebook.games.horsies.race import Orders, Race, Runner
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.scratches import scratchings
from dicebook.games.horsies.work import seconds

SMALLER = (
    "These rules give very long fractions. "
    "Fewer dice, fewer scratches or shorter lanes are far quicker."
)


class Heat(NamedTuple):
    """One set of scratches and its race."""

    runners: dict[int, Runner]
    race: Race
    weight: int
    rates: dict[int, int]  # by scratched horse: basic fees that it draws per move × weight


Counts = Iterable[tuple[Race, int]]  # each a count of that race's, times a heat's weight or rate


class Heats(list[Heat]):
    """The common denominator can have a million bits, so only totals are brought over it."""

    def __init__(self, rules: Rules) -> None:
        sets = scratchings(rules)
        line_ups = [
            {h: (ways, rules.lane[h]) for h, ways in rules.ways.items() if h not in gone}
            for gone in sets
        ]
        fields = [tuple(sorted(runners.values())) for runners in line_ups]
        weights = sum(scratching.weight for scratching in sets.values())
        slow.expect(seconds(set(fields), len(rules.ways) + rules.players, weights), SMALLER)
        orders = Orders()
        races = {field: Race(field, orders) for field in sorted(set(fields))}
        for runners, field, (weight, fees) in zip(line_ups, fields, sets.values(), strict=True):
            # Before each move, a scratched horse comes up (its ways) / (live ways) times.
            rates = {horse: fee * rules.ways[horse] for horse, fee in fees.items()}
            self.append(Heat(runners, races[field], weight * races[field].rolls, rates))
        self._unit = {race: race.denominator * race.rolls for race in races.values()}
        units = set(self._unit.values())
        common = lcm(*units)
        self._scale = {unit: common // unit for unit in units}
        self.denominator = common * weights
        self._primes = lcm(weights, *{race.rolls for race in races.values()})

    def numerator(self, counts: Counts) -> int:
        """Their sum, over `denominator`."""
        totals: dict[int, int] = defaultdict(int)
        for race, count in counts:
            totals[self._unit[race]] += count
        return sum(total * self._scale[unit] for unit, total in totals.items())

    def total(self, counts: Counts) -> Fraction:
        return self.share(self.numerator(counts))

    def share(self, numerator: int | Fraction) -> Fraction:
        top, bottom = numerator.as_integer_ratio()
        return smooth_fraction(top, self.denominator * bottom, self._primes * bottom)
