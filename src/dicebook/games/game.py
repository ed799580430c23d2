"""A game, described once. Everything else in the package has a default that follows from this."""

import sys
from collections.abc import Mapping
from fractions import Fraction
from inspect import cleandoc
from typing import Any, ClassVar

from dicebook.exact.graph import State
from dicebook.games import declared
from dicebook.games.parameters import Parameters
from dicebook.games.solution import Solution


class Game:
    """Describe a game as a subclass, with the methods `start`, `rolls` and `move`.

    The class's name is the game's title, and its docstring gives the rules, in plain text. Each
    annotated attribute with a default is a parameter.

    >>> from dicebook import dice
    >>> class RollASix(Game):
    ...     '''Roll a die until you throw a six. You have three tries.'''
    ...
    ...     tries: int = 3
    ...
    ...     def start(self):
    ...         return 0
    ...
    ...     def rolls(self, used):
    ...         return {} if used in ("won", "lost") else dice.totals("d6")
    ...
    ...     def move(self, used, roll):
    ...         if roll == 6:
    ...             return "won"
    ...         return "lost" if used + 1 == self.tries else used + 1
    >>> RollASix().solve().outcomes["won"], RollASix(tries=4).solve().median_rolls
    (Fraction(91, 216), 4)
    """

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Named sets of parameters, as in `{"Short game": {"target": 10}}`."""

    max_states: ClassVar[int] = 200_000
    """A game with more states than this is refused. Each may have 20 rolls, on average."""

    Rules: ClassVar[type[Parameters]]

    def __init_subclass__(cls) -> None:
        if "Rules" not in vars(cls):  # one of the book's games may bring its own
            cls.Rules = declared.rules_of(cls, Game, sys._getframe(1))

    def __init__(self, **values: Any) -> None:
        self.rules: Any = self.Rules(**values)
        vars(self).update(vars(self.rules))

    def start(self) -> State:
        """The first state, or a `Choice` of them. A state is any hashable value."""
        raise NotImplementedError

    def rolls(self, state: State) -> Mapping[Any, int | Fraction]:
        """Each roll that can come up, with its number of ways; or `{}` if the game is over."""
        raise NotImplementedError

    def move(self, state: State, roll: Any) -> State:
        """The state after this roll, or a `Choice` of states. An option may be a `Choice` too."""
        raise NotImplementedError

    def payoff(self, end: State) -> int | Fraction:
        """The score at an ending: the player wants it high, and an opponent low."""
        raise NotImplementedError

    def describe(self, state: State) -> str:
        """A state in words. Endings with the same words are one outcome."""
        return str(state)

    def describe_roll(self, roll: Any) -> str:
        """A roll in words."""
        if type(roll) is not tuple:
            return str(roll)
        faces = ", ".join(map(self.describe_roll, roll))
        return faces if len(roll) == 1 else f"({faces})"

    def draw(self, state: State) -> str:
        """The board in this state, as SVG, for play in the browser and for a printed board."""
        return ""

    def how_to_play(self) -> list[str]:
        """The rules, a paragraph at a time: by default the docstring, and then the parameters."""
        kinds = type(self).__mro__
        text = next((kind.__doc__ for kind in kinds[: kinds.index(Game)] if kind.__doc__), "")
        paragraphs = [" ".join(part.split()) for part in cleandoc(text).split("\n\n")]
        return [part for part in (*paragraphs, declared.in_words(self.rules)) if part]

    def questions(self) -> list[tuple[str, str]]:
        """More questions for the worksheet, each with its answer for the key."""
        return []

    def check(self) -> None:
        """Raise a `ValueError` that says what is wrong, if the parameters do not fit together.

        A form shows the message beside the first parameter that it names.
        """

    def solve(self) -> Solution:
        """The exact answers, under best play if there are choices."""
        return Solution(self)
