"""Find the loops in a game, and an order in which to solve it."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import accumulate, repeat
from typing import NamedTuple

from dicebook.exact import slow
from dicebook.exact.limit import uncollected

Sources = dict[int, list[int]]

LOT = 10_000  # states that are solved together
BIG = 600  # states in the loops of a lot, from which floats are worth their while
MANY = 1_000_000  # states, from which it pays to have scipy find the loops
HAS_SCIPY = find_spec("scipy") is not None  # the browser has none


class Components(NamedTuple):
    """Every state, after all that it leads to. In `order`, one state stands for each loop."""

    order: list[int]
    loops: dict[int, list[int]]  # states that can all reach one another, and themselves

    def lots(self, forwards: bool = False) -> Iterator[list[int]]:
        """`order` in pieces, so that progress can be told. A big loop is a piece by itself."""
        order = self.order[::-1] if forwards else self.order
        sizes = {state: len(loop) for state, loop in self.loops.items()}
        so_far, first = [0, *accumulate(map(sizes.get, order, repeat(1)))], 0
        while first < len(order):
            last = max(bisect(so_far, so_far[first] + LOT) - 1, first + 1)
            yield order[first:last]
            if (first := last) < len(order):
                slow.progress(so_far[last], so_far[-1])

    def suits_floats(self, lot: list[int]) -> bool:
        return HAS_SCIPY and sum(len(self.loops[i]) for i in self.loops.keys() & lot) > BIG

    def longest(self, lot: list[int]) -> list[int]:
        return max((self.loops.get(state, []) for state in lot), key=len)

    def members(self, lot: list[int]) -> list[int]:
        return [member for state in lot for member in self.loops.get(state, (state,))]


@uncollected()
def components(targets: Sequence[Sequence[int]]) -> Components:
    """Tarjan's algorithm, with a list in place of recursion so that no game is too deep."""
    if HAS_SCIPY and len(targets) > MANY:
        from dicebook.exact.floats.sparse import strong_components

        if ordered := strong_components(targets):
            return Components(*ordered)
    order, loops = found = Components([], {})
    done = len(targets) + 1
    stack: list[int] = []
    heights = [0] * len(targets)  # 0 until seen, then the height on the stack, then `done`
    path: list[tuple[int, int, Iterator[int]]] = []
    # Late states mostly lead to later ones, so taking them first keeps the path short.
    untried: Iterator[int] = reversed(range(len(targets)))
    state, low = -1, done  # low: the lowest height that `state` is known to reach
    while True:
        for target in untried:
            if height := heights[target]:
                if height < low:
                    low = height
                continue
            for onward in targets[target]:
                if heights[onward] != done:
                    break
            else:  # the usual case: all that it leads to is done, so it needs no search
                order.append(target)
                heights[target] = done
                continue
            path.append((state, low, untried))
            stack.append(target)
            heights[target] = len(stack)
            state, low, untried = target, done, iter(targets[target])
            break
        else:
            if not path:
                return found
            if low == done:
                order.append(stack.pop())
                heights[state] = done
            elif low == heights[state]:
                order.append(state)
                loops[state] = stack[low - 1 :]
                del stack[low - 1 :]
                for member in loops[state]:
                    heights[member] = done
                low = done
            state, earlier, untried = path.pop()
            if earlier < low:
                low = earlier


def sources(loop: Sequence[int], targets: Sequence[Sequence[int]]) -> Sources:
    """For each state in a loop or just beyond it, the loop's states that lead there."""
    found: Sources = {}
    for state in loop:
        for target in set(targets[state]):
            found.setdefault(target, []).append(state)
    return found
