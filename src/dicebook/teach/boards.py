"""The boards that a described game draws for itself."""

import re
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

from dicebook import markup
from dicebook.exact.graph import State
from dicebook.games.described import Described
from dicebook.games.mistakes import ask, gave
from dicebook.games.solution import Solution
from dicebook.svg import FONT, Drawing
from dicebook.teach.in_words import named

NAMESPACE = "http://www.w3.org/2000/svg"
SPACES_ACROSS = 7  # nothing says how big its spaces are, so it is printed as large as it will go


def board(solution: Solution, state: State) -> Drawing | None:
    draw = solution.game.draw
    text = ask(draw, state)
    return drawn(text, f"The board at {named(solution, state)}.", draw, state) if text else None


def first_board(solution: Solution) -> Drawing | None:
    """If the game opens with a choice, this is the board after the best one."""
    return board(solution, solution.first_state)


def printed_board(solution: Solution) -> Drawing | None:
    draw = solution.game.draw_for_print
    return drawn(text, "The board.", draw) if (text := ask(draw)) else first_board(solution)


def proof_picture(solution: Solution) -> Drawing | None:
    draw = solution.game.draw_for_proof
    return drawn(text, "The proof.", draw) if (text := ask(draw)) else printed_board(solution)


def is_ours(game: Described) -> bool:
    """A page must show anyone else's SVG only as an image, which cannot use the book's font."""
    return type(game).__module__.startswith("dicebook.games.")


def as_markup(game: Described, drawing: Drawing) -> str:
    return markup.picture(drawing) if is_ours(game) else markup.image(drawing)


def drawn(text: object, alt: str, method: Callable[..., Any], *arguments: object) -> Drawing:
    """What this method gave, checked. Its own `aria-label` wins over `alt`."""
    try:
        root = ElementTree.fromstring(str(text).strip())
    except ElementTree.ParseError as error:
        raise gave(f"text that is not valid SVG ({error})", method, *arguments) from None
    size = root.get("viewBox") or f"{root.get('width')} {root.get('height')}"
    sides = [float(side) for side in re.findall(r"\d*\.?\d+", size)[-2:]]
    if root.tag not in ("svg", f"{{{NAMESPACE}}}svg") or len(sides) < 2 or not all(sides):
        advice = 'no picture. Begin it with its size: <svg viewBox="0 0 400 100">'
        raise gave(advice, method, *arguments)
    width, height = sides
    root.attrib = {"font-family": FONT, "viewBox": f"0 0 {width:g} {height:g}"} | root.attrib
    root.attrib |= {"width": f"{width:g}", "height": f"{height:g}"}
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    root.set("xmlns", NAMESPACE)
    picture = ElementTree.tostring(root, encoding="unicode")
    return Drawing(
        picture, root.get("aria-label") or alt, width, height, max(sides) / SPACES_ACROSS
    )
