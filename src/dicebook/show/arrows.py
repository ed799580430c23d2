"""Curves for a diagram's arrows, which go round the states. All lengths are in points.

A curve is a cubic Bézier, aimed from the middle of one box at that of another. We keep a map of
what it costs to pass over each point of the figure, try many curves, and take the cheapest.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]  # x + iy, so that multiplying by i turns left
Curve = Points  # its two ends, and between them the two points that pull on it

CLEARANCE = 3  # no arrow comes closer than this to another state
COMFORT = 8  # nor than this, if it can help it

# What a point of an arrow's length costs:
FORBIDDEN = 1e9
ON_A_MARK = 20
NEAR_A_BOX = 2
ON_AN_ARROW = 0.5
PULL = 0.5  # and what it costs to pull the curve one point from where it would like to be

# How far a curve may be pulled, to either side.
ASIDE = np.array([0, 6, 12, 19, 27, 36, 46, 58, 72, 90, 115, 150, 200, 270])
THICKNESS = np.array([0, 1, -1, 1j, -1j, 2, -2, 2j, -2j])  # of the strip that an arrow takes up
GLANCE = 48  # points of each curve, which are enough to choose between them


def curves(
    boxes: Sequence[Bbox], marks: Iterable[Bbox], frame: Bbox, arrows: Sequence[tuple[int, int]]
) -> list[Curve] | None:
    """Each arrow's curve between the edges of its two boxes, or None if one has no way."""
    costs = np.full((int(frame.width), int(frame.height)), FORBIDDEN)
    costs[CLEARANCE:-CLEARANCE, CLEARANCE:-CLEARANCE] = 0
    for mark in marks:
        costs[_under(mark, CLEARANCE)] += ON_A_MARK
    for box in boxes:
        _charge_for(costs, box)
    middles = np.array([complex(*box.get_points().mean(axis=0)) for box in boxes])
    found: dict[tuple[int, int], Curve] = {}
    # Short arrows choose first, since a long one has more ways round.
    for tail, head in sorted(arrows, key=lambda arrow: abs(middles[arrow[0]] - middles[arrow[1]])):
        own = boxes[tail], boxes[head]
        bend = _bend(middles, tail, head, two_way=(head, tail) in arrows)
        for box in own:
            _charge_for(costs, box, times=-1)
        tried = _best_first(costs, middles[tail], middles[head], bend)
        curve = next((curve for curve in tried if _is_clear(costs, curve, own)), None)
        if curve is None:
            return None
        for box in own:
            _charge_for(costs, box)
        points = _closely(curve)
        away = np.minimum(*(_distance(points, box) for box in own))
        costs[_at(costs, np.add.outer(points[away > COMFORT], THICKNESS))] += ON_AN_ARROW
        outside = np.linspace(0, 1, len(points))[away > 0.5]
        found[tail, head] = _part(curve, outside[0], outside[-1])
    return [found[arrow] for arrow in arrows]


def along(curve: Curve, shares: Iterable[float]) -> Points:
    """The points at these shares of the way along a curve, or along each of many."""
    t = np.asarray(shares)
    points: Points = curve @ np.array(
        [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]
    )
    return points


def _part(curve: Curve, start: float, end: float) -> Curve:
    """The curve between two shares of the way. Four points on a cubic are enough to fix it."""
    thirds = along(np.eye(4, dtype=complex), np.linspace(0, 1, 4))
    return along(curve, np.linspace(start, end, 4)) @ np.linalg.inv(thirds)


def _distance(points: Points, box: Bbox) -> Floats:
    """How far each point is from a box, which is 0 inside it."""
    x, y = points.real, points.imag
    away: Floats = np.hypot(x - x.clip(box.x0, box.x1), y - y.clip(box.y0, box.y1))
    return away


def _bend(middles: Points, tail: int, head: int, two_way: bool) -> float:
    """How far to its left an arrow would like to be pulled, if nothing were in the way."""
    length = float(abs(middles[head] - middles[tail]))
    via = abs(middles - middles[tail]) + abs(middles - middles[head])
    if np.isclose(via, length).sum() > 2:  # over states in a line, longer arrows arch higher
        return float(0.62 * length**0.75)
    return length / 7 if two_way else 0


def _best_first(costs: Floats, tail: complex, head: complex, bend: float) -> Iterator[Curve]:
    line = head - tail
    left = 1j * line / abs(line)
    liked = np.array([tail, tail + line / 3 + bend * left, head - line / 3 + bend * left, head])
    if costs[_at(costs, _closely(liked))].max() < NEAR_A_BOX:
        yield liked
    aside = np.concatenate([ASIDE, -ASIDE[1:]]) * left
    # Gentle curves first; then those that turn sharply at an end, to run between the rows.
    for shares in ([1 / 3], [-0.1, 0.1, 0.6]):
        forward = np.array(shares) * line
        pulls = np.add.outer(tail + forward, aside), np.add.outer(head - forward, aside)
        tried = np.stack(np.meshgrid(tail, *pulls, head), axis=-1).reshape(-1, 4)
        points = along(tried, np.linspace(0, 1, GLANCE))
        passing = (costs[_at(costs, points[:, 1:])] * abs(np.diff(points))).sum(axis=1)
        cost = passing + PULL * abs(tried - liked).sum(axis=1)
        yield from tried[cost.argsort(kind="stable")[: (cost < FORBIDDEN / 100).sum()]]


def _is_clear(costs: Floats, curve: Curve, own: Iterable[Bbox]) -> bool:
    """It passes nothing forbidden, and crosses the edge of each of its own boxes just once."""
    points = _closely(curve)
    if costs[_at(costs, points)].max() >= FORBIDDEN / 2:
        return False
    return all(np.diff(_distance(points, box) > 0).sum() == 1 for box in own)


def _closely(curve: Curve) -> Points:
    """Points along a curve, no more than 1 apart."""
    return along(curve, np.linspace(0, 1, 2 + int(3 * abs(np.diff(curve)).max())))


def _charge_for(costs: Floats, box: Bbox, times: int = 1) -> None:
    costs[_under(box, CLEARANCE)] += times * FORBIDDEN
    costs[_under(box, COMFORT)] += times * NEAR_A_BOX


def _under(box: Bbox, margin: float) -> tuple[slice, slice]:
    left, bottom, right, top = (max(0, int(edge)) for edge in box.padded(margin).extents)
    return slice(left, right + 1), slice(bottom, top + 1)


def _at(costs: Floats, points: Points) -> tuple[NDArray[np.int_], NDArray[np.int_]]:
    """Where points are on the map. One that is off it counts as on its edge."""
    width, height = costs.shape
    return points.real.clip(0, width - 1).astype(int), points.imag.clip(0, height - 1).astype(int)
