"""A position of any described game that can be worked out with a pencil, and its working."""

from collections import defaultdict
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from dicebook.exact.gain import collect
from dicebook.exact.graph import State
from dicebook.games.lessons import blank, given, plain
from dicebook.games.moves import Decision, Node
from dicebook.games.solution import Solution
from dicebook.teach import in_words
from dicebook.teach.in_words import named
from dicebook.words import chance, decimal, exact, is_short, listing, mean, plural

NEAR_THE_END = 2_000  # positions that are searched
MOST_TRIED = 500  # of those, that are valued
HANDY = 10_000  # a fraction with a larger denominator is rounded, for a sum done by hand
MOST_CASES = 12
MOST_NAMED, LONGEST_LIST = 8, 50  # rolls in one case, and their characters


class Case(NamedTuple):
    """The rolls that lead the same way."""

    rolls: str
    ways: int
    result: str
    worth: Fraction | None  # of where it leads; None if that is the same position
    gain: Fraction  # on the way there


class Working(NamedTuple):
    state: State
    cases: list[Case]
    known: str  # the values of the other positions that it rests on, in a sentence
    frame: str  # the last step, in a sentence or two, with gaps for a worksheet

    @property
    def sums(self) -> str:
        return plain(self.frame)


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
        if solution.is_about_length or solution.has_gains:
            return True
        return len({solution.worth(to) for to in chain.transitions(state) if to != state}) > 1

    def difficulty(state: State) -> tuple[bool, bool, int]:
        is_long = not all(_is_handy(solution, solution.worth(to)) for to in needs[state])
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
    groups: dict[tuple[str, Fraction | None, Fraction], dict[Any, int]] = defaultdict(dict)
    onward = {}
    for roll, ways, node in leads:
        result, gain, after = _result(solution, state, node)
        worth = None if after == state else solution.worth(after)
        groups[result, worth, gain][roll] = int(ways * scale)
        if worth is not None and after not in solution.endings:
            onward[after] = worth
    total = sum(sum(rolls.values()) for rolls in groups.values())
    cases = [
        Case(rolls_in_words(solution, rolls, total), sum(rolls.values()), *alike)
        for alike, rolls in groups.items()
    ]
    cases.sort(key=lambda case: case.worth is None)  # "nothing changes" is what is left over
    known = _known(solution, onward)
    return Working(state, cases, known, _sums(solution, cases, solution.worth(state)))


def rolls_in_words(solution: Solution, rolls: dict[Any, int], total: int) -> str:
    """To follow "On". The ways are given unless each roll has one."""
    names, ways = [solution.moves.roll_words(roll) for roll in rolls], sum(rolls.values())
    if len(rolls) > MOST_NAMED or sum(map(len, names)) > LONGEST_LIST or not all(names):
        return f"{ways:,} of the {total:,} ways to roll"
    count = "" if ways == len(rolls) else f" ({plural(ways, 'way')})"
    return listing(names, "or") + count


def _is_handy(solution: Solution, value: Fraction) -> bool:
    """A rounded value must not pass for a fraction."""
    return value.denominator <= (HANDY if solution.places is None else 1) and is_short(value)


def _number(solution: Solution, worth: Fraction) -> str:
    """As it stands in a sum."""
    value = solution.measure.of(worth) if solution.measure else worth
    text = exact(abs(value)) if _is_handy(solution, value) else decimal(abs(value), 4)
    return f"(−{text})" if value < 0 else text


def _known(solution: Solution, onward: dict[State, Fraction]) -> str:
    if not (onward and solution.measure):
        return ""
    each = (
        f"{'' if _is_handy(solution, value) else 'about '}{_number(solution, value)} "
        f"from {named(solution, state)}"
        for state, value in onward.items()
    )
    return f"The {solution.measure.name}{' still to come' * solution.has_gains} is {listing(each)}."


def _result(solution: Solution, state: State, node: Node) -> tuple[str, Fraction, State]:
    text, (gain, node) = "", collect(node)
    while isinstance(node, Decision):
        option = solution.options(node)[0]
        if len(node.options) > 1:
            whose = "the opponent's" if node.opponent else "the"
            text += f"{whose} best choice is “{option.label}”, and "
        points, node = collect(option.node)
        gain += points
    if gain and solution.measure:
        verb = "costs" if solution.measure.is_cost else "scores"
        text = text.removesuffix("and ") + ("which " if text else "that ")
        text += f"{verb} {in_words.score(solution.measure.of(gain))}, and "
    if node == state:
        text += "the position stays the same" if gain else "nothing changes"
    elif node in solution.endings:
        text += solution.ending(solution.endings[node])
    else:
        text += f"play goes on from {named(solution, node)}"
    return text, Fraction(gain), node


def _sums(solution: Solution, cases: list[Case], worth: Fraction) -> str:
    assert solution.measure
    name, is_chance, counts_rolls, _ = solution.measure

    def term(case: Case) -> str:
        mark = given if is_chance and case.worth == 1 else blank
        parts = [mark(_number(solution, part)) for part in (case.gain, case.worth) if part] or ["0"]
        return f"{blank(case.ways)} × " + (
            parts[0] if len(parts) == 1 else f"({' + '.join(parts)})"
        )

    counted = sum(case.ways for case in cases if case.worth is not None)
    total = sum(case.ways for case in cases)
    terms = " + ".join(term(case) for case in cases if case.worth is not None or case.gain)
    parts = (part for case in cases for part in (case.gain, case.worth) if part)
    if solution.places is None and all(_is_handy(solution, part) for part in parts):
        result = f"= {blank(chance(worth) if is_chance else mean(solution.measure.of(worth)))}"
    else:
        result = f"≈ {blank(in_words.worth(solution, worth))}"
    if any(case.gain for case in cases if case.worth is None):
        return (
            "Call the mean m. Where the position stays the same, m is still to come. "
            f"So {total}m = {total - counted}m + {terms}. "
            f"Solve for m: ({terms}) ÷ {counted} {result}."
        )
    if counts_rolls and counted < total:
        return (
            f"Only {counted} of the {total} ways can change anything, so the mean wait for one is "
            f"{total} ÷ {counted}. Add the mean from wherever it leads: "
            f"{total} ÷ {counted} + ({terms}) ÷ {counted} {result}."
        )
    if counts_rolls:
        return f"Count this roll, and add the mean of those left: 1 + ({terms}) ÷ {total} {result}."
    text = f"Average over the ways, to get the {name}: ({terms}) ÷ {counted} {result}."
    if counted == total:
        return text
    return (
        f"When nothing changes you roll again, so only {plural(counted, 'way')} can decide. {text}"
    )
