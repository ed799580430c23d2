"""The metadata keys by which a notebook speaks to the code that publishes it.

They are kept apart from `show`, so that publishing need not import matplotlib and pandas.
"""

from typing import Any, TypedDict

ON_THE_SITE = "dicebook-on-the-site"  # on an output: Markdown that only the site shows
FOR_STUDENTS = "dicebook-for-students"  # likewise, for the student copy
GAME_AS_CODE = "dicebook-game-as-code"  # on an output: a cell that makes the game by itself
EXAMPLE = "dicebook-example"  # on an example's label: its own rules, or else words for them
HELD_BACK = "dicebook-held-back"  # on the answer to a guess: its anchor
CITED_AS = "dicebook-cited-as"  # on the citation: what a figure's credit line needs
SHOWS = "dicebook-shows"  # on a cell: the `game` in its figures, or the `parameters` that they use
ANSWERS = "dicebook-answers"  # on an output: each one's name, its text, and its exact fraction
HEADING = "dicebook-heading"  # on an output that is one: its level and its words

RUN_AS = "DICEBOOK_RUN_AS"  # in a kernel's environment: what `dicebook run` was given
NO_MATHS = "mathjax_ignore tex2jax_ignore"  # HTML classes under which $ is only a dollar sign


class Moving(TypedDict):
    """The data for a figure that moves. On a page, it stands in for a still figure or table.

    Each `kind` has a macro in `publish/templates/moving.html.jinja`, and a script in
    `book/_static/moving/`. It is given only where the figure is small enough to read.
    """

    kind: str
    caption: str
    data: dict[str, Any]
