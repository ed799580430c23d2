"""Best play, against trying every policy and against the Shut the Box solver."""

from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product
from math import inf

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dicebook import Chain, Choice, optimise
from dicebook.dice import ways
from dicebook.games import shut_the_box

# A random game may have none.
pytestmark = pytest.mark.filterwarnings("ignore:This game has no ending")

repeatable = settings(derandomize=True, deadline=None, max_examples=200)


@st.composite
def games(draw, least, opponent=False):
    """{state: a Choice, pairs or nothing}, and payoffs from so few that ties are common."""
    size = draw(st.integers(1, 6))
    states = st.integers(0, size + 2)
    rolls = st.lists(
        st.tuples(states, st.sampled_from([1, 1, 2, 3, 10**30])), min_size=1, max_size=3
    )
    choices = st.dictionaries(st.sampled_from("abc"), states, min_size=1)
    choices = st.builds(Choice, choices, st.booleans() if opponent else st.just(False))
    table = {state: draw(choices | rolls) for state in range(size)}
    paid = st.integers(least, 3) | st.just(Fraction(1, 2))
    return table, {end: draw(paid) for end in range(size, size + 3)}


def policies(table):
    options = {state: moves.options for state, moves in table.items() if isinstance(moves, Choice)}
    return [dict(zip(options, labels, strict=True)) for labels in product(*options.values())]


def played(table, policy, start):
    fixed = {state: [(table[state].options[label], 1)] for state, label in policy.items()}
    return Chain(start, (table | fixed).get)


def mean(chain, payoffs):
    return sum(chance * payoffs[end] for end, chance in chain.outcomes().items())


def check_against_every_policy(table, payoffs):
    best = optimise(0, table.get, payoffs.get)
    plans = policies(table)
    worth = {s: max(mean(played(table, plan, s), payoffs) for plan in plans) for s in best.states}
    assert best.value == worth[0] == mean(best.chain(), payoffs)
    for state in best.states:
        assert best.value_of(state) == worth[state]
        assert mean(played(table, best.policy, state), payoffs) == worth[state]
        options = table[state].options if isinstance(table.get(state), Choice) else {}
        assert best.moves(state) == [x for x in options if worth[options[x]] == worth[state]]


@repeatable
@given(games(least=0))
def test_no_policy_does_better_and_the_given_one_does_as_well(any_size, game):
    check_against_every_policy(*game)


@repeatable
@given(games(least=-3))
def test_a_loss_is_refused_just_where_play_could_go_on_for_ever(game):
    table, payoffs = game
    chains = [played(table, policy, 0) for policy in policies(table)]
    losing = any(payoffs[end] < 0 for chain in chains for end in chain.outcomes())
    if losing and any(chain.mean_length() == inf for chain in chains):
        with pytest.raises(ValueError, match="negative"):
            optimise(0, table.get, payoffs.get)
    else:
        check_against_every_policy(table, payoffs)


def within(near, exact, places):
    return type(near) is Decimal and abs(Fraction(near) - exact) <= Fraction(1, 10**places)


def sides(table):
    """Every strategy of the player, and every strategy of the opponent."""
    return [
        policies({s: m for s, m in table.items() if isinstance(m, Choice) and m.opponent == side})
        for side in (False, True)
    ]


# The opponent can hold play for ever only by choosing so twice; and so can the player.
THEY_HOLD = {0: Choice({"a": 2, "b": 1}, True), 1: Choice({"a": 2, "b": 0}, True)}, {2: 1}
BOTH_HOLD = {0: Choice({"a": 1, "b": 2}), 1: Choice({"a": 0, "b": 3}, True)}, {2: 1, 3: 2}


@settings(repeatable, max_examples=2 * settings().max_examples)
@given(games(least=0, opponent=True))
@example(THEY_HOLD)
@example(BOTH_HOLD)
def test_neither_side_does_better_against_any_strategy(any_size, game):
    table, payoffs = game
    best, near = (optimise(0, table.get, payoffs.get, places=n) for n in (None, 8))
    mine, theirs = sides(table)
    for state in best.states:

        def paid(*plans, state=state):
            return mean(played(table, plans[0] | plans[1], state), payoffs)

        value = max(min(paid(plan, reply) for reply in theirs) for plan in mine)
        assert best.value_of(state) == value and within(near.value_of(state), value, 8)
        for found, loss in ((best, 0), (near, Fraction(1, 10**8))):
            assert min(paid(found.policy, reply) for reply in theirs) >= value - loss
            assert max(paid(found.policy, plan) for plan in mine) <= value + loss
        options = table[state].options if isinstance(table.get(state), Choice) else {}
        assert best.moves(state) == [x for x in options if best.value_of(options[x]) == value]
        assert set(best.moves(state)) <= set(near.moves(state))


