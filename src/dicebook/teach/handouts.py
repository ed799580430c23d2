"""What each handout says, as the data that `handouts.typ` lays out."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from importlib.resources import files
from math import ceil
from textwrap import shorten
from typing import Any

from dicebook import __version__
from dicebook.errors import InputError
from dicebook.games.lessons import linked
from dicebook.games.listed import Listed
from dicebook.games.solution import Solution
from dicebook.statistics import usual_range
from dicebook.teach import citation
from dicebook.teach.in_words import answer, how_to_play, likeliest
from dicebook.teach.lesson import lesson
from dicebook.teach.links import lesson_links
from dicebook.teach.sheet import NO_DRAWING, sheet
from dicebook.teach.variants import variant
from dicebook.words import percent, upper_first

LAYOUT = files("dicebook.teach").joinpath("handouts.typ")
KINDS = ("board", "worksheet", "answer-key", "lesson-plan", "strategy-card", "proof")
CLASS_SIZES = (30, 100, 150)
MOST_OUTCOMES = 39  # past this, a class writes in those that it gets
BLANK_COLUMNS = 13
LONGEST_CHANGES = 200  # characters under the title
CHECK_PAGE = "Check your class's results"
# An address on the web, and not one that works only on the computer that made the handout.
PUBLIC = re.compile(
    r"https?://(?!(([^/]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])[:/])", re.IGNORECASE
)

# In millimetres.
PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGIN = 12
SMALLEST, ROOMY, LARGEST = 11, 16, 42  # a counter's space
# Enough to choose a board's shape. The layout then fits it to the room that is really left.
TITLE_HEIGHT, LINE_HEIGHT, LETTER_WIDTH, INDENT = 13, 5.05, 1.8, 8

NO_BOARD = (
    f"No board was made: on one page its spaces would be under {SMALLEST} mm. "
    "Use squared paper, or play on the projector."
)

Page = dict[str, Any]


class Handouts:
    """The handouts for one game's rules. `site` is the book's address, if it has one."""

    def __init__(self, game: Listed, solution: Solution, paper: str, site: str) -> None:
        self.game, self.solution, self.paper = game, solution, paper
        self.site = site if PUBLIC.match(site) else ""
        self.variant = variant(solution.rules)
        self.sheet, self.links = sheet(solution), lesson_links(game, solution.rules)
        self.rules = how_to_play(solution)
        self._makers: dict[str, Callable[[], Page]] = {
            "board": lambda: self._board,
            "worksheet": self._worksheet,
            "answer-key": self._key,
            "lesson-plan": self._lesson,
        }
        if self.sheet.card:
            self._makers["strategy-card"] = self.sheet.card
        if self.sheet.proof:
            self._makers["proof"] = self._proof
        self.lacking = dict(self.sheet.lacking)  # why, by kind
        if not self._board:
            self.lacking.setdefault("board", NO_BOARD)

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in self._makers if kind not in self.lacking]

    def page(self, kind: str) -> Page:
        if kind in self.lacking:
            raise InputError(self.lacking[kind])
        credit = f"From {citation.BOOK}, version {__version__}. CC BY 4.0."
        if self.game.file:  # the game is not ours to license
            credit = f"Made with dicebook {__version__}, from {citation.BOOK}."
        return self._makers[kind]() | {
            "kind": kind,
            "file": self.variant.file_name(self.game.name, kind),
            "title": self.variant.title(self.solution.rules.title_in_use()),
            "changes": self._changes,
            "footer": f"Played by {self.variant.in_words}. {credit}",
            "size": PAPERS[self.paper],
            "margin": MARGIN,
            "site": self.site,
        }

    @cached_property
    def _changes(self) -> str:
        """The line under the title, which tells one set of house rules from another."""
        changes = "; ".join(self.variant.changes)
        return shorten(changes, LONGEST_CHANGES, placeholder=" … (in full at the foot of the page)")

    @cached_property
    def _board(self) -> Page:
        """The shape and way up that give counters most room; upright, if that is roomy enough."""
        options = []
        for turned in (False, True):
            width, height = self._room(turned)
            for board in self.sheet.boards:
                if not board.square:
                    continue
                scale = min(width / board.width, height / board.height, LARGEST / board.square)
                space, wide = scale * board.square, scale * board.width
                if round(space) >= SMALLEST:
                    merit = (space >= ROOMY and not turned, round(space), round(wide))
                    page = {"svg": board.svg, "alt": board.alt, "width": wide, "turned": turned}
                    options.append((merit, page | {"rules": self.rules}))
        if not options:
            return {}
        _, best = max(options, key=lambda option: option[0])
        return best

    def _room(self, turned: bool) -> tuple[float, float]:
        """The width and height of the page below the rules."""
        width, height = (side - 2 * MARGIN for side in PAPERS[self.paper])
        if turned:
            width, height = height, width
        texts = [self._changes, *self.rules]
        lines = sum(ceil(len(text) * LETTER_WIDTH / (width - INDENT)) for text in texts)
        return width, height - TITLE_HEIGHT - LINE_HEIGHT * lines

    @property
    def _counted(self) -> str:
        measure = self.solution.measure
        return upper_first(measure.noun) if measure and self.solution.bands else "Outcome"

    def _questions(self) -> Page:
        return {
            "predict": [question._asdict() for question in self.sheet.predict],
            "explain": [question._asdict() for question in self.sheet.explain],
            "rolls": self.sheet.rolls,
        }

    def _worksheet(self) -> Page:
        outcomes = [upper_first(name) for name in self.solution.chances()]
        record = self.sheet.record
        if len(outcomes) == 1:  # there is nothing to count but the length
            counted = record.rows[-1]
            outcomes = ["Games", f"{counted} in all", f"Mean {counted.lower()}"]
            record = record._replace(pooled=record.pooled[:2])
        elif not 0 < len(outcomes) <= MOST_OUTCOMES:
            outcomes = [""] * BLANK_COLUMNS
        return self._questions() | {
            "rules": self.rules if self.sheet.states_rules or not self.sheet.boards else [],
            "counted": self._counted,
            "outcomes": outcomes,
            "check": self.links.check if self.site else "",
            "directions": self._directions(
                f"Is the class's result surprising? Your teacher can find out on the page "
                f"“{CHECK_PAGE}” of the book {citation.BOOK}."
            ),
            **record._asdict(),
        }

    def _key(self) -> Page:
        solution, chances = self.solution, self.solution.recorded_chances()
        expected = [
            [
                upper_first(solution.known_outcomes().spoken(name)),
                percent(chance),
                *(expected_count(games, chance) for games in CLASS_SIZES),
            ]
            for name, chance in likeliest(chances, MOST_OUTCOMES).items()
        ]
        note = "A count outside it is surprising."
        if sum(map(bool, chances.values())) > 2:
            note = "With several outcomes, one outside proves little."
        if any(map(solution.needs_other_play, chances)):
            note += " An outcome with no chance here can still come up, if pupils make other moves."
        if len(chances) > MOST_OUTCOMES:
            note += f" These are the likeliest {MOST_OUTCOMES} of {len(chances):,}."
        if 0 < solution.never < 1:
            note += " The table counts only the games that end."
        return self._questions() | {
            "answer": f"{answer(solution)} {solution.comparison()}".strip(),
            "note": note,
            "headings": [
                self._counted,
                f"{solution.quality.capitalize()} chance",
                *(f"In {n} games" for n in CLASS_SIZES),
            ],
            "expected": expected if len(expected) > 1 else [],
        }

    def _proof(self) -> Page:
        picture = next(({"svg": board.svg, "alt": board.alt} for board in self.sheet.boards), None)
        return {"rules": self.rules, "steps": self.sheet.proof, "picture": picture}

    def _lesson(self) -> Page:
        links, lacking = self.links, self.lacking.values()
        plan = lesson(self.solution, self.sheet, links)
        pages = {
            "The projector": links.projector_unspoilt,
            "The panel": links.panel,
            "The check": links.check,
        }
        return {
            "pitch": linked(plan.pitch),
            "audience": plan.audience,
            "rules": self.rules,
            "goals": plan.goals,
            "materials": " ".join([plan.materials, *(why for why in lacking if why != NO_DRAWING)]),
            "plan": [(span, step.name, linked(step.text)) for span, step in plan.timetable()],
            "answer": linked(plan.answer),
            "misconceptions": [(idea, linked(reply)) for idea, reply in plan.misconceptions],
            "extension": linked(plan.extension),
            "pages": [page for page in pages.items() if links.panel and self.site],
            "directions": self._directions(
                f"Open the book {citation.BOOK}. The projector and the panel are under “Play the "
                f"game”, in the chapter “{self.solution.rules.TITLE}”. The tally and the "
                f"check are on the page “{CHECK_PAGE}”. In both places, choose the rules that are "
                "named at the foot of this sheet."
            ),
        }

    def _directions(self, words: str) -> str:
        """The way to the game's pages, for when it has some but there is no address to print."""
        return words if self.links.panel and not self.site else ""


def expected_count(games: int, chance: Fraction) -> str:
    """The mean count with its usual range, or words where a range would say nothing.

    >>> [expected_count(30, Fraction(1, odds)) for odds in (2, 100_000, 1)]
    ['15.0 (10 to 20)', 'almost never', 'always']
    """
    low, high = usual_range(games, chance)
    if high == 0:
        return "almost never" if chance else "never"
    if low == games:
        return "almost always" if chance < 1 else "always"
    return f"{float(games * chance):.1f} ({low} to {high})"
