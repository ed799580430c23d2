"""A race whose lanes the reader sets. The page works out the chances from the Poisson clocks."""

from math import gcd
from typing import Any

from dicebook.games.horsies.rules import MAX_LANE
from dicebook.games.horsies.scratches import scratchings
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import runners
from dicebook.games.parameters import flags
from dicebook.metadata import Moving
from dicebook.teach.links import panel_page

MAX_WORK = 30_000  # sets of scratches × horses, so that the chances keep up with a finger
LEAST_ROOM = 12  # moves that any lane may be lengthened to


def describe(now: Solution, fairest: Solution) -> Moving | None:
    rules = now.rules
    horses, sets = list(runners(now)), scratchings(rules)
    if len(rules.ways) - rules.scratch_count < 2 or len(sets) * len(horses) > MAX_WORK:
        return None
    ways = [rules.ways[horse] for horse in horses]
    lanes = [rules.lane[horse] for horse in horses]
    boards = {
        "The game's lanes": lanes,
        "Equal lanes": [max(lanes)] * len(horses),
        "In proportion to the rolls": [count // gcd(*ways) for count in ways],
        "The fairest we found": [fairest.rules.lane[horse] for horse in horses],
    }
    boards = {name: board for name, board in boards.items() if max(board) <= MAX_LANE}
    longest = max(max(board) for board in boards.values())
    total = sum(scratching.weight for scratching in sets.values())
    others = {name: value for name, value in rules.changed().items() if name != "lanes"}
    data: dict[str, Any] = {
        "horses": horses,
        "ways": ways,
        "boards": list(boards.items()),
        "longest": min(MAX_LANE, max(LEAST_ROOM, longest * 3 // 2)),
        "fields": [
            [scratching.weight / total, [i for i, horse in enumerate(horses) if horse not in gone]]
            for gone, scratching in sets.items()
        ],
        "wholeBoard": list(rules.lane.items()),
        "handouts": "../" + panel_page("horsies", rules, show="handouts"),
        "command": f"dicebook handout horsies{flags(others)} -p lanes ",
    }
    caption = "A board to design: the length of each horse's lane, and its chance of winning"
    return Moving(kind="lanes", caption=caption, data=data)
