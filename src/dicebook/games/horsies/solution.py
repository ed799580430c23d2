"""Horsies solved: each race, averaged over the scratches, and the pot that follows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import zip_longest
from math import inf, prod
from operator import mul
from typing import NamedTuple

from dicebook.exact.results import fraction, printable
from dicebook.games.described import Described
from dicebook.games.horsies.heats import Heat, Heats
from dicebook.games.horsies.pot import Pot
from dicebook.games.horsies.race import Orders, Race
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.scratches import scratchings
from dicebook.games.horsies.work import race_work
from dicebook.games.lengths import lengths_from
from dicebook.games.outcomes import Vocabulary
from dicebook.games.results import Measure, Quantity, Result
from dicebook.games.shortcut import Shortcut


class Position(NamedTuple):
    """A state of the game. Cards and chips cannot change who wins, so they are not in it."""

    scratched: tuple[int, ...]
    moved: tuple[int, ...]  # by each horse on the board
    winner: int | None = None


class Solution(Shortcut):
    """`win` and `scratched` by horse, `mean_moves`, `mean_pot`, and `mean_net` by seat."""

    RESULTS = (
        Result(
            "win", "Horse {} wins", "the chance of winning, by horse", chance=True, heading="Wins"
        ),
        Result(
            "scratched",
            "Horse {} is scratched",
            "the chance of that, by horse",
            chance=True,
            heading="Scratched",
        ),
        Result("mean_moves", "Mean moves", "the length of the race"),
        Result("mean_pot", "Mean pot (chips)", "in chips, before any refund"),
        Result("mean_net", "Seat {}'s mean gain (chips)", "the gain in chips, a list by seat"),
    )
    WORDS = Vocabulary(
        "horse", recorded=("rolls", "scratched", "class scratches", "wins ÷ races run")
    )

    rules: Rules
    measure = Measure("favourite's chance", is_chance=True)
    INSTEAD = "Use `win`, `lengths` or `mean_rolls`, or try `lanes=2` with `scratches=0`."

    def __init__(self, game: Described) -> None:
        super().__init__(game)
        self._heats = Heats(self.rules)
        self.pot = Pot(self.rules, self._heats)

    def most_states(self) -> int:
        """The winner, and each scratch that is left to chance, may be any horse or none yet."""
        picks = 1 + self.rules.scratch_count - len(self.rules.scratched)
        lanes = (lane for h, lane in self.rules.lane.items() if h not in self.rules.scratched)
        return int(prod(lanes) * (len(self.rules.lane) + 1) ** picks)

    @cached_property
    def focus(self) -> str:
        return str(max(self.win, key=self.win.__getitem__))

    @cached_property
    def win(self) -> dict[int, Fraction]:
        return self._wins(self._heats)

    @cached_property
    def scratched(self) -> dict[int, Fraction]:
        sets = scratchings(self.rules)
        totals = dict.fromkeys(self.rules.lane, 0)
        for gone, scratching in sets.items():
            for horse in gone:
                totals[horse] += scratching.weight
        weights = sum(scratching.weight for scratching in sets.values())
        return {horse: fraction(total, weights) for horse, total in totals.items()}

    @cached_property
    def lengths(self) -> list[Fraction]:
        """The chance that the race takes 0, 1, 2, ... moves."""
        weights: Counter[Race] = Counter()
        for heat in self._heats:
            weights[heat.race] += heat.weight
        by_move = zip_longest(*(race.length for race in weights), fillvalue=0)
        return [
            self._heats.total(zip(weights, map(mul, weights.values(), counts), strict=True))
            for counts in by_move
        ]

    @cached_property
    def mean_moves(self) -> Fraction:
        return self._heats.total((h.race, h.weight * h.race.all_moves) for h in self._heats)

    @cached_property
    def mean_rolls(self) -> Fraction:
        """The mean number of rolls in the race, counting those of scratched horses."""
        rolls = sum(self.rules.ways.values())
        return self._heats.total(
            (race, weight // race.rolls * rolls * race.all_moves)
            for _, race, weight, _ in self._heats
        )

    @cached_property
    def length(self) -> Quantity | None:
        rolls = sum(self.rules.ways.values())

        def chances() -> dict[int, float]:
            """Settle first the ways to move a horse, and the moves. Then wait for each of those."""
            start: dict[tuple[int, int], float] = defaultdict(float)
            weights = sum(heat.weight // heat.race.rolls for heat in self._heats)
            for _, race, weight, _ in self._heats:
                share = weight // race.rolls / weights
                for moves, count in enumerate(race.length):
                    start[race.rolls, moves] += share * (count / race.denominator)
            return lengths_from(start, lambda at: step(*at))

        def step(live: int, moves: int) -> list[tuple[tuple[int, int], float]]:
            idle = 1 - live / rolls
            return [((live, moves - 1), 1 - idle), ((live, moves), idle)] if moves else []

        if self.mean_rolls.denominator == 1 and not any(self.lengths[: int(self.mean_rolls)]):
            return None  # no race is shorter than the mean
        after = ", once the scratching is over" * bool(self.rules.scratch_count)
        return Quantity("Rolls", f"the rolls in one race{after}", chances, self.mean_rolls)

    @property
    def mean_pot(self) -> Fraction:
        return printable(self.pot.mean)

    @property
    def mean_net(self) -> list[Fraction]:
        return [printable(gain) for gain in self.pot.mean_net]

    def win_if_scratched(self, horse: int) -> dict[int, Fraction]:
        """Each horse's chance, given that this one is scratched."""
        wins = self._wins(self._without(horse))
        return {winner: chance / self.scratched[horse] for winner, chance in wins.items()}

    def chances(self) -> dict[str, Fraction]:
        return {str(horse): chance for horse, chance in self.win.items()}

    def chances_from(self, state: Position) -> dict[str, Fraction]:
        if state == self.first_state:
            return self.chances()
        if len(state.scratched) == self.rules.scratch_count:
            win = self.race_from(state.scratched, state.moved)
            return {str(horse): win.get(horse, Fraction()) for horse in self.rules.lane}
        onward = [lead for lead in self.moves.leads(state) if lead.node != state]
        after = [(lead.ways, self.chances_from(lead.node)) for lead in onward]
        ways = Fraction(sum(lead.ways for lead in onward))
        return {horse: sum(n * win[horse] for n, win in after) / ways for horse in self.chances()}

    def race_from(
        self, scratched: Sequence[int], moved: Iterable[int], most_work: float = inf
    ) -> dict[int, Fraction]:
        """A race under way is a fresh race over what is left of each lane. Nothing, if too long."""
        rules = self.rules
        lanes = zip(rules.lane.items(), moved, strict=True)
        left = {horse: lane - done for (horse, lane), done in lanes if horse not in scratched}
        field = {horse: (rules.ways[horse], left[horse]) for horse in left if horse in rules.ways}
        if race_work(Counter(field.values()), 0, known=True) > most_work:
            return {}
        race = Race(tuple(sorted(field.values())), Orders())
        return {
            h: Fraction(race.win[field[h]] if h in field else 0, race.denominator) for h in left
        }

    def moot(self) -> tuple[str, ...]:
        return () if self.rules.scratch_count else ("scratched", "mean_pot", "mean_net")

    def _without(self, horse: int) -> list[Heat]:
        return [heat for heat in self._heats if horse in heat.rates]

    def _wins(self, heats: Sequence[Heat]) -> dict[int, Fraction]:
        wins: dict[int, dict[Race, int]] = {horse: defaultdict(int) for horse in self.rules.lane}
        for runners, race, weight, _ in heats:
            for horse, runner in runners.items():
                wins[horse][race] += weight * race.win[runner]
        total = cache(self._heats.total)  # horses that are alike have the same counts
        return {horse: total(frozenset(counts.items())) for horse, counts in wins.items()}
