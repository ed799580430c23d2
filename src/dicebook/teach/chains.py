"""Any chain's matrix and lengths, as far as they can be shown."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.exact.matrices import Matrix

MAX_STEPS = 1_500  # steps that a chart follows
MAX_WORK = 400_000  # steps × states
SHORT_GAME = 20  # steps that are always followed
MAX_READABLE = 26  # states in a matrix that is printed in full
CAPTION = "The transition matrix: the chance of going from the row to the column. A dot is 0"

Transitions = Callable[[State], dict[State, Fraction]]


def in_order(chain: Chain) -> list[State]:
    """A matrix's own order; or the states in play, sorted if they can be, and then the endings."""
    if chain.whole:
        return list(chain.whole)
    playing = [state for state in chain.states if chain.transitions(state)]
    with suppress(TypeError):
        playing = sorted(playing)
    return playing + list(chain.outcomes())


def matrix_rows(transitions: Transitions, states: list[State]) -> list[dict[State, Fraction]]:
    """Where each state leads. An ending leads to itself."""
    return [transitions(state) or {state: Fraction(1)} for state in states]


def matrix_of(chain: Chain) -> Matrix:
    return {state: chain.transitions(state) for state in in_order(chain)}


def entries(transitions: Transitions, states: list[State]) -> list[list[Fraction]]:
    rows = matrix_rows(transitions, states)
    return [[row.get(state, Fraction()) for state in states] for row in rows]


def steps_followed(chain: Chain) -> int:
    return min(MAX_STEPS, max(SHORT_GAME, MAX_WORK // len(chain.states)))


def endings(chain: Chain, ends: Fraction | None = None) -> list[dict[State, Fraction]]:
    """Where games end at each step, until 99.5% of those that end have, or the work runs out.

    `ends` is the chance that a game does, if that is known. To find it exactly can take long.
    """
    enough = sum(chain.outcomes().values(), Fraction()) if ends is None else ends
    if chain.longest() > SHORT_GAME:
        enough *= Fraction(199, 200)
    steps, ended = [], Fraction()
    for step in islice(chain.endings(), steps_followed(chain) + 1):
        steps.append(step)
        ended += sum(step.values())
        if ended >= enough:
            break
    return steps


def chartable_lengths(chain: Chain, ends: Fraction | None = None) -> list[Fraction]:
    """The chance of 0, 1, 2, ... steps; nothing, if most games that end take too many to follow."""
    ends = sum(chain.outcomes().values(), Fraction()) if ends is None else ends
    lengths = [sum(step.values(), Fraction()) for step in endings(chain, ends)]
    return lengths if ends and sum(lengths) >= ends / 2 else []
