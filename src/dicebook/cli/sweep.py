"""`sweep`: one row of results for each value of a parameter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

import click

from dicebook.cli import options, output
from dicebook.errors import InputError, pick, plain_name
from dicebook.exact.results import Rounded
from dicebook.games.kinds import expanded, spell
from dicebook.games.listed import Listed
from dicebook.games.parameters import Parameters
from dicebook.games.results import Figure
from dicebook.publish import saving
from dicebook.words import cell_text, exact, listing

MAX_VALUES = 1_000
CHARTS = ("png", "svg", "pdf")

Rows = Mapping[str, Sequence[Figure]]


def _not_options(ctx: click.Context, _: click.Parameter, values: Sequence[str]) -> Sequence[str]:
    """Click would take -1 for an option, so it is told to pass on any that it does not know."""
    for value in values:
        if re.match(r"-[^\d.]", value):
            raise click.NoSuchOption(value.partition("=")[0], ctx=ctx)
    return values


@click.command(cls=options.GameCommand, context_settings={"ignore_unknown_options": True})
@options.game_argument
@click.argument("name")
@click.argument("values", nargs=-1, required=True, callback=_not_options)
@options.parameter_options
@click.option("--csv", "csv_path", type=options.PATH, metavar="FILE", help="Also write a CSV file.")
@click.option(
    "--chart", type=options.PATH, metavar="FILE", help="Also draw a PNG, SVG or PDF chart."
)
def sweep(
    game: Listed,
    name: str,
    values: list[str],
    pairs: options.Pairs,
    files: list[Path],
    preset: str | None,
    csv_path: Path | None,
    chart: Path | None,
) -> None:
    """Solve a GAME for each of the VALUES of NAME, with spaces between. 10..20 is a range."""
    name = pick(name, game.rules.names(), "parameter")
    given = options.gathered(game, files, pairs, preset)
    given.pop(name, None)  # so that the swept value comes last, and wins
    all_rules = [game.rules.read(given | {name: value}) for value in _expanded(values)]
    in_force = {spell(rules.in_force()[name]) for rules in all_rules}
    if len(in_force) == 1 and len(set(all_rules)) > 1:
        raise InputError(
            f"Another parameter that you gave replaces {name}, so nothing would change."
        )
    never_used = set.intersection(*(set(map(plain_name, rules.unused())) for rules in all_rules))
    for rules in all_rules:
        rules.warn_of_unused(key for key in (*given, name) if plain_name(key) in never_used)
    chart_kind = pick(chart.suffix[1:], CHARTS, "kind of chart file") if chart else ""
    _check_outputs([path for path in (csv_path, chart) if path], files)
    rows = _solve_and_print(game, name, all_rules)
    if csv_path:
        _save(csv_path, _as_csv(name, rows))
    if chart:
        from dicebook.show.sweeps import sweep_chart

        _save(chart, sweep_chart(name, rows, chart_kind))


def _check_outputs(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    """Refuse now what would fail after a long wait."""
    paths = [path.resolve() for path in (*outputs, *set(inputs))]
    if len(set(paths)) < len(paths):
        raise InputError("One file is named twice. Give --csv, --chart and -f a file each.")
    for path in outputs:
        saving.check_writable(path)


def _solve_and_print(game: Listed, name: str, all_rules: Sequence[Parameters]) -> Rows:
    """A sweep that is stopped still prints the rows that it finished."""
    rows: dict[str, list[Figure]] = {}
    remarks: dict[str, list[str]] = defaultdict(list)  # with the rows that each is about
    relevant: set[str] = set()  # the results that matter in at least one row
    try:
        with output.progress() as report:
            for done, rules in enumerate(all_rules):
                report("Solving", done, len(all_rules))
                solution = game.solve(rules)
                relevant |= {result.name for result in solution.results()} - set(solution.moot())
                rows[spell(getattr(rules, name))] = solution.figures()
                remarks[solution.rounding()].append(spell(getattr(rules, name)))
    except BaseException:
        if rows:
            _print(name, rows, relevant)
            finished = f"{len(rows):,} of {len(all_rules):,}"
            output.say(f"Finished {finished} rows. No file was written.", err=True)
        raise
    _print(name, rows, relevant)
    for remark in filter(None, remarks):
        output.say(remark if len(remarks) == 1 else f"{name} {listing(remarks[remark])}: {remark}")
    return rows


def _expanded(values: Iterable[str]) -> list[str]:
    every = [number for value in values for number in expanded(value)]
    if len(every) > MAX_VALUES:
        raise InputError(f"A sweep may have at most {MAX_VALUES:,} values.")
    return every


def _columns(rows: Rows) -> list[str]:
    """Every column that any row has: the horses and the seats can change along a sweep."""
    figures = {figure.column: figure for row in rows.values() for figure in row}
    results = list(dict.fromkeys(figure.result for figure in figures.values()))

    def place(column: str) -> tuple[int, int]:
        key = str(figures[column].key)
        number = int(key) if key.removeprefix("-").isdecimal() else 0
        return results.index(figures[column].result), number

    return sorted(figures, key=place)


def _heading(name: str, columns: Sequence[str]) -> str:
    """A parameter may share a result's name: `fox` is a square, and also a chance."""
    return f"{name}_parameter" if name in columns else name


def _print(name: str, rows: Rows, relevant: set[str]) -> None:
    rows = {
        value: [figure for figure in row if figure.result.name in relevant]
        for value, row in rows.items()
    }
    columns = _columns(rows)
    lines = []
    for value, row in rows.items():
        cells = {figure.column: output.rounded(figure) for figure in row}
        lines.append([value, *(cells.get(column, "") for column in columns)])
    output.print_table([_heading(name, columns), *columns], lines)


def _as_csv(name: str, rows: Rows) -> bytes:
    """Decimals for a spreadsheet to use, then the exact fractions."""
    columns = _columns(rows)
    swept = _heading(name, columns)
    headings = [swept, *columns, *(f"{column}_exact" for column in columns)]
    lines = [headings]
    for value, row in rows.items():
        cells = {swept: cell_text(value)} | {f.column: f"{float(f.value):.15g}" for f in row}
        exactly = (f for f in row if not isinstance(f.value, Decimal | Rounded))
        cells |= {f"{f.column}_exact": cell_text(exact(f.value)) for f in exactly}
        lines.append([cells.get(heading, "") for heading in headings])
    return saving.as_csv(lines).encode("utf-8")


def _save(path: Path, content: bytes) -> None:
    from dicebook.publish.delivery import deliver

    real, notes = path.resolve(), []
    if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
        with saving.writing(path):
            path.write_bytes(content)
    else:
        notes = deliver({real.name: content}, real.parent, "sweep-files", [real.name], insist=True)
    output.say("\n".join([*notes, f"Wrote {path}"]), err=True)
