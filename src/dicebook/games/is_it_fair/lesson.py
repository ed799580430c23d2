"""The lesson for a game that may be fair. Pupils predict, play, are surprised, and then count."""

from fractions import Fraction
from typing import Any

from dicebook.games.is_it_fair import fairness
from dicebook.games.is_it_fair.board import marked
from dicebook.games.is_it_fair.match import Match
from dicebook.games.is_it_fair.rules import FairRules
from dicebook.games.is_it_fair.wording import (
    MOST_LISTED,
    NAMES,
    PLAYERS,
    dice_named,
    proof,
    verdict,
)
from dicebook.games.lessons import Question, Step, Table, blank, given, link
from dicebook.games.worksheets import (
    PAIRS,
    games_in_time,
    grid,
    pool_outcomes,
    prediction,
    record,
    timing,
    wide,
)
from dicebook.words import chance, listing, percent

MINUTES, MOST_GAMES = 8, 20
CLEAR = 2.8  # standard errors. A class notices so large an edge 4 times in 5


def notes(game: FairRules) -> dict[str, Any]:
    ideas = [
        (
            "If we each have the same number of results, it is fair.",
            "Results need not be equally likely. Count the ways to roll each one.",
        ),
        ("I won more games, so it is unfair.", "Luck alone does that. Pool the class's games."),
    ]
    if len(game.faces) > 1 and not game.is_duel:
        reply = "Use dice of different colours. Red 2 with blue 5 is not red 5 with blue 2."
        ideas.append(("A 2 and a 5 is the same roll as a 5 and a 2.", reply))
    return {
        "pitch": "Is this game fair? Pupils pick a side, play, and pool the results. Only then do "
        "they count the ways, and use what they find to invent a fair game of their own.",
        "goals": [
            "List equally likely outcomes, and use them to find a probability.",
            "Decide whether a game is fair, and say why a few games cannot settle it.",
            "Design a fair game, and prove that it is fair.",
        ],
        "materials": f"For each pair: {dice_named(game)}, and a worksheet. The board is to keep "
        "the score on. The proof gives the answer, so keep it back until the end.",
        "states_rules": True,
        "steps": _steps(game),
        "further": _further(game),
        "key_questions": [
            (
                "What would “fair” mean here?",
                "Each player has the same chance of winning. It does not mean equal wins today.",
            ),
            (
                "Which things are equally likely: the results, or the ways that the dice fall?",
                "The ways. One result may have many of them, and another only one.",
            ),
        ],
        "misconceptions": ideas,
        "support": "Let pupils set real dice to each roll as they count, and colour each player's "
        "ways. The support sheet has half of the counting done.",
        "extension": "The extension sheet goes on to points, and to longer games. Pupils can press "
        "“Make it fair” in {panel} to compare ideas, and try the Grime dice there.",
    }


def _steps(game: FairRules) -> list[Step]:
    match = Match.of(game)
    games = games_in_time(match.mean_rolls, MOST_GAMES, MINUTES)
    guess = prediction(
        "Would you rather be the first player or the second, or does it not matter? Say why.",
        verdict(game),
    )
    playing = Question(
        f"Choose sides, and play {games} games. Write down who wins each: 1 for the first player, "
        f"or 2 for the second{', or “draw”' * ('draw' in match.outcomes)}.",
        "Results will differ.",
        tables=record(games, ["Winner"], across=MOST_GAMES if "draw" not in match.outcomes else 10),
        lines=0,
    )
    invent = Question(
        "Invent a fair game of your own. Write its rules, and prove that it is fair.",
        "Accept any game where both players have the same number of ways, and the same points.",
        f"Roll {blank()}. One player scores on {blank()}, which is {blank()} ways.\nThe other "
        f"scores on {blank()}, which is {blank()} ways.",
        lines=3,
    )
    return [
        Step(
            4,
            "Show",
            f"Play one game {link('on the projector', 'projector_unspoilt')}. Do no counting yet.",
        ),
        Step(4, "Predict", "Take a vote: first, second, or fair. Keep it on the board.", [guess]),
        Step(
            MINUTES,
            "Play",
            f"Each pupil keeps to one side. {timing(games, match.mean_rolls, MINUTES)}",
            [playing],
        ),
        Step(
            9,
            "Pool",
            f"{link('Tally the wins', 'tally')}, and vote again. {_will_it_show(game, games)}",
            [pool_outcomes(match, games)],
        ),
        Step(
            15,
            "Count",
            "Ask how they could be sure, and then have them turn over. Afterwards, "
            f"{link('check the total', 'check')} against the exact chance.",
            [_counting(game), *_mending(game)],
            overleaf=True,
        ),
        Step(
            15,
            "Invent",
            "Pairs swap their games, and check each other's proofs. With a computer, they can "
            "enter a game in {panel}, under “Change the rules”, and print its proof.",
            [invent],
        ),
    ]


