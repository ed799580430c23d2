"""Shut the Box solved: the value of every position, and every move ranked."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

from dicebook.dice import sides_of
from dicebook.games.moves import Decision, Node
from dicebook.games.outcomes import WON_OR_LOST, Vocabulary
from dicebook.games.results import Figure, Measure, Quantity, Result
from dicebook.games.shortcut import Shortcut
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Roll, Rules, Tiles, measure
from dicebook.games.shut_the_box.strategy import best_player, work_backwards

BIG = 15  # tiles


class Move(NamedTuple):
    shut: Tiles
    value: Fraction  # of the goal, after the move and with best play from there
    win: Fraction
    cost: Fraction  # how much worse the value is than after the best move
    best: bool


class Throw(NamedTuple):
    dice: str
    value: Fraction
    win: Fraction
    best: bool


class Turn(NamedTuple):
    """A state of the game."""

    open: Tiles
    dice: str  # about to be thrown; none, once the game is over


class Solution(Shortcut):
    """`value` is the optimum of the goal, and `win` the chance of winning with that play."""

    RESULTS = (
        Result("value", "Lowest mean score", "the optimum of the goal"),
        Result(
            "win",
            "Chance of winning",
            "the chance of winning with that play, which also settles ties on score",
            chance=True,
        ),
    )
    WORDS = Vocabulary(
        synonyms=(
            *WON_OR_LOST.synonyms,
            ("won", "shut", "box shut", "boxes shut", "closed", "box closed", "boxes closed"),
            ("lost", "not shut", "box not shut", "did not shut", "didn t shut", "not closed"),
            ("lost", "boxes not shut", "box not closed", "boxes not closed"),
        ),
        asked=(("shut the box", "won"),),
    )

    rules: Rules
    value: Fraction
    has_choices, focus = True, "won"
    INSTEAD = "Use `win`, `ranked` or `mean_rolls`, or try fewer `tiles`."

    def __init__(self, game: Any) -> None:
        if len(game.rules.all_tiles) >= BIG:
            gc.collect()  # a game and its solution hold each other, so an old box's tables linger
        super().__init__(game)
        box: Box = game.box
        self.box, is_chance = box, self.rules.plays_to_win
        self.measure = Measure(measure(self.rules), is_chance, is_cost=not is_chance)
        # One integer ranks by score and then by wins: the least difference in mean score,
        # times this, outweighs a certain win.
        self._per_point = box.denominator + 1
        self.merits = work_backwards(box, self._payoff, best_player(box))
        self.value, self.win = self._unpack(self.merits[box.start])

    def most_states(self) -> int:
        return len(self.box.positions) * (len(self.box.ways) + 1)  # a throw to come, or none

    @property
    def measured(self) -> Fraction:
        return self.value

    @cached_property
    def mean_rolls(self) -> Fraction:
        box = self.box

        @cache
        def rolls_from(position: int) -> int:
            if box.won(position):
                return 0
            later = sum(ways * rolls_from(to) for ways, to in self._best_rolls(position) if to)
            return box.denominator + later // box.rolls

        return Fraction(rolls_from(box.start), box.denominator)

    @cached_property
    def score(self) -> Quantity | None:
        if self.box.won(self.box.start):
            return None
        if self.rules.plays_to_win:
            about = "the total of the tiles that are left open"
            return Quantity("Sum left", about, self._scores, play=self.BEST_PLAY)
        about = "the score for one game, which is 0 for a win"
        return Quantity("Score", about, self._scores, self.value, self.BEST_PLAY)

    def _scores(self) -> dict[int, float]:
        """Carry the chance of each position forwards, by the best moves."""
        box, scores = self.box, defaultdict[int, float](float)
        reached = defaultdict(float, {box.start: 1.0})
        for position in filter(reached.__contains__, reversed(box.positions)):
            chance, left = reached.pop(position), box.totals[position]
            score = left if self.rules.plays_to_win else box.score(position, self.rules.goal)
            rolls = [(box.rolls, None)] if box.won(position) else self._best_rolls(position)
            for ways, after in rolls:
                into, key = (scores, score) if after is None else (reached, after)
                into[key] += chance * ways / box.rolls
        return scores

    def _best_rolls(self, position: int) -> list[tuple[int, int | None]]:
        """The ways for each roll, and where its best move leads, if it has one."""
        box, merit = self.box, self.merits.__getitem__
        dice = max(box.throws(position), key=lambda dice: self._merit(position, dice))
        return [
            (ways, max((position ^ m for m in box.legal(position, roll)), key=merit, default=None))
            for roll, ways in box.ways[dice].items()
        ]

    def rolls_to_allow(self) -> int:
        """On a big box the mean is slow to find, and so is each move."""
        return 4 * len(self.rules.all_tiles)

    def chances_from(self, turn: Turn) -> dict[str, Fraction]:
        _, win = self._unpack(self._merit_at(turn))
        return {"won": win, "lost": 1 - win}

    def worth_from(self, turn: Turn) -> Fraction:
        value, _ = self._unpack(self._merit_at(turn))
        return value if self.rules.plays_to_win else -value

    def best(self, decision: Decision) -> Node:
        return max(decision.options.values(), key=self._merit_at)

    def worth_of(self, tiles: Iterable[int]) -> tuple[Fraction, Fraction]:
        """The goal's value and the chance of winning, before rolling with these tiles open."""
        return self._unpack(self.merits[self.box.mask(tiles)])

    def ranked(self, tiles: Iterable[int], roll: Roll) -> list[Move]:
        """Every legal move, best first."""
        position = self.box.mask(tiles)
        legal = sorted(self.box.legal(position, roll), key=lambda m: -self.merits[position ^ m])
        merits = [self.merits[position ^ move] for move in legal]
        worths = [self._unpack(merit) for merit in merits]
        return [
            Move(self.box.tiles(move), value, win, abs(value - worths[0][0]), merit == merits[0])
            for move, merit, (value, win) in zip(legal, merits, worths, strict=True)
        ]

    def throws(self, tiles: Iterable[int]) -> list[Throw]:
        """The dice that may be thrown, best first."""
        position = self.box.mask(tiles)
        merits = {dice: self._merit(position, dice) for dice in self.box.throws(position)}
        ranked = sorted(merits, key=lambda dice: -merits[dice])
        return [Throw(d, *self._unpack(merits[d]), merits[d] == merits[ranked[0]]) for d in ranked]

    def decisions(self) -> Iterator[tuple[Tiles, Roll, list[Move]]]:
        """Each position not yet won, with each roll that has a move there."""
        for position in reversed(self.box.positions):
            if not self.box.won(position):
                tiles = self.box.tiles(position)
                for roll in self.box.possible_rolls(position):
                    if moves := self.ranked(tiles, roll):
                        yield tiles, roll, moves

    def chances(self) -> dict[str, Fraction]:
        return {"won": self.win, "lost": 1 - self.win}

    def vocabulary(self) -> Vocabulary:
        # A class may write down the sum that was left, though a win scores 0.
        best = self.rules.win_total if self.rules.goal in ("win", "sum") else 0
        return self.WORDS._replace(bands=((0, "won"), (best + 1, "lost")))

    def quoted(self, outcome: str) -> str:
        return "a win" if outcome == "won" else "a loss"

    def needs_other_play(self, outcome: str) -> bool:
        return False

    def figures(self) -> list[Figure]:
        """In play for a win, `value` only repeats `win`."""
        return super().figures()[self.rules.plays_to_win :]

    def remark(self) -> str:
        return self._remark

    @cached_property
    def _remark(self) -> str:
        """Kept, because finding why a box cannot be shut may mean solving other boxes."""
        rules = self.rules
        if self.box.won(self.box.start):
            return (
                f"This game is won before the first roll: the tiles total "
                f"{self.box.totals[self.box.start]}, and {rules.win_total} or less wins."
            )
        if self.win:
            return ""
        high = [tile for tile in rules.box if tile > rules.top_roll]
        if sum(high) * rules.rows > rules.win_total:
            return (
                f"This box cannot be shut: tile {high[-1]} is above {rules.top_roll}, "
                f"the highest roll of {rules.dice}."
            )
        if not rules.plays_to_win and self.varied(goal="win").win:
            return "This box can be shut, but never by the play that gives the lowest mean score."
        if rules.unlucky and self.varied(unlucky=(), goal="win").win:
            return "This box cannot be shut: every way of doing it needs an unlucky total."
        lowest = len(sides_of(rules.dice))
        low = [tile for tile in rules.box if tile < lowest and not rules.each_die_counts]
        if low and not rules.has_one_die_rule:
            return (
                f"This box cannot be shut: tile {low[0]} is below {lowest}, the lowest roll of "
                f"{rules.dice}, and the tiles cannot all be grouped into legal moves."
            )
        return "This box cannot be shut: its tiles cannot all be grouped into legal moves."

    def _merit(self, position: int, dice: str) -> int:
        """Of throwing these dice, or of ending here if there are none."""
        box = self.box
        if box.throws(position) == (dice,):
            return self.merits[position]
        stuck = self._payoff(position) * box.denominator
        total = 0
        for roll, ways in box.ways.get(dice, {}).items():
            after = (self.merits[position ^ move] for move in box.legal(position, roll))
            total += ways * max(after, default=stuck)
        return total // box.rolls if dice else stuck

    def _merit_at(self, node: Node) -> int:
        while isinstance(node, Decision):
            node = self.best(node)
        return self._merit(self.box.mask(node.open), node.dice)

    def _payoff(self, position: int) -> int:
        box, rules = self.box, self.rules
        if box.totals[position] <= rules.win_total:
            return 1
        return 0 if rules.plays_to_win else -self._per_point * box.score(position, rules.goal)

    def _unpack(self, merit: int) -> tuple[Fraction, Fraction]:
        score, wins = divmod(merit, self._per_point)
        win = Fraction(wins, self.box.denominator)
        value = win if self.rules.plays_to_win else Fraction(-score, self.box.denominator)
        return value, win
