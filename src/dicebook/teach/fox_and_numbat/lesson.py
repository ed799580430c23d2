"""The Fox and Numbat lesson."""

from collections.abc import Iterator
from fractions import Fraction

from dicebook.explain.fox_and_numbat import answer, coincidence
from dicebook.explain.statistics import binomial, usual_range
from dicebook.explain.words import percent
from dicebook.games.fox_and_numbat.chase import Solution
from dicebook.teach.lesson import (
    AUSTRALIAN_YEAR_7,
    Lesson,
    Links,
    Step,
    explain,
    play,
    pool,
)
from dicebook.teach.sheet import Sheet, is_foregone


def lesson(solution: Solution, sheet: Sheet) -> Lesson:
    rules, links = solution.rules, Links("fox-and-numbat", solution.rules)
    seven_or_more = sum(p for wins, p in binomial(10, Fraction(1, 2)).items() if wins >= 7)
    steps = [
        Step(
            5,
            "Show",
            f"Play one game at the front, [on the projector]({links.projector_unspoilt}). That "
            "page keeps the odds hidden; the rest of the book gives the answer away.",
        ),
        Step(5, "Predict", "Pairs answer questions 1 and 2. Take a vote: numbat, fox or even?"),
        play(sheet, "pair", "games and records them", solution.mean_rolls),
        pool(sheet, "Add the pairs one at a time, working out the numbat's share after each."),
        explain(
            sheet, f"The chapter has [a worked example]({links.chapter}#a-tiny-board-by-hand)."
        ),
        Step(
            7,
            "Reveal",
            f"[Show the odds]({links.projector}), and [check the class's total]({links.check}). "
            "Exit question: would 7 wins in 10 prove that a game is unfair? (No: an even game "
            f"gives 7 or more {percent(seven_or_more, 0)} of the time.)",
        ),
    ]
    die = "a die"
    if sorted(rules.die) != [1, 2, 3, 4, 5, 6]:
        die = "a die or spinner with the faces that the board lists"
    usual = ""
    if not is_foregone(solution):
        low, high = usual_range(100, solution.recorded_chances()["numbat"])
        usual = f" In 100 finished games, the usual range for the numbat's wins is {low} to {high}."
    return Lesson(
        ages="11 to 14",
        pitch="Is the chase fair? Pupils predict, play, pool their results, and then find an exact "
        "chance by [working backwards](book/glossary.html#backward-induction).",
        goals=[
            "Estimate a chance from a relative frequency, and see it settle as games are pooled.",
            "Find an exact chance by listing outcomes and working backwards.",
            "Explain why a result can differ from the exact answer without either being wrong.",
        ],
        materials=f"For each pair: {die}, two different counters, a board and a worksheet.",
        steps=steps,
        answer=f"{answer(solution)}{usual} The book's [chapter]({links.chapter}) has the method.",
        misconceptions=list(_misconceptions(solution, sheet.record.games)),
        extension="Change one rule to make the game as fair as possible. Pupils predict, test it "
        f"with “Play 1,000 games” in [the panel]({links.panel}), and defend their choice. Then "
        "show them [the 1999 letter](notebooks/fox-and-numbat-published.html), where a class "
        "disagreed with its textbook, and two experts with each other.",
        curriculum=[
            AUSTRALIAN_YEAR_7,
            (
                "Common Core",
                "7.SP.C.7, 7.SP.C.8",
                "A model compared with frequencies; compound events, by listing",
            ),
            (
                "GCSE (AQA 8300)",
                "P3, P5, P6",
                "Relative frequency; larger samples; listing outcomes",
            ),
        ],
    )


def _misconceptions(solution: Solution, games: int) -> Iterator[tuple[str, str]]:
    rules = solution.rules
    both_move = bool(rules.numbat_faces and rules.fox_faces)
    if both_move:
        yield (
            "The chance of winning is the chance of moving.",
            "The size of each move and the distance to go matter too. The numbat wins "
            f"{percent(solution.numbat)} of games.{coincidence(solution)}",
        )
    yield (
        "There are two animals, so it is 50–50.",
        "Two outcomes need not be equally likely. Ask about the two outcomes of a lottery ticket.",
    )
    if both_move:
        yield (
            "The fox is due a turn.",
            "The die has no memory. That is exactly why working backwards is allowed.",
        )
    low, high = usual_range(games, solution.recorded_chances()["numbat"])
    if low < high:
        yield (
            "Our pair got a different share, so we did it wrong.",
            f"In {games} games, the usual range for the numbat's wins is {low} to {high}.",
        )
