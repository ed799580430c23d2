"""Keep other processes, and Ctrl-C, out of a folder while its files are swapped."""

import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from filelock import FileLock, Timeout

from dicebook.errors import InputError

PATIENCE = 120  # seconds; a whole site is delivered in a few


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    path = folder / ".dicebook.lock"
    try:
        held = FileLock(path).acquire(PATIENCE)
    except Timeout:
        raise InputError(f"Another dicebook is writing to {folder}. Let it finish.") from None
    with held:
        try:
            yield
        finally:
            # Safe only while it is held: filelock makes a waiter on a deleted file start again.
            # Windows refuses, and there filelock deletes the file itself.
            with suppress(OSError):
                path.unlink()


@contextmanager
def scratch(folder: Path) -> Iterator[Path]:
    """A temporary folder inside a locked one. Any that a killed run left goes with it."""
    # Not tempfile's: on Windows, files moved out of that stay private to their owner.
    path = folder / f".dicebook.scratch-{token_hex(4)}"
    path.mkdir()
    try:
        yield path
    finally:
        for leftover in folder.glob(".dicebook.scratch-*"):
            shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def uninterrupted() -> Iterator[None]:
    in_main_thread = threading.current_thread() is threading.main_thread()
    stops = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()
    handlers = {stop: signal.signal(stop, signal.SIG_IGN) for stop in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
