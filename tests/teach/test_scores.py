"""A game that keeps score is answered in numbers, and its advice can be played from."""

import json
import re
from fractions import Fraction
from io import BytesIO
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from dicebook import Chain, Choice, Gain, Game, dice, show
from dicebook.browser.panel import reply
from dicebook.classroom.check import ClassCheck
from dicebook.exact.gain import collect
from dicebook.games import bands
from dicebook.games.listed import readers
from dicebook.games.moves import Decision
from dicebook.publish import handout_files
from dicebook.teach import advice, by_hand, many, panel
from dicebook.teach.handouts import Handouts
from dicebook.teach.questions import first_roll
from dicebook.teach.stakes import stakes

SECTIONS = (show.answer, show.outcomes_chart, show.how_long, show.by_hand, show.best_moves)


@pytest.fixture(scope="module")
def farkle(example):
    return example("farkle", "Farkle")(cap=1000).solve()


@pytest.fixture(scope="module")
def pages(says):
    def texts(solution):
        made = Handouts(readers(type(solution.game)), solution, "a4", "")
        return {kind: says(made.document(kind)) for kind in made.kinds}

    return texts


@given(st.dictionaries(st.fractions(-999, 999, max_denominator=3), st.integers(1, 99), min_size=2))
def test_no_band_is_empty_and_there_are_few(ways):
    scores = {score: Fraction(ways[score], sum(ways.values())) for score in sorted(ways)}
    cuts = bands.cuts(scores)
    assert 0 < len(cuts) <= bands.MOST_BANDS
    for low, high in pairwise([-1000, *cuts, 1000]):
        assert any(low <= score < high for score in scores)
    assert len(set(bands.names(cuts, bands.are_whole(scores)))) == len(cuts) + 1
    assert len(bands.histogram(scores)[1]) <= bands.MOST_BARS + 1


def test_solve_leads_with_the_mean_and_the_spread(examples, dicebook):
    cards = examples / "cards.py", "-p", "sides", "2"
    lines = dicebook("solve", *cards).out.splitlines()
    assert lines[2].split() == ["Mean", "number", "of", "rolls", "5.67", "8936/1575"]
    assert lines[3].split() == ["Standard", "deviation", "2.87"] and "under 6" in lines[6]
    answer = json.loads(dicebook("solve", *cards, "--json").out)
    results = answer["results"]
    assert "places" not in answer and results["outcomes"] == {"all down": "1"}
    mean = sum(int(score) * float(chance) for score, chance in results["scores"].items())
    assert mean == pytest.approx(float(Fraction(results["value"])))


def test_a_class_may_give_scores_or_bands(pages, farkle, tmp_path):
    game, rules = readers(type(farkle.game)), {"rules": {"cap": 1000}}
    (tmp_path / "class.csv").write_text("Pupil,Score\nAsh,0\nElm,350\nOak,200 to 399\nYew,9000")
    read = ClassCheck.of(game, rules | {"file": tmp_path / "class.csv"})
    typed = ClassCheck.of(game, rules | {"counts": {"under 200": 1, 300: 1, 350: 1, 9000: 1}})
    again = ClassCheck.of(game, rules | {"counts": read.spelt()["counts"]})
    assert read.results.counts == typed.results.counts == again.results.counts
    assert [*read.results.counts.values()][:2] == [1, 2]
    assert sum(row.chance for row in read.verdict.rows) == pytest.approx(1)
    assert "Score Under 200 200 to 399" in pages(farkle)["worksheet"]


def test_a_game_of_fewest_rolls_takes_rolls_as_its_scores(example, tmp_path):
    (tmp_path / "class.csv").write_text("Pupil,Rolls\nAsh,4\nElm,7\nOak,40")
    values = {"sides": 2, "file": tmp_path / "class.csv"}
    counts = ClassCheck.of(readers(example("cards", "TurningCards")), values).results.counts
    assert [band for band in counts if counts[band]] == ["under 6", "6 to 7", "14 or more"]


