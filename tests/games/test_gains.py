"""Games that keep score with `Gain`, and answers to so many places."""

import json
import pickle
from fractions import Fraction
from itertools import product
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook import Chain, Choice, Gain, Game, dice, optimise
from dicebook.browser import pad
from dicebook.exact import loops, policies, quantiles, slow
from dicebook.exact.floats import sparse
from dicebook.games import moves, numbers
from dicebook.games.pig import Pig

ENDS = {"a0": 0, "b1": 1, "c3": 3}


@st.composite
def scored(draw, opponent=True, leaky=True):
    """A start, and `{roll: (ways, what follows)}` for each square. A leaky roll may always end."""
    squares = range(draw(st.integers(1, 4)))
    points = st.integers(-3, 3) | st.just(Fraction(1, 2))
    whose = st.booleans() if opponent else st.just(False)

    def gaining(nodes):
        return nodes | st.builds(Gain, points, nodes)

    def choice(nodes):
        return st.builds(Choice, st.dictionaries(st.sampled_from("xy"), nodes, min_size=1), whose)

    state = gaining(st.sampled_from([*squares, *squares, *ENDS]))
    after = state | gaining(choice(state | choice(state) if leaky else state))
    rolls = st.dictionaries(st.integers(1, 2), st.tuples(st.integers(1, 3), after), min_size=1)
    way_out = {0: (1, draw(st.sampled_from(list(ENDS))))} if leaky else {}
    return Gain(draw(points), 0), {square: draw(rolls) | way_out for square in squares}


@pytest.fixture(scope="session")
def game_of(as_game):
    return lambda first, table: as_game(first, table)()


def for_so_many_rolls(first, table, most, score_in_state):
    """A state is a square, the rolls so far, and the score or else 0."""

    def carried(node, rolls, score):
        if isinstance(node, Choice):
            options = {x: carried(to, rolls, score) for x, to in node.options.items()}
            return Choice(options, node.opponent)
        if isinstance(node, Gain):
            if score_in_state:
                return carried(node.state, rolls, score + node.points)
            return Gain(node.points, carried(node.state, rolls, score))
        return node, rolls, score

    class Limited(Game):
        def start(self):
            return carried(first, 0, 0)

        def rolls(self, state):
            rolls = table.get(state[0], {}) if state[1] < most else {}
            return {roll: ways for roll, (ways, _) in rolls.items()}

        def move(self, state, roll):
            return carried(table[state[0]][roll][1], state[1] + 1, state[2])

        def payoff(self, end):
            return ENDS.get(end[0], 0) + end[2]

        def describe(self, state):
            return str(state[0])

    return Limited()


@given(scored(), st.integers(1, 4))
def test_gains_are_worth_the_same_as_a_score_in_the_state(rules, most):
    gains, state = (for_so_many_rolls(*rules, most, where).solve() for where in (False, True))
    for result in ("value", "variance", "outcomes", "mean_rolls"):
        assert getattr(gains, result) == getattr(state, result)
    assert gains.scores == pytest.approx(state.scores, abs=1e-11)


def by_iteration(first, table, rounds=400):
    values = dict.fromkeys(table, 0.0) | ENDS

    def worth(node):
        if isinstance(node, Choice):
            return (min if node.opponent else max)(map(worth, node.options.values()))
        return node.points + worth(node.state) if isinstance(node, Gain) else values[node]

    for _, (square, rolls) in product(range(rounds), table.items()):
        total = sum(ways for ways, _ in rolls.values())
        values[square] = sum(ways * worth(after) for ways, after in rolls.values()) / total
    return worth(first)


@given(scored())
@settings(max_examples=40)
def test_gains_in_loops_and_against_an_opponent(game_of, rules):
    solution = game_of(*rules).solve()
    assert float(solution.value) == pytest.approx(by_iteration(*rules, 250), abs=1e-9)
    scores = solution.scores.items()
    assert float(sum(p * score for score, p in scores)) == pytest.approx(solution.value, abs=1e-6)
    spread = sum(p * (score - solution.value) ** 2 for score, p in scores)
    assert float(spread) == pytest.approx(solution.variance, rel=1e-4, abs=1e-4)


