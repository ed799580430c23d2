"""The figures and tables of "The classroom horse race"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from dicebook import svg
from dicebook.games.horsies import solve
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import extremes, named, runners
from dicebook.show import figures, tables
from dicebook.words import percent, plural

TRACKS = (1, 2, 3, 5, 10, 15, 20, 30, 40, 50)


def replies(chance: Fraction) -> dict[str, str]:
    """For each guess at whether horse 7 wins 1 race in 6, what to say, given its true chance."""
    if chance == Fraction(1, 6):
        why = "but only because one roll ends this race."
        wrong = f"It is exactly 1 in 6, {why}"
        return {"No, less often": wrong, "Yes": f"Right, {why}", "No, more often": wrong}
    return {
        "No, less often": "In fact it wins more often than that.",
        "Yes": "That is the natural guess, but it wins more often than that.",
        "No, more often": "Right. It wins a bigger share of the races than of the rolls.",
    }


def by_track(rules: Rules, track: int) -> dict[int, Solution]:
    """The same race on some lengths of track, and on this one."""
    return {length: solve(replace(rules, lanes=length)) for length in sorted({*TRACKS, track})}


def track_chart(races: Mapping[int, Solution], track: int) -> None:
    longest = max(races)
    finding = (
        f"Horse 7's chance grows from {percent(races[1].win[7], 0)} on one square to "
        f"{percent(races[longest].win[7], 0)} on {longest}"
    )
    lines = {
        7: ("7", svg.EXACT, "o-"),
        6: ("6, or 8", svg.GREY, "s--"),
        5: ("5, or 9", svg.INK, "^:"),
    }
    with figures.chart("track", "The chances on tracks of each length", finding) as ax:
        ax.axvline(track, color=svg.SECOND, linewidth=6, zorder=0)
        ax.annotate(
            "This track",
            xy=(track, 0.97),
            xycoords=("data", "axes fraction"),
            xytext=(6, 0),
            textcoords="offset points",
            va="top",
            fontsize=11,
        )
        for horse, (name, colour, style) in lines.items():
            chances = [float(race.win[horse]) for race in races.values()]
            label, look = f"Horse {name}", {"markersize": 4, "clip_on": False}
            ax.plot(list(races), chances, style, color=colour, label=label, **look)
            ax.text(1.03 * longest, chances[-1], label, color=colour, va="bottom")
        ax.set(xlabel="Squares in each lane", ylabel="Chance of winning")
        ax.set(xlim=(0, 1.4 * longest), ylim=(0, 1), xticks=range(0, longest + 1, 10))
        figures.percent_axis(ax.yaxis)
    rows = [
        {"Squares": length} | {f"Horse {horse}": percent(race.win[horse]) for horse in (7, 6, 5, 4)}
        for length, race in races.items()
    ]
    tables.table(rows, "track", "The chances on tracks of each length, in figures", folded=True)


def in_proportion(rules: Rules) -> Solution:
    """The race with the shortest lanes that are in proportion to the ways."""
    unit = min(rules.ways.values())
    lanes = tuple(ways // unit for ways in rules.ways.values())
    return solve(replace(rules, horses=(), lanes=lanes))


def lanes_of(solution: Solution) -> str:
    return ", ".join(str(solution.rules.lane[horse]) for horse in runners(solution))


def length_of(solution: Solution) -> str:
    """How long a race is, to follow "takes"."""
    if solution.mean_moves == 1:
        return "just one roll"
    return f"about {plural(round(solution.mean_moves), 'roll')} on average"


def spread(solution: Solution) -> str:
    """The best chance and the worst, to follow a comma."""
    best, worst = extremes(runners(solution))
    if best == worst:
        return "every horse has the same chance"

    def chance_of(horses: Sequence[int]) -> str:
        verb = "each win" if len(horses) > 1 else "wins"
        return f"{named(horses)} {verb} {percent(solution.win[horses[0]])}"

    return f"{chance_of(best)} of races, while {chance_of(worst)}"


def fair_table(boards: Mapping[str, Solution], name: str, caption: str) -> None:
    """Each horse's lane and chance on some boards."""
    first = next(iter(boards.values()))
    cells = []
    for horse in runners(first):
        row: list[object] = []
        for board in boards.values():
            row += [board.rules.lane[horse], percent(board.win[horse])]
        cells.append(row)
    columns = [f"{title}: {part}" for title in boards for part in ("lane", "wins")]
    tables.grid(cells, "Horse", list(runners(first)), columns, name, caption)


def lead_after(rolls: int) -> tuple[Fraction, float]:
    """Horse 7's mean lead over horse 6, and that lead's standard deviation."""
    ways = Rules().ways
    # One roll changes the lead by 1, −1 or 0, so its square is 1 just when either horse moves.
    mean = Fraction(ways[7] - ways[6], 36)
    mean_square = Fraction(ways[7] + ways[6], 36)
    return rolls * mean, float(rolls * (mean_square - mean**2)) ** 0.5
