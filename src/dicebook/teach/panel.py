"""Any described game's answer, as its panel shows it."""

from fractions import Fraction

from dicebook import markup, svg
from dicebook.games.outcomes import likeliest
from dicebook.games.solution import FEW, Solution
from dicebook.teach import advice, chains, charts, in_words
from dicebook.words import decimal, percent, upper_first

MOST_BARS = 20
MOST_MOVES = 200  # in a table of them all


def answer(solution: Solution) -> str:
    if own := solution.game.own_panel():
        return own
    is_told = solution.is_about_length and not in_words.own_words(solution)
    parts = [
        _headline(solution),
        "" if is_told else markup.paragraph(in_words.answer(solution)),
        _scores(solution),
        _outcomes(solution) if solution.are_outcomes_telling else "",
        _best_moves(solution),
        markup.paragraph(in_words.length(solution)),
        _lengths(solution),
    ]
    return "".join(parts)


def _headline(solution: Solution) -> str:
    if not solution.outcomes or not solution.measure:
        return markup.paragraph("This game never ends", "db-headline")
    measure, value = solution.measure, solution.measured
    text = percent(value) if measure.is_chance else decimal(value)
    return markup.headline(upper_first(measure.name), text, value, solution.places)


def _scores(solution: Solution) -> str:
    if not (solution.bands and solution.measure):
        return ""
    noun, (width, bars, across) = solution.measure.noun, in_words.histogram(solution)
    rows = [(upper_first(name), p, percent(p), svg.EXACT) for name, p in solution.bands.items()]
    chart = markup.picture(charts.columns(f"The chance of each {noun}", bars, across, width))
    return chart + markup.folded("The same, in figures", markup.bars(upper_first(noun), rows))


def _outcomes(solution: Solution) -> str:
    title, across, chances = "How the game ends", "Outcome", solution.outcomes
    if not chances:
        title, across = "Where play is, in the long run", "Position"
        chances = in_words.long_run(solution)
    elif solution.never:
        chances = chances | {"never ends": solution.never}
    if len(chances) < 2:
        return ""
    if len(chances) > FEW and (numbered := in_words.by_number(chances)):
        return markup.picture(charts.columns(title, numbered, across))
    if len(chances) > MOST_BARS:
        title += f": the likeliest {MOST_BARS} of {len(chances):,}"
    shown = likeliest(chances, MOST_BARS).items()
    rows = [(upper_first(name), p, percent(p), solution.colour(name)) for name, p in shown]
    return markup.bars(title, rows)


def _lengths(solution: Solution) -> str:
    if not in_words.length(solution):
        return ""
    lengths = chains.chartable_lengths(solution.chain, 1 - solution.never)
    chances = {rolls: chance for rolls, chance in enumerate(lengths) if chance}
    if len(chances) < 2:
        return ""
    rest = 1 - sum(lengths, Fraction())
    across = f"Rolls ({decimal(100 * rest, 1)}% of games go on longer)" if rest else "Rolls"
    return markup.picture(charts.columns("How long a game takes", chances, across))


def _best_moves(solution: Solution) -> str:
    if not solution.has_advice:
        return ""

    def table(rows: list[advice.Row]) -> str:
        return markup.table_to_keep(list(rows[0]), (list(r.values()) for r in rows)) if rows else ""

    about, rules, calls, coverage = advice.advice(solution)
    top = markup.paragraph(f"{coverage} {about}".strip()) + table(rules)
    top = markup.folded("The choices that matter most", top + table(advice.ranked(solution, calls)))
    every = table(advice.in_full(solution, MOST_MOVES))
    return top + (every and markup.folded("The best move in each position", every))
