"""All that a game may say of itself. The solver needs only this, and `Game` adds the solver."""

import sys
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from inspect import cleandoc
from random import Random
from typing import Any, ClassVar, Self

from dicebook.exact.graph import State
from dicebook.exact.limit import MAX_STATES
from dicebook.exact.loops import HAS_SCIPY
from dicebook.games.buttons import Buttons
from dicebook.games.declared import Presets
from dicebook.games.kinds import as_code, spoken
from dicebook.games.lessons import Card, Question
from dicebook.games.mistakes import refuse_assignment
from dicebook.games.parameters import Parameters
from dicebook.games.views import Played, Table
from dicebook.svg import Drawing


class Described:
    presets: ClassVar[Presets] = {}
    """Named sets of parameters, as in `{"Short game": {"target": 10}}`. Commands call that one
    `short-game`, or `short` if its key is the pair `("short", "Short game")`. An empty set names
    the standard game."""

    TITLE: ClassVar[str] = ""
    """The title, if the class's name will not do."""

    LIMITS: ClassVar[str] = ""
    """In words, any limits that `check` sets, for the page of parameters."""

    max_states: ClassVar[int] = MAX_STATES if HAS_SCIPY else 200_000
    """A game with more states than this is refused. Each may have 20 rolls, on average. It is
    1,000,000, but 200,000 in the browser."""

    Rules: ClassVar[type[Parameters]] = Parameters
    rules: Any

    def __init__(self, **values: Any) -> None:
        rules = self.Rules(**values)
        vars(self).update(vars(self.played_by(rules)))
        if len(values) < len(rules.names()):  # a whole set is only being passed on, as from a form
            rules.warn_of_unused(values)

    @classmethod
    def played_by(cls, rules: Parameters) -> Self:
        """The game under rules that have been read already."""
        game = object.__new__(cls)
        vars(game).update({name: getattr(rules, name) for name in rules.names()}, rules=rules)
        return game

    @classmethod
    def has_own(cls, method: str) -> bool:
        return getattr(cls, method) is not getattr(Described, method)

    def __repr__(self) -> str:
        changed = (f"{name}={as_code(getattr(self.rules, name))}" for name in self.rules.changed())
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_html_(self) -> str:
        return str(self.rules._repr_html_())

    def __setattr__(self, name: str, value: Any) -> None:
        refuse_assignment(name, sys._getframe(1), self.rolls, self.move)
        super().__setattr__(name, value)

    def start(self) -> State:
        """The first state, or a `Choice` of them. A state is any hashable value."""
        raise NotImplementedError

    def rolls(self, state: State) -> Mapping[Any, int | Fraction]:
        """Each roll that can come up, with its number of ways; or `{}` if the game is over."""
        raise NotImplementedError

    def move(self, state: State, roll: Any) -> State:
        """The state after this roll, or a `Choice` of states. An option may be a `Choice` too.

        To win or pay points on the way, give `Gain(points, state)` in place of any state.
        In the browser, choosing an option that is called `roll` also makes the roll.
        """
        raise NotImplementedError

    def payoff(self, end: State) -> int | Fraction:
        """The score at an ending, on top of any gains. The player wants it high."""
        raise NotImplementedError

    def describe(self, state: State) -> str:
        """A state in words. Endings with the same words are one outcome.

        If those are `first`, `second` and so on, or `draw`, they say which player wins.
        """
        return str(state)

    def describe_roll(self, roll: Any) -> str:
        """A roll in words."""
        if type(roll) is not tuple:
            return str(roll)
        faces = ", ".join(map(self.describe_roll, roll))
        return faces if len(roll) == 1 else f"({faces})"

    def describe_move(self, state: State, roll: Any) -> str:
        """A sentence on what this roll has just done, for play in the browser.

        It follows "Rolled 3.", unless it names the roll itself, as in "You rolled {roll}."
        """
        return ""

    def opponent_rolls(self, state: State) -> bool | None:
        """Whether this roll is the opponent's, which the browser then makes by itself.

        By default it is, if they chose to `roll`, or if any choice that it brings is theirs.
        """
        return None

    def draw(self, state: State) -> str:
        """The board in this state, as SVG, for play in the browser and for a printed board."""
        return ""

    def draw_for_print(self) -> str:
        """The printed board, if it is not the one at the start: a score sheet, for example."""
        return ""

    def board_buttons(self, picked: Any) -> Iterable[Buttons]:
        """Buttons that change the parameters, so that the board can be set up by tapping.

        `picked` is what the last tap `picks`, or None. The parameters may not pass `check`.
        """
        return []

    def how_to_play(self) -> list[str]:
        """The rules, a paragraph at a time: by default the docstring, and then the parameters."""
        kinds = type(self).__mro__  # the one before this is `Game`
        text = next(
            (kind.__doc__ for kind in kinds[: kinds.index(Described) - 1] if kind.__doc__), ""
        )
        paragraphs = [" ".join(part.split()) for part in cleandoc(text).split("\n\n")]
        return [part for part in (*paragraphs, _settings(self.rules)) if part]

    def answer_in_words(self) -> list[str]:
        """The answer, a sentence at a time. The first should be able to stand alone."""
        return []

    def written_proof(self) -> list[str]:
        """Why that is the answer, a step at a time. It is printed with a picture, as a handout."""
        return []

    def draw_for_proof(self) -> str:
        """That picture, if it is not the printed board."""
        return ""

    def lesson_notes(self) -> Mapping[str, Any]:
        """Any parts of the worksheets and the lesson plan that should not be the usual ones.

        `pitch`, `materials`, `answer`, `support`, `extension` and `exit_question` are text, in
        which `{panel}` links to the panel. `ages` is as in "11 to 14". `goals` is a list,
        `key_questions` a list of (what to ask, what to listen for), `misconceptions` a list of
        (what a pupil says, the reply), and `curriculum` a list of (whose, its codes, what covers
        them). `further` lists the questions that only the extension worksheet has. With
        `states_rules`, the worksheet can be used without the board.

        To adjust the usual steps: `warm_up` is the first (question, answer), and `grid` a table
        under it for pupils to fill in, with its headings. Each pair plays `games` games in
        `minutes`, and records the `rows`. `last_step` is (minutes, name, text).

        To replace them, give `steps`. Each is a `Step`, or the name of a usual one: `Show`,
        `Predict`, `Play`, `Pool`, `Explain` or `Reveal`.
        """
        return {}

    def questions(self) -> list[tuple[str, ...] | Question]:
        """More questions for the worksheet, each with its answer for the key.

        A third item, such as "take a vote", says in the lesson plan what to do with the question.
        Or give a `Question`, which can have more help on the support sheet.
        """
        return []

    def check(self) -> None:
        """Raise a `ValueError` that says what is wrong, if the parameters do not fit together.

        A form shows the message beside the first parameter that it names. Put a name in backticks
        if the same word is also used in its ordinary sense.
        """

    def unused(self) -> Iterable[str]:
        """The parameters that play no part, given the others. A form hides them."""
        return ()

    def title_in_use(self) -> str:
        """What the game is called under these parameters, if that is not its usual title."""
        return ""

    def demonstration(self) -> Mapping[str, Any]:
        """Other values for the projector, if a preset's own would give away the hidden answer."""
        return {}

    # The rest are for the book's own games. They are not public, since their types may change.

    def answer_in_brief(self) -> str:
        """For the front page, if the first sentence of the answer will not do."""
        return ""

    def draw_move(self, state: State, roll: Any) -> str:
        """The board just after this roll, if an ending forgets where the counters stood."""
        return ""

    def own_panel(self) -> str:
        """The answer as HTML, in place of the usual."""
        return ""

    def own_table(self, random: Random) -> Table | None:
        """A game to play on the screen, in place of the usual."""
        return None

    def own_play(self, random: Random) -> Played:
        """One whole game, by code that shares nothing with `move`. Simulations then use this."""
        raise NotImplementedError

    def own_adviser(self, taps: list[Any]) -> dict[str, str]:
        """Advice for a game on a real table, after these taps on the advice's own buttons."""
        return {}

    def own_boards(self) -> list[Drawing]:
        """The printed board in several shapes. The one that prints largest is used."""
        return []

    def own_card(self) -> Callable[[], Card] | str:
        """What makes the strategy card, which takes a search; or else why there can be none."""
        return ""


def _settings(rules: Parameters) -> str:
    """A docstring cannot follow the parameters, so this comes after it."""
    phrases, unused = [], rules.unused()
    for p in rules.described():
        if p.name in unused or p.spoiler:
            continue
        now, usual = (spoken(p.kind, value) for value in (getattr(rules, p.name), p.default))
        phrases.append(f"{p.label}: {now}" + ("." if now == usual else f" (changed from {usual})."))
    return " ".join(["Settings.", *phrases]) if phrases else ""
