"""Explore a game from its `step` function, and point out any mistake in it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from copy import copy
from dataclasses import dataclass
from itertools import count, islice
from math import lcm
from numbers import Rational
from types import GeneratorType
from typing import Any

from dicebook.errors import InputError, shown, warn
from dicebook.exact import mistakes, slow
from dicebook.exact.gain import Gain, Points
from dicebook.exact.limit import MAX_STATES, Limit, uncollected

State = Any  # any hashable value
Step = Callable[[State], Any]


@dataclass(slots=True)
class Choice:
    """A state where the player decides: `Choice({label: next_state, ...})`.

    Return one from a game's `move` or `start`; or from `step`, in place of weighted pairs, when
    you use `optimise`. With `opponent=True` the decision is someone else's, who makes it to lower
    the payoff.

    >>> Choice({"stick": "paid", "roll again": "rolling"}).options["stick"]
    'paid'
    """

    options: Mapping[Any, State]
    opponent: bool = False


class Graph:
    """The reachable states, numbered from 0 in the order found, and the moves between them.

    State i leads to each state in `targets[i]`, which is empty if the game is over. Either
    `weights[i]` gives those moves whole-number odds, or the player chooses among `labels[i]`.
    If i is in `opposed`, that player is the opponent. A `Gain` has a number of its own, with its
    points in `gains`, and one move.
    """

    def __init__(self, start: State, step: Step, max_states: int) -> None:
        mistakes.check_function("step", step)
        _check_hashable(start, "The start is")
        self.limit = Limit(start, max_states)
        self.states: list[State] = []
        # Tuples of integers cost the garbage collector nothing, unlike lists.
        self.targets: list[tuple[int, ...]] = []
        self.weights: list[tuple[int, ...]] = []
        self.labels: dict[int, tuple[Hashable, ...]] = {}
        self.opposed: set[int] = set()
        self.gains: dict[int, Points] = {}
        self._dropped: tuple[State, Any] | None = None  # the first return that followed a yield
        self._each_pair = range(self.limit.max_states + MAX_STATES + 1)  # pairs may repeat a state
        lookouts = mistakes.Lookout(0), mistakes.Lookout(1)
        # Looking a new state up gives it the next number.
        self._number = defaultdict(count(1).__next__, dict.fromkeys((*lookouts, start), 0))
        is_ours = mistakes.is_ours(step)
        with nullcontext() if is_ours else mistakes.no_rolling("step", step):
            self._explore(step, len(lookouts))
        for lookout in lookouts:
            lookout.report()
        if self._dropped:
            state, returned = map(shown, self._dropped)
            warn(
                f"step({state}) used yield, and then returned {returned}, which was ignored. "
                "Once a function has yielded, only its yields count. Yield every move instead.",
                mistakes.MistakeWarning,
            )
        if not is_ours:
            self.report_no_ending("step return []")

    @uncollected()
    def _explore(self, step: Step, lookouts: int) -> None:
        number, unchecked, add = self._number, lookouts + 1, self._add
        while unexplored := len(number) - lookouts - len(self.states):
            # Read from the end, or each wave would pass over all the states before it.
            wave = list(islice(reversed(number), unexplored))[::-1]
            self.states += wave
            for state in wave:
                if type(state) is Gain:
                    self.gains[len(self.targets)] = state.points
                    self.targets.append((number[state.state],))
                    self.weights.append((1,))
                    continue
                add(state, step)
                if len(number) > unchecked:
                    unchecked = len(number) + self._check(state, len(number) - lookouts)

    def _add(self, state: State, step: Step) -> None:
        moves = step(state)
        if type(moves) is not list and type(moves) is not Choice:
            moves = self._gather(state, moves)
        if type(moves) is Choice:
            if moves.opponent:
                self.opposed.add(len(self.targets))
            self._add_choice(state, moves.options)
        else:
            self._add_roll(state, moves)

    def _check(self, state: State, found: int) -> int:
        """How many more states may be found until the next check."""
        slow.searching(found)
        return self.limit.check(state, found, self._number, self.targets, self.weights) - found

    def report_no_ending(self, remedy: str) -> None:
        """A chain that keeps moving needs none, since it has a long run."""
        if not all(self.targets):
            return
        stuck = [i for i, targets in enumerate(self.targets) if set(targets) == {i}]
        if stuck:
            state = shown(self.states[stuck[0]])
            warn(
                f"This game has no ending, and {state} leads only to itself, so play stays there "
                "for ever. A textbook's matrix writes an ending that way, but here an ending has "
                f"no moves: if the game is over at {state}, make {remedy} for it.",
                mistakes.MistakeWarning,
            )
        elif self.labels:
            warn(
                "This game has no ending, so the payoff is never paid and all play is worth 0. "
                f"Make {remedy} for each state where the game is over.",
                mistakes.MistakeWarning,
            )

    def find(self, state: State) -> int:
        """The number of a state that a caller asks about."""
        _check_hashable(state, "That is")
        if state not in self._number:
            raise InputError(f"The state {shown(state)} cannot be reached from the start.")
        return self._number[state]

    def without(self, lost: set[int]) -> "Graph":
        """A copy in which these states have no moves, and no choice leads to them."""
        rest = copy(self)
        rest.targets, rest.weights, rest.labels = list(self.targets), list(self.weights), {}
        for i, labels in self.labels.items():
            moves = zip(labels, self.targets[i], strict=True)
            kept = {label: target for label, target in moves if target not in lost}
            rest.labels[i], rest.targets[i] = tuple(kept), tuple(kept.values())
        for i in lost:
            rest.targets[i] = rest.weights[i] = ()
        return rest

    def followed(self, plan: Mapping[int, int]) -> tuple["Graph", list[int]]:
        """The rolls that are left if each choice follows a plan; and their numbers here.

        The plan must also pass over each gain, and may not go round in a circle.
        """
        rest, kept = copy(self), list[int]()
        rest.targets, rest.labels, rest.opposed, rest.gains = [], {}, set(), {}

        class Numbering(dict[int, int]):
            def __missing__(self, i: int) -> int:
                if i in plan:
                    self[i] = self[plan[i]]
                else:
                    self[i] = len(kept)
                    kept.append(i)
                return self[i]

        number = Numbering().__getitem__
        number(0)
        rest.targets += (tuple(map(number, self.targets[i])) for i in kept)
        rest.states, rest.weights = [self.states[i] for i in kept], [self.weights[i] for i in kept]
        rest._number = defaultdict(None, zip(rest.states, count(), strict=False))
        return rest, kept

    def refuse_choices(self, advice: str) -> None:
        if self.labels:
            raise _mistake(self.states[min(self.labels)], f"a Choice. {advice}")
        if self.gains:
            raise InputError(f"{shown(self.states[min(self.gains)])} keeps a score. {advice}.")

    def _gather(self, state: State, moves: Any) -> Any:
        """Whatever `step` gave, as a list of pairs or a Choice."""
        if type(moves) is not GeneratorType:
            if moves is None:
                return []
            if isinstance(moves, Choice):
                return Choice(moves.options, moves.opponent)
            if isinstance(moves, Mapping):
                raise _mistake(state, "a dict. Return its .items(), or Choice(...) for a decision")
            if isinstance(moves, str) or not isinstance(moves, Iterable):
                raise _mistake(state, f"{shown(moves)}, not a list of (next_state, weight) pairs")
            moves = iter(moves)
        pairs = []
        try:
            for _ in self._each_pair:  # a loop over the moves would lose what a generator returns
                pairs.append(next(moves))
        except StopIteration as stop:
            if stop.value is None:
                return pairs
            returned = stop.value
        else:
            raise _mistake(
                state,
                f"{len(pairs) - 1:,} pairs and had not finished. If it lists every throw of many "
                'dice, use dice.hands("10d6") or dice.totals("10d6"), which count alike throws '
                "together",
            )
        if not pairs:  # a generator may `return Choice(...)`
            return self._gather(state, returned)
        if type(returned) not in (list, tuple) or returned:
            self._dropped = self._dropped or (state, returned)
        return pairs

    def _add_roll(self, state: State, pairs: list[Any]) -> None:
        number, targets, weights = self._number, [], []
        try:
            for successor, weight in pairs:
                if type(weight) is not int or weight <= 0:
                    break
                targets.append(number[successor])
                weights.append(weight)
            else:
                self.targets.append(tuple(targets))
                self.weights.append(tuple(weights))
                return
        except (TypeError, ValueError):
            _check_pairs(state, pairs)
            raise
        self._add_roll(state, _whole_odds(state, pairs))

    def _add_choice(self, state: State, options: Mapping[Any, State]) -> None:
        if type(options) is not dict and not isinstance(options, Mapping):
            raise _mistake(state, "a Choice without a dict. Write Choice({label: next_state, ...})")
        if not options:
            raise _mistake(state, "an empty Choice. Return no pairs when the game is over")
        number, targets = self._number, []
        try:
            for successor in options.values():
                targets.append(number[successor])
        except TypeError:
            _check_pairs(state, [(successor, 1) for successor in options.values()])
            raise
        self.labels[len(self.targets)] = tuple(options)
        self.targets.append(tuple(targets))
        self.weights.append(())


def _whole_odds(state: State, pairs: list[Any]) -> list[tuple[State, int]]:
    """The same odds as positive integers, without the moves that cannot happen."""
    _check_pairs(state, pairs)
    pairs = [(successor, weight) for successor, weight in pairs if weight]
    if not pairs:
        raise _mistake(state, "weights that are all zero. Return no pairs when the game is over")
    scale = lcm(*(weight.denominator for _, weight in pairs))
    return [
        (successor, int(weight.numerator) * (scale // int(weight.denominator)))
        for successor, weight in pairs
    ]


def _check_pairs(state: State, pairs: list[Any]) -> None:
    for pair in pairs:
        check_pair(state, pair)
        weight = pair[1]
        if not isinstance(weight, Rational):
            kind = type(weight).__name__
            raise _mistake(state, f"the {kind} weight {shown(weight)}. Use an int or a Fraction")
        if weight < 0:
            raise _mistake(state, f"the negative weight {shown(weight)}")


def check_pair(state: State, pair: Any) -> None:
    """All but its weight."""
    if not isinstance(pair, Sequence) or len(pair) != 2:
        raise _mistake(state, f"{shown(pair)} in place of a (next_state, weight) pair")
    if not is_hashable(pair[0]):
        raise _mistake(state, unhashable(pair[0]))


def _check_hashable(state: State, source: str) -> None:
    if not is_hashable(state):
        raise InputError(f"{source} {unhashable(state)}.")


def is_hashable(state: State) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True


def unhashable(state: State) -> str:
    return (
        f"an unhashable state, {shown(state)}. "
        "Use a tuple in place of a list or dict, and a frozenset in place of a set"
    )


def _mistake(state: State, what: str) -> InputError:
    return InputError(f"step({shown(state)}) gave {what}.")
