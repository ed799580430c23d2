"""Where play can go on for ever, and where it can be made to end."""

from collections.abc import Iterable, Mapping, Sequence

from dicebook.exact.graph import Graph
from dicebook.exact.loops import Sources, sources


def staying(
    graph: Graph, loop: Sequence[int], before: Sources, fixed: Mapping[int, int]
) -> set[int]:
    """The states from which play can be kept in a loop, whatever the dice and the fixed moves."""
    # A choice is lost once all its moves are; a roll, once any of them is.
    free_choices = (i for i in loop if i in graph.labels and i not in fixed)
    moves_left = {i: len(set(graph.targets[i])) for i in free_choices}
    lost = list(before.keys() - loop)
    kept = set(loop)
    for target in lost:
        for state in before[target]:
            if state in kept and fixed.get(state, target) == target:
                moves_left[state] = moves_left.get(state, 1) - 1
                if not moves_left[state]:
                    kept.remove(state)
                    lost.append(state)
    return kept


def leading_to(goals: Iterable[int], before: Sources, fixed: Mapping[int, int]) -> dict[int, int]:
    """For each state from which a goal can be reached, a next state on a shortest way there."""
    queue, onward = list(goals), dict[int, int]()
    for target in queue:
        for state in before.get(target, ()):
            if state not in onward and fixed.get(state, target) == target:
                onward[state] = target
                queue.append(state)
    return onward


def doomed(graph: Graph) -> set[int]:
    """The states from which no play is sure to end."""
    ends = [i for i, targets in enumerate(graph.targets) if not targets]
    playing = [i for i, targets in enumerate(graph.targets) if targets]
    lost: set[int] = set()
    while True:
        before = sources([i for i in playing if i not in lost], graph.targets)
        hopeful = leading_to(ends, before, {})
        fresh = [i for i in playing if i not in hopeful and i not in lost]
        if not fresh:
            return lost
        lost.update(fresh)
        for target in fresh:
            for state in before.get(target, ()):
                # A choice is lost once all its moves are; a roll, once any of them is.
                is_roll = state not in graph.labels
                if state not in lost and (is_roll or lost.issuperset(graph.targets[state])):
                    lost.add(state)
                    fresh.append(state)
