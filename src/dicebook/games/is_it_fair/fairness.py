"""Ways to make a game fair: share the results out again, or change the points."""

from fractions import Fraction
from itertools import accumulate, product
from math import gcd

from dicebook.games.is_it_fair.match import Match
from dicebook.games.is_it_fair.rules import FairRules

MAX_SEARCH = 300_000  # results × ways to roll
MOST_POINTS, LONGEST = 10, 100  # in the search for points: for each player, and in the match
MOST_FOR_A_ROLL = 1_000

Split = tuple[tuple[int, ...], tuple[int, ...]]  # each player's results


def splits(game: FairRules) -> list[Split]:
    """Some that give both players the same number of ways, those nearest to today's first."""
    ways, every = game.ways, sum(game.ways.values())
    found = []
    if len(ways) * every <= MAX_SEARCH:
        found += [_nearest(game, owners=(0, 1)), _nearest(game, owners=(0, 1, 2))]
    for top, so_far in zip(ways, accumulate(ways.values()), strict=True):
        if 2 * so_far == every:
            found.append((tuple(n for n in ways if n <= top), tuple(n for n in ways if n > top)))
    odd, even = (tuple(n for n in ways if n % 2 == remainder) for remainder in (1, 0))
    if 2 * sum(ways[n] for n in odd) == every:
        found.append((odd, even))
    different = {frozenset(split): split for split in reversed(found) if split}
    return list(different.values())[::-1]


def _nearest(game: FairRules, owners: tuple[int, ...]) -> Split | None:
    """For each lead in ways that the first player can have, keep the fewest changes."""
    best: dict[tuple[int, bool], tuple[int, tuple[int, ...]]] = {(0, False): (0, ())}
    for result, ways in game.ways.items():
        before, best = best, {}
        for ((lead, scores), (changes, given)), owner in product(before.items(), owners):
            key = lead + (ways, -ways, 0)[owner], scores or owner < 2
            tried = changes + (owner != game.owner(result)), (*given, owner)
            best[key] = min(tried, best.get(key, tried))
    if (0, True) not in best:
        return None
    given_to = dict(zip(game.ways, best[0, True][1], strict=True))
    first, second = (tuple(n for n in given_to if given_to[n] == owner) for owner in (0, 1))
    return first, second


def even_points(game: FairRules) -> tuple[int, int] | None:
    """Those that give both players the same mean from a roll."""
    p, q, _ = game.shares
    points = q // gcd(p, q), p // gcd(p, q)
    return points if p and q and max(points) <= MOST_FOR_A_ROLL else None


def with_points(game: FairRules, points: tuple[int, ...]) -> tuple[Fraction, Fraction]:
    """Each player's chance in the match."""
    chances = Match.of(type(game)(**vars(game.rules) | {"points": points})).chances()
    return chances["first"], chances["second"]


def closest_points(game: FairRules) -> tuple[int, ...] | None:
    """The small points that bring a match nearest to even. In a single roll, they do nothing."""
    if not 1 < (game.target or game.rounds) <= LONGEST or not all(game.shares[:2]):
        return None

    def gap(points: tuple[int, ...]) -> tuple[Fraction, int]:
        first, second = with_points(game, points)
        return abs(first - second), sum(points)

    small = range(1, min(MOST_POINTS, game.target or MOST_POINTS) + 1)
    best = min((pair for pair in product(small, small) if gcd(*pair) == 1), key=gap)
    return None if best in (game.points, even_points(game)) else best
