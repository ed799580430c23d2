"""The rules of Horsies."""

from collections import Counter
from functools import cached_property
from math import comb, prod
from operator import mul
from typing import Any, ClassVar, Literal

from dicebook.dice import sides_of, ways
from dicebook.errors import InputError
from dicebook.games.declared import rule
from dicebook.games.horsies.work import pot_work, race_work
from dicebook.games.kinds import Dice, Either, Whole, Wholes
from dicebook.games.parameters import Parameters, Simulation

SUITS = 4
MAX_HORSES = 40
MAX_NUMBER = 10_000  # on a horse
MAX_LANE = 200
MAX_PRODUCTS = 100_000  # rolls; more always give too many different products
MAX_SCRATCH_SETS = 30_000
MAX_WORK = 60_000_000  # see work.py

ScratchBy = Literal["dice", "cards"]
Holders = Literal["per-card", "double", "flat"]
Unclaimed = Literal["refund", "stays"]
Combine = Literal["sum", "difference", "product", "max"]
Betting = Literal["horsies", "shop"]

SHOP_LANES = (3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3)


class Rules(Parameters):
    """The board, the scratches and the betting."""

    TITLE = "Horsies"
    LIMITS = (
        f"There may be {MAX_HORSES} horses, and at least one must run. The scratches may pass "
        f"through {MAX_SCRATCH_SETS:,} sets of horses. Long lanes with many sets of scratches are "
        f"refused past an estimated {MAX_WORK:,} steps, which allows ten times the standard lanes. "
        "With shop betting, more players take more steps. With no scratches there is no betting, "
        "and its parameters play no part."
    )
    presets: ClassVar = {
        "Horsies": {},
        ("classroom", "Classroom race"): {"horses": "1..12", "lanes": 10, "scratches": 0},
        ("differences", "Difference race"): {"combine": "difference", "lanes": 6, "scratches": 0},
        ("shop", "Wooden shop set"): {"lanes": SHOP_LANES, "cards": "all", "betting": "shop"},
    }

    dice: str = rule(
        "2d6",
        label="Dice",
        help="The dice. They need not be alike.",
        kind=Dice(unlike=True),
        hint="Such as 2d6, d4+d8 or 2d6-d6.",
    )
    lanes: int | tuple[int, ...] = rule(
        (2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2),
        label="Lengths of the lanes",
        help="Moves that each horse needs. One number means equal lanes.",
        kind=Either(Whole(1, MAX_LANE), Wholes(1, MAX_LANE, MAX_HORSES, empty=False)),
    )
    scratches: int = rule(
        4,
        label="Scratches",
        help="Horses scratched before the race.",
        low=0,
        high=MAX_HORSES,
        hint="How many horses drop out before the race.",
    )
    scratch_by: ScratchBy = rule(
        "dice",
        label="Scratch by",
        help="dice: roll until that many different horses have come up. "
        "cards: each horse is equally likely, and the deck stays whole.",
        options={"dice": "rolling the dice", "cards": "drawing lots"},
        folded=True,
    )
    scratched: tuple[int, ...] = rule(
        (),
        label="Scratched",
        help="Horses known to be scratched, in order. If there are any, no others are made.",
        kind=Wholes(-MAX_NUMBER, MAX_NUMBER, MAX_HORSES),
    )
    players: int = rule(
        4,
        label="Players",
        help="Players. Seat 1 rolls first.",
        low=2,
        high=160,
        hint="",
        folded=True,
    )
    cards: int | Literal["all"] = rule(
        4,
        label="Cards each",
        help="Cards dealt to each player, from a deck of four cards a horse. With all, the whole "
        "deck is dealt round from seat 1, so early seats may hold one card more.",
        low=1,
        high=80,
        folded=True,
    )
    fees: tuple[int, ...] = rule(
        (),
        label="Fees",
        help="Chips paid for rolling the first, second, … scratched horse. Empty means 1, 2, 3, …",
        kind=Wholes(0, 1_000_000, MAX_HORSES),
        folded=True,
    )
    holders: Holders = rule(
        "per-card",
        label="A roller with several of its cards pays",
        help="When a scratched horse is rolled, what a roller with several of its cards pays. "
        "per-card: one fee a card. double: two fees. flat: one fee.",
        options={"per-card": "one fee for each card", "double": "two fees", "flat": "one fee"},
        folded=True,
    )
    unclaimed: Unclaimed = rule(
        "refund",
        label="If nobody holds the winner",
        help="What happens if nobody holds the winner. refund: each takes back what they paid. "
        "stays: the pot stays on the table.",
        options={"refund": "everyone is refunded", "stays": "the pot stays on the table"},
        folded=True,
    )
    combine: Combine = rule(
        "sum",
        label="The horse that moves is",
        help="How the dice name the horse that moves. difference is for two dice: the larger less "
        "the smaller, so there is a horse 0. max is the highest die.",
        options={
            "sum": "the total",
            "difference": "the difference",
            "product": "the product",
            "max": "the highest die",
        },
    )
    horses: tuple[int, ...] = rule(
        (),
        label="Horses on the board",
        help="The numbers on the board, such as 1..12. Empty means each one that can be rolled. "
        "Any other has a lane, but never moves and is never scratched.",
        kind=Wholes(-MAX_NUMBER, MAX_NUMBER, MAX_HORSES),
        folded=True,
    )
    betting: Betting = rule(
        "horsies",
        label="Betting",
        help="horsies: whoever rolls a scratched horse pays, and rolls again. shop: the dice pass "
        "on after every roll, from the first scratch; each dealt card of a horse pays once when it "
        "is scratched, and from then on whoever rolls it pays one fee.",
        options={
            "horsies": "Horsies: roll until a horse moves",
            "shop": "shop set: one roll a turn",
        },
        folded=True,
    )

    @cached_property
    def ways(self) -> dict[int, int]:
        """The ways to roll each horse that can be rolled."""
        match self.combine:
            case "sum":
                return ways(self.dice)
            case "difference":
                return ways(self.dice, lambda first, second: abs(first - second))
            case "product":
                return ways(self.dice, mul)
            case "max":
                return ways(self.dice, max)

    @cached_property
    def lane(self) -> dict[int, int]:
        """The moves that each horse on the board needs."""
        horses = self.horses or self.ways
        lanes = (self.lanes,) if isinstance(self.lanes, int) else self.lanes
        if len(lanes) == 1:
            return dict.fromkeys(horses, lanes[0])
        return dict(zip(horses, lanes, strict=True))

    @property
    def scratch_count(self) -> int:
        return len(self.scratched) or self.scratches

    @property
    def rolls_for_scratches(self) -> bool:
        match self.scratch_by:
            case "dice":
                return not self.scratched
            case "cards":
                return False

    @property
    def one_roll_a_turn(self) -> bool:
        """Whether the dice pass on even after a scratched horse is rolled."""
        return self.betting == "shop"

    @property
    def fee_scale(self) -> tuple[int, ...]:
        """The fee for each scratched horse, in the order of scratching."""
        return self.fees[: self.scratch_count] or tuple(range(1, self.scratch_count + 1))

    @property
    def deck(self) -> int:
        return SUITS * len(self.ways)

    @cached_property
    def hands(self) -> tuple[int, ...]:
        """How many cards each seat is dealt."""
        dealt = self.deck if self.cards == "all" else self.cards * self.players
        return tuple(len(range(seat, dealt, self.players)) for seat in range(self.players))

    @property
    def work(self) -> int:
        """Roughly the steps that the race takes to solve."""
        runners = Counter((ways, self.lane[horse]) for horse, ways in self.ways.items())
        return race_work(runners, self.scratch_count, known=bool(self.scratched))

    def in_force(self) -> dict[str, Any]:
        lanes, fees = tuple(self.lane.values()), self.fee_scale
        return super().in_force() | {"lanes": lanes, "scratches": self.scratch_count, "fees": fees}

    def title_in_use(self) -> str:
        """Without its scratches and betting, the game is not Horsies."""
        if self.scratch_count:
            return self.TITLE
        return "The difference race" if self.combine == "difference" else "The horse race"

    def unused(self) -> tuple[str, ...]:
        if not self.scratch_count:
            return ("scratch_by", "players", "cards", "fees", "holders", "unclaimed", "betting")
        unused = []
        if self.betting == "shop":
            unused.append("holders")
        if self.cards == "all":
            unused.append("unclaimed")
        return tuple(unused)

    def check(self) -> None:
        field = self._check_horses()
        self._check_lanes(field)
        self._check_scratches(field)
        work = self.work
        if self.scratch_count:
            self._check_deal()
        if work > MAX_WORK:
            raise InputError(
                f"These dice, lanes and scratches need about {work:,} steps, and the "
                f"limit is {MAX_WORK:,}. Shorten the lanes, scratch fewer, or name the horses in "
                "`scratched`.",
                "lanes",
            )
        if self.scratch_count and self.one_roll_a_turn:
            sets = 1 if self.scratched else self._scratch_sets
            moves = sum(self.lane[horse] for horse in self.ways)
            work += pot_work(sets, moves, sum(self.ways.values()), self.players)
            if work > MAX_WORK:
                raise InputError(
                    f"With shop betting, {self.players} players on this board need about {work:,} "
                    f"steps, and the limit is {MAX_WORK:,}. Seat fewer, or shorten the lanes.",
                    "players",
                )

    def _check_horses(self) -> str:
        """Returns a description of the field, for other messages."""
        if self.combine != "sum" and "-" in self.dice:
            raise InputError(
                "A die can be taken away only from a total. Write `dice` with + in place of the "
                "minus sign, or give `combine sum`."
            )
        sides = sides_of(self.dice)
        too_few = self.combine != "sum" and len(sides) < 2
        too_many = self.combine == "difference" and len(sides) > 2
        if too_few or too_many:
            needs = "exactly" if self.combine == "difference" else "at least"
            raise InputError(f"`combine {self.combine}` needs {needs} two dice, not {self.dice}.")
        how = "highest die" if self.combine == "max" else self.combine
        roll = self.dice if self.combine == "sum" else f"the {how} of {self.dice}"
        if self.combine == "product" and prod(sides) > MAX_PRODUCTS:
            raise InputError(f"For {roll}, there are over {MAX_HORSES} horses.", "dice")
        field = (
            f"Rolling {roll} gives {len(self.ways)} horses ({min(self.ways)} to {max(self.ways)})"
        )
        if len(self.ways) > MAX_HORSES:
            raise InputError(f"{field}, and the limit is {MAX_HORSES}.", "dice")
        if list(self.horses) != sorted(set(self.horses)):
            raise InputError("List the horses in rising order, each once.", "horses")
        missing = [horse for horse in self.ways if horse not in self.horses]
        if self.horses and missing:
            raise InputError(
                f"{field}, but `horses` lacks {', '.join(map(str, missing))}. "
                "The board needs every horse that can be rolled: leave `horses` empty to have "
                "just those."
            )
        return field

    def _check_lanes(self, field: str) -> None:
        horses = len(self.horses or self.ways)
        if isinstance(self.lanes, int) or len(self.lanes) in (1, horses):
            return
        given, last = len(self.lanes), max(self.ways)
        first = last + 1 - given
        advice = f"Give {horses}, or one number for equal lanes."
        if self.horses:
            field = f"`horses` has {horses} numbers"
        elif 0 <= first < min(self.ways):
            advice = f"For a board numbered {first} to {last}, add `horses {first}..{last}`. "
            advice += f"Or give {horses} numbers, or one for equal lanes."
        raise InputError(f"{field}, but `lanes` has {given} numbers. {advice}")

    def _check_scratches(self, field: str) -> None:
        horses, count = len(self.ways), self.scratch_count
        for horse in self.scratched:
            if horse not in self.ways:
                raise InputError(f"{field}, but `scratched` has horse {horse}.")
            if self.scratched.count(horse) > 1:
                raise InputError(f"`scratched` repeats horse {horse}. List it once.")
        if count >= horses:
            raise InputError(
                f"{field}, so {count} scratches leave no horse to race. "
                f"Scratch at most {horses - 1}.",
                "scratched" if self.scratched else "scratches",
            )
        if 0 < len(self.fees) < count:
            raise InputError(
                f"{count} scratches need {count} fees, and `fees` has {len(self.fees)}."
            )
        if not self.scratched and self._scratch_sets > MAX_SCRATCH_SETS:
            raise InputError(
                f"Scratching {count} of {horses} horses passes through {self._scratch_sets:,} sets "
                f"of horses, and the limit is {MAX_SCRATCH_SETS:,}. Scratch fewer, or name them in "
                "`scratched`.",
                "scratches",
            )

    def _check_deal(self) -> None:
        if not min(self.hands):
            raise InputError(
                f"The deck holds {self.deck} cards, too few for {self.players} players.", "players"
            )
        if sum(self.hands) > self.deck:
            raise InputError(
                f"{self.players} players with {self.cards} cards each need {sum(self.hands)} "
                f"cards, and the deck holds {self.deck}. To deal it all out, give `cards all`."
            )

    @property
    def _scratch_sets(self) -> int:
        return sum(comb(len(self.ways), count) for count in range(self.scratch_count + 1))


class Settings(Simulation):
    """The chapter's simulation, and its search for a fair board."""

    longest_lane: int = rule(
        10, help="The longest lane allowed in the search for a fair board.", low=1, high=MAX_LANE
    )
