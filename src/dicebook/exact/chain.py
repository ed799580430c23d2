"""A game of pure chance, as a Markov chain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from html import escape
from itertools import islice
from math import inf
from numbers import Integral
from typing import Any, Self, TypeVar, overload

from dicebook.errors import InputError, shown, warn
from dicebook.exact import matrices, quantiles, steps
from dicebook.exact.bounds import RoundedValues
from dicebook.exact.classes import Class, classes_of
from dicebook.exact.endless import has_closed_loop
from dicebook.exact.flow import CountedFlow, Flow, RoundedFlow
from dicebook.exact.graph import Graph, State, Step, is_hashable
from dicebook.exact.limit import MAX_STATES
from dicebook.exact.loops import Components, components
from dicebook.exact.mistakes import check_function
from dicebook.exact.results import checked_places, in_full_if_short, printable, rounded
from dicebook.exact.values import Payoff, Values, payoffs_of

T = TypeVar("T")

MAX_MATRIX = 3_000  # states; the matrix has the square of this many entries
MAX_ENDS_SHOWN = 10
MAX_AFTER = 100_000  # steps, in a game that can last so long


class _NotGiven:
    """Even `None` may be a state."""

    def __repr__(self) -> str:
        return "..."


NOT_GIVEN: Any = _NotGiven()
_BEFORE = _NotGiven()  # a state before any other, whose one step picks the start


class Chain:
    """Every state that a game of chance can reach from `start`, solved exactly.

    A state is any hashable value. `step(state)` returns or yields `(next_state, weight)`
    pairs, and none when the game is over. Weights are integers or Fractions, need not sum
    to 1, and add up where a state repeats. A game with more than `max_states` states, or
    needing more than about a kilobyte for each of those, is refused with a `ValueError` that
    shows the state. So is a mistake in `step`, though one that leaves a game to solve gets only
    a warning.

    Toss a coin until it has shown two heads in a row:

    >>> def step(heads):
    ...     return [] if heads == 2 else [(heads + 1, 1), (0, 1)]
    >>> chain = Chain(0, step)
    >>> chain.mean_length()
    Fraction(6, 1)
    >>> chain.lengths(3)
    [Fraction(0, 1), Fraction(0, 1), Fraction(1, 4), Fraction(1, 8)]
    """

    whole: matrices.Matrix | None = None  # the matrix that it came from, if it did

    def __init__(self, start: State, step: Step, *, max_states: int = MAX_STATES) -> None:
        self._graph = Graph(start, step, max_states)
        self._graph.refuse_choices("Use optimise, not Chain")

    @classmethod
    def of(cls, graph: Graph, parts: Components) -> Self:
        # From a game without choices that has been explored already. It is not public.
        chain = cls.__new__(cls)
        chain._graph, chain._components = graph, parts
        return chain

    @classmethod
    def from_matrix(cls, rows: Any, start: Any = NOT_GIVEN, counts: bool = False) -> Self:
        """The chain with this transition matrix, read from row to column.

        Give lists, a numpy array, a sympy `Matrix` or a pandas `DataFrame`. A `DataFrame`'s labels
        name the states, and otherwise they are 0, 1, 2 and so on. The chain holds them all, in that
        order. A state that leads only to itself is an ending.

        An entry may be an integer, a fraction, text such as `"1/3"`, or a float: 0.1 is 1/10, and
        `1/3` is a third. Each row must sum to 1. One that misses only because it was rounded, to
        two places or more, is scaled to 1 with a warning. With `counts=True`, any row is scaled.

        Play begins at the first row, unless you give a `start`: a state, or `{state: chance}`.

        >>> walk = Chain.from_matrix([[1, 0, 0], [1 / 3, 1 / 3, 1 / 3], [0, 0, 1]], start=1)
        >>> walk.outcomes()
        {0: Fraction(1, 2), 2: Fraction(1, 2)}
        >>> Chain.from_matrix([[9, 1], [4, 6]], {0: 0.5, 1: 0.5}, counts=True).after(1)
        {0: Fraction(13, 20), 1: Fraction(7, 20)}
        """
        matrix = matrices.read(rows, counts)
        first = next(iter(matrix))
        if start is NOT_GIVEN and not matrix[first] and any(matrix.values()):
            playing = next(state for state in matrix if matrix[state])
            warn(
                "The first row is an ending, so this game is over before it begins. "
                f"To begin somewhere else, say where, as in start={shown(playing)}.",
                UserWarning,
            )
        starts = {first: 1} if start is NOT_GIVEN else matrices.starts(matrix, start)
        return cls.of_matrix(matrix, starts)

    @classmethod
    def of_matrix(cls, matrix: matrices.Matrix, starts: Mapping[State, Fraction | int]) -> Self:
        # From one that has been read already. It is not public.
        first = next(iter(starts)) if len(starts) == 1 else _BEFORE
        chain = cls(first, lambda state: (starts if state is _BEFORE else matrix[state]).items())
        chain.whole = matrix
        return chain

    def within_reach(self) -> Self:
        # Without the states of its matrix that play cannot reach. It is not public.
        part = copy(self)
        part.whole = None
        return part

    @property
    def states(self) -> tuple[State, ...]:
        """The reachable states, nearest to the start first; or all of a matrix's, in its order."""
        return tuple(self.whole or self._graph.states)

    def transitions(self, state: State) -> dict[State, Fraction]:
        """The chance of each state that can follow this one; empty if the game is over."""
        if self.whole:
            return dict(self.whole[self._checked(state)])
        i = self._graph.find(state)
        total = sum(self._graph.weights[i])
        chances: dict[State, Fraction] = defaultdict(Fraction)
        for target, weight in zip(self._graph.targets[i], self._graph.weights[i], strict=True):
            chances[self._graph.states[target]] += Fraction(weight, total)
        return {after: printable(chance) for after, chance in chances.items()}

    @overload
    def outcomes(self, *, places: None = None) -> dict[State, Fraction]: ...
    @overload
    def outcomes(self, *, places: int) -> dict[State, Decimal]: ...
    def outcomes(
        self, *, places: int | None = None
    ) -> dict[State, Fraction] | dict[State, Decimal]:
        """The chance of each final state. They sum to less than 1 if play can go on for ever.

        With `places`, each is a `Decimal` that is proved to be within `10**-places`.

        >>> chain = Chain("go", lambda s: [("won", 1), ("lost", 2)] if s == "go" else [])
        >>> chain.outcomes()
        {'won': Fraction(1, 3), 'lost': Fraction(2, 3)}
        >>> chain.outcomes(places=4)
        {'won': Decimal('0.3333'), 'lost': Decimal('0.6667')}
        """
        if places is None:
            return self._named(self._outcomes)
        flow = RoundedFlow(self._graph, self._components, checked_places(places))
        return self._named(flow.decimals())

    @overload
    def mean_length(self, *, given: State = ..., places: None = None) -> Fraction | float: ...
    @overload
    def mean_length(self, *, given: State = ..., places: int) -> Decimal: ...
    def mean_length(
        self, *, given: State = NOT_GIVEN, places: int | None = None
    ) -> Fraction | float | Decimal:
        """The mean number of steps, or `math.inf` if play can go on for ever.

        With `places`, it is a `Decimal` that is proved to be within `10**-places`, or is infinite.

        With `given`, it is the mean among the games that finish at that ending. That is always
        finite, and is worked out exactly even if you ask for `places`.

        >>> walk = Chain(1, lambda n: [(n - 1, 1), (n + 1, 1)] if 0 < n < 3 else [])
        >>> walk.mean_length(), walk.mean_length(given=0), walk.mean_length(given=3)
        (Fraction(2, 1), Fraction(5, 3), Fraction(8, 3))
        """
        if places is None:
            return self._mean_length if given is NOT_GIVEN else self._mean_length_to(given)
        places = checked_places(places)
        if given is not NOT_GIVEN:
            return rounded(*self._mean_length_to(given).as_integer_ratio(), places)
        if self._may_never_end():
            return Decimal(inf)
        left = RoundedValues(self._graph, self._components, {}, self._a_step_each(), places=places)
        return left.decimal(0).copy_abs()

    def mean_steps_to(self, state: State) -> Fraction | float:
        """The mean first passage time: the number of steps until play is first at this state.

        It is 0 for the start itself, and `math.inf` if play may never get there.

        >>> Chain.from_matrix([[0.9, 0.1], [0.4, 0.6]]).mean_steps_to(1)
        Fraction(10, 1)
        """
        graph, state = self._graph, self._checked(state)

        def step(i: int) -> Iterable[tuple[int, int]]:
            is_there = graph.states[i] == state
            return [] if is_there else zip(graph.targets[i], graph.weights[i], strict=True)

        stopped = Chain(0, step, max_states=graph.limit.max_states)
        if [graph.states[end] for end in stopped.outcomes()] != [state]:
            return inf
        return self._from_the_start(stopped.mean_length())

    def length_variance(self) -> Fraction | float:
        """The variance of the number of steps, or `math.inf` if play can go on for ever.

        >>> until_a_six = Chain("roll", {"roll": [("six", 1), ("roll", 5)]}.get)
        >>> until_a_six.length_variance()
        Fraction(30, 1)
        """
        if self._may_never_end():
            return inf
        graph, parts, each = self._graph, self._components, self._a_step_each()
        left = Values(graph, parts, {}, each)
        # n² = 1 + 3 + ... + (2n − 1), so charge each step twice the steps left, less one.
        odd = {i: -2 * left.numerators[i] - left.denominator for i in each}
        return printable(-Values(graph, parts, {}, odd)[0] / left.denominator - left[0] ** 2)

    def visits(self) -> dict[State, Fraction | float]:
        """The mean number of steps taken from each state. They sum to `mean_length()`.

        This is the start's row of the fundamental matrix. Final states are left out, and a state
        that recurs for ever has `math.inf`.

        >>> Chain(0, lambda heads: [] if heads == 2 else [(heads + 1, 1), (0, 1)]).visits()
        {0: Fraction(4, 1), 1: Fraction(2, 1)}
        """
        return self._named(CountedFlow(self._graph, self._components).by_state)

    def after(self, n: int) -> dict[State, Fraction]:
        """The chance of being at each state after `n` steps. Those with none are left out.

        A final state is stayed in. In a game that can last so long, `n` may be up to 100,000.

        >>> Chain(0, lambda heads: [] if heads == 2 else [(heads + 1, 1), (0, 1)]).after(2)
        {0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}
        """
        if not isinstance(n, Integral) or isinstance(n, bool) or n < 0:
            raise InputError(f"after needs a whole number of steps, 0 or more, not {shown(n)}.")
        n = int(min(n, self.longest()))
        if n > MAX_AFTER:
            raise InputError(
                f"after can follow {MAX_AFTER:,} steps, not {shown(n)}. "
                "To see where play settles, use long_run()."
            )
        return self._named(steps.after(self._graph, self._before + n))

    def classes(self) -> list[Class]:
        """The communicating classes, in the order of `states`.

        Each has its `states`, which can all reach one another. It is `closed` if play can never
        leave it. Its `period` is the greatest common divisor of the numbers of steps in which play
        can return to one of its states. That is 1 for an ending, and 0 if play can never return.

        >>> Chain.from_matrix([[0, 1, 0], [0, 0, 1], [0, 1, 0]]).classes()
        [Class(states=(0,), closed=False, period=0), Class(states=(1, 2), closed=True, period=2)]
        """
        graph = self._every_state()
        found = classes_of(graph.states, graph.targets)
        return [each for each in found if each.states[0] is not _BEFORE]

    def long_run(self) -> dict[State, Fraction]:
        """Each state's share of all time, from the start. Those with none are left out.

        A final state is stayed in. Where play can settle in several places, or goes round in a
        fixed cycle, this is still the mean share of the steps.

        >>> Chain("dry", {"dry": [("dry", 3), ("wet", 1)], "wet": [("dry", 1)]}.get).long_run()
        {'dry': Fraction(4, 5), 'wet': Fraction(1, 5)}
        """
        return self._named(self._flow.long_run())

    def quantile(self, share: Fraction | float) -> int | float:
        """The fewest steps within which this share of games is over, or `math.inf` if none will do.

        The answer is exact. The share is from 0 to 1, and a float is read as typed: 0.9 is 9/10.
        A share of 1/2 gives the median.

        >>> until_a_six = Chain("roll", {"roll": [("six", 1), ("roll", 5)]}.get)
        >>> [until_a_six.quantile(share) for share in (Fraction(1, 2), 0.9, 1)]
        [4, 13, inf]
        """
        share = quantiles.checked_share(share)
        if share == 0 or not self._graph.targets[0]:
            return 0
        ever = sum(self._outcomes.values()) if self._may_never_end() else 1
        if share > ever:
            return inf
        if share == ever:
            return quantiles.last_ending(self._graph, self._components) - self._before
        return quantiles.first_step(self._graph, self._components, share) - self._before

    def shortest(self) -> int | float:
        """The fewest steps in which a game can end, or `math.inf` if it cannot.

        >>> Chain(0, lambda heads: [] if heads == 2 else [(heads + 1, 1), (0, 1)]).shortest()
        2
        """
        fewest = {0: 0}
        for state, targets in enumerate(self._graph.targets):  # nearest to the start first
            if not targets:
                return fewest[state] - self._before
            for target in targets:
                fewest.setdefault(target, fewest[state] + 1)
        return inf

    def longest(self) -> int | float:
        """The most steps that a game can take, or `math.inf` if a state can recur."""
        if self._components.loops:
            return inf
        most = [0] * len(self._graph.states)
        for state in self._components.order:
            most[state] = max((most[i] + 1 for i in self._graph.targets[state]), default=0)
        return most[0] - self._before

    def lengths(self, most: int) -> list[Fraction]:
        """The chance that the game takes exactly 0, 1, ..., `most` steps."""
        if not isinstance(most, int | Integral) or most < 0:
            raise InputError(f"lengths needs a whole number of steps, not {shown(most)}.")
        endings = islice(self.endings(), int(most) + 1)
        return [printable(sum(ended.values(), Fraction())) for ended in endings]

    def values(self, payoff: Payoff) -> dict[State, Fraction]:
        """From each state, the mean of `payoff(final state)`. Endless play pays 0.

        >>> walk = Chain(1, lambda n: [(n - 1, 1), (n + 1, 1)] if 0 < n < 3 else [])
        >>> walk.values(lambda end: end == 3)[2]
        Fraction(2, 3)
        """
        check_function("payoff", payoff)
        graph = self._every_state()
        parts = components(graph.targets) if self.whole else self._components
        values = Values(graph, parts, payoffs_of(graph, payoff), {})
        return {state: values[i] for i, state in enumerate(graph.states) if state is not _BEFORE}

    def matrix(self) -> list[list[Fraction]]:
        """The transition matrix, from row to column, in the order of `states`.

        A final state leads to itself, so every row sums to 1. Past 3,000 states, use
        `transitions` for one row at a time.
        """
        states, zero = self.states, Fraction()
        if len(states) > MAX_MATRIX:
            raise InputError(
                f"A full matrix may have {MAX_MATRIX:,} states, and this has {len(states):,}. "
                "Use transitions(state) for one row at a time."
            )
        rows = (self.transitions(state) or {state: Fraction(1)} for state in states)
        return [[row.get(state, zero) for state in states] for row in rows]

    def __repr__(self) -> str:
        start = "a start by chance" if self._before else shown(self._graph.states[0])
        return f"<Chain of {len(self.states):,} states from {start}>"

    def _repr_html_(self) -> str:
        ends = self.outcomes()
        likeliest, rest = self.likeliest(ends, MAX_ENDS_SHOWN)
        rows = [(f"Ends at {shown(end)}", in_full_if_short(p)) for end, p in likeliest]
        if rest:
            rows.append((f"{len(rest):,} other ends", in_full_if_short(sum(rest))))
        if self.mean_length() == inf:
            rows.append(("Never ends", in_full_if_short(1 - sum(ends.values(), Fraction()))))
        rows.append(("Mean steps", in_full_if_short(self.mean_length())))
        if not ends:
            shares, _ = self.likeliest(self.long_run(), MAX_ENDS_SHOWN)
            rows += [(f"Long run at {shown(state)}", in_full_if_short(p)) for state, p in shares]
        body = "".join(f'<tr><th scope="row">{escape(a)}</th><td>{b}</td></tr>' for a, b in rows)
        return f"<table><caption>{escape(repr(self)[1:-1])}</caption>{body}</table>"

    def likeliest(
        self, chances: dict[State, Fraction], most: int
    ) -> tuple[list[tuple[State, Fraction]], list[Fraction]]:
        # Those for a table, where a matrix keeps its own order; and the rest. It is not public.
        ranked = sorted(chances.items(), key=lambda each: -each[1])
        kept = dict(ranked[:most])
        order = (state for state in (self.whole or kept) if state in kept)
        return [(state, kept[state]) for state in order], [chance for _, chance in ranked[most:]]

    @property
    def _before(self) -> int:
        """The steps in the graph that are no part of the game: 1, if one picks the start."""
        return int(self._graph.states[0] is _BEFORE)

    def _from_the_start(self, mean: Fraction | float) -> Fraction | float:
        return printable(mean - 1) if self._before and isinstance(mean, Fraction) else mean

    def _every_state(self) -> Graph:
        return (
            self.of_matrix(self.whole, dict.fromkeys(self.whole, 1))._graph
            if self.whole
            else self._graph
        )

    def _checked(self, state: State) -> State:
        if not self.whole:
            self._graph.find(state)
        elif not (is_hashable(state) and state in self.whole):
            raise InputError(f"{shown(state)} is not one of the states: {shown(list(self.whole))}.")
        return state

    @cached_property
    def _components(self) -> Components:
        return components(self._graph.targets)

    @cached_property
    def _flow(self) -> Flow:
        return Flow(self._graph, self._components)

    @cached_property
    def _outcomes(self) -> dict[int, Fraction]:
        return self._flow.outcomes()

    @cached_property
    def _mean_length(self) -> Fraction | float:
        return self._from_the_start(self._flow.mean_length())

    def _mean_length_to(self, end: State) -> Fraction:
        graph, parts, goal = self._graph, self._components, self._graph.find(end)
        if graph.targets[goal]:
            raise InputError(f"given must be an ending, but play goes on from {shown(end)}.")
        # A step counts only if the game goes on to that ending, so charge it the chance of that.
        chances = Values(graph, parts, {goal: 1}, {}).numerators
        charges = {i: chances[i] for i in self._a_step_each() if chances[i]}
        return printable(-Values(graph, parts, {}, charges)[0] / chances[0])

    def _named(self, by_number: Mapping[int, T]) -> dict[State, T]:
        named = {self._graph.states[i]: value for i, value in sorted(by_number.items())}
        return (
            {state: named[state] for state in self.whole if state in named} if self.whole else named
        )

    def _may_never_end(self) -> bool:
        return has_closed_loop(self._graph, self._components)

    def _a_step_each(self) -> dict[int, int]:
        """As costs, these make each state's value minus the mean number of steps left."""
        numbered = islice(enumerate(self._graph.targets), self._before, None)
        return {i: 1 for i, targets in numbered if targets}

    def endings(self) -> Iterator[dict[State, Fraction]]:
        """For 0, 1, 2, ... steps without end, the chance of reaching each final state just then."""
        return map(self._named, islice(steps.endings(self._graph), self._before, None))
