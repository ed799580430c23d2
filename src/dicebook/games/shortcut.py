"""The base of a solver that never lists a game's states, and so can take on far bigger games."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache

from dicebook.errors import InputError
from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.exact.results import printable, rounded
from dicebook.exact.slow import progress
from dicebook.games.described import Described
from dicebook.games.lengths import lengths_from, until_over
from dicebook.games.moves import Decision, Node, Search, Ways
from dicebook.games.outcomes import SEATS
from dicebook.games.results import Measure, Quantity, Result
from dicebook.games.solution import Situation, Solution
from dicebook.words import Number

__all__ = [
    "SEATS",
    "Measure",
    "Quantity",
    "Result",
    "Shortcut",
    "lengths_from",
    "progress",
    "until_over",
]


class Shortcut(Solution):
    """If you know a quicker way to a game's answers, have `solve` return `YourClass.of(self)`.

    Write `chances_from`, and give `mean_rolls`, by which a lesson is timed. List what commands
    should report in `RESULTS`; a result that is None is left out. A game with choices also writes
    `worth_from`, and sets `has_choices`. The game must be sure to end, or else have no outcomes.
    Play on the screen then goes on for ever, unless `is_stuck(state)` says that nobody can win.

    Play, handouts and the class check then work as usual. All that needs a list of the states, such
    as the matrix and the table of best moves, is left out. `chain`, `median_rolls` and `choices`
    need one too, so if `most_states` is large they raise a `ValueError` with the advice `INSTEAD`.
    """

    has_choices = False
    has_opponent = False
    has_gains = False
    has_advice = False
    is_scored = False
    places: int | None = None  # to which its answers are proved, if they are not exact
    _working_places = None  # whatever it leaves to the engine is exact
    live_states: Sequence[State] = ()  # it does not list them
    RESULTS: tuple[Result, ...] = Solution.RESULTS[:1]
    # The states that the engine can solve in a few seconds, and the rolls over all of them.
    MAX_LISTED, MAX_TRIED = 30_000, 600_000
    INSTEAD = "Use `outcomes` or `mean_rolls`."

    def __init__(self, game: Described) -> None:
        super().__init__(game)
        self._chances_from = lru_cache(maxsize=2)(self.chances_from)

    def chances_from(self, state: State) -> dict[str, Fraction]:
        """The chance of each outcome, in order, for a game that carries on from this state."""
        raise NotImplementedError

    def worth_from(self, state: State) -> Fraction:
        """The mean payoff from this state; by default, the chance of the first outcome."""
        return self.chance_of(str(self.focus), state)

    @cached_property
    def length(self) -> Quantity | None:
        """Write this, or `score`, as a cached property, and a class can have those checked too."""
        return None

    def lowest_scores(self) -> Sequence[Number]:
        """If the outcomes are bands of scores, where each begins. A class may then list scores."""
        return []

    def results(self) -> tuple[Result, ...]:
        return self.RESULTS

    def rounding(self) -> str:
        some = f"Any answer that had to be rounded is proved to {self.places} decimal places."
        return "" if self.places is None else some

    def most_states(self) -> float:
        """How many states the game has at most, under any play. With 0, the engine finds out."""
        return 0

    @cached_property
    def chain(self) -> Chain:
        def settled(node: Node) -> State:
            return settled(self.best(node)) if isinstance(node, Decision) else node

        def step(state: State) -> list[tuple[State, Ways]]:
            return [(settled(lead.node), lead.ways) for lead in self.moves.leads(state)]

        self._refuse_if_big()
        return Chain(self.first_state, step)

    @cached_property
    def _graph(self) -> Search:
        self._refuse_if_big()
        return self.moves.graph()

    def _refuse_if_big(self) -> None:
        states, rolls = self.most_states(), len(self.game.rolls(self.first_state))
        if states > self.MAX_LISTED or states * rolls > self.MAX_TRIED:
            why = "That needs a list of all the game's states, which may be too long to solve."
            raise self.refusal(f"{why} {self.INSTEAD}")

    def refusal(self, why: str) -> ValueError:
        """An error to raise, for rules that turn out to be too much."""
        return InputError(why)

    def decimal(self, value: Fraction) -> Decimal:
        """A result that is known only to so many `places`, as it should be reported."""
        return rounded(value.numerator, value.denominator, self.places or 0)

    @cached_property
    def outcomes(self) -> dict[str, Fraction]:
        chances = self._chances_from(self.first_state)
        return {name: printable(chance) for name, chance in chances.items() if chance}

    @cached_property
    def value(self) -> Fraction | None:
        return self.worth(self.moves.start) if self.has_payoff else None

    @cached_property
    def focus(self) -> str | None:
        return self._outcome_names[0] if len(self._outcome_names) > 1 else None

    def outcome_at(self, node: Node) -> str | None:
        is_over = not (isinstance(node, Decision) or self.game.rolls(node))
        return self.moves.words(node) if is_over else None

    def worth(self, node: Node) -> Fraction:
        if isinstance(node, Decision):
            return self.worth(self.best(node))
        if self.has_payoff and self.outcome_at(node):
            return self.moves.payoff(node)
        return self.worth_from(node)

    def chance_of(self, outcome: str, state: State) -> Fraction:
        if ended := self.outcome_at(state):
            return Fraction(ended == outcome)
        return self._chances_from(state).get(outcome, Fraction())

    def best(self, decision: Decision) -> Node:
        return (min if decision.opponent else max)(decision.options.values(), key=self.worth)

    def _told(self, number: Fraction) -> Fraction:
        return printable(number)

    @cached_property
    def meetings(self) -> dict[Decision, float]:
        return {}

    def situations(self) -> Iterator[Situation]:
        return iter(())

    def is_stuck(self, node: Node) -> bool:
        return False

    def can_end(self, node: Node, *, best_play: bool = False) -> bool:
        return bool(self.outcomes)

    @property
    def never(self) -> Fraction:
        return Fraction(not self.outcomes)

    @cached_property
    def _outcome_names(self) -> list[str]:
        """A player who cannot win still has a place in a class's tally."""
        chances = self._chances_from(self.first_state)
        return [name for name, chance in chances.items() if chance or name in SEATS]
