"""The requests of a page with the scratch pad: to run code, and those of its game's panels.

Each holds the code, so the page may stop the worker at any moment. That code can alter all of
this, and so the page trusts no reply.
"""

import json
from collections.abc import Callable
from typing import Any

from dicebook.browser import cells, chain_tables, class_results, depth, panel, pasted
from dicebook.browser.cells import Message
from dicebook.errors import InputError
from dicebook.exact import slow
from dicebook.exact.chain import Chain
from dicebook.games.listed import Listed, readers
from dicebook.games.solution import Solution
from dicebook.games.source import classes_in, game_in, is_stepped, start_in
from dicebook.teach import form
from dicebook.teach.handouts import Handouts

_latest: dict[str, Listed] = {}  # by its code, so that a roll does not solve it again


@slow.watched(panel.tell_progress)
def respond(text: str) -> str:
    request = json.loads(text)
    with depth.limited(request.get("overflows", 0)):
        if "code" in request:
            return json.dumps(_about_game(request))
        if request["game"]:
            return json.dumps(run(request["cells"][-1]))
        return json.dumps(cells.run(request["cells"]))


def run(code: str) -> Message:
    """What a cell gives, and the `game`'s blank panel if there is one."""
    with cells.watched([code]) as reply:
        value, game = _load(code)
        if isinstance(value, pasted.Pasted):
            reply |= chain_tables.of_pasted(value)
        else:
            reply |= cells.result(value)
        if game:
            # A chain has its tables to show, and they should not wait for the charts.
            answer = None if "tables" in reply else _solve(game, {"values": {}})
            reply["game"] = {
                "name": game.name,
                "title": game.rules.TITLE,
                "form": form.layout(game.rules(), {}),
                "answer": answer,
                "isCode": not isinstance(value, pasted.Pasted),
            }
    return reply


def _load(code: str) -> tuple[object, Listed | None]:
    """The code's value, which for a `step` is its chain, and its game. A matrix is no code."""
    _latest.clear()
    if pasted.is_matrix(code):
        given = pasted.read(code)
        _keep_game_of(given.chain, code, None)
        return given, _latest.get(code)
    names: dict[str, Any] = {"__name__": "__main__"}
    value = cells.execute([code], 0, names)
    if classes_in(names) or (value is None and not is_stepped(names)):
        game = readers(game_in(names, code))  # which says so, if there is no game
        # The last line may be Mine().solve(places=10).
        _latest[code] = game.to(*value.asked) if isinstance(value, Solution) else game
    elif is_stepped(names):
        value = Chain(start_in(names)["START"], names["step"]) if value is None else value
        if isinstance(value, Chain):
            _keep_game_of(value, code, names.get("__doc__"))
    return value, _latest.get(code)


def _keep_game_of(chain: Chain, code: str, rules: str | None) -> None:
    """It takes its answers from this chain, so nothing is solved twice."""
    start, *others = chain.after(0)
    if others:  # a game has one start, and a roll to pick it would count towards its length
        return
    names = {"START": start, "step": lambda state: chain.transitions(state).items()}
    game = readers(game_in(names | {"__doc__": rules}, code))
    solution = game.solve(game.rules())

    def solve(_: object) -> Any:
        vars(solution).setdefault("chain", chain.within_reach())  # by now it has its answers
        return solution

    game.kind.solve = solve  # type: ignore[assignment,method-assign]  # the class was made just now
    _latest[code] = game


def _about_game(request: Message) -> Message:
    code, answer = request["code"], ANSWERS.get(request["do"], panel.reply)
    with cells.watched([code]) as reply:
        if not (game := _latest.get(code) or _load(code)[1]):
            raise InputError("The code gave no game this time. Press Run.")
        reply |= answer(game, request)
    if "line" in reply:  # a panel has room for one message
        reply["error"] += f"\nLine {reply['line']}: {reply['code']}"
    return reply


def _solve(game: Listed, request: Message) -> Message:
    """With what the build works out for one of the book's games."""
    reply = panel.reply(game, request | {"do": "solve"})
    solution = panel.solved(game, game.rules.read(request["values"]))
    handouts = Handouts(game, solution, "a4", site="")
    return reply | {"handouts": handouts.kinds, "can_check": solution.can_be_checked}


ANSWERS: dict[str, Callable[[Listed, Message], Message]] = {
    "solve": _solve,
    "check": class_results.reply_for,
}
