"""Search for the fairest board: the one with the least gap between the best and worst chance.

The search starts with every lane at 1 and keeps lengthening the favourite's lane. It then takes
the fairest board on that path and nudges its lanes while that helps. It is not exhaustive.

The path does prove one thing. Lengthening a lane never helps that horse and never hurts another.
So if a board that is nowhere shorter has a weaker favourite, our favourite's lane is strictly
longer there, and the next step cannot overshoot it. The path therefore meets the weakest
favourite of any board within the limit.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from dicebook.errors import InputError
from dicebook.games.horsies import solve
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.scratches import scratchings
from dicebook.games.horsies.solution import Solution

BUDGET = 40_000_000  # in the steps of Rules.work

Lanes = tuple[int, ...]


class Search(NamedTuple):
    fairest: Solution
    boards: int  # how many were solved
    weakest_favourite: Fraction | None  # over all boards in the limit; None if time ran out


def gap(solution: Solution) -> Fraction:
    """The best chance less the worst, leaving out horses that cannot run."""
    chances = [chance for chance in solution.win.values() if chance]
    return max(chances) - min(chances)


def fairest_board(rules: Rules, longest_lane: int) -> Search:
    """The fairest lanes found of at most this length, under the other rules as they stand."""
    lanes = (1,) * len(rules.lane)
    rules = replace(rules, betting="horsies")  # which cannot change the winner, but has a limit
    best = solve(replace(rules, lanes=lanes))
    tried = {lanes: best.win}
    spent = 0

    def attempt(lanes: Lanes) -> bool:
        nonlocal best, spent
        if lanes not in tried:
            try:
                trial = replace(rules, lanes=lanes)
            except InputError:  # past the solver's own limit
                return False
            spent += trial.work + 2 * len(lanes) ** 2 * len(scratchings(trial))
            if spent > BUDGET:
                return False
            solution = solve(trial)
            tried[lanes] = solution.win
            best = min(best, solution, key=gap)
        return True

    while max(lanes) <= longest_lane and attempt(lanes):
        win = tried[lanes]
        lanes = _change_lanes(lanes, win, max(win.values()), +1)
    weakest = min(max(win.values()) for win in tried.values())
    if max(rules.lane.values()) <= longest_lane:
        attempt(tuple(rules.lane.values()))
    nudged = None
    while nudged is not best:
        nudged = best
        for nearby in _nudges(nudged):
            if min(nearby) >= 1 and max(nearby) <= longest_lane:
                attempt(nearby)
    return Search(best, len(tried), weakest if max(lanes) > longest_lane else None)


def _nudges(solution: Solution) -> Iterator[Lanes]:
    """Boards with one lane a move longer or shorter; horses of equal chance change together."""
    lanes = tuple(solution.rules.lane.values())
    for chance in sorted(set(solution.win.values()) - {0}):
        for change in (-1, +1):
            yield _change_lanes(lanes, solution.win, chance, change)


def _change_lanes(lanes: Lanes, win: dict[int, Fraction], chance: Fraction, change: int) -> Lanes:
    """Add `change` to the lane of each horse that has this chance of winning."""
    horses = zip(lanes, win.values(), strict=True)
    return tuple(lane + change if p == chance else lane for lane, p in horses)
