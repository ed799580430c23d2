"""The public parts of a chapter, given any described game."""

import re
from fractions import Fraction
from unittest.mock import Mock

import matplotlib
import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dicebook import Choice, show
from dicebook.errors import InputError
from dicebook.metadata import FOR_STUDENTS
from dicebook.publish.sources import ROOT

SECTIONS = (show.outcomes_chart, show.how_long, show.by_hand, show.best_moves, show.markov_chain)


def chapter(shown, game, sections=SECTIONS):
    vars(shown).update(vars(type(shown)()))
    solution = game.solve()
    show.rules(solution, title=True)
    show.answer(solution)
    for section in sections:
        section(solution, heading=section.__name__)
    show.simulation(solution, 200, heading="simulation")
    return " ".join(shown.prose)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.booleans())
def test_any_game_gets_a_chapter_whose_tables_add_up(shown, tables, as_game, data, choices):
    game = as_game(*data.draw(tables(choices, choices)), choices or data.draw(st.booleans()))()
    text = chapter(shown, game)
    assert not re.search(r"None|\binf\b|\bnan\b|Fraction|\b(\w{3,}) \1\b", text)
    if "outcomes" in shown.tables:
        assert sum(Fraction(row["Exactly"]) for row in shown.rows("outcomes")) == 1
    if "first-roll" in shown.tables:
        *parts, total = (float(row["Multiplied"].rstrip("%")) for row in shown.rows("first-roll"))
        assert sum(parts) == pytest.approx(total, abs=0.03)


def test_craps_gets_its_published_answer_and_a_point_worked_by_hand(shown, games):
    text = chapter(shown, games["Craps"]())
    assert re.search(r"winning\D*49\.29% \(244/495\)", text)
    assert "3.38 (557/165)" in text and re.search(r"median\D*2\b", text)
    assert "position 10" in text and "(6 × 0 + 3 × 1) ÷ 9 = 33.33% (1/3)" in text
    assert "best_moves" not in text and re.search(r"\b200 games\D*seed 1999", text)
    assert len(shown.tables["matrix"]) == 1 + 9


def test_rolls_that_offer_the_same_choice_share_a_row(shown, as_game):
    gamble = Choice({"safe": "a1", "bold": 1})
    table = {0: {1: (1, gamble), 2: (1, "c0"), 3: (1, gamble)}, 1: {1: (1, "b3"), 2: (1, "c0")}}
    chapter(shown, as_game(0, table)(), [show.best_moves])
    (row,) = shown.tables["best-moves"][1:]
    assert row == ["square 0", "1 or 3", "bold", "1.50", "safe: 0.50", "0.67"]


def test_a_game_that_never_ends_gets_its_long_run(shown, as_game):
    table = {0: {1: (3, 0), 2: (1, 1)}, 1: {1: (1, 0), 2: (1, 1)}}
    text = chapter(shown, as_game(0, table, paid=False)(), [show.outcomes_chart, show.how_long])
    assert [row["Exactly"] for row in shown.rows("outcomes")] == ["2/3", "1/3"]
    assert "never ends" in text and "how_long" not in text and "20 rolls" in text


def test_a_game_that_may_get_stuck_says_how_often(shown, as_game):
    table = {0: {1: (3, "a0"), 2: (1, 1)}, 1: {1: (1, 1)}}
    text = chapter(shown, as_game(0, table, paid=False)(), [show.outcomes_chart])
    assert re.search(r"stuck\D*25\.00% \(1/4\)", text) and "at “square 1”" in text


def test_a_games_words_stay_text(shown, games):
    words = r"<b>$\x$ *y*"

    class Marked(games["Craps"]):
        __doc__ = words

        def describe(self, state):
            return f"{words} {state}"

    assert f"“{words} won”" in chapter(shown, Marked())
    assert "<b>" not in shown.markup + "".join(shown.html.values())
    task = BeautifulSoup(MarkdownIt().render(shown.notes[FOR_STUDENTS]), "html.parser")
    assert words in task.strong.get_text() and not re.search(r"\d%", task.get_text())


def test_a_reader_changes_a_copy_of_a_chart(shown):
    with show.chart("hill", "A hill", "It is flat") as ax:
        ax.bar([1, 2], [3, 4])
    for label in ("Mine", ""):
        with show.redraw("hill") as ax:
            assert (ax.get_xlabel(), shown.bars("hill")) == ("", {1: 3, 2: 4})
            ax.set(xlabel=label)
        assert shown.axes("hill-redrawn").get_xlabel() == label
        assert shown.bars("hill-redrawn") == {1: 3, 2: 4}


def test_only_a_chart_of_this_run_can_be_redrawn(shown):
    with show.chart("hill", "A hill", "It is flat"):
        pass
    with pytest.raises(InputError, match=r"Did you mean hill\?"), show.redraw("hil"):
        pass
    with matplotlib.rc_context():
        show.load_ipython_extension(Mock())
    with pytest.raises(InputError, match="Allowed: none"), show.redraw("hill"):
        pass


def test_the_manual_gives_every_public_part():
    manual = (ROOT / "book/api.md").read_text("utf-8")
    assert [name for name in show.__all__ if f":: dicebook.show.{name}" not in manual] == []
