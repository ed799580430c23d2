"""The panel's requests, answered from JSON to JSON.

No request depends on an earlier one: a game in play is a seed and a list of actions, replayed
each time. So the page may stop the worker at any moment and lose nothing.
"""

import json
import sys
from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from random import Random
from typing import Any

from dicebook import markup
from dicebook.errors import InputError
from dicebook.exact import slow
from dicebook.games.listed import Listed, game_named
from dicebook.games.parameters import Parameters
from dicebook.games.solution import Solution
from dicebook.teach import buttons, citation, form, in_words, many, panel
from dicebook.teach.handouts import LAYOUT, Handouts, suffix
from dicebook.teach.links import rules_query
from dicebook.teach.table import table_for
from dicebook.teach.word import docx

Message = dict[str, Any]


def respond(text: str) -> str:
    return answered(text, reply)


def answered(text: str, answer: Callable[[Listed, Message], Message]) -> str:
    """The reply to one request; bad input gives `error`, and the `field` to blame."""
    request = json.loads(text)
    try:
        return json.dumps(answer(game_named(request["game"]), request))
    except InputError as error:
        return json.dumps({"error": str(error), "field": error.field})


def tell_progress(doing: str, share: int | None) -> None:
    """The worker passes each such line to the page, and `python.js` makes a bar of it."""
    if sys.platform == "emscripten":
        done = "" if share is None else f" {share}% done"
        print(f"{doing}…{done}", file=sys.__stderr__, flush=True)


@slow.watched(tell_progress)
def reply(game: Listed, request: Message) -> Message:
    if request["do"] == "tap":  # it comes first, since the rules may not yet fit together
        with form.labelled():
            return buttons.respond(game.kind, request)
    rules = form.read(game.rules, request["values"])
    solution = solved(game, rules)
    match request["do"]:
        case "play":
            table = table_for(solution, Random(request["seed"]))
            for action, picked in request["actions"]:
                table.act(action, picked)
            return table.view(request["odds"])._asdict()
        case "many":
            return many.simulate(solution, request["seed"], request["odds"])
        case "advise":
            # The page keeps its taps, and they mean nothing in another box.
            query = rules_query(rules)
            taps = request["taps"] if request.get("rules", query) == query else []
            return solution.game.own_adviser(taps) | {"rules": query}
        case "handout":
            return _handout(Handouts(game, solution, request["paper"], request["site"]), request)
        case _:
            return form.about(rules) | {
                "html": panel.answer(solution),
                "opening": table_for(solution, Random(0)).opening()._asdict(),
                "has_buttons": game.kind.has_own("board_buttons"),
                "title": rules.title_in_use(),
                "steps": markup.items(in_words.how_to_play(solution)),
                "command": game.command("run", rules),
                "citations": _citations(game, rules),
            }


def _handout(handouts: Handouts, request: Message) -> Message:
    """A Word file is made here. For a PDF, the page's typst is given its layout and its data."""
    document = handouts.document(request["kind"], request["level"])
    wanted = suffix(request["kind"], request["format"])
    reply = {"file": f"{document.file}.{wanted}"}
    if wanted == "docx":
        return reply | {"word": b64encode(docx(document)).decode("ascii")}
    layout = LAYOUT.read_text(encoding="utf-8")
    return reply | {"layout": layout, "page": json.dumps(asdict(document))}


def _citations(game: Listed, rules: Parameters) -> dict[str, str]:
    url = "<address>"  # `share.js` fills it in
    apa, bibtex = citation.cite(game.name, rules.TITLE, rules.spelt(), url)
    if game.file:  # a reader's game is not the book's
        apa, bibtex = citation.cite_method(rules.TITLE, rules.spelt(), url)
    return {"APA": apa, "BibTeX": bibtex}


@lru_cache(maxsize=2)
def solved(game: Listed, rules: Parameters) -> Solution:
    return game.solve(rules)
