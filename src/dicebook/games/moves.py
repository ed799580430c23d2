"""Ask a described game for its moves, and check what it gives.

The engine knows only steps. So a `Choice` that follows a roll becomes a state of its own, a
`Decision`, and two that offer the same options are the same one.
"""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from numbers import Rational
from random import Random
from typing import Any, NamedTuple

from dicebook.errors import InputError, shown
from dicebook.exact.gain import Gain
from dicebook.exact.graph import Choice, Graph, State, Step, is_hashable, unhashable
from dicebook.exact.limit import MAX_STATES
from dicebook.exact.loops import HAS_SCIPY
from dicebook.exact.mistakes import is_ours, is_truth, no_rolling
from dicebook.games.described import Described
from dicebook.games.mistakes import Mistake, Place, ask, gave

ROLLS_A_STATE = 20  # on average, in a game that is as big as it may be
NODES_A_STATE = 3  # likewise, counting the state itself, and each different choice or gain
# The check by playing stops after so many games, or once so many rolls have been on offer.
TRIAL_GAMES, TRIAL_ROLLS = 30, 1_500
CHANGED = (
    "when the game was played through. Keep all that changes during a game in the state, and not "
    "in a list, a dict or another variable"
)
IN_THE_BROWSER = "The browser has lower limits: once installed, dicebook solves far bigger games."
NEEDED = {
    "start": "start(self), which gives the first state",
    "rolls": "rolls(self, state), which gives each roll with its ways, or {} once the game is over",
    "move": "move(self, state, roll), which gives the next state",
}
NO_PAYOFF = (
    "a Choice, so the game must say what is best. Give it a method payoff(self, end): to play for "
    "a win, return 1 for a win and 0 for anything else. Or give points on the way, with Gain"
)

Node = Any  # a state, a Decision or a Gain
Ways = int | Fraction

_MARK = object()  # so that a decision equals no tuple that is a state


class Decision(tuple[Any, ...]):
    """A mark, whether the opponent chooses, the labels, and then where they lead.

    The search keeps plain tuples that are equal to these, since they are quicker to make.
    """

    __slots__ = ()

    @property
    def opponent(self) -> bool:
        return bool(self[1])

    @property
    def options(self) -> dict[Hashable, Node]:
        half = len(self) // 2 + 1
        return dict(zip(self[2:half], self[half:], strict=True))

    def __repr__(self) -> str:
        return f"Choice({self.options!r})"


class Lead(NamedTuple):
    roll: Any
    ways: Ways
    node: Node


