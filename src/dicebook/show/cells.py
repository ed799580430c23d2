"""Keeps the book's own cells apart from the code that a reader may change.

A notebook loads this module as an IPython extension. A cell that starts with `%%book` then runs
in a namespace that no shown cell can reach, so no edit can break it or alter its checks.
"""

import warnings
from collections.abc import Mapping
from typing import Any

import matplotlib as mpl
from IPython.core.getipython import get_ipython
from IPython.core.magic import no_var_expand
from matplotlib.figure import Figure
from matplotlib_inline.config import InlineBackend

from dicebook.exact.mistakes import MistakeWarning
from dicebook.games.parameters import Parameters
from dicebook.metadata import NUMBERS
from dicebook.show import lettering, page, plotted
from dicebook.words import listing


def load_ipython_extension(shell: Any) -> None:
    namespace: dict[str, Any] = {"__name__": "book"}

    @no_var_expand
    def book(purpose: str, cell: str) -> None:
        """Run one of the book's own cells. The rest of its first line says what it is for."""
        exec(compile(cell, shell.compile.cache(cell), "exec"), namespace)

    shell.register_magic_function(book, "cell")
    # Charts drawn in plain sight are SVG like the others, and the same in every build.
    inline: Any = InlineBackend.instance()
    inline.figure_formats = {"svg"}
    inline.print_figure_kwargs = {"bbox_inches": "tight", "metadata": {"Date": None}}
    shell.display_formatter.mimebundle_formatter.for_type(Figure, _with_numbers)
    mpl.rcParams["svg.hashsalt"] = "dicebook"
    mpl.rcParams.update({"font.family": lettering.FAMILIES, "font.size": 11})


def _with_numbers(figure: Figure) -> dict[str, str]:
    return {"text/csv": csv} if (csv := plotted.csv_of(figure)) else {}


def notebook() -> Mapping[str, Any]:
    """The notebook's ordinary variables: its parameters, and whatever the reader defines."""
    shell: Any = get_ipython()
    return dict(shell.user_ns)


def allow_no_ending() -> None:
    """For rules by which nobody can finish. The page says so, and its code is not at fault."""
    warnings.filterwarnings("ignore", "This game has no ending", MistakeWarning)


class Numbers:
    """The plain numbers that the shown code starts from. `coded` is the game that they make."""

    def __init__(self, rules: Parameters, coded: Parameters, **values: object) -> None:
        covered, changed = coded.changed(), rules.changed().items()
        self.beyond = {
            name: text for name, text in changed if name not in (*covered, *rules.unused())
        }
        self.game = "the code's own game" if self.beyond else "the game"
        self.values = values

    def offer(self) -> None:
        """Introduce the numbers, and hand them over."""
        text = "The next cell holds the numbers that make the game."
        if self.beyond:
            rules = listing(f"`{name} = {value}`" for name, value in self.beyond.items())
            text = (
                f"**The short code does not cover {rules}.** It uses the standard rule instead, "
                f"so its answers may differ from those elsewhere on the page. {text}"
            )
        page.say(text)
        self.hand_over()

    def hand_over(self) -> None:
        numbers(**self.values)

    def compare(self) -> None:
        """Say so if the cell held other numbers: it was edited, or the parameters were."""
        typed = notebook()
        differing = [
            f"`{name} = {_python(value)}`"
            for name, value in self.values.items()
            if not _same(typed.get(name), _python(value))
        ]
        if differing:
            page.say(
                "**The code's numbers are not the page's.** The text and figures keep to "
                f"{listing(differing)}. To make the two agree, type that into the cell above."
            )


def _python(value: object) -> str:
    return repr(list(value) if isinstance(value, tuple) else value).replace("'", '"')


def _same(typed: object, text: str) -> bool:
    try:
        return _python(typed) == text
    except Exception:  # it is the reader's, and may be anything
        return False


def numbers(**values: object) -> None:
    """Have `dicebook run` and `build` type these values into the next cell, as in `HOME = 13`.

    That cell's metadata must give each value as it stands, as text, under `dicebook-numbers`.
    """
    spelt = {name: _python(value) for name, value in values.items()}
    page.display({"text/plain": ""}, metadata={NUMBERS: spelt})
