"""Games, rules and results, as a notebook displays them and as pandas takes them."""

from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from dicebook import Chain, Game, show
from dicebook.games.horsies import Horsies
from dicebook.games.listed import GAMES
from dicebook.games.pig import Pig

PRESETS = [(game, preset) for game in GAMES for preset in GAMES[game].rules.named_presets]


class Toss(Game):
    name: str = "coin"
    heads: Fraction = Fraction(1, 2)

    def start(self):
        return 0

    def rolls(self, state):
        return {} if state else {self.name: self.heads, "tails": 1 - self.heads}

    def move(self, state, roll):
        return roll


def rows(thing):
    table = BeautifulSoup(thing._repr_html_(), "html.parser")
    return [[cell.text for cell in row.select("td")] for row in table.select("tr")]


@pytest.mark.parametrize(("name", "preset"), PRESETS)
def test_a_game_prints_as_the_code_that_makes_it(name, preset):
    kind = GAMES[name].kind
    game = kind.played_by(kind.Rules.read({"preset": preset}))
    assert eval(repr(game), {kind.__name__: kind}).rules == game.rules


def test_rules_and_results_display_as_tables_in_which_words_stay_text():
    game = Toss(name='<b>"$x$"</b>', heads="1/3")
    assert eval(repr(game)).rules == game.rules
    assert rows(game) == rows(game.rules) and rows(game)[1][:3] == ["heads", '"1/3"', "changed"]
    assert ['outcomes_<b>"$x$"</b>', "33.33%", '<b>"$x$"</b>'] in rows(game.solve())
    assert repr(Pig(target=30).solve()).startswith("<Pig(target=30) solved")
    assert [row[0] for row in rows(Pig(rounds=5))] == ["dice", "rounds", "hold_at", "bust"]
    assert ["scratches", "2"] in [row[:2] for row in rows(Horsies(scratched=[7, 4]))]


@pytest.mark.parametrize("name", GAMES)
def test_a_solutions_frame_has_each_result_as_a_float_and_as_it_was_found(name):
    solution = GAMES[name].kind().solve()
    frame, found = show.frame(solution), {f.column: f.value for f in solution.figures()}
    assert frame["exact"].to_dict() == found and frame["value"].dtype == float
    assert frame["value"].to_dict() == {column: float(value) for column, value in found.items()}


def test_a_chains_frame_keeps_states_that_are_tuples_whole():
    chain = Chain((0, 0), lambda at: [((0, 1), 1), ((1, 0), 3)] if at == (0, 0) else [])
    frame = show.frame(chain)
    assert list(frame.index) == list(frame.columns) == list(chain.states)
    assert frame.to_numpy().tolist() == [[0, 0.25, 0.75], [0, 1, 0], [0, 0, 1]]


def test_a_frame_of_anything_else_is_refused():
    with pytest.raises(ValueError, match=r"a solution or a chain, and not Pig\(\)"):
        show.frame(Pig())


def test_a_variation_may_need_another_solver():
    assert Pig(target=10).solve().varied(rounds=1).mean_score == Pig(rounds=1).solve().mean_score
