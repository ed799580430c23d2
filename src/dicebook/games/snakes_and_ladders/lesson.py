"""What is said about snakes and ladders: its rules, its answer, and a lesson's questions."""

from fractions import Fraction
from typing import Any

from dicebook.games.shortcut import SEATS
from dicebook.games.snakes_and_ladders.race import Race
from dicebook.games.snakes_and_ladders.rules import SnakesRules
from dicebook.words import chance, decimal, listing, percent, plural

MOST_COMPARED = 3_000  # snakes × squares
TOO_HIGH = {
    "exact": "You must land on it exactly: if your roll is too high, stay where you are.",
    "overshoot": "You need not land on it exactly.",
    "bounce": "If your roll is too high, walk to the end, and then back by what is left over.",
}


def rules(game: SnakesRules) -> list[str]:
    die = "a die"
    if game.die != (1, 2, 3, 4, 5, 6):
        die = f"a die with the faces {listing(game.die)}"
    who, aim = f"Take turns, with {game.players} players.", "The first to reach square {} wins."
    if game.players == 1:
        who, aim = "Play by yourself.", "See how many turns you need to reach square {}."
    again = f" After a {listing(sorted(set(game.again)), 'or')}, roll again." if game.again else ""
    return [
        f"{who} Begin on Start, roll {die}, and move that many squares.{again}",
        "If you land at the foot of a ladder, climb it. If you land on a snake's head, slide down "
        "to its tail. A roll takes you along one at most.",
        f"{aim.format(game.squares)} {TOO_HIGH[game.landing]}",
    ]


def answer(game: SnakesRules) -> list[str]:
    race = Race.of(game)
    length = [
        f"One player needs {decimal(race.mean_turns)} turns on average.",
        f"The median is {race.median_turns:,}: at least half of the time, that many are enough.",
    ]
    if game.players == 1:
        return length
    first, *_, last = race.chances().values()
    seats = f"the first wins {percent(first)} of games, and the {SEATS[game.players - 1]}"
    return [f"With {game.players} players, {seats} {percent(last)}.", *length]


def questions(game: SnakesRules) -> list[tuple[str, ...]]:
    race = Race.of(game)
    middle = f"The mean is {decimal(race.mean_turns)}, and the median is {race.median_turns:,}."
    if race.mean_turns > race.median_turns + 1:
        middle += " A few very long games pull the mean up, but hardly move the median."
    if game.players > 1:
        middle += (
            " Pupils' own counts will be lower, since a race stops at the quickest player. The "
            f"winner takes {decimal(race.winners_turns)} turns on average."
        )
    asked: list[tuple[str, ...]] = [
        (
            "Think of the number of turns that one player needs. Which is bigger, its mean or its "
            "median? Why?",
            middle,
            "list the class's numbers of turns, and compare their mean with their median",
        )
    ]
    if savings := _without_each_snake(game):
        saved, (head, tail) = max(savings)
        effect = f"saves {decimal(saved)} turns" if saved > 0 else "saves no turns"
        asked.append(
            (
                "You may remove one snake. Which would shorten the game most? Why?",
                f"The one from {head} to {tail}. Removing it {effect}, on average. What counts is "
                "how often you land on a snake, as well as how far it sets you back.",
                "take a vote on the worst snake",
            )
        )
    return asked


def _without_each_snake(game: SnakesRules) -> list[tuple[Fraction, tuple[int, int]]]:
    snakes, savings = [(head, tail) for head, tail in game.jumps if tail < head], []
    for snake in snakes if 1 < len(snakes) <= MOST_COMPARED / game.squares else ():
        rest = [jump for jump in game.jumps if jump != snake]
        try:
            other = type(game)(**vars(game.rules) | {"jumps": rest})
        except ValueError:  # without it, the board has a trap
            continue
        savings.append((Race.of(game).mean_turns - Race.of(other).mean_turns, snake))
    return savings


def notes(game: SnakesRules) -> dict[str, Any]:
    climbing = [face for face in game.die if game.track.after(0, face) > face]
    how = f"A roll of {listing(sorted(set(climbing)), 'or')} does" if climbing else "No roll does"
    ideas = [
        (
            "The average game is a typical one.",
            f"The mean is {decimal(Race.of(game).mean_turns)} turns, but the median is "
            f"{Race.of(game).median_turns:,}. Both are for one player. A race is over sooner.",
        ),
        (
            "Another snake must make the game longer.",
            "Not always. A short one can drop you just before a long ladder that you had missed.",
        ),
        ("I am due a six.", "The die has no memory. Only the square that you are on matters."),
    ]
    return {
        "pitch": "How long does a game take, and does it matter who starts? Pupils predict, play "
        "and pool their results, and then hunt for the snake that matters most.",
        "goals": [
            "Estimate a probability from many games, and compare it with the exact one.",
            "Explain why a mean and a median can differ.",
            "Predict what a change to the board will do, and test the prediction.",
        ],
        "materials": f"For each group: a die, {plural(game.players, 'counter')}, a board and a "
        "worksheet.",
        "rows": ("Winner", "Turns") if game.players > 1 else ("Rolls",),
        "warm_up": (
            "What is the chance that your very first roll takes you up a ladder?",
            f"{how}, so the chance is {chance(Fraction(len(climbing), len(game.die)))}.",
        ),
        "misconceptions": ideas,
        "exit_question": "five games took 20, 25, 30, 35 and 90 turns. Which describes them "
        "better, the mean or the median? (The median, 30: four are below the mean of 40.)",
        "extension": "Choose “Design your own” in {panel}, and tap in three snakes and three "
        "ladders. Who can make the longest game, and who the shortest? Print the boards, and play.",
    }
