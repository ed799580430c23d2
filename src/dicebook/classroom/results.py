"""A class's results, with each group's share and an account of where they came from."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Self

from dicebook.classroom.counting import ACROSS, COLUMN, LINE, Counting
from dicebook.classroom.counts import check_games
from dicebook.classroom.entries import is_count
from dicebook.classroom.headings import GAME, is_a
from dicebook.classroom.ranges import Cell, spoken
from dicebook.classroom.reader.cells import letters
from dicebook.classroom.reading import NOTHING, TICK, meanings
from dicebook.errors import InputError, shown
from dicebook.games.bands import figures
from dicebook.games.outcomes import DRAW, SCORES, Outcomes
from dicebook.games.solution import Solution
from dicebook.teach.means import MeanVerdict, judge_mean
from dicebook.teach.verdict import Verdict, judge
from dicebook.words import listing, plural, some

Values = dict[str, Counter[Fraction]]  # how often each length came up, and each score


class Group(NamedTuple):
    name: str
    wins: Counter[str]


@dataclass(frozen=True)
class Results:
    counts: dict[str, int]  # every outcome, in the game's order, zeros included
    order: tuple[str, ...]  # each game's outcome when the file has them in turn, or else ()
    account: tuple[str, ...]  # the number of games, and then what was counted, a sentence each
    groups: tuple[Group, ...] = ()
    values: Values = field(default_factory=dict)

    @classmethod
    def of(cls, counting: Counting, *remarks: str) -> Self:
        counts = {outcome: counting.wins[outcome] for outcome in counting.outcomes}
        values, games = dict(counting.values), counting.wins.total()
        check_games(counts if games or not values else {k: v.total() for k, v in values.items()})
        # Those that are missing may be the wins, or the highest, so the rest would mislead.
        if counting.outcomes.words.bands and SCORES in values and values[SCORES].total() < games:
            some_of = f"only {values.pop(SCORES).total():,} of the games have a single score"
            remarks = (f"The mean score is not tested, since {some_of}", *remarks)
        groups, played = _groups(counting), [game for game in counting.games if game.number]
        summary = f"{plural(len(groups), 'group')}, " if groups else ""
        summary += in_all(games, values)
        in_turn = len(played) == games
        order = tuple(game.outcome for game in sorted(played)) if in_turn else ()
        return cls(counts, order, (summary, *_account(counting), *remarks), groups, values)

    def judged(self, solution: Solution) -> tuple[Verdict | None, dict[str, MeanVerdict]]:
        """The verdict on the outcomes, if there is one; and on each kind of number."""
        known = solution.quantities()
        means = {
            k: judge_mean(solution, known[k], self.values[k]) for k in known if k in self.values
        }
        # Bands are set against best play, so they could contradict a verdict on a habit.
        is_by_habit = SCORES in means and known[SCORES].play not in ("", solution.BEST_PLAY)
        is_moot = len(self.counts) == 1 or (is_by_habit and solution.vocabulary().bands)
        if is_moot and not means:
            kinds = listing(known, "or")
            raise InputError(f"These rules have only one outcome, so give the {kinds} instead.")
        is_judged = any(self.counts.values()) and not is_moot
        return judge(solution, self.counts) if is_judged else None, means

    @classmethod
    def typed(
        cls, outcomes: Outcomes, counts: dict[str, int], values: Values, how: str = "typed"
    ) -> Self:
        """With no counts, any scores that decide the outcome give them."""
        wins = dict.fromkeys(outcomes, 0) | counts
        for score, times in () if counts else values.get(SCORES, {}).items():
            if band := outcomes.band_of(score):
                wins[band] += times
        return cls(wins, (), (f"{in_all(sum(wins.values()), values)}, as {how}",), (), values)

    @property
    def reading(self) -> str:
        return ". ".join(self.account)


def in_all(games: int, values: Values) -> str:
    """Such as `30 games and 29 lengths`. A number for each game goes without saying."""
    sizes = {kind.removesuffix("s"): each.total() for kind, each in values.items()}
    sizes = {"game": games} | {noun: size for noun, size in sizes.items() if size != games}
    return listing(plural(size, noun) for noun, size in sizes.items() if size)


def sentence(counting: Counting) -> str:
    """Such as `12 pairs played 120 games: 8 won and 112 lost`. Empty, if there are none."""
    wins, outcomes, groups = counting.wins, counting.outcomes, len(_groups(counting))
    shares = [_share(o, wins[o], outcomes) for o in outcomes if wins[o] or len(outcomes) < 4]
    tops = {t.lower() for s in counting.sheets for n in s.lines[:9] for t in s.rows[n].values()}
    noun = next((noun for noun in ("pair", "team", "pupil") if noun in tops), "group")
    who = f"{plural(groups, noun)} played " if groups else ""
    parts = [f"{who}{plural(wins.total(), 'game')}: {listing(shares)}"] if wins.total() else []
    for kind, values in counting.values.items():
        reach = f"from {figures(min(values))} to {figures(max(values))}"
        parts.append(f"{in_all(0, {kind: values})}, {reach}")
    return "; ".join(parts)


def described(counting: Counting) -> dict[str, str]:
    """A phrase for each meaning with the ranges that have it, and for each word."""
    places, words = defaultdict(list), meanings(counting.outcomes)
    for part, meaning in sorted(counting.reading.ranges):
        places[meaning].append(spoken(part, part.tab, counting.sheets))
    phrases = {meaning: f"{some(places[meaning], 6)} as {words[meaning]}" for meaning in places}
    for word, meaning in counting.reading.words:
        phrases[f"{word}="] = f"{shown(word, 40)} as {in_words(meaning, counting.outcomes)}"
    return phrases


def in_words(meaning: str, outcomes: Outcomes) -> str:
    return {NOTHING: "no game", TICK: "one game"}.get(meaning) or outcomes.spoken(meaning)


def _share(name: str, games: int, outcomes: Outcomes) -> str:
    if name in ("won", "lost", DRAW):
        return f"{games:,} {'drawn' if name == DRAW else name}"
    whose = f"the {name} player" if name in outcomes.words.seats else outcomes.spoken(name)
    return f"{games:,} for {whose}"


def _account(counting: Counting) -> list[str]:
    sheets, account = counting.sheets, [f"Counted {each}" for each in described(counting).values()]
    hidden: dict[str, None] = {}
    for tab, line, column in counting.meanings:
        if sheets[tab].hidden:
            hidden[str(sheets[tab])] = None
        if line in sheets[tab].hidden_lines:
            hidden[spoken(f"line {line}", tab, sheets)] = None
        if column in sheets[tab].hidden_columns:
            hidden[spoken(f"column {letters(column)}", tab, sheets)] = None
    return account + [f"Hidden in the file, but counted: {some(list(hidden))}"] * bool(hidden)


def _groups(counting: Counting) -> tuple[Group, ...]:
    """There are none if each would have just one game. If lines are games, columns are groups."""
    for is_turned in (False, True):
        wins: dict[tuple[Cell, str], Counter[str]] = defaultdict(Counter)
        labels: dict[Cell, tuple[Cell, str]] = {}
        for cell, way, outcome, games, _ in counting.games:
            (tab, line, column), way = cell, ACROSS[way] if is_turned else way
            before = (tab, line, column - 1) if way == LINE else (tab, line - 1, column)
            labels[cell] = labels.get(before) or _label(counting, cell, way)
            wins[labels[cell]][outcome] += games
        if not all(is_a(GAME, name.rstrip("0123456789 ")) for _, name in wins):
            break
    groups = tuple(Group(name, each) for (_, name), each in wins.items() if each.total())
    return groups if 1 < len(groups) < counting.wins.total() else ()


def _label(counting: Counting, cell: Cell, way: int) -> tuple[Cell, str]:
    """The nearest words before the cell, in its line or column; or else where it is."""
    tab, line, column = cell
    sheet = counting.sheets[tab]
    if way == LINE:
        before = ((tab, line, c) for c in reversed(sheet.rows[line]) if c < column)
    else:
        before = ((tab, n, column) for n in reversed(sheet.lines[:50]) if n < line)
    labels = [c for c in before if c not in counting.meanings and counting.text(c)]
    labels = [c for c in labels if not is_count(counting.text(c))][:1] or labels[-1:]
    if labels:
        return labels[0], counting.text(labels[0])
    return (tab, 0, 0), f"Column {letters(column)}" if way == COLUMN else f"Line {line}"
