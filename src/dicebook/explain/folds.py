"""Text that a reader unfolds."""

from html import escape

SPOILER = "db-spoiler"  # the class of a fold that search and print leave shut


def folded(summary: str, html: str, *, spoiler: bool = False) -> str:
    """A `spoiler` holds the answer to a question that the reader should try first."""
    mark = f' class="{SPOILER}"' if spoiler else ""
    return f"<details{mark}>\n<summary>{escape(summary)}</summary>{html}</details>"
