"""The Shut the Box lesson. Pairs try two simple rules, and compare what each leaves open."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from dicebook.games.described import Described
from dicebook.games.lessons import Question, Step, blank, link
from dicebook.games.shut_the_box import card
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Rules, Tiles, measure
from dicebook.games.shut_the_box.sheet import endgames, first_roll, has_choices
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import answer, plain_throw
from dicebook.games.worksheets import prediction, record, wide
from dicebook.words import decimal, dice_in_words, plural

BACKWARDS = link("working backwards", "book/glossary.html#backward-induction")
GAMES = 6  # by each rule
# Each picks the move that it ranks highest.
HABITS: dict[str, Callable[[Tiles], Any]] = {
    "Highest tile": lambda tiles: sorted(tiles, reverse=True),
    "Most tiles": lambda tiles: (len(tiles), [-tile for tile in sorted(tiles)]),
}


def notes(game: Described) -> dict[str, Any]:
    solution, rules = Solution.of(game), game.rules
    choices = has_choices(solution.box)
    pitch = f"How often can the box be shut? Pupils guess, play, and check by {BACKWARDS}."
    goals = [
        "List the rolls that have a move, and find their chance.",
        "Estimate a chance from a relative frequency.",
    ]
    if choices:
        pitch = (
            "Can a game of dice have a best move? Pupils try two simple rules and compare their "
            f"scores, and then settle one choice exactly by {BACKWARDS}."
        )
        goals = [
            "List all the moves for a roll, systematically.",
            "Multiply along a sequence of rolls, and add across alternatives.",
            "Compare two strategies by their means, and not by how one game turned out.",
        ]
    materials = (
        f"For each pair: {dice_in_words(rules.dice)}, {plural(len(rules.all_tiles), 'counter')} to "
        "cover the tiles, a board and a worksheet."
    )
    explain = Step(
        17,
        "Explain",
        "Near the end, the chances can be worked out exactly. Do the first position together. The "
        f"chapter has {link('a worked example', 'chapter#three-tiles-by-hand')}.",
        [*([] if choices else [first_roll(solution)]), *endgames(solution)],
        overleaf=True,
    )
    steps: list[Step | str] = ["Show", "Predict", "Play", "Pool", explain, "Reveal"]
    return {
        "ages": "13 to 17",
        "pitch": pitch,
        "goals": goals,
        "materials": materials,
        "steps": _two_rules(solution, explain) if choices else steps,
        "rows": ("Won or lost", _counted(rules)),
        "answer": f"{answer(solution)} The book's {link('chapter', 'chapter')} has the method.",
        "misconceptions": list(_misconceptions(rules, choices)),
        "extension": _extension(rules),
        "curriculum": [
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
    } | (_about_choices(solution) if choices else {})


def _about_choices(solution: Solution) -> dict[str, Any]:
    better = Question(
        "Write a better rule of your own. Give a position where it and “Highest tile” disagree, "
        "and work out which is right.",
        "Answers will differ. Look for a small position, with each move valued by adding over the "
        "next roll, as in the question before. The panel's adviser gives any move's exact value.",
        lines=5,
    )
    return {
        "further": [better],
        "key_questions": [
            (
                "Which tiles are hard to shut later? Which are useful to keep?",
                "A high tile fits few rolls. A low one helps to make many different totals.",
            ),
            (
                "Why did we compare what was left, and not just count the wins?",
                "Every game gives a score, so means show a difference long before wins can.",
            ),
        ],
        "support": "Give a list of the ways to make each total, so that pupils can think about the "
        "choice. The support sheet sets out each calculation with gaps.",
    }


def _counted(rules: Rules) -> str:
    return "Sum left" if rules.plays_to_win else "Score"


def mean_left(box: Box, rank: Callable[[Tiles], Any]) -> float:
    """What a player with this habit records, on average."""
    scoring = "sum" if box.rules.plays_to_win else box.rules.goal

    @cache
    def from_(position: int) -> float:
        if box.won(position):
            return 0
        ways, total = box.ways[card.plain_throw(box, position)], 0.0
        for roll, count in ways.items():
            move = max(box.legal(position, roll), key=lambda m: rank(box.tiles(m)), default=0)
            total += count * (from_(position ^ move) if move else box.score(position, scoring))
        return total / sum(ways.values())

    return from_(box.start)


def _two_rules(solution: Solution, explain: Step) -> list[Step]:
    rules, counted = solution.rules, _counted(solution.rules)
    means = {name: mean_left(solution.box, rank) for name, rank in HABITS.items()}
    low, high = sorted(means, key=means.__getitem__)
    verdict = (
        f"“{low}” leaves less." if means[high] - means[low] > 1e-9 else "They do equally well."
    )
    guess = prediction(
        "Here are two rules. “Highest tile”: always shut the highest tile that you can. “Most "
        "tiles”: shut as many as you can, the lowest first. Which will do better? Say why.",
        verdict,
    )
    what = "the sum of the tiles that are left" if rules.plays_to_win else "the score"
    throw = plain_throw(rules)
    played = [
        Question(
            f"Play {GAMES} games by “{name}”. Write down {what}. A win is 0. {throw}",
            "Results will differ.",
            tables=record(GAMES, [counted]),
            lines=0,
        )
        for name in HABITS
    ]
    rows = [["Rule", *means], ["Class's total", "", ""], ["Class's games", "", ""]]
    pooled = Question(
        "Pool the class's games. Which rule does better? Why do you think that is?",
        f"These are the means in the long run. {verdict} Look for a reason about which tiles are "
        "kept: a high one fits few rolls, but low ones can be put together in many ways.",
        method="A mean is the total ÷ the number of games.",
        tables=wide([*rows, ["Mean", *(blank(decimal(value, 1)) for value in means.values())]]),
    )
    cards = "Hand out the strategy cards. " * card.fits(solution.box)
    return [
        Step(
            5,
            "Show",
            f"Play one game {link('on the projector', 'projector_unspoilt')}, with a vote on "
            "each move. That page keeps the odds hidden; the rest of the book gives them away.",
        ),
        Step(
            7,
            "Predict",
            "List the moves together, and vote on the rules.",
            [first_roll(solution), guess],
        ),
        Step(15, "Play", "One pupil rolls, and the other sees that the rule is kept.", played),
        Step(8, "Pool", "Each pair brings its two totals to the board.", [pooled]),
        explain,
        Step(
            8,
            "Reveal",
            f"{cards}{link('Check the games', 'check&record=scores')} by “{low}” against best "
            "play. A simple rule can be too close to it for one class to tell them apart.",
        ),
    ]


def _misconceptions(rules: Rules, choices: bool) -> Iterator[tuple[str, str]]:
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
        f"A good move only improves the {measure(rules)}. With "
        f"{link('the odds shown', 'projector')}, the projector prices a move before the next "
        "roll is known.",
    )
    yield (
        "We beat the exact answer, so our strategy is better.",
        "No strategy is better in the long run. Small samples often look better by luck.",
    )


def _extension(rules: Rules) -> str:
    change = "Change one rule. Will it help the player, and by how much?"
    if not rules.has_one_die_rule and rules.dice != rules.single_die:
        change = "Add a rule that allows one die near the end. When should you use it?"
    audit = link("the audit of a published strategy", "notebooks/shut-the-box-published.html")
    return (
        f"{change} Pupils work out small positions by hand, and test their ideas in {{panel}}. "
        f"Strong pupils can read {audit}, and explain how a simulation can pick the wrong move."
    )
