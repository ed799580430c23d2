"""`solve`: answers without a notebook."""

from itertools import groupby
from math import inf
from pathlib import Path
from textwrap import fill

import click

from dicebook.cli import options, output
from dicebook.exact.results import Rounded
from dicebook.games.listed import Listed
from dicebook.games.results import Figure
from dicebook.games.solution import BY_ROLLS, Solution
from dicebook.teach.in_words import answer
from dicebook.words import decimal, exact, is_short, percent, upper_first

LONGEST_BAR = 30  # characters


@click.command(cls=options.GameCommand)
@options.game_argument
@options.parameter_options
@options.json_option
def solve(
    game: Listed, pairs: options.Pairs, files: list[Path], preset: str | None, as_json: bool
) -> None:
    """Print the answer for a GAME: one of the book's, or the path of your own .py file."""
    with output.aside(), output.progress() as report:
        rules = options.rules_from(game, files, pairs, preset)
        report("Solving", 0, 1)
        solution = game.solve(rules)
        results = {result.name: getattr(solution, result.name) for result in solution.results()}
        if as_json and solution.is_scored and solution.scores:
            results["scores"] = {exact(score): p for score, p in solution.scores.items()}
        moot = () if as_json else solution.moot()
        results = {name: value for name, value in results.items() if value is not None}
    if as_json:
        endless = {name: "inf" for name, value in results.items() if value == inf}
        output.print_json(
            game.name, rules, results | endless, solution.places
        )  # JSON has no infinity
        return
    figures = [figure for figure in solution.figures() if figure.result.name not in moot]
    output.print_rules(game.name, rules)
    lead = [solution.measured] if solution.is_scored else []
    if solution.is_scored:
        _print_scores(solution)
        told = ("value", "standard_deviation", "mean_rolls" * (solution.measure == BY_ROLLS))
        figures = [figure for figure in figures if figure.result.name not in told]
    if keyed := [figure for figure in figures if figure.result.heading]:
        _print_by_outcome(solution.WORDS.noun, keyed)
    rows = [
        (figure.label, output.rounded(figure), output.fraction(figure.value))
        for figure in figures
        if figure not in keyed
    ]
    output.print_table(["", "", ""], rows)
    if remarks := f"{solution.remark()} {solution.rounding()}".strip():
        output.say(f"\n{fill(remarks, output.WIDTH)}")
    if not any(solution.chances().values()):  # it never ends, so the figures say little
        output.say(answer(solution))
    if solution.has_advice:
        output.say(f"For a strategy card, run: {game.command('handout', rules)}")
    if not all(is_short(value) for value in (*lead, *(f.value for f in figures))):
        output.say("\nAdd --json for the fractions that are too long to show here.")


def _print_scores(solution: Solution) -> None:
    """The mean and the spread, and then a bar for each band."""
    assert solution.measure
    mean, deviation = solution.measured, solution.standard_deviation
    rows = [(upper_first(solution.measure.name), decimal(mean), output.fraction(mean))]
    if deviation is not None:
        rows.append(("Standard deviation", decimal(deviation), ""))
    output.print_table(["", "", ""], rows)
    output.say()
    if solution.bands:
        tallest = max(solution.bands.values())
        bars = [
            (band, percent(chance), "#" * round(LONGEST_BAR * chance / tallest))
            for band, chance in solution.bands.items()
        ]
        output.print_table([upper_first(solution.measure.noun), "Chance", ""], bars)
        output.say()


def _print_by_outcome(noun: str, figures: list[Figure]) -> None:
    """One table, with a row for each horse or the like."""
    keys = dict.fromkeys(figure.key for figure in figures)
    columns = {noun.capitalize(): [str(key) for key in keys]}
    for result, group in groupby(figures, lambda figure: figure.result):
        column = list(group)
        columns[result.heading] = [output.rounded(figure) for figure in column]
        if all(is_short(figure.value) for figure in figures):
            how = "in full" if isinstance(column[0].value, Rounded) else "exactly"
            columns[f"{result.heading}, {how}"] = [exact(figure.value) for figure in column]
    output.print_columns(columns)
    output.say()
