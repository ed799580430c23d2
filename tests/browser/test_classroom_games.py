"""The four classroom games in the panel: tapping, playing and printing."""

import json
import re
from itertools import combinations, islice, pairwise
from math import dist
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Choice, Game
from dicebook.browser.panel import reply
from dicebook.games.buttons import Box, Button, Buttons
from dicebook.games.listed import GAMES, readers
from dicebook.teach import form
from dicebook.teach.handouts import Handouts


class Panel:
    """Does what `set-up.js` does."""

    def __init__(self, ask, game, **values):
        self.ask, self.game, self.values, self.picked = ask, game, values, None
        self.send(None)

    def send(self, tap):
        answer = self.ask(self.game, "tap", self.values, tap=tap, picked=self.picked)
        if "error" not in answer:
            self.values, self.picked = self.values | answer["values"], answer["picked"]
            self.soup = BeautifulSoup(answer["html"], "html.parser")
        return answer

    def tap(self, name, text=""):
        controls = self.soup.select("[data-tap]")
        names = [c.get("aria-label") or c.text or c.parent.text for c in controls]
        control = next(c for c, its in zip(controls, names, strict=True) if its.startswith(name))
        return self.send([*json.loads(control["data-tap"]), text])

    def solve(self):
        answer = self.ask(self.game, "solve", self.values)
        return answer.get("error") or BeautifulSoup(answer["html"], "html.parser").text


def test_a_result_passes_from_player_to_player_to_nobody(ask):
    panel = Panel(ask, "is-it-fair")
    steps = [panel.tap("0, which")["values"] for _ in range(3)]
    assert [(step["first"], step["second"]) for step in steps] == [
        ("1,2", "rest"),
        ("1,2", "3,4,5"),
        ("0,1,2", "rest"),
    ]


def test_faces_are_typed_die_by_die_and_a_bad_one_changes_nothing(ask):
    panel = Panel(ask, "is-it-fair")
    assert panel.tap("Faces of die 2", "0 0, 4")["values"] == {"dice": "d6+d{0,0,4}"}
    assert "whole number" in (error := panel.tap("Faces of die 1", "1 x")["error"])
    assert "`" not in error and "Of the 18 ways" in panel.solve()


def test_a_die_that_is_taken_away_stays_so_when_faces_are_typed(ask):
    panel = Panel(ask, "is-it-fair", dice="2d6-d6", combine="sum")
    assert panel.tap("Faces of die 1", "0 4")["values"] == {"dice": "d{0,4}+d6-d6"}
    assert panel.tap("Faces of die 3, to take", "1 9")["values"] == {"dice": "d{0,4}+d6-d{1,9}"}


@pytest.mark.parametrize(
    ("game", "rules"),
    [("is-it-fair", {"combine": "sum"}), ("river-crossing", {}), ("horsies", {"lanes": 2})],
)
def test_a_die_that_is_taken_away_is_told_of_and_drawn(ask, game, rules):
    values = rules | {"dice": "d6-d4"}
    played = GAMES[game].solve(GAMES[game].rules.read(values)).game
    assert "one die, then roll one 4-sided die and take it away" in " ".join(played.how_to_play())
    drawn = ask(game, "play", values, seed=1, actions=[["roll", []]])["dice"]
    added, taken = BeautifulSoup(drawn, "html.parser").select("svg")
    assert added.circle and re.fullmatch("-[1-4]", taken.text)


def test_make_it_fair_offers_splits_and_says_what_fair_points_leave_unfair(ask):
    panel = Panel(ask, "is-it-fair", target="10")
    panel.tap("Make it fair")
    assert re.search(r"same mean from a roll. The first player would win (?!50)", panel.soup.text)
    panel.tap("1 and 2 against")
    assert "It is fair" in panel.solve()


def test_make_it_fair_offers_a_split_of_many_dice(ask):
    panel = Panel(ask, "is-it-fair", dice="5d6", combine="sum", first="prime")
    before = len(panel.soup.select("[data-tap]"))
    assert "It is fair" not in panel.solve()
    panel.tap("Make it fair")
    assert len(panel.soup.select("[data-tap]")) > before and " against " in panel.soup.text


