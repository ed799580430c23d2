"""The rules of Fox and Numbat."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from dicebook.games.kinds import Faces, OneOf, Whole, Wholes
from dicebook.games.parameters import Parameters, Preset, parameter

MAX_HOME = 1_000
MAX_WORK = 6_000_000  # (squares from the fox to home)² × different faces
MAX_BOUNCE = 2_000  # squares × highest face: bouncing makes loops, and far longer fractions

Landing = Literal["overshoot", "exact", "bounce"]
Catch = Literal["reach", "pass"]


@dataclass(frozen=True)
class Rules(Parameters):
    """The board and the die. The defaults are the game as the 1999 letter draws it."""

    TITLE = "Fox and Numbat"
    LIMITS = (
        "The fox starts behind the numbat, and the numbat short of home. With s squares from the "
        f"fox to home, s² times the number of different faces may be at most {MAX_WORK:,}. With "
        f"bouncing, s times the highest face may be at most {MAX_BOUNCE:,}."
    )
    PRESETS: ClassVar = {
        "standard": Preset("As the letter draws it", {}),
        "anthony": Preset("Doctor Anthony's board", {"fox": 1, "home": 12}),
        "exact-landing": Preset("Exact landing", {"landing": "exact"}),
    }

    fox: int = parameter(
        0,
        Whole(0, MAX_HOME),
        "The fox's starting square.",
        label="Fox starts on",
        common=True,
        hint="",
    )
    numbat: int = parameter(
        7,
        Whole(0, MAX_HOME),
        "The numbat's starting square.",
        label="Numbat starts on",
        common=True,
        hint="",
    )
    home: int = parameter(
        13,
        Whole(1, MAX_HOME),
        "The square of the numbat's home.",
        label="Home is on",
        common=True,
        hint="",
    )
    die: tuple[int, ...] = parameter(
        (1, 2, 3, 4, 5, 6),
        Faces(0),
        "Equally likely faces. Repeat a face to load the die.",
        label="Faces of the die",
    )
    fox_faces: tuple[int, ...] = parameter(
        (5, 6),
        Wholes(0, 100, 100),
        "Faces that move the fox, by that many squares. The others move the numbat.",
        label="The fox's faces",
    )
    landing: Landing = parameter(
        "overshoot",
        OneOf(Landing, "counts as home", "is wasted", "bounces back"),
        "overshoot: home or beyond is safe. exact: too high a roll is wasted. "
        "bounce: the excess is walked back, perhaps into the fox.",
        label="A roll past home",
        common=True,
    )
    catch: Catch = parameter(
        "reach",
        OneOf(Catch, "reaches the numbat", "gets past the numbat"),
        "reach: the fox wins on or past the numbat's square. pass: only past it.",
        label="The fox wins when it",
    )

    def _check(self) -> None:
        if self.numbat - self.fox < self.safe_lead:
            raise self._refusal(
                f"The fox must start behind the numbat, which is on square {self.numbat}. "
                "Change `fox` or `numbat`.",
                "fox",
            )
        if self.numbat >= self.home:
            raise self._refusal(
                f"The numbat must start short of home, which is on square {self.home}. "
                "Change `home` or `numbat`.",
                "home",
            )
        for face in self.fox_faces:
            if face not in self.die:
                raise self._refusal(
                    f"The die has no {face}. Change `fox_faces` or `die`.", "fox_faces"
                )
        longest = int((MAX_WORK / len(set(self.die))) ** 0.5)
        if self.bounces:
            longest = min(longest, MAX_BOUNCE // max(*self.die, 1))
        if self.home - self.fox > longest:
            raise self._refusal(
                f"With this die and landing rule, home may be at most {longest:,} squares from "
                f"the fox, not {self.home - self.fox:,}.",
                "home",
            )

    @property
    def bounces(self) -> bool:
        """Whether the excess of a roll past home is walked back."""
        return self.landing == "bounce"

    @property
    def safe_lead(self) -> int:
        """The least lead that leaves the numbat uncaught."""
        match self.catch:
            case "reach":
                return 1
            case "pass":
                return 0

    @property
    def numbat_faces(self) -> tuple[int, ...]:
        return tuple(face for face in self.die if face not in self.fox_faces)
