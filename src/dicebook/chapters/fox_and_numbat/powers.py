"""Probability flowing through the chase's state diagram, beside its matrix."""

from math import dist
from typing import Any

from dicebook.chapters.fox_and_numbat import layout
from dicebook.games.fox_and_numbat.chase import Solution
from dicebook.metadata import Moving
from dicebook.show.chains import short
from dicebook.teach.chains import in_order, matrix_rows
from dicebook.words import entry

MAX_STATES = 120
MAX_COLUMNS = 20
MAX_ROLLS = 200
ACROSS, DOWN = 74, 72  # pixels from one state to the next
WIDE, HIGH = 54, 36  # a state's box

Point = tuple[float, float]


def describe(solution: Solution, rolls: int) -> Moving | None:
    """`rolls` is how far the slider should go."""
    cells, across, rows = layout.grid(solution)
    if len(solution.chain.states) > MAX_STATES or across > MAX_COLUMNS:
        return None
    columns = max(across, 3)
    cells |= {"fox": (0, rows), "numbat": (columns - 1, rows)}
    centres = {state: ((x + 0.5) * ACROSS, (y + 0.9) * DOWN) for state, (x, y) in cells.items()}
    states = in_order(solution.chain)
    data: dict[str, Any] = {
        "size": [columns * ACROSS, (rows + 1.3) * DOWN],
        "box": [WIDE, HIGH],
        "states": [
            {"name": short(state), "centre": centres[state], "isEnding": isinstance(state, str)}
            for state in states
        ],
        "arrows": [
            {
                "from": states.index(state),
                "to": states.index(target),
                "chance": float(chance),
                "entry": entry(chance),
                "animal": layout.mover(state, target),
                "path": "" if isinstance(state, str) else _path(centres[state], centres[target]),
            }
            for state, row in zip(
                states, matrix_rows(solution.chain.transitions, states), strict=True
            )
            for target, chance in row.items()
        ],
        "start": states.index(solution.chain.states[0]),
        "rolls": min(rolls, MAX_ROLLS),
    }
    caption = (
        "The chance of being in each position after k rolls. Together these make up the "
        "starting position's row of P to the power k"
    )
    return Moving(kind="powers", caption=caption, data=data)


def _path(start: Point, end: Point) -> str:
    """A curve from the edge of one box to the edge of another, which passes clear of most."""
    x, y = start
    if start == end:
        return f"M{x - 9:.0f} {y - HIGH / 2:.0f}c-8 -22 26 -22 18 -2"  # a small loop on top
    dx, dy = end[0] - x, end[1] - y
    length = dist(start, end)
    passes_a_box = length > 1.2 * ACROSS
    swerve = (0.22 * length + 28) / length if passes_a_box else 0.12  # as a share of the length
    pull = (x + dx / 2 + swerve * dy, y + dy / 2 - swerve * dx)

    def blend(s: float, t: float) -> Point:
        """With s = t, the curve's point at t. Otherwise the pull on its part from s to t."""
        weights = ((1 - s) * (1 - t), s * (1 - t) + t * (1 - s), s * t)
        weighted = list(zip(weights, (start, pull, end), strict=True))
        return (
            sum(weight * px for weight, (px, _) in weighted),
            sum(weight * py for weight, (_, py) in weighted),
        )

    def is_clear(t: float) -> bool:
        px, py = blend(t, t)
        return all(
            abs(px - cx) > WIDE / 2 + 1 or abs(py - cy) > HIGH / 2 + 1 for cx, cy in (start, end)
        )

    clear = [n / 100 for n in range(100) if is_clear(n / 100)]
    first, last = clear[0], clear[-1]
    corners = (blend(first, first), blend(first, last), blend(last, last))
    return "M{}Q{} {}".format(*(f"{px:.0f} {py:.0f}" for px, py in corners))
