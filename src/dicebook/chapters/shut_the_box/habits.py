"""Rules of thumb, set against best play."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from dicebook import svg
from dicebook.chapters.shut_the_box import policies
from dicebook.chapters.shut_the_box.strategy import Decision, arising
from dicebook.games.shut_the_box import card
from dicebook.games.shut_the_box.rules import Roll, Rules, Tiles, measure, total_of
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import (
    best_names,
    cost,
    move_name,
    plain_throw,
    position_name,
    roll_name,
    worth,
)
from dicebook.show import figures, tables
from dicebook.words import percent, plural

MAX_POSITIONS = 20_000  # on a box too big to compare the habits, for trying just one

Maxim = Callable[[Tiles, Roll], bool]  # whether a move obeys it, on a roll

COMBINATIONS = (
    ("highest tile",),
    ("own tile",),
    ("keep 1, 2, 3",),
    ("fewest tiles",),
    ("own tile", "keep 1, 2, 3"),
    ("keep 1, 2, 3", "highest tile"),
    ("fewest tiles", "highest tile"),
    ("fewest tiles", "keep 1, 2, 3"),
)
ADVICE = {
    "highest tile": "take the move with the highest tile",
    "own tile": "shut the tile equal to the total if you can",
    "keep 1, 2, 3": "keep as many of 1, 2 and 3 open as you can",
    "fewest tiles": "shut as few tiles as you can",
    "front tiles": "prefer front tiles to back ones",
    "big, or lowest": "shut a tile too big for one die if you can, or else the lowest",
}


def definitions(rules: Rules) -> str:
    """A Markdown list of the habits that are tried on this box."""
    tried = {name for names in worth_trying(rules) for name in names}
    meanings = {name: meaning for name, meaning in ADVICE.items() if name in tried}
    meanings["highest tile"] += "; if several have it, compare their next highest"
    return "\n".join(f"- **{name.capitalize()}:** {meaning}." for name, meaning in meanings.items())


def worth_trying(rules: Rules) -> list[tuple[str, ...]]:
    """The combinations of habits that mean something on this box, the likeliest first."""
    front = ("front tiles",) if rules.behind else ()
    if rules.each_die_counts:
        # Every move shuts one tile, so none shuts fewer than another.
        others = [names for names in COMBINATIONS if "fewest tiles" not in names]
        return [("big, or lowest", *front), *others]
    return list(dict.fromkeys([("fewest tiles", *front, "highest tile"), *COMBINATIONS]))


def evaluate(solution: Solution) -> dict[tuple[str, ...], Fraction]:
    """The exact value of each combination of habits, best first."""
    box, rules = solution.box, solution.rules
    values = {names: policies.habit_value(box, *names) for names in worth_trying(rules)}
    best_first = sorted(values, key=lambda names: values[names], reverse=rules.plays_to_win)
    return {names: values[names] for names in best_first}


def against_best(solution: Solution, value: Fraction) -> str:
    """How close a value comes to the optimum, to follow a subject."""
    if value == solution.value:
        return "does as well as best play"
    if solution.rules.plays_to_win:
        return f"keeps {percent(value / solution.value)} of best play's wins"
    return f"adds {cost(solution.rules, value - solution.value).replace(' on ', ' to ')}"


def in_words(names: Sequence[str]) -> str:
    first, *tie_breaks = (ADVICE[name] for name in names)
    return f"{first}; of those moves, {', and then '.join(tie_breaks)}" if tie_breaks else first


def habits_chart(solution: Solution, habits: dict[tuple[str, ...], Fraction]) -> None:
    box, rules = solution.box, solution.rules
    named = {", then\n".join(names).capitalize(): value for names, value in habits.items()}
    values = {
        "Best play": solution.value,
        **named,
        "Random": policies.habit_value(box),
        "Worst play": policies.worst_value(box),
    }
    best, *_ = habits.values()
    finding = f"The best of these habits {against_best(solution, best)}"
    detail = "; ".join(
        f"{' '.join(name.split())}: {worth(rules, value)}" for name, value in values.items()
    )
    height = 1.0 + 0.21 * max(map(len, habits)) * len(values)  # a line for each part of a habit
    with figures.chart("habits", "Habits, evaluated exactly", finding, f"{detail}.", height) as ax:
        colours = [svg.SECOND if name in named else svg.EXACT for name in values]
        drawn = ax.barh(list(values), [float(value) for value in values.values()], color=colours)
        ax.bar_label(
            drawn, [worth(rules, value) for value in values.values()], padding=3, fontsize=11
        )
        ax.invert_yaxis()
        ax.margins(x=0.3, y=0.01)
        ax.tick_params(axis="y", labelsize=11)
        ax.locator_params(axis="x", nbins=4)
        ax.set_xlabel(measure(rules).capitalize())
        ax.set_ylabel("Way of playing", visible=False)  # for the chart's CSV
        if rules.plays_to_win:
            figures.percent_axis(ax.xaxis)
        elif max(values.values()) > 1_000:
            figures.whole_axis(ax.xaxis, 2)


def own_tile_test(solution: Solution, decisions: Sequence[Decision]) -> str:
    """Whether "always take the roll's own tile" holds."""
    return _verdict(solution, decisions, _is_own)


def _is_own(shut: Tiles, roll: Roll) -> bool:
    return policies.is_own_tile(shut, total_of(roll))


def one_two_three_test(solution: Solution, decisions: Sequence[Decision]) -> str:
    """Whether "never shut 1, 2 and 3 together" holds wherever it can be obeyed."""
    return _verdict(solution, decisions, _spares_a_low_tile)


def _spares_a_low_tile(shut: Tiles, roll: Roll) -> bool:
    numbers = {abs(tile) for tile in shut}  # a back tile is negative
    return not {1, 2, 3} <= numbers


def _bears_on(solution: Solution, decisions: Sequence[Decision], obeys: Maxim) -> list[Decision]:
    """The choices that can arise in which a maxim can be obeyed or not."""
    return [
        (tiles, roll, moves)
        for tiles, roll, moves in arising(solution, decisions)
        if {obeys(move.shut, roll) for move in moves} == {True, False}
    ]


def _verdict(solution: Solution, decisions: Sequence[Decision], obeys: Maxim) -> str:
    cases = _bears_on(solution, decisions, obeys)
    if not cases:
        return "**It never arises** as a choice under these rules."
    costs_of_obeying = [
        {move.cost for move in moves if obeys(move.shut, roll)} for _, roll, moves in cases
    ]
    losses = [min(costs) for costs in costs_of_obeying]
    unequal = any(len(costs) > 1 for costs in costs_of_obeying)
    aside = " Where several moves obey it, we take the best." if unequal else ""
    count = f"{plural(len(cases), 'choice')} that can arise"
    if not any(losses):
        return f"**True.** It bears on {count}, and obeying it costs nothing in any of them.{aside}"
    tiles, roll, moves = cases[losses.index(max(losses))]
    failures = sum(loss > 0 for loss in losses)
    return (
        f"**False.** It bears on {count}, and is wrong in {failures:,}.{aside} No case is worse "
        f"than this one: you have {position_name(tiles)} open, and roll {roll_name(roll)}. The "
        f"best move is {best_names(moves)}, and obeying the maxim costs "
        f"{cost(solution.rules, max(losses))}."
    )


def card_tables(solution: Solution, lines: card.Card) -> None:
    """The card, and its costliest mistakes."""
    box, rules = solution.box, solution.rules
    rows = [
        {
            "Roll": roll_name(roll),
            "Shut the first of these that you can": ", ".join(
                move_name(box.tiles(move)) for move in line
            ),
        }
        for roll, line in lines.items()
    ]
    tables.table(rows, "card", "The strategy card")
    if mistakes := policies.mistakes(solution, policies.by_card(box, lines)):
        rows = [
            {
                "Open": position_name(mistake.open),
                "Roll": roll_name(mistake.roll),
                "Card": f"{move_name(mistake.played.shut)} ({worth(rules, mistake.played.value)})",
                "Best": f"{best_names(solution.ranked(mistake.open, mistake.roll), 3)} "
                f"({worth(rules, mistake.best.value)})",
                "Arises in": percent(mistake.loss / mistake.played.cost),
            }
            for mistake in mistakes[:5]
        ]
        caption = (
            f"Where the card goes wrong: the {len(rows)} of its {len(mistakes):,} mistakes that "
            f"cost most in the long run, with the {measure(rules)} after each move"
        )
        tables.table(rows, "card-mistakes", caption)


def advice(
    solution: Solution, decisions: Sequence[Decision], habits: dict[tuple[str, ...], Fraction]
) -> list[str]:
    """The roll's own tile, the best habit, and whether that beats guessing."""
    rules, box = solution.rules, solution.box
    lines = []
    if cases := _bears_on(solution, decisions, _is_own):
        lines.append(_own_tile_advice(rules, cases))
    names, value = next(iter(habits.items()))
    guess = policies.habit_value(box)
    guessing = f"random moves give a {measure(rules)} of {worth(rules, guess)}"
    if abs(value - solution.value) >= abs(guess - solution.value):
        return [*lines, f"None of the habits that we tried beats guessing: {guessing}."]
    lines.append(
        f"Of the habits that we tried, none beats this one: {_in_full(solution, names)} "
        f"Your {measure(rules)} is then {worth(rules, value)}."
    )
    if worth(rules, guess) == worth(rules, value):
        return [*lines, "Random moves do only slightly worse."]
    return [*lines, f"Don't guess: {guessing}."]


