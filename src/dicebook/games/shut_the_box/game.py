"""Shut the Box as a `Game`. Its own solver works on bit masks, and is far quicker."""

from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random

from dicebook.exact.graph import Choice
from dicebook.games.game import Game
from dicebook.games.lessons import Card
from dicebook.games.shut_the_box import adviser, card, lesson, panel, sheet, wording
from dicebook.games.shut_the_box.board import board
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.play import play
from dicebook.games.shut_the_box.rules import Roll, Rules
from dicebook.games.shut_the_box.solution import Solution, Turn
from dicebook.games.views import Played
from dicebook.svg import Drawing


class ShutTheBox(Game):
    """Roll, shut tiles that add up to the roll, and try to shut them all.

    If the `goal` is a low score, its solution's `value` is that score, and not minus it.

    >>> ShutTheBox(tiles=2).solve().win
    Fraction(1, 18)
    """

    Rules = Rules

    @cached_property
    def box(self) -> Box:
        return Box(self.rules)

    def start(self) -> Turn | Choice:
        return self._before_throwing(self.box.start)

    def rolls(self, turn: Turn) -> Mapping[Roll, int]:
        return self.box.ways.get(turn.dice, {})

    def move(self, turn: Turn, roll: Roll) -> Turn | Choice:
        box, position = self.box, self.box.mask(turn.open)
        moves = {
            box.tiles(m): self._before_throwing(position ^ m) for m in box.legal(position, roll)
        }
        return Choice(moves) if moves else Turn(turn.open, "")

    def _before_throwing(self, position: int) -> Turn | Choice:
        tiles, throws = self.box.tiles(position), self.box.throws(position)
        if self.box.won(position):
            return Turn(tiles, "")
        if len(throws) == 1:
            return Turn(tiles, *throws)
        return Choice({dice: Turn(tiles, dice) for dice in throws})

    def payoff(self, end: Turn) -> int:
        return self.box.merit(self.box.mask(end.open))

    def describe(self, turn: Turn) -> str:
        if turn.dice:
            return wording.position_name(turn.open)
        return "won" if self.box.won(self.box.mask(turn.open)) else "lost"

    def describe_roll(self, roll: Roll) -> str:
        return wording.roll_name(roll)

    def draw(self, turn: Turn) -> str:
        return board(self.rules, turn.open).svg

    def how_to_play(self) -> list[str]:
        return wording.how_to_play(self.rules)

    def answer_in_words(self) -> list[str]:
        return [wording.answer(self.solve())]

    def answer_in_brief(self) -> str:
        return wording.summary(self.solve())

    def own_play(self, random: Random) -> Played:
        ranked, throws = self.solve().ranked, self.solve().throws
        end = play(
            self.rules, random, lambda *at: ranked(*at)[0].shut, lambda at: throws(at)[0].dice
        )
        return Played("won" if end.won else "lost", end.rolls, self.payoff(Turn(end.open, "")))

    def own_table(self, random: Random) -> panel.Table:
        return panel.Table(self.solve(), random)

    def own_boards(self) -> list[Drawing]:
        tiles = len(self.rules.box)
        widths = (tiles,) if self.rules.behind else (3, 4, 5, 6)  # two rows must line up
        return [board(self.rules, columns=min(columns, tiles)) for columns in widths]

    def own_card(self) -> Callable[[], Card] | str:
        if not card.fits(self.box):
            return f"No strategy card was made. {card.LIMIT}"
        return lambda: sheet.strategy_card(self.solve())

    own_panel = panel.answer
    own_adviser = adviser.advise
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Solution:
        return Solution.of(self).to(places, exact)


def solve(rules: Rules) -> Solution:
    """The exact optimum, and the play that attains it.

    >>> solve(Rules(tiles=2)).win
    Fraction(1, 18)
    """
    return Solution.of(ShutTheBox.played_by(rules))
