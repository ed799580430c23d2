"""Is a class's result surprising? The comparison, and a verdict in plain words."""

from collections.abc import Mapping
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from dicebook import statistics, words
from dicebook.games.solution import Solution
from dicebook.statistics import LEVEL
from dicebook.words import decimal, listing, percent, plural

SMALL = 5  # with an expected count below this, the chi-square curve is a poor guide
RUNS, SEED = 10_000, 1999
NO_TEST = "No test is needed."
RANGES = "Each range holds the count in at least 95% of classes that play this many games."


class Row(NamedTuple):
    outcome: str
    observed: int
    chance: Fraction
    expected: Fraction
    low: int
    high: int
    name: str  # as in "Horse 7"

    def cells(self) -> tuple[str, ...]:
        """The row under a verdict's `headings`."""
        spread = f"{self.low:,} to {self.high:,}" if self.low < self.high else f"{self.low:,}"
        expected = decimal(self.expected, 1)
        return self.name, f"{self.observed:,}", expected, spread, percent(self.chance)

    @property
    def is_usual(self) -> bool:
        return self.low <= self.observed <= self.high


class Verdict(NamedTuple):
    rows: list[Row]
    games: int
    p_value: float
    headline: str
    text: str
    method: str
    quality: str = "exact"  # of the chances

    @property
    def headings(self) -> tuple[str, ...]:
        return "Outcome", "Observed", "Expected", "95% range", f"{self.quality.capitalize()} chance"

    @property
    def finding(self) -> str:
        """The title of a chart of the counts."""
        outside = sum(not row.is_usual for row in self.rows)
        if not outside:
            return "Every count falls inside its 95% range"
        verb = "falls" if outside == 1 else "fall"
        return f"{outside} of {len(self.rows)} counts {verb} outside the 95% range"


def judge(solution: Solution, counts: Mapping[str, int]) -> Verdict:
    """Compare counts, by outcome, with a solved game."""
    outcomes, games = solution.known_outcomes(), sum(counts.values())
    quality, rows = solution.quality, []
    for outcome, chance in solution.recorded_chances().items():
        spread = statistics.usual_range(games, chance)
        name = words.upper_first(outcomes.spoken(outcome))
        rows.append(Row(outcome, counts[outcome], chance, games * chance, *spread, name))
    caveat = "".join(f" {each}" for each in (solution.comparison(), endless(solution)) if each)
    if impossible := [row for row in rows if row.observed and not row.chance]:
        seen = listing(f"“{row.name}” {plural(row.observed, 'time')}" for row in impossible)
        if all(solution.needs_other_play(row.outcome) for row in impossible):
            text = (
                f"The results record {seen}. The rules allow that, but the best moves as listed "
                f"never lead to it. So somebody chose other moves, and the {quality} chances do "
                "not apply to these games."
            )
            return Verdict(rows, games, 0.0, "Other moves were played.", text, NO_TEST, quality)
        text = (
            f"The results record {seen}, which cannot happen under these rules. Check that they "
            f"are the rules that were played, and that the results were copied correctly.{caveat}"
        )
        return Verdict(rows, games, 0.0, "Impossible under these rules.", text, NO_TEST, quality)
    p_value, method = _test([row for row in rows if row.chance], games)
    headline, text = in_words(p_value, f"Playing {plural(games, 'game')}", quality)
    return Verdict(
        rows,
        games,
        p_value,
        headline,
        text + _against_ranges(rows, p_value) + caveat,
        method,
        quality,
    )


def endless(solution: Solution) -> str:
    some = "Some games never end under these rules, so the chances are for those that do."
    return some if 0 < solution.never < 1 else ""


def _test(rows: list[Row], games: int) -> tuple[float, str]:
    if len(rows) == 1:
        return 1.0, "Only one outcome is possible, so no test is needed."
    if len(rows) == 2:
        p_value = statistics.binomial_test(rows[0].observed, games, rows[0].chance)
        return p_value, f"Exact two-sided binomial test: p {words.p_value(p_value)}."
    counts = [row.observed for row in rows]
    chances = [max(float(row.chance), 1e-200) for row in rows]  # keep the statistic finite
    statistic = statistics.pearson(counts, chances)
    lead = f"Pearson's statistic is {decimal(statistic)}"
    if min(row.expected for row in rows) >= SMALL:
        p_value = statistics.chi_square_tail(statistic, len(rows) - 1)
        return (
            p_value,
            f"{lead}, on {len(rows) - 1} degrees of freedom: p {words.p_value(p_value)}.",
        )
    p_value = statistics.simulated_tail(counts, chances, RUNS, SEED)
    return p_value, (
        f"{lead}. Some expected counts are below {SMALL}, so p comes from a simulation of "
        f"{RUNS:,} such sets of games (seed {SEED}): p {words.p_value(p_value)}, with a "
        f"standard error of {sqrt(p_value * (1 - p_value) / RUNS):.4f}."
    )


def _against_ranges(rows: list[Row], p_value: float) -> str:
    """With two outcomes, the ranges are the test. With more, it weighs them all together."""
    outside = [row.name.lower() for row in rows if not row.is_usual]
    if outside and p_value >= LEVEL:
        if len(outside) > 1:
            missed = f"counts for {listing(outside)} are outside their ranges"
        else:
            missed = f"count for {outside[0]} is outside its range"
        return (
            f" The {missed}, but each of the {len(rows)} ranges is missed "
            "by up to 1 class in 20, so the verdict weighs all the counts together."
        )
    if not outside and p_value < LEVEL:
        return " No count is outside its own range: it is all of them together that are unusual."
    return ""


def in_words(p_value: float, doing: str, quality: str, what: str = "a result") -> tuple[str, str]:
    if p_value < 0.001:
        often = "fewer than 1 class in 1,000"
    elif p_value < 0.01:
        often = f"about {plural(round(1000 * p_value), 'class', 'classes')} in 1,000"
    elif p_value > 0.995:
        often = "practically every class"
    else:
        often = f"about {plural(round(100 * p_value), 'class', 'classes')} in 100"
    fact = f"{doing} by these rules, {often} would get {what} at least this unusual."
    if p_value >= LEVEL:
        return "Not surprising.", (
            f"{fact} That fits the {quality} answer, but does not prove it: others could fit too."
        )
    headline = "Very surprising." if p_value < 0.001 else "Surprising."
    return headline, (
        f"{fact} It could be luck, but check the rules that were played, the dice and the tally."
    )
