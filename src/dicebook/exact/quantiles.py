"""How many steps it takes for a given share of games to be over.

Exact chances grow longer with every step, so these are whole numbers of 2**-bits, always rounded
down. The chance that a game is over is then at least what has reached an ending, and at most all
that is not still in play. Where that leaves the answer in doubt, we look again more closely.
"""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Rational, Real

from dicebook.errors import InputError, shown
from dicebook.exact import slow
from dicebook.exact.flow import RoundedFlow
from dicebook.exact.graph import Graph
from dicebook.exact.loops import Components

Chances = dict[int, int]  # by state
Moves = dict[int, Chances]  # from each state

OVER = -1  # stands for every ending
FIRST_BITS = 30
MOVE = 4 * slow.STEP  # seconds to follow one move
FIRST_FORECAST = 1  # seconds of work; a forecast costs a solve, which a quick answer can do without
ADVICE = "A quantile follows the game step by step, and this game has many states and many steps."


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


def first_step(
    graph: Graph, parts: Components, share: Fraction, lengths: Callable[[int], list[Fraction]]
) -> int:
    """The quantile, where the start is no ending and more than `share` of games end some time."""
    bits = FIRST_BITS
    while True:
        steps, sure, work = _search(graph, parts, share, bits)
        if sure:
            return steps
        # More bits soon settle a near miss, but only exact chances can show a tie.
        if steps <= bits**2:
            exact_bits = steps * max(map(sum, graph.weights)).bit_length()
            slow.expect(work * exact_bits * slow.BIT, ADVICE)
            if sum(lengths(steps)) >= share:
                return steps
        bits *= 2


def _search(graph: Graph, parts: Components, share: Fraction, bits: int) -> tuple[int, bool, int]:
    """The first step by which the share may be over, whether it surely is, and the moves followed.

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
    return steps + 1, _advance(here, strides[0], bits).get(OVER, 0) >= enough, work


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
