"""The betting: the dice decide the basic fees, and the cards decide what becomes of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property, partial

from dicebook.exact.results import fraction
from dicebook.games.horsies import hands, shop
from dicebook.games.horsies.heats import Heats
from dicebook.games.horsies.race import Race
from dicebook.games.horsies.rules import SUITS, Rules

Pair = tuple[int, int]  # a scratched horse, and the winner
Fees = dict[Pair, int | Fraction]  # over the heats' denominator


class Pot:
    def __init__(self, rules: Rules, heats: Heats) -> None:
        self.rules, self.heats = rules, heats
        self._own = cache(partial(hands.own_roll, rules))
        self._rival = cache(partial(hands.rivals_roll, rules))
        self._scratching = cache(partial(hands.scratching, rules))
        self._in_a_random_seat = cache(self._returns)

    @cached_property
    def seat_fees(self) -> list[Fraction]:
        """The mean of the basic fees that fall on each seat's rolls."""
        return [self._chips(amount) for amount in self._by_seat.amounts]

    @cached_property
    def card_fees(self) -> int:
        """What one card of each scratched horse pays as it is scratched, in all."""
        match self.rules.betting:
            case "horsies":
                return 0
            case "shop":
                return sum(self.rules.fee_scale)

    @cached_property
    def mean(self) -> Fraction:
        rules = self.rules
        if not rules.scratch_count:
            return Fraction()
        rolled = (fees * hands.mean_multiple(rules, size) for size, fees in self._by_size.items())
        cards = Fraction(self.card_fees * SUITS * sum(rules.hands), rules.deck)
        return self._chips(sum(rolled, cards * self._by_seat.denominator))

    @cached_property
    def mean_net(self) -> list[Fraction]:
        rules = self.rules
        if not rules.scratch_count:
            return self.seat_fees
        # Count every fee as a rival's, and then correct for those that are the seat's own.
        as_rivals, correction = {}, {}
        for size in self._by_size:
            rival = {
                other: hands.mean(rules, size, partial(self._rival, size=other))
                for other in self._by_size
                if other != size or rules.hands.count(size) > 1
            }
            as_rivals[size] = sum(rival[other] * self._by_size[other] for other in rival)
            if self.card_fees:
                cards = self.card_fees * hands.mean(rules, size, self._scratching)
                as_rivals[size] += cards * self._by_seat.denominator
            correction[size] = hands.mean(rules, size, self._own) - rival.get(size, 0)
        seats = zip(rules.hands, self._by_seat.amounts, strict=True)
        return [self._chips(as_rivals[size] + fees * correction[size]) for size, fees in seats]

    def worth(self, held: Sequence[int]) -> Fraction:
        """The mean gain, in a random seat, of a hand whose first cards are these."""
        count, gain = Counter(held), Fraction()
        for kind, by_pair in enumerate((self._rolled_by_pair, self._scratching_by_pair)):
            fees: Fees = defaultdict(int)  # by the cards held of each
            for (scratched, winner), amount in by_pair.items():
                fees[count[scratched], count[winner]] += amount
            for (a, b), amount in fees.items():
                gain += amount * self._in_a_random_seat((a, b, len(held) - a - b))[kind]
        return self.heats.share(gain)

    def cost_of_pair(self, horse: int) -> Fraction:
        """The mean of the extra fees paid, in a random seat, by a hand that starts with a pair."""
        heats, rules = self.heats, self.rules
        fees = heats.total((h.race, h.rates.get(horse, 0) * h.race.all_moves) for h in heats)
        return fees * (hands.mean_multiple(rules, self._size, 2) - 1) / rules.players

    def basic_fees_if_wins(self, horse: int) -> Fraction:
        """The mean of the basic fees for rolls, in the races that a horse wins, if any."""
        heats = self.heats
        wins = heats.numerator(
            (h.race, h.weight * h.race.win[h.runners[horse]]) for h in heats if horse in h.runners
        )
        fees = sum(fee for (_, winner), fee in self._rolled_by_pair.items() if winner == horse)
        return Fraction(fees) / wins if wins else Fraction()

    @property
    def _size(self) -> int:
        """Hands are valued only where all are the same size."""
        (size,) = set(self.rules.hands)
        return size

    @cached_property
    def _by_seat(self) -> shop.BySeat:
        """The basic fees. They stay integers until the end, since long fractions add slowly."""
        rules, heats = self.rules, self.heats
        if not rules.scratch_count:
            return shop.BySeat((0,) * rules.players)
        match rules.betting:
            case "horsies":  # a turn is one move
                rates: Counter[Race] = Counter()
                for heat in heats:
                    rates[heat.race] += sum(heat.rates.values())
                seats: list[list[tuple[Race, int]]] = [[] for _ in range(rules.players)]
                for race, rate in rates.items():
                    turns = race.racing
                    for seat, counts in enumerate(seats):
                        counts.append((race, rate * sum(turns[seat :: rules.players])))
                return shop.BySeat(tuple(map(heats.numerator, seats)), heats.denominator)
            case "shop":
                return shop.seat_fees(rules, heats)

    def _chips(self, amount: int | Fraction) -> Fraction:
        """From an amount over the seats' denominator."""
        if self._by_seat.denominator == self.heats.denominator:
            return self.heats.share(amount)
        return fraction(amount.numerator, amount.denominator * self._by_seat.denominator)

    @cached_property
    def _by_size(self) -> dict[int, int]:
        """The basic fees of all the seats that have each number of cards."""
        fees = dict.fromkeys(self.rules.hands, 0)
        for size, amount in zip(self.rules.hands, self._by_seat.amounts, strict=True):
            fees[size] += amount
        return fees

    @cached_property
    def _rolled_by_pair(self) -> Fees:
        """The basic fees that each scratched horse draws, in the races that each horse wins."""
        fees: Fees = defaultdict(int)
        early = shop.fees_while_scratching(self.rules) if self.card_fees else {}
        for runners, race, weight, rates in self.heats:
            for winner, runner in runners.items():
                moves = self.heats.numerator([(race, race.moves[runner])])
                for scratched, rate in rates.items():
                    fees[scratched, winner] += rate * moves
                if early:  # no card multiplies a shop fee, so any scratched horse may stand for all
                    wins = self.heats.numerator([(race, weight * race.win[runner])])
                    fees[min(rates), winner] += early[frozenset(rates)] * wins
        return fees

    @cached_property
    def _scratching_by_pair(self) -> Fees:
        """What a card of each horse pays as it is scratched, in the races that each horse wins."""
        fees: Fees = defaultdict(int)
        if not self.card_fees:
            return fees
        for runners, race, _, rates in self.heats:
            for scratched, rate in rates.items():
                fee = rate * race.rolls // self.rules.ways[scratched]
                for winner, runner in runners.items():
                    fees[scratched, winner] += self.heats.numerator(
                        [(race, fee * race.win[runner])]
                    )
        return fees

    def _returns(self, known: hands.Known) -> tuple[Fraction, Fraction]:
        """The gain from a chip of basic fee on anyone's roll, and from a chip a card."""
        rules, size = self.rules, self._size
        own = hands.mean(rules, size, self._own, known)
        rival = hands.mean(rules, size, partial(self._rival, size=size), known)
        rolled = (own + (rules.players - 1) * rival) / rules.players
        return rolled, hands.mean(rules, size, self._scratching, known)
