"""What is said about River Crossing: its rules, its answer, and a lesson's questions."""

from fractions import Fraction
from math import inf
from typing import Any

from dicebook.games.river_crossing import waiting
from dicebook.games.river_crossing.crossing import Crossing
from dicebook.games.river_crossing.rules import RiverRules
from dicebook.words import chance, decimal, dice_in_words, listing, mean, plural, roll_in_words


def rules(game: RiverRules) -> list[str]:
    first, second = (listing(map(str, bank)) for bank in game.start())
    return [
        "Each player has one bank of the river, with a dock for each total. A dock can hold any "
        "number of counters.",
        f"The first player puts counters on {first}. The second puts them on {second}.",
        f"Roll {roll_in_words(game.dice)}. Each player who has a counter on that total moves one "
        "across the river. Both use the same roll.",
        "The first to get every counter across wins. If both finish on one roll, it is a draw.",
    ]


def answer(game: RiverRules) -> list[str]:
    crossing = Crossing.of(game)
    stuck = [
        f"The {name} player can never finish, since {min(lost)} cannot be rolled."
        for name, bank in zip(("first", "second"), game.start(), strict=True)
        if (lost := set(bank) - game.ways.keys())
    ]
    if not crossing.outcomes:
        return ["Nobody can win.", *stuck]
    first, second, *draw = crossing.chances().values()
    said = [f"The first player wins {chance(first)} of games, and the second {chance(second)}."]
    said += [f"The chance of a draw is {chance(draw[0])}."] if draw else []
    if crossing.mean_to_clear < inf:
        rolls = decimal(crossing.mean_to_clear)
        said.append(f"By themselves, the first player's counters take {rolls} rolls on average.")
    return said + stuck


def questions(game: RiverRules) -> list[tuple[str, ...]]:
    ways, every = game.ways, sum(game.ways.values())
    top, *others = sorted(ways, key=lambda total: -ways[total])
    wait = Fraction(every, ways[top])
    asked: list[tuple[str, ...]] = [
        (
            f"You have one counter, on {top}. How many rolls will it take, on average? What if you "
            f"have two counters on {top}?",
            f"{top} comes up {ways[top]} times in {every}, so one takes {mean(wait)} rolls. Two "
            f"take twice as long, {mean(2 * wait)}, since a roll moves only one.",
            "work out the wait for one total",
        )
    ]
    if others:
        rare, both = others[0], ways[top] + ways[others[0]]
        spread = waiting.mean_to_clear(ways, (top, rare))
        asked.append(
            (
                f"Now put the two counters on {top} and {rare}. What is the chance that the next "
                "roll moves one? Is this placing quicker?",
                f"{both} in {every}, where two on {top} have only {ways[top]} in {every}. This "
                f"placing takes {decimal(spread)} rolls on average, so it is "
                f"{'quicker' if spread < 2 * wait else 'no quicker'}.",
                "show what spreading out does",
            )
        )
    return asked


def notes(game: RiverRules) -> dict[str, Any]:
    ways, every = game.ways, sum(game.ways.values())
    top, rarest = max(ways, key=ways.__getitem__), min(ways, key=ways.__getitem__)
    count = len(game.counters)
    piled = Fraction(count * every, ways[top])
    return {
        "pitch": "Where would you put your counters? Pupils race two placings, count the ways to "
        "roll each total, and then design a placing of their own.",
        "goals": [
            "List the ways to roll each total, and turn them into probabilities.",
            "Find how long you should expect to wait for a total.",
            "Judge a strategy by many games, and not by one.",
        ],
        "materials": f"For each pair: {dice_in_words(game.dice)}, "
        f"{plural(count + len(game.rival), 'counter')} in two colours, a board and a worksheet.",
        "rows": ("Winner", "Rolls"),
        "warm_up": (
            f"Count the ways to roll a total of {top}, and a total of {rarest}. What is the chance "
            "of each?",
            f"Out of {every} ways, {top} has {ways[top]} and {rarest} has {ways[rarest]}. The "
            f"chances are {chance(Fraction(ways[top], every))} and "
            f"{chance(Fraction(ways[rarest], every))}.",
        ),
        "misconceptions": [
            (
                f"No total is likelier than {top}, so put them all there.",
                f"Then every other roll is wasted, and {plural(count, 'counter')} need "
                f"{mean(piled)} rolls on average.",
            ),
            (
                "Cover every total, so that no roll is wasted.",
                "You finish only when your last counter does. One on "
                f"{rarest} waits {mean(Fraction(every, ways[rarest]))} rolls on average.",
            ),
            (
                "We won, so our placing is better.",
                "One game says little. Look at the class's total.",
            ),
        ],
        "exit_question": "why can it pay to put a counter on a total that is not the likeliest? "
        "(Counters on one total must queue, but those on different totals wait at the same time.)",
        "last_step": (
            10,
            "Design",
            "Each pair chooses a placing of its own, and says why. Tap two of them into {panel} "
            "to see which is better, and then press “Find the best placing”.",
        ),
        "extension": "Can pupils find two placings where the one that is slower on average wins "
        "more games? Let them hunt in {panel}.",
    }
