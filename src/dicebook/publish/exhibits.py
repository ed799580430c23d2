"""The figures, tables and data files of an executed notebook."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import Any, Literal, NamedTuple

import typst

from dicebook import svg
from dicebook.publish.handout_files import FONTS
from dicebook.publish.jobs import Notebook, tags

Kind = Literal["Figure", "Table", "Data"]  # data is a table too long to show, offered as a file

PIXELS_PER_POINT = 1.5  # a little over life size, to match the text beside it
PNG_WIDTH = 1600  # pixels: sharp on a slide
PDF_WIDTH = 5.4  # inches, as a chart is drawn
LAYOUT = f"""#set document(date: none)
#set page(width: {PDF_WIDTH}in, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%)""".encode()
SAVED_WIDTH = 96 * PDF_WIDTH  # pixels
LINE = re.compile(r"\S.{0,90}(?:[ ,]|$)|\S{92}")  # a list of numbers breaks only at a comma


class Exhibit(NamedTuple):
    output: Any
    kind: Kind
    number: int
    about: dict[str, Any]  # its name and caption, alt text or HTML and CSV, and any moving version
    folded: bool
    cell: Any

    @property
    def svg(self) -> str:
        image: str = self.output.data["image/svg+xml"]
        return image[image.index("<svg") :]

    @property
    def csv(self) -> str:
        """A table's cells, or a chart's numbers. A diagram has none."""
        return str(self.about.get("csv") or self.output.data.get("text/csv", ""))

    @property
    def size(self) -> tuple[float, float]:
        width, height = re.findall(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', self.svg)[0]
        return float(width), float(height)

    def signed(self, words: str) -> str:
        """The picture with small print under it, at one width so that the print has one size."""
        height = SAVED_WIDTH * self.size[1] / self.size[0]
        opening_tag, _, rest = self.svg.partition(">")
        unsized = re.sub(r'\s(width|height)="[^"]*"', "", opening_tag)
        parts = [f'{unsized} width="{SAVED_WIDTH:g}" height="{height:g}">{rest}']
        for line in LINE.findall("".join(c if c.isprintable() else " " for c in words)):
            height += 12
            parts.append(svg.label(6, height, line, 8.5, fill=svg.GREY, text_anchor="start"))
        return svg.drawing(parts, SAVED_WIDTH, height + 10, self.about["alt"]).svg

    def image(self, address: str) -> str:
        """Its size is stated, so that a link to an anchor does not slide away as images load."""
        (width, height), opening_tag = self.size, self.svg.partition(">")[0]
        scale = PIXELS_PER_POINT if re.search(r'width="[\d.]+pt"', opening_tag) else 1
        size = f'width="{width * scale:.0f}" height="{height * scale:.0f}"'
        return f'<img src="{address}" alt="{escape(self.about["alt"])}" {size}>'


def drawn(picture: str, kind: Literal["png", "pdf"]) -> bytes:
    """Drawn by typst, which the handouts need anyway, and in their font."""
    file = typst.compile(  # type: ignore[misc]
        LAYOUT,
        format=kind,
        ppi=PNG_WIDTH / PDF_WIDTH,
        sys_inputs={"svg": picture},
        font_paths=[FONTS[0].parent],
        ignore_system_fonts=True,
    )
    return bytes(file)


def exhibits(notebook: Notebook) -> Iterator[Exhibit]:
    """Each exhibit in turn, numbered among those of its kind."""
    numbers: Counter[Kind] = Counter()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            about = output.get("metadata", {}).get("dicebook")
            if not about and "image/svg+xml" in output.get("data", {}):
                about = cell.metadata.get("dicebook")  # a chart that the shown code draws
            if about:
                kind = _kind(about)
                numbers[kind] += 1
                folded = "folded" in tags(cell) or about.get("folded", False)
                yield Exhibit(output, kind, numbers[kind], about, folded, cell)


def _kind(about: dict[str, Any]) -> Kind:
    if "csv" not in about:
        return "Figure"
    return "Data" if about.get("download_only") else "Table"
