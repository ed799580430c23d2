"""The book's games. To add one, write its class, and list `described(TheClass)` here."""

from typing import Any

from dicebook.errors import pick
from dicebook.teach.fox_and_numbat import FOX_AND_NUMBAT
from dicebook.teach.horsies import HORSIES
from dicebook.teach.shut_the_box import SHUT_THE_BOX
from dicebook.teach.treatment import Treatment

LISTED: list[Treatment[Any, Any]] = [FOX_AND_NUMBAT, HORSIES, SHUT_THE_BOX]
GAMES = {game.name: game for game in LISTED}


def game_named(name: object) -> Treatment[Any, Any]:
    return GAMES[pick(name, GAMES, "game", "game")]
