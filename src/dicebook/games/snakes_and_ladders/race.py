"""Who wins, worked out from the number of turns that one player needs.

Counters never affect one another. So a player wins on their turn t if they finish just then, those
before them need more than t turns, and those after them need more than t − 1.

Chances are whole numbers of parts, rounded down. A part is so small that millions of them are lost
in the thirtieth place, and turns are followed until the chance that is left is under 10⁻¹².
"""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import count, pairwise
from math import lcm
from operator import itemgetter, mul
from typing import Any

from dicebook import Chain
from dicebook.games.shortcut import SEATS, Quantity, Result, Shortcut, progress, until_over
from dicebook.games.snakes_and_ladders.rules import FINISHED, MAX_LENGTH, SnakesRules

BITS = 128
ONE = 1 << BITS
NEGLIGIBLE = ONE // 10**12
QUICK = 200_000  # chances, which are worked out before anyone wants a progress bar
MAX_KEPT = 15 * MAX_LENGTH  # chances
TOO_LONG = (
    "A game on this board is too long to follow. The squares times the mean number of turns may "
    f"be {MAX_LENGTH:,} at most. Take away some snakes."
)


class Race(Shortcut):
    RESULTS = (
        Result("mean_turns", "Mean turns", "for one player alone", leads=True),
        Result("median_turns", "Median turns", "half of one player's games are over by then"),
        Result("win", "Player {} wins", "by seat, to 10 places", chance=True),
    )
    MAX_LISTED, MAX_TRIED = 2_000, 12_100  # snakes tie all the states into one set of equations
    INSTEAD = "Use `win` or `median_turns`, or one player's chain, with `players=1`."
    places = 10
    game: SnakesRules

    def most_states(self) -> int:
        return int(self.game.players * (self.game.squares + 1) ** self.game.players)

    @cached_property
    def win(self) -> list[Decimal]:
        return [self.decimal(chance) for chance in self.chances().values()]

    @cached_property
    def mean_turns(self) -> Fraction:
        """Count the rolls that end a turn."""
        track, again = self.game.track, self.game.again
        if not again:
            return self.rolls_alone
        ending = (
            Fraction(visits)
            for square, visits in self._alone.visits().items()
            for face in track.die
            if face not in again or track.after(square, face) == track.last
        )
        return sum(ending, Fraction()) / len(track.die)

    @cached_property
    def median_turns(self) -> int:
        return next(turns for turns in count() if self._unfinished(turns)[0] <= ONE // 2)

    @cached_property
    def length(self) -> Quantity | None:
        def chances() -> dict[int, float]:
            left = pairwise(self._unfinished(max(turns, 0))[0] for turns in count(-1))
            return until_over(((before - after) / ONE, after / ONE) for before, after in left)

        mean = self.mean_turns
        if mean.denominator == 1 and self.finished_within(int(mean)) == 1:  # it never varies
            return None
        about = "the turns that one player takes to finish"
        others = ", playing on even after somebody else has won" * (self.game.players > 1)
        return Quantity("Turns", about + others, chances, mean, solo=True)

    def finished_within(self, turns: int) -> float:
        return 1 - self._unfinished(turns)[0] / ONE

    @cached_property
    def mean_rolls(self) -> Fraction:
        """By all the players. With extra rolls it is only close, as it takes every turn alike."""
        if self.game.players == 1:
            return self.rolls_alone
        turns = sum(playing for _, _, playing in self._turns([0] * self.game.players))
        return Fraction(turns, ONE) * self.rolls_alone / self.mean_turns

    @cached_property
    def winners_turns(self) -> float:
        """The mean number that the winner takes."""
        turns = self._turns([0] * self.game.players)
        return sum(playing for place, _, playing in turns if not place) / ONE

    def chances_from(self, position: Any) -> dict[str, Fraction]:
        squares, mover = position
        if len(squares) == 1:
            return {FINISHED: Fraction(1)}
        wins = [0] * len(squares)
        for place, chance, _ in self._turns(squares[mover:] + squares[:mover]):
            wins[(mover + place) % len(squares)] += chance
        wins[wins.index(max(wins))] += ONE - sum(wins)  # so that they add up to 1
        return {seat: Fraction(chance, ONE) for seat, chance in zip(SEATS, wins, strict=False)}

    def worth_from(self, position: Any) -> Fraction:
        if self.game.players > 1:
            return super().worth_from(position)
        return Fraction(Chain(position[0][0], self.game.track.step).mean_length())

    def _turns(self, squares: list[int]) -> Iterator[tuple[int, int, int]]:
        """Each turn in order: whose it is, the chance that it wins, and that it is played."""
        playing = ONE
        for turns in count(1):
            if turns >= len(self._table) > QUICK // self.game.squares:
                progress(BITS - playing.bit_length(), BITS - NEGLIGIBLE.bit_length())
            before, after = self._unfinished(turns - 1), self._unfinished(turns)
            for place, square in enumerate(squares):
                left = min(playing, playing * after[square] // before[square])
                yield place, playing - left, playing
                if (playing := left) < NEGLIGIBLE:
                    return

    def _unfinished(self, turns: int) -> list[int]:
        """From each square, the chance of needing more turns than this."""
        table, size = self._table, self.game.squares + 1
        while len(table) <= turns:
            if len(table) * size > MAX_KEPT:
                raise self.refusal(TOO_LONG)
            both = [0] * size + table[-1]
            for square, onward, weights, ways in self._steps:
                both[square] = sum(map(mul, weights, onward(both))) // ways
            table.append(both[:size])
        return table[turns]

    @cached_property
    def _table(self) -> list[list[int]]:
        if self.mean_turns * self.game.squares > MAX_LENGTH:
            raise self.refusal(TOO_LONG)
        return [[ONE] * self.game.squares + [0]]

    @cached_property
    def _steps(self) -> list[tuple[int, Any, list[int], int]]:
        """Where each square leads, highest first. Past the last square is a copy, one turn later.

        An extra roll stays in this turn, so it can use a higher square's chance. Where it may go
        back, the engine follows the turn to its end.
        """
        track, later = self.game.track, self.game.squares + 1

        def step(at: int) -> list[tuple[int, int]]:
            faces = track.die if at < track.last else ()
            return [(track.after(at, n) + later * (n not in self.game.again), 1) for n in faces]

        steps = []
        for square in sorted(set(self._alone.states) - {track.last}, reverse=True):
            onward = step(square)
            if min(onward)[0] <= square:
                ends = Chain(square, step).outcomes()
                common = lcm(*(chance.denominator for chance in ends.values()))
                onward = [(to, int(chance * common)) for to, chance in ends.items()]
            targets, weights = zip(*onward, strict=True)
            steps.append((square, itemgetter(*targets, 0), list(weights), sum(weights)))
        return steps

    @cached_property
    def _alone(self) -> Chain:
        return Chain(0, self.game.track.step)

    @cached_property
    def rolls_alone(self) -> Fraction:
        return Fraction(self._alone.mean_length())
