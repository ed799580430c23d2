"""The whole game: its rules, with its board, its words and its solver."""

from collections.abc import Iterator
from typing import Any

from dicebook.games.buttons import Buttons
from dicebook.games.snakes_and_ladders import board, lesson, wording
from dicebook.games.snakes_and_ladders.race import Race
from dicebook.games.snakes_and_ladders.rules import SnakesRules


class SnakesAndLadders(SnakesRules):
    """Race to the last square, up the ladders and down the snakes.

    The solution's `finished_within(turns)` is one player's chance of that, as a float.

    >>> race = SnakesAndLadders(players=4).solve()
    >>> race.median_turns, race.win[0]
    (32, Decimal('0.2600788392'))
    """

    TITLE = "Snakes and ladders"

    def draw(self, position: Any) -> str:
        return board.picture(self.track, position[0])

    def draw_for_print(self) -> str:
        return board.picture(self.track)

    def board_buttons(self, picked: Any) -> Iterator[Buttons]:
        return board.buttons(self.track, picked)

    how_to_play = wording.rules
    answer_in_words = wording.answer
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Race:
        return Race.of(self).to(places, exact)
