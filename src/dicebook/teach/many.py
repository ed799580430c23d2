"""A thousand simulated games, as frames in which each share closes on its exact chance."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import stdev
from typing import Any, NamedTuple

from dicebook import markup, svg
from dicebook.games.outcomes import Outcomes, likeliest
from dicebook.games.play import play
from dicebook.games.solution import Solution
from dicebook.statistics import Z95, usual_range
from dicebook.words import Number, decimal, listing, percent, upper_first

MANY = 1_000
FRAMES = (*range(1, 10), *range(10, 50, 5), *range(50, 200, 25), *range(200, MANY + 1, 50))
MOST_ROWS = 24
OTHER = "Any other"
SETTLING = 30  # games before which a share is too wild to set the scale
LEFT, RIGHT, TOP, BOTTOM = 80, 490, 30, 190  # the edges of the running mean's plot


class Series(NamedTuple):
    """One number from each game, whose running mean is drawn."""

    title: str
    values: Sequence[float]
    mean: float
    deviation: float
    spelt: Callable[[float], str]


def simulate(solution: Solution, seed: int, odds: bool) -> dict[str, Any]:
    endings = play(solution, MANY, Random(seed))
    chances = _chances(solution)
    known = solution.known_outcomes()
    names = (_name(known, solution.recorded(ending)) for ending in endings)
    outcomes = [name if name in chances else OTHER for name in names]
    counts = {games: Counter(outcomes[:games]) for games in FRAMES}
    tallest = max(max(counts[games].values()) / games for games in FRAMES if games >= SETTLING)
    full = min(1.0, 1.1 * max(tallest, float(max(chances.values()))))
    quality = solution.quality
    finding = (
        _finding(counts[MANY], chances) if odds else f"What do you think the {quality} chances are?"
    )
    message = f"A simulation of {MANY:,} games (seed {seed}). {finding}"
    series = None
    if (measure := solution.measure) and not measure.is_chance:  # or the shares say it all
        exact, is_paid = solution.measured, solution.has_payoff
        scores = [float(measure.of(end.payoff)) if is_paid else end.rolls for end in endings]
        series = Series(upper_first(measure.name), scores, float(exact), stdev(scores), decimal)
        message += (
            f" The {measure.name} is {decimal(sum(scores) / MANY)}, with a standard error of "
            f"{decimal(series.deviation / sqrt(MANY))}."
        )
        if odds:
            message += f" The {quality} mean is {decimal(exact)}."
    elif len(chances) == 2:
        name, chance = next(iter(chances.items()))
        hits = [1 if outcome == name else 0 for outcome in outcomes]
        spread = sqrt(chance * (1 - chance))
        series = Series(f"{name}: share", hits, float(chance), spread, "{:.0%}".format)
    truth = quality if odds else ""
    frames = [
        _shares(counts[games], chances, full, truth)
        + (_line(series, games, truth) if series else "")
        for games in FRAMES
    ]
    return {"frames": frames, "games": FRAMES, "message": message}


def _name(known: Outcomes, outcome: str | None) -> str:
    return upper_first(known.spoken(outcome)) if outcome else "Never ends"


def _chances(solution: Solution) -> dict[str, Fraction]:
    known = solution.known_outcomes()
    chances = {_name(known, outcome): p for outcome, p in solution.chances().items()}
    if never := solution.never:
        chances[_name(known, None)] = never
    if len(chances) <= MOST_ROWS:
        return chances
    shown = likeliest(chances, MOST_ROWS - 1)
    return shown | {OTHER: 1 - sum(shown.values(), Fraction())}


def _finding(counts: Counter[str], chances: dict[str, Fraction]) -> str:
    ranges = {name: usual_range(MANY, chance) for name, chance in chances.items()}
    outside = [name for name, (low, high) in ranges.items() if not low <= counts[name] <= high]
    found = f"Outside it: {listing(outside).lower()}." if outside else "Here every share does."
    return f"Each share ends in its grey band in at least 95% of such runs. {found}"


def _shares(counts: Counter[str], chances: dict[str, Fraction], full: float, truth: str) -> str:
    """Bars for the shares so far, each with a mark at its chance and a band for luck.

    `truth` is the word for those chances, such as "exact". Without one, they are not shown.
    """
    games, rows = counts.total(), []

    def across(share: Number) -> float:
        return 100 * min(1.0, float(share) / full)

    for name, chance in chances.items():
        share = Fraction(counts[name], games)
        marks = f'<span class="db-share" style="width:{across(share):.1f}%"></span>'
        cells = [f"{float(share):.1%}"]
        if truth:
            low, high = (across(count / games) for count in usual_range(games, chance))
            marks = (
                f'<span class="db-band" style="left:{low:.1f}%;width:{high - low:.1f}%"></span>'
                f'{marks}<span class="db-mark" style="left:{across(chance):.1f}%"></span>'
            )
            cells.append(percent(chance))
        numbers = "".join(f"<td>{cell}</td>" for cell in cells)
        rows.append(
            f'<tr><th scope="row">{escape(name)}</th><td><div>{marks}</div></td>{numbers}</tr>'
        )
    head = '<td></td><td></td><th scope="col">So far</th>'
    key = ""
    if truth:
        head += f'<th scope="col">{upper_first(truth)}</th>'
        key = f", with a mark at each {truth} chance"
    return (
        f'<table class="db-bars db-shares"><caption>Each outcome\'s share of the games{key}'
        f"</caption><tr>{head}</tr>{''.join(rows)}</table>"
    )


def _line(series: Series, games: int, truth: str) -> str:
    """The running mean, against the exact one and the band that holds about 95% of runs."""
    means = [total / n for n, total in enumerate(accumulate(series.values), 1)]
    centre = series.mean if truth else means[-1]
    reach = max(2 * Z95 * series.deviation / sqrt(SETTLING), 0.02)
    low = max(centre - reach, min(0, centre, *series.values))
    high = min(centre + reach, max(1, centre, *series.values))

    def x(played: int) -> float:
        return LEFT + (RIGHT - LEFT) * played / MANY

    def y(value: float) -> float:
        clipped = min(max(value, low), high)
        return BOTTOM - (BOTTOM - TOP) * (clipped - low) / (high - low)

    def path(points: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{x(n):.1f},{y(value):.1f}" for n, value in points)

    parts = []
    alt = f"{series.title} after {games:,} games: {series.spelt(means[games - 1])}."
    if truth:
        margins = [(n, Z95 * series.deviation / sqrt(n)) for n in FRAMES]
        band = [(n, centre + m) for n, m in margins] + [(n, centre - m) for n, m in margins[::-1]]
        parts += [
            svg.tag("polygon", points=path(band), fill=svg.PALE),
            svg.line(LEFT, y(centre), RIGHT, y(centre), svg.EXACT),
            svg.label(RIGHT, y(centre) - 24, truth, text_anchor="end", fill=svg.EXACT),
        ]
    drawn = [(n, means[n - 1]) for n in range(1, games + 1) if n < 100 or n % 5 == 0]
    parts += [
        svg.tag("polyline", points=path(drawn), fill="none", stroke=svg.OBSERVED, stroke_width=2),
        svg.tag("path", d=f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}", fill="none", stroke=svg.GREY),
        svg.label(LEFT, 14, f"{series.title} so far", text_anchor="start", fill=svg.OBSERVED),
        svg.label(285, 230, "Games played"),
        *(svg.label(74, y(v), series.spelt(v), 14, text_anchor="end") for v in (low, high)),
        *(svg.label(x(n), BOTTOM + 16, f"{n:,}", 14) for n in (0, MANY // 2, MANY)),
    ]
    return markup.picture(svg.drawing(parts, 520, 246, alt))
