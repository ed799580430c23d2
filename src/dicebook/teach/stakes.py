"""Which of a game's decisions matter most, and the rules of thumb that settle many at once.

A decision's *stake* is how often best play meets it in a game, times what the next-best move costs.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache
from heapq import nlargest
from itertools import accumulate, groupby
from typing import NamedTuple

from dicebook.exact.gain import collect
from dicebook.games.moves import Decision, Node
from dicebook.games.solution import Solution

MOST_WEIGHED, SAMPLED = 4_000, 500  # the commonest decisions, and a sample of any others
TIE = 1e-9  # a smaller cost may be only rounding
NUMBER = re.compile(r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})")
BLANK = "…"
FEWEST_NUMBERS, MOST_RUNS = 3, 4  # in a rule that is worth having, and can be remembered
WORTH_A_RULE, ALWAYS = 0.25, 0.9  # shares of the stake that turn on one move
LINES = 24  # of advice, which fit on one sheet
PENALTY = 4  # a rule's wrong advice counts this many times against it


class Call(NamedTuple):
    decision: Decision
    stake: float
    costs: dict[Hashable, float]  # of each move, over a whole game, the best first


class Rule(NamedTuple):
    """When to take a move that is often on offer, such as "bank", and when to go on instead."""

    move: Hashable
    opponent: bool
    position: str  # where the best other move leads, with a blank for one of its numbers
    runs: list[tuple[int, int, bool]]  # from and to, and whether to take the move
    settles: set[Decision]
    stake: float
    harm: float  # what its wrong advice costs


class Stakes(NamedTuple):
    calls: list[Call]  # the highest stake first
    rules: list[Rule]
    total: float
    is_sampled: bool


@lru_cache(maxsize=1)
def stakes(solution: Solution) -> Stakes:
    meetings, worth = solution.meetings, cache(lambda node: float(solution.worth(node)))

    def weighed(decision: Decision, times: float) -> Call:
        sign = -1 if decision.opponent else 1
        options = decision.options.items()
        worths = {x: sign * worth(node) for x, node in options if not solution.is_ruled_out(node)}
        top, order = max(worths.values()), sorted(worths, key=lambda label: -worths[label])
        costs = {x: times * (top - worths[x]) * (top - worths[x] > TIE) for x in order}
        return Call(decision, next(filter(None, costs.values()), 0.0), costs)

    commonest = sorted(meetings, key=meetings.__getitem__, reverse=True)
    calls = [weighed(decision, meetings[decision]) for decision in commonest[:MOST_WEIGHED]]
    calls = sorted((call for call in calls if call.stake), key=lambda call: -call.stake)
    total = sum(call.stake for call in calls)
    if rest := commonest[MOST_WEIGHED:]:  # each is as likely to be picked as it is to be met
        so_far = list(accumulate(map(meetings.__getitem__, rest)))
        step = so_far[-1] / SAMPLED
        picked = (rest[bisect_left(so_far, (n + 0.5) * step)] for n in range(SAMPLED))
        total += sum(weighed(decision, step).stake for decision in picked)
    return Stakes(calls, _best_rules(solution, calls), total, bool(rest))


def _best_rules(solution: Solution, calls: list[Call]) -> list[Rule]:
    """Nothing says which move stops, or which number it turns on. So try each."""
    at_issue: dict[Hashable, float] = defaultdict(float)
    for call in calls:
        for move in list(call.costs)[:2]:
            at_issue[move] += call.stake
    total, tried = sum(call.stake for call in calls), []
    for move, stake in at_issue.items():
        if stake >= WORTH_A_RULE * total and str(move).lower() != "roll":
            # "Never do this" helps only if it is true, and the move is always the question.
            tried += [
                rules
                for rules in _rules_for(solution, calls, move)
                if any(len(rule.runs) > 1 for rule in rules)
                or (stake >= ALWAYS * total and not any(rule.harm for rule in rules))
            ]

    def merit(rules: list[Rule]) -> float:
        return sum(nlargest(LINES, (rule.stake - PENALTY * rule.harm for rule in rules)))

    return max(tried, key=merit, default=[])


def _rules_for(solution: Solution, calls: list[Call], move: Hashable) -> Iterator[list[Rule]]:
    """A set of rules for each number in the words of a position."""

    @cache
    def pieces(node: Node) -> list[str]:
        is_position = not (isinstance(node, Decision) or solution.outcome_at(node))
        return NUMBER.split(solution.moves.words(node)) if is_position else []

    alike: dict[int, dict[tuple[bool, str], list[tuple[int, Call]]]] = defaultdict(dict)
    for call in (call for call in calls if move in call.costs):
        words = pieces(collect(call.decision.options[_rival(call, move)])[1])
        for i in range(1, len(words), 2):
            key = call.decision.opponent, "".join([*words[:i], BLANK, *words[i + 1 :]])
            alike[i].setdefault(key, []).append((int(words[i].replace(",", "")), call))
    for families in alike.values():
        made = (_rule(move, *key, cases) for key, cases in families.items())
        yield [rule for rule in made if rule]


def _rule(
    move: Hashable, opponent: bool, position: str, cases: list[tuple[int, Call]]
) -> Rule | None:
    gains = [call.costs[_rival(call, move)] - call.costs[move] for _, call in cases]
    votes: dict[int, float] = defaultdict(float)
    for (number, _), gain in zip(cases, gains, strict=True):
        votes[number] += gain
    runs = []
    for takes, run in groupby(sorted(votes), lambda number: votes[number] > 0):
        numbers = list(run)
        runs.append((numbers[0], numbers[-1], takes))
    settled, harm = [], 0.0
    for (number, call), gain in zip(cases, gains, strict=True):
        if gain and (gain > 0) != (votes[number] > 0):
            harm += abs(gain)
        elif call.costs[move] <= call.stake:  # otherwise the contest is between two other moves
            settled.append(call)
    stake = sum(call.stake for call in settled)
    if len(votes) < FEWEST_NUMBERS or len(runs) > MOST_RUNS or stake <= PENALTY * harm:
        return None
    return Rule(move, opponent, position, runs, {call.decision for call in settled}, stake, harm)


def _rival(call: Call, move: Hashable) -> Hashable:
    return next(other for other in call.costs if other != move)
