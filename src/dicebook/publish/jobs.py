"""Check a notebook's parameters before any kernel starts."""

import json
import linecache
import re
from collections.abc import Iterable, Iterator, Mapping
from keyword import iskeyword
from pathlib import Path
from symtable import symtable
from typing import Any, NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from dicebook.chapters.pages import PAGES
from dicebook.classroom.check import NAMES, ClassCheck
from dicebook.errors import InputError, plain_name, shown
from dicebook.games.kinds import spell
from dicebook.games.listed import GAMES, Listed
from dicebook.games.parameters import Parameters, named, share_out
from dicebook.publish.parameters_cell import parameters_cell
from dicebook.publish.sources import ANY_GAME, notebooks

Notebook = Any  # nbformat's NotebookNode, which has no types
v4: Any = nbformat.v4  # nor have the functions that make its parts

PLACE = "dicebook-place"  # in a cell's metadata while it runs: its number in the author's file
GAME = "game"  # the tag of the general chapter's cell for the game's code, and of its heading
MAKES_GAME = "makes-game"  # the tag of a chapter's open cell that makes `game` and `solution`


class Job(NamedTuple):
    name: str
    notebook: Notebook
    parameters: dict[str, Any]
    folder: Path | None  # where it runs; the book's own notebooks need no files, and have none
    run_as: str = ""  # for the general chapter: the game's name or file, or the notebook's file
    lines_cut: int = 0  # blank ones, from the top of that file


def kinds_of(chapter: str) -> tuple[type[Parameters], ...]:
    """The kinds of parameters that a chapter takes, its rules first."""
    if chapter in GAMES:
        return GAMES[chapter].rules, GAMES[chapter].settings
    return (PAGES[chapter],) if chapter in PAGES else ()


def names_in(*kinds: type[Parameters]) -> list[str]:
    names = [name for kind in kinds for name in kind.names()]
    return [*names, "preset"] if kinds[0].named_presets else names


def chapter_of(path: Path) -> str:
    return chapter_in(_read(path))


def chapter_in(notebook: Notebook) -> str:
    """The page of the book that it is, or is a copy of; or nothing, if it is a reader's own."""
    return str(notebook.metadata.get("dicebook", {}).get("chapter", ""))


def parameters_of(path: Path) -> list[str] | None:
    """Their names; or None, if they depend on a game that the notebook holds or is given."""
    notebook = _read(path)
    chapter = chapter_in(notebook)
    if chapter in (ANY_GAME.stem, "class-results"):
        return None
    kinds = kinds_of(chapter)
    return names_in(*kinds) if kinds else _declared(notebook)


def prepare(path: Path, values: Mapping[str, Any]) -> Job:
    """Read a notebook, and put the values given for it in their standard form."""
    notebook = _read(path)
    ours, chapter = path in notebooks().values(), chapter_in(notebook)
    if chapter == ANY_GAME.stem:  # its game may have been edited, so only its kernel can check them
        variables = {_variable(name): value for name, value in values.items()}
        return Job(path.stem, notebook, variables, path.absolute().parent, path.name)
    if chapter == "class-results":
        check = ClassCheck.read(values)
        # The kernel works in another folder.
        files = [
            str(Path(str(v)).resolve()) for k, v in values.items() if plain_name(k) == "file" and v
        ]
        source: dict[str, Any] = {"file": files[-1]} if files else {}
        as_given = set(NAMES) - {"game", "file", "rules"}  # for the report to quote
        source |= {plain_name(k): v for k, v in values.items() if plain_name(k) in as_given}
        standard = {"game": check.game, "rules": check.rules.changed(), **source} if values else {}
    elif kinds := kinds_of(chapter):
        standard = _standard(values, kinds)
    else:
        names = _declared(notebook) if values else []
        if values and not names:
            raise InputError(f"The notebook {path.stem} takes no parameters.")
        standard = {name: _typed(value) for name, value in named(values, names).items()}
    return Job(path.stem, notebook, _plain(standard), None if ours else path.absolute().parent)


