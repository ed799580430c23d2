"""The games: a module each, with `Rules` and `solve`. Standard library only."""

from typing import Any

from dicebook.errors import pick
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.games.game import Game

__all__: list[str] = []

# The registry. Each name here also has a notebook.
GAMES: dict[str, Game[Any, Any]] = {
    "fox-and-numbat": fox_and_numbat.GAME,
    "horsies": horsies.GAME,
    "shut-the-box": shut_the_box.GAME,
}


def game_named(name: object) -> str:
    """The registry's spelling of a game's name."""
    return pick(name, GAMES, "game", "game")
