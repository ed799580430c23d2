"""Whatever rules solve can be played to the end, drawn, and taught."""

import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from dicebook.errors import InputError
from dicebook.games.listed import GAMES
from dicebook.teach.handouts import Handouts
from dicebook.teach.lesson import lesson as plan
from dicebook.teach.links import lesson_links
from dicebook.teach.sheet import sheet as worksheet


def one_of(*values):
    return st.sampled_from(values)


VALUES = {
    "fox-and-numbat": {
        "fox": one_of(0, 3, 8),
        "numbat": st.integers(8, 11),
        "home": st.integers(12, 16),
        "die": one_of("d6", "d8", "d20", "0,2,5,6", "5,6", "2,2,4,5,6"),
        "fox_faces": one_of("5,6", "6", ""),
        "landing": one_of("overshoot", "exact", "bounce"),
        "catch": one_of("reach", "pass"),
    },
    "horsies": {
        "dice": one_of("2d6", "1d4", "2d3", "d2+d4", "3d2"),
        "combine": one_of("sum", "sum", "sum", "difference", "max", "product"),
        "lanes": one_of(1, 2, 3, "1,2,3,2,1", "2,1,4,3"),
        "scratches": one_of(0, 0, 1, 2),
        "scratched": one_of("", "", "", "2", "4,3"),
        "scratch_by": one_of("dice", "cards"),
        "players": one_of(2, 3),
        "cards": one_of(1, 2, "all"),
        "betting": one_of("horsies", "shop"),
        "unclaimed": one_of("refund", "stays"),
    },
    "shut-the-box": {
        "tiles": one_of(1, 3, 4, 5, "2,3,7", "1,5,13"),
        "dice": one_of("2d6", "1d6", "2d3", "2d8"),
        "win_total": one_of(0, 0, 3),
        "one_die": one_of("never", "low-total", "high-shut", "low-total-optional"),
        "max_tiles": one_of("", "", 1, 2),
        "goal": one_of("win", "sum", "count", "digits"),
        "rows": one_of(1, 1, 2),
        "shut": one_of("total", "total", "one-tile"),
        "unlucky": one_of("", "", 4),
    },
}
any_rules = st.one_of(
    st.tuples(st.just(game), st.fixed_dictionaries(values)) for game, values in VALUES.items()
)


def solved(game, values):
    try:
        return GAMES[game].solve(GAMES[game].rules.read(values))
    except InputError:
        reject()


def taught(game, **values):
    """The text of the questions with their answers, and of the lesson."""
    solution = solved(game, values)
    sheet = worksheet(solution)
    questions = " ".join(f"{q.ask} {q.answer}" for q in sheet.predict + sheet.explain)
    return questions, re.sub(
        r"\]\(.*?\)",
        "",
        str(plan(solution, sheet, lesson_links(GAMES[game], solution.rules))),
    )


@settings(max_examples=150)
@given(any_rules, st.integers(0, 999), st.booleans())
@example(("fox-and-numbat", {"landing": "bounce", "die": "d20"}), 0, True)
@example(("horsies", {"scratched": "2..6,8..12", "lanes": 150}), 2, True)
def test_any_rules_that_solve_can_be_played_to_the_end_and_drawn(ask, case, seed, odds):
    (game, values), actions = case, []
    solved(game, values)
    while True:
        view = ask(game, "play", values, odds, seed=seed, actions=actions)
        ElementTree.fromstring(view["board"].replace(" disabled", ""))
        assert odds or not (
            view["advice"] or re.search(r"%|Better", view["message"] + view["aside"])
        )
        if not view["actions"]:
            break
        actions.append(["auto", []])
    assert re.search(r"wins?\b|lost|ends", view["message"])


@settings(max_examples=25)
@given(any_rules)
def test_a_thousand_games_show_every_outcome(ask, case):
    game, values = case
    solution = solved(game, values)
    reply = ask(game, "many", values, seed=1)
    rows = BeautifulSoup(reply["frames"][-1], "html.parser").select("tr")[1:]
    shares = [float(row.select("td")[1].text.rstrip("%")) / 100 for row in rows]
    assert sum(shares) == pytest.approx(1) and reply["games"][-1] == 1000
    assert shares[: len(solution.chances())] == pytest.approx(
        list(solution.chances().values()), abs=0.07
    )


@settings(max_examples=200)
@given(any_rules)
def test_a_keys_sums_come_to_its_answers_and_a_lesson_names_each_question(case):
    game, values = case
    solution = solved(game, values)
    sheet = worksheet(solution)
    for question in sheet.predict + sheet.explain:
        answer = re.sub(r" \(roll .*?\)", "", question.answer)
        found = re.findall(
            r"(?<=: )([\d/()+×÷ ]+) = ([\d,]+(?:\.\d+)?%?)(?: \((\d+/\d+)\))?", answer
        )
        assert len(found) == answer.count(" = ")
        for sums, rounded, exact in found:
            assert worked(sums) == stated(rounded, exact), question
    lesson = plan(solution, sheet, lesson_links(GAMES[game], solution.rules))
    named = re.findall(r"questions? (\d)(?: and (\d))?", " ".join(s.text for s in lesson.steps))
    asked = len(sheet.predict + sheet.explain)
    assert sorted(int(n) for pair in named for n in pair if n) == list(range(1, asked + 1))
    made = Handouts(GAMES[game], solution, "a4", "")
    assert all(made.page(kind)["footer"] for kind in made.kinds)


def worked(sums):
    python = re.sub(r"\d+", r"Fraction(\g<0>)", sums).replace("×", "*").replace("÷", "/")
    return eval(python, {"Fraction": Fraction})


def stated(rounded, exact):
    if exact:
        return Fraction(exact)
    number = float(rounded.rstrip("%").replace(",", ""))
    return pytest.approx(number / 100 if "%" in rounded else number, abs=0.005)


def test_exact_landing_is_worked_without_its_own_answer():
    key, _ = taught("fox-and-numbat", landing="exact")
    assert "only 3 ways" in key and "(1 × 1 + 2 × 0) ÷ 3 = 33.33% (1/3)" in key


def test_a_key_asks_only_about_horses_that_run():
    key, lesson = taught("horsies", scratched="2,7")
    assert not re.search(r"(?i)horses? (2|7)\b|and 7\b", key)
    assert "5 ÷ 29" in key and "two tallies" not in lesson


@pytest.mark.parametrize("values", [{"max_tiles": 1}, {"max_tiles": 1, "dice": "1d6", "tiles": 6}])
def test_one_tile_a_move_has_no_sums_of_tiles_and_no_strategy(values):
    key, lesson = taught("shut-the-box", **values)
    assert not re.search(r"\d\+\d|strategy\b", key)
    assert not re.search(r"voting|its strategy|strategy cards|best move", lesson)


@pytest.mark.parametrize("preset", ["classroom", "differences"])
def test_equal_lanes_with_no_scratches_have_their_own_questions_and_lesson(preset):
    key, lesson = taught("horsies", preset=preset)
    assert "share of the moves" in key and "Running alone" not in key
    assert not re.search(
        r"two tallies|noting the scratches|conditional|chips|different lengths", lesson
    )


def test_a_worksheet_does_not_name_the_favourite():
    sheet = worksheet(solved("horsies", {"preset": "differences"}))
    assert not any("horse 1" in question.ask for question in sheet.predict + sheet.explain)
