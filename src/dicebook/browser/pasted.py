"""A transition matrix as it is typed, or pasted from a spreadsheet, with or without its labels."""

import csv
import re
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from dicebook.errors import InputError, pick, shown
from dicebook.exact import matrices
from dicebook.exact.chain import MAX_AFTER, Chain
from dicebook.exact.graph import State
from dicebook.exact.matrices import Matrix

MAX_STATES = 300
USUAL_STEPS = 10

_SETTING = re.compile(r"(?im)^[ \t]*(start|steps|counts)[ \t]*[:=][ \t]*(.*?)[ \t]*$")
_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_CODE = re.compile(r"(?m)=|[\w\])]\(|\d [+*] \d|^\s*(def|class|import|from \S+ import) ")
_NO_CODE = re.compile(r"[^#\"]*(\S\t+|[\d%] +)\.?\d")  # Python never parts two values so
_BRACKETS = re.compile(r"(?m)^[ \t]*\[+|\]+[ \t]*,?[ \t]*$")
_RULED = re.compile(r"[\s,;|:-]*|\s*```\w*\s*")
_R_LABEL = re.compile(r"\[,(\d+)\]|\[(\d+),\]")  # as R numbers columns and rows
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d{0,2}[,.]\d{3}")
_TOTAL = re.compile(r"(?i)(row |column )?(total|sum)s?")

Grid = list[list[str]]


class Pasted(NamedTuple):
    chain: Chain
    steps: int
    remark: str  # on a start that was not given


class _Reading(NamedTuple):
    rows: Grid
    down: list[str]
    across: list[str]

    def misfits(self) -> int:
        return sum(_number(cell) is None for row in self.rows for cell in row)

    def headed_by(self, line: str) -> "_Reading":
        """A line above the table is its headings if it has the states' names, however spaced.

        So is one that only looks like them. That is then refused, which is better than taking the
        columns to be in the order of the rows. A comment must have the very names.
        """
        if self.across or not self.down:
            return self
        size, names = len(self.down), {name.casefold() for name in self.down}
        known = "|".join(map(re.escape, sorted(self.down, key=len, reverse=True)))
        words = re.findall(rf"(?i)(?:{known})(?![^\s,;|])|[^\s,;|]+", line)
        found = names & {word.casefold() for word in words[-size:]}
        is_alike = size <= len(words) <= size + 1 and (found or line[0].isspace())
        is_headings = len(found) == size or (is_alike and not _COMMENT.match(line))
        return self._replace(across=words[-size:]) if is_headings else self

    def matrix(self, counts: bool) -> Matrix:
        numbered = [str(n) for n in range(1, len(self.rows) + 1)]
        down, across = self.down or self.across or numbered, self.across or self.down or numbered
        spellings = {name.casefold(): name for name in down}
        across = [name if name in down else spellings.get(name.casefold(), name) for name in across]
        for cell in (cell for row in self.rows for cell in row if counts):
            if _MAYBE_THOUSANDS.fullmatch(cell):
                whole, decimal = re.sub("[,.]", "", cell), _with_point(cell)
                raise InputError(
                    f"{cell} could be a whole number or a decimal. Write {whole}, or {decimal}0."
                )
        rows = [[_with_point(cell) for cell in row] for row in self.rows]
        return matrices.labelled(rows, down, across, counts)


def is_matrix(text: str) -> bool:
    """Whether it is rows of numbers, and not Python, even with mistakes in either."""
    body = _body(text)
    numeric = [line for line in body if re.search(r"(?<![\w\"'])[\d¼-¾⅐-⅞]", line)]
    is_table = all(map(_NO_CODE.match, body[-2:]))  # even if its labels look like code
    return len(numeric) > 1 and (is_table or not _CODE.search("\n".join(body)))


def read(text: str) -> Pasted:
    """Where the labels could be taken in two ways, only one leaves rows that sum to 1."""
    lines = _body(text)
    if len(lines) > MAX_STATES + 5:  # with a title, headings and totals
        raise InputError(
            f"A matrix here may have {MAX_STATES} states, and this has {len(lines):,} rows. "
            "For a bigger one, use Chain.from_matrix in Python."
        )
    settings = {name.lower(): value for name, value in _SETTING.findall(text)}
    counts = pick(settings.get("counts", "no"), ("yes", "no"), "value for counts") == "yes"
    grids, comments = list(_grids(lines)), _COMMENT.findall(text)
    readings = [
        reduce(_Reading.headed_by, [*reversed(lines[:titles]), *comments], reading)
        for titles, grid in grids
        for reading in _readings(grid)
    ]
    if not readings:
        raise _not_square(max((grid for _, grid in grids), key=_count_numbers))
    errors = []
    for reading in sorted(readings, key=_Reading.misfits):
        try:
            matrix = reading.matrix(counts)
        except InputError as error:
            errors.append(error)
        else:
            return _settled(matrix, settings)
    has_words = _count_numbers([lines[0].split()]) == 0 and "no row of that name" in str(errors[0])
    raise InputError(f"{errors[0]}{' If the first line is a title, begin it with #.' * has_words}")


def _body(text: str) -> list[str]:
    """The lines of the table. Python and MATLAB may write all its rows on one."""
    body = _SETTING.sub("", _COMMENT.sub("", text)).strip("\r\n\ufeff")
    if "[,1]" in body:
        body = _R_LABEL.sub(r"\1\2", body)
    body = re.sub(r"\][ \t]*,?[ \t]*\[", "]\n[", body)
    if re.fullmatch(r"\s*\[[^\[\]]*\]\s*", body):
        body = body.replace(";", "\n")
    if body.lstrip().startswith("["):
        body = _BRACKETS.sub("", body)
    return [line for line in body.splitlines() if not _RULED.fullmatch(line)]


