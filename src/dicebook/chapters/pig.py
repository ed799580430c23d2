"""Pig for two players, as part 2 of "Solve your own game" reports it."""

import numpy as np

from dicebook.words import points


def cost_of_twenty(loss: float, target: int) -> str:
    """What holding at 20 takes off the first player's chance."""
    if target <= 20 and abs(loss) < 1e-9:  # it is the difference of two rounded chances
        return "That is as good as best play: with so near a target, you win before you would hold."
    return f"That is {points(loss)} less than with best play."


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
