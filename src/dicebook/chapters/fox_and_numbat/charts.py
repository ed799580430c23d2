"""The chase in pictures: its states, its powers and its chance from every position."""

from fractions import Fraction
from itertools import accumulate

import numpy as np

from dicebook import svg
from dicebook.chapters.fox_and_numbat import layout, powers
from dicebook.exact.chain import Chain
from dicebook.games.fox_and_numbat.chase import GREEN, ORANGE, Position, Solution, State, after
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.show import diagrams, figures, page
from dicebook.teach.chains import endings
from dicebook.words import percent, plural

MAX_SPAN = 200  # squares from the fox to home, in the map of every position
MAX_LABELLED = 14  # squares, in a map with a number in each cell
DARK = 0.72  # the chance past which a cell needs white ink

Chances = dict[State, Fraction]


def state_diagram(solution: Solution) -> None:
    """A row for each of the fox's squares, and a column for each of the numbat's."""
    cells, columns, rows = layout.grid(solution)
    places: dict[State, tuple[float, float]] = {state: (x, -y) for state, (x, y) in cells.items()}
    places["numbat"] = (columns + 0.2, -(rows - 1) / 2)
    places["fox"] = ((columns - 1) / 4, -rows)

    def colour(state: State, target: State) -> str:
        return ORANGE if layout.mover(state, target) == "fox" else GREEN

    diagrams.diagram(
        solution.chain,
        places={state: places[state] for state in solution.chain.states},
        colour=colour,
        finding="A column for each of the numbat's squares, and a row for each of the fox's",
    )


def powers_chart(solution: Solution) -> None:
    """Where the probability is after each roll."""
    steps = endings(solution.chain)
    numbat = list(accumulate(step.get("numbat", Fraction()) for step in steps))
    fox = list(accumulate(step.get("fox", Fraction()) for step in steps))
    rolls, over = len(steps) - 1, numbat[-1] + fox[-1]
    if not over:
        reach = f" within {plural(rolls, 'roll')}" if solution.numbat + solution.fox else ""
        page.say(f"No game ends{reach}, so all the probability stays among the positions.")
        return
    share = "every game is" if over == 1 else f"{percent(over)} of games are"
    finding = f"After {plural(rolls, 'roll')}, {share} over"
    detail = f"By then the numbat has won {percent(numbat[-1])} and the fox {percent(fox[-1])}."
    moving = powers.describe(solution, rolls)
    with figures.chart("powers", "The powers of the matrix", finding, detail, 3.9, moving) as ax:
        edges = np.arange(rolls + 2) - 0.5
        low, high = np.array(numbat, float), 1 - np.array(fox, float)
        ax.stairs(low, edges, fill=True, color=GREEN, label="Numbat has won")
        ax.stairs(high, edges, baseline=low, fill=True, color=svg.PALE, label="Still playing")
        ax.stairs(
            np.ones_like(high), edges, baseline=high, fill=True, color=ORANGE, label="Fox has won"
        )
        ax.set(xlabel="Rolls, k", ylabel="Chance", ylim=(0, 1), xlim=(-0.5, rolls + 0.5))
        figures.number_axis(ax, range(rolls + 1))
        figures.percent_axis(ax.yaxis)
        figures.key(ax)


def everywhere(rules: Rules) -> tuple[Chances, Chances]:
    """Each animal's chance from every position, whether or not this start leads there."""
    positions = [
        (fox, numbat)
        for fox in range(rules.fox, rules.home)
        for numbat in range(fox + rules.safe_lead, rules.home)
    ]

    def step(state: State) -> list[tuple[State, int]]:
        if isinstance(state, str):
            return [(position, 1) for position in positions] if state == "anywhere" else []
        return [(after(rules, state, face), 1) for face in rules.die]

    chain = Chain("anywhere", step)

    def chances_of(winner: str) -> Chances:
        wins = chain.values(lambda end: end == winner)
        return {position: wins[position] for position in positions}

    return chances_of("numbat"), chances_of("fox")


def heat_map(rules: Rules, chance: Chances) -> None:
    span = rules.home - rules.fox
    cells = np.full((span, span), np.nan)
    positions: list[Position] = [state for state in chance if not isinstance(state, str)]
    for fox, numbat in positions:
        cells[fox - rules.fox, numbat - rules.fox] = chance[fox, numbat]
    ahead = sum(value > Fraction(1, 2) for value in chance.values())
    finding = (
        f"The numbat's chance is above one half in {ahead:,} of {plural(len(chance), 'position')}"
    )
    with figures.chart(
        "heat-map", "The numbat's chance from every position", finding, height=5.6
    ) as ax:
        low, high = rules.fox - 0.5, rules.home - 0.5
        colours = figures.shades("#fdf0e3", "#8fc1b5", GREEN)
        image = ax.imshow(
            cells, colours, vmin=0, vmax=1, extent=(low, high, high, low), interpolation="none"
        )
        if span <= MAX_LABELLED:
            by_place = {(numbat, fox): chance[fox, numbat] for fox, numbat in positions}
            figures.write_in_cells(ax, by_place, DARK)
        cell_width = 290 / span  # points
        ax.scatter(  # a frame round the start
            rules.numbat,
            rules.fox,
            s=max(60, cell_width**2),
            c="none",
            marker="s",
            edgecolors=svg.INK,
            linewidths=2.5,
            clip_on=False,
            zorder=3,
        )
        ax.set(xlabel="The numbat's square", ylabel="The fox's square")
        figures.whole_axis(ax.xaxis, 14 if rules.home < 20 else 7)
        figures.whole_axis(ax.yaxis, 14)
        # The key goes in the empty corner, or below a map that is too small to have one.
        scale = ax.inset_axes((0.05, 0.1 if span > 5 else -0.27, 0.36, 0.04))
        ax.figure.colorbar(image, scale, orientation="horizontal", ticks=[0, 0.5, 1])
        scale.set_title("Numbat's chance", fontsize=11)
        figures.percent_axis(scale.xaxis)


def fairest_starts(rules: Rules, numbat: Chances, fox: Chances) -> list[int]:
    """Of the numbat's squares that either animal can win from, those with the closest chances."""
    starts = ((rules.fox, square) for square in range(rules.fox + rules.safe_lead, rules.home))
    gaps = {at[1]: abs(numbat[at] - fox[at]) for at in starts if numbat[at] and fox[at]}
    return [square for square in gaps if gaps[square] == min(gaps.values())]
