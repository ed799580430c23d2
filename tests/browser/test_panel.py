import json
import re
import subprocess
import sys
from itertools import product
from random import Random

import pytest
from bs4 import BeautifulSoup

from dicebook.browser import class_results
from dicebook.errors import InputError
from dicebook.games.listed import GAMES
from dicebook.publish import assets
from dicebook.teach import form
from dicebook.teach.table import table_for


def numbers_in(text):
    return re.findall(r"\d+", text)


def test_the_browsers_layers_need_only_what_the_site_gives_them(tmp_path):
    (tmp_path / "dicebook.zip").write_bytes(assets.browser_package())
    for name in assets.LIBRARIES:
        (tmp_path / f"{name}.zip").write_bytes(assets.library(name))
    script = """
import pkgutil, sys
sys.path[:0] = sys.argv[1:]
import dicebook
names = [module.name for module in pkgutil.walk_packages(dicebook.__path__, "dicebook.")]
print(len([__import__(name) for name in names]))
"""
    command = [sys.executable, "-I", "-S", "-c", script, *tmp_path.iterdir()]
    assert int(subprocess.run(command, capture_output=True, check=True).stdout) > 30


def test_a_mistake_is_priced_and_a_hint_names_the_best_move(ask):
    def play(seed, *actions):
        return ask("shut-the-box", "play", seed=seed, actions=[["2d6", []], *actions])

    seed = next(seed for seed in range(99) if "Rolled 9." in play(seed)["message"])
    assert play(seed, ["hint", []])["advice"] == "Best play shuts 9 now."
    assert "5.36 percentage points" in play(seed, ["shut", [4, 5]])["advice"]
    assert numbers_in(play(seed, ["shut", [4]])["error"]) == ["9"]


def test_a_race_with_no_scratches_has_no_betting_in_the_panel(ask):
    values, rolls = {"preset": "classroom", "lanes": "1"}, [["roll", []]]
    replies = [ask("horsies", "solve", values)]
    replies += [ask("horsies", "play", values, seed=1, actions=made) for made in ([], rolls)]
    text = " ".join(
        reply.get(part, "") for reply in replies for part in ("html", "board", "aside", "message")
    )
    assert " wins." in text and not re.search(r"(?i)\b(cards?|seats?|pot|chips?)\b", text)
    assert {"players", "cards", "betting"} <= set(replies[0]["unused"])


@pytest.mark.parametrize("game", GAMES)
def test_an_opening_suits_every_seed_and_gives_no_odds(game):
    solution = GAMES[game].solve(GAMES[game].rules())
    (opening,) = {str(table_for(solution, Random(seed)).opening()) for seed in range(5)}
    assert "Roll" in opening and not re.search(r"\d%", opening)


def test_the_first_roll_of_a_race_tells_of_the_scratches_that_the_opening_lacks(ask):
    first, second = (ask("horsies", "play", seed=1, actions=n * [["roll", []]]) for n in (1, 2))
    assert re.match(r"Scratched: .* Seat 1 rolled", first["message"])
    assert second["message"].startswith("Seat")


def test_choices_are_worded_for_the_rules(ask):
    def label(**values):
        return ask("shut-the-box", "solve", values)["choices"]["one_die"]["high-shut-forced"]

    assert label() == "once 7, 8 and 9 are shut"
    assert label(tiles="12") == "once the tiles above 6 are shut"
    assert label(dice="2d8") == "once 9 is shut"


def test_a_back_tile_cannot_be_shut_past_its_front_tile(ask):
    def play(seed, *actions):
        return ask(
            "shut-the-box",
            "play",
            {"rows": 2, "tiles": 4},
            seed=seed,
            actions=[["2d6", []], *actions],
        )

    seed = next(seed for seed in range(99) if "Rolled 5." in play(seed)["message"])
    assert numbers_in(play(seed, ["shut", [2, -3, -4]])["error"]) == ["5"]
    assert play(seed, ["shut", [4, -1]]).get("error") is None
    assert re.search(r"back 1\b.*front 4\b", play(seed, ["shut", [3, -1, 1]])["error"])
    assert "Shut 1+4b." in play(seed, ["shut", [1, -4]])["message"]


def test_bad_input_names_its_field(ask):
    assert ask("horsies", "solve", {"lanes": "1,2"})["field"] == "lanes"


def played_out(ask, game, values, seed, odds=True):
    actions = []
    while (view := ask(game, "play", values, odds, seed=seed, actions=actions))["actions"]:
        actions.append(["auto", []])
    return view


def bars(view):
    rows = BeautifulSoup(view["aside"], "html.parser").select(".db-bars tr")
    return {row.th.text: row.select("td")[-1].text for row in rows}


