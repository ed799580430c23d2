"""Each shortcut is held to the engine, and each description to play by the written rules."""

import ast
import re
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement, count, product
from math import comb, inf, prod
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from dicebook import Chain, Choice, dice, games, optimise
from dicebook.chapters.pig import by_table
from dicebook.exact import slow
from dicebook.games.is_it_fair import IsItFair, fairness, match
from dicebook.games.moves import Decision
from dicebook.games.pig import Pig, race
from dicebook.games.river_crossing import RiverCrossing
from dicebook.games.snakes_and_ladders import SnakesAndLadders
from dicebook.games.solution import Solution
from dicebook.publish.sources import ROOT

TEN_PLACES = Fraction(1, 10**10)
seeds = st.integers(0, 999)


def allowed(kind, **rules):
    def make(values):
        try:
            return kind(**values)
        except ValueError:
            reject()

    return st.fixed_dictionaries(rules).map(make)


def described(game, rolls, holds=None):
    """The state at the end, when the description is given these rolls."""
    state = game.start()
    while game.rolls(state):
        state = game.move(state, next(rolls))
        if isinstance(state, Choice):
            state = state.options["Hold" if holds(state.options["Roll"].total) else "Roll"]
    return state


def thrown(faces, seed):
    random = Random(seed)
    return (tuple(map(random.choice, faces)) for _ in count())


def spelt(faces):
    return "+".join(f"d{{{','.join(map(str, die))}}}" for die in faces)


# Is it fair?

some_dice = st.lists(st.lists(st.integers(-1, 5), min_size=1, max_size=4), min_size=1, max_size=3)
results = st.lists(st.integers(0, 6), max_size=4) | st.sampled_from(["even", "odd", "prime"])
fair_games = allowed(
    IsItFair,
    dice=some_dice.map(spelt),
    combine=st.sampled_from(["sum", "difference", "product", "max", "min", "higher"]),
    first=results,
    second=st.just("rest") | results,
    points=st.lists(st.integers(1, 3), min_size=2, max_size=2),
    rounds=st.integers(1, 4),
    target=st.sampled_from([0, 0, 1, 5]),
    throws=st.integers(1, 2),
)


def scorer(game, faces):
    """0, 1 or None, for every face that was thrown."""
    if game.combine == "higher":
        mine, theirs = sum(faces[::2]), sum(faces[1::2])
        return None if mine == theirs else int(mine < theirs)
    low, high = min(faces), max(faces)
    ways = {"sum": sum(faces), "product": prod(faces), "max": high, "min": low}
    n = ways.get(game.combine, high - low)
    prime = n > 1 and all(n % d for d in range(2, n))
    for player, claim in enumerate((game.first, game.second)):
        if {"even": n % 2 == 0, "odd": n % 2 == 1, "prime": prime, "rest": True}.get(claim):
            return player
        if isinstance(claim, tuple) and n in claim:
            return player
    return None


@given(fair_games)
def test_a_match_is_the_engines(game):
    ours, engine = game.solve(), Solution(game)
    assert (ours.outcomes, ours.mean_rolls) == (engine.outcomes, engine.mean_rolls)
    for state in engine.chain.states:
        assert ours.chance_of("first", state) == engine.chance_of("first", state)


@given(fair_games, seeds)
def test_a_match_goes_by_the_written_rules(game, seed):
    faces = dice.faces(game.dice) * (game.throws if game.combine == "higher" else 1)
    counted = Counter(scorer(game, throw) for throw in product(*faces))
    assert game.shares == (counted[0], counted[1], counted[None])
    score = [0, 0]
    for played, throw in enumerate(thrown(faces, seed), 1):
        if (player := scorer(game, throw)) is not None:
            score[player] += game.points[player]
        if max(score) >= game.target if game.target else played == game.rounds:
            break
    rolls = thrown(faces, seed)
    if game.combine == "higher":
        rolls = ((sum(throw[::2]), sum(throw[1::2])) for throw in rolls)
    winner = "draw" if score[0] == score[1] else ("first", "second")[score[0] < score[1]]
    assert game.describe(described(game, rolls)) == winner


