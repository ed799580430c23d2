"""The Sphinx extension: all that ties the book to Sphinx, and so to jupyter-book 1.

It swaps each notebook for its executed copy as Sphinx reads it, so no outputs are committed.
"""

import os
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging
from sphinx_external_toc.api import Document, FileItem

from dicebook import __version__
from dicebook.publish import delivery, latex, search
from dicebook.publish.edition import Edition
from dicebook.publish.kernels import BuildError
from dicebook.publish.site import EDITION, JOB
from dicebook.publish.sources import ANY_GAME, ROOT
from dicebook.publish.templates import template
from dicebook.publish.web import summary
from dicebook.teach import citation

logger = logging.getLogger(__name__)


class Build:
    def __init__(self, app: Sphinx) -> None:
        self.source, self.out = Path(app.srcdir), Path(app.outdir)
        _tell(delivery.keep_edits(self.out, JOB))
        self.foreign = delivery.files_in(self.out) - delivery.written(self.out, JOB)
        self.descriptions: dict[str, str] = {}  # the tags for each page's head

    @cached_property
    def edition(self) -> Edition:
        if EDITION in os.environ:  # `dicebook build` has executed the notebooks already
            return Edition.load(Path(os.environ[EDITION]))
        try:
            edition = Edition.make(self.source, {}, _log_progress)
        except BuildError as error:
            raise SphinxError(str(error)) from None
        _tell(edition.notes)
        return edition

    def list_pages(self, app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
        """Add the general chapters. Any page may depend on any line of the package, so read all."""
        contents = app.config.external_site_map
        games = [part for part in contents.root.subtrees if part.items[0].startswith("notebooks/")]
        for page in (f"notebooks/{name}" for name in self.edition.general):
            # Sphinx must have a file to open, though `read` replaces all that is in it.
            env.project.docnames.add(page)
            env.project._docname_to_path[page] = ANY_GAME.relative_to(ROOT).as_posix()
            contents[page] = Document(page)
            games[-1].items.append(FileItem(page))
        return sorted(env.found_docs)

    def read(self, app: Sphinx, page: str, source: list[str]) -> None:
        if page.startswith("notebooks/"):
            source[0] = self.edition.notebook(Path(page).name)
        else:
            source[0] = self.edition.prose(source[0])

    def describe(
        self, app: Sphinx, page: str, layout: str, context: dict[str, Any], tree: Any
    ) -> None:
        """From the page's front matter, or else its opening paragraph."""
        if page in app.env.found_docs:
            title = app.env.titles[page].astext()
            text = app.env.metadata[page].get("description") or summary(context["body"])
        else:  # the search page and the index
            title, text = citation.BOOK, "Look up a game, a term or a number in the book."
        macros: Any = template("description").module
        tags = macros.describe(title, text, citation.BOOK, citation.address(f"{page}.html"))
        context["description"] = self.descriptions[page] = str(tags).strip()

    def offer_notebooks(
        self, app: Sphinx, page: str, layout: str, context: dict[str, Any], tree: Any
    ) -> None:
        """Name the notebook in the theme's download menu, and put any student copy after it."""
        if not page.startswith("notebooks/"):
            return
        (menu,) = (b["buttons"] for b in context["header_buttons"] if b["type"] == "group")
        menu[0] |= {"text": "Notebook", "tooltip": "Download the notebook"}
        if address := self.edition.student_copy(Path(page).name):
            words = {"text": "Student copy", "tooltip": "Download it without solutions"}
            menu.insert(1, menu[0] | words | {"url": context["pathto"](address, 1)})

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if not error:
            delivery.write(self.out, self.edition.files() | self._made_from_pages(app))
            (self.out / ".buildinfo").unlink(missing_ok=True)  # it hashes this machine's paths
        delivery.record(self.out, JOB, delivery.files_in(self.out) - self.foreign)

    def _made_from_pages(self, app: Sphinx) -> dict[str, bytes]:
        in_order = [f"{page}.html" for page in app.env.collect_relations()]
        pages = {page: (self.out / page).read_text(encoding="utf-8") for page in in_order}
        first = app.config.root_doc
        front = template("front").render(
            book=citation.BOOK, address=f"{first}.html", description=self.descriptions[first]
        )
        return {
            "_static/search/sections.js": search.index(pages),
            "index.html": front.encode("utf-8"),
        }


def setup(app: Sphinx) -> dict[str, Any]:
    build = Build(app)
    app.connect("config-inited", _configure)
    app.connect("env-get-outdated", build.list_pages, priority=100)
    app.connect("source-read", build.read)
    app.connect("html-page-context", _tidy_page, priority=100)
    app.connect("html-page-context", _add_to_body)
    app.connect("html-page-context", build.describe)
    app.connect("html-page-context", build.offer_notebooks, priority=900)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("build-finished", build.finish, priority=900)
    return {"version": __version__, "parallel_read_safe": False}


def _configure(app: Sphinx, config: Config) -> None:
    config.version = config.release = __version__
    if config.html_baseurl:
        os.environ.setdefault(citation.SITE_URL, config.html_baseurl)
    config.html_baseurl = citation.site_url()


def _tidy_page(app: Sphinx, page: str, layout: str, context: dict[str, Any], tree: Any) -> None:
    if not page.startswith("notebooks/"):
        context["page_source_suffix"] = ""  # a template is of no use as a download


def _add_to_body(app: Sphinx, page: str, layout: str, context: dict[str, Any], tree: Any) -> None:
    if "body" in context:
        context["body"] = latex.with_offers(with_old_anchors(page, context["body"]))


def with_old_anchors(page: str, html: str) -> str:
    """Keep a cited address working after its passage has been retitled or merged.

    Each old anchor goes just before the passage that took its place.
    """
    moved = yaml.safe_load((ROOT / "book/moved.yml").read_text(encoding="utf-8"))
    for old, new in moved.get(page, {}).items():
        html = re.sub(rf'(?=<[^<>]* id="{new}")', f'<span id="{old}"></span>', html, count=1)
    return html


def _drop_thebe(app: Sphinx, page: str, layout: str, context: dict[str, Any], tree: Any) -> None:
    """We launch no remote kernels, and the snippet for them throws an error."""
    for kind in ("script_files", "css_files"):
        files = context.get(kind, [])
        files[:] = [f for f in files if "thebe" not in f"{f.filename}{f.attributes}".lower()]


def _tell(notes: list[str]) -> None:
    for note in notes:
        print(note)  # not logged: -q would hide a message, and -W fail on a warning


def _log_progress(name: str, done: int, cells: int) -> None:
    if done == cells:
        logger.info("executed %s", name)
