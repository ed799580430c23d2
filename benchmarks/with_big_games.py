"""The games in `games/`. They are apart so that scipy adds nothing to other workloads' memory."""

# The engine imports these when it first needs them, and times are without imports.
import scipy.sparse.csgraph  # noqa: F401
import scipy.sparse.linalg  # noqa: F401

from benchmarks.games.bearing_off import BearingOff
from benchmarks.games.cards import TurningCards
from benchmarks.games.chutes import ChutesForTwo
from benchmarks.games.lcr import LeftCenterRight
from benchmarks.games.pig import TwoPlayerPig
from benchmarks.games.ur import RoyalGameOfUr
from benchmarks.games.yahtzee import UpperYahtzee
from benchmarks.measure import Answer


def yahtzee(boxes: int) -> Answer:
    return Answer(UpperYahtzee(boxes=boxes).solve(exact=True).value)


def cards(sides: int, places: int) -> Answer:
    return Answer(TurningCards(sides=sides).solve(places=places).value)


def bearing_off(checkers: int, places: int) -> Answer:
    return Answer(BearingOff(checkers=checkers).solve(places=places).value)


def ur(pieces: int, places: int) -> Answer:
    return Answer(RoyalGameOfUr(pieces=pieces).solve(places=places).value)


def pig(target: int, places: int) -> Answer:
    return Answer(TwoPlayerPig(target=target).solve(places=places).value)


def chutes(places: int) -> Answer:
    return Answer(ChutesForTwo().solve(places=places).outcomes["first"])


def left_center_right(players: int, places: int) -> Answer:
    return Answer(LeftCenterRight(players=players).solve(places=places).outcomes["first"])
