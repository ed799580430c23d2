"""The lesson for a horse race. With no scratches it is the classroom race."""

from collections.abc import Iterator

from dicebook.dice import sides_of
from dicebook.games.described import Described
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.sheet import field, lanes_differ, ways_differ
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import answer, result_name, scratches_vary
from dicebook.games.lessons import AUSTRALIAN_YEAR_7, Lesson, Links, Step, explain, play, pool
from dicebook.games.worksheets import Sheet
from dicebook.words import dice_in_words, percent

CLASSROOM_RACE = "notebooks/classroom-race.html"


def lesson(game: Described, _: object, sheet: Sheet, links: Links) -> Lesson:
    solution, rules = Solution.of(game), game.rules
    why = f"The book's [chapter]({links.chapter}) has the method."
    if not rules.scratch_count:
        why = f"The book's page on [the classroom race]({CLASSROOM_RACE}) has the reasons."
    return Lesson(
        ages="12 to 16" if rules.scratch_count else "10 to 14",
        pitch=_pitch(rules),
        goals=list(_goals(rules)),
        materials=_materials(rules),
        steps=_steps(solution, sheet, links),
        answer=f"{answer(solution)} {why}",
        misconceptions=list(_misconceptions(solution)),
        extension=_extension(rules, links),
        curriculum=_curriculum(rules),
    )


def _pitch(rules: Rules) -> str:
    hook = "Do lanes of different lengths make a fair race?"
    if not lanes_differ(rules):
        hook = "Every horse has the same distance to run, so is the race fair?"
    idea = "find out how the chance of a roll bears on the chance of winning"
    if rules.scratch_count:
        idea = "meet [conditional probability](book/glossary.html#conditional-probability)"
    return f"{hook} Pupils count the ways to roll each {result_name(rules)}, race, and {idea}."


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


def _steps(solution: Solution, sheet: Sheet, links: Links) -> list[Step]:
    rules = solution.rules
    count = "fill in the grid of rolls" if sheet.rolls else "count the rolls"
    noting = "races, and records the winners"
    tally = f"[Tally the winners live]({links.tally}), or on the whiteboard."
    if scratches_vary(rules):
        noting = "races, noting the scratches as well as the winner"
        tally = "Make two tallies: wins, and scratches. Which has the clearer pattern?"
    return [
        Step(
            4,
            "Show",
            f"Put the board [on the projector]({links.projector_unspoilt}), and make a few rolls "
            "to show the rules. That page keeps the odds hidden; the rest of the book gives the "
            "answer away.",
        ),
        Step(
            7,
            "Predict",
            f"Take a show of hands for each horse. Then pupils {count} (question 1), and back a "
            "horse with a reason (question 2). Who changed their mind?",
        ),
        play(sheet, "group" if rules.scratch_count else "pair", noting, solution.mean_rolls),
        pool(sheet, tally),
        explain(sheet),
        Step(
            6,
            "Reveal",
            f"[Check the class's wins]({links.check}). Then [show the odds]({links.projector}), "
            "and press “Play 1,000 games” to watch the shares settle on them.",
        ),
    ]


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
            f"each roll [adds up]({CLASSROOM_RACE}#why-not-1-in-6).",
        )
    if len(ways) > 1:
        yield (
            "The horse that won most today is the best.",
            "A class's races are few, so luck can put another on top. The answer key gives the "
            "usual range for each horse.",
        )


def _extension(rules: Rules, links: Links) -> str:
    if not ways_differ(rules):
        return (
            f"Shorten one lane by a space in [the panel]({links.panel}). Pupils predict how much "
            "that helps, and whether it helps more on a long track or a short one."
        )
    text = (
        f"Design a fairer board. Groups try their lanes in [the panel]({links.panel}), which "
        "prints any board, and the smallest gap between best and worst runner wins. Lanes in "
        "proportion to the ways give equal average times, but "
        f"[not equal chances]({CLASSROOM_RACE}#lanes-in-proportion-are-not-fair)."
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
