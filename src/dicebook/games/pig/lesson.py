"""What is said about Pig: its rules, its answer, and a lesson's questions."""

from fractions import Fraction
from typing import Any

from dicebook.games.pig.board import GAMES
from dicebook.games.pig.rules import PigRules
from dicebook.games.pig.solutions import best_play
from dicebook.words import chance, decimal, dice_in_words, listing, percent, plural, points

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
        gives, cost = f"takes {decimal(habit)}", f"{decimal(value + habit)} turns"
        habit = -habit
    if value - habit <= CLOSE:
        return [said, f"Always holding {holding} does just as well."]
    return [said, f"Always holding {holding} {gives}. So that habit costs {cost}."]


def questions(game: PigRules) -> list[tuple[str, ...]]:
    risk = best_play(game).risk
    gain, bad = sum(n * ways for n, ways in risk.gains), risk.bust + risk.wipe
    even = Fraction(gain, bad)
    asked: list[tuple[str, ...]] = [
        (
            f"You have nothing banked, and 10 this turn. Imagine rolling again {risk.ways} times "
            "from there, once in each possible way. How many points do you gain in all, and how "
            "many do you lose?",
            f"The {risk.ways - bad} safe rolls gain {gain} in all, and a 1 loses {bad} × 10 = "
            f"{bad * 10}. So on average it pays to roll.",
            "list what one more roll can do",
        ),
        (
            "At what total for the turn does one more roll stop paying?",
            f"When the loss would be {gain} as well. That is at a total of "
            f"{even if even.denominator == 1 else decimal(even, 1)}.",
            "let pairs find where the gain and the loss balance",
        ),
    ]
    return asked + _exception(game)


def _exception(game: PigRules) -> list[tuple[str, ...]]:
    """Where best play departs from that balance."""
    best, teaching = best_play(game), "take a vote, and then give the best move"
    if game.is_race and game.target > 30:
        other = game.target - 1
        holds = [n for n in range(best.risk.gains[0][0], game.target) if best.holds(0, other, n)]
        plan = f"holds on {listing(holds, 'or')}" if holds else "never holds"
        question = f"You have 0, and your opponent has {other}. When should you hold now? Why?"
        reason = (
            "Your opponent will very likely win on their next turn, so points alone are no use."
        )
        return [(question, f"Best play {plan}. {reason}", teaching)]
    if game.rounds > 1 and best.risk.wipe:
        total = next(n for n in range(4, 99) if best.holds(60, 0, n, game.rounds - 1))
        question = "It is the last round, and you have 60 banked. Should you hold sooner? Why?"
        reason = "A double 1 would now lose the 60 as well."
        return [(question, f"Yes: best play holds at {total}. {reason}", teaching)]
    return []


def notes(game: PigRules) -> dict[str, Any]:
    risk = best_play(game).risk
    safe = Fraction(risk.ways - risk.bust - risk.wipe, risk.ways)
    rows = ("Outcome", "Score") if game.rounds else ("Winner",)
    return {
        "pitch": "When should you stop rolling? Pupils try out their own rules for holding, and "
        "then weigh what one more roll can gain against what it can lose.",
        "goals": [
            "Find the chance of a run of safe rolls, by multiplying.",
            "Use an expected value to make a decision.",
            "Explain why a good decision can still turn out badly.",
        ],
        "materials": f"For each pair: {'a die' if game.dice == 'd6' else 'two dice'}, a worksheet "
        "and some score sheets (the board). To compare the class with the exact answer, each pair "
        "must roll for itself.",
        "rows": rows if game.rounds or game.is_race else ("Turns",),
        "warm_up": (
            "What is the chance of getting through one roll without a 1? And three rolls in a row?",
            f"{chance(safe)} for one. For three, multiply: {chance(safe**3)}.",
        ),
        "exit_question": "you roll on a total of 10, and get a 1. Were you wrong to roll? (No: "
        "judge a choice by what it gives on average, and not by one result.)",
        "misconceptions": [
            (
                "I have had four safe rolls, so a 1 is due.",
                f"The chance of a 1 is {1 - safe} every time. What grows is how much you can lose.",
            ),
            (
                "It is best to stop after so many rolls.",
                "Three rolls can bring few points or many. It is the points that are at risk.",
            ),
            (
                "I rolled again and got a 1, so I was wrong to roll.",
                "The best choice is the one that does best on average. It can still be unlucky.",
            ),
        ],
        "extension": "Each pair names a total to hold at. Type it under “Hold at” in {panel}, and "
        "see what it costs. Then let a volunteer play on the projector, with hints.",
    } | ({"games": min(GAMES, max(2, 50 // game.rounds))} if game.rounds else {})
