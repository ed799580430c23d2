"""Keep a cited address working after its passage has been retitled or merged."""

import re

import yaml

from dicebook.publish.sources import ROOT


def with_old_anchors(page: str, html: str) -> str:
    """The page's body, with each of its old anchors just before the passage that took its place."""
    moved = yaml.safe_load((ROOT / "book/moved.yml").read_text(encoding="utf-8"))
    for old, new in moved.get(page, {}).items():
        html = re.sub(rf'(?=<[^<>]* id="{new}")', f'<span id="{old}"></span>', html, count=1)
    return html
