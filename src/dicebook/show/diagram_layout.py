"""Where a diagram's states and arrows go. Lengths are in points, except in `places`."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from io import StringIO
from itertools import combinations, product
from math import hypot, inf
from typing import NamedTuple

import numpy as np
from matplotlib import style
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from dicebook.exact.graph import State
from dicebook.show import arrows, figures

INCH = 72
WIDTH = figures.WIDTH * INCH
MAX_HEIGHT = 8 * INCH
ABOVE, BELOW, BESIDE = 40, 18, 10  # margins, where arrows may pass
ROW_HEIGHT = 1.4  # where the states in a row are at least 1 apart
PAD = 0.3  # round a state's name, as a share of the size of its type
APART = 4  # the least gap between any two boxes

# What we try, in turn, until every arrow has a clear way.
TYPE_AND_ARROW = ((12, 24), (10.5, 24), (9, 24), (9, 12), (7.5, 8))  # its size, and the shortest
ROW_LENGTHS = (8, 6, 4, 3, 2, 1)  # states
STRETCHES = (1, 1.5, inf)  # each way, as far as the figure allows

Point = tuple[float, float]
Places = Mapping[State, Point]
Link = tuple[State, State]


class Layout(NamedTuple):
    font: float
    frame: Bbox
    boxes: dict[State, Bbox]
    marks: list[Bbox]
    curves: dict[Link, arrows.Curve]


def lay_out(
    names: dict[State, str], marks: dict[State, str], steps: list[Link], places: Places | None
) -> Layout | None:
    """The first way in which no box touches another and every arrow is clear, if there is one.

    `names` has the start first, and `marks` is what is written above a state that can repeat.
    """
    links = [(state, target) for state, target in steps if state != target]
    options = [places] if places else _in_layers(list(names), steps)
    number = {state: i for i, state in enumerate(names)}
    numbered = [(number[state], number[target]) for state, target in links]
    for (font, shortest), places, stretch in product(TYPE_AND_ARROW, options, STRETCHES):
        frame, boxes = _set_out(places, names, marks, font, stretch)
        if (
            any(box.x0 < 0 or box.x1 > WIDTH for box in boxes.values())
            or any(gap(boxes[state], boxes[target]) < shortest for state, target in links)
            or any(gap(*pair) < APART for pair in combinations(boxes.values(), 2))
        ):
            continue
        above = [
            box_of(mark, font, (middle_of(boxes[state])[0], boxes[state].y1 + font / 2))
            for state, mark in marks.items()
        ]
        curves = arrows.curves(list(boxes.values()), above, frame, numbered)
        if curves is not None:
            return Layout(font, frame, boxes, above, dict(zip(links, curves, strict=True)))
    return None


def _set_out(
    places: Places, names: dict[State, str], marks: dict[State, str], font: float, stretch: float
) -> tuple[Bbox, dict[State, Bbox]]:
    """The drawing's frame, and each state's box in it."""
    boxes = {state: box_of(name, font).padded(PAD * font + 1) for state, name in names.items()}
    xs, ys = np.array([places[state] for state in names], dtype=float).T
    xs, ys = xs - (xs.min() + xs.max()) / 2, ys - ys.min()
    # For one unit of `places`: with margins, and never so much that a small game looks huge.
    unit = min(WIDTH / max(2 * xs.max() + 1.2, 4), MAX_HEIGHT / (ys.max() + 1.1))
    tallest = max(box.height for box in boxes.values())
    below, above = (tallest / 2 + margin * min(stretch, 2) for margin in (BELOW, ABOVE))
    reach = [max(box.x1, box_of(marks.get(state, ""), font).x1) for state, box in boxes.items()]
    fits = [(WIDTH / 2 - BESIDE - half) / abs(x) for x, half in zip(xs, reach, strict=True) if x]
    across = max(0, min(unit * stretch, *fits)) if fits else 0
    up = min(unit * stretch, max(0, MAX_HEIGHT - below - above) / ys.max()) if ys.max() else 0
    return Bbox.from_bounds(0, 0, WIDTH, below + up * ys.max() + above), {
        state: box.translated(WIDTH / 2 + across * x, below + up * y)
        for (state, box), x, y in zip(boxes.items(), xs, ys, strict=True)
    }


def box_of(text: str, font: float, middle: Point = (0, 0)) -> Bbox:
    """The room that some writing takes."""
    width, height = _measure(text, font)
    return Bbox.from_bounds(middle[0] - width / 2, middle[1] - height / 2, width, height)


@lru_cache(maxsize=1_000)
def _measure(text: str, font: float) -> Point:
    """The width and height of some writing, as a chart will set it."""
    with style.context(["default", figures.STYLE]):
        writing = Figure(dpi=INCH).text(0, 0, text or " ", fontsize=font)
        extent = writing.get_window_extent(RendererSVG(1, 1, StringIO()))  # type: ignore[no-untyped-call]
    return extent.width, extent.height


def middle_of(box: Bbox) -> Point:
    return (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2


def gap(a: Bbox, b: Bbox) -> float:
    """The distance between two boxes, or less than 0 by as much as they overlap."""
    across, up = max(a.x0 - b.x1, b.x0 - a.x1), max(a.y0 - b.y1, b.y0 - a.y1)
    return hypot(across, up) if min(across, up) > 0 else max(across, up)


def _in_layers(states: list[State], steps: list[Link]) -> list[Places]:
    """A layer for each distance from the start, then the endings; in ever shorter rows."""
    depth: dict[State, int] = {}
    for first in states:  # a matrix may have states that the start cannot reach
        queue = [] if first in depth else [first]
        depth.setdefault(first, 0)
        for state in queue:
            found = [to for at, to in steps if at == state and to not in depth]
            depth |= dict.fromkeys(found, depth[state] + 1)
            queue += found
    moving, bottom = {state for state, _ in steps}, len(states)  # deeper than any state
    by_depth: dict[int, list[State]] = defaultdict(list)
    for state in states:
        by_depth[depth[state] if state in moving else bottom].append(state)
    layers = [layer for _, layer in sorted(by_depth.items())]
    longest = max(map(len, layers))
    lengths = sorted({min(most, longest) for most in ROW_LENGTHS}, reverse=True)
    return [_in_rows(layers, most) for most in lengths]


def _in_rows(layers: list[list[State]], most: int) -> Places:
    rows = [layer[first : first + most] for layer in layers for first in range(0, len(layer), most)]
    width = max(map(len, rows))
    return {
        state: (width * (across + 0.5) / len(row), -ROW_HEIGHT * down)
        for down, row in enumerate(rows)
        for across, state in enumerate(row)
    }
