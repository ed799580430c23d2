"""Search for the best rule that fits on a card: for each roll, one order of preference.

The search is a hill climb from "highest tile first". It moves one entry at a time to the place
that looks best if all else stays the same, and keeps the change only if the exact value rises.
"""

from collections import defaultdict
from fractions import Fraction

from dicebook.games.shut_the_box.box import Box, Table
from dicebook.games.shut_the_box.rules import Roll
from dicebook.games.shut_the_box.strategy import Player, work_backwards

MAX_TILES = 12
MAX_MOVES = 120  # more would not fit on a card
MOST_TRIED = 3  # changes to one line that are valued exactly, in each round
LIMIT = f"A card holds up to {MAX_TILES} tiles and {MAX_MOVES} moves, and these rules need more."

Card = dict[Roll, list[int]]


def fits(box: Box) -> bool:
    lines = [len(moves) for moves in box.moves.values() if moves]
    return len(box.rules.all_tiles) <= MAX_TILES and sum(lines) <= MAX_MOVES


def best_card(box: Box) -> Card:
    """A card that no single promising change improves."""
    rolls = {roll for position in (box.start, 0) for roll in box.possible_rolls(position)}
    card = {roll: moves for roll, moves in box.moves.items() if moves and roll in rolls}
    values = _values(box, card)
    while True:
        before = card
        for roll in card:
            for line in _promising(box, card, roll, values):
                trial = _values(box, card | {roll: line})
                if trial[box.start] > values[box.start]:
                    card, values = card | {roll: line}, trial
                    break
        if card == before:
            return card


def value(box: Box, card: Card) -> Fraction:
    """The chance of winning, or the mean score, of a player who follows the card."""
    return abs(Fraction(_values(box, card)[box.start], box.denominator))


def plain_throw(box: Box, position: int) -> str:
    """Given the choice, a simple player throws one die if it could shut every tile in view."""
    usual, *others = box.throws(position)
    is_low = box.total_in_view[position] <= box.rules.sides
    # Where each die counts, more dice only add to the choice of tiles.
    return others[0] if others and is_low and not box.rules.each_die_counts else usual


def _first_legal(box: Box, line: list[int], position: int) -> int:
    for move in line:
        if position & box.looks_at[move] == move:
            return move
    return 0


def _values(box: Box, card: Card) -> Table:
    """What each position is worth to a player who follows the card; higher is better."""
    lines = [card.get(roll, []) for roll in box.moves]

    def after_rolls(position: int, values: Table, stuck: int) -> list[int]:
        moves = (_first_legal(box, line, position) for line in lines)
        return [values[position ^ move] if move else stuck for move in moves]

    return work_backwards(box, box.merit, Player(after_rolls, lambda at: [plain_throw(box, at)]))


def _promising(box: Box, card: Card, roll: Roll, values: Table) -> list[list[int]]:
    """The roll's line with one entry moved, wherever that gains on the present values."""
    line = card[roll]
    if len(line) < 2:
        return []
    # Positions that allow the same moves are decided alike, so pool what each move earns there.
    earns: dict[frozenset[int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
    reached = defaultdict(int, {box.start: box.denominator})
    for position in reversed(box.positions):
        if position in reached and not box.won(position):
            for rolled, ways in box.ways[plain_throw(box, position)].items():
                chance = reached[position] * ways // box.rolls
                if move := _first_legal(box, card.get(rolled, []), position):
                    reached[position ^ move] += chance
                if rolled == roll:
                    legal = frozenset(box.legal(position, roll))
                    for option in legal:
                        earns[legal][option] += chance * values[position ^ option]

    def earned(order: list[int]) -> int:
        return sum(gains[next(m for m in order if m in legal)] for legal, gains in earns.items())

    lines = []
    for move in line:
        rest = [other for other in line if other != move]
        lines += [[*rest[:place], move, *rest[place:]] for place in range(len(line))]
    now = earned(line)
    best = sorted(lines, key=earned, reverse=True)[:MOST_TRIED]
    return [order for order in best if earned(order) > now]
