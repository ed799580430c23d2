"""The handouts for a horse race, with or without its scratches and betting."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd

from dicebook.dice import faces
from dicebook.games.described import Described
from dicebook.games.horsies.board import board
from dicebook.games.horsies.play import horse_for
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import (
    answer,
    extremes,
    if_it_runs,
    mean_time,
    named,
    never_rolled,
    result_name,
    runners,
    scratches_vary,
)
from dicebook.games.worksheets import Question, Record, Sheet, games_in_time, pooling
from dicebook.words import (
    chance,
    dice_in_words,
    listing,
    mean,
    percent,
    plural,
    upper_first,
)

MOST_RACES = 10
SMALL_BOARD = 100  # spaces, on a board that pupils might draw for themselves
MOST_SIDES = 12  # in a grid of rolls
COUNTABLE = 6  # ways that a pupil can be asked to find without a grid


def sheet(game: Described, _: object) -> Sheet:
    solution, rules, rolls = Solution.of(game), game.rules, dice_grid(game.rules)
    predict = [
        _fill_the_grid(rules) if rolls else _count_the_ways(rules),
        Question(
            "Which horse will win most often? How many races in 100 will it win? Say why.",
            f"Accept any reasoned guess. {answer(solution)}",
        ),
    ]
    record = Record(games_in_time(solution.mean_rolls, MOST_RACES), ("Winner",))
    if scratches_vary(rules):
        pooled = ("Our wins", "Class wins", "Class scratches", "Wins ÷ races run")
        # Fewer races, since a list of scratches needs a wide box.
        record = Record(min(record.games, MOST_RACES // 2), ("Scratched", "Winner"), pooled)
    boards = [
        board(rules, length=length, height=50, places_beside=beside)
        for length in range(300, 1300, 50)
        for beside in (False, True)
    ]
    explain = [pooling(solution.chances()), *_reasons(solution)]
    return Sheet(boards, record, predict, explain, rolls)


def field(rules: Rules) -> dict[int, int]:
    """The ways to roll each horse that may run."""
    return {horse: ways for horse, ways in rules.ways.items() if horse not in rules.scratched}


def lanes_differ(rules: Rules) -> bool:
    return len({rules.lane[horse] for horse in field(rules)}) > 1


def ways_differ(rules: Rules) -> bool:
    return len(set(field(rules).values())) > 1


def dice_grid(rules: Rules) -> tuple[tuple[str, ...], ...]:
    """The horse for each roll of two small dice, under headings; nothing, for other dice."""
    dice = faces(rules.dice)
    if len(dice) != 2 or max(map(len, dice)) > MOST_SIDES:
        return ()
    down, across = dice
    rows = [(a, *(horse_for(rules, [a, b]) for b in across)) for a in down]
    return tuple(tuple(map(str, row)) for row in [("", *across), *rows])


def _fill_the_grid(rules: Rules) -> Question:
    which = "Of the horses that run, which" if rules.scratched else "Which horse"
    return Question(
        f"Fill in the grid with the {result_name(rules)} for each roll of the two dice. "
        f"{which} is rolled most often, and with what chance?",
        _rolled(rules, extremes(field(rules))[0]),
    )


def _count_the_ways(rules: Rules) -> Question:
    ways, rolls = field(rules), sum(rules.ways.values())
    few = [horse for horse in ways if ways[horse] <= COUNTABLE]
    commonest, rarest = extremes(ways)
    horse = max(few, key=ways.__getitem__) if few else rarest[0]
    key = _rolled(rules, [horse])
    if horse not in commonest:
        key += f" Compare the most that any runner has. {_rolled(rules, commonest)}"
    return Question(
        f"There are {rolls:,} equally likely ways to roll {dice_in_words(rules.dice)}. "
        f"How many of them move horse {horse}? What is its chance on one roll?",
        key,
    )


def _rolled(rules: Rules, horses: list[int]) -> str:
    ways, rolls = rules.ways[horses[0]], sum(rules.ways.values())
    each = " each" if len(horses) > 1 else ""
    return (
        f"{upper_first(named(horses))}: {plural(ways, 'way')}{each} out of {rolls:,}, "
        f"or {chance(Fraction(ways, rolls))}."
    )


def _reasons(solution: Solution) -> Iterator[Question]:
    rules = solution.rules
    if idle := never_rolled(rules):
        yield Question(
            "Which horses can never move? Why?",
            f"{upper_first(named(idle))}: no roll of {dice_in_words(rules.dice)} has that "
            f"{result_name(rules)}.",
            f"account for {named(idle)}",
        )
    if rules.scratched:
        yield _next_move(rules)
    if len(field(rules)) == 1:
        return
    if lanes_differ(rules):
        yield _mean_rolls(solution)
    elif not ways_differ(rules):
        yield _symmetry(solution)
    elif not scratches_vary(rules):
        yield _small_edge(solution)
        yield _fairer_lanes(solution)
    if scratches_vary(rules):
        yield _given_that_it_runs(solution)


def _contrast(rules: Rules) -> tuple[int, int]:
    """Two runners that are as unlike as can be: a rare one, and a common one."""
    ways = field(rules)
    common = max(ways, key=lambda horse: (ways[horse], rules.lane[horse]))
    others = [horse for horse in ways if horse != common]
    others = [horse for horse in others if rules.lane[horse] != rules.lane[common]] or others
    return min(others, key=lambda horse: (ways[horse], rules.lane[horse])), common


def _next_move(rules: Rules) -> Question:
    ways = field(rules)
    horse, live = max(ways, key=ways.__getitem__), sum(ways.values())
    return Question(
        f"A roll of a scratched horse moves nobody. What is the chance that horse {horse} "
        "is the next to move?",
        f"Of the {sum(rules.ways.values()):,} rolls, count only the {live:,} that move a horse: "
        f"{ways[horse]} ÷ {live} = {chance(Fraction(ways[horse], live))}.",
        "count only the rolls that move a horse",
    )


def _mean_rolls(solution: Solution) -> Question:
    rules, wins = solution.rules, if_it_runs(solution)
    rare, common = pair = _contrast(rules)
    rolls = sum(rules.ways.values())
    sums = " ".join(
        f"Horse {h}: {rules.lane[h]} × {rolls} ÷ {rules.ways[h]} = {mean(mean_time(rules, h))}."
        for h in pair
    )
    when = " of the races that it runs" if scratches_vary(rules) else ""
    return Question(
        f"Running alone, how many rolls would horse {rare} need on average? And horse {common}? "
        "Do those averages tell you their chances?",
        f"{sums} No: a race goes to the quickest on the day, so how much each time varies matters "
        f"too. Horse {rare} wins {percent(wins[rare])}{when}, and horse {common} wins "
        f"{percent(wins[common])}.",
        "find two horses' average times, and ask what an average leaves out",
    )


def _symmetry(solution: Solution) -> Question:
    horses = list(field(solution.rules))
    return Question(
        "Is the race fair? Give a reason that does not depend on your results.",
        f"Yes. The {len(horses)} horses are rolled equally often and have equal lanes, so swapping "
        f"their numbers changes nothing. Each wins {chance(solution.win[horses[0]])}.",
        "argue from symmetry, and set that against the uneven tally",
    )


def _small_edge(solution: Solution) -> Question:
    """With equal lanes: the chance of a move is not the chance of winning."""
    rules, ways = solution.rules, field(solution.rules)
    horse, *tied = extremes(ways)[0]
    rival = max((h for h in ways if ways[h] < ways[horse]), key=ways.__getitem__)
    share, win = Fraction(ways[horse], sum(ways.values())), solution.win[horse]
    reason = (
        f"Its share of the wins is {'more' if win > share else 'less'}: {percent(win)}. In "
        f"{sum(rules.ways.values()):,} rolls it expects {plural(ways[horse], 'move')}, and horse "
        f"{rival} expects {ways[rival]:,}. Over {rules.lane[horse]} spaces that edge adds up, "
        "while the luck partly cancels."
    )
    if rules.lane[horse] == 1:
        reason = "Its share of the wins is the same: with lanes of one space, the first move wins."
    return Question(
        f"Take {'one of the runners' if tied else 'the runner'} rolled most often. In the long "
        "run, is its share of the wins more than its share of the moves, less, or the same? Why?",
        f"Horse {horse} gets {chance(share)} of the moves. {reason}",
        "set the favourite's share of the wins against its share of the moves",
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
        "let pupils redesign the lanes",
    )


def _given_that_it_runs(solution: Solution) -> Question:
    rare, common = pair = _contrast(solution.rules)
    running = if_it_runs(solution)
    facts = (
        f"Horse {h} is scratched in {percent(solution.scratched[h])} of races, and wins "
        f"{percent(running[h])} of those that it runs."
        for h in pair
    )
    return Question(
        f"Compare horses {rare} and {common}: how often is each scratched, and how often does "
        "each win when it runs?",
        " ".join(facts),
        "compare “out of all races” with “out of the races that it ran”",
    )
