"""`new`: a small working game, to change into one's own."""

import re
from importlib.resources import files
from pathlib import Path

import click

from dicebook.cli import options, output
from dicebook.cli.input_files import is_game_file
from dicebook.errors import InputError, shown
from dicebook.games.parameters import quoted
from dicebook.publish.saving import is_device

STARTER = "RaceToTheFinish"  # the class in `starter.py`


@click.command(cls=options.Command)
@click.argument("name")
def new(name: str) -> None:
    """Start a game of your own, in the file NAME.py."""
    path = Path(name if is_game_file(name) else f"{name}.py")
    words = re.findall(r"[^\W_]+", path.stem)
    if not words or re.search(r'[<>:"|?*\x00-\x1f]', path.name) or path.name.startswith("."):
        raise InputError(f"{shown(name)} cannot name a file. Try a name such as my-game.")
    if is_device(path.name):
        raise InputError(
            f"Windows keeps the name {path.stem} for a device. Try one such as my-game."
        )
    title = "".join(word[0].upper() + word[1:] for word in words)
    if not title.isidentifier() or title in ("Game", "None", "True", "False"):
        title = f"Game{title}" if f"Game{title}".isidentifier() else "MyGame"
    code = files("dicebook.cli").joinpath("starter.py").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(code.replace(STARTER, title))
    except FileExistsError:
        raise InputError(
            f"{path} is there already, and is as it was. Choose another name."
        ) from None
    output.say(f"Wrote {path}. It is a small game that works, for you to change. Try:\n")
    for verb, what in (("solve", "the answer"), ("run", "a page"), ("handout", "sheets to print")):
        output.say(f"  dicebook {verb} {quoted(str(path))}    ({what})")
