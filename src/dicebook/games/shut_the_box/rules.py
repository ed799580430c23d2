"""The rules of Shut the Box. With two rows, a back tile is written as minus its number."""

from functools import cached_property
from math import comb
from typing import ClassVar, Literal

from dicebook.dice import sides_of
from dicebook.errors import InputError
from dicebook.games.declared import rule
from dicebook.games.kinds import Dice, Either, Whole, Wholes
from dicebook.games.parameters import Parameters

MAX_TILES = 20
MAX_FACES = 5_000  # different ways for the dice to fall, where each die counts
MAX_WORK = 150_000_000  # positions × (moves + rolls) × the size of the numbers
BITS_A_STEP = 400  # numbers of this length make each step take twice as long

Tiles = tuple[int, ...]
Roll = int | tuple[int, ...]  # the total; or, where each die counts, the faces in rising order

OneDie = Literal["never", "low-total", "low-total-optional", "high-shut", "high-shut-forced"]
Goal = Literal["win", "sum", "count", "digits"]
Shut = Literal["total", "one-tile"]


def total_of(roll: Roll) -> int:
    return roll if isinstance(roll, int) else sum(roll)


class Rules(Parameters):
    """The box, the dice and what the player is trying to do."""

    TITLE = "Shut the Box"
    LIMITS = (
        "Each tile doubles the positions, or with two rows trebles them. The work of trying every "
        f"move in each may be at most an estimated {MAX_WORK:,} steps, which allows 20 tiles with "
        "2d6, 18 with 2d9, or two rows of 12. Where each die counts, the dice may fall in "
        f"{MAX_FACES:,} different ways."
    )
    presets: ClassVar = {
        "Nine tiles": {},
        ("blog", "The blog's game"): {"win_total": 3},
        ("pub", "Pub rules"): {"one_die": "high-shut"},
        ("ten", "Ten tiles"): {"tiles": 10},
        ("twelve", "Twelve tiles"): {"tiles": 12},
        ("thai", "Thai box"): {"shut": "one-tile"},
        "Two rows": {"rows": 2, "one_die": "low-total-optional"},
    }

    tiles: int | Tiles = rule(
        9,
        label="Tiles",
        help="Tiles 1 to n, or a list of the tiles open at the start: 6 is six tiles, [6] is one.",
        kind=Either(Whole(1, MAX_TILES), Wholes(1, 100, MAX_TILES, empty=False)),
    )
    dice: str = rule("2d6", label="Dice", help="The dice that you roll.", kind=Dice(), folded=True)
    win_total: int = rule(
        0,
        label="Winning total",
        help="The game is won, with score 0, once the open tiles total this or less.",
        low=0,
        high=2_000,
    )
    one_die: OneDie = rule(
        "never",
        label="Throw one die",
        help="When to throw one die. low-total: whenever the tiles in view total at most its top "
        "face. low-total-optional: then, if the player likes. high-shut: if the player likes, once "
        "no tile above that face is in view. high-shut-forced: always, once none is.",
        options={
            "never": "never",
            "low-total": "once the tiles total {sides} or less",
            "low-total-optional": "if you like, at a total of {sides} or less",
            "high-shut": "if you like, once {high} shut",
            "high-shut-forced": "once {high} shut",
        },
    )
    max_tiles: int | None = rule(
        None,
        label="Most tiles a move",
        help="The most tiles shut in one move.",
        low=1,
        high=MAX_TILES,
        hint="",
        folded=True,
    )
    goal: Goal = rule(
        "win",
        label="Play for",
        help="win: the highest chance of winning. Or the lowest mean score, scored as the sum, the "
        "count or the digits of the open tiles (1, 2 and 5 score 125).",
        options={
            "win": "shutting the box",
            "sum": "a low sum of open tiles",
            "count": "few open tiles",
            "digits": "a low number, read from the open tiles",
        },
        folded=True,
    )
    rows: int = rule(
        1,
        label="Rows",
        help="With 2, the same tiles stand behind in reverse order. A back tile can be shut once "
        "the one in front is, even in the same move. The sum counts front tiles twice.",
        low=1,
        high=2,
        folded=True,
    )
    shut: Shut = rule(
        "total",
        label="A move shuts",
        help="total: tiles that add up to the roll. one-tile, the Thai game: one tile, which "
        "matches any one die or the total.",
        options={
            "total": "tiles that add up to the roll",
            "one-tile": "one tile (either die, or the total)",
        },
        folded=True,
    )
    unlucky: tuple[int, ...] = rule(
        (),
        label="Unlucky totals",
        help="Totals that end the game at once, as if there were no move.",
        kind=Wholes(1, 1_000, 1_000),
        folded=True,
    )

    @cached_property
    def box(self) -> Tiles:
        """The numbers on a row of tiles, in rising order."""
        if isinstance(self.tiles, int):
            return tuple(range(1, self.tiles + 1))
        return tuple(sorted(self.tiles))

    @cached_property
    def behind(self) -> dict[int, int]:
        """The back tile that each front tile hides."""
        if self.rows == 1:
            return {}
        return {front: -back for front, back in zip(self.box, reversed(self.box), strict=True)}

    @cached_property
    def all_tiles(self) -> Tiles:
        """Everything open at the start, by rising number."""
        return tuple(
            sorted((*self.box, *self.behind.values()), key=lambda tile: (abs(tile), -tile))
        )

    @cached_property
    def sides(self) -> int:
        return sides_of(self.dice)[0]

    @cached_property
    def top_roll(self) -> int:
        return sum(sides_of(self.dice))

    @property
    def single_die(self) -> str:
        return f"1d{self.sides}"

    @property
    def plays_to_win(self) -> bool:
        """Rather than for a low score."""
        return self.goal == "win"

    @property
    def each_die_counts(self) -> bool:
        """Whether a roll is its faces, and not just their total."""
        match self.shut:
            case "total":
                return False
            case "one-tile":
                return True

    @property
    def most_tiles_a_move(self) -> int:
        if self.each_die_counts:
            return 1
        return self.max_tiles or len(self.all_tiles)

    @property
    def has_one_die_rule(self) -> bool:
        return self.one_die != "never"

    @property
    def chooses_dice(self) -> bool:
        match self.one_die:
            case "low-total-optional" | "high-shut":
                return True
            case "never" | "low-total" | "high-shut-forced":
                return False

    def shut_with(self, tile: int) -> set[int]:
        """A back tile cannot be shut while the one in front of it is open."""
        return {tile, *(front for front, back in self.behind.items() if back == tile)}

    def opened_with(self, tile: int) -> set[int]:
        return {tile, self.behind.get(tile, tile)}

    def label_words(self) -> dict[str, object]:
        high = [str(tile) for tile in self.box if tile > self.sides]
        if self.rows == 2 or not 0 < len(high) <= 4:
            words = f"the tiles above {self.sides} are"
        elif len(high) == 1:
            words = f"{high[0]} is"
        else:
            words = f"{', '.join(high[:-1])} and {high[-1]} are"
        return {"sides": self.sides, "high": words}

    def check(self) -> None:
        if "-" in self.dice:
            raise InputError(
                "No die may be taken away in Shut the Box, since tiles cannot make a total of 0 or "
                "less. Give `dice` that are all added, such as 2d6."
            )
        for tile in self.box:
            if self.box.count(tile) > 1:
                raise InputError(
                    f"`tiles` repeats {tile}. List each tile once; for a box with two of each, "
                    "give `rows 2`."
                )
        if self.rows == 2 and self.goal == "digits":
            raise InputError(
                "`goal digits` reads one row of tiles, so it cannot go with `rows 2`. "
                "Change one of them."
            )
        if self.each_die_counts and self.max_tiles not in (None, 1):
            raise InputError(
                f"`max_tiles {self.max_tiles}` cannot go with `shut one-tile`. Change one of them."
            )
        for total in self.unlucky:
            if total > self.top_roll:
                raise InputError(
                    f"`unlucky` has {total}, but a roll can be {self.top_roll} at most."
                )
        if (work := self._work()) > MAX_WORK:
            raise InputError(
                f"{len(self.all_tiles)} tiles with {self.dice} need about {work:,} steps to solve, "
                f"and the limit is {MAX_WORK:,}. Use fewer tiles or smaller dice.",
                "tiles",
            )

    def _work(self) -> int:
        dice = len(sides_of(self.dice))
        if self.each_die_counts:
            rolls = comb(self.sides + dice - 1, dice)
            if rolls > MAX_FACES:
                raise InputError(
                    f"With `shut one-tile`, each die counts. {self.dice} can fall in {rolls:,} "
                    f"ways, and the limit is {MAX_FACES:,}.",
                    "dice",
                )
            each = rolls * (dice + 2) * self.rows
        else:
            moves = {(0, 0): 1}  # how many sets of tiles there are of each total and size
            for tile in map(abs, self.all_tiles):
                for (total, size), number in list(moves.items()):
                    if total + tile <= self.top_roll and size != self.max_tiles:
                        grown = (total + tile, size + 1)
                        moves[grown] = moves.get(grown, 0) + number
            # With two rows, most of those sets are ruled out without being tried.
            each = sum(moves.values()) // self.rows**2 + self.top_roll
        work: int = (self.rows + 1) ** len(self.box) * each
        bits: int = len(self.all_tiles) * (self.sides**dice).bit_length()
        if not self.plays_to_win:
            bits *= 2  # each number holds the score as well as the wins
        return work + work * bits // BITS_A_STEP


def measure(rules: Rules) -> str:
    """What the goal's value is called."""
    return "chance of winning" if rules.plays_to_win else "mean score"
