"""The pieces of HTML that panels and pages share. Every piece of text is escaped here."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from dicebook import latex, svg
from dicebook.exact.results import rounded
from dicebook.metadata import NO_MATHS
from dicebook.words import Number, exact, is_short

Bar = tuple[str, Number, str, str]  # label, length, the length in words, colour

SPOILER = "db-spoiler"  # the class of a fold that search and print leave shut
# Where each face has its pips, in a grid of nine that is numbered row by row.
PIPS = {
    0: (),
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def items(texts: Iterable[str]) -> str:
    lines = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return f"<ul>{lines}</ul>" if lines else ""


def picture(drawing: svg.Drawing) -> str:
    shape = " db-tall" if drawing.height > drawing.width / 3 else ""
    shape += " db-upright" if drawing.height >= drawing.width else ""
    return f'<div class="db-board{shape}">{drawing.svg}</div>'


def image(drawing: svg.Drawing) -> str:
    """For SVG that is not our own. As an image it can run no script, and fetch nothing."""
    data = b64encode(drawing.svg.encode("utf-8")).decode()
    tag = f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(drawing.alt)}">'
    return picture(drawing._replace(svg=tag))


def headline(label: str, text: str, value: Fraction, places: int | None = None) -> str:
    """A result in large type, with its exact fraction, or the `places` to which it is proved."""
    fraction = f'<span class="db-fraction">{exact(value)}</span>'
    if places is not None:
        figures = rounded(*value.as_integer_ratio(), places)
        fraction = f"<p>To {places} decimal places, that is {figures:f}.</p>"
    elif is_short(value):
        fraction = f"<p>Exactly {fraction}</p>"
    else:
        fraction = f"<details><summary>The exact fraction</summary>{fraction}</details>"
    return f'<p class="db-headline">{escape(label)} <b>{escape(text)}</b></p>{fraction}'


def bars(title: str, rows: Sequence[Bar], full: Number = 0) -> str:
    """A bar chart that is also a table, so that a screen reader can read it."""
    full = full or max(length for _, length, _, _ in rows) or 1
    body = "".join(
        f'<tr><th scope="row">{escape(label)}</th><td><span style="width:'
        f'{float(100 * length / full):.1f}%;background:{colour}"></span></td>'
        f"<td>{escape(text)}</td></tr>"
        for label, length, text, colour in rows
    )
    return f'<table class="db-bars"><caption>{escape(title)}</caption>{body}</table>'


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{escape(c)}</td>" for c in row) + "</tr>" for row in rows)
    return (
        '<div class="db-scroll" tabindex="0" role="group" aria-label="Results">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def table_to_keep(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of results, with its LaTeX."""
    rows = list(rows)
    return table(headings, rows) + latex.offered(latex.table([headings, *rows]))


def dice(faces: Sequence[int], count: int, top_face: int) -> str:
    """The dice as they fell, or blank before the first roll. Only small dice have pips."""
    shown = []
    blanks: list[int | None] = [None] * count
    for face in faces or blanks:
        parts = [svg.square(1, 1, 46, 46, rx=9)]
        if face in PIPS and top_face in PIPS:
            spots = (divmod(place, 3) for place in PIPS[face])
            parts += [
                svg.tag("circle", cx=12 + 12 * x, cy=12 + 12 * y, r=4.4, fill=svg.INK)
                for y, x in spots
            ]
        elif face is not None:
            parts.append(svg.label(24, 24, face, 26 if face < 100 else 20, font_weight="bold"))
        shown.append(svg.tag("svg", "".join(parts), viewBox="0 0 48 48"))
    return "".join(shown)


def folded(summary: str, html: str, *, spoiler: bool = False) -> str:
    """A `spoiler` holds the answer to a question that the reader should try first."""
    mark = f' class="{SPOILER}"' if spoiler else ""
    return f"<details{mark}>\n<summary>{escape(summary)}</summary>{html}</details>"


def in_a_notebook(caption: str, rows: Sequence[Sequence[str]], most: int = 50) -> str:
    """A table for Jupyter, which would set it to the right and read `$` as maths."""
    rows = [*rows[:most], [f"and {len(rows) - most:,} more"]] if len(rows) > most else rows
    cells = ("".join(f'<td style="text-align: left">{escape(c)}</td>' for c in row) for row in rows)
    body = "".join(f"<tr>{row}</tr>" for row in cells)
    return f'<div class="{NO_MATHS}"><b>{escape(caption)}</b><table>{body}</table></div>'
