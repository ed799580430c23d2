"""A game's lesson: its own notes, and for whatever they leave out, predict, play, pool, explain."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any

from dicebook.errors import shown
from dicebook.games.lessons import Lesson, Question, Step, Table, blank, given, link
from dicebook.games.mistakes import ask, gave
from dicebook.games.solution import Solution
from dicebook.games.worksheets import (
    AUSTRALIAN_YEAR_7,
    PLAY_MINUTES,
    games_in_time,
    is_foregone,
    record,
    timing,
)
from dicebook.statistics import binomial, usual_range
from dicebook.teach import in_words, questions
from dicebook.words import listing, percent, upper_first

MOST_GAMES = 10
ADJUSTMENTS = ("warm_up", "grid", "games", "minutes", "rows", "exit_question", "last_step")

PITCH = (
    "Pupils predict how the game will go, play it, and pool their results. Then they compare what "
    "they found with the {} answer."
)
GOALS = (
    "Estimate from a sample of games, and see the estimate settle as games are pooled.",
    "Find an exact answer by listing what each roll can do.",
    "Explain why a result can differ from the {} answer without either being wrong.",
)
KEY_QUESTIONS = (
    (
        "Which would you trust more: your pair's result, or the class's?",
        "The class's, since luck evens out. Four times as many games halves the typical error.",
    ),
    (
        "Where in the game could you be sure of the chances?",
        "One roll from the end, where every way can be listed. Then step back from there.",
    ),
)
SUPPORT = (
    "Play the first game beside a pair who need it. The support sheet sets out each calculation "
    "with gaps to fill, and says which rolls go together."
)
EXTENSION = (
    "The extension sheet leaves out the hints, and ends with a change of rule. Pupils can test "
    "theirs with “Play 1,000 games” in {panel}."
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


@lru_cache(maxsize=2)  # it is the same on any paper, and for each handout that a panel asks for
def lesson(solution: Solution) -> Lesson:
    method = solution.game.lesson_notes
    own, keys = dict(ask(method)), (*Lesson._fields, *ADJUSTMENTS)
    for key in own.keys() - set(keys):
        raise gave(f"the key {shown(key)}. The keys are {listing(keys)}", method)
    games = own.get("games") or games_in_time(solution.mean_rolls, MOST_GAMES)
    games = MOST_GAMES if solution.mean_rolls == inf and "games" not in own else games
    usual, steps = _usual_steps(solution, own, games), []
    for step in own.get("steps", usual):
        if not (isinstance(step, Step) or (isinstance(step, str) and step in usual)):
            raise gave(f"the step {shown(step)}. Give a Step, or {listing(usual, 'or')}", method)
        steps.append(step if isinstance(step, Step) else usual[step]())
    steps += [Step(*own["last_step"])] if "last_step" in own else []

    def text(key: str, otherwise: str) -> str:
        return _linked(own.get(key, otherwise))

    def pairs(key: str, otherwise: Any) -> list[tuple[str, str]]:
        return [(str(said), _linked(reply)) for said, reply in own.get(key) or otherwise]

    board = "a board" if solution.game.has_own("draw") else "something to keep the score on"
    kit = f"For each pair: the dice that the rules call for, {board}, and a worksheet."
    further = own.get("further") or questions.further(solution, games)
    return Lesson(
        ages=text("ages", "11 to 14"),
        pitch=text("pitch", PITCH.format(solution.quality)),
        goals=list(map(str, own.get("goals", (goal.format(solution.quality) for goal in GOALS)))),
        materials=text("materials", kit),
        steps=[step._replace(text=_linked(step.text)) for step in steps],
        further=[Question(*each) for each in further],
        key_questions=pairs("key_questions", KEY_QUESTIONS),
        answer=text("answer", "") or _answer(solution),
        misconceptions=pairs("misconceptions", _misconceptions(solution, games)),
        support=text("support", SUPPORT),
        extension=text("extension", EXTENSION),
        curriculum=own.get("curriculum", CURRICULUM),
        states_rules=bool(own.get("states_rules")),
    )


def timetable(lesson: Lesson) -> Iterator[tuple[str, str, str]]:
    """Each step's minutes, its name with the numbers of its questions, and its text."""
    minute = asked = 0
    for minutes, name, text, own, _ in lesson.steps:
        numbers = (
            f"question{'s' * (len(own) > 1)} {listing(range(asked + 1, asked + len(own) + 1))}"
        )
        yield f"{minute}–{minute + minutes}", f"{name} ({numbers})" if own else name, text
        minute, asked = minute + minutes, asked + len(own)


