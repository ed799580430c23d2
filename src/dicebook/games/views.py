"""A game in play, and one that has been played."""

from fractions import Fraction
from typing import NamedTuple, Protocol

AUTO = "auto"  # the action by which a game takes its own next step: unasked, if it is on offer
AT_THE_START = "The exact chance at the start"


class View(NamedTuple):
    board: str  # HTML, as are the next two
    dice: str
    aside: str
    message: str  # what just happened, and what to do next
    actions: dict[str, str]  # the buttons, by action; none once the game is over
    advice: str = ""  # a hint, or the verdict on a choice, to stand by the buttons


class Table(Protocol):
    def act(self, action: str, picked: list[int]) -> None: ...

    def opening(self) -> View:
        """The game before anything is left to chance, with no odds. It suits every seed."""

    def view(self, odds: bool) -> View:
        """Without `odds`, it must give no chance and no advice.

        With them, a game that is over gives the odds that it started with.
        """


class Played(NamedTuple):
    outcome: str | None  # None if the game reached a state from which it can never end
    rolls: int
    payoff: int | Fraction = 0  # with all that was gained on the way
