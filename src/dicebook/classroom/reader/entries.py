"""In a table of counts, the strips that cross the counts: outcomes, their totals, and the rest."""

import re
from collections import Counter

from dicebook.classroom.reader.headers import is_misspelt, outcomes_headed
from dicebook.classroom.reader.headings import Role, is_not_results
from dicebook.classroom.reader.ledger import Choice, Fate, Ledger
from dicebook.classroom.reader.marks import is_serial
from dicebook.classroom.reader.parts import Strip, Table, listed
from dicebook.classroom.reader.strays import is_labelled_out, is_note
from dicebook.errors import InputError
from dicebook.explain.counts import known_outcome, number_in, tidy

_WEIGHTS = r"^freq|(how many|number of) (pairs|groups|teams)"  # each row may stand for several


class Entries:
    def __init__(self, table: Table, ledger: Ledger) -> None:
        self.table, self.ledger, self.key = table, ledger, table.keys[0]
        self.named: dict[Strip, str] = {}  # each with its outcome
        self.totals: list[Strip] = []  # of all the outcomes
        self.restated: dict[Strip, str] = {}  # each the total of one outcome
        self.others: list[Strip] = []
        outcomes, seen = outcomes_headed(self.key.cells, ledger.outcomes), set[str]()
        label = None
        for entry in ledger.kept(table.entries):
            outcome = outcomes.get(entry.index)
            if entry.heading != self.key.at(entry):
                label = entry
            elif label and outcome:  # a merged cell labels the rows beneath it too
                entry.heading, entry.role = label.heading, label.role
            is_numbering = entry is table.entries[0] and is_serial(entry.cells.values())
            if outcome and outcome in seen and entry.role is Role.TOTAL:
                self.restated[entry] = outcome
            elif outcome and not is_labelled_out(entry, table, ledger):
                self.named[entry] = outcome
                seen.add(outcome)
                ledger.mark(Fate.COUNTED, "", entry)
            elif not outcome:
                adds_up = entry.role in (Role.TOTAL, Role.PLAYED) or (seen and not entry.heading)
                if adds_up and not is_numbering:
                    self.totals.append(entry)
                else:
                    self.others.append(entry)
        self.repeat = len(seen) < len(self.named)

    def explain_others(self, counted: list[Strip], add_up: bool) -> None:
        """Set aside what is not an outcome. Numbers there are a doubt, unless the rest `add_up`."""
        table, ledger, outcomes = self.table, self.ledger, self.ledger.outcomes
        complete = len(set(self.named.values())) == len(outcomes)
        for entry in self.others:
            name, role = self.key.at(entry), entry.role
            cells = [strip.at(entry) for strip in counted if strip.at(entry)]
            if entry.is_line and is_note(entry, cells, table, ledger):
                continue
            is_label = table.heads_counts and entry is table.entries[0] and role is not Role.GAME
            ledger.mark(Fate.ASIDE, (Role.LABEL if is_label else role).value, entry)
            # Columns beside a full set of outcomes change nothing. An extra row may be a draw.
            harmless = table.heads_counts and (complete or is_label or role is not Role.UNKNOWN)
            harmless &= not re.search(_WEIGHTS, tidy(name))
            explained = harmless or is_not_results(role) or add_up
            if any(map(number_in, cells)) and (not explained or is_misspelt(name, outcomes)):
                try:
                    known_outcome(name, outcomes)
                except InputError as error:
                    text = f"Line {self.key.crossing(entry)[1]}: {error}"
                    leave = Choice(f"Leave out {entry}", skip=[entry])
                    ledger.ask([entry], text, *ledger.meanings_of(name), leave)

    def ask_about_repeats(self) -> None:
        """An outcome may come again only for another group."""
        vouched_for = list(self.named)
        if not self.table.heads_counts:
            vouched_for += [strip for strip in self.table.beside if strip.role is not Role.WINS]
        if not self.repeat or self.ledger.any_used(vouched_for):
            return
        key, seen, roles = self.key, Counter[str](), [strip.role for strip in self.table.beside]
        turns: dict[int, list[Strip]] = {}
        for entry, outcome in self.named.items():
            seen[outcome] += 1
            turns.setdefault(seen[outcome], []).append(entry)
        again = turns[2][0]
        text = f"Line {key.crossing(again)[1]}: There is already a count for {key.at(again)}."
        choices = []
        if len(turns) == 2:
            for turn in turns.values():
                rest = [entry for entry in self.named if entry not in turn]
                choices.append(Choice(f"Count only {listed(turn)}", skip=rest))
        if Role.GAME in roles and not self.table.heads_counts:
            choices = [Choice("Each line is one game", use=[key])]
        elif again.heading != key.at(again) or (Role.LABEL in roles and again.is_line):
            return
        choices.append(Choice("Add the counts together", use=[again]))
        self.ledger.ask(turns[2], f"{text} Which should be counted?", *choices)
