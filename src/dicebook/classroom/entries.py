"""What one cell says: the way that a game ended, or a number of games."""

import re
from fractions import Fraction
from functools import lru_cache
from math import inf

from dicebook.classroom.counts import number_in, outcome_named, tidy, value_in, whole_count
from dicebook.classroom.reading import BLANK, NOTHING, TICK, WINNERS
from dicebook.errors import InputError, shown
from dicebook.games.outcomes import SCORES, Outcomes
from dicebook.words import Number, listing

YES = {"yes", "y", "true", "✓", "✔", "✔️", "☑", "✅"}
NO = {"no", "n", "false", "✗", "✘", "❌", "☐"}
OUT_OF = re.compile(r"(?i)(\d{1,8}) ?(?:/|out of|of) ?(\d{1,8})")
_BLANKS = {"", "-", "–", "—", "absent", "abs", "away", "n/a"}
_LISTED = re.compile(r"[,;] +")
_BAND = re.compile(r"(\d{1,9}) ?(?:(?:-|–|to) ?(\d{1,9})|\+|or more)")


class UnknownWordError(InputError):
    def __init__(self, message: str, word: str, meanings: tuple[str, ...]) -> None:
        super().__init__(message)
        self.word, self.meanings = word, (*meanings, NOTHING)  # those that it might have


def is_blank(text: str) -> bool:
    return text.lower() in _BLANKS


@lru_cache(maxsize=4096)
def endings(text: str, meaning: str, outcomes: Outcomes) -> tuple[str, ...]:
    """The outcome of the game in a cell of winners or scores. A cell may list several games."""
    said = dict(outcomes.meant).get(tidy(text) or BLANK)
    if said == NOTHING or (is_blank(text) and not said):
        return ()
    if name := _one_ending(text or BLANK, meaning, outcomes):
        return (name,)
    listed = [_one_ending(piece, meaning, outcomes) for piece in _LISTED.split(text)]
    if all(listed):
        return tuple(map(str, listed))
    _refuse_formula(text)
    known = f"an outcome ({listing(outcomes, 'or')})" if meaning != SCORES else "a score"
    raise UnknownWordError(f"{shown(text)} is not {known}.", text, outcomes.names)


@lru_cache(maxsize=4096)
def values_in(text: str, meaning: str, outcomes: Outcomes) -> tuple[Fraction, ...]:
    """The lengths or scores in a cell. A band, or a word for an outcome, gives none."""
    said = dict(outcomes.meant).get(tidy(text) or BLANK)
    if said == NOTHING or is_blank(text):
        return ()
    # A spreadsheet's 3/4 is more likely to be a date, or three out of four, than a fraction.
    values = [None if "/" in piece else value_in(piece) for piece in _LISTED.split(text)]
    if None not in values and not said:
        return tuple(value for value in values if value is not None)
    if has_endings(meaning, outcomes):
        return ()
    _refuse_formula(text)
    raise UnknownWordError(f"{shown(text)} is not one of the {meaning}: give a number.", text, ())


def has_endings(meaning: str, outcomes: Outcomes) -> bool:
    """Whether a cell that holds one game's result says how that game ended."""
    return meaning == WINNERS or (meaning == SCORES and bool(outcomes.words.bands))


@lru_cache(maxsize=4096)
def ending_in(text: str, meaning: str, outcomes: Outcomes) -> str:
    """The first of its `endings`, if it has any."""
    try:
        return next(iter(endings(text, meaning, outcomes)), "")
    except InputError:
        return ""


def _one_ending(text: str, meaning: str, outcomes: Outcomes) -> str | None:
    if name := outcome_named(text, outcomes):
        return name if name in outcomes.names else None
    number, seats = number_in(text), outcomes.words.seats
    if meaning != SCORES:
        return next((seat for place, seat in enumerate(seats, 1) if place == number), None)
    if number is not None and (number == int(number) or not outcomes.words.whole):
        scores: list[Number] = [Fraction(number)]
    elif band := _BAND.fullmatch(tidy(text)):
        scores = [float(band[1]), float(band[2] or inf)]
    else:
        return None
    names = set(map(outcomes.band_of, scores))
    return names.pop() if len(names) == 1 else None


@lru_cache(maxsize=4096)
def games_in(text: str, outcome: str, outcomes: Outcomes) -> int:
    """A number of games: in figures, as `7 out of 10`, in tally marks, or as one tick."""
    said = dict(outcomes.meant).get(tidy(text))
    if is_blank(text) or said == NOTHING or (tidy(text) in NO and said != TICK):
        return 0
    if said == TICK or tidy(text) in YES:
        return 1
    if bundles := _bundles(text):
        if 4 in bundles[:-1]:  # perhaps a five, whose cross-stroke could not be typed
            raise InputError(f"In {shown(text)}, a bundle may be four or five. Write the number.")
        return sum(bundles)
    _refuse_formula(text)
    if not is_count(text):
        raise UnknownWordError(f"{shown(text)} is not a number of games.", text, (TICK,))
    share = OUT_OF.fullmatch(text)
    return whole_count(share[1] if share else text, outcome, outcomes)


@lru_cache(maxsize=4096)
def is_count(text: str) -> bool:
    """Whether the cell is meant as a number, though it may be a faulty one."""
    is_mark = tidy(text) in YES | NO or bool(_bundles(text) or OUT_OF.fullmatch(text))
    return is_mark or text.startswith("=") or number_in(text.removesuffix("%")) is not None


@lru_cache(maxsize=4096)
def value_of(text: str) -> float | None:
    """The number that a cell shows, in figures or in marks."""
    share = OUT_OF.fullmatch(text)
    if (number := number_in(share[1] if share else text.removesuffix("%"))) is not None:
        return float(number)
    return 1 if tidy(text) in YES else sum(_bundles(text)) or None


def _bundles(text: str) -> list[int]:
    """
    >>> [_bundles(text) for text in ("||||/ ||", "卌 II", "x", "Ash")]
    [[5, 2], [5, 2], [1], []]
    """
    strokes = re.sub("[卌𝍸正]", "|||||", text)
    is_tally = re.fullmatch(r"[|Il/\\*𝍷✓ ]+|[xX ]+", strokes)
    return [len(bundle) for bundle in strokes.split()] if is_tally else []


def _refuse_formula(text: str) -> None:
    if text.startswith("="):
        raise InputError(
            f"The formula {shown(text)} has no saved value. "
            "Open the file in a spreadsheet and save it again."
        )
