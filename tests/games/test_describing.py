"""What a description may hold, and what its mistakes are told."""

import re
from fractions import Fraction

import pytest

from dicebook.errors import InputError
from dicebook.exact.mistakes import MistakeWarning
from dicebook.games import source
from dicebook.games.parameters import flags

GAME = '''\
from fractions import Fraction
from typing import ClassVar, Literal
from dicebook import Choice, Game, dice, rule

class ThreeInARow(Game):
    """Roll on,
    and on.

    Then stop."""
    goal: int = 3
    def start(self):
        return 0
    def rolls(self, n):
        return {} if n == self.goal else {"hit": 1, "miss": 5}
    def move(self, n, roll):
        return n + 1 if roll == "hit" else 0
'''
MOVE = 'return n + 1 if roll == "hit" else 0'
GOAL = "goal: int = 3"
ROLLS = '{"hit": 1, "miss": 5}'


def load(old="", new=""):
    assert old in GAME
    return source.load(GAME.replace(old, new), "mine.py")


@pytest.mark.parametrize(
    ("old", "new", "said", "line"),
    [
        ("def move", "def mvoe", "Three in a Row needs a method move(self, state, roll)", 5),
        ("def start(self):\n        return 0", "start = 0", "start must be a method", 5),
        (MOVE, "return 1 // (n - 1) + 2", "move(1, 'hit') failed. ZeroDivisionError", 16),
        ("move(self, n, roll)", "move(n, roll)", "move(0, 'hit') failed. TypeError", 15),
        (MOVE, "return [n]", "move(0, 'hit') gave an unhashable state, [0]", 15),
        (MOVE, "n + 1", "The state is None", 16),
        (MOVE, 'return Choice({"a": 3})', "move(0, 'hit') gave a Choice, so the game", 15),
        ("return 0\n", 'return Choice({"a": 3})\n', "start() gave a Choice, so the game", 11),
        (MOVE, "return Choice({})", "move(0, 'hit') gave a Choice with no options", 15),
        (MOVE, "return Choice([1, 2])", "a Choice with no labels", 15),
        (MOVE, 'return {"a": 3}', "For a decision, write Choice", 15),
        (MOVE, "self.hits = 1; return 3", "move may not change self.hits", 16),
        (ROLLS, "self.note(n)\n    def note(self, n): self.n = n", "rolls may not change", 15),
        (GOAL, GOAL + "\n    def cost(self, n): return 1", "Nothing calls the method cost", 11),
        (GOAL, "goal = rule(3, low=1)", "The parameter goal needs a type", 10),
        (GOAL, GOAL + "\n    def describe(self, n): pass", "describe(3) gave None", 11),
        (ROLLS, '{"hit": 1, "miss": n}', "rolls(0) gave the roll 'miss' with no ways", 13),
        (ROLLS, '{"hit": 0.5}', "rolls(0) gave the roll 'hit' with 0.5 ways", 13),
        (ROLLS, '{"hit": -1}', "with -1 ways", 13),
        (ROLLS, "[1, 2]", "rolls(0) gave [1, 2]. Give {roll: ways}", 13),
        (ROLLS, 'Choice({"a": 1})', "Only start and move may give one", 13),
        (ROLLS, 'dice.throws("10d6")', "hands", 14),
        (GOAL, "goal: dict = {}", "The parameter goal has the type dict", 10),
        (GOAL, "goal: float = 0.5", "Use a Fraction", 10),
        (GOAL, "goal: int", "needs a default", 10),
        (GOAL, "goal: int = rule(0, low=1)", "a whole number from 1 up, but its default is 0", 10),
        (GOAL, "start: int = 3", "has a name that dicebook uses itself", 10),
        (GOAL, "def __init__(self): pass", "needs no __init__", 10),
        (GOAL, GOAL + '; presets = {"Long": {"gaol": 5}}', "Did you mean goal?", 5),
        (GOAL, 'presets = {"Long": 5}', "Write presets as in", 10),
        (GOAL, GOAL + "\n    def payoff(self, end): return 0.5", "payoff(3) gave 0.5", 11),
        (GOAL, GOAL + "\n    def describe(self, n): return n.words", "describe(3) failed", 11),
        ("return 0\n", "return 0)\n", "SyntaxError", 12),
        ("from typing", "from typo", "No module named 'typo'", 2),
    ],
)
def test_a_mistake_is_told_with_its_state_its_roll_and_its_line(old, new, said, line):
    with pytest.raises(InputError, match=re.escape(said)) as raised:
        list(load(old, new)().solve().figures())
    code = GAME.replace(old, new).splitlines()[line - 1].strip()
    problem, place = str(raised.value).splitlines()
    assert place == f"mine.py, line {line}: {code}" and len(problem) < 300


