"""The lesson for a horse race. With no scratches it is the classroom race."""

from collections.abc import Iterator
from typing import Any

from dicebook.dice import sides_of
from dicebook.games.described import Described
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.sheet import (
    counting,
    field,
    further,
    lanes_differ,
    reasons,
    ways_differ,
)
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import answer, result_name, scratches_vary
from dicebook.games.lessons import Question, Step, link
from dicebook.games.worksheets import (
    AUSTRALIAN_YEAR_7,
    PAIRS,
    POOLED,
    games_in_time,
    pool_outcomes,
    prediction,
    record,
    timing,
)
from dicebook.words import decimal, dice_in_words, listing, percent

CLASSROOM_RACE = "notebooks/classroom-race.html"
MOST_RACES = 10


def notes(game: Described) -> dict[str, Any]:
    solution, rules = Solution.of(game), game.rules
    why = f"The book's {link('chapter', 'chapter')} has the method."
    if not rules.scratch_count:
        why = f"The book's page on {link('the classroom race', CLASSROOM_RACE)} has the reasons."
    return {
        "ages": "12 to 16" if rules.scratch_count else "10 to 14",
        "pitch": _pitch(rules),
        "goals": list(_goals(rules)),
        "materials": _materials(rules),
        "steps": _steps(solution),
        "further": list(further(solution)),
        "key_questions": list(_key_questions(rules)),
        "answer": f"{answer(solution)} {why}",
        "misconceptions": list(_misconceptions(solution)),
        "support": "Use dice of different colours, and let pupils set them to each roll as they "
        "count. The support sheet starts the counting, and sets out each calculation with gaps.",
        "extension": _extension(rules),
        "curriculum": _curriculum(rules),
    }


def _pitch(rules: Rules) -> str:
    hook = "Do lanes of different lengths make a fair race?"
    if not lanes_differ(rules):
        hook = "Every horse has the same distance to run, so is the race fair?"
    idea = "find out how the chance of a roll bears on the chance of winning"
    if rules.scratch_count:
        idea = (
            f"meet {link('conditional probability', 'book/glossary.html#conditional-probability')}"
        )
    return f"{hook} Pupils back a horse, race, count the ways to roll, and {idea}."


def _goals(rules: Rules) -> Iterator[str]:
    yield f"List the equally likely rolls, and find the chance of each {result_name(rules)}."
    if scratches_vary(rules):
        yield "Tell the chance of winning from the chance of winning given that a horse runs."
    elif rules.scratched:
        yield "Find a horse's chance of moving, given that the roll moves some horse."
    elif not ways_differ(rules) and not lanes_differ(rules):
        yield "Use symmetry to find a chance."
    else:
        yield "Tell the chance of one move from the chance of winning a whole race."
    yield "Judge how little a few races can say, and how much a whole class's can."


def _materials(rules: Rules) -> str:
    kit = f"{dice_in_words(rules.dice)}, {len(rules.lane)} small counters, a board and a worksheet."
    if not rules.scratch_count:
        return f"For each pair: {kit}"
    return (
        f"For each group of {rules.players}: {kit} The cards and chips are optional. Leave them "
        "out to save time, or if your school avoids betting: they do not change which horse wins."
    )