def _own_tile_advice(rules: Rules, cases: Sequence[Decision]) -> str:
    right = sum(
        any(_is_own(move.shut, roll) and not move.cost for move in moves)
        for _, roll, moves in cases
    )
    if not right:
        return "When there is a choice, the tile equal to the total is never the best move."
    if right < len(cases):
        return (
            f"Think before you shut a tile equal to the total: such a move is best in {right:,} "
            f"of the {plural(len(cases), 'choice')} in which you could also do something else."
        )
    if rules.behind:
        return "Shut a tile equal to the total if you can. No move without one is ever better."
    return "If the tile equal to the total is open, shut it. No other move is ever better."


def _in_full(solution: Solution, names: Sequence[str]) -> str:
    """A habit with all that its value assumes: what settles a tie, and which dice are thrown."""
    box, sentences = solution.box, [f"{in_words(names)}."]
    played = policies.follow(box, policies.by_habits(box, *names)).played
    moves_made = Counter((position, roll) for position, roll, _ in played)
    if any(count > 1 for count in moves_made.values()):
        sentences.append("Where that does not settle it, pick at random.")
    return " ".join([*sentences, dice_rule(solution)]).strip()


def dice_rule(solution: Solution) -> str:
    """Which dice a habit throws, if that choice can ever arise."""
    box = solution.box
    in_play = (position for position in box.reachable if not box.won(position))
    arises = any(len(box.throws(position)) > 1 for position in in_play)
    return plain_throw(solution.rules) if arises else ""


def one_line(solution: Solution) -> str:
    """The habit that usually does best on such a box, and what it is worth on this one."""
    names = worth_trying(solution.rules)[0]
    value = policies.habit_value(solution.box, *names)
    advice = f"**A rule to remember:** {_in_full(solution, names)}"
    return f"{advice} That {against_best(solution, value)}."
