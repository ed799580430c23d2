"""The positions and moves of a box. Each is a bit mask: bit i stands for the i-th tile."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from math import factorial, prod

from dicebook.dice import sides_of, ways
from dicebook.games.shut_the_box.rules import Goal, Roll, Rules, Tiles, total_of

# A number for each position. With one row every mask is a position, and a list is quicker.
Table = list[int] | dict[int, int]


class Box:
    """What can happen in each position."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._bits = {tile: 1 << i for i, tile in enumerate(rules.all_tiles)}
        self.start = self.mask(rules.all_tiles)
        # Every position comes after all those that it can lead to.
        self.positions: Sequence[int] = (
            self._sums(self.mask) if rules.behind else range(self.start + 1)
        )
        self.totals = self._tabulate(lambda tiles: sum(map(abs, tiles)))
        # Both throws are counted out of the same number of ways, so one denominator serves.
        usual = self._ways(rules.dice)
        self.rolls = sum(usual.values())
        one = dict.fromkeys(self._ways(rules.single_die), self.rolls // rules.sides)
        self.ways = {rules.single_die: one, rules.dice: usual}
        self.denominator: int = self.rolls ** len(self._bits)  # a game has at most a roll a tile
        self.moves = self._moves()  # by roll, highest tile first
        # A move's tiles must be open, and any other tile in front of one of them must be shut.
        hiders = {back: front for front, back in rules.behind.items()}
        self.looks_at = {
            move: move | self.mask(hiders[tile] for tile in self.tiles(move) if tile in hiders)
            for moves in self.moves.values()
            for move in moves
        }

    def mask(self, tiles: Iterable[int]) -> int:
        return sum(self._bits[tile] for tile in tiles)

    def tiles(self, mask: int) -> Tiles:
        return tuple(tile for tile, bit in self._bits.items() if mask & bit)

    def blank_table(self) -> Table:
        return {} if self.rules.behind else [0] * len(self.positions)

    def won(self, position: int) -> bool:
        return self.totals[position] <= self.rules.win_total

    def legal(self, position: int, roll: Roll) -> list[int]:
        """The moves for a roll, highest tile first."""
        return [move for move in self.moves[roll] if position & self.looks_at[move] == move]

    def throws(self, position: int) -> tuple[str, ...]:
        """The dice that may be thrown: two entries if the player has the choice."""
        rules = self.rules
        match rules.one_die:
            case "never":
                return (rules.dice,)
            case "low-total" | "low-total-optional":
                allowed = self.total_in_view[position] <= rules.sides
            case "high-shut" | "high-shut-forced":
                allowed = not self._high_in_view[position]
        if not allowed or len(self.ways) == 1:
            return (rules.dice,)
        return (rules.dice, rules.single_die) if rules.chooses_dice else (rules.single_die,)

    def possible_rolls(self, position: int) -> list[Roll]:
        possible = {roll for dice in self.throws(position) for roll in self.ways[dice]}
        return [roll for roll in self.moves if roll in possible]

    def next_positions(self, position: int) -> list[int]:
        """Where each move for each roll leads."""
        rolls = self.possible_rolls(position)
        return [position ^ move for roll in rolls for move in self.legal(position, roll)]

    def can_end(self, position: int) -> bool:
        stuck = (not self.legal(position, roll) for roll in self.possible_rolls(position))
        return self.won(position) or any(stuck)

    def score(self, position: int, scoring: Goal) -> int:
        """The score of a game that ends here. Under `win`, every ending scores 0."""
        if self.won(position):
            return 0
        match scoring:
            case "win":
                return 0
            case "sum":
                return self._sum_scores[position]
            case "count":
                return position.bit_count()
            case "digits":
                return int("".join(map(str, self.tiles(position))))

    def merit(self, position: int) -> int:
        """What ending here is worth to the goal; higher is better."""
        if self.rules.plays_to_win:
            return 1 if self.won(position) else 0
        return -self.score(position, self.rules.goal)

    @cached_property
    def reachable(self) -> set[int]:
        """The positions that some rolls and moves lead to, from a full box."""
        reached = {self.start}
        for position in reversed(self.positions):
            if position in reached and not self.won(position):
                reached.update(self.next_positions(position))
        return reached

    @cached_property
    def total_in_view(self) -> Table:
        return self._tabulate(lambda tiles: sum(map(abs, tiles[:1])))

    @cached_property
    def _high_in_view(self) -> Table:
        return self._tabulate(lambda tiles: sum(abs(t) > self.rules.sides for t in tiles[:1]))

    @cached_property
    def _sum_scores(self) -> Table:
        """With two rows, a front tile counts twice."""
        rows = self.rules.rows
        return self._tabulate(lambda tiles: sum(t * rows if t > 0 else -t for t in tiles))

    def _sums(self, amount: Callable[[Tiles], int]) -> list[int]:
        """For each position, the total of an amount for each column's open tiles, front first."""
        sums = [0]
        for tile in self.rules.box:
            back = self.rules.behind.get(tile)
            columns = [(), (back,), (tile, back)] if back else [(), (tile,)]
            sums = [total + more for more in map(amount, columns) for total in sums]
        return sums

    def _tabulate(self, amount: Callable[[Tiles], int]) -> Table:
        sums = self._sums(amount)
        return dict(zip(self.positions, sums, strict=True)) if self.rules.behind else sums

    def _ways(self, dice: str) -> dict[Roll, int]:
        if not self.rules.each_die_counts:
            return dict(ways(dice).items())
        count = len(sides_of(dice))
        return {
            faces: factorial(count) // prod(map(factorial, Counter(faces).values()))
            for faces in combinations_with_replacement(range(1, self.rules.sides + 1), count)
        }

    def _moves(self) -> dict[Roll, list[int]]:
        rules = self.rules
        most = rules.most_tiles_a_move
        sets = [(0, 0)]
        for tile, bit in self._bits.items():
            sets += [
                (move | bit, total + abs(tile))
                for move, total in sets
                if total + abs(tile) <= rules.top_roll and move.bit_count() < most
            ]
        making: list[list[int]] = [[] for _ in range(rules.top_roll + 1)]
        for move, total in reversed(sets):
            making[total].append(move)
        moves: dict[Roll, list[int]] = {}
        for roll in sorted({roll for throw in self.ways.values() for roll in throw}):
            totals = [roll] if isinstance(roll, int) else sorted({sum(roll), *roll}, reverse=True)
            unlucky = total_of(roll) in rules.unlucky
            moves[roll] = [] if unlucky else [move for total in totals for move in making[total]]
        return moves
