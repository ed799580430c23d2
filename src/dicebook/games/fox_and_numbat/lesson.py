"""Fox and Numbat's lesson. The class plays from two starts, with the same die."""

from fractions import Fraction
from typing import Any

from dicebook.games.described import Described
from dicebook.games.fox_and_numbat.chase import Solution
from dicebook.games.fox_and_numbat.wording import answer, coincidence, summary
from dicebook.games.lessons import Question, Step, blank, link
from dicebook.games.worksheets import games_in_time, pool_outcomes, record, share, timing
from dicebook.words import listing, percent

MOST_GAMES = 10  # from each start
CLEAR = Fraction(3, 20)  # a gap between two chances that a class can usually see


def notes(game: Described) -> dict[str, Any]:
    solution, rules = Solution.of(game), game.rules
    die = "a die"
    if sorted(rules.die) != [1, 2, 3, 4, 5, 6]:
        die = "a die or spinner with the faces that the board lists"
    backwards = link("working backwards", "book/glossary.html#backward-induction")
    made: dict[str, Any] = {
        "pitch": "Is the numbat's chance of winning just its share of the die? Pupils predict, "
        f"play, pool their results, and then find an exact chance by {backwards}.",
        "materials": f"For each pair: {die}, two different counters, a board and a worksheet.",
        "answer": f"{answer(solution)} The book's {link('chapter', 'chapter')} has the method, and "
        f"{link('a worked example', 'chapter#a-tiny-board-by-hand')}.",
        "rows": ("Winner",),
        "extension": "Change one rule to make the game as fair as you can. Pupils predict, test it "
        "with “Play 1,000 games” in {panel}, and defend their choice. Then show them "
        f"{link('the 1999 letter', 'notebooks/fox-and-numbat-published.html')}, where a class "
        "disagreed with its textbook, and two experts with each other.",
    }
    if not (other := _another_start(solution)):
        return made
    reply = (
        f"The size of each move and the distance to go matter too. The numbat wins "
        f"{percent(solution.numbat)} of games.{coincidence(solution)}"
    )
    return made | {
        "steps": ["Show", *_from_both(solution, other), "Explain", "Reveal"],
        "key_questions": [
            (
                "The die is the same from both starts. So why are the results different?",
                "The chance of one move is not the chance of winning. Where they stand matters.",
            ),
            (
                "Where on the board could you be sure of the chances?",
                "One roll from the end, where every face can be listed. Then step back from there.",
            ),
        ],
        "misconceptions": [
            ("The chance of winning is the chance of moving.", reply),
            ("The fox is due a roll.", "The die has no memory. Only the two squares matter."),
            (
                "Our pair's share is different, so we went wrong.",
                "A few games vary a lot. Pool them.",
            ),
        ],
    }


def _another_start(solution: Solution) -> Solution | None:
    """The nearest square for the numbat that makes a clear difference."""
    rules = solution.rules
    for square in (rules.numbat + step for step in (-1, 1, -2, 2)):
        if rules.fox < square < rules.home and 0 < solution.numbat < 1:
            other = solution.varied(numbat=square)
            if abs(other.numbat - solution.numbat) >= CLEAR and other.mean_rolls < 100:
                return other
    return None


def _from_both(solution: Solution, other: Solution) -> list[Step]:
    rules, rolls = solution.rules, solution.mean_rolls + other.mean_rolls
    games, (here, there) = games_in_time(rolls, MOST_GAMES), (rules.numbat, other.rules.numbat)
    guess = Question(
        f"Out of 100 games, how many will the numbat win if it starts on {here}? And if it starts "
        f"on {there}? Say why.",
        f"Accept any guess that has a reason. {summary(solution)} From {there}, it gets home in "
        f"{percent(other.numbat)}.",
        f"From {here}: {blank()}. From {there}: {blank()}.\nMy reason: {blank()}.",
    )
    played = [
        Question(
            f"Play {games} games with the numbat starting on {square}.",
            "Results will differ.",
            tables=record(games, ["Winner"]),
            lines=0,
        )
        for square in (here, there)
    ]
    pooled = [
        pool_outcomes(each, games, f"Pool the games from {each.rules.numbat}.")._replace(lines=0)
        for each in (solution, other)
    ]
    faces = len(rules.numbat_faces)
    same = Question(
        "What is the chance that a roll is the numbat's? Can that be its chance of winning?",
        f"That is the same from both starts, but it wins {percent(solution.numbat)} from {here}, "
        f"and {percent(other.numbat)} from {there}. So it cannot explain the results by itself.",
        f"The numbat moves on {blank(listing(rules.numbat_faces, 'or'))}. "
        f"{share(faces, len(rules.die))}",
    )
    return [
        Step(5, "Predict", "Put the guesses for both starts on the board.", [guess]),
        Step(
            15, "Play", f"Only the numbat's start changes. {timing(2 * games, rolls / 2)}", played
        ),
        Step(
            10,
            "Pool",
            f"{link('Tally the wins', 'tally')} from {here}, and then count those from {there}. "
            "Who expected so big a difference?",
            [*pooled, same],
        ),
    ]
