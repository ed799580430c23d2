"""Any chain as tables of plain text, for the page: the answers first, and then their working."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import inf
from typing import Any, TypedDict

from dicebook import latex
from dicebook.browser.pasted import USUAL_STEPS, Pasted
from dicebook.errors import shown
from dicebook.exact.chain import Chain
from dicebook.exact.graph import State
from dicebook.teach.canonical import CORNER, Block, Canonical
from dicebook.teach.chains import CAPTION, MAX_READABLE, entries, matrix_of
from dicebook.words import chance, entry, exact, listing, mean, plural

MAX_ENDINGS = 50
FIRST_STEPS = (0, 1, 2, 3)
MAX_BITS = 10_000  # in a fraction that is written out in LaTeX

Cell = str | Fraction


class Table(TypedDict):
    caption: str
    rows: list[list[str]]  # the headings first; none, if the caption says all
    latex: str


def of_pasted(given: Pasted) -> dict[str, Any]:
    starts = given.chain.after(0)
    where = [
        f"{_name(state)} (chance {entry(p)})" if p < 1 else _name(state)
        for state, p in starts.items()
    ]
    opening = f"Play starts at {listing(where, 'or')}. {given.remark}".strip() + " "
    return of_chain(given.chain, given.steps, opening) | {"unfolded": True}


def of_chain(chain: Chain, steps: int = USUAL_STEPS, opening: str = "") -> dict[str, Any]:
    answer = _outcomes(chain, opening) if chain.outcomes() else _long_run(chain, opening)
    length = _table(f"The mean number of steps is {mean(chain.mean_length())}.")
    if len(chain.states) > MAX_READABLE:
        too_big = _table(f"The matrix and its working are shown for up to {MAX_READABLE} states.")
        return {"tables": [answer, length, too_big]}
    form = Canonical(matrix_of(chain), _name)
    order = list(chain.whole or form.order())
    names = [_name(state) for state in order]
    whole = Block("matrix", CAPTION, CORNER, names, names, entries(chain.transitions, order))
    is_told = not chain.outcomes() and [each.period for each in form.closed] == [1]
    blocks = [*form.blocks(), *([] if is_told else form.stationary())]
    working = [_after(chain, order, steps), _classes(form), *map(_block, blocks)]
    working += [*_given(chain), *_first_passages(chain, order)]
    return {"tables": [answer, length, _block(whole)], "working": working}


def _outcomes(chain: Chain, opening: str) -> Table:
    ends = chain.outcomes()
    rows = _likeliest(chain, ends, "other ending")
    if chain.mean_length() == inf:
        rows.append(["Never ends", 1 - sum(ends.values(), Fraction())])
    caption = f"{opening}The game has {plural(len(chain.states), 'state')}. This is how it ends."
    return _table(caption, [["Ending", "Chance"], *rows], chance)


def _long_run(chain: Chain, opening: str) -> Table:
    caption = (
        "This chain never ends. Here is its stationary distribution: each state's share of the "
        "time, in the long run."
    )
    if sum(each.closed for each in chain.classes()) > 1:
        caption = (
            "From the start, play never ends. The chain has more than one stationary distribution, "
            "and this is the one that play reaches: each state's mean share of the time, in the "
            "long run."
        )
    rows = _likeliest(chain, chain.long_run(), "other state")
    return _table(f"{opening}{caption}", [["State", "Share"], *rows], chance)


def _likeliest(chain: Chain, chances: dict[State, Fraction], others: str) -> list[list[Cell]]:
    likeliest, rest = chain.likeliest(chances, MAX_ENDINGS)
    rows: list[list[Cell]] = [[_name(state), p] for state, p in likeliest]
    if rest:
        rows.append([plural(len(rest), others), sum(rest, Fraction())])
    return rows


def _first_passages(chain: Chain, order: list[State]) -> list[Table]:
    if chain.outcomes():  # then play may end before it gets to most of them
        return []
    times = ((_name(state), chain.mean_steps_to(state)) for state in order)
    rows: list[list[Cell]] = [
        [name, time if isinstance(time, Fraction) else "It may never be reached"]
        for name, time in times
    ]
    caption = "The first passage times: the mean number of steps from the start to each state."
    return [_table(caption, [["State", "Mean steps"], *rows], mean)]


def _after(chain: Chain, order: list[State], steps: int) -> Table:
    rows: list[list[Cell]] = [["Steps", *map(_name, order)]]
    for n in sorted({*FIRST_STEPS, steps}):
        chances = chain.after(n)
        rows.append([f"{n:,}", *(chances.get(state, Fraction()) for state in order)])
    return _table("The chance of being at each state, after so many steps from the start.", rows)


def _classes(form: Canonical) -> Table:
    rows = [["States", "Kind", "Period"]]
    for states, closed, period in form.classes:
        kind = "closed" if len(states) > 1 else "absorbing"
        names = ", ".join(map(_name, states))
        rows.append([names, kind if closed else "transient", str(period or "none")])
    return _table("The communicating classes. In each, the states can all reach one another.", rows)


def _given(chain: Chain) -> list[Table]:
    if len(ends := chain.outcomes()) < 2:
        return []
    rows: list[list[Cell]] = [[_name(end), Fraction(chain.mean_length(given=end))] for end in ends]
    caption = "The mean number of steps from the start, among the games that have each ending."
    return [_table(caption, [["Ending", "Mean steps"], *rows], mean)]


def _block(block: Block) -> Table:
    body: list[list[Cell]] = [[n, *row] for n, row in zip(block.rows, block.cells, strict=True)]
    return _table(f"{block.caption}.", [[block.corner, *block.columns], *body])


def _table(
    caption: str, rows: Sequence[Sequence[Cell]] = (), spell: Callable[[Fraction], str] = entry
) -> Table:
    """The page may round a fraction that its LaTeX gives in full."""

    def in_full(value: Fraction) -> str:
        return exact(value) if value.denominator.bit_length() <= MAX_BITS else spell(value)

    shown, whole = (
        [[cell if isinstance(cell, str) else how(cell) for cell in row] for row in rows]
        for how in (spell, in_full)
    )
    return Table(caption=caption, rows=shown, latex=latex.table(whole) if rows else "")


def _name(state: State) -> str:
    return state[:80] if isinstance(state, str) and state.strip() else shown(state)
