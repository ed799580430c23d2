"""The rules of River Crossing."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from dicebook import Game, dice, rule
from dicebook.games.river_crossing import waiting
from dicebook.games.river_crossing.waiting import Placing
from dicebook.words import listing

MAX_COUNTERS, MAX_TOTALS, MAX_WAYS = 120, 120, 2_000
MAX_WORK = 5_000_000

Banks = tuple[Placing, Placing]


def without(placing: Placing, total: int) -> Placing:
    if total not in placing:
        return placing
    at = placing.index(total)
    return placing[:at] + placing[at + 1 :]


class RiverRules(Game):
    """The bare game. `RiverCrossing` adds its board, its words and its solver."""

    dice: str = rule("2d6", label="Dice", help="Their total counts. Try d6, d4+d8 or 2d6-d6.")
    counters: tuple[int, ...] = rule(
        (4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 9, 10),
        label="First player's counters",
        help="The total that each one is on. If that cannot be rolled, it never leaves.",
        low=-1_000,
        high=1_000,
    )
    rival: tuple[int, ...] = rule(
        (2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12),
        label="Second player's counters",
        help="The total that each one is on.",
        low=-1_000,
        high=1_000,
    )

    LIMITS = (
        f"Each player may have {MAX_COUNTERS} counters. The dice may have {MAX_TOTALS} different "
        f"totals, and fall in {MAX_WAYS:,} ways. With many ways, fewer counters are allowed."
    )
    presets: ClassVar = {
        "River Crossing": {},
        "All on 7": {"counters": [7] * 12, "rival": [4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 9, 10]},
        "Remove One": {"counters": [5, 6, 7, 7, 8, 9], "rival": [6, 6, 7, 7, 8, 8]},
        "One die": {"dice": "d6", "counters": [1, 2, 3], "rival": [1, 1, 2]},
    }

    @cached_property
    def ways(self) -> dict[int, int]:
        try:
            ways = dice.totals(self.dice)
        except ValueError as error:
            raise ValueError(f"Check `dice`. {error}") from None
        if len(ways) > MAX_TOTALS or sum(ways.values()) > MAX_WAYS:
            raise ValueError(
                f"Give fewer or smaller `dice`. They may have {MAX_TOTALS} different totals, and "
                f"fall in {MAX_WAYS:,} ways."
            )
        return ways

    def check(self) -> None:
        for name, placing in (("counters", self.counters), ("rival", self.rival)):
            if not 0 < len(placing) <= MAX_COUNTERS:
                raise ValueError(
                    f"Give from 1 to {MAX_COUNTERS} totals for `{name}`, not {len(placing)}."
                )
        both = Counter(self.counters) | Counter(self.rival)
        if waiting.work(self.ways, len(both), both.total()) > MAX_WORK:
            raise ValueError("So many would take too long with these dice. Give fewer `counters`.")

    def start(self) -> Banks:
        return tuple(sorted(self.counters)), tuple(sorted(self.rival))

    def rolls(self, banks: Any) -> Mapping[tuple[int, ...], int]:
        return self._throws if all(banks) else {}

    def move(self, banks: Any, throw: tuple[int, ...]) -> Banks:
        first, second = (without(placing, sum(throw)) for placing in banks)
        return first, second

    def describe(self, banks: Any) -> str:
        first, second = banks
        if first and second:
            return f"{len(first)} left against {len(second)}"
        if first or second:
            return "second" if first else "first"
        return "draw"

    def describe_roll(self, throw: tuple[int, ...]) -> str:
        return str(sum(throw))

    def describe_move(self, banks: Any, throw: tuple[int, ...]) -> str:
        total = sum(throw)
        names = [
            name for name, bank in zip(("first", "second"), banks, strict=True) if total in bank
        ]
        if not names:
            return "Nobody has a counter there."
        who = "Both players get" if len(names) > 1 else f"The {listing(names)} player gets"
        return f"{who} a counter across."

    @cached_property
    def _throws(self) -> dict[tuple[int, ...], int]:
        return dice.throws(self.dice)
