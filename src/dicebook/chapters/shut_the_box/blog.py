"""The moves in "Finding an Optimal Strategy for Shut The Box: Part 5", against best play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from dicebook import svg
from dicebook.chapters.shut_the_box import policies
from dicebook.chapters.shut_the_box.habits import against_best
from dicebook.chapters.shut_the_box.strategy import Decision
from dicebook.dice import ways
from dicebook.games.shut_the_box import card
from dicebook.games.shut_the_box.blog import blog_moves
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Roll, Rules, Tiles
from dicebook.games.shut_the_box.solution import Move, Solution
from dicebook.games.shut_the_box.wording import move_name, position_name
from dicebook.show import figures, tables
from dicebook.statistics import margin
from dicebook.words import decimal, percent

RULES = Rules(win_total=3)
TOO_LARGE = 3  # standard errors

# Quoted from the blog: its counts of strategies, and of those that use each move.
OWN_TILE_BY_ROLL: dict[Roll, int] = {3: 64, 4: 64, 5: 97, 6: 106, 7: 132, 8: 137, 9: 146}
OWN_TILE = sum(OWN_TILE_BY_ROLL.values())
CHOICES, STRATEGIES = 1_568, 5_115
TALLIES = {
    10: {"19": 72, "46": 58, "28": 32, "37": 20, "145": 3, "235": 1},
    11: {"47": 58, "56": 54, "29": 45, "38": 29, "146": 4, "245": 2, "137": 1, "236": 1},
    12: {
        **{"48": 67, "57": 50, "39": 49, "156": 6, "246": 5},
        **{"147": 4, "345": 4, "138": 3, "237": 2, "129": 2},
    },
}
RATE_AFTER_TWO = 0.085  # its win rate after a first roll of 2, which it gives only roughly


class Printed(NamedTuple):
    """One row of the blog's tables."""

    open: Tiles
    roll: int
    games: int
    rate: float
    ours: Move  # the same move, valued exactly
    best: Move

    @property
    def errors(self) -> float:
        """The cost, in standard errors of a difference between two samples of this size."""
        variance = sum(move.win * (1 - move.win) for move in (self.ours, self.best))
        return float(self.ours.cost) / sqrt(variance / self.games)

    @property
    def miss(self) -> float:
        """How far the printed rate lies above the exact chance."""
        return self.rate - float(self.ours.win)

    @property
    def margin(self) -> float:
        """The most that 95% of samples of this size would miss by."""
        return margin(float(self.ours.win), self.games)


def printed_moves(solution: Solution) -> list[Printed]:
    printed = []
    for tiles, roll, shut, games, rate in blog_moves():
        moves = solution.ranked(tiles, roll)
        (ours,) = (move for move in moves if set(move.shut) == shut)
        printed.append(Printed(tuple(sorted(tiles)), roll, games, rate, ours, moves[0]))
    return printed


def replay(solution: Solution, printed: Sequence[Printed]) -> policies.Policy:
    """The blog's play as far as it is known: each move that it prints, and best play elsewhere."""
    box, best = solution.box, policies.best(solution)
    known: dict[tuple[int, Roll], int] = {
        (box.mask(move.open), move.roll): box.mask(move.ours.shut) for move in printed
    }

    def pick(position: int, roll: Roll, legal: list[int]) -> Sequence[int]:
        if (position, roll) in known:
            return [known[position, roll]]
        return best.pick(position, roll, legal)

    return policies.Policy(pick, best.throw)


def positions_met(solution: Solution, policy: policies.Policy) -> set[Tiles]:
    """The positions from which a player with this policy may have to roll."""
    return _playing(solution.box, policies.follow(solution.box, policy).reached)


def _playing(box: Box, positions: Iterable[int]) -> set[Tiles]:
    return {box.tiles(position) for position in positions if not box.won(position)}


def overall_rate(first: Sequence[Printed]) -> float:
    """The blog's win rates after each first roll, weighted by the chance of the roll."""
    rates = {2: RATE_AFTER_TWO} | {move.roll: move.rate for move in first}
    rolls = ways(RULES.dice)
    return sum(rate * rolls[roll] / 36 for roll, rate in rates.items())


def moves_table(moves: Sequence[Printed], name: str, caption: str, by_roll: bool = False) -> None:
    rows = []
    for move in moves:
        heading = {"Roll": str(move.roll)} if by_roll else {"Open": position_name(move.open)}
        better = f"{move_name(move.best.shut)} ({percent(move.best.win)}) ★"
        rows.append(
            {
                **heading,
                "Its move": move_name(move.ours.shut),
                "Its rate": percent(move.rate),
                "Exact": percent(move.ours.win),
                "Better": better if move.ours.cost else "",
            }
        )
    tables.table(rows, name, caption, folded=not by_roll)


