"""Working backwards through the chase, one position at a time."""

from collections import Counter
from fractions import Fraction
from typing import Any

from dicebook import svg
from dicebook.games.fox_and_numbat import board
from dicebook.games.fox_and_numbat.chase import Position, Solution, State, after, moved
from dicebook.metadata import Moving
from dicebook.words import decimal, exact, percent

MAX_POSITIONS = 250
MAX_SQUARES = 60
MAX_FACES = 20  # different ones
MAX_DENOMINATOR = 10**7  # past this, a fraction does not fit under its face


def describe(solution: Solution) -> Moving | None:
    rules, positions = solution.rules, solution.positions[::-1]
    faces, squares = Counter(sorted(rules.die)), board.squares_of(rules)
    if len(positions) > MAX_POSITIONS or len(squares) > MAX_SQUARES or len(faces) > MAX_FACES:
        return None
    states: list[State] = [*positions, "numbat", "fox"]
    track = board.track(rules)
    chance_of_ending = solution.chain.values(lambda _: 1)

    def animal(face: int) -> str:
        return "fox" if face in rules.fox_faces else "numbat"

    def landing(position: Position, face: int) -> int:
        fox, numbat = moved(rules, position, face)
        square = fox if animal(face) == "fox" else numbat
        return max(squares[0], min(square, rules.home))

    data: dict[str, Any] = {
        "board": svg.drawing(track.parts, track.width, track.height, "The board").svg,
        "shapes": {"fox": board.FOX, "numbat": board.NUMBAT},
        "centres": {str(square): centre for square, centre in track.centres.items()},
        "faces": [{"face": face, "sides": n, "animal": animal(face)} for face, n in faces.items()],
        "states": [_state(state, solution.chance_from[state]) for state in states],
        "steps": [
            {
                "fox": position[0],
                "numbat": position[1],
                "leads": [states.index(after(rules, position, face)) for face in faces],
                "lands": [landing(position, face) for face in faces],
                "canEnd": chance_of_ending[position] > 0,
            }
            for position in positions
        ],
        "start": states.index((rules.fox, rules.numbat)),
    }
    caption = (
        "Working backwards. The numbat's chance V from a position is the average of its chances "
        "after each face of the die"
    )
    return Moving(kind="backwards", caption=caption, data=data)


def _state(state: State, chance: Fraction) -> dict[str, Any]:
    is_exact = chance.denominator < MAX_DENOMINATOR
    return {
        "name": f"{state} wins" if isinstance(state, str) else str(state),
        "value": exact(chance) if is_exact else decimal(chance, 6),
        "isExact": is_exact,
        "percent": percent(chance),
        "chance": float(chance),
    }
