"""Addresses that open a page of the book on given rules."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from dicebook.games.kinds import abridged
from dicebook.games.listed import GAMES, Listed
from dicebook.games.parameters import Parameters


def rules_query(rules: Parameters) -> str:
    """A page may open on an edition's own rules, so the query starts from a preset."""
    preset = rules.preset()
    return _query(preset, {}) if preset else _query("standard", rules.changed())


def cited_page(notebook: str, changed: Mapping[str, str]) -> str:
    """The page that shows these rules and no others. Only a game has one for changed rules."""
    if not changed:
        return f"notebooks/{notebook}.html"
    panel = f"panels/{notebook}.html?{_query('standard', changed)}&show=answer"
    return panel if notebook in GAMES else ""


def results_page(game: str, rules: Parameters) -> str:
    """Where a class checks its results, from the folder of notebooks."""
    return f"class-results.html?game={game}&{rules_query(rules)}"


def panel_page(game: str, rules: Parameters, **view: str) -> str:
    """The game's panel on a page of its own, from the top of the site."""
    return f"panels/{game}.html?{rules_query(rules)}&{urlencode(view)}".rstrip("&")


def lesson_link(listed: Listed, rules: Parameters, page: str) -> str:
    """The address for a lesson's `link`. A game that is not in the book has no pages."""
    if not listed.has_pages:
        return ""
    game = listed.name
    check = f"notebooks/{results_page(game, rules)}"
    pages = {
        "chapter": f"notebooks/{game}.html",
        "check": check,
        "tally": f"{check}&way=tally&odds=hidden",
        "panel": panel_page(game, rules),
        "teach": panel_page(game, rules, show="handouts", odds="hidden"),
        "projector": panel_page(game, rules, show="play"),
        "projector_unspoilt": panel_page(game, rules, show="play", odds="hidden"),
    }
    name = re.split("[&#]", page)[0]
    address, changes = pages.get(name, name), page.removeprefix(name)
    for changed in re.findall(r"&\w+=", changes):
        address = re.sub(f"{changed}[^&]*", "", address)
    return address + changes


def _query(preset: str, changed: Mapping[str, str]) -> str:
    values = {name: abridged(value) for name, value in changed.items()}
    return urlencode({"preset": preset, **values}, safe=",")
