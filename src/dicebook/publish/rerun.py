"""Rerun one notebook, and write it out with a page that needs no site round it."""

import re
from base64 import b64encode
from functools import cache
from mimetypes import guess_type
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import nbformat
from bs4 import BeautifulSoup
from docutils.core import publish_parts
from myst_nb.docutils_ import Parser
from pygments.formatters import HtmlFormatter

from dicebook.publish import assets, delivery, latex, licences
from dicebook.publish.downloads import download, site_address
from dicebook.publish.jobs import Job, Notebook, tags, v4
from dicebook.publish.kernels import Progress, execute
from dicebook.publish.passages import without_digressions
from dicebook.publish.sources import ROOT
from dicebook.publish.students import student_copy
from dicebook.publish.templates import template
from dicebook.publish.web import for_the_web, summary
from dicebook.teach.citation import BOOK
from dicebook.words import literal

# For MyST-NB, which renders the site's notebooks too. Here it runs without Sphinx.
SETTINGS = {
    "_disable_config": True,
    "doctitle_xform": False,
    "file_insertion_enabled": False,
    "initial_header_level": 1,
    "math_output": "mathjax mathjax.js",
    "report_level": 5,  # a reader's notebook may skip a heading level, or repeat a heading
    "syntax_highlight": "short",
    "myst_all_links_external": True,
    "myst_enable_extensions": ["dollarmath"],
    # Jupyter shows these as plain text.
    "myst_disable_syntax": ["myst_role", "myst_line_comment", "myst_target", "myst_block_break"],
    "nb_append_css": False,
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
}
STYLES = ("type.css", "book.css", "passages.css", "exhibits.css", "moving.css")
SCRIPTS = ("maths.js", "reading.js", "guess.js", "local.js", "cite.js", "copy.js")
BOOK_PAGE = re.compile(r"[\w./-]+\.(md|ipynb|html)([?#].*)?")


def rerun(job: Job, out: Path, progress: Progress, student: bool) -> tuple[Path, list[str]]:
    """Return the page's path, and notes to print."""
    check_room(job, out)
    executed = execute([job], progress)[job.name]
    return out / f"{job.name}.html", write(executed, job.name, out, student)


def check_room(job: Job, out: Path) -> None:
    delivery.check_room(out, job.name, [f"{job.name}.ipynb", f"{job.name}.html"])


def write(executed: Notebook, name: str, out: Path, student: bool, owner: str = "") -> list[str]:
    """Write NAME.ipynb, NAME.html and NAME_files. `owner` is whose copy it is, if anyone's."""
    folder = f"{name}_files"
    notebook = student_copy(executed) if student else executed
    web = for_the_web(without_digressions(notebook), folder, executed if student else None)
    files = {f"{folder}/{file}": content for file, content in (web.files | _carried()).items()}
    files[f"{name}.html"] = _page(web.notebook, name, quote(folder), owner).encode("utf-8")
    if owner:
        label = v4.new_markdown_cell(f"**{literal(owner)}**", id="owner")
        label.metadata.tags = ["remove-cell"]
        notebook.cells = [label, *(cell for cell in notebook.cells if cell.get("id") != "owner")]
    files[f"{name}.ipynb"] = download(notebook)
    return delivery.deliver(files, out, name)


def plain_page(title: str, body: str) -> bytes:
    """In the same style, for a page with no files of its own."""
    style = re.sub(r"@font-face \{[^}]*\}", "", _static("type.css")) + _static("book.css")
    look = {"style": style, "scripts": [], "folder": "", "mark": _static("die.svg"), "owner": ""}
    page = template("page").render(book=BOOK, title=title, description=title, body=body, **look)
    return page.encode("utf-8")


@cache
def _carried() -> dict[str, bytes]:
    """The files that every page needs."""
    files = {"mathjax.js": assets.mathjax()} | assets.web_fonts()
    software = licences.software()
    for each in (software[name] for name in ("MathJax", *assets.WEB_FONTS)):
        files[f"{Path(each.address).stem}-licence.txt"] = each.text()
    return files


def _page(notebook: Notebook, name: str, folder: str, owner: str) -> str:
    body = _rendered(notebook)
    # The rest of the book is not beside this page: link to the site if it has an address.
    for link in body.select("a[href]"):
        if BOOK_PAGE.fullmatch(target := str(link["href"])):
            if address := site_address(target):
                link["href"] = address
            else:
                link.unwrap()
    code_style = HtmlFormatter(style="xcode").get_style_defs("pre.code")  # type: ignore[no-untyped-call]
    style = "".join(map(_static, STYLES)).replace('url("fonts/', f'url("{folder}/fonts/')
    return template("page").render(
        book=BOOK,
        title=body.h1.get_text() if body.h1 else name,
        description=summary(str(body.p or "")),
        style=style + code_style,
        scripts=[_static(name) for name in SCRIPTS],
        body=latex.with_offers(str(body)),
        folder=folder,
        owner=owner,
        mark=_static("die.svg"),
    )


def _rendered(notebook: Notebook) -> BeautifulSoup:
    shown = notebook.copy()
    shown.cells = [cell for cell in notebook.cells if "panel" not in tags(cell)]
    with TemporaryDirectory() as pictures:
        parts = publish_parts(
            nbformat.writes(shown),  # type: ignore[no-untyped-call]
            parser=Parser(),
            writer_name="html5",
            settings_overrides=SETTINGS | {"nb_output_folder": pictures},
        )
        body = BeautifulSoup(parts["body"], "html.parser")
        for image in body.select("img[src]"):
            if (path := Path(str(image["src"]))).parent == Path(pictures):
                content = b64encode(path.read_bytes()).decode()
                image["src"] = f"data:{guess_type(path)[0]};base64,{content}"
                image["alt"] = "The picture that this cell draws"
    return body


def _static(name: str) -> str:
    return (ROOT / "book/_static" / name).read_text(encoding="utf-8")
