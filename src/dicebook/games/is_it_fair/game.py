"""The whole game: its rules, with its board, its words and its solver."""

from typing import Any

from dicebook.games.is_it_fair import board, lesson, wording
from dicebook.games.is_it_fair.match import Match
from dicebook.games.is_it_fair.rules import FairRules


class IsItFair(FairRules):
    """Roll some dice. Some results score for the first player, and some for the second.

    A game's `ways` gives the ways to roll each result, and its `shares` the ways that score for the
    `first` player, the `second` and `nobody`.

    >>> IsItFair(rounds=2).solve().outcomes
    {'first': Fraction(4, 9), 'second': Fraction(1, 9), 'draw': Fraction(4, 9)}
    """

    TITLE = "Is it fair?"

    def describe_move(self, score: Any, roll: Any) -> str:
        who = board.OWNERS[self.owner(self.result(roll))]
        if self.is_duel:
            return f"So {who} scores."
        return f"The {wording.NAMES[self.combine]} is {self.result(roll)}, so {who} scores."

    def draw(self, state: Any) -> str:
        return board.scores(self, state)

    draw_for_print = board.scores
    draw_for_proof = board.grid
    board_buttons = board.buttons
    how_to_play = wording.rules
    answer_in_words = wording.answer
    written_proof = wording.proof
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Match:
        return Match.of(self).to(places, exact)
