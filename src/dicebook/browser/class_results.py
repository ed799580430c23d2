"""The class-results panel's requests, answered from JSON to JSON.

Each holds the rules and all of the results: counts, `numbers`, or a file with a reading of it.
A reply has at most one of a `report`, a `question` and an `error`. A file has a report only once
its reading is `accepted`.
"""

from base64 import b64decode
from collections import Counter
from functools import lru_cache, partial
from importlib.util import find_spec
from typing import Any

from dicebook.browser.panel import Message, answered, solved, tell_progress
from dicebook.classroom.counts import countable, typed_counts, typed_values
from dicebook.classroom.marked_sheet import marked
from dicebook.classroom.played import KEEP_MINE, first_unlike, notes_in
from dicebook.classroom.reader.files import library_for, sheets_in
from dicebook.classroom.report import report
from dicebook.classroom.results import Group, Results
from dicebook.errors import InputError
from dicebook.exact import slow
from dicebook.games.listed import Listed
from dicebook.teach import form
from dicebook.words import listing, plural

_sheets = lru_cache(maxsize=1)(sheets_in)  # each request holds the same file again


def respond(text: str) -> str:
    return answered(text, reply_for)


@slow.watched(tell_progress)
def reply_for(game: Listed, request: Message) -> Message:
    solution = solved(game, form.read(game.rules, request["values"]))
    # The page follows the rules even when the results are at fault.
    reply = form.about(solution.rules) | {"outcomes": form.outcomes(solution)}
    reply["records"] = form.records(solution)
    read = partial(_from_file, game) if "file" in request else _from_counts
    try:
        outcomes, kind = countable(solution), request.get("record", "")
        reply["records"] = form.records(solution, kind)
        if request.get("numbers", "").strip():
            values = {kind: typed_values(request["numbers"], kind, outcomes)}
            reply["report"] = report(
                game, solution, Results.typed(outcomes, {}, values, request["how"])
            )
        elif results := read(request, solution, reply):
            reply["report"] = report(game, solution, results)
    except InputError as error:
        reply |= {"error": str(error), "field": error.field}
    return reply


def _from_counts(request: Message, solution: Any, reply: Message) -> Results | None:
    """Typed or tallied counts. A link or a tally is `whole`: what it leaves out is 0."""
    outcomes = solution.known_outcomes()
    given = {name: str(count).strip() for name, count in request.get("counts", {}).items()}
    if not any(given.values()):
        return None
    left_out = "0" if request.get("whole") else ""
    counts = {name: given.get(name, left_out) for name in outcomes}
    reply["counts"] = counts
    strays = [name for name in given if name not in counts and given[name] not in ("", "0")]
    if strays:
        these = listing(outcomes.spoken(name) for name in strays)
        text = f"There are results for {these}, and these rules have no such outcome."
        leave = {"words": "Leave those results out", "counts": dict.fromkeys(strays, "")}
        reply["question"] = {
            "text": f"{text} Are they the rules that you played?",
            "answers": [leave],
        }
        return None
    if blanks := [name for name, count in counts.items() if not count]:
        text = f"There is no count yet for {listing(outcomes.spoken(name) for name in blanks)}."
        zeros = {"words": "Each blank is 0", "counts": dict.fromkeys(blanks, "0")}
        reply["question"] = {"text": text, "answers": [zeros]}
        return None
    wins = typed_counts(counts.items(), outcomes)
    summary = f"{plural(sum(wins.values()), 'game')}, as {request['how']}"
    groups = tuple(Group(name, Counter(won)) for name, won in request.get("groups", ()))
    return Results(wins, (), (summary,), groups)


def _from_file(game: Listed, request: Message, solution: Any, reply: Message) -> Results | None:
    data = b64decode(request["file"])
    if not find_spec(library_for(data)):
        reply["missing"] = library_for(data)  # the worker fetches it, and asks again
        return None
    sheets = _sheets(data)
    note = first_unlike(list(notes_in(sheets, game)), solution.rules)
    if note and request.get("kept") != solution.rules.changed():
        answers: list[Message] = [{"words": KEEP_MINE, "kept": solution.rules.changed()}]
        if note.rules:
            answers.insert(0, {"words": "Go by the file's rules", "rules": note.rules.changed()})
        reply["question"] = {"text": note.against(solution.rules), "answers": answers}
        return None
    reply["sheet"], counting = marked(request, sheets, solution.known_outcomes())
    return Results.of(counting) if counting else None
