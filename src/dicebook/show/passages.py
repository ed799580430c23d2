"""Passages that stand apart from a chapter's text: guesses, examples, and words for one copy."""

from collections.abc import Mapping
from html import escape
from typing import Any

from dicebook.games.parameters import Parameters
from dicebook.metadata import EXAMPLE, FOR_STUDENTS, HELD_BACK, ON_THE_SITE
from dicebook.show.page import display, flush, note, result_box
from dicebook.teach.links import results_page, rules_query
from dicebook.words import Number


def guess(
    question: str,
    truth: Number | Mapping[str, str],
    name: str,
    answer: str,
    *,
    is_chance: bool = True,
) -> None:
    """Ask for a guess at a number. The `answer` is a result, held back until the reader has tried.

    A chance is guessed on a slider, and any other number from a few choices. To offer choices of
    your own, give a dict of them as the `truth`, each with its reply.
    """
    asked = escape(question)
    if is_chance and not isinstance(truth, Mapping):
        controls = (
            f'<p data-truth="{float(100 * truth):.2f}"><label><input type="range" min="0" '
            f'max="100" value="50" aria-label="{asked}"> <b class="db-guessed">50%</b></label> '
            '<button type="button">Check my guess</button></p>'
        )
    else:
        buttons = " ".join(
            f'<button type="button" aria-pressed="false" value="{escape(reply)}">{escape(choice)}'
            "</button>"
            for choice, reply in (truth if isinstance(truth, Mapping) else _near(truth)).items()
        )
        controls = f'<p role="group" aria-label="{asked}">{buttons}</p>'
    # The controls need the page's script, which JupyterLab does not have.
    offered = f'<div class="db-guessing" hidden>{controls}<p role="status"></p></div>'
    display({"text/markdown": f'<div class="db-guess"><p><b>{asked}</b></p>{offered}</div>'})
    # All that the cell shows after this is held back too.
    box = result_box(name, f"\n\n{flush(answer)}\n\n")
    display({"text/markdown": box}, metadata={HELD_BACK: f"result-{name}"})


def _near(truth: Number) -> dict[str, str]:
    """Round numbers, or the right one would stand out."""
    step = 5 * 10 ** (len(str(round(truth))) - 2) if truth >= 10 else 1
    choices = sorted({step * max(1, round(truth * n / 3 / step)) for n in (1, 2, 3, 5)})
    nearest = min(choices, key=lambda choice: abs(choice - truth))
    replies = {-1: "That is too low.", 0: "Yes, that is the nearest.", 1: "That is too high."}
    return {f"{n:,}": replies[(n > nearest) - (n < nearest)] for n in choices}


def example(words: str, solution: Any = None, own: Any = None) -> None:
    """Open a run of cells tagged `example`, which is about its `own` game or the standard one.

    The page boxes the run under these words, unless that is the game of its `solution` too. Either
    may be given by its rules. With neither, the example is about something else altogether.
    """
    rules, own = (getattr(each, "rules", each) for each in (solution, own))
    if rules and not own:
        own = type(rules)()
    if own and own == rules:
        note(EXAMPLE, {})  # it still ends the run before it
        return
    caution = ", with rules of its own" if rules and rules.changed() else ""
    label = f"<b>Example{caution}:</b> {escape(words)}."
    about = {"rules": own.changed() if own else {}, "words": "" if own else words}
    display(
        {"text/markdown": f'<div class="db-example-label">{label}</div>'},
        metadata={EXAMPLE: about | {"is_beside_house_rules": bool(caution)}},
    )


def panel_link(game: str, rules: Parameters, words: str) -> str:
    """A link that opens a game's panel on these rules."""
    address = f"{game}.html?{rules_query(rules)}#try-your-own-rules"
    return f'<a href="{escape(address)}">{escape(words)}</a>'


def results_link(game: str, rules: Parameters, words: str) -> str:
    """A link to the page where a class checks its results against these rules."""
    return f'<a href="{escape(results_page(game, rules))}">{escape(words)}</a>'


def on_the_site(text: str) -> None:
    """Markdown about the site's own controls, which a notebook and a rerun's page both lack."""
    note(ON_THE_SITE, flush(text))


def for_students(text: str) -> None:
    """Markdown that only the student copy has, such as its task. It may open with a heading."""
    note(FOR_STUDENTS, flush(text))