@given(
    st.tuples(*[st.integers(0, 4)] * 3).filter(any),
    st.tuples(*[st.integers(1, 7)] * 2),
    st.integers(0, 9),
    st.integers(-20, 20),
)
def test_a_match_from_any_lead_is_the_sum_over_every_pair_of_scores(shares, points, rolls, lead):
    (p, q, r), ways = shares, Counter()
    for i, j in product(range(rolls + 1), repeat=2):
        if i + j <= rolls:
            margin = lead + i * points[0] - j * points[1]
            orders = comb(rolls, i) * comb(rolls - i, j)
            ways[(margin > 0) - (margin < 0)] += orders * p**i * q**j * r ** (rolls - i - j)
    expected = [Fraction(ways[sign], ways.total()) for sign in (1, -1, 0)]
    assert match.most_points(shares, points, rolls, lead) == expected


def test_the_longest_matches_and_the_boldest_habit_are_solved():
    big = {"dice": "20d100", "combine": "sum", "first": [1009], "second": [1011]}
    for length in ({"rounds": 1000}, {"target": 1000}):  # totals that are as likely as each other
        first, second, *_ = IsItFair(**big, **length).solve().outcomes.values()
        assert first == second > 0
    assert 0 < Pig(rounds=20, dice="2d6", hold_at=250).solve().habit < 1


def test_a_parameter_that_plays_no_part_is_pointed_out():
    with pytest.warns(UserWarning, match="throws plays no part.*in a duel"):
        IsItFair(combine="product", throws=6)


def test_many_dice_are_rolled_by_their_result():
    game = IsItFair(dice="6d6", first=[5])
    spans = Counter(max(hand) - min(hand) for hand in product(range(6), repeat=6))
    assert game.rolls(game.start()) == spans
    assert Solution(game).outcomes == game.solve().outcomes


@given(fair_games.filter(lambda game: game.combine != "higher"))
def test_a_split_is_offered_whenever_there_is_one_and_each_is_fair(game):
    offered = fairness.splits(game)
    for first, second in offered:
        rules = vars(game.rules) | {"first": first, "second": second, "points": (1, 1)}
        chances = IsItFair(**rules).solve().chances()
        assert chances["first"] == chances["second"] > 0
    if len(game.ways) <= 7:
        signs = [each for each in product((1, -1, 0), repeat=len(game.ways)) if any(each)]
        leads = [sum(map(prod, zip(each, game.ways.values(), strict=True))) for each in signs]
        assert bool(offered) == (0 in leads)


# Snakes and ladders

boards = allowed(
    SnakesAndLadders,
    squares=st.integers(5, 8),
    jumps=st.dictionaries(st.integers(1, 4), st.integers(0, 5), max_size=2).map(
        lambda jumps: {start: end for start, end in jumps.items() if start != end}
    ),
    die=st.sampled_from([[1, 2], [1, 2, 3], [0, 1, 1, 4], [1, 2, 9]]),
    landing=st.sampled_from(["exact", "overshoot", "bounce"]),
    players=st.integers(1, 3),
    again=st.sampled_from([[], [], [1], [2]]),
)


def literally(game, square, face):
    square += face
    if square > game.squares and game.landing == "exact":
        return square - face
    if square > game.squares:
        square = max(0, 2 * game.squares - square) if game.landing == "bounce" else game.squares
    return dict(game.jumps).get(square, square)


