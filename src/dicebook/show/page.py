"""Computed prose, in Markdown that reads the same in JupyterLab and on the site."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from numbers import Rational
from typing import Any

import IPython.display
from IPython.core.getipython import get_ipython

from dicebook.errors import InputError
from dicebook.exact.results import Rounded
from dicebook.games.parameters import Parameters
from dicebook.markup import folded
from dicebook.metadata import ANSWERS
from dicebook.words import exact, listing

MAX_DIGITS = 20_000  # in a fraction that is printed on a page


def display(data: Mapping[str, str], metadata: Mapping[str, Any] | None = None) -> None:
    """Show something in a notebook. Plain Python can only print its description."""
    if get_ipython():
        IPython.display.display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
    else:
        print(data.get("text/markdown") or data["text/plain"])


@contextmanager
def briefly() -> Iterator[None]:
    """The reader needs the message, and not a traceback through the package."""
    try:
        yield
    except InputError as error:
        lines = [f"InputError: {error}"]
        vars(error)["_render_traceback_"] = lambda: lines  # IPython looks for this
        raise


def note(key: str, value: Any) -> None:
    """Tell the code that makes the page something. The notebook shows nothing."""
    display({"text/plain": ""}, metadata={key: value})


def record(answers: Mapping[str, Any]) -> None:
    """Note some answers by name, for the CSV of `dicebook run --each`. It shows nothing."""
    note(ANSWERS, [[str(name), *_noted(value)] for name, value in answers.items()])


def _noted(value: Any) -> tuple[str, str]:
    if not isinstance(value, Rational) or isinstance(value, int | Rounded):
        return str(value), ""
    number = Fraction(int(value.numerator), int(value.denominator))
    fits = number.numerator.bit_length() + number.denominator.bit_length() < 3 * MAX_DIGITS
    return f"{float(number):.15g}", exact(number) if fits else ""


def say(text: str) -> None:
    """A paragraph or more of Markdown. Indentation is dropped, so it can be written in a cell."""
    _markdown(flush(text))


def steps(lines: Iterable[str]) -> None:
    _markdown("\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1)))


def result(name: str, text: str) -> None:
    """A result box, holding Markdown. `name`, such as `who-wins`, gives its label and address."""
    _markdown(result_box(name, f"\n\n{flush(text)}\n\n"))


def result_box(name: str, body: str) -> str:
    anchor = f"result-{name}"
    title = (
        f'<p class="db-label"><a href="#{anchor}">Result: {name.replace("-", " ").title()}</a></p>'
    )
    return f'<div class="db-result" id="{anchor}">{title}{body}</div>'


def quick_check(question: str, answer: str) -> None:
    """A question in a box, with its answer folded."""
    body = f"**Quick check.** {flush(question)}\n\n{_folded('Answer', answer, spoiler=True)}"
    _markdown(f'<div class="db-check">\n\n{body}\n\n</div>')


def worked(text: str) -> None:
    """An exercise's solution, folded. Tag its cell `solution`, and the student copy drops it."""
    _markdown(_folded("Solution", text, spoiler=True))


def agree(first: object, second: object) -> None:
    """Stop the build unless two methods gave the same answer."""
    if first != second:
        raise AssertionError(f"Two methods disagree: {first} and {second}.")


def rules_in_force(rules: Parameters) -> None:
    """List the parameters, on a page whose reader has changed any."""
    in_use = rules.spelt()
    changed = [name for name in rules.changed() if name in in_use]
    rows = []
    for name, value in in_use.items():
        remark = " (changed)" if name in changed else ""
        rows.append(f"| `{name}` | {value.replace(',', ', ')}{remark} |")
    if changed:
        table = "\n".join(["| Parameter | Value |", "|---|---|", *rows])
        _markdown(_folded(f"These are house rules, with {listing(changed)} changed", table))


def flush(text: str) -> str:
    text = re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", text)  # keep a hand or a box together
    text = re.sub(r"(?<=\S)\n *(?=\d+[.)]\s)", " ", text)  # or "1." would start a list
    return "\n".join(line.strip() for line in text.strip().splitlines())


def _folded(summary: str, text: str, spoiler: bool = False) -> str:
    return folded(summary, f"\n\n{flush(text)}\n\n", spoiler=spoiler)


def _markdown(text: str) -> None:
    display({"text/markdown": text})
