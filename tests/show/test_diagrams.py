"""No arrow runs behind a state, as measured on what matplotlib draws."""

from io import StringIO
from itertools import combinations

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from matplotlib import style
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.text import Annotation

from dicebook import Chain, dice
from dicebook.chapters.fox_and_numbat.charts import state_diagram
from dicebook.errors import InputError
from dicebook.games import coursework, fox_and_numbat
from dicebook.show import diagram, figures

pytestmark = pytest.mark.filterwarnings("ignore:This game has no ending")


def risk(state):
    attackers, defenders = state
    if attackers and defenders:
        for attack, ways in dice.hands(f"{min(attackers, 3)}d6").items():
            for defence, more_ways in dice.hands(f"{min(defenders, 2)}d6").items():
                won = [a > d for a, d in zip(attack[::-1], defence[::-1], strict=False)]
                yield (attackers - won.count(False), defenders - won.count(True)), ways * more_ways


def faults(shown, chain, marks_too=False):
    """All that is wrong with the diagram, as it is drawn in the book's SVG."""
    figure, size = shown.charts["diagram"], len(chain.states)
    figure.set_dpi(72)
    texts, renderer = figure.axes[0].texts, RendererSVG(*figure.bbox.size, StringIO())
    with style.context(["default", figures.STYLE]):
        figure.draw(renderer)
        nodes = {text: text.get_bbox_patch().get_window_extent(renderer) for text in texts[:size]}
        marks = [text.get_window_extent(renderer) for text in texts if "↺" in text.get_text()]
    found = [f"{a} is on {b}" for a, b in combinations(nodes, 2) if nodes[a].overlaps(nodes[b])]
    if any(figure.bbox.count_contains(box.corners()) < 4 for box in [*nodes.values(), *marks]):
        found.append("a state or a mark is cut off")
    for arrow in texts[size:]:
        if not isinstance(arrow, Annotation) or not arrow.arrow_patch:
            continue
        pieces = arrow.arrow_patch.get_path().iter_bezier()  # of the line and of its head
        points = np.concatenate([piece(np.linspace(0, 1, 400)) for piece, _ in pieces])
        points = arrow.arrow_patch.get_transform().transform(points)
        name = f"the arrow from {arrow.xyann} to {arrow.xy}"
        if figure.bbox.count_contains(points) < len(points):
            found.append(f"{name} leaves the figure")
        for node, box in nodes.items():
            # An arrow may meet its own boxes at their rounded corners.
            margin = -2.5 if node.get_position() in (arrow.xy, arrow.xyann) else 1
            if box.padded(margin).count_contains(points):
                found.append(f"{name} runs through {node}")
        if marks_too and any(mark.padded(-1).count_contains(points) for mark in marks):
            found.append(f"{name} runs through a mark")
    return found


@st.composite
def pictures(draw):
    """A chain, names of any width, and perhaps places on a grid of any scale."""
    size = draw(st.integers(4, 12))
    onward = st.lists(st.integers(0, size + 2), max_size=3)
    table = {n: [(target, 1) for target in [n + 1, *draw(onward)]] for n in range(size)}
    chain = Chain(0, table.get)
    tails = st.sampled_from(["", "", "i", "WW", " wins", "\nagain", " is a long name"])
    names = {state: f"{state}{draw(tails)}" for state in chain.states}
    if draw(st.booleans()):
        return chain, names, None
    scale = draw(st.sampled_from([0.1, 1, 100]))
    grid = draw(st.permutations([(scale * x, scale * y) for x in range(4) for y in range(4)]))
    return chain, names, dict(zip(chain.states, grid, strict=False))


@settings(
    derandomize=True,
    deadline=None,
    max_examples=25,
    phases=[Phase.generate],  # to shrink would be to draw hundreds of diagrams
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(pictures())
def test_every_arrow_clears_every_state(shown, picture):
    chain, names, places = picture
    shown.charts.clear()
    diagram(chain, label=names.get, places=places)
    assume(shown.charts)  # Hypothesis objects if many are too crowded
    assert faults(shown, chain) == []


@pytest.mark.parametrize("armies", [(6, 3), (5, 3), (7, 5)])
def test_no_ending_of_a_risk_battle_seems_to_have_an_exit(shown, armies):
    chain = Chain(armies, risk)
    diagram(chain)
    assert faults(shown, chain) == []


def test_the_books_own_grid_is_clear(shown):
    solution = fox_and_numbat.solve(fox_and_numbat.Rules())
    state_diagram(solution)
    assert faults(shown, solution.chain) == []


@pytest.mark.repeats
@pytest.mark.parametrize("shape", list(coursework._shapes()))
def test_every_shape_of_coursework_is_clear(shown, shape):
    places = {
        "X": (0, 0.9),
        "Y": (-1.2, 0),
        "Z": (1.2, 0),
        "Ash wins": (-0.7, -1),
        "Bo wins": (0.7, -1),
    }
    names = list(places)
    steps = {name: [(names[to], 1) for to in row] for name, row in zip("XYZ", shape, strict=True)}
    chain = Chain("X", steps.get)
    diagram(chain, places=places)
    assert faults(shown, chain, marks_too=True) == []


def test_arrows_keep_off_the_marks_for_staying_put(shown):
    chain = Chain(0, lambda n: [(n, 1), (n + 1, 1)] if n < 3 else [])
    diagram(chain)
    assert faults(shown, chain, marks_too=True) == []


def test_long_names_get_shorter_rows(shown):
    chain = Chain(0, lambda n: [] if n else [(f"player {k} has won", 1) for k in range(8)])
    diagram(chain)
    assert faults(shown, chain) == []


@pytest.mark.parametrize(
    "look", [{"places": {0: (0, 0), 1: (0, 0)}}, {"label": lambda state: "wide" * 50}]
)
def test_a_diagram_that_cannot_be_made_clear_says_so(shown, look):
    diagram(Chain(0, {0: [(1, 1)]}.get), **look)
    (said,) = shown.prose
    assert "2 states" in said and "crowded" in said
    assert not shown.charts


def test_a_state_with_no_place_is_named():
    with pytest.raises(InputError, match="lacks 'home'"):
        diagram(Chain(0, {0: [("home", 1)]}.get), places={0: (0, 0)})


def test_a_matrix_is_drawn_whole_from_any_start(shown):
    chain = Chain.from_matrix([[0, 0, 0, 1], [0.5, 0, 0.5, 0], [0, 0, 0.5, 0.5], [0, 0, 0, 1]], 2)
    diagram(chain)
    assert faults(shown, chain) == [] and "4 states" in shown.alts["diagram"]
