"""What a handout is made of. `handouts.typ` lays it out as a PDF, and `word.py` as a Word file.

All its words are plain text, and all its lengths are in millimetres.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

PAPERS: dict[str, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
MARGIN, INDENT = 12, 7
LETTER_WIDTH = 1.8  # on average, in a sentence


@dataclass
class Run:
    text: str
    is_bold: bool = False
    is_answer: bool = False  # it fills a gap in the worksheet
    address: str = ""


@dataclass
class Block:
    kind: str = field(init=False)

    def __post_init__(self) -> None:
        self.kind = type(self).__name__


@dataclass
class Heading(Block):
    text: str
    is_overleaf: bool = False


@dataclass
class Paragraph(Block):
    runs: Sequence[Run]
    is_small: bool = False
    has_gaps: bool = False  # so it needs room to write between its lines


@dataclass
class Lines(Block):
    """To write on. One with a `label` runs on from that."""

    count: int
    label: str = ""


@dataclass
class Items(Block):
    """A list, whose items each open with a paragraph. It has bullets if there is no `first`."""

    items: Sequence[Sequence[Block]]
    first: int | None = 1


@dataclass
class Cell:
    runs: Sequence[Run]
    fill: str = ""
    align: str = "center"  # or left; or right, which is also at the top, for a chart's scale
    is_boxed: bool = True


@dataclass
class Grid(Block):
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]  # with none, the layout fits them to the words
    height: float = 0  # of a row, at the least
    is_chart: bool = False


@dataclass
class Picture(Block):
    """Only in a PDF. With no `height`, it takes the rest of the page."""

    svg: str
    alt: str
    width: float
    height: float = 0


@dataclass
class Document:
    file: str  # its name, with no suffix
    title: str
    blocks: Sequence[Block]
    footer: str
    size: tuple[float, float]
    points: Sequence[float]  # sizes of type. A PDF has the first that fits on one page, if any does
    margin: float = MARGIN
    indent: float = INDENT


def fitted(wanted: Sequence[float], room: float) -> list[float]:
    """Widths for columns. If there is too little room, the widest give way.

    >>> fitted([10, 80, 200], 100)
    [10, 45.0, 45.0]
    """
    widths = list(wanted)
    for done, column in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[column] = min(widths[column], room / (len(widths) - done))
        room -= widths[column]
    return widths
