"""A lesson on any described game: predict, play, pool, explain."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from dicebook.games.lessons import (
    AUSTRALIAN_YEAR_7,
    Lesson,
    Links,
    Step,
    explain,
    link,
    play,
    pool,
    unlinked,
)
from dicebook.games.solution import Solution
from dicebook.games.worksheets import Sheet, is_foregone
from dicebook.statistics import binomial, usual_range
from dicebook.teach import in_words
from dicebook.teach.sheet import notes
from dicebook.words import percent

PITCH = (
    "Pupils predict how the game will go, play it, and pool their results. Then they compare what "
    "they found with the {} answer."
)
GOALS = (
    "Estimate from a sample of games, and see the estimate settle as games are pooled.",
    "Find an exact answer by listing what each roll can do.",
    "Explain why a result can differ from the {} answer without either being wrong.",
)
EXTENSION = (
    "Change one rule. Pupils predict what that will do, test it with “Play 1,000 games” in "
    "{panel}, and explain what they see."
)
CURRICULUM = [
    AUSTRALIAN_YEAR_7,
    (
        "Common Core",
        "7.SP.C.7, 7.SP.C.8",
        "A model compared with frequencies; compound events, by listing",
    ),
    ("GCSE (AQA 8300)", "P3, P5, P6", "Relative frequency; larger samples; listing outcomes"),
]


def lesson(solution: Solution, sheet: Sheet, links: Links) -> Lesson:
    return solution.game.own_lesson(lambda: _usual(solution, sheet, links), sheet, links)


def _usual(solution: Solution, sheet: Sheet, links: Links) -> Lesson:
    def text(words: object) -> str:
        return unlinked(str(words)).replace("{panel}", link("the panel", links.panel))

    board = "a board" if sheet.boards else "something to keep the score on"
    materials = f"For each pair: the dice that the rules call for, {board}, and a worksheet."
    answer, own = in_words.answer(solution), notes(solution)
    if solution.is_about_length and not in_words.own_words(solution):
        answer = ""  # the length says it all
    steps = _steps(solution, sheet, links, own)
    if "last_step" in own:
        minutes, name, words = own["last_step"]
        steps.append(Step(minutes, name, text(words)))
    ideas = [(str(idea), text(reply)) for idea, reply in own.get("misconceptions", ())]
    return Lesson(
        ages="11 to 14",
        pitch=text(own.get("pitch", PITCH.format(solution.quality))),
        goals=list(own.get("goals", (goal.format(solution.quality) for goal in GOALS))),
        materials=own.get("materials", materials),
        steps=steps,
        answer=unlinked(f"{answer} {in_words.length(solution)}".strip()),
        misconceptions=ideas or list(_misconceptions(solution, sheet.record.games)),
        extension=text(own.get("extension", EXTENSION)),
        curriculum=CURRICULUM,
    )


def _steps(solution: Solution, sheet: Sheet, links: Links, own: Mapping[str, Any]) -> list[Step]:
    projector = link("on the projector", links.projector_unspoilt)
    playing = play(sheet, "pair", "games and records them", solution.mean_rolls)
    if not solution.outcomes:
        playing = playing._replace(
            text=f"Each pair plays {sheet.record.games} games. {sheet.record.advice}"
        )
    reveal = link("Show the odds", links.projector)
    if len(solution.outcomes) > 1 or solution.bands:
        total = link("check the class's total", links.check)
        reveal += f", and {total}"
    more = "Let pairs compare their answers." if len(sheet.explain) < 2 else ""
    question = unlinked(str(own.get("exit_question") or _exit_question(solution)))
    return [
        Step(5, "Show", f"Play one game at the front, {projector}, with the odds hidden."),
        Step(5, "Predict", "Pairs answer questions 1 and 2. Put their guesses on the board."),
        playing._replace(minutes=own.get("minutes", playing.minutes)),
        pool(sheet, "Add the pairs one at a time, and watch the class's result settle."),
        explain(sheet, more),
        Step(7, "Reveal", f"{reveal}. Exit question: {question}"),
    ]


def _exit_question(solution: Solution) -> str:
    if solution.measure and not solution.measure.is_chance:
        return (
            "can a mean be a number that no game could give? (Yes: no die shows its mean of 3.5.)"
        )
    seven_or_more = sum(p for wins, p in binomial(10, Fraction(1, 2)).items() if wins >= 7)
    return (
        "would 7 wins in 10 prove that a game is unfair? (No: an even game gives 7 or more "
        f"{percent(seven_or_more, 0)} of the time.)"
    )


def _misconceptions(solution: Solution, games: int) -> Iterator[tuple[str, str]]:
    chances = solution.outcomes
    if len(set(chances.values())) > 1:
        yield (
            "There are two outcomes, so it is 50–50."
            if len(chances) == 2
            else "Every outcome is as likely as any other.",
            "Outcomes need not be equally likely. Ask about the two outcomes of a lottery ticket.",
        )
    yield (
        "We are due a good roll.",
        "The dice have no memory. That is why each position has one value, however it was reached.",
    )
    if solution.has_choices:
        yield (
            "It turned out badly, so it was the wrong choice.",
            "The best choice is the one that does best on average. It can still be unlucky.",
        )
    if solution.focus in chances and not is_foregone(solution.chances()):
        low, high = usual_range(games, solution.recorded_chances()[str(solution.focus)])
        ending = solution.quoted(str(solution.focus))
        yield (
            "Our pair got a different share, so we did it wrong.",
            unlinked(f"In {games} games, it is usual for {low} to {high} to end in {ending}."),
        )
