"""When best play holds in Pig, for each form of the game."""

from functools import cache
from math import nan

from dicebook import svg
from dicebook.games.pig.solutions import Best
from dicebook.games.pig.turn import Risk, Turn
from dicebook.show import figures
from dicebook.show.page import say
from dicebook.words import percent

NEVER = "In this game it never pays to hold. Keep going until you reach the target or roll {}."
SHADES = svg.PALE, svg.SECOND, svg.EXACT, svg.INK
MOST_IN_A_TURN = 60  # with `rounds` and two dice: best play has always held by then

Holds = list[list[int | None]]  # by your opponent's score, and then by yours


def hold_map(best: Best) -> Holds:
    """Draw the lowest total to hold on, for each pair of scores, unless there never is one."""
    goal = best.rules.target
    cells = [[_first_hold(best, mine, theirs) for mine in range(goal)] for theirs in range(goal)]
    if not any(map(any, cells)):
        return cells
    finding = "Whether to hold depends on both scores"
    caption, detail = f"When to hold, in a race to {goal}", f"At the start, {_advice(cells[0][0])}."
    with figures.chart("when-to-hold", caption, finding, detail, height=4.6) as ax:
        shades = figures.shades(*SHADES)
        rows = [[total or nan for total in row] for row in cells]
        image = ax.imshow(rows, shades, origin="lower", interpolation="none")
        key = ax.figure.colorbar(image, label="Lowest total to hold on")
        figures.whole_axis(key.ax.yaxis)
        ax.text(0.98, 0.97, "Blank: go for the win", ha="right", va="top", transform=ax.transAxes)
        ax.set(xlabel="Your score", ylabel="Your opponent's score")
    return cells


def map_of_race(best: Best) -> None:
    say("""
        In a race, all that counts is who gets there first. So best play depends on three numbers:
        your score, your opponent's, and your total for the turn.
        [Neller and Presser](../book/references.md#pig) worked it out in 2004, for a race to 100
        with an ordinary die, on which the 1 is bad.
    """)
    goal, cells, bad = best.rules.target, hold_map(best), best.game.bust_in_words
    if not (totals := {total for row in cells for total in row} - {None}):
        say(f"{NEVER.format(bad)} The map shows what that is worth, from each pair of scores.")
        _map_of_chances(best)
        return

    def advice(mine: int, theirs: int) -> str:
        return _advice(cells[theirs][mine])

    half = goal // 2
    darker = "The darker the shade, the longer you should keep rolling." if len(totals) > 1 else ""
    say(f"""
        The map has a point for each pair of scores. Find yours along the bottom, and your
        opponent's up the side. {darker} At the start, {advice(0, 0)}. If you lead by {half} to
        nothing, {advice(half, 0)}, and if you trail by that much, {advice(0, half)}. Where the map
        is blank, keep going until you win or roll {bad}.
    """)
    # One roll, from just short of the lowest total to hold on, that lands where best play rolls.
    leaps = (
        (theirs, total)
        for theirs, (lowest, *_) in enumerate(cells)
        if lowest
        for total in (_sums(best.risk, lowest)[-1] + gain for gain, _ in best.risk.gains)
        if total < goal and not best.holds(0, theirs, total)
    )
    if leap := next(leaps, None):
        say(f"""
            The map gives only the *lowest* total to hold on. If a big roll carries you past it, the
            target may be so near that it pays to roll again. With 0 against {leap[0]}, for example,
            you should {advice(0, leap[0])}, but roll on {leap[1]}.
        """)


def _map_of_chances(best: Best) -> None:
    scores = range(best.rules.target)
    rows = [
        [100 * float(best.worth(Turn(0, mine, theirs))) for mine in scores] for theirs in scores
    ]
    caption = f"Your chance as your turn begins, in a race to {len(scores)}"
    finding = f"At the start, your chance is {percent(rows[0][0] / 100)}"
    with figures.chart("when-to-hold", caption, finding, height=4.6) as ax:
        image = ax.imshow(rows, figures.shades(*SHADES), origin="lower", interpolation="none")
        ax.figure.colorbar(image, label="Your chance (%)")
        ax.set(xlabel="Your score", ylabel="Your opponent's score")


def by_score(best: Best) -> None:
    """With no opponent, a line will do."""
    rounds, bad = best.rules.rounds, best.game.bust_in_words
    if rounds and not best.risk.wipe:
        say(
            "With one die, what you have banked is safe. So every round has the same rule as above."
        )
        return
    scores = range(min(100, 25 * (rounds - 1)) + 1 if rounds else best.rules.target)
    possible = _sums(best.risk, len(scores))
    totals = {score: _first_hold(best, score, turns=max(rounds - 1, 0)) for score in possible}
    if not any(totals.values()):
        say(NEVER.format(bad))
        return
    if len(totals) == 1:
        say("There is only one round, so nothing is banked, and the rule above is the whole story.")
        return
    if not rounds:
        say("To finish in few turns, it also matters how far you still have to go.")
    when = ", in the last round" if rounds else ""
    finding = f"With nothing banked, {_advice(totals[0])}"
    with figures.chart("when-to-hold", f"When to hold, for each score{when}", finding) as ax:
        heights = [total or nan for total in totals.values()]
        ax.plot(list(totals), heights, ".", color=svg.EXACT, label="Lowest total to hold on")
        ax.set(xlabel="Score banked", ylabel="Lowest total to hold on", xlim=(-1, len(scores)))
        figures.whole_axis(ax.yaxis)
    blank = f"If your score has no dot, keep going until you finish or roll {bad}."
    say(f"""
        Find the score that you have banked along the bottom. The dot above it is the lowest total
        to hold on{when}. {blank if None in totals.values() else ""}
    """)


def _advice(total: int | None) -> str:
    return f"hold at {total}" if total else "never hold"


@cache
def _sums(risk: Risk, limit: int) -> list[int]:
    """All that safe rolls can add up to, from 0 to just below the limit."""
    sums = {0}
    for total in range(limit):
        if any(total - gain in sums for gain, _ in risk.gains):
            sums.add(total)
    return sorted(sums)


def _first_hold(best: Best, mine: int, theirs: int = 0, turns: int = 0) -> int | None:
    limit = MOST_IN_A_TURN if best.rules.rounds else best.rules.target - mine
    totals = _sums(best.risk, limit)[1:]
    return next((total for total in totals if best.holds(mine, theirs, total, turns)), None)
