"""How long an exact answer will take, judged from a game's loops before any is solved."""

from dicebook.exact import linear, slow
from dicebook.exact.graph import Graph
from dicebook.exact.loops import Components

THIN = 64  # if no move goes further in the order of the search, the loop is like a track
ROUNDS = 4  # of policy iteration, usually


def long_fractions(graph: Graph, parts: Components) -> float:
    """Seconds just to hold the answers, since each loop lengthens the denominator of them all."""
    return len(graph.states) * sum(_bits(graph, loop) for loop in parts.loops.values()) * slow.BIT


def tangles(graph: Graph, parts: Components) -> float:
    """Seconds to solve the loops that are both big and tangled."""
    bits = moves = 0
    for loop in parts.loops.values():
        if sum(len(graph.weights[i]) > 1 for i in loop) > linear.SMALL:
            inside = set(loop)
            if any(abs(to - i) > THIN for i in loop for to in graph.targets[i] if to in inside):
                bits += _bits(graph, loop)
                moves += sum(len(graph.targets[i]) for i in loop)
    return bits * moves * slow.STEP * (ROUNDS if graph.labels else 1)


def _bits(graph: Graph, loop: list[int]) -> int:
    return sum(map(int.bit_length, map(sum, map(graph.weights.__getitem__, loop))))
