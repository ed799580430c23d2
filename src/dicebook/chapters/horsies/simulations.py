"""Published simulations of the horse race, against the exact chances."""

from dicebook import svg
from dicebook.chapters.horsies import reasons
from dicebook.games.horsies import solve
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import if_it_runs, mean_time
from dicebook.show import figures, tables
from dicebook.statistics import margin
from dicebook.words import percent

HORSES = [str(horse) for horse in range(2, 13)]

# Wins in 10,000 races, from the percentages in the chart of crmueller100/horsies.
SIMULATED = dict(
    zip(HORSES, (1170, 1098, 995, 784, 685, 570, 642, 809, 986, 1076, 1185), strict=True)
)
# Wins in 100,000 races, from jamesmccaffreyblog.com, 9 May 2025.
MCCAFFREY = dict(
    zip(HORSES, (20235, 9495, 9501, 5946, 3701, 2483, 3569, 5624, 9565, 9625, 20256), strict=True)
)
SHOP_LANES = {
    "Hinkelman": (3, 6, 8, 11, 14, 16, 14, 11, 8, 6, 3),
    "McCaffrey": (3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3),
}


def simulation_chart(solution: Solution) -> None:
    races = sum(SIMULATED.values())
    shares = {int(horse): wins / races for horse, wins in SIMULATED.items()}
    errors = {horse: margin(share, races) for horse, share in shares.items()}
    covered = sum(
        abs(shares[horse] - chance) <= errors[horse] for horse, chance in solution.win.items()
    )
    finding = f"{covered} of the {len(shares)} error bars cover the exact chance"
    caption = "The published simulation beside the exact chances"
    with figures.chart("simulated", caption, finding, height=3.9) as ax:
        figures.bars(ax, solution.win, svg.SECOND, label="Exact")
        points = (list(shares), list(shares.values()), list(errors.values()))
        ax.errorbar(
            *points, fmt="o", color=svg.OBSERVED, capsize=4, label="Simulated, with 95% bar"
        )
        ax.set(xlabel="Horse", ylabel="Chance of winning", ylim=(0, 1.15 * max(shares.values())))
        figures.key(ax)
    rows = [
        {
            "Horse": horse,
            "Simulated": percent(shares[horse]),
            "95% error": f"±{100 * errors[horse]:.2f}",
            "Exact": percent(chance),
        }
        for horse, chance in solution.win.items()
    ]
    tables.table(rows, "simulated", f"{caption}, in figures", folded=True)


def field_chart() -> None:
    """How a running horse fares against an equal share, as the field shrinks."""
    fields = {count: if_it_runs(solve(Rules(scratches=count))) for count in range(10)}
    enough = min(count for count, running in fields.items() if running[2] < running[7])
    finding = f"Among runners, horse 2 falls behind horse 7 once {enough} horses are scratched"
    caption = f"Horses 2 and 7, with {min(fields)} to {max(fields)} horses scratched"
    with figures.chart("field-size", caption, finding) as ax:
        for horse, colour, marker in ((2, svg.EXACT, "o"), (7, svg.GREY, "s")):
            ratios = [
                float(running[horse] * (len(HORSES) - count)) for count, running in fields.items()
            ]
            ax.plot(list(fields), ratios, marker=marker, color=colour, label=f"Horse {horse}")
            ax.text(9.25, ratios[-1], f"Horse {horse}", color=colour, va="center")
        figures.level(ax, 1)
        ax.set(
            xlabel="Horses scratched", ylabel="Chance if it runs ÷\nan equal share", xlim=(-0.3, 11)
        )
        ax.set_xticks(list(fields))


def finishing_chart(rules: Rules) -> None:
    """The roll on which horses 2 and 7 would each finish, running alone."""
    (mean,) = {mean_time(rules, horse) for horse in rules.lane}
    finding = f"Both horses average {mean} rolls, but horse 2 is far more often quick"
    caption = (
        f"Finishing times with lanes in proportion: {rules.lane[2]} moves for horse 2, "
        f"and {rules.lane[7]} for horse 7"
    )
    with figures.chart("finishing-times", caption, finding) as ax:
        heights = reasons.finishing_lines(ax, rules, 260)
        for horse, roll, nudge in ((2, 35, 12), (7, 88, 0)):
            colour, _ = reasons.LINES[horse]
            place = (roll + nudge, heights[horse][roll] + 0.0018)
            ax.text(*place, f"Horse {horse}", color=colour, ha="right")
