"""The claims in "The Fox and the Numbat" (Ask Dr. Math, 1999), against each reading.

fox-and-numbat-matrix.csv is Doctor Anthony's matrix, from that page of The Math Forum, 23 July
1999. Its columns are "from" and its rows are "to".
"""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from importlib.resources import files
from itertools import product
from math import inf
from typing import get_args

import sympy

from dicebook import svg
from dicebook.games.fox_and_numbat import solve
from dicebook.games.fox_and_numbat.chase import GREEN, Solution, State
from dicebook.games.fox_and_numbat.rules import Catch, Landing, Rules
from dicebook.show import figures, tables
from dicebook.show.chains import short
from dicebook.statistics import LEVEL, binomial, binomial_test, usual_range
from dicebook.teach.chains import entries
from dicebook.words import decimal, p_value, percent

# Quoted from the letter and its replies.
WINS, GAMES = 68, 100
TEACHER = Fraction(2, 3)
NICK, NICK_STATES = Fraction(1643, 2592), 23
ANTHONY = Fraction(4765, 7776)

# The textbook says only that the chances are about equal.
CLAIMS = {"Textbook": Fraction(1, 2), "Anthony": ANTHONY, "Nick": NICK, "Teacher": TEACHER}
CLAIMANTS = {
    "Textbook": "The textbook",
    "Teacher": "The teacher",
    "Nick": "Doctor Nick",
    "Anthony": "Doctor Anthony",
}

READINGS = {
    f"{name}{rule}": Rules.read({"fox": fox, "home": home, "landing": landing})
    for rule, landing in (("", "overshoot"), (", exact landing", "exact"))
    for name, fox, home in (("As drawn", 0, 13), ("Home on 12", 0, 12), ("Anthony's board", 1, 12))
}


def closest_claim(chance: Fraction) -> str:
    return min(CLAIMS, key=lambda name: abs(CLAIMS[name] - chance))


def claims_chart(readings: Mapping[str, Solution]) -> None:
    chances = [solution.numbat for solution in readings.values()]
    matched = sum(claim in chances for claim in (NICK, ANTHONY))
    how_many = {0: "Neither", 1: "Only one", 2: "Each"}[matched]
    finding = f"{how_many} expert's answer matches a reading of the rules"
    grid = (Fraction(n, 1000) for n in range(1, 1000))
    fitting = [chance for chance in grid if binomial_test(WINS, GAMES, chance) >= LEVEL]
    marks = "; ".join(f"{name}: {percent(reading.numbat)}" for name, reading in readings.items())
    lines = "; ".join(f"{name}: {percent(claim)}" for name, claim in CLAIMS.items())
    detail = (
        f"The readings are marks. {marks}. The claims are lines. {lines}. The class's result fits "
        f"a band from about {percent(fitting[0], 0)} to {percent(fitting[-1], 0)}."
    )
    caption = "The four claims, against six readings of the rules"
    marked = [*zip(readings, chances, strict=True), *CLAIMS.items()]
    numbers = [{"Reading or claim": name, "The numbat's chance": p} for name, p in marked]
    with figures.chart("claims", caption, finding, detail, 4.4, numbers=numbers) as ax:
        ax.axvspan(float(fitting[0]), float(fitting[-1]), color=svg.PALE)
        middle = float(TEACHER + fitting[-1]) / 2
        ax.text(middle, 4, "Fits the\nclass's\nresult", ha="center", va="center", fontsize=11)
        for name, claim in CLAIMS.items():
            ax.axvline(float(claim), color=svg.GREY, linewidth=1, linestyle="--")
            ax.text(float(claim), -0.7, name, rotation=90, ha="center", va="bottom", fontsize=11)
        for name, chance in zip(readings, chances, strict=True):
            marker, size = ("*", 16) if chance in CLAIMS.values() else ("o", 6)
            label = name.replace(", ", ",\n")
            ax.plot([float(chance)], [label], marker, color=GREEN, markersize=size)
        ax.set(xlabel="The numbat's chance", xlim=(0.37, 0.8), ylim=(len(chances) - 0.5, -0.6))
        ax.grid(axis="y")
        figures.percent_axis(ax.xaxis)


