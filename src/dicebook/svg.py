"""The book's colours, and just enough SVG to draw a board for a page, a PDF or a panel."""

from html import escape
from typing import NamedTuple

from dicebook.typefaces import FALLBACK, SANS

__all__ = [
    *("EXACT", "GREY", "INK", "OBSERVED", "PALE", "PAPER", "RIVAL", "SECOND"),
    *("drawing", "label", "line", "square", "tag"),
]

# A thing keeps its colour through the book. They differ in lightness too, for greyscale.
INK = "#1f2933"
GREY = "#66717d"
PALE = "#e9edf1"
PAPER = "#ffffff"
EXACT = "#1d4e89"
OBSERVED = "#b8336a"
RIVAL = "#f5c089"  # the second player, where the first is EXACT
SECOND = "#a9bfdc"  # whatever an exact result is compared with

FONT = f"'{SANS}', Calibri, Arial, '{FALLBACK}', sans-serif"  # the next two are nearest in width
ENLARGED = 1.125  # the sans is small for its size


class Drawing(NamedTuple):
    svg: str
    alt: str
    width: float
    height: float
    square: float = 0  # the shorter side of the smallest space that a counter must sit on


def tag(name: str, content: str = "", **attributes: object) -> str:
    """Any element. In an attribute's name, `_` stands for `-`."""
    spelt = (
        (key.replace("_", "-"), f"{value:.5g}" if isinstance(value, float) else str(value))
        for key, value in attributes.items()
    )
    return f"<{name}{''.join(f' {k}={_quoted(v)}' for k, v in spelt)}>{content}</{name}>"


def label(x: float, y: float, text: object, size: float = 16, **style: object) -> str:
    """Text, centred on a point."""
    style = {"fill": INK, "text_anchor": "middle"} | style
    size *= ENLARGED
    return tag("text", escape(str(text)), x=x, y=y + 0.32 * size, font_size=size, **style)


def square(x: float, y: float, width: float, height: float, fill: str = PAPER, rx: int = 6) -> str:
    """A box with an outline, from its top left corner."""
    return tag("rect", x=x, y=y, width=width, height=height, rx=rx, fill=fill, stroke=INK)


def line(x1: float, y1: float, x2: float, y2: float, colour: str = INK, width: float = 2) -> str:
    """A straight line between two points."""
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, stroke_width=width)


def ink_on(colour: str) -> str:
    """The colour of words that can be read on this one, which is as in `#1d4e89`."""
    return PAPER if sum(bytes.fromhex(colour[1:])) < 3 * 128 else INK


def placed(shape: str, x: float, y: float, scale: float = 1) -> str:
    return tag("g", shape, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def drawing(parts: list[str], width: float, height: float, alt: str, space: float = 0) -> Drawing:
    """A whole picture, on opaque paper so that it reads in dark mode. Its `svg` is the text."""
    paper = tag("rect", width=width, height=height, fill=PAPER)
    svg = tag(
        "svg",
        paper + "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family=FONT,
        role="img",
        aria_label=alt,
    )
    return Drawing(svg, alt, width, height, space)


def _quoted(value: str) -> str:
    return f'"{escape(value)}"'
