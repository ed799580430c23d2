"""The questions that any described game gets, each with its working for the key."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from math import sqrt
from statistics import mode
from typing import Any

from dicebook.exact.gain import collect
from dicebook.games.lessons import Question, Table, blank, given
from dicebook.games.mistakes import ask, gave
from dicebook.games.moves import Ways
from dicebook.games.solution import FEW, Solution
from dicebook.games.worksheets import (
    PAIRS,
    averages,
    is_foregone,
    pool_numbers,
    pool_outcomes,
    prediction,
    share,
)
from dicebook.teach import by_hand, in_words
from dicebook.teach.in_words import named
from dicebook.teach.stakes import stakes
from dicebook.words import decimal, listing, some

COUNTABLE = 216  # ways to roll that a pupil can go through
MOST_WEIGHED = 10  # of the choices that matter most, in the search for a question
MOST_SEARCHED = 200  # positions, for one with few enough
MOST_OPTIONS = 3  # in that question

ANOTHER_RULE = Question(
    "Change one rule. Say what you expect that to do, and why. Then play to test it.",
    "Answers will differ. Look for a reason that names the rolls or the positions that change, "
    "and for a doubt about how much a few games can show.",
    lines=3,
)


def first_roll(solution: Solution) -> list[Question]:
    """One roll can be counted, however hard the game is, if it is of few enough dice."""
    moves, first = solution.moves, solution.first_state
    if not (every := moves.rolls(first)):
        return []
    start = first
    if sum(every.values()) > COUNTABLE:
        nearest = islice(solution.live_states, MOST_SEARCHED)
        start = next((s for s in nearest if sum(moves.rolls(s).values()) <= COUNTABLE), first)
        every = moves.rolls(start)
    total, roll = Fraction(sum(every.values())), max(every, key=every.__getitem__)
    if total > COUNTABLE and moves.roll_words(roll):
        tops = [moves.roll_words(each) for each in every if every[each] == every[roll]]
        key = f"{some(tops, 3)}. {'For each, ' * (len(tops) > 1)}{share(every[roll], total)}"
        return [Question("Which first roll do you think is the likeliest? Why?", key)]

    def counted(what: str, ways: Ways, which: str = "") -> list[Question]:
        opening = "" if start == moves.start else f"Start from {named(solution, start)}. "
        ask = f"{opening}What is the chance that {what}?"
        return [Question(ask, working=which + share(ways, total))] if ways < total else []

    ending = {lead.roll: solution.outcome_at(collect(lead.node)[1]) for lead in moves.leads(start)}
    ending = {roll: outcome for roll, outcome in ending.items() if outcome}
    what = "the game is over after just one roll"
    if ending and solution.has_choices:
        outcome = str(mode(ending.values()))
        ending = {roll: outcome for roll in ending if ending[roll] == outcome}
        what = f"the next roll ends the game at once, in {solution.quoted(outcome)}"
    if 0 < (ends := sum(map(every.__getitem__, ending))) < total <= COUNTABLE:
        names = [moves.roll_words(roll) for roll in ending]
        is_listed = len(names) <= FEW and all(names)
        return counted(what, ends, f"It ends on {blank(listing(names, 'or'))}. " * is_listed)
    if len(set(every.values())) == 1 and type(roll) is not tuple:  # there is nothing to count
        return []
    if name := moves.roll_words(roll):
        order = ", in any order" if _is_a_hand(roll, every) else ""
        return counted(f"the first roll is {name}{order}", every[roll])
    onward = solution.chain.transitions(start)
    state = max(onward, key=onward.__getitem__)
    return counted(f"the first roll leads to {named(solution, state)}", onward[state] * total)


def _is_a_hand(roll: Any, every: Mapping[Any, Ways]) -> bool:
    """Whether it is of different faces, and stands for each order of them, as in `dice.hands`."""
    if not all(type(each) is tuple and {*map(type, each)} == {int} for each in every):
        return False
    are_sorted = all(list(each) == sorted(each) for each in every)
    return are_sorted and len(set(roll)) > 1 and every[roll] > 1


def to_guess(solution: Solution) -> str:
    measure = solution.measure
    if not solution.outcomes or not measure:
        return "Where will play spend the most time?" if solution.live_states else "Who can win?"
    if measure.counts_rolls:
        return "How many rolls will a game take, on average?"
    if solution.focus is None:
        return f"What do you think the {measure.name} is?"
    if len(solution.outcomes) > FEW:
        return "Which outcome will come up most often?"
    return f"Out of 100 games, how many will end in {solution.quoted(solution.focus)}?"


def guess(solution: Solution) -> Question:
    words = in_words.summary if in_words.own_words(solution) else in_words.answer
    return prediction(f"{to_guess(solution)} Say why.", words(solution))


def pooling(solution: Solution, games: int) -> list[Question]:
    """The outcomes, if they differ; and otherwise how long the games take."""
    if len(solution.chances()) == 1 and solution.length:
        return [pool_numbers(solution.length, games), averages(solution.length, games)]
    if not solution.outcomes and solution.live_states:
        ask = "Where did the class's games stop most often? Does that agree with your prediction?"
        return [Question(ask, in_words.answer(solution))]
    if is_foregone(solution.chances()):
        return [
            Question(
                "Did every group get the same result? Could more games prove that it must be so?",
                "No number of games could: a rare result might still be waiting. It takes an "
                "argument from the rules.",
            )
        ]
    asked = [pool_outcomes(solution, games)]
    return [*asked, averages(solution.score, games)] if solution.bands and solution.score else asked


def working_backwards(solution: Solution) -> list[Question]:
    if solution.focus and is_foregone(solution.chances()):
        return []
    questions: list[Question] = []
    for working in by_hand.easiest(solution):
        assert solution.measure
        name, start = solution.measure.name, named(solution, working.state)
        ask = f"Start from {start}, and find the {name}. {working.known}".strip()
        if questions:
            ask = f"Use that to find the {name} from {start}."
        rows = [[given(c.rolls), blank(c.ways), blank(c.result)] for c in working.cases]
        questions.append(
            Question(
                ask,
                working=working.frame,
                method="First list what each roll does, and in how many ways."
                + f" Once the game is over, the {name} is 1 or 0." * solution.measure.is_chance,
                tables=[Table([["Roll", "Ways", "What happens"], *rows], "text", is_help=True)],
            )
        )
    return questions


def choosing(solution: Solution) -> list[Question]:
    """The closest of the calls that matter most, since that is where opinions will differ."""
    if not (solution.has_advice and solution.measure and (calls := stakes(solution).calls)):
        return []
    closest = min(calls[:MOST_WEIGHED], key=lambda c: c.stake / solution.meetings[c.decision])
    situation = solution.first_situation(closest.decision)
    best, *others = solution.options(closest.decision)
    options = [best, *(option for option in others if option.cost)][:MOST_OPTIONS]
    offered = {option.label for option in options}
    labels = listing((f"“{x}”" for x in situation.decision.options if x in offered), "or")
    who = "should the opponent" if situation.decision.opponent else "would you"
    worths = (f"{in_words.worth(solution, o.worth)} after “{o.label}”" for o in options)
    question = Question(
        f"{in_words.where(solution, situation)}, which {who} choose: {labels}? Why?",
        f"The best is “{options[0].label}”. The {solution.measure.name} is {listing(worths)}. "
        "Pupils need only give a reason: these figures come from working back from the end.",
        f"I choose {blank()}, because the next roll could {blank()}.",
    )
    return [question]


def own(solution: Solution) -> tuple[list[Question], list[str]]:
    """The game's own questions, and what it tells the teacher to do with them."""
    method = solution.game.questions
    pairs = ask(method)
    if not (isinstance(pairs, list | tuple) and all(_is_pair(pair) for pair in pairs)):
        raise gave("something other than a list of (question, answer) pairs", method)
    asked = [q if isinstance(q, Question) else Question(str(q[0]), str(q[1])) for q in pairs]
    return asked, [str(each[2]) for each in pairs if len(each) == 3]


