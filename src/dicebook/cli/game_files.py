"""A reader's game, from the path of its file."""

import sys
from pathlib import Path

from dicebook.cli import output
from dicebook.errors import InputError, shown
from dicebook.games import source
from dicebook.games.listed import Listed, readers
from dicebook.words import title_of

MAX_BYTES = 1_000_000


def is_game_file(name: str) -> bool:
    return name.lower().endswith(".py")


def read_code(path: Path) -> str:
    from dicebook.classroom.text import decoded  # slow to import, and most commands have no file

    where = f"The game's file {shown(str(path), 200)}"
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{where} cannot be read: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{where} is over the limit of {MAX_BYTES:,} bytes.")
    return decoded(raw).replace("\r\n", "\n").replace("\r", "\n")


def read_game(path: Path) -> Listed:
    """This runs the file. As under `python FILE`, it can import the modules beside it."""
    code, folder = read_code(path), str(path.resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a file called random.py hides nothing of ours
    with output.aside():
        game = source.load(code, str(path), title_of(path.stem))
    return readers(game, path.stem, str(path))
