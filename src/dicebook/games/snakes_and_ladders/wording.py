"""The rules of snakes and ladders and its answer, in words."""

from dicebook.games.shortcut import SEATS
from dicebook.games.snakes_and_ladders.race import Race
from dicebook.games.snakes_and_ladders.rules import SnakesRules
from dicebook.words import decimal, listing, percent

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