class Moves:
    def __init__(self, game: Described) -> None:
        self.game = game
        self._near: Place | None = getattr(game.rules, "PLACE", None)  # where the class is
        for name, what in NEEDED.items():
            if not self.has(name):
                raise Mistake(f"{game.rules.TITLE} needs a method {what}.", self._near)
        self.start = self._node(game.start)
        self._found: Search | None = None

    def has(self, name: str) -> bool:
        """Whether the game has its own method of this name."""
        if not callable(getattr(self.game, name)):
            raise Mistake(f"{name} must be a method, which begins def {name}(self", self._near)
        return self.game.has_own(name)

    def words(self, state: State) -> str:
        return _words(self.game.describe, state) or shown(state)

    def roll_words(self, roll: Any) -> str:
        return _words(self.game.describe_roll, roll)

    def payoff(self, end: State) -> Fraction:
        paid = ask(self.game.payoff, end)
        if is_truth(paid):
            return Fraction(bool(paid))
        if not isinstance(paid, Rational):
            raise gave(f"{shown(paid)}. Use an int or a Fraction", self.game.payoff, end)
        return Fraction(int(paid.numerator), int(paid.denominator))

    def rolls(self, state: State) -> Mapping[Any, Ways]:
        method = self.game.rolls
        rolls = ask(method, state)
        if isinstance(rolls, Choice):
            raise gave("a Choice. Only start and move may give one", method, state)
        if not isinstance(rolls, Mapping):
            advice = 'Give {roll: ways}, as dice.totals("2d6") does, or {} once the game is over'
            raise gave(f"{shown(rolls)}. {advice}", method, state)
        for roll, ways in rolls.items():
            if not isinstance(ways, Rational) or ways < 0:
                what = f"{shown(ways)} ways. Use a whole number or a Fraction, above 0"
                raise gave(f"the roll {shown(roll)} with {what}", method, state)
            if not ways:
                what = "no ways. Leave out a roll that cannot come up"
                raise gave(f"the roll {shown(roll)} with {what}", method, state)
        return rolls

    def after(self, state: State, roll: Any) -> Node:
        return self._node(self.game.move, state, roll)

    def leads(self, state: State) -> list[Lead]:
        rolls = self.rolls(state).items()
        if self._found and (nodes := self._found.onward(state)):  # a game's own `move` may be slow
            return [Lead(*roll, node) for roll, node in zip(rolls, nodes, strict=True)]
        return [Lead(roll, ways, self.after(state, roll)) for roll, ways in rolls]

    def graph(self) -> "Search":
        """Every state that any play can reach."""
        with no_rolling("move", self.game.move):
            graph = Search(self)
        self._play_through(graph)
        if graph.labels and not (graph.gains or self.has("payoff")):
            raise self._unpaid(graph)
        if not is_ours(type(self.game)):
            graph.report_no_ending("rolls return {}")
        self._found = graph
        return graph

    def _unpaid(self, graph: Graph) -> InputError:
        if 0 in graph.labels:
            return gave(NO_PAYOFF, self.game.start)
        first = min(graph.labels)
        i = next(i for i, onward in enumerate(graph.targets) if first in onward)
        roll = list(self.rolls(graph.states[i]))[graph.targets[i].index(first)]
        return gave(NO_PAYOFF, self.game.move, graph.states[i], roll)

    def _play_through(self, graph: Graph) -> None:
        """Play some games in order, as people would. They must keep to the moves that were found.

        `Game` refuses `self.count = …` outright, but cannot see a list or a global variable change.
        """
        pick, left = Random(0).randrange, TRIAL_ROLLS
        for _ in range(TRIAL_GAMES):
            self._node(self.game.start)  # which may set a count back to 0
            here = 0
            while left > 0 and (onward := graph.targets[here]):
                state, nth = graph.states[here], pick(len(onward))
                was, here, left = here, onward[nth], left - len(onward)
                if was in graph.labels or was in graph.gains:
                    continue
                rolls = list(ask(self.game.rolls, state))
                if len(rolls) != len(onward):
                    raise gave(f"other rolls {CHANGED}", self.game.rolls, state)
                if (after := self.after(state, rolls[nth])) != graph.states[here]:
                    what = f"{shown(_as_node(graph.states[here]))}, but {shown(after)} {CHANGED}"
                    raise gave(what, self.game.move, state, rolls[nth])

    def _node(self, method: Callable[..., Any], *arguments: object) -> Node:
        def checked(given: Any) -> Node:
            if type(given) is Gain:
                return Gain(given.points, checked(given.state))
            if not isinstance(given, Choice):
                if isinstance(given, dict):
                    advice = "For a decision, write Choice({...}). For a state, use a tuple"
                    raise gave(f"a dict, {shown(given)}. {advice}", method, *arguments)
                if not is_hashable(given):
                    raise gave(unhashable(given), method, *arguments)
                return given
            if not (isinstance(given.options, Mapping) and given.options):
                lack = "options" if isinstance(given.options, Mapping) else "labels"
                what = f"a Choice with no {lack}. Write Choice({{label: next_state, ...}})"
                raise gave(what, method, *arguments)
            options = given.options
            return Decision(
                (_MARK, bool(given.opponent), *options, *map(checked, options.values()))
            )

        return checked(ask(method, *arguments))


