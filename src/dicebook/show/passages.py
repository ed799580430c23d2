"""Passages that stand apart from a chapter's text: guesses, examples and what is left out."""

from collections.abc import Mapping
from html import escape

from dicebook.games.parameters import Parameters
from dicebook.metadata import EXAMPLE, LEFT_OUT
from dicebook.show.page import display
from dicebook.words import Number


def guess_a_chance(question: str, chance: Number) -> None:
    """Ask for a guess, on a slider. The next cell gives the answer, with `page.answer`."""
    slider = (
        f'<label><input type="range" min="0" max="100" value="50" aria-label="{escape(question)}">'
        ' <b class="db-guessed">50%</b></label> <button type="button">Check my guess</button>'
    )
    _guess(question, f'<p data-truth="{float(100 * chance):.2f}">{slider}</p>')


def guess_among(question: str, replies: Mapping[str, str]) -> None:
    """Ask for a guess, with a button for each of these choices. Its reply is plain text."""
    buttons = " ".join(
        f'<button type="button" aria-pressed="false" value="{escape(reply)}">{escape(choice)}'
        "</button>"
        for choice, reply in replies.items()
    )
    _guess(question, f'<p role="group" aria-label="{escape(question)}">{buttons}</p>')


def _guess(question: str, controls: str) -> None:
    asked = f"<p><b>{escape(question)}</b></p>"
    # The controls need the page's script, which JupyterLab does not have.
    offered = f'<div class="db-guessing" hidden>{controls}<p role="status"></p></div>'
    display({"text/markdown": f'<div class="db-guess">{asked}{offered}</div>'})


def example(words: str, own: Parameters | None = None, rules: Parameters | None = None) -> None:
    """Open a run of cells tagged `example`, which has rules of its own. `words` say which.

    The page boxes the run, and credits its figures to `own`. If those are the page's `rules`
    after all, it is ordinary text.
    """
    if own is not None and own == rules:
        display({"text/plain": ""}, metadata={EXAMPLE: {}})  # it still ends the run before it
        return
    caution = ", with rules of its own" if rules and rules.changed() else ""
    label = f"<b>Example{caution}:</b> {escape(words)}."
    display(
        {"text/markdown": f'<div class="db-example-label">{label}</div>'},
        metadata={EXAMPLE: {"rules": own.changed() if own else {}, "words": "" if own else words}},
    )


def in_the_book(tag: str, title: str, address: str, why: str) -> None:
    """Leave out the cells with this tag, and say where the book has them, and why they are gone.

    `address` is such as `horsies.html#the-pot`, and `why` ends a sentence: "nobody pays a fee".
    """
    link = f'<a href="{escape(address)}">{escape(title)}</a>'
    note = f"The standard book's section “{link}” is left out here, because {escape(why)}."
    display({"text/plain": ""}, metadata={LEFT_OUT: [tag]})
    display({"text/markdown": f'<div class="db-left-out">\n\n{note}\n\n</div>'})
