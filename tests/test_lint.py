"""Lint for the code that `ruff check .` cannot see."""

import ast
import re
import subprocess
import sys

import nbformat
import pytest

from dicebook.publish.jobs import is_shown, tags
from dicebook.publish.sources import ROOT, notebooks


def book_cells(name):
    cells = nbformat.read(notebooks()[name], 4).cells
    return [cell.source.partition("\n")[2] for cell in cells if cell.source.startswith("%%book ")]


def test_the_script_passes_its_lint_and_type_checks(npm):
    subprocess.run([npm, "ci", "--no-audit", "--no-fund", "--silent"], cwd=ROOT, check=True)
    assert subprocess.run([npm, "run", "--silent", "check"], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("name", notebooks())
def test_the_books_own_cells_pass_ruff(name):
    """Ruff skips a cell magic, so it is given these as a notebook of their own."""
    cells = [nbformat.v4.new_code_cell(source) for source in book_cells(name)]
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=cells)).encode("utf-8")
    known = ["--config", 'builtins = ["coded", "sets", "solution"]']  # from the open cells
    for check in (["check"], ["format", "--diff"]):
        command = [
            sys.executable,
            "-m",
            "ruff",
            *check,
            *known,
            "--stdin-filename",
            f"{name}.ipynb",
        ]
        assert subprocess.run(command, input=notebook, cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("name", notebooks())
def test_hidden_code_is_kept_apart_and_fixed_prose_is_markdown(name):
    for cell in nbformat.read(notebooks()[name], 4).cells:
        if cell.cell_type == "code" and not is_shown(cell) and "parameters" not in tags(cell):
            assert cell.source.startswith(("%%book ", "%reload_ext "))
    for source in book_cells(name):
        for statement in ast.parse(source).body:
            call = getattr(statement, "value", None)
            is_said = isinstance(statement, ast.Expr) and isinstance(call, ast.Call) and call.args
            if is_said and not ast.unparse(call.func).endswith(("on_the_site", "for_students")):
                assert not all(isinstance(arg, ast.Constant) for arg in call.args), source


def test_no_module_that_others_import_waits_at_its_top_level():
    """Safari fails to start two modules that both import such a one (WebKit bug 242740)."""
    scripts = {path.name: path.read_text("utf-8") for path in ROOT.glob("book/_static/*/*.js")}
    imported = {name for code in scripts.values() for name in re.findall(r'/([\w-]+\.js)";', code)}
    waiting = {name for name, code in scripts.items() if re.search(r"(?m)^(\w.*)?\bawait\b", code)}
    assert "markup.js" in imported and not imported & waiting
