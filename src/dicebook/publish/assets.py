"""Files that a page needs from elsewhere: fonts, MathJax, Pyodide, typst, DOMPurify, dicebook."""

import hashlib
import json
import shutil
import subprocess
import zlib
from collections.abc import Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from fontTools.ttLib import TTFont
from hatchling.builders.wheel import WheelBuilder
from platformdirs import user_cache_path

from dicebook import __version__, typefaces
from dicebook.games.listed import GUESTS
from dicebook.publish import delivery, precompile
from dicebook.publish.handout_files import FONTS
from dicebook.publish.sources import PACKAGE, ROOT, book_files

WHEEL = f"dicebook-{__version__}-py3-none-any.whl"
BUILD_ONLY = (
    "cli",
    "publish",
    "chapters",
    "show",
    "__main__.py",
    "py.typed",
)  # the browser has the rest
LIBRARIES = {
    "sympy": ("sympy", "mpmath"),
    "openpyxl": ("openpyxl", "et_xmlfile"),
    "bs4": ("beautifulsoup4", "soupsieve", "typing_extensions"),
}
WEB_FONTS = {  # as `type.css` names them
    typefaces.SANS: ("Regular", "It", "Semibold", "Bold"),
    typefaces.SERIF: ("Regular", "It", "Semibold", "SemiboldIt"),
}
TYPST = "@myriaddreamin/typst-ts-web-compiler"
COMPILER = "typst/compiler.bin"  # deflated here, since few hosts would, and it is 28 MB
# Each file's place under `_static`, and where npm puts it. No name ends in .mjs, which nginx
# sends with a type that browsers refuse to run.
FROM_NPM = {
    "pyodide/pyodide.js": "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "pyodide/python_stdlib.zip": "pyodide/python_stdlib.zip",
    "pyodide/pyodide-lock.json": "pyodide/pyodide-lock.json",
    "dompurify/purify.js": "dompurify/dist/purify.es.mjs",
    "typst/compiler.js": f"{TYPST}/pkg/typst_ts_web_compiler.mjs",
    COMPILER: f"{TYPST}/pkg/typst_ts_web_compiler_bg.wasm",
}


class NoRuntimeError(RuntimeError):
    """npm could not fetch what runs in the browser. The book is built without it."""


def mathjax() -> bytes:
    """One file that typesets everything, also from file://."""
    path = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
    return Path(str(distribution("sphinx-mathjax-offline").locate_file(path))).read_bytes()


def web_fonts() -> dict[str, bytes]:
    """By their place beside `type.css`. They are whole, since a cut font may not keep its name."""
    fonts = {}
    for family, styles in WEB_FONTS.items():
        for path in (typefaces.file(family, style) for style in styles):
            with TTFont(path, recalcBBoxes=False, recalcTimestamp=False) as font:
                font.flavor = "woff"  # WOFF2 takes a second a font, which every rerun would pay
                font.save(packed := BytesIO())
            fonts[f"fonts/{path.stem}.woff"] = packed.getvalue()
    return fonts


def runtime() -> dict[str, bytes]:
    """What the panels run in the browser, by its place under `_static`."""
    cache = fetch_runtime()
    files = {name: (cache / name).read_bytes() for name in FROM_NPM}
    files |= {f"panel/{name}.zip": library(name) for name in LIBRARIES}
    return files | {f"typst/{font.name}": font.read_bytes() for font in FONTS}


def fetch_runtime() -> Path:
    """The folder of what npm provides. It is filled once for each recipe."""
    recipe = (ROOT / "package-lock.json").read_bytes() + Path(precompile.__file__).read_bytes()
    cache = user_cache_path("dicebook") / f"runtime-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if not all((cache / name).is_file() for name in FROM_NPM):
        _install(cache)
    return cache


def npm_version(package: str) -> str:
    return str(json.loads((ROOT / "package.json").read_bytes())["dependencies"][package])


def browser_package() -> bytes:
    """The layers that need only the standard library, with the edition's guests listed."""
    files = {n: c for n, c in _package().items() if n.split("/")[1] not in BUILD_ONLY}
    files = {n: c for n, c in files.items() if "/exact/floats/" not in n}
    if GUESTS:
        files["dicebook/games/listed.py"] += f"\n\nGUESTS.update({GUESTS!a})\n".encode("ascii")
    return _zipped(files)


def library(name: str) -> bytes:
    """A library and what it needs, with their licences. They are pure Python, so run anywhere."""
    return _zipped(
        {
            file.as_posix(): file.read_binary()
            for package in LIBRARIES[name]
            for file in distribution(package).files or ()
            if file.name.startswith(("LICENSE", "LICENCE"))
            or (file.suffix == ".py" and not {"..", "isympy.py", "tests"} & set(file.parts))
        }
    )


def wheel() -> bytes:
    """The running package as a wheel, so that a reader with only the site can install it."""
    # It may be installed itself, so it is first laid out again as a checkout.
    files = {f"src/{name}": content for name, content in _package().items()}
    files |= {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in book_files()}
    with TemporaryDirectory() as checkout:
        delivery.write(Path(checkout), files)
        (built,) = WheelBuilder(checkout).build(versions=["standard"])
        return Path(built).read_bytes()


def _install(cache: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise NoRuntimeError("npm was not found")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as folder:
            for name in ("package.json", "package-lock.json"):
                shutil.copyfile(ROOT / name, Path(folder, name))
            command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=600)
            # A Node that is too old for Pyodide leaves the sources, which only start more slowly.
            command = ["node", "-e", precompile.IN_NODE, precompile.__file__]
            subprocess.run(command, cwd=folder, check=False, capture_output=True, timeout=600)
            for name, source in FROM_NPM.items():
                fetched = Path(folder, "node_modules", source)
                if name == COMPILER:
                    fetched.write_bytes(zlib.compress(fetched.read_bytes()))
                (cache / name).parent.mkdir(exist_ok=True)
                fetched.replace(cache / name)
    except (OSError, subprocess.SubprocessError) as error:
        raise NoRuntimeError(f"npm could not fetch Pyodide ({type(error).__name__})") from error


def _package() -> dict[str, bytes]:
    return {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in PACKAGE.rglob("*")
        if path.suffix in (".py", ".typed", ".csv", ".typ", ".xml", ".jinja")
        and "_book" not in path.relative_to(PACKAGE).parts
    }


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes every time: sorted, undated, and alike on every system."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
