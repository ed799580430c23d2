"""The lesson for snakes and ladders. The class pools its lengths, and compares two averages."""

from fractions import Fraction
from typing import Any

from dicebook.games.lessons import Question, Step, blank, link
from dicebook.games.snakes_and_ladders.race import Race
from dicebook.games.snakes_and_ladders.rules import SnakesRules
from dicebook.games.snakes_and_ladders.wording import answer
from dicebook.games.worksheets import (
    averages,
    games_in_time,
    pool_numbers,
    prediction,
    record,
    timing,
)
from dicebook.words import decimal, listing, plural

MOST_COMPARED = 3_000  # snakes × squares
MINUTES, MOST_GAMES = 16, 10
SKEWED = Fraction(11, 10)  # a mean that is so many times the median is clearly bigger
LONGEST_ROUTE = 20  # rolls, for pupils to find


def notes(game: SnakesRules) -> dict[str, Any]:
    race = Race.of(game)
    if not race.length:  # every game is the same
        return {}
    ideas = [("I am due a big roll.", "The die has no memory. Only your square matters.")]
    if _is_skewed(race):
        reply = f"Fewer are. At least half are over within {plural(race.median_turns, 'turn')}."
        ideas.append(("Half of all games are longer than the mean.", reply))
    if game.players > 1:
        reply = (
            "That gives the quickest player's turns, which are too few: the winner takes "
            f"{decimal(race.winners_turns)} on average. Everyone must play on to the finish."
        )
        ideas.append(("Somebody has won, so we can stop counting.", reply))
    return {
        "pitch": "How many turns does it take to finish? Pupils guess, play, and draw the class's "
        "results. Then they decide which average describes them better.",
        "goals": [
            "Group data, and describe the shape of its bar chart.",
            "Find a mean and a median, and explain why they can differ.",
            "Predict what a change to the board will do.",
        ],
        "materials": "For each pair: a die, two counters, a board, a worksheet and a calculator. "
        "A sticky note for each game makes the pooling quick.",
        "answer": " ".join(answer(game)[-2:]),
        "steps": _steps(game, race),
        "further": _quickest_route(game) + _bare_board(game, race),
        "key_questions": [
            (
                "Is there a shortest possible game? Is there a longest?",
                "The quickest route sets a floor. A snake or a wasted roll can come again and "
                "again, and if the board has either, there is no ceiling.",
            ),
            (
                "Suppose that our longest game had taken 100 more turns. Which average would move?",
                "Only the mean. The middle result stays where it is.",
            ),
        ],
        "misconceptions": ideas,
        "support": "One pupil moves while the other makes a tally mark for each turn. To find the "
        "median, take sticky notes from both ends of the line until one or two are left.",
        "extension": "The extension sheet has more to work out about the board. Then choose "
        "“Design your own” in {panel}: with three snakes and three ladders, who can make the "
        "longest game?",
        "curriculum": [
            ("Australian, v9", "AC9M7P02", "Repeated trials set against a prediction"),
            ("Common Core", "7.SP.C.7", "A model compared with frequencies"),
            ("GCSE (AQA 8300)", "P5", "A large sample against the exact distribution"),
        ],
    }


def _is_skewed(race: Race) -> bool:
    return race.mean_turns > race.median_turns * SKEWED


