"""Any described game's answers, in words. All of it is plain text, and some is the reader's own."""

import re
from fractions import Fraction
from math import inf

from dicebook.exact.graph import State
from dicebook.games import bands
from dicebook.games.mistakes import ask
from dicebook.games.results import Measure
from dicebook.games.solution import BY_ROLLS, FEW, Option, Situation, Solution
from dicebook.words import chance, decimal, listing, mean, percent, plural, points, upper_first

IN_FULL = 3  # outcomes, each of which gets a sentence


def how_to_play(solution: Solution) -> list[str]:
    return [str(paragraph) for paragraph in ask(solution.game.how_to_play)]


def named(solution: Solution, state: State) -> str:
    """A state, to stand in a sentence."""
    words = solution.moves.words(state)
    return f"“{words}”" if re.search(r"[^\W\d]", words) else f"position {words}"


def worth(solution: Solution, value: Fraction) -> str:
    """A value of the game's measure."""
    measure = solution.measure or Measure("payoff")
    return percent(value) if measure.is_chance else decimal(measure.of(value))


def score(points: int | Fraction) -> str:
    """One game's score, or part of it."""
    return mean(points) if points.denominator == 1 else bands.figures(Fraction(points))


def own_words(solution: Solution) -> list[str]:
    """The game's own answer, if it has one."""
    return [str(sentence) for sentence in ask(solution.game.answer_in_words) if sentence]


def cost(solution: Solution, loss: Fraction) -> str:
    return points(loss) if solution.measure and solution.measure.is_chance else decimal(loss)


def summary(solution: Solution) -> str:
    """The answer in one sentence."""
    if own := own_words(solution):
        return solution.game.answer_in_brief() or own[0]
    measure = solution.measure
    if not solution.outcomes or not measure:
        return f"{_opening(solution)} game never ends."
    if measure.counts_rolls:
        return f"A game takes {decimal(solution.mean_rolls)} rolls on average."
    if solution.value is None:
        return _outcomes(solution)
    value = (chance if measure.is_chance else mean)(solution.measured)
    return f"{_opening(solution)} {measure.name} is {value}."


def answer(solution: Solution) -> str:
    if own := own_words(solution):
        return " ".join(own)
    sentences = [summary(solution)]
    is_two_way = solution.focus is not None and len(solution.outcomes) < 3
    if solution.is_scored:
        sentences.append(spread(solution))
    if solution.value is not None and len(solution.outcomes) > 1 and not is_two_way:
        sentences.append(_outcomes(solution) if solution.are_outcomes_telling else "")
    if not solution.outcomes:
        sentences.append(_long_run(solution))
    elif solution.never:
        sentences.append(f"The chance that it gets stuck for ever is {chance(solution.never)}.")
    return " ".join(filter(None, [*sentences, solution.rounding()]))


def spread(solution: Solution) -> str:
    """How far one game's score may be from the mean."""
    assert solution.measure
    if not (deviation := solution.standard_deviation):
        return ""
    text = f"The standard deviation, or typical distance from that mean, is {decimal(deviation)}."
    if len(scores := solution.distribution) <= FEW:
        return text
    low, median, high = (score(bands.quantile(scores, Fraction(n, 10))) for n in (1, 5, 9))
    return (
        f"{text} The median is {median}, and in at least 4 games out of 5 the "
        f"{solution.measure.noun} is from {low} to {high}."
    )


def histogram(solution: Solution) -> tuple[Fraction, dict[Fraction, Fraction], str]:
    """For a chart of the scores: the width of a bar, the bars, and the words for the axis."""
    assert solution.measure
    width, bars = bands.histogram(solution.distribution)
    across = upper_first(solution.measure.noun)
    if any(each % width for each in solution.distribution):
        across += f", in steps of {score(width)}"
    if (rest := 1 - solution.never - sum(bars.values())) > 1e-6:
        across += f" ({percent(rest, 1)} not shown)"
    return width, bars, across


