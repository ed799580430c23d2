"""Horsies played with cards and chips. It shares no logic with the solver, so it checks it."""

from fractions import Fraction
from math import prod
from random import Random

from dicebook.dice import roll
from dicebook.games.horsies.rules import SUITS, Rules


def horse_for(rules: Rules, faces: list[int]) -> int:
    match rules.combine:
        case "sum":
            return sum(faces)
        case "difference":
            return max(faces) - min(faces)
        case "product":
            return prod(faces)
        case "max":
            return max(faces)


class InPlay:
    """One game in progress. It begins with the cards dealt and the horses scratched."""

    def __init__(self, rules: Rules, random: Random) -> None:
        self.rules = rules
        horses = list(rules.ways)
        deck = horses * SUITS
        wanted = len(deck) if rules.cards == "all" else rules.players * rules.cards
        dealt = random.sample(deck, wanted) if rules.scratch_count else []
        self.hands = [sorted(dealt[seat :: rules.players]) for seat in range(rules.players)]
        self.moved = dict.fromkeys(rules.lane, 0)
        self.paid = [0] * rules.players
        self.seat = self.rolls = 0
        self.winner: int | None = None
        self.scratched: list[int] = []
        for horse in rules.scratched:
            self._scratch(horse)
        while len(self.scratched) < rules.scratch_count:
            match rules.scratch_by:
                case "dice":
                    self._roll_to_scratch(horse_for(rules, roll(rules.dice, random)))
                case "cards":
                    self._scratch(random.choice(horses))

    def move(self, horse: int) -> None:
        """Carry out one roll of the race."""
        self.rolls += 1
        if horse in self.scratched:
            self._pay_for_rolling(horse)
            return
        self.moved[horse] += 1
        self._pass_the_dice()
        if self.moved[horse] == self.rules.lane[horse]:
            self.winner = horse

    def gains(self) -> list[Fraction]:
        """What each seat has won or lost, once the race is over."""
        held = [sum(card == self.winner for card in hand) for hand in self.hands]
        if any(held):
            shares = [Fraction(sum(self.paid) * cards, sum(held)) for cards in held]
            return [share - paid for share, paid in zip(shares, self.paid, strict=True)]
        match self.rules.unclaimed:
            case "refund":
                return [Fraction(0) for _ in self.paid]
            case "stays":
                return [Fraction(-paid) for paid in self.paid]

    def _roll_to_scratch(self, horse: int) -> None:
        match self.rules.betting:
            case "horsies":
                self._scratch(horse)
            case "shop" if horse in self.scratched:
                self._pay_for_rolling(horse)
            case "shop":
                self._scratch(horse)
                self._pass_the_dice()

    def _scratch(self, horse: int) -> None:
        if horse in self.scratched:
            return
        self.scratched.append(horse)
        match self.rules.betting:
            case "horsies":
                pass
            case "shop":
                for seat, hand in enumerate(self.hands):
                    self.paid[seat] += self._fee(horse) * hand.count(horse)

    def _pay_for_rolling(self, horse: int) -> None:
        match self.rules.betting:
            case "horsies":
                self.paid[self.seat] += self._fee(horse) * self._fees_owed(horse)
            case "shop":
                self.paid[self.seat] += self._fee(horse)
                self._pass_the_dice()

    def _fees_owed(self, horse: int) -> int:
        held = self.hands[self.seat].count(horse)
        if held < 2:
            return 1
        match self.rules.holders:
            case "per-card":
                return held
            case "double":
                return 2
            case "flat":
                return 1

    def _fee(self, horse: int) -> int:
        return self.rules.fee_scale[self.scratched.index(horse)]

    def _pass_the_dice(self) -> None:
        self.seat = (self.seat + 1) % self.rules.players


def play(rules: Rules, random: Random) -> InPlay:
    """Play one game to its end."""
    game = InPlay(rules, random)
    while game.winner is None:
        game.move(horse_for(rules, roll(rules.dice, random)))
    return game
