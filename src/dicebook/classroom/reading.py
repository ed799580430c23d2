"""A reading of a file: ranges of cells with their meanings, and what its own words stand for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from dicebook.classroom.counts import outcome_named, tidy
from dicebook.classroom.ranges import RANGE, Range, address
from dicebook.classroom.reader.cells import Sheet
from dicebook.errors import InputError, pick, plain_name, shown
from dicebook.games.outcomes import SCORES, Outcomes
from dicebook.games.parameters import quoted
from dicebook.words import listing

WINNERS, PLAYED, TIMES = "winners", "played", "times"
POINTS, POINTS_ACROSS = "points", "points-across"
NOTHING, TICK, BLANK = "nothing", "tick", "blank"  # for words: no game, one game, an empty cell

_ONE = re.compile(r"(?s)(.+?=.+?)(?:[,;] *(?=[^=]+=)|$)")  # of several ranges with their meanings

Words = tuple[tuple[str, str], ...]  # each with its meaning


def meanings(outcomes: Outcomes) -> dict[str, str]:
    """What a range may hold in this game, each with the words for it."""
    found = {WINNERS: "how each game ended"}
    if outcomes.words.bands:
        found[SCORES] = "each game's score"
    found |= {kind: column.about for kind, column in outcomes.columns if kind not in found}
    if outcomes.words.seats:
        found[POINTS] = "the players' points, with a row for each game"
        found[POINTS_ACROSS] = "the players' points, with a column for each game"
    others = {PLAYED: "numbers of games played", TIMES: "how often each result came up"}
    counts = {name: f"counts for {outcomes.spoken(name)}" for name in outcomes}
    return counts | found | others


@dataclass(frozen=True)
class Reading:
    ranges: tuple[tuple[Range, str], ...] = ()  # no two share a cell
    words: Words = ()

    @classmethod
    def of(cls, cells: Iterable[str], sheets: list[Sheet], outcomes: Outcomes) -> Self:
        """From texts such as `B2:B9=won, C2:C9=lost`. A range takes its cells from earlier ones."""
        reading = cls()
        for text in (piece for each in cells for piece in _ONE.findall(each) or [each]):
            reading = reading.with_range(*range_meant(text, sheets, outcomes))
        return reading

    def without(self, gone: Range) -> Self:
        kept = ((piece, meaning) for part, meaning in self.ranges for piece in part.without(gone))
        return replace(self, ranges=tuple(kept))

    def with_range(self, new: Range, meaning: str) -> Self:
        rest = self.without(new)
        for part, known in rest.ranges:
            if known == meaning and (both := part.joined(new)):
                return rest.with_range(both, meaning)
        return replace(self, ranges=rest.ranges + ((new, meaning),) * (meaning != NOTHING))

    def cells(self, sheets: list[Sheet]) -> list[str]:
        return [f"{address(part, part.tab, sheets)}={meaning}" for part, meaning in self.ranges]

    def meanings(self) -> list[str]:
        return [f"{word}={meaning}" for word, meaning in self.words]

    def options(self, sheets: list[Sheet]) -> str:
        """To paste into a command."""
        cells = [f"--cells {quoted(text)}" for text in self.cells(sheets)]
        return " ".join([*cells, *(f"--as {quoted(text)}" for text in self.meanings())])


def how_to_give(sheets: list[Sheet], outcomes: Outcomes) -> str:
    kind = WINNERS if len(outcomes) > 1 else outcomes.columns[0][0]
    example = quoted(f"{address('B2:K13', 0, sheets)}={kind}")
    kinds = listing((kind for kind in meanings(outcomes) if kind not in outcomes), "or")
    return (
        f"To choose the cells yourself, give each range a meaning, as in --cells {example}.\n"
        f"A meaning is {kinds}; or an outcome such as {outcomes.names[0]}, for counts of it."
    )


def range_meant(text: str, sheets: list[Sheet], outcomes: Outcomes) -> tuple[Range, str]:
    # A sheet's name, or an outcome's, may have an = of its own.
    signs = [at for at, sign in enumerate(text) if sign == "=" and RANGE.fullmatch(text[:at])]
    if not signs:
        example = f"B2:B13={outcomes.names[0]}"
        raise InputError(f"Give a range and its meaning, as in {example}, not {shown(text)}.")
    cells, meaning = text[: signs[-1]], text[signs[-1] + 1 :]
    return Range.read(cells, sheets), _meaning(meaning, [*meanings(outcomes), NOTHING], outcomes)


def word_meant(text: str, outcomes: Outcomes, more: Iterable[str] = ()) -> tuple[str, str]:
    """From a text such as `Renard=fox`."""
    word, _, meaning = (part.strip() for part in text.rpartition("="))
    if not (word and meaning):
        example = f"Word={outcomes.names[-1]}"
        raise InputError(f"Give a word and its meaning, as in {example}, not {shown(text)}.")
    return word, _meaning(meaning, [*outcomes, NOTHING, TICK, *more], outcomes)


def knowing(words: Words, outcomes: Outcomes) -> Outcomes:
    """The outcomes, with these words for them."""
    meant = dict(outcomes.meant)
    for word, meaning in words:
        if (known := meant.setdefault(tidy(word), meaning)) != meaning:
            raise InputError(f"{shown(word)} cannot mean both {known} and {meaning}.")
    return replace(outcomes, meant=tuple(meant.items()))


def _meaning(text: str, allowed: list[str], outcomes: Outcomes) -> str:
    named = None if plain_name(text) in allowed else outcome_named(text, outcomes)
    return named or pick(text, allowed, "meaning")
