"""The rules that a tally's CSV, or a blank sheet, says that its games were played by."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl

from dicebook.classroom.ranges import address
from dicebook.classroom.reader.cells import Sheet, first_cell
from dicebook.errors import InputError, shown
from dicebook.games.declared import Parameter
from dicebook.games.kinds import OneOf
from dicebook.games.listed import GAMES, Listed
from dicebook.games.parameters import Parameters
from dicebook.teach.form import description
from dicebook.words import upper_first

NOTE = "Note: played by "  # as `pool/csv.js` writes it
_NOTE = re.compile(rf"(?s){NOTE}(.*?)(?: \[(game=\S*)\])?")
# What 0.3.0 wrote for a value that now has no label.
OLD_WORDS = "Dice: two dice, and a double 1 loses everything", "Dice: 2d6"
KEEP_MINE = "We played by the rules chosen here"


class Note(NamedTuple):
    address: str
    words: str
    rules: Parameters | None  # if they are rules of this game

    def is_among(self, skipped: list[str]) -> bool:
        names = {name.lower().replace("row ", "line ") for name in skipped}
        return self.address in names or f"{NOTE}{self.words}".lower() in names

    def against(self, rules: Parameters) -> str:
        said = self.words if self.rules else f"{shown(self.words, 200)}, perhaps of another game"
        return (
            f"{upper_first(self.address)} says that these games were played by {said}. "
            f"They are about to be tested against {description(rules)}."
        )


def notes_in(sheets: list[Sheet], game: Listed) -> Iterator[Note]:
    for tab, sheet in enumerate(sheets):
        for line, row in sheet.rows.items():
            if found := _NOTE.fullmatch(first_cell(row)):
                rules = _linked(found[2], game) if found[2] else _described(found[1], game.rules)
                yield Note(address(f"line {line}", tab, sheets), found[1], rules)


def first_unlike(notes: list[Note], rules: Parameters) -> Note | None:
    words = description(rules)
    return next((n for n in notes if not n.rules or description(n.rules) != words), None)


def _linked(query: str, game: Listed) -> Parameters | None:
    values = dict(parse_qsl(query, keep_blank_values=True))
    name = values.pop("game", "")
    with suppress(InputError):
        if name == game.name or (game.file and name not in GAMES):  # a reader's file may be renamed
            return game.rules.read(values)
    return None


def _described(words: str, kind: type[Parameters]) -> Parameters | None:
    """Up to version 0.3.0 a note had only words: this is the reverse of `description`."""
    words = words.replace(*OLD_WORDS)
    by_label = {p.label: p for p in kind.described()}
    labels = "|".join(map(re.escape, by_label))
    listed = words.removeprefix("changed rules (").removesuffix(")")
    _, *pieces = re.split(rf"(?:^|; )({labels}): ", listed)
    pairs = zip(map(by_label.__getitem__, pieces[::2]), pieces[1::2], strict=True)
    changed = {parameter.name: _value(text, parameter) for parameter, text in pairs}
    for values in (changed, *(preset.values for preset in kind.named_presets.values())):
        with suppress(InputError):
            if description(rules := kind.read(values)) == words:
                return rules
    return None


def _value(text: str, parameter: Parameter) -> str:
    options = parameter.kind.options if isinstance(parameter.kind, OneOf) else {}
    for option, label in options.items():
        if re.fullmatch(".*".join(map(re.escape, re.split(r"\{\w+\}", label))), text):
            return option
    return text
