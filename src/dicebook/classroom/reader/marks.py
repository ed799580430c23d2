"""What cells hold besides plain counts: ticks, yes and no, tally marks, numbering and totals."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from dicebook.classroom.reader.cells import Row
from dicebook.classroom.reader.headings import is_total_of_games, out_of, outcome_headed
from dicebook.classroom.reader.parts import Strip
from dicebook.errors import InputError, shown
from dicebook.explain.counts import number_in, outcome_named, tidy, whole_count
from dicebook.games.outcomes import Outcomes

_YES = {"yes", "y", "true", "✓", "✔", "✔️", "☑", "✅"}
_NO = {"no", "n", "false", "✗", "✘", "❌", "☐"}
_NOTHING = {"", "-", "–", "—"}
_ABSENT = {"absent", "abs", "away", "n/a", "not played"}


def ticks(cells: Collection[str]) -> dict[str, bool]:
    """What each word for yes or no means among these cells. An x is a cross only beside ticks."""
    ticked = any(tidy(cell) in _YES for cell in cells)
    return dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False) | {"x": not ticked}


def answers_in(heading: str, cells: Collection[str], outcomes: Outcomes) -> dict[str, str]:
    """The outcome that each answer stands for, if these are answers to "Did you win?"."""
    if len(outcomes) != 2 or len(heading) < 2 or out_of(heading):
        return {}
    yes = outcome_headed(heading, outcomes)
    if not yes:
        return {}
    said = [_answer(cell) for cell in cells]
    if "f" in said:  # so N is for numbat
        return {}
    no = outcomes.other(yes)
    meanings = ticks(cells)
    if all(number_in(cell) in (None, 0, 1) for cell in said[:-1]):  # the last may be their total
        meanings |= {"1": True, "0": False}
    if 2 * sum(cell in meanings for cell in said) <= len(said):
        return {}
    return {word: yes if is_yes else no for word, is_yes in meanings.items()}


def scores_in(cells: Collection[str], outcomes: Outcomes) -> dict[str, str]:
    """The outcome that each number stands for, if these could be the scores of games."""
    zero = outcomes.words.scoreless
    if not zero:
        return {}
    scores = [cell for cell in cells if _is_score(cell)]
    if 2 * len(scores) < len(cells) or any(outcome_named(s, outcomes) for s in scores):
        return {}
    return {_answer(score): outcomes.other(zero) if number_in(score) else zero for score in scores}


def _is_score(cell: str) -> bool:
    number = number_in(cell)
    return number is not None and number >= 0 and number == int(number)


def answer_in(cell: str, answers: dict[str, str]) -> str | None:
    return answers.get(_answer(cell))


def _answer(cell: str) -> str:
    return re.sub(r"[.,]0+$|[!.]+$", "", tidy(cell))


def is_blank(cell: str) -> bool:
    return cell in _NOTHING or is_absent(cell)


def is_absent(cell: str) -> bool:
    return cell.lower() in _ABSENT


def tally(cell: str) -> int | None:
    """The number of strokes. Bundles of four may be fives whose cross-stroke would not type.

    >>> [tally(cell) for cell in ("||||| ||", "卌 II", "||||", "|||| |||| ||", "Ash")]
    [7, 7, 4, None, None]
    """
    strokes = re.sub("[卌𝍸正]", "|||||", cell)
    if not re.fullmatch(r"[|Il/\\*𝍷✓ ]+|[xX]{2,}", strokes):
        return None
    bundles = [len(bundle) for bundle in strokes.split()]
    return None if 4 in bundles[:-1] else sum(bundles)


def wins_and_games(cell: str) -> tuple[str, str]:
    """
    >>> [wins_and_games(cell) for cell in ("7/10", "7 out of 10", "7")]
    [('7', '10'), ('7', '10'), ('7', '')]
    """
    found = re.fullmatch(r"(?i)(\d{1,8}) ?(?:/|out of|of) ?(\d{1,8})", cell)
    return (found[1], found[2]) if found else (cell, "")


def count_in(cell: str, strip: Strip, outcome: str, outcomes: Outcomes) -> int:
    """The games in a cell of this strip, as a number, a tick or a tally."""
    if cell.startswith("="):
        raise InputError(
            f"The formula {shown(cell)} has no saved value. "
            "Open the file in a spreadsheet and save it again."
        )
    if re.fullmatch(r"1[1 ]{2,}", cell) and "tall" in strip.heading.lower():
        raise InputError(f"{shown(cell)} may be a tally or a number. Write the number.")
    if cell in _NOTHING:
        return 0
    if number_in(cell) is None and looks_counted(cell) and "%" not in cell:
        is_ticked = _ticks_of(strip).get(tidy(cell))
        if is_ticked is not None:
            return 1 if is_ticked else 0
        games = tally(cell)
        if games is None:
            raise InputError(f"In {shown(cell)}, a bundle may be four or five. Write the number.")
        return games
    return whole_count(cell, outcome, outcomes)


@lru_cache(maxsize=1)
def _ticks_of(strip: Strip) -> dict[str, bool]:
    """Its cells are read in turn, and each would otherwise look through them all."""
    return ticks(strip.cells.values())


def looks_counted(cell: str) -> bool:
    """Whether the cell is meant as a count, though it may be a faulty one."""
    if number_in(cell.removesuffix("%")) is not None or cell.startswith("="):
        return True
    return tidy(cell) in {"x", *_YES, *_NO} or tally(cell.replace(" ", "")) is not None


def is_serial(cells: Collection[str]) -> bool:
    """Whether they number games or groups, perhaps starting again at 1."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    steps = [after - before for before, after in pairwise(numbers) if after != 1]
    return all(step > 0 for step in steps) and 2 * sum(step == 1 for step in steps) > len(steps)


def total_stated(row: Row, outcomes: Outcomes) -> tuple[str | None, str] | None:
    """The outcome and number in "Numbat, 18"; no outcome for "Total games: 30"."""
    cells = list(row.values())
    if len(cells) == 1 and (joined := re.fullmatch(r"(\D{3,60})[:=] *(\d[\d,]*)", cells[0])):
        cells = list(joined.groups())
    if len(cells) != 2 or number_in(cells[0]) is not None or number_in(cells[1]) is None:
        return None
    label, number = cells
    outcome = outcome_named(label.rstrip(":"), outcomes)
    return (outcome, number) if len(label) > 2 and (outcome or is_total_of_games(label)) else None
