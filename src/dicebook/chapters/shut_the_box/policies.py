"""Ways to play that are not the best, each evaluated exactly."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.card import plain_throw
from dicebook.games.shut_the_box.rules import Goal, Roll, Tiles, total_of
from dicebook.games.shut_the_box.solution import Move, Solution
from dicebook.games.shut_the_box.strategy import best_player, work_backwards

# Given a position, a roll and its legal moves, the moves that the player picks from at random.
Pick = Callable[[int, Roll, list[int]], Sequence[int]]
Habit = Callable[[Tiles, int, int], object]  # of a move, the total and a die's sides; low is liked

HABITS: dict[str, Habit] = {
    "own tile": lambda shut, total, _: not is_own_tile(shut, total),
    "keep 1, 2, 3": lambda shut, *_: sum(abs(tile) <= 3 for tile in shut),
    "fewest tiles": lambda shut, *_: len(shut),
    "most tiles": lambda shut, *_: -len(shut),
    "highest tile": lambda shut, *_: [-abs(tile) for tile in reversed(shut)],
    "front tiles": lambda shut, *_: sum(tile < 0 for tile in shut),
    "big, or lowest": lambda shut, _, sides: (abs(shut[0]) <= sides, abs(shut[0])),
}


def is_own_tile(shut: Tiles, total: int) -> bool:
    return [abs(tile) for tile in shut] == [total]


class Policy(NamedTuple):
    pick: Pick
    throw: Callable[[int], str]  # asked only where the rules offer a choice of dice


class Record(NamedTuple):
    """The chance of reaching each position, of each decision, and of each ending."""

    reached: dict[int, Fraction]
    played: dict[tuple[int, Roll, int], Fraction]  # by position, roll and move
    ended: dict[int, Fraction]


def follow(box: Box, policy: Policy) -> Record:
    """Carry the probability forwards from the start, one position at a time."""
    record = Record(defaultdict(Fraction, {box.start: Fraction(1)}), {}, defaultdict(Fraction))
    for position in reversed(box.positions):
        if not (here := record.reached.get(position)):
            continue
        if box.won(position):
            record.ended[position] = here
            continue
        throws = box.throws(position)
        dice = policy.throw(position) if len(throws) > 1 else throws[0]
        stuck = 0
        for roll, ways in box.ways[dice].items():
            legal = box.legal(position, roll)
            if not legal:
                stuck += ways
                continue
            picked = policy.pick(position, roll, legal)
            for move in picked:
                chance = here * Fraction(ways, box.rolls * len(picked))
                record.played[position, roll, move] = chance
                record.reached[position ^ move] += chance
        if stuck:
            record.ended[position] = here * Fraction(stuck, box.rolls)
    return record


def value(box: Box, policy: Policy, goal: Goal | None = None) -> Fraction:
    """A policy's chance of winning, or its mean score."""
    goal = goal or box.rules.goal
    ended = follow(box, policy).ended
    if goal == "win":
        return sum((chance for end, chance in ended.items() if box.won(end)), Fraction())
    return sum((chance * box.score(end, goal) for end, chance in ended.items()), Fraction())


def by_habits(box: Box, *names: str) -> Policy:
    """Follow these habits in order, and break any tie that is left at random."""
    liking = {
        (roll, move): [HABITS[n](box.tiles(move), total_of(roll), box.rules.sides) for n in names]
        for roll, moves in box.moves.items()
        for move in moves
    }

    def pick(_: int, roll: Roll, legal: list[int]) -> list[int]:
        favourite = min(liking[roll, move] for move in legal)
        return [move for move in legal if liking[roll, move] == favourite]

    return Policy(pick, partial(plain_throw, box))


def habit_value(box: Box, *names: str) -> Fraction:
    """What play by these habits is worth. With none, every move is picked at random."""
    return value(box, by_habits(box, *names))


def by_card(box: Box, card: Mapping[Roll, Sequence[int]]) -> Policy:
    """Take the first move on the card's line for the roll that the open tiles allow."""

    def pick(_: int, roll: Roll, legal: list[int]) -> list[int]:
        return [min(legal, key=card[roll].index)]

    return Policy(pick, partial(plain_throw, box))


def best(solution: Solution) -> Policy:
    """Best play. Of tied moves it takes the one with the highest tile."""
    return Policy(
        lambda position, _, legal: [max(legal, key=lambda m: solution.merits[position ^ m])],
        lambda position: solution.throws(solution.box.tiles(position))[0].dice,
    )


def worst_value(box: Box) -> Fraction:
    """The value of the goal to a player who tries to do badly, but must move when able."""
    values = work_backwards(box, lambda position: -box.merit(position), best_player(box))
    return abs(Fraction(values[box.start], box.denominator))


class Mistake(NamedTuple):
    open: Tiles
    roll: Roll
    played: Move
    best: Move
    loss: Fraction  # its cost × the chance of meeting it; a policy's losses add up to its gap


def mistakes(solution: Solution, policy: Policy) -> list[Mistake]:
    """Where a policy's choice of tiles falls short of best play, costliest first."""
    box, found = solution.box, []
    for (position, roll, move), chance in follow(box, policy).played.items():
        tiles = box.tiles(position)
        ranked = solution.ranked(tiles, roll)
        played = next(option for option in ranked if option.shut == box.tiles(move))
        if played.cost:
            found.append(Mistake(tiles, roll, played, ranked[0], chance * played.cost))
    return sorted(found, key=lambda mistake: -mistake.loss)
