"""What a class can do with a pencil: the tree, working backwards, and a small matrix."""

from collections import Counter
from collections.abc import Sequence

import sympy

from dicebook import svg
from dicebook.chapters.fox_and_numbat import backwards
from dicebook.exact.chain import Chain
from dicebook.games.fox_and_numbat.chase import GREEN, ORANGE, Position, Solution, State, after
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.show import figures, page, tables
from dicebook.show.chains import short
from dicebook.show.diagrams import node
from dicebook.teach.canonical import CORNER
from dicebook.teach.chains import entries, in_order
from dicebook.words import exact, is_short, percent, plural, tex

MAX_BRANCHES = 10  # different faces in the tree
MAX_GRID = 20  # and in the table that stands in for it
SMALLEST_TYPE = 8.5  # points
MAX_POSITIONS = 600  # in the table

# Where the parts of the tree lie, from its root at 0.
FIRST_ROLL_X = 2.4
LEAVES_X, LEAVES_WIDTH = 3.2, 6.6

KEY = "N means that the numbat has won, and F that the fox has"
FILLS: dict[State, str] = {"numbat": GREEN, "fox": ORANGE}


def two_rolls(rules: Rules) -> Counter[State]:
    """Of the equally likely pairs of rolls, how many lead to each state."""
    return Counter(_after_two(rules, first, second) for first in rules.die for second in rules.die)


def _after_two(rules: Rules, first: int, second: int) -> State:
    state = after(rules, (rules.fox, rules.numbat), first)
    return state if isinstance(state, str) else after(rules, state, second)


def tree(rules: Rules) -> None:
    """The first roll as branches, with the results of the second along each."""
    faces, start = Counter(sorted(rules.die)), (rules.fox, rules.numbat)
    furthest = min(rules.home - 1, rules.numbat + 2 * max(faces))
    characters = 2 * len(str(furthest)) + 1.5  # in a leaf: two squares, a comma and the box
    font = min(10.5, 330 / len(faces) / characters)  # so that a row of leaves fits
    if len(faces) > MAX_BRANCHES or font < SMALLEST_TYPE:
        _tree_as_table(rules)
        return
    counts, pairs = two_rolls(rules), len(rules.die) ** 2
    finding = (
        f"Of the {plural(pairs, 'way')} to roll twice, the numbat wins in {counts['numbat']} "
        f"and the fox in {counts['fox']}"
    )
    middle = (len(faces) - 1) / 2
    leaf_xs = [LEAVES_X + LEAVES_WIDTH / len(faces) * (i + 0.5) for i in range(len(faces))]
    with figures.chart(
        "tree", f"The first two rolls. {KEY}", finding, height=1.3 + 0.5 * len(faces)
    ) as ax:
        ax.axis("off")
        ax.set(xlim=(-0.6, 9.9), ylim=(len(faces) - 0.4, -1.7))
        node(ax, (0, middle), _name(start), svg.PAPER, font, bold=True)
        ax.text(1.7, -1.35, "First roll", ha="center", fontsize=11)
        ax.text(6.5, -1.35, "Second roll", ha="center", fontsize=11)
        for row, (face, sides) in enumerate(faces.items()):
            text, state = _face_name(face, sides), after(rules, start, face)
            colour = ORANGE if face in rules.fox_faces else GREEN
            branch = ([0, 1.1, FIRST_ROLL_X], [middle, row, row])
            ax.plot(*branch, color=colour, linewidth=1.2, zorder=1)
            for place in ((1.45, row - 0.1), (leaf_xs[row], -0.6)):  # its branch and its column
                ax.text(*place, text, ha="center", fontsize=font, fontweight="bold")
            fill = FILLS.get(state, svg.PAPER)
            node(ax, (FIRST_ROLL_X, row), _name(state), fill, font, bold=True)
            if isinstance(state, str):
                continue
            rail = row + 0.42  # the twigs run under the row of leaves
            for x, second in zip(leaf_xs, faces, strict=True):
                leaf = after(rules, state, second)
                twig = ([FIRST_ROLL_X, 2.9, x - 0.45, x], [row, rail, rail, row])
                ax.plot(*twig, color=svg.GREY, linewidth=0.8, zorder=1)
                node(ax, (x, row), _name(leaf), FILLS.get(leaf, svg.PAPER), font)


