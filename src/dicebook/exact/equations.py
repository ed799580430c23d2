"""A loop's equations, with the unknowns numbered from 0 so that a solution is a list."""

Rows = dict[int, dict[int, int]]

CONSTANT = -1  # the key under which a row keeps its right-hand side
FLOAT_BITS = 200  # longer integers are cut to this many bits, to leave room in a float's range


class FloatsFailError(ArithmeticError):
    """The odds are too lopsided, or the loop too hard to leave, for 53 bits."""


class Equations:
    def __init__(self, rows: Rows) -> None:
        self.unknowns = list(rows)
        place = {unknown: i for i, unknown in enumerate(rows)}
        self.rows = [
            {place[j]: entry for j, entry in row.items() if j != CONSTANT} for row in rows.values()
        ]
        self.constants = [row.get(CONSTANT, 0) for row in rows.values()]
        self.diagonal = [row[i] for i, row in enumerate(self.rows)]

    def named(self, x: list[int]) -> dict[int, int]:
        return dict(zip(self.unknowns, x, strict=True))

    def residual(self, x: list[int], constants: list[int] | None = None) -> list[int]:
        """By how much each equation's left side falls short."""
        misses = []
        for miss, row in zip(constants or self.constants, self.rows, strict=True):
            for j, entry in row.items():
                miss -= entry * x[j]
            misses.append(miss)
        return misses

    def answer_bits(self) -> int:
        """A bound on the length of the denominator: the determinant is at most this product."""
        return sum(entry.bit_length() for entry in self.diagonal)
