from functools import cache

from dicebook import Choice, Gain, Game, dice, rule

Up = frozenset[int]  # the cards that are face up


@cache
def turn(up: Up, card: int) -> tuple[str, Gain]:
    """The move's name, and where it leads at the cost of one roll."""
    return f"turn {card} {'down' if card in up else 'up'}", Gain(-1, up ^ {card})


class TurningCards(Game):
    """Lay cards face up, numbered from 1 to the highest total of two dice.

    Roll the dice, and turn over the card of either die, or of their total. You must turn one, even
    if that brings it face up again. Get them all face down in as few rolls as you can.

    This is problem 640 of Project Euler.
    """

    sides: int = rule(6, label="Sides on each die", low=1, high=10)

    def start(self) -> Up:
        return frozenset(range(1, 2 * self.sides + 1))

    def rolls(self, up: Up) -> dict[tuple[int, ...], int]:
        return dice.hands(f"2d{self.sides}") if up else {}

    def move(self, up: Up, roll: tuple[int, int]) -> Choice:
        low, high = roll
        return Choice(dict([turn(up, low), turn(up, high), turn(up, low + high)]))

    def describe(self, up: Up) -> str:
        return f"{', '.join(map(str, sorted(up)))} up" if up else "all down"

    def describe_roll(self, roll: tuple[int, int]) -> str:
        return f"{roll[0]} and {roll[1]}"
