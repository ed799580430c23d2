"""The parts of a lesson. Its worksheets, their keys and its plan are all made from these."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

__all__ = ["Question", "Step", "Table", "blank", "given", "link"]

# Unicode keeps these three for a program's own use, so nobody's words need to be escaped.
_OPEN, _MIDDLE, _CLOSE = "\ufdd0\ufdd1\ufdd2"
_PIECE = re.compile(f"(?s){_OPEN}(.*?){_MIDDLE}(.*?){_CLOSE}|([^{_OPEN}]+)")
BLANK, GIVEN = "?", "!"  # marks. Any other is a link's page


class Table(NamedTuple):
    """Rows of text, with headings along the top and down the side.

    A `grid` is only as wide as it must be, a `record` spreads out to be written in, and `text`
    holds sentences. If it `is_help`, the extension worksheet goes without it.
    """

    rows: Sequence[Sequence[str]]
    style: Literal["grid", "record", "text", "chart"] = "record"
    is_help: bool = False


Card = Sequence[str | Table]  # a strategy card's paragraphs and tables


class Question(NamedTuple):
    """All three worksheets `ask` it, with its `tables`, and so many `lines` to write on.

    The core and support sheets add the `method`. The support sheet also prints the `working`, with
    a gap for each `blank` in it. A key has that filled in, then the `answer` and any `expected`.
    """

    ask: str
    answer: str = ""
    working: str = ""
    method: str = ""
    tables: Sequence[Table] = ()
    expected: Table | None = None
    lines: int = 2


class Step(NamedTuple):
    """A part of the lesson: `text` tells the teacher what to do, while pupils do the `questions`.

    With `overleaf`, they begin on the back of the sheet, where they give nothing away too soon.
    """

    minutes: int
    name: str
    text: str
    questions: Sequence[Question] = ()
    overleaf: bool = False


class Lesson(NamedTuple):
    ages: str
    pitch: str
    goals: Sequence[str]
    materials: str
    steps: Sequence[Step]
    further: Sequence[Question]  # on the extension worksheet only
    key_questions: Sequence[tuple[str, str]]  # what to ask, and what to listen for
    answer: str
    misconceptions: Sequence[tuple[str, str]]  # what a pupil says, and what to reply
    support: str
    extension: str
    curriculum: Sequence[tuple[str, str, str]]  # whose, its codes, and what covers them
    states_rules: bool  # on the worksheet, as well as on the board

    @property
    def questions(self) -> list[Question]:
        """Those that every pupil has."""
        return [question for step in self.steps for question in step.questions]


def blank(answer: object = "") -> str:
    """A gap for pupils to fill, in a `working` or a table. The key has the answer there."""
    return _marked(BLANK, answer)


def given(answer: object) -> str:
    """The same, but the support worksheet has it filled in too."""
    return _marked(GIVEN, answer)


def link(words: str, page: str) -> str:
    """For a plan. The page is `panel`, `projector`, `projector_unspoilt`, `tally` or `check`.

    It opens on the lesson's rules, or with one changed, as in `check&hold_at=10`.
    """
    return _marked(page, words)


def pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each stretch of words, with its mark if it has one.

    >>> list(pieces(f"See {link('this', 'panel')}, [not](this)."))
    [('See ', ''), ('this', 'panel'), (', [not](this).', '')]
    """
    return ((words or rest, mark) for mark, words, rest in _PIECE.findall(text))


def plain(text: str) -> str:
    return "".join(words for words, _ in pieces(text))


def _marked(mark: str, words: object) -> str:
    return f"{_OPEN}{mark}{_MIDDLE}{words}{_CLOSE}"
