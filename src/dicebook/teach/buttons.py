"""A game's board buttons, as HTML, and what a tap on one does.

The rules need not fit together here, since a board that is half drawn often cannot be played.
"""

import re
from collections.abc import Mapping
from html import escape
from typing import Any

from dicebook import markup, svg
from dicebook.games.buttons import Box, Button, Buttons
from dicebook.games.game import Game
from dicebook.games.mistakes import gave
from dicebook.games.parameters import named, refusing
from dicebook.teach import form
from dicebook.teach.boards import as_markup, drawn


def respond(kind: type[Game], request: Mapping[str, Any]) -> dict[str, Any]:
    """The buttons after any `tap`, the `values` that it gives the form, and what is `picked`."""
    values, picked = dict(request["values"]), request.get("picked")
    game, changes = _unchecked(kind, values), {}
    if request.get("tap"):
        *place, text = request["tap"]
        control = _at(_groups(game, picked), *place)
        changes = dict(control.changes(text) if isinstance(control, Box) else control.changes or {})
        game = _unchecked(kind, values | changes)
        picked = control.picks if isinstance(control, Button) else None
    html = ""
    for number, group in enumerate(_groups(game, picked)):
        drawing = _group(game, number, group)
        html += f'<div class="db-spoiler">{drawing}</div>' if group.spoiler else drawing
    return {
        "html": html,
        "values": {name: text for name, text in form.typed(game.rules).items() if name in changes},
        "picked": picked,
    }


def _unchecked(kind: type[Game], values: Mapping[str, Any]) -> Game:
    """A game whose parameters are each allowed, but may not fit together."""
    rules = object.__new__(kind.Rules)
    given = named(rules.with_preset(values), rules.names())
    vars(rules).update({p.name: p.read(given.get(p.name, p.default)) for p in rules.described()})
    return kind.played_by(rules)


def _groups(game: Game, picked: int | str | None) -> list[Buttons]:
    with refusing(game.rules, game.board_buttons, picked):
        groups = list(game.board_buttons(picked))
    if not all(isinstance(group, Buttons) for group in groups):
        raise gave("something other than a list of Buttons", game.board_buttons, picked)
    return groups


def _at(groups: list[Buttons], group: int, row: int, column: int) -> Button | Box:
    try:
        return groups[group].rows[row][column]
    except IndexError:  # an earlier tap, not yet drawn, has taken it away
        return Button("")


def _group(game: Game, number: int, group: Buttons) -> str:
    words = markup.paragraph(group.text) if group.text else ""
    is_grid = len(group.rows) > 1 or bool(group.picture)
    columns = max(map(len, group.rows), default=0)
    cells = "".join(
        _control(row[x], f"[{number}, {y}, {x}]") if x < len(row) else "<span></span>"
        for y, row in enumerate(group.rows)
        for x in range(columns)
    )
    if not is_grid:
        return words + (cells and f'<div class="db-buttons">{cells}</div>')
    if group.picture:
        cells = as_markup(game, drawn(group.picture, "", game.board_buttons)) + cells
    return (
        f'{words}<div class="db-taps"><div class="db-grid{" db-over" * bool(group.picture)}" '
        f'style="--columns:{columns}">{cells}</div></div>'
    )


def _control(control: Button | Box, place: str) -> str:
    label = escape(str(control.label))
    if isinstance(control, Box):
        box = f'<input type="text" value="{escape(control.text)}" data-tap="{place}">'
        return f'<label class="db-field">{label}{box}</label>'
    look = ""
    if re.fullmatch("#[0-9a-fA-F]{6}", control.colour):
        ink = svg.ink_on(control.colour)
        look = f' class="db-coloured" style="background:{control.colour};color:{ink}"'
    if control.changes is None and control.picks is None:
        return f"<span{look}>{label}</span>"
    name = f' aria-label="{escape(control.name)}"' if control.name else ""
    return f'<button type="button" data-tap="{place}"{look}{name}>{label}</button>'
