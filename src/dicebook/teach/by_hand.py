"""A position of any described game that can be worked out with a pencil, and its working."""

from collections import defaultdict
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from dicebook.exact.graph import State
from dicebook.games.moves import Decision, Node
from dicebook.games.solution import Solution
from dicebook.teach import in_words
from dicebook.teach.in_words import named
from dicebook.words import chance, decimal, exact, is_short, listing, mean, plural

NEAR_THE_END = 2_000  # positions that are searched
MOST_TRIED = 500  # of those, that are valued
HANDY = 10_000  # a fraction with a larger denominator is rounded, for a sum done by hand
MOST_CASES = 12
MOST_NAMED = 8  # rolls in one case


class Case(NamedTuple):
    """The rolls that lead the same way."""

    rolls: str
    ways: int
    result: str
    worth: Fraction | None  # None where the roll changes nothing


class Working(NamedTuple):
    state: State
    cases: list[Case]
    known: str  # the values of the other positions that it rests on, in a sentence
    sums: str  # the last step, in a sentence or two

    @property
    def text(self) -> str:
        return " ".join([*(f"On {case.rolls}, {case.result}." for case in self.cases), self.sums])


def easiest(solution: Solution) -> list[Working]:
    """A position near the end and, if there is one, another that rests only on it.

    There are none if even the simplest is too much to do by hand.
    """
    if not (solution.measure and solution.live_states):
        return []
    chain = solution.chain
    needs = {
        state: [to for to in onward if to != state and to not in solution.endings]
        for state in reversed(chain.states[-NEAR_THE_END:])
        if (onward := chain.transitions(state)).keys() - {state}
    }

    def is_in_doubt(state: State) -> bool:
        if solution.is_about_length:
            return True
        return len({solution.worth(to) for to in chain.transitions(state) if to != state}) > 1

    def difficulty(state: State) -> tuple[bool, bool, int]:
        is_long = not all(_is_handy(solution.worth(to)) for to in needs[state])
        return not is_in_doubt(state), is_long, len(needs[state])

    simplest = sorted(needs, key=lambda state: len(needs[state]))[:MOST_TRIED]
    ranked = sorted(simplest, key=difficulty)
    pairs = [
        (needs[state][0], state)
        for state in ranked
        if len(needs[state]) == 1 and needs.get(needs[state][0]) == [] and is_in_doubt(state)
    ]
    # Two equal answers would hide what the second step does.
    pairs.sort(key=lambda p: (not is_in_doubt(p[0]), solution.worth(p[0]) == solution.worth(p[1])))
    for states in (*pairs[:3], *((state,) for state in ranked[:10])):
        workings = [working(solution, state) for state in states]
        if all(len(each.cases) <= MOST_CASES for each in workings):
            return workings
    return []


def working(solution: Solution, state: State) -> Working:
    """The state must have a way out."""
    leads = solution.moves.leads(state)
    scale = lcm(*(lead.ways.denominator for lead in leads))
    groups: dict[tuple[str, Fraction | None], dict[Any, int]] = defaultdict(dict)
    given = {}
    for roll, ways, node in leads:
        result, after = _result(solution, state, node)
        worth = None if after == state else solution.worth(after)
        groups[result, worth][roll] = int(ways * scale)
        if worth is not None and after not in solution.endings:
            given[after] = worth
    total = sum(sum(rolls.values()) for rolls in groups.values())
    cases = [
        Case(rolls_in_words(solution, rolls, total), sum(rolls.values()), result, worth)
        for (result, worth), rolls in groups.items()
    ]
    cases.sort(key=lambda case: case.worth is None)  # "nothing changes" is what is left over
    known = _known(solution, given)
    return Working(state, cases, known, _sums(solution, cases, solution.worth(state)))


def rolls_in_words(solution: Solution, rolls: dict[Any, int], total: int) -> str:
    """To follow "On". The ways are given unless each roll has one."""
    names, ways = [solution.moves.roll_words(roll) for roll in rolls], sum(rolls.values())
    if len(rolls) > MOST_NAMED or not all(names):
        return f"{ways:,} of the {total:,} ways to roll"
    count = "" if ways == len(rolls) else f" ({plural(ways, 'way')})"
    return listing(names, "or") + count


def _is_handy(value: Fraction) -> bool:
    return value.denominator <= HANDY and is_short(value)


def _number(value: Fraction) -> str:
    """As it stands in a sum."""
    text = exact(abs(value)) if _is_handy(value) else decimal(abs(value), 4)
    return f"(−{text})" if value < 0 else text


def _known(solution: Solution, given: dict[State, Fraction]) -> str:
    if not (given and solution.measure):
        return ""
    each = (
        f"{'' if _is_handy(value) else 'about '}{_number(value)} from {named(solution, state)}"
        for state, value in given.items()
    )
    return f"The {solution.measure.name} is {listing(each)}."


def _result(solution: Solution, state: State, node: Node) -> tuple[str, State]:
    text = ""
    while isinstance(node, Decision):
        option = solution.options(node)[0]
        if len(node.options) > 1:
            whose = "the opponent's" if node.opponent else "the"
            text += f"{whose} best choice is “{option.label}”, and "
        node = option.node
    if node == state:
        return f"{text}nothing changes", node
    if node in solution.endings:
        return text + solution.ending(solution.endings[node]), node
    return f"{text}play goes on from {named(solution, node)}", node


def _sums(solution: Solution, cases: list[Case], worth: Fraction) -> str:
    assert solution.measure
    name, is_chance, counts_rolls, _ = solution.measure
    deciding = [(case.ways, case.worth) for case in cases if case.worth is not None]
    counted, total = sum(ways for ways, _ in deciding), sum(case.ways for case in cases)
    terms = " + ".join(f"{ways} × {_number(value)}" for ways, value in deciding)
    if all(_is_handy(value) for _, value in deciding):
        result = f"= {chance(worth) if is_chance else mean(worth)}"
    else:
        result = f"≈ {in_words.worth(solution, worth)}"
    if counts_rolls and counted < total:
        return (
            "Call the mean m. Each way takes one roll, and then the mean from wherever it leads. "
            f"So {total}m = {total} + {total - counted}m + {terms}. "
            f"Solve for m: ({total} + {terms}) ÷ {counted} {result}."
        )
    if counts_rolls:
        return f"Count this roll, and add the mean of those left: 1 + ({terms}) ÷ {total} {result}."
    text = f"Average over the ways, to get the {name}: ({terms}) ÷ {counted} {result}."
    if counted == total:
        return text
    return (
        f"When nothing changes you roll again, so only {plural(counted, 'way')} can decide. {text}"
    )
