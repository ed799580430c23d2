"""Run the workloads, check that the answers agree, and print Markdown tables."""

import argparse
from collections.abc import Callable, Sequence
from fractions import Fraction
from importlib.util import find_spec
from typing import Any

from benchmarks.book import run_command
from benchmarks.measure import Measurement, measure
from benchmarks.workloads import (
    BUDGETS,
    CONTESTS,
    GROWTHS,
    MOST_FOR_A_GAME,
    OURS,
    PAGES,
    PEERS,
    TWICE,
    Budget,
    Contest,
    Growth,
    Pages,
    Twice,
)

LIMIT = 60  # CPU seconds for one run
ROUNDS = 7
ENOUGH = 5  # CPU seconds, after which a solver sits out the remaining rounds


def fastest(
    solvers: Sequence[str], function: str, args: tuple[object, ...], limit: float = LIMIT
) -> dict[str, Measurement]:
    """Each solver's best run, if it finished, as the first must.

    They take turns, so that noise falls on all alike.
    """
    runs: dict[str, list[Measurement]] = {solver: [] for solver in solvers}
    for _ in range(ROUNDS):
        for solver, done in list(runs.items()):
            if sum(run.seconds for run in done) < ENOUGH:
                if run := measure(solver, function, args, limit):
                    done.append(run)
                elif not done:
                    del runs[solver]
    if solvers[0] not in runs:
        raise SystemExit(f"{OURS} took more than {limit} s on {function}.")
    return {solver: min(done, key=lambda run: run.seconds) for solver, done in runs.items()}


def contest(work: Contest) -> list[str]:
    runs = fastest((work.ours, *work.peers), work.function, work.args)
    cells = {solver: cost(run) for solver, run in runs.items()}
    ours = runs.pop(work.ours)
    for peer, run in runs.items():
        if not agree(run.answer.value, ours.answer.value, work.places):
            raise SystemExit(f"{peer} and {OURS} disagree on: {work.title}")
        if run.answer.building:
            cells[peer] += f" ({run.answer.building / run.seconds:.0%} building)"
    for peer in PEERS:
        cells.setdefault(peer, f"over {LIMIT} s" if peer in work.peers else "not run")
    ratio = min((run.seconds for run in runs.values()), default=LIMIT) / ours.seconds
    lead = (
        f"{ratio:,.{1 if ratio >= 1 else 2}f}×" if runs else f"over {ratio:,.1f}×, answer unchecked"
    )
    target = verdict(f"{work.target}×", ratio >= work.target) if work.target else "none"
    return [work.title, *(cells[solver] for solver in (work.ours, *PEERS)), lead, target]


def agree(first: Any, second: Any, places: int | None) -> bool:
    if places is None:
        return bool(first == second)
    return abs(Fraction(first) - Fraction(second)) <= Fraction(2, 10**places)


def twice(work: Twice) -> list[str]:
    runs = fastest((OURS, "Game"), work.function, work.args)
    step, game = runs[OURS], runs["Game"]
    if step.answer.value != game.answer.value:
        raise SystemExit(f"The step and the Game disagree on: {work.title}")
    ratio = game.seconds / step.seconds
    target = verdict(f"{MOST_FOR_A_GAME}×", ratio <= MOST_FOR_A_GAME)
    return [work.title, cost(step), cost(game), f"{ratio:.2f}×", target]


def budget(work: Budget) -> list[str]:
    run = fastest([work.ours], work.function, work.args, max(LIMIT, 3 * work.seconds))[work.ours]
    aim, met = f"{work.seconds:g} s", run.seconds <= work.seconds
    if work.megabytes:
        aim, met = f"{aim}, {work.megabytes:g} MB", met and run.megabytes <= work.megabytes
    return [work.title, cost(run), verdict(aim, met)]


def growth(work: Growth) -> list[str]:
    small, large = (fastest([OURS], work.function, args)[OURS] for args in (work.small, work.large))
    return [
        work.title,
        f"{small.answer.states:,} → {large.answer.states:,}",
        f"{duration(small)} → {duration(large)} ({large.seconds / small.seconds:,.0f}×)",
        f"{small.megabytes:.0f} → {large.megabytes:.0f} MB",
    ]


def pages(work: Pages) -> list[str]:
    seconds, megabytes = run_command(work.args)
    target = verdict(f"{work.seconds:g} s", seconds <= work.seconds)
    return [f"`dicebook {' '.join(work.args)}`", f"{seconds:.0f} s", f"{megabytes:.0f} MB", target]


def duration(run: Measurement) -> str:
    return f"{run.seconds:.1f} s" if run.seconds >= 0.9995 else f"{run.seconds * 1000:.3g} ms"


def cost(run: Measurement) -> str:
    return f"{duration(run)}, {run.megabytes:.0f} MB"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"


def print_row(cells: Sequence[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


TABLES: list[tuple[dict[str, Any], Callable[[Any], list[str]], list[str]]] = [
    (CONTESTS, contest, ["Workload", OURS, *PEERS, "Lead", "Target"]),
    (TWICE, twice, ["Workload", "As a `step`", "As a `Game`", "Ratio", "Target"]),
    (BUDGETS, budget, ["Workload", OURS, "Target"]),
    (GROWTHS, growth, ["Workload", "States", "CPU time", "Peak memory"]),
    (PAGES, pages, ["Command", "Elapsed", "Peak memory", "Target"]),
]


def main() -> None:
    known = [name for workloads, _, _ in TABLES for name in workloads]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("workload", nargs="*", help=f"{', '.join(known)} (default: all)")
    names = parser.parse_args().workload or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no workload is called {unknown[0]}. Choose from {', '.join(known)}.")
    if CONTESTS.keys() & names and not (find_spec("stormpy") and find_spec("icepool")):
        parser.error("the peers are missing. Install them with: pip install -e '.[bench]'")
    for workloads, row, heading in TABLES:
        if chosen := [work for name, work in workloads.items() if name in names]:
            print_row(heading)
            print_row(["---"] * len(heading))
            for work in chosen:
                print_row(row(work))
            print()


if __name__ == "__main__":
    main()
