"""The parameters of the pages that are not a game's own chapter."""

from collections.abc import Mapping
from typing import Any

from dicebook.games import horsies, shut_the_box
from dicebook.games.coursework import Coursework
from dicebook.games.declared import rule
from dicebook.games.horsies.rules import MAX_LANE, SHOP_LANES
from dicebook.games.kinds import ANY_DIE, Either, Whole, Wholes
from dicebook.games.parameters import Parameters
from dicebook.games.snakes_and_ladders.rules import SnakesRules
from dicebook.games.snakes_and_ladders.track import CHUTES_AND_LADDERS, MAX_SQUARES, Jumps, Landing

MAX_TRACK = 100


class ClassroomRace(Parameters):
    TITLE = "The classroom horse race"

    track: int = rule(10, help="Squares in each lane of the race on totals.", low=1, high=MAX_TRACK)
    difference_track: int = rule(
        6, help="Squares in each lane of the race on differences.", low=1, high=MAX_TRACK
    )
    longest_lane: int = rule(
        20, help="The longest lane allowed in the search for fair boards.", low=1, high=MAX_LANE
    )

    @property
    def totals(self) -> horsies.Rules:
        return horsies.Rules.read({"preset": "classroom", "lanes": self.track})

    @property
    def differences(self) -> horsies.Rules:
        return horsies.Rules.read({"preset": "differences", "lanes": self.difference_track})


class ShopSets(Parameters):
    TITLE = "Shop-bought horse races and Shut the Box"

    lanes: int | tuple[int, ...] = rule(
        SHOP_LANES,
        help="Moves that horses 2 to 12 need. One number means equal lanes.",
        kind=Either(Whole(1, MAX_LANE), Wholes(1, MAX_LANE, 11, empty=False)),
    )
    players: int = rule(4, help="Players in the horse race.", low=2, high=44)
    one_die: shut_the_box.rules.OneDie = rule(
        "never", help="When one die is thrown on the boxes with one row, as in Shut the Box."
    )

    def race(self, players: int) -> horsies.Rules:
        return horsies.Rules.read({"preset": "shop", "lanes": self.lanes, "players": players})

    def check(self) -> None:
        self.race(self.players)


class Board(Parameters):
    """A board. The defaults are those of Chutes and Ladders."""

    TITLE = "The board in “Solve your own game”"
    LIMITS = SnakesRules.LIMITS

    squares: int = rule(100, help="The last square. Play starts on 0.", low=2, high=MAX_SQUARES)
    jumps: Jumps = rule(
        CHUTES_AND_LADDERS, help="Snakes and ladders, as from:to. A turn takes one at most."
    )
    die: tuple[int, ...] = rule((1, 2, 3, 4, 5, 6), help="Equally likely faces.", kind=ANY_DIE)
    landing: Landing = rule(
        "exact",
        help="exact: too high a roll is wasted. overshoot: it finishes. "
        "bounce: the excess is walked back, no further than the start.",
    )

    def check(self) -> None:
        SnakesRules(**vars(self))


class Pig(Parameters):
    TITLE = "Pig for two players"
    LIMITS = "The code on the page goes no further than a target of 30."

    target: int = rule(50, help="The score that wins.", low=5, high=100)


PAGES: dict[str, type[Parameters]] = {
    "your-own-game": Board,
    "your-own-game-2": Pig,
    "classroom-race": ClassroomRace,
    "shop-sets": ShopSets,
    "coursework": Coursework.Rules,
}


# A lesson on a preset, and not on a whole game: its name, the game and the preset.
LESSONS = {
    "classroom-race": ("horsies", "classroom"),
    "difference-race": ("horsies", "differences"),
}


def own_presets(values: Mapping[str, Mapping[str, Any]]) -> dict[tuple[str, str], Parameters]:
    """The presets that have pages of their own, as an edition with these values plays them."""
    races = ClassroomRace.read(values.get("classroom-race", {}))
    shop = ShopSets.read(values.get("shop-sets", {}))
    return {
        ("horsies", "classroom"): races.totals,
        ("horsies", "differences"): races.differences,
        ("horsies", "shop"): shop.race(shop.players),
    }
