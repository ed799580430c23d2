"""Any described game's answers, with the names and the words that go with them."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from math import inf, isqrt
from typing import Any, ClassVar, Self, cast

from dicebook import svg
from dicebook.exact.graph import State
from dicebook.exact.quantiles import last_ending
from dicebook.exact.results import Rounded, brief
from dicebook.games import bands
from dicebook.games.described import Described
from dicebook.games.lengths import lengths_from
from dicebook.games.moves import Decision, Node
from dicebook.games.numbers import PLACES, Numbers, Option, Situation, patiently
from dicebook.games.outcomes import (
    DRAW,
    LENGTHS,
    SCORES,
    SEATS,
    WON_OR_LOST,
    Column,
    Outcomes,
    Vocabulary,
    by_seat,
)
from dicebook.games.results import Figure, Measure, Quantity, Result, figures_of
from dicebook.games.views import Played
from dicebook.markup import in_a_notebook
from dicebook.words import Number, percent, plural, upper_first

__all__ = ["BY_ROLLS", "FEW", "Option", "Situation", "Solution", "naturally"]

FEW = 6  # outcomes, which can be named in a sentence
PLAINLY = {"won": "winning", "win": "winning", "lost": "losing", "lose": "losing", "draw": "a draw"}
VALUE = Result("value", "Mean score", "the mean of any gains and the payoff", leads=True)
DEVIATION = Result("standard_deviation", "Standard deviation", "of the score, rounded")
BY_ROLLS = Measure("mean number of rolls", is_cost=True)  # where each roll costs a point
MOST_NAMED = 12  # outcomes or scores, past which scores are grouped into bands


class Solution(Numbers):
    """A described game's answers. With choices, they are those of best play.

    Each is worked out when it is first asked for.
    """

    BEST_PLAY = "The comparison is with best play, which real players seldom match."
    WORDS: ClassVar[Vocabulary] = Vocabulary()
    # A published class's counts, and whose they are, for the check to open on.
    SAMPLE: ClassVar[tuple[dict[str, int], str] | None] = None

    RESULTS: tuple[Result, ...] = (
        Result("outcomes", "{}", "the chance of each outcome", chance=True, heading="Chance"),
        Result("mean_rolls", "Mean rolls", "infinite if the game may never end"),
        Result("median_rolls", "Median rolls", "half of all games are over within this many"),
    )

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
        return cast(Self, game.solve().to(*self.asked))

    def __repr__(self) -> str:
        figures = ", ".join(f"{f.column}={brief(f.value)}" for f in self.figures())
        return f"<{self.game!r} {self._solved()}, shown to six figures: {figures}>"

    def _repr_html_(self) -> str:
        rows = [
            (f.column, percent(f.value) if f.result.chance else brief(f.value), f.label)
            for f in self.figures()
        ]
        return in_a_notebook(f"{self.game!r}, {self._solved()}", rows)

    def _solved(self) -> str:
        return "solved" if self.places is None else f"solved to {plural(self.places, 'place')}"

    def results(self) -> tuple[Result, ...]:
        """What commands report."""
        if self.is_scored:
            return (VALUE, DEVIATION, *self.RESULTS)
        return (
            (*self.RESULTS, VALUE._replace(label="Mean payoff"))
            if self.has_payoff
            else self.RESULTS
        )

    def figures(self) -> list[Figure]:
        """The results that are worth printing under these rules."""
        return [each for r in self.results() for each in figures_of(r, getattr(self, r.name))]

    def moot(self) -> tuple[str, ...]:
        """Results that say nothing under these rules. Only programs are told of them."""
        return () if self.are_outcomes_telling else ("outcomes",)

    @cached_property
    def live_states(self) -> Sequence[State]:
        """Each state that best play may roll from. What needs `chain` goes by these."""
        return [state for state in self.chain.states if state not in self.endings]

    def outcome_at(self, node: Node) -> str | None:
        """None, unless the game is over."""
        return self.endings.get(node)

    @cached_property
    def focus(self) -> str | None:
        """The outcome whose chance is the measure, if any is."""
        if self.has_gains:
            return None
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
        if not self.has_gains and set(self._payoffs.values()) == {0, 1}:
            return Measure("chance of winning", is_chance=True)
        if not self.endings:
            return None
        if not self.has_gains or max((*self._graph.gains.values(), *self._payoffs.values())) > 0:
            return Measure("mean score")
        are_ones = {*self._graph.gains.values(), *self._payoffs.values()} == {-1, 0}
        rolls, slack = self.mean_rolls, 0 if self.places is None else 2 / 10**self.places
        if are_ones and rolls < inf and abs(Fraction(rolls) + (self.value or 0)) <= slack:
            return BY_ROLLS
        return Measure("mean cost", is_cost=True)

    @property
    def measured(self) -> Fraction:
        """The measure at the start, in a game that can end."""
        assert self.measure
        if self.value is not None:
            return self._told(self.measure.of(self.value))
        if self.focus is None:
            return self._told(Fraction(self.mean_rolls))
        return self.chances()[self.focus]

    @property
    def quality(self) -> str:
        """To stand before "chance" or "answer"."""
        return "exact" if self.places is None else "computed"

    def rounding(self) -> str:
        if self.places is None:
            return ""
        return f"The answers are rounded, and proved to {plural(self.places, 'decimal place')}."

    @property
    def has_advice(self) -> bool:
        """Whether there are choices, and they can be listed."""
        return self.has_choices and self.measure is not None

    @property
    def is_scored(self) -> bool:
        """Whether the measure is the mean of a score, or of a cost."""
        return bool(
            self.has_payoff and self.outcomes and self.measure and not self.measure.is_chance
        )

    @cached_property
    def standard_deviation(self) -> Fraction | None:
        """Of the score, rounded. None if there is no score, or the game may never end."""
        if self.variance is None:
            return None
        root = isqrt(int(self.variance * 10**24))
        return Rounded.of(Fraction(root, 10**12), 6 if self.places is None else min(6, self.places))

    @cached_property
    def distribution(self) -> dict[Fraction, Fraction]:
        """The chance of each score, or of each cost, the lowest first."""
        if not (self.is_scored and self.measure and self.scores):
            return {}
        return dict(sorted((self.measure.of(score), p) for score, p in self.scores.items()))

    @cached_property
    def length(self) -> Quantity | None:
        """How long a game takes, for a class to record. None if that never varies."""
        graph = self._course.graph

        def step(i: int) -> list[tuple[int, float]]:
            total, moves = (
                sum(graph.weights[i]),
                zip(graph.targets[i], graph.weights[i], strict=True),
            )
            return [(to, ways / total) for to, ways in moves if will_end(to)]

        def will_end(i: int) -> bool:
            return not self.never or self.can_end(graph.states[i], best_play=True)

        if not self.outcomes or self.chain.shortest() == last_ending(graph, self._course.parts):
            return None
        mean, find = None if self.never else self.mean_rolls, partial(lengths_from, {0: 1.0}, step)
        return Quantity("Rolls", "the rolls in one whole game", find, mean, self._play)

    @cached_property
    def score(self) -> Quantity | None:
        """One game's score or cost, for a class to record. None if there is none, or only one."""
        if len(self.distribution) < 2 or not self.measure:
            return None
        noun, mean = self.measure.noun, None if self.never else self.measured
        about = f"the {noun} in one whole game"
        return Quantity(upper_first(noun), about, self.distribution.copy, mean, self._play)

    @property
    def _play(self) -> str:
        return self.BEST_PLAY if self.has_choices else ""

    @cached_property
    def bands(self) -> dict[str, Fraction]:
        """The chance of each band of scores, if those are what a class should count."""
        if not (lowest := self._lowest_scores):
            return {}
        names = bands.names(lowest, bands.are_whole(self.distribution))
        chances = dict.fromkeys(names, Fraction())
        for score, chance in self.distribution.items():
            chances[names[bisect(lowest, score)]] += chance
        is_rough = self.has_gains or self.places is not None
        places = min(PLACES, PLACES if self.places is None else self.places)
        return {name: Rounded.of(p, places) if is_rough else p for name, p in chances.items()}

    def lowest_scores(self) -> Sequence[Number]:
        """Where each band begins."""
        return [-inf, *self._lowest_scores] if self.bands else []

    @cached_property
    def _lowest_scores(self) -> list[Fraction]:
        if not self.distribution:
            return []
        is_many = max(len(self.distribution), len(self.outcomes)) > MOST_NAMED
        return bands.cuts(self.distribution) if is_many or self.has_gains else []

    @property
    def are_outcomes_telling(self) -> bool:
        """Not if they are only the scores again, or all that varies is the score."""
        return not self.bands or 1 < len(self.outcomes) <= MOST_NAMED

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
        if self.focus is not None and not self.has_choices:
            return self.chance_of(self.focus, node)
        if self.has_payoff:
            return super().worth(node)
        return -self._from(node, None, lambda end: 0, cost=1)

    def rolls_to_allow(self) -> Fraction | float:
        """For each game of a simulation, so that it can be cut to fit."""
        return self.mean_rolls

    def is_stuck(self, node: Node) -> bool:
        """Whether play has shut itself off from every ending. An endless game plays on."""
        if self.endings or node == self.first_state or isinstance(node, Decision):
            return bool(self.endings) and not self.can_end(node)
        return all(lead.node == node for lead in self.moves.leads(node))  # nothing can move

    def chances(self) -> dict[str, Fraction]:
        """What a class may record: the bands, or else each outcome that any play can reach."""
        return self.bands or {x: self.outcomes.get(x, Fraction()) for x in self._outcome_names}

    def recorded(self, game: Played) -> str | None:
        """Which of those this game was."""
        if not (self.bands and self.measure and game.outcome):
            return game.outcome
        return list(self.bands)[bisect(self._lowest_scores, self.measure.of(game.payoff))]

    def recorded_chances(self) -> dict[str, Fraction]:
        """The chances among games that end, since a class can record no others."""
        ends = 1 - self.never or 1
        return {outcome: chance / ends for outcome, chance in self.chances().items()}

    def known_outcomes(self) -> Outcomes:
        columns = (
            (kind, Column(q.label, q.about, q.solo)) for kind, q in self.quantities().items()
        )
        labels = tuple(rule.label.lower() for rule in self.rules.described())
        return Outcomes(tuple(self.chances()), self.vocabulary(), tuple(columns), labels)

    def quantities(self) -> dict[str, Quantity]:
        return {kind: q for kind, q in ((SCORES, self.score), (LENGTHS, self.length)) if q}

    @property
    def can_be_checked(self) -> bool:
        """Whether a class has anything to record that differs from game to game."""
        return len(self.chances()) > 1 or bool(self.quantities())

    def colour(self, outcome: str) -> str:
        own = (result.colour for result in self.RESULTS if result.name == outcome)
        return next(own, "") or (svg.RIVAL if outcome == "second" else svg.EXACT)

    def vocabulary(self) -> Vocabulary:
        if lowest := self.lowest_scores():
            own = (self.measure.noun,) if self.measure else ()
            return Vocabulary(
                recorded=() if self.measure == BY_ROLLS else self.WORDS.recorded,
                bands=tuple(zip(lowest, self.chances(), strict=False)),
                scored_as=(*own, "rolls") if self.measure == BY_ROLLS else own,
                whole=bands.are_whole(self.distribution),
            )
        if self.is_by_seat:
            return by_seat(len(set(self._outcome_names) - {DRAW}))
        return WON_OR_LOST if set(self._outcome_names) == {"won", "lost"} else self.WORDS

    def comparison(self) -> str:
        """What a class should know when it is set against these chances."""
        return self._play

    def needs_other_play(self, outcome: str) -> bool:
        """Whether the rules allow this outcome, though best play never leads to it."""
        return self.has_choices and not self.chances().get(outcome)

    def remark(self) -> str:
        """Anything that the reader must know to make sense of the results."""
        if self.never:
            return f"This game {'may never end' if self.outcomes else 'never ends'}."
        return "These are the results of best play." if self.has_choices else ""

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


def naturally(name: str) -> list[str | int]:
    """A key to sort by, so that square 9 comes before square 10."""
    parts = re.split(r"((?<!\w)-?[0-9]{1,99})", name.lower())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]


def _is_number(name: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]+", name))
