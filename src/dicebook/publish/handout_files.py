"""The handouts as files. A panel makes the same PDFs with the browser's copy of typst."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from importlib.resources import as_file
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from dicebook import typefaces
from dicebook.games.listed import Listed
from dicebook.publish import delivery
from dicebook.teach import citation
from dicebook.teach.document import Document
from dicebook.teach.handouts import KINDS, LAYOUT, Handouts, named, suffix
from dicebook.teach.sheets import CORE
from dicebook.teach.variants import variant
from dicebook.teach.word import docx

FONTS = [  # as `panel/typst.js` lists them
    typefaces.file(family, style)
    for family in (typefaces.SANS, typefaces.FALLBACK)
    for style in ("Regular", "Bold")
]


def handouts(
    game: Listed,
    solution: Any,
    paper: str,
    levels: Iterable[str] = (CORE,),
    formats: Iterable[str] = ("pdf",),
) -> tuple[dict[str, bytes], list[str]]:
    """The files, by names such as `worksheet-support.pdf`; and a note on any that is lacking."""
    made, files = Handouts(game, solution, paper, citation.site_url()), {}
    for kind, level, wanted in product(made.kinds, levels, formats):
        if (name := f"{named(kind, level)}.{suffix(kind, wanted)}") not in files:
            files[name] = (_pdf if name.endswith(".pdf") else docx)(made.document(kind, level))
    return files, list(made.lacking.values())


def write_handouts(
    game: Listed, solution: Any, paper: str, level: str, wanted: str, out: Path
) -> tuple[list[str], list[str]]:
    """Write them under their rules' names. Return those, and notes."""
    made, notes = handouts(game, solution, paper, [level], [wanted])
    in_full = partial(variant(solution.rules).file_name, game.name)
    files = {in_full(name): content for name, content in made.items()}
    these = [in_full(f"{named(kind, level)}.{suffix(kind, wanted)}") for kind in KINDS]
    return list(files), notes + delivery.deliver(files, out, f"{game.name}-handouts", only=these)


def _pdf(document: Document) -> bytes:
    """It goes in as JSON, never as markup. The fonts are the same everywhere."""
    # typst reads whole folders, and each font lies among other versions of itself.
    with as_file(LAYOUT) as layout, TemporaryDirectory() as fonts:
        for font in FONTS:
            shutil.copy(font, fonts)
        return typst.compile(
            layout,
            sys_inputs={"data": json.dumps(asdict(document))},
            font_paths=[Path(fonts)],
            ignore_system_fonts=True,
        )