@pytest.mark.parametrize(
    ("game", "values", "odds"),
    [
        ("fox-and-numbat", {}, {"Numbat": "66.18%", "Fox": "33.82%"}),
        ("horsies", {"preset": "differences"}, {"Horse 1": "50.19%"}),
        ("horsies", {"dice": "1d5", "lanes": 2, "scratched": 3}, {"Horse 2": "25.00%"}),
        ("shut-the-box", {}, {"Win": "7.14%"}),
        ("shut-the-box", {"goal": "sum"}, {"Win": "7.09%"}),
    ],
)
def test_a_game_that_is_over_gives_the_odds_that_it_started_with(ask, game, values, odds):
    view = played_out(ask, game, values, 1)
    assert odds.items() <= bars(view).items() and "at the start" in view["aside"]
    assert ("11.16" in view["aside"]) == ("goal" in values)
    hidden = played_out(ask, game, values, 1, odds=False)
    assert bars(hidden) == {} and "%" not in hidden["message"]


def test_a_finished_race_gives_the_odds_for_the_horses_that_ran(ask, monkeypatch):
    first = bars(ask("horsies", "play", seed=1, actions=[]))
    assert len(first) == 7 and bars(played_out(ask, "horsies", {}, 1)) == first
    monkeypatch.setattr("dicebook.games.horsies.panel.LIVE_WORK", 0)
    view = played_out(ask, "horsies", {}, 1)
    assert bars(view)["Horse 2"] == "11.88%" and "before any scratches" in view["aside"]


def test_a_numbat_that_bounces_off_the_board_is_caught(ask):
    values = {"landing": "bounce", "die": "d20"}
    endings = [played_out(ask, "fox-and-numbat", values, seed)["message"] for seed in range(20)]
    assert any(re.search("off the board.*fox wins", ending) for ending in endings)


def test_a_race_too_long_for_live_odds_is_still_played(ask):
    view = ask("horsies", "play", {"lanes": 100, "scratches": 0}, seed=1, actions=[["roll", []]])
    assert "too long" in view["aside"] and view["actions"]


def test_a_race_at_the_solvers_limit_is_played(ask):
    view = ask("horsies", "play", {"scratches": 10, "lanes": 150}, seed=1, actions=[["roll", []]])
    assert "at 100%" in view["message"] and view["actions"]


def test_the_odds_in_a_race_are_the_solvers(ask):
    view = ask("horsies", "play", {"preset": "differences"}, seed=1, actions=[])
    assert re.search(r"horse 1\D+50\.19%", view["message"])


@pytest.mark.parametrize(
    ("unclaimed", "said"), [("refund", "everyone takes back"), ("stays", "stays on the table")]
)
def test_the_end_of_a_race_says_where_the_pot_goes(ask, unclaimed, said):
    values = {"cards": 1, "unclaimed": unclaimed}
    endings = " ".join(played_out(ask, "horsies", values, seed)["message"] for seed in range(12))
    assert re.search(f"nobody holds that horse, so .*{said}", endings)
    assert "takes the pot of" in endings


@pytest.mark.parametrize(
    ("values", "headline"),
    [
        ({}, r"\b2 and 12\D+<b>11\.88%"),
        ({"dice": "1d4", "lanes": 2, "scratches": 0}, r"Every\D+<b>25\.00%"),
    ],
)
def test_the_headline_names_every_horse_that_ties(ask, values, headline):
    assert re.search(headline, ask("horsies", "solve", values)["html"])


def test_a_lost_box_names_its_tiles_and_a_score_is_reported(ask):
    ending = played_out(ask, "shut-the-box", {}, 1)["message"]
    tiles, total = re.search(r"with tiles (.*) still open\. They add up to (\d+)", ending).groups()
    numbers = re.findall(r"\d", tiles)
    assert sum(map(int, numbers)) == int(total)
    ending = played_out(ask, "shut-the-box", {"goal": "digits"}, 1)["message"]
    tiles, score = re.search(r"with tiles? (.*) still open\. Your score is (.*)\.", ending).groups()
    assert re.findall(r"\d", tiles) == re.findall(r"\d", score)
    many = ask("shut-the-box", "many", {"goal": "sum"}, seed=1)["message"]
    mean = float(re.search(r"mean score is ([\d.]+),", many)[1])
    assert re.search(r"exact\D+11\.16\b", many) and mean == pytest.approx(11.16, abs=1)


def test_a_thousand_games_with_the_odds_hidden_give_no_exact_answer(ask):
    reply = ask("shut-the-box", "many", {"goal": "sum"}, odds=False, seed=1)
    assert not re.search(r"11\.16|7\.09|db-mark|db-band|polygon", str(reply))


@pytest.mark.parametrize(("die", "pips"), [("5,5", 5), ("5,7", 0)])
def test_an_ordinary_die_shows_its_pips(ask, die, pips):
    values = {"die": die, "fox_faces": "5"}
    view = ask("fox-and-numbat", "play", values, seed=1, actions=[["roll", []]])
    assert view["dice"].count("<circle") == pips and ("<text" in view["dice"]) == (not pips)


def advised(ask, taps, **values):
    view = ask("shut-the-box", "advise", values, taps=taps)
    moves = BeautifulSoup(view["moves"], "html.parser").select("button")
    tiles = BeautifulSoup(view["box"], "html.parser").select("[aria-pressed=true]")
    return view["message"], moves, [tile.text for tile in tiles]


