"""The winding track, with the two animals on it."""

from typing import NamedTuple

from dicebook import svg
from dicebook.games.fox_and_numbat.chase import GREEN, ORANGE, Position
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.words import plural

MAX_SQUARES = 120  # a longer board is drawn as a line
CELL, GAP = 64, 10
PITCH = CELL + GAP

FOX = (
    svg.tag("path", d="M-17-17l10 9h14l10-9 2 19L0 18-19 2z", fill=ORANGE, stroke=svg.INK)
    + svg.tag("path", d="M-18 2L-4 7 0 17zM18 2L4 7 0 17z", fill=svg.PAPER)
    + "".join(
        svg.tag("circle", cx=x, cy=y, r=2, fill=svg.INK) for x, y in ((-7, 0), (7, 0), (0, 16))
    )
)
NUMBAT = (
    svg.tag(
        "path",
        d="M25 5L13-3 12-10 8-4Q-3-11-12-2Q-13-17-25-18Q-27-1-14 6L-12 15h4l1-5H4l2 5h4V8z",
        fill=GREEN,
    )
    + svg.tag("path", d="M-8-4v11M-4-5v12M0-6v12", stroke=svg.PAPER, stroke_width=1.5)
    + svg.tag("circle", cx=15, cy=2, r=1.3, fill=svg.PAPER)
)


class Track(NamedTuple):
    """The board without its animals."""

    parts: list[str]
    centres: dict[int, tuple[int, int]]  # by square
    width: int
    height: int


def squares_of(rules: Rules) -> range:
    """The squares that are drawn."""
    return range(rules.fox if rules.fox > 6 else 0, rules.home + 1)


def track(rules: Rules, columns: int = 0, home_is_free: bool = True) -> Track:
    """The squares, winding as the letter draws them."""
    squares = squares_of(rules)
    if not columns:
        columns = min(7, len(squares)) if len(squares) <= 35 else 10
    centres = {}
    for i, number in enumerate(squares):
        row, column = divmod(i, columns)
        if row % 2:  # this row runs from right to left
            column = columns - 1 - column
        centres[number] = (GAP + CELL // 2 + column * PITCH, GAP + CELL // 2 + row * PITCH)
    path = " ".join(f"{x},{y}" for x, y in centres.values())
    parts = [svg.tag("polyline", points=path, fill="none", stroke=svg.GREY, stroke_width=14)]
    for number, (x, y) in centres.items():
        home = number == rules.home
        parts.append(svg.square(x - 32, y - 32, CELL, CELL, svg.PALE if home else svg.PAPER))
        parts.append(svg.label(x - 27, y - 21, number, 15, text_anchor="start"))
        if home and home_is_free:
            parts.append(svg.label(x, y + 6, "Home", 17, font_weight="bold"))
    return Track(parts, centres, GAP + columns * PITCH, GAP + (row + 1) * PITCH)


def board(rules: Rules, position: Position | None = None, columns: int = 0) -> svg.Drawing:
    """The track, with the animals at the start or a position."""
    squares = squares_of(rules)
    # The last roll can carry the fox past home, or bounce the numbat back past the first square.
    position = position or (rules.fox, rules.numbat)
    fox, numbat = (max(squares[0], min(at, rules.home)) for at in position)
    alt = (
        f"A track with the fox on square {fox} and the numbat on square {numbat}, "
        f"{plural(rules.home - numbat, 'square')} from home."
    )
    if len(squares) > MAX_SQUARES:
        return _line(squares, fox, numbat, alt)
    parts, centres, width, height = track(rules, columns, rules.home not in (fox, numbat))
    apart = 14 if fox == numbat else 0
    for shape, number, shift in ((NUMBAT, numbat, apart), (FOX, fox, -apart)):
        x, y = centres[number]
        if y // PITCH % 2:  # this row runs from right to left
            shape = svg.tag("g", shape, transform="scale(-1 1)")
        parts.append(svg.placed(shape, x + shift, y + 8, 0.7 if apart else 1.05))
    return svg.drawing(parts, width, height, alt, CELL)


def _line(squares: range, fox: int, numbat: int, alt: str) -> svg.Drawing:
    def x(square: int) -> float:
        return 40 + 440 * (square - squares[0]) / (len(squares) - 1)

    parts = [svg.line(40, 84, 480, 84, svg.GREY, 8), svg.square(474, 72, 12, 24, svg.INK)]
    for shape, square, y, text_y in ((FOX, fox, 56, 20), (NUMBAT, numbat, 114, 146)):
        parts += [svg.placed(shape, x(square), y), svg.label(x(square), text_y, square)]
    parts.append(svg.label(512, 58, f"Home, {squares[-1]}", text_anchor="end"))
    return svg.drawing(parts, 520, 165, alt)
