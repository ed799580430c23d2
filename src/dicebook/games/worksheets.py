"""Questions and tables that many lessons share: recording games, and pooling them."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil, inf

from dicebook.games.bands import figures, reaching, round_width
from dicebook.games.lessons import Question, Table, blank, given
from dicebook.games.outcomes import likeliest
from dicebook.games.results import Quantity
from dicebook.games.solution import Solution
from dicebook.statistics import usual_range
from dicebook.words import Number, chance, decimal, percent, plural, upper_first

__all__ = [
    *("PAIRS", "averages", "bars", "games_in_time", "grid", "pool_numbers", "pool_outcomes"),
    *("prediction", "record", "share", "timing", "wide"),
]

PAIRS = 15  # in the class that a plan and a key allow for
PLAY_MINUTES = 15
SECONDS_A_ROLL = 4  # an allowance for rolling, reading the dice and moving
FEWEST_GAMES = 2
ACROSS = 13  # columns in a table, before it is continued below
MOST_OUTCOMES = 39  # past this, a class writes in those that it gets
MOST_SIDES = 12  # in a grid of rolls
SQUARES, BANDS = 10, 10  # up and across a chart
SLACK = 1e-12  # by which a sum of floats may fall short of an exact share
SHADED = blank("shaded")  # a square of a chart
POOLED: Sequence[str] = ("Our group", "Whole class", "Class share (%)")

AUSTRALIAN_YEAR_7 = (
    "Australian, v9",
    "AC9M7P01, AC9M7P02",
    "Chances for one roll; repeated trials set against a prediction",
)


def games_in_time(mean_rolls: Number, most: int, minutes: int = PLAY_MINUTES) -> int:
    """How many games a pair can be set, at four seconds a roll. It is never fewer than two."""
    return max(FEWEST_GAMES, min(most, int(minutes * 60 / SECONDS_A_ROLL / max(1, mean_rolls))))


def timing(games: int, mean_rolls: Number, minutes: int = PLAY_MINUTES) -> str:
    """For a plan: how long a game takes, with a warning if there is no time for so many."""
    if mean_rolls == inf:
        return "A game can reach a position that nobody can win: drop it, and start another."
    text = f"A game takes about {plural(round(mean_rolls), 'roll')}." if mean_rolls > 1 else ""
    if (needed := games * mean_rolls * SECONDS_A_ROLL / 60) > minutes + 1:
        text += (
            f" At {SECONDS_A_ROLL} seconds a roll they need {decimal(needed, 0)} minutes, so "
            "allow longer, or let the projector play them."
        )
    return text


def is_foregone(chances: Mapping[str, Fraction]) -> bool:
    """Whether all the games that end, end the same way."""
    return sum(p > 0 for p in chances.values()) < 2


def prediction(ask: str, answer: str) -> Question:
    """A question that pupils commit to before they play."""
    frame = f"I think {blank()}, because {blank()}."
    return Question(ask, f"Accept any guess that has a reason. {answer}", frame)


def share(ways: int | Fraction, every: int | Fraction) -> str:
    """The working for a chance that is found by counting ways."""
    result = blank(chance(Fraction(ways, every)))
    if ways.denominator > 1 or every.denominator > 1:
        return f"Add up the chances of the rolls that do it: {result}."
    count, total = f"{int(ways):,}", f"{int(every):,}"
    return f"The chance is {blank(count)} out of {given(total)}, or {result}."


def wide(rows: Sequence[Sequence[object]], across: int = ACROSS) -> list[Table]:
    """A table of any width, in as many equal parts as it needs. Each has the row's heading."""
    columns = len(rows[0]) - 1
    each = ceil(columns / ceil(columns / across))
    parts = ([(row[0], *row[at : at + each]) for row in rows] for at in range(1, columns + 1, each))
    return [Table([list(map(str, row)) for row in part]) for part in parts]


def _empty(headings: Sequence[object], rows: Sequence[str], across: int = ACROSS) -> list[Table]:
    return wide([headings, *([row, *[""] * (len(headings) - 1)] for row in rows)], across)


def record(
    games: int, rows: Sequence[str], counted: str = "Game", across: int = ACROSS
) -> list[Table]:
    """Tables with a column for each game, and these rows to fill in."""
    return _empty([counted, *range(1, games + 1)], rows, across)


def grid(faces: Sequence[Sequence[int]], result: Callable[[int, int], object]) -> list[Table]:
    """Every roll of two small dice, to fill in; or nothing, for other dice.

    One is done as an example. The support sheet has every other row done, and the extension
    sheet leaves pupils to make their own.
    """
    if len(faces) != 2 or max(map(len, faces)) > MOST_SIDES:
        return []
    down, across = faces
    rows = [["", *map(str, across)]]
    for y, a in enumerate(down):
        rows.append([str(a), *((blank if y % 2 else given)(result(a, b)) for b in across)])
    rows[1][1] = str(result(down[0], across[0]))
    return [Table(rows, "grid", is_help=True)]


