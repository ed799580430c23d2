"""Fox and Numbat takes the defaults, with its own board and a few words of its own."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from dicebook import markup, svg
from dicebook.exact.graph import State
from dicebook.games.fox_and_numbat import wording as words
from dicebook.games.fox_and_numbat.board import board
from dicebook.games.fox_and_numbat.chase import Chase, Solution, moved, solve
from dicebook.games.lessons import Lesson, Links
from dicebook.games.worksheets import Question, Sheet
from dicebook.teach import lesson, sheet, table
from dicebook.teach.treatment import described
from dicebook.words import chance, decimal, percent, plural

COLOURS = {"numbat": svg.NUMBAT, "fox": svg.FOX}


def _answer(solution: Solution) -> str:
    rows: list[markup.Bar] = [
        (name.capitalize(), p, percent(p), COLOURS[name]) for name, p in solution.chances().items()
    ]
    if solution.never:
        rows.append(("Neither", solution.never, percent(solution.never), svg.GREY))
    length = solution.remark() or f"The mean number of rolls is {decimal(solution.mean_rolls)}."
    return (
        markup.headline("The numbat wins", percent(solution.numbat), solution.numbat)
        + markup.bars(words.standing(solution), rows, 1)
        + markup.paragraph(length)
    )


class Table(table.Table):
    def told(self, state: State, roll: Any) -> str:
        rules = self.solution.rules
        fox, numbat = moved(rules, state, roll)
        if roll in rules.fox_faces:
            went = f"the fox {'moves to' if roll else 'stays on'} square {fox}"
        elif numbat < 0:
            went = "the numbat bounces right off the board"
        elif rules.bounces and state[1] + roll > rules.home:
            went = f"the numbat bounces back to square {numbat}"
        else:
            went = f"the numbat {'stays on' if numbat == state[1] else 'moves to'} square {numbat}"
        return f"Rolled {roll}: {went}."

    def picture(self) -> str:
        """A game that is over has only a winner for its state, so this follows the last roll."""
        rules = self.solution.rules
        position = moved(rules, *self.thrown[-1]) if self.thrown else None
        return markup.picture(board(rules, position))

    def colour(self, outcome: str) -> str:
        return COLOURS[outcome]


def _sheet(solution: Solution) -> Sheet:
    rules, usual = solution.rules, sheet.sheet(solution)
    faces = len(rules.numbat_faces)
    predict = [
        Question(
            "What is the chance that a roll is the numbat's?",
            f"{chance(Fraction(faces, len(rules.die)))}. "
            f"It has {faces} of the {plural(len(rules.die), 'face')}.",
        ),
        Question(
            "Who will win more often? How many games in 100 will the numbat win? Say why.",
            f"Accept any reasoned guess. {words.summary(solution)}{words.coincidence(solution)}",
        ),
    ]
    record = usual.record._replace(rows=("Winner", "Rolls"))
    boards = [board(rules, columns=columns) for columns in range(4, 15)]
    return usual._replace(boards=boards, record=record, predict=predict, lacking={})


def _lesson(solution: Solution, sheet: Sheet, links: Links) -> Lesson:
    rules, usual = solution.rules, lesson.lesson(solution, sheet, links)
    die = "a die"
    if sorted(rules.die) != [1, 2, 3, 4, 5, 6]:
        die = "a die or spinner with the faces that the board lists"
    misconceptions = usual.misconceptions
    if rules.numbat_faces and rules.fox_faces:
        reply = (
            "The size of each move and the distance to go matter too. The numbat wins "
            f"{percent(solution.numbat)} of games.{words.coincidence(solution)}"
        )
        misconceptions = [
            ("The chance of winning is the chance of moving.", reply),
            *misconceptions,
        ]
    return usual._replace(
        pitch="Is the chase fair? Pupils predict, play, pool their results, and then find an exact "
        "chance by [working backwards](book/glossary.html#backward-induction).",
        materials=f"For each pair: {die}, two different counters, a board and a worksheet.",
        answer=f"{words.answer(solution)} The book's [chapter]({links.chapter}) has the method, "
        f"and [a worked example]({links.chapter}#a-tiny-board-by-hand).",
        misconceptions=misconceptions,
        extension="Change one rule to make the game as fair as possible. Pupils predict, test it "
        f"with “Play 1,000 games” in [the panel]({links.panel}), and defend their choice. Then "
        "show them [the 1999 letter](notebooks/fox-and-numbat-published.html), where a class "
        "disagreed with its textbook, and two experts with each other.",
    )


FOX_AND_NUMBAT = replace(
    described(Chase),
    solution=Solution,
    solve=solve,
    how_to_play=words.how_to_play,
    answer=words.answer,
    summary=words.summary,
    panel=_answer,
    table=Table,
    sheet=_sheet,
    lesson=_lesson,
)
