"""Whatever rules solve can be played to the end, drawn, and taught."""

import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from dicebook.errors import InputError
from dicebook.games.listed import GAMES
from dicebook.teach.handouts import Handouts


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


@pytest.fixture
def taught(says):
    """The text of the key, and of the lesson plan."""

    def texts(game, **values):
        made = Handouts(GAMES[game], solved(game, values), "a4", "")
        return says(made.document("answer-key")), says(made.document("lesson-plan"))

    return texts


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


@settings(max_examples=120)
@given(any_rules)
def test_any_rules_questions_make_sense(makes_sense, case):
    makes_sense(Handouts(GAMES[case[0]], solved(*case), "a4", ""))


@pytest.mark.parametrize(("game", "sums"), [*zip(VALUES, (2, 4, 2), strict=True)])
def test_a_keys_sums_are_found_and_checked(makes_sense, game, sums):
    assert makes_sense(Handouts(GAMES[game], solved(game, {}), "a4", "")) == sums


def test_exact_landing_is_worked_without_its_own_answer(taught):
    key, _ = taught("fox-and-numbat", landing="exact")
    assert "only 3 ways" in key and "(1 × 1 + 2 × 0) ÷ 3 = 33.33% (1/3)" in key


def test_a_key_asks_only_about_horses_that_run(taught):
    key, lesson = taught("horsies", scratched="2,7")
    assert not re.search(r"(?i)horses? (2|7)\b|and 7\b", key.partition("Explain")[2])
    assert "1 out of 29" in key and "two tallies" not in lesson


@pytest.mark.parametrize("values", [{"max_tiles": 1}, {"max_tiles": 1, "dice": "1d6", "tiles": 6}])
def test_one_tile_a_move_has_no_sums_of_tiles_and_no_strategy(taught, values):
    key, lesson = taught("shut-the-box", **values)
    assert not re.search(r"\d\+\d|strategy\b", key)
    assert not re.search(r"voting|its strategy|strategy cards|best move", lesson)


@pytest.mark.parametrize("preset", ["classroom", "differences"])
def test_equal_lanes_with_no_scratches_have_their_own_questions_and_lesson(taught, preset):
    key, lesson = taught("horsies", preset=preset)
    assert "share of the moves" in key and "Running alone" not in key
    assert not re.search(
        r"two tallies|noting the scratches|conditional|chips|different lengths", lesson
    )


def test_a_worksheet_does_not_name_the_favourite(says):
    made = Handouts(GAMES["horsies"], solved("horsies", {"preset": "differences"}), "a4", "")
    assert "orse 1" not in says(made.document("worksheet", "support"))
