"""Each lesson makes its game's point, and its questions make sense under any rules."""

import re
from fractions import Fraction
from random import Random
from statistics import fmean

import pytest

from dicebook import Game, dice
from dicebook.errors import InputError
from dicebook.games.lessons import Question, Step, Table, blank, given, plain
from dicebook.games.listed import GAMES, readers
from dicebook.games.pig.lesson import rules_to_try
from dicebook.games.shut_the_box.lesson import HABITS, mean_left
from dicebook.games.shut_the_box.play import play
from dicebook.teach.handouts import Handouts
from dicebook.teach.links import lesson_link

PRESETS = [(game, name) for game in GAMES for name in GAMES[game].rules.named_presets]


def made(game, **rules):
    return Handouts(GAMES[game], GAMES[game].solve(GAMES[game].rules.read(rules)), "a4", "")


def asked(handouts):
    return [plain(question.ask) for question in handouts.lesson.questions]


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_every_presets_questions_make_sense(makes_sense, game, preset):
    makes_sense(made(game, preset=preset))


@pytest.mark.parametrize("game", GAMES)
def test_pupils_commit_and_play_before_they_count_the_rolls(game):
    steps = [step for step in made(game).lesson.steps if step.questions]
    assert [step.name for step in steps[:2]] in (["Predict", "Play"], ["Place", "Play"])
    early = (table for step in steps[:2] for each in step.questions for table in each.tables)
    assert all(table.style == "record" for table in early)


def test_river_crossing_has_pupils_place_twice_and_prints_no_placing_for_them(says):
    handouts = made("river-crossing")
    quickest = "4, 5, 5, 6, 6, 7, 7, 7, 8, 8, 9 and 10"
    board, sheet, key = (says(handouts.document(kind)) for kind in handouts.kinds[:3])
    assert quickest in key and "5, 5" not in board + sheet
    assert "<circle" not in handouts.document("board").blocks[-1].svg
    assert sheet.count("Dock 1 2 3") == 2 and sheet.count("Game 1 2 Winner") == 2


def test_a_house_rule_that_is_an_answer_is_only_on_the_teachers_sheets(says):
    handouts = made("river-crossing", counters="6,7,8", rival="2,2,2")
    documents = {kind: handouts.document(kind) for kind in handouts.kinds}
    telling = [kind for kind, each in documents.items() if "6, 7, 8" in says(each) + each.footer]
    assert telling == ["answer-key", "lesson-plan"]


def test_pigs_rules_make_a_hill_that_a_class_can_see(says, pig_turn):
    """Three pairs play 40 turns by each rule, with a real die."""
    handouts, random = made("pig", target=20), Random(1)
    rules = rules_to_try(handouts.solution.risk)

    classes = [
        [fmean(pig_turn(random, rule) for _ in range(120)) for rule in rules] for _ in range(100)
    ]
    assert sum(max(means) not in (means[0], means[-1]) for means in classes) >= 95
    printed = re.search(r"Mean score ((?:\d\.\d ){5})", says(handouts.document("answer-key")))
    played = [fmean(column) for column in zip(*classes, strict=True)]
    assert list(map(float, printed[1].split())) == pytest.approx(played, abs=0.4)


@pytest.mark.parametrize(
    ("rules", "balance"),
    [
        ({}, "20 ÷ 1 = 20"),
        ({"bust": 6}, "15 ÷ 1 = 15"),
        ({"dice": "d{0,1,2,3,4,5,6,7,8,9}", "bust": 0}, "45 ÷ 1 = 45"),
        ({"dice": "2d6"}, "200 ÷ 11 = 18.18"),
    ],
)
def test_pigs_key_follows_its_die(says, rules, balance):
    key = says(made("pig", rounds=2, **rules).document("answer-key"))
    assert balance in key and ("a 1 " in key) == ("bust" not in rules)


def test_snakes_and_ladders_pools_one_players_turns(says):
    handouts = made("snakes-and-ladders")
    sheet, key = (says(handouts.document(kind)) for kind in ("worksheet", "answer-key"))
    assert "Winner" not in sheet and "the slower player must finish too" in sheet
    assert "the mean is 39.23, and the median is 32" in key


@pytest.mark.parametrize("rules", [{}, {"goal": "count", "tiles": 6, "one_die": "low-total"}])
@pytest.mark.parametrize("habit", HABITS)
def test_shut_the_boxs_two_rules_leave_what_literal_play_does(rules, habit):
    solution, random = made("shut-the-box", **rules).solution, Random(1)
    box = solution.box

    def move(tiles, roll):
        return max(map(box.tiles, box.legal(box.mask(tiles), roll)), key=HABITS[habit])

    ends = (
        play(solution.rules, random, move, lambda tiles: box.throws(box.mask(tiles))[0]).open
        for _ in range(3000)
    )
    played = fmean(map(len if rules else sum, ends))
    assert mean_left(box, HABITS[habit]) == pytest.approx(played, rel=0.06)


