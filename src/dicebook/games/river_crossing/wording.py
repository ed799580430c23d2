"""River Crossing's rules and its answer, in words."""

from math import inf

from dicebook.games.river_crossing.crossing import Crossing
from dicebook.games.river_crossing.rules import RiverRules
from dicebook.words import chance, decimal, listing, plural, roll_in_words


def rules(game: RiverRules) -> list[str]:
    first, second = (plural(len(bank), "counter") for bank in game.start())
    who = (
        f"Each player puts {first}"
        if first == second
        else f"One player puts {first}, and the other {second},"
    )
    return [
        "Each player has one bank of the river, with a dock for each total. A dock can hold any "
        "number of counters.",
        f"{who} on docks of their own choice.",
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
    mine, theirs = (listing(map(str, bank)) for bank in game.start())
    said.append(
        f"That is with the first player's counters on {mine}, and the second's on {theirs}."
    )
    said += [f"The chance of a draw is {chance(draw[0])}."] if draw else []
    if crossing.mean_to_clear < inf:
        rolls = decimal(crossing.mean_to_clear)
        said.append(f"By themselves, the first player's counters take {rolls} rolls on average.")
    return said + stuck
