"""A box whose tiles the reader taps, with every roll's moves ranked beside it."""

from typing import Any

from dicebook.games.shut_the_box.rules import measure
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import best_throw, move_name, roll_name, tile_name
from dicebook.metadata import Moving


def describe(solution: Solution) -> Moving:
    """Positions and moves are the solver's own bit masks."""
    rules, box = solution.rules, solution.box
    # Ties are exact, so they are settled here and not by the rounded values.
    merits = sorted({solution.merits[position] for position in box.positions})
    rank = {merit: place for place, merit in enumerate(merits)}
    notes: dict[tuple[str, str], int] = {}
    positions = {}
    for position in box.positions:
        worth = solution.worth_of(box.tiles(position))[0]
        value = float(f"{float(worth):.15g}")  # fewer digits make a smaller page
        note = notes.setdefault(_note(solution, position), len(notes))
        positions[str(position)] = [value, rank[solution.merits[position]], note]
    data: dict[str, Any] = {
        "rows": _rows(solution),
        "start": box.start,
        "positions": positions,
        "notes": list(notes),
        "throws": {
            dice: [[roll_name(roll), count] for roll, count in ways.items()]
            for dice, ways in box.ways.items()
        },
        "outOf": box.rolls,
        "moves": {
            roll_name(roll): [
                [move, box.looks_at[move], move_name(box.tiles(move))] for move in moves
            ]
            for roll, moves in box.moves.items()
        },
        "measure": measure(rules),
        "isChance": rules.plays_to_win,
    }
    caption = "The best move for every roll, whichever tiles are open"
    return Moving(kind="strategy", caption=caption, data=data)


def _note(solution: Solution, position: int) -> tuple[str, str]:
    """What to say of a position, and the dice that are thrown there, if any are."""
    box = solution.box
    if box.won(position):
        return "The game is won.", ""
    tiles, sentences = box.tiles(position), []
    dice, *others = box.throws(position)
    if others:
        dice = solution.throws(tiles)[0].dice
    if others or dice != solution.rules.dice:
        sentences.append(f"It is best to roll {best_throw(solution, tiles)}.")
    if position not in box.reachable:
        sentences.append("A game that starts with every tile open never gets here.")
    return " ".join(sentences), dice


def _rows(solution: Solution) -> list[list[dict[str, Any]]]:
    """Any back row comes first."""
    rules, mask = solution.rules, solution.box.mask

    def button(tile: int) -> dict[str, Any]:
        shuts, opens = mask(rules.shut_with(tile)), mask(rules.opened_with(tile))
        return {"name": tile_name(tile), "bit": mask([tile]), "shuts": shuts, "opens": opens}

    rows = [rules.behind.values(), rules.box] if rules.behind else [rules.box]
    return [[button(tile) for tile in row] for row in rows]
