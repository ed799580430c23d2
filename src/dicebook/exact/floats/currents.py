"""Follow the probability through a lot of states, or a step at a time through a whole game."""

from collections import defaultdict
from fractions import Fraction
from itertools import groupby, product
from math import inf
from operator import itemgetter
from typing import Any

import numpy as np
from scipy import sparse

from dicebook.exact.equations import FloatsFailError
from dicebook.exact.floats.sparse import Lot, Solver, as_floats, as_whole, flat, starts
from dicebook.exact.gain import Points
from dicebook.exact.graph import Graph

ONE = 1 << 62
MOST_STEPS = 5_000  # a longer game is better crossed in leaps


class Current(Lot):
    def follow(self, arrived: dict[int, int], slack: int) -> tuple[dict[int, int], int]:
        """Pass on what has `arrived`, mislaying `slack` at most for each unit of weight.

        Gives what each unit carries away from each state, and the visits to them all.
        """
        size, solver = self.size, Solver(self.chances.T.tocsr(), self.is_tangled)
        entering = np.array([arrived.get(state, 0) for state in self.states], object)
        shares, missed, before = np.zeros(size, object), entering, inf
        carried = np.zeros(size + len(self.exits), object)
        while (mislaid := abs(missed).sum()) > slack * self.totals.sum():
            if mislaid > before:
                raise FloatsFailError
            constants, cut = as_floats(missed, mislaid)
            shares += as_whole(solver.solve(constants), cut) // self.totals
            carried[:] = 0
            np.add.at(carried, self.targets, shares.repeat(self.branches) * self.weights)
            missed, before = entering + carried[:size] - shares * self.totals, mislaid // 2
        for state in arrived.keys() & self.states:
            del arrived[state]
        for state, amount in zip(self.exits, carried[size:].tolist(), strict=True):
            arrived[state] = arrived.get(state, 0) + amount
        return dict(zip(self.states, shares.tolist(), strict=True)), (shares * self.totals).sum()


def spread(
    moves: list[tuple[int, int, Points, float]], size: int, most_work: int, negligible: float
) -> list[dict[Points, float]] | None:
    """Each ending's chance of each score. A move is from, to, its points and its chance."""
    by_points = {}
    for points, alike in groupby(sorted(moves, key=itemgetter(2)), itemgetter(2)):
        sources, targets, _, chances = zip(*alike, strict=True)
        by_points[points] = sparse.csr_array((chances, (targets, sources)), (size, size))
    ends = sorted(set(range(size)).difference(source for source, *_ in moves))
    here: dict[Points, Any] = {0: np.eye(1, size)[0]}
    over: dict[Points, Any] = {}
    while here:
        if (most_work := most_work - len(here) * (len(moves) + size * len(by_points))) < 0:
            return None
        after: dict[Points, Any] = defaultdict(float)
        for (score, held), (points, onward) in product(here.items(), by_points.items()):
            after[score + points] += onward @ held
        over |= {score: over.get(score, 0) + held[ends] for score, held in after.items()}
        here = {score: held for score, held in after.items() if held.max() > negligible}
    found: list[dict[Points, float]] = [{} for _ in range(size)]
    for i, end in enumerate(ends):
        found[end] = {score: float(held[i]) for score, held in over.items()}
    return found


def first_step(graph: Graph, share: Fraction) -> int | None:
    """When so much of the game is over, with every chance rounded down. None, if in doubt."""
    if max(map(sum, set(graph.weights))) >= ONE:
        return None
    (targets, sizes), (weights, _) = flat(graph.targets, np.intp), flat(graph.weights, np.int64)
    moves = sparse.csr_array((weights, targets, starts(sizes)), (len(sizes),) * 2)
    totals, ends, onward = moves.sum(axis=1).clip(min=1), np.flatnonzero(sizes == 0), moves.T
    here, over = np.zeros(len(sizes), np.int64), 0
    here[0] = ONE
    for steps in range(1, MOST_STEPS):
        here = onward @ (here // totals)
        over += (ending := int(here[ends].sum()))
        if ONE - int(here.sum()) + ending >= share * ONE:
            return steps if over >= share * ONE else None
    return None
