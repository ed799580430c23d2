"""The chase with a loaded die: p is the chance that a roll is the fox's."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from dicebook import Chain, svg, symbolic
from dicebook.games.fox_and_numbat import FoxAndNumbat
from dicebook.games.fox_and_numbat.chase import GREEN, Solution, State, after
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.show import figures
from dicebook.words import decimal

MAX_CURVE = 3_000  # positions
MAX_FORMULA = {"overshoot": 300, "exact": 60, "bounce": 30}  # positions; loops cost far more
EDGE = Fraction(1, 1024)  # the search for a fair p stops this far short of 0 and 1
HALVINGS = 24  # in that search, which is enough for six places


def weights(rules: Rules, p: Any) -> dict[int, Any]:
    """Each face's chance, when p is shared evenly by the fox's faces and 1 − p by the numbat's."""
    numbat_sides = len(rules.numbat_faces)
    fox_sides = len(rules.die) - numbat_sides
    return {
        face: sides * (p / fox_sides if face in rules.fox_faces else (1 - p) / numbat_sides)
        for face, sides in Counter(rules.die).items()
    }


def chase(rules: Rules, faces: Mapping[int, int | Fraction]) -> Chain:
    """The game as a chain, with these weights on the faces."""
    game = FoxAndNumbat.played_by(rules)
    game.faces = {face: weight for face, weight in faces.items() if weight}
    return game.solve().chain


def chances(rules: Rules, p: Fraction) -> tuple[Fraction, Fraction]:
    """The numbat's chance and the fox's."""
    outcomes = chase(rules, weights(rules, p)).outcomes()
    return outcomes.get("numbat", Fraction()), outcomes.get("fox", Fraction())


def formula(solution: Solution) -> sympy.Expr:
    """The numbat's chance as a function of p."""
    rules = solution.rules
    faces = weights(rules, sympy.Symbol("p")).items()

    def step(state: State) -> list[tuple[State, Any]]:
        if isinstance(state, str):
            return []
        return [(after(rules, state, face), weight) for face, weight in faces]

    return symbolic.outcomes((rules.fox, rules.numbat), step).get("numbat", sympy.S.Zero)


def fair_p(rules: Rules) -> Fraction | None:
    """The p that makes the chances equal, to six places. Raising p never helps the numbat."""

    def lead(p: Fraction) -> Fraction:
        numbat, fox = chances(rules, p)
        return numbat - fox

    low, high = EDGE, 1 - EDGE
    if not lead(low) > 0 > lead(high):
        return None
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        if lead(middle) > 0:
            low = middle
        else:
            high = middle
    return low


def usual_p(rules: Rules) -> Fraction:
    return 1 - Fraction(len(rules.numbat_faces), len(rules.die))


def curve(rules: Rules, fair: Fraction | None) -> None:
    def numbat_wins(p: Fraction) -> float:
        numbat, _ = chances(rules, p)
        return float(numbat)

    if fair:
        finding = f"The game is fair when p is about {decimal(fair, 3)}"
    else:
        finding = "No value of p in this range marks a change of favourite"
    with figures.chart(
        "loaded-die", "The numbat's chance with a loaded die", finding, height=3.9
    ) as ax:
        grid = [EDGE, *(Fraction(n, 40) for n in range(1, 40)), 1 - EDGE]
        curve = [numbat_wins(p) for p in grid]
        ax.plot([float(p) for p in grid], curve, color=GREEN, label="_Any die")
        for p, label, marker, size, fill in (
            (fair, "A fair game", "D", 10, svg.PAPER),
            (usual_p(rules), "This die", "o", 7, svg.INK),
        ):
            if p:
                look = {"color": svg.INK, "markersize": size, "markerfacecolor": fill}
                ax.plot(float(p), numbat_wins(p), marker, label=label, **look)
        ax.set(xlabel="p, the chance that a roll is the fox's", ylabel="Numbat's chance")
        ax.set(xlim=(0, 1), ylim=(-0.03, 1.03))
        ax.grid()
        figures.percent_axis(ax.yaxis)
        figures.key(ax)
