"""All that the commands, the panels and the book need of one game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any, Generic, TypeVar

from dicebook.games.game import Game
from dicebook.games.lessons import Lesson, Links
from dicebook.games.mistakes import ask
from dicebook.games.parameters import Parameters, Simulation, flags, quoted
from dicebook.games.results import Solved
from dicebook.games.solution import Solution
from dicebook.games.views import Ending, Score, Table
from dicebook.games.worksheets import Sheet
from dicebook.teach import buttons, lesson, panel, sheet, table
from dicebook.teach import in_words as words
from dicebook.teach.links import lesson_links
from dicebook.words import slug

R = TypeVar("R", bound=Parameters)
S = TypeVar("S", bound=Solved)


@dataclass(frozen=True, eq=False)
class Treatment(Generic[R, S]):
    name: str  # in commands, file names and addresses
    rules: type[R]
    solution: type[S]
    solve: Callable[[R], S]
    how_to_play: Callable[[R], list[str]]
    answer: Callable[[S], str]
    summary: Callable[[S], str]  # the answer in one sentence
    panel: Callable[[S], str]  # the answer as HTML
    table: Callable[[S, Random], Table]
    play_out: Callable[[S, int, Random], list[Ending]]  # so many games
    sheet: Callable[[S], Sheet]
    lesson: Callable[[S, Sheet, Links], Lesson]
    title: Callable[[R], str] = attrgetter("TITLE")
    score: Callable[[S], Score | None] = lambda _: None  # if many games should follow a mean
    adviser: Callable[[S, list[Any]], dict[str, str]] | None = None
    buttons: Callable[[Mapping[str, Any]], dict[str, Any]] | None = None  # to set up the board
    settings: type[Simulation] = Simulation  # what its chapter takes besides the rules
    file: str = ""  # for a reader's game: what to give a command
    has_pages: bool = True  # a reader's game has them only in an edition that includes it

    def links(self, rules: R) -> Links:
        return lesson_links(self.name, rules) if self.has_pages else Links()

    def command(self, verb: str, rules: R, options: str = "") -> str:
        return f"dicebook {verb} {quoted(self.file or self.name)}{options}{flags(rules.changed())}"


def described(
    game: type[Game], name: str = "", settings: type[Simulation] = Simulation
) -> Treatment[Any, Any]:
    """The defaults. Use `dataclasses.replace` for anything that the game does in its own way."""
    has_buttons = game.board_buttons is not Game.board_buttons
    return Treatment(
        name or slug(game.Rules.TITLE),
        game.Rules,
        Solution,
        solve=lambda rules: game(**vars(rules)).solve(),
        how_to_play=lambda rules: _how_to_play(game(**vars(rules))),
        answer=words.answer,
        summary=words.summary,
        panel=panel.answer,
        table=table.Table,
        play_out=table.play_out,
        score=table.score,
        sheet=sheet.sheet,
        lesson=lesson.lesson,
        buttons=partial(buttons.respond, game) if has_buttons else None,
        settings=settings,
    )


def readers(game: type[Game], name: str = "", file: str = "") -> Treatment[Any, Any]:
    """For a game that the book does not list, from a file or the scratch pad."""
    treatment = described(game, name)
    return replace(treatment, file=file or f"{treatment.name}.py", has_pages=False)


def _how_to_play(game: Game) -> list[str]:
    return [str(paragraph) for paragraph in ask(game.how_to_play)]
