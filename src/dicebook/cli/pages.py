"""`build`, `run` and `serve`: the commands that execute notebooks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dicebook.cli import options, output
from dicebook.cli.input_files import is_game_file, read_game, read_parameters
from dicebook.errors import InputError
from dicebook.games.listed import Listed
from dicebook.games.parameters import share_out

if TYPE_CHECKING:
    from dicebook.publish.jobs import Job


@click.command(cls=options.Command)
@click.option(
    "-f",
    "--parameters-file",
    "file",
    type=options.PATH,
    metavar="FILE",
    help="Your own rules, by game, as in 'horsies: {scratches: 2}'. "
    "To include a game of your own, give its file, as in 'mine.py: {}'.",
)
@options.out_option("_build")
def build(file: Path | None, out: Path) -> None:
    """Execute every notebook, and write the site to DIR/html."""
    values = options.by_game(read_parameters(file)) if file else {}
    guests: list[Listed] = []
    for name in list(filter(is_game_file, values)):
        assert file
        guests.append(guest := _guest(file.parent / name, values[name], guests))
        values[guest.name] = values.pop(name)
    _build(values, out, guests)


@click.command(cls=options.GameCommand)
@click.argument("notebook")
@options.precision_options
@options.parameter_options
@click.option(
    "--each",
    type=options.PATH,
    metavar="FILE",
    help="Make one run for each row of a CSV or xlsx file. Its headings are parameters, and a "
    "column headed name names each run's folder.",
)
@click.option("--student", is_flag=True, help="Make a task sheet, with no answers or solutions.")
@options.out_option("dicebook-output")
def run(
    notebook: str,
    pairs: options.Pairs,
    files: list[Path],
    preset: str | None,
    each: Path | None,
    student: bool,
    out: Path,
) -> None:
    """Rerun one NOTEBOOK, by name or path; write the executed copy and a page to read.

    Give the path of a game's .py file instead, and it writes a chapter about that game.
    """
    source = _source(notebook)
    named = source.stem if isinstance(source, Path) else source
    values = options.gathered(named, files, pairs, preset, chapter=True)
    if each:
        from dicebook.cli import papers
        from dicebook.cli.each import run_each

        notebook = source.stem if isinstance(source, Path) else source.name
        deals = isinstance(source, Path) and papers.are_wanted(source, values)
        job_for = partial(_job, source, student=student)
        run_each(each, notebook, _parameters(source), job_for, values, out, student, deals)
        return
    job = _job(source, values, student)
    from dicebook.publish import rerun

    with _working() as report:
        page, notes = rerun.rerun(job, out, report, student)
    output.say("\n".join([f"Wrote {page.with_suffix('.ipynb')}", f"Wrote {page}", *notes]))


@click.command(cls=options.Command)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves a classroom network."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@options.out_option("_build")
def serve(host: str, port: int, out: Path) -> None:
    """Serve the site in DIR/html, building it first if there is none."""
    from dicebook.publish.server import server

    with server(out / "html", host, port) as site, suppress(KeyboardInterrupt):
        if not (out / "html" / "index.html").is_file():
            _build({}, out)
        _announce(host, site.server_port, to_everyone=site.server_address[0] == "0.0.0.0")
        site.serve_forever()


def _source(name: str) -> Path | Listed:
    """A notebook, or a game that gets the general chapter."""
    from dicebook.publish.sources import find_notebook

    found = name if is_game_file(name) else find_notebook(name)
    if not isinstance(found, Path):
        return options.game_from(found).to(*options.asked_for())
    if options.asked_for() != (None, False):
        raise InputError(
            "--places and --exact are for a game's .py file. A notebook solves its game in its own "
            "way: to change that, edit the cell that solves it."
        )
    return found


def _parameters(source: Path | Listed) -> list[str] | None:
    from dicebook.publish.jobs import names_in, parameters_of

    if isinstance(source, Path):
        return parameters_of(source)
    return names_in(source.rules, source.settings)


def _job(source: Path | Listed, values: dict[str, Any], student: bool) -> "Job":
    if not isinstance(source, Path):
        _try_out(source, values)
    from dicebook.publish.jobs import general_chapter, prepare
    from dicebook.publish.students import check_student_copy

    job = prepare(source, values) if isinstance(source, Path) else general_chapter(source, values)
    if student:
        check_student_copy(job.notebook, job.name)
    return job


def _guest(path: Path, values: dict[str, Any], others: list[Listed]) -> Listed:
    """A reader's game for an edition. Its mistakes are found now, and not minutes into a build."""
    from dicebook.publish.guests import admitted
    from dicebook.teach import lesson, panel

    game = admitted(read_game(path), others)
    solution = _try_out(game, values)
    with output.aside():
        panel.answer(solution)
        lesson.lesson(solution)
    return game


def _try_out(game: Listed, values: dict[str, Any]) -> Any:
    """Solve it before anything slow is started, so that it is refused just as `solve` would."""
    with output.aside(), output.progress() as report:
        rules, _ = share_out(values, game.rules, game.settings)
        report("Solving", 0, 1)
        solution = game.solve(rules)
        solution.figures()
    return solution


def _announce(host: str, port: int, *, to_everyone: bool) -> None:
    from dicebook.publish.server import network_addresses

    here = "127.0.0.1" if to_everyone else host  # 0.0.0.0 is no address to visit
    output.say(f"Serving the book at http://{here}:{port}/ (Ctrl-C stops it)")
    if not to_everyone:
        return
    addresses = network_addresses()
    for address, interface in addresses.items():
        output.say(f"Pupils on your network ({interface}) can type http://{address}:{port}/")
    if not addresses:
        output.say("This computer seems to be on no network, so pupils cannot reach it yet.")


def _build(values: dict[str, dict[str, Any]], out: Path, guests: Sequence[Listed] = ()) -> None:
    from dicebook.publish import site

    with _working() as report:
        notes = site.build(values, out, report, guests)
    output.say("\n".join([*notes, f"Wrote {out / 'html' / 'index.html'}"]))


@contextmanager
def _working() -> Iterator[Callable[[str, int, int], None]]:
    from dicebook.publish.kernels import BuildError

    try:
        with output.progress() as report:
            yield report
    except BuildError as error:
        raise click.ClickException(f"{error}\nAny earlier output is as it was.") from None