def test_fox_and_numbat_is_played_from_two_starts_that_a_class_can_tell_apart(says):
    key = says(made("fox-and-numbat").document("answer-key"))
    assert "Numbat 66.18%" in key and "Numbat 45.38%" in key


def test_one_die_is_not_asked_for_its_likeliest_and_its_rarest_total(says):
    key = says(made("river-crossing", preset="one-die").document("answer-key"))
    assert "No. Take any one total." in key and "The likeliest:" not in key


def test_only_an_unfair_game_is_mended_and_its_mend_is_fair():
    assert not any("make the game fair" in q for q in asked(made("is-it-fair", first="1,2")))
    (mend,) = (q for q in made("is-it-fair").lesson.questions if "make the game fair" in q.ask)
    first = re.match(r"One way is (.*) against", mend.answer)[1].replace(" and", ",")
    assert made("is-it-fair", first=first).solution.outcomes["first"] == Fraction(1, 2)


def test_a_proof_has_printed_powers_and_no_score_boxes_and_the_board_has_no_grid(says):
    handouts = made("is-it-fair", preset="race-to-15")
    proof = handouts.document("proof")
    assert "11,628 × (1/4)⁵ × (3/4)¹⁴, which is 20.23%" in says(proof)
    (picture,) = (block.svg for block in proof.blocks if block.kind == "Picture")
    assert "27 ways" in picture and "First player" not in picture
    assert "ways" not in handouts.document("board").blocks[-1].svg


def test_a_link_can_change_a_rule_that_is_changed_already():
    rules = GAMES["pig"].rules.read({"hold_at": 15, "target": 30})
    assert lesson_link(GAMES["pig"], rules, "check&hold_at=25").endswith("&target=30&hold_at=25")


class Once(Game):
    """Roll once, and win on a 6."""

    def start(self):
        return "start"

    def rolls(self, state):
        return dice.totals("d6") if state == "start" else {}

    def move(self, state, roll):
        return "won" if roll == 6 else "lost"


def test_a_game_too_long_for_a_chart_of_its_lengths_still_has_a_lesson(makes_sense, as_game, says):
    game = readers(as_game(0, {0: {1: (1, "a0"), 2: (10**7, 0)}}, paid=False))
    handouts = Handouts(game, game.solve(game.rules()), "a4", "")
    makes_sense(handouts)
    assert "the mean is 10,000,001.00. So" in says(handouts.document("answer-key"))


def taught(**notes):
    game = readers(type("Noted", (Once,), {"lesson_notes": lambda self: notes}))
    return Handouts(game, game.solve(game.rules()), "a4", "")


def test_each_level_asks_the_same_question_with_more_or_less_help(says):
    table = Table([["Face", "6"], ["Ways", blank("one")], ["Of", given("six")]], is_help=True)
    question = Question("Why?", "Because.", f"It is {blank('1/6')}.", "Count.", [table])
    handouts = taught(
        steps=["Play", Step(9, "Think", "Wait.", [question])], further=[("So?", "Yes.")]
    )
    support, core, extension = (
        says(handouts.document("worksheet", level)).partition("Think ")[2]
        for level in ("support", "core", "extension")
    )
    assert support == "Why? Count. Face 6 Ways Of six It is _______."
    assert core == "Why? Count. Face 6 Ways Of"
    assert extension == "Why? Go further So?"
    assert "Ways one Of six It is 1/6. Because." in says(handouts.document("answer-key"))
    assert "Think (question 2). Wait." in says(handouts.document("lesson-plan"))


def test_the_usual_steps_can_be_adjusted(says):
    handouts = taught(
        warm_up=("Fill it in.", "Done."),
        grid=[["", 1], [1, "x"], [2, "y"]],
        games=3,
        minutes=2,
        rows=["Face"],
        exit_question="well?",
        last_step=(4, "Tidy", "Put it away."),
    )
    sheet, key, plan = (says(handouts.document(kind)) for kind in handouts.kinds)
    assert "Predict Fill it in. 1 1 2 " in sheet and "Game 1 2 3 Face" in sheet
    assert "1 x 2 y Done." in key
    assert "10–12 Play" in plan and "Exit question: well?" in plan and "Tidy. Put it away." in plan


@pytest.mark.parametrize(
    ("notes", "said"), [({"step": []}, "the key 'step'"), ({"steps": ["Sing"]}, "the step 'Sing'")]
)
def test_a_mistake_in_the_notes_is_named(notes, said):
    with pytest.raises(InputError, match=said):
        taught(**notes).document("worksheet")
