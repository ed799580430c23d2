"""A lesson as the blocks of its worksheets, their keys and its plan."""

from collections.abc import Callable, Iterator, Sequence

from dicebook import svg
from dicebook.games.lessons import (
    BLANK,
    GIVEN,
    Card,
    Lesson,
    Question,
    Step,
    Table,
    blank,
    pieces,
    plain,
)
from dicebook.games.worksheets import SHADED
from dicebook.teach.document import (
    INDENT,
    LETTER_WIDTH,
    Block,
    Cell,
    Grid,
    Heading,
    Items,
    Lines,
    Paragraph,
    Run,
    fitted,
)
from dicebook.teach.lesson import audience, timetable

LEVELS = SUPPORT, CORE, EXTENSION = "support", "core", "extension"
NAMES = Lines(1, "Names:")
SHORTEST_GAP, LONGEST_GAP, OPEN_GAP = 7, 36, 18  # in letters. The last is for no set answer
# In millimetres.
ROW, KEY_ROW, SQUARE, CHART_ROW = 7.5, 5.5, 8, 4.5
BAR, LONGEST_SIDE = 22, 45


class Sheets:
    """`room` is the width of a page, and `address` gives a link's."""

    def __init__(self, level: str, room: float, address: Callable[[str], str]) -> None:
        self.level, self.room, self.address = level, room, address

    def worksheet(self, lesson: Lesson) -> Iterator[Block]:
        for step, first in self._numbered(lesson):
            yield Heading(step.name, step.overleaf)
            yield Items([list(self._asked(question)) for question in step.questions], first)

    def key(self, lesson: Lesson) -> Iterator[Block]:
        for step, first in self._numbered(lesson):
            yield Heading(step.name)
            yield Items([list(self._answered(question)) for question in step.questions], first)

    def plan(self, lesson: Lesson, rules: Sequence[str]) -> Iterator[Block]:
        yield Paragraph([*self.runs(f"{lesson.pitch} "), Run(audience(lesson), is_bold=True)])
        yield from self.game(rules)
        yield from (Heading("Goals"), Items([[self.said(goal)] for goal in lesson.goals], None))
        yield from (Heading("Materials"), self.said(lesson.materials), Heading("Plan"))
        rows = [[Cell([Run(word, True)], svg.PALE, "left") for word in ("Minutes", "What happens")]]
        for span, name, text in timetable(lesson):
            rows.append([Cell([Run(span)]), Cell(self._led(f"{name}.", text).runs, align="left")])
        yield Grid(rows, [17, self.room - 17])
        yield Heading("Key questions")
        yield Items([[self._led(*pair)] for pair in lesson.key_questions], None)
        yield from (Heading("The answer"), self.said(lesson.answer))
        yield Heading("Misconceptions to expect")
        yield Items(
            [[self._led(f"“{idea}”", reply)] for idea, reply in lesson.misconceptions], None
        )
        yield from (Heading("Support"), self.said(lesson.support))
        yield from (Heading("Extension"), self.said(lesson.extension))

    def card(self, card: Card) -> Iterator[Block]:
        """Its tables are left to the layout, which chooses the size of type."""
        for part in card:
            yield self.said(part) if isinstance(part, str) else Grid(self.grid(part).rows, [])

    def game(self, rules: Sequence[str]) -> list[Block]:
        return [Heading("The game"), self.listed(rules)] if rules else []

    def listed(self, texts: Sequence[str]) -> Items:
        return Items([[self.said(text)] for text in texts])

    def said(self, text: str, is_filled: bool = True) -> Paragraph:
        has_gaps = not is_filled and any(mark == BLANK for _, mark in pieces(text))
        return Paragraph(self.runs(text, is_filled), has_gaps=has_gaps)

    def runs(self, text: str, is_filled: bool = True, gap: str = "_") -> list[Run]:
        runs = []
        for words, mark in pieces(text):
            if mark == GIVEN and self.level == SUPPORT:
                runs.append(Run(words))
            elif mark not in (BLANK, GIVEN):
                runs.append(Run(words, address=mark and self.address(mark)))
            elif is_filled and words:
                runs.append(Run(words, is_answer=True))
            else:
                letters = min(LONGEST_GAP, max(SHORTEST_GAP, len(words))) if words else OPEN_GAP
                runs.append(Run(gap * letters))
        return runs

    def grid(self, table: Table, is_filled: bool = True) -> Grid:
        if table.style == "chart":
            return self._chart(table, is_filled)
        rows = []
        for y, row in enumerate(table.rows):
            cells = []
            for x, text in enumerate(row):
                runs = self.runs(text, is_filled, gap="")
                is_heading = not y or (not x and table.style == "grid")
                for run in runs:
                    run.is_bold = is_heading
                align = "left" if table.style == "text" or (not x and not is_heading) else "center"
                cells.append(Cell(runs, svg.PALE * is_heading, align))
            rows.append(cells)
        return Grid(rows, self._widths(table), KEY_ROW if is_filled else ROW)

    def _widths(self, table: Table) -> list[float]:
        columns = zip(*table.rows, strict=True)
        wanted = [max(SQUARE, 4 + LETTER_WIDTH * max(len(plain(t)) for t in c)) for c in columns]
        if table.style == "record":
            wanted = [min(LONGEST_SIDE, wanted[0]), *[LONGEST_SIDE] * (len(wanted) - 1)]
            return [wanted[0], *fitted(wanted[1:], self.room - INDENT - wanted[0])]
        if table.style == "text":  # a pupil's writing is bigger than type
            wanted = [1.5 * width for width in wanted]
        return fitted(wanted, self.room - INDENT)

    def _chart(self, table: Table, is_filled: bool) -> Grid:
        (title, *_), *squares, names = table.rows
        rows = [[Cell([], is_boxed=False) for _ in names]]
        rows[0][0] = Cell([Run(title, True)], align="left", is_boxed=False)
        for height, *row in squares:
            rows.append([Cell([Run(height)], align="right", is_boxed=False)])
            rows[-1] += [Cell([], svg.SECOND * (is_filled and text == SHADED)) for text in row]
        rows.append([Cell([Run("0")], align="right", is_boxed=False)])
        rows[-1] += [Cell([Run(name)], is_boxed=False) for name in names[1:]]
        rows.append([Cell([], is_boxed=False) for _ in names])
        rows[-1][len(names) // 2].runs = [Run(names[0], True)]
        widths = fitted([BAR] * len(names), self.room - INDENT)
        return Grid(rows, widths, CHART_ROW, is_chart=True)

    def _numbered(self, lesson: Lesson) -> Iterator[tuple[Step, int]]:
        """A question has the same number at every level, so a mixed class can talk about it."""
        further = Step(0, "Go further", "", lesson.further if self.level == EXTENSION else ())
        first = 1
        for step in (step for step in (*lesson.steps, further) if step.questions):
            yield step, first
            first += len(step.questions)

    def _ask(self, question: Question) -> str:
        return f"{question.ask} {question.method * (self.level != EXTENSION)}".strip()

    def _asked(self, question: Question) -> Iterator[Block]:
        yield self.said(self._ask(question), is_filled=False)
        tables = [t for t in question.tables if not (t.is_help and self.level == EXTENSION)]
        yield from (self.grid(table, is_filled=False) for table in tables)
        if self.level == SUPPORT and question.working:
            yield from (self.said(line, is_filled=False) for line in question.working.split("\n"))
            if blank() in question.working:  # a pupil's own words may need more room
                yield Lines(1)
        elif lines := question.lines + 2 * (len(question.tables) - len(tables)):
            yield Lines(lines)

    def _answered(self, question: Question) -> Iterator[Block]:
        yield Paragraph([Run(run.text, True) for run in self.runs(self._ask(question), False)])
        for table in question.tables:
            if answered := [row for row in table.rows if any(map(_has_answers, row))]:
                rows = table.rows if table.style == "chart" else [table.rows[0], *answered]
                yield self.grid(table._replace(rows=rows))
        yield from map(self.said, filter(_has_answers, question.working.split("\n")))
        yield from map(self.said, filter(None, question.answer.split("\n")))
        if question.expected:
            yield self.grid(question.expected)

    def _led(self, bold: str, rest: str) -> Paragraph:
        return Paragraph([Run(f"{bold} ", is_bold=True), *self.runs(rest)])


def _has_answers(text: str) -> bool:
    return any(words and mark in (BLANK, GIVEN) for words, mark in pieces(text))
