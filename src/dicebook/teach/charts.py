"""Charts as SVG, for the browser, which has no matplotlib."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count
from math import ceil, floor
from typing import Any

from dicebook import svg
from dicebook.words import Number, percent

WIDTH, HEIGHT = 520, 230
LEFT, RIGHT, TOP, BOTTOM = 62, 506, 40, 180  # the edges of the plot
MOST_TICKS = 8


def round_step(reach: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20, … that covers the reach in so many steps."""
    sizes: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(size for size in sizes if most * size >= reach)


def columns(
    title: str,
    chances: Mapping[Any, Fraction],
    across: str,
    width: Number = 1,
    seen: Mapping[Any, Fraction] | None = None,
) -> svg.Drawing:
    """Chances against numbers that are a `width` apart. `across` says what those are.

    The shares that a class has `seen` of the same numbers are drawn over them.
    """
    first, last, peak = min(chances), max(chances), max([*chances.values(), *(seen or {}).values()])
    pitch = (RIGHT - LEFT) / float((last - first) / width + 1)
    wide = min(40, max(1, pitch * (0.85 if pitch > 6 else 1)))

    def x(number: Number) -> float:
        return LEFT + pitch * float((number - first) / width + 0.5)

    parts = [svg.label(8, 16, title, 15, font_weight="bold", text_anchor="start")]
    for share in (Fraction(0), Fraction(1, 2), Fraction(1)):
        y = BOTTOM - (BOTTOM - TOP) * float(share)
        parts.append(svg.line(LEFT, y, RIGHT, y, svg.PALE if share else svg.GREY, 1))
        parts.append(svg.label(LEFT - 5, y, percent(peak * share, 1), 14, text_anchor="end"))
    layers = [(chances, wide, svg.SECOND), (seen, wide / 2, svg.OBSERVED)] if seen else []
    for heights, thick, colour in layers or [(chances, wide, svg.EXACT)]:
        for number, chance in heights.items():
            tall = (BOTTOM - TOP) * float(chance / peak)
            box = {"x": x(number) - thick / 2, "y": BOTTOM - tall, "width": thick, "height": tall}
            parts.append(svg.tag("rect", "", fill=colour, **box))
    for left, name, (*_, colour) in zip(
        (150, 310), ("Expected", "Your class"), layers, strict=False
    ):
        parts.append(svg.tag("rect", "", x=left, y=HEIGHT + 3, width=14, height=14, fill=colour))
        parts.append(svg.label(left + 20, HEIGHT + 10, name, 14, text_anchor="start"))
    step = round_step(last - first, MOST_TICKS if last < 1000 else MOST_TICKS // 2)
    ticks = range(ceil(first / step) * step, floor(last) + 1, step)
    parts += [svg.label(x(number), BOTTOM + 13, f"{number:,}", 14) for number in ticks]
    parts.append(svg.label((LEFT + RIGHT) / 2, HEIGHT - 15, across, 14))
    alt = f"{title}. The tallest bar is a {'share' if seen else 'chance'} of {percent(peak)}."
    return svg.drawing(parts, WIDTH, HEIGHT + (26 if seen else 0), alt)
