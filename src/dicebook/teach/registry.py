"""The book's games. To add one, write its class, and list `described(TheClass)` here.

A game with no notebook of its own gets the general chapter, which shows the file that the class is
in. So keep each class in a file by itself.
"""

from dataclasses import replace
from typing import Any

from dicebook.errors import pick
from dicebook.games import source
from dicebook.games.is_it_fair import IsItFair
from dicebook.games.parameters import BriefSimulation
from dicebook.games.pig import Pig
from dicebook.games.river_crossing import RiverCrossing
from dicebook.games.snakes_and_ladders import SnakesAndLadders
from dicebook.teach.fox_and_numbat import FOX_AND_NUMBAT
from dicebook.teach.horsies import HORSIES
from dicebook.teach.shut_the_box import SHUT_THE_BOX
from dicebook.teach.treatment import Treatment, described, readers
from dicebook.words import title_of

LISTED: list[Treatment[Any, Any]] = [
    FOX_AND_NUMBAT,
    HORSIES,
    SHUT_THE_BOX,
    described(IsItFair),
    described(SnakesAndLadders, settings=BriefSimulation),
    described(Pig, settings=BriefSimulation),
    described(RiverCrossing, settings=BriefSimulation),
]
GAMES = {game.name: game for game in LISTED}

# The readers' games that an edition includes: by name, each one's file and its code.
GUESTS: dict[str, tuple[str, str]] = {}


def game_named(name: object) -> Treatment[Any, Any]:
    """A guest's code is run when it is first asked for, so that it can break no other game."""
    name = pick(name, [*GAMES, *GUESTS], "game", "game")
    if name not in GAMES:
        file, code = GUESTS[name]
        game = source.load(code, file, title_of(file.rpartition(".")[0]))
        GAMES[name] = replace(readers(game, name, file), has_pages=True)
    return GAMES[name]
