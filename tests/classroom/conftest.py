import pytest

from dicebook.classroom.reader import Reading, sheets_in
from dicebook.errors import InputError


@pytest.fixture(scope="session")
def readings():
    """Every set of counts that a file gives: by itself, or by way of the answers that it offers."""

    def reached(data, outcomes, depth=3):
        sheets, ways = sheets_in(data), [((), (), ())]
        for _ in range(depth + 1):  # the shortest ways first
            further = {}
            for given in ways:
                try:
                    reading = Reading(sheets, outcomes, *given)
                except InputError as error:
                    if not any(given):
                        raise
                    # A word's meaning may move the tables from under an earlier answer.
                    assert given[2] and any(given[:2]), f"{given} was refused: {error}"
                    continue
                if not reading.doubt:
                    yield reading.results().counts
                for _words, *more in reading.answers():
                    pairs = zip(given, more, strict=True)
                    further[tuple(tuple(sorted({*old, *new})) for old, new in pairs)] = None
            ways = list(further)

    return reached
