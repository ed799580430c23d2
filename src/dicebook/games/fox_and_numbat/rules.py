"""The rules of Fox and Numbat."""

from typing import ClassVar, Literal

from dicebook.errors import InputError
from dicebook.games.declared import rule
from dicebook.games.kinds import ANY_DIE, Wholes
from dicebook.games.parameters import Parameters

MAX_HOME = 1_000
MAX_WORK = 6_000_000  # (squares from the fox to home)² × different faces
MAX_BOUNCE = 2_000  # squares × highest face: bouncing makes loops, and far longer fractions

Landing = Literal["overshoot", "exact", "bounce"]
Catch = Literal["reach", "pass"]


class Rules(Parameters):
    """The board and the die. The defaults are the game as the 1999 letter draws it."""

    TITLE = "Fox and Numbat"
    LIMITS = (
        "The fox starts behind the numbat, and the numbat short of home. With s squares from the "
        f"fox to home, s² times the number of different faces may be at most {MAX_WORK:,}. With "
        f"bouncing, s times the highest face may be at most {MAX_BOUNCE:,}."
    )
    presets: ClassVar = {
        "As the letter draws it": {},
        ("anthony", "Doctor Anthony's board"): {"fox": 1, "home": 12},
        "Exact landing": {"landing": "exact"},
    }

    fox: int = rule(
        0, label="Fox starts on", help="The fox's starting square.", low=0, high=MAX_HOME, hint=""
    )
    numbat: int = rule(
        7,
        label="Numbat starts on",
        help="The numbat's starting square.",
        low=0,
        high=MAX_HOME,
        hint="",
    )
    home: int = rule(
        13,
        label="Home is on",
        help="The square of the numbat's home.",
        low=1,
        high=MAX_HOME,
        hint="",
    )
    die: tuple[int, ...] = rule(
        (1, 2, 3, 4, 5, 6),
        label="Faces of the die",
        help="The faces of the die are equally likely. Repeat one to load it.",
        kind=ANY_DIE,
        folded=True,
    )
    fox_faces: tuple[int, ...] = rule(
        (5, 6),
        label="The fox's faces",
        help="Faces that move the fox, by that many squares. The others move the numbat.",
        kind=Wholes(0, 100, 100),
        folded=True,
    )
    landing: Landing = rule(
        "overshoot",
        label="A roll past home",
        help="overshoot: home or beyond is safe. exact: too high a roll is wasted. "
        "bounce: the excess is walked back, perhaps into the fox.",
        options={"overshoot": "counts as home", "exact": "is wasted", "bounce": "bounces back"},
    )
    catch: Catch = rule(
        "reach",
        label="The fox wins when it",
        help="reach: the fox wins when it is on or past the numbat's square. pass: only past it.",
        options={"reach": "reaches the numbat", "pass": "gets past the numbat"},
        folded=True,
    )

    def check(self) -> None:
        if self.numbat - self.fox < self.safe_lead:
            raise InputError(
                f"The fox must start behind the numbat, which is on square {self.numbat}. "
                "Change `fox` or `numbat`."
            )
        if self.numbat >= self.home:
            raise InputError(
                f"The numbat must start short of home, which is on square {self.home}. "
                "Change `home` or `numbat`."
            )
        for face in self.fox_faces:
            if face not in self.die:
                raise InputError(f"The die has no {face}. Change `fox_faces` or `die`.")
        longest = int((MAX_WORK / len(set(self.die))) ** 0.5)
        if self.bounces:
            longest = min(longest, MAX_BOUNCE // max(*self.die, 1))
        if self.home - self.fox > longest:
            raise InputError(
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
