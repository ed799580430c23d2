"""What a game's `board_buttons` gives: a way to change its parameters by tapping."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

__all__ = ["Box", "Button", "Buttons"]


class Button(NamedTuple):
    """A tap gives the parameters the values in `changes`.

    `picks` is a number or a word for `board_buttons` to be given next, as when one tap chooses a
    square and a second says where it leads. A button with neither is only a label. `colour` is as
    in `#1d4e89`, and `name` is for a screen reader, if the label is not enough.
    """

    label: str
    changes: Mapping[str, Any] | None = None
    picks: int | str | None = None
    colour: str = ""
    name: str = ""


class Box(NamedTuple):
    """A box to type in. `changes` turns what is typed into new values for the parameters."""

    label: str
    text: str
    changes: Callable[[str], Mapping[str, Any]]


class Buttons(NamedTuple):
    """Some words, and then rows of buttons. One row wraps like text, and several make a grid.

    A `picture`, which is SVG, lies behind the grid and is stretched to fit. The buttons are then
    square and clear, so draw their labels in it. A `spoiler` is hidden along with the odds.
    """

    text: str
    rows: Sequence[Sequence[Button | Box]] = ()
    picture: str = ""
    spoiler: bool = False
