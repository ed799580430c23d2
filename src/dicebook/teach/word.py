"""A `Document` as a Word file, which is a zip of XML.

It is written here, since python-docx needs lxml, which the browser lacks. Headings, lists and
tables are Word's own, so a question that a teacher adds is numbered with the rest.
"""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from io import BytesIO
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dicebook.svg import EXACT
from dicebook.teach.document import (
    Block,
    Cell,
    Document,
    Grid,
    Heading,
    Items,
    Lines,
    Paragraph,
    Run,
)

PARTS = files("dicebook.teach").joinpath("word.xml")  # each begins at a comment with its name
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
BULLETS = 1  # the number of that list


def docx(document: Document) -> bytes:
    writer, (width, height) = _Writer(), document.size
    body = writer.paragraph([Run(document.title)], "Heading1")
    body += "".join(map(writer.block, document.blocks))
    values = {
        "body": body,
        "title": _text(document.title),
        "footer": _text(document.footer),
        "lists": "".join(writer.lists),
        "links": "".join(writer.links),
        "size": round(2 * document.points[0]),
        "width": _twips(width),
        "height": _twips(height),
        "margin": _twips(document.margin),
        "indent": _twips(document.indent),
        "line": _twips(width - 2 * document.margin),
    }
    _, *parts = re.split(r"<!-- (\S+) -->\n", PARTS.read_text(encoding="utf-8"))
    with ZipFile(saved := BytesIO(), "w") as archive:
        for name, part in zip(parts[::2], parts[1::2], strict=True):
            xml = f'<?xml version="1.0" encoding="UTF-8"?>\n{Template(part).substitute(values)}'
            archive.writestr(ZipInfo(name), xml.encode("utf-8"), ZIP_DEFLATED)
    return saved.getvalue()


class _Writer:
    def __init__(self) -> None:
        self.lists: list[str] = []
        self.links: list[str] = []

    def block(self, block: Block, is_inside: bool = False, more: str = "") -> str:
        """It may be inside an item of a list. `more` is for its paragraphs' properties."""
        match block:
            case Heading(text, is_overleaf):
                return self.paragraph([Run(text)], "Heading2", "<w:pageBreakBefore/>" * is_overleaf)
            case Paragraph(runs, is_small, has_gaps):
                style = "ListContinue" if is_inside else "Normal"
                style = "Gaps" if has_gaps else style
                return self.paragraph(runs, "Note" if is_small else style, more)
            case Lines(count, label):
                runs = [Run(f"{label}\t")]
                line = self.paragraph(runs, "Names" if label else "AnswerLine", "<w:keepNext/>")
                return line * (count - 1) + line.replace("<w:keepNext/>", more, 1)
            case Items():
                return self.items(block)
            case Grid():
                return self.table(block, is_inside) + self.paragraph([], "Space", more)
            case _:
                raise TypeError(f"A Word file cannot hold a {block.kind}.")

    def items(self, block: Items) -> str:
        if block.first == 1:  # any other carries on from the list before
            self.lists.append(
                f'<w:num w:numId="{BULLETS + len(self.lists) + 1}"><w:abstractNumId w:val="1"/>'
                '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
            )
        number = BULLETS + len(self.lists) * bool(block.first)
        mark = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{number}"/></w:numPr>'
        parts = []
        for first, *rest in block.items:
            assert isinstance(first, Paragraph)
            style = "ListNumber" if block.first else "ListBullet"
            parts.append(self.paragraph(first.runs, style, "<w:keepNext/>" * bool(rest) + mark))
            parts += [self.block(b, True, "<w:keepNext/>" * (b is not rest[-1])) for b in rest]
        return "".join(parts)

    def table(self, grid: Grid, is_inside: bool) -> str:
        widths = [_twips(width) for width in grid.widths]
        rows: list[str] = []
        for row in grid.rows:
            rule = f'<w:cantSplit/><w:trHeight w:val="{_twips(grid.height)}"/>'
            rule += "<w:tblHeader/>" * (not rows)
            cells = (self.cell(*each, grid, is_inside) for each in zip(row, widths, strict=True))
            rows.append(f"<w:tr><w:trPr>{rule}</w:trPr>{''.join(cells)}</w:tr>")
        columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        return (
            f'<w:tbl><w:tblPr><w:tblStyle w:val="{"Inset" if is_inside else "TableGrid"}"/>'
            f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblLayout w:type="fixed"/></w:tblPr>'
            f"<w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"
        )

    def cell(self, cell: Cell, width: int, grid: Grid, stays_whole: bool) -> str:
        look = f'<w:tcW w:w="{width}" w:type="dxa"/>'
        if grid.is_chart:
            line = 'w:val="single" w:sz="4" w:color="787878"' if cell.is_boxed else 'w:val="nil"'
            sides = (f"<w:{side} {line}/>" for side in ("top", "left", "bottom", "right"))
            look += f"<w:tcBorders>{''.join(sides)}</w:tcBorders>"
        if cell.fill:
            look += f'<w:shd w:val="clear" w:color="auto" w:fill="{cell.fill[1:]}"/>'
        look += f'<w:vAlign w:val="{"top" if cell.align == "right" else "center"}"/>'
        more = "<w:keepNext/>" * stays_whole + f'<w:jc w:val="{cell.align}"/>'
        words = self.paragraph(cell.runs, "ChartText" if grid.is_chart else "TableText", more)
        return f"<w:tc><w:tcPr>{look}</w:tcPr>{words}</w:tc>"

    def paragraph(self, runs: Sequence[Run], style: str, more: str = "") -> str:
        words = "".join(map(self.run, runs))
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{more}</w:pPr>{words}</w:p>'

    def run(self, run: Run) -> str:
        look = '<w:rStyle w:val="Hyperlink"/>' * bool(run.address)
        look += "<w:b/>" * (run.is_bold or run.is_answer)
        look += f'<w:color w:val="{EXACT[1:]}"/><w:u w:val="single"/>' * run.is_answer
        parts = (f'<w:t xml:space="preserve">{_text(part)}</w:t>' for part in run.text.split("\t"))
        xml = f"<w:r><w:rPr>{look}</w:rPr>{'<w:tab/>'.join(parts)}</w:r>"
        if not run.address:
            return xml
        name = f"link{len(self.links)}"
        self.links.append(
            f'<Relationship Id="{name}" Target="{_text(run.address)}" TargetMode="External" Type='
            '"http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink"/>'
        )
        return f'<w:hyperlink r:id="{name}">{xml}</w:hyperlink>'


def _text(text: str) -> str:
    return escape(NOT_XML.sub("\ufffd", text))


def _twips(millimetres: float) -> int:
    return round(millimetres * 1440 / 25.4)
