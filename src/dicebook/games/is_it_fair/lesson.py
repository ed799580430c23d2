"""What is said about a game that may be fair: its rules, its answer and proof, and a lesson."""

from fractions import Fraction
from typing import Any

from dicebook.games.is_it_fair import fairness
from dicebook.games.is_it_fair.match import Match
from dicebook.games.is_it_fair.rules import FairRules
from dicebook.words import chance, dice_in_words, listing, mean, plural, roll_in_words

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
MOST_FACES = 6  # of a die, for a grid on the worksheet
PLAYERS = ("first", "second")


def _die(faces: list[int]) -> str:
    if faces == list(range(1, len(faces) + 1)):
        return "an ordinary die" if len(faces) == 6 else f"a die numbered 1 to {len(faces)}"
    return f"a die with the faces {', '.join(map(str, faces))}"


def _dice(game: FairRules) -> str:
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
        thrown = f"{_dice(game)}. Find the {NAMES[game.combine]}{how}"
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


def _count(game: FairRules, player: int) -> str:
    results, ways = sorted(game.claims[player]), game.shares[player]
    total = f"{plural(ways, 'way')}, a chance of {chance(Fraction(ways, sum(game.shares)))}"
    if game.is_duel:
        return f"The {PLAYERS[player]} player's number is higher in {total}."
    if 1 < len(results) <= MOST_LISTED:
        total = f"{' + '.join(str(game.ways[n]) for n in results)} = {total}"
        return f"The {PLAYERS[player]} player scores on {listing(results, 'or')}. That is {total}."
    return f"The {PLAYERS[player]} player scores on {_claim(game, player)}. That is {total}."


def proof(game: FairRules) -> list[str]:
    (p, q, r), every = game.shares, sum(game.shares)
    throws = game.throws if game.is_duel else 1
    sides = " × ".join(str(len(die)) for die in game.faces for _ in range(throws))
    counted = f"{sides} = {every:,}" if "×" in sides else sides
    steps = [f"The dice can fall in {counted} ways, and each is as likely as any other."]
    steps += [_count(game, 0), _count(game, 1)]
    if p == q and game.points[0] == game.points[1]:
        steps.append(
            "The players have the same chance and the same points, so neither has an edge."
        )
    elif game.target:
        mine, theirs = Match.of(game).needed(game.start())
        rolls, share = mine + theirs - 1, Fraction(p, p + q)
        steps.append(
            f"The first player must score {plural(mine, 'time')}, and the second {theirs:,}. "
            f"Ignore any roll that scores nothing, and imagine playing {rolls:,} that do score. "
            f"The first player wins by getting at least {mine:,} of them. The chance of getting "
            f"exactly i is C({rolls}, i) × ({share})^i × ({1 - share})^({rolls} − i), where C "
            f"counts the orders. Add that up for i from {mine:,} to {rolls:,}."
        )
    elif game.rounds > 1:
        a, b, c = (Fraction(ways, every) for ways in (p, q, r))
        steps.append(
            f"Suppose that, in {game.rounds} rolls, the first player scores i times and the "
            f"second j times. One such run has the chance ({a})^i × ({b})^j"
            f"{f' × ({c})^({game.rounds} − i − j)' * bool(r)}. Multiply by the number of orders, "
            f"and add up the cases where {game.points[0]} × i is more than {game.points[1]} × j. "
            "That is the first player's chance. The cases where it is less give the second's."
        )
    return [*steps, verdict(game)]


def questions(game: FairRules) -> list[tuple[str, ...]]:
    fixes = [
        f"One way is to play {listing(first)} against {listing(second)}, for 1 point each. "
        for first, second in ([] if game.is_duel else fairness.splits(game)[:1])
        if len(first + second) <= MOST_LISTED
    ]
    return [
        (
            "Count the ways that score for each player. Is the game fair?",
            f"{_count(game, 0)} {_count(game, 1)} {verdict(game)}",
            "count the ways together",
        ),
        (
            "If it is not fair, mend it. Then invent a fair game of your own.",
            f"{''.join(fixes)}Accept any game with equal ways and equal points.",
            "let pairs mend the game, and invent their own",
        ),
    ]


def notes(game: FairRules) -> dict[str, Any]:
    every, is_short = sum(game.shares), not game.target and game.rounds == 1
    question = "In how many ways can the dice fall?"
    reply = f"{every:,}. Count each face of each die separately, even where two are alike."
    grid: list[list[Any]] = []
    if len(game.faces) == 2 and max(map(len, game.faces)) <= MOST_FACES and not game.is_duel:
        down, across = game.faces
        grid = [["", *across], *([a, *(game.result((a, b)) for b in across)] for a in down)]
        question = f"Fill in the grid with each {NAMES[game.combine]}. {question}"
    return {
        "pitch": "A game can look fair, and not be. Pupils play one, count the ways to find out, "
        "and then invent a fair game of their own, with a proof.",
        "goals": [
            "List equally likely outcomes in a grid, and use it to find a probability.",
            "Decide whether a game is fair, and say why a few games cannot settle it.",
            "Design a fair game, and prove that it is fair.",
        ],
        "materials": f"For each pair: {_dice(game)}, and a worksheet. The board shows who has "
        "which results, so keep it back until the pupils have counted. For the last step you "
        "need a computer or tablet that can print.",
        "rows": ("Winner",),
        "grid": grid,
        "states_rules": True,
        "warm_up": (question, reply),
        "misconceptions": [
            (
                "We each have the same number of results, so it is fair.",
                "Results need not be equally likely. Count the ways to roll each one.",
            ),
            (
                "A 2 and a 5 is the same roll as a 5 and a 2.",
                "Use dice of two colours. Red 2 with blue 5 is not red 5 with blue 2.",
            ),
            ("I won more games, so it is unfair.", "Luck alone does that. Pool the class's games."),
        ],
        "last_step": (
            15,
            "Invent",
            "Each pair enters its own game in {panel}, under “Change the rules”. Type the dice, "
            "and tap the results to share them out. When the pair is sure that it is fair, press "
            "“Board” and “Proof” to print both. Swap with another pair, and check their proof.",
        ),
        "extension": "Press “Make it fair” in {panel}, and choose points that are fair on average. "
        "Is a race to 10 fair with them? Then try the Grime dice, with one throw each and two.",
    } | ({"games": 12, "minutes": 5} if is_short else {})
