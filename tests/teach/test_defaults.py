"""Any described game can be played, taught and checked, and its words stay text."""

import re
from fractions import Fraction
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from dicebook import dice
from dicebook.browser.panel import reply
from dicebook.errors import InputError
from dicebook.games.listed import readers
from dicebook.publish.handout_files import handouts
from dicebook.teach import by_hand
from dicebook.teach.handouts import Handouts
from dicebook.teach.questions import first_roll

KINDS = st.sampled_from(
    [(False, False, False), (False, False, True), (True, False, True), (True, True, True)]
)


@pytest.fixture(scope="session")
def any_game(tables, as_game):
    def draw(data):
        choices, opponent, paid = data.draw(KINDS)
        return readers(as_game(*data.draw(tables(choices, opponent)), paid))

    return draw


def ask(game, do, odds=True, **more):
    return reply(game, {"do": do, "values": {}, "odds": odds} | more)


@settings(max_examples=150)
@given(st.data(), st.booleans())
def test_any_game_is_played_by_its_buttons(any_game, data, odds):
    game, actions = any_game(data), []
    assert "db-headline" in ask(game, "solve")["html"]
    for _ in range(12):
        view = ask(game, "play", odds, seed=1, actions=actions)
        assert odds or not (
            view["advice"] or view["aside"] or re.search(r"%|mean", view["message"])
        )
        if not view["actions"]:
            assert re.search(
                "ends in “[abc]”|final (score|cost|number of rolls) is|never ends", view["message"]
            )
            break
        actions.append([data.draw(st.sampled_from(["auto", *view["actions"]])), []])


@settings(max_examples=30)
@given(st.data())
def test_any_games_thousand_add_up(any_game, data):
    last = BeautifulSoup(ask(any_game(data), "many", seed=1)["frames"][-1], "html.parser")
    rows = [[float(cell.text[:-1]) for cell in row("td")[1:]] for row in last("tr")[1:]]
    shares, chances = zip(*rows, strict=True)
    assert sum(shares) == pytest.approx(100) and shares == pytest.approx(chances, abs=7)


@settings(max_examples=200)
@given(st.data())
def test_any_games_sums_come_to_its_answers_and_its_questions_make_sense(
    any_game, makes_sense, data
):
    game = any_game(data)
    solution = game.solve(game.rules())
    for working in by_hand.easiest(solution):
        (sums,) = re.findall(r": ([^:]+) = ", working.sums)
        python = re.sub(r"\d+", r"Fraction(\g<0>)", sums).replace("×", "*").replace("÷", "/")
        assert eval(python, {"Fraction": Fraction}) == solution.worth(working.state)
    makes_sense(Handouts(game, solution, "a4", "https://example.org/"))


def test_a_working_that_rests_on_long_fractions_says_that_it_is_rounded(as_game):
    table = {n: {1: (10**40 + n, 1 - n), 2: (10**40, "a0"), 3: (10**40, "b0")} for n in (0, 1)}
    table[1][3] = (1, "b0")
    (working,) = by_hand.easiest(as_game(0, table, paid=False)().solve())
    assert re.search(r"is about 0\.\d{4} from “square", working.known)
    assert re.search(r"× 0\.\d{4}\b.* ≈ \d\d\.\d\d%", working.sums)


def test_a_hint_and_the_cost_of_a_worse_choice_are_the_solvers(games):
    game = readers(games["StickOrTwist"])
    roll, hint, stick = ["roll", []], ["hint", []], ["option-0", []]
    view = ask(game, "play", seed=1, actions=[roll, hint])
    assert view["message"] == "Rolled 1. What do you choose?"
    assert view["advice"] == "Best play twists now."
    solution = game.solve(game.rules())
    loss = float(solution.worth(("rolling", 1)) - 1)
    assert f"cost {loss:.2f}." in ask(game, "play", seed=1, actions=[roll, stick])["advice"]


def printed(game):
    pdfs, notes = handouts(game, game.solve(game.rules()), "a4")
    pages = {name: PdfReader(BytesIO(pdf)).pages for name, pdf in pdfs.items()}
    texts = {name: " ".join(page.extract_text() for page in each) for name, each in pages.items()}
    return {name: " ".join(text.split()) for name, text in texts.items()}, notes


def test_craps_gets_its_sheets_and_only_the_teachers_have_the_answer(games):
    sheets, (note,) = printed(readers(games["Craps"]))
    telling = [name for name, text in sheets.items() if "244/495" in text]
    assert telling == ["answer-key.pdf", "lesson-plan.pdf"]
    assert "A 7 or 11 wins at once" in sheets["worksheet.pdf"] and "no draw method" in note


def test_a_game_that_draws_and_chooses_gets_a_board_and_a_card(games):
    sheets, notes = printed(readers(games["StickOrTwist"]))
    assert "Total: 0" in sheets["board.pdf"] and not notes
    assert "total 0 twist on 1, 2, 3, 4 or 5; stick on 6" in sheets["strategy-card.pdf"]


def test_a_readers_words_stay_text(games):
    text = "<b>[a](b.html)</b> #x *y* $z$"

    class Marked(games["Craps"]):
        __doc__ = text

        def describe(self, state):
            return f"{state} {text}"

        def questions(self):
            return [(f"Why {text}?", "Because.")]

        def draw(self, state):
            return '<svg width="40" height="10"><script>alert(1)</script></svg>'

    game = readers(Marked)
    sheets, _ = printed(game)
    assert all(text in sheet for sheet in sheets.values())
    assert f"“won {text}”" in sheets["lesson-plan.pdf"]
    assert f"Why {text}?" in sheets["worksheet.pdf"]
    answer, view = ask(game, "solve"), ask(game, "play", seed=1, actions=[])
    html = answer["html"] + answer["steps"] + view["board"] + view["aside"]
    assert "<b>[" not in html and "<script" not in html and "&lt;b&gt;[a]" in html


@pytest.mark.parametrize(("drawn", "said"), [("<svg>", "not valid SVG"), ("<svg/>", "its size")])
def test_a_board_that_cannot_be_shown_is_a_mistake(games, drawn, said):
    class Drawn(games["Craps"]):
        def draw(self, state):
            return drawn

    with pytest.raises(InputError, match=rf"draw\('first roll'\) gave .*{said}"):
        ask(readers(Drawn), "solve")


def test_a_question_about_a_hand_says_that_its_order_does_not_matter(games):
    class Hands(games["Craps"]):
        def rolls(self, state):
            return dice.hands("3d6") if state else {}

        def move(self, state, roll):
            return None

    (question,) = first_roll(Hands().solve())
    assert "is (1, 2, 3), in any order?" in question.ask and "1/36" in question.working
