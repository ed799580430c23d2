"""Pig's scores on the screen, and its score sheet."""

from dicebook import svg
from dicebook.games.pig.rules import PigRules
from dicebook.games.pig.turn import Turn

WIDTH, LEFT, RIGHT = 520, 16, 504
PINK = "#f6c1cc"
LINES = 16  # on a score sheet for a race
GAMES = 8  # on one for rounds


def scores(game: PigRules, turn: Turn) -> str:
    """A bar for each player: what is banked, and then, paler, what is at risk."""
    rows = [("You", turn.score, turn.total)]
    if game.is_race and turn.player:
        rows = [("You", turn.other, 0), ("Your opponent", turn.score, turn.total)]
    elif game.is_race:
        rows.append(("Your opponent", turn.other, 0))
    full = max(20 * game.rounds, turn.score + turn.total) if game.rounds else game.target
    goal = f"{turn.turns} of {game.rounds} turns played" if game.rounds else f"{game.target} wins"
    parts = [svg.label(RIGHT, 22, goal, text_anchor="end", fill=svg.GREY)]

    def bar(y: int, points: int, colour: str) -> str:
        width = (RIGHT - LEFT) * min(1, points / full)
        return svg.square(LEFT, y + 38, width, 30, colour, rx=4) if points else ""

    for place, (name, score, total) in enumerate(rows):
        y, words = 80 * place, f"{name}: {score}" + f" + {total} at risk" * bool(total)
        parts += [
            svg.label(LEFT, y + 21, words, 20, text_anchor="start", font_weight="bold"),
            bar(y, full, svg.PAPER),
            bar(y, score + total, svg.PALE),
            bar(y, score, (svg.EXACT, svg.RIVAL)[place]),
            _pig(LEFT + 8 + (RIGHT - LEFT - 16) * min(1, (score + total) / full), y + 55),
        ]
    told = ", ".join(f"{name} {score}" for name, score, _ in rows)
    return svg.drawing(parts, WIDTH, 80 * len(rows) + 2, f"The scores: {told}. {goal}.").svg


def _pig(x: float, y: float) -> str:
    look = {"fill": PINK, "stroke": svg.INK}
    parts = [svg.tag("path", "", d="M-16 -5L-17 -20L-3 -15ZM16 -5L17 -20L3 -15Z", **look)]
    parts += [svg.tag("circle", "", r=17, **look), svg.tag("ellipse", "", cy=5, rx=8, ry=6, **look)]
    for across, down, size in ((-7, -5, 2), (7, -5, 2), (-3, 5, 1.4), (3, 5, 1.4)):
        parts.append(svg.tag("circle", cx=across, cy=down, r=size, fill=svg.INK))
    return svg.tag("g", "".join(parts), transform=f"translate({x:.1f} {y})")


def score_sheet(game: PigRules) -> str:
    if game.rounds:
        is_skunk = (game.rounds, game.dice) == (5, "2d6")
        names = list("SKUNK") if is_skunk else [str(n + 1) for n in range(game.rounds)]
        headings = ["Round", *(f"Game {n + 1}" for n in range(GAMES))]
        names.append("Score")
    else:
        names = [str(n + 1) for n in range(LINES)]
        headings = ["Turn", "Banked", "Score"]
        if game.is_race:
            headings = ["Turn", "First banks", "First's score", "Second banks", "Second's score"]
    wide, high = 440 / (len(headings) - 1), max(20, min(80, 540 / len(names)))
    edges = [(2, 70), *((72 + wide * n, wide) for n in range(len(headings) - 1))]
    parts = []
    for (x, width), heading in zip(edges, headings, strict=True):
        parts += [
            svg.square(x, 2, width, 36, svg.PALE, 0),
            svg.label(x + width / 2, 20, heading, 13),
        ]
        parts += [svg.square(x, 38 + high * n, width, high, rx=0) for n in range(len(names))]
    parts += [svg.label(37, 38 + high * (n + 0.5), name, 15) for n, name in enumerate(names)]
    return svg.drawing(parts, 514, 40 + high * len(names), "A blank score sheet for Pig.").svg
