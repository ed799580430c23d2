"""What a shown cell needs: earlier cells, and libraries. It is read from the code alone."""

import ast
import dis
import re
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import NamedTuple

# Modules that the browser's Python lacks, and the library to name for each.
DOWNLOAD_ONLY = {
    "pandas": "pandas",
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "dicebook.show": "matplotlib",
}
ANY_NAME = "*"  # what `from module import *` sets


class Names(NamedTuple):
    uses: set[str]  # before the cell has set them itself
    sets: set[str]


def needed(cells: Sequence[str]) -> list[int]:
    """The earlier cells that the last one depends on, however indirectly, in order.

    >>> needed(["home = 13", "fox = 0", "def safe(n): return n >= home", "safe(12)"])
    [0, 2]
    """
    names = [_names(cell) for cell in cells]
    chosen = {len(cells) - 1} | {n for n, cell in enumerate(names) if ANY_NAME in cell.sets}
    while True:
        wanted: set[str] = set()
        more: set[int] = set()
        for number in sorted(chosen):
            # It may call an earlier cell's function, which reads its globals only then.
            wanted |= names[number].uses
            last_set = {name: n for n in range(number) for name in names[n].sets & wanted}
            more.update(last_set.values())
        if more <= chosen:
            return sorted(chosen)[:-1]
        chosen |= more


def lacking(cells: Sequence[str]) -> list[str]:
    """The libraries that keep the last cell from running in the browser."""
    modules = [module for number in (*needed(cells), -1) for module in _imports(cells[number])]
    libraries = (
        library
        for name, library in DOWNLOAD_ONLY.items()
        if any(f"{module}.".startswith(f"{name}.") for module in modules)
    )
    return list(dict.fromkeys(libraries))


def _names(cell: str) -> Names:
    try:
        code = compile(cell, "<cell>", "exec")
    except (SyntaxError, ValueError):
        # A cell that uses a name which this one seems to set should report the mistake.
        setting = r"(?m)^(?:def|class) (\w+)|\bimport (.*)|^(\w[\w, ]*)=(?!=)"
        found = " ".join("".join(groups) for groups in re.findall(setting, cell))
        return Names(set(), set(re.findall(r"\w+", found)))
    names = Names(set(), {ANY_NAME} if re.search(r"\bimport\s*\*", cell) else set())
    for step in _instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in names.sets:
            names.uses.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"):
            names.sets.add(step.argval)
    names.sets.update(names.uses.intersection(_changed_in_place(cell)))
    return names


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Bytecode is in the order of running, and tells a function's globals from its locals."""
    for step in dis.get_instructions(code):
        yield step
        if isinstance(step.argval, CodeType):
            yield from _instructions(step.argval)


def _changed_in_place(cell: str) -> Iterator[str]:
    """As `DIE.append(6)` and `LANES[7] += 1` change theirs."""
    for node in ast.walk(ast.parse(cell)):
        match node:
            case (
                ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Subscript(owner, ctx=ast.Store() | ast.Del())
                | ast.Attribute(owner, ctx=ast.Store() | ast.Del())
            ):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id
            case _:
                pass


def _imports(cell: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(cell)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