@given(scored(opponent=False, leaky=False))
@settings(max_examples=120)
def test_where_play_need_not_end_a_game_is_solved_or_refused_for_a_true_reason(game_of, rules):
    try:
        value = game_of(*rules).solve().value
    except ValueError as error:
        if "gaining" in str(error):
            assert "gain " in str(error).partition("loop")[2]
        else:
            assert "No play is sure to end" in str(error)
    else:  # iteration may also idle, which can only do better; but nobody gains without end
        sooner, later = (by_iteration(*rules, rounds) for rounds in (150, 300))
        assert value <= later + 1e-3 and later < sooner + 3


def send_to_floats(patch):
    patch.setattr(loops, "BIG", 0)
    patch.setattr(loops, "MANY", 0)
    patch.setattr(quantiles, "BIG", 0)


@given(scored(), st.sampled_from([0, 10, 40, 400]), st.sampled_from(["small", "big", "tangled"]))
def test_every_answer_to_so_many_places_is_within_its_bound(game_of, rules, places, treated_as):
    exact, bound = game_of(*rules).solve(exact=True), Fraction(1, 10**places)
    wanted = ("value", "mean_rolls", "median_rolls", "never", "outcomes", "scores", "variance")
    truth = {result: getattr(exact, result) for result in wanted}
    with pytest.MonkeyPatch.context() as patch:
        if treated_as != "small":
            send_to_floats(patch)
            patch.delattr(policies.Loop, "settle")  # it would hide floats that always give up
            patch.setattr(sparse, "TANGLED", 0 if treated_as == "tangled" else inf)
        near = game_of(*rules).solve(places=places)
        assert near.places == places and exact.places is None
        for result in wanted[:4]:
            assert abs(getattr(near, result) - truth[result]) <= bound
        assert near.outcomes.keys() == truth["outcomes"].keys()
        assert all(abs(near.outcomes[end] - p) <= bound for end, p in truth["outcomes"].items())
        assert abs(near.variance - truth["variance"]) <= max(bound, 1e-9)
        assert all(abs(near.scores.get(x, 0) - p) < 1e-10 for x, p in truth["scores"].items())


@given(scored(leaky=False))
def test_floats_never_change_an_answer_where_play_need_not_end(game_of, rules):
    def answer(**how):
        try:
            return game_of(*rules).solve(**how).value
        except ValueError as error:
            return str(error)

    exact = answer(exact=True)
    with pytest.MonkeyPatch.context() as patch:
        send_to_floats(patch)
        near = answer(places=12)
    if not isinstance(exact, str):
        assert abs(near - exact) <= 1e-12
    elif "opponent" not in exact:  # a bracket can prove that nobody would want to play for ever
        assert isinstance(near, str)


@pytest.fixture
def one_square(game_of):
    return lambda after: game_of(0, {0: {"roll": (1, after)}})


def test_endless_gaining_is_refused_with_its_loop(one_square):
    game = one_square(Choice({"stop": "b1", "spin": Gain(5, 0)}))
    with pytest.raises(ValueError, match=r"for ever, round this loop: 0 → choose 'spin' → gain 5"):
        _ = game.solve().value


@pytest.mark.parametrize(("prize", "value"), [(1, 1), (2, 1), (3, None)])
def test_a_gamble_that_may_be_repeated_is_refused_only_if_it_pays(game_of, prize, value):
    table = {
        0: {"roll": (1, Choice({"bet": 1, "leave": "b1"}))},
        1: {"win": (1, Gain(prize, 0)), "lose": (2, Gain(-1, 0))},
    }
    if value is None:
        with pytest.raises(ValueError, match="choose 'bet' → 1 → gain 3"):
            _ = game_of(0, table).solve().value
    else:
        solution = game_of(0, table).solve()
        assert (solution.value, solution.never) == (value, 0)