CRAPS = """\
from dicebook import Game, dice
NOTES = {}
class Craps(Game):
    notes = {}
    def start(self):
        return "first"
    def rolls(self, state):
        return {} if state in ("won", "lost") else dice.totals("2d6")
    def move(self, state, roll):
        if state == "first":
            POINT = roll
            return "won" if roll in (7, 11) else "lost" if roll in (2, 3, 12) else "point"
        return "won" if roll == POINT else "lost" if roll == 7 else "point"
"""


@pytest.mark.parametrize(
    ("point", "line"), [("self.point", 11), ("self.notes[0]", 9), ("NOTES[0]", 9)]
)
def test_a_point_that_is_kept_outside_the_state_is_refused(point, line):
    with pytest.raises(InputError, match=rf"in the state.*\nmine.py, line {line}"):
        list(source.load(CRAPS.replace("POINT", point), "mine.py")().solve().figures())


def test_a_count_that_is_kept_in_a_list_is_refused():
    counts = "self.hits.append(roll); return 3 if self.hits.count('hit') == 3 else 0"
    code = GAME.replace(MOVE, counts).replace("return 0\n", "self.hits = []; return 0\n")
    with pytest.raises(InputError, match="when the game was played through"):
        list(source.load(code, "mine.py")().solve().figures())


@pytest.mark.parametrize(
    "more",
    [
        "@cached_property\n    def one(self): return 1",
        "memo = {}\n    @property\n    def one(self): return self.memo.setdefault(0, 1)",
        "def start(self): self.one = 1; return 0",
        "def cost(self): return 1\n    @property\n    def one(self): return self.cost()",
    ],
)
def test_a_value_that_never_changes_may_be_kept_in_self(more):
    code = f"from functools import cached_property\n{GAME}    {more}"
    game = source.load(code.replace("n + 1", "n + self.one"), "mine.py")
    assert game().solve().mean_rolls == 6 + 36 + 216


def test_a_game_whose_ending_leads_only_to_itself_is_told_what_to_return():
    code = GAME.replace("{} if n == self.goal else ", "").replace(MOVE, "return min(n + 1, 3)")
    with pytest.warns(MistakeWarning, match="over at 3, make rolls return {} for it"):
        assert source.load(code, "mine.py")().solve().outcomes == {}


def test_a_misspelt_method_is_warned_of():
    with pytest.warns(MistakeWarning, match=r"\bpayof\b.*\bpayoff\b"):
        load(GOAL, GOAL + "\n    def payof(self, end): return 1")


def test_a_game_without_parameters_says_how_to_make_one():
    with pytest.raises(InputError, match="give it a type in the class"):
        load(GOAL, "goal = 3").Rules.read({"goal": 5})


def test_rolling_dice_in_a_method_is_warned_of():
    game = load(MOVE, "import random; return random.choice([3, 3])")
    with pytest.warns(MistakeWarning, match="move drew random numbers"):
        assert game().solve().mean_rolls == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (GOAL, "goal = -1; max_states = 500", "more than 500 states.*cap it"),
        (ROLLS, 'dice.throws("5d6"); \n    max_states = 100', "2,000 rolls to try.*dice.hands"),
    ],
)
def test_a_game_that_is_too_big_is_refused_with_what_to_try(old, new, said):
    with pytest.raises(InputError, match=said):
        list(load(old, new)().solve().figures())


