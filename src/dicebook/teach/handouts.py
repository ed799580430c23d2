"""The handouts for one game's rules, each as a `Document`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.resources import files
from math import ceil
from textwrap import shorten

from dicebook import __version__
from dicebook.errors import InputError
from dicebook.games.lessons import Lesson, pieces
from dicebook.games.listed import Listed
from dicebook.games.mistakes import ask
from dicebook.games.solution import Solution
from dicebook.teach import advice, citation
from dicebook.teach.boards import printed_board, proof_picture
from dicebook.teach.document import (
    INDENT,
    LETTER_WIDTH,
    MARGIN,
    PAPERS,
    Block,
    Document,
    Heading,
    Paragraph,
    Picture,
    Run,
)
from dicebook.teach.in_words import how_to_play
from dicebook.teach.lesson import lesson
from dicebook.teach.links import lesson_link
from dicebook.teach.sheets import CORE, NAMES, Sheets
from dicebook.teach.variants import Variant, variant

LAYOUT = files("dicebook.teach").joinpath("handouts.typ")
KINDS = ("board", "worksheet", "answer-key", "lesson-plan", "strategy-card", "proof")
FOR_PUPILS = ("board", "worksheet")
LEVELLED = ("worksheet", "answer-key")
EDITABLE = (*LEVELLED, "lesson-plan")
FORMATS = ("pdf", "docx")
POINTS = {"strategy-card": (13.5, 12, 11, 10, 9, 8, 7), "answer-key": (10,), "lesson-plan": (10.5,)}
USUAL_POINTS = (11,)
LONGEST_CHANGES = 200  # characters under the title
CHECK_PAGE = "Check your class's results"
PAGES = {"projector_unspoilt": "The projector", "panel": "The panel", "check": "The check"}
# An address on the web, and not one that works only on the computer that made the handout.
PUBLIC = re.compile(
    r"https?://(?!(([^/]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])[:/])", re.IGNORECASE
)

# In millimetres.
SMALLEST, ROOMY, LARGEST = 11, 16, 42  # a counter's space
# Enough to choose a board's shape. The layout then fits it to the room that is really left.
TITLE_HEIGHT, LINE_HEIGHT = 13, 5.05
PROOF_PICTURE = 75

NO_DRAWING = "No board was made, since the game has no draw method. The rules are on the worksheet."
NO_BOARD = (
    f"No board was made: on one page its spaces would be under {SMALLEST} mm. "
    "Use squared paper, or play on the projector."
)


def suffix(kind: str, wanted: str) -> str:
    """A board, a card and a proof are always PDFs."""
    return wanted if kind in EDITABLE else "pdf"


def named(kind: str, level: str) -> str:
    """The end of a file's name."""
    return f"{kind}-{level}" if kind in LEVELLED and level != CORE else kind


def _changes(told: Variant) -> str:
    """The line under the title, which tells one set of house rules from another."""
    cut = " … (in full at the foot of the page)"
    return shorten("; ".join(told.changes), LONGEST_CHANGES, placeholder=cut)


