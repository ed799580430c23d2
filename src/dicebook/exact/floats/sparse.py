"""A game's moves as arrays, and the equations of its loops in floats."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph, linalg

from dicebook.exact.equations import FLOAT_BITS, FloatsFailError
from dicebook.exact.graph import Graph

Array = NDArray[Any]

LEAK = 2.0**-48  # of each step's chance, so that even endless play has equations to solve
TANGLED = 600  # unknowns in one loop, from which factoring may fill in too much
MOST_STEPS = 600  # of BiCGSTAB. A loop that needs more is long and thin, and so suits factoring
# The diagonal always makes a safe pivot, and there are no dense blocks to gain from.
SPARSELY = {"diag_pivot_thresh": 0, "relax": 1, "panel_size": 1}


def flat(rows: Sequence[Sequence[int]], kind: type) -> tuple[Array, Array]:
    """All the rows' items, and how many each has."""
    sizes = np.fromiter(map(len, rows), np.int32, len(rows))
    return np.fromiter(chain.from_iterable(rows), kind, sizes.sum()), sizes


def starts(sizes: Array) -> Array:
    """Where each row begins, and then where the last one ends."""
    return np.concatenate([[0], sizes.cumsum()], dtype=np.int32)


def strong_components(
    targets: Sequence[Sequence[int]],
) -> tuple[list[int], dict[int, list[int]]] | None:
    """The fields of `Components`. None, if scipy has not numbered them in an order to solve."""
    ends, sizes = flat(targets, np.int32)
    moves = sparse.csr_array((np.ones(len(ends)), ends, starts(sizes)), (len(sizes),) * 2)
    moves.sum_duplicates()
    _, labels = csgraph.connected_components(moves, connection="strong")
    if (labels.repeat(np.diff(moves.indptr)) < labels[moves.indices]).any():
        return None
    is_own_loop = moves.diagonal() > 0
    del moves, ends  # in a big game, the lists below need the room
    states, edges = labels.argsort(kind="stable"), starts(np.bincount(labels))
    order = states[edges[:-1]]
    looped = np.flatnonzero((np.diff(edges) > 1) | is_own_loop[order])
    return order.tolist(), {int(order[i]): states[edges[i] : edges[i + 1]].tolist() for i in looped}


class Lot:
    """Some states that are in play, numbered afresh from 0, and then the `exits` beyond them.

    A roll is one move, and each option of a choice is one. `chances` has a row for each move.
    """

    def __init__(self, graph: Graph, members: list[int], longest_loop: list[int]) -> None:
        self.states = states = list(filter(graph.targets.__getitem__, members))
        self.size = size = len(states)
        targets, sizes = flat([graph.targets[state] for state in states], np.intp)
        weights, weighed = flat([graph.weights[state] for state in states], object)
        place = np.empty(len(graph.targets), np.int32)
        place[targets] = -1
        place[states] = np.arange(size)
        exits = np.unique(targets[place[targets] < 0])
        place[exits] = size + np.arange(len(exits))
        self.exits: list[int] = exits.tolist()
        self.targets = place[targets]
        self.is_roll = weighed > 0
        self.weights = np.ones(len(targets), object)
        self.weights[self.is_roll.repeat(sizes)] = weights
        self.options = np.where(self.is_roll, 1, sizes)  # each state's number of moves
        self.branches = np.where(self.is_roll, sizes, 1).repeat(self.options)  # each move's
        self.edges = starts(self.branches)
        self.totals = np.add.reduceat(self.weights, self.edges[:-1])
        shares = (self.weights / self.totals.repeat(self.branches)).astype(float)
        shape = len(self.totals), size + len(exits)
        self.chances = sparse.csr_array((shares, self.targets, self.edges), shape)[:, :size]
        self.is_tangled = bool(self.is_roll[place[longest_loop]].sum() > TANGLED)


class Solver:
    """Solves x = moves @ x + constants roughly, for any constants."""

    def __init__(self, moves: Any, is_tangled: bool) -> None:
        self.matrix = sparse.eye_array(moves.shape[0], format="csr") - (1 - LEAK) * moves
        self.is_tangled = is_tangled
        self.factors: Any = None

    def solve(self, constants: Array) -> Array:
        scale = abs(constants).max(initial=0) or 1.0
        with np.errstate(all="ignore"):
            if self.is_tangled:
                # From a start of 0 it would break down, since most constants are 0 too.
                start = np.random.default_rng(0).random(len(constants)) / len(constants)
                x, failed = linalg.bicgstab(
                    self.matrix, constants / scale, start, rtol=1e-13, maxiter=MOST_STEPS
                )
                self.is_tangled = not failed and bool(np.isfinite(x).all())
            if not self.is_tangled:
                try:
                    self.factors = self.factors or linalg.splu(self.matrix.tocsc(), **SPARSELY)
                except RuntimeError:
                    raise FloatsFailError from None
                x = self.factors.solve(constants / scale)
            x = x * scale
        if not np.isfinite(x).all():
            raise FloatsFailError
        return np.asarray(x)


def as_floats(numbers: Array, largest: int) -> tuple[Array, int]:
    """Whole numbers, less so many bits that `largest` fits. Any that are far larger are capped."""
    cut, cap = max(0, largest.bit_length() - FLOAT_BITS), 1 << 2 * FLOAT_BITS
    try:
        return (numbers >> cut if cut else numbers).astype(float), cut
    except OverflowError:
        return (numbers >> cut).clip(-cap, cap).astype(float), cut


def as_whole(numbers: Array, cut: int) -> Array:
    whole = np.fromiter(map(int, numbers.round().tolist()), object, len(numbers))
    return whole << cut if cut else whole
