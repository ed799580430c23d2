"""All seven games are one kind of thing, and are used in one way."""

from dataclasses import FrozenInstanceError, asdict, replace
from fractions import Fraction
from typing import ClassVar, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook import Game, rule, show
from dicebook.games import fox_and_numbat, horsies, shut_the_box
from dicebook.games.horsies import Horsies
from dicebook.games.listed import GAMES
from dicebook.games.shut_the_box import ShutTheBox
from dicebook.games.solution import Solution

QUICK = {"pig": {"target": 20}}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_made_solved_and_shown_as_any_other(name, shown):
    game = GAMES[name].kind(**QUICK.get(name, {}))
    solution = game.solve()
    assert isinstance(game, Game) and solution.game is game and len(game.presets) > 1
    assert sum(solution.outcomes.values()) == 1 and solution.mean_rolls > 0
    for part in (show.rules, show.answer, show.outcomes_chart, show.how_long, show.by_hand):
        part(solution)
    show.simulation(solution, games=200)
    said = " ".join(shown.prose)
    assert game.how_to_play()[0] in said and game.answer_in_words()[0] in said
    assert {"board", "outcomes", "running-share"} <= shown.alts.keys()


@st.composite
def small_races(draw):
    scratched = draw(st.sampled_from([(), (), (3,)]))
    return Horsies(
        dice=draw(st.sampled_from(["2d2", "d3"])),
        lanes=draw(st.lists(st.integers(1, 3), min_size=3, max_size=3)),
        scratches=draw(st.integers(0, 2)),
        scratched=scratched,
        scratch_by=draw(st.sampled_from(["dice", "cards"])),
        players=2,
        cards=1,
    )


@pytest.mark.filterwarnings("ignore:.*plays no part")
@given(small_races())
def test_horsies_own_solver_agrees_with_the_general_one_from_every_position(game):
    own, general = game.solve(), Solution(game)
    assert own.outcomes == general.outcomes
    for state in general.live_states:
        for horse in general.outcomes:
            assert own.chance_of(horse, state) == general.chance_of(horse, state)
    if game.scratched or not game.scratches:  # no rolls are spent on scratching
        assert own.mean_rolls == general.mean_rolls


@given(
    st.fixed_dictionaries(
        {
            "tiles": st.integers(1, 5),
            "dice": st.sampled_from(["2d3", "d4"]),
            "win_total": st.integers(0, 2),
            "one_die": st.sampled_from(["never", "low-total", "high-shut"]),
            "goal": st.sampled_from(["win", "sum", "count"]),
            "shut": st.sampled_from(["total", "one-tile"]),
        }
    )
)
def test_the_boxs_own_solver_agrees_with_the_general_one_from_every_position(values):
    game = ShutTheBox(**values)
    own, general = game.solve(), Solution(game)
    assert own.value == abs(general.value) == own.measured
    assert all(own.worth(state) == general.worth(state) for state in general.live_states)
    if game.goal == "win":  # for a score, its own solver breaks ties by wins
        assert (own.outcomes, own.mean_rolls) == (general.outcomes, general.mean_rolls)


@pytest.mark.parametrize(
    ("module", "kind", "values"),
    [
        (fox_and_numbat, fox_and_numbat.FoxAndNumbat, {"home": 12}),
        (horsies, Horsies, {"scratches": 2}),
        (shut_the_box, ShutTheBox, {"tiles": 5}),
    ],
)
def test_rules_are_a_frozen_dataclass_that_gives_the_same_game(module, kind, values):
    rules = replace(module.Rules(), **values)
    assert rules == kind(**values).rules == module.Rules(*asdict(rules).values())
    assert module.solve(rules).figures() == kind(**values).solve().figures()
    with pytest.raises(FrozenInstanceError):
        rules.dice = rules.home = 3


def test_a_variant_of_a_game_keeps_its_limits_and_presets_and_may_add_to_them():
    class ShortRace(Horsies):
        lanes = 1
        scratches = 0
        stake: int = 1

        def check(self):
            if self.stake > 5:
                raise ValueError("Lower the `stake`.")

    assert ShortRace().solve().win[7] == Fraction(1, 6) and Horsies().scratches == 4
    assert ShortRace.Rules.named_presets == Horsies.Rules.named_presets
    for values, blamed in (({"stake": 6}, "stake"), ({"scratches": 11}, "scratches")):
        with pytest.raises(ValueError) as refusal:
            ShortRace(**values)
        assert refusal.value.field == blamed


def test_a_readers_game_can_declare_all_that_the_first_three_do():
    class Cards(Game):
        deal: int | Literal["all"] = rule(3, low=1, high=9)
        aim: Literal["high", "low"] = rule("high", options={"low": "a {low} score"})
        presets: ClassVar = {("whole", "The whole pack"): {"deal": "all"}}

        def check(self):
            if self.aim == "low":
                raise ValueError("Nobody plays with `aim low`.")

    assert Cards.Rules.read({"preset": "whole"}).deal == "all" and Cards(deal="4").deal == 4
    with pytest.raises(ValueError, match="Nobody plays with aim low") as refusal:
        Cards(aim="low")
    assert refusal.value.labelled == "Nobody plays with “Aim: a {low} score”."


@pytest.mark.parametrize(
    "game",
    [
        fox_and_numbat.FoxAndNumbat(fox_faces="1..6"),
        ShutTheBox(tiles=[13]),
        ShutTheBox(win_total=45),
    ],
)
def test_a_chapter_that_promises_a_simulation_gets_one_when_the_result_is_certain(game, shown):
    show.simulation(game.solve(), games=100, brief=True)
    assert "running-share" in shown.charts and "All 100" in shown.prose[-1]
