"""Bracket the values of a lot of states, from above and below.

Solve it roughly with a small bonus for every step, and then with a small fine. If the first values
are strictly above what one more step would give, however the player moves, they are above the
truth. Likewise the second are below it, however the opponent moves.
"""

from math import inf, log2

import numpy as np
from scipy import sparse

from dicebook.exact.equations import FLOAT_BITS, FloatsFailError
from dicebook.exact.floats.sparse import Array, Lot, Solver, as_floats, as_whole, starts
from dicebook.exact.graph import Graph

BONUS = 8  # units, of which rounding may take a few
NOISE = 2.0**-44  # of the largest value. A move must be so much better, to be switched to
SWEEPS, TANGLED_SWEEPS = 20, 120  # to choose the first moves. BiCGSTAB fails on very bad ones
BOLD = 12  # rounds in which both sides switch at once. That is quick, but may go round in circles
MOST_ROUNDS = 300


class Bracket(Lot):
    def __init__(self, graph: Graph, members: list[int], longest_loop: list[int]) -> None:
        super().__init__(graph, members, longest_loop)
        self.first = starts(self.options)[:-1]  # each state's first move
        self.owners = np.arange(self.size).repeat(self.options)
        is_opposed = np.fromiter(map(graph.opposed.__contains__, self.states), bool, self.size)
        self.sides = np.where(is_opposed, -1, 1)
        self.signs = self.sides[self.owners]
        self.leads_to = self.targets[self.edges[:-1]]  # where each move leads, if it has one way on
        self.forks = (self.branches > 1).repeat(self.branches)  # the ways on of the other moves
        self.policy = self.first
        self.charges: Array | None = None
        self._solver: Solver | None = None

    def solve(
        self, worth: list[int], charges: dict[int, int]
    ) -> tuple[list[int], int, dict[int, int]]:
        """Values that are too high, and by how much at most.

        Also the move that secures each side's bound, wherever those values would suggest another.
        """
        if charges:
            self.charges = np.array([charges.get(i, 0) for i in self.states], object)
        beyond = [worth[state] for state in self.exits]
        start = np.array([sum(beyond) // (len(beyond) or 1)] * self.size + beyond, object)
        high, leads = self._bound(start, *self._leads(start), BONUS)
        seeming = self._best(leads)
        low, leads = self._bound(high, leads, 0, -BONUS)
        secure = np.where(self.sides > 0, self._best(leads), seeming)
        names, options = self.states + self.exits, self.leads_to[secure]
        chosen = {names[i]: names[options[i]] for i in np.flatnonzero(secure != seeming)}
        return high[: self.size].tolist(), (high - low).max(), chosen

    def _bound(self, values: Array, leads: Array, cut: int, bonus: int) -> tuple[Array, Array]:
        """Correct the values until one more step would change each by about minus the bonus."""
        values, before = values.copy(), inf
        while (worst := abs(leads[self._best(leads)] + bonus).max()) >= BONUS:
            if (bits := log2(worst) + cut) > before - 1:
                raise FloatsFailError
            values[: self.size] += as_whole(self._best_play(leads + bonus), cut)
            (leads, cut), before = self._leads(values), bits
        return values, leads

    def _leads(self, values: Array) -> tuple[Array, int]:
        """What each move would add to its state's value, rounded down. This is the proof.

        They are given as floats, which hold small whole numbers exactly, and keep large ones large.
        """
        means, rolls = values[self.leads_to], self.branches > 1
        weighed = values[self.targets[self.forks]] * self.weights[self.forks]
        sums = np.add.reduceat(weighed, starts(self.branches[rolls])[:-1])
        means[rolls] = sums // self.totals[rolls]
        own = values if self.charges is None else values[: self.size] + self.charges
        leads = means - own[self.owners]
        rough, cut = as_floats(leads, 0)
        if abs(rough).max() > 2.0**FLOAT_BITS:
            return as_floats(leads, abs(leads[self._best(leads)]).max())
        return rough, cut

    def _best(self, offers: Array) -> Array:
        """Each state's best move, for whoever chooses there."""
        if len(offers) == self.size:
            return self.first
        offers = offers * self.signs
        tops = np.flatnonzero(offers == np.maximum.reduceat(offers, self.first)[self.owners])
        return tops[tops.searchsorted(self.first)]

    def _best_play(self, rewards: Array) -> Array:
        """Each state's value if moves earn these rewards, by policy iteration in floats."""
        if self._solver is None and len(rewards) > self.size:
            self.policy = self._look_ahead(rewards)
        for rounds in range(MOST_ROUNDS):
            values = self._follow(rewards)
            offers = rewards + self.chances @ values
            best = self._best(offers)
            is_better = (
                self.sides * (offers[best] - offers[self.policy]) > 1 + NOISE * abs(values).max()
            )
            if not is_better.any():
                return values
            if rounds >= BOLD and (theirs := is_better & (self.sides < 0)).any():
                is_better = theirs  # the player waits for the best reply (Hoffman and Karp)
            self.policy, self._solver = np.where(is_better, best, self.policy), None
        raise FloatsFailError

    def _look_ahead(self, rewards: Array) -> Array:
        # Hope for the best. From a gloomy start, news of a far prize spreads one state a round.
        values = np.full(self.size, rewards.max() if self.sides.min() > 0 else 0.0)
        for _ in range(TANGLED_SWEEPS if self.is_tangled else SWEEPS):
            offers = rewards + self.chances @ values
            values = self.sides * np.maximum.reduceat(self.signs * offers, self.first)
        return self._best(offers)

    def _follow(self, rewards: Array) -> Array:
        """The values of the policy. Only the states with several ways on need equations."""
        solver = self._solver = self._solver or self._shortened()
        earned = np.append(rewards[self.policy], 0.0)
        on_the_way = np.where(self._is_passed, earned, 0.0)
        for hop in self._hops:
            on_the_way += on_the_way[hop]
        constants = earned[self._kept] + self._rows @ on_the_way[:-1]
        ends = np.zeros(self.size + 1)
        ends[self._kept] = solver.solve(constants)
        self.is_tangled = solver.is_tangled
        return (on_the_way + ends[self._ends])[:-1]

    def _shortened(self) -> Solver:
        """Find where each run of choices and gains comes to a roll, by hops that double."""
        size = self.size
        self._is_passed = np.append(self.branches[self.policy] == 1, False)
        onward = np.append(self.leads_to[self.policy].clip(max=size), size)
        ends, self._hops = np.where(self._is_passed, onward, np.arange(size + 1)), list[Array]()
        while self._is_passed[ends].any():
            if len(self._hops) > size.bit_length():  # a circle with no roll in it
                raise FloatsFailError
            self._hops.append(ends)
            ends = ends[ends]
        self._ends, self._kept = ends, np.flatnonzero(~self._is_passed[:-1])
        self._rows = rows = self.chances[self.policy[self._kept]]
        place = np.full(size + 1, count := len(self._kept))
        place[self._kept] = np.arange(count)
        moves = sparse.csr_array(
            (rows.data, place[ends[rows.indices]], rows.indptr), (count, count + 1)
        )
        return Solver(moves[:, :count], self.is_tangled)
