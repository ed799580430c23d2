"""Whether a row is the header of a table, and which cells then name the outcomes."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from dicebook.classroom.reader.cells import Row, first_cell
from dicebook.classroom.reader.headings import (
    Role,
    is_not_results,
    out_of,
    outcome_headed,
    role_of,
    series_of,
)
from dicebook.classroom.reader.marks import answers_in, looks_counted, wins_and_games
from dicebook.explain.counts import is_an_outcome, number_in, number_named, outcome_named
from dicebook.games.outcomes import Outcomes

NAMES_WINNERS = (Role.WINNER, Role.OUTCOME, Role.ROUND)


class Header(NamedTuple):
    """The ways that a header can be read. There may be two."""

    down: tuple[int, ...] = ()  # the columns that name outcomes beneath it
    across: bool = False  # it names outcomes, and counts stand beneath
    sideways: bool = False  # it is itself a list of winners


def header_in(row: Row, above: Row, below: list[Row], outcomes: Outcomes) -> Header | None:
    """`below` is the next few rows that hold something."""
    label, *cells = row.values()
    under_games = role_of(first_cell(above)) is Role.GAME
    names = [name for cell in cells if (name := outcome_named(cell, outcomes))]
    is_list = role_of(label) in (Role.WINNER, Role.OUTCOME) and 2 * len(names) > len(cells)
    is_list = is_list and not is_an_outcome(label, outcomes)
    if is_list and len(set(names)) < len(names):
        return Header(sideways=True)
    across = not under_games and _heads_counts(row, above, below, outcomes)
    down = _heads_lists(row, below, outcomes)
    is_question = bool(down and outcome_headed(row[down[0]], outcomes))
    if across and down and not (is_question or outcome_named(below[0].get(down[0], ""), outcomes)):
        down = ()  # the outcomes further down are a summary
    elif across and below and outcomes.numbered and not down:
        side = min(below[0])  # with nothing in the corner, either edge may be the groups
        unheaded = role_of(row.get(side, "")) is Role.UNKNOWN and not number_in(row.get(side, ""))
        down = (side,) if unheaded and _lists_each(_column(below, side), outcomes) else ()
    if not (down or under_games):
        down = _numbers_rounds(row, below, outcomes)
    if down or across:
        return Header(down, across)
    if is_list and (len(cells) > 1 or under_games):
        return Header(sideways=True)
    if below and outcome_named(first_cell(below[0]), outcomes):
        return None  # "Won", then "Lost"
    if under_games and answers_in(label, cells, outcomes):
        return Header(sideways=True)
    return None


def unheaded_keys(rows: list[Row], outcomes: Outcomes) -> tuple[int, ...]:
    """With no heading to go by, the columns that could name the outcomes."""
    named = [c for c, cell in rows[0].items() if outcome_named(cell, outcomes)]
    if in_words := [c for c in named if number_in(rows[0][c]) is None]:
        return tuple(in_words)
    columns = {c: _column(rows, c) for c, cell in rows[0].items() if number_in(cell) is not None}
    first, *rest = columns.values()
    is_one_strip = len(columns) == 1 or len(first) <= 1
    if is_one_strip and len(outcomes) in (len(columns), len(first)):
        return ()  # one number for each outcome may well be its count
    if rest and _lists_each(first, outcomes) and first[0] != "1":
        return (min(columns),)
    shares = {c: share_named(cells, outcomes) for c, cells in columns.items()}
    return tuple(c for c, share in shares.items() if share == max(shares.values()))


def share_named(cells: Collection[str], outcomes: Outcomes) -> float:
    return sum(bool(outcome_named(cell, outcomes)) for cell in cells) / max(len(cells), 1)


def outcomes_headed(row: Row, outcomes: Outcomes) -> dict[int, str]:
    """The outcome that each heading names. A lone N or F gives way to a name in full."""
    named = {c: name for c, cell in row.items() if (name := outcome_headed(cell, outcomes))}
    initials = {c for c in named if len(row[c]) == 1 and row[c].isalpha()}
    in_full = {name for c, name in named.items() if c not in initials}
    if any(len(cell) == 1 and cell.isalpha() for c, cell in row.items() if c not in named):
        in_full = set(outcomes)  # these letters are groups
    return {c: name for c, name in named.items() if c not in initials or name not in in_full}


def is_misspelt(cell: str, outcomes: Outcomes) -> bool:
    """Whether it is nearly an outcome, as wombat is, or horse 13."""
    if outcome_named(cell, outcomes) or role_of(cell) is not Role.UNKNOWN:
        return False
    if outcomes.numbered:
        return number_named(cell, outcomes) is not None
    return " " not in cell and bool(get_close_matches(cell[:80].lower(), outcomes, cutoff=0.6))


def _column(rows: Iterable[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column in row]


def _lists_each(cells: Iterable[str], outcomes: Outcomes) -> bool:
    names = [name for cell in cells if (name := outcome_named(cell, outcomes))]
    return sorted(names) == sorted(outcomes)


def _heads_lists(row: Row, below: list[Row], outcomes: Outcomes) -> tuple[int, ...]:
    is_title = len(row) == 1 and role_of(first_cell(row)) is not Role.WINNER  # such as "Results"
    if not below or (is_title and len(below[0]) > 1):
        return ()
    headed = [c for c, cell in row.items() if _may_head_winners(cell, outcomes)]
    # A heading directly beneath is the real one.
    headed = [c for c in headed if not _heads_winners(below[0].get(c, ""), outcomes)]
    if named := [c for c in headed if share_named(_column(below, c), outcomes) > 0.3]:
        return tuple(named)
    questions = outcomes_headed(row, outcomes)
    if len(questions) != 1 or _has_games_played(row) or any(map(looks_counted, row.values())):
        return ()
    return tuple(c for c in questions if answers_in(row[c], _column(below, c), outcomes))


def _may_head_winners(cell: str, outcomes: Outcomes) -> bool:
    is_series = role_of(cell) is Role.UNKNOWN and bool(series_of(cell)) and not outcomes.numbered
    return _heads_winners(cell, outcomes) or (is_series and not is_an_outcome(cell, outcomes))


def _heads_winners(cell: str, outcomes: Outcomes) -> bool:
    return role_of(cell) in NAMES_WINNERS and not is_an_outcome(cell, outcomes)


def _numbers_rounds(row: Row, below: list[Row], outcomes: Outcomes) -> tuple[int, ...]:
    """Under 1, 2, 3, 4 may stand the winners of four games, though horses have numbers too."""
    numbers = {c: number_in(cell) for c, cell in row.items() if number_in(cell) is not None}
    is_numbered = list(numbers.values()) == list(range(1, len(numbers) + 1))
    if (
        len(numbers) < 3
        or not is_numbered
        or role_of(first_cell(row)) in (Role.GAME, *NAMES_WINNERS)
    ):
        return ()
    played = [group for group in below if not numbers.keys().isdisjoint(group)]
    groups = [group for group in played if role_of(first_cell(group)) is not Role.TOTAL]
    if _lists_each(row.values(), outcomes):  # most likely their wins, unless hardly any is 0
        cells, enough = [group.get(c, "0") for c in numbers for group in groups], 0.9
    else:
        cells, enough = [cell for c in numbers for cell in _column(groups, c)], 0.5
    return tuple(numbers) if share_named(cells, outcomes) > enough else ()


def _has_games_played(row: Row) -> bool:
    return any(role_of(cell) in (Role.PLAYED, Role.TOTAL) for cell in row.values())


def _heads_counts(row: Row, above: Row, below: list[Row], outcomes: Outcomes) -> bool:
    named = outcomes_headed(row, outcomes)
    in_words = [c for c in named if number_in(row[c]) is None]
    if not in_words:
        return len(named) > 1 and _numbers_the_columns(row, below, outcomes)
    # In a list of games, the rows around are like this one. An N beneath may mean no.
    under = [cell for c in in_words for cell in _column(below[:1], c)]
    around = [above.get(c, "") for c in in_words] + [c for c in under if not looks_counted(c)]
    if any(outcome_named(cell, outcomes) and number_in(cell) is None for cell in around):
        return False
    counted = any(map(looks_counted, under))
    if len(set(named.values())) > 1:
        are_games = all(outcome_named(cell, outcomes) and cell.isalpha() for cell in under)
        return (counted and not are_games) or len(set(named.values())) == len(named)
    # One outcome of two, as in "Played, Won".
    in_full = len(row[in_words[0]]) > 1 and not any(map(looks_counted, row.values()))
    if len(outcomes) != 2 or not in_full:
        return False
    lists = _heads_lists(row, below, outcomes)
    if _has_games_played(row) or out_of(row[in_words[0]]):
        return not any(_lists_each(_column(below, c), outcomes) for c in lists)
    if _is_among_scores(above, in_words[0]):
        return False
    counted |= any(wins_and_games(cell)[1] for cell in under)
    return counted and (not lists or (lists[0] in named and _has_unknown_counts(row, below, named)))


def _is_among_scores(above: Row, column: int) -> bool:
    """As where a pupil has written "shut" in place of a 0."""
    label = first_cell(above)
    is_pupil = role_of(label) is Role.UNKNOWN and not label.endswith(":")
    return is_pupil and number_in(above.get(column, "")) is not None


def _has_unknown_counts(row: Row, below: list[Row], known: Collection[int]) -> bool:
    """Then ones and zeros under "Won" may be counts too, unless the games are numbered."""
    unknown = [c for c in list(row)[1:] if c not in known and role_of(row[c]) is Role.UNKNOWN]
    has_counts = any(number_in(cell) for c in unknown for cell in _column(below, c))
    return has_counts and Role.GAME not in map(role_of, row.values())


def _numbers_the_columns(row: Row, below: list[Row], outcomes: Outcomes) -> bool:
    corner, side = role_of(first_cell(row)), _column(below, min(row))
    if is_not_results(corner):
        return False
    if corner is Role.GAME and {Role.WINNER, Role.OUTCOME} & set(map(role_of, side[:3])):
        return False  # the numbers across the top are games
    if corner in NAMES_WINNERS and share_named(side, outcomes) > 0.5:
        return False  # or groups
    numbers = [int(name) for cell in row.values() if (name := number_named(cell, outcomes))]
    rising = len(numbers) > 2 and all(a < b for a, b in pairwise(numbers))
    return _lists_each(row.values(), outcomes) or (rising and corner in (Role.LABEL, Role.OUTCOME))
