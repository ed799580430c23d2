"""Why a game's answer is what it is: working backwards, the best moves, and the Markov chain."""

from collections.abc import Iterator
from fractions import Fraction

from dicebook.exact.chain import Chain
from dicebook.exact.gain import collect
from dicebook.exact.graph import State
from dicebook.games.moves import Decision
from dicebook.games.results import Measure
from dicebook.games.solution import Solution, naturally
from dicebook.show import chains, diagrams, figures, tables
from dicebook.show.parts import plain
from dicebook.teach import advice, in_words
from dicebook.teach.by_hand import Case, Working, easiest, working
from dicebook.teach.chains import MAX_READABLE
from dicebook.teach.in_words import named
from dicebook.teach.stakes import TIE, stakes
from dicebook.words import entry, is_short, plural, upper_first

MOST_CASES = 12  # rows in the table of the first roll
MOST_ARROWS = 60  # in a diagram that can be followed
MOST_ROWS = 2_000  # in a table of every position, or of every choice
MOST_RANKED = 300  # in a file of the choices that matter most, if there are more


def by_hand(solution: Solution, *, heading: str = "") -> None:
    """Work one position out with a pencil, and then show how the first roll gives the answer."""
    measure, start = solution.measure, solution.first_state
    if not (measure and solution.outcomes and solution.live_states):
        return
    plain.heading(heading)
    _principle(solution, measure)
    workings = easiest(solution)
    for number, step in enumerate(workings):
        opening = "Now go back one step, to" if number else "Here is how that goes from"
        _work(solution, step, f"{opening} {named(solution, step.state)}.")
    if start in (step.state for step in workings):
        plain.say("That position is where the rolling starts, so its number is the answer.")
        return
    positions = solution.live_states
    how = "in exact fractions" if solution.places is None else f"to {solution.places} proved places"
    if len(positions) > 1:
        plain.say(
            f"{'With best play, the' if solution.has_choices else 'The'} game can reach",
            f"{len(positions):,} positions before it ends, and each has an equation of that kind.",
            "Play can come back to a position, and then its number depends on itself. So the "
            f"computer solves the equations together, {how}."
            if solution.chain.longest() > len(positions)
            else "Play never comes back to a position, so the computer can simply work back from "
            f"the endings, {how}.",
        )
    _first_roll(solution, measure, start)
    if 1 < len(positions) <= MOST_ROWS:
        column = upper_first(measure.name)
        named_states = ((solution.moves.words(state), state) for state in positions)
        rows = (
            {"Position": words, column: _worth(solution, solution.worth(state))}
            for words, state in sorted(named_states, key=lambda pair: naturally(pair[0]))
        )
        tables.long_table(
            rows,
            "positions",
            f"The {measure.name}{' still to come' * solution.has_gains}, by position",
            folded=True,
        )


def best_moves(solution: Solution, *, heading: str = "") -> None:
    """The choices that matter most, each with its best move and what the other moves cost.

    If there are no more than 2,000, every choice is offered as a CSV file.
    """
    if not (solution.has_advice and solution.measure):
        return
    plain.heading(heading)
    name, is_cost = solution.measure.name, solution.measure.is_cost
    wanted, unwanted = ("lowest", "highest") if is_cost else ("highest", "lowest")
    plain.say(
        f"To make a choice, look at where each move leads, and compare the {name} from there.",
        f"The player takes the {wanted}, and the opponent the {unwanted}."
        if solution.has_opponent
        else f"The best move is the one with the {wanted}.",
        "That counts the move itself and all that is still to come." * solution.has_gains,
        "Any other move has a cost: how much worse it is than the best one, supposing that every",
        "later move is the best.",
    )
    every = stakes(solution).calls
    for decision, *_ in every[:1]:
        best, *others = solution.options(decision)
        worse = next(option for option in others if option.cost)
        who = "the opponent" if decision.opponent else "the player"
        where = in_words.where(solution, solution.first_situation(decision))
        plain.say(
            f"Here is an example. {where}, {who} has a choice.",
            f"With “{best.label}” the {name} is {in_words.worth(solution, best.worth)},",
            f"and with “{worse.label}” it is {in_words.worth(solution, worse.worth)}.",
            f"So “{worse.label}” costs {who} {in_words.cost(solution, worse.cost)}.",
        )
    about, rules, calls, coverage = advice.advice(solution)
    plain.say(coverage, about)
    if rules:
        tables.table(rules, "rules-of-thumb", "A table that settles many choices at once")
    if calls:
        caption = "Single choices that matter most, the highest stake first"
        tables.table(advice.ranked(solution, calls), "best-moves", caption)
    caption, rows = "The best move in every position", advice.in_full(solution, MOST_ROWS)
    if not rows:
        rows = advice.ranked(solution, every[:MOST_RANKED])
        caption = f"The {plural(len(rows), 'choice')} with the highest stakes"
    if rows:
        tables.table(rows, "best-moves-in-full", caption, download_only=True)


