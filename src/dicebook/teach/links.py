"""Addresses that open a page of the book on given rules."""

from urllib.parse import urlencode

from dicebook.games.kinds import abridged
from dicebook.games.lessons import Links
from dicebook.games.listed import Listed
from dicebook.games.parameters import Parameters


def rules_query(rules: Parameters) -> str:
    """A page may open on an edition's own rules, so the query starts from a preset."""
    preset = rules.preset()
    changed = {name: abridged(value) for name, value in rules.changed().items()}
    values = {"preset": preset} if preset else {"preset": "standard", **changed}
    return urlencode(values, safe=",")


def results_page(game: str, rules: Parameters) -> str:
    """Where a class checks its results, from the folder of notebooks."""
    return f"class-results.html?game={game}&{rules_query(rules)}"


def panel_page(game: str, rules: Parameters, **view: str) -> str:
    """The game's panel on a page of its own, from the top of the site."""
    return f"panels/{game}.html?{rules_query(rules)}&{urlencode(view)}".rstrip("&")


def lesson_links(listed: Listed, rules: Parameters) -> Links:
    if not listed.has_pages:
        return Links()
    game = listed.name
    check = f"notebooks/{results_page(game, rules)}"
    return Links(
        chapter=f"notebooks/{game}.html",
        check=check,
        tally=f"{check}&way=tally&odds=hidden",
        panel=panel_page(game, rules),
        teach=panel_page(game, rules, show="handouts", odds="hidden"),
        projector=panel_page(game, rules, show="play"),
        projector_unspoilt=panel_page(game, rules, show="play", odds="hidden"),
    )