def further(solution: Solution, games: int) -> list[Question]:
    """How far luck can move the class's result, and then a change of rule."""
    size, outcome = PAIRS * games, solution.focus
    quantity = solution.score or (solution.length if solution.is_about_length else None)
    if quantity and quantity.is_listed:
        square = sum(float(value) ** 2 * p for value, p in quantity.chances.items())
        spread, centre = sqrt(max(0, square - float(quantity.mean) ** 2)), "the mean"
        opening = f"One game's result is typically {decimal(spread, 1)} away from the true mean."
        formula, each = f"{decimal(spread, 1)} ÷ √n", float(decimal(spread, 1).replace(",", ""))
        errors = [
            f"{decimal(each, 1)} ÷ √{n} ≈ {decimal(each / sqrt(n), 1)}" for n in (games, size)
        ]
    elif outcome in solution.outcomes and not is_foregone(solution.chances()):
        p, centre = solution.recorded_chances()[str(outcome)], "the share"
        opening = (
            f"Let p be the class's share of games that end in {solution.quoted(str(outcome))}."
        )
        formula = "√(p × (1 − p) ÷ n)"
        errors = [f"about {decimal(sqrt(p * (1 - p) / n))} for n = {n}" for n in (games, size)]
        errors[-1] += f", if p is near {decimal(p)}"
    else:
        return [ANOTHER_RULE]
    luck = Question(
        f"{opening} In n games, luck typically moves {centre} by {formula}. Work that out for your "
        "games, and for the class's. How many times as many games would halve it?",
        f"That gives {listing(errors)}. To halve it takes four times as many games, since √4 = 2.",
    )
    return [luck, ANOTHER_RULE]


def _is_pair(pair: object) -> bool:
    return isinstance(pair, Question) or (isinstance(pair, list | tuple) and len(pair) in (2, 3))
