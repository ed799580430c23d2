"""How to cite a described game's chapter, and how to make it again."""

from html import escape

from dicebook.chapters.pages import PAGES
from dicebook.games.listed import GAMES
from dicebook.games.parameters import Simulation, flags, quoted
from dicebook.games.solution import Solution
from dicebook.show import page
from dicebook.show.parts import plain
from dicebook.show.parts.given import run_as
from dicebook.teach import citation
from dicebook.words import slug


def cite(solution: Solution, games: int = Simulation.games, seed: int = Simulation.seed) -> None:
    """The citation, in APA and BibTeX, and the command that makes the page again.

    A game that the book does not list is not credited to it. The book is cited for the method.
    """
    rules, settings = solution.rules, Simulation(games, seed)
    if chapter := next((name for name, kind in PAGES.items() if kind is type(rules)), ""):
        page.cite(chapter, rules.TITLE, rules)
        return
    listed = (name for name, game in GAMES.items() if game.rules is type(rules))
    name = next(listed, run_as() or f"{slug(rules.TITLE)}.ipynb")
    if name in GAMES:
        page.cite(name, rules.TITLE, rules, GAMES[name].settings(games, seed))
        return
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
