"""What the panel needs from a game."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, Generic, NamedTuple, Protocol

from dicebook.games.game import S

AUTO = "auto"  # the action that lets a game take its own next step
AT_THE_START = "The exact chance of winning at the start"


class View(NamedTuple):
    board: str  # HTML, as are the next two
    dice: str
    aside: str
    message: str  # what just happened, and what to do next
    actions: dict[str, str]  # the buttons, by action; none once the game is over


class Table(Protocol):
    def act(self, action: str, picked: list[int]) -> None: ...

    def view(self, odds: bool) -> View:
        """Without `odds`, it must give no chance and no advice.

        With them, a game that is over gives the odds that it started with.
        """


class Ending(NamedTuple):
    outcome: str | None  # as the solution's `chances` names it, unless the game can never end
    score: int = 0


@dataclass(frozen=True)
class Panel(Generic[S]):
    answer: Callable[[S], str]  # as HTML
    table: Callable[[S, Random], Table]
    play_out: Callable[[S, Random], Ending]
    mean_score: Callable[[S], Fraction | None] = lambda _: None  # if the game is played for one
    adviser: Callable[[S, list[Any]], dict[str, str]] | None = None
