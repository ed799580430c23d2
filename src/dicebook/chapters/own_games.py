"""The drawings and checks of "Solve your own game"."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from matplotlib.colors import ListedColormap

from dicebook import svg
from dicebook.exact.chain import Chain
from dicebook.exact.decisions import Optimum, optimise
from dicebook.exact.graph import Choice
from dicebook.games.snakes_and_ladders.board import picture
from dicebook.games.snakes_and_ladders.track import Track
from dicebook.show import figures
from dicebook.teach.boards import drawn
from dicebook.words import percent

Pig = tuple[int, int, int, str]  # turns left, banked, total this turn, and "roll" or "choose"


def snakes_board(track: Track) -> None:
    figures.drawing(drawn(picture(track), "", picture), "board", "The snakes and ladders board")


def best_pig(target: int, turns: int) -> Optimum[Fraction]:
    """Pig for the chapter's text and chart, which must not follow a reader's edits."""

    def won(state: Pig) -> bool:
        _, banked, total, _ = state
        return banked + total >= target

    def step(state: Pig) -> list[tuple[Pig, int]] | Choice:
        left, banked, total, phase = state
        if won(state) or not left:
            return []
        if phase == "choose":
            hold = (left - 1, banked + total, 0, "roll")
            return Choice({"roll": (left, banked, total, "roll"), "hold": hold})
        safe = [((left, banked, total + face, "choose"), 1) for face in range(2, 7)]
        return [((left - 1, banked, 0, "roll"), 1), *safe]

    return optimise((turns, 0, 0, "roll"), step, payoff=won)


def pig_chart(best: Optimum[Fraction], target: int, turns: int) -> None:
    """When to hold, by banked score and turn total, for the turns where that varies."""
    cells = np.full((turns + 1, target, target), np.nan)
    for state in best.policy:
        left, banked, total, _ = state
        cells[left, total, banked] = 0 if "roll" in best.moves(state) else 1
    first = int(np.nanargmax(cells[turns, :, 0]))  # the lowest total with a 1, for holding
    turns_left = range(turns - 1, 2, -1)
    finding = (
        f"On the first turn, start holding at {first}; later it depends on what you have banked"
    )
    caption = f"When to hold in Pig, to reach {target} in {turns} turns"
    moves = (
        {"Turns left": left, "Banked": banked, "Total this turn": total, "Best move": move}
        for left in turns_left
        for move, code in (("roll", 0), ("hold", 1))
        for total, banked in np.argwhere(cells[left] == code)
    )
    with figures.chart(
        "pig", caption, finding, height=4, numbers=moves, ncols=len(turns_left), sharey=True
    ) as axes:
        for ax, left in zip(axes, turns_left, strict=True):
            colours = ListedColormap([svg.SECOND, svg.EXACT])
            ax.imshow(cells[left], colours, vmin=0, vmax=1, origin="lower", interpolation="none")
            ax.set(title=f"{left} turns left", xlabel="Banked")
        axes[0].set_ylabel("Total this turn")
        for label, colour in (("Roll", svg.SECOND), ("Hold", svg.EXACT)):
            axes[0].fill([], [], color=colour, label=label)
        figures.key(axes[0])


def pig_by_table(target: int, turns: int) -> Fraction:
    """The best chance in Pig, filled in turn by turn without the engine."""
    later = [Fraction(0)] * target  # by banked score, at the start of the next turn
    for _ in range(turns):
        now = []
        for banked in range(target):
            best = dict.fromkeys(range(target, target + 6), Fraction(1))  # by banked + turn total
            for score in range(target - 1, banked - 1, -1):
                roll = (later[banked] + sum(best[score + face] for face in range(2, 7))) / 6
                best[score] = max(roll, later[score])
            now.append(roll)
        later = now
    return later[0]


def round_the_board(squares: int, police: int, jail: int) -> Chain:
    """The endless board of the second page: one die, and a square that sends you to jail."""

    def step(square: int) -> list[tuple[int, int]]:
        landings = ((square + face) % squares for face in range(1, 7))
        return [(jail if landing == police else landing, 1) for landing in landings]

    return Chain(0, step)


def long_run_chart(shares: dict[int, Fraction], squares: int, jail: int) -> None:
    finding = f"Jail, on square {jail}, takes {percent(shares[jail], 0)} of all turns"
    caption = f"Each square's share of the turns, on a ring of {squares} squares with a jail"
    with figures.chart("long-run", caption, finding, height=3.1) as ax:
        figures.bars(ax, {square: shares.get(square, Fraction()) for square in range(squares)})
        figures.level(ax, 1 / squares, "--")
        ax.text(squares - 0.5, 1.06 / squares, "With no jail", ha="right", va="bottom")
        ax.set(xlabel="Square", ylabel="Share of all turns")


def ruin_chart(chances: dict[int, Callable[[float], float]], red: float) -> None:
    """The chance of doubling your chips, against the chance of each bet, by chips at the start."""
    finding = "The more bets it takes, the more a small edge counts"
    grid = np.linspace(0.3, 0.7, 200)  # an even number of points, so none is the fair 0.5
    caption = "The chance of doubling your chips, betting one at a time"
    with figures.chart("ruin", caption, finding, height=3.5) as ax:
        ax.axvline(red, color=svg.SECOND, linewidth=3, zorder=0)
        ax.text(red - 0.005, 0.97, "Red at roulette", ha="right", va="top")
        for (chips, chance), line in zip(chances.items(), ("-", "--", ":"), strict=True):
            label = f"{chips} to {2 * chips} chips"
            ax.plot(grid, [chance(p) for p in grid], line, color=svg.EXACT, label=label)
        ax.set(xlabel="p, the chance of winning each bet", ylabel="Chance of doubling", ylim=(0, 1))
        figures.percent_axis(ax.yaxis)
        figures.key(ax)
