"""Compile the parts of Pyodide's standard library that every page imports.

Pyodide ships them as source, and compiling that took half the time that a panel needed to start.
Only Pyodide's own Python can write its bytecode, so Node runs this file in it.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from zipfile import ZIP_DEFLATED, ZipFile

# Besides what these import in turn, and what Pyodide imports for itself.
IMPORTED = (
    *("base64", "csv", "dataclasses", "difflib", "fractions", "html", "importlib.resources"),
    *("json", "pathlib", "pickle", "pprint", "random", "statistics", "urllib.parse"),
)
UNCHECKED_HASH = (1).to_bytes(4, "little")  # the kind of bytecode that carries no date

# With `node -e`, in a folder where npm has installed Pyodide. Its argument is this file.
IN_NODE = """
const fs = require("node:fs");
require("pyodide").loadPyodide({env: {PYTHONHASHSEED: "0"}}).then((python) => {
  python.runPython(fs.readFileSync(process.argv[1], "utf8"));
  fs.writeFileSync("node_modules/pyodide/python_stdlib.zip", python.FS.readFile("compiled.zip"));
});
"""


def write_library(path: str) -> None:
    for name in IMPORTED:
        import_module(name)
    library = next(place for place in sys.path if place.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(library) as sources, ZipFile(path, "w") as compiled:
        for entry in sources.infolist():
            content, file = sources.read(entry), f"{library}/{entry.filename}"
            if file in imported:
                code = marshal.dumps(compile(content, file, "exec"))
                content = MAGIC_NUMBER + UNCHECKED_HASH + source_hash(content) + code
                entry.filename += "c"
            compiled.writestr(entry, content, ZIP_DEFLATED)


if __name__ == "__main__":
    write_library("compiled.zip")