def test_the_adviser_ranks_moves_as_the_command_does_and_a_tap_makes_one(ask, dicebook):
    taps = [*(["tile", tile] for tile in (5, 6, 8, 9)), ["roll", 0, 7]]
    _, moves, _ = advised(ask, taps)
    printed = dicebook("advise", "--open", "12347", "--roll", "7").out
    ranked = re.findall(r"(?m)^\W*([\d+]+) +([\d.]+%)", printed)
    assert [(m.b.text.removeprefix("Shut "), m.span.text) for m in moves] == ranked and ranked[2:]
    message, moves, tiles = advised(ask, [*taps, json.loads(moves[0]["data-tap"])])
    assert tiles == ["1", "2", "3", "4"] and not moves and message.startswith("Throw two dice.")


def test_the_advisers_taps_count_only_under_the_rules_that_they_were_made_by(ask):
    def shut(values, rules):
        view = ask("shut-the-box", "advise", values, taps=[["tile", 12]], rules=rules)
        return view["box"].count("db-shut")

    rules = ask("shut-the-box", "advise", {"tiles": "12"}, taps=[])["rules"]
    assert shut({"tiles": " 12", "dice": "2D6"}, rules) == 1
    assert shut({"tiles": "13"}, rules) == shut({}, rules) == 0


def test_making_the_move_on_the_advisers_tiles_uses_up_the_roll(ask):
    assert advised(ask, [["roll", 0, 9], ["tile", 4], ["tile", 5]])[0].startswith("Throw two dice")
    assert numbers_in(advised(ask, [["roll", 0, 9], ["tile", 4]])[0]) == ["9", "9"]


def test_the_adviser_follows_two_rows_and_each_die(ask):
    assert advised(ask, [["tile", -3]], tiles=3, rows=2)[2] == ["2b", "2", "1b", "3"]
    assert "3b" in advised(ask, [["tile", -3], ["tile", 1]], tiles=3, rows=2)[2]
    assert not advised(ask, [["roll", 0, 2]], preset="thai")[1]
    _, moves, _ = advised(ask, [["roll", 0, 2], ["roll", 1, 5]], preset="thai")
    assert {move.b.text for move in moves} == {"Shut 2", "Shut 5", "Shut 7"}
    assert "7 is unlucky" in advised(ask, [["roll", 0, 7]], unlucky=7)[0]


def refusals(ask, game):
    """What the form is told of values that each field may refuse, alone or with a preset's."""
    kind = GAMES[game].rules
    values = ["", "x", "0", "2", "5,5", "13", "40", "200", "1..12", "1,000,2", "d6", "d6-d6", "9d9"]
    for p, preset in product(kind.described(), kind.named_presets):
        for value in [*values, *getattr(p.kind, "options", ())]:
            given = {"preset": preset, p.name: value}
            try:
                kind.read(given)
            except InputError as error:
                yield str(error), ask(game, "solve", given)


@pytest.mark.parametrize("game", GAMES)
def test_a_fields_error_has_labels_where_the_commands_has_names(ask, game):
    described = GAMES[game].rules.described()
    labels = "|".join(re.escape(p.label) for p in described)
    # Most names are ordinary words too, so those count only where they stand for a field.
    names = "|".join(p.name for p in described)
    options = [o for p in described for o in getattr(p.kind, "options", ())]
    typed = rf"`|\w_\w|^({names})\b|\b(but|and|give|add|leave|Change) ({names}) (is|has|\d)"
    typed += rf"|\b({names}) ({'|'.join(options)})\b" * bool(options)
    blamed = set()
    for in_a_command, reply in refusals(ask, game):
        assert not re.search(typed, reply["error"]), reply["error"]
        assert not re.search(f"`|“({labels})", in_a_command)
        blamed.add(reply["field"])
    assert blamed == {p.name for p in described}


@pytest.mark.parametrize(
    ("game", "values", "said"),
    [
        ("fox-and-numbat", {"die": "d4"}, "The die has no 5. Change “The fox's faces” or “Faces"),
        ("fox-and-numbat", {"home": " "}, "“Home is on” must be a whole number from 1 to 1,000."),
        ("horsies", {"players": 12}, "give “Cards each: all”."),
        ("shut-the-box", {"rows": 2, "goal": "digits"}, "“Play for: a low number, read from"),
    ],
)
def test_the_panel_and_the_class_check_word_an_error_alike(ask, game, values, said):
    checked = class_results.respond(json.dumps({"game": game, "values": values}))
    assert said in ask(game, "solve", values)["error"] and said in json.loads(checked)["error"]


@pytest.mark.parametrize("game", GAMES)
def test_no_help_in_a_form_opens_by_repeating_its_label(game):
    def words(text):
        return set(re.findall(r"\w{4,}", text.lower()))

    for field in form.fields(GAMES[game].rules()):
        opening = words(field["help"].partition(".")[0])
        assert not opening or opening - words(field["label"])
    assert all(p.meaning for p in GAMES[game].rules.described())
