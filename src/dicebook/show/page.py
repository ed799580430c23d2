"""Computed prose, in Markdown that reads the same in JupyterLab and on the site."""

import ast
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape
from numbers import Rational
from typing import Any

import IPython.display
from IPython.core.getipython import get_ipython

from dicebook.errors import plain_name
from dicebook.games.listed import GAMES
from dicebook.games.parameters import Parameters, flags, share_out
from dicebook.markup import folded
from dicebook.metadata import ANSWERS, CITED_AS, HELD_BACK, LEFT_OUT
from dicebook.teach import citation
from dicebook.teach.links import results_page, rules_query
from dicebook.words import exact, is_short, listing

MAX_DIGITS = 20_000  # in a fraction that is printed on a page


def display(data: Mapping[str, str], metadata: Mapping[str, Any] | None = None) -> None:
    """Show something in a notebook. Plain Python can only print its description."""
    if get_ipython():
        IPython.display.display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
    else:
        print(data.get("text/markdown") or data["text/plain"])


def given(namespace: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """A notebook's parameters, with all that papermill injected, since it only warns of a typo."""
    names = list(names)
    game = GAMES.get(plain_name(namespace.get("game")))  # whose rules may be given by name
    rules = game.rules.names() if game else []
    return _declared(namespace, names) | _injected(namespace, names, rules)


def read(namespace: Mapping[str, Any], *kinds: type[Parameters]) -> list[Any]:
    """Check a notebook's parameters, and share them out among its kinds of parameters."""
    names = [name for kind in kinds for name in kind.names()]
    injected = kinds[0].with_preset(_injected(namespace, names))
    return share_out(_declared(namespace, names) | injected, *kinds)


def _declared(namespace: Mapping[str, Any], names: list[str]) -> dict[str, Any]:
    return {name: namespace[name] for name in names if name in namespace}


def _injected(
    namespace: Mapping[str, Any], names: list[str], also: Iterable[str] = ()
) -> dict[str, Any]:
    """Papermill tells the kernel nothing but a cell of code, so we look in IPython's history.

    That keeps a reader's cells too, even deleted ones. Papermill's comes straight after the
    parameters cell, which is the one that sets the most of them.
    """
    history = [cell for cell in namespace.get("In", []) if cell]
    counts = [len(set(_assigned(cell)).intersection(["preset", *names])) for cell in history]
    latest = max(reversed(range(len(history))), key=counts.__getitem__, default=0)
    cells = [cell for cell in history[latest : latest + 2] if cell.startswith("# Parameters\n")]
    assigned = _assigned(cells[-1]) if cells else []
    if _has_a_reader():  # whose own cell may stand just there, with names that are no typos
        known = set(map(plain_name, ["preset", *names, *also]))
        assigned = [name for name in assigned if plain_name(name) in known]
    return {name: namespace[name] for name in assigned if name in namespace}


def _has_a_reader() -> bool:
    """JupyterLab lets a cell ask for input, and papermill does not."""
    request = getattr(get_ipython(), "parent_header", {})
    return bool(request.get("content", {}).get("allow_stdin"))


def _assigned(cell: str) -> list[str]:
    try:
        statements = ast.parse(cell).body
    except SyntaxError:  # the history keeps a reader's mistakes too
        return []
    return [
        node.id
        for statement in statements
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def leave_out(*tags: str) -> None:
    """Keep the cells with these tags off the page, as having no bearing on the rules in force."""
    display({"text/plain": ""}, metadata={LEFT_OUT: tags})


def record(answers: Mapping[str, Any]) -> None:
    """Note some answers by name, for the CSV of `dicebook run --each`. It shows nothing."""
    noted = [[str(name), *_noted(value)] for name, value in answers.items()]
    display({"text/plain": ""}, metadata={ANSWERS: noted})


def _noted(value: Any) -> tuple[str, str]:
    if not isinstance(value, Rational) or isinstance(value, int):
        return str(value), ""
    number = Fraction(int(value.numerator), int(value.denominator))
    fits = number.numerator.bit_length() + number.denominator.bit_length() < 3 * MAX_DIGITS
    return f"{float(number):.15g}", exact(number) if fits else ""


def say(text: str) -> None:
    """A paragraph or more of Markdown. Indentation is dropped, so it can be written in a cell."""
    _markdown(_flush(text))


def steps(lines: Iterable[str]) -> None:
    _markdown("\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1)))


def result(name: str, text: str) -> None:
    """A result box, holding Markdown. `name`, such as `who-wins`, gives its label and address."""
    _markdown(result_box(name, f"\n\n{_flush(text)}\n\n"))


def answer(name: str, text: str) -> None:
    """A result that is held back, with all that its cell shows after it, until the reader asks."""
    box = result_box(name, f"\n\n{_flush(text)}\n\n")
    display({"text/markdown": box}, metadata={HELD_BACK: f"result-{name}"})


def result_box(name: str, body: str) -> str:
    anchor = f"result-{name}"
    title = (
        f'<p class="db-label"><a href="#{anchor}">Result: {name.replace("-", " ").title()}</a></p>'
    )
    return f'<div class="db-result" id="{anchor}">{title}{body}</div>'


def fold(summary: str, text: str) -> None:
    _markdown(_folded(summary, text))


def exactly(what: str, value: Fraction | float) -> None:
    """Fold away a fraction that was too long for its sentence."""
    if not is_short(value):
        fold(f"{what}, as an exact fraction", long_fraction(value))


def long_fraction(value: Fraction | float) -> str:
    digits = exact(value)
    if len(digits) > MAX_DIGITS:
        digits = f"It has {len(digits) - 1:,} digits, too many for this page."
    return f'<p class="db-fraction">{digits}</p>'


def quick_check(question: str, answer: str) -> None:
    """A question in a box, with its answer folded."""
    body = f"**Quick check.** {_flush(question)}\n\n{_folded('Answer', answer, spoiler=True)}"
    _markdown(f'<div class="db-check">\n\n{body}\n\n</div>')


def solution(text: str) -> None:
    """An exercise's solution. Tag its cell `solution`, and the student copy leaves it out."""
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
        fold(f"These are house rules, with {listing(changed)} changed", table)


def panel_link(game: str, rules: Parameters, words: str) -> str:
    """A link that opens a game's panel on these rules."""
    address = f"{game}.html?{rules_query(rules)}#try-your-own-rules"
    return f'<a href="{escape(address)}">{escape(words)}</a>'


def results_link(game: str, rules: Parameters, words: str) -> str:
    """A link to the page where a class checks its results against these rules."""
    return f'<a href="{escape(results_page(game, rules))}">{escape(words)}</a>'


def cite(notebook: str, title: str, *parameters: Parameters, **more: str) -> None:
    """The citation, and the command that makes this page again. The rules come first."""
    rules = parameters[0].spelt() if parameters else {}
    changed = more | {name: value for p in parameters for name, value in p.changed().items()}
    is_audit = notebook.endswith("-published")
    changed = {} if is_audit else changed  # their rules are fixed
    changed_rules = {name: rule for name, rule in (more | rules).items() if name in changed}
    page = f"notebooks/{notebook}.html"
    if notebook in GAMES and changed_rules:  # so that its panel opens on the rules that are cited
        page += f"?{rules_query(parameters[0])}"
    apa, bibtex = citation.cite(notebook, title, more | rules, citation.address(page))
    blocks = {
        "APA": apa,
        "BibTeX": bibtex,
        "To make this page again": f"dicebook run {notebook}{flags(changed)}",
    }
    text = "\n\n".join(f"**{name}**\n\n```text\n{text}\n```" for name, text in blocks.items())
    cited_as = {"page": page, "title": title, "rules": changed_rules, "quotes": is_audit}
    display({"text/markdown": text}, metadata={CITED_AS: cited_as})


def _flush(text: str) -> str:
    text = re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", text)  # keep a hand or a box together
    text = re.sub(r"(?<=\S)\n *(?=\d+[.)]\s)", " ", text)  # or "1." would start a list
    return "\n".join(line.strip() for line in text.strip().splitlines())


def _folded(summary: str, text: str, spoiler: bool = False) -> str:
    return folded(summary, f"\n\n{_flush(text)}\n\n", spoiler=spoiler)


def _markdown(text: str) -> None:
    display({"text/markdown": text})
