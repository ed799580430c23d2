"""The state diagram of any chain."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import dist

from matplotlib.axes import Axes
from matplotlib.text import Text

from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.exact.mistakes import check_function
from dicebook.explain import svg
from dicebook.explain.words import decimal, exact, plural
from dicebook.show import figures, page
from dicebook.show.chains import Label, short

MAX_DRAWN = 40  # states
SMALLEST_TYPE = 7.5  # points
MAX_LABELLED = 16  # arrows; past this, only those from the start carry their chances
MAX_HEIGHT = 8  # inches
MAX_IN_A_ROW = 8  # states
ROW_HEIGHT = 1.4  # where the states in a row are at least 1 apart
ROOM_TO_READ = 0.45  # a chance that is this far from other writing is clear of it

Point = tuple[float, float]


def diagram(
    chain: Chain,
    *,
    name: str = "diagram",
    label: Label = short,
    places: Mapping[State, Point] | None = None,
    colour: Callable[[State, State], str] = lambda state, target: svg.EXACT,
    finding: str = "",
) -> None:
    """Draw up to 40 states, with an arrow for each step.

    `label` names a state, `places` gives each an (x, y), `colour(state, target)` colours an
    arrow, and `finding` is the title.
    """
    check_function("label", label)
    check_function("colour", colour, ("state", "target"))
    size = len(chain.states)
    if size > MAX_DRAWN:
        page.say(f"The state diagram is printed for up to {MAX_DRAWN} states. There are {size:,}.")
        return
    places = places or _layers(chain)
    start, ends = chain.states[0], chain.outcomes()
    arrows = [
        (state, target, chance)
        for state in chain.states
        for target, chance in chain.transitions(state).items()
    ]
    finding = finding or f"The game has {plural(size, 'state')}, with {plural(len(ends), 'ending')}"
    xs, ys = zip(*places.values(), strict=True)
    width = max(max(xs) - min(xs) + 1.2, 4)  # with margins, and never so narrow as to look huge
    height = max(ys) - min(ys) + 1.1
    inches = min(figures.WIDTH / width, MAX_HEIGHT / height)  # for one unit of `places`
    widest = max((len(label(state)) for state in places if state not in ends), default=1)
    font = min(12.0, 95 * inches / (widest + 1))  # so that the widest name fills one unit
    if font < SMALLEST_TYPE:
        page.say(f"A printed diagram of these {size} states would be too crowded to read.")
        return
    detail = f"A diagram of {plural(size, 'state')} and {plural(len(arrows), 'arrow')}."
    with figures.chart(name, "The state diagram", finding, detail, 0.5 + inches * height) as ax:
        ax.axis("off")
        middle = (min(xs) + max(xs)) / 2
        ax.set(xlim=(middle - width / 2, middle + width / 2), ylim=(min(ys) - 0.4, max(ys) + 0.7))
        ax.set_aspect("equal")
        boxes, taken = {}, list(places.values())
        for state in chain.states:
            fill = colour(state, state) if state in ends else svg.PAPER
            boxes[state] = node(ax, places[state], label(state), fill, font, bold=state == start)
        for state, target, chance in arrows:
            labelled = len(arrows) <= MAX_LABELLED or state == start
            if target == state:
                _loop(ax, boxes[state], _in_brief(chance) if labelled else "", font)
                continue
            tail, head = places[state], places[target]
            bend = _bend(tail, head, two_way=state in chain.transitions(target))
            style = {
                "arrowstyle": "-|>",
                "color": colour(state, target),
                "alpha": 1 if labelled else 0.35,
                "linewidth": 1.5 if labelled else 0.9,
                "patchA": boxes[state].get_bbox_patch(),
                "patchB": boxes[target].get_bbox_patch(),
                "connectionstyle": f"arc3,rad={-bend}",
            }
            ax.annotate("", head, tail, arrowprops=style, zorder=4)
            if labelled:
                spot = _clear_spot(tail, head, bend, taken)
                taken.append(spot)
                _write_on_arrow(ax, spot, _in_brief(chance), font)


def _in_brief(chance: Fraction) -> str:
    return exact(chance) if chance.denominator < 1000 else decimal(chance, 3)


def _loop(ax: Axes, box: Text, chance: str, font: float) -> None:
    """Mark a step from a state to itself, just above its box."""
    ax.annotate(
        f"↺{chance}",
        xy=(0.5, 1),
        xycoords=box,
        xytext=(0, 4),
        textcoords="offset points",
        ha="center",
        fontsize=font,
    )


def _write_on_arrow(ax: Axes, spot: Point, chance: str, font: float) -> None:
    paper = {"facecolor": svg.PAPER, "edgecolor": "none", "pad": 0.6}
    ax.text(*spot, chance, size=min(font, 10), ha="center", va="center", bbox=paper, zorder=5)


def _bend(start: Point, end: Point, two_way: bool) -> float:
    """Curve an arrow that would otherwise hide another, or run through a state."""
    if two_way:
        return 0.2
    in_line = start[0] == end[0] or start[1] == end[1]
    length = dist(start, end)
    if in_line and length > 1.5:  # further than the next state
        # A bend is a share of the length, so a long arrow needs less.
        return float(0.42 / length**0.25)
    return 0


def _clear_spot(start: Point, end: Point, bend: float, taken: list[Point]) -> Point:
    """The place along an arrow, near its middle, that is furthest from other writing."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y

    def along(share: float) -> Point:
        aside = 2 * share * (1 - share) * bend  # from the straight line to matplotlib's curve
        return x + share * dx - aside * dy, y + share * dy + aside * dx

    def room(spot: Point) -> float:
        return min(ROOM_TO_READ, *(dist(spot, other) for other in taken))

    return max(map(along, (0.5, 0.6, 0.4, 0.7, 0.3, 0.8)), key=room)


def node(ax: Axes, place: Point, text: str, fill: str, font: float, bold: bool = False) -> Text:
    """A state in a rounded box."""
    ink = svg.PAPER if fill in (svg.NUMBAT, svg.EXACT, svg.GREY) else svg.INK
    box = {"boxstyle": "round,pad=0.3", "fc": fill, "ec": svg.INK, "lw": 2.2 if bold else 0.8}
    return ax.text(
        *place, text, color=ink, fontsize=font, ha="center", va="center", bbox=box, zorder=3
    )


def _layers(chain: Chain) -> dict[State, Point]:
    """A row for each distance from the start, and the endings underneath."""
    depth = {chain.states[0]: 0}
    for state in chain.states:
        for target in chain.transitions(state):
            depth.setdefault(target, depth[state] + 1)
    layers: dict[int, list[State]] = defaultdict(list)
    bottom = len(depth)  # deeper than any state
    for state in chain.states:
        layers[depth[state] if chain.transitions(state) else bottom].append(state)
    rows = [
        layer[first : first + MAX_IN_A_ROW]
        for _, layer in sorted(layers.items())
        for first in range(0, len(layer), MAX_IN_A_ROW)
    ]
    width = max(map(len, rows))
    return {
        state: (width * (across + 0.5) / len(row), -ROW_HEIGHT * down)
        for down, row in enumerate(rows)
        for across, state in enumerate(row)
    }
