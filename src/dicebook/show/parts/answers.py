"""A game's rules and its answers: how it ends, and how long it takes."""

from base64 import b64encode
from fractions import Fraction
from html import escape
from math import inf

from dicebook import svg
from dicebook.games.game import Game
from dicebook.games.outcomes import likeliest
from dicebook.games.solution import FEW, Solution
from dicebook.show import chains, figures, page, passages, tables
from dicebook.show.parts import plain
from dicebook.teach import in_words
from dicebook.teach.boards import first_board, is_ours, proof_picture
from dicebook.teach.chains import chartable_lengths
from dicebook.teach.questions import to_guess
from dicebook.words import decimal, exact, is_short, literal, percent, upper_first

BOARD_WIDTH, BOARD_HEIGHT = 576, 400  # pixels, at most
MOST_BARS = 20
MOST_NUMBERS = 2_000  # from the lowest outcome to the highest, on an axis
LONGEST_LABEL = 24  # characters
LONGEST_FRACTION = 2_000  # characters, in a CSV's cell
NEVER = "(never ends)"


def rules(
    solution: Solution, *, title: bool = False, caption: str = "The board at the start"
) -> None:
    """The rules in words, and the board if the game draws one. `title` puts its name on top."""
    plain.heading(solution.rules.TITLE if title else "", level=1)
    paragraphs, drawing = in_words.how_to_play(solution), first_board(solution)
    if drawing and is_ours(solution.game):
        page.steps(paragraphs)
        figures.drawing(drawing, "board", caption)
        page.rules_in_force(solution.rules)
        return
    for paragraph in paragraphs:
        plain.say(paragraph)
    if drawing:
        _as_image(drawing, drawing.alt)


def board(game: Game, name: str, caption: str) -> None:
    """Draw a game's board, as it is printed with any proof. `name` is for its address."""
    if drawing := proof_picture(game.solve()):
        if is_ours(game):
            figures.drawing(drawing, name, caption)
        else:
            _as_image(drawing, caption)


def _as_image(board: svg.Drawing, caption: str) -> None:
    """For SVG that is not our own."""
    scale = min(BOARD_WIDTH / board.width, BOARD_HEIGHT / board.height)
    data = b64encode(board.svg.encode("utf-8")).decode()
    plain.html(
        f'<figure class="db-figure db-own-board"><img src="data:image/svg+xml;base64,{data}" '
        f'alt="{escape(board.alt)}" width="{board.width * scale:.0f}" '
        f'height="{board.height * scale:.0f}">'
        f"<figcaption>{escape(caption)}</figcaption></figure>",
        board.alt,
    )


def answer(solution: Solution) -> None:
    """The answer in words, in a result box, with any long fraction folded beneath it.

    A student copy gets a task, which is to find that answer.
    """
    passages.for_students(f"""
        ## Your task

        Play a few games, and write down a guess. **{literal(to_guess(solution))}** Then work out
        the {"exact " * (solution.places is None)}answer, or as much of it as you can.
    """)
    is_over = solution.outcome_at(solution.first_state)
    over = "The game is over before anyone rolls. " if is_over else ""
    plain.result("answer", over + in_words.answer(solution))
    measure = solution.measure
    if solution.places is not None:
        return
    if measure and (solution.value is not None or measure.counts_rolls):
        plain.exactly(f"The {measure.name}", solution.measured)
    elif solution.outcomes:
        few = len(solution.outcomes) <= FEW
        for name in solution.outcomes if few else [str(solution.focus)]:
            plain.exactly(f"The chance of {solution.spoken(name)}", solution.outcomes[name])
    plain.exactly("The chance of getting stuck", solution.never)


