"""Where play can go on for ever, and where it can be made to end."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from dicebook.errors import InputError, shown
from dicebook.exact.graph import Graph
from dicebook.exact.loops import Components, Sources, components, sources

SHOWN = 9  # steps of a loop, in a message


class MayBeEndlessError(Exception):
    """Play can stay in a loop, so the game needs a closer look before it is solved."""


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


def is_closed(loop: Sequence[int], targets: Sequence[Sequence[int]]) -> bool:
    """Whether no move leaves it."""
    return all(map(set(loop).issuperset, map(targets.__getitem__, loop)))


def has_closed_loop(graph: Graph, parts: Components) -> bool:
    return any(is_closed(loop, graph.targets) for loop in parts.loops.values())


def endless_parts(graph: Graph, loops: Iterable[list[int]]) -> Iterator[list[int]]:
    """Each largest set of states that play can be kept in, while it keeps returning to them all."""
    untried = list(loops)
    for loop in untried:
        held = list(staying(graph, loop, sources(loop, graph.targets), {}))
        if len(held) == len(loop):
            yield loop
        elif held:
            place = {state: i for i, state in enumerate(held)}
            moves = [[place[to] for to in graph.targets[state] if to in place] for state in held]
            untried += ([held[i] for i in inner] for inner in components(moves).loops.values())


def endless_gain(graph: Graph, part: Iterable[int], fixed: Mapping[int, int]) -> InputError:
    """The refusal of a game in which play can stay among these states, and gain there."""
    part = sorted(part)
    first = here = max(part, key=lambda i: graph.gains.get(i, 0))
    onward, steps = leading_to([first], sources(part, graph.targets), fixed), list[str]()
    while here != first or not steps:
        if here in graph.labels:
            label = graph.labels[here][graph.targets[here].index(onward[here])]
            steps.append(f"choose {shown(label)}")
        else:
            points = graph.gains.get(here)
            steps.append(shown(graph.states[here]) if points is None else f"gain {points}")
        here = onward[here]
    loop = steps[1:] + steps[:1]
    if len(loop) > SHOWN:
        loop = [*loop[: SHOWN - 3], "…", *loop[-2:]]
    return InputError(
        f"Play could go on gaining points for ever, round this loop: {' → '.join(loop)}, and "
        "again. So the game has no mean score. Make it end, perhaps after so many rolls."
    )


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
                # The player's choice is lost once all its moves are; any other, once one is.
                is_roll = state not in graph.labels or state in graph.opposed
                if state not in lost and (is_roll or lost.issuperset(graph.targets[state])):
                    lost.add(state)
                    fresh.append(state)
