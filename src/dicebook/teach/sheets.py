"""Each game's board and questions: chosen from the rules, and worked by the solver."""

from collections.abc import Callable
from typing import Any

from dicebook.teach.fox_and_numbat import sheet as fox_and_numbat
from dicebook.teach.horsies import sheet as horsies
from dicebook.teach.sheet import Sheet
from dicebook.teach.shut_the_box import sheet as shut_the_box

# The games that have handouts.
SHEETS: dict[str, Callable[[Any], Sheet]] = {
    "fox-and-numbat": fox_and_numbat.sheet,
    "horsies": horsies.sheet,
    "shut-the-box": shut_the_box.sheet,
}
