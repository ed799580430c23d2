"""Say so, early, when an exact answer is going to take long, and say how far it has got.

Each caller estimates seconds from counts of the work ahead, never from a clock, so the same game
always gets the same warning. The estimates are good to a factor of a few.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf

from dicebook.errors import InputError, warn

LONG = 10  # seconds, on an ordinary computer
MANY_FOUND = 10_000  # states, from which a search tells of its progress
NOTCH = 5  # per cent of the work, between two reports of progress

# Seconds for each:
STEP = 3e-8  # pass of a simple loop in Python
BIT = 1.5e-10  # bit of a long integer that is added, or divided by a short one
BIT_SQUARED = 2e-12  # pair of bits in two long integers that are multiplied

ASK_FOR_PLACES = (
    "If you asked for exact fractions, ask with places=10 instead: that gives decimals with a "
    "proved bound, and is usually far quicker."
)


class TooSlowError(InputError):
    """The exact answer is refused."""


class SlowWarning(UserWarning):
    """The answer will come, but not soon."""


_limit: ContextVar[tuple[float, str] | None] = ContextVar("limit", default=None)
_watcher: ContextVar[Callable[[str, int | None], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def at_most(seconds: float, advice: str) -> Iterator[None]:
    """Refuse work that would take longer, for a caller who cannot ask with `places`."""
    token = _limit.set((seconds, advice))
    try:
        yield
    finally:
        _limit.reset(token)


def progress(done: float, total: float) -> None:
    """Say how far a slow solver has got. A panel or a command shows that as a bar."""
    if watcher := _watcher.get():
        watcher("Working", NOTCH * int(100 * min(max(done / total, 0), 0.99) / NOTCH))


def searching(found: int) -> None:
    """A search cannot know how much is left, so it says how much it has found."""
    if found >= MANY_FOUND and (watcher := _watcher.get()):
        watcher(f"Found {found // 1000:,},000 states so far", None)


@contextmanager
def watched(tell: Callable[[str, int | None], None]) -> Iterator[None]:
    """Have each change told: what is going on, and the percentage that is done, if it is known."""
    latest: tuple[str, int | None] = "Working", 0

    def watcher(doing: str, share: int | None) -> None:
        nonlocal latest
        if (doing, share) != latest:
            tell(*(latest := (doing, share)))

    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def is_too_long(seconds: float) -> bool:
    """Whether `expect` would refuse it."""
    most, _ = _limit.get() or (inf, "")
    return seconds >= most


def expect(seconds: float, advice: str = ASK_FOR_PLACES) -> None:
    most, advice = _limit.get() or (inf, advice)
    if seconds >= most:
        raise TooSlowError(f"The exact answer would take more than {most // 60} minutes. {advice}")
    if seconds >= LONG:
        warn(f"This will take long, but it is still running. {advice}", SlowWarning)
