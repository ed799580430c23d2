"""Charts in the book's style. Each has a name for its address, and a title that is its finding."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from io import StringIO
from textwrap import wrap
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from dicebook import svg
from dicebook.errors import pick
from dicebook.metadata import Moving
from dicebook.show import lettering, plotted
from dicebook.show.page import briefly, display
from dicebook.words import Number, decimal

WIDTH = 5.4  # inches: narrow, so that the type is still legible when scaled to a phone
TITLE_SIZE = 14  # points
TITLE_ROOM = 0.96 * 72 * WIDTH  # points
TITLE_LINE = 0.22  # inches
MAX_BARS = 60

STYLE: dict[Any, Any] = {
    "font.family": lettering.FAMILIES,
    "font.size": 12,
    "text.color": svg.INK,
    "text.parse_math": False,
    "axes.labelcolor": svg.INK,
    "axes.edgecolor": svg.GREY,
    "axes.titlesize": 12,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": svg.INK,
    "ytick.color": svg.INK,
    "grid.color": svg.PALE,
    "legend.frameon": False,
    "legend.fontsize": 11.5,
    "figure.constrained_layout.w_pad": 0.08,
    "figure.constrained_layout.h_pad": 0.07,
    "lines.linewidth": 2,
    "svg.hashsalt": "dicebook",  # the same ids in every build
}

drawn: dict[str, tuple[Figure, Any, str]] = {}  # each chart's figure, axes and caption, by name


@contextmanager
def chart(
    name: str,
    caption: str,
    finding: str,
    detail: str = "",
    height: float = 3.6,
    moving: Moving | None = None,
    numbers: Iterable[plotted.Row] | None = None,
    **grid: Any,
) -> Iterator[Any]:
    """In a `with` block, give matplotlib's axes to draw on, and then show the figure.

    `name` is for its address, and its title is the `finding`. `detail` completes the alt text.
    Its CSV holds the bars, lines, points and cells that you draw, each under its `label`. To
    offer other `numbers`, give them as rows, as for `table`.
    """
    with style.context(["default", STYLE]):
        title = _balanced(finding)
        figure = Figure((WIDTH, height + TITLE_LINE * title.count("\n")), layout="constrained")
        figure.suptitle(title, x=0.012, ha="left", fontweight="bold", fontsize=TITLE_SIZE)
        axes = figure.subplots(**grid)
        yield axes
        image = _as_svg(figure)
        csv = plotted.csv_of(figure) if numbers is None else plotted.as_csv(numbers)
    drawn[name] = figure, axes, caption
    _show(image, name, caption, f"{finding}. {detail}".strip(), moving, csv)


@contextmanager
def redraw(name: str) -> Iterator[Any]:
    """In a `with` block, give the axes of a copy of a chart above, and then show it as changed.

    If no chart has that `name`, the error lists those that there are. For example::

        with show.redraw("running-share") as ax:
            ax.set(xlabel="Games so far")
            ax.figure.suptitle("It settles down")
            ax.figure.savefig("share.pdf")

    The axes are matplotlib's. A chart of several panels gives an array of them.
    """
    with briefly():
        figure, axes, caption = deepcopy(drawn[pick(name, drawn, "chart")])
    with style.context(["default", STYLE]):
        yield axes
        image = _as_svg(figure)
    _show(image, f"{name}-redrawn", caption, caption)


def drawing(picture: svg.Drawing, name: str, caption: str) -> None:
    _show(lettering.outlined(picture.svg), name, caption, picture.alt)


def percent_axis(axis: Any) -> None:
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:.4g}%"))


def whole_axis(axis: Any, most: int = 8) -> None:
    axis.set_major_locator(MaxNLocator(most, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda number, _: f"{number:,.0f}"))


def bars(ax: Axes, heights: Mapping[int, Number], colour: str = svg.EXACT, **look: Any) -> None:
    """Chances against whole numbers; a long run is drawn as one outline."""
    values = [float(height) for height in heights.values()]
    if len(heights) > MAX_BARS:
        ax.fill_between(list(heights), values, step="mid", color=colour, linewidth=0, **look)
        ax.plot(list(heights), values, visible=False)  # for the chart's CSV
    else:
        ax.bar(list(heights), values, color=colour, **look)
    number_axis(ax, list(heights))
    # Left to itself, matplotlib may pick wider ticks after it has made room for the label.
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    percent_axis(ax.yaxis)
    ax.set_ylim(bottom=0)
    ax.grid(axis="y")


def number_axis(ax: Axes, numbers: Sequence[int]) -> None:
    """Mark every number on the horizontal axis while they fit."""
    room = 16 if max(numbers) < 100 else 9  # labels of two digits, or of more
    if max(numbers) - min(numbers) < room:
        ax.set_xticks(numbers)
    else:
        whole_axis(ax.xaxis)


def key(ax: Axes, columns: int = 3) -> None:
    """A legend under the chart, where it can hide no data."""
    ax.figure.legend(
        *ax.get_legend_handles_labels(),
        loc="outside lower center",
        ncols=columns,
        columnspacing=1.2,
    )


def level(ax: Axes, height: float, line: str = ":") -> None:
    """A thin line across the chart, to compare the data with."""
    ax.axhline(height, color=svg.INK, linestyle=line, linewidth=1)


def write_in_cells(ax: Axes, chances: Mapping[tuple[int, int], Number], dark: float) -> None:
    """Number a heat map's cells, each by its (x, y). Past `dark`, a cell needs white ink."""
    for (x, y), chance in chances.items():
        ink = svg.PAPER if chance > dark else svg.INK
        ax.text(x, y, in_a_cell(chance), color=ink, ha="center", va="center", fontsize=10)


def in_a_cell(chance: Number) -> str:
    """A whole percentage. Only certainty shows as 100, and only impossibility as 0."""
    if 0.995 <= chance < 1:
        return ">99"
    if 0 < chance <= 0.005:
        return "<1"
    return decimal(100 * chance, 0)


def clipped(text: str, most: int) -> str:
    """For a chart, where room is short."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def shades(*colours: str) -> Colormap:
    return LinearSegmentedColormap.from_list("shades", colours).with_extremes(bad=svg.PAPER)


def _balanced(title: str) -> str:
    """Wrapped to the figure's width, in lines of about equal length."""
    narrowest_first = (wrap(title, characters) for characters in range(20, 70))
    fitting = (
        lines
        for lines in narrowest_first
        if all(lettering.width(line, TITLE_SIZE, "bold") <= TITLE_ROOM for line in lines)
    )
    fewest = min(fitting, key=len)
    return "\n".join(fewest)


def _as_svg(figure: Figure) -> str:
    text = StringIO()
    figure.savefig(text, format="svg", dpi=160, metadata={"Date": None, "Creator": None})
    return "<svg" + text.getvalue().partition("<svg")[2]


def _show(
    image: str, name: str, caption: str, alt: str, moving: Moving | None = None, csv: str = ""
) -> None:
    about = {"name": name, "caption": caption, "alt": alt, "moving": moving}
    numbers = {"text/csv": csv} if csv else {}
    display({"image/svg+xml": image, "text/plain": alt, **numbers}, metadata={"dicebook": about})