def _grids(lines: list[str]) -> Iterator[tuple[int, Grid]]:
    """For each way in which the lines may be parted, how many are titles, and the cells."""
    marks = [mark for mark in "\t;|," if any(mark in line for line in lines)]
    if "\t" not in marks:
        yield _tidy([line.split() for line in lines])
        yield _tidy([re.split(r"\s{2,}", line.strip()) for line in lines])
    for mark in marks[:1]:
        yield _tidy([next(csv.reader([n], delimiter=mark, skipinitialspace=True)) for n in lines])


def _tidy(given: Grid) -> tuple[int, Grid]:
    """The number of titles, and the cells without those, or any empty columns or totals."""
    grid = [[cell.strip() for cell in row] for row in given]
    while len(grid) > 2 and _is_title(grid[0], grid[1:]):
        grid = grid[1:]
    titles = len(given) - len(grid)
    if _TOTAL.fullmatch(next(filter(None, grid[-1]), "")):
        grid = grid[:-1]
    for edge in (0, -1):
        while all(len(row) > 1 and not row[edge] for row in grid):
            grid = [row[1:] if edge == 0 else row[:-1] for row in grid]
    return titles, [row[:-1] for row in grid] if _TOTAL.fullmatch(grid[0][-1]) else grid


def _is_title(row: list[str], rest: Grid) -> bool:
    """One cell of words; or more, if the next line is of words too."""
    filled = list(filter(None, row))
    is_alone = len(filled) == 1 < len(rest[-1]) or not any(map(_number, rest[0]))
    return is_alone and any(_number(cell) is None for cell in filled[-1:])


def _with_point(cell: str) -> str:
    return re.sub(r"^(\d+),(\d+ ?%?)$", r"\1.\2", cell)


def _number(cell: str) -> Fraction | None:
    return matrices.number(_with_point(cell))


def _readings(grid: Grid) -> Iterator[_Reading]:
    """Each way to take a square of entries from the grid, with its labels."""
    first, *rest = grid
    has_corner = not first[0] or _number(first[0]) is None
    for headings, rows in ((first, rest), ([], grid))[:: 1 if has_corner else -1]:
        size = len(rows)
        across, down = headings[-size:], [row[0] for row in rows]
        if headings and not 1 < size <= len(headings) <= size + 1:
            continue
        if all(len(row) == size + 1 for row in rows):
            if set(down) == set(across) or (_are_labels(down) and _are_labels(across)):
                yield _Reading([row[1:] for row in rows], down, across)
        elif (
            all(len(row) == size for row in rows) and len(headings) <= size and _are_labels(across)
        ):
            yield _Reading(rows, [], across)


def _are_labels(cells: list[str]) -> bool:
    """Words will do. So will numbers that differ, if they are not all that a chance could be."""
    numbers = [cell for cell in cells if _number(cell) is not None]
    are_whole = all(re.fullmatch(r"-?\d+", n) or (_number(n) or 0) >= 1 for n in numbers)
    return (are_whole or len(numbers) < len(cells)) and len(set(numbers)) == len(numbers)


def _count_numbers(grid: Grid) -> int:
    return sum(_number(cell) is not None for row in grid for cell in row)


def _not_square(grid: Grid) -> InputError:
    counts = [_count_numbers([row]) for row in grid if any(map(_number, row))]
    return InputError(
        "A transition matrix needs a row and a column for each state. This one has "
        f"{len(counts)} rows of numbers, and they hold {', '.join(map(str, counts[:20]))}"
        f"{' …' * (len(counts) > 20)} numbers. Write a 0 for each step that cannot happen. "
        "If a state's name has a space in it, put two spaces or a comma between the columns."
    )


def _settled(matrix: Matrix, settings: dict[str, str]) -> Pasted:
    steps = settings.get("steps", str(USUAL_STEPS))
    if not re.fullmatch(r"[0-9]{1,9}", steps) or int(steps) > MAX_AFTER:
        raise InputError(f"steps must be a whole number up to {MAX_AFTER:,}, not {shown(steps)}.")
    if "start" in settings:
        starts, remark = matrices.starts(matrix, _start(matrix, settings["start"])), ""
    else:
        starts = {
            next((state for state in matrix if matrix[state]), next(iter(matrix))): Fraction(1)
        }
        remark = f"To start somewhere else, add a line such as “start: {list(matrix)[-1]}”."
    return Pasted(Chain.of_matrix(matrix, starts), int(steps), remark)


def _start(matrix: Matrix, typed: str) -> State | dict[State, str]:
    """A state's name, or a chance for each state in the order of the rows."""
    alike = [typed] if typed in matrix else [s for s in matrix if s.casefold() == typed.casefold()]
    if len(alike) == 1:
        return alike[0]
    for gap in (r"[,;]?\s+|;", ","):
        chances = [_with_point(cell) for cell in re.split(gap, typed.strip("[]() "))]
        if len(chances) == len(matrix) == _count_numbers([chances]):
            return dict(zip(matrix, chances, strict=True))
    raise InputError(
        f"The start, {shown(typed)}, is not one of the states: "
        f"{shown(', '.join(matrix), 200)[1:-1]}. Name one, or give a chance for each of them."
    )
