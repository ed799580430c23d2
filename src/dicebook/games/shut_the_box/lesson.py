"""The Shut the Box lesson."""

from collections.abc import Iterator

from dicebook.games.described import Described
from dicebook.games.lessons import Lesson, Links, Step, explain, play, pool
from dicebook.games.shut_the_box.rules import Rules, measure
from dicebook.games.shut_the_box.sheet import has_choices
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import answer
from dicebook.games.worksheets import Sheet, is_foregone
from dicebook.statistics import usual_range
from dicebook.words import dice_in_words, plural

BACKWARDS = "[working backwards](book/glossary.html#backward-induction)"


def lesson(game: Described, _: object, sheet: Sheet, links: Links) -> Lesson:
    solution, rules = Solution.of(game), game.rules
    choices = has_choices(solution.box)
    pitch = f"How often can the box be shut? Pupils guess, play, and check by {BACKWARDS}."
    goals = [
        "List the rolls that have a move, and find their chance.",
        "Estimate a chance from a relative frequency.",
    ]
    if choices:
        pitch = (
            "Can a game of dice have a best move? Pupils invent strategies, try them, and then "
            f"put them to the test by {BACKWARDS}."
        )
        goals = [
            "List all the moves for a roll, systematically.",
            "Multiply along a sequence of rolls, and add across alternatives.",
            f"Compare two decisions by the {measure(rules)}, and not by how one game turned out.",
        ]
    materials = (
        f"For each pair: {dice_in_words(rules.dice)}, {plural(len(rules.all_tiles), 'counter')} to "
        "cover the tiles, a board and a worksheet."
    )
    if choices and sheet.card:
        materials += " Keep the strategy cards back until the end."
    wins = ""
    if not is_foregone(solution.chances()):
        low, high = usual_range(150, solution.win)
        wins = f" In 150 games of best play, the usual range is {low} to {high} wins."
    return Lesson(
        ages="13 to 17",
        pitch=pitch,
        goals=goals,
        materials=materials,
        steps=_steps(rules, sheet, links, choices),
        answer=f"{answer(solution)}{wins} The book's [chapter]({links.chapter}) has the method.",
        misconceptions=list(_misconceptions(rules, links, choices)),
        extension=_extension(rules, links),
        curriculum=[
            ("Australian, v9", "AC9M7P02", "Repeated trials set against a prediction"),
            (
                "Common Core",
                "7.SP.C.8, HSS-MD.B.5, HSS-MD.B.7" if choices else "7.SP.C.8",
                "Compound events; comparing strategies" if choices else "Compound events",
            ),
            (
                "GCSE (AQA 8300)",
                "P5, P6, P8",
                "Larger samples; systematic listing; combined events",
            ),
        ],
    )


def _steps(rules: Rules, sheet: Sheet, links: Links, choices: bool) -> list[Step]:
    voting = ", with the class voting on each move" if choices else ""
    cards = "Hand out the strategy cards. " if choices and sheet.card else ""
    scores = "sums left" if rules.plays_to_win else "scores"
    return [
        Step(
            6,
            "Show",
            f"Play one game [on the projector]({links.projector_unspoilt}){voting}. That page "
            "keeps the odds hidden; the rest of the book gives the answers away.",
        ),
        Step(6, "Predict", "Pairs answer questions 1 and 2. Collect the guesses."),
        play(sheet, "pair", "games, sticking to its strategy" if choices else "games", 0),
        pool(sheet, f"Total the wins, and compare the {scores}."),
        explain(sheet, f"The chapter has [a worked example]({links.chapter}#three-tiles-by-hand)."),
        Step(5, "Reveal", f"{cards}[Compare the class with best play]({links.check})."),
    ]


def _misconceptions(rules: Rules, links: Links, choices: bool) -> Iterator[tuple[str, str]]:
    if not choices:
        yield "A good player wins more.", "No roll offers a choice of tiles, so none is wrong."
        yield "We are due a win.", "The dice have no memory: each game has the same chance."
        return
    if rules.most_tiles_a_move > 1 and rules.goal != "count":
        yield (
            "Shut as many tiles as you can.",
            "Every move for a roll takes the same total off the box. What differs is which rolls "
            "you can still make afterwards.",
        )
    yield (
        "I lost, so my move was wrong.",
        f"A good move only improves the {measure(rules)}. With [the odds shown]({links.projector}),"
        " the projector prices a move before the next roll is known.",
    )
    yield (
        "We beat the exact answer, so our strategy is better.",
        "No strategy is better in the long run. Small samples often look better by luck.",
    )


def _extension(rules: Rules, links: Links) -> str:
    change = "Change one rule. Will it help the player, and by how much?"
    if not rules.has_one_die_rule and rules.dice != rules.single_die:
        change = "Add a rule that allows one die near the end. When should you use it?"
    return (
        f"{change} Pupils work out small positions by hand, and test their ideas in "
        f"[the panel]({links.panel}). Strong pupils can read [the audit of a published strategy]"
        "(notebooks/shut-the-box-published.html), and explain how a simulation can pick the wrong "
        "move."
    )