def claims_table(readings: Mapping[str, Solution]) -> None:
    def miss(claim: Fraction, chance: Fraction) -> str:
        return decimal(100 * (claim - chance), 1, signed=True) if claim != chance else "match ★"

    def class_p_value(chance: Fraction) -> str:
        return p_value(binomial_test(WINS, GAMES, chance)).removeprefix("= ")

    rows = [
        {
            "Reading": name,
            "Numbat wins": percent(solution.numbat),
            **{who: miss(claim, solution.numbat) for who, claim in CLAIMS.items()},
            "Class": miss(Fraction(WINS, GAMES), solution.numbat),
            "Class's p-value": class_p_value(solution.numbat),
        }
        for name, solution in readings.items()
    ]
    caption = (
        "How far each claim, and the class's result, misses each reading. "
        "A miss is in percentage points, and + means too high"
    )
    tables.table(rows, "claims", caption)


def chance_by_home(rules: Rules, furthest: int) -> dict[int, Fraction]:
    """The numbat's chance with home on each square ahead of it, and every other rule kept."""
    homes = range(rules.numbat + 1, furthest + 1)
    return {home: solve(replace(rules, home=home)).numbat for home in homes}


def homes_chart(chances: Mapping[int, Fraction], drawn: int) -> None:
    first, last = min(chances), max(chances)
    finding = (
        f"With the same die, moving home takes the chance from {percent(chances[first], 0)} "
        f"to {percent(chances[last], 0)}"
    )
    detail = (
        f"Home runs from square {first} to square {last}. On square {drawn}, as drawn, the chance "
        f"is {percent(chances[drawn])}, beside a level line at {TEACHER}."
    )
    caption = f"The numbat's chance with home on each square from {first} to {last}"
    with figures.chart("two-thirds", caption, finding, detail) as ax:
        ax.axhline(float(TEACHER), color=svg.GREY, linewidth=1, linestyle="--")
        ax.text(last, float(TEACHER) + 0.01, f"The teacher's {TEACHER}", ha="right", fontsize=11)
        ax.plot(list(chances), [float(p) for p in chances.values()], "o-", color=GREEN)
        ax.annotate(
            "As drawn",
            (drawn, float(chances[drawn])),
            (12, 34),
            textcoords="offset points",
            fontsize=11,
            arrowprops={"arrowstyle": "-", "color": svg.INK, "shrinkB": 5},
        )
        ax.set(xlabel="The square that home is on", ylabel="The numbat's chance")
        figures.number_axis(ax, list(chances))
        figures.percent_axis(ax.yaxis)


def anthonys_matrix(solution: Solution) -> tuple[list[str], sympy.Matrix, sympy.Matrix]:
    """The labels, our matrix laid out from column to row, and his."""
    states: list[State] = [*solution.positions, "fox", "numbat"]
    ours = sympy.Matrix(entries(solution.chain.transitions, states)).T
    labels = [short(state) for state in states]
    text = files(__package__).joinpath("fox-and-numbat-matrix.csv").read_text(encoding="utf-8")
    rows = {row["to\\from"]: row for row in csv.DictReader(text.splitlines())}
    his = sympy.Matrix([[Fraction(rows[to][at]) for at in labels] for to in labels])
    return labels, ours, his


def search() -> list[Solution]:
    """Every reading tried for Doctor Nick's answer, nearest first."""
    options = product((0, 1), (6, 7, 8), (12, 13, 14), get_args(Landing), get_args(Catch))
    tried = [
        solve(Rules(fox, numbat, home, landing=landing, catch=catch))
        for fox, numbat, home, landing, catch in options
    ]
    return sorted(tried, key=lambda solution: abs(solution.numbat - NICK))


def search_table(tried: Sequence[Solution], name: str, caption: str, folded: bool = False) -> None:
    rows = [
        {
            "Fox, numbat, home": _squares(reading.rules),
            "Numbat wins": percent(reading.numbat),
            "Landing": reading.rules.landing,
            "Catch": reading.rules.catch,
            "States": reading.states,
            "Longest game": _longest_game(reading),
        }
        for reading in tried
    ]
    tables.table(rows, name, caption, folded=folded)


def _squares(rules: Rules) -> str:
    return f"{rules.fox}, {rules.numbat}, {rules.home}"


def _longest_game(solution: Solution) -> str:
    rolls = solution.chain.longest()
    return "no limit" if rolls == inf else str(rolls)


def power(claim: Fraction, truth: Fraction, games: int) -> float:
    """The chance that the exact two-sided test rejects the claim at the 5% level."""
    low, high = usual_range(games, claim)
    return 1 - sum(p for wins, p in binomial(games, truth).items() if low <= wins <= high)
