"""Keep a reader's recursion within the browser's stack.

Python cannot see that stack, and does not survive its overflow. A call from Python to Python takes
none of it, but one that passes through C takes plenty, and browsers differ in how much they have.
So no one limit suits them all. After an overflow the worker starts Python again, and repeats the
request with a count of the overflows so far.
"""

import functools
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# The most calls, by the number of overflows. The second makes room for the cache's own calls. The
# last fits half a megabyte even if every call passes through C, so it ends in a RecursionError.
MAX_DEPTHS = (400, 800, 80)


@contextmanager
def limited(overflows: int) -> Iterator[None]:
    before = sys.getrecursionlimit(), functools.cache, functools.lru_cache
    if overflows:
        vars(functools).update(_caches_without_c())
    if sys.platform == "emscripten":
        sys.setrecursionlimit(MAX_DEPTHS[overflows])
    try:
        yield
    finally:
        sys.setrecursionlimit(before[0])
        vars(functools).update(cache=before[1], lru_cache=before[2])


def _caches_without_c() -> dict[str, object]:
    """The standard library falls back on these when its C module is missing. They are slower."""
    in_c = sys.modules["_functools"]
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        plain = runpy.run_module("functools")
    finally:
        sys.modules["_functools"] = in_c
    return {name: plain[name] for name in ("cache", "lru_cache")}
