"""The ways that a game can end, and the words that a class may use for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from dicebook.words import Number, ordinal

# Outcomes with these names are a win for that player, and are spoken of so.
SEATS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", *map(ordinal, range(11, 101))),
)
DRAW = "draw"
LENGTHS, SCORES = "lengths", "scores"  # the kinds of number that a class may record


class Column(NamedTuple):
    """What a sheet's reader needs to know of a `Quantity`."""

    label: str
    about: str
    solo: bool


class Vocabulary(NamedTuple):
    noun: str = "outcome"  # what a winner is: a column with this heading names winners
    synonyms: tuple[tuple[str, ...], ...] = ()  # an outcome, then its other spellings
    asked: tuple[tuple[str, str], ...] = ()  # words that mean an outcome only in a heading
    recorded: tuple[str, ...] = ("rolls", "turns")  # what else its worksheet has a class write down
    seats: tuple[str, ...] = ()  # the players in order, if each outcome is a win for one or a draw
    bands: tuple[tuple[Number, str], ...] = ()  # each outcome's lowest score, if that decides it
    scored_as: tuple[str, ...] = ()  # the game's own words for a score
    whole: bool = True  # whether every score is a whole number


WON_OR_LOST = Vocabulary(
    synonyms=(
        ("won", "w", "win", "wins", "winning"),
        ("lost", "l", "lose", "loses", "loss", "losses", "losing"),
    ),
)


def _seat(number: int, name: str) -> tuple[str, ...]:
    place = ordinal(number)
    return name, place, f"{name} player", f"{place} player", f"player {number}", f"p{number}"


def by_seat(players: int) -> Vocabulary:
    seats = SEATS[:players]
    draws = DRAW, "draws", "drawn", "drew", "tie", "ties", "tied"
    return Vocabulary(synonyms=(*(_seat(*s) for s in enumerate(seats, 1)), draws), seats=seats)


def likeliest(chances: dict[str, Fraction], most: int) -> dict[str, Fraction]:
    """No more than so many, still in their order."""
    kept = set(sorted(chances, key=lambda name: -chances[name])[:most])
    return {name: chance for name, chance in chances.items() if name in kept}


@dataclass(frozen=True)
class Outcomes:
    names: tuple[str, ...]
    words: Vocabulary
    columns: tuple[tuple[str, Column], ...] = ()  # of lengths and of scores, if it has them
    settings: tuple[str, ...] = ()  # the labels of its rules, which may head a column too
    meant: tuple[tuple[str, str], ...] = ()  # a class's own words, each with its outcome

    @cached_property
    def numbered(self) -> bool:
        """Whether they are known by number, and so could be mistaken for counts."""
        return all(name.removeprefix("-").isdecimal() for name in self.names)

    def spoken(self, name: str) -> str:
        """`fox`, or `horse 7`."""
        return f"{self.words.noun} {name}" if self.numbered else name

    def band_of(self, score: Number) -> str | None:
        return next((name for lowest, name in self.words.bands[::-1] if lowest <= score), None)

    def __hash__(self) -> int:
        return hash(self.names)  # quick, since a cache is asked about each cell of a file

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)
