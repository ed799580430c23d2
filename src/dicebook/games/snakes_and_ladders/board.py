"""The winding board, to look at and to tap."""

from collections.abc import Iterator, Sequence
from math import atan2, ceil, degrees, dist, pi, sin, sqrt
from typing import Any

from dicebook import svg
from dicebook.games.buttons import Button, Buttons
from dicebook.games.snakes_and_ladders.track import Track
from dicebook.words import plural

SIDE = 50  # of a square
LADDER, SNAKE = "#8a5a2b", "#2f8f6b"
COUNTERS = (svg.EXACT, svg.RIVAL, svg.OBSERVED, svg.SECOND, svg.INK, svg.PAPER)  # dark, then light


def layout(last: int) -> list[list[int | None]]:
    """The squares row by row, from the top. The start has a row to itself."""
    columns = ceil(sqrt(last))
    rows: list[list[int | None]] = [[0] + [None] * (columns - 1)]
    for row, first in enumerate(range(1, last + 1, columns)):
        squares = [n if n <= last else None for n in range(first, first + columns)]
        rows.append(squares[::-1] if row % 2 else squares)
    return rows[::-1]


def picture(track: Track, counters: Sequence[int] = (), picked: int | None = None) -> str:
    rows = layout(track.last)
    centres = {
        square: (SIDE * (x + 0.5), SIDE * (y + 0.5))
        for y, row in enumerate(rows)
        for x, square in enumerate(row)
        if square is not None
    }
    jumps = [jump for jump in track.listed if track.fits(*jump)]
    parts, numbers = [], []
    for square, (x, y) in centres.items():
        fill = svg.RIVAL if square == picked else (svg.PALE, svg.PAPER)[square % 2]
        parts.append(svg.square(x - SIDE / 2, y - SIDE / 2, SIDE, SIDE, fill, rx=0))
        name = str(square or "Start")
        behind = {"x": x - 24, "y": y - 24, "width": 8.5 * len(name) + 4, "height": 17}
        numbers.append(svg.tag("rect", "", rx=4, fill=fill, opacity=0.8, **behind))
        numbers.append(svg.label(x - 22, y - 15, name, 13, text_anchor="start", font_weight="bold"))
    parts += [_jump(centres[start], centres[end], end > start) for start, end in jumps]
    parts += numbers
    for player, square in enumerate(counters):
        room = SIDE if square else SIDE * len(rows[0])  # the start has its whole row
        across, down, radius = _place(counters[:player].count(square), counters.count(square), room)
        x, y = centres[square][0] + across, centres[square][1] + down
        colour, ink = COUNTERS[player % len(COUNTERS)], (svg.PAPER, svg.INK)[player % 2]
        parts.append(svg.tag("circle", cx=x, cy=y, r=radius, fill=colour, stroke=svg.INK))
        parts.append(svg.label(x, y, player + 1, radius * 1.15, fill=ink, font_weight="bold"))
    ladders = sum(end > start for start, end in jumps)
    alt = (
        f"A board of {track.last} squares, with {plural(ladders, 'ladder')} and "
        f"{plural(len(jumps) - ladders, 'snake')}."
    )
    return svg.drawing(parts, SIDE * len(rows[0]), SIDE * len(rows), alt).svg


def _place(number: int, sharing: int, room: float) -> tuple[float, float, float]:
    """A counter's offset from its square's centre, and its radius. All fit below the number."""
    sizes = {lines: min(30, room / ceil(sharing / lines), 34 / lines) for lines in range(1, 7)}
    lines = max(sizes, key=sizes.__getitem__)
    size, columns = sizes[lines], ceil(sharing / lines)
    line, column = divmod(number, columns)
    left = -min(SIDE, size * columns) / 2
    return left + size * (column + 0.5), 8 + size * (line - (lines - 1) / 2), size / 2 - 0.5


def _jump(start: tuple[float, float], end: tuple[float, float], is_ladder: bool) -> str:
    """It is drawn lying flat, and then turned into place, a little below the squares' numbers."""
    length, angle = dist(start, end), degrees(atan2(end[1] - start[1], end[0] - start[0]))
    if is_ladder:
        rungs = "".join(f"M{x} -6V6" for x in range(5, int(length), 12))
        path = f"M0 -6H{length:.0f}M0 6H{length:.0f}{rungs}"
        shape = svg.tag("path", d=path, stroke=LADDER, stroke_width=2.5)
    else:
        bends, along = max(2, round(length / 45)), [n / 60 for n in range(61)]
        edges = [
            f"{length * t:.1f},{7 * sin(pi * bends * t) + side * (1 + 4.5 * sqrt(1 - t)):.1f}"
            for side in (1, -1)
            for t in along[::side]
        ]
        shape = svg.tag("polygon", points=" ".join(edges), fill=SNAKE, stroke=svg.PAPER)
        shape += svg.tag("ellipse", rx=11, ry=8.5, fill=SNAKE, stroke=svg.PAPER)
        shape += "".join(svg.tag("circle", cx=-3, cy=y, r=2, fill=svg.PAPER) for y in (-3.5, 3.5))
    place = f"translate({start[0] + 5:g} {start[1] + 7:g}) rotate({angle:.1f})"
    return svg.tag("g", shape, transform=place)


def buttons(track: Track, picked: Any) -> Iterator[Buttons]:
    def button(square: int | None) -> Button:
        if square is None or (picked is None and square in (0, track.last)):
            return Button("")
        if square == picked:
            return Button(f"Square {square}: cancel", {})
        if picked is not None:
            kind = "ladder" if square > picked else "snake"
            jumps = [*track.listed, (picked, square)]
            return Button(f"Square {square}: end a {kind} here", {"jumps": jumps})
        if square in track.jumps:
            jumps = [jump for jump in track.listed if jump[0] != square]
            return Button(
                f"Square {square}: remove its jump to {track.jumps[square]}", {"jumps": jumps}
            )
        return Button(f"Square {square}: start a jump here", picks=square)

    text = "To remove a snake or a ladder, tap the square where it starts."
    if picked is not None:
        text = f"Now tap a higher square than {picked} for a ladder, or a lower one for a snake."
    grid = [list(map(button, row)) for row in layout(track.last)]
    how = "Tap where a snake or a ladder starts, and then where it ends."
    yield Buttons(how, grid, picture(track, picked=picked))
    tools = [Button("Clear the board", {"jumps": []})] if track.listed else []
    fitting = [jump for jump in track.listed if track.fits(*jump)]
    if len(fitting) < len(track.listed):
        tools.append(Button("Remove the jumps that do not fit", {"jumps": fitting}))
    yield Buttons(text, [tools])
