"""Which lines of a table are groups or games, and which only look like them."""

import re
from collections import Counter
from itertools import pairwise
from operator import add, le
from statistics import median

from dicebook.classroom import headings
from dicebook.classroom.entries import YES, games_in, is_blank, is_count, value_of
from dicebook.classroom.headings import form_of, heads_winners, is_a
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.figures import summaries
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.ranges import Range
from dicebook.classroom.reading import PLAYED, WINNERS
from dicebook.errors import InputError, shown

GROUPS_GAMES = 100  # more than one group is likely to play
MANY_GAMES = 20  # so many that a sum is no coincidence
FEW = 3


class Lines:
    def __init__(self, layout: Layout, told: Amendments) -> None:
        self.layout, self.told, self.block = layout, told, layout.block
        self.labels = {line: self._label(line) for line in layout.body}
        self.values = {n: [value_of(text) or 0 for text in row] for n, row in layout.body.items()}
        self.every = [line for line in layout.body if not self._is_heading(line)]
        self.counted, self.is_totalled, self.is_vouched = self.every, False, True
        self.excused = layout.body.keys() - self.every  # left out, with nothing to explain
        self.out: dict[int, str] = {}  # doubtful, and likely not to count
        self.queried: dict[int, str] = {}  # doubtful, but likely to count
        self.doubts: list[str] = []
        # To use a line is to pick it out, unless its name alone would have left it out.
        used = self._among(told.used)
        if any(not is_a(headings.WARNING, self.labels[line]) for line in used):
            self.counted, self.excused = used, set(layout.body)
            return
        self._leave_figures()
        self._query_cells()
        self._query_labels()
        self._query_sizes()
        groups = {*used, *self._among(told.groups)}
        self.counted = sorted((set(self.counted) - self.out.keys()) | groups)
        self.excused |= self.out.keys()
        asked = [pair for pair in (self.queried | self.out).items() if pair[0] not in groups]
        self.doubts += [f"Should {self.block.names([n])} be counted? {why}" for n, why in asked[:9]]

    def others(self) -> list[list[int]]:
        """Other lines that the teacher may mean."""
        likely, doubtful = set(self.counted), [*self.out, *self.queried][:FEW]
        sets = [likely | self.out.keys(), likely - self.queried.keys()]
        sets += [likely ^ {line} for line in doubtful]
        # One line may hold all the results, if it is a total, or the rest are something else.
        is_unsure = len(self.doubts) > len(doubtful) or len(self.every) > len(likely | self.excused)
        if self.layout.has_counts and is_unsure:
            sets += [*({line} for line in self.every[::-1][:FEW]), set(self.every)]
        return [sorted(lines) for lines in sets if lines and lines != likely]

    def _label(self, line: int) -> str:
        column, text = next(iter(self.block.rows[line].items()))
        return text if column < min(self.layout.meanings) or is_a(headings.FIGURE, text) else ""

    def _among(self, parts: list[Range]) -> list[int]:
        layout, column = self.layout, min(self.layout.meanings)
        parts = [part for part in parts if not layout.is_in([part], layout.head, column)]
        return [line for line in self.every if layout.is_in(parts, line, column)] if parts else []

    def _is_heading(self, line: int) -> bool:
        cells = [text for text in self.layout.body[line] if text]
        are_words = self.layout.has_counts and bool(cells) and not any(map(is_count, cells))
        if self.block.is_turned:
            return are_words or is_a(headings.LABEL, self.labels[line])
        return are_words and all(is_a(headings.COUNT, text) for text in cells)

    def _labelled(self, kind: re.Pattern[str]) -> list[int]:
        return [line for line in self.counted if is_a(kind, self.labels[line])]

    def _leave_figures(self) -> None:
        """Sums, and whatever is labelled as a figure. `figures` then checks that each is one."""
        totals, counts = self._labelled(headings.TOTAL), self._labelled(headings.COUNT)
        ours = [line for line in counts if self.labels[line].lower().startswith("our")]
        if ours and totals and all(map(le, self.values[ours[0]], self.values[totals[0]])):
            self.counted, self.excused = totals[:1], self.excused | {ours[0]}  # as on a worksheet
            return
        figures = set(self._labelled(headings.FIGURE)) - set(self._among(self.told.groups))
        self.counted = [line for line in self.counted if line not in figures] or totals[-1:]
        if WINNERS not in self.layout.meanings.values():
            self._leave_sums(totals)
        if self.layout.has_counts:
            self.counted = self._labelled(headings.COUNT)[-1:] or self.counted
        # A list of winners may end in a line for each outcome, with its count.
        foot = self.counted[-len(self.told.outcomes) :]
        above = Counter(self.layout.body[n][0].lower() for n in self.counted[: -len(foot)])
        tallies = (
            [cell, str(above[cell.lower()])] for cell, *_ in map(self.layout.body.__getitem__, foot)
        )
        if above and [[*self.block.rows[n].values()] for n in foot] == list(tallies):
            self.out |= dict.fromkeys(foot, "Its number is that outcome's count so far.")

    def _leave_sums(self, totals: list[int]) -> None:
        groups, usual = self.counted, _usual([self.labels[line] for line in self.counted])
        whole = [sum(column) for column in zip(*map(self.values.__getitem__, groups), strict=True)]
        self.is_totalled = len(groups) > 1 and any(self.values[line] == whole for line in totals)
        run = above = zeros = [0.0] * len(whole)  # since the last sum, and since the top
        in_run = in_all = 0
        for line in groups if not self.is_totalled else []:
            values, is_usual = (
                self.values[line],
                usual != "name" and form_of(self.labels[line]) == usual,
            )
            parts = in_all if values == above else in_run if values == run else 0
            parts = len(groups) - 1 if [2 * value for value in values] == whole else parts
            # It takes more parts to be no fluke, if the line looks usual or has only one number.
            if parts < max(2, FEW * is_usual, (len(groups) - 1) * (len(values) == 1)) or not any(
                values
            ):
                run, above = list(map(add, run, values)), list(map(add, above, values))
                in_run, in_all = in_run + 1, in_all + 1
            elif parts >= FEW and sum(values) >= MANY_GAMES and len(values) > 1 and not is_usual:
                self.counted, run, in_run = [n for n in self.counted if n != line], zeros, 0
                self.is_totalled |= parts == len(groups) - 1
            else:
                self.out[line], run, in_run = "It is the sum of others.", zeros, 0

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
            if any(is_blank(text) and (is_vital or text.isalpha()) for text in cells):
                self.queried[line] = "It has a blank, which may not mean 0."
            elif "tall" in self.labels[line].lower() and any(t.startswith("111") for t in cells):
                self.queried[line] = "Its ones may be tally marks, and would be read as numbers."
            elif YES & set(cells) and "x" in map(str.lower, cells):
                self.queried[line] = "An x beside a tick would be read as a win too."

    def _query_labels(self) -> None:
        layout, lines = self.layout, [line for line in self.counted if line not in self.out]
        is_list = len(layout.meanings) == 1 and not layout.has_counts
        for column in sorted(self.block.columns.keys() - layout.meanings.keys()):
            texts = [self.block.rows[line].get(column, "") for line in lines]
            heading, usual, seen = layout.header.get(column, ""), _usual(texts), Counter(texts)
            is_full = 2 * seen[""] < len(lines)
            is_compared = is_full and len(lines) > 2 and not self.is_totalled
            is_unique = is_a(headings.GAME, heading) if is_list else 3 * len(seen) > 2 * len(lines)
            for at, (line, text) in enumerate(zip(lines, texts, strict=True)):
                form, is_again = form_of(text), text in texts[at - 1 if is_list else 0 : at]
                if column > min(layout.meanings):
                    if text and not (is_full or is_a(headings.LABEL, heading) or is_count(text)):
                        self.queried[line] = f"It has a note: {shown(text, 60)}."
                elif is_a(headings.WARNING, text):
                    self.out[line] = "Its label suggests that it is not a result."
                elif is_compared and form != usual and (usual != "name" or form in ("prose", "")):
                    self.out[line] = "It is not labelled like the others."
                elif text and is_again and is_unique and not re.search(r"\d:\d", text):
                    self.queried[line] = "Its label has come before."

    def _query_sizes(self) -> None:
        layout, lines = self.layout, [line for line in self.counted if line not in self.out]
        labels, rows = [self.labels[n] for n in lines], [self.values[n] for n in lines]
        played = [at for at, name in enumerate(layout.meanings.values()) if name == PLAYED]
        sizes = [row[played[0]] if played else sum(row) for row in rows] or [0]
        are_alike = self.is_totalled or {*map(form_of, labels)} == {_usual(labels)} - {"name"}
        while len(rows) > 2 and not are_alike and WINNERS not in layout.meanings.values():
            figures = [summaries(list(column)) for column in zip(*rows[:-1], strict=True)]
            if all(
                rows[-1] != [f[name] for f in figures] for name in ("mean", "lowest", "highest")
            ):
                break
            self.out[lines[len(rows) - 1]] = "It could be worked out from the others."
            rows = rows[:-1]
        corners = [text for column, text in layout.header.items() if column < min(layout.meanings)]
        are_groups = any(is_a(headings.GROUP, text) for text in corners)
        is_vouched = are_alike or are_groups or (len(lines) > FEW and not layout.has_counts)
        if layout.has_counts and len(lines) == 1:
            is_vouched |= (
                not labels[0] or is_a(headings.COUNT, labels[0]) or is_a(headings.TOTAL, labels[0])
            )
        elif layout.has_counts:
            is_vouched |= len(lines) > FEW and len(set(sizes)) == 1
        elif any(heads_winners(label, self.told.outcomes) for label in labels):
            is_vouched = False
        if not is_vouched and (layout.has_counts or len(layout.meanings) > 1):
            self.is_vouched = False
            self.doubts.append(f"Should {self.block.names(lines)} be counted?")
        if not layout.has_counts or len(lines) < 2 or self.told.is_tally:
            return
        is_rising = all(a != b and all(map(le, a, b)) for a, b in pairwise(rows))
        if is_rising and sizes[-1] >= 1.5 * sizes[0] and not self.is_totalled:
            self.doubts.append("The counts only ever rise. Are they running totals?")
        elif median(sizes) > GROUPS_GAMES:
            self.doubts.append(f"Did one group really play {max(sizes):,.0f} games?")
        elif max(sizes) > 1 and not are_groups and any(is_a(headings.GAME, t) for t in corners):
            self.is_vouched = False
            self.doubts.append("Each line seems to be one game, but has counts for several.")
        elif not self.is_totalled:
            most = max(3 * median(sizes), MANY_GAMES)
            big = (line for line, size in zip(lines, sizes, strict=True) if size > most)
            self.out |= dict.fromkeys(big, "It has far more games than the others.")


def _usual(labels: list[str]) -> str:
    """The form that most of them have. Failing that, they are taken for names."""
    forms = Counter(form_of(label) for label in labels if label)
    return next((f for f, n in forms.items() if 2 * n > forms.total() and f != "prose"), "name")
