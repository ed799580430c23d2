"""Fox and Numbat as a `Game`. The general engine solves it."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from random import Random

from dicebook.games.fox_and_numbat import lesson, wording
from dicebook.games.fox_and_numbat.board import board
from dicebook.games.fox_and_numbat.chase import Position, Solution, State, after, moved
from dicebook.games.fox_and_numbat.play import play
from dicebook.games.fox_and_numbat.rules import MAX_HOME, Rules
from dicebook.games.game import Game
from dicebook.games.views import Played
from dicebook.svg import Drawing


class FoxAndNumbat(Game):
    """One die decides which animal moves, and how far. Can the numbat get home uncaught?

    >>> FoxAndNumbat(fox=1, home=12).solve().numbat
    Fraction(4765, 7776)
    """

    Rules = Rules
    max_states = MAX_HOME**2

    @cached_property
    def faces(self) -> Mapping[int, int | Fraction]:
        return Counter(self.rules.die)

    def start(self) -> Position:
        return self.rules.fox, self.rules.numbat

    def rolls(self, state: State) -> Mapping[int, int | Fraction]:
        return {} if isinstance(state, str) else self.faces

    def move(self, position: Position, face: int) -> State:
        return after(self.rules, position, face)

    def describe(self, state: State) -> str:
        return state if isinstance(state, str) else "fox on {}, numbat on {}".format(*state)

    def describe_move(self, position: Position, face: int) -> str:
        return wording.told(self.rules, position, face)

    def draw(self, state: State) -> str:
        return "" if isinstance(state, str) else board(self.rules, state).svg

    def draw_move(self, position: Position, face: int) -> str:
        return self.draw(moved(self.rules, position, face))

    def how_to_play(self) -> list[str]:
        return wording.how_to_play(self.rules)

    def answer_in_words(self) -> list[str]:
        return [wording.answer(self.solve())]

    def answer_in_brief(self) -> str:
        return wording.summary(self.solve())

    def own_play(self, random: Random) -> Played:
        chase = play(self.rules, random)
        return Played(chase.winner, chase.rolls)

    def own_boards(self) -> list[Drawing]:
        return [board(self.rules, columns=columns) for columns in range(4, 15)]

    own_panel = wording.panel
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Solution:
        return Solution.of(self).to(places, exact)


def solve(rules: Rules) -> Solution:
    """Each animal's exact chance, and the mean number of rolls.

    >>> solve(Rules(fox=1, home=12)).numbat
    Fraction(4765, 7776)
    """
    return Solution.of(FoxAndNumbat.played_by(rules))