def markov_chain(solution: Solution, *, heading: str = "") -> None:
    """The state diagram, the transition matrix and its canonical form, for a small game."""
    if not 0 < len(solution.live_states) <= MAX_READABLE:
        return
    chain = with_one_ending_each(solution)
    if not 1 < len(chain.states) <= MAX_READABLE:
        return

    def label(state: State) -> str:
        return figures.clipped(solution.moves.words(state), chains.MAX_NAME)

    if len(set(map(label, chain.states))) < len({solution.moves.words(s) for s in chain.states}):
        return  # cut short, the names could not be told apart
    is_clear = sum(len(chain.transitions(state)) for state in chain.states) <= MOST_ARROWS
    plain.heading(heading)
    plain.say(
        "Once the best moves are fixed, only the dice are left." if solution.has_choices else "",
        "What happens next depends on the position now, and not on how play got there.",
        "A process like that is called a Markov chain, and its positions are called states.",
        "A diagram of it has an arrow for each step that one roll can make." * is_clear,
    )
    if is_clear:
        diagrams.diagram(chain, label=label)
    plain.say(
        "The transition matrix gives the chance of every step.",
        "Find the present state on the left, and the next one along the top.",
        "Each row adds up to 1"
        + (", and an ending leads only to itself." if chain.outcomes() else "."),
    )
    chains.matrix(chain, label=label)
    if not all(each.closed for each in chain.classes()):
        plain.say(
            "A course on Markov chains cuts this matrix into blocks, which is called its canonical",
            "form. A state that play may leave for good is called transient. Q holds the steps",
            "among those states, and R the steps that leave them. All the answers follow from",
            "those two, and you can unfold each step below.",
        )
    if chain.states[0] not in solution.endings:
        chains.canonical_form(chain, label=label, folded=True)


def _principle(solution: Solution, measure: Measure) -> None:
    if measure.counts_rolls:
        ending = "At an ending it is 0, since no rolls are left to make."
    elif solution.has_gains:
        ending = "That leaves out the points so far, which no move can change."
    elif solution.has_payoff and not measure.is_chance:
        ending = "At an ending it is just the payoff there."
    elif solution.focus is None:
        ending = "At an ending it is 1 for a win, and 0 for anything else."
    else:
        ending = f"At an ending it is 1 if the outcome is “{solution.focus}”, and 0 if it is not."
    plain.say(
        "There is no need to list every way that a game could go. Instead, give each position one",
        f"number: the {measure.name}, for a game that carries on from there. {ending}",
        "Where the game is stuck for ever, it is 0." if solution.never else "",
    )
    plain.say(
        "At any other position, look one roll ahead. Each way that the dice can fall leads to a",
        "position with a number of its own, and each way is as likely as the next.",
        "So take the average of those numbers"
        + (", and add 1 for the roll just made." if measure.counts_rolls else "."),
        f"Add to each number any {'cost' if measure.is_cost else 'points'} on the way there."
        * solution.has_gains,
        "Where a roll leads to a choice, use the best move." if solution.has_choices else "",
    )


def _work(solution: Solution, step: Working, opening: str) -> None:
    total = sum(case.ways for case in step.cases)
    plain.say(opening, f"The next roll can fall in {plural(total, 'way')}.")
    plain.items([f"On {case.rolls}, {case.result}." for case in step.cases])
    plain.say(step.known, step.sums)


def _first_roll(solution: Solution, measure: Measure, start: State) -> None:
    """The start's own equation, as a table whose last column adds up to the answer."""
    answer, cases = solution.worth(start), working(solution, start).cases
    total = sum(case.ways for case in cases)
    after_it = "given that roll" if solution.has_gains else "after it"
    opening = isinstance(collect(solution.moves.start)[1], Decision)
    before = solution.worth(solution.moves.start) - answer if solution.has_gains else Fraction()
    plain.say(
        "The answer is the number at the start"
        + (", after the best opening choice." if opening else "."),
        "The table shows where it comes from. Multiply the chance of each first roll by the",
        f"{measure.name} {after_it}, and add up the results"
        + (", with 1 more for that roll." if measure.counts_rolls else "."),
    )

    def row(rolls: str, result: str, ways: int, worth: Fraction) -> dict[str, object]:
        return {
            "First roll": rolls,
            "What happens": result,
            "Chance of that": Fraction(ways, total),
            f"{upper_first(measure.name)} {after_it}": in_words.worth(solution, worth),
            "Multiplied": in_words.worth(solution, worth * ways / total),
        }

    def after(case: Case) -> Fraction:
        return case.gain + (answer if case.worth is None else case.worth)

    def rows() -> Iterator[dict[str, object]]:
        shown, rest = cases, list[Case]()
        if len(cases) > MOST_CASES:
            by_chance = sorted(cases, key=lambda case: -case.ways)
            shown, rest = by_chance[: MOST_CASES - 1], by_chance[MOST_CASES - 1 :]
        for case in shown:
            yield row(case.rolls, case.result, case.ways, after(case))
        if ways := sum(case.ways for case in rest):
            average = sum((case.ways * after(case) for case in rest), Fraction()) / ways
            yield row("any other", f"{len(rest):,} more cases, averaged", ways, average)
        if measure.counts_rolls:
            yield {"First roll": "the roll itself", "Multiplied": "1"}
        if abs(before) > TIE:
            yield {"First roll": "before any roll", "Multiplied": in_words.worth(solution, before)}
        yield {"First roll": "Total", "Multiplied": in_words.worth(solution, answer + before)}

    tables.table(rows(), "first-roll", "The answer, split up by the first roll")


def _worth(solution: Solution, value: Fraction) -> str:
    assert solution.measure
    fits = solution.places is None and is_short(value) and value.denominator > 1
    return in_words.worth(solution, value) + (
        f" ({entry(solution.measure.of(value))})" if fits else ""
    )


def with_one_ending_each(solution: Solution) -> Chain:
    """Endings with the same words are one outcome, so they are drawn as one."""
    chain = solution.chain
    ends = {end: solution.endings[end] for end in chain.outcomes()}
    one = {words: end for end, words in ends.items()}
    if len(one) == len(ends):
        return chain

    def step(state: State) -> list[tuple[State, Fraction]]:
        onward = chain.transitions(state).items()
        return [(one[ends[to]] if to in ends else to, chance) for to, chance in onward]

    return Chain(chain.states[0], step)
