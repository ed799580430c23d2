"""Deal a paper to each student whose list gives none, and find it again by their name.

Without one they would all get the sample, whose answers are in the book. What was dealt is kept
beside the list, in `LIST.papers.csv`, which is itself a list with the columns name, id and paper.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from itertools import count
from pathlib import Path

from dicebook.cli import class_lists
from dicebook.cli.class_lists import Entry
from dicebook.errors import InputError, plain_name, shown
from dicebook.games.kinds import whole
from dicebook.games.listed import COURSEWORK
from dicebook.publish import saving
from dicebook.publish.batch_rows import Person, Row, find
from dicebook.publish.jobs import chapter_of
from dicebook.words import cell_text, plural, some

RECORD = ".papers.csv"

Dealt = list[tuple[Person, str]]  # each with their paper


def are_wanted(notebook: Path, shared: Iterable[str]) -> bool:
    """Only for the coursework, or a copy of it, and not if one paper is set for everyone."""
    return chapter_of(notebook) == COURSEWORK.name and "paper" not in map(plain_name, shared)


class Dealer:
    """`earlier` is what the output folder holds. A latecomer gets none of those papers."""

    def __init__(self, file: Path, entries: list[Entry], earlier: Sequence[Row]) -> None:
        self.record, self.entries = file.with_suffix(RECORD), entries
        self.people = [entry.person for entry in entries]
        self.own = _read(self.record) if self.record.exists() else []
        self.lacking = [entry for entry in entries if "paper" not in entry.values]
        written = [(row.person, row.parameters.get("paper", "")) for row in earlier]
        self.records = [self.own, *self._related(), [each for each in written if each[1]]]

    def deal(self) -> list[str]:
        """Fill in each entry's paper, and return notes."""
        for dealt in self.records:
            for number, place in _find(self.people, dealt).items():
                self.entries[number].values.setdefault("paper", dealt[place][1])
        given = [entry.values.get("paper") for entry in self.entries]
        taken = _numbers([*given, *(paper for dealt in self.records for _, paper in dealt)])
        new = [entry for entry in self.lacking if "paper" not in entry.values]
        for entry, paper in zip(new, (n for n in count(1) if n not in taken), strict=False):
            self._refuse_respelt(entry, paper)
            entry.values["paper"] = str(paper)
        sample = ["Paper 0 is the sample, and its answers are in the book."]
        return sample * (0 in _numbers(given)) + self._notes(new)

    def keep(self) -> None:
        """Those who have left the list stay in the record."""
        if not any(entry.name for entry in self.lacking):
            return
        dealt = self._absent + [(entry.person, entry.values["paper"]) for entry in self.entries]
        rows = [("name", "id", "paper"), *((*person, paper) for person, paper in dealt)]
        text = saving.as_csv(map(cell_text, row) for row in rows)
        try:
            saving.save(self.record, text.encode("utf-8-sig"))
        except InputError as error:
            advice = "It records who has which paper. Move the list, or give it a column of papers."
            raise InputError(f"{error} {advice}") from None

    def _related(self) -> list[Dealt]:
        """This class's records under other names, as when its list is sorted and saved anew."""
        if not self.lacking:
            return []
        others = sorted(set(self.record.parent.glob(f"*{RECORD}")) - {self.record})
        return [
            dealt
            for dealt in map(_read, others)
            if 2 * len(_find(self.people, dealt)) > min(len(self.people), len(dealt))
        ]

    def _refuse_respelt(self, entry: Entry, free: int) -> None:
        """Or the marker would get another paper than the student sat."""
        absent = {person.name: person for person, _ in self._absent if person.name}
        alike = [name for name, person in absent.items() if entry.id and person.id == entry.id]
        if alike := get_close_matches(entry.name, absent, n=1, cutoff=0.75) or alike:
            raise InputError(
                f"Nothing was run, since line {entry.line} has {shown(entry.name)}, and "
                f"{self.record} has {shown(alike[0])} instead. If they are one student, correct "
                f"the name in that file. If not, add the new name to it, with paper {free}."
            )

    @cached_property
    def _absent(self) -> Dealt:
        present = set(_find(self.people, self.own).values())
        return [each for place, each in enumerate(self.own) if place not in present]

    def _notes(self, new: list[Entry]) -> list[str]:
        if not self.lacking:
            return []
        if not self.lacking[0].name:
            return ["The list has no names, so its papers are dealt in the order of its rows."]
        notes = [f"{self.record} records who has which paper. Keep it beside the list."]
        if new and any(self.records):
            papers = [f"{entry.name} gets paper {entry.values['paper']}" for entry in new]
            notes.append(f"Found no paper for {plural(len(new), 'name')}, so {some(papers)}.")
        if new and self._absent:
            notes.append(
                f"The record also has {some([person.name for person, _ in self._absent])}. If one "
                "of those has only changed their name, give the new name the old paper in the "
                "record, and run this again."
            )
        return notes


def _read(record: Path) -> Dealt:
    entries, _ = class_lists.read(record, ["paper"])
    return [(entry.person, entry.values["paper"]) for entry in entries if entry.values]


def _find(people: list[Person], dealt: Dealt) -> dict[int, int]:
    """An id matters only between two of one name, since a list may be numbered afresh."""
    return find(people, [person for person, _ in dealt], any_id=True)


def _numbers(papers: list[str | None]) -> set[int]:
    numbers = set()
    for paper in papers:
        with suppress(ValueError):  # its row is refused later
            numbers.add(whole(paper))
    return numbers
