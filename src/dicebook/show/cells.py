"""Keeps the book's own cells apart from the code that a reader may change.

A notebook loads `dicebook.show` as an IPython extension. A cell that starts with `%%book` can then
read the notebook's variables, but what it assigns is seen only by other such cells.
"""

import builtins
from typing import Any

import matplotlib as mpl
from IPython.core.magic import no_var_expand
from matplotlib.figure import Figure
from matplotlib_inline.config import InlineBackend

from dicebook.show import figures, lettering, plotted


def load_ipython_extension(shell: Any) -> None:
    outside: dict[str, Any] = {}  # Python looks here for any name that the cells have not set
    namespace: dict[str, Any] = {"__name__": "book", "__builtins__": outside}

    @no_var_expand
    def book(purpose: str, cell: str) -> None:
        """Run one of the book's own cells. The rest of its first line says what it is for."""
        outside.clear()
        outside.update(shell.user_ns | vars(builtins))  # a reader may have a `sum` of their own
        exec(compile(cell, shell.compile.cache(cell), "exec"), namespace)

    shell.register_magic_function(book, "cell")
    figures.drawn.clear()  # those of the last run may be of other rules
    # Charts drawn in plain sight are SVG like the others, and the same in every build.
    inline: Any = InlineBackend.instance()
    inline.figure_formats = {"svg"}
    inline.print_figure_kwargs = {"bbox_inches": "tight", "metadata": {"Date": None}}
    shell.display_formatter.mimebundle_formatter.for_type(Figure, _with_numbers)
    mpl.rcParams["svg.hashsalt"] = "dicebook"
    mpl.rcParams.update({"font.family": lettering.FAMILIES, "font.size": 11})


def _with_numbers(figure: Figure) -> dict[str, str]:
    return {"text/csv": csv} if (csv := plotted.csv_of(figure)) else {}
