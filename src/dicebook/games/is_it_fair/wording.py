"""A game that may be fair, in words: its rules, its answer and its proof."""

from fractions import Fraction
from math import comb, prod

from dicebook.games.is_it_fair.match import Match
from dicebook.games.is_it_fair.rules import FairRules
from dicebook.words import (
    chance,
    decimal,
    dice_in_words,
    listing,
    mean,
    percent,
    plural,
    raised,
    roll_in_words,
)

NAMES = {
    "sum": "sum",
    "difference": "difference",
    "product": "product",
    "max": "highest face",
    "min": "lowest face",
}
ONE_ROLL = (
    "That evens out the points in the long run, but it does not change who wins a single roll."
)
MOST_LISTED = 20  # results
PLAYERS = ("first", "second")


def _die(faces: list[int]) -> str:
    if faces == list(range(1, len(faces) + 1)):
        return "an ordinary die" if len(faces) == 6 else f"a die numbered 1 to {len(faces)}"
    return f"a die with the faces {', '.join(map(str, faces))}"


def dice_named(game: FairRules) -> str:
    if game.takes_away:
        return dice_in_words(game.dice)
    first, *rest = game.faces
    if rest and all(die == first for die in rest):
        kind = _die(first).partition(" ")[2].replace("die", "dice")
        return f"{'two' if len(rest) == 1 else len(game.faces)} {kind}"
    return ", and ".join(map(_die, game.faces))


def _claim(game: FairRules, player: int) -> str:
    typed, results = (game.first, game.second)[player], sorted(game.claims[player])
    if isinstance(typed, str) and typed != "rest":
        return f"any {typed} number"
    if typed == "rest" and len(results) > 6:
        return "anything else"
    return listing(results, "or") if results else "no result"


def rules(game: FairRules) -> list[str]:
    first, second = (plural(points, "point") for points in game.points)
    if game.is_duel:
        thrown = "once" if game.throws == 1 else f"{game.throws} times, and adds up the faces"
        steps = [
            f"The first player has {_die(game.faces[0])}. The second has {_die(game.faces[1])}.",
            f"For a roll, each player throws their die {thrown}. The higher number scores: {first} "
            f"for the first player, or {second} for the second. A tie scores nothing.",
        ]
    else:
        how = ", which is the highest face less the lowest" * (game.combine == "difference")
        thrown = f"{dice_named(game)}. Find the {NAMES[game.combine]}{how}"
        steps = [
            f"Roll {roll_in_words(game.dice) if game.takes_away else thrown}.",
            f"The first player scores {first} on {_claim(game, 0)}. The second scores {second} on "
            f"{_claim(game, 1)}." + " Any other result scores nothing." * bool(game.shares.nobody),
        ]
    if game.target:
        return [*steps, f"Keep rolling. The first to reach {plural(game.target, 'point')} wins."]
    if game.rounds == 1:
        return [*steps, "A game is just one roll, so whoever scores wins."]
    return [*steps, f"A game is {game.rounds} rolls. Whoever then has more points wins."]


def verdict(game: FairRules) -> str:
    first, second, *_ = Match.of(game).chances().values()
    if first == second:
        return f"It is fair: each player wins {chance(first)} of games."
    return (
        f"It is not fair: the first player wins {chance(first)} of games, and the second "
        f"{chance(second)}."
    )


def answer(game: FairRules) -> list[str]:
    (p, q, _), every, said = game.shares, sum(game.shares), [verdict(game)]
    if draw := Match.of(game).outcomes.get("draw"):
        said.append(f"The chance of a draw is {chance(draw)}.")
    said.append(
        f"Of the {plural(every, 'way')} to roll, the first player scores on {p:,}, and the second "
        f"on {q:,}."
    )
    means = [
        Fraction(ways * points, every) for ways, points in zip((p, q), game.points, strict=True)
    ]
    if p != q and means[0] == means[1]:
        said.append(f"The points are fair on average: each player gets {mean(means[0])} a roll.")
    elif game.points[0] != game.points[1]:
        said.append(f"Their mean points from a roll are {listing(map(mean, means))}.")
    listed = [n for claim in (game.first, game.second) if isinstance(claim, tuple) for n in claim]
    if not game.is_duel and (never := sorted(set(listed) - game.ways.keys())):
        said.append(f"Notice that no roll gives {listing(never, 'or')}.")
    return said


def counted(game: FairRules, player: int) -> str:
    results, ways = sorted(game.claims[player]), game.shares[player]
    total = f"{plural(ways, 'way')}, a chance of {chance(Fraction(ways, sum(game.shares)))}"
    if game.is_duel:
        return f"The {PLAYERS[player]} player's number is higher in {total}."
    if 1 < len(results) <= MOST_LISTED:
        total = f"{' + '.join(str(game.ways[n]) for n in results)} = {total}"
        return f"The {PLAYERS[player]} player scores on {listing(results, 'or')}. That is {total}."
    return f"The {PLAYERS[player]} player scores on {_claim(game, player)}. That is {total}."


def proof(game: FairRules) -> list[str]:
    (p, q, _), every = game.shares, sum(game.shares)
    throws = game.throws if game.is_duel else 1
    sides = " × ".join(str(len(die)) for die in game.faces for _ in range(throws))
    ways = f"{sides} = {every:,}" if "×" in sides else sides
    steps = [f"The dice can fall in {ways} ways, and each is as likely as any other."] * (every > 1)
    steps += [counted(game, 0), counted(game, 1)]
    if p == q and game.points[0] == game.points[1]:
        steps.append(
            "The players have the same chance and the same points, so neither has an edge."
        )
    elif game.target and p and q:
        steps += _race(game)
    elif game.rounds > 1 and not game.target and p and q:
        steps += _match(game)
    return [*steps, verdict(game)]


def _race(game: FairRules) -> list[str]:
    (p, q, _), (mine, theirs) = game.shares, Match.of(game).needed(game.start())
    rolls, share = mine + theirs - 1, Fraction(p, p + q)
    case = _case(comb(rolls, mine), [(share, mine), (1 - share, rolls - mine)])
    return [
        f"The first player must score {plural(mine, 'time')}, and the second {theirs:,}. Ignore "
        f"any roll that scores nothing, and imagine playing {rolls:,} that do score. Each is the "
        f"first player's with a chance of {share}, and they win if they get {mine:,} or more.",
        f"Take the case where they get exactly {mine:,}. {case}"
        + " Do the same for each higher number, and add up the cases." * (theirs > 1),
    ]


def _match(game: FairRules) -> list[str]:
    (p, q, _), every, (mine, theirs) = game.shares, sum(game.shares), game.points
    wins = game.rounds * theirs // (mine + theirs) + 1
    rest = game.rounds - wins
    case = _case(comb(game.rounds, wins), [(Fraction(p, every), wins), (Fraction(q, every), rest)])
    return [
        f"The first player wins if they score on {wins:,} of the {game.rounds:,} rolls, "
        f"and the second player on {rest:,}. {case}",
        "Do the same for every pair of scores. Add up the cases where the first player has more "
        "points, and then those where the second has.",
    ]


def _case(orders: int, chances: list[tuple[Fraction, int]]) -> str:
    """The chance of so many rolls of each kind, in any order."""
    powers = (f"({p}){raised(n)}" if n > 1 else str(p) for p, n in chances if n)
    count, result = decimal(orders, 0), orders * prod(p**n for p, n in chances)
    return (
        f"Those rolls can come in {count} order{'s' * (orders > 1)}, so its chance is "
        f"{' × '.join([count, *powers])}, which is {percent(result)}."
    )
