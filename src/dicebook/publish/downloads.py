"""An executed notebook made to stand alone: away from the site, and before Jupyter trusts it."""

import re
from base64 import b64encode
from copy import deepcopy
from html import escape, unescape
from urllib.parse import urljoin

import nbformat
from jinja2 import Template

from dicebook import __version__
from dicebook.markup import folded
from dicebook.metadata import NO_MATHS
from dicebook.publish.assets import WHEEL
from dicebook.publish.exhibits import exhibits
from dicebook.publish.jobs import Notebook
from dicebook.publish.sources import ANY_GAME, PACKAGE
from dicebook.teach.citation import site_url


def download(executed: Notebook) -> bytes:
    notebook = deepcopy(executed)
    _show_exhibits(notebook)
    if chapter := notebook.metadata.get("dicebook", {}).get("chapter"):
        _mend_links(notebook, chapter)
        _add_install_cell(notebook, or_later=chapter == ANY_GAME.stem)
    return str(nbformat.writes(notebook)).encode("utf-8")  # type: ignore[no-untyped-call]


def site_address(link: str) -> str:
    """Where a notebook's link to another page of the book leads, if the site has an address."""
    page = re.sub(r"\.(md|ipynb)(?=#|$)", ".html", link)
    return site_url() and urljoin(f"{site_url()}notebooks/", page)


def _add_install_cell(notebook: Notebook, or_later: bool) -> None:
    template = Template((PACKAGE / "publish/templates/install.py.jinja").read_text("utf-8"))
    code = template.render(
        version=__version__, or_later=or_later, wheel=WHEEL, site=ascii(site_url())
    )
    hidden = {"tags": ["remove-cell"], "jupyter": {"source_hidden": True}}
    cells = notebook.cells = [cell for cell in notebook.cells if cell.get("id") != "install"]
    first = next((i for i, cell in enumerate(cells) if cell.cell_type == "code"), len(cells))
    cells.insert(first, nbformat.v4.new_code_cell(code, id="install", metadata=hidden))  # type: ignore[no-untyped-call]


def _show_exhibits(notebook: Notebook) -> None:
    """JupyterLab hides SVG output until it trusts a notebook, but shows an image in HTML."""
    for exhibit in exhibits(notebook):
        about = exhibit.about
        about.pop("moving", None)  # JupyterLab shows the still one
        about.pop("cells", None)
        table = about.pop("table", "")
        words = escape(about["caption"])
        caption = f"<figcaption>{exhibit.kind} {exhibit.number}. {words}.</figcaption>"
        match exhibit.kind:
            case "Figure":
                svg = b64encode(exhibit.svg.encode("utf-8")).decode()
                html = (
                    f"<figure>{exhibit.image(f'data:image/svg+xml;base64,{svg}')}{caption}</figure>"
                )
            case "Table":
                html = f"<figure>{caption}{table}</figure>"
                if about.get("folded"):
                    html = folded(about["caption"], html)
            case "Data":
                rows = f"<pre>{escape(about['csv'])}</pre>"
                html = folded(f"{about['caption']}, as CSV", rows)
        exhibit.output.data["text/html"] = f'<div class="{NO_MATHS}">{html}</div>'


def _mend_links(notebook: Notebook, chapter: str) -> None:
    """Link to the site if it has an address, and otherwise keep only a link's words."""

    def mended(link: re.Match[str]) -> str:
        words, target = link.groups()
        target = unescape(target)
        address = site_address(f"{chapter}.ipynb{target}" if target[0] == "#" else target)
        return f"[{words}]({address})" if address else words

    def mend(text: str) -> str:
        text = re.sub(r'<a href="#result-[\w-]+">(.*?)</a>', r"<b>\1</b>", text)
        text = re.sub(r'<a href="((?:[\w-]+\.html)?[?#][^"]*)">(.*?)</a>', r"[\2](\1)", text)
        page = r"[\w-]+\.html[?#][^)]*|(?:\.\./book/)?[\w-]+\.(?:md|ipynb)(?:#[\w-]+)?"
        return re.sub(rf"\[([^][]+)\]\(({page}|#[\w-]+)\)", mended, text)

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = mend(cell.source)
        for output in cell.get("outputs", []):
            if "text/markdown" in output.get("data", {}):
                output.data["text/markdown"] = mend(output.data["text/markdown"])
