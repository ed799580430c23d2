"""What a player scores, and how long they take, if they always hold at the same total."""

from collections import defaultdict
from functools import cache, partial

from dicebook.games.pig.rules import PigRules
from dicebook.games.pig.turn import Risk, follow
from dicebook.games.shortcut import Quantity, lengths_from


def score(game: PigRules, risk: Risk) -> Quantity:
    about = "the points that a player banks in one turn, which are 0 if the turn is lost"
    if game.rounds:
        about = "one player's total score for a whole game"
    chances = partial(_totals, risk, game.hold_at, game.rounds or 1)
    return Quantity("Score", about, chances, play=_play(game), solo=True)


def turns(game: PigRules, risk: Risk) -> Quantity:
    def step(banked: int) -> list[tuple[int, float]]:
        needed = game.target - banked
        return _turn(risk, min(game.hold_at, needed), banked) if needed > 0 else []

    about = f"the turns that one player takes to reach {game.target}"
    chances = partial(lengths_from, {0: 1.0}, step)
    return Quantity("Turns", about, chances, play=_play(game), solo=True)


def _play(game: PigRules) -> str:
    return (
        "The comparison is with players who each roll their own dice, and hold as soon as a turn "
        f"is worth {game.hold_at} or more. If yours kept to another number, change the rule "
        "“Hold at”, which is hold_at in a command."
    )


def _totals(risk: Risk, hold_at: int, rounds: int) -> dict[int, float]:
    totals = {0: 1.0}
    for _ in range(rounds):
        before, totals = totals, defaultdict(float)
        for banked, chance in before.items():
            for after, share in _turn(risk, hold_at, banked):
                totals[after] += chance * share
    return totals


def _turn(risk: Risk, hold_at: int, banked: int) -> list[tuple[int, float]]:
    """Each score that one more turn may leave, with its chance."""
    held, rolls = _held(risk, hold_at)
    lost = [(banked, rolls * risk.bust / risk.ways), (0, rolls * risk.wipe / risk.ways)]
    return lost + [(banked + total, chance) for total, chance in held.items()]


@cache
def _held(risk: Risk, hold_at: int) -> tuple[dict[int, float], float]:
    whole = risk.ways**hold_at << 64  # so that even the rarest total keeps all of a float's digits
    held, rolls = follow(risk, range(hold_at), whole)
    return {total: parts / whole for total, parts in held.items()}, rolls / whole
