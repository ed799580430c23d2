"""Which lines of a table are groups or games, and which only look like them."""

import re
from collections import Counter
from itertools import pairwise
from operator import add, le
from statistics import median

from dicebook.classroom import headings
from dicebook.classroom.entries import YES, games_in, has_endings, is_blank, is_count, value_of
from dicebook.classroom.headings import COUNT, GAME, LABEL, TOTAL, WARNING, form_of, is_a
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.blocks import is_result
from dicebook.classroom.proposer.figures import summaries
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.ranges import Range
from dicebook.classroom.reader.cells import first_cell
from dicebook.classroom.reading import PLAYED, WINNERS
from dicebook.errors import InputError, shown

GROUPS_GAMES = 100  # more than one group is likely to play
MANY_GAMES = 20  # so many that a sum is no coincidence
FEW = 3
BLANKS = "It has a blank, which may not mean 0."


class Lines:
    def __init__(self, layout: Layout, told: Amendments) -> None:
        self.layout, self.told, self.block = layout, told, layout.block
        self.labels = {line: self._label(line) for line in layout.body}
        self.values = {n: [value_of(text) or 0 for text in row] for n, row in layout.body.items()}
        self.every = self.counted = [line for line in layout.body if not self._is_heading(line)]
        self.excused = layout.body.keys() - self.every  # left out, with nothing to explain
        self.out: dict[int, str] = {}  # doubtful, and likely not to count
        self.queried: dict[int, str] = {}  # doubtful, but likely to count
        self.doubts: list[str] = []
        self.is_totalled, self.is_vouched = False, True
        # To use a line is to pick it out, unless its name alone would have left it out.
        used = self._among(told.used)
        if any(not is_a(WARNING, self.labels[line]) for line in used):
            self.counted, self.excused = used, set(layout.body)
            return
        steps = [self._leave_figures, self._query_cells, self._query_labels, self._query_foot]
        for step in (*steps, self._query_kind, self._query_sizes):
            if self.counted:
                step()
            self.counted = [line for line in self.counted if line not in self.out]
        groups = {*used, *self._among(told.groups)}
        self.counted, self.excused = sorted({*self.counted, *groups}), self.excused | set(self.out)
        asked = [pair for pair in (self.queried | self.out).items() if pair[0] not in groups]
        self.doubts += [f"Should {self.block.names([n])} be counted? {why}" for n, why in asked[:9]]

    def others(self) -> list[list[int]]:
        """Other lines that the teacher may mean."""
        likely, doubtful = set(self.counted), [*self.out, *self.queried][:FEW]
        sets = [likely | self.out.keys(), likely - self.queried.keys()]
        # One line may hold all the results, if it is a total, or the rest are something else.
        is_unsure = not self.is_vouched or len(self.every) > len(likely | self.excused)
        if self.layout.has_counts and (is_unsure or len(self.out) > len(likely)):
            sets += [*({line} for line in self.every[::-1][:FEW]), set(self.every)]
        sets += [likely ^ {line} for line in doubtful]
        return [sorted(lines) for lines in sets if lines and lines != likely]

    def _label(self, line: int) -> str:
        row = self.block.rows[line]
        first = first_cell(row) if is_a(headings.FIGURE, first_cell(row)) else ""
        return next((row[column] for column in self.layout.labels if column in row), first)

    def _labelled(self, kind: re.Pattern[str]) -> list[int]:
        return [line for line in self.counted if is_a(kind, self.labels[line])]

    def _among(self, parts: list[Range]) -> list[int]:
        layout, column = self.layout, min(self.layout.meanings)
        parts = [part for part in parts if not layout.is_in([part], layout.head, column)]
        return [line for line in self.every if layout.is_in(parts, line, column)] if parts else []

    def _is_heading(self, line: int) -> bool:
        """A second line of headings; or, if the table is turned, a column of labels."""
        cells = [text for text in self.layout.body[line] if text and self.layout.has_counts]
        if not self.block.is_turned:
            return bool(cells) and all(is_a(COUNT, text) for text in cells)
        are_words = bool(cells) and not any(is_result(text, self.told.outcomes) for text in cells)
        return are_words or is_a(LABEL, self.labels[line])

    def _leave_figures(self) -> None:
        """Sums, and whatever is labelled as a figure. `Accounts` then checks that each is one."""
        totals, ours = self._labelled(TOTAL), self._labelled(headings.OURS)
        if ours and totals and all(map(le, self.values[ours[0]], self.values[totals[0]])):
            self.counted, self.excused = totals[:1], self.excused | {ours[0]}  # as on a worksheet
            return
        figures = set(self._labelled(headings.FIGURE)) - set(self._among(self.told.groups))
        groups = [line for line in self.counted if line not in figures]
        if groups and WINNERS not in self.layout.meanings.values():
            self.excused |= self._sums(groups, set(totals) & figures)
        self.counted = [line for line in groups if line not in self.excused] or totals[-1:]
        if self.layout.has_counts:
            self.counted = self._labelled(COUNT)[-1:] or self.counted

    def _sums(self, groups: list[int], totals: set[int]) -> set[int]:
        """The lines that surely add up others. Any that may do so by luck is put in doubt."""
        usual, sums = _usual([self.labels[line] for line in groups]), set()
        whole = [sum(column) for column in zip(*(self.values[n] for n in groups), strict=True)]
        self.is_totalled = len(groups) > 1 and any(self.values[line] == whole for line in totals)
        run = above = zeros = [0.0] * len(whole)  # since the last sum, and since the top
        in_run = in_all = 0
        for line in sorted([*groups, *totals]):
            values, is_usual = self.values[line], "name" != usual == form_of(self.labels[line])
            parts = in_all if values == above else in_run if values == run else 0
            parts = len(groups) - 1 if [2 * value for value in values] == whole else parts
            # It takes more parts to be no fluke, if the line looks usual or has only one number.
            fewest = (FEW if is_usual else 2) if len(values) > 1 else len(groups) - (not is_usual)
            if line in totals:
                sums |= {line} if values in (run, above) else set()
            elif self.is_totalled or parts < max(2, fewest) or not any(values):
                run, above = list(map(add, run, values)), list(map(add, above, values))
                in_run, in_all = in_run + 1, in_all + 1
                continue
            elif parts >= FEW and sum(values) >= MANY_GAMES and len(values) > 1 and not is_usual:
                sums.add(line)
                self.is_totalled = parts == len(groups) - 1
            else:
                self.out[line] = "It is the sum of others."
            run, in_run = zeros, 0
        return sums

    def _query_cells(self) -> None:
        meanings = self.layout.meanings.values()
        for line in self.counted if self.layout.has_counts else []:
            cells = self.layout.body[line]
            try:
                for text, meaning in zip(cells, meanings, strict=True):
                    games_in(text, meaning, self.told.outcomes)
            except InputError as error:
                self.out[line] = str(error)
            is_vital = PLAYED in (*meanings, self.layout.key) or len(self.counted) * len(cells) == 2
            if any(is_blank(text) and (is_vital or len(text) > 1) for text in cells):
                self.queried[line] = BLANKS
            elif "tall" in self.labels[line].lower() and any(t.startswith("111") for t in cells):
                self.queried[line] = "Its ones may be tally marks, and would be read as numbers."
            elif YES & set(cells) and "x" in map(str.lower, cells):
                self.queried[line] = "An x beside a tick would be read as a win too."

    def _query_labels(self) -> None:
        layout, lines = self.layout, self.counted
        is_list = len(layout.meanings) == 1 and not layout.has_counts
        for column in sorted(self.block.columns.keys() - layout.meanings.keys()):
            texts = [self.block.rows[line].get(column, "") for line in lines]
            heading, usual, seen = layout.header.get(column, ""), _usual(texts), set[str]()
            is_full = 2 * texts.count("") < len(lines)
            is_compared = is_full and len(lines) > 2 and not self.is_totalled
            # In a list of games a pair may come again, and the games' numbers may start again.
            is_unique = is_a(GAME, heading) if is_list else 3 * len(set(texts)) > 2 * len(lines)
            is_unique &= is_a(LABEL, heading) or not is_count(texts[0])
            for line, text in zip(lines, texts, strict=True):
                is_odd = (
                    form_of(text) in ("prose", "") if usual == "name" else form_of(text) != usual
                )
                if column not in layout.labels:
                    is_note = is_a(WARNING, text) or (text and not (is_full or is_count(text)))
                    if is_note and not is_a(LABEL, heading):
                        self.queried[line] = f"It has a note: {shown(text, 60)}."
                elif is_a(WARNING, text):
                    self.out[line] = "Its label suggests that it is not a result."
                elif is_compared and is_odd:
                    self.out[line] = "It is not labelled like the others."
                elif text and text in seen and is_unique and not re.search(r"\d:\d", text):
                    self.queried[line] = "Its label has come before."
                seen = set() if is_list else seen
                seen.add(text)

    def _query_foot(self) -> None:
        """The last lines may be figures, with labels that we do not know."""
        lines, body = self.counted, self.layout.body
        if WINNERS in self.layout.meanings.values():  # each outcome, and its count
            foot = lines[-len(self.told.outcomes) :]
            above = Counter(body[line][0].lower() for line in lines[: -len(foot)])
            tallies = [[body[line][0], str(above[body[line][0].lower()])] for line in foot]
            if above and [list(self.block.rows[line].values()) for line in foot] == tallies:
                self.out |= dict.fromkeys(foot, "It could be worked out from the others.")
            return
        # A bare list of lengths, or of Pig's scores, will often end on its lowest or highest.
        kinds = set(self.layout.meanings.values())
        is_bare = not self.layout.labels and kinds <= dict(self.told.outcomes.columns).keys()
        is_bare &= not has_endings(min(kinds), self.told.outcomes)
        names = ["fmean"] if is_bare else ["fmean", "lowest", "highest"]
        for start in [] if self._are_alike() else range(len(lines) - 1, 1, -1)[:FEW]:
            columns = zip(*(self.values[line] for line in lines[:start]), strict=True)
            figures = [summaries(list(column)) for column in columns]
            rows = [[each[name] for each in figures] for name in names]
            if all(self.values[line] in rows for line in lines[start:]):
                self.out |= dict.fromkeys(lines[start:], "It could be worked out from the others.")

    def _are_alike(self) -> bool:
        forms = {form_of(self.labels[line]) for line in self.counted}
        is_short = all(len(form.split()) <= FEW for form in forms)
        return self.is_totalled or (
            len(forms) == 1 and is_short and not forms & {"name", "prose", ""}
        )

    def _query_kind(self) -> None:
        """Something must say that the lines are groups, or that the one line is the counts."""
        layout, lines, sizes = self.layout, self.counted, self._sizes()
        corners = [layout.header.get(column, "") for column in layout.labels]
        are_groups, label = any(is_a(headings.GROUP, t) for t in corners), self.labels[lines[0]]
        self.is_vouched = are_groups or self._are_alike()
        if not layout.has_counts:
            has_winner = any(
                headings.heads_winners(self.labels[n], self.told.outcomes) for n in lines
            )
            is_a_grid = (self.is_vouched or len(lines) > FEW) and not has_winner
            self.is_vouched = is_a_grid or len(layout.meanings) == 1
        elif len(lines) == 1:
            self.is_vouched |= not label or is_a(COUNT, label) or is_a(TOTAL, label)
        elif max(sizes) > 1 and not are_groups and any(is_a(GAME, text) for text in corners):
            self.is_vouched = False  # one game's line cannot have counts for several
        else:
            self.is_vouched |= len(lines) > FEW and len(set(sizes)) == 1
        if not self.is_vouched:
            self.doubts.append(f"Are the results really in {self.block.names(lines)}?")

    def _sizes(self) -> list[float]:
        played = [at for at, name in enumerate(self.layout.meanings.values()) if name == PLAYED]
        return [self.values[n][played[0]] if played else sum(self.values[n]) for n in self.counted]

    def _query_sizes(self) -> None:
        lines, sizes = self.counted, self._sizes()
        if not self.layout.has_counts or len(lines) < 2 or self.told.is_tally:
            return
        gappy = {n: size for n, size in zip(lines, sizes, strict=True) if "" in self.layout.body[n]}
        full = [size for line, size in zip(lines, sizes, strict=True) if line not in gappy]
        if len(full) > 1 and len(set(full)) == 1:  # so every group was to play that many
            self.queried |= {n: BLANKS for n, size in gappy.items() if size < full[0]}
        rows = (self.values[line] for line in lines)
        is_rising = all(a != b and all(map(le, a, b)) for a, b in pairwise(rows))
        if is_rising and sizes[-1] >= 1.5 * sizes[0] and not self.is_totalled:
            self.is_vouched = False
            self.doubts.append("The counts only ever rise. Are they running totals?")
        elif median(sizes) > GROUPS_GAMES:
            self.doubts.append(f"Did one group really play {max(sizes):,.0f} games?")
        elif not self.is_totalled:
            most = max(3 * median(sizes), MANY_GAMES)
            big = (line for line, size in zip(lines, sizes, strict=True) if size > most)
            self.out |= dict.fromkeys(big, "It has far more games than the others.")


def _usual(labels: list[str]) -> str:
    """The form that most of them have. Failing that, they are taken for names."""
    forms = Counter(form_of(label) for label in labels if label)
    return next((f for f, n in forms.items() if 2 * n > forms.total() and f != "prose"), "name")
