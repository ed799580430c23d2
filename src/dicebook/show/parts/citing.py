"""How to cite a described game's chapter, and how to make it again."""

from html import escape

from dicebook.games.listed import COURSEWORK, GAMES
from dicebook.games.parameters import Parameters, Simulation, flags, quoted
from dicebook.games.solution import Solution
from dicebook.metadata import CITED_AS
from dicebook.show import page
from dicebook.show.parts import plain
from dicebook.show.parts.given import run_as
from dicebook.teach import citation
from dicebook.teach.links import cited_page
from dicebook.words import slug


def cite(
    solution: Solution, games: int = Simulation.games, seed: int = Simulation.seed, **more: int
) -> None:
    """The citation, in APA and BibTeX, and the command that makes the page again.

    A game that the book does not list is not credited to it. The book is cited for the method.
    """
    rules = solution.rules
    for game in (*GAMES.values(), COURSEWORK):
        if game.rules is type(rules):
            cite_page(game.name, rules.TITLE, rules, game.settings(games, seed, **more))
            return
    name, settings = run_as() or f"{slug(rules.TITLE)}.ipynb", Simulation(games, seed)
    plain.say(
        "The game and its code belong to their author, and the book's licence does not cover them.",
        "If you cite this page, add the author's name. Cite the book for the method.",
    )
    apa, bibtex = citation.cite_method(rules.TITLE, rules.spelt())
    file = quoted(f"./{name}" if name.startswith("-") else name)
    command = f"dicebook run {file}{flags(rules.changed() | settings.changed())}"
    again = "To make this page again, in the folder of its source"
    for label, text in (("APA", apa), ("BibTeX", bibtex), (again, command)):
        block = f'<div class="highlight"><pre>{escape(text)}</pre></div>'
        plain.html(f"<p><b>{label}</b></p>{block}", text)
    cited_as = {"notebook": "", "title": rules.TITLE, "rules": rules.spelt(), "quotes": False}
    page.note(CITED_AS, cited_as)


def cite_page(notebook: str, title: str, *parameters: Parameters, **more: str) -> None:
    """For one of the book's own pages, which need not be about one game. The rules come first."""
    rules = parameters[0].spelt() if parameters else {}
    changed = more | {name: value for p in parameters for name, value in p.changed().items()}
    is_audit = notebook.endswith("-published")
    changed = {} if is_audit else changed  # their rules are fixed
    changed_rules = {name: rule for name, rule in (more | rules).items() if name in changed}
    address = citation.address(cited_page(notebook, changed_rules))
    apa, bibtex = citation.cite(notebook, title, more | rules, address)
    blocks = {
        "APA": apa,
        "BibTeX": bibtex,
        "To make this page again": f"dicebook run {notebook}{flags(changed)}",
    }
    text = "\n\n".join(f"**{name}**\n\n```text\n{text}\n```" for name, text in blocks.items())
    cited_as = {"notebook": notebook, "title": title, "rules": changed_rules, "quotes": is_audit}
    page.display({"text/markdown": text}, metadata={CITED_AS: cited_as})