def test_a_board_is_drawn_by_tapping_even_while_it_cannot_be_played(ask):
    panel = Panel(ask, "snakes-and-ladders", squares="12")
    assert "does not fit" in panel.solve()
    panel.tap("Remove the jumps that do not fit")
    for square in (3, 12, 11, 0, 7, 7, 5, 9, 5):
        panel.tap(f"Square {square}:")
    assert panel.values["jumps"] == "3:12,11:0" and "the first wins" in panel.solve()


def test_counters_are_placed_by_tapping_and_the_best_placing_is_for_their_number(ask):
    panel = Panel(ask, "river-crossing", counters="7,7,12")
    panel.tap("Take from the first player's 1 counter on 12")
    for _ in range(2):
        panel.tap("Add to the first player's 0 counters")
    assert panel.values["counters"] == "1,2,7,7"  # the docks do not say which totals can be rolled
    panel.tap("Find the best placing")
    assert panel.tap("Give it to the second player")["values"] == {"rival": "5,6,7,8"}


def test_a_readers_buttons_stay_text(games):
    class Marked(Game):
        size: int = 1

        def board_buttons(self, picked):
            button = Button("<i>", {"size": 2}, colour='red"><i>', name='"><i>')
            box = Box("<i>", '"><i>', lambda text: {"size": text})
            picture = '<svg viewBox="0 0 9 9"><script>1</script></svg>'
            return [Buttons("<i>", [[button, box]]), Buttons("", [[button]], picture)]

    game = readers(Marked)
    answer = reply(game, {"do": "tap", "values": {}, "tap": [0, 0, 0, ""]})
    assert answer["values"] == {"size": "2"}
    assert not BeautifulSoup(answer["html"], "html.parser").select("i, script, svg")
    with pytest.raises(ValueError, match="“Size” must be a whole number"):
        reply(game, {"do": "tap", "values": {}, "tap": [0, 0, 1, "many"]})


def test_in_pig_choosing_to_roll_rolls_and_holding_too_soon_is_priced(ask):
    def play(seed, *actions):
        actions = [[action, []] for action in ("roll", *actions)]
        return ask("pig", "play", {"target": 30}, seed=seed, actions=actions)

    seed = next(seed for seed in range(99) if "rolled 4," in play(seed)["message"])
    assert "0 + 4 at risk" in play(seed)["board"]
    hinted = play(seed, "hint")
    assert hinted["message"] == "You rolled 4, and have 4 this turn."
    assert hinted["advice"] == "Best play rolls now."
    assert play(seed, "option-0")["message"].startswith("You rolled ")
    assert "Best play rolls there. Your choice cost" in play(seed, "option-1")["advice"]


def views(game, values, seed):
    """Each view of one game, in which the reader presses the last button that is not Hint."""
    request = {"do": "play", "values": values, "odds": True, "seed": seed, "actions": []}
    for _ in range(200):
        yield (view := reply(game, request))
        if not view["actions"]:
            return
        request["actions"].append([[name for name in view["actions"] if name != "hint"][-1], []])


def test_pigs_opponent_makes_each_of_its_own_rolls_and_keeps_one_name():
    endings = set()
    for seed in range(20):
        played = list(views(GAMES["pig"], {"target": 8}, seed))
        for before, after in pairwise(played):
            is_theirs = after["message"].startswith("Your opponent rolled")
            assert is_theirs == (list(before["actions"]) == ["auto"])
        assert not re.search("(?i)first|second", str(played))
        winner = re.search(r"(You|Your opponent) wins?, after", played[-1]["message"])[1]
        assert int(re.search(rf">{winner}: (\d+)", played[-1]["board"])[1]) >= 8
        endings.add(winner)
    assert len(endings) == 2


