"""`solve`: answers without a notebook."""

from itertools import groupby
from math import inf
from pathlib import Path

import click

from dicebook.cli import options, output
from dicebook.exact import slow
from dicebook.games.listed import Listed
from dicebook.games.results import Figure
from dicebook.teach.in_words import answer
from dicebook.words import exact, is_short


@click.command(cls=options.GameCommand)
@options.game_argument
@options.parameter_options
@options.json_option
def solve(
    game: Listed, pairs: options.Pairs, files: list[Path], preset: str | None, as_json: bool
) -> None:
    """Print the exact answer for a GAME: one of the book's, or the path of your own .py file."""
    with output.aside(), output.progress() as report:
        rules = options.rules_from(game, files, pairs, preset)
        report("Solving", 0, 1)
        with slow.watched(lambda share: report("Solving", share, 100)):
            solution = game.solve(rules)
            results = {result.name: getattr(solution, result.name) for result in solution.results()}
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
        output.say(answer(solution))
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
