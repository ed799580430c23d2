"""Why the race goes as it does, in pictures and words."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb

from matplotlib.axes import Axes

from dicebook import svg
from dicebook.chapters.horsies import race
from dicebook.errors import InputError
from dicebook.games.horsies import solve
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import extremes, mean_time, named, summary
from dicebook.show import figures, page
from dicebook.show.parts import plain
from dicebook.words import change, mean, percent, plural

LONGEST_EQUAL_LANE = 20  # in the plainest race, so that it is quick to solve
LINES = {2: (svg.EXACT, "-"), 7: (svg.GREY, "--")}
# An example for the two-horse race: the times at which each horse's clock ticks.
TICKS = {2: (1.9, 4.7), 3: (0.8, 3.1, 5.9)}


def stages(solution: Solution) -> dict[str, Solution]:
    """The plainest race, and then one more for each rule that the game adds to it, by title."""
    rules = solution.rules
    equal = min(LONGEST_EQUAL_LANE, max(rules.lane.values()))
    level = replace(rules, lanes=equal, scratches=0, scratched=())
    boards = {f"Every lane {equal} long and no scratches": solve(level)}
    if level.lane != rules.lane:
        with suppress(InputError):  # with every horse running, they may be past the solver's limit
            boards["The game's lanes and no scratches"] = solve(replace(level, lanes=rules.lanes))
    if count := rules.scratch_count:
        boards[f"The game's lanes and {plural(count, 'scratch', 'scratches')}"] = solution
    return boards


def rule_by_rule(boards: Mapping[str, Solution]) -> None:
    """Chart two or more stages, and follow the first one's favourite through them."""
    first, *_, last = boards.values()
    before, after = (extremes(board.win)[0] for board in (first, last))
    finding = f"The best chance {change(first.win[before[0]], last.win[after[0]])}"
    if set(before).isdisjoint(after):
        finding = f"The favourite changes from {named(before)} to {named(after)}"
    race.stacked(boards, "rule-by-rule", "What each rule does", finding)
    horse = before[0]
    story = [f"Start at the top. {summary(first)} Follow horse {horse} from chart to chart."]
    for (_, old), (title, new) in pairwise(boards.items()):
        story.append(f"With {title.lower()}, its chance {change(old.win[horse], new.win[horse])}.")
    page.say(" ".join(story))


def finishing(rules: Rules, horse: int, rolls: int) -> list[Fraction]:
    """The chance that a horse, running alone, finishes on roll 0, 1, 2, and so on up to `rolls`."""
    p, lane = Fraction(rules.ways[horse], sum(rules.ways.values())), rules.lane[horse]
    return [
        comb(n - 1, lane - 1) * p**lane * (1 - p) ** (n - lane) if n >= lane else Fraction()
        for n in range(rolls + 1)
    ]


def finishing_lines(
    ax: Axes, rules: Rules, rolls: int, horses: Sequence[int] = (2, 7)
) -> dict[int, list[float]]:
    """Draw the finishing times of two horses, and return each line's heights."""
    heights = {horse: [float(p) for p in finishing(rules, horse, rolls)] for horse in horses}
    for horse, (colour, style) in zip(horses, LINES.values(), strict=True):
        ax.plot(heights[horse], style, color=colour, label=f"Horse {horse}")
    ax.set(xlabel="The roll on which it would finish", ylabel="Chance")
    ax.set(xlim=(0, rolls), ylim=(0, None))
    figures.percent_axis(ax.yaxis)
    return heights


def erratic_chart(full_field: Solution, by: int) -> None:
    """When horses 2 and 7 would finish, beside when the race is over."""
    rules = full_field.rules
    mostly_over = _mostly_over(full_field)
    two, seven = (percent(sum(finishing(rules, horse, by), Fraction())) for horse in LINES)
    finding = "Horse 2 is slower on average, but more often very quick"
    detail = f"By roll {by}, horse 2 has finished with chance {two}, and horse 7 with {seven}."
    caption = "Finishing times, with lanes 2 to 7 long and every horse running"
    with figures.chart("finishing-times", caption, finding, detail, height=3.7) as ax:
        heights = finishing_lines(ax, rules, 120)
        top = 1.25 * max(heights[7])
        ax.set_ylim(0, top)
        ax.axvspan(0, mostly_over, color=svg.PALE)
        note = "9 races in\n10 end here"
        ax.text(mostly_over / 2, 0.98 * top, note, ha="center", va="top", size=10.5)
        for horse, roll in ((2, 78), (7, 50)):
            colour, _ = LINES[horse]
            words = f"Horse {horse}: mean {mean_time(rules, horse)}"
            ax.text(roll, heights[horse][roll] + 0.0008, words, color=colour)