def _steps(game: SnakesRules, race: Race) -> list[Step]:
    assert race.length
    rolls = race.rolls_alone
    games = games_in_time(rolls, MOST_GAMES, MINUTES)
    guess = prediction(
        f"How many turns does one player usually need, from Start to square {game.squares}? What "
        "will the class's longest game be?",
        f"The mean is {decimal(race.mean_turns)} turns, and the median is {race.median_turns:,}.",
    )
    guess = guess._replace(working=f"Usually {blank()} turns. The longest will be {blank()}.")
    again = " Rolling again is part of the same turn." * bool(game.again)
    playing = Question(
        "Take one counter from Start to the finish, and count the turns that it has. That is one "
        f"game.{again} If you race, the slower player must finish too. Record {games} games "
        "between you.",
        "Results will differ. Check that nobody stopped counting when their partner won.",
        tables=record(games, [race.length.label]),
        lines=0,
    )
    shape = "On this board they are close, so either will do, and a class may find either bigger."
    if _is_skewed(race):
        shape = (
            "The mean is bigger. The chart has a long tail on the right, and those few long games "
            "pull the mean up, but hardly move the median. So the median is nearer to a usual game."
        )
    which = Question(
        "Which is bigger, the mean or the median? Why? Which describes a usual game better?",
        shape,
        f"The {blank()} is bigger. The very long games make the mean {blank()}.",
        "Look at the two ends of your chart.",
    )
    snake = _worst_snake(game, race)
    return [
        Step(
            4,
            "Show",
            f"Make a few moves {link('on the projector', 'projector_unspoilt')}. Agree what counts "
            "as one turn.",
        ),
        Step(4, "Predict", "Put the guesses on a number line on the board.", [guess]),
        Step(
            MINUTES,
            "Play",
            f"Pairs write each game's turns on a sticky note. {timing(games, rolls, MINUTES)}",
            [playing],
        ),
        Step(
            12,
            "Pool",
            "Pairs stick their notes in order along the number line. Count the groups together.",
            [pool_numbers(race.length, games)],
        ),
        Step(
            14,
            "Explain",
            "Add the pairs' totals for the mean, and count along the notes for the median. Mark "
            f"both on the line.{' Take a vote on the worst snake.' * bool(snake)}",
            [averages(race.length, games), which, *snake],
            overleaf=True,
        ),
        Step(
            5,
            "Reveal",
            f"{link('Type in the turns', 'check&record=lengths')}, to see them over the exact "
            "chances. Exit question: five games took 20, 25, 30, 35 and 90 turns. Which describes "
            "them better, the mean or the median? (The median, 30: four are below the mean of 40.)",
        ),
    ]


def _with_jumps(race: Race, jumps: list[tuple[int, int]]) -> Fraction | None:
    """The mean turns; or None, if that board has a trap."""
    try:
        return race.varied(jumps=tuple(jumps)).mean_turns
    except ValueError:
        return None


def _worst_snake(game: SnakesRules, race: Race) -> list[Question]:
    snakes, means = [(head, tail) for head, tail in game.jumps if tail < head], {}
    for snake in snakes if 1 < len(snakes) <= MOST_COMPARED / game.squares else ():
        if turns := _with_jumps(race, [jump for jump in game.jumps if jump != snake]):
            means[snake] = turns
    if not means or min(means.values()) >= race.mean_turns:
        return []
    head, tail = worst = min(means, key=means.__getitem__)
    question = Question(
        "You may remove one snake. Which would shorten the game most? Why?",
        f"The one from {head} to {tail}. Solving the board without it brings the mean down from "
        f"{decimal(race.mean_turns)} turns to {decimal(means[worst])}. Accept any reason that "
        "weighs how often you land on a snake, as well as how far it sets you back.",
        f"The snake on {blank()}, because {blank()}.",
    )
    return [question]


def _quickest_route(game: SnakesRules) -> list[Question]:
    routes: dict[int, list[int]] = {0: []}
    waiting = [0]
    for square in waiting:  # which grows, nearest squares first
        for face in game.die if square < game.squares else ():
            if (to := game.track.after(square, face)) not in routes:
                routes[to] = [*routes[square], face]
                waiting.append(to)
    if not 1 < len(route := routes[game.squares]) <= LONGEST_ROUTE:
        return []
    nearly = max(square for square in routes if len(routes[square]) < len(route))
    question = Question(
        "What is the fewest rolls that can finish the game? Give the rolls. How could you be sure "
        "that no route is quicker?",
        f"{plural(len(route), 'roll')}, such as {listing(map(str, route))}. To be sure, mark every "
        "square that one roll can reach, then every square that two can, and so on. After "
        f"{plural(len(route) - 1, 'roll')}, the highest that is marked is {nearly}.",
        lines=3,
    )
    return [question]


def _bare_board(game: SnakesRules, race: Race) -> list[Question]:
    if not game.jumps or game.again or not (turns := _with_jumps(race, [])):
        return []
    step = Fraction(sum(game.die), len(game.die))
    question = Question(
        "Estimate the mean number of turns with no snakes and no ladders. Do this board's jumps "
        "help or hinder, on the whole?",
        f"A roll moves you {decimal(step)} squares on average, and {game.squares} ÷ {decimal(step)}"
        f" ≈ {decimal(game.squares / step, 1)}. With the rule for finishing, the exact mean is "
        f"{decimal(turns)}. This board's is {decimal(race.mean_turns)}, so its jumps "
        f"{'hinder' if turns < race.mean_turns else 'do not hinder'}.",
        lines=3,
    )
    return [question]
