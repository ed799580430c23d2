"""The chance of each length of a game, in floats, found by following it one step at a time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import TypeVar

from dicebook.errors import InputError

State = TypeVar("State", bound=Hashable)

NEGLIGIBLE = 1e-12  # the share of games that are not followed to their end
MOST_STEPS, MOST_MOVES = 200_000, 50_000_000
TOO_LONG = (
    "These games are too long, or have too many positions, to find the chance of each length."
)


def until_over(steps: Iterable[tuple[float, float]]) -> dict[int, float]:
    """The chance of each length, from those of ending and of playing on after 0, 1, 2, … steps."""
    chances, ended = {}, 0.0
    for length, (ending, playing) in enumerate(islice(steps, MOST_STEPS)):
        if ending:
            chances[length], ended = ending, ended + ending
        if playing <= NEGLIGIBLE * ended:
            return {length: chance / ended for length, chance in chances.items()}
    raise InputError(TOO_LONG)


def lengths_from(
    start: Mapping[State, float], step: Callable[[State], list[tuple[State, float]]]
) -> dict[int, float]:
    """The same, from the chance of each first state. `step` gives each next state with its chance.

    It gives none when the game is over.
    """

    def steps() -> Iterator[tuple[float, float]]:
        here, onward, work = start, cache(step), 0
        while work < MOST_MOVES:
            ending, after = 0.0, defaultdict[State, float](float)
            for state, chance in here.items():
                work += len(moves := onward(state))
                ending += 0 if moves else chance
                for target, share in moves:
                    after[target] += chance * share
            yield ending, sum(after.values())
            here = after

    return until_over(steps())