def test_with_points_to_pay_a_move_that_may_never_end_is_avoided(game_of):
    start = Choice({"risky": 0, "slow": Gain(-9, "a0")})
    table = {0: {1: (1, "c3"), 2: (1, 1)}, 1: {1: (1, Gain(-1, 1))}}
    solution = game_of(start, table).solve()
    assert solution.value == -9
    assert [option.label for option in solution.options(solution.moves.start)] == ["slow"]
    with pytest.raises(ValueError, match="No play is sure to end from 0"):
        _ = game_of(0, table).solve().value


def test_an_opponent_who_can_stall_for_ever_still_pays_what_was_gained(game_of):
    table = {0: {1: (1, Gain(2, 1))}, 1: {1: (1, Choice({"stall": 1, "end": "c3"}, opponent=True))}}
    assert game_of(0, table).solve().value == 2


def test_a_gain_is_no_tuple_that_a_game_might_use_and_takes_only_exact_points():
    assert Gain(1, 2) != (1, 2) and pickle.loads(pickle.dumps(Gain(1, 2))) == Gain(1, 2)
    for points in (0.5, "home"):
        with pytest.raises(ValueError, match=r"points first, as an int or a Fraction"):
            Gain(points, 3)


def test_a_step_may_give_gains_to_optimise_but_not_to_a_chain():
    step = {0: [(Gain(4, 0), 1), (Gain(1, "over"), 1)]}.get
    best = optimise(0, step, lambda end: 0)
    assert (best.value, best.states, best.chain().mean_length()) == (5, (0, "over"), 2)
    with pytest.raises(ValueError, match=r"Gain\(4, 0\) keeps a score. Use optimise"):
        Chain(0, step)


def test_chance_alone_at_yahtzee():
    class Chance(Game):
        def start(self):
            return 3, 5  # rolls and dice left

        def rolls(self, state):
            return dice.hands(f"{state[1]}d6") if all(state) else {}

        def move(self, state, hand):
            left, high_first = state[0] - 1, sorted(hand, reverse=True)
            counts = range(len(hand) + 1) if left else [len(hand)]
            return Choice({n: Gain(sum(high_first[:n]), (left, len(hand) - n)) for n in counts})

    assert Chance().solve().value == Fraction(70, 3)


def test_the_upper_boxes_of_yahtzee(example):
    solution = example("yahtzee", "UpperYahtzee")().solve()
    assert solution.places is None and round(solution.value, 9) == Fraction("59.163200435")


@pytest.mark.parametrize(
    ("sides", "rolls", "places"), [(2, "5.673651", None), (6, "50.317928", 10)]
)
def test_turning_cards_is_exact_if_that_is_quick(example, sides, rolls, places):
    solution = example("cards", "TurningCards")(sides=sides).solve()
    assert solution.places == places and round(-solution.value, 6) == Fraction(rolls)
    assert abs(solution.mean_rolls + solution.value) <= 2e-10


def test_bearing_off(example):
    rolls = -example("bearing_off", "BearingOff")().solve().value
    assert round(rolls * Fraction(49, 6) - 42, 2) == Fraction("9.94")


def test_the_royal_game_of_ur(example):
    solution = example("ur", "RoyalGameOfUr")().solve()
    assert solution.places == 10 and round(solution.value, 6) == Fraction("0.518573")
    assert abs(solution.outcomes["first"] - solution.value) <= 2e-10


@pytest.mark.parametrize(
    ("target", "first"),
    [(30, "0.56791474"), pytest.param(100, "0.53059273", marks=pytest.mark.release)],
)
def test_pig_for_two(example, target, first):
    solution = example("pig", "TwoPlayerPig")(target=target).solve(places=10)
    assert round(solution.value, 8) == Fraction(first)


def test_left_center_right(example):
    chances = example("lcr", "LeftCenterRight")().solve().outcomes.values()
    assert [round(p * 10_000) for p in chances] == [1937, 1938, 1999, 2063, 2062]


def test_a_rounded_answer_prints_as_a_decimal_and_a_variant_keeps_its_places(example):
    solution = example("cards", "TurningCards")(sides=1).solve(places=4).varied(sides=2)
    assert (repr(solution.value), f"{solution.value:.2f}") == ("-5.6737", "-5.67")