class Handouts:
    """`site` is the book's address, if it has one."""

    def __init__(self, game: Listed, solution: Solution, paper: str, site: str) -> None:
        self.game, self.solution, self.paper = game, solution, paper
        self.site = site if PUBLIC.match(site) and game.has_pages else ""
        self.variant, self.rules = variant(solution.rules), how_to_play(solution)
        self.boards = solution.game.own_boards() or [*filter(None, [printed_board(solution)])]
        self.proof = list(map(str, ask(solution.game.written_proof)))
        self._board, self._is_turned = self._best_board()
        self._makers: dict[str, Callable[[Sheets], Iterable[Block]]] = {
            "board": lambda sheets: [sheets.listed(self.rules), *self._board],
            "worksheet": self._worksheet,
            "answer-key": self._key,
            "lesson-plan": self._plan,
        }
        self.lacking = {}  # why, by kind
        if not self._board:
            self.lacking["board"] = NO_BOARD if self.boards else NO_DRAWING
        card = solution.game.own_card() or (solution.has_advice and partial(advice.card, solution))
        if callable(card):
            self._makers["strategy-card"] = lambda sheets: sheets.card(card())
        elif card:
            self.lacking["strategy-card"] = card
        if self.proof:
            self._makers["proof"] = self._proof

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in self._makers if kind not in self.lacking]

    @property
    def lesson(self) -> Lesson:
        return lesson(self.solution)

    def document(self, kind: str, level: str = CORE) -> Document:
        if kind in self.lacking:
            raise InputError(self.lacking[kind])
        width, height = PAPERS[self.paper]
        blocks = list(self._makers[kind](Sheets(level, width - 2 * MARGIN, self._address)))
        told = variant(self.solution.rules, for_pupils=kind in FOR_PUPILS)
        if told.changes:
            blocks.insert(0, Paragraph([Run("What is changed. ", True), Run(_changes(told))]))
        title = self.variant.title(self.solution.rules.title_in_use())
        title += f"{' The' if title.endswith('?') else ':'} {kind.replace('-', ' ')}"
        if kind == "answer-key" and level != CORE:  # a pupil's sheet never names its level
            title += f" ({level})"
        credit = f"From {citation.BOOK}, version {__version__}. CC BY 4.0."
        if self.game.file:  # the game is not ours to license
            credit = f"Made with dicebook {__version__}, from {citation.BOOK}."
        return Document(
            self.variant.file_name(self.game.name, named(kind, level)),
            title,
            blocks,
            f"Played by {told.in_words}. {credit}",
            (height, width) if kind == "board" and self._is_turned else (width, height),
            POINTS.get(kind, USUAL_POINTS),
        )

    def _address(self, page: str) -> str:
        return self.site and self.site + lesson_link(self.game, self.solution.rules, page)

    @property
    def _linked(self) -> dict[str, str]:
        """The pages that the plan's steps link to, each with any rule that the link changes."""
        marks = (mark for step in self.lesson.steps for _, mark in pieces(step.text))
        return {mark.split("&")[0]: mark for mark in marks}

    def _best_board(self) -> tuple[list[Picture], bool]:
        """The shape that gives counters most room, and whether the page is turned for it.

        It stays upright if that is roomy enough.
        """
        options = []
        for turned in (False, True):
            width, height = self._room(turned)
            for board in (board for board in self.boards if board.square):
                scale = min(width / board.width, height / board.height, LARGEST / board.square)
                space, wide = scale * board.square, scale * board.width
                if round(space) >= SMALLEST:
                    merit = (space >= ROOMY and not turned, round(space), round(wide))
                    options.append((merit, ([Picture(board.svg, board.alt, wide)], turned)))
        return max(options, key=lambda option: option[0])[1] if options else ([], False)

    def _room(self, turned: bool) -> tuple[float, float]:
        """The width and height of the page below the rules."""
        width, height = (side - 2 * MARGIN for side in PAPERS[self.paper])
        if turned:
            width, height = height, width
        texts = [_changes(self.variant), *self.rules]
        lines = sum(ceil(len(text) * LETTER_WIDTH / (width - INDENT)) for text in texts)
        return width, height - TITLE_HEIGHT - LINE_HEIGHT * lines

    def _worksheet(self, sheets: Sheets) -> Iterator[Block]:
        yield NAMES
        yield from sheets.game(self.rules if self.lesson.states_rules or not self._board else [])
        yield from sheets.worksheet(self.lesson)
        if self.game.has_pages and "check" in self._linked:
            check = self._address("check")
            where = "at " if check else f"on the page “{CHECK_PAGE}” of the book {citation.BOOK}."
            words = f"Are the results surprising? Your teacher can find out {where}"
            yield Paragraph([Run(words), Run(check, address=check)], is_small=True)

    def _key(self, sheets: Sheets) -> Iterator[Block]:
        yield sheets.said(self.lesson.answer)
        yield from sheets.key(self.lesson)

    def _proof(self, sheets: Sheets) -> Iterator[Block]:
        yield from (NAMES, *sheets.game(self.rules))
        if picture := proof_picture(self.solution):
            yield Picture(picture.svg, picture.alt, sheets.room, PROOF_PICTURE)
        yield from (Heading("The proof"), sheets.listed(self.proof))

    def _plan(self, sheets: Sheets) -> Iterator[Block]:
        lacking = (why for why in self.lacking.values() if why != NO_DRAWING)
        plan = self.lesson._replace(materials=" ".join([self.lesson.materials, *lacking]))
        yield from sheets.plan(plan, self.rules)
        if not self.game.has_pages:
            return
        yield Heading("Where to find things")
        if not self.site:
            yield sheets.said(
                f"Open the book {citation.BOOK}. The projector and the panel are under “Play the "
                f"game”, in the chapter “{self.solution.rules.TITLE}”. The tally and the check are "
                f"on the page “{CHECK_PAGE}”. In both places, choose the rules that are named at "
                "the foot of this sheet."
            )
        for page, name in PAGES.items() if self.site else ():
            address = self._address(self._linked.get(page, page))
            yield Paragraph([Run(f"{name}: "), Run(address, address=address)], is_small=True)
