"""Fox and Numbat's worksheet and lesson, where they are not the usual ones."""

from collections.abc import Callable
from fractions import Fraction

from dicebook.games.described import Described
from dicebook.games.fox_and_numbat.board import board
from dicebook.games.fox_and_numbat.chase import Solution
from dicebook.games.fox_and_numbat.wording import answer, coincidence, summary
from dicebook.games.lessons import Lesson, Links
from dicebook.games.worksheets import Question, Sheet
from dicebook.words import chance, percent, plural


def worksheet(game: Described, default: Callable[[], Sheet]) -> Sheet:
    solution, rules, usual = Solution.of(game), game.rules, default()
    faces = len(rules.numbat_faces)
    predict = [
        Question(
            "What is the chance that a roll is the numbat's?",
            f"{chance(Fraction(faces, len(rules.die)))}. "
            f"It has {faces} of the {plural(len(rules.die), 'face')}.",
        ),
        Question(
            "Who will win more often? How many games in 100 will the numbat win? Say why.",
            f"Accept any reasoned guess. {summary(solution)}{coincidence(solution)}",
        ),
    ]
    record = usual.record._replace(rows=("Winner", "Rolls"))
    boards = [board(rules, columns=columns) for columns in range(4, 15)]
    return usual._replace(boards=boards, record=record, predict=predict)


def lesson(game: Described, default: Callable[[], Lesson], sheet: Sheet, links: Links) -> Lesson:
    solution, rules, usual = Solution.of(game), game.rules, default()
    die = "a die"
    if sorted(rules.die) != [1, 2, 3, 4, 5, 6]:
        die = "a die or spinner with the faces that the board lists"
    misconceptions = usual.misconceptions
    if rules.numbat_faces and rules.fox_faces:
        reply = (
            "The size of each move and the distance to go matter too. The numbat wins "
            f"{percent(solution.numbat)} of games.{coincidence(solution)}"
        )
        misconceptions = [
            ("The chance of winning is the chance of moving.", reply),
            *misconceptions,
        ]
    return usual._replace(
        pitch="Is the chase fair? Pupils predict, play, pool their results, and then find an exact "
        "chance by [working backwards](book/glossary.html#backward-induction).",
        materials=f"For each pair: {die}, two different counters, a board and a worksheet.",
        answer=f"{answer(solution)} The book's [chapter]({links.chapter}) has the method, "
        f"and [a worked example]({links.chapter}#a-tiny-board-by-hand).",
        misconceptions=misconceptions,
        extension="Change one rule to make the game as fair as possible. Pupils predict, test it "
        f"with “Play 1,000 games” in [the panel]({links.panel}), and defend their choice. Then "
        "show them [the 1999 letter](notebooks/fox-and-numbat-published.html), where a class "
        "disagreed with its textbook, and two experts with each other.",
    )
