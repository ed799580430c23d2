"""Are a class's lengths or scores surprising? The test of their mean, and a verdict in words."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from dicebook import statistics, words
from dicebook.games import bands
from dicebook.games.results import Quantity
from dicebook.games.solution import Solution
from dicebook.teach import verdict
from dicebook.words import decimal, plural, some

MOST_BARS = 26
SHOWN = Fraction(1, 200), Fraction(199, 200)  # the shares of all games that a chart runs between


class MeanVerdict(NamedTuple):
    quantity: Quantity
    values: Counter[Fraction]  # how often the class got each
    games: int
    observed: Fraction  # their mean
    p_value: float
    headline: str
    text: str
    method: str
    quality: str

    @property
    def headings(self) -> tuple[str, ...]:
        return self.quantity.label, "Your class", self.quality.capitalize()

    @property
    def cells(self) -> list[tuple[str, ...]]:
        half = self.games / 2
        median = (bands.reaching(self.values, half) + bands.reaching(self.values, half + 0.5)) / 2
        exact = bands.reaching(self.quantity.chances, 0.5 - statistics.TIE)
        return [
            ("Mean", decimal(self.observed), decimal(self.quantity.mean)),
            ("Median", bands.figures(median), bands.figures(exact)),
        ]

    @property
    def finding(self) -> str:
        """The title of its chart."""
        return "Your mean is {1}, and the {0} mean is {2}".format(self.quality, *self.cells[0][1:])

    def bars(self) -> tuple[str, Fraction, dict[Fraction, Fraction], dict[Fraction, Fraction]]:
        """For a chart: its axis, a bar's width, and the chance and the class's share in each."""
        chances, games = self.quantity.spread, self.games
        drawn = [*self.values, *(bands.quantile(chances, share) for share in SHOWN)]
        low, high, unit = min(drawn), max(drawn), statistics.unit_of([*chances, *self.values])
        width = unit * bands.round_width((high - low) / unit, MOST_BARS, whole=True)

        def gathered(shares: Mapping[Fraction, Fraction]) -> dict[Fraction, Fraction]:
            bars = dict.fromkeys(range(low // width, high // width + 1), Fraction())
            for value in (value for value in shares if value // width in bars):
                bars[value // width] += shares[value]
            return {at * width + (width - unit) / 2: share for at, share in bars.items()}

        across = self.quantity.label + f", in steps of {bands.figures(width)}" * (width > unit)
        seen = {value: Fraction(times, games) for value, times in self.values.items()}
        return across, width, gathered(chances), gathered(seen)


def judge_mean(solution: Solution, quantity: Quantity, values: Counter[Fraction]) -> MeanVerdict:
    games, total = values.total(), sum(value * times for value, times in values.items())
    if strange := sorted(values.keys() - quantity.chances.keys()):
        p_value, method = 0.0, verdict.NO_TEST
        headline, text = _unheard_of(solution, quantity, strange)
    else:
        test = statistics.total_test(quantity.chances, games, Fraction(total))
        p_value, opening = test.p_value, f"Collecting {plural(games, 'result')}"
        headline, text = verdict.in_words(p_value, opening, solution.quality, "a mean")
        low, high = decimal(test.low / games), decimal(test.high / games)
        grid = "" if test.is_exact else " There are so many totals that near ones are grouped."
        method = (
            f"At least 95% of such classes get a mean from {low} to {high}. The test works out the "
            f"chance of every total that {plural(games, 'result')} can have, and doubles the "
            f"smaller tail: p {words.p_value(p_value)}.{grid}"
        )
    taken = f"Each number is taken to be {quantity.about}."
    text = " ".join(filter(None, [text, taken, quantity.play, verdict.endless(solution)]))
    mean, quality = Fraction(total, games), solution.quality
    return MeanVerdict(quantity, values, games, mean, p_value, headline, text, method, quality)


def _unheard_of(solution: Solution, quantity: Quantity, strange: list[Fraction]) -> tuple[str, str]:
    """A long tail is cut off the chances, and so, with gains, is any very rare score."""
    played = "with the play that is assumed" if quantity.play else "under these rules"
    most = max(quantity.chances)
    sure = [value for value in strange if value < most and not solution.has_gains]
    headline, why = f"Impossible {played}.", f"cannot happen {played}"
    if not sure:
        headline, why = "Very surprising.", f"not one game in a billion would give {played}"
    return headline, (
        f"The results include {some(list(map(bands.figures, sure or strange)))}, which {why}. "
        "Check the rules that were played, and that the results were copied correctly."
    )
