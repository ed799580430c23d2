"""Fox and Numbat as a Markov chain. A state is (fox's square, numbat's square), or a winner."""

from fractions import Fraction
from functools import cached_property

from dicebook.games import solution
from dicebook.games.described import Described
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.games.outcomes import Vocabulary
from dicebook.games.results import Measure, Result

Position = tuple[int, int]
State = Position | str

ORANGE, GREEN = "#e8802a", "#0b6158"  # the fox's colour and the numbat's, all through the book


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


class Solution(solution.Solution):
    """`numbat` and `fox` are the chances of winning; `mean_rolls` and `states` size the game."""

    RESULTS = (
        Result("numbat", "Numbat wins", "its chance of winning", chance=True, colour=GREEN),
        Result("fox", "Fox wins", "its chance of winning", chance=True, colour=ORANGE),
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

    SAMPLE = {"numbat": 68, "fox": 32}, "The 100 games reported in the 1999 letter"

    rules: Rules
    focus, places = "numbat", None
    measure = Measure("numbat's chance", is_chance=True)

    def __init__(self, game: Described) -> None:
        super().__init__(game)
        self.numbat = self.outcomes.get("numbat", Fraction())
        self.fox = self.outcomes.get("fox", Fraction())
        self.states = len(self.chain.states) - len(self.outcomes) + 2

    @cached_property
    def positions(self) -> list[Position]:
        return sorted(self.live_states)

    @cached_property
    def chance_from(self) -> dict[State, Fraction]:
        """The numbat's chance from every state."""
        ends: dict[State, Fraction] = {"numbat": Fraction(1), "fox": Fraction(0)}
        return ends | self.chain.values(lambda winner: winner == "numbat")

    def chances(self) -> dict[str, Fraction]:
        return {"numbat": self.numbat, "fox": self.fox}

    def rolls_to_allow(self) -> Fraction | float:
        """Literal play has to search the board to find that it is stuck."""
        search = 20 * (self.rules.home - self.rules.fox) * len(self.rules.die)
        return search if self.never else self.mean_rolls

    def quoted(self, outcome: str) -> str:
        return f"a win for the {outcome}"

    def ending(self, outcome: str) -> str:
        return f"the {outcome} wins"

    def remark(self) -> str:
        if not self.never:
            return ""
        verb = "may never end" if self.outcomes else "cannot end"
        return f"This game {verb}: play can reach a position from which neither animal can win."
