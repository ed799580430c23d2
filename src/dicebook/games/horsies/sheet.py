"""The questions about a horse race, with or without its scratches and betting."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd

from dicebook.dice import faces
from dicebook.games.horsies.play import horse_for
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import (
    extremes,
    if_it_runs,
    mean_time,
    named,
    never_rolled,
    result_name,
    runners,
    scratches_vary,
)
from dicebook.games.lessons import Question, blank, given
from dicebook.games.worksheets import grid, share
from dicebook.words import (
    chance,
    dice_in_words,
    listing,
    mean,
    percent,
    plural,
    upper_first,
)

SMALL_BOARD = 100  # spaces, on a board that pupils might draw for themselves
COUNTABLE = 6  # ways that a pupil can be asked to find without a grid


def counting(rules: Rules) -> Question:
    """The ways to roll the commonest runner; or one that can be counted, if there is no grid."""
    ways, rolls = field(rules), sum(rules.ways.values())
    commonest, rarest = extremes(ways)
    if tables := grid(faces(rules.dice), lambda *roll: horse_for(rules, list(roll))):
        which = "Of the horses that run, which" if rules.scratched else "Which horse"
        return Question(
            f"{which} is rolled most often, and with what chance?",
            working=f"The commonest: {blank(named(commonest))}. {share(ways[commonest[0]], rolls)}",
            method=f"Fill in the grid with the {result_name(rules)} for each roll, and count.",
            tables=tables,
            lines=1,
        )
    few = [horse for horse in ways if ways[horse] <= COUNTABLE]
    horse = max(few, key=ways.__getitem__) if few else rarest[0]
    most = f"No runner has more ways than {named(commonest)}, with {ways[commonest[0]]:,}."
    return Question(
        f"There are {rolls:,} equally likely ways to roll {dice_in_words(rules.dice)}. "
        f"What is the chance that a roll moves horse {horse}?",
        most * (horse not in commonest),
        share(ways[horse], rolls),
        "List the rolls that do.",
    )


def field(rules: Rules) -> dict[int, int]:
    """The ways to roll each horse that may run."""
    return {horse: ways for horse, ways in rules.ways.items() if horse not in rules.scratched}


def lanes_differ(rules: Rules) -> bool:
    return len({rules.lane[horse] for horse in field(rules)}) > 1


def ways_differ(rules: Rules) -> bool:
    return len(set(field(rules).values())) > 1


def reasons(solution: Solution) -> Iterator[Question]:
    rules = solution.rules
    if idle := never_rolled(rules):
        dice = dice_in_words(rules.dice)
        working = (
            f"{blank(upper_first(named(idle)))}: no roll of {dice} has that {result_name(rules)}."
        )
        yield Question("Which horses can never move? Why?", working=working, lines=1)
    if len(field(rules)) == 1:
        return
    if scratches_vary(rules):
        yield _given_that_it_runs(solution)
    elif rules.scratched:
        yield _next_move(rules)
    if lanes_differ(rules):
        yield _mean_rolls(solution)
    elif not ways_differ(rules):
        yield _symmetry(solution)
    elif not scratches_vary(rules):
        yield _small_edge(solution)


def further(solution: Solution) -> Iterator[Question]:
    rules = solution.rules
    if len(field(rules)) > 1 and ways_differ(rules):
        yield _head_to_head(rules)
    if ways_differ(rules) and not (lanes_differ(rules) or scratches_vary(rules)):
        yield _fairer_lanes(solution)
    else:
        yield Question(
            "Suppose that one lane is a space shorter. Does that help its horse more on a long "
            "track, or on a short one? Why?",
            "On a short one, where a space is a bigger part of the race. Luck has more room to "
            "cover one space when there are many.",
            lines=3,
        )


def _contrast(rules: Rules) -> tuple[int, int]:
    """Two runners that are as unlike as can be: a rare one, and a common one."""
    ways = field(rules)
    common = max(ways, key=lambda horse: (ways[horse], rules.lane[horse]))
    others = [horse for horse in ways if horse != common]
    others = [horse for horse in others if rules.lane[horse] != rules.lane[common]] or others
    return min(others, key=lambda horse: (ways[horse], rules.lane[horse])), common


def _next_move(rules: Rules) -> Question:
    ways = field(rules)
    horse = min(ways, key=ways.__getitem__)
    return Question(
        f"A roll of a scratched horse moves nobody. What is the chance that horse {horse} "
        "is the next to move?",
        working=share(ways[horse], sum(ways.values())),
        method="Count only the rolls that move a horse.",
    )


def _head_to_head(rules: Rules) -> Question:
    (rare, common), ways = _contrast(rules), field(rules)
    p = Fraction(ways[common], ways[common] + ways[rare])
    return Question(
        f"Horses {rare} and {common} race alone. Find horse {common}'s chance if each lane has one "
        "space, and then if each has two. What does a longer lane do?",
        f"Count only the rolls that move one of them: {ways[common]} ÷ ({ways[common]} + "
        f"{ways[rare]}) = {chance(p)}. With two spaces, it wins with two moves running, or by "
        f"losing one of the first two and taking the third: {p} × {p} + 2 × {p} × {1 - p} × {p} = "
        f"{chance(p * p * (3 - 2 * p))}. A longer lane leaves less to luck.",
        lines=3,
    )


def _mean_rolls(solution: Solution) -> Question:
    rules, wins = solution.rules, if_it_runs(solution)
    rare, common = pair = _contrast(rules)
    rolls = sum(rules.ways.values())
    sums = "\n".join(
        f"Horse {h}: {blank(rules.lane[h])} × {given(rolls)} ÷ "
        f"{blank(rules.ways[h])} = {blank(mean(mean_time(rules, h)))}."
        for h in pair
    )
    when = " of the races that it runs" if scratches_vary(rules) else ""
    return Question(
        f"Running alone, how many rolls would horse {rare} need on average? And horse {common}? "
        "Do those averages tell you their chances?",
        "No: a race goes to the quickest on the day, and a short lane needs only a few lucky "
        f"rolls. Horse {rare} wins {percent(wins[rare])}{when}, and horse {common} wins "
        f"{percent(wins[common])}.",
        f"Work out: its spaces × all the ways to roll ÷ its own ways.\n{sums}\n"
        f"The averages do not tell us {blank()}.",
        "Hint: something that comes up 1 time in 4 takes 4 rolls, on average.",
    )


def _symmetry(solution: Solution) -> Question:
    horses = list(field(solution.rules))
    return Question(
        "Is the race fair? Give a reason that does not depend on your results.",
        f"Yes. The {len(horses)} horses are rolled equally often and have equal lanes, so swapping "
        f"their numbers changes nothing. Each wins {chance(solution.win[horses[0]])}.",
        f"It is {blank()}, because every horse has the same {blank()} and the same {blank()}.",
    )


def _small_edge(solution: Solution) -> Question:
    """With equal lanes: the chance of a move is not the chance of winning."""
    rules, ways = solution.rules, field(solution.rules)
    horse, *tied = extremes(ways)[0]
    rival = max((h for h in ways if ways[h] < ways[horse]), key=ways.__getitem__)
    moves, win = Fraction(ways[horse], sum(ways.values())), solution.win[horse]
    reason = (
        f"Its share of the wins is {'more' if win > moves else 'less'}: {percent(win)}. In "
        f"{sum(rules.ways.values()):,} rolls it expects {plural(ways[horse], 'move')}, and horse "
        f"{rival} expects {ways[rival]:,}. Over {rules.lane[horse]} spaces that edge adds up, "
        "while the luck partly cancels."
    )
    if rules.lane[horse] == 1:
        reason = "Its share of the wins is the same: with lanes of one space, the first move wins."
    return Question(
        f"Take {'one of the runners' if tied else 'the runner'} rolled most often. In the long "
        "run, is its share of the wins more than its share of the moves, less, or the same? Why?",
        f"That is horse {horse}. {reason}",
        f"It gets {blank(percent(moves))} of the moves.\n"
        f"In our class it won {blank()} of the races. I think that is because {blank()}.",
        "Compare your count with the class's table.",
        lines=3,
    )


def _fairer_lanes(solution: Solution) -> Question:
    rules, key = solution.rules, "The horses that are rolled more often need longer lanes."
    unit = gcd(*rules.ways.values())
    lanes = {horse: rules.ways.get(horse, unit) // unit for horse in rules.lane}
    if sum(lanes.values()) <= SMALL_BOARD:
        win = runners(solution.varied(lanes=tuple(lanes.values())))
        key += (
            f" Lanes of {listing([str(lanes[horse]) for horse in win])}, in proportion to the ways,"
            f" give chances from {percent(min(win.values()))} to {percent(max(win.values()))}: a "
            "short lane needs only a little luck, so even that is not fair."
        )
    return Question(
        "How would you change the lanes to make the race fairer? Give your lengths.",
        key,
        lines=3,
    )


def _given_that_it_runs(solution: Solution) -> Question:
    rare, common = pair = _contrast(solution.rules)
    running = if_it_runs(solution)
    facts = (
        f"In the long run, horse {h} is scratched in {percent(solution.scratched[h])} of races. "
        f"It wins {percent(solution.win[h])} of them all, and {percent(solution.win[h])} ÷ "
        f"{percent(1 - solution.scratched[h])} ≈ {percent(running[h], 1)} of those "
        "that it runs."
        for h in pair
    )
    frames = (
        f"Horse {h} ran {blank()} races, and won {blank()}. Wins ÷ runs: {blank()}." for h in pair
    )
    return Question(
        f"Use the class's table to compare horses {rare} and {common}. How often is each "
        "scratched? How often does each win when it runs?",
        "\n".join([*facts, "A class's shares will be rough, since each horse has so few wins."]),
        "\n".join(frames),
        "A horse runs in every race where it is not scratched.",
    )
