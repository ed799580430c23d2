"""The handouts as PDFs. A panel makes the same ones with the browser's copy of typst."""

import json
import shutil
from importlib.resources import as_file
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from dicebook import typefaces
from dicebook.games.listed import Listed
from dicebook.publish import delivery
from dicebook.teach import citation
from dicebook.teach.handouts import KINDS, LAYOUT, Handouts
from dicebook.teach.variants import variant

FONTS = [  # as `panel/typst.js` lists them
    typefaces.file(family, style)
    for family in (typefaces.SANS, typefaces.FALLBACK)
    for style in ("Regular", "Bold")
]


def handouts(game: Listed, solution: Any, paper: str) -> tuple[dict[str, bytes], list[str]]:
    """The PDFs by their plain names, and a note on any that these rules cannot have."""
    made = Handouts(game, solution, paper, citation.site_url())
    pdfs = {f"{game.name}-{kind}.pdf": _compile(made.page(kind)) for kind in made.kinds}
    return pdfs, list(made.lacking.values())


def write_handouts(
    game: Listed, solution: Any, paper: str, out: Path
) -> tuple[list[str], list[str]]:
    """Write them under their rules' names. Return those, and notes."""
    plain, notes = handouts(game, solution, paper)
    job, these = f"{game.name}-handouts", variant(solution.rules)
    names = {f"{game.name}-{k}.pdf": f"{these.file_name(game.name, k)}.pdf" for k in KINDS}
    named = {names[name]: pdf for name, pdf in plain.items()}
    return list(named), notes + delivery.deliver(named, out, job, only=names.values())


def _compile(page: dict[str, Any]) -> bytes:
    """The page goes in as JSON, never as markup. The fonts are the same everywhere."""
    # typst reads whole folders, and each font lies among other versions of itself.
    with as_file(LAYOUT) as layout, TemporaryDirectory() as fonts:
        for font in FONTS:
            shutil.copy(font, fonts)
        return typst.compile(
            layout,
            sys_inputs={"data": json.dumps(page)},
            font_paths=[Path(fonts)],
            ignore_system_fonts=True,
        )
