"""Prose that quotes a game's own words. It is escaped HTML, so that none of them becomes markup."""

from fractions import Fraction
from html import escape

from dicebook.exact.results import Rounded
from dicebook.markup import folded
from dicebook.metadata import HEADING, NO_MATHS
from dicebook.show import page
from dicebook.words import exact, is_short


def html(markup: str, text: str, **metadata: object) -> None:
    """`text` is for where HTML cannot be shown."""
    page.display(
        {"text/html": f'<div class="{NO_MATHS}">{markup}</div>', "text/plain": text}, metadata
    )


def heading(text: str, level: int = 2) -> None:
    """The page makes a real heading of it, with an address and a line in the contents."""
    if text:
        html(f"<h{level}>{escape(text)}</h{level}>", text, **{HEADING: [level, text]})


def say(*sentences: str) -> None:
    """One paragraph."""
    if text := " ".join(filter(None, sentences)):
        html(f"<p>{escape(text)}</p>", text)


def items(lines: list[str]) -> None:
    listed = "".join(f"<li>{escape(line)}</li>" for line in lines)
    html(f"<ul>{listed}</ul>", "\n".join(lines))


def result(name: str, text: str) -> None:
    html(page.result_box(name, f"<p>{escape(text)}</p>"), text)


def exactly(what: str, value: Fraction | float) -> None:
    """Fold away a fraction that was too long for its sentence."""
    if not (is_short(value) or isinstance(value, Rounded)):
        summary, digits = f"{what}, as an exact fraction", exact(value)
        if len(digits) > page.MAX_DIGITS:
            digits = f"It has {len(digits) - 1:,} digits, too many for this page."
        html(folded(summary, f'<p class="db-fraction">{digits}</p>'), summary)
