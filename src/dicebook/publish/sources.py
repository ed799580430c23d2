"""Where the book's sources are: inside the installed package, or at the top of a checkout."""

from pathlib import Path

import yaml

from dicebook.errors import InputError, pick, plain_name, shown
from dicebook.games.listed import GAMES

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "_book" if (PACKAGE / "_book").is_dir() else PACKAGE.parents[1]
ANY_GAME = ROOT / "notebooks/any-game.ipynb"  # the chapter of a game that has none of its own


def pages(root: Path = ROOT) -> list[str]:
    """The pages that the table of contents lists, in order: each chapter, then those under it."""
    contents = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    chapters = [chapter for part in contents["parts"] for chapter in part["chapters"]]
    return [page["file"] for each in chapters for page in (each, *each.get("sections", []))]


def notebooks(root: Path = ROOT) -> dict[str, Path]:
    """The notebooks in the table of contents, by name."""
    return {Path(p).name: root / f"{p}.ipynb" for p in pages(root) if p.startswith("notebooks/")}


def without_notebooks() -> list[str]:
    """The games that get the general chapter."""
    return [name for name in GAMES if not (ROOT / f"notebooks/{name}.ipynb").is_file()]


def find_notebook(name: str) -> Path | str:
    """A notebook of the book by name, or any by its path; or the name of a game that has none."""
    path = Path(name)
    if path.suffix.lower() == ".ipynb" and path.is_file():
        return path
    known = notebooks()
    is_missing = path.suffix.lower() == ".ipynb" and plain_name(path.stem) not in known
    if len(path.parts) > 1 or is_missing:
        raise InputError(f"There is no notebook at {shown(name)}.")
    name = pick(name.removesuffix(".ipynb"), [*known, *without_notebooks()], "notebook")
    return known.get(name, name)


def book_files() -> list[Path]:
    """Everything that the book and its wheel are built from, apart from the package."""
    top = ["_config.yml", "_toc.yml", "package.json", "package-lock.json"]
    top += ["pyproject.toml", "README.md", "LICENSE", "LICENSE-TEXT"]
    files = [path for path in (ROOT / "book").rglob("*") if path.is_file()]
    visible = [p for p in files if not any(n.startswith(".") for n in p.relative_to(ROOT).parts)]
    return sorted([*(ROOT / name for name in top), *visible, ANY_GAME, *notebooks().values()])