def audience(lesson: Lesson) -> str:
    return f"Ages {lesson.ages}; {sum(step.minutes for step in lesson.steps)} minutes."


def _linked(text: object) -> str:
    return str(text).replace("{panel}", link("the panel", "panel"))


def _answer(solution: Solution) -> str:
    is_told = solution.is_about_length and not in_words.own_words(solution)
    return f"{'' if is_told else in_words.answer(solution)} {in_words.length(solution)}".strip()


def _usual_steps(
    solution: Solution, own: Mapping[str, Any], games: int
) -> dict[str, Callable[[], Step]]:
    """Each is made only if it is wanted, since some take a search."""
    projector = link("on the projector", "projector_unspoilt")
    tally = link("one at a time", "tally")
    return {
        "Show": lambda: Step(
            5, "Show", f"Play one game at the front, {projector}, with the odds hidden."
        ),
        "Predict": lambda: Step(
            5,
            "Predict",
            "Each pair writes down a guess before anyone plays. Put the guesses on the board.",
            [*_warm_up(own), questions.guess(solution)],
        ),
        "Play": lambda: _play(solution, own, games),
        "Pool": lambda: Step(
            10,
            "Pool",
            f"Add the pairs' results {tally}, and watch the class's result settle.",
            questions.pooling(solution, games),
        ),
        "Explain": lambda: _explain(solution, own),
        "Reveal": lambda: _reveal(solution, own),
    }


def _warm_up(own: Mapping[str, Any]) -> list[Question]:
    if not ("warm_up" in own or own.get("grid")):
        return []
    rows = [
        [
            str(cell) if not x * y else (given if y % 2 else blank)(cell)
            for x, cell in enumerate(row)
        ]
        for y, row in enumerate(own.get("grid", ()))
    ]
    ask, answer, *_ = map(str, own.get("warm_up", ("Fill in the grid.", "")))
    return [Question(ask, answer, tables=[Table(rows, "grid")] if rows else [])]


def _play(solution: Solution, own: Mapping[str, Any], games: int) -> Step:
    minutes, rolls = own.get("minutes", PLAY_MINUTES), solution.mean_rolls
    rows = ["Outcome"] if len(solution.chances()) > 1 else []
    rows += [solution.length.label] if solution.length else []
    rows = rows or ["Outcome"]
    if solution.bands and solution.measure:
        rows = [upper_first(solution.measure.noun)]
    advice, took = " Drop any that can never end." * (rolls == inf), timing(games, rolls, minutes)
    if not solution.outcomes:
        advice = took = " This game never ends, so stop each one after 20 rolls."
        rows = ["Position"]
    ask = f"Play {games} games.{advice} Write down each one as it ends."
    task = Question(
        ask, "Results will differ.", tables=record(games, own.get("rows", rows)), lines=0
    )
    return Step(minutes, "Play", f"Each pair plays {games} games. {took.strip()}".strip(), [task])


def _explain(solution: Solution, own: Mapping[str, Any]) -> Step:
    worked = questions.working_backwards(solution)
    counted = [] if "warm_up" in own or len(worked) > 1 else questions.first_roll(solution)
    choice = questions.choosing(solution)
    more, asides = questions.own(solution)
    text = ["Count the ways for one roll."] * len(counted)
    text += ["Work out one position together.", "Let pairs step back one more roll."][: len(worked)]
    text += ["Take a vote on the choice."] * len(choice)
    asked = [*counted, *worked, *choice, *more]
    text += [f"{upper_first(aside)}." for aside in asides]
    return Step(15, "Explain", " ".join(text) or "Let pairs compare their results.", asked, True)


def _reveal(solution: Solution, own: Mapping[str, Any]) -> Step:
    reveal = link("Show the odds", "projector")
    if len(solution.chances()) > 1 or solution.length:
        reveal += f", and {link('check the results', 'check')}"
    question = own.get("exit_question") or _exit_question(solution)
    return Step(5, "Reveal", f"{reveal}. Exit question: {question}")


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
            f"In {games} games, it is usual for {low} to {high} to end in {ending}.",
        )
