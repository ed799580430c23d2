"""What a game supplies for its handouts."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from dicebook.svg import Drawing
from dicebook.words import Number

PLAY_MINUTES = 15
SECONDS_A_ROLL = 4  # an allowance for rolling, reading the dice and moving
FEWEST_GAMES = 2


class Question(NamedTuple):
    ask: str
    answer: str
    teaching: str = ""  # what the lesson plan says to do with it


class Record(NamedTuple):
    """The rows of the tables that a group fills in: game by game, and then pooled."""

    games: int
    rows: tuple[str, ...]
    pooled: tuple[str, ...] = ("Our group", "Whole class", "Class share (%)")
    advice: str = ""


class Sheet(NamedTuple):
    boards: list[Drawing]  # the same board in several shapes; the one that prints largest is used
    record: Record
    predict: list[Question]
    explain: list[Question]  # the first is about pooling
    rolls: tuple[tuple[str, ...], ...] = ()  # a grid to fill in, with its headings
    card: Callable[[], dict[str, Any]] | None = None  # a search, so made only when it is wanted
    states_rules: bool = False  # on the worksheet, as well as on the board
    proof: tuple[str, ...] = ()  # its steps
    lacking: Mapping[str, str] = {}  # why a kind of handout was not made


def games_in_time(mean_rolls: Number, most: int) -> int:
    """How many games a group should be set."""
    return max(FEWEST_GAMES, min(most, int(PLAY_MINUTES * 60 / SECONDS_A_ROLL / mean_rolls)))


def is_foregone(chances: Mapping[str, Fraction]) -> bool:
    """Whether all the games that end, end the same way."""
    return sum(chance > 0 for chance in chances.values()) < 2


def pooling(chances: Mapping[str, Fraction]) -> Question:
    if is_foregone(chances):
        return Question(
            "Did every group get the same result? Could playing alone prove that it must be so?",
            "No number of games could: a rare result might still be waiting. It takes an argument "
            "from the rules.",
            "Ask whether more games could ever prove it",
        )
    return closer_to("the true chance", "share")


def closer_to(truth: str, found: str, more: str = "") -> Question:
    return Question(
        f"Which should be closer to {truth}: your group's {found}, or the class's? Why?",
        "Usually the class's. Luck evens out over more games: four times as many games halves the "
        f"typical error. A single group can still be closer by luck.{more}",
        "Ask why the groups differ",
    )
