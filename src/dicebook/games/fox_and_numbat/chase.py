"""Fox and Numbat as a Markov chain. A state is (fox's square, numbat's square), or a winner."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from dicebook.exact.chain import Chain
from dicebook.games import solution
from dicebook.games.fox_and_numbat.rules import MAX_HOME, Rules
from dicebook.games.game import Game
from dicebook.games.outcomes import Vocabulary
from dicebook.games.results import Result

Position = tuple[int, int]
State = Position | str


def moved(rules: Rules, position: Position, face: int) -> Position:
    """Where the animals stand after one roll, whether or not the game is over."""
    fox, numbat = position
    if face in rules.fox_faces:
        fox += face
    elif numbat + face <= rules.home:
        numbat += face
    else:
        match rules.landing:
            case "overshoot":
                numbat = rules.home
            case "exact":
                pass
            case "bounce":
                excess = numbat + face - rules.home
                numbat = rules.home - excess
    return fox, numbat


def after(rules: Rules, position: Position, face: int) -> State:
    """Where one roll leads."""
    fox, numbat = moved(rules, position, face)
    if numbat >= rules.home:
        return "numbat"
    if numbat - fox < rules.safe_lead:
        return "fox"
    return fox, numbat


class Chase(Game):
    Rules = Rules
    max_states = MAX_HOME**2

    @cached_property
    def faces(self) -> Mapping[int, int | Fraction]:
        return Counter(self.rules.die)

    def start(self) -> Position:
        return self.rules.fox, self.rules.numbat

    def rolls(self, state: State) -> Mapping[int, int | Fraction]:
        return {} if isinstance(state, str) else self.faces

    def move(self, position: Position, face: int) -> State:
        return after(self.rules, position, face)

    def describe(self, state: State) -> str:
        return state if isinstance(state, str) else "fox on {}, numbat on {}".format(*state)


def chase(rules: Rules, weights: Mapping[int, int | Fraction] | None = None) -> Chain:
    """The game as a chain, with the die's own weight on each face unless others are given."""
    game = Chase(**vars(rules))
    if weights:
        game.faces = {face: weight for face, weight in weights.items() if weight}
    return game.solve().chain


class Solution(solution.Solution):
    """`numbat` and `fox` are the chances of winning; `mean_rolls` and `states` size the game."""

    RESULTS = (
        Result("numbat", "Numbat wins", "its chance of winning", chance=True),
        Result("fox", "Fox wins", "its chance of winning", chance=True),
        Result("mean_rolls", "Mean rolls", "infinite if the game may never end"),
        Result("states", "States", "the reachable positions plus the two endings"),
    )
    WORDS = Vocabulary(
        "animal",
        synonyms=(
            ("numbat", "n", "numbats", "numbat escaped", "numbat got home", "numbat gets home"),
            ("fox", "f", "foxes", "fox caught numbat", "fox catches numbat", "numbat caught"),
        ),
    )

    rules: Rules
    focus = "numbat"
    measure = solution.Measure("numbat's chance", is_chance=True)

    def __init__(self, rules: Rules) -> None:
        super().__init__(Chase(**vars(rules)))
        self.numbat = self.outcomes.get("numbat", Fraction())
        self.fox = self.outcomes.get("fox", Fraction())
        self.states = len(self.chain.states) - len(self.outcomes) + 2

    @cached_property
    def positions(self) -> list[Position]:
        return sorted(state for state in self.chain.states if not isinstance(state, str))

    @cached_property
    def chance_from(self) -> dict[State, Fraction]:
        """The numbat's chance from every state."""
        ends: dict[State, Fraction] = {"numbat": Fraction(1), "fox": Fraction(0)}
        return ends | self.chain.values(lambda winner: winner == "numbat")

    def chances(self) -> dict[str, Fraction]:
        return {"numbat": self.numbat, "fox": self.fox}

    def ending(self, outcome: str) -> str:
        return f"the {outcome} wins"

    def remark(self) -> str:
        if self.numbat + self.fox == 1:
            return ""
        verb = "may never end" if self.numbat + self.fox else "cannot end"
        return f"This game {verb}: play can reach a position from which neither animal can win."


def solve(rules: Rules) -> Solution:
    """Each animal's exact chance, and the mean number of rolls.

    >>> solve(Rules(fox=1, home=12)).numbat
    Fraction(4765, 7776)
    """
    return Solution(rules)
