"""The notebooks as sources."""

import re

import nbformat
import papermill
import pytest

from dicebook.games.parameters import share_out
from dicebook.markup import SPOILER
from dicebook.publish.jobs import kinds_of, tags
from dicebook.publish.parameters_cell import OPENING, parameters_cell
from dicebook.publish.sources import notebooks


@pytest.mark.parametrize("name", notebooks())
def test_a_notebook_has_no_outputs_and_its_parameters_are_the_defaults(name):
    notebook = nbformat.read(notebooks()[name], 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert notebook.metadata.dicebook.chapter == name
    written = [cell.source for cell in notebook.cells if "parameters" in tags(cell)]
    if kinds := kinds_of(name):
        assert written == [parameters_cell(kinds)], parameters_cell(kinds)
        values = {}
        exec(written[0].removeprefix(OPENING), {}, values)
        assert share_out(values, *kinds) == [kind() for kind in kinds]
        assert list(papermill.inspect_notebook(notebooks()[name])) == list(values)


@pytest.mark.parametrize("name", notebooks())
def test_an_answer_that_is_folded_by_hand_is_marked_as_one(name):
    text = "".join(cell.source for cell in nbformat.read(notebooks()[name], 4).cells)
    folds = re.findall(r"<details(.*)>\s*<summary>(?:Answer|Solution)<", text)
    assert all(SPOILER in attributes for attributes in folds)
