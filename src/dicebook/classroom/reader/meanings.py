"""What the user says that the words of a file stand for, as in `--as Renard=fox`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from dicebook.classroom.reader.cells import Rows, letters
from dicebook.classroom.reader.headings import Role, role_of
from dicebook.classroom.reader.marks import looks_counted
from dicebook.classroom.reader.names import SAFE_IN_ANY_SHELL, Names, address_of
from dicebook.classroom.reader.parts import Sheet, Table
from dicebook.errors import InputError, pick, shown
from dicebook.explain.counts import number_in, outcome_named, tidy
from dicebook.games.outcomes import Outcomes

ROLES = {"group": Role.GROUP, "played": Role.PLAYED, "counts": Role.WINS}  # of a row or column
NOTHING = "nothing"  # a word that stands where a winner would, and is no game
MOST_OFFERED = 4  # words, when none is known


class Meanings:
    def __init__(self, pairs: Iterable[str], outcomes: Outcomes, sheets: list[Sheet]) -> None:
        self._sheets = sheets
        self._roles: dict[str, Role] = {}
        self._words: dict[str, str] = {}
        for pair in pairs:
            word, _, meaning = (part.strip() for part in pair.rpartition("="))
            if not (word and meaning):
                example = f"Word={outcomes.names[-1]}"
                raise InputError(
                    f"Give a word and its meaning, as in {example}, not {shown(pair)}."
                )
            meaning = outcome_named(meaning, outcomes) or pick(
                meaning, [*outcomes, *ROLES, NOTHING], "meaning"
            )
            if meaning in ROLES:
                self._roles[word] = ROLES[meaning]
                continue
            word = tidy(self._word(word))
            if self._words.setdefault(word, meaning) != meaning:
                raise InputError(
                    f"{shown(word)} cannot mean both {self._words[word]} and {meaning}."
                )
        self.not_games = {word for word, meaning in self._words.items() if meaning == NOTHING}
        meant = tuple(pair for pair in self._words.items() if pair[1] != NOTHING)
        self.outcomes = replace(outcomes, meant=meant)

    def give_roles(self, tables: list[Table], names: Names) -> None:
        given = {part: role for name, role in self._roles.items() for part in names.parts([name])}
        for part, role in given.items():
            part.role = role
        for table in tables:
            if winners := [key for key in table.keys if key not in given]:
                table.beside += [key for key in table.keys if key in given]
                table.keys = winners

    def name(self, word: str) -> str:
        """The word, if it can be pasted into a command, and otherwise a cell that holds it."""
        if SAFE_IN_ANY_SHELL.fullmatch(word) and not tidy(word).startswith("cell "):
            return word
        return next((address for address, cell in self._cells() if cell == word), word)

    def remarks(self) -> list[str]:
        spoken = self.outcomes.spoken
        return [
            f"Took {shown(word, 40)} to mean {'no game' if meaning == NOTHING else spoken(meaning)}"
            for word, meaning in self._words.items()
        ]

    def _word(self, name: str) -> str:
        if not re.match(r"cell [a-z]+\d", tidy(name)):
            return name
        return next((cell for address, cell in self._cells() if tidy(address) == tidy(name)), name)

    def _cells(self) -> Iterable[tuple[str, str]]:
        for tab, sheet in enumerate(self._sheets, 1):
            for line, row in sheet.rows.items():
                for column, cell in row.items():
                    yield address_of(f"cell {letters(column)}{line}", tab, len(self._sheets)), cell


def unknown_words(rows: Rows, outcomes: Outcomes) -> list[str]:
    """The likeliest to name outcomes: those that repeat, then those above or beside a count."""
    words = {
        (line, column): cell
        for line, row in rows.items()
        for column, cell in row.items()
        if number_in(cell) is None and len(cell) <= 40 and role_of(cell) is Role.UNKNOWN
    }
    repeated = [word for word, times in Counter(words.values()).most_common() if times > 1]
    above = [w for (n, c), w in words.items() if looks_counted(rows.get(n + 1, {}).get(c, ""))]
    beside = [w for (n, c), w in words.items() if looks_counted(rows[n].get(c + 1, ""))]
    # A longer list beside numbers is one of pupils.
    likely = dict.fromkeys(
        [*repeated, *above, *(beside if len(beside) <= len(outcomes) + 1 else ())]
    )
    return [word for word in likely if not outcome_named(word, outcomes)][:MOST_OFFERED]
