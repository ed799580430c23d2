"""Read a reader's game, or a YAML or JSON file of parameters, however an editor saved it."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from dicebook.cli import output
from dicebook.errors import InputError, plain_name, shown
from dicebook.games import source
from dicebook.games.listed import Listed, readers
from dicebook.words import title_of

MAX_GAME_BYTES = 1_000_000
MAX_PARAMETER_BYTES = 200_000


def is_game_file(name: str) -> bool:
    return name.lower().endswith(".py")


def read_game(path: Path) -> Listed:
    """This runs the file. As under `python FILE`, it can import the modules beside it."""
    text = _text(path, f"The game's file {shown(str(path), 200)}", MAX_GAME_BYTES)
    code = text.replace("\r\n", "\n").replace("\r", "\n")
    folder = str(path.resolve().parent)
    if folder not in sys.path:
        sys.path.append(folder)  # last, so that a file called random.py hides nothing of ours
    with output.aside():
        game = source.load(code, str(path), title_of(path.stem))
    return readers(game, path.stem, str(path))


def read_parameters(path: Path) -> dict[str, Any]:
    """The names and values in a file. Values stay as text, for `Rules` to read."""
    where = f"The parameter file {shown(str(path), 200)}"
    text = _text(path, where, MAX_PARAMETER_BYTES)
    try:
        values = _parse(text)
    except InputError as error:
        raise InputError(f"{where} {error}") from None
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{where} is not valid YAML or JSON{line}: {error.problem}.") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise InputError(f"{where} is not valid YAML or JSON.") from None
    if not isinstance(values, dict):
        raise InputError(f"{where} must hold names and values, such as 'home: 12'.")
    return values


def _text(path: Path, where: str, limit: int) -> str:
    # These are slow to import, and most commands have no file.
    from dicebook.classroom.reader.files import bytes_in
    from dicebook.classroom.text import decoded

    try:
        data = bytes_in(path, limit)
    except OSError as error:
        raise InputError(f"{where} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{where} is over the limit of {limit:,} bytes.")
    return decoded(data)


def _parse(text: str) -> Any:
    # Word processors swap in their own spaces and quotes, and YAML forbids tabs.
    text = text.translate(str.maketrans("\xa0“”‘’", " \"\"''")).expandtabs(2)
    try:
        return json.loads(text, object_pairs_hook=_unique)
    except json.JSONDecodeError:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text)):
            raise InputError("uses a YAML alias. Write the value out.") from None
        node = yaml.compose(text)
        return {} if node is None else _plain(node)


def _plain(node: yaml.Node) -> Any:
    """Leave scalars as text, or YAML would read `no` as false and `1:38` as 98."""
    if isinstance(node, yaml.MappingNode):
        return _unique((str(_plain(key)), _plain(value)) for key, value in node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    return node.value


def _unique(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    seen = set()
    for name, value in pairs:
        if plain_name(name) in seen:
            raise InputError(f"gives {shown(name)} twice.")
        seen.add(plain_name(name))
        values[name] = value
    return values