def test_a_player_who_banks_by_the_card_loses_little(farkle):
    rules = {row.position: row.runs for row in stakes(farkle).rules}

    def by_the_card(decision):
        bank, *others = decision.options.values()
        left, total = other = max(others, key=farkle.worth)
        runs = rules[f"… points, with {left} {'die' if left == 1 else 'dice'} to roll"]
        return bank if any(takes for low, high, takes in runs if low <= total <= high) else other

    def step(node):
        if isinstance(node, int):
            return []
        leads = farkle.moves.leads(node)
        chosen = ((by_the_card(to) if isinstance(to, Decision) else to, n) for _, n, to in leads)
        return [
            (collect(to)[0] if farkle.outcome_at(collect(to)[1]) else to, n) for to, n in chosen
        ]

    ends = Chain(farkle.moves.start, step).outcomes()
    assert sum(score * p for score, p in ends.items()) > 0.99 * farkle.value


def test_a_game_with_thousands_of_choices_gets_a_card_of_one_sheet(farkle):
    made, _ = handout_files.handouts(readers(type(farkle.game)), farkle, "letter")
    (card,) = PdfReader(BytesIO(made["strategy-card.pdf"])).pages
    text = " ".join(card.extract_text().split())
    assert re.search(r"covers \d\d% of the total stake", text) and "with 3 dice to roll" in text


def test_choices_are_ranked_by_how_often_they_arise_times_what_a_mistake_costs(as_game):
    rare, usual = Choice({"x": "b3", "y": "c0"}), Choice({"x": "c0", "y": "a1"})
    idle = Choice({"x": "a1", "y": "b1"})
    table = {0: {1: (1, rare), 2: (2, usual), 3: (2, usual), 4: (5, idle)}}
    solution = as_game(0, table)().solve()
    *_, calls, coverage = advice.advice(solution, lines=1)
    (row,) = advice.ranked(solution, calls)
    assert (row["Roll"], row["Best move"], row["Times a game"]) == ("2 or 3", "y", "0.40")
    assert "covers 57%" in coverage  # 0.4 × 1, out of that and 0.1 × 3


def test_the_stake_of_a_big_game_is_estimated_from_a_sample(farkle, monkeypatch):
    total = stakes.__wrapped__(farkle).total
    monkeypatch.setattr("dicebook.teach.stakes.MOST_WEIGHED", 20)
    sampled = stakes.__wrapped__(farkle)
    assert sampled.is_sampled and sampled.total == pytest.approx(total, rel=0.03)


def test_the_handouts_ask_what_can_be_counted_and_name_no_method(pages, farkle):
    (question,) = first_roll(farkle)
    assert "with 3 dice to roll" in question.ask and "(5/18)" in question.working
    assert "draw method" not in pages(farkle)["lesson-plan"]


def test_play_shows_the_running_score(as_game):
    table = {0: {1: (1, Gain(2, Choice({"x": Gain(3, 1), "y": 1})))}, 1: {1: (1, "a1")}}
    game, actions, seen = readers(as_game(Gain(10, 0), table)), [], []
    for action in ("roll", "option-0", "roll", ""):
        view = reply(
            game, {"do": "play", "values": {}, "odds": True, "seed": 1, "actions": actions}
        )
        seen += re.findall(r"(?:the|final) score is (\d+)", view["board"] + view["message"])
        assert "mean score is 16" in view["message"] + view["aside"]
        actions.append([action, []])
    assert seen == ["10", "12", "15", "16", "16"]


@settings(max_examples=60)
@given(st.data(), st.booleans(), st.sampled_from([(-2, 0), (-2, 3)]))
def test_any_game_with_gains_is_taught_truly(pages, as_game, data, opponent, points):
    def after(square):  # play moves on or pays, so that nobody can gain for ever
        onward = st.sampled_from([*range(square + 1, 3), "a0", "c0"])
        gains = onward | st.builds(Gain, st.integers(*points), onward)
        options = st.dictionaries(st.sampled_from("xy"), gains, min_size=1)
        return gains | st.builds(Choice, options, st.just(opponent))

    table = {
        square: {1: (1, data.draw(after(square))), 2: (2, data.draw(after(square)))}
        | {3: (1, Gain(data.draw(st.integers(-1, 0)), square))}
        for square in range(3)
    }
    solution = as_game(data.draw(after(-1)), table)().solve()
    for working in by_hand.easiest(solution):
        (sums,) = re.findall(r": ([^:]+) = ", working.sums)
        python = re.sub(r"\d+", r"Fraction(\g<0>)", sums).translate(str.maketrans("×÷−", "*/-"))
        worth = solution.measure.of(solution.worth(working.state))
        assert eval(python, {"Fraction": Fraction}) == worth
    assert sum(solution.chances().values()) == pytest.approx(1)
    words = panel.answer(solution) + json.dumps(pages(solution))
    assert not re.search(r"None(?!:)|\binf\b|Fraction|Gain", words)


