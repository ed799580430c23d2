"""The sentences of the pages beside the chapters, under rules that change what is true."""

import re
from fractions import Fraction

import pytest

from dicebook import show
from dicebook.chapters import own_games, pig, pig_holds, shop_sets
from dicebook.chapters.horsies import classroom
from dicebook.chapters.pages import Board, ClassroomRace, ShopSets
from dicebook.errors import InputError
from dicebook.games import horsies
from dicebook.games.pig import Pig
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.snakes_and_ladders import SnakesAndLadders
from dicebook.show import samples
from dicebook.statistics import binomial


@pytest.mark.parametrize(
    ("track", "length"), [(1, "just one roll"), (2, "about 5 rolls on average")]
)
def test_a_rounded_length_says_so(track, length):
    assert classroom.length_of(horsies.solve(ClassroomRace(track=track).totals)) == length


@pytest.mark.parametrize(("track", "right"), [(1, "Yes"), (2, "No, more often")])
def test_one_guess_at_horse_7_is_right_and_the_track_decides_which(track, right):
    replies = classroom.replies(horsies.solve(ClassroomRace(track=track).totals).win[7])
    assert [guess for guess, reply in replies.items() if reply.startswith("Right")] == [right]


@pytest.mark.parametrize(
    ("values", "facts"),
    [
        ({}, ["Hardly", "fees"]),
        ({"lanes": 1}, ["Yes", "seat 1", "most", "0.99", "seat 3", "least"]),
        ({"lanes": 1, "players": 5}, ["another seat", "seat 5", "most"]),
        ({"lanes": 1, "players": 3}, ["No", "helps", "seat 2", "most"]),
    ],
)
def test_rolling_first_is_judged_by_the_fees_and_not_the_deal(values, facts, mentions):
    sets = ShopSets(**values)
    assert mentions(shop_sets.rolling_first(horsies.solve(sets.race(sets.players))), *facts)


@pytest.mark.parametrize("lane_per_way", [1, 2, 3])
def test_lanes_in_proportion_favour_the_short_ones_on_a_shop_set(lane_per_way):
    lanes = tuple(lane_per_way * ways for ways in horsies.Rules().ways.values())
    win = horsies.solve(ShopSets(lanes=lanes).race(4)).win
    assert all(win[horse] > win[horse + 1] for horse in range(2, 7))


@pytest.mark.parametrize("games", [1, 2, 10, 50, 300])
@pytest.mark.parametrize("chance", [Fraction(0), Fraction(1, 276), Fraction(1, 14), Fraction(1, 2)])
def test_the_band_holds_95_per_cent_of_small_classes(games, chance):
    low, high = samples.usual_shares(games, chance)
    law = binomial(games, chance)
    assert sum(p for wins, p in law.items() if low <= wins / games <= high) >= 0.95


def test_a_certain_share_is_not_put_down_to_luck(mentions, has_numbers):
    assert has_numbers(samples.about_the_band(Fraction(1)), "100%")
    assert mentions(samples.about_the_band(Fraction(1, 2)), "95%", "luck", "outside")


def test_a_range_of_one_count_is_not_from_it_to_itself(shown):
    show.simulation(ShutTheBox(tiles=[9, 10, 11, 12]).solve(), games=100, brief=True)
    assert "give a count of 0." in shown.prose[-1]


@pytest.mark.parametrize("die", [[3], [2, 3]])
def test_a_board_is_refused_unless_every_game_ends(die):
    with pytest.raises(InputError, match="cannot be finished"):
        Board(squares=10, jumps="none", die=die)


def test_a_boards_description_counts_its_jumps(shown):
    own_games.snakes_board(SnakesAndLadders(squares=10, jumps="2:7").track)
    assert re.findall(r"\d+ [a-z]+", shown.alts["board"]) == ["10 squares", "1 ladder", "0 snakes"]


def test_pig_to_a_near_target_has_no_holding_and_no_chart(shown, mentions):
    best = Pig(target=20).solve()
    assert not any(map(any, pig_holds.hold_map(best)))
    assert (shown.prose, shown.charts) == ([], {})
    assert mentions(pig.cost_of_twenty(float(best.win[0] - best.habit), 20), "as good")
    assert mentions(pig.cost_of_twenty(0.01, 21), "1.00 percentage points", "less")


def test_pig_to_39_holds_only_in_a_window_of_the_first_turn(shown, has_numbers):
    best = Pig(target=39).solve()
    assert [total for total in range(2, 39) if best.holds(0, 0, total)] == [*range(18, 25)]
    pig_holds.hold_map(best)
    assert has_numbers(shown.alts["when-to-hold"], 18)
