"""`check` and `handout`: the commands for a lesson."""

from pathlib import Path
from textwrap import fill
from typing import Any

import click

from dicebook.cli import options, output
from dicebook.errors import InputError, pick
from dicebook.games.listed import Listed

LONGEST_BAR = 24


@click.command(cls=options.GameCommand)
@options.game_argument
@click.argument("file", type=options.PATH, required=False)
@click.option(
    "--count", "counts", nargs=2, multiple=True, metavar="NAME N", help="An outcome's count."
)
@click.option("--lengths", multiple=True, metavar="LIST", help='Each length, as in "12 30 41".')
@click.option("--scores", multiple=True, metavar="LIST", help="Each score, in the same way.")
@click.option(
    "--cells",
    multiple=True,
    metavar="RANGE=MEANING",
    help="Count these cells and no others, as in B2:K13=winners or C2:C13=fox.",
)
@click.option("--use", multiple=True, metavar="HEADING", help="Count this row, column or sheet.")
@click.option("--skip", multiple=True, metavar="HEADING", help="Leave it out.")
@click.option(
    "--as",
    "meanings",
    multiple=True,
    metavar="WORD=OUTCOME",
    help="Say what a word in the file stands for, as in Renard=fox.",
)
@options.parameter_options
@options.json_option
def check(
    game: Listed,
    file: Path | None,
    counts: options.Pairs,
    lengths: tuple[str, ...],
    scores: tuple[str, ...],
    cells: tuple[str, ...],
    use: tuple[str, ...],
    skip: tuple[str, ...],
    meanings: tuple[str, ...],
    pairs: options.Pairs,
    files: list[Path],
    preset: str | None,
    as_json: bool,
) -> None:
    """Compare a class's results for a GAME with the exact answer.

    Give a FILE (CSV, TSV, delimited text or xlsx), or --count for each outcome: numbat and fox,
    the horses' numbers, won and lost, or the endings of your own game. Or list the --lengths or
    --scores, to have their mean tested. If there is any doubt about a file, you get each likely
    reading, with the options that choose it. A tally from the class-results page names its rules,
    and they are used unless you give others.

    Any sheet can be read with --cells. A range is written B2:K13, or 8B!B2:K13 on a named sheet.
    Its meaning is an outcome, for counts of it; winners, lengths or scores, for a game in each
    cell; points, for a game in each row; played, for numbers of games; or times, for how often a
    result came up.
    """
    from dicebook.classroom.check import ClassCheck

    if not (file or counts or "".join(lengths + scores)):
        ways = "--count NAME N for each outcome, or a list of --lengths or --scores"
        raise InputError(f"Give a file of results, or {ways}.")
    rules = options.gathered(game, files, pairs, preset)
    about = {"cells": cells, "use": use, "skip": skip, "meanings": meanings}
    about |= {"lengths": lengths, "scores": scores}
    with output.aside(), output.progress():
        result = ClassCheck.of(game, {"rules": rules, "file": file, "counts": counts, **about})
    result.rules.warn_of_unused(rules)
    if as_json:
        output.print_json(game.name, result.rules, result.for_programs(), result.solution.places)
        return
    output.print_rules(game.name, result.rules)
    summary, *account = result.results.account
    output.say(fill(f"Read: {summary}.", output.WIDTH))
    for sentence in account:
        output.say(
            fill(f"{sentence}.", output.WIDTH, initial_indent="  ", subsequent_indent="    ")
        )
    parts: list[Any] = [(mean, mean.headings, mean.cells) for mean in result.means.values()]
    if verdict := result.verdict:
        most = max(row.observed for row in verdict.rows)
        rows = [(*r.cells(), "#" * round(LONGEST_BAR * r.observed / most)) for r in verdict.rows]
        parts.insert(0, (verdict, [*verdict.headings, ""], rows))
    for judged, headings, cells in parts:
        output.say()
        output.print_table(headings, cells)
        for paragraph in (f"{judged.headline} {judged.text}", judged.method):
            output.say(f"\n{fill(paragraph, output.WIDTH)}")


@click.command(cls=options.GameCommand)
@options.game_argument
@options.parameter_options
@click.option("--paper", default="a4", show_default=True, help="a4 or letter.")
@click.option("--level", default="core", show_default=True, help="support, core or extension.")
@click.option("--format", "wanted", default="pdf", show_default=True, help="pdf, or docx for Word.")
@options.out_option("dicebook-output")
def handout(
    game: Listed,
    pairs: options.Pairs,
    files: list[Path],
    preset: str | None,
    paper: str,
    level: str,
    wanted: str,
    out: Path,
) -> None:
    """Write a GAME's board, worksheet, answer key and lesson plan.

    The worksheet and its key come at three levels, which share one lesson. With --format docx, they
    and the plan are Word files that you can edit. A board, a card or a proof is always a PDF.

    If the rules are not the standard ones, the files are named after them.
    """
    rules = options.rules_from(game, files, pairs, preset)
    from dicebook.publish.handout_files import write_handouts
    from dicebook.teach.document import PAPERS
    from dicebook.teach.handouts import FORMATS
    from dicebook.teach.sheets import LEVELS

    paper, level = pick(paper, PAPERS, "paper"), pick(level, LEVELS, "level")
    wanted = pick(wanted, FORMATS, "format")
    with output.progress():
        names, notes = write_handouts(game, game.solve(rules), paper, level, wanted, out)
    for name in names:
        output.say(f"Wrote {out / name}")
    for note in notes:
        output.say(note)
