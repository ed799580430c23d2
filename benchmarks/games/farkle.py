from collections import Counter
from functools import cache
from itertools import combinations

from dicebook import Choice, Gain, Game, dice, rule

Faces = tuple[int, ...]  # in order
State = tuple[int, int] | str  # the dice to roll and the turn's total; or how it ended

DICE = 6
SINGLES = {1: 100, 5: 50}


def in_words(faces: Faces) -> str:
    return " ".join(map(str, faces))


@cache
def score(kept: Faces) -> int:
    """The points for these dice, or 0 unless every one of them counts."""
    counts = Counter(kept)
    if len(counts) == DICE or list(counts.values()) == [2, 2, 2]:
        return 1500
    points = 0
    for face, count in counts.items():
        if count >= 3:
            points += (1000 if face == 1 else 100 * face) * (count - 2)
        elif face in SINGLES:
            points += SINGLES[face] * count
        else:
            return 0
    return points


@cache
def keeps(roll: Faces) -> list[tuple[str, int, int]]:
    """The best way to set aside each number of dice: its name, its points and the dice left."""
    found = []
    for count in range(1, len(roll) + 1):
        kept = max(combinations(roll, count), key=score)
        if score(kept):
            left = len(roll) - count or DICE
            found.append((f"keep {in_words(kept)} and roll {left}", score(kept), left))
    return found


class Farkle(Game):
    """Play one turn with six dice. After each roll, set aside some dice that score.

    Then bank your total, or roll the rest. If all six have scored, you may roll them all again.
    A roll with nothing that scores is a farkle, and loses the total. At the cap, you must bank.

    A 1 scores 100, and a 5 scores 50. Three of a kind score 100 times their face, or 1,000 for 1s,
    and each further die of that kind scores as much again. Three pairs, or 1 to 6, score 1,500.
    """

    cap: int = rule(2000, label="The total at which you must bank", low=50, high=10_000)

    def start(self) -> State:
        return DICE, 0

    def rolls(self, state: State) -> dict[Faces, int]:
        return {} if isinstance(state, str) else dice.hands(f"{state[0]}d6")

    def move(self, state: tuple[int, int], roll: Faces) -> Choice | Gain | State:
        _, total = state
        ways = keeps(roll)
        if not ways:
            return "farkle"
        most = total + max(points for _, points, _ in ways)
        bank = Gain(most, "banked")
        if most >= self.cap:
            return bank
        again = {name: (left, total + points) for name, points, left in ways}
        return Choice({"bank": bank, **again})

    def describe(self, state: State) -> str:
        if isinstance(state, str):
            return state
        left, total = state
        return f"{total} points, with {left} {'die' if left == 1 else 'dice'} to roll"

    def describe_roll(self, roll: Faces) -> str:
        return in_words(roll)
