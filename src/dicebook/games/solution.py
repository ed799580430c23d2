"""Any described game, solved by the general engine."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self, cast

from dicebook import svg
from dicebook.errors import InputError, shown
from dicebook.exact import slow
from dicebook.exact.chain import Chain
from dicebook.exact.decisions import Optimum, optimum_of
from dicebook.exact.endless import leading_to
from dicebook.exact.graph import Graph, State
from dicebook.exact.loops import components, sources
from dicebook.exact.mistakes import no_rolling
from dicebook.exact.results import brief, printable
from dicebook.exact.values import Values
from dicebook.games.described import Described
from dicebook.games.moves import Decision, Moves, Node
from dicebook.games.outcomes import DRAW, SEATS, WON_OR_LOST, Outcomes, Vocabulary, by_seat
from dicebook.games.results import Figure, Measure, Result, figures_of
from dicebook.markup import in_a_notebook
from dicebook.words import percent

FEW = 6  # outcomes, which can be named in a sentence
PLAINLY = {"won": "winning", "win": "winning", "lost": "losing", "lose": "losing", "draw": "a draw"}
PATIENCE = 300  # seconds
SMALLER = (
    "Try smaller numbers, or keep less in the state. For decimals with a proved bound, which are "
    "far quicker, write the game as a step and ask Chain or optimise with places=10."
)
patiently = slow.at_most(PATIENCE, SMALLER)


class Option(NamedTuple):
    label: Hashable
    node: Node
    worth: Fraction
    cost: Fraction  # to whoever chooses, against the best


class Situation(NamedTuple):
    """How a decision comes about. One that opens the game has no state or roll."""

    decision: Decision
    came_from: tuple[State, Any] | None  # the state, and the roll
    chosen: tuple[Hashable, ...] = ()  # the options taken since


class Solution:
    """A described game's answers. With choices, they are those of best play.

    Each is worked out when it is first asked for.
    """

    BEST_PLAY = "The comparison is with best play, which real players seldom match."
    WORDS: ClassVar[Vocabulary] = Vocabulary()
    # A published class's counts, and whose they are, for the check to open on.
    SAMPLE: ClassVar[tuple[dict[str, int], str] | None] = None
    places: int | None = None  # to which the answers are proved, if they are not exact

    RESULTS: tuple[Result, ...] = (
        Result("outcomes", "{}", "the chance of each outcome", chance=True, heading="Chance"),
        Result("mean_rolls", "Mean rolls", "infinite if the game may never end"),
        Result("median_rolls", "Median rolls", "half of all games are over within this many"),
    )

    def __init__(self, game: Described) -> None:
        self.game, self.rules, self.moves = game, game.rules, Moves(game)
        self.has_payoff = self.moves.has("payoff")
        if self.has_payoff:
            self.RESULTS += (Result("value", "Mean payoff", "the mean of the payoff", leads=True),)
        self._values: dict[str | None, Values] = {}

    @classmethod
    def of(cls, game: Described) -> Self:
        """The game's solution, which is made only once. So its other methods may call `solve`."""
        made = vars(game).setdefault("_solutions", {})
        if cls not in made:
            made[cls] = cls(game)
        return cast(Self, made[cls])

    def varied(self, **changes: Any) -> Self:
        """The same game, solved with some of its parameters changed, as in `varied(target=30)`."""
        game: Any = self.game.played_by(replace(self.rules, **changes))
        return cast(Self, game.solve())

    def __repr__(self) -> str:
        figures = ", ".join(f"{f.column}={brief(f.value)}" for f in self.figures())
        return f"<{self.game!r} solved, to six figures: {figures}>"

    def _repr_html_(self) -> str:
        rows = [
            (f.column, percent(f.value) if f.result.chance else brief(f.value), f.label)
            for f in self.figures()
        ]
        return in_a_notebook(f"{self.game!r}, solved", rows)

    def figures(self) -> list[Figure]:
        """The results that are worth printing under these rules."""
        return [each for r in self.RESULTS for each in figures_of(r, getattr(self, r.name))]

    def moot(self) -> tuple[str, ...]:
        """Results that these rules make 0 and meaningless. Only programs are told of them."""
        return ()

    @cached_property
    @patiently
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each outcome, by its words. Any that cannot happen are left out."""
        chances = dict.fromkeys(self._outcome_names, Fraction())
        for end, chance in self.chain.outcomes().items():
            chances[self.endings[end]] += chance
        return {name: printable(chance) for name, chance in chances.items() if chance}

    @cached_property
    @patiently
    def mean_rolls(self) -> Fraction | float:
        """`math.inf` if the game may never end. A choice is not a roll."""
        return self.chain.mean_length()

    @cached_property
    @patiently
    def variance_of_rolls(self) -> Fraction | float:
        return self.chain.length_variance()

    @cached_property
    @patiently
    def median_rolls(self) -> int | float:
        """The fewest rolls within which half of all games are over, or `math.inf`."""
        return self.chain.quantile(Fraction(1, 2))

    @cached_property
    @patiently
    def value(self) -> Fraction | None:
        """The mean payoff, or None if the game has no `payoff`. Endless play pays 0."""
        if not self.has_payoff:
            return None
        if self.has_choices:
            return self._optimum.value
        paid = (p * self._payoffs[end] for end, p in self.chain.outcomes().items())
        return printable(sum(paid, Fraction()))

    @cached_property
    def chain(self) -> Chain:
        """The game as a `Chain`, with a step for each roll."""
        graph = self._graph
        if not self.has_choices:
            return Chain.of(graph)

        def settled(i: int) -> State:
            while i in self._plan:
                i = self._plan[i]
            return graph.states[i]

        def step(state: State) -> list[tuple[State, int]]:
            i = graph.find(state)
            return list(zip(map(settled, graph.targets[i]), graph.weights[i], strict=True))

        return Chain(settled(0), step, max_states=graph.limit.max_states)

    def choices(self, state: State, roll: Any) -> dict[Hashable, Fraction]:
        """The mean payoff of each option after this roll, the best first; `{}` if there is none."""
        state = self._graph.states[self._graph.find(state)]  # a plain tuple may stand for it
        if roll not in self.moves.rolls(state):
            raise InputError(f"{shown(roll)} cannot be rolled from {shown(state)}.")
        node = self.moves.after(state, roll)
        options = self.options(node) if isinstance(node, Decision) else []
        return {option.label: option.worth for option in options}

    @property
    def has_choices(self) -> bool:
        return bool(self._graph.labels)

    @property
    def has_opponent(self) -> bool:
        return bool(self._graph.opposed)

    @property
    def never(self) -> Fraction:
        """The chance that the game never ends."""
        return 1 - sum(self.outcomes.values(), Fraction())

    @cached_property
    def endings(self) -> dict[State, str]:
        """Each final state that any play can reach, with its outcome."""
        nodes = zip(self._graph.states, self._graph.targets, strict=True)
        return {state: self.moves.words(state) for state, onward in nodes if not onward}

    @cached_property
    def live_states(self) -> Sequence[State]:
        """Each state that best play may roll from. What needs `chain` goes by these."""
        return [state for state in self.chain.states if state not in self.endings]

    def outcome_at(self, node: Node) -> str | None:
        """None, unless the game is over."""
        return self.endings.get(node)

    @cached_property
    def first_state(self) -> State:
        """Where the rolling starts, after the best of any opening choices."""
        node = self.moves.start
        while isinstance(node, Decision):
            node = self.best(node)
        return node

    @cached_property
    def focus(self) -> str | None:
        """The outcome whose chance is the measure, if any is."""
        if self.has_payoff:
            wins = {self.endings[end] for end, paid in self._payoffs.items() if paid}
            is_all = all(self._payoffs[e] == (name in wins) for e, name in self.endings.items())
            return wins.pop() if is_all and len(wins) == 1 else None
        if len(self.outcomes) > FEW:
            return max(self.outcomes, key=self.outcomes.__getitem__)
        return next((name for name, chance in self.outcomes.items() if chance < 1), None)

    @property
    def example(self) -> str:
        """An outcome to talk about, in a game that can end: the focus, or else the likeliest."""
        is_possible = self.focus is not None and self.focus in self.outcomes
        return str(self.focus) if is_possible else max(self.outcomes, key=self.outcomes.__getitem__)

    @cached_property
    def measure(self) -> Measure | None:
        """None if the game never ends, and so has nothing to measure."""
        if self.is_by_seat and self.focus in SEATS:
            return Measure(f"{self.focus} player's chance", is_chance=True)
        if self.focus is not None:
            return Measure(f"chance of {self.spoken(self.focus)}", is_chance=True)
        if not self.has_payoff:
            return Measure("mean number of rolls", counts_rolls=True) if self.outcomes else None
        if set(self._payoffs.values()) == {0, 1}:
            return Measure("chance of winning", is_chance=True)
        return Measure("mean score") if self.endings else None

    @property
    def measured(self) -> Fraction:
        """The measure at the start, in a game that can end."""
        assert self.measure
        if self.value is not None:
            return self.measure.of(self.value)
        return Fraction(self.mean_rolls) if self.focus is None else self.chances()[self.focus]

    @property
    def is_about_length(self) -> bool:
        """Whether the only question is how long the game takes."""
        return bool(self.measure and self.measure.counts_rolls)

    @cached_property
    def is_by_seat(self) -> bool:
        """Whether each outcome names the player who wins, or is a draw."""
        names = set(self._outcome_names) - {DRAW}
        return len(names) > 1 and names == set(SEATS[: len(names)])

    def quoted(self, outcome: str) -> str:
        """To follow "ends in"."""
        if not self.is_by_seat:
            return f"“{outcome}”"
        return "a draw" if outcome == DRAW else f"a win for the {outcome} player"

    def spoken(self, outcome: str) -> str:
        """To follow "the chance of"."""
        plainly = [PLAINLY.get(name.lower()) for name in self._outcome_names]
        word = PLAINLY.get(outcome.lower())
        return word if word and plainly.count(word) == 1 else self.quoted(outcome)

    def ending(self, outcome: str) -> str:
        """To stand in a sentence."""
        if self.is_by_seat and outcome != DRAW:
            return f"the {outcome} player wins"
        return f"the game ends in {self.quoted(outcome)}"

    @patiently
    def worth(self, node: Node) -> Fraction:
        """The measure from here, with best play."""
        if self.has_choices:
            return self._optimum.value_of(node)
        if self.focus is not None:
            return self.chance_of(self.focus, node)
        if self.has_payoff:
            return self._from(node, None, self._payoffs.__getitem__)
        return -self._from(node, None, lambda end: 0, cost=1)

    @patiently
    def chance_of(self, outcome: str, state: State) -> Fraction:
        """From any state of a game without choices."""
        return self._from(state, outcome, lambda end: self.endings[end] == outcome)

    def options(self, decision: Decision) -> list[Option]:
        """The best first."""
        best = self.best(decision)
        top = self.worth(best)
        ranked = [
            Option(label, node, self.worth(node), abs(top - self.worth(node)))
            for label, node in decision.options.items()
        ]
        return sorted(ranked, key=lambda option: (option.cost, option.node != best))

    def best(self, decision: Decision) -> Node:
        """Where the best option leads."""
        return self._graph.states[self._plan[self._graph.find(decision)]]

    def situations(self) -> Iterator[Situation]:
        """Every way that any play can come to a choice, nearest to the start first."""

        def within(situation: Situation) -> Iterator[Situation]:
            decision, came_from, chosen = situation
            if len(decision.options) > 1:
                yield situation
            for label, node in decision.options.items():
                if isinstance(node, Decision):
                    yield from within(Situation(node, came_from, (*chosen, label)))

        graph = self._graph
        if 0 in graph.labels:
            yield from within(Situation(graph.states[0], None))
        for state, onward, weights in zip(graph.states, graph.targets, graph.weights, strict=True):
            if weights and not graph.labels.keys().isdisjoint(onward):
                for roll, _, node in self.moves.leads(state):
                    if isinstance(node, Decision):
                        yield from within(Situation(node, (state, roll)))

    def can_end(self, node: Node, *, best_play: bool = False) -> bool:
        return self._graph.find(node) in (self._will_end if best_play else self._may_end)

    def rolls_to_allow(self) -> Fraction | float:
        """For each game of a simulation, so that it can be cut to fit."""
        return self.mean_rolls

    def is_stuck(self, node: Node) -> bool:
        """Whether play has shut itself off from every ending. An endless game plays on."""
        return bool(self.endings) and not self.can_end(node)

    def chances(self) -> dict[str, Fraction]:
        """With the outcomes that only other play reaches, since a class may record those too."""
        return {name: self.outcomes.get(name, Fraction()) for name in self._outcome_names}

    def recorded_chances(self) -> dict[str, Fraction]:
        """The chances among games that end, since a class can record no others."""
        ends = 1 - self.never or 1
        return {outcome: chance / ends for outcome, chance in self.chances().items()}

    def known_outcomes(self) -> Outcomes:
        return Outcomes(tuple(self.chances()), self.vocabulary())

    def colour(self, outcome: str) -> str:
        own = (result.colour for result in self.RESULTS if result.name == outcome)
        return next(own, "") or (svg.RIVAL if outcome == "second" else svg.EXACT)

    def vocabulary(self) -> Vocabulary:
        if self.is_by_seat:
            return by_seat(len(set(self._outcome_names) - {DRAW}))
        return WON_OR_LOST if set(self._outcome_names) == {"won", "lost"} else self.WORDS

    def comparison(self) -> str:
        """What a class should know when it is set against these chances."""
        return self.BEST_PLAY if self.has_choices else ""

    def needs_other_play(self, outcome: str) -> bool:
        """Whether the rules allow this outcome, though best play never leads to it."""
        return self.has_choices and outcome not in self.outcomes

    def remark(self) -> str:
        """Anything that the reader must know to make sense of the results."""
        if self.never:
            return f"This game {'may never end' if self.outcomes else 'never ends'}."
        return "These are the results of best play." if self.has_choices else ""

    @cached_property
    def _graph(self) -> Graph:
        return self.moves.graph()

    @cached_property
    def _payoffs(self) -> dict[State, Fraction]:
        with no_rolling("payoff", self.game.payoff):
            return {end: self.moves.payoff(end) for end in self.endings}

    @cached_property
    def _outcome_names(self) -> list[str]:
        """Numbers in their order; otherwise the best for the player first, or a win."""
        best: dict[str, Fraction] = defaultdict(Fraction)
        if self.has_payoff and not all(map(_is_number, self.endings.values())):
            lowest_first = sorted(self._payoffs.items(), key=lambda pair: pair[1])
            best |= {self.endings[end]: paid for end, paid in lowest_first}

        def place(name: str) -> tuple[Any, ...]:
            is_win = re.search(r"\b(wins?|won)\b", name.lower())
            seat = SEATS.index(name) if name in SEATS else len(SEATS)
            return seat, -best[name], not is_win, naturally(name), name

        return sorted(set(self.endings.values()), key=place)

    @cached_property
    @patiently
    def _optimum(self) -> Optimum[Fraction]:
        return optimum_of(self._graph, self._payoffs.__getitem__)

    @cached_property
    def _plan(self) -> dict[int, int]:
        return self._optimum.first_best() if self.has_choices else {}

    @cached_property
    def _may_end(self) -> set[int]:
        return self._ending_by({})

    @cached_property
    def _will_end(self) -> set[int]:
        return self._ending_by(self._plan)

    def _ending_by(self, plan: dict[int, int]) -> set[int]:
        targets = self._graph.targets
        ends = [i for i, onward in enumerate(targets) if not onward]
        return {*ends, *leading_to(ends, sources(range(len(targets)), targets), plan)}

    def _from(
        self, state: State, key: str | None, pays: Callable[[State], int | Fraction], cost: int = 0
    ) -> Fraction:
        graph = self._graph
        if key not in self._values:
            payoffs = {graph.find(end): pays(end) for end in self.endings}
            costs = {i: cost for i, onward in enumerate(graph.targets) if onward and cost}
            self._values[key] = Values(graph, components(graph.targets), payoffs, costs)
        return self._values[key][graph.find(state)]


def naturally(name: str) -> list[str | int]:
    """A key to sort by, so that square 9 comes before square 10."""
    parts = re.split(r"((?<!\w)-?[0-9]{1,99})", name.lower())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]


def _is_number(name: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+", name))
