"""How a notebook's variables become its game, in a real kernel that is run again and again."""

import subprocess
import sys

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from dicebook.games.listed import GAMES
from dicebook.publish.parameters_cell import OPENING, parameters_cell

PIG = parameters_cell((GAMES["pig"].rules, GAMES["pig"].settings))
MAKE = "from dicebook.games.pig import Pig\ngame = show.with_parameters(Pig)"
AFRESH = """get_ipython().reset()
__name__ = "__main__"
import dicebook.show
dicebook.show.variables.kernel.__init__()"""

TAKE = (
    "%reload_ext dicebook.show",
    "%%book In\nfrom dicebook import show\ngiven = show.parameters()",
)
SOLVE = "%%book Solve\nsolution, settings = show.solved(given)"
MINE = """from dicebook import Game, dice
LIMIT = 99
class Sixes(Game):
    tries: int = 3
    max: int = 6
    dice: str = "d6"
    presets = {"Long": {"tries": 5}}
    def start(self): return max(self.tries, 1)
    def rolls(self, left): return {} if left in ("won", "lost") else dice.totals(self.dice)
    def move(self, left, roll): return "won" if roll == self.max else left - 1 or "lost"
"""


@pytest.fixture(scope="module")
def client():
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel()
    client = manager.client()
    client.start_channels()
    client.wait_for_ready(120)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(client):
    """Run some cells. It gives all that they show, or else the first error as it is shown."""

    def cells(*sources):
        shown = []

        def keep(message):
            content = message["content"]
            shown.append(content.get("text") or content.get("data", {}).get("text/plain", ""))

        for source in sources:
            reply = client.execute_interactive(source, output_hook=keep, stop_on_error=False)
            if reply["content"]["status"] == "error":
                return "\n".join(reply["content"]["traceback"])
        return "".join(shown).strip()

    assert cells(AFRESH) == ""
    return cells


def edited(**values):
    return PIG + "".join(f"\n{name} = {value!r}" for name, value in values.items())


def test_the_cell_may_hold_other_code_and_papermills_may_follow_it(run):
    assert run(f"{edited(target=30)}\nprint(target)", MAKE, "game") == "30\nPig(target=30)"
    assert run(PIG, "# Parameters\ntarget = '25'", MAKE, "game, target") == "(Pig(target=25), 25)"
    assert run(f"{PIG}\n_half = 8\ntarget = 2 * _half", MAKE, "game") == "Pig(target=16)"


@pytest.mark.parametrize(
    ("name", "said"),
    [("tagret", "Did you mean target?"), ("TARGET", "as target."), ("zz", "Allowed: dice,")],
)
def test_a_misspelt_name_is_a_short_error_until_it_is_mended(run, name, said):
    for _ in range(2):
        error = run(edited(**{name: 30}), MAKE)
        assert said in error and "\n" not in error
    assert said in run(MAKE)
    assert run(edited(target=30), MAKE, "game") == "Pig(target=30)"


def test_a_readers_variables_are_neither_parameters_nor_lost(run):
    assert run("early = 1", PIG, MAKE, "targets, TARGET = [10, 20], 40") == ""
    assert run(edited(target=9), MAKE, "game, early, targets") == "(Pig(target=9), 1, [10, 20])"
    assert run("target = 12", MAKE, "game") == "Pig(target=12)"
    assert "as target." in run(edited(TARGET=30), MAKE)


def test_a_preset_replaces_the_values_that_were_left_alone_and_says_so(run):
    said = run(PIG.replace('"standard"', '"skunk"'), MAKE, "dice, rounds")
    assert said == "The preset sets dice to 2d6 and rounds to 5.('2d6', 5)"
    assert run(edited(preset="skunk", rounds=3), MAKE, "game").endswith('(dice="2d6", rounds=3)')
    assert run(edited(preset="skunk", rounds="0"), MAKE, "game").endswith('Pig(dice="2d6")')
    injected = "preset = 'skunk'\nrounds = 0\ndice = 'd6'"
    assert run(PIG, injected, MAKE, "game") == "Pig()"
    assert run(PIG, "preset = 'skunk'", MAKE, "game").endswith('(dice="2d6", rounds=5)')
    assert run(PIG, MAKE, "game, type(target) is int") == "(Pig(), True)"
    assert "Did you mean skunk?" in run(edited(preset="skunc"), MAKE)


def test_a_book_cell_reads_the_notebooks_variables_and_keeps_its_own(run):
    book = "%%book A\nmine = sum([n, 1])\ndef twice(): return 2 * n"
    assert run(TAKE[0], "n, sum = 4, 0", book, "n = 5", "%%book B\nprint(mine, twice())") == "5 10"
    assert "NameError" in run("mine")


def test_a_readers_game_follows_each_run_and_its_own_names_are_safe(run):
    def all_cells(lines, code=MINE):
        return run(f"{OPENING}\n{lines}", *TAKE, code, SOLVE, "game, tries, dice.__name__")

    assert all_cells("dice = 'd4'\nmax = 2") == """(Sixes(max=2, dice="d4"), 3, 'dicebook.dice')"""
    assert all_cells("") == "(Sixes(), 3, 'dicebook.dice')"
    assert "(Sixes(tries=5), 5" in all_cells("preset = 'long'")
    assert all_cells("tries = 2", MINE.replace("Sixes", "Twos")).startswith("(Twos(tries=2), 2")
    assert "Did you mean tries?" in all_cells("trise = 2")


def test_a_notebook_that_does_not_say_where_its_parameters_begin_still_reads_them(run):
    assert "Did you mean tries?" in run("trise = 2", *TAKE, MINE, SOLVE)
    assert run("games = 10000", *TAKE, MINE, SOLVE, "n = 1", "game") == "Sixes()"
    for _ in range(2):
        said = run("tries = 4\ndice = 'd8'", *TAKE, MINE, SOLVE, "game")
        assert said == 'Sixes(tries=4, dice="d8")'
    assert run("games = 10000", *TAKE, MINE, SOLVE, "game") == "Sixes()"


def test_a_step_takes_its_title_and_rules_from_its_cell(run):
    code = (
        '# Toss\n"""Toss a coin."""\nSTART = 0\ndef step(n): return [] if n else [(1, 1), (2, 1)]'
    )
    said = run(OPENING, *TAKE, code, SOLVE, "print(game.rules.TITLE, game.how_to_play())")
    assert said.endswith("Toss ['Toss a coin.']")


@pytest.mark.parametrize(
    ("before", "game"),
    [(edited(target=30), "Pig(target=30)"), ("from dicebook import show\nn = 5", "Pig()")],
)
def test_the_same_cells_run_as_a_script(before, game):
    script = f"{before}\n{MAKE}\nprint(game)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == game
