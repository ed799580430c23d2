"""The race in pictures and tables."""

from collections.abc import Mapping
from fractions import Fraction

import numpy as np

from dicebook import svg
from dicebook.chapters.horsies import lanes
from dicebook.chapters.horsies.fair import gap
from dicebook.dice import faces
from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.games.horsies.play import horse_for
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import if_it_runs, result_name, standing
from dicebook.games.lessons import plain
from dicebook.games.worksheets import grid
from dicebook.metadata import Moving
from dicebook.show import diagrams, figures, tables
from dicebook.words import decimal, exact, extent, percent, points

MAX_LABELLED = 12  # bars with their chances written over them


def dice_table(rules: Rules, name: str = "dice") -> None:
    """For two small dice, every pair of faces; otherwise the ways to roll each horse."""
    result, rolls = result_name(rules), sum(rules.ways.values())
    if found := grid(faces(rules.dice), lambda *roll: horse_for(rules, list(roll))):
        (_, *across), *rows = ([plain(cell) for cell in row] for row in found[0].rows)
        down, cells = [row[0] for row in rows], [row[1:] for row in rows]
        caption = f"The {rolls} equally likely rolls of two dice, and the {result} of each"
        tables.grid(cells, "plus" if rules.combine == "sum" else "and", down, across, name, caption)
        return
    caption = f"The ways to roll each {result}, out of {rolls:,}"
    ways = [list(rules.ways.values())]
    tables.grid(ways, result.capitalize(), ["Ways"], list(rules.ways), name, caption)


def win_chart(solution: Solution, name: str = "win") -> None:
    chances = (f"horse {horse}: {percent(chance)}" for horse, chance in solution.win.items())
    detail = f"{'; '.join(chances)}."
    caption = "Each horse's chance of winning"
    if solution.rules.combine != "sum":
        caption += f", when the {result_name(solution.rules)} names the horse"
    with figures.chart(name, caption, standing(solution), detail, height=3.3) as ax:
        figures.bars(ax, solution.win)
        if len(solution.win) <= MAX_LABELLED:
            labels = [_in_brief(chance) for chance in solution.win.values()]
            ax.bar_label(ax.containers[0], labels, fontsize=10.5, padding=2)
            ax.set_ylim(0, 1.12 * float(max(solution.win.values())))
        ax.set(xlabel="Horse", ylabel="Chance of winning")


def stacked(
    boards: Mapping[str, Solution],
    name: str,
    caption: str,
    finding: str,
    moving: Moving | None = None,
) -> None:
    """One bar chart above another, on one scale."""
    detail = " ".join(f"{title}: {standing(board).lower()}." for title, board in boards.items())
    grid = {"nrows": len(boards), "sharex": True, "sharey": True, "squeeze": False}
    height = 0.9 + 1.7 * len(boards)
    tallest = max(max(board.win.values()) for board in boards.values())
    with figures.chart(name, caption, finding, detail, height, moving, None, **grid) as axes:
        for ax, (title, solution) in zip(axes[:, 0], boards.items(), strict=True):
            figures.bars(ax, solution.win)
            ax.set(title=title, ylabel="Wins")
        ax.set_ylim(0, 1.08 * float(tallest))
        ax.set_xlabel("Horse")


def fair_chart(now: Solution, fairest: Solution) -> None:
    finding = f"The fairest board found leaves a gap of {points(gap(fairest))}"
    boards = {"The game's own board": now, "The fairest board found": fairest}
    stacked(boards, "fair-board", "Chances on two boards", finding, lanes.describe(now, fairest))
    rows = [
        {
            "Horse": horse,
            "Lane now": lane,
            "Wins now": percent(now.win[horse]),
            "Fairest lane": fairest.rules.lane[horse] if now.win[horse] else "does not run",
            "Wins then": percent(fairest.win[horse]),
        }
        for horse, lane in now.rules.lane.items()
    ]
    tables.table(rows, "fair-board", "The lanes of the fairest board found", folded=True)


def duel() -> Chain:
    """Horse 2 against horse 3, on lanes of 2 and 3."""

    def step(state: State) -> list[tuple[State, int]]:
        if isinstance(state, str):
            return []
        two, three = state
        return [
            ("2 wins" if two == 1 else (two + 1, three), 1),
            ("3 wins" if three == 2 else (two, three + 1), 2),
        ]

    return Chain((0, 0), step)


def grid_diagram(race: Chain) -> None:
    """The two-horse race as a grid: horse 3 moves across, and horse 2 moves down."""
    places: dict[State, tuple[float, float]] = {
        state: (state[1], -state[0]) for state in race.states if race.transitions(state)
    }
    places |= {"2 wins": (1, -2), "3 wins": (3, -0.5)}
    diagrams.diagram(
        race, name="grid", places=places, finding="Horse 3 moves across, and horse 2 moves down"
    )


def scratch_chart(solution: Solution) -> None:
    scratched, win = solution.scratched, solution.win
    finding = f"The chances of being scratched {extent(scratched.values())}"
    caption = "Each horse's chance of being scratched, beside its chance of winning"
    both = [{"Horse": horse, "Is scratched": scratched[horse], "Wins": win[horse]} for horse in win]
    with figures.chart("scratches", caption, finding, height=3.8, numbers=both) as ax:
        horses = np.array(list(win))
        for shift, values, colour, label in (
            (-0.2, scratched, svg.SECOND, "Is scratched"),
            (0.2, win, svg.EXACT, "Wins"),
        ):
            heights = [float(chance) for chance in values.values()]
            ax.bar(horses + shift, heights, width=0.4, color=colour, label=label)
        ax.set(xlabel="Horse", ylabel="Chance")
        ax.grid(axis="y")
        figures.number_axis(ax, list(win))
        figures.percent_axis(ax.yaxis)
        figures.key(ax)


def horse_table(solution: Solution) -> None:
    rules, running = solution.rules, if_it_runs(solution)
    rows = [
        {
            "Horse": horse,
            "Ways": rules.ways.get(horse, 0),
            "Lane": lane,
            "Scratched": percent(solution.scratched[horse]),
            "Wins if it runs": percent(running[horse]) if horse in running else "never runs",
            "Wins": percent(solution.win[horse]),
        }
        for horse, lane in rules.lane.items()
    ]
    if not rules.scratch_count:
        rows = [{key: row[key] for key in ("Horse", "Ways", "Lane", "Wins")} for row in rows]
    tables.table(rows, "horses", "Each horse's ways, lane and chances")


def fractions_table(solution: Solution) -> None:
    rows = [{"Horse": horse, "Wins": exact(chance)} for horse, chance in solution.win.items()]
    tables.table(rows, "fractions", "Each horse's chance as an exact fraction", download_only=True)


def given_scratched(solution: Solution) -> None:
    """P(horse i wins | horse j is scratched), a row for each j that can be."""
    rows = {j: solution.win_if_scratched(j) for j, chance in solution.scratched.items() if chance}
    cells = [[decimal(100 * p, 1) if p else "0" for p in row.values()] for row in rows.values()]
    caption = "How one scratch changes the others' chances of winning, in per cent"
    tables.grid(cells, "Out ↓ Wins →", list(rows), list(solution.win), "given-scratched", caption)


def _in_brief(chance: Fraction) -> str:
    """A percentage to fit over a bar."""
    if not chance:
        return "0"
    return "<0.1" if chance < 0.001 else decimal(100 * chance, 1)
