"""A panel's form and first answer, made in the build so that they are there before Python loads."""

from collections.abc import Mapping
from typing import Any

from dicebook.browser.panel import reply, solved
from dicebook.classroom.reader.cells import MAX_BYTES
from dicebook.games.listed import GAMES
from dicebook.games.parameters import Parameters
from dicebook.games.views import View
from dicebook.publish.sources import without_notebooks
from dicebook.publish.templates import template
from dicebook.teach import citation, form
from dicebook.teach.document import PAPERS
from dicebook.teach.handouts import KINDS, NO_DRAWING, Handouts
from dicebook.teach.links import rules_query
from dicebook.teach.sheets import LEVELS

Presets = Mapping[tuple[str, str], Parameters]  # by game and name, where an edition has its own


def panel(chapter: str, rules: Mapping[str, Parameters], presets: Presets, runtime: bool) -> str:
    """The panel of a game's chapter, or of the class-results page, which offers every game."""
    if chapter in rules:
        # The general chapter has given its answer already, and the others ask for a guess.
        asks_for_guess = not GAMES[chapter].file and chapter not in without_notebooks()
        return template("panel").render(
            _about(chapter, rules[chapter], presets),
            runtime=runtime,
            place="chapter",
            asks_for_guess=asks_for_guess,
        )
    forms = {
        game: _form(game, rules[game], presets)
        | {"outcomes": outcomes, "records": form.records(solution)}
        for game in rules
        if (outcomes := form.outcomes(solution := solved(GAMES[game], rules[game])))
    }
    titles = {game: rules[game].TITLE for game in forms}
    return template("pool").render(
        game=next(iter(forms)), forms=forms, titles=titles, max_bytes=MAX_BYTES, runtime=runtime
    )


def panel_alone(game: str, rules: Parameters, presets: Presets, runtime: bool) -> str:
    """A whole page with nothing but the panel, for a projector, a phone or a frame."""
    return template("alone").render(
        _about(game, rules, presets),
        name=rules.TITLE,
        runtime=runtime,
        is_ours=not GAMES[game].file,
    )


def own_game() -> str:
    """The blank panels that the scratch pad copies for each game that it runs."""
    box = dict.fromkeys(("label", "value", "numeric", "wide", "unused", "spoiler"), "")
    box |= {"help": " "}
    fields = [box | {"name": "box", "options": []}, box | {"name": "menu", "options": [("", "")]}]
    preset = dict.fromkeys(
        ("name", "title", "heading", "fields", "own", "demonstration", "is_on"), ""
    )
    blank = {"presets": [preset], "fields": fields, "rules": "", "in_force": ""}
    outcomes = [{"name": "", "label": ""}]
    opening = View("", "", "", "", {})
    return template("own").render(
        game="own",
        form=blank,
        forms={"own": blank | {"outcomes": outcomes, "records": []}},
        answer=dict.fromkeys(("title", "rules", "steps", "html"), "") | {"opening": opening},
        standard=form.description(Parameters()),
        buttons="",
        handouts=KINDS,
        papers=list(PAPERS),
        levels=LEVELS,
        site=citation.site_url(),
        max_bytes=MAX_BYTES,
    )


def _about(game: str, rules: Parameters, presets: Presets) -> dict[str, Any]:
    solution = solved(GAMES[game], rules)
    handouts = Handouts(GAMES[game], solution, "a4", site="")
    # Other rules may have what these lack, but none give a board to a game that draws nothing.
    lacking = [kind for kind, why in handouts.lacking.items() if why != NO_DRAWING]
    return {
        "game": game,
        "book": citation.BOOK,
        "site": citation.site_url(),
        "form": _form(game, rules, presets),
        "standard": form.description(type(rules)()),
        "has_board": NO_DRAWING not in handouts.lacking.values(),
        "query": rules_query(rules),
        "answer": reply(GAMES[game], {"do": "solve", "values": rules.changed()}),
        "handouts": [kind for kind in KINDS if kind in (*handouts.kinds, *lacking)],
        "can_check": solution.can_be_checked,
        "papers": list(PAPERS),
        "levels": LEVELS,
        "buttons": reply(GAMES[game], {"do": "tap", "values": rules.changed()})["html"],
        "has_adviser": GAMES[game].kind.has_own("own_adviser"),
    }


def _form(game: str, rules: Parameters, presets: Presets) -> dict[str, Any]:
    return form.layout(rules, {name: own for (of, name), own in presets.items() if of == game})