def general_chapter(game: Listed, values: Mapping[str, Any]) -> Job:
    """The chapter that any described game can have, with this one's code in it."""
    notebook, code = _read(ANY_GAME), code_of(game)
    cut = re.match(r"(\s*\n)?", code)[0]  # type: ignore[index]  # IPython would not count these
    (cell,) = (cell for cell in notebook.cells if is_shown(cell) and GAME in tags(cell))
    cell.source = code.removeprefix(cut).rstrip()
    (cell,) = (cell for cell in notebook.cells if "parameters" in tags(cell))
    cell.source = parameters_cell((game.rules, game.settings), as_comments=True)
    asked = ", exact=True" * game.exact + f", places={game.places}" * (game.places is not None)
    for cell in (cell for cell in notebook.cells if GAME not in tags(cell)):
        cell.source = cell.source.replace("show.solved(given", f"show.solved(given{asked}")
    parameters = _plain(_standard(values, (game.rules, game.settings)))
    folder = Path(game.file).absolute().parent if game.file else None
    return Job(game.name, notebook, parameters, folder, game.file or game.name, cut.count("\n"))


def code_of(game: Listed) -> str:
    """The whole file that a described game is written in."""
    return "".join(linecache.getlines(game.file or game.rules.PLACE[0]))


def tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def outputs(cells: Iterable[Any]) -> Iterator[Any]:
    return (output for cell in cells for output in cell.get("outputs", []))


def is_shown(cell: Any) -> bool:
    """Whether it is code that a reader of the page sees."""
    return cell.cell_type == "code" and not {"remove-input", "remove-cell"} & set(tags(cell))


def _declared(notebook: Notebook) -> list[str]:
    """What its parameters cell sets. Papermill's own reader skips a line with two = signs."""
    code = next((cell.source for cell in notebook.cells if "parameters" in tags(cell)), "")
    python = TransformerManager().transform_cell(code)  # type: ignore[no-untyped-call]
    try:
        symbols = symtable(python, "cell", "exec").get_symbols()
    except SyntaxError as error:
        raise InputError(f"Line {error.lineno} of the parameters cell is not Python.") from None
    return [each.get_name() for each in symbols if each.is_assigned() and not each.is_namespace()]


def _read(path: Path) -> Notebook:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4)  # type: ignore[no-untyped-call]
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{shown(str(path))} is not a notebook: {shown(str(error))}.") from None
    notebook.metadata.kernelspec = {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    }
    for place, cell in enumerate(notebook.cells, 1):
        cell.metadata[PLACE] = place
    # An executed copy may be run again. Only the values given now apply.
    notebook.cells = [c for c in notebook.cells if "injected-parameters" not in tags(c)]
    if "dicebook" in notebook.metadata:  # the package is here already, and must not be replaced
        notebook.cells = [cell for cell in notebook.cells if cell.get("id") != "install"]
    return notebook


def _standard(values: Mapping[str, Any], kinds: tuple[type[Parameters], ...]) -> dict[str, Any]:
    """The values that were given, checked. Where two kinds share a name, it is the first's."""
    shared = share_out(values, *kinds)
    shared[0].warn_of_unused(values)
    checked = {n: getattr(p, n) for p in shared[::-1] for n in p.names()}
    names = [name for kind in kinds for name in kind.names()]
    return {name: checked[name] for name in named(kinds[0].with_preset(values), names)}


def _plain(values: Mapping[str, Any]) -> dict[str, Any]:
    """Papermill would turn a tuple into a string; JSON makes it a list."""
    return dict(json.loads(json.dumps(values, default=spell)))


def _variable(name: str) -> str:
    variable = name.strip().replace("-", "_")
    if not variable.isidentifier() or iskeyword(variable):
        raise InputError(f"Unknown parameter {shown(name)}.")
    return variable


def _typed(value: Any) -> Any:
    """For a reader's own notebook there are no Rules, so guess types as papermill does."""
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if not isinstance(value, str):
        return value
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(value, value))
    except ValueError:
        return value
