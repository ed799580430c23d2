"""Best play, as tables and pictures."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from dicebook import svg
from dicebook.chapters.shut_the_box import tapped
from dicebook.games import solution as engine
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Roll, Rules, Tiles, measure
from dicebook.games.shut_the_box.solution import Move, Solution
from dicebook.games.shut_the_box.wording import (
    best_names,
    move_name,
    named,
    position_name,
    roll_name,
    tile_name,
    working,
    worth,
)
from dicebook.show import chains, figures, page, tables
from dicebook.show.parts.reasons import with_one_ending_each
from dicebook.words import decimal, dice_in_words, exact, listing

MAX_DECISIONS = 70_000  # pairs of a position and a roll that a chapter will visit
MAX_PRINTED = 6_000  # decisions in the folded tables; each adds about 100 bytes to the page
MAX_FIRST_MOVES = 150
MAX_LABELLED = 16  # rows or columns, in a picture with a number in each cell
DARK = 0.75  # the share past which a cell needs white ink

Decision = tuple[Tiles, Roll, list[Move]]


def fits(box: Box) -> bool:
    """Whether a chapter can afford to visit every decision."""
    rolls = max(box.rules.top_roll, len(box.moves))
    moves = sum(map(len, box.moves.values()))
    work = max(rolls, moves // 8)  # at each position; eight moves count as much as a roll
    return len(box.positions) * work <= MAX_DECISIONS


def by_the_engine(rules: Rules) -> engine.Solution:
    """The game solved by the general engine, and not by its own solver."""
    return engine.Solution(ShutTheBox.played_by(rules))


def _left_open(tiles: Tiles, shut: Tiles) -> Tiles:
    return tuple(tile for tile in tiles if tile not in shut)


def arising(solution: Solution, decisions: Iterable[Decision]) -> list[Decision]:
    """The decisions that a game can meet. Counts and examples come only from these."""
    box = solution.box
    return [
        (tiles, roll, moves) for tiles, roll, moves in decisions if box.mask(tiles) in box.reachable
    ]


def working_table(tiny: Solution) -> None:
    """Backward induction on a box small enough to show every term."""
    box, rows = tiny.box, []
    for tiles in sorted(map(box.tiles, box.positions), key=len):
        sums = working(tiny, tiles) if tiles else "the game is won"
        rows.append(
            {"Open": position_name(tiles), "V": exact(tiny.worth_of(tiles)[1]), "Working": sums}
        )
    tables.table(rows, "by-hand", "Working backwards: each roll's chance times what it leaves")


def one_step_table(solution: Solution, tiles: Tiles) -> None:
    """The terms of one position's chance of winning, a row for each roll that has a move."""
    box, rows = solution.box, []
    for roll, count in box.ways[solution.rules.dice].items():
        if moves := solution.ranked(tiles, roll):
            rows.append(
                {
                    "Roll": roll_name(roll),
                    "Chance": f"{count}/{box.rolls}",
                    "Best move": move_name(moves[0].shut),
                    "Left open": position_name(_left_open(tiles, moves[0].shut)),
                    "Value left": exact(moves[0].win),
                }
            )
    tables.table(rows, "one-step", f"Each roll that has a move, with {named(tiles)} open")


def best_play_matrix(tiny: engine.Solution) -> None:
    """The chain that is left once best play makes every choice."""
    chain = with_one_ending_each(tiny)
    fullest_first = sorted(tiny.live_states, key=lambda turn: (-len(turn.open), turn.open))
    chains.matrix(chain, order=[*fullest_first, *chain.outcomes()], label=tiny.moves.words)


def playable(solution: Solution, tiles: Tiles) -> dict[Roll, int]:
    """The ways to roll each total that has a move."""
    rolls = solution.box.ways[solution.rules.dice]
    return {roll: ways for roll, ways in rolls.items() if solution.ranked(tiles, roll)}


def change_chart(solution: Solution, tiles: Tiles, roll: int) -> None:
    """The next rolls that each move leaves playable."""
    rolls, moves = solution.box.ways[solution.rules.dice], solution.ranked(tiles, roll)
    left = {move.shut: _left_open(tiles, move.shut) for move in moves}
    ways = {shut: playable(solution, rest) for shut, rest in left.items()}
    best, worst = (sum(ways[move.shut].values()) for move in (moves[0], moves[-1]))
    finding = (
        f"Keep the small tiles, and {best} rolls in {solution.box.rolls} have a move, not {worst}"
    )
    caption = f"After a {roll} with {listing(tiles)} open: dark bars are the rolls that have a move"
    with figures.chart(
        "small-change", caption, finding, height=3.7, nrows=len(moves), sharex=True
    ) as axes:
        for ax, (shut, rest) in zip(axes, left.items(), strict=True):
            colours = [svg.EXACT if total in ways[shut] else svg.PALE for total in rolls]
            ax.bar(list(rolls), list(rolls.values()), color=colours, edgecolor=svg.GREY)
            ax.set(title=f"Shut {move_name(shut)}, and keep {listing(rest)}", ylabel="Ways")
            ax.set(xticks=list(rolls), yticks=[0, 3, 6])
        ax.set_xlabel("The next roll")


