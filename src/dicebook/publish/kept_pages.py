"""An edited page is kept with copies of its figures, since the next run redraws them."""

import posixpath
import re
from collections.abc import Container
from html import unescape
from urllib.parse import quote, unquote

LINK = re.compile(r"""\b((?:src|href)\s*=\s*)(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
FIGURES = (".svg", ".png", ".csv")


def relinked(name: str, page: bytes, ours: Container[str], copies: str) -> tuple[bytes, set[str]]:
    """The page, pointed at the folder `copies` beside it, and the files to copy there.

    `name`, and those in `ours`, are relative to the output folder.
    """
    text = page.decode("utf-8", "surrogateescape")  # so that no other byte changes

    def target(link: re.Match[str]) -> str:
        address = unquote(unescape(link[2] or link[3] or link[4] or ""))
        return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))

    linked = {file for file in map(target, LINK.finditer(text)) if file in ours}
    stems = {posixpath.splitext(file)[0] for file in linked if file.endswith(FIGURES)}
    # A figure that moves has a script of the same name.
    figures = {file for file in linked if posixpath.splitext(file)[0] in stems}

    def moved(link: re.Match[str]) -> str:
        file = target(link)
        return f'{link[1]}"{quote(f"{copies}/{file}")}"' if file in figures else link[0]

    return LINK.sub(moved, text).encode("utf-8", "surrogateescape"), figures