def _will_it_show(game: FairRules, games: int) -> str:
    first, second, *_ = Match.of(game).chances().values()
    if first == second:
        return "The totals will seldom be level, though the game is fair. Ask if that proves much."
    if (first - second) ** 2 * PAIRS * games >= CLEAR**2 * (first + second):
        return f"{PAIRS * games} games are usually enough to show who has the edge."
    return f"The edge may not show in {PAIRS * games} games, which is a good reason to count."


def _tables(game: FairRules) -> list[Table]:
    tables = grid(game.faces, lambda *roll: marked(game, game.result(roll)))
    if game.is_duel:
        return tables if game.throws == 1 else []
    if tables:
        return tables
    counts = ((blank if place % 2 else given)(n) for place, n in enumerate(game.ways.values()))
    return wide([["Result", *game.ways], ["Ways", *counts]]) * (len(game.ways) <= MOST_LISTED)


def _counting(game: FairRules) -> Question:
    (p, q, _), every, tables = game.shares, sum(game.shares), _tables(game)
    method = ""
    if tables and tables[0].style == "grid":
        each = "who scores. The first player's die is down the side" if game.is_duel else ""
        method = f"Fill in the grid with {each or f'each {NAMES[game.combine]}'}."
    is_one_roll = (game.rounds, game.target) == (1, 0)
    ask = "Is the game fair?" if is_one_roll else "Who is likelier to score? Is the game fair?"
    return Question(
        f"Count the ways that score for each player. {ask}",
        " ".join(proof(game)),
        f"All the ways to roll: {blank(f'{every:,}')}. The first player scores on "
        f"{blank(f'{p:,}')}, and the second on {blank(f'{q:,}')}.\nThe better chance of scoring "
        f"belongs to {blank('neither' if p == q else f'the {PLAYERS[p < q]} player')}.",
        method,
        tables,
    )


def _mending(game: FairRules) -> list[Question]:
    """A fair game has nothing to mend, and a duel has no results to share out."""
    first, second, *_ = Match.of(game).chances().values()
    if first == second:
        answer = f"No. Fair means equal chances: each wins {percent(first)} in the long run, "
        ask = "Should both players win the same number of games today? Why?"
        return [Question(ask, f"{answer}and luck moves the counts.")]
    if game.is_duel:
        ask = "Change some faces to make the game fair. Show that it is."
        answer = (
            "Give both the same die and the same points. Accept any dice with equal ways to win."
        )
        return [Question(ask, answer)]
    splits = [split for split in fairness.splits(game) if sum(map(len, split)) <= MOST_LISTED]
    if not splits:
        return []
    (mine, theirs), *_ = splits
    ways = [" + ".join(str(game.ways[n]) for n in results) for results in (mine, theirs)]
    total = sum(game.ways[n] for n in mine)
    sums = [each if each == str(total) else f"{each} = {total:,}" for each in ways]
    question = Question(
        "Share out the results again, to make the game fair at 1 point each. Show that it is.",
        f"One way is {listing(mine)} against {listing(theirs)}. Their ways are {sums[0]}, and "
        f"{sums[1]}. Accept any sharing with equal ways, even if some results go to nobody.",
        f"One player has {blank()}, which is {blank()} ways.\nThe other has {blank()}, which is "
        f"{blank()} ways.",
    )
    return [question]


def _further(game: FairRules) -> list[Question]:
    p, q, _ = game.shares
    asked: list[Question] = []
    if p == q or not p * q:
        return []
    if (points := fairness.even_points(game)) and points != game.points:
        ask = (
            "Keep the game's own results. What points would give both players the same mean from "
            "a roll? Would that make a game of one roll fair?"
        )
        answer = (
            f"{points[0]} for the first and {points[1]} for the second, since {p} × {points[0]} "
            f"and {q} × {points[1]} are equal. No: whoever scores wins, however many points it is."
        )
        asked.append(Question(ask, answer))
    a, b = Fraction(p, p + q), Fraction(q, p + q)
    ask = (
        "With the game's own results, the first to score twice wins. Find the first player's "
        "chance. Does a longer game help the weaker side?"
    )
    answer = (
        f"Leave out any roll that scores nothing. The first player then scores with a chance of "
        f"{a}, and wins by scoring twice running, or by losing one of the first two and taking "
        f"the third: {a} × {a} + 2 × {a} × {b} × {a} = {chance(a * a * (1 + 2 * b))}. No: a "
        "longer game leaves less to luck."
    )
    return [*asked, Question(ask, answer)]
