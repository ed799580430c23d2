"""The state diagram of any chain. Lengths are in points."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import ConnectionStyle
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from dicebook import svg
from dicebook.errors import InputError, shown
from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.exact.mistakes import check_function
from dicebook.show import arrows, figures, page
from dicebook.show.chains import short
from dicebook.show.diagram_layout import (
    INCH,
    PAD,
    WIDTH,
    Places,
    Point,
    box_of,
    gap,
    lay_out,
    middle_of,
)
from dicebook.teach.canonical import Label
from dicebook.words import decimal, exact, plural

MAX_DRAWN = 40  # states
MAX_LABELLED = 16  # arrows; past this, only those from the start carry their chances
TITLE = 26  # the height of a title of one line
ROOM_TO_READ = 6  # a chance that is this far from other writing is clear of it


def diagram(
    chain: Chain,
    *,
    name: str = "diagram",
    label: Label = short,
    places: Places | None = None,
    colour: Callable[[State, State], str] = lambda state, target: svg.EXACT,
    finding: str = "",
) -> None:
    """Draw up to 40 states, with an arrow for each step.

    `label` names a state, `places` gives each an (x, y), `colour(state, target)` colours an
    arrow, and `finding` is the title. Arrows curve round the states in their way. If they need
    more room, the places are stretched or the type is made smaller; and if that is not enough,
    you get a sentence that says so in place of the diagram.
    """
    check_function("label", label)
    check_function("colour", colour, ("state", "target"))
    size = len(chain.states)
    if size > MAX_DRAWN:
        page.say(
            f"This chain has {size:,} states, and we can draw the arrows for only {MAX_DRAWN}."
        )
        return
    if places and (missing := [state for state in chain.states if state not in places]):
        raise InputError(f"places needs an (x, y) for every state, and lacks {shown(missing[0])}.")
    starts = chain.after(0)
    names = {state: str(label(state)) for state in (*starts, *chain.states)}
    steps = {
        (state, target): chance
        for state in chain.states
        for target, chance in chain.transitions(state).items()
    }
    ends = set(chain.states) - {state for state, _ in steps}
    written = {
        (state, target): _in_brief(chance) if len(steps) <= MAX_LABELLED or state in starts else ""
        for (state, target), chance in steps.items()
    }
    marks = {state: f"↺{chance}" for (state, target), chance in written.items() if state == target}
    layout = lay_out(names, marks, list(steps), places)
    if layout is None:
        page.say(f"A printed diagram of these {size} states would be too crowded to read.")
        return
    finding = finding or f"The game has {plural(size, 'state')}, with {plural(len(ends), 'ending')}"
    detail = f"A diagram of {plural(size, 'state')} and {plural(len(steps), 'arrow')}."
    font, frame, boxes = layout.font, layout.frame, layout.boxes
    height = (frame.height + TITLE) / INCH
    with figures.chart(name, "The state diagram", finding, detail, height) as ax:
        ax.axis("off")
        # Left to itself, matplotlib would rescale the places, but not the boxes.
        ax.set_position((0, 0, 1, frame.height / INCH / ax.figure.get_figheight()))
        ax.set(xlim=frame.intervalx, ylim=frame.intervaly)
        nodes, taken = {}, [*boxes.values(), *layout.marks]
        for state, box in boxes.items():
            fill = colour(state, state) if state in ends else svg.PAPER
            nodes[state] = node(ax, middle_of(box), names[state], fill, font, bold=state in starts)
        for (state, target), chance in written.items():
            if target == state:
                _loop(ax, nodes[state], marks[state], font)
                continue
            curve = layout.curves[state, target]
            _arrow(ax, nodes[state], nodes[target], curve, colour(state, target), bool(chance))
            if chance:
                taken.append(_write_on_arrow(ax, curve, chance, min(font, 10), taken))


def _in_brief(chance: Fraction) -> str:
    return exact(chance) if chance.denominator < 1000 else decimal(chance, 3)


def node(ax: Axes, place: Point, text: str, fill: str, font: float, bold: bool = False) -> Text:
    """A state in a rounded box."""
    ink = svg.ink_on(fill)
    box = {"boxstyle": f"round,pad={PAD}", "fc": fill, "ec": svg.INK, "lw": 2.2 if bold else 0.8}
    return ax.text(
        *place, text, color=ink, fontsize=font, ha="center", va="center", bbox=box, zorder=3
    )


def _loop(ax: Axes, box: Text, mark: str, font: float) -> None:
    """Mark a step from a state to itself, just above its box."""
    ax.annotate(
        mark,
        xy=(0.5, 1),
        xycoords=box,
        xytext=(0, 7),
        textcoords="offset points",
        ha="center",
        fontsize=font,
    )


class _Along(ConnectionStyle.Arc3):
    """Join an arrow's ends by a curve of our own choosing."""

    def __init__(self, ax: Axes, curve: arrows.Curve) -> None:
        super().__init__()
        points = np.column_stack([curve.real, curve.imag])
        self.ax, self.path = ax, Path(points, [Path.MOVETO, *[Path.CURVE4] * 3])

    def connect(self, *ends: Any) -> Path:
        return self.ax.transData.transform_path(self.path)


def _arrow(ax: Axes, tail: Text, head: Text, curve: arrows.Curve, colour: str, bold: bool) -> None:
    look = {
        "arrowstyle": "-|>",
        "color": colour,
        "alpha": 1 if bold else 0.35,
        "linewidth": 1.5 if bold else 0.9,
        "shrinkA": 0,
        "shrinkB": 0,
        "connectionstyle": _Along(ax, curve),
    }
    ax.annotate("", head.get_position(), tail.get_position(), arrowprops=look, zorder=4)


def _write_on_arrow(
    ax: Axes, curve: arrows.Curve, chance: str, font: float, taken: list[Bbox]
) -> Bbox:
    """Write near the middle, as far as can be from other writing, and give the room taken."""
    spots = arrows.along(curve, (0.5, 0.55, 0.45, 0.6, 0.4, 0.65, 0.35, 0.7, 0.3, 0.75, 0.25))
    half = box_of(chance, font).x1  # it keeps this far from the figure's sides
    rooms = [box_of(chance, font, (np.clip(at.real, half, WIDTH - half), at.imag)) for at in spots]
    best = max(rooms, key=lambda room: min(ROOM_TO_READ, *(gap(room, other) for other in taken)))
    paper = {"facecolor": svg.PAPER, "edgecolor": "none", "pad": 0.6}
    ax.text(*middle_of(best), chance, size=font, ha="center", va="center", bbox=paper, zorder=5)
    return best