def test_a_move_that_would_pay_for_ever_is_neither_ranked_nor_offered(as_game):
    choice = Choice({"stay": 1, "dear": Gain(-2, "a0"), "cheap": Gain(-1, "a0")})
    game = readers(as_game(0, {0: {1: (1, choice)}, 1: {1: (1, Gain(-1, 1))}}))
    request = {"values": {}, "odds": False, "seed": 1, "actions": [["roll", []]]}
    assert "dear: 1.00" in reply(game, request | {"do": "solve"})["html"]
    assert [*reply(game, request | {"do": "play"})["actions"].values()] == ["dear", "cheap"]


def test_a_simulation_adds_up_the_gains(farkle):
    message = many.simulate(farkle, 1, odds=True)["message"]
    mean, error = map(float, re.search(r"is ([\d.]+), .* error of ([\d.]+)\.", message).groups())
    assert abs(mean - farkle.value) < 3 * error


def test_a_rounded_answer_never_passes_for_an_exact_one(pages, example, shown):
    solution = example("cards", "TurningCards")(sides=2).solve(places=4)
    for section in (*SECTIONS, lambda solution: show.simulation(solution, 100)):
        section(solution)
    handouts = pages(solution)
    words = [*shown.prose, *shown.alts.values(), shown.csv["positions"], shown.csv["simulation"]]
    words += [
        panel.answer(solution),
        re.sub(r"The chance is .*?\)", "", handouts["answer-key"]),
        handouts["lesson-plan"][:200],
    ]
    words += many.simulate(solution, 1, odds=True)["frames"][-1:]
    text = re.sub(r"<[^>]*>", " ", " ".join(words))
    assert not re.search(r"(?i)\bexact(ly)?\b|\d/\d", text)
    assert "5.67 (5.6737)" in text and "proved to 4 decimal places" in text
    assert "to 4 places" in repr(solution) and "to 4 places" in solution._repr_html_()


def test_a_diagram_that_could_not_be_followed_is_left_out(shown, as_game):
    table = {n: {roll: (1, min(n + roll, 20)) for roll in range(1, 7)} for n in range(20)}
    show.markov_chain(as_game(0, table, paid=False)().solve())
    assert "matrix" in shown.tables and not shown.charts


class Threes(Game):
    """Keep at least one die, and roll the rest. A 3 is free, and any other die costs its face."""

    def start(self):
        return 5

    def rolls(self, left):
        return dice.hands(f"{left}d{{0,1,2,4,5,6}}") if left else {}

    def move(self, left, hand):
        return Choice({f"keep {n}": Gain(-sum(hand[:n]), left - n) for n in range(1, left + 1)})


def test_with_few_positions_a_card_gives_their_worth_and_so_best_play():
    solution = Threes().solve()
    _, text, table, *_ = advice.card(solution)
    to_come = {int(left): Fraction(cost) for left, cost in table.rows[1:]}

    class ByTheCard(Threes):
        def move(self, left, hand):
            n = min(range(1, left + 1), key=lambda n: sum(hand[:n]) + to_come[left - n])
            return Gain(-sum(hand[:n]), left - n)

    assert "lowest sum" in text and ByTheCard().solve().value == solution.value


def test_a_rule_of_thumb_says_never_only_if_that_is_true():
    assert not [rule for rule in stakes(Threes().solve()).rules if len(rule.runs) == 1]
