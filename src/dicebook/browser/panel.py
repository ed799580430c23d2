"""The panel's requests, answered from JSON to JSON.

No request depends on an earlier one: a game in play is a seed and a list of actions, replayed
each time. So the page may stop the worker at any moment and lose nothing.
"""

import json
from functools import lru_cache
from random import Random
from typing import Any

from dicebook.errors import InputError
from dicebook.explain import citation, form, markup
from dicebook.explain.games import WORDS
from dicebook.explain.links import rules_query
from dicebook.games import GAMES, game_named
from dicebook.games.parameters import Parameters, flags
from dicebook.teach import many
from dicebook.teach.fox_and_numbat import panel as fox_and_numbat
from dicebook.teach.handouts import LAYOUT, Handouts
from dicebook.teach.horsies import panel as horsies
from dicebook.teach.shut_the_box import panel as shut_the_box
from dicebook.teach.table import Panel

Message = dict[str, Any]

# The games that have a panel.
PANELS: dict[str, Panel[Any]] = {
    "fox-and-numbat": fox_and_numbat.PANEL,
    "horsies": horsies.PANEL,
    "shut-the-box": shut_the_box.PANEL,
}


def respond(text: str) -> str:
    """The reply to one request; bad input gives `error`, and the `field` to blame."""
    try:
        return json.dumps(reply(json.loads(text)))
    except InputError as error:
        return json.dumps({"error": str(error), "field": error.field})


def reply(request: Message) -> Message:
    game = game_named(request["game"])
    rules = GAMES[game].rules.read(request["values"])
    panel, solution = PANELS[game], solved(game, rules)
    match request["do"]:
        case "play":
            table = panel.table(solution, Random(request["seed"]))
            for action, picked in request["actions"]:
                table.act(action, picked)
            return table.view(request["odds"])._asdict()
        case "many":
            return many.simulate(panel, solution, request["seed"], request["odds"])
        case "advise" if panel.adviser:
            # The page keeps its taps, and they mean nothing in another box.
            query = rules_query(rules)
            taps = request["taps"] if request.get("rules", query) == query else []
            return panel.adviser(solution, taps) | {"rules": query}
        case "handout":
            page = Handouts(game, solution, request["paper"], request["site"]).page(request["kind"])
            return {"layout": LAYOUT.read_text(encoding="utf-8"), "page": json.dumps(page)}
        case _:
            return form.about(rules) | {
                "html": panel.answer(solution),
                "title": WORDS[game].title(rules),
                "steps": markup.items(WORDS[game].how_to_play(rules)),
                "command": f"dicebook run {game}{flags(rules.changed())}",
                "citations": _citations(game, rules),
            }


def _citations(game: str, rules: Parameters) -> dict[str, str]:
    url = "<address>"  # `share.js` fills it in
    apa, bibtex = citation.cite(game, rules.TITLE, rules.spelt(), url)
    return {"APA": apa, "BibTeX": bibtex}


@lru_cache(maxsize=2)
def solved(game: str, rules: Parameters) -> Any:
    return GAMES[game].solve(rules)
