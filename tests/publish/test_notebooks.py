"""The notebooks as sources, and how they read their parameters."""

import re

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from dicebook.games import shut_the_box
from dicebook.markup import SPOILER
from dicebook.publish.jobs import kinds_of, tags
from dicebook.publish.sources import notebooks
from dicebook.show import page


@pytest.mark.parametrize("name", notebooks())
def test_a_notebook_has_no_outputs_and_its_parameters_are_the_defaults(name):
    notebook = nbformat.read(notebooks()[name], 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    assert "pip install" in notebook.cells[1].source and notebook.metadata.dicebook.chapter == name
    values = {}
    for cell in notebook.cells:
        if "parameters" in tags(cell) and kinds_of(name):
            exec(cell.source, {}, values)
    for kind in kinds_of(name):
        assert kind(**{field: values.pop(field) for field in kind.names()}) == kind()
    assert not values


def test_plain_papermill_takes_a_preset_over_the_notebooks_defaults():
    history = ["tiles = 9\nrows = 1", '# Parameters\npreset = "two-rows"\ntiles = 4']
    (rules,) = page.read(
        {"In": history, "tiles": 4, "rows": 1, "preset": "two-rows"}, shut_the_box.Rules
    )
    assert (rules.tiles, rules.rows) == (4, 2)


DEFAULTS, MINE = "tiles = 9\nrows = 1", "# Parameters\nn = 5\ntiles = 4"


@pytest.mark.parametrize(
    "history",
    [
        [DEFAULTS, "setup()", MINE],
        [DEFAULTS, MINE, DEFAULTS],
        [MINE, DEFAULTS, "setup()"],
        [DEFAULTS, '# Parameters\npreset = "two-rows"', DEFAULTS],
    ],
)
def test_a_readers_cell_is_not_taken_for_papermills(history):
    namespace = {"In": history, "tiles": 9, "rows": 1, "n": 5, "preset": "two-rows"}
    assert page.read(namespace, shut_the_box.Rules) == [shut_the_box.Rules()]


def test_a_strange_name_is_a_typo_only_where_no_reader_is_at_the_keyboard():
    manager, client = start_new_kernel(kernel_name="python3")
    setup = "from dicebook.games.shut_the_box import Rules\nfrom dicebook.show import page"
    read = "assert page.read(globals(), Rules) == [Rules(tiles=4)]"
    try:
        for cell in (setup, DEFAULTS, MINE):
            client.execute_interactive(cell)
        in_jupyter, in_papermill = (
            client.execute_interactive(read, allow_stdin=reader)["content"]
            for reader in (True, False)
        )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert in_jupyter["status"] == "ok"
    assert "Unknown parameter 'n'" in in_papermill["evalue"]


@pytest.mark.parametrize("name", notebooks())
def test_an_answer_that_is_folded_by_hand_is_marked_as_one(name):
    text = "".join(cell.source for cell in nbformat.read(notebooks()[name], 4).cells)
    folds = re.findall(r"<details(.*)>\s*<summary>(?:Answer|Solution)<", text)
    assert all(SPOILER in attributes for attributes in folds)
