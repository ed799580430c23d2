"""Pig's rules and its answer, in words."""

from fractions import Fraction

from dicebook.games.pig.rules import PigRules
from dicebook.games.pig.solutions import best_play
from dicebook.words import decimal, dice_in_words, percent, plural, points

CLOSE = Fraction(2, 10**10)  # two results, each rounded to ten places, may differ by this


def rules(game: PigRules) -> list[str]:
    thrown, danger = (
        "the die",
        f"If you roll {game.bust_in_words}, your turn ends and you bank nothing.",
    )
    if game.dice == "2d6":
        thrown = "two dice"
        danger = (
            f"If either die shows {game.bust_in_words}, your turn ends and you bank nothing. "
            "If both do, you also lose all that you have banked."
        )
    aim = f"Reach {game.target} in as few turns as you can."
    if game.rounds:
        aim = (
            f"Play {plural(game.rounds, 'turn')}, and score as much as you can. A whole class can "
            "play with the same rolls: everyone stands, and to hold you sit down."
        )
    elif game.is_race:
        aim = f"Take turns. The first to reach {game.target}, counting this turn's total, wins."
    kit = "" if game.dice in ("d6", "2d6") else f"Use {dice_in_words(game.dice)}. "
    return [
        f"{kit}On your turn, roll {thrown} once, and then again as often as you dare. "
        "Add up the faces.",
        "When you stop, or hold, you bank that total: add it to your score.",
        danger,
        aim,
    ]


def answer(game: PigRules) -> list[str]:
    best = best_play(game)
    value, habit, holding = best.worth(game.start()), Fraction(best.habit), f"at {game.hold_at}"
    if game.rounds:
        said = f"With best play, the mean score is {decimal(value)}."
        gives, cost = f"gives {decimal(habit)}", f"{decimal(value - habit)} points"
    elif game.is_race:
        said = f"When both play their best, the first player wins {percent(value)} of games."
        gives = f"against best play wins {percent(habit)}, if you go first"
        cost = points(value - habit)
    else:
        said = f"With best play, it takes {decimal(-value)} turns on average."
        gives, cost = f"takes {decimal(habit)} turns", f"{decimal(value + habit)} turns"
        habit = -habit
    if value - habit <= CLOSE:
        return [said, f"Always holding {holding} does just as well."]
    return [said, f"Always holding {holding} {gives}. So that habit costs {cost}."]