def outcomes_chart(solution: Solution, *, heading: str = "", name: str = "outcomes") -> None:
    """The chance of each outcome, as a chart and a table. A certain outcome needs neither.

    A game with many scores gets those, in bands. One that never ends gets each position's share
    of the long run. `name` is for the addresses of the chart and the table.
    """
    if not solution.outcomes:
        _long_run(solution, heading and "The long run", name)
        return
    chances = solution.outcomes | ({NEVER: solution.never} if solution.never else {})
    has_endings = len(chances) > 1 and (solution.are_outcomes_telling or solution.never)
    if not (has_endings or solution.bands):
        return
    plain.heading(heading)
    if solution.has_choices:
        plain.say("These chances hold when every choice is made in the best way.")
    if solution.bands:
        _scores(solution, f"{name}-by-score")
    if not has_endings:
        return
    _chart(chances, name, "The chance of each outcome", "Outcome", "Chance")
    top = solution.example
    plain.say(
        "Each chance is a theoretical probability: over very many games, it is the share that",
        "end that way.",
        f"So in 1,000 games, expect {_about(chances[top])} to end in {solution.quoted(top)}.",
    )
    if solution.never:
        trap = next(
            state for state in solution.live_states if not solution.can_end(state, best_play=True)
        )
        plain.say(
            f"Expect {_about(solution.never)} to get stuck.",
            f"Once play is at {in_words.named(solution, trap)}, for example, no run of rolls can",
            "finish the game, if the best moves are kept to."
            if solution.has_choices
            else "end it.",
        )
    if solution.places is None:  # or it has no exact figures to add
        _table(chances, name, "The chance of each outcome, in figures", "Outcome", "Chance")


def how_long(solution: Solution, *, heading: str = "") -> None:
    """The mean and median number of rolls, and a chart of the chance of each length."""
    if not (length := in_words.length(solution)):
        return
    chain = solution.chain
    plain.heading(heading)
    plain.result("length", length)
    plain.exactly("The mean number of rolls", solution.mean_rolls)
    if not solution.never:
        plain.say("The mean, or expected number of rolls, is the average over very many games.")
    if solution.has_choices:
        plain.say("These numbers are for best play. Making a choice does not count as a roll.")
    lengths = chartable_lengths(chain, 1 - solution.never)
    if sum(map(bool, lengths)) > 1:
        chains.lengths_chart(lengths, solution.mean_rolls, "length", "roll")
        plain.say(
            "The height at each number is the chance that the game ends on exactly that roll.",
            "If you add up those chances from the left, the median is where you reach one half."
            if solution.median_rolls < inf
            else "They add up to less than a whole, because some games never end.",
        )


def _scores(solution: Solution, name: str) -> None:
    assert solution.measure
    noun, mean, (width, bars, across) = (
        solution.measure.noun,
        solution.measured,
        in_words.histogram(solution),
    )
    finding = f"The mean {noun} is {decimal(mean)}"
    if solution.standard_deviation:
        finding += f", with a standard deviation of {decimal(solution.standard_deviation)}"
    numbers = [{upper_first(noun): float(at), "Chance": chance} for at, chance in bars.items()]
    with figures.chart(name, f"The chance of each {noun}", finding, numbers=numbers) as ax:
        ax.bar(
            [*map(float, bars)], [*map(float, bars.values())], 0.85 * float(width), color=svg.EXACT
        )
        ax.axvline(float(mean), color=svg.INK, linestyle="--", linewidth=1.5, label="Mean")
        ax.set(xlabel=across, ylabel="Chance")
        ax.legend()
        ax.grid(axis="y")
        figures.percent_axis(ax.yaxis)
        if width >= 1:
            figures.whole_axis(ax.xaxis)
    top = max(solution.bands, key=solution.bands.__getitem__)
    plain.say(
        f"The mean is where the bars would balance, and one game's {noun} can be far from it.",
        "The table groups the bars into bands. In 1,000 games, expect",
        f"{_about(solution.bands[top])} in the likeliest band, which is “{top}”.",
    )
    rows = ({upper_first(noun): band, "Chance": percent(p)} for band, p in solution.bands.items())
    tables.table(rows, name, f"The {noun}, in bands")


