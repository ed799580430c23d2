"""The Horsies panel."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from random import Random

from dicebook import markup, svg
from dicebook.dice import roll, sides_of
from dicebook.games.described import Described
from dicebook.games.horsies.board import board
from dicebook.games.horsies.play import InPlay, horse_for
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import (
    extremes,
    named,
    result_name,
    runners,
    scratches_vary,
    standing,
    unclaimed,
)
from dicebook.games.views import AT_THE_START, View
from dicebook.words import decimal, listing, percent, plural, upper_first

LIVE_WORK = 2_000_000  # steps that may be spent on the odds after each roll
TOO_LONG = "These lanes are too long to solve after every roll. The chances appear nearer the end."


def answer(game: Described) -> str:
    solution = Solution.of(game)
    best, worst = extremes(runners(solution))
    if len(best) == 1:
        name = f"{upper_first(named(best))} wins"
    elif best == worst:
        name = "Every runner wins"
    else:
        name = f"{upper_first(named(best))} each win"
    chance = solution.win[best[0]]
    means = f"The mean number of moves is {decimal(solution.mean_moves)}"
    seats = ""
    if solution.rules.scratch_count:
        means += f", and the mean pot is {decimal(solution.mean_pot)} chips"
        rows = zip(count(1), solution.rules.hands, solution.mean_net)
        seats = markup.table_to_keep(
            ("Seat", "Cards", "Mean gain (chips)"),
            [(str(seat), str(cards), decimal(net, signed=True)) for seat, cards, net in rows],
        )
    return (
        markup.headline(name, percent(chance), chance)
        + _chances(standing(solution), solution.win)
        + markup.paragraph(f"{means}.")
        + seats
    )


def _chances(title: str, win: Mapping[int, Fraction]) -> str:
    return markup.bars(title, [(f"Horse {h}", p, percent(p), svg.EXACT) for h, p in win.items()])


class Table:
    def __init__(self, solution: Solution, random: Random) -> None:
        self.solution, self.random = solution, random
        self.game = InPlay(solution.rules, random)
        self.faces: list[int] = []
        game, self.news = self.game, "The horses are at the start."
        if game.scratched:
            self.news = f"Scratched: {named(game.scratched)}."
        if any(game.paid):
            self.news += f" That has put {plural(sum(game.paid), 'chip')} in the pot."

    def act(self, action: str, picked: list[int]) -> None:
        game = self.game
        # The opening board has no scratches, so the first roll has to tell of them.
        earlier = f"{self.news} " if game.scratched and not self.faces else ""
        self.faces = roll(game.rules.dice, self.random)
        horse, pot = horse_for(game.rules, self.faces), sum(game.paid)
        rolled = f"Seat {game.seat + 1} rolled {horse}"
        if not game.scratched:
            rolled = f"The {result_name(game.rules)} is {horse}"
        game.move(horse)
        self.news = f"{earlier}{rolled}: horse {horse} moves."
        if horse in game.scratched:
            fee = plural(sum(game.paid) - pot, "chip")
            self.news = f"{earlier}{rolled}, which is scratched, and pays {fee}."

    def opening(self) -> View:
        rules, words = self.game.rules, "Roll to begin."
        if scratches_vary(rules):
            words = f"Roll to scratch {plural(rules.scratches, 'horse')} and start the race."
        return View(markup.picture(board(rules)), "", "", words, {"roll": "Roll"})

    def view(self, odds: bool) -> View:
        game, sides = self.game, sides_of(self.game.rules.dice)
        aside = state = ""
        if game.winner is not None:
            aside = self._from_the_start() if odds else ""
            state = f"Horse {game.winner} wins. {self._payout()}"
        elif odds and (win := self._chances_after(game.moved)):
            aside = _chances("The exact chance of winning from here", win)
            best, _ = extremes(win)
            state = f"Best placed: {named(best)}, at {percent(win[best[0]])}."
        elif odds:
            aside = markup.paragraph(TOO_LONG)
        return View(
            markup.picture(board(game.rules, game.moved, game.scratched)),
            markup.dice(self.faces, len(sides), max(sides)),
            aside + (self._seats() if game.scratched else ""),
            f"{self.news} {state}".strip(),
            {"roll": "Roll"} if game.winner is None else {},
        )

    def _payout(self) -> str:
        game, pot = self.game, plural(sum(self.game.paid), "chip")
        if not game.scratched:
            return ""
        if not any(game.paid):
            return "Nobody paid a fee, so there is no pot."
        seats = [seat for seat, hand in enumerate(game.hands, 1) if game.winner in hand]
        if not seats:
            return f"The pot is {pot}, but nobody holds that horse, so {unclaimed(game.rules)}."
        if len(seats) > 1:
            return f"Seats {listing(seats)} hold it, and share the pot of {pot} by their cards."
        return f"Seat {seats[0]} holds it, and takes the pot of {pot}."

    def _seats(self) -> str:
        game, headings = self.game, ["Seat", "Cards", "Paid"]
        seats = [
            [str(seat + 1), " ".join(map(str, hand)), str(game.paid[seat])]
            for seat, hand in enumerate(game.hands)
        ]
        if game.winner is not None:
            headings.append("Gain")
            for seat, gain in zip(seats, game.gains(), strict=True):
                seat.append(decimal(gain, signed=True))
        return markup.table(headings, seats)

    def _from_the_start(self) -> str:
        """Once the race is over, these are the chances to hold a guess against."""
        game, win = self.game, self.solution.win
        if not scratches_vary(game.rules):
            running = {h: chance for h, chance in win.items() if h not in game.scratched}
            return _chances(AT_THE_START, running)
        if after_scratches := self._chances_after(dict.fromkeys(game.moved, 0)):
            return _chances(f"{AT_THE_START}, with these scratches", after_scratches)
        return _chances(f"{AT_THE_START}, before any scratches", win)

    def _chances_after(self, moved: Mapping[int, int]) -> dict[int, Fraction]:
        return self.solution.race_from(self.game.scratched, moved.values(), LIVE_WORK)
