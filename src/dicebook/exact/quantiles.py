"""How many steps it takes for a given share of games to be over.

Exact chances grow longer with every step, so these are whole numbers of 2**-bits, always rounded
down. The chance that a game is over is then at least what has reached an ending, and at most all
that is not still in play. Where that leaves the answer in doubt, we look again more closely.
"""

from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from math import inf
from numbers import Rational, Real
from typing import NamedTuple

from dicebook.errors import InputError, shown, warn
from dicebook.exact import slow
from dicebook.exact.flow import RoundedFlow
from dicebook.exact.graph import Graph
from dicebook.exact.loops import HAS_SCIPY, Components
from dicebook.exact.steps import endings

Chances = dict[int, int]  # by state
Moves = dict[int, Chances]  # from each state

OVER = -1  # stands for every ending
FIRST_BITS = 30
BIG = 3_000  # states, from which it is quicker to follow them all at once
MANY_STATES = 20_000  # from here on, a search with so few bits seldom settles anything
LEVEL = 10**6  # a share that is missed by under one such part of a step's chance looks like a tie
MOST_WORK = 10**100  # so that a float can hold it
MOVE = 4 * slow.STEP  # seconds to follow one move
FIRST_FORECAST = 1  # seconds of work; a forecast costs a solve, which a quick answer can do without
ADVICE = "A quantile follows the game step by step, and this game has many states and many steps."


class _Found(NamedTuple):
    """The first step by which the share may be over, and then three chances."""

    steps: int
    least: int  # that the game is over by then
    doubt: int  # lost to rounding
    on_that_step: int


def checked_share(share: object) -> Fraction:
    if isinstance(share, Real | Decimal) and not isinstance(share, bool):
        if isinstance(share, Rational):
            share = Fraction(int(share.numerator), int(share.denominator))
        elif 0 <= float(share) < inf:
            share = Fraction(str(share))
        if isinstance(share, Fraction) and 0 <= share <= 1:
            return share
    raise InputError(
        "quantile needs a share of the games from 0 to 1, such as 0.9 or Fraction(1, 2), "
        f"not {shown(share)}."
    )


def last_ending(graph: Graph, parts: Components) -> int | float:
    """The most steps that a game can take and still end."""
    steps: dict[int, int] = {}  # only for the states from which it can
    for state in parts.order:
        members = parts.loops.get(state, [state])
        onward = [steps[i] + 1 for member in members for i in graph.targets[member] if i in steps]
        if onward and state in parts.loops:
            return inf
        if onward or not graph.targets[state]:
            steps[state] = max(onward, default=0)
    return steps[0]


def first_step(graph: Graph, parts: Components, share: Fraction) -> int:
    """The quantile, where the start is no ending and more than `share` of games end some time."""
    if HAS_SCIPY and len(graph.states) > BIG:
        from dicebook.exact.floats import currents

        if found := currents.first_step(graph, share):
            return found
    bits = FIRST_BITS * (1 if len(graph.states) < MANY_STATES else 2)
    while True:
        steps, least, doubt, on_that_step = _search(graph, parts, share, bits)
        if least >= share * 2**bits:
            return steps
        # More bits soon settle a near miss, but only exact chances can show a tie.
        exact_bits = steps * max(map(sum, graph.weights)).bit_length()
        seconds = min(steps * sum(map(len, graph.targets)) * exact_bits // 4, MOST_WORK) * slow.BIT
        if slow.is_too_long(seconds) and doubt * LEVEL < on_that_step:
            places = len(str(2**bits // (doubt + 1))) - 1
            warn(
                f"The chance that the game is over within {steps:,} steps is {share}, to {places} "
                "decimal places, so that is the number given. "
                "It would take too long to prove that the chance is not a hair less.",
                UserWarning,
            )
            return steps
        if steps <= bits**2 and not slow.is_too_long(seconds):
            slow.expect(seconds, ADVICE)
            if sum(sum(ended.values()) for ended in islice(endings(graph), steps + 1)) >= share:
                return steps
        bits *= 2


def _search(graph: Graph, parts: Components, share: Fraction, bits: int) -> _Found:
    """Follow the game until the share may be over.

    The stride doubles whenever walking has cost as much as squaring the matrix can. So a big
    game goes one step at a time, and a small one soon leaps.
    """
    one = 1 << bits
    enough = share * one

    def too_few(chances: Chances) -> bool:
        return one - sum(chances.values()) + chances.get(OVER, 0) < enough

    strides = [_moves(graph, bits)]  # for 1, 2, 4, ... steps
    squaring = len(strides[0]) ** 3
    here, steps, work, forecast_at = {0: one}, 0, 0, FIRST_FORECAST / MOVE
    while too_few(after := _advance(here, strides[-1], bits)):
        here, steps = after, steps + 2 ** (len(strides) - 1)
        cost = sum(map(len, map(strides[-1].__getitem__, here)))
        work += cost
        if work > forecast_at:
            slow.expect(MOVE * max(work, _forecast(graph, parts, cost, squaring)), ADVICE)
            forecast_at *= 10  # by when it has been long, whatever was forecast
        if work > squaring * len(strides):
            strides.append({i: _advance(row, strides[-1], bits) for i, row in strides[-1].items()})
    for power in reversed(range(len(strides) - 1)):
        if too_few(after := _advance(here, strides[power], bits)):
            here, steps = after, steps + 2**power
    after = _advance(here, strides[0], bits)
    over = after.get(OVER, 0)
    return _Found(steps + 1, over, one - sum(after.values()), over - here.get(OVER, 0))


def _moves(graph: Graph, bits: int) -> Moves:
    moves = {OVER: {OVER: 1 << bits}}
    for state, (targets, weights) in enumerate(zip(graph.targets, graph.weights, strict=True)):
        if targets:
            row = moves[state] = {}
            total = sum(weights)
            for target, weight in zip(targets, weights, strict=True):
                after = target if graph.targets[target] else OVER
                row[after] = row.get(after, 0) + (weight << bits) // total
    return moves


def _advance(here: Chances, moves: Moves, bits: int) -> Chances:
    after: Chances = defaultdict(int)
    for state, chance in here.items():
        for target, onward in moves[state].items():
            after[target] += chance * onward
    return {state: kept for state, chance in after.items() if (kept := chance >> bits)}


def _forecast(graph: Graph, parts: Components, each_step: int, squaring: int) -> int:
    """The moves to follow, if the answer is near the mean length."""
    flow = RoundedFlow(graph, parts, places=3)
    steps = flow.visits // flow.denominator
    return min(steps * each_step, 2 * squaring * steps.bit_length())
