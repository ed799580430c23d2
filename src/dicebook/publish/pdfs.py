"""The handouts as PDFs. A panel makes the same ones with the browser's copy of typst."""

import json
from importlib.resources import as_file
from pathlib import Path
from typing import Any

import matplotlib as mpl
import typst

from dicebook.explain import citation
from dicebook.teach.handouts import LAYOUT, Handouts
from dicebook.teach.treatment import Treatment

FONTS = [
    Path(mpl.get_data_path(), "fonts", "ttf", name)
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
]


def handouts(
    game: Treatment[Any, Any], solution: Any, paper: str
) -> tuple[dict[str, bytes], list[str]]:
    """The PDFs by file name, and a note on any that these rules cannot have."""
    made = Handouts(game, solution, paper, citation.site_url())
    pdfs = {f"{game.name}-{kind}.pdf": _compile(made.page(kind)) for kind in made.kinds}
    return pdfs, list(made.lacking.values())


def _compile(page: dict[str, Any]) -> bytes:
    """The page goes in as JSON, never as markup. The font is the same everywhere."""
    with as_file(LAYOUT) as layout:
        return typst.compile(
            layout,
            sys_inputs={"data": json.dumps(page)},
            font_paths=[FONTS[0].parent],
            ignore_system_fonts=True,
        )