@settings(max_examples=40)
@given(boards)
def test_the_seats_are_the_engines_on_all_the_players_at_once(game):
    ours, engine = game.solve(), Solution(game)
    for state in engine.chain.states[:: 1 + len(engine.chain.states) // 5]:
        for seat in ours.chances():
            assert abs(ours.chance_of(seat, state) - engine.chance_of(seat, state)) < TEN_PLACES / 4
    assert game.again or abs(ours.mean_rolls - engine.mean_rolls) < 1e-6


@given(boards)
def test_one_players_turns_are_those_of_a_chain_with_a_step_for_each_turn(game):
    def roll(at):
        square, is_over = at
        faces = () if is_over or square == game.squares else game.die
        return [((literally(game, square, n), n not in game.again), 1) for n in faces]

    def turn(square):
        ends = Chain((square, False), roll).outcomes().items() if square < game.squares else ()
        return [(to, chance) for (to, _), chance in ends]

    ours, turns = game.solve(), Chain(0, turn)
    assert ours.mean_turns == turns.mean_length()
    assert ours.median_turns == turns.quantile(Fraction(1, 2))


@given(boards, seeds)
def test_a_race_goes_by_the_written_rules(game, seed):
    squares, player = [0] * game.players, 0
    for (face,) in thrown([game.die], seed):
        squares[player] = literally(game, squares[player], face)
        if squares[player] == game.squares:
            break
        player = player if face in game.again else (player + 1) % game.players
    end = described(game, (face for (face,) in thrown([game.die], seed)))
    assert end[0] == tuple(squares)
    assert game.describe(end) == ("first", "second", "third")[player] or game.players == 1


# Pig

# Any small die: it may have gaps, a safe 0, and any face twice, even the bad one.
odd_dice = st.lists(st.integers(0, 7), min_size=2, max_size=5).filter(
    lambda die: {*die[1:]} - {0, die[0]}
)
pig_dice = st.one_of(
    st.fixed_dictionaries({"dice": st.sampled_from(["d6", "2d6"]), "bust": st.integers(1, 6)}),
    odd_dice.map(lambda die: {"dice": spelt([die]), "bust": die[0]}),
)


class Capped(Pig):
    """So that a turn has an end, for the engine. Best play stops long before it."""

    habit = 0

    def move(self, turn, roll):
        after = super().move(turn, roll)
        if not isinstance(after, Choice) or turn.player:
            return after
        total = after.options["Roll"].total
        if self.habit:
            return after.options["Hold" if total >= self.habit else "Roll"]
        return after.options["Hold"] if total > 30 else after


@settings(max_examples=12)
@given(pig_dice, st.integers(1, 13))
def test_a_race_in_pig_is_the_engines(thrown, target):
    game = Pig(**thrown, target=target)
    ours, engine = game.solve(), Solution(game)
    assert abs(Fraction(ours.win[0]) - engine.value) < TEN_PLACES
    assert abs(ours.mean_rolls - engine.mean_rolls) < 0.1
    for state in map(engine._graph.node, range(len(engine._graph.states))):
        if isinstance(state, tuple) and not isinstance(state, Decision):
            assert abs(ours.worth(state) - engine.worth(state)) < TEN_PLACES


@pytest.mark.repeats
@pytest.mark.parametrize(("thrown", "target"), [("d6", 41), ("2d6", 41)])
def test_a_race_that_is_long_enough_for_holding_and_its_habit_are_the_engines(thrown, target):
    game, ways = Pig(dice=thrown, target=target, hold_at=9), dice.throws(thrown)

    def step(state):
        if isinstance(state[0], str):
            _, turn, held = state
            return Choice({"Roll": turn, "Hold": held}, opponent=turn.player == 1)
        moves = Counter()
        for roll in game.rolls(state):
            to = game.move(state, roll)
            moves[("choose", *to.options.values()) if isinstance(to, Choice) else to] += ways[roll]
        return moves.items()

    def habit(state):
        turn = state[1]
        return best.policy[state] if turn.player else ("Hold" if turn.total >= 9 else "Roll")

    ours, best = game.solve(), optimise(game.start(), step, game.payoff, places=12)
    assert abs(ours.win[0] - best.value) < 1e-10 and "Hold" in best.policy.values()
    for state in best.policy:
        assert ("Hold" if ours.holds(*state[1][1:4]) else "Roll") in best.moves(state)
    ends = best.chain(habit).outcomes(places=16)
    assert abs(sum(p for end, p in ends.items() if game.payoff(end)) - ours.habit) < 1e-10


def test_pig_with_other_dice_has_the_values_of_a_separate_solver():
    assert round(Pig(bust=6, target=50).solve().win[0], 9) == Decimal("0.537937288")
    from_0 = Pig(dice="d{0,1,2,3,4,5,6,7,8,9}", bust=0)
    assert round(from_0.solve().win[0], 9) == Decimal("0.547067374")


def test_a_race_is_proved_though_a_player_who_never_held_would_take_an_age():
    game = Pig(dice="d{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2}", target=32)  # 20**16 turns
    assert abs(Fraction(game.solve().win[0]) - Solution(game).value) < TEN_PLACES


def test_pigs_dice_have_one_spelling():
    typed = ("1D6", "d6+d6", "d6 d6", "d{3,2,1}", "d{5, 0, 1}")
    assert [Pig(dice=each).dice for each in typed] == ["d6", "2d6", "2d6", "d3", "d{0,1,5}"]


def test_a_longer_race_is_that_of_plain_iteration_and_tells_of_its_progress():
    race.race.cache_clear()
    told = []
    with slow.watched(lambda _, share: told.append(share)):
        assert float(Pig(target=45).solve().win[0]) == pytest.approx(by_table(45), abs=1e-9)
    assert told == sorted(set(told)) and len(told) > 10 and told[-1] < 100


@settings(max_examples=8)
@given(pig_dice, st.integers(1, 2), st.integers(1, 25))
def test_rounds_of_pig_are_the_engines(thrown, rounds, hold_at):
    rules = thrown | {"rounds": rounds, "hold_at": hold_at}
    ours, engine, steady = Pig(**rules).solve(), Solution(Capped(**rules)), Capped(**rules)
    assert (ours.mean_score, ours.mean_rolls) == (engine.value, engine.mean_rolls)
    assert ours.outcomes == engine.outcomes
    steady.habit = hold_at
    assert ours.habit == Solution(steady).value


@settings(max_examples=10)
@given(pig_dice, st.integers(1, 30), st.integers(1, 12))
def test_pig_alone_is_the_engines_with_a_cost_for_each_turn(thrown, target, hold_at):
    game = Pig(**thrown, target=target, players=1, hold_at=hold_at)

    def fewest_turns(is_free):
        def step(state):
            if isinstance(state[0], str):
                _, turn, held = state
                habit = held if turn.total >= hold_at else turn
                return Choice({1: turn, 2: held} if is_free else {1: habit})
            # A turn is charged for on a total of 0, so a safe 0 must not come back there.
            rolls = {roll: n for roll, n in game.rolls(state).items() if any(roll) or not game.bust}
            return [(uncounted(game.move(state, roll)), n) for roll, n in rolls.items()]

        def cost(state):
            return int(not isinstance(state[0], str) and not state.total)

        return -optimise(game.start(), step, lambda end: 0, cost=cost).value

    def uncounted(to):
        if isinstance(to, Choice):
            return "choose", *map(uncounted, to.options.values())
        return to._replace(turns=0)

    assert abs(Fraction(game.solve().mean_turns) - fewest_turns(True)) < TEN_PLACES
    assert abs(Fraction(game.solve().habit) - fewest_turns(False)) < TEN_PLACES


@given(pig_dice, st.integers(1, 40), st.integers(1, 2), st.sampled_from([0, 0, 3]), seeds)
@pytest.mark.filterwarnings("ignore:.*plays no part")
def test_pig_goes_by_the_written_rules(kind, target, players, rounds, seed):
    game = Pig(**kind, target=target, players=players, rounds=rounds)
    faces, bad = dice.faces(kind["dice"]), kind["bust"]
    scores, rolls = [0] * (1 if rounds else players), thrown(faces, seed)
    for turn in count():
        player, total = turn % len(scores), 0
        while total < 8 and (rounds or scores[player] + total < target):
            if bad in (roll := next(rolls)):
                scores[player], total = 0 if roll == (bad, bad) else scores[player], 0
                break
            total += sum(roll)
        scores[player] += total
        if turn + 1 == rounds if rounds else scores[player] >= target:
            break
    paid = scores[0] if rounds else {1: -turn - 1, 2: player == 0}[players]
    assert game.payoff(described(game, thrown(faces, seed), lambda total: total >= 8)) == paid


# River Crossing

placings = st.lists(st.integers(2, 6), min_size=1, max_size=4)
rivers = allowed(
    RiverCrossing,
    dice=st.sampled_from(["2d3", "d6", "2d4-d2", "d{2,2,2,3,4,5,5,6}"]),
    counters=placings,
    rival=placings,
)


@given(rivers)
def test_a_crossing_is_the_engines(game):
    ours, engine = game.solve(), Solution(game)
    assert (ours.outcomes, ours.mean_rolls) == (engine.outcomes, engine.mean_rolls)
    alone = RiverCrossing(dice=game.dice, counters=game.counters, rival=[99])
    assert ours.mean_to_clear == Solution(alone).mean_rolls


@given(rivers.filter(lambda game: game.solve().mean_to_clear < inf), seeds)
def test_a_crossing_goes_by_the_written_rules(game, seed):
    first, second, faces = list(game.counters), list(game.rival), dice.faces(game.dice)
    for throw in thrown(faces, seed):
        for bank in (first, second):
            if sum(throw) in bank:
                bank.remove(sum(throw))
        if not (first and second):
            break
    winner = "second" if first else "first" if second else "draw"
    assert game.describe(described(game, thrown(faces, seed))) == winner


@pytest.mark.parametrize(("kind", "size"), [("2d3", 6), ("d{1,1,1,1,1,1,2,2,3,4}", 7), ("2d6", 3)])
def test_no_placing_is_quicker_than_the_quickest(kind, size):
    def solved(placing):
        return RiverCrossing(dice=kind, counters=placing).solve()

    every = combinations_with_replacement(dice.totals(kind), size)
    quickest = solved([2] * size).quickest
    assert solved(quickest).mean_to_clear == min(solved(each).mean_to_clear for each in every)


# All four


@pytest.mark.parametrize(
    ("kind", "rules", "field", "said"),
    [
        (IsItFair, {"first": "even", "second": "prime"}, "second", "Both players .* given 2,"),
        (IsItFair, {"first": [9], "second": [8]}, "first", "No roll scores"),
        (IsItFair, {"dice": "3d6", "combine": "higher"}, "dice", "needs two dice"),
        (IsItFair, {"dice": "2d{H,T}"}, "dice", "whole number"),
        (IsItFair, {"dice": "21d6"}, "dice", "1 to 20 dice"),
        (IsItFair, {"dice": "9d100", "combine": "product"}, "dice", "10,000 results"),
        (IsItFair, {"dice": "2d6-d6"}, "dice", "only from a sum"),
        (IsItFair, {"dice": "d6-d6", "combine": "higher"}, "dice", "only from a sum"),
        (IsItFair, {"points": [2]}, "points", "two numbers"),
        (SnakesAndLadders, {"squares": 30}, "jumps", "1:38 does not fit 30 squares"),
        (SnakesAndLadders, {"jumps": "5:9,5:2"}, "jumps", "Two jumps start on square 5"),
        (SnakesAndLadders, {"jumps": "5:1,6:1", "die": "d2"}, "jumps", "beyond square 4"),
        (SnakesAndLadders, {"jumps": [], "die": [2, 3]}, "die", "who reaches square 99"),
        (SnakesAndLadders, {"again": [7]}, "again", "The die has no 7"),
        (SnakesAndLadders, {"again": "1..6"}, "again", "no turn ends"),
        (Pig, {"dice": "2d6", "target": 200}, "target", "120 at most"),
        (Pig, {"dice": "2d6", "rounds": 40}, "rounds", "20 at most"),
        (Pig, {"dice": "d20", "rounds": 8}, "rounds", "7 at most"),
        (Pig, {"bust": 0}, "bust", "d6 has no 0"),
        (Pig, {"dice": "d{0,0,1}"}, "dice", "Nobody could ever score"),
        *(
            (Pig, {"dice": thrown}, "dice", "2d6, or one die .* up to 20 faces")
            for thrown in ("d21", "d{1,21}", "d{1,-2}", "d{1,pig}", "2d8", "3d6", "d6-d6", "0d6", 6)
        ),
        (RiverCrossing, {"rival": []}, "rival", "from 1 to 120"),
        (RiverCrossing, {"dice": "9d6"}, "dice", "2,000 ways"),
    ],
)
def test_senseless_rules_are_refused_with_their_cause(kind, rules, field, said):
    with pytest.raises(ValueError, match=said) as refusal:
        kind(**rules)
    assert refusal.value.field == field


def test_work_that_would_take_too_long_is_refused():
    with pytest.raises(ValueError, match="too long to follow"):
        _ = (
            SnakesAndLadders(squares=40, die="d2", jumps=dict.fromkeys(range(2, 40, 2), 0))
            .solve()
            .win
        )
    with pytest.raises(ValueError, match="quickest placing of 60 counters"):
        _ = RiverCrossing(counters=[7] * 60).solve().quickest


@pytest.mark.parametrize("name", ["is_it_fair", "snakes_and_ladders", "pig", "river_crossing"])
def test_a_game_uses_only_what_a_readers_could(name):
    public = set(re.findall(r":: (dicebook[\w.]+)", (ROOT / "book/api.md").read_text("utf-8")))
    public |= {"dicebook.dice", "dicebook.svg"}
    public |= {f"dicebook.words.{word}" for word in sys.modules["dicebook.words"].__all__}
    files = Path(games.__file__).with_name(name).glob("*.py")
    imported = {
        f"{node.module}.{alias.name}"
        for file in files
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("dicebook")
        for alias in node.names
    }
    others = {each for each in imported if not each.startswith(f"dicebook.games.{name}.")}
    assert "dicebook.Game" in others and others <= public
