"""What is measured, and what it is held to.

To add a measurement, write a function in `with_dicebook.py` and list it in `BUDGETS`.
"""

from typing import NamedTuple

from benchmarks.boards import tangled, tiled
from dicebook.games.listed import GAMES

OURS = "dicebook"
BIG = "big_games"  # ours too, for the functions in `with_big_games.py`
PEERS = ("Storm", "icepool")


class Contest(NamedTuple):
    """A function that each peer also has, and how many times faster ours should be."""

    title: str
    function: str
    args: tuple[object, ...]
    target: float | None
    peers: tuple[str, ...] = PEERS
    places: int | None = None  # if the answers are not exact, how close each must be to the truth
    ours: str = OURS


class Twice(NamedTuple):
    """A game that is written as a `step`, and again as a `Game`."""

    title: str
    function: str
    args: tuple[object, ...]


class Budget(NamedTuple):
    """A function of ours alone, and the most that it should take."""

    title: str
    function: str
    args: tuple[object, ...]
    seconds: float
    megabytes: float | None = None
    ours: str = OURS


class Pages(NamedTuple):
    """A command that writes pages, and the most seconds that it should take on two cores."""

    args: tuple[str, ...]
    seconds: float


class Growth(NamedTuple):
    """A function of ours at two sizes, about ten times the states apart."""

    title: str
    function: str
    small: tuple[object, ...]
    large: tuple[object, ...]


def beside_sound(
    title: str, function: str, args: tuple[object, ...], target: float | None = None
) -> Contest:
    """A game in `games/`, beside Storm's floats."""
    return Contest(
        f"{title}, beside Storm's sound mode", function, args, target, ("Storm",), 10, BIG
    )


DUEL = "Two-player Chutes and Ladders, 10 places"
YAHTZEE = "Yahtzee's six upper boxes, exactly"
CARDS = "Turning over 12 cards, 10 places"
BEARING_OFF = "Bearing off 12 checkers, 10 places"

# icepool has no way to choose a move. Storm would need the race's 3.6 million states.
CONTESTS = {
    "chase": Contest("Chase, head start 210, home 360", "chase", (210, 360), 4),
    "tiled": Contest("Chutes and Ladders, tiled to 1,000 squares", "ladders", (tiled(1000),), 4),
    "tangled": Contest("1,000 squares, 190 long jumps", "ladders", (tangled(),), 20),
    "grid": Contest("A walk on a 40 × 40 grid", "grid", (40,), 12, ("Storm",)),
    "ruin": Contest("Gambler's ruin at 18:19, 10,000 states", "ruin", (10_000,), 3, ("Storm",)),
    "duel": beside_sound(DUEL, "chutes", (10,), 0.3),
    "lcr": beside_sound(
        "Left Center Right for five, 10 places", "left_center_right", (5, 10), 0.25
    ),
    "yahtzee": beside_sound(YAHTZEE, "yahtzee", (6,)),
    "cards": beside_sound(CARDS, "cards", (6, 10)),
    "bearing-off": beside_sound(BEARING_OFF, "bearing_off", (2, 10)),
    "seats": Contest(f"{DUEL}, by `solve`", "solve_duel", (tiled(100), 10), 1, ("Storm",), 10),
    "optimise": Contest("Shut the Box, 12 tiles, by `optimise`", "box", (12, 6), 3, ("Storm",)),
    "box": Contest("Shut the Box, 12 tiles, by `solve`", "solve_box", (12, 6), 30, ("Storm",)),
    "race": Contest("Horsies without scratches, by `solve`", "race", (), 300, ("icepool",)),
}

MOST_FOR_A_GAME = 1.5  # times as long as the step
TWICE = {
    "game-chase": Twice("Chase, head start 210, home 360", "chase", (210, 360)),
    "game-tiled": Twice("Chutes and Ladders, tiled to 1,000 squares", "ladders", (tiled(1000),)),
    "game-box": Twice("Shut the Box, 12 tiles", "box", (12, 6)),
    "game-pig": Twice("Pig alone, to 100 in 10 turns", "solitaire_pig", (100, 10)),
}

BUDGETS = {
    "pot": Budget("Horsies with scratches and the pot", "pot", (), 0.2),
    "duel-alone": Budget(DUEL, "chutes", (10,), 1.5, ours=BIG),
    "yahtzee-alone": Budget(YAHTZEE, "yahtzee", (6,), 15, ours=BIG),
    "cards-alone": Budget(CARDS, "cards", (6, 10), 3, ours=BIG),
    "bearing-off-alone": Budget(BEARING_OFF, "bearing_off", (2, 10), 5, ours=BIG),
    "ur": Budget("The Royal Game of Ur, two pieces each, 10 places", "ur", (2, 10), 3, ours=BIG),
    "ur-three": Budget("The same with three pieces", "ur", (3, 10), 60, ours=BIG),
    "six-seats": Budget("Six-player Chutes and Ladders", "solve_duel", (tiled(100), 10, 6), 0.5),
    "pig": Budget(
        "Two-player Pig to 100, 10 places, as a plain `Game`", "pig", (100, 10), 25, 1000, BIG
    ),
    "solve-pig": Budget(
        "Two-player Pig to 100, 10 places, by `solve`", "solve_pig", ("d6",), 5, 150
    ),
    "two-dice-pig": Budget("The same with two dice", "solve_pig", ("2d6",), 30, 150),
    "placing": Budget("The quickest placing of 12 counters", "quickest_placing", (12,), 5),
    "big-box": Budget("Shut the Box, 16 tiles, 2d8", "solve_box", (16, 8), 10, 200),
} | {
    f"{game}:{name}": Budget(f"`{game} --preset {name}`", "preset", (game, name), 2, 200)
    for game in GAMES
    for name in GAMES[game].rules.named_presets
}

PAGES = {
    "book": Pages(("build",), 90),
    "rerun-fox": Pages(("run", "fox-and-numbat"), 20),
    "rerun-horsies": Pages(("run", "horsies"), 20),
    "rerun-box": Pages(("run", "shut-the-box"), 20),
    "rerun-pig": Pages(("run", "pig"), 20),
    "rerun-craps": Pages(("run", "benchmarks/craps.py"), 20),
    "rerun-farkle": Pages(("run", "benchmarks/games/farkle.py"), 20),
    "papers": Pages(("run", "coursework", "--each", "benchmarks/class.csv"), 60),
}

GROWTHS = {
    "grow-chase": Growth("Chase, home 360 → 1,138", "chase", (210, 360), (664, 1138)),
    "grow-tiled": Growth(
        "Tiled, 1,000 → 10,000 squares", "ladders", (tiled(1000),), (tiled(10000),)
    ),
    "grow-tangled": Growth("Tangled, 100 → 1,000 squares", "ladders", (tangled(10),), (tangled(),)),
    "grow-ruin": Growth("Gambler's ruin, 1,000 → 10,000", "ruin", (1_000,), (10_000,)),
    "grow-optimise": Growth("`optimise`, 12 tiles → 15 with 2d8", "box", (12, 6), (15, 8)),
}
