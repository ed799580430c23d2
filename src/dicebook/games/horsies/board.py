"""The board of a horse race: start spaces, lanes, and places for the scratched horses."""

from collections.abc import Mapping, Sequence

from dicebook import svg
from dicebook.games.horsies.rules import Rules
from dicebook.words import listing, ordinal

EDGE, GAP, LANE_GAP, HEADING = 8, 4, 2, 22
PLACE = 108  # the width of a scratched horse's place, which its caption needs
COAT, MANE = "#9a5b2e", "#3b2413"

_LIMBS = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
# It gallops to the right, in a box of 52 by 40 about its centre.
HORSE = (
    svg.tag("path", d="M-13-3Q-20-8-24 2", stroke=MANE, stroke_width=3.5, **_LIMBS)
    + svg.tag(
        "path",
        d="M9 3l8 3 5 6M7 4l4 6-5 6M-11 2l-5 7-7 3M-9 3l2 7-4 6",
        stroke=COAT,
        stroke_width=3,
        **_LIMBS,
    )
    + svg.tag(
        "path",
        d="M-10-6Q-3-4 4-6Q8-13 14-15l1-4 3 4 7 8-2 3-7-3Q14-3 13 2Q10 8 0 7L-8 6Q-16 5-15-1"
        "Q-15-6-10-6z",
        fill=COAT,
    )
    + svg.tag("path", d="M3-6Q7-14 14-16", stroke=MANE, stroke_width=2.8, **_LIMBS)
    + svg.tag("path", d="M-6-5.5h9v8h-9z", fill=svg.EXACT)
    + svg.tag("circle", cx=18, cy=-11.5, r=1, fill=svg.PAPER)
)


def board(
    rules: Rules,
    moved: Mapping[int, int] | None = None,
    scratched: Sequence[int] = (),
    length: int = 440,
    height: int = 32,
    places_beside: bool = False,
) -> svg.Drawing:
    """A lane a horse, cut into as many spaces as it needs moves. The start is not one of them."""
    scratched, moved = scratched or rules.scratched, moved or {}
    start = 1.35 * height + 14 + 13 * len(str(max(rules.lane)))
    left = EDGE + start + 2 * GAP
    parts = [
        svg.label(EDGE + start / 2, HEADING / 2 + 2, "Start", 15, font_weight="bold"),
        svg.label(
            left + length, HEADING / 2 + 2, "Finish", 15, font_weight="bold", text_anchor="end"
        ),
    ]
    for row, (horse, lane) in enumerate(rules.lane.items()):
        top = HEADING + GAP + row * (height + LANE_GAP)
        middle, done = top + height / 2, moved.get(horse, 0)
        waiting = not done and horse not in scratched
        parts += _stall(EDGE, top, start, height, horse, waiting)
        if horse in scratched:
            parts.append(svg.square(left, top, length, height, svg.PALE, rx=0))
            parts.append(svg.label(left + length / 2, middle, "scratched"))
            continue
        parts += _lane(left, top, length, height, lane)
        if done:
            space = length / lane
            # Where the spaces are narrower than the horse, its nose marks the one that it is on.
            x = left + done * space - max(space, 1.3 * height) / 2
            parts.append(svg.placed(HORSE, x, middle, height / 42))
    right = left + length + EDGE
    bottom: float = HEADING + GAP + len(rules.lane) * (height + LANE_GAP)
    if rules.scratch_count:
        if places_beside:
            x, across = right + EDGE, 1
            y: float = 0
        else:
            x, across = EDGE, int((right - EDGE) // PLACE)
            y = bottom
        places, depth = _scratch_places(rules, scratched, x, y, across, height)
        parts += places
        right, bottom = max(right, x + PLACE), max(bottom, y + depth)
    lanes = [lane for horse, lane in rules.lane.items() if horse not in scratched]
    alt = _description(rules, lanes, moved, scratched)
    return svg.drawing(parts, right, bottom + GAP, alt, min(height, length / max(lanes)))


def _stall(x: float, y: float, width: float, height: int, horse: int, is_in: bool) -> list[str]:
    middle = y + height / 2
    parts = [
        svg.square(x, y, width, height, svg.PALE),
        svg.label(x + 6, middle, horse, 18, font_weight="bold", text_anchor="start"),
    ]
    if is_in:
        parts.append(svg.placed(HORSE, x + width - 0.72 * height, middle, height / 42))
    return parts


def _lane(x: float, y: float, length: int, height: int, spaces: int) -> list[str]:
    space = length / spaces
    parts = [
        svg.square(x, y, length, height, rx=0),
        svg.square(x + length - space, y, space, height, svg.SECOND, rx=0),
    ]
    if space >= 4 and spaces > 1:
        cuts = "".join(f"M{x + n * space:.1f} {y}v{height}" for n in range(1, spaces))
        parts.append(svg.tag("path", d=cuts, stroke=svg.INK))
    return parts


def _scratch_places(
    rules: Rules, scratched: Sequence[int], left: float, top: float, across: int, height: int
) -> tuple[list[str], float]:
    """A place for each scratch, in order, and the depth that they take up."""
    depth = height + HEADING + GAP
    parts = [svg.label(left, top + 13, "Scratched", 15, font_weight="bold", text_anchor="start")]
    for place, fee in enumerate(rules.fee_scale):
        row, column = divmod(place, across)
        x, y, wide = left + column * PLACE, top + HEADING + 6 + row * depth, PLACE - 2 * GAP
        if place < len(scratched):
            parts += _stall(x, y, wide, height, scratched[place], is_in=True)
        else:
            parts.append(svg.square(x, y, wide, height))
        caption = f"{ordinal(place + 1)}: pay {fee:,}"
        parts.append(svg.label(x + wide / 2, y + height + 12, caption, 14 if fee < 1000 else 10))
    return parts, HEADING + 6 + (row + 1) * depth


def _description(
    rules: Rules, lanes: list[int], moved: Mapping[int, int], scratched: Sequence[int]
) -> str:
    needs = listing(lanes) if len(set(lanes)) > 1 else f"{lanes[0]} each"
    alt = (
        f"A start space and a lane for each of horses {listing(rules.lane)}. "
        f"The moves that the runners need: {needs}."
    )
    if scratched:
        alt += f" Scratched, in order: {listing(scratched)}."
    if ahead := [f"horse {horse} has made {count}" for horse, count in moved.items() if count]:
        alt += f" So far {listing(ahead)}."
    return alt
