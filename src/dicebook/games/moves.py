"""Ask a described game for its moves, and check what it gives.

The engine knows only steps. So a `Choice` that follows a roll becomes a state of its own, a
`Decision`, and two that offer the same options are the same one.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from random import Random
from typing import Any, NamedTuple

from dicebook.errors import InputError, shown
from dicebook.exact.graph import Choice, Graph, State, is_hashable, unhashable
from dicebook.exact.mistakes import is_ours, is_truth, no_rolling
from dicebook.games.described import Described
from dicebook.games.mistakes import Mistake, Place, ask, gave

ROLLS_A_STATE = 20  # on average, in a game that is as big as it may be
# The check by playing stops after so many games, or once so many rolls have been on offer.
TRIAL_GAMES, TRIAL_ROLLS = 30, 1_500
CHANGED = (
    "when the game was played through. Keep all that changes during a game in the state, and not "
    "in a list, a dict or another variable"
)
NEEDED = {
    "start": "start(self), which gives the first state",
    "rolls": "rolls(self, state), which gives each roll with its ways, or {} once the game is over",
    "move": "move(self, state, roll), which gives the next state",
}
NO_PAYOFF = (
    "a Choice, so the game needs a method payoff(self, end) to say what is best. "
    "To play for a win, return 1 for a win and 0 for anything else"
)

Node = Any  # a state, or a Decision
Ways = int | Fraction


@dataclass(slots=True, eq=False)
class Decision:
    options: dict[Hashable, Node]
    opponent: bool

    def __repr__(self) -> str:
        return f"Choice({self.options!r})"


class Lead(NamedTuple):
    roll: Any
    ways: Ways
    node: Node


class Moves:
    def __init__(self, game: Described) -> None:
        self.game = game
        self.shares_decisions = True
        self._decisions: dict[tuple[Any, ...], Decision] = {}  # by who chooses, and among what
        self._near: Place | None = getattr(game.rules, "PLACE", None)  # where the class is
        for name, what in NEEDED.items():
            if not self.has(name):
                raise Mistake(f"{game.rules.TITLE} needs a method {what}.", self._near)
        self._may_choose = self.has("payoff")
        self.start = self._node(game.start)
        self._latest, self._rolls_left = self.start, 0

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
        return [Lead(roll, ways, self.after(state, roll)) for roll, ways in rolls]

    def graph(self) -> Graph:
        """Every state that any play can reach."""
        self._rolls_left = ROLLS_A_STATE * self.game.max_states
        try:
            with no_rolling("move", self.game.move):
                graph = Graph(self.start, self._step, self.game.max_states)
        except InputError:
            if not isinstance(self._latest, Decision):
                self.leads(self._latest)  # it may be able to say which roll is to blame
            raise
        self._play_through(graph)
        if not is_ours(type(self.game)):
            graph.report_no_ending("rolls return {}")
        return graph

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
                here, left = onward[nth], left - len(onward)
                if isinstance(state, Decision):
                    continue
                rolls = list(ask(self.game.rolls, state))
                if len(rolls) != len(onward):
                    raise gave(f"other rolls {CHANGED}", self.game.rolls, state)
                if (after := self.after(state, rolls[nth])) != graph.states[here]:
                    what = f"{shown(graph.states[here])}, but {shown(after)} {CHANGED}"
                    raise gave(what, self.game.move, state, rolls[nth])

    def _step(self, node: Node) -> list[tuple[Node, Ways]] | Choice:
        """This runs for every roll of every state, so it checks as little as it can.

        If anything is out of the ordinary, `leads` asks again, and finds the words for it.
        """
        if type(node) is Decision:
            return Choice(node.options, node.opponent)
        self._latest, move, decisions = node, self.game.move, self._decisions
        pairs: list[tuple[Node, Ways]] = []
        try:
            for roll, ways in self.game.rolls(node).items():
                after = move(node, roll)
                if type(after) is Choice:
                    key = (after.opponent, *after.options, *after.options.values())
                    after = decisions.get(key) or self._decision(key, after)
                if type(ways) is not int or ways <= 0:
                    raise ValueError
                pairs.append((after, ways))
        except Exception:
            pairs = [(lead.node, lead.ways) for lead in self.leads(node)]
        self._rolls_left -= len(pairs)
        if self._rolls_left < 0:
            raise InputError(
                f"The game has more than {ROLLS_A_STATE * self.game.max_states:,} rolls to try, "
                f"over all its states; the search had reached the state {shown(node)}. If part of "
                "the state can grow without end, cap it. If the order of the dice does not matter, "
                "use dice.hands or dice.totals. Otherwise raise max_states in the class."
            )
        return pairs

    def _node(self, method: Callable[..., Any], *arguments: object) -> Node:
        def checked(given: Any) -> Node:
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
            options = {label: checked(option) for label, option in given.options.items()}
            if not self._may_choose:
                raise gave(NO_PAYOFF, method, *arguments)
            key = (bool(given.opponent), *options, *options.values())
            return self._decisions.get(key) or self._decision(key, Choice(options, key[0]))

        return checked(ask(method, *arguments))

    def _decision(self, key: tuple[Any, ...], choice: Choice) -> Decision:
        if not (choice.options and self._may_choose):
            raise ValueError  # for `_node` to explain
        decision = Decision(dict(choice.options), choice.opponent)
        if self.shares_decisions:
            self._decisions[key] = decision
        return decision


def _words(method: Callable[[Any], str], thing: object) -> str:
    if (words := ask(method, thing)) is None:
        raise gave("None. Make it return words in every case, if only with str(…)", method, thing)
    return " ".join(str(words).split())
