"""For a chapter that is written for one game: a guess, an example, and numbers for its code."""

from dicebook.games.game import Game
from dicebook.games.solution import Solution
from dicebook.show import cells, figures, page, passages
from dicebook.show.parts.answers import as_image
from dicebook.teach.boards import is_ours, printed_board
from dicebook.words import Number


def guess(question: str, truth: Number, name: str, answer: str, *, is_chance: bool = True) -> None:
    """Ask for a guess at a number. The `answer` is a result, held back until the reader has tried.

    A chance is guessed on a slider, and any other number from a few choices.
    """
    if is_chance:
        passages.guess_a_chance(question, truth)
    else:
        # Round numbers, or the right one would stand out.
        step = 5 * 10 ** (len(str(round(truth))) - 2) if truth >= 10 else 1
        choices = sorted({step * max(1, round(truth * n / 3 / step)) for n in (1, 2, 3, 5)})
        nearest = min(choices, key=lambda choice: abs(choice - truth))
        replies = {-1: "That is too low.", 0: "Yes, that is the nearest.", 1: "That is too high."}
        passages.guess_among(
            question, {f"{n:,}": replies[(n > nearest) - (n < nearest)] for n in choices}
        )
    page.answer(name, answer)


def example(words: str, solution: Solution, own: Game | None = None) -> None:
    """Open a run of cells tagged `example`, which is about its `own` game or the standard one.

    The page boxes the run under these words, unless that is the game of its `solution` too.
    """
    passages.example(words, own.rules if own else type(solution.rules)(), solution.rules)


def board(game: Game, name: str, caption: str) -> None:
    """Draw a game's board, as it is printed. `name` is for its address."""
    if drawing := printed_board(game.solve()):
        if is_ours(game):
            figures.drawing(drawing, name, caption)
        else:
            as_image(drawing, caption)


def numbers(**values: object) -> None:
    """Have `dicebook run` and `build` type these values into the next cell, as in `HOME = 13`.

    That cell's metadata must give each value as it stands, as text, under `dicebook-numbers`.
    """
    cells.type_into_next(values)


def worked(text: str) -> None:
    """An exercise's solution, folded. Tag its cell `solution`, and the student copy drops it."""
    page.solution(text)
