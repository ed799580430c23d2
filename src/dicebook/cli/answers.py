"""`solve` and `advise`: answers without a notebook."""

from itertools import groupby
from math import inf
from pathlib import Path

import click

from dicebook.cli import options, output, positions
from dicebook.exact import slow
from dicebook.games import shut_the_box
from dicebook.games.results import Figure
from dicebook.games.shut_the_box import wording as words
from dicebook.games.shut_the_box.rules import Roll, Tiles
from dicebook.games.shut_the_box.solution import Solution
from dicebook.teach.shut_the_box import SHUT_THE_BOX
from dicebook.words import exact, is_short, percent


@click.command(cls=options.GameCommand)
@options.game_argument
@options.parameter_options
@options.json_option
def solve(
    game: options.Game, pairs: options.Pairs, files: list[Path], preset: str | None, as_json: bool
) -> None:
    """Print the exact answer for a GAME: one of the book's, or the path of your own .py file."""
    with output.aside(), output.progress() as report:
        rules = options.rules_from(game, files, pairs, preset)
        report("Solving", 0, 1)
        with slow.watched(lambda share: report("Solving", share, 100)):
            solution = game.solve(rules)
            results = {result.name: getattr(solution, result.name) for result in solution.RESULTS}
        results = {name: value for name, value in results.items() if value is not None}
    if as_json:
        endless = {name: "inf" for name, value in results.items() if value == inf}
        output.print_json(game.name, rules, results | endless)  # JSON has no infinity
        return
    figures = [figure for figure in solution.figures() if figure.result.name not in solution.moot()]
    output.print_rules(game.name, rules)
    if keyed := [figure for figure in figures if figure.result.heading]:
        _print_by_outcome(solution.WORDS.noun, keyed)
    rows = [
        (figure.label, output.rounded(figure), output.fraction(figure.value))
        for figure in figures
        if figure not in keyed
    ]
    output.print_table(["", "", ""], rows)
    if solution.remark():
        output.say(f"\n{solution.remark()}")
    if not any(solution.chances().values()):  # it never ends, so the figures say little
        output.say(game.answer(solution))
    if not all(is_short(figure.value) for figure in figures):
        output.say("\nAdd --json for the fractions that are too long to show here.")


def _print_by_outcome(noun: str, figures: list[Figure]) -> None:
    """One table, with a row for each horse or the like."""
    keys = dict.fromkeys(figure.key for figure in figures)
    columns = {noun.capitalize(): [str(key) for key in keys]}
    for result, group in groupby(figures, lambda figure: figure.result):
        column = list(group)
        columns[result.heading] = [output.rounded(figure) for figure in column]
        if all(is_short(figure.value) for figure in figures):
            columns[f"{result.heading}, exactly"] = [exact(figure.value) for figure in column]
    output.print_columns(columns)
    output.say()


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
    rules = options.rules_from(SHUT_THE_BOX, files, pairs, preset)
    tiles = rules.all_tiles if typed is None else positions.open_tiles(rules, typed)
    solution = shut_the_box.solve(rules)
    rolled = None if roll is None else positions.roll_made(solution.box, tiles, roll)
    heading = f"Open: {words.position_name(tiles)}."
    if rolled is not None:
        heading += f" Roll: {words.roll_name(rolled)}."
    output.say(heading)
    if _is_won(solution, tiles):
        output.say(f"The game is already won: the open tiles total {rules.win_total} or less.")
        return
    value, chance_of_winning = solution.worth(tiles)
    if rolled is None:
        throw = words.best_throw(solution, tiles)
        output.say(f"Throw {throw}. The {words.measure(rules)} is {words.worth(rules, value)}.")
    else:
        _rank(solution, tiles, rolled)
    if chance_of_winning == 0:
        why = solution.remark() if tiles == rules.all_tiles else ""
        output.say(f"\n{why or 'With this play, no rolls can win from here.'}")


def _rank(solution: Solution, tiles: Tiles, roll: Roll) -> None:
    rules, moves = solution.rules, solution.moves(tiles, roll)
    if not moves:
        output.say(f"There is no move: {words.no_move(rules, roll)}. The game is over.")
        return
    columns: dict[str, list[str]] = {
        "Shut": [words.move_name(move.shut) for move in moves],
        words.measure(rules).capitalize(): [words.worth(rules, move.value) for move in moves],
        "Exactly": [output.fraction(move.value) for move in moves],
    }
    if not rules.plays_to_win:
        columns["Wins"] = [percent(move.win) for move in moves]
    if rules.one_die != "never":
        columns["Then throw"] = [_next_throw(solution, tiles, move.shut) for move in moves]
    columns["Verdict"] = [words.verdict(rules, move, moves) for move in moves]
    output.say()
    output.print_columns(columns)


def _next_throw(solution: Solution, tiles: Tiles, shut: Tiles) -> str:
    left = tuple(tile for tile in tiles if tile not in shut)
    return "" if _is_won(solution, left) else words.best_throw(solution, left)


def _is_won(solution: Solution, tiles: Tiles) -> bool:
    return solution.box.won(solution.box.mask(tiles))