costs = st.lists(st.sampled_from([0, 0, 1, 2, Fraction(1, 3)]), min_size=6, max_size=6)


@settings(repeatable, max_examples=2 * settings().max_examples)
@given(games(least=-3), costs)
@example(({0: Choice({"a": 1, "b": 2}), 1: Choice({"a": 0})}, {2: -1}), [0] * 6)  # idling is free
def test_with_costs_no_play_that_surely_ends_does_better(any_size, game, charges):
    table, payoffs = game

    def net(plan, state):
        chain = played(table, plan, state)
        if chain.mean_length() == inf:
            return -inf
        return mean(chain, payoffs) - sum(charges[s] * n for s, n in chain.visits().items())

    def solve(**more):
        return optimise(0, table.get, payoffs.get, cost=charges.__getitem__, **more)

    if max(net(plan, 0) for plan in policies(table)) == -inf:
        with pytest.raises(ValueError, match="No play is sure to end from 0"):
            solve()
        return
    best, near = solve(), solve(places=8)
    worth = {state: max(net(plan, state) for plan in policies(table)) for state in best.states}
    for state, value in worth.items():
        if value == -inf:
            assert best.moves(state) == []
            with pytest.raises(ValueError, match="No play is sure to end"):
                best.value_of(state)
            continue
        assert best.value_of(state) == net(best.policy, state) == value
        assert within(near.value_of(state), value, 8)
        assert net(near.policy, state) >= value - Fraction(1, 10**8)
        options = table[state].options if isinstance(table.get(state), Choice) else {}
        ties = [x for x in options if worth[options[x]] - charges[state] == value]
        assert best.moves(state) == ties


def test_an_idle_move_ties_but_is_not_played():
    table = {"a": Choice({"wait": "a", "over": "b"}), "b": Choice({"back": "a", "finish": "won"})}
    best = optimise("a", table.get, lambda end: 1)
    assert best.moves("a") == ["wait", "over"]
    assert best.policy == {"a": "over", "b": "finish"}


def test_a_generator_may_return_a_choice():
    def step(state):
        if state == "look":
            return Choice({"stick": 3, "roll": "roll"})
        if state == "roll":
            yield from ((face, 1) for face in range(1, 7))

    assert optimise("look", step, lambda face: face).value == Fraction(7, 2)


def test_any_policy_gives_a_chain():
    table = {"look": Choice({"stick": 1, "roll": "roll"}), "roll": [("look", 1), (2, 1)]}
    best = optimise("look", table.get, lambda end: end)
    assert best.chain().mean_length() == 4
    assert best.chain({"look": "stick"}).outcomes() == {1: 1}
    assert best.chain(lambda state: "stick").outcomes() == {1: 1}


def test_a_very_long_game():
    def step(n):
        return Choice({"stop": -n - 1, "go": n + 1}) if 0 <= n < 20_000 else []

    assert optimise(0, step, lambda end: abs(end) % 20_000).value == 19_999


def test_a_very_long_loop_with_its_prize_at_the_far_end():
    def step(n):
        return Choice({"back": n - 1, "on": n + 1}) if 0 < n < 10_000 else []

    assert optimise(1, step, lambda end: end).chain().outcomes() == {10_000: 1}


def test_a_very_long_loop_with_a_loss():
    walk = optimise(1, lambda k: [(k - 1, 1), (k + 1, 1)] if 0 < k < 5_000 else [], lambda k: k - 2)
    assert walk.value == -1


@pytest.mark.parametrize(
    ("tiles", "dice", "win_total", "goal"),
    [(9, "2d6", 0, "win"), (9, "2d6", 3, "win"), (7, "2d4", 0, "sum"), (6, "1d8", 2, "sum")],
)
def test_shut_the_box_agrees_with_its_own_solver(tiles, dice, win_total, goal):
    def step(state):
        up, roll = state
        if sum(up) <= win_total:
            return []
        if roll is None:
            return [((up, total), weight) for total, weight in ways(dice).items()]
        moves = [move for n in range(1, 5) for move in combinations(up, n) if sum(move) == roll]
        return Choice({move: (up.difference(move), None) for move in moves}) if moves else []

    def payoff(end):
        won = sum(end[0]) <= win_total
        return won if goal == "win" else 0 if won else -sum(end[0])

    best = optimise((frozenset(range(1, tiles + 1)), None), step, payoff)
    rules = shut_the_box.Rules(tiles=tiles, dice=dice, win_total=win_total, goal=goal)
    assert abs(best.value) == shut_the_box.solve(rules).value
