"""A file with a reading of it, as `pool/reading.js` shows them, and the teacher's corrections."""

from functools import lru_cache
from typing import Any

from dicebook.classroom.counting import Counting
from dicebook.classroom.entries import UnknownWordError, is_count
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.proposals import propose
from dicebook.classroom.ranges import Range, address
from dicebook.classroom.reader.cells import Sheet, letters
from dicebook.classroom.reading import PLAYED, TIMES, Reading, meanings, range_meant, word_meant
from dicebook.classroom.results import described, in_words, sentence
from dicebook.errors import InputError
from dicebook.games.outcomes import Outcomes

LINES, COLUMNS, CHARACTERS = 300, 60, 60  # the most that are shown

Message = dict[str, Any]


def marked(request: Message, sheets: list[Sheet], of: Outcomes) -> tuple[Message, Counting | None]:
    """Each of the request's `edits` is a range with its meaning, or a line or column to add."""
    reading, unchanging = _proposed(tuple(sheets), of)
    shown, counting = dict(unchanging), None
    try:
        if given := request.get("reading"):
            ranges = Reading.of(given["cells"], sheets, of).ranges
            reading = Reading(ranges, tuple(word_meant(text, of) for text in given["meanings"]))
        for edit in request.get("edits", ()):
            if "=" in edit:
                reading = reading.with_range(*range_meant(edit, sheets, of))
            else:
                reading = _extended(reading, Range.read(edit, sheets), sheets)
    except InputError as error:
        shown["refusal"] = str(error)
    try:
        counting = Counting(reading, sheets, of)
        shown |= _offered(counting)
    except InputError as error:
        shown |= {"problem": str(error), "reading": _spelt(reading, sheets)}
        if isinstance(error, UnknownWordError):
            shown["answers"] = [(in_words(m, of), f"{error.word}={m}") for m in error.meanings]
    shown["ranges"] = reading.ranges
    # What was accepted is the sentence, since other rules may count the same cells otherwise.
    is_accepted = shown.get("sentence") and shown["sentence"] == request.get("accepted")
    return shown, counting if is_accepted else None


@lru_cache(maxsize=1)
def _proposed(file: tuple[Sheet, ...], outcomes: Outcomes) -> tuple[Reading, Message]:
    """The likeliest reading, and all that the page shows which no correction changes."""
    sheets = list(file)
    likely, doubts = propose(Amendments(sheets, outcomes))
    return likely[0].reading if likely else Reading(), {
        "doubts": doubts,
        "likely": list(map(_offered, likely)),
        "meanings": list(meanings(outcomes).items()),
        "tabs": [_tab(tab, sheets) for tab, sheet in enumerate(sheets) if sheet.rows],
    }


def _offered(counting: Counting) -> Message:
    reading = _spelt(counting.reading, counting.sheets)
    return {"sentence": sentence(counting), "how": described(counting), "reading": reading}


def _spelt(reading: Reading, sheets: list[Sheet]) -> Message:
    return {"cells": reading.cells(sheets), "meanings": reading.meanings()}


def _extended(reading: Reading, strip: Range, sheets: list[Sheet]) -> Reading:
    """With one more line or column, read as the nearest of the others is."""
    ends = ("top", "bottom") if strip.top == strip.bottom else ("left", "right")
    at, rows = getattr(strip, ends[0]), sheets[strip.tab].rows
    places: dict[int, list[tuple[Range, str]]] = {}
    for part, meaning in reading.ranges:
        is_heading = meaning == PLAYED and not is_count(rows.get(part.top, {}).get(part.left, "0"))
        first, last = (getattr(part, end) for end in ends)
        for place in range(first, last + 1) if part.tab == strip.tab and not is_heading else ():
            places.setdefault(place, []).append((part, meaning))
    counts = [place for place in places if TIMES in dict(places[place]).values()]
    for part, meaning in places.get(
        min(counts or places, key=lambda n: abs(n - at), default=0), []
    ):
        reading = reading.with_range(part._replace(**dict.fromkeys(ends, at)), meaning)
    return reading


def _tab(tab: int, sheets: list[Sheet]) -> Message:
    sheet = sheets[tab]
    lines, columns = sheet.lines[:LINES], sheet.columns[:COLUMNS]
    return {
        "tab": tab,
        "name": sheet.name,
        "suffix": address("", tab, sheets),
        "columns": [(column, letters(column)) for column in columns],
        "rows": [(n, [sheet.rows[n].get(c, "")[:CHARACTERS] for c in columns]) for n in lines],
        "size": (len(sheet.lines), len(sheet.columns)),
    }