def rates_chart(printed: Sequence[Printed]) -> tuple[int, int]:
    """Chart each rate's miss; return how many fall below their 95% range, and how many above."""
    within = [move for move in printed if abs(move.miss) <= move.margin]
    outside = [move for move in printed if abs(move.miss) > move.margin]
    too_low = sum(move.miss < 0 for move in outside)
    too_high = len(outside) - too_low
    finding = f"{len(within)} of its {len(printed)} rates are within sampling error"
    detail = f"Of the rest, {too_low} are too low and {too_high} are too high."
    caption = (
        "The blog's win rates against the exact ones, "
        f"when open tiles that total {RULES.win_total} or less win"
    )
    with figures.chart("rates", caption, finding, detail, height=4.3) as ax:
        for moves, label, marker, size, colour, edge in (
            (within, "95% bar covers 0", ".", 6, svg.SECOND, svg.EXACT),
            (outside, "95% bar misses 0", "D", 4, svg.OBSERVED, svg.OBSERVED),
        ):
            ax.errorbar(
                [float(move.ours.win) for move in moves],
                [100 * move.miss for move in moves],
                [100 * move.margin for move in moves],
                fmt=marker,
                color=colour,
                markersize=size,
                markeredgecolor=edge,
                elinewidth=0.8,
                label=label,
            )
        ax.axhline(0, color=svg.INK, linewidth=1)
        ax.set(xlabel="Exact chance after the move (log scale)", xscale="log")
        ax.set_ylabel("Its rate minus the exact chance\n(percentage points)")
        ax.set_xticks([0.05, 0.1, 0.2, 0.5, 1])
        figures.percent_axis(ax.xaxis)
        figures.key(ax)
    return too_low, too_high


def mistakes_table(wrong: Sequence[Printed]) -> None:
    rows = [
        {
            "Open": position_name(move.open),
            "Roll": move.roll,
            "Its move": move_name(move.ours.shut),
            "Best": move_name(move.best.shut),
            "Cost": decimal(100 * move.ours.cost),
            "Its sample": f"{move.games:,}",
            "Standard errors": f"{move.errors:.1f}{' ★' if move.errors > TOO_LARGE else ''}",
        }
        for move in wrong
    ]
    caption = f"The {len(wrong)} moves that are not optimal. The cost is in percentage points"
    tables.table(rows, "mistakes", caption)


def own_tile_counts(decisions: Sequence[Decision]) -> Counter[Roll]:
    """For each roll, the decisions in which its own tile is one of several moves."""
    return Counter(roll for tiles, roll, moves in decisions if roll in tiles and len(moves) > 1)


def own_tile_table(met: Sequence[Decision], decisions: Sequence[Decision]) -> None:
    columns: dict[str, Counter[Roll]] = {
        "The blog": Counter(OWN_TILE_BY_ROLL),
        "Ours, in the replay": own_tile_counts(met),
        "Ours, in every position": own_tile_counts(decisions),
    }
    cells = [[counts[roll] for counts in columns.values()] for roll in OWN_TILE_BY_ROLL]
    cells.append([counts.total() for counts in columns.values()])
    caption = "Choices in which the roll's own tile is open"
    tables.grid(cells, "Roll", [*OWN_TILE_BY_ROLL, "Total"], list(columns), "own-tile", caption)


def unprinted_slips(decisions: Sequence[Decision]) -> int:
    """A lower bound: how often the tallies use a move beyond the choices in which it is best."""
    slips = 0
    for roll, tally in TALLIES.items():
        choices = _choices_on(decisions, roll)
        best = Counter(move.shut for moves in choices for move in moves if move.best)
        slips += sum(max(0, count - best[_tiles(name)]) for name, count in tally.items())
    return slips


def _choices_on(decisions: Sequence[Decision], roll: int) -> list[list[Move]]:
    """The moves, best first, wherever this roll has several."""
    return [moves for _, rolled, moves in decisions if rolled == roll and len(moves) > 1]


def tally_table(decisions: Sequence[Decision], roll: int) -> None:
    choices = _choices_on(decisions, roll)
    alone = Counter(moves[0].shut for moves in choices if not moves[1].best)
    tied = Counter(move.shut for moves in choices if moves[1].best for move in moves if move.best)
    theirs = {_tiles(name): count for name, count in TALLIES[roll].items()}
    rows = [
        {
            "Move": move_name(shut),
            "The blog": theirs.get(shut, 0),
            "Only best move": alone[shut],
            "Tied": tied[shut],
        }
        for shut in dict.fromkeys([*theirs, *alone, *tied])
    ]
    caption = (
        f"A roll of {roll}: the blog's {sum(theirs.values())} decisions, and our {len(choices)}"
    )
    tables.table(rows, f"tally-{roll}", caption, folded=roll > 10)


def counts_table(solution: Solution, decisions: Sequence[Decision], replayed: set[Tiles]) -> None:
    box = solution.box
    groups = {"All": _playing(box, box.positions), "Reachable": _playing(box, box.reachable)}
    groups["In the replay"] = replayed
    columns = []
    for positions in groups.values():
        met = [moves for tiles, _, moves in decisions if tiles in positions]
        choices = sum(len(moves) > 1 for moves in met)
        columns.append([len(positions), len(met), sum(map(len, met)), choices])
    labels = (
        "Positions not yet won",
        "Pairs of position and roll with a move",
        "Legal moves in all of those",
        "Pairs with a choice of moves",
    )
    cells = [[f"{count:,}" for count in row] for row in zip(*columns, strict=True)]
    tables.grid(cells, "What is counted", labels, list(groups), "counts", "Positions and choices")


def keeping_low_tiles(decisions: Sequence[Decision]) -> list[tuple[Move, Move]]:
    """Each choice that the advice to keep 1, 2 and 3 open narrows.

    It is given as the best move, and the best of those that keep the most of these tiles.
    """

    def spent(move: Move) -> int:
        return sum(tile <= 3 for tile in move.shut)

    return [
        (moves[0], min(moves, key=lambda move: (spent(move), move.cost)))
        for _, _, moves in decisions
        if len({spent(move) for move in moves}) > 1
    ]


def card_remark(solution: Solution) -> str:
    value = card.value(solution.box, card.best_card(solution.box))
    return (
        "Following a card that lists each roll's moves in order of preference "
        f"{against_best(solution, value)}."
    )


def _tiles(digits: str) -> Tiles:
    return tuple(map(int, digits))
