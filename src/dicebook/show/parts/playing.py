"""A described game played many times, as a check on its exact answers."""

from collections import defaultdict
from fractions import Fraction
from math import inf, sqrt
from random import Random

from dicebook.errors import InputError
from dicebook.exact.graph import State
from dicebook.games.moves import Node
from dicebook.games.parameters import Simulation
from dicebook.games.play import MAX_ROLLS, TOO_LONG, Cup, play
from dicebook.games.results import Measure
from dicebook.games.solution import BY_ROLLS, FEW, Solution
from dicebook.show import page, samples, tables
from dicebook.show.parts import plain
from dicebook.statistics import usual_range
from dicebook.words import Number, percent, points, upper_first

MIN_GAMES = 100  # in a simulation that is worth showing
STOP_AFTER = 20  # rolls of a game that never ends


def simulation(
    solution: Solution,
    games: int = Simulation.games,
    seed: int = Simulation.seed,
    *,
    heading: str = "",
    brief: bool = False,
) -> None:
    """Play so many games, and set the results, with their errors, beside the exact answers.

    It plays fewer, and says so, if they would take more than three million rolls. For a chapter
    that introduces it in its own words, a `brief` one leaves out ours, and the number of rolls.
    """
    has_play = solution.outcomes or len(solution.live_states) > 1
    if not has_play or (solution.outcome_at(solution.first_state) and not brief):
        return
    plain.heading(heading)
    rolls_each = solution.rolls_to_allow()
    count = affordable(games, rolls_each if rolls_each < inf else STOP_AFTER)
    if not count:
        return
    has_one_source = solution.live_states and not solution.game.has_own("own_play")
    if not brief:
        plain.say(
            "A simulation proves nothing, but it can catch a mistake in the sums.",
            f"This one plays {count:,} games with random dice, from seed {seed}.",
            "(The same seed always gives the same rolls.)",
            "It makes the best move at every choice." if solution.has_choices else "",
            f"The simulation and the {solution.quality} answer both come from the game's code, so "
            "if that code has a rule wrong, they will be wrong together." * bool(has_one_source),
        )
    if solution.outcomes:
        _to_the_end(solution, count, seed, brief)
    else:
        _for_a_while(solution, count, seed)


def affordable(games: int, rolls_each: Number) -> int:
    """As many of the games as fit the limit on rolls; none, if that is too few to learn from."""
    count = min(games, int(MAX_ROLLS / max(rolls_each, 1)))
    if count < MIN_GAMES:
        plain.say(f"{TOO_LONG} So this check is left out.")
        return 0
    if count < games:
        plain.say(
            f"There is time for {count:,} games. Any more would take over {MAX_ROLLS:,} rolls."
        )
    return count


def _to_the_end(solution: Solution, games: int, seed: int, brief: bool) -> None:
    try:
        played = play(solution, games, Random(seed))
    except InputError as error:
        if str(error) != TOO_LONG:
            raise
        plain.say(f"It was stopped, because it took more than {MAX_ROLLS:,} rolls.")
        return
    if solution.never:
        plain.say("A game is given up as soon as it reaches a position from which it cannot end.")
    chances, outcome = solution.outcomes, solution.example
    is_one_of_many = solution.bands and len(chances) > FEW  # then the mean says more
    if (chances[outcome] < 1 and not is_one_of_many) or brief:  # which may have nothing else
        hits = [game.outcome == outcome for game in played]
        _share(solution, hits, chances[outcome], f"ended in {solution.quoted(outcome)}", seed)
    means, quality = [], solution.quality
    measure = solution.measure or Measure("payoff")
    if solution.value is not None and not measure.is_chance:
        scores = [measure.of(game.payoff) for game in played]
        means.append(
            samples.mean_row(upper_first(measure.noun), scores, solution.measured, quality)
        )
    # A shortcut's mean number of rolls may be only rough, unless that is what it is for.
    is_wanted = not (brief or solution.never or measure == BY_ROLLS)
    if is_wanted and (solution.live_states or measure.counts_rolls):
        rolls = [game.rolls for game in played]
        means.append(samples.mean_row("Rolls", rolls, Fraction(solution.mean_rolls), quality))
    if means:
        tables.table(means, "simulation", f"A simulation of {games:,} games, seed {seed}")
        plain.say(
            "The standard error is the usual size of the gap that luck leaves. A simulated mean",
            f"is within two standard errors of the {quality} one in about 19 runs out of 20.",
            "If a gap looks too wide, try another seed: luck seldom repeats, but a mistake does.",
        )


def _for_a_while(solution: Solution, games: int, seed: int) -> None:
    """Rolls of one game depend on each other, so many short games are compared instead."""
    spread: dict[State, Fraction] = {solution.chain.states[0]: Fraction(1)}
    for _ in range(STOP_AFTER):
        before, spread = spread, defaultdict(Fraction)
        for state, chance in before.items():
            for to, step in solution.chain.transitions(state).items():
                spread[to] += chance * step
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for state, chance in spread.items():
        chances[solution.moves.words(state)] += chance
    likeliest, cup = max(chances, key=chances.__getitem__), Cup(solution, Random(seed))

    def one_game() -> str:
        node: Node = solution.chain.states[0]
        for _ in range(STOP_AFTER):
            _, node = solution.settled(solution.moves.after(node, cup.roll(node)))
        return solution.moves.words(node)

    plain.say(
        f"Since the game never ends, each one is stopped after {STOP_AFTER} rolls, and compared",
        f"with the exact chance of being at “{likeliest}” just then.",
    )
    hits = [one_game() == likeliest for _ in range(games)]
    _share(solution, hits, chances[likeliest], f"stopped at “{likeliest}”", seed)


def _share(solution: Solution, hits: list[bool], chance: Fraction, what: str, seed: int) -> None:
    games, count = len(hits), sum(hits)
    caption = f"A simulation of {games:,} games, seed {seed}: the share that {what}"
    samples.running_share(hits, chance, "Share of games", caption, solution.quality)
    if chance == 1:
        page.agree(count, games)
        plain.say(f"All {games:,} games {what}. These rules leave no room for any other count.")
        return
    low, high = usual_range(games, chance)
    plain.say(
        f"Of the {games:,} games, {count:,} {what}. So the relative frequency, or experimental",
        f"probability, is {percent(Fraction(count, games))}, with a standard error of",
        f"{points(sqrt(chance * (1 - chance) / games))}. If the theoretical probability of",
        f"{percent(chance)} is right, at least 19 runs in 20 give a count",
        f"from {low:,} to {high:,}." if low < high else f"of {low:,}.",
        "This run is one of them." if low <= count <= high else "This run is not one of them.",
    )
