"""The whole game: its rules, with its board, its words and its solver."""

from typing import Any

from dicebook.games.pig import board, lesson, wording
from dicebook.games.pig.rules import PigRules
from dicebook.games.pig.solutions import Best, best_play


class Pig(PigRules):
    """Roll as often as you dare, but one bad face loses the turn's points.

    The solution's `holds(score, other, total, turns)` says whether best play holds: on your score,
    your opponent's, the total for this turn and, with `rounds`, the number of turns that are over.

    >>> best = Pig(target=30).solve()
    >>> best.win[0], best.holds(total=20)
    (Decimal('0.5679147445'), False)
    """

    def draw(self, state: Any) -> str:
        return board.scores(self, state)

    def opponent_rolls(self, state: Any) -> bool:
        return bool(state.player)

    def title_in_use(self) -> str:
        if not self.rounds:
            return ""
        return "SKUNK" if self.dice == "2d6" else "Greedy Pig"

    draw_for_print = board.score_sheet
    how_to_play = wording.rules
    answer_in_words = wording.answer
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Best:
        return best_play(self).to(places, exact)
