"""The grid of results in the players' colours, to look at and to tap."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from dicebook import dice, svg
from dicebook.games.buttons import Box, Button, Buttons
from dicebook.games.is_it_fair import fairness, wording
from dicebook.games.is_it_fair.results import written
from dicebook.games.is_it_fair.rules import FairRules, Score
from dicebook.words import listing, percent, plural

OWNERS = ("the first player", "the second player", "nobody")
COLOURS = (svg.EXACT, svg.RIVAL, svg.PAPER)
MOST_FACES, MOST_RESULTS, MOST_BOXES = 20, 120, 6  # that are shown
IN_A_ROW, CHIPS = 8, 12  # results: in the grid, and under a player's score
GRID, KEY = 300, 200  # widths

Cell = tuple[str, int | None]  # its label, and its result unless it is a heading


def cells(game: FairRules) -> list[list[Cell]]:
    """Every throw of two dice; or else each result, over its number of ways."""
    is_one_throw = not game.is_duel or game.throws == 1
    if len(game.faces) == 2 and max(map(len, game.faces)) <= MOST_FACES and is_one_throw:
        down, across = game.faces
        rows: list[list[Cell]] = [[("", None), *((str(face), None) for face in across)]]
        for a in down:
            results = (game.result((a, b)) for b in across)
            rows.append([(str(a), None), *((marked(game, n), n) for n in results)])
        return rows
    rows, every = [], list(game.ways) if len(game.ways) <= MOST_RESULTS else []
    for some in (every[at : at + IN_A_ROW] for at in range(0, len(every), IN_A_ROW)):
        rows.append([("Result", None), *((marked(game, n), n) for n in some)])
        rows.append([("Ways", None), *((str(game.ways[n]), None) for n in some)])
    return rows


def marked(game: FairRules, result: int) -> str:
    return ("1st", "2nd", "tie")[game.owner(result)] if game.is_duel else str(result)


def scores(game: FairRules, score: Score | None = None) -> str:
    """Each player's results, and their score or room for it. The grid would give the game away."""
    parts, told = [], []
    for player, left in enumerate((2, 268)):
        ink, has = (svg.PAPER, svg.INK)[player], sorted(game.claims[player])
        has = game.faces[player] if game.is_duel else has
        parts += [
            *_score_box(player, left, 2, 250, 220),
            svg.label(left + 125, 84, score[player] if score else "", 52),
            svg.label(
                left + 125, 136, "Throws" if game.is_duel else "Scores on", 15, fill=svg.GREY
            ),
        ]
        shown = [*has[: CHIPS - 1], "…"] if len(has) > CHIPS else has
        for place, number in enumerate(map(str, shown)):
            row, column = divmod(place, CHIPS // 2)
            x = left + 125 + 39 * (column + 0.5 - min(len(shown), CHIPS // 2) / 2)
            parts.append(svg.square(x - 18, 152 + 33 * row, 36, 30, COLOURS[player]))
            parts.append(svg.label(x, 167 + 33 * row, number, min(18, 50 / len(number)), fill=ink))
        told.append(f"{plural(score[player], 'point') if score else 'a box'} for {OWNERS[player]}")
    return svg.drawing(parts, 520, 224, f"The score: {listing(told)}.").svg


def _score_box(player: int, x: float, y: float, width: float, height: float) -> list[str]:
    name, ink = (("First player", svg.PAPER), ("Second player", svg.INK))[player]
    return [
        svg.square(x, y, width, height, rx=0),
        svg.square(x, y, width, 40, COLOURS[player], rx=0),
        svg.label(x + width / 2, y + 20, name, 19, fill=ink, font_weight="bold"),
    ]


def grid(game: FairRules) -> str:
    """With a key to its colours."""
    rows, parts = cells(game), []
    side = min(60, GRID / max(len(rows), *map(len, rows))) if rows else 0
    for y, row in enumerate(rows):
        for x, (text, result) in enumerate(row):
            owner = None if result is None else game.owner(result)
            if owner is not None:
                parts.append(svg.square(side * x, side * y, side, side, COLOURS[owner], rx=0))
            size, ink = (
                side * min(0.42, 1.5 / max(len(text), 1)),
                svg.PAPER if owner == 0 else svg.INK,
            )
            look = {"fill": ink, "font_weight": "bold" if owner is None else "normal"}
            parts.append(
                svg.label(side * (x + 0.5), side * (y + 0.5), text, size, **look) if text else ""
            )
    left = GRID + 20 if rows else 2
    for owner, ways in enumerate(game.shares):
        if y := bool(ways) * (40 + 70 * owner):
            parts.append(svg.square(left, y, 24, 44, COLOURS[owner], rx=0))
            for down, words in ((10, OWNERS[owner].capitalize()), (34, plural(ways, "way"))):
                parts.append(svg.label(left + 32, y + down, words, 15, text_anchor="start"))
    first, second, nobody = game.shares
    alt = (
        f"The results, in the players' colours. Of {first + second + nobody:,} ways to roll, "
        f"{first:,} score for the first player and {second:,} for the second."
    )
    return svg.drawing(parts, left + KEY - 20, GRID + 2, alt).svg


def buttons(game: FairRules, picked: Any) -> Iterator[Buttons]:
    if len(game.faces) <= MOST_BOXES and max(map(len, game.faces)) <= MOST_FACES:
        boxes = [
            Box(
                f"Faces of die {n + 1}" + ", to take away" * (sign == "-"),
                ", ".join(map(str, die)),
                partial(_with_die, game, n),
            )
            for n, (sign, die) in enumerate(dice.as_written(game.dice))
        ]
        yield Buttons("", [boxes])
    text = (
        "Tap a result to pass it on. Blue is the first player's, orange is the second's, and white "
        "is nobody's."
    )
    if game.is_duel:
        text = "Die 1 is the first player's, and die 2 the second's. The colours show who scores."
    if rows := cells(game):
        yield Buttons(text, [[_button(game, *cell) for cell in row] for row in rows], spoiler=True)
    yield Buttons("", [[Button("Make it fair", picks="fair")]], spoiler=True)
    if picked == "fair":
        yield from (offer._replace(spoiler=True) for offer in _offers(game))


def _with_die(game: FairRules, number: int, typed: str) -> dict[str, str]:
    terms = [sign + written(die) for sign, die in dice.as_written(game.dice)]
    terms[number] = f"{terms[number][0]}d{{{','.join(typed.replace(',', ' ').split())}}}"
    return {"dice": "".join(terms).removeprefix("+")}


def _button(game: FairRules, text: str, result: int | None) -> Button:
    if result is None:
        return Button(text)
    owner = game.owner(result)
    if game.is_duel:
        return Button(text, colour=COLOURS[owner])
    owners = {n: game.owner(n) for n in game.ways} | {result: (owner + 1) % len(OWNERS)}
    first, second = (tuple(n for n in owners if owners[n] == player) for player in (0, 1))
    name = f"{result}, which scores for {OWNERS[owner]}"
    return Button(text, _shared(game, (first, second)), None, COLOURS[owner], name)


def _shared(game: FairRules, split: fairness.Split) -> dict[str, Any]:
    first, second = split
    return {"first": first, "second": "rest" if len(first + second) == len(game.ways) else second}


def _offers(game: FairRules) -> Iterator[Buttons]:
    game.check()
    fair = [
        Button(
            f"{listing(map(str, split[0]))} against {listing(map(str, split[1]))}",
            _shared(game, split) | {"points": (1, 1)},
        )
        for split in ([] if game.is_duel else fairness.splits(game))
    ]
    if game.is_duel and len(set(game.faces[0])) > 1:
        same = {"dice": f"2{written(game.faces[0])}", "points": (1, 1)}
        fair = [Button("Give both players die 1", same)]
    text = "These give both players the same number of ways, so they are fair in any match."
    yield Buttons(text if fair else "We found no way to share the results out evenly.", [fair])
    for points, why in (
        (fairness.even_points(game), "These points give both players the same mean from a roll."),
        (
            fairness.closest_points(game),
            "Of all small points, these bring this match nearest to even.",
        ),
    ):
        if points:
            first, second = fairness.with_points(game, points)
            verdict = (
                f"The first player would win {percent(first)} of games, and the second "
                f"{percent(second)}."
            )
            if first != second and (game.rounds, game.target) == (1, 0):
                verdict = wording.ONE_ROLL
            label = f"{plural(points[0], 'point')} against {points[1]}"
            yield Buttons(f"{why} {verdict}", [[Button(label, {"points": points})]])
