"""The licences of the software that the site passes on, as `book/licences.yml` lists it."""

import re
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import yaml

from dicebook.publish.sources import ROOT


class Software(NamedTuple):
    name: str
    use: str
    licences: list[str]  # SPDX identifiers
    source: str
    package: str = ""  # the Python package that has its licence file, if there is one
    file: str = ""  # that file's name, if it is not the package's own licence
    notice: str = ""  # otherwise this goes above the standard texts
    attached: str = ""  # a file in `book/` that goes below them
    with_panels: bool = False

    @property
    def address(self) -> str:
        return f"licences/{self.name.lower().replace(' ', '-')}.txt"

    def text(self) -> bytes:
        texts = self._own_texts() if self.package else map(_standard_text, self.licences)
        attached = self.attached and (ROOT / "book" / self.attached).read_text(encoding="utf-8")
        parts = [self.name, f"Source: {self.source}", self.notice, *texts, attached]
        # The byte-order mark tells a browser the encoding where the host does not.
        return "\n\n".join(part.strip() for part in parts if part).encode("utf-8-sig")

    def _own_texts(self) -> list[str]:
        wanted = self.file or ("LICENSE", "LICENCE")
        files = distribution(self.package).files or []
        found = [file for file in files if file.name.startswith(wanted)]
        if not found:
            raise FileNotFoundError(f"{self.package} was installed without its licence.")
        return list(dict.fromkeys(file.read_text(encoding="utf-8") for file in found))


def software() -> dict[str, Software]:
    listed = yaml.safe_load((ROOT / "book/licences.yml").read_text(encoding="utf-8"))
    return {name: Software(name, **about) for name, about in listed.items()}


def _standard_text(licence: str) -> str:
    """Without the blank where a holder's name goes, since the notice gives that."""
    path = Path(str(distribution("spdx").locate_file(f"spdx/data/{licence}.txt")))
    text = re.sub(r"(?m)^Copyright \(c\) <.*", "", path.read_text(encoding="utf-8"))
    # SPDX marks the words that may vary, and the parts that may be left out.
    text = re.sub(r"<<var;[^;]*;original=([^;]*);[^>]*>>", r"\1", text)
    return re.sub(r"<<(begin|end)Optional[^>]*>>", "", text)