def test_an_answer_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("dicebook.exact.slow.BIT", 1e6)
    with pytest.raises(InputError, match=r"5 minutes.*smaller"):
        list(load(GOAL, "goal = 200")().solve().figures())


PARAMETERS = """goal: int = rule(3, label="Hits needed", low=1, high=9)
    dice: str = "d{1,2}"
    fair: bool = True
    pace: Literal["Slow", "{fast}"] = "Slow"
    sides: Literal[4, 6] = 6
    edge: Fraction = Fraction(1, 10)
    pegs: tuple[int, ...] = (1, -2)
    most: int | None = None
    names: ClassVar[dict] = {}
    presets = {"A long game": {"goal": 5}}
    def check(self):
        if self.goal == self.sides:
            raise ValueError("The goal must differ from the sides.")"""


@pytest.mark.parametrize("future", ["", "from __future__ import annotations\n"])
def test_each_kind_of_parameter_is_read_as_people_type_it_and_spelt_back(future):
    game = source.load(future + GAME.replace(GOAL, PARAMETERS), "mine.py")
    typed = {"Fair": "no", "pace": "{FAST}", "sides": "4", "edge": "0.25", "pegs": "1..3"}
    rules = game.Rules.read(typed | {"preset": "a-long-game", "most": "7", "dice": "$x"})
    made = game(**vars(rules))
    assert (made.goal, made.fair, made.pace, made.sides) == (5, False, "{fast}", 4)
    assert (made.edge, made.pegs, made.most) == (Fraction(1, 4), (1, 2, 3), 7)
    assert game.Rules.read(rules.changed()) == rules
    assert "-p dice '$x' -p fair false -p pace \"{fast}\"" in flags(rules.changed())
    *rules_in_words, parameters = made.how_to_play()
    assert rules_in_words == ["Roll on, and on.", "Then stop."]
    assert parameters.startswith(
        "Settings. Hits needed: 5 (changed from 3). Dice: $x (changed from d{1,2})"
    )


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"goal": 10}, "from 1 to 9"),
        ({"goal": 6}, "The goal must differ from the sides."),
        ({"fair": "maybe"}, "true or false"),
        ({"edge": "1/0"}, "a fraction or a decimal"),
        ({"sides": 5}, "Allowed: 4, 6"),
        ({"gaol": 4}, "Did you mean goal?"),
    ],
)
def test_a_bad_parameter_is_refused(values, said):
    with pytest.raises(InputError, match=re.escape(said)):
        load(GOAL, PARAMETERS)(**values)


def test_a_variant_keeps_its_parents_rules_and_limits_and_is_the_game_of_its_file():
    code = GAME.replace(GOAL, PARAMETERS) + "class Harder(ThreeInARow):\n    goal = 4\n"
    game = source.load(code, "mine.py")
    assert (game.Rules.TITLE, game().goal, game().how_to_play()[1]) == ("Harder", 4, "Then stop.")
    with pytest.raises(InputError, match="from 1 to 9"):
        game(goal=10)
    with pytest.raises(InputError, match="more than one game here: Harder and Easier"):
        source.load(code + "class Easier(ThreeInARow):\n    goal = 2\n", "mine.py")


def test_a_start_and_a_step_are_a_game_too():
    code = (
        "# Two heads\nSTART = 0\ndef step(n):\n    return [] if n == 2 else [(n + 1, 1), (0, 1)]\n"
    )
    game = source.load(code, "mine.py")
    assert (game.Rules.TITLE, game().solve().mean_rolls) == ("Two heads", 6)
    with pytest.raises(InputError, match=r"step\(0\) failed. TypeError.*\nmine.py, line 4"):
        source.load(code.replace("n + 1", "n + '1'"), "mine.py")().solve()
    with pytest.raises(InputError, match="A game needs a class"):
        source.load("x = 1", "mine.py")


def test_a_fraction_may_be_given_as_a_percentage():
    assert load(GOAL, PARAMETERS)(edge="12.5%").edge == Fraction(1, 8)
