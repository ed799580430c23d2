"""What the still state diagram and the moving one have in common."""

from dicebook.games.fox_and_numbat.chase import Solution, State


def grid(solution: Solution) -> tuple[dict[State, tuple[int, int]], int, int]:
    """Each position's column (the numbat's) and row (the fox's), and how many there are of each."""
    foxes = sorted({fox for fox, _ in solution.positions})
    numbats = sorted({numbat for _, numbat in solution.positions})
    cells: dict[State, tuple[int, int]] = {
        (fox, numbat): (numbats.index(numbat), foxes.index(fox))
        for fox, numbat in solution.positions
    }
    return cells, len(numbats), len(foxes)


def mover(state: State, target: State) -> str:
    """Whose colour an arrow has."""
    if isinstance(target, str):
        return target
    return "fox" if target[0] != state[0] else "numbat"