def length(solution: Solution) -> str:
    """How long a game takes; nothing, if that is endless, unknown, or the answer already."""
    if not (solution.outcomes and solution.live_states) or solution.measure == BY_ROLLS:
        return ""
    shortest, longest = solution.chain.shortest(), solution.chain.longest()
    median = solution.median_rolls
    if shortest == longest:
        return f"Every game takes {plural(int(shortest), 'roll')}."
    sentences = [f"The mean number of rolls is {mean(solution.mean_rolls)}."]
    if solution.never:
        sentences = ["Since some games never end, the mean number of rolls is infinite."]
    if median != inf:
        sentences.append(f"The median is {median:,}: at least half of all games are over by then.")
    most = "there is no longest" if longest == inf else f"the longest takes {longest:,}"
    return " ".join(
        [*sentences, f"The shortest game takes {plural(int(shortest), 'roll')}, and {most}."]
    )


def long_run(solution: Solution) -> dict[str, Fraction]:
    """Each state's share of the time, by its words."""
    shares: dict[str, Fraction] = {}
    for state, share in solution.chain.long_run().items() if solution.live_states else ():
        name = solution.moves.words(state)
        shares[name] = shares.get(name, Fraction()) + share
    return shares


def by_number(chances: dict[str, Fraction]) -> dict[int, Fraction]:
    """The same, if every name is a whole number; otherwise nothing."""
    if not all(re.fullmatch(r"0|-?[1-9][0-9]{0,8}", name) for name in chances):
        return {}
    return dict(sorted((int(name), chance) for name, chance in chances.items()))


def came_by(solution: Solution, situation: Situation) -> tuple[str, str]:
    """The position and the roll that lead to a choice, in words."""
    if not situation.came_from:
        return "the start" + _once(situation), ""
    state, roll = situation.came_from
    return solution.moves.words(state) + _once(situation), solution.moves.roll_words(roll)


def best(options: list[Option]) -> str:
    """With any that tie."""
    return listing((str(option.label) for option in options if not option.cost), "or")


def where(solution: Solution, situation: Situation) -> str:
    """To open a sentence."""
    text = "At the start"
    if situation.came_from:
        state, roll = situation.came_from
        text = f"From {named(solution, state)}, after rolling {solution.moves.roll_words(roll)}"
    return text + _once(situation)


def _once(situation: Situation) -> str:
    """The earlier choices of the same turn, whoever made them."""
    chosen = " and then ".join(f"“{label}”" for label in situation.chosen)
    return f", once {chosen} is chosen" if chosen else ""


def _opening(solution: Solution) -> str:
    if solution.has_opponent:
        return "When both sides play their best, the"
    return "With best play, the" if solution.has_choices else "The"


def _outcomes(solution: Solution) -> str:
    chances = solution.outcomes
    if len(chances) <= IN_FULL:
        each = (f"{solution.spoken(name)} is {chance(p)}" for name, p in chances.items())
        return " ".join(f"The chance of {part}." for part in each)
    tops, top = _tops(chances)
    count = f"The game {'then ' * solution.has_choices}has {len(chances):,} outcomes"
    if len(tops) == len(chances):
        return f"{count}, and each has chance {chance(top)}."
    verb, both = ("is", "") if len(tops) == 1 else ("are", "each ")
    return f"{count}. The likeliest {verb} {_some(tops)}, {both}with chance {chance(top)}."


def _long_run(solution: Solution) -> str:
    if not (shares := long_run(solution)):
        return ""
    tops, top = _tops(shares)
    if len(shares) == 1:
        return f"In the long run, play is always at {tops[0]}."
    if len(tops) == len(shares):
        return (
            f"In the long run, each of {len(shares):,} positions takes {chance(top)} of the time."
        )
    each = "" if len(tops) == 1 else " each"
    return f"In the long run, play is most often at {_some(tops)}: {chance(top)} of the time{each}."


def _tops(chances: dict[str, Fraction]) -> tuple[list[str], Fraction]:
    top = max(chances.values())
    return [f"“{name}”" for name, p in chances.items() if p == top], top


def _some(names: list[str]) -> str:
    return listing(names if len(names) <= FEW else [*names[:3], f"{len(names) - 3:,} more"])
