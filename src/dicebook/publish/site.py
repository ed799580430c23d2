"""Build the whole site out of the way, and deliver it only if all went well."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from dicebook.games.listed import Listed
from dicebook.publish import delivery
from dicebook.publish.edition import Edition
from dicebook.publish.kernels import BuildError, Progress
from dicebook.publish.sources import ROOT
from dicebook.teach import citation

EDITION = "DICEBOOK_EDITION"  # how the executed notebooks reach the Sphinx extension
JOB = "site"


def build(
    values: Mapping[str, Mapping[str, Any]],
    out: Path,
    progress: Progress,
    guests: Sequence[Listed] = (),
) -> list[str]:
    """Write the site to `out`/html, and return anything that the user should be told."""
    delivery.check_room(out / "html", JOB, ["index.html"])
    config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    os.environ.setdefault(citation.SITE_URL, config["html"].get("baseurl") or "")
    edition = Edition.make(ROOT, values, progress, guests)
    progress("the site", 0, 1)
    with TemporaryDirectory(prefix="dicebook-", ignore_cleanup_errors=True) as folder:
        html = _run_jupyter_book(edition, Path(folder))
        files = {name: (html / name).read_bytes() for name in delivery.written(html, JOB)}
    notes = delivery.deliver(files, out / "html", JOB)
    progress("the site", 1, 1)
    return notes + edition.notes


def _run_jupyter_book(edition: Edition, folder: Path) -> Path:
    """In a process of its own, since Sphinx keeps global state. Return the folder of pages."""
    saved = folder / "edition.json"
    edition.save(saved)
    # -P keeps the user's own files off the import path.
    python = [sys.executable, "-P", "-c", "from jupyter_book.cli.main import main; main()"]
    strictly = ["--warningiserror", "--nitpick", "--keep-going", "--quiet"]
    # With the hash seed fixed, a game that loops over a set gives the same bytes in every build.
    settings = {EDITION: str(saved), "PYTHONUTF8": "1", "NO_COLOR": "1", "PYTHONHASHSEED": "0"}
    run = subprocess.run(
        [*python, "build", ROOT, "--path-output", folder, *strictly],
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if run.returncode:
        report = run.stderr.strip().splitlines()
        raise BuildError("\n".join(["Sphinx could not build the site:", *report[-40:]]))
    return folder / "_build" / "html"