class Search(Graph):
    """This runs for every roll of every state, so it checks as little as it can.

    If anything is out of the ordinary, `leads` asks again, and finds the words for it.
    """

    def __init__(self, moves: Moves) -> None:
        self._rolls_left = ROLLS_A_STATE * moves.game.max_states
        self._rolls, self._move = moves.game.rolls, moves.game.move
        self._shared: dict[tuple[Any, ...], tuple[Any, ...]] = {}  # labels, to save memory
        self._odds: dict[tuple[Any, ...], tuple[int, ...]] = {}
        self._latest = moves.start
        super().__init__(moves.start, moves.leads, moves.game.max_states)

    def node(self, i: int) -> Node:
        return _as_node(self.states[i])

    def onward(self, state: State) -> list[Node]:
        i = self._number.get(state)
        return [] if i is None else list(map(self.node, self.targets[i]))

    def _add(self, node: Node, step: Step) -> None:
        number = self._number
        if isinstance(node, tuple) and node and node[0] is _MARK:
            i, half = len(self.targets), len(node) // 2 + 1
            if node[1]:
                self.opposed.add(i)
            labels = node[2:half]
            self.labels[i] = self._shared.setdefault(labels, labels)
            self.targets.append(tuple(map(number.__getitem__, node[half:])))
            self.weights.append(())
            return
        self._latest, move, targets = node, self._move, []
        try:
            rolls = self._rolls(node)
            ways: tuple[Any, ...] = tuple(rolls.values())
            if type(sum(ways)) is not int or not (ways in self._odds or min(ways, default=1) > 0):
                raise ValueError
            for roll in rolls:
                after = move(node, roll)
                if type(after) is Choice and (options := after.options):
                    after = (_MARK, after.opponent, *options, *options.values())
                try:
                    targets.append(number[after])
                except TypeError:  # perhaps there is a Choice inside
                    targets.append(number[_frozen(after)])
        except Exception:
            self._add_roll(node, [(lead.node, lead.ways) for lead in step(node)])
        else:
            self.targets.append(tuple(targets))
            self.weights.append(self._odds.setdefault(ways, ways))
        self._rolls_left -= len(self.targets[-1])
        if self._rolls_left < 0:
            raise _too_big(
                f"The game has more than {ROLLS_A_STATE * self.limit.max_states:,} rolls to try, "
                f"over all its states; the search had reached the state {shown(node)}. If part of "
                "the state can grow without end, cap it. If the order of the dice does not matter, "
                "use dice.hands or dice.totals. Otherwise raise max_states in the class."
            )

    def _check(self, state: State, found: int) -> int:
        """Decisions and gains take memory, but are no states to whoever wrote the game.

        Only what has been explored is known to be neither.
        """
        if found > (most := NODES_A_STATE * max(self.limit.max_states, MAX_STATES // 10)):
            raise _too_big(
                f"The game has more than {most:,} states, choices and gains; the search had "
                f"reached the state {shown(self._latest)}. If something in the state can grow "
                "without end, cap it. Otherwise raise max_states."
            )
        states = max(1, len(self.targets) - len(self.labels) - len(self.gains))
        try:
            return max(super()._check(self._latest, states), found // 16)
        except InputError as error:
            raise _too_big(str(error)) from None


def _too_big(why: str) -> InputError:
    return InputError(why if HAS_SCIPY else f"{why} {IN_THE_BROWSER}")


def _frozen(given: Any) -> Node:
    """With every `Choice` in it made a `Decision`."""
    if type(given) is Gain:
        return Gain(given.points, _frozen(given.state))
    if type(given) is Choice and (options := given.options):
        return Decision((_MARK, given.opponent, *options, *map(_frozen, options.values())))
    if type(given) is tuple and given and given[0] is _MARK:
        return Decision(map(_frozen, given))
    return given


def _as_node(state: Any) -> Node:
    return Decision(state) if type(state) is tuple and state and state[0] is _MARK else state


def _words(method: Callable[[Any], str], thing: object) -> str:
    if (words := ask(method, thing)) is None:
        raise gave("None. Make it return words in every case, if only with str(…)", method, thing)
    return " ".join(str(words).split())
