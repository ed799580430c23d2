"""A small chain as a textbook sets it out: its classes, and the matrices Q, R, N and B."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from dicebook.exact.chain import Chain
from dicebook.exact.classes import classes_of
from dicebook.exact.graph import State
from dicebook.exact.matrices import Matrix
from dicebook.words import some

CORNER = "from ↓ to →"
MOST_NAMED = 2  # states in the name of a big closed class, before "and 7 more"

Label = Callable[[State], str]


class Block(NamedTuple):
    name: str
    caption: str
    corner: str
    rows: list[str]
    columns: list[str]
    cells: list[list[Fraction]]


class Canonical:
    """Play passes through the *transient* states, and settles in a closed class.

    An ending is a closed class of one state. Any larger one is treated as one ending too.
    """

    def __init__(self, matrix: Matrix, label: Label) -> None:
        self.matrix, self.label = matrix, label
        place = {state: i for i, state in enumerate(matrix)}
        targets = [[place[to] for to in row] for row in matrix.values()]
        self.classes = classes_of(list(matrix), targets)
        self.closed = [each for each in self.classes if each.closed]
        recurrent = {state for each in self.closed for state in each.states}
        self.transient = [state for state in matrix if state not in recurrent]
        self.is_absorbing = len(recurrent) == len(self.closed)

    def order(self) -> list[State]:
        return [*self.transient, *(state for each in self.closed for state in each.states)]

    def blocks(self) -> list[Block]:
        """Q, R, N, t and B; or nothing, if no state is transient."""
        if not self.transient:
            return []
        names = [self.label(state) for state in self.transient]
        ends = [self._name(each.states) for each in self.closed]
        end = "ending" if self.is_absorbing else "closed class"
        steps = [self.matrix[state] for state in self.transient]
        # From each transient state, play stops as soon as it is in a closed class.
        stopped = {s: self.matrix[s] if s in self.transient else {} for s in self.matrix}
        chains = [Chain.of_matrix(stopped, {state: 1}) for state in self.transient]
        visits = [chain.visits() for chain in chains]
        q = [[row.get(to, Fraction()) for to in self.transient] for row in steps]
        n = [[Fraction(row.get(to, 0)) for to in self.transient] for row in visits]
        r = [self._by_class(row) for row in steps]
        b = [self._by_class(chain.outcomes()) for chain in chains]
        t = [[sum(row, Fraction())] for row in n]
        captions = {
            "q": "Q: the chance of each step from one transient state to another",
            "r": f"R: the chance of reaching each {end} on the very next step",
            "n": "N, the inverse of I − Q: the mean visits to each state, from each start",
            "t": f"t, the sum of each row of N: the mean number of steps to reach any {end}",
            "b": f"B = NR: the chance of finishing in each {end}, from each start",
        }
        return [
            Block("q", captions["q"], CORNER, names, names, q),
            Block("r", captions["r"], CORNER, names, ends, r),
            Block("n", captions["n"], CORNER, names, names, n),
            Block("t", captions["t"], "from", names, ["Mean steps"], t),
            Block("b", captions["b"], CORNER, names, ends, b),
        ]

    def stationary(self) -> list[Block]:
        """The stationary distribution of each closed class that play keeps moving round."""
        found = []
        for each in (each for each in self.closed if len(each.states) > 1):
            shares = Chain.of_matrix(self.matrix, {each.states[0]: 1}).long_run()
            whose = f" of the class {self._name(each.states)}" if len(self.closed) > 1 else ""
            caption = f"The stationary distribution{whose}: each state's share of the time"
            if each.period > 1:
                caption += (
                    f". The period is {each.period}, so the chances at each step may go round in "
                    "a cycle, and these are their averages"
                )
            names = [self.label(state) for state in each.states]
            cells = [[shares[state] for state in each.states]]
            found.append(Block("stationary", caption, "State", ["Share"], names, cells))
        return found

    def _by_class(self, chances: dict[State, Fraction]) -> list[Fraction]:
        return [Fraction(sum(chances.get(s, 0) for s in each.states)) for each in self.closed]

    def _name(self, states: tuple[State, ...]) -> str:
        names = [self.label(state) for state in states]
        return names[0] if len(states) == 1 else f"{{{some(names, MOST_NAMED)}}}"
