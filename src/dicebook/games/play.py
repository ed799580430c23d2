"""Any described game, played roll by roll. Only its choices come from the solver."""

from bisect import bisect
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import inf
from random import Random
from typing import Any

from dicebook.errors import InputError
from dicebook.exact.graph import State
from dicebook.games.moves import Node
from dicebook.games.solution import Solution
from dicebook.games.views import Played

MAX_ROLLS = 3_000_000  # in one simulation
REMEMBERED = 100_000  # moves, so that the game is not asked for them again
TOO_LONG = f"A simulation of these games would take more than {MAX_ROLLS:,} rolls."


class Cup:
    """Throws a game's dice."""

    def __init__(self, solution: Solution, random: Random) -> None:
        self.moves, self.random = solution.moves, random
        self._is_finite = bool(solution.live_states)
        self._odds: dict[State, tuple[list[Any], list[float]]] = {}
        self._latest: object = None

    def roll(self, state: State) -> Any:
        key = state
        if not self._is_finite:  # there may be no end of states, so keep only the latest dice
            key, rolls = None, self.moves.game.rolls(state)
            if rolls is not self._latest and rolls != self._latest:
                self._latest, self._odds = rolls, {}
        if key not in self._odds:
            rolls = self.moves.rolls(state)
            total = sum(rolls.values())
            self._odds[key] = list(rolls), [float(n / total) for n in accumulate(rolls.values())]
        names, so_far = self._odds[key]
        return names[bisect(so_far, self.random.random())]


def play(solution: Solution, games: int, random: Random) -> list[Played]:
    """Some games, with best play."""
    if solution.game.has_own("own_play"):
        return [solution.game.own_play(random) for _ in range(games)]
    if inf > games * solution.mean_rolls > MAX_ROLLS:
        raise InputError(TOO_LONG)
    moves, cup, played, left = solution.moves, Cup(solution, random), [], 2 * MAX_ROLLS
    may_stick = bool(solution.never)

    @lru_cache(maxsize=REMEMBERED if solution.live_states else 0)
    def after(state: State, roll: Any) -> tuple[int | Fraction, Node]:
        return solution.settled(moves.after(state, roll))

    start = solution.settled(moves.start)
    for _ in range(games):
        (score, node), rolls = start, 0
        while (outcome := solution.outcome_at(node)) is None:
            if may_stick and not solution.can_end(node, best_play=True):
                break
            (points, node), rolls = after(node, cup.roll(node)), rolls + 1
            score += points
            if rolls > left:
                raise InputError(TOO_LONG)
        left -= rolls
        if solution.has_payoff and outcome is not None:
            score += solution.final_payoff(node)
        played.append(Played(outcome, rolls, score))
    return played