def _tree_as_table(rules: Rules) -> None:
    faces = Counter(sorted(rules.die))
    if len(faces) > MAX_GRID:
        page.say(f"With {len(faces)} different faces, there are too many branches to show.")
        return
    cells = [[_name(_after_two(rules, first, second)) for second in faces] for first in faces]
    names = [_face_name(face, sides) for face, sides in faces.items()]
    caption = f"The tree as a table: a row for each first roll, a column for each second. {KEY}"
    tables.grid(cells, "Rolls", names, names, "tree", caption)


def equations(solution: Solution) -> str:
    """Working backwards from the end to the start, as displayed maths."""
    lines = r" \\ ".join(_equation(solution, position) for position in solution.positions[::-1])
    return rf"$$\begin{{aligned}} {lines} \end{{aligned}}$$"


def _equation(solution: Solution, position: Position) -> str:
    """One line of working backwards: a position's chance as the mean over the faces."""
    rules, chance = solution.rules, solution.chance_from
    terms = Counter(chance[after(rules, position, face)] for face in rules.die)
    total = " + ".join(rf"{count}{{\times}}{tex(value)}" for value, count in terms.items())
    average = rf"\frac{{1}}{{{len(rules.die)}}}({total})"
    return f"V{position} &= {average} = {tex(chance[position])}".replace(r"\frac", r"\tfrac")


def positions_table(solution: Solution) -> None:
    """Every position that can arise, in the order in which a class would work them out."""
    positions = solution.positions[::-1]
    if len(positions) > MAX_POSITIONS:
        page.say(
            f"These rules have {len(positions):,} positions. "
            f"The table of them is printed only up to {MAX_POSITIONS}."
        )
        return
    rows = []
    for position in positions:
        chance = solution.chance_from[position]
        fraction = exact(chance) if is_short(chance) else "too long to print"
        row = {"Position": short(position), "V": fraction, "Per cent": percent(chance)}
        if len(solution.rules.die) <= MAX_BRANCHES:
            leads = (after(solution.rules, position, face) for face in solution.rules.die)
            names = (_name(state) if state in FILLS else short(state) for state in leads)
            row["The faces lead to"] = " ".join(names)
        rows.append(row)
    caption = "The numbat's chance V from every position that can arise, from the end to the start"
    moving = backwards.describe(solution)
    tables.table(rows, "positions", caption, folded=len(rows) > 30 and not moving, moving=moving)


def canonical_form(chain: Chain) -> tuple[sympy.Matrix, sympy.Matrix]:
    """Q, the steps within play, and R, the steps to an ending, in the order of `in_order`."""
    whole, ends = sympy.Matrix(entries(chain.transitions, in_order(chain))), len(chain.outcomes())
    playing = whole.rows - ends
    return whole[:playing, :playing], whole[:playing, playing:]


def labelled(
    matrix: sympy.Matrix, rows: Sequence[State], columns: Sequence[State], name: str, caption: str
) -> None:
    """A small matrix as a table, with the state that each row and column stands for."""
    cells = [[entry or "·" for entry in row] for row in matrix.tolist()]
    headings = [f"{state} wins" if state in FILLS else short(state) for state in columns]
    tables.grid(cells, CORNER, list(map(short, rows)), headings, name, f"{caption}. A dot is 0")


def _name(state: State) -> str:
    if isinstance(state, str):
        return state[0].upper()
    fox, numbat = state
    return f"{fox},{numbat}"


def _face_name(face: int, sides: int) -> str:
    return f"{face} ×{sides}" if sides > 1 else str(face)