def upset(solution: Solution, full_field: Solution) -> None:
    """If a horse that is slow but erratic beats the one that is rolled most, show how."""
    rules, win = full_field.rules, full_field.win
    erratic, steady = extremes(win)[0][0], extremes(rules.ways)[0][0]
    slow, fast = mean_time(rules, erratic), mean_time(rules, steady)
    wins_both = win[erratic] > win[steady] and solution.win[erratic] > solution.win[steady] > 0
    if not (wins_both and slow >= fast and rules.lane[erratic] < rules.lane[steady]):
        return
    by = _mostly_over(full_field)
    early = round(full_field.mean_moves)
    often, seldom = (sum(finishing(rules, horse, early), Fraction()) for horse in (erratic, steady))
    if often <= seldom:
        return
    plain.heading(f"How horse {erratic} beats horse {steady}", 3)
    page.say(f"""
        Imagine each horse running alone. On average, horse {steady} takes {mean(fast)} rolls to
        finish, and horse {erratic} takes {"just as many" if slow == fast else mean(slow)}. But
        horse {steady} needs {rules.lane[steady]} moves, and horse {erratic} needs only
        {rules.lane[erratic]}. The longer the lane, the more good and bad luck even out. So horse
        {steady} is the steadier, and horse {erratic} is the more **erratic**.
    """)
    finding = f"Horse {erratic} is no faster on average, but more often very quick"
    caption = "Finishing times, with the game's lanes and every horse running"
    with figures.chart("upset", caption, finding, height=3.7) as ax:
        finishing_lines(ax, rules, 3 * by, (erratic, steady))
        ax.axvspan(0, by, color=svg.PALE)
        figures.key(ax)
    page.say(f"""
        With every horse running, at least 9 races in 10 end in the shaded strip. The prize goes to
        the quickest horse, so a race lasts about {plural(early, "roll")} on average. By then horse
        {erratic} would have finished {percent(often)} of the time, and horse {steady} only
        {percent(seldom)}.
    """)


def _mostly_over(race: Solution) -> int:
    """The move by which 9 races in 10 have ended."""
    over_by = enumerate(accumulate(race.lengths))
    return next(move for move, chance in over_by if chance >= Fraction(9, 10))


def clocks_chart() -> None:
    """Two clocks, and the order of moves that they make between them."""
    finding = "Put the two clocks together, and their ticks are the moves"
    detail = "The ticks come in the order 3, 2, 3, 2, 3. Horse 2's second tick wins the race."
    caption = "An example of the clocks, in the two-horse race"
    times = [{"Horse": horse, "Tick": time} for horse, ticks in TICKS.items() for time in ticks]
    with figures.chart("clocks", caption, finding, detail, height=2.9, numbers=times) as ax:
        both = len(TICKS)  # the row under the horses' own
        for row, (horse, ticks) in enumerate(TICKS.items()):
            colour, marker = (svg.EXACT, "o") if horse == 2 else (svg.GREY, "s")
            for time in ticks:
                ax.plot([time, time], [row, both], ":", color=colour, linewidth=1)
                ax.plot([time, time], [row, both], marker, color=colour, markersize=17)
                for y in (row, both):
                    ax.text(time, y, horse, color=svg.PAPER, ha="center", va="center_baseline")
        ax.text(TICKS[2][-1] + 0.25, -0.12, "2 ticks: wins", color=svg.EXACT, size=11)
        ax.text(TICKS[3][-1] + 0.25, 0.88, "too late", color=svg.GREY, size=11)
        ax.set_yticks(range(3), ["Horse 2,\nrate 1/3", "Horse 3,\nrate 2/3", "Both"])
        ax.set(xlabel="Time", xlim=(0, 7.4), ylim=(2.5, -0.6))
        ax.grid(axis="y", color=svg.SECOND)
