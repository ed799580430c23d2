import csv

import pytest
from matplotlib.figure import Figure

from dicebook.show import figures, page, tables


class Shown:
    """All that a notebook would have shown. Tables and charts are found by their names."""

    def __init__(self):
        self.prose = []
        self.markup = ""
        self.tables = {}  # the rows of each one's CSV, headings first
        self.csv = {}
        self.html = {}
        self.charts = {}  # each one's matplotlib figure
        self.alts = {}
        self.last_figure = None

    def display(self, data, metadata=None):
        if "text/markdown" in data:
            self.prose.append(data["text/markdown"])
            return
        if "dicebook" not in metadata:  # the parts of a described game's chapter write HTML
            self.prose.append(data["text/plain"])
            self.markup += data["text/html"]
            return
        about = metadata["dicebook"]
        name = about["name"]
        if "csv" in about:
            rows = csv.reader(about["csv"].splitlines())
            self.tables[name] = [[cell.strip() for cell in row] for row in rows]
            self.csv[name] = about["csv"]
            self.html[name] = data["text/html"]
        else:
            self.charts[name] = self.last_figure
            self.alts[name] = about["alt"]

    def rows(self, name):
        """A table's rows, each by its headings."""
        headings, *rows = self.tables[name]
        return [dict(zip(headings, row, strict=True)) for row in rows]

    def axes(self, name):
        return self.charts[name].axes[0]

    def bars(self, name, panel=0, series=0):
        """The height of each upright bar, by the whole number that it stands at."""
        bars = self.charts[name].axes[panel].containers[series]
        return {round(bar.get_center()[0]): bar.get_height() for bar in bars}


@pytest.fixture
def shown(monkeypatch):
    record, savefig = Shown(), Figure.savefig

    def keep_and_save(figure, *args, **options):
        record.last_figure = figure
        savefig(figure, *args, **options)

    monkeypatch.setattr(Figure, "savefig", keep_and_save)
    for module in (figures, page, tables):
        monkeypatch.setattr(module, "display", record.display)
    return record
