"""A class's report, to read on the page or to print."""

from html import escape
from math import ceil
from textwrap import wrap
from typing import Any

from dicebook import __version__, markup, svg
from dicebook.classroom.counts import spelt_values
from dicebook.classroom.results import Results
from dicebook.games.listed import Listed
from dicebook.games.outcomes import Outcomes
from dicebook.games.parameters import quoted
from dicebook.games.solution import Solution
from dicebook.teach import citation, form
from dicebook.teach.charts import columns, round_step
from dicebook.teach.means import MeanVerdict
from dicebook.teach.verdict import RANGES, Verdict
from dicebook.words import upper_first

LEFT, RIGHT = 110, 490  # the ends of the chart's axis
BESIDE, ABOVE = 9, 45  # characters in a name that fit to the left of its line, and over it
MOST_TICKS = 4  # after 0
MOST_GROUPS = 300


def report(game: Listed, solution: Solution, results: Results) -> str:
    rules, (verdict, means) = solution.rules, results.judged(solution)
    summary, *account = results.account
    rows = verdict.rows if verdict else []
    seen = [row for row in rows if row.observed or len(rows) == 2]
    spoken = solution.known_outcomes().spoken
    counts = "; ".join(f"{spoken(row.outcome)}: {row.observed:,}" for row in seen)
    options = "".join(f" --count {quoted(row.outcome)} {row.observed}" for row in seen)
    options += "".join(f" --{k}={quoted(spelt_values(means[k].values))}" for k in means)
    parts = {"How the games ended": _outcomes(verdict, results, solution)} if verdict else {}
    parts |= {f"The {kind}": _mean(each) for kind, each in means.items()}
    about, title = form.about(rules), rules.title_in_use()
    heading = f"{title} Your" if title.endswith("?") else f"{title}: your"
    return "".join(
        [
            f"<h3>{escape(heading)} class's results</h3>",
            markup.paragraph(f"{summary}. {upper_first(counts)}".strip(". ") + ".", "db-counted"),
            markup.items(f"{sentence}." for sentence in account),
            markup.paragraph(f"Tested against {about['rules']}."),
            markup.paragraph(f"{about['in_force']}.", "db-in-force") if about["in_force"] else "",
            *(
                markup.paragraph(name, "db-part") * (len(parts) > 1) + html
                for name, html in parts.items()
            ),
            f'<p class="db-help">{citation.BOOK}, version {__version__}. ',
            "The same check on the command line: ",
            f"<code>{escape(game.command('check', rules, options))}</code></p>",
        ]
    )


def _outcomes(verdict: Verdict, results: Results, solution: Solution) -> str:
    shown = _judged(verdict, _ranges(verdict), [row.cells() for row in verdict.rows], RANGES)
    return shown + _groups(results, solution.known_outcomes())


def _mean(verdict: MeanVerdict) -> str:
    across, width, chances, seen = verdict.bars()
    return _judged(verdict, columns(verdict.finding, chances, across, width, seen), verdict.cells)


def _judged(
    verdict: Verdict | MeanVerdict, chart: svg.Drawing, rows: list[tuple[str, ...]], note: str = ""
) -> str:
    words = markup.paragraph(verdict.headline, "db-headline") + markup.paragraph(verdict.text)
    return (
        f'<div class="db-result">{words}</div>{markup.picture(chart)}'
        + markup.table_to_keep(verdict.headings, rows)
        + markup.paragraph(f"{note} {verdict.method}".strip())
    )


def _groups(results: Results, outcomes: Outcomes) -> str:
    if len(results.groups) < 2:
        return ""
    noun = f", by {outcomes.words.noun}" if outcomes.numbered else ""
    rows = [
        [name, *(f"{wins[outcome]:,}" for outcome in outcomes), f"{wins.total():,}"]
        for name, wins in results.groups[:MOST_GROUPS]
    ]
    is_cut = len(results.groups) > MOST_GROUPS
    return (
        f'<div class="db-groups"><p><b>Each group\'s results{noun}</b></p>'
        + markup.table(["Group", *map(upper_first, outcomes), "Games"], rows)
        + (markup.paragraph(f"These are the first {MOST_GROUPS} groups.") if is_cut else "")
        + "</div>"
    )


def _ranges(verdict: Verdict) -> svg.Drawing:
    """Each count as a dot, on the range that luck alone would give it."""
    reach = max(max(row.observed, row.high) for row in verdict.rows)
    tick = round_step(reach, MOST_TICKS)
    most = tick * ceil(reach / tick)
    names = [wrap(row.name, ABOVE) for row in verdict.rows]
    is_long = any(len(row.name) > BESIDE for row in verdict.rows)
    over = 19 * max(map(len, names)) if is_long else 0  # the room for the names
    left = 30 if is_long else LEFT
    step = over + (40 if len(verdict.rows) < 5 else 25)
    foot = 62 + step * len(verdict.rows)

    def x(games: Any) -> float:
        return left + (RIGHT - left) * float(games / most)

    def band(low: float, high: float, y: float) -> str:
        return svg.tag("rect", x=low - 2, y=y - 8, width=high - low + 4, height=16, fill=svg.SECOND)

    def dot(centre: float, y: float) -> str:
        return svg.tag("circle", cx=centre, cy=y, r=6, fill=svg.OBSERVED, stroke=svg.PAPER)

    def bar(centre: float, y: float) -> str:
        return svg.line(centre, y - 11, centre, y + 11, svg.EXACT, 3)

    parts = [svg.label(260, 16, verdict.finding, font_weight="bold")]
    parts += [dot(66, 44), bar(210, 44), band(336, 360, 44)]
    keys = {78: "Your class", 220: "Expected", 368: "95% range"}
    parts += [svg.label(at, 44, words, 15, text_anchor="start") for at, words in keys.items()]
    for place, row in enumerate(verdict.rows):
        y = 62 + step * (place + 0.5) + over / 2
        if is_long:
            lines = enumerate(names[place], -len(names[place]))
            parts += [
                svg.label(left, y - 3 + 19 * n, line, text_anchor="start") for n, line in lines
            ]
        else:
            parts.append(svg.label(96, y, row.name, text_anchor="end"))
        parts += [
            svg.line(left, y, RIGHT, y, svg.PALE),
            band(x(row.low), x(row.high), y),
            bar(x(row.expected), y),
            dot(x(row.observed), y),
        ]
    parts.append(svg.line(left, foot + 4, RIGHT, foot + 4, svg.GREY, 1))
    parts += [
        svg.label(x(games), foot + 18, f"{games:,}", 15) for games in range(0, most + 1, tick)
    ]
    parts.append(svg.label(300, foot + 40, f"Games, out of {verdict.games:,}", 15))
    return svg.drawing(
        parts, 530, foot + 56, f"{verdict.finding}. The table below has the figures."
    )