def test_a_readers_opponent_rolls_unasked_and_the_reader_may_sit_second():
    class Dare(Game):
        def start(self):
            return "theirs"

        def rolls(self, state):
            return {1: 1, 2: 1} if state in ("theirs", "again", "yours") else {}

        def move(self, state, roll):
            if state == "theirs":
                return Choice({"roll": "again", "give up": "second"}, opponent=True)
            if state == "again":
                return "first" if roll == 1 else "yours"
            return "second" if roll == 1 else "draw"

        def payoff(self, end):
            return {"first": -1, "draw": 0, "second": 1}[end]

    games = [list(views(readers(Dare), {}, seed)) for seed in range(20)]
    won = next(game for game in games if game[-1]["message"].endswith("You win, after 3 rolls."))
    assert [list(view["actions"]) for view in won] == [["auto"], ["auto"], ["roll"], []]


@pytest.mark.parametrize(("preset", "title"), [("skunk", "SKUNK"), ("greedy-pig", "Greedy Pig")])
def test_pig_in_rounds_has_its_own_name_and_ends_on_its_score(ask, preset, title):
    assert ask("pig", "solve", {"preset": preset})["title"] == title
    *_, last = views(GAMES["pig"], {"preset": preset}, 1)
    score = re.search(r">You: (\d+)<", last["board"])[1]
    assert last["message"].endswith(f"The final score is {score}.")
    assert not re.search(r"(?i)under \d|\d to \d|or more", last["message"] + last["board"])


@pytest.mark.filterwarnings("ignore:This game has no ending")
def test_play_stops_when_nobody_can_win_but_not_in_a_walk_round_a_board():
    class Walk(Game):
        wraps: bool = True

        def start(self):
            return 0

        def rolls(self, square):
            return {1: 1, 2: 1}

        def move(self, square, roll):
            return (square + roll) % 5 if self.wraps else min(square + roll, 4)

    river, walk = GAMES["river-crossing"], readers(Walk)
    for game, values in ((river, {"counters": "1,7", "rival": "13"}), (walk, {"wraps": False})):
        *_, last = views(game, values, 1)
        assert "Nobody can win" in last["message"] and not last["actions"]
    *_, last = views(river, {"counters": "1,7", "rival": "7"}, 1)
    assert "second player wins" in last["message"]
    assert all(view["actions"] for view in islice(views(walk, {}, 1), 20))


@pytest.mark.parametrize("players", [2, 4, 6, 13, 60])
@pytest.mark.parametrize("square", [0, 7])
def test_counters_that_share_a_square_do_not_overlap(players, square):
    game = GAMES["snakes-and-ladders"].kind(squares=9, jumps=[], players=players)
    picture = BeautifulSoup(game.draw(((square,) * players, 0)), "html.parser")
    counters = [[float(c[name]) for name in ("cx", "cy", "r")] for c in picture("circle")]
    assert len(counters) == players
    assert all(dist(a[:2], b[:2]) >= a[2] + b[2] for a, b in combinations(counters, 2))
    right, top = (50, 17) if square else (150, 167)  # under the number, in the square or its row
    assert all(r <= x <= right - r and top + r <= y + 1 <= top + 35 - r for x, y, r in counters)


@pytest.mark.parametrize(
    ("game", "picked", "answer"),
    [
        ("is-it-fair", "fair", "which scores|fair|against"),
        ("river-crossing", "best", "placing|Give"),
    ],
)
def test_every_button_that_gives_an_answer_away_is_a_spoiler(ask, game, picked, answer):
    soup = BeautifulSoup(ask(game, "tap", picked=picked)["html"], "html.parser")
    assert re.search(answer, str(soup))
    for spoiler in soup.select(".db-spoiler"):
        spoiler.decompose()
    assert not re.search(answer, str(soup)) and soup.select("[data-tap]")


def test_a_readers_spoiler_is_marked_in_the_form_and_left_out_of_the_rules():
    class Habit(GAMES["pig"].kind):
        target: int = 5

        def how_to_play(self):
            return Game.how_to_play(self)

    game = readers(Habit)
    assert [f["name"] for f in form.fields(game.rules()) if f["spoiler"]] == ["hold_at"]
    usual, changed = (reply(game, {"do": "solve", "values": v}) for v in ({}, {"hold_at": 3}))
    assert "Points to win: 5" in usual["steps"] and "Hold at" not in usual["steps"]
    assert changed["names_spoiler"] and not usual["names_spoiler"]


