"""Type a run's numbers into the shown cell that holds them. A kernel cannot edit its own cells."""

import re
from typing import Any

from dicebook.metadata import NUMBERS


def type_in(cell: Any, before: Any) -> None:
    """Give a cell the numbers that the cell before it offered, keeping any that a reader changed.

    The cell's metadata holds each number as it was last typed in, which tells the two apart.
    """
    typed = cell.metadata.get(NUMBERS, {})
    for output in before.get("outputs", []):
        for name, number in output.get("metadata", {}).pop(NUMBERS, {}).items():
            if name in typed:
                line = rf"(?m)^{name} = {re.escape(typed[name])}(?= *(#|$))"
                cell.source = re.sub(line, f"{name} = {number}", cell.source, count=1)
                typed[name] = number
