"""The chart of a sweep: how a game's results change with one parameter."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from math import nan

import matplotlib as mpl
from matplotlib.figure import Figure as Canvas

from dicebook.games.results import Figure
from dicebook.show import figures
from dicebook.words import Number, listing

MARKERS = "osD^v<>PX*h"
MAX_MARKED = 40  # points on a line
MAX_SLASHED = 3  # horses or seats that a label joins, as in 2/12

Line = tuple[Number, ...]  # a result at each of the parameter's values


def sweep_chart(name: str, rows: Mapping[str, Sequence[Figure]], kind: str) -> bytes:
    """The first result that changes, as an image: a line for each horse or seat."""
    numeric = all(value.isdigit() for value in rows)
    values = sorted(rows, key=int) if numeric else list(rows)
    lines = _lines(rows, values)
    first = _most_telling(lines)
    drawn: dict[Line, list[Figure]] = {}  # mirror horses share a line
    for figure, line in lines.items():
        if figure.result == first.result or (_is_lone_chance(figure) and _is_lone_chance(first)):
            drawn.setdefault(line, []).append(figure)
    image = BytesIO()
    with mpl.rc_context(figures.STYLE):
        canvas = Canvas((7, 4 + 0.25 * (len(drawn) // 2)), layout="constrained")
        ax = canvas.subplots()
        for i, (line, sharing) in enumerate(drawn.items()):
            ax.plot(
                [int(value) for value in values] if numeric else values,
                [float(number) for number in line],
                marker=MARKERS[i % len(MARKERS)] if len(values) <= MAX_MARKED else "",
                linestyle="-" if numeric else "",
                color=sharing[0].result.colour or None,
                label=_label(sharing),
            )
        ax.set(xlabel=name, ylabel="Chance" if first.result.chance else first.result.name)
        if first.result.chance:
            figures.percent_axis(ax.yaxis)
        if numeric:
            figures.whole_axis(ax.xaxis)
        ax.grid(axis="y")
        figures.key(ax, 2)
        canvas.savefig(image, format=kind, dpi=150)
    return image.getvalue()


def _lines(rows: Mapping[str, Sequence[Figure]], values: Sequence[str]) -> dict[Figure, Line]:
    """Each column of the sweep, by its first figure. It has a gap where a row lacks it."""
    columns: dict[str, dict[str, Figure]] = {}
    for value in values:
        for figure in rows[value]:
            columns.setdefault(figure.column, {})[value] = figure
    lines = {}
    for column in columns.values():
        first, *_ = column.values()
        lines[first] = tuple(column[value].value if value in column else nan for value in values)
    return lines


def _most_telling(lines: Mapping[Figure, Line]) -> Figure:
    changing = [figure for figure, line in lines.items() if len(set(line) - {nan}) > 1]
    candidates = changing or list(lines)
    leading = [figure for figure in candidates if figure.result.leads]
    # Seats say more than the pot that they share, so a keyed result comes before a lone mean.
    telling = [figure for figure in candidates if figure.result.chance or figure.key is not None]
    return (leading or telling or candidates)[0]


def _is_lone_chance(figure: Figure) -> bool:
    """Such as the numbat's or the fox's, which belong on one chart."""
    return figure.key is None and figure.result.chance


def _label(sharing: Sequence[Figure]) -> str:
    """The name of a line, from all the figures that share it."""
    keys = [figure.key for figure in sharing if figure.key is not None]
    if not keys:
        return listing(figure.label for figure in sharing)
    joined = "/".join(map(str, keys)) if len(keys) <= MAX_SLASHED else listing(keys)
    return sharing[0].result.label.format(joined)