def bars(across: str, up: str, heights: Mapping[str, Number]) -> Table:
    """Squared paper for a bar chart, with room for luck. The key has these `heights` shaded."""
    top = Fraction(max(heights.values())) * Fraction(6, 5)
    step = round_width(top, SQUARES + 2, whole=top > 4)
    rows = [[up, *[""] * len(heights)]]
    for n in range(max(SQUARES, ceil(top / step)), 0, -1):
        shaded = (SHADED if height >= (n - 0.5) * step else "" for height in heights.values())
        rows.append([f"{float(n * step):,g}", *shaded])
    return Table([*rows, [across, *heights]], "chart")


def pool_outcomes(
    solution: Solution, games: int, ask: str = "", rows: Sequence[str] = POOLED, groups: int = PAIRS
) -> Question:
    """A table of the class's results, if each group plays so many games. The key has the ranges."""
    chances, known = solution.recorded_chances(), solution.known_outcomes()
    counted = (
        upper_first(solution.measure.noun) if solution.measure and solution.bands else "Outcome"
    )
    names = list(map(upper_first, chances)) if len(chances) <= MOST_OUTCOMES else [""] * ACROSS
    sizes = [max(1, groups * games // 2), groups * games]
    expected = [[counted, f"{solution.quality.capitalize()} chance"]]
    expected[0] += [f"In {size} games" for size in sizes]
    for name in likeliest(chances, MOST_OUTCOMES):
        counts = (expected_count(size, chances[name]) for size in sizes)
        expected.append([upper_first(known.spoken(name)), percent(chances[name]), *counts])
    notes = [
        f"A class of {2 * PAIRS} plays about {sizes[1]} games. Here is each expected count, "
        "with the range that holds it in at least 95% of classes.",
        "With several outcomes, one outside its range proves little." * (len(chances) > 2),
        solution.comparison(),
    ]
    if any(map(solution.needs_other_play, chances)):
        notes.append(
            "An outcome with no chance here can still come up, if pupils make other moves."
        )
    if len(chances) > MOST_OUTCOMES:
        notes.append(f"These are the likeliest {MOST_OUTCOMES} of {len(chances):,}.")
    if 0 < solution.never < 1:
        notes.append("The table counts only the games that end.")
    return Question(
        ask or "Fill in the results. Does the class's result agree with your prediction?",
        " ".join(filter(None, notes)),
        method="A share in % is 100 × the count ÷ all the class's games." * (rows == POOLED),
        tables=_empty([counted, *names], rows),
        expected=Table(expected, "text"),
        lines=1,
    )


def pool_numbers(quantity: Quantity, games: int) -> Question:
    """A bar chart of the class's lengths, if each pair plays so many games."""
    if not quantity.is_listed:
        return Question(
            "Put the class's results in order. How far do they range?", "They will differ."
        )
    lowest, high, size = (
        min(quantity.chances),
        reaching(quantity.chances, 0.97 - SLACK),
        PAIRS * games,
    )
    width = int(round_width(Fraction(high - lowest), BANDS, whole=True))
    starts = range(int(lowest // width * width), int(high) + 1, width)
    names = [f"{low}–{low + width - 1}" if width > 1 else str(low) for low in starts]
    names[-1] = f"{starts[-1]}+" if max(quantity.chances) >= starts[-1] + width else names[-1]
    counts = dict.fromkeys(names, 0.0)
    for value, p in quantity.chances.items():
        counts[names[min(int(value - starts[0]) // width, len(names) - 1)]] += size * p
    table = wide([[quantity.label, *names], ["Games", *(blank(round(n)) for n in counts.values())]])
    return Question(
        "Count the whole class's games in each group, and draw a bar chart.",
        f"These are the expected counts in {size} games, rounded. A class's will be more ragged.",
        tables=[*table, bars(quantity.label, "Games", counts)],
        lines=0,
    )


def averages(quantity: Quantity, games: int) -> Question:
    """The mean and the median of the class's lengths or scores."""
    size, total, median = PAIRS * games, round(PAIRS * games * quantity.mean), ""
    if quantity.is_listed:
        median = f", and the median is {figures(reaching(quantity.chances, 0.5 - SLACK))}"
    return Question(
        "Find the mean and the median of the class's results. How good was your prediction?",
        f"In the long run the mean is {decimal(quantity.mean)}{median}. So a class that plays "
        f"{size} games might get a total of {total:,}, and work out {total:,} ÷ {size} ≈ "
        f"{decimal(total / size, 1)}.",
        f"The results add up to {blank()}, and there are {blank()}.\nDivide, to get the mean: "
        f"{blank()}. The middle result is the median: {blank()}.",
        "For the median, line up the class's results in order on the board, and find the middle.",
    )


def expected_count(games: int, p: Fraction) -> str:
    """The mean count with its usual range, or words where a range would say nothing.

    >>> [expected_count(30, Fraction(1, odds)) for odds in (2, 100_000, 1)]
    ['15.0 (10 to 20)', 'almost never', 'always']
    """
    low, high = usual_range(games, p)
    if high == 0:
        return "almost never" if p else "never"
    if low == games:
        return "almost always" if p < 1 else "always"
    return f"{float(games * p):.1f} ({low} to {high})"
