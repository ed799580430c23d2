"""How to cite a page of the book."""

import os
import re
from collections.abc import Mapping

from dicebook import __version__, latex
from dicebook.words import rules_in_words

BOOK = "Dice Games, Solved Exactly"
AUTHOR = "The dicebook contributors"
YEAR = 2027
SITE_URL = "DICEBOOK_SITE_URL"  # the environment variable that holds the site's address


def site_url() -> str:
    """The published site's address with a final slash, or nothing if none is configured."""
    url = os.environ.get(SITE_URL, "").strip()
    return url and url.rstrip("/") + "/"


def cite(notebook: str, title: str, rules: Mapping[str, str], url: str) -> tuple[str, str]:
    """APA and BibTeX for a chapter, with the rules in force."""
    spelt = rules_in_words(rules, otherwise="")
    note = f"Rules: {spelt}" if spelt else ""
    noted_title = f"{title} [{note}]" if note else title
    apa = f"{AUTHOR}. ({YEAR}). {noted_title}. In {BOOK} (Version {__version__}). {url}"
    fields = {
        "author": f"{{{AUTHOR}}}",
        "title": f"{{{latex.text(title)}}}",
        "booktitle": BOOK,
        "publisher": AUTHOR,
        "year": str(YEAR),
        "note": latex.text(f"Version {__version__}. {note}".strip()),
        "url": url,
    }
    return apa.strip(), _entry("incollection", f"dicebook-{notebook}", fields)


def cite_method(title: str, rules: Mapping[str, str], url: str = "") -> tuple[str, str]:
    """For a reader's game: the book for its method, and then the page, which is not the book's."""
    spelt = rules_in_words(rules, otherwise="")
    made = f"Solved with dicebook {__version__}"
    apa = (
        f"{AUTHOR}. ({YEAR}). {BOOK} (Version {__version__}). {site_url()}".strip(),
        f"{title}{f' [Rules: {spelt}]' if spelt else ''}. (n.d.). {made}. {url}".strip(),
    )
    book = {
        "author": f"{{{AUTHOR}}}",
        "title": f"{{{BOOK}}}",
        "year": str(YEAR),
        "note": f"Version {__version__}",
        "url": site_url(),
    }
    page = {
        "key": latex.text(title),  # BibTeX sorts by this, for want of an author
        "title": f"{{{latex.text(title)}}}",
        "note": latex.text(f"{made}. Rules: {spelt}" if spelt else made),
        "url": url,
    }
    key = "-".join(re.findall("[a-z0-9]+", title.lower())) or "game"
    bibtex = _entry("misc", "dicebook", book), _entry("misc", f"{key}-solved", page)
    return "\n\n".join(apa), "\n\n".join(bibtex)


def credit(caption: str, title: str, rules: str, *, is_ours: bool, quotes: bool) -> str:
    """What CC BY asks of someone who reuses a figure. A reader's game is not the book's."""
    name = caption.partition(". ")[0]
    title = f"“{title}” ({rules})" if rules else f"“{title}”"
    if not is_ours:
        return f"{name}. From {title}, solved with dicebook."
    licence = "CC BY 4.0, except for the data that it quotes" if quotes else "CC BY 4.0"
    return f"{name}. From {title} in {BOOK}, by {AUTHOR.lower()} ({YEAR}). {licence}."


def address(page: str) -> str:
    """Where a page is on the web. If that is not known, `cite.js` gives the citing page's own."""
    return f"{site_url()}{page}" if site_url() and page else ""


def _entry(kind: str, key: str, fields: Mapping[str, str]) -> str:
    body = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{body}}}"
