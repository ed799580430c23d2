"""What `--use`, `--skip` and `--as` say about a file."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, reduce

from dicebook.classroom.counting import Counting
from dicebook.classroom.counts import tidy
from dicebook.classroom.played import NOTE
from dicebook.classroom.proposer.blocks import blocks_in, is_result
from dicebook.classroom.ranges import Range, address
from dicebook.classroom.reader.cells import Sheet, first_cell
from dicebook.classroom.reading import PLAYED, Reading, knowing, word_meant
from dicebook.errors import InputError, shown
from dicebook.games.outcomes import Outcomes

ROLES = ("group", "counts", PLAYED)  # what `--as` may call a row or column
_PLACE = re.compile(r"(?:(?:line|row) (\d+)|column ([a-z]+)|(?:table )?(\w+:\w+))( of tab \d+)?")

Names = Iterable[str]


class Amendments:
    def __init__(
        self, sheets: list[Sheet], of: Outcomes, use: Names = (), skip: Names = (), said: Names = ()
    ) -> None:
        meanings = [word_meant(text, of, ROLES) for text in said]
        self.words = tuple(pair for pair in meanings if pair[1] not in ROLES)
        self.as_saved, self.outcomes = sheets, knowing(self.words, of)
        self.groups, self.counts, self.played = (
            self._parts(word for word, meaning in meanings if meaning == role) for role in ROLES
        )
        self.used, self.skipped = self._parts(use) + self.counts, self._parts(skip)
        self.is_tally = any(first_cell(r).startswith(NOTE) for s in sheets for r in s.rows.values())
        if any(not used.without(skipped) for used in self.used for skipped in self.skipped):
            raise InputError("You asked both to use and to skip one part of the file.")
        self.sheets = list(sheets)  # without what is skipped
        for part in self.skipped:
            rows = {line: dict(row) for line, row in self.sheets[part.tab].rows.items()}
            for _, line, column in part.cells(self.sheets[part.tab]):
                rows[line].pop(column, "")
            self.sheets[part.tab] = replace(
                sheets[part.tab], rows={n: r for n, r in rows.items() if r}
            )

    def counting(self, reading: Reading) -> Counting:
        reading = replace(reading, words=self.words + reading.words)
        return Counting(
            reduce(Reading.without, self.skipped, reading), self.as_saved, self.outcomes
        )

    def _parts(self, names: Names) -> list[Range]:
        return [part for name in names for part in self._named(name)]

    def _named(self, name: str) -> list[Range]:
        sheets, wanted = self.as_saved, tidy(name)
        if found := _PLACE.fullmatch(wanted):
            strip = found[1] or found[2]
            return [Range.read((found[3] or f"{strip}:{strip}") + (found[4] or ""), sheets)]
        tabs = [Range(n) for n, s in enumerate(sheets) if wanted in (tidy(s.name), f"tab {n + 1}")]
        parts = tabs or self._headed.get(wanted, [])
        example = shown(address("line 4", 0, sheets))
        if len({part.top == part.bottom for part in parts}) > 1:
            raise InputError(
                f"{shown(name)} heads both a row and a column. Give an address, such as {example}."
            )
        if not parts:
            near = get_close_matches(wanted[:80], list(self._headed)[:1000], n=1)
            hint = f" Did you mean {shown(near[0])}?" if near else ""
            raise InputError(
                f"No row, column or sheet is called {shown(name)}.{hint} "
                f"Give its heading, or an address such as {example}."
            )
        return parts

    @cached_property
    def _headed(self) -> dict[str, list[Range]]:
        """A title names its table, a header's cell its column, and a label its line."""
        headed, blocks = defaultdict(list), blocks_in(self.as_saved, self.outcomes)
        titled = {(b.tab, line): b.whole for b in blocks for line in b.titles}
        for block in blocks:
            for line, row in block.rows.items():
                for place, (column, text) in enumerate(row.items()):
                    part = block.whole._replace(top=line, bottom=line)
                    if line == block.whole.top < block.whole.bottom:
                        part = block.whole._replace(left=column, right=column)
                    elif place and is_result(text, self.outcomes):
                        continue
                    headed[tidy(text)].append(titled.get((block.tab, line), part))
        return headed
