"""Names and counts as people type them."""

import pytest

from dicebook.classroom.counts import MAX_GAMES, outcome_named, typed_counts
from dicebook.errors import InputError
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.games.outcomes import Outcomes, Vocabulary

CHASE = fox_and_numbat.solve(fox_and_numbat.Rules()).known_outcomes()
BOX = shut_the_box.solve(shut_the_box.Rules()).known_outcomes()
HORSES = horsies.solve(horsies.Rules()).known_outcomes()


@pytest.mark.parametrize(
    ("outcomes", "outcome", "texts"),
    [
        (CHASE, "numbat", ["NUMBAT ", "Numbat wins", "numbat_wins", "The numbat won!"]),
        (CHASE, None, ["wombat", "Fox lost", "not fox", "Fox %", "fox?", "Fox and Numbat", ""]),
        (BOX, "won", ["win", "Wins", "W", "Games won", "No. of wins"]),
        (BOX, "lost", ["loss", "lose", "Losses"]),
        (BOX, None, ["no win", "Who won?", "Winner"]),
        (HORSES, "7", ["7", "7.0", "Horse 7", "horse #7", "07"]),
        (HORSES, None, ["1", "13", "7.5", "-7", "Group 7"]),
    ],
)
def test_names(outcomes, outcome, texts):
    assert [outcome_named(text, outcomes) for text in texts] == [outcome] * len(texts)


@pytest.mark.parametrize("value", [60, 60.0, "60.0", " 60 ", "6e1"])
def test_every_outcome_gets_a_whole_count(value):
    assert list(typed_counts([("Fox", value)], CHASE).items()) == [("numbat", 0), ("fox", 60)]


@pytest.mark.parametrize(
    "value", [-1, 0, 1.5, "many", "", None, True, float("nan"), "inf", "1e999", MAX_GAMES + 1]
)
def test_a_bad_count_blames_its_outcome(value):
    with pytest.raises(InputError) as caught:
        typed_counts([("numbat", value)], CHASE)
    assert caught.value.field == "numbat"


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([("numbta", 1)], "Did you mean numbat"),
        ([("fox", 1), ("Fox wins", 2)], "two counts for fox"),
        ([], "0 games"),
        ([("fox", MAX_GAMES), ("numbat", 1)], "10,000,001 games"),
    ],
)
def test_refusals(pairs, message):
    with pytest.raises(InputError, match=message):
        typed_counts(pairs, CHASE)


def test_a_horse_below_0_is_not_taken_for_the_one_above():
    horses = Outcomes(("-3", "0", "3"), Vocabulary("horse"))
    typed = ("−3", "-3.0", "Horse -3", "horse-3", "Horse 3", "-4")
    assert [outcome_named(text, horses) for text in typed] == [*["-3"] * 4, "3", None]
