"""What stands beside a list of winners. It must be known not to change what a row stands for."""

import re
from itertools import pairwise

from dicebook.classroom.reader.headings import Role, outcome_headed
from dicebook.classroom.reader.ledger import Choice, Count, Fate, Ledger
from dicebook.classroom.reader.parts import Strip, listed
from dicebook.classroom.reader.strays import holds_counts, numbers_games
from dicebook.errors import shown
from dicebook.explain.counts import number_in, tidy
from dicebook.games.outcomes import Outcomes

_NOT_COUNTS = (Role.LABEL, Role.DETAIL, Role.DERIVED, Role.GUESS)
_SAYS_WHO_WON = r"(place|position|rank|won|win|result|won or lost)\??"


def outcome_totalled(strip: Strip, outcomes: Outcomes) -> str | None:
    """The outcome in its heading. A lone letter there may be a group."""
    return outcome_headed(strip.heading, outcomes) if len(strip.heading) > 1 else None


class Beside:
    def __init__(
        self, count: Count, keys: list[Strip], played: dict[Strip, list[str]], ledger: Ledger
    ) -> None:
        self.count, self.table, self.keys, self.played = count, count.table, keys, played
        self.ledger, self.outcomes = ledger, ledger.outcomes

    def explain(self) -> None:
        ledger, key = self.ledger, self.keys[0]
        beside = ledger.kept([s for s in self.table.beside if any(map(s.at, self.played))])
        numbering = [strip for strip in beside if numbers_games(strip, key)]
        if numbering:
            self._ask_about_numbering(numbering[0])
        are_games = bool(numbering) and max(self.count.wins.values()) > 1
        for strip in beside:
            ledger.mark(Fate.ASIDE, (Role.GAME if strip in numbering else strip.role).value, strip)
            # If counts under outcomes make a table of their own, that is weighed against this one.
            is_rival = self.table.way and outcome_headed(strip.heading, self.outcomes)
            if strip in numbering or is_rival:
                continue
            if holds_counts(strip, key) and strip.role not in _NOT_COUNTS:
                self._explain_numbers(strip, are_games)
            is_settled = ledger.any_used(self.keys) or ledger.fate(strip) is not Fate.ASIDE
            if key.role is not Role.WINNER and not is_settled:
                self._ask_about_losers(strip)

    def _explain_numbers(self, strip: Strip, are_games: bool) -> None:
        """They may sum up the winners beside them, or say how often each one won."""
        ledger, key, is_grid = self.ledger, self.keys[0], len(self.keys) > 1
        outcome = outcome_totalled(strip, self.outcomes)
        could_count = [outcome] if outcome else [None, *self.outcomes] if is_grid else []
        slips = [self._first_slip(strip, counted) for counted in could_count]
        # Beside numbered games, a column headed Numbat may only be its last square.
        is_claim = outcome and (is_grid or (strip.role is Role.WINS and key not in ledger.used))
        # To pick one of several keys is to say nothing of a column that is plainly counts.
        is_open = len(self.table.keys) > 1 and strip.role in (Role.WINS, Role.PLAYED)
        if None in slips and any(number_in(strip.at(entry)) is not None for entry in self.played):
            ledger.mark(Fate.CHECKED, "totals, which agree", strip)
        elif not is_claim and (are_games or (key in ledger.used and not is_open)):
            return
        elif slips:
            entry = slips[0] or next(iter(self.played))
            ledger.ask(
                [strip],
                f"In {entry.place}, {strip} has {shown(strip.at(entry), 20)}, which does not "
                "agree with the winners beside it. Correct whichever is wrong.",
                Choice("Each winner is one game: ignore those numbers", skip=[strip]),
            )
        else:
            ledger.ask(
                [strip],
                f"Are the numbers in {strip} numbers of games?",
                Choice(f"Yes: they say how often each winner in {key} won", use=[strip]),
                Choice(f"No: each winner in {key} is one game", skip=[strip]),
            )

    def _first_slip(self, totals: Strip, outcome: str | None) -> Strip | None:
        """The first entry whose total is not its wins for this outcome, or all its games."""
        for entry, winners in self.played.items():
            games = winners.count(outcome) if outcome else len(winners)
            if number_in(totals.at(entry)) not in (None, games):
                return entry
        return None

    def _ask_about_losers(self, strip: Strip) -> None:
        if re.fullmatch(_SAYS_WHO_WON, tidy(strip.heading)):
            text = f"With {strip} beside it, {self.keys[0]} may name losers. List only the winners."
            self.ledger.ask([strip], text, Choice("They are all winners", skip=[strip]))

    def _ask_about_numbering(self, numbers: Strip) -> None:
        """Where the games are numbered, each has a number, and has it to itself."""
        ledger, played = self.ledger, self.played
        worded = [e for e in played if re.fullmatch(r"\D+", numbers.at(e)) and e not in ledger.used]
        if 2 * len(worded) < len(played):
            for entry in worded:
                ledger.ask_whether(entry, "has no game's number")
        again = [(a, b) for a, b in pairwise(played) if numbers.at(a) == numbers.at(b) != ""]
        is_doubtful = len(again) == 1 or all(played[a] == played[b] for a, b in again)
        if again and is_doubtful and not ledger.any_used(self.keys):
            earlier, later = zip(*again, strict=True)
            ledger.ask(
                later,
                f"A game's number comes again in {listed(later)}. Is it the same game?",
                Choice("Yes: count only the last entry for it", skip=earlier),
                Choice("No: they are different games", use=self.keys),
            )
