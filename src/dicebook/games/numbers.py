"""The numbers of a described game, from the general engine: exact, or proved to so many places."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, Self

from dicebook.errors import InputError, shown
from dicebook.exact import forecast, slow
from dicebook.exact.bounds import values_of
from dicebook.exact.chain import Chain
from dicebook.exact.decisions import Optimum, optimum_of
from dicebook.exact.endless import has_closed_loop, leading_to
from dicebook.exact.flow import RoundedFlow
from dicebook.exact.gain import Points, collect
from dicebook.exact.graph import State
from dicebook.exact.loops import HAS_SCIPY, Components, components, sources
from dicebook.exact.mistakes import no_rolling
from dicebook.exact.results import Rounded, checked_places, printable
from dicebook.exact.scores import Course
from dicebook.exact.values import Values
from dicebook.games.described import Described
from dicebook.games.moves import IN_THE_BROWSER, Decision, Moves, Node, Search

PLACES = 10  # for a game that is too slow to solve exactly
QUICK, PATIENCE = 30, 300  # seconds: for an exact answer unasked, and for one that is insisted on
SMALLER = "Try smaller numbers, or keep less in the state. " + (
    "Or ask for 10 places, which is usually far quicker than exact fractions."
    if HAS_SCIPY
    else IN_THE_BROWSER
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


class Numbers:
    """Each is worked out when it is first asked for. With choices, they are those of best play."""

    def __init__(self, game: Described) -> None:
        self.game, self.rules, self.moves = game, game.rules, Moves(game)
        self.asked: tuple[int | None, bool] = None, False  # what was given to `to`
        self._values: dict[str | None, Values] = {}

    def to(self, places: int | None = None, exact: bool = False) -> Self:
        """Ask for so many places, or insist on exact answers, before any has been worked out."""
        if places is not None and exact:
            raise InputError("Ask for so many places, or for exact answers, but not for both.")
        wanted = None if places is None else checked_places(places)
        if isinstance(type(self).places, cached_property) and (exact or wanted is not None):
            self.asked = wanted, exact
            vars(self).setdefault("places", wanted)
        if (exact or wanted) and self.places is not None and (wanted or inf) > self.places:
            raise InputError(
                f"Under these rules, {self.rules.TITLE} is solved to {self.places} places, and no "
                "more closely."
            )
        return self

    @cached_property
    def places(self) -> int | None:
        """The decimal places to which the answers are proved, or None if they are exact."""
        game = self._graph, self._parts
        if forecast.long_fractions(*game) > QUICK or forecast.tangles(*game) > QUICK:
            return PLACES
        try:
            with slow.at_most(QUICK, ""):
                if self._is_optimised:
                    self._optimum = self._optimised(None)
                else:
                    self.chain.outcomes()
        except slow.TooSlowError:
            return PLACES
        return None

    @cached_property
    @patiently
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each outcome, by its words. Any that cannot happen are left out."""
        chances: dict[str, Fraction] = defaultdict(Fraction)
        for end, chance in self._ends.items():
            chances[self.endings[end]] += chance
        return {name: self._told(chances[name]) for name in self._outcome_names if name in chances}

    @cached_property
    @patiently
    def mean_rolls(self) -> Fraction | float:
        """`math.inf` if the game may never end. A choice is not a roll."""
        if self._working_places is None:
            return self.chain.mean_length()
        return inf if self._may_go_on else self._told(-self._rolls_left[0])

    @cached_property
    @patiently
    def variance_of_rolls(self) -> Fraction | float:
        if self._working_places is None:
            return self.chain.length_variance()
        if self._may_go_on:
            return inf
        return self._told(self._course.variance(self._rolls_left, self._flow))

    @cached_property
    @patiently
    def median_rolls(self) -> int | float:
        """The fewest rolls within which half of all games are over, or `math.inf`."""
        return self.chain.quantile(Fraction(1, 2))

    @cached_property
    @patiently
    def value(self) -> Fraction | None:
        """The mean of all gains and the payoff, or None if the game has neither.

        Endless play has no payoff.
        """
        if not self.has_payoff:
            return None
        if self._is_optimised or self.places is not None:
            return self._told(self.worth(self.moves.start))
        return printable(sum((score * p for score, p in (self.scores or {}).items()), Fraction()))

    @cached_property
    @patiently
    def variance(self) -> Fraction | None:
        """The variance of the total score, or None if the game may never end."""
        if not self.has_payoff or self.never:
            return None
        if self.has_gains:
            flow = None if self.places is None else self._flow
            return self._told(self._course.variance(self._optimum.values, flow))
        mean = Fraction(self.value or 0)
        spread = (p * (self._payoffs[end] - mean) ** 2 for end, p in self._ends.items())
        return self._told(sum(spread, Fraction()))

    @cached_property
    @patiently
    def scores(self) -> dict[Fraction, Fraction] | None:
        """The chance of each total score, the lowest first; or None if there are too many to list.

        With gains, the chances are worked out in floats, and any below 10**-12 are left out.
        """
        if self.has_gains:
            return self._course.scores(self._payoffs.__getitem__)
        chances: dict[Fraction, Fraction] = defaultdict(Fraction)
        for end, chance in self._ends.items():
            chances[self._payoffs[end]] += chance
        return {score: self._told(chances[score]) for score in sorted(chances)}

    @cached_property
    def chain(self) -> Chain:
        """The game as a `Chain`, with a step for each roll. It keeps no score."""
        return Chain.of(self._course.graph, self._course.parts)

    def choices(self, state: State, roll: Any) -> dict[Hashable, Fraction]:
        """The mean score of each option after this roll, the best first; `{}` if there is none.

        That is the score still to come, with any gain that the roll or the option brings.
        """
        state = self._graph.states[self._graph.find(state)]  # a plain tuple may stand for it
        if roll not in self.moves.rolls(state):
            raise InputError(f"{shown(roll)} cannot be rolled from {shown(state)}.")
        points, node = collect(self.moves.after(state, roll))
        options = self.options(node) if isinstance(node, Decision) else []
        return {option.label: self._told(points + option.worth) for option in options}

    @property
    def has_choices(self) -> bool:
        return bool(self._graph.labels)

    @property
    def has_opponent(self) -> bool:
        return bool(self._graph.opposed)

    @property
    def has_gains(self) -> bool:
        return bool(self._graph.gains)

    @cached_property
    def has_payoff(self) -> bool:
        """Whether there is a score, from the method `payoff` or from gains."""
        return self.moves.has("payoff") or self.has_gains

    def final_payoff(self, end: State) -> Fraction:
        return self.moves.payoff(end) if self.game.has_own("payoff") else Fraction()

    @cached_property
    def never(self) -> Fraction:
        """The chance that the game never ends."""
        return (
            self._told(1 - sum(self._ends.values(), Fraction())) if self._may_go_on else Fraction()
        )

    @cached_property
    def endings(self) -> dict[State, str]:
        """Each final state that any play can reach, with its outcome."""
        nodes = zip(self._graph.states, self._graph.targets, strict=True)
        return {state: self.moves.words(state) for state, onward in nodes if not onward}

    @cached_property
    def first_state(self) -> State:
        """Where the rolling starts, after the best of any opening choices."""
        return self.settled(self.moves.start)[1]

    def settled(self, node: Node) -> tuple[Points, State]:
        """The points that the best choices win from here, and the state that they come to."""
        points, node = collect(node)
        while isinstance(node, Decision):
            more, node = collect(self.best(node))
            points += more
        return points, node

    @patiently
    def worth(self, node: Node) -> Fraction:
        """The mean score still to come, with best play."""
        if self._is_optimised:
            worth = self._optimum.value_of(node)
            return worth if self.places is None else Rounded(worth)
        return self._from(node, None, self._payoffs.__getitem__)

    @patiently
    def chance_of(self, outcome: str, state: State) -> Fraction:
        """From any state of a game without choices."""
        return self._from(state, outcome, lambda end: self.endings[end] == outcome)

    def options(self, decision: Decision) -> list[Option]:
        """The best first. Where there are points to pay, only those that can be sure to end."""
        best = self.best(decision)
        top = self.worth(best)
        ranked = [
            Option(label, node, worth := self.worth(node), abs(top - worth))
            for label, node in decision.options.items()
            if not self.is_ruled_out(node)
        ]
        return sorted(ranked, key=lambda option: (option.cost, option.node != best))

    def is_ruled_out(self, node: Node) -> bool:
        """With points to pay, a place from which no play is sure to end has no worth at all."""
        return self.has_gains and self._optimum.avoids(node)

    def best(self, decision: Decision) -> Node:
        """Where the best option leads."""
        return self._graph.node(self._plan[self._graph.find(decision)])

    def situations(self) -> Iterator[Situation]:
        """Every way that any play can come to a choice, nearest to the start first."""
        graph = self._graph
        yield from _within(self.moves.start, None)
        for i, onward in enumerate(graph.targets if graph.labels else ()):
            if onward and i not in graph.labels and i not in graph.gains:
                for roll, _, node in self.moves.leads(graph.states[i]):
                    yield from _within(node, (graph.states[i], roll))

    @cached_property
    @patiently
    def meetings(self) -> dict[Decision, float]:
        """How many times in a game, on average, best play meets each decision that it ever does."""
        return {self._graph.node(i): times for i, times in self._met[0].items()}

    def first_situation(self, decision: Decision) -> Situation:
        """One way in which best play comes to this decision."""
        if (source := self._met[1][self._graph.find(decision)]) is None:
            found = _within(self.moves.start, None)
        else:
            state = self._graph.states[source]
            leads = self.moves.leads(state)
            found = (each for roll, _, node in leads for each in _within(node, (state, roll)))
        return next(each for each in found if each.decision == decision)

    def can_end(self, node: Node, *, best_play: bool = False) -> bool:
        ending = self._will_end if best_play else self._may_end
        return ending is None or self._graph.find(node) in ending

    def _told(self, number: Fraction) -> Fraction:
        return printable(number) if self.places is None else Rounded.of(number, self.places)

    @property
    def _working_places(self) -> int | None:
        """However few are asked for, it takes more to tell one move from another."""
        return None if self.places is None else max(self.places, PLACES)

    @cached_property
    def _outcome_names(self) -> list[str]:
        return sorted(set(self.endings.values()))

    @cached_property
    def _graph(self) -> Search:
        return self.moves.graph()

    @cached_property
    @patiently
    def _parts(self) -> Components:
        parts = components(self._graph.targets)
        if not HAS_SCIPY:  # then even an answer to so many places needs each loop solved exactly
            slow.expect(forecast.tangles(self._graph, parts))
        return parts

    @cached_property
    def _payoffs(self) -> dict[State, Fraction]:
        with no_rolling("payoff", self.game.payoff):
            return {end: self.final_payoff(end) for end in self.endings}

    @property
    def _is_optimised(self) -> bool:
        return self.has_choices or self.has_gains

    @cached_property
    @patiently
    def _optimum(self) -> Optimum[Any]:
        places = self._working_places  # in choosing those, it may have found the exact optimum
        return vars(self).get("_optimum") or self._optimised(places)

    def _optimised(self, places: int | None) -> Optimum[Any]:
        return optimum_of(self._graph, self._parts, self._payoffs.__getitem__, None, places)

    @cached_property
    def _plan(self) -> dict[int, int]:
        return self._optimum.first_best() if self._is_optimised else {}

    @cached_property
    def _course(self) -> Course:
        return Course(self._graph, self._parts, self._plan)

    @cached_property
    def _flow(self) -> RoundedFlow:
        return RoundedFlow(self._course.graph, self._course.parts, self._working_places or PLACES)

    @cached_property
    def _ends(self) -> dict[State, Fraction]:
        if self.places is None:
            return self.chain.outcomes()
        states = self._course.graph.states
        return {states[end]: max(p, Fraction()) for end, p in self._flow.outcomes().items()}

    @cached_property
    def _met(self) -> tuple[dict[int, float], dict[int, int | None]]:
        return self._course.meetings(self._flow) if self.has_choices else ({}, {})

    @cached_property
    def _rolls_left(self) -> Values:
        graph = self._course.graph
        each = {i: 1 for i, onward in enumerate(graph.targets) if onward}
        return values_of(graph, self._course.parts, {}, each, self._working_places)

    @cached_property
    def _may_go_on(self) -> bool:
        return has_closed_loop(self._course.graph, self._course.parts)

    @cached_property
    def _may_end(self) -> set[int] | None:
        """None, if the game can end from anywhere."""
        return self._ending_by({}) if has_closed_loop(self._graph, self._parts) else None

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
        graph, places = self._graph, self._working_places
        if key not in self._values:
            payoffs = {graph.find(end): pays(end) for end in self.endings}
            costs = {i: cost for i, onward in enumerate(graph.targets) if onward and cost}
            self._values[key] = values_of(graph, self._parts, payoffs, costs, places)
        worth = self._values[key][graph.find(state)]
        return worth if places is None else Rounded.of(worth, places)


def _within(
    node: Node, came_from: tuple[State, Any] | None, chosen: tuple[Hashable, ...] = ()
) -> Iterator[Situation]:
    if isinstance(node := collect(node)[1], Decision):
        if len(options := node.options) > 1:
            yield Situation(node, came_from, chosen)
        for label, option in options.items():
            yield from _within(option, came_from, (*chosen, label))
