"""The book's games. To add one, write its class, and give it a line in `LISTED`.

A game with no notebook of its own gets the general chapter, which shows the file that the class is
in. So keep each class in a file by itself.
"""

from dataclasses import dataclass, replace

from dicebook.errors import pick
from dicebook.games import source
from dicebook.games.coursework import Coursework
from dicebook.games.fox_and_numbat import FoxAndNumbat
from dicebook.games.game import Game
from dicebook.games.horsies import Horsies
from dicebook.games.horsies.rules import Settings
from dicebook.games.is_it_fair import IsItFair
from dicebook.games.parameters import BriefSimulation, Parameters, Simulation, flags, quoted
from dicebook.games.pig import Pig
from dicebook.games.river_crossing import RiverCrossing
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.snakes_and_ladders import SnakesAndLadders
from dicebook.games.solution import Solution
from dicebook.words import slug, title_of


@dataclass(frozen=True, eq=False)
class Listed:
    """A game, as commands and pages know it."""

    kind: type[Game]
    name: str  # in commands, file names and addresses
    settings: type[Simulation] = Simulation  # what its chapter takes besides the rules
    file: str = ""  # for a reader's game: what to give a command
    has_pages: bool = True  # a reader's game has them only in an edition that includes it
    places: int | None = None  # these two are as for `Game.solve`
    exact: bool = False

    @property
    def rules(self) -> type[Parameters]:
        return self.kind.Rules

    def to(self, places: int | None, exact: bool) -> "Listed":
        return replace(self, places=places, exact=exact) if exact or places is not None else self

    def solve(self, rules: Parameters) -> Solution:
        return self.kind.played_by(rules).solve().to(self.places, self.exact)

    def command(self, verb: str, rules: Parameters, options: str = "") -> str:
        options += " --exact" * self.exact + f" --places {self.places}" * (self.places is not None)
        return f"dicebook {verb} {quoted(self.file or self.name)}{options}{flags(rules.changed())}"


LISTED = [
    Listed(FoxAndNumbat, "fox-and-numbat"),
    Listed(Horsies, "horsies", Settings),
    Listed(ShutTheBox, "shut-the-box"),
    Listed(IsItFair, "is-it-fair"),
    Listed(SnakesAndLadders, "snakes-and-ladders", BriefSimulation),
    Listed(Pig, "pig", BriefSimulation),
    Listed(RiverCrossing, "river-crossing", BriefSimulation),
]
COURSEWORK = Listed(Coursework, "coursework", has_pages=False)  # a notebook, with no panel
GAMES = {game.name: game for game in LISTED}
# The readers' games that an edition includes: by name, each one's file and its code.
GUESTS: dict[str, tuple[str, str]] = {}


def readers(kind: type[Game], name: str = "", file: str = "") -> Listed:
    """For a game that the book does not list, from a file or the scratch pad."""
    name = name or slug(kind.Rules.TITLE)
    return Listed(kind, name, file=file or f"{name}.py", has_pages=False)


def game_named(name: object) -> Listed:
    """A guest's code is run when it is first asked for, so that it can break no other game."""
    name = pick(name, [*GAMES, *GUESTS], "game", "game")
    if name not in GAMES:
        file, code = GUESTS[name]
        kind = source.load(code, file, title_of(file.rpartition(".")[0]))
        GAMES[name] = Listed(kind, name, file=file)
    return GAMES[name]
