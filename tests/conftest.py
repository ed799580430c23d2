import os
import shutil
import signal
import warnings
from typing import NamedTuple

import pytest
from hypothesis import settings

from dicebook.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before -m picks the tests
def pytest_collection_modifyitems(items):
    """Where a test `repeats`, the first case of each kind always runs, and the rest on release."""
    seen = set()
    for item in items:
        if repeats := item.get_closest_marker("repeats"):
            kind = repeats.kwargs.get("kind", lambda case: None)(item.callspec.params)
            if (item.function, kind) in seen:
                item.add_marker("release")
            seen.add((item.function, kind))


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def dicebook(capsys):
    """Run the command in this process."""

    def run(*args):
        status = main([str(arg) for arg in args])
        return Ran(status, *capsys.readouterr())

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture(scope="session")
def missing():
    """Skip loudly for want of a program; in CI, fail."""

    def give_up(what):
        if os.environ.get("CI"):
            pytest.fail(f"CI needs {what}.")
        warnings.warn(f"TESTS SKIPPED: they need {what}.", stacklevel=1)
        pytest.skip(f"needs {what}")

    return give_up


@pytest.fixture(scope="session")
def npm(missing):
    return shutil.which("npm") or missing("npm")
