"""Advice for a real Shut the Box box: the reader taps in its tiles and each roll."""

import json
from html import escape
from typing import Any, Literal

from dicebook import markup
from dicebook.dice import sides_of
from dicebook.games.described import Described
from dicebook.games.shut_the_box import board
from dicebook.games.shut_the_box.rules import Roll, measure
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import (
    best_throw,
    move_name,
    no_move,
    roll_name,
    verdict,
    worth,
)


def advise(game: Described, taps: list[Any]) -> dict[str, str]:
    """What to show after these taps. Each is what one of its own buttons holds."""
    adviser = Adviser(Solution.of(game))
    for kind, *values in taps:
        adviser.tap(kind, values)
    return adviser.view()


class Adviser:
    def __init__(self, solution: Solution) -> None:
        self.solution, self.rules = solution, solution.rules
        self.open = set(self.rules.all_tiles)
        self.faces: dict[int, int] = {}  # by die; where only the total counts, it is die 0
        self.before = set(self.open)  # as it stood when the roll was tapped

    def tap(self, kind: Literal["roll", "tile", "shut", "open"], values: list[int]) -> None:
        match kind:
            case "roll":
                die, face = values
                if self.faces.pop(die, None) != face:
                    self.faces[die] = face
                self.before = set(self.open)
            case "tile":
                self._flip(*values)
                self.faces = {d: face for d, face in self.faces.items() if d < self._most_dice()}
                if self._has_moved():
                    self.faces = {}
            case "shut":
                self.open, self.faces = self.open - set(values), {}
            case "open":
                self.open, self.faces = set(self.rules.all_tiles), {}

    def view(self) -> dict[str, str]:
        solution, rules = self.solution, self.rules
        position = solution.box.mask(self.open)
        rolls = solution.box.possible_rolls(position)
        roll = self._roll(rolls)
        moves = ""
        if solution.box.won(position):
            message = "That wins."
        elif roll is None and self.faces and rules.each_die_counts:
            noun = "dice" if self._most_dice() > 2 else "die"
            message = f"Now tap the other {noun}."
        elif roll is None:
            value = worth(rules, solution.worth_of(self.open)[0])
            message = f"Throw {best_throw(solution, self.open)}. The {measure(rules)} is {value}."
        elif ranked := solution.ranked(self.open, roll):
            message = f"With {roll_name(roll)}, shut {move_name(ranked[0].shut)}."
            moves = self._moves(roll)
        else:
            message = f"There is no move: {no_move(rules, roll)}. The game is over."
        return {
            "box": board.buttons(rules, self.open, pressed=self.open, live=rules.all_tiles),
            "rolls": self._rolls(rolls),
            "message": message,
            "moves": moves,
        }

    def _flip(self, tile: int) -> None:
        if tile in self.open:
            self.open -= self.rules.shut_with(tile)
        else:
            self.open |= self.rules.opened_with(tile)

    def _has_moved(self) -> bool:
        """Whether the tiles that were shut since the roll make a move for it."""
        box = self.solution.box
        roll = self._roll(box.possible_rolls(box.mask(self.before)))
        moves = self.solution.ranked(self.before, roll) if roll else []
        return any(self.before - set(move.shut) == self.open for move in moves)

    def _most_dice(self) -> int:
        box = self.solution.box
        return max(len(sides_of(dice)) for dice in box.throws(box.mask(self.open)))

    def _roll(self, possible: list[Roll]) -> Roll | None:
        """What has been tapped, once it is a whole roll that can be made here."""
        faces = tuple(sorted(self.faces.values()))
        roll = faces if self.rules.each_die_counts else sum(faces)
        return roll if roll in possible else None

    def _rolls(self, possible: list[Roll]) -> str:
        rows = {"Your roll": [roll for roll in possible if isinstance(roll, int)]}
        if self.rules.each_die_counts:
            faces = list(range(1, self.rules.sides + 1))
            rows = {f"Die {die + 1}": faces for die in range(self._most_dice())}
        groups = []
        for die, (name, numbers) in enumerate(rows.items()):
            buttons = "".join(
                _button(["roll", die, n], str(n), pressed=self.faces.get(die) == n) for n in numbers
            )
            if self.rules.each_die_counts:
                groups.append(markup.paragraph(name, "db-help"))
            groups.append(f'<div class="db-rolls" role="group" aria-label="{name}">{buttons}</div>')
        return "".join(groups)

    def _moves(self, roll: Roll) -> str:
        rules, moves = self.rules, self.solution.ranked(self.open, roll)
        rows = (
            _button(
                ["shut", *move.shut],
                f"<b>Shut {move_name(move.shut)}</b> <span>{worth(rules, move.value)}</span> "
                f"<small>{escape(verdict(rules, move, moves))}</small>",
            )
            for move in moves
        )
        lines = "".join(f"<li>{row}</li>" for row in rows)
        hint = f"Each move, with the {measure(rules)} after it. Tap the one that you make."
        return f'<ol class="db-moves">{lines}</ol>{markup.paragraph(hint, "db-help")}'


def _button(tap: list[Any], html: str, pressed: bool | None = None) -> str:
    state = "" if pressed is None else f' aria-pressed="{str(pressed).lower()}"'
    return f'<button type="button" data-tap="{escape(json.dumps(tap))}"{state}>{html}</button>'
