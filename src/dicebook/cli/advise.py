"""`advise`: the best move in a position of Shut the Box, as it is typed."""

import re
from pathlib import Path

import click

from dicebook.cli import options, output
from dicebook.errors import InputError, shown
from dicebook.games import shut_the_box
from dicebook.games.kinds import items, whole
from dicebook.games.listed import GAMES
from dicebook.games.shut_the_box import wording
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Roll, Rules, Tiles, measure, total_of
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import named, tile_name
from dicebook.words import dice_in_words, listing, percent

# As in 9b, at the start or after a separator.
BACK_TILE = re.compile(r"(?<![^ ,;[])([0-9]{1,3})b\b", re.IGNORECASE)


class AdviseCommand(options.GameCommand):
    games = ("shut-the-box",)


@click.command(cls=AdviseCommand)
@click.option(
    "--open",
    "typed",
    metavar="TILES",
    help="The open tiles: 1,2,3,4,7 or 12347. With two rows, "
    "those in view, where 9b is a back tile. [default: all]",
)
@click.option(
    "--roll",
    metavar="TOTAL",
    help="The total rolled; in the Thai game, each die: 2,5. Leave it out to ask what to throw.",
)
@options.parameter_options
def advise(
    typed: str | None, roll: str | None, pairs: options.Pairs, files: list[Path], preset: str | None
) -> None:
    """Rank the moves in a position of Shut the Box."""
    rules = options.rules_from(GAMES["shut-the-box"], files, pairs, preset)
    tiles = rules.all_tiles if typed is None else open_tiles(rules, typed)
    solution = shut_the_box.solve(rules)
    rolled = None if roll is None else _roll_made(solution.box, tiles, roll)
    heading = f"Open: {wording.position_name(tiles)}."
    if rolled is not None:
        heading += f" Roll: {wording.roll_name(rolled)}."
    output.say(heading)
    if _is_won(solution, tiles):
        output.say(f"The game is already won: the open tiles total {rules.win_total} or less.")
        return
    value, chance_of_winning = solution.worth_of(tiles)
    if rolled is None:
        throw = wording.best_throw(solution, tiles)
        output.say(f"Throw {throw}. The {measure(rules)} is {wording.worth(rules, value)}.")
    else:
        _rank(solution, tiles, rolled)
    if chance_of_winning == 0:
        why = solution.remark() if tiles == rules.all_tiles else ""
        output.say(f"\n{why or 'With this play, no rolls can win from here.'}")


def _rank(solution: Solution, tiles: Tiles, roll: Roll) -> None:
    rules, moves = solution.rules, solution.ranked(tiles, roll)
    if not moves:
        output.say(f"There is no move: {wording.no_move(rules, roll)}. The game is over.")
        return
    columns: dict[str, list[str]] = {
        "Shut": [wording.move_name(move.shut) for move in moves],
        measure(rules).capitalize(): [wording.worth(rules, move.value) for move in moves],
        "Exactly": [output.fraction(move.value) for move in moves],
    }
    if not rules.plays_to_win:
        columns["Wins"] = [percent(move.win) for move in moves]
    if rules.one_die != "never":
        columns["Then throw"] = [_next_throw(solution, tiles, move.shut) for move in moves]
    columns["Verdict"] = [wording.verdict(rules, move, moves) for move in moves]
    output.say()
    output.print_columns(columns)


def _next_throw(solution: Solution, tiles: Tiles, shut: Tiles) -> str:
    left = tuple(tile for tile in tiles if tile not in shut)
    return "" if _is_won(solution, left) else wording.best_throw(solution, left)


def _is_won(solution: Solution, tiles: Tiles) -> bool:
    return solution.box.won(solution.box.mask(tiles))


def open_tiles(rules: Rules, text: str) -> Tiles:
    """The open tiles, from those in view. A back tile is open while the one in front of it is."""
    fronts, backs = _typed_tiles(rules, text)
    typed = fronts + backs
    for tile in typed:
        if tile not in rules.all_tiles:
            raise InputError(
                f"The box has no tile {tile_name(tile)}. It has {named(rules.box)}.", "open"
            )
        if typed.count(tile) > 1:
            advice = "List each open tile once"
            if rules.behind:
                advice += ", and write a back tile as in 9b"
            raise InputError(f"Tile {tile_name(tile)} is repeated. {advice}.", "open")
    hidden = [rules.behind.get(tile) for tile in fronts]
    return tuple(tile for tile in rules.all_tiles if tile in typed or tile in hidden)


def _roll_made(box: Box, tiles: Tiles, text: str) -> Roll:
    """A roll that can be made from this position."""
    position = box.mask(tiles)
    possible = box.possible_rolls(position)
    dice = listing(map(dice_in_words, box.throws(position)), "or")
    if box.rules.each_die_counts:
        faces = tuple(sorted(int(face) for face in re.findall(r"[0-9]{1,3}", text)))
        if faces in possible and re.fullmatch(r"([0-9 ,+&]|and)*", text):
            return faces
        raise InputError(
            f"With shut one-tile each die counts. Give the face of each, as in 2,5; {shown(text)} "
            f"is not a roll of {dice}."
        )
    try:
        total = whole(text)
    except ValueError:
        raise InputError(f"Give the roll as one total, such as 7, not {shown(text)}.") from None
    if total in possible:
        return total
    raise InputError(
        f"A roll of {total} is impossible here: with {dice} the total is "
        f"{total_of(possible[0])} to {total_of(possible[-1])}."
    )


def _typed_tiles(rules: Rules, text: str) -> tuple[list[int], list[int]]:
    """The front tiles, and the back tiles, whose numbers are negative."""
    if rules.behind and BACK_TILE.search(text):
        backs = [-int(number) for number in BACK_TILE.findall(text)]
        rest = BACK_TILE.sub("", text)
        # Beside a back tile, a lone number is one tile and not a run of digits.
        fronts = _numbers(rest) if items(rest) else []
        return fronts, backs
    numbers = _numbers(text)
    is_list = len(numbers) > 1 or "[" in text or text.strip().endswith(",")
    if is_list:
        return numbers, []
    return _run_together(items(text)[0], rules.box), []


def _numbers(text: str) -> list[int]:
    try:
        numbers = [whole(part) for part in items(text)]
    except ValueError:
        numbers = []
    if not numbers or min(numbers) < 0:
        raise InputError(f"Give the open tiles as in 1,2,3,4,7, not {shown(text)}.", "open")
    return numbers


def _run_together(digits: str, box: Tiles) -> list[int]:
    """Read `12347`, if only one set of this box's tiles is spelt so."""
    readings = sorted(_readings(digits, box))
    if len(readings) > 1:
        choices = listing(map(_unambiguous, readings[:4]), "or")
        raise InputError(f"{digits} is ambiguous. Write {choices}.", "open")
    if readings:
        return list(readings[0])
    number = whole(digits)
    if max(box) < 10 and "0" not in str(number):  # each digit is a tile, in whatever order
        return [int(digit) for digit in str(number)]
    return [number]


def _readings(digits: str, box: Tiles) -> set[Tiles]:
    """The sets of tiles that run together, in rising order, to give these digits."""
    partial: list[tuple[Tiles, str]] = [((), digits)]  # the tiles read, and the digits left
    for tile in box:
        partial += [
            ((*tiles, tile), rest.removeprefix(str(tile)))
            for tiles, rest in partial
            if rest.startswith(str(tile))
        ]
    return {tiles for tiles, rest in partial if not rest}


def _unambiguous(tiles: Tiles) -> str:
    return ",".join(map(str, tiles)) if len(tiles) > 1 else f'"[{tiles[0]}]"'
