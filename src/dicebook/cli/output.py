"""Printing: tables, JSON and progress."""

import codecs
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from decimal import Decimal
from fractions import Fraction
from typing import Any, TextIO

import click
from anyascii import anyascii
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Table

from dicebook.exact import slow
from dicebook.games.parameters import Parameters
from dicebook.games.results import Figure
from dicebook.words import decimal, exact, is_short, percent, rules_in_words

WIDTH = 88  # of a paragraph


def say(text: str = "", *, err: bool = False) -> None:
    """Print a line. All that the commands print comes through here."""
    stream = sys.stderr if err else sys.stdout
    # Left to choose the stream, click would write UTF-8 to one that asks for ASCII.
    click.echo(_readable(text, stream), file=stream)


def _readable(text: str, stream: TextIO) -> str:
    """Plain spellings for what the encoding lacks, as when Windows prints to a file."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    # 10¹⁴ is always written 10^14, or its plain spelling would be 1014.
    text = re.sub("(?<=10)[⁻⁰¹²³⁴-⁹]+", lambda power: f"^{anyascii(power[0])}", text)
    return text.encode(encoding, "anyascii").decode(encoding)


def _stand_in(error: Any) -> tuple[str, int]:
    return anyascii(error.object[error.start : error.end]), error.end


codecs.register_error("anyascii", _stand_in)


def aside() -> AbstractContextManager[object]:
    """What a reader's game prints goes to standard error, so that it cannot spoil JSON."""
    return redirect_stdout(sys.stderr)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A wide table runs on rather than lose a digit."""

    def cells(row: Sequence[str]) -> list[str]:
        return [_readable(cell, sys.stdout) for cell in row]  # now, since widths may change

    table = Table(*cells(headings), box=None, pad_edge=False, show_header=any(headings))
    for row in rows:
        table.add_row(*cells(row))
    console = Console(width=100_000, markup=False, highlight=False, emoji=False)
    with console.capture() as capture:
        console.print(table)
    say("\n".join(line.rstrip() for line in capture.get().splitlines()))


def print_columns(columns: Mapping[str, Sequence[str]]) -> None:
    print_table(list(columns), list(zip(*columns.values(), strict=True)))


def print_rules(game: str, rules: Parameters) -> None:
    say(f"{game}, with {rules_in_words(rules.changed())}\n")


def print_json(
    game: str, rules: Parameters, results: dict[str, Any], places: int | None = None
) -> None:
    document: dict[str, Any] = {"game": game, "parameters": rules.in_force(), "results": results}
    document |= {} if places is None else {"places": places}
    # JSON's own escapes are exact in every encoding, so it needs no stand-ins.
    say(json.dumps(document, default=exact, indent=2, allow_nan=False, ensure_ascii=True))


def rounded(figure: Figure) -> str:
    if isinstance(figure.value, int):
        return f"{figure.value:,}"
    return percent(figure.value) if figure.result.chance else decimal(figure.value)


def fraction(value: Fraction | float) -> str:
    """The exact value, if it is short and says more than the decimal; or all its proved places."""
    if isinstance(value, Decimal):
        return exact(value)
    if isinstance(value, Fraction) and value.denominator > 1 and is_short(value):
        return exact(value)
    return ""


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Bars on a terminal, and elsewhere a line as each part finishes; always on standard error."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
    live = sys.stderr.isatty()
    tasks: dict[str, TaskID] = {}
    with Progress(*columns, console=Console(stderr=True), disable=not live, transient=True) as bars:

        def report(name: str, done: int, total: int) -> None:
            if name not in tasks:
                tasks[name] = bars.add_task(_readable(name, sys.stderr))
            bars.update(tasks[name], completed=done, total=total)
            if done == total and not live:
                say(f"Finished {name}", err=True)

        def solving(doing: str, share: int | None) -> None:
            bars.update(solver, description=doing, completed=share or 0, visible=True)

        solver = bars.add_task("", visible=False)  # until there is enough work to tell of
        with slow.watched(solving):
            yield report