def test_no_demonstration_of_river_crossing_is_the_quickest_placing():
    river = GAMES["river-crossing"]
    for preset in form.layout(river.rules(), {})["presets"]:
        shown = river.solve(river.rules.read(preset["demonstration"]))
        assert shown.quickest not in shown.game.start() and not shown.never


def one_of(**choices):
    return st.fixed_dictionaries({name: st.sampled_from(each) for name, each in choices.items()})


RULES = {
    "is-it-fair": one_of(
        dice=["2d6", "d6", "3d4", "d2+d{-1,0,0}", "2d30", "5d6", "2d{1}"],
        combine=["sum", "difference", "product", "higher"],
        first=["odd", "prime", "0,1,2", ""],
        second=["rest", "4"],
        points=["1,1", "3,1"],
        rounds=[1, 2],
        target=[0, 3],
        throws=[1, 2],
    ),
    "snakes-and-ladders": one_of(
        squares=[2, 9, 13],
        jumps=["", "1:2", "1:8,7:0,5:3"],
        die=["d6", "1", "d2"],
        landing=["exact", "overshoot", "bounce"],
        players=[1, 2, 12],
        again=["", "2"],
    ),
    "pig": one_of(
        dice=["d6", "2d6", "d{0,1,1,5}"],
        bust=[1, 1, 5],
        target=[1, 12, 31],
        players=[1, 2],
        rounds=[0, 0, 1, 2],
        hold_at=[1, 20],
    ),
    "river-crossing": one_of(
        dice=["2d3", "d{4}", "d6", "d6-d2"],
        counters=["4", "4,4,4,4,4", "1,3", "9"],
        rival=["4", "2,3", "9"],
    ),
}


@pytest.mark.parametrize(
    ("game", "too_slow"),
    [
        *(pytest.param(game, ("2d30", "5d6"), id=game) for game in RULES),
        pytest.param("is-it-fair", (), id="is-it-fair in full", marks=pytest.mark.release),
    ],
)
@settings(max_examples=40)
@given(data=st.data(), odds=st.booleans())
def test_any_rules_are_refused_or_can_be_tapped_played_and_taught(
    ask, makes_sense, game, too_slow, data, odds
):
    values = data.draw(RULES[game].filter(lambda rules: rules.get("dice") not in too_slow))
    if "error" in (solved := ask(game, "solve", values)):
        assert solved["field"] in values
        return
    for picked in (None, "fair") if game == "is-it-fair" else (None,):
        assert "<button" in ask(game, "tap", values, picked=picked)["html"] or game == "pig"
    solution, actions = GAMES[game].solve(GAMES[game].rules.read(values)), []
    while solution.outcomes:
        view = ask(game, "play", values, odds, seed=1, actions=actions)
        ElementTree.fromstring(view["board"])
        assert odds or not (view["advice"] or view["aside"] or "%" in view["message"])
        if not view["actions"]:
            break
        actions.append(["auto", []])
    makes_sense(Handouts(GAMES[game], solution, "a4", ""))
    assert not re.search(r"\bnan\b|\bNone\b|Fraction|\binf\b", str(solved["html"]))


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("is-it-fair", {"rounds": 4}),
        ("snakes-and-ladders", {"preset": "small-board", "players": 3}),
        ("pig", {"rounds": 2, "dice": "2d6"}),
        ("pig", {"target": 20, "players": 1}),
        ("river-crossing", {"preset": "one-die"}),
    ],
)
def test_a_thousand_games_come_close_to_the_answer(ask, game, values):
    answer = ask(game, "many", values, seed=2)
    message, rows = answer["message"], BeautifulSoup(answer["frames"][-1], "html.parser")("tr")[1:]
    played, exact = ([float(row("td")[n].text[:-1]) for row in rows] for n in (1, 2))
    assert played == pytest.approx(exact, abs=6) and sum(played) == pytest.approx(100)
    if means := re.search(r"is ([\d.]+), with a standard error of (\S+)\. .* is (\S+)\.$", message):
        played, error, exact = map(float, means.groups())
        assert exact > 0 and abs(played - exact) < 4 * error
    assert bool(means) == (game == "pig")
