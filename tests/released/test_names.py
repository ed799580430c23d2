"""Readers keep the notebooks that they download, so all that those use must stay."""

from pathlib import Path
from pkgutil import resolve_name

# Written by record.py. Add to this list; never take from it.
NAMES = Path(__file__).with_name("names.txt").read_text("utf-8").split()


def test_every_name_that_a_released_notebook_uses_still_resolves():
    lost = []
    for name in NAMES:
        try:
            resolve_name(name)
        except (ImportError, AttributeError):
            lost.append(name)
    assert len(NAMES) > 250 and lost == []
