"""Refuse a game without end before memory runs short.

Counting states is not enough: a state that holds the whole history grows as the search goes.
"""

import gc
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from numbers import Integral
from sys import getsizeof
from types import ModuleType
from typing import Any

from dicebook.errors import InputError, shown

MAX_STATES = 1_000_000
STATE_BYTES = 1_000  # the memory allowed for each of `max_states`
SPARE_BYTES = 20_000_000  # so that a low limit still admits a few large states
# Memory is judged from a few of the newest states. In a big game, more show how much they share.
SAMPLE, ONE_IN = 4, 500

Items = Sequence[object] | dict[Any, int]


class Limit:
    """How many states a search may find, and how much memory they may take."""

    def __init__(self, start: object, max_states: object) -> None:
        if not isinstance(max_states, Integral) or int(max_states) < 1:
            raise InputError(f"max_states must be a whole number above 0, not {shown(max_states)}.")
        self.max_states = int(max_states)
        self._common = _parts([start], ())  # what every state may share, such as the rules

    def check(self, state: object, found: int, *tables: Items) -> int:
        """Refuse a search that is too big, or say how many states may pass until the next check."""
        allowed = SPARE_BYTES + STATE_BYTES * self.max_states
        if found > self.max_states:
            excess = f"has more than {self.max_states:,} states"
        elif sum(map(self._bytes, tables)) > allowed:
            excess = f"would take more than {allowed // 10**6:,} MB"
        else:
            # Checks start close together, for a state may double in size at every step.
            gap = found // (16 if found < 64 else 4)
            return min(found + gap, self.max_states)
        raise InputError(
            f"The game {excess}; the search had reached the state {shown(state)}. "
            "If something in the state can grow without end, cap it. Otherwise raise max_states."
        )

    def _bytes(self, items: Items) -> int:
        newest = list(islice(reversed(items), SAMPLE + len(items) // ONE_IN))
        size = sum(map(getsizeof, _parts(newest, self._common).values()))
        return size * len(items) // len(newest)


@contextmanager
def uncollected() -> Iterator[None]:
    """A solver keeps nearly all that it makes, so looking for garbage only slows it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _parts(items: Sequence[object], known: Container[int]) -> dict[int, object]:
    """The items and all that they hold, by identity, leaving out code and what is known."""
    parts: dict[int, object] = {}
    while items:
        fresh = {
            id(item): item
            for item in items
            if id(item) not in parts and id(item) not in known
            if not callable(item) and not isinstance(item, ModuleType)
        }
        parts |= fresh
        items = gc.get_referents(*fresh.values())
    return parts