def _steps(solution: Solution) -> list[Step]:
    rules, races = solution.rules, games_in_time(solution.mean_rolls, MOST_RACES)
    rows, pooled = ["Winner"], POOLED
    tally = f"{link('Tally the winners live', 'tally')}, or on the whiteboard."
    if scratches_vary(rules):  # fewer races, since a list of scratches needs a wide box
        races, rows = min(races, MOST_RACES // 2), ["Scratched", "Winner"]
        pooled = ("Our wins", "Class wins", "Class scratches")
        tally = (
            "Make two tallies: wins, and scratches. Each horse will have too few wins to settle "
            "much, so look hardest at the scratches."
        )
    guess = prediction("Which horse will you back? Say why, before any roll.", answer(solution))
    playing = Question(
        f"Run {races} races. Write down each one as it ends.",
        "Results will differ.",
        tables=record(races, rows),
        lines=0,
    )
    groups = max(1, 2 * PAIRS // rules.players) if rules.scratch_count else PAIRS
    ask = "Fill in the results. What pattern can you see?"
    pooling = pool_outcomes(solution, races, ask, pooled, groups)
    if scratches_vary(rules):
        often = {horse: groups * races * p for horse, p in solution.scratched.items()}
        expected = listing(
            f"{decimal(times, 1)} for horse {horse}" for horse, times in often.items()
        )
        pooling = pooling._replace(answer=f"Expect scratches of {expected}.\n{pooling.answer}")
        guess = guess._replace(ask=f"Which horse will be scratched most often? {guess.ask}")
    who, noting = (
        "group" if rules.scratch_count else "pair",
        ", noting the scratches" * (len(rows) > 1),
    )
    return [
        Step(
            4,
            "Show",
            f"Put the board {link('on the projector', 'projector_unspoilt')}, and make a few rolls "
            "to show the rules. That page keeps the odds hidden; the rest of the book gives the "
            "answer away.",
        ),
        Step(4, "Predict", "Take a show of hands for each horse. Do no counting yet.", [guess]),
        Step(
            15,
            "Play",
            f"Each {who} runs {races} races{noting}. {timing(races, solution.mean_rolls)}",
            [playing],
        ),
        Step(8, "Pool", f"{tally} Who would now back another horse?", [pooling]),
        Step(
            18,
            "Explain",
            "Have pupils turn over, and count the ways. Then set their count beside the tally.",
            [counting(rules), *reasons(solution)],
            overleaf=True,
        ),
        Step(
            6,
            "Reveal",
            f"{link('Check the wins', 'check')}. Then {link('show the odds', 'projector')}, and "
            "press “Play 1,000 games” to watch the shares settle on them.",
        ),
    ]


def _key_questions(rules: Rules) -> Iterator[tuple[str, str]]:
    yield (
        "Which would you trust more: your own races, or the class's?",
        "The class's, since luck evens out. Four times as many races halves the typical error.",
    )
    if scratches_vary(rules):
        yield (
            "Does your horse win “out of all races”, or “out of the races that it ran”?",
            "You back it before the scratches, so it is the first that matters to you.",
        )
    else:
        yield (
            "Would the same horse win if every lane were one space long? Or a hundred?",
            "With one space, each wins as often as it moves. A long lane leaves less to luck.",
        )


def _misconceptions(solution: Solution) -> Iterator[tuple[str, str]]:
    rules, ways = solution.rules, field(solution.rules)
    result = result_name(rules)
    common = max(ways, key=ways.__getitem__)
    if len(set(rules.ways.values())) > 1 and len(sides_of(rules.dice)) > 1:
        yield (
            f"Every {result} is equally likely.",
            "Use dice of different colours, so that 1 and 2 is plainly not 2 and 1.",
        )
    if ways_differ(rules):
        reply = f"No runner is rolled more than horse {common}, and it still loses "
        reply += f"{percent(1 - solution.win[common])} of races."
        if lanes_differ(rules):
            reply += " The length of a lane matters too."
        if scratches_vary(rules):
            reply += " And any horse may be scratched."
        yield "The horse that is rolled most must win.", reply
    if ways_differ(rules) and not lanes_differ(rules) and rules.lane[common] > 1:
        yield (
            "A horse wins as often as it is rolled.",
            "That holds for lanes of one space and no scratches. On longer lanes, a small edge on "
            f"each roll {link('adds up', CLASSROOM_RACE + '#why-not-1-in-6')}.",
        )
    if len(ways) > 1:
        yield (
            "The horse that won most today is the best.",
            "A class's races are few, so luck can put another on top. The answer key gives the "
            "usual range for each horse.",
        )


def _extension(rules: Rules) -> str:
    if not ways_differ(rules):
        return (
            "Shorten one lane by a space in {panel}. Pupils predict how much "
            "that helps, and whether it helps more on a long track or a short one."
        )
    text = (
        "Design a fairer board. Groups try their lanes in {panel}, which "
        "prints any board, and the smallest gap between best and worst runner wins. Lanes in "
        "proportion to the ways give equal average times, but "
        f"{link('not equal chances', CLASSROOM_RACE + '#lanes-in-proportion-are-not-fair')}."
    )
    if rules.scratch_count:
        text += " Older pupils can ask the panel whether it pays to roll first."
    return text


def _curriculum(rules: Rules) -> list[tuple[str, str, str]]:
    if rules.scratch_count:
        return [
            (
                "Australian, v9",
                "AC9M7P02, AC9M10P02",
                "Repeated trials; experiments on conditional probability",
            ),
            (
                "Common Core",
                "7.SP.C.8, HSS-IC.A.2, HSS-MD.B.5",
                "Tables for compound events; testing a model; expected payoffs",
            ),
            (
                "GCSE (AQA 8300)",
                "P2, P6, P9",
                "Fairness and expected outcomes; grids; conditional probability",
            ),
        ]
    return [
        AUSTRALIAN_YEAR_7,
        (
            "Common Core",
            "7.SP.C.7, 7.SP.C.8",
            "A model compared with frequencies; tables for compound events",
        ),
        ("GCSE (AQA 8300)", "P2, P5, P6", "Fairness and expected outcomes; larger samples; grids"),
    ]
