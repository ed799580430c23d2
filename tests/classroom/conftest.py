import pytest

from dicebook.classroom.check import counting_for
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.proposals import propose
from dicebook.classroom.reader.files import sheets_in
from dicebook.classroom.results import Results


def _sheets(sheet):
    return sheets_in(sheet if isinstance(sheet, bytes) else sheet.replace("/", "\n").encode())


@pytest.fixture(scope="session")
def read():
    """A file's results, as the command reads them. In text, / ends a line."""

    def results(sheet, outcomes, *cells, use=(), skip=(), meanings=()):
        told = Amendments(_sheets(sheet), outcomes, use, skip, meanings)
        return Results.of(counting_for(list(cells), told))

    return results


@pytest.fixture(scope="session")
def offered(read):
    """The counts of each likely reading, by way of its own options; and the doubts."""

    def readings(sheet, outcomes):
        sheets = _sheets(sheet)
        likely, doubts = propose(Amendments(sheets, outcomes))
        spelt = [(each.reading.cells(sheets), each.reading.meanings()) for each in likely]
        results = [read(sheet, outcomes, *cells, meanings=words) for cells, words in spelt]
        assert all(any(each.counts.values()) or each.values for each in results)
        return [{name: n for name, n in each.counts.items() if n} for each in results], doubts

    return readings
