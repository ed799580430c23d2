"""The first code cell of a download, run with a stand-in for pip."""

import subprocess
import sys
from importlib import metadata
from types import ModuleType

import nbformat
import pytest
from nbformat import v4

from dicebook import __version__
from dicebook.publish.assets import WHEEL
from dicebook.publish.downloads import download
from dicebook.teach.citation import SITE_URL

SITE = "https://example.org/dice/"


def downloaded(chapter="pig", cells=None):
    cells = cells or [v4.new_markdown_cell(id="title"), v4.new_code_cell(id="parameters")]
    about = {"dicebook": {"chapter": chapter}} if chapter else {}
    return nbformat.reads(download(v4.new_notebook(cells=cells, metadata=about)).decode(), 4)


class Computer:
    """A kernel, whose only `dicebook` is a file in the notebook's folder."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.calls, self.complaint, self.upgrades, self.imported = [], "", {}, {}

    def put(self, version):
        (self.folder / "dicebook.py").write_text(f"__version__ = {version!r}", "utf-8")

    def pip(self, command, **options):
        self.calls.append(command)
        if not self.complaint:
            self.put(__version__)
            self.versions |= self.upgrades
        return subprocess.CompletedProcess(command, bool(self.complaint), "", self.complaint)

    def run(self, chapter="pig", site=SITE):
        """What Jupyter would show of the error, if there is one."""
        self.monkeypatch.setenv(SITE_URL, site)
        code, names = downloaded(chapter).cells[1].source, {}
        self.versions = {"ipykernel": "6.17.1", "jupyter_client": "7.4.9", "pandas": "2.0"}
        found = [type("Found", (), {"metadata": {"Name": name}}) for name in self.versions]
        with self.monkeypatch.context() as patch:
            patch.chdir(self.folder)
            patch.setattr(subprocess, "run", self.pip)
            patch.setattr(metadata, "distributions", lambda: found)
            patch.setattr(metadata, "version", self.versions.get)
            patch.setattr(metadata, "packages_distributions", lambda: {"pandas": ["pandas"]})
            patch.setattr(sys, "path", [str(self.folder)])
            patch.setattr(sys, "dont_write_bytecode", True)
            for name in [n for n in sys.modules if n.partition(".")[0] in ("dicebook", "pandas")]:
                patch.delitem(sys.modules, name)
            for name, module in self.imported.items():
                patch.setitem(sys.modules, name, module)
            try:
                exec(code, names)
            except Exception as error:
                return "".join(error._render_traceback_())
            self.in_force = sys.modules["dicebook"].__version__
        assert [name for name in names if not name.startswith("_")] == []
        return ""


@pytest.fixture
def computer(tmp_path, monkeypatch):
    return Computer(tmp_path, monkeypatch)


def test_it_is_the_first_code_cell_and_is_there_only_once():
    notebook = downloaded(cells=downloaded().cells)
    nbformat.validate(notebook)
    assert [cell.id for cell in notebook.cells] == ["title", "install", "parameters"]
    cell = notebook.cells[1]
    assert cell.metadata == {"tags": ["remove-cell"], "jupyter": {"source_hidden": True}}
    assert cell.source.startswith(f"# This notebook goes with dicebook {__version__}.")
    assert [cell.id for cell in downloaded(chapter=None).cells] == ["title", "parameters"]


@pytest.mark.parametrize(
    "chapter, version, will_do",
    [
        ("pig", __version__, True),
        ("pig", "100.0.0", False),
        ("pig", "0.3.0", False),
        ("any-game", __version__, True),
        ("any-game", "100.0.0", True),
        ("any-game", "0.3.11", False),
    ],
)
def test_it_installs_only_if_it_must_and_then_carries_on(
    computer, capsys, chapter, version, will_do
):
    computer.put(version)
    assert computer.run(chapter) == ""
    assert computer.in_force == (version if will_do else __version__)
    assert bool(computer.calls) == bool(capsys.readouterr().out) == (not will_do)


@pytest.mark.parametrize("site", [SITE, "-https://example.org/\"'''\\n{wheel}{{ 1 }}é\n#/"])
def test_pip_is_given_the_address_as_it_is_and_told_to_keep_the_kernel(computer, site):
    assert computer.run(site=site) == ""
    (command,) = computer.calls
    assert command[:4] == [sys.executable, "-m", "pip", "install"]
    wanted = set(command[command.index("--") + 1 :])
    assert wanted == {f"{site}downloads/{WHEEL}", "ipykernel==6.17.1", "jupyter_client==7.4.9"}


@pytest.mark.parametrize("site", [SITE, ""])
def test_a_wheel_beside_the_notebook_comes_first(computer, site):
    (computer.folder / WHEEL).touch()
    assert computer.run(site=site) == ""
    assert WHEEL in computer.calls[0]


def test_with_no_address_it_says_what_to_fetch_and_where_to_put_it(computer):
    said = computer.run(site="")
    assert f"Download {WHEEL}" in said and str(computer.folder) in said
    assert computer.calls == []


@pytest.mark.parametrize(
    "complaint, gist",
    [("noise\nERROR: HTTP error 404\nnoise\n", "ERROR: HTTP"), ("noise\nNo pip\n", "No pip")],
)
def test_if_pip_fails_it_gives_the_gist_and_what_to_do(computer, complaint, gist):
    computer.complaint = complaint
    said = computer.run()
    assert gist in said and "noise" not in said and f"Download {WHEEL}" in said


@pytest.mark.parametrize("name, restart", [("pandas", True), ("dicebook", True), ("other", False)])
def test_it_asks_for_a_restart_only_if_what_was_replaced_is_in_use(computer, name, restart):
    computer.upgrades, computer.imported = {"pandas": "2.2"}, {name: ModuleType(name)}
    assert ("Restart the kernel" in computer.run()) == restart