def _long_run(solution: Solution, heading: str, name: str) -> None:
    shares = in_words.long_run(solution)
    if len(shares) < 2:
        return
    plain.heading(heading)
    plain.say(
        "With no ending, nobody wins. But we can still ask where play spends its time.",
        "Note the position after each roll of a very long game, and work out what share of the",
        "rolls each position got. These are the shares to expect.",
    )
    caption = "Each position's share of the time, in the long run"
    _chart(shares, name, caption, "Position", "Share of the time")
    plain.say(
        "Why these shares? Play leaves a position as often as it arrives there.",
        "To count the arrivals, take each position that can lead there, multiply its share by the",
        "chance of that step, and add up the results. The total must be the share of the position",
        "itself. That gives one equation for each position, and these shares solve them all.",
    )
    _table(shares, name, f"{caption}, in figures", "Position", "Share of the time")


def _about(chance: Fraction) -> str:
    return "less than one" if 1000 * chance < 1 else f"about {round(1000 * chance):,}"


def _chart(chances: dict[str, Fraction], name: str, caption: str, what: str, size: str) -> None:
    top = max(chances.values())
    first, *tied = (words for words, chance in chances.items() if chance == top)
    finding = f"“{figures.clipped(first, 40)}” comes up most often, at {percent(top)}"
    if tied:
        finding = f"{len(tied) + 1:,} {what.lower()}s share first place, at {percent(top)} each"
    elif first == NEVER:
        finding = f"{percent(top)} of games never end"
    numbered = in_words.by_number(chances)
    if len(numbered) > FEW and max(numbered) - min(numbered) <= MOST_NUMBERS:
        every = range(min(numbered), max(numbered) + 1)
        with figures.chart(name, caption, finding, height=3.3) as ax:
            figures.bars(ax, {number: numbered.get(number, Fraction()) for number in every})
            ax.set(xlabel=what, ylabel=size)
        return
    shown = likeliest(chances, MOST_BARS)
    if len(shown) < len(chances):
        caption += f": the top {MOST_BARS} of {len(chances):,}"
    numbers = [{what: words, size: chance} for words, chance in shown.items()]
    with figures.chart(
        name, caption, finding, height=1.2 + 0.32 * len(shown), numbers=numbers
    ) as ax:
        places = range(len(shown))
        colours = [svg.GREY if words == NEVER else svg.EXACT for words in shown]
        bars = ax.barh(places, [float(chance) for chance in shown.values()], color=colours)
        ax.bar_label(bars, [percent(chance) for chance in shown.values()], padding=4)
        ax.set_yticks(places, [figures.clipped(words, LONGEST_LABEL) for words in shown])
        ax.set(xlabel=size, xlim=(0, 1.3 * float(top)), ylim=(len(shown) - 0.4, -0.6))
        ax.set_xticks([])  # each bar has its number
        ax.spines["bottom"].set_visible(False)


def _table(chances: dict[str, Fraction], name: str, caption: str, what: str, size: str) -> None:
    """Fractions that are too long for the page are in a file of their own."""
    rows = [{what: words, size: percent(chance)} for words, chance in chances.items()]
    fits = all(map(is_short, chances.values()))
    exactly = (
        row | {"Exactly": _fraction(chance)}
        for row, chance in zip(rows, chances.values(), strict=True)
    )
    tables.long_table(exactly if fits else rows, name, caption, folded=len(rows) > FEW)
    if not fits and len(rows) <= tables.MOST_IN_A_FILE:
        every = upper_first(f"every {what.lower()}, with its exact fraction")
        tables.table(exactly, f"{name}-exactly", every, download_only=True)


def _fraction(chance: Fraction) -> str:
    text = exact(chance)
    return text if len(text) <= LONGEST_FRACTION else f"a fraction of {len(text) - 1:,} digits"
