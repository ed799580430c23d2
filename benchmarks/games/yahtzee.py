from functools import cache
from itertools import combinations

from dicebook import Choice, Gain, Game, dice, rule

Faces = tuple[int, ...]  # in order
State = tuple[Faces, int, Faces]  # the open boxes, the rolls left this turn, and the dice kept

DICE, ROLLS = 5, 3
BOXES = dict(enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1))


def in_words(faces: Faces) -> str:
    return " ".join(map(str, faces))


@cache
def keeps(hand: Faces) -> dict[Faces, str]:
    """Each way to keep some dice and roll the rest, with its name."""
    some = (kept for count in range(DICE) for kept in combinations(hand, count))
    return {kept: f"keep {in_words(kept) or 'none'}" for kept in some}


@cache
def decide(boxes: Faces, left: int, hand: Faces) -> Choice:
    options: dict[str, Gain | State] = {}
    for box in boxes:
        rest = tuple(other for other in boxes if other != box)
        options[f"score {BOXES[box]}"] = Gain(box * hand.count(box), (rest, ROLLS, ()))
    if left:
        options |= {name: (boxes, left, kept) for kept, name in keeps(hand).items()}
    return Choice(options)


class UpperYahtzee(Game):
    """Fill the upper boxes of a Yahtzee card, one a turn, for as many points as you can.

    Roll five dice up to three times, keeping any that you like between rolls. Then choose an open
    box, from ones to sixes, and score the total of the dice that show its face. There is no bonus.
    """

    boxes: int = rule(6, label="Boxes, counting from the ones", low=1, high=6)

    def start(self) -> State:
        return tuple(range(1, self.boxes + 1)), ROLLS, ()

    def rolls(self, state: State) -> dict[Faces, int]:
        boxes, _, kept = state
        return dice.hands(f"{DICE - len(kept)}d6") if boxes else {}

    def move(self, state: State, roll: Faces) -> Choice:
        boxes, left, kept = state
        return decide(boxes, left - 1, tuple(sorted(kept + roll)))

    def describe(self, state: State) -> str:
        boxes, left, kept = state
        if not boxes:
            return "card full"
        turn = f"{', '.join(BOXES[box] for box in boxes)} open; roll {ROLLS - left + 1} of {ROLLS}"
        return f"{turn}, keeping {in_words(kept)}" if kept else turn

    def describe_roll(self, roll: Faces) -> str:
        return in_words(roll)
