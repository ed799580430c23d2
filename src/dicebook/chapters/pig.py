"""Pig for two players, as part 2 of "Solve your own game" reports it."""

from itertools import product

import numpy as np

from dicebook import svg
from dicebook.games.pig.solutions import Best
from dicebook.show import figures
from dicebook.words import points


def cost_of_twenty(loss: float, target: int) -> str:
    """What holding at 20 takes off the first player's chance."""
    if target <= 20 and abs(loss) < 1e-9:  # it is the difference of two rounded chances
        return "That is as good as best play: with so near a target, you win before you would hold."
    return f"That is {points(loss)} less than with best play."


def holds(best: Best, mine: int, theirs: int) -> list[int]:
    """The turn totals at which holding is better than rolling."""
    totals = range(2, best.rules.target - mine)
    return [total for total in totals if best.holds(mine, theirs, total)]


def _score_up_to(most: int) -> str:
    return f"{most} or less" if most else "0"


def hold_chart(best: Best) -> None:
    """For each pair of scores, the lowest turn total at which to hold."""
    target = best.rules.target
    cells = np.full((target, target), np.nan)
    scores = [score for score in range(target) if score != 1]  # nobody can bank a single point
    for mine, theirs in product(scores, scores):
        cells[theirs, mine] = min(holds(best, mine, theirs), default=np.nan)
    if np.isnan(cells).all():
        return
    their_scores, my_scores = np.nonzero(~np.isnan(cells))
    finding = (
        f"Hold only while your score is {_score_up_to(int(my_scores.max()))}, "
        f"and your opponent's is {_score_up_to(int(their_scores.max()))}"
    )
    low, high = int(np.nanmin(cells)), int(np.nanmax(cells))
    span = f"runs from {low} to {high}" if low < high else f"is {low}"
    detail = f"The lowest total to hold on {span}."
    caption = f"When to hold in Pig for two players, with a target of {target}"
    with figures.chart("when-to-hold", caption, finding, detail, height=4.6) as ax:
        colours = figures.shades(svg.SECOND, svg.EXACT)
        image = ax.imshow(
            cells, colours, vmin=min(low, high - 1), vmax=high, origin="lower", interpolation="none"
        )
        bar = ax.figure.colorbar(image, label="Lowest turn total to hold on")
        figures.whole_axis(bar.ax.yaxis)
        ax.text(0.97, 0.95, "Blank: never hold", ha="right", va="top", transform=ax.transAxes)
        ax.set(xlabel="Your score", ylabel="Your opponent's score")


def by_table(target: int) -> float:
    """The first player's chance without the engine, in floats: improve a table until it settles."""
    # win[mine, theirs, total]: the chance of the player who is about to roll or choose.
    win = np.zeros((target, target, target + 6))
    mine, _, totals = np.indices(win.shape)
    won = mine + totals >= target
    win[won] = 1
    while True:
        before = win.copy()
        handed_over = 1 - win[:, :, 0].T  # my chance once it is their turn, by [mine, theirs]
        for total in reversed(range(target)):
            roll = (handed_over + win[:, :, total + 2 : total + 7].sum(axis=2)) / 6
            hold = np.zeros_like(roll)
            if total:
                hold[: target - total] = handed_over[total:]
            win[:, :, total] = np.where(won[:, :, total], 1, np.maximum(roll, hold))
        if np.abs(win - before).max() < 1e-12:
            return float(win[0, 0, 0])
