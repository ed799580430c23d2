"""Other goals, other house rules and a second player."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from dicebook import svg
from dicebook.chapters.shut_the_box import policies
from dicebook.chapters.shut_the_box.seats import Duel
from dicebook.chapters.shut_the_box.strategy import arising
from dicebook.dice import sides_of
from dicebook.games.shut_the_box import solve
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Goal, OneDie, Rules, measure
from dicebook.games.shut_the_box.solution import Solution
from dicebook.games.shut_the_box.wording import best_names, position_name, roll_name, worth
from dicebook.show import figures, tables
from dicebook.words import at_most, decimal, listing, percent, plural

MAX_ROLL = 24  # in the table of house rules, which solves many 12-tile boxes
MAX_DUEL = 400_000  # scores to beat × positions

TIES = "Of tied moves, the one with the highest tile is played"
AIMS: dict[Goal, str] = {
    "win": "a win",
    "sum": "a low sum",
    "count": "a low count of tiles",
    "digits": "a low score in digits",
}
HOUSE_RULES: dict[str, tuple[OneDie, int | None]] = {  # `one_die` and `max_tiles`
    "Always roll all the dice": ("never", None),
    "Must roll one on a low total": ("low-total", None),
    "May roll one on a low total": ("low-total-optional", None),
    "May roll one once high tiles are shut": ("high-shut", None),
    "Must roll one once high tiles are shut": ("high-shut-forced", None),
    "All the dice, but two tiles a move": ("never", 2),
}


def score_chart(solution: Solution) -> None:
    box = solution.box
    scores: dict[int, Fraction] = defaultdict(Fraction)
    for end, chance in policies.follow(box, policies.best(solution)).ended.items():
        scores[box.score(end, "sum")] += chance
    mean = sum(score * chance for score, chance in scores.items())
    twice = ", counting front tiles twice" if box.rules.behind else ""
    finding = f"Playing for {AIMS[box.rules.goal]}, the mean sum is {decimal(mean)}{twice}"
    caption = "The sum that best play leaves open, if a tie goes to the highest tile"
    with figures.chart("scores", caption, finding, height=3.3) as ax:
        figures.bars(ax, {score: scores.get(score, 0) for score in range(max(scores) + 1)})
        ax.set(xlabel="Sum of open tiles (a win is 0)", ylabel="Chance")


def two_goals(rules: Rules, scored: Goal = "sum") -> str:
    """Show playing to win beside playing for a low score, and say where they part."""
    winner, scorer = (solve(replace(rules, goal=goal)) for goal in ("win", scored))
    rows = [
        {
            "Playing for": AIMS[solution.rules.goal].capitalize(),
            "Wins": percent(solution.win),
            "Mean score": decimal(policies.value(solution.box, policies.best(solution), scored)),
        }
        for solution in (winner, scorer)
    ]
    tables.table(rows, "two-goals", f"Two goals, each played as well as it can be. {TIES}")
    if not winner.win:
        return "No play can win here, so there is only the score to play for."
    return _where_goals_part(winner, scorer)


def _where_goals_part(winner: Solution, scorer: Solution) -> str:
    """How often no move is best for both goals, and the choice at which that costs most wins."""
    choices, losses = 0, {}
    for tiles, roll, moves in arising(winner, winner.decisions()):
        if len(moves) > 1:
            choices += 1
            best_for_score = {move.shut for move in scorer.ranked(tiles, roll) if move.best}
            loss = min(move.cost for move in moves if move.shut in best_for_score)
            if loss:
                losses[tiles, roll] = loss
    if not losses:
        return "Here, whenever there is a choice of tiles, some move is best for both goals."
    (tiles, roll), worst = max(losses.items(), key=lambda choice: choice[1])
    to_win, for_score = winner.ranked(tiles, roll), scorer.ranked(tiles, roll)
    return (
        f"The goals call for different moves in {len(losses):,} of the {plural(choices, 'choice')} "
        "that can arise. Here is a choice where playing for the score costs most. You have "
        f"{position_name(tiles)} open, and roll {roll_name(roll)}. "
        f"To win, shut {best_names(to_win)}, which gives you a chance of "
        f"{percent(to_win[0].win)}. For {AIMS[scorer.rules.goal]}, shut {best_names(for_score)}, "
        f"and your chance of winning is then at most {at_most(to_win[0].win - worst)}."
    )


def house_fits(rules: Rules) -> bool:
    """With one die, most of the house rules would change nothing."""
    return len(sides_of(rules.dice)) > 1 and rules.top_roll <= MAX_ROLL


def house_table(rules: Rules) -> dict[tuple[str, int], Fraction]:
    """Show and return the optimum for each house rule and size of box."""
    sizes = [9] if rules.behind else [9, 10, 12]  # two rows of more would take minutes
    if isinstance(rules.tiles, int) and rules.tiles < sizes[-1]:
        sizes = sorted({*sizes, rules.tiles})
    house = {
        name: (one_die, most)
        for name, (one_die, most) in HOUSE_RULES.items()
        if most is None or not rules.each_die_counts
    }
    values = {
        (name, tiles): solve(replace(rules, tiles=tiles, one_die=one_die, max_tiles=most)).value
        for name, (one_die, most) in house.items()
        for tiles in sizes
    }
    cells = [[worth(rules, values[name, tiles]) for tiles in sizes] for name in house]
    caption = f"The {measure(rules)} under each house rule, with best play for {AIMS[rules.goal]}"
    tables.grid(
        cells, "Rule", list(house), [plural(n, "tile") for n in sizes], "house-rules", caption
    )
    return values


def kindest(rules: Rules, house: dict[tuple[str, int], Fraction]) -> str:
    """Which of the house rules is best for the player, on their box or else with nine tiles."""
    size = next((tiles for _, tiles in house if tiles == rules.tiles), 9)
    column = {name: value for (name, tiles), value in house.items() if tiles == size}
    best = max(column.values()) if rules.plays_to_win else min(column.values())
    others = [worth(rules, value) for value in column.values() if value != best]
    if not others:
        return f"With {plural(size, 'tile')}, none of these rules is kinder than another."
    names = listing((f"“{name.lower()}”" for name in column if column[name] == best), "or")
    margin = ", though by too little for the table to show" if worth(rules, best) in others else ""
    return f"With {plural(size, 'tile')}, it is kindest to the player to choose {names}{margin}."


def duel_fits(box: Box) -> bool:
    scores = {box.score(position, "sum") for position in box.positions}
    return len(scores) * len(box.positions) <= MAX_DUEL


def duel_chart(duel: Duel) -> None:
    shares = duel.second_against
    target = min(score for score, share in shares.items() if share >= Fraction(1, 2))
    finding = f"The second player's share is at least half against a sum of {target} or more"
    caption = "The second player's share, against each sum that the first may leave"
    with figures.chart("duel", caption, finding, height=3.3) as ax:
        ax.plot(list(shares), [float(share) for share in shares.values()], ".", color=svg.EXACT)
        figures.level(ax, 0.5)
        ax.set(xlabel="The first player's sum", ylabel="Second player's share", ylim=(0, 1.03))
        ax.grid(axis="y")
        figures.whole_axis(ax.xaxis)
        figures.percent_axis(ax.yaxis)