def test_few_places_still_tell_close_moves_apart(one_square):
    solution = one_square(Choice({"x": "a0", "y": Gain(Fraction(1, 1000), "a0")})).solve(places=1)
    (decision,) = solution.meetings
    assert [(o.label, o.cost) for o in solution.options(decision)][1] == ("x", Fraction(1, 1000))


def test_a_game_turns_to_places_if_the_exact_solver_foresees_trouble(example, monkeypatch):
    cards = example("cards", "TurningCards")
    monkeypatch.setattr(numbers.forecast, "tangles", lambda *_: 0)
    monkeypatch.setattr(numbers, "QUICK", 0.01)
    assert cards(sides=4).solve().places == 10
    assert cards(sides=4).solve(exact=True).places is None


def test_a_solver_of_its_own_refuses_only_what_it_cannot_give(one_square):
    assert Pig(target=5).solve(places=3).places == 10
    for more in ({"exact": True}, {"places": 11}):
        with pytest.raises(ValueError, match="Pig is solved to 10 places, and no more closely"):
            Pig(target=5).solve(**more)
    with pytest.raises(ValueError, match="not for both"):
        one_square("a0").solve(places=3, exact=True)


class Climb(Game):
    max_states = 30_000

    def start(self):
        return 0

    def rolls(self, height):
        return {1: 1} if height < 25_000 else {}

    def move(self, height, roll):
        return Choice({"up": Gain(1, height + 1)})


def test_choices_and_gains_are_not_counted_as_states_and_a_search_tells_of_its_progress():
    told = []
    with slow.watched(lambda *news: told.append(news)):
        assert Climb().solve().value == 25_000
    assert told[0][0].startswith("Found 1") and told[0][1] is None and told[-1][1] > 50


def test_a_crowd_of_choices_that_are_waiting_to_be_explored_is_no_reason_to_refuse(game_of):
    game = game_of(0, {0: {n: (1, Choice({"x": Gain(n, "a0")})) for n in range(150)}})
    type(game).max_states = 10
    assert game.solve().value == Fraction(149, 2)


def test_the_browser_says_that_its_limits_are_lower(one_square, monkeypatch):
    monkeypatch.setattr(moves, "HAS_SCIPY", False)
    monkeypatch.setattr(numbers, "HAS_SCIPY", False)
    monkeypatch.setattr(Climb, "max_states", 100)
    with pytest.raises(ValueError, match=r"more than 100 states.*browser has lower limits"):
        _ = Climb().solve().value
    monkeypatch.setattr(numbers.forecast, "tangles", lambda *_: 1e6)
    with pytest.raises(ValueError, match="more than 5 minutes"):
        _ = one_square("a0").solve(places=10).outcomes


def test_the_commands_take_places_and_the_json_says_so(examples, dicebook):
    cards = examples / "cards.py", "-p", "sides", 2
    exact, near = (dicebook("solve", *cards, "--json", *how) for how in ([], ["--places", 3]))
    assert "places" not in json.loads(exact.out)
    assert json.loads(near.out)["places"] == 3
    assert json.loads(near.out)["results"]["mean_rolls"] == "5.674"
    swept = dicebook("sweep", cards[0], "sides", 1, 2, "--places", 3).out
    assert "5.67" in swept and "proved to 3 decimal places" in swept
    checked = dicebook("check", examples / "pig.py", "-p", "target", 5, "--count", "first", 9,
                       "--count", "second", 2, "--json", "--places", 8)  # fmt: skip
    assert json.loads(checked.out)["places"] == 8
    assert "not for both" in dicebook("solve", *cards, "--places", 3, "--exact").err
    assert "for a game's .py file" in dicebook("run", "pig", "--exact").err


def test_the_scratch_pad_solves_as_its_last_line_asks(examples):
    code = (examples / "cards.py").read_text("utf-8").replace("rule(6,", "rule(2,")
    assert "4 decimal places" not in pad.run(code)["game"]["answer"]["html"]
    reply = pad.run(f"{code}\nTurningCards().solve(places=4)")
    assert "4 decimal places" in reply["game"]["answer"]["html"]
    assert "--places 4" in reply["game"]["answer"]["command"]
