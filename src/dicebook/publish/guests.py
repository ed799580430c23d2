"""A reader's own games, as guests in an edition of the book."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from dicebook.chapters.pages import LESSONS
from dicebook.errors import InputError, plain_name, shown
from dicebook.games.listed import GAMES, Listed
from dicebook.games.mistakes import Mistake
from dicebook.publish.assets import BUILD_ONLY
from dicebook.publish.jobs import code_of
from dicebook.publish.sources import ROOT
from dicebook.words import slug

RESERVED = (*LESSONS, "handouts", "search")  # the site has these, though no file does


def admitted(game: Listed, others: Iterable[Listed]) -> Listed:
    """The game under a name that can stand in an address, if the edition can take it."""
    name = game.name if re.fullmatch(r"[^\W_][\w-]*", game.name) else slug(game.name)
    pages = (path.stem for path in (*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("book/*.md")))
    taken = dict.fromkeys(map(plain_name, (*GAMES, *RESERVED, *pages)), "a page of the book")
    taken |= {plain_name(other.name): f"the chapter for {other.file}" for other in others}
    if owner := taken.get(plain_name(name)):
        raise InputError(
            f"The chapter for {game.file} would be called {shown(name)}, and so is {owner}. "
            "Give the game's file another name."
        )
    for module, line in _imports(code_of(game)):
        if not _is_in_the_browser(module):
            raise Mistake(
                f"A game in an edition runs in the browser too, which cannot import {module}. "
                "Keep the game in one file, and use only dicebook and Python's own library.",
                (game.file, line),
            )
    return replace(game, name=name)


def _imports(code: str) -> Iterator[tuple[str, int]]:
    """Those that are sure to be run. One that is under an `if` or in a function may never be."""
    for node in ast.parse(code).body:
        if isinstance(node, ast.Import):
            yield from ((alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module}.{alias.name}", node.lineno) for alias in node.names)


def _is_in_the_browser(module: str) -> bool:
    package, part, *_ = [*module.split("."), ""]
    if package == "dicebook":
        return part not in (*BUILD_ONLY, "symbolic")
    return package in sys.stdlib_module_names
