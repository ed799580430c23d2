"""The river with its docks, to look at and to tap."""

from collections.abc import Iterator
from typing import Any

from dicebook import svg
from dicebook.games.buttons import Button, Buttons
from dicebook.games.river_crossing import waiting
from dicebook.games.river_crossing.crossing import Crossing
from dicebook.games.river_crossing.rules import RiverRules, without
from dicebook.games.river_crossing.waiting import Placing
from dicebook.words import decimal, listing, plural

DOCK, RIVER, MARGIN = 46, 44, 26  # sizes
TALLEST = 4  # pile that is drawn as separate counters
WATER = "#cfe3f5"
SIDES = (("counters", "first", svg.EXACT), ("rival", "second", svg.RIVAL))


def docks(game: RiverRules) -> list[int]:
    """Two dice have a dock 1 as well, since pupils should find out for themselves."""
    trap = [1] if min(game.ways) == 2 else []
    return sorted({*trap, *game.ways, *game.counters, *game.rival})


def river(game: RiverRules, banks: tuple[Placing, Placing] | None) -> str:
    """With no `banks`, the docks are empty, and deep enough for real counters."""
    totals, deep = docks(game), 26 * TALLEST + 6 if banks else 200
    width, middle = DOCK * len(totals) + 4, MARGIN + deep + RIVER / 2
    parts = [svg.tag("rect", y=MARGIN + deep, width=width, height=RIVER, fill=WATER)]
    parts += [
        svg.label(2 + DOCK * (n + 0.5), middle, total, 20, font_weight="bold")
        for n, total in enumerate(totals)
    ]
    for side, (_, name, colour) in enumerate(SIDES):
        away = 1 if side else -1
        shore, ink = middle + away * RIVER / 2, svg.INK if side else svg.PAPER
        parts.append(svg.label(width / 2, shore + away * (deep + 13), f"{name.title()} player", 15))
        for n, total in enumerate(totals):
            x, pile = 2 + DOCK * (n + 0.5), banks[side].count(total) if banks else 0
            parts.append(
                svg.square(x - DOCK / 2, min(shore, shore + away * deep), DOCK, deep, rx=0)
            )
            for y in (shore + away * (16 + 26 * k) for k in range(pile if pile <= TALLEST else 1)):
                parts.append(svg.tag("circle", cx=x, cy=y, r=12, fill=colour, stroke=svg.INK))
                parts.append(svg.label(x, y, pile, 13, fill=ink) if pile > TALLEST else "")
    alt = "A river, with a dock for each total on each bank."
    if banks:
        first, second = (listing(map(str, bank)) for bank in banks)
        alt += f" The first player's counters: {first}. The second player's: {second}."
    return svg.drawing(parts, width, 2 * middle, alt).svg


def buttons(game: RiverRules, picked: Any) -> Iterator[Buttons]:
    totals = docks(game)
    for field, name, colour in SIDES:
        placing: Placing = getattr(game, field)
        adding, taking = [], []
        for total in totals:
            pile, more = placing.count(total), {field: sorted([*placing, total])}
            where = f"the {name} player's {plural(pile, 'counter')} on {total}"
            adding.append(
                Button(str(pile or "+"), more, None, colour * bool(pile), f"Add to {where}")
            )
            fewer = {field: without(placing, total)}
            taking.append(Button("−", fewer, name=f"Take from {where}") if pile else Button(""))
        text = f"The {name} player has {plural(len(placing), 'counter')}."
        if field == "counters":
            text += " Tap under a total to add one, or − to take one away."
        yield Buttons(text, [[Button(str(total)) for total in totals], adding, taking])
        yield Buttons(
            "", [[Button("Clear", {field: ()}, name=f"Clear the {name} player's counters")]]
        )
    yield Buttons("", [[Button("Find the best placing", picks="best")]], spoiler=True)
    if picked == "best":
        yield _quickest(game)._replace(spoiler=True)


def _quickest(game: RiverRules) -> Buttons:
    if not game.counters:
        return Buttons("Give the first player some counters, so that we know how many to place.")
    best = Crossing.of(game).quickest
    rolls = decimal(waiting.mean_to_clear(game.ways, best))
    return Buttons(
        f"The quickest placing of {plural(len(best), 'counter')} is {listing(map(str, best))}. It "
        f"clears in {rolls} rolls on average, and no placing has a lower mean. That does not prove "
        "that it beats every other in a game: try some against it.",
        [[Button(f"Give it to the {name} player", {field: best}) for field, name, _ in SIDES]],
    )
