"""Samples set against exact chances: simulations, and a class's results."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import fmean, stdev

import numpy as np

from dicebook import svg
from dicebook.show import figures, tables
from dicebook.statistics import margin, usual_range
from dicebook.teach.means import MeanVerdict
from dicebook.teach.verdict import Verdict
from dicebook.words import Number, decimal, percent, plural

LOG_SCALE = 200  # games, past which a running share is drawn on a log scale
MAX_POINTS = 600  # on its line
BELL_SHAPED = 100  # the variance of a count above which the normal curve gives its range


def usual_shares(games: int, chance: Fraction) -> tuple[float, float]:
    """The 95% range of the share. The normal curve misplaces it for few games or a rare outcome."""
    exact = float(chance)
    if games * exact * (1 - exact) > BELL_SHAPED:
        return exact - margin(exact, games), exact + margin(exact, games)
    low, high = usual_range(games, chance)
    return low / games, high / games


def about_the_band(chance: Fraction) -> str:
    """What to see in the chart of a running share."""
    if chance in (0, 1):
        return f"These rules leave nothing to luck, so the share should stay at {percent(chance)}."
    return (
        "The line is the relative frequency: the share of the games so far that ended this way. "
        "After any given number of games, at least 95% of classes would be inside the band. "
        "Over a whole lesson, luck alone may take the line outside it now and then."
    )


def running_share(
    wins: Sequence[bool], chance: Fraction, what: str, caption: str, quality: str = "exact"
) -> None:
    """Chart the share of games so far that went one way, inside its 95% band."""
    games, exact = len(wins), float(chance)
    so_far = np.unique(np.geomspace(1, games, MAX_POINTS).round().astype(int))
    if games > LOG_SCALE:
        so_far = so_far[so_far >= 10]  # the first few swing too widely to share the axis
    shares = np.cumsum(wins)[so_far - 1] / so_far
    low, high = zip(*(usual_shares(int(count), chance) for count in so_far), strict=True)
    finding = (
        f"After {plural(games, 'game')} the share is {percent(shares[-1])}, "
        f"and the {quality} chance is {percent(chance)}"
    )
    headings = "Games played", "Share so far", "Low end of the 95% band", "High end"
    lines = zip(so_far, shares, low, high, strict=True)
    numbers = [
        dict(zip(headings, line, strict=True)) | {quality.capitalize(): exact} for line in lines
    ]
    with figures.chart("running-share", caption, finding, height=3.9, numbers=numbers) as ax:
        if chance in (0, 1):
            ax.set_ylim(-0.03, 1.03)
        else:
            ax.fill_between(so_far, low, high, color=svg.PALE, label="95% band")
        ax.axhline(exact, color=svg.EXACT, linestyle="--", label=quality.capitalize())
        dot = "o" if games == 1 else ""
        ax.plot(so_far, shares, color=svg.OBSERVED, linewidth=1.5, marker=dot, label="Observed")
        ax.set(xlabel="Games played", ylabel=f"{what}, so far")
        if games > LOG_SCALE:
            ax.set(xscale="log", xlabel="Games played (log scale)")
            ax.xaxis.set_major_formatter("{x:,.0f}")
            ax.tick_params(which="minor", labelbottom=False)
        else:
            figures.whole_axis(ax.xaxis)
        figures.percent_axis(ax.yaxis)
        figures.key(ax)


def mean_row(
    what: str, sample: Sequence[Number], exact: Fraction, quality: str = "exact"
) -> dict[str, str]:
    """A simulated mean beside the exact one."""
    values = [float(value) for value in sample]
    error = stdev(values) / sqrt(len(values))
    return {
        "Mean of": what,
        quality.capitalize(): decimal(exact),
        "Simulated": decimal(fmean(values)),
        "Standard error": decimal(error),
    }


def over_the_chances(verdict: MeanVerdict, name: str) -> None:
    """Chart a class's lengths or scores over their chances, with the means and medians beneath."""
    across, width, chances, seen = verdict.bars()
    layers = (chances, 0.85, svg.SECOND, "Expected"), (seen, 0.42, svg.OBSERVED, "Your class")
    with figures.chart(name, f"The class's {name}, over their chances", verdict.finding) as ax:
        for bars, thick, colour, label in layers:
            middles, heights = [*map(float, bars)], [*map(float, bars.values())]
            ax.bar(middles, heights, thick * float(width), color=colour, label=label)
        ax.set(xlabel=across, ylabel="Share of the results")
        figures.percent_axis(ax.yaxis)
        figures.key(ax)
    cells = (dict(zip(verdict.headings, row, strict=True)) for row in verdict.cells)
    tables.table(cells, name, f"The mean and the median of the {name}")


def comparison(verdict: Verdict, name: str, caption: str, sample: str = "Observed") -> None:
    """Chart observed counts against expected ones, with the table folded beneath."""
    rows = verdict.rows
    numbers = [
        {"Outcome": row.name, sample: row.observed, "Expected": row.expected}
        | {"Low end of the 95% range": row.low, "High end": row.high}
        for row in rows
    ]
    height = 1.9 + 0.27 * len(rows)
    with figures.chart(name, caption, verdict.finding, height=height, numbers=numbers) as ax:
        names = [row.name for row in rows]
        spans = [row.high - row.low for row in rows]
        lows = [row.low for row in rows]
        ax.barh(names, spans, height=0.55, left=lows, color=svg.SECOND, label="95% range")
        expected = [float(row.expected) for row in rows]
        ax.plot(expected, names, "|", color=svg.EXACT, markersize=16, mew=2.5, label="Expected")
        ax.plot([row.observed for row in rows], names, "o", color=svg.OBSERVED, label=sample)
        ax.use_sticky_edges = False
        ax.set(xlabel=f"Games, out of {verdict.games:,}", ylim=(len(rows) - 0.4, -0.6))
        figures.whole_axis(ax.xaxis, 5)
        figures.key(ax)
    cells = (dict(zip(verdict.headings, row.cells(), strict=True)) for row in rows)
    tables.table(cells, name, f"{caption}, in figures", folded=len(rows) > 2)
