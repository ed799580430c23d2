"""Add to `names.txt` every name of the package that some notebooks use.

Run it on `notebooks/*.ipynb` at each release, since readers will keep those notebooks.
"""

import ast
import re
import sys
from pathlib import Path
from pkgutil import resolve_name

import nbformat

NAMES = Path(__file__).with_name("names.txt")


def names_in(notebook):
    cells = [cell.source for cell in nbformat.read(notebook, 4).cells if cell.cell_type == "code"]
    code = "\n".join(cells)
    nodes = list(ast.walk(ast.parse(re.sub(r"(?m)^%.*", "", code))))
    imported = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("dicebook")
        for alias in node.names
    }
    yield from imported.values()
    yield from re.findall(r"(?m)^(?:%reload_ext|import) (dicebook[\w.]*)", code)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            if first in imported and re.fullmatch(r"[\w.]+", rest):
                yield f"{imported[first]}.{rest}"


def exists(name):
    """A notebook may use an imported name again, for a variable of its own."""
    try:
        resolve_name(name)
    except AttributeError:
        return False
    return True


if __name__ == "__main__":
    names = {name for notebook in sys.argv[1:] for name in names_in(notebook) if exists(name)}
    names |= set(NAMES.read_text("utf-8").split())
    NAMES.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
