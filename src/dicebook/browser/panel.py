"""The panel's requests, answered from JSON to JSON.

No request depends on an earlier one: a game in play is a seed and a list of actions, replayed
each time. So the page may stop the worker at any moment and lose nothing.
"""

import json
import sys
from functools import lru_cache
from random import Random
from typing import Any

from dicebook import markup
from dicebook.errors import InputError
from dicebook.exact import slow
from dicebook.games.parameters import Parameters
from dicebook.teach import citation, form, many
from dicebook.teach.handouts import LAYOUT, Handouts
from dicebook.teach.links import rules_query
from dicebook.teach.registry import game_named
from dicebook.teach.treatment import Treatment

Message = dict[str, Any]


def respond(text: str) -> str:
    """The reply to one request; bad input gives `error`, and the `field` to blame."""
    request = json.loads(text)
    try:
        return json.dumps(reply(game_named(request["game"]), request))
    except InputError as error:
        return json.dumps({"error": str(error), "field": error.field})


def tell_progress(share: int) -> None:
    """The worker passes each such line to the page, and `python.js` makes a bar of it."""
    if sys.platform == "emscripten":
        print(f"Working… {share}% done", file=sys.__stderr__, flush=True)


@slow.watched(tell_progress)
def reply(game: Treatment[Any, Any], request: Message) -> Message:
    if request["do"] == "tap":  # it comes first, since the rules may not yet fit together
        with form.labelled():
            return game.buttons(request) if game.buttons else {"html": "", "values": {}}
    rules = form.read(game.rules, request["values"])
    solution = solved(game, rules)
    match request["do"]:
        case "play":
            table = game.table(solution, Random(request["seed"]))
            for action, picked in request["actions"]:
                table.act(action, picked)
            return table.view(request["odds"])._asdict()
        case "many":
            return many.simulate(game, solution, request["seed"], request["odds"])
        case "advise" if game.adviser:
            # The page keeps its taps, and they mean nothing in another box.
            query = rules_query(rules)
            taps = request["taps"] if request.get("rules", query) == query else []
            return game.adviser(solution, taps) | {"rules": query}
        case "handout":
            page = Handouts(game, solution, request["paper"], request["site"]).page(request["kind"])
            return {"layout": LAYOUT.read_text(encoding="utf-8"), "page": json.dumps(page)}
        case _:
            return form.about(rules) | {
                "html": game.panel(solution),
                "opening": game.table(solution, Random(0)).opening()._asdict(),
                "has_buttons": bool(game.buttons),
                "title": game.title(rules),
                "steps": markup.items(game.how_to_play(rules)),
                "command": game.command("run", rules),
                "citations": _citations(game, rules),
            }


def _citations(game: Treatment[Any, Any], rules: Parameters) -> dict[str, str]:
    url = "<address>"  # `share.js` fills it in
    apa, bibtex = citation.cite(game.name, rules.TITLE, rules.spelt(), url)
    if game.file:  # a reader's game is not the book's
        apa, bibtex = citation.cite_method(rules.TITLE, rules.spelt(), url)
    return {"APA": apa, "BibTeX": bibtex}


@lru_cache(maxsize=2)
def solved(game: Treatment[Any, Any], rules: Parameters) -> Any:
    return game.solve(rules)
