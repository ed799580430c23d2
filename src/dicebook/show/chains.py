"""The matrix, the canonical form and the length chart of any chain."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import inf
from typing import Any

import numpy as np

from dicebook import svg
from dicebook.exact import matrices
from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.exact.mistakes import check_function
from dicebook.show import figures, page, tables
from dicebook.teach.canonical import CORNER, Canonical, Label
from dicebook.teach.chains import (
    CAPTION,
    MAX_READABLE,
    chartable_lengths,
    entries,
    in_order,
    matrix_of,
    matrix_rows,
    steps_followed,
)
from dicebook.words import decimal, listing, percent, plural

MAX_PATTERN = 50_000  # states in a matrix that is drawn as a pattern
MAX_NAME = 24  # characters in a state's short name
MAX_PIXELS = 250  # along a side of the pattern; past this, states share a pixel
FEW_LENGTHS = 40  # that are always charted, however unlikely


def short(state: State) -> str:
    """A state's name, where space is tight."""
    return figures.clipped(str(state).replace("'", "").replace(", ", ","), MAX_NAME)


def matrix(
    chain: Chain, *, name: str = "matrix", label: Label = short, order: Sequence[State] = ()
) -> None:
    """Show the transition matrix, from row to column; past 26 states, as a picture of its pattern.

    `label` names a state, and `order` lists the states in the order wanted.
    """
    check_function("label", label)
    size = len(chain.states)
    if size > MAX_PATTERN:
        page.say(f"With {size:,} states the matrix is past the {MAX_PATTERN:,} that can be drawn.")
        return
    states = list(order) or in_order(chain)
    if size <= MAX_READABLE:
        labels = [label(state) for state in states]
        tables.grid(entries(chain.transitions, states), CORNER, labels, labels, name, CAPTION)
    else:
        _pattern_chart(chain, states, name)


def canonical_form(chain: Any, *, label: Label = short, folded: bool = False) -> None:
    """Show Q, R, N, t and B as labelled tables, for a chain of up to 26 states.

    In place of a `Chain`, you may give any matrix that `Chain.from_matrix` takes. A set of states
    that play never leaves counts as one ending, and gets its stationary distribution too. With
    `folded`, each table is folded under its caption.
    """
    check_function("label", label)
    given = None if isinstance(chain, Chain) else matrices.read(chain)
    if (size := len(given or chain.states)) > MAX_READABLE:
        page.say(
            f"This chain has {size:,} states, and its canonical form fits only {MAX_READABLE}."
        )
        return
    form = Canonical(given or matrix_of(chain), label)
    if not form.transient:
        page.say("No state is transient, so there are no blocks Q and R.")
    for name, caption, corner, rows, columns, cells in (*form.blocks(), *form.stationary()):
        tables.grid(cells, corner, rows, columns, name, caption, folded=folded)


def _pattern_chart(chain: Chain, states: list[State], name: str) -> None:
    """A dark pixel for each entry of the matrix that is not zero."""
    size, rows = len(chain.states), matrix_rows(chain.transitions, states)
    pixels = min(size, MAX_PIXELS)
    place = {state: i * pixels // size for i, state in enumerate(states)}
    pattern = np.zeros((pixels, pixels))
    for state, row in zip(states, rows, strict=True):
        pattern[place[state], [place[target] for target in row]] = 1
    filled = sum(map(len, rows))
    finding = f"The {size:,} × {size:,} matrix has {filled:,} entries that are not zero"
    number = {state: n for n, state in enumerate(states, 1)}
    steps = (
        {"Row": number[state], "Column": number[target], "Chance": chance}
        for state, row in zip(states, rows, strict=True)
        for target, chance in row.items()
    )
    caption = "The pattern of the transition matrix"
    with figures.chart(name, caption, finding, height=5.4, numbers=steps) as ax:
        extent = (0.5, size + 0.5, size + 0.5, 0.5)
        ax.imshow(
            pattern, cmap=figures.shades(svg.PALE, svg.EXACT), extent=extent, interpolation="none"
        )
        ax.set(xlabel="To state (column)", ylabel="From state (row)")
        figures.whole_axis(ax.xaxis, 5)
        figures.whole_axis(ax.yaxis, 5)


def length_chart(chain: Chain, *, name: str = "length", unit: str = "step") -> None:
    """Chart the chance that the game takes each number of steps. `unit` names a step."""
    if not chain.outcomes():
        page.say("This game never ends, so it has no length to chart.")
    elif lengths := chartable_lengths(chain):
        lengths_chart(lengths, chain.mean_length(), name, unit)
    else:
        reach = plural(steps_followed(chain), unit)
        page.say(f"Most games that end take more than {reach}, which is too many to chart here.")


def lengths_chart(
    lengths: Sequence[Fraction], mean: Fraction | float, name: str, unit: str
) -> None:
    """Chart a list of the chances of 0, 1, 2, ... steps."""
    total = sum(lengths)
    enough = total if len(lengths) <= FEW_LENGTHS else total * Fraction(9999, 10_000)
    last = next(n for n, so_far in enumerate(accumulate(lengths)) if so_far >= enough)
    first = next(n for n, chance in enumerate(lengths) if chance)
    peak = max(lengths)
    peaks = [steps for steps, chance in enumerate(lengths) if chance == peak]
    charted = " charted" if 1 - total >= peak else ""  # a later one might be likelier
    if len(peaks) == 1:
        finding = f"The likeliest length{charted} is {plural(peaks[0], unit)}"
    else:
        finding = f"The likeliest lengths{charted} are {listing(peaks)} {unit}s"
    if mean == inf:
        finding += ", but some games never end"
    else:
        finding += f", and the mean is {decimal(mean)}"
    detail = f"The tallest bar is a chance of {percent(peak)}."
    with figures.chart(name, "The length of a game", finding, detail, height=3.3) as ax:
        figures.bars(ax, {steps: lengths[steps] for steps in range(first, last + 1)})
        rest = 1 - sum(lengths[: last + 1])
        longer = f" ({percent(rest)} of games go on longer)" if rest else ""
        ax.set(xlabel=f"{unit.capitalize()}s{longer}", ylabel="Chance")
