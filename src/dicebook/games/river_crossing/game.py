"""The whole game: its rules, with its board, its words and its solver."""

from typing import Any

from dicebook.games.river_crossing import board, lesson, wording
from dicebook.games.river_crossing.crossing import Crossing
from dicebook.games.river_crossing.rules import RiverRules


class RiverCrossing(RiverRules):
    """Each roll takes a counter off that total, for both players. The first to clear wins.

    The solution's `quickest` is the placing of as many counters that has the lowest mean.

    >>> crossing = RiverCrossing(counters=[7, 7, 7], rival=[5, 7, 9]).solve()
    >>> crossing.mean_to_clear, crossing.quickest
    (Fraction(18, 1), (6, 7, 8))
    """

    def draw(self, state: Any) -> str:
        return board.river(self, state)

    def draw_for_print(self) -> str:
        return board.river(self, None)

    def demonstration(self) -> dict[str, list[int]]:
        """Each preset has the quickest placing in it, so these are small and poor."""
        low, mid, high = (sorted(self.ways)[len(self.ways) * n // 10] for n in (2, 4, 7))
        return {"counters": [low, low, high], "rival": [mid, high, high]}

    board_buttons = board.buttons
    how_to_play = wording.rules
    answer_in_words = wording.answer
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Crossing:
        return Crossing.of(self).to(places, exact)
