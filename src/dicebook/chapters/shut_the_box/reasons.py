"""Why small tiles are worth keeping, in the standard game."""

from dicebook import svg
from dicebook.games.shut_the_box.rules import Roll, Tiles
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import move_name
from dicebook.show import figures
from dicebook.words import listing


def playable(solution: Solution, tiles: Tiles) -> dict[Roll, int]:
    """The ways to roll each total that has a move."""
    rolls = solution.box.ways[solution.rules.dice]
    return {roll: ways for roll, ways in rolls.items() if solution.ranked(tiles, roll)}


def change_chart(solution: Solution, tiles: Tiles, roll: int) -> None:
    """The next rolls that each move leaves playable."""
    rolls, moves = solution.box.ways[solution.rules.dice], solution.ranked(tiles, roll)
    left = {move.shut: tuple(tile for tile in tiles if tile not in move.shut) for move in moves}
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
