"""Horsies as a `Game`. It has too many states for the general engine, so it has its own solver."""

from collections.abc import Mapping
from random import Random

from dicebook.games.game import Game
from dicebook.games.horsies import lesson, panel, wording
from dicebook.games.horsies.board import board
from dicebook.games.horsies.play import play
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Position, Solution
from dicebook.games.views import Played
from dicebook.svg import Drawing


class Horsies(Game):
    """Some horses are scratched, and then each roll moves the horse with that number.

    Its solution's `mean_rolls` counts those of the race, and not those that scratch a horse.
    Its `chain` and `median_rolls` count both.

    >>> Horsies(lanes=1, scratches=0).solve().win[7]
    Fraction(1, 6)
    """

    Rules = Rules

    def start(self) -> Position:
        return Position(self.rules.scratched, (0,) * len(self.rules.lane))

    def rolls(self, state: Position) -> Mapping[int, int]:
        rules: Rules = self.rules
        if state.winner is not None:
            return {}
        by_lot = len(state.scratched) < rules.scratch_count and not rules.rolls_for_scratches
        return dict.fromkeys(rules.ways, 1) if by_lot else rules.ways

    def move(self, state: Position, horse: int) -> Position:
        scratched, moved, _ = state
        if horse in scratched:
            return state
        if len(scratched) < self.rules.scratch_count:
            return Position((*scratched, horse), moved)
        at = list(self.rules.lane).index(horse)
        winner = horse if moved[at] + 1 == self.rules.lane[horse] else None
        return Position(scratched, (*moved[:at], moved[at] + 1, *moved[at + 1 :]), winner)

    def describe(self, state: Position) -> str:
        return f"move {sum(state.moved) + 1}" if state.winner is None else str(state.winner)

    def draw(self, state: Position) -> str:
        moved = dict(zip(self.rules.lane, state.moved, strict=True))
        return board(self.rules, moved, state.scratched).svg

    def how_to_play(self) -> list[str]:
        return wording.how_to_play(self.rules)

    def answer_in_words(self) -> list[str]:
        return [wording.answer(self.solve())]

    def answer_in_brief(self) -> str:
        return wording.summary(self.solve())

    def own_play(self, random: Random) -> Played:
        race = play(self.rules, random)
        return Played(str(race.winner), race.rolls)

    def own_table(self, random: Random) -> panel.Table:
        return panel.Table(self.solve(), random)

    def own_boards(self) -> list[Drawing]:
        return [
            board(self.rules, length=length, height=50, places_beside=beside)
            for length in range(300, 1300, 50)
            for beside in (False, True)
        ]

    own_panel = panel.answer
    lesson_notes = lesson.notes

    def solve(self, *, places: int | None = None, exact: bool = False) -> Solution:
        return Solution.of(self).to(places, exact)


def solve(rules: Rules) -> Solution:
    """Each horse's exact chance, the length of the race, and the pot.

    >>> solve(Rules(lanes=1, scratches=0)).win[7]
    Fraction(1, 6)
    """
    return Solution.of(Horsies.played_by(rules))