def first_roll_table(solution: Solution) -> dict[Roll, Fraction]:
    """Show every first move, and return the best value after each roll that has one."""
    rules, box = solution.rules, solution.box
    options = {
        roll: solution.ranked(rules.all_tiles, roll) for roll in box.possible_rolls(box.start)
    }
    scale, unit = (100, "percentage points") if rules.plays_to_win else (1, "points of mean score")
    most = None  # moves listed for one roll
    if sum(map(len, options.values())) > MAX_FIRST_MOVES:
        most = max(3, MAX_FIRST_MOVES // len(options))
    rows = []
    for roll, moves in options.items():
        others = [
            f"{move_name(move.shut)} ({decimal(scale * move.cost)})"
            for move in moves
            if not move.best
        ]
        if most and len(others) > most:
            others = [*others[:most], f"and {len(others) - most:,} more"]
        if moves or len(options) <= 30:
            rows.append(
                {
                    "Roll": roll_name(roll),
                    "Shut": best_names(moves, most) if moves else "no move",
                    measure(rules).capitalize(): worth(rules, moves[0].value) if moves else "",
                    "Alternatives (cost)": ", ".join(others),
                }
            )
    caption = f"Every first move, with its cost in {unit}"
    tables.table(rows, "first-roll", caption, folded=len(rows) > 30)
    return {roll: moves[0].value for roll, moves in options.items() if moves}


def picture(solution: Solution, decisions: Sequence[Decision]) -> None:
    """For each roll and tile, how often best play shuts that tile when it could go either way."""
    offered, taken = Counter[tuple[Roll, int]](), Counter[tuple[Roll, int]]()
    for tiles, roll, moves in arising(solution, decisions):
        for tile in tiles:
            shutting = [move for move in moves if tile in move.shut]
            if 0 < len(shutting) < len(moves):
                offered[roll, tile] += 1
                if any(move.best for move in shutting):
                    taken[roll, tile] += 1
    if not offered:
        page.say("No position that can arise offers a choice of tiles.")
        return
    rolls, tiles = sorted({roll for roll, _ in offered}), solution.rules.all_tiles
    # Exact, so that a half rounds up.
    shares = {cell: Fraction(taken[cell], count) for cell, count in sorted(offered.items())}
    by_place = {(tiles.index(tile), rolls.index(roll)): p for (roll, tile), p in shares.items()}
    cells = np.full((len(rolls), len(tiles)), np.nan)
    for (column, row), share in by_place.items():
        cells[row, column] = share
    caption = (
        "Of the positions where a roll can be played with a tile or without it, the percentage "
        "in which a best move shuts it"
    )
    finding, height = _most_kept(offered, taken), 1.5 + min(5.0, 0.3 * len(rolls))
    numbers = (
        {"Roll": roll_name(roll), "Tile": tile_name(tile), "Share": share}
        for (roll, tile), share in shares.items()
    )
    with figures.chart(
        "strategy", caption, finding, "", height, tapped.describe(solution), numbers
    ) as ax:
        colours = figures.shades(svg.PALE, svg.SECOND, svg.EXACT)
        image = ax.imshow(cells, colours, aspect="auto", vmin=0, vmax=1, interpolation="none")
        if len(rolls) <= MAX_LABELLED and len(tiles) <= MAX_LABELLED:
            figures.write_in_cells(ax, by_place, DARK)
        else:
            figures.percent_axis(ax.figure.colorbar(image).ax.yaxis)
        stride = 1 + len(rolls) // (MAX_LABELLED + 1)  # so that the labels do not touch
        marked = range(0, len(rolls), stride)
        ax.set_yticks(marked, [roll_name(rolls[row]) for row in marked])
        ax.set_xticks(range(len(tiles)), map(tile_name, tiles), fontsize=10)
        ax.set(xlabel="Tile", ylabel="Roll")


def _most_kept(offered: Counter[tuple[Roll, int]], taken: Counter[tuple[Roll, int]]) -> str:
    """Which tiles best play is keenest to keep, over all the rolls."""
    shares = {}
    for tile in sorted({tile for _, tile in offered}, key=abs):
        rolls = [roll for roll, other in offered if other == tile]
        times_taken = sum(taken[roll, tile] for roll in rolls)
        shares[tile] = Fraction(times_taken, sum(offered[roll, tile] for roll in rolls))
    kept = [tile for tile in shares if shares[tile] == min(shares.values())]
    if len(kept) == len(shares):
        return "Given the choice, best play is as ready to shut one tile as another"
    return f"Given the choice, best play is least ready to shut {named(kept)}"


def full_tables(solution: Solution, decisions: Sequence[Decision]) -> None:
    """The strategy as a download and, while it is small enough, a folded table for each roll."""
    rules, everything = solution.rules, []
    by_roll = defaultdict(list)
    for tiles, roll, moves in decisions:
        tie = sum(move.best for move in moves) > 1
        position, best, value = position_name(tiles), best_names(moves), moves[0].value
        by_roll[roll].append(
            {
                "Open": position,
                "Shut": f"{best} (tie)" if tie else best,
                measure(rules).capitalize(): worth(rules, value),
            }
        )
        row = {
            "Open": position,
            "Roll": roll_name(roll),
            "Shut": best,
            "Tie": "yes" if tie else "no",
            "Value": f"{float(value):.10f}",
        }
        if rules.chooses_dice:
            row["Dice to roll here"] = dice_in_words(solution.throws(tiles)[0].dice)
        everything.append(row)
    caption = f"The whole strategy, {len(everything):,} rows"
    tables.table(everything, "strategy", caption, download_only=True)
    if len(decisions) > MAX_PRINTED:
        page.say(f"That is over {MAX_PRINTED:,} rows, so we do not print a table for each roll.")
        return
    for roll, rows in sorted(by_roll.items()):
        name = roll_name(roll)
        tables.table(rows, f"roll-{name}", f"Best moves on a roll of {name}", folded=True)
