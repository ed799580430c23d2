import tracemalloc
import warnings
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations, product
from math import prod
from random import Random
from statistics import fmean, stdev
from typing import get_args

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from sympy.polys.matrices import DomainMatrix

from dicebook import Chain
from dicebook.chapters.horsies.fair import fairest_board, gap
from dicebook.exact.results import smooth_fraction
from dicebook.exact.slow import SlowWarning
from dicebook.games.horsies import Rules, solve
from dicebook.games.horsies.play import horse_for, play
from dicebook.games.horsies.rules import Combine
from dicebook.teach.verdict import judge


@st.composite
def small_tables(draw, fields=("1d3", "2d2", "2d3", "d2-d3", "d2+d4 difference", "2d3 max")):
    dice, _, combine = draw(st.sampled_from(fields)).partition(" ")
    dice = {"dice": dice, "combine": combine or "sum"}
    horses = list(Rules(**dice, lanes=1, scratches=0).ways)
    board = sorted({*horses, *draw(st.sets(st.integers(0, 9), max_size=1))})
    scratches = draw(st.integers(0, len(horses) - 1))
    players = draw(st.integers(2, 3))
    return Rules(
        **dice,
        horses=board,
        lanes=[draw(st.integers(1, 3)) for _ in board],
        scratches=scratches,
        scratch_by=draw(st.sampled_from(["dice", "cards"])),
        scratched=draw(st.permutations(horses))[: scratches * draw(st.booleans())],
        players=players,
        cards=draw(st.integers(1, 5 - players)),
        fees=[draw(st.integers(0, 5)) for _ in range(scratches)],
        holders=draw(st.sampled_from(["per-card", "double", "flat"])),
        unclaimed=draw(st.sampled_from(["refund", "stays"])),
    )


THREE_HORSES = ("1d3", "2d2", "2d2 product", "2d3 difference")


@st.composite
def betting_tables(draw):
    rules = draw(small_tables(THREE_HORSES).filter(lambda rules: rules.scratch_count))
    rules = replace(rules, betting=draw(st.sampled_from(["horsies", "shop"])))
    if draw(st.booleans()):
        return rules
    # Two horses make a deck of 8, which three players share unevenly.
    whole_deck = {"dice": "2d2", "combine": "max", "horses": (), "lanes": rules.lanes[:2]}
    return replace(rules, **whole_deck, cards="all", scratches=1, scratched=(), fees=rules.fees[:1])


def scratch_orders(rules):
    if rules.scratched:
        return [(rules.scratched, 1)]
    odds = {h: ways if rules.scratch_by == "dice" else 1 for h, ways in rules.ways.items()}
    total = sum(odds.values())
    return [
        (
            order,
            prod(
                Fraction(odds[h], total - sum(map(odds.get, order[:i])))
                for i, h in enumerate(order)
            ),
        )
        for order in permutations(odds, rules.scratches)
    ]


def race(rules, scratched):
    """The chance of each (winner, moves), by the general engine."""

    def step(state):
        for horse, ways in rules.ways.items() if state[0] == "racing" else ():
            if horse not in scratched:
                moves = tuple(sorted((*state[1], horse)))
                won = moves.count(horse) == rules.lane[horse]
                yield ((horse, len(moves)) if won else ("racing", moves)), ways

    return Chain(("racing", ()), step).outcomes()


def deals(deck, sizes):
    """How many deals give each tuple of hands."""
    if not sizes:
        return Counter({(): 1})
    counts = Counter()
    for hand, number in Counter(combinations(deck, sizes[0])).items():
        rest = sorted((Counter(deck) - Counter(hand)).elements())
        for others, more in deals(rest, sizes[1:]).items():
            counts[hand, *others] += number * more
    return counts


def shop_rolls(rules):
    """By the general engine: for each (order of scratches, winner), its chance, and that chance
    times the mean that each seat pays for its rolls."""
    ends = defaultdict(lambda: [0] * (rules.players + 1))

    def step(state):
        order, moved, seat = state
        if moved is None:  # the scratches are not rolled
            return [((order, (), 0), chance) for order, chance in scratch_orders(rules)]
        if any(moved.count(horse) == rules.lane[horse] for horse in moved):
            return []
        rolls = []
        for horse, ways in rules.ways.items():
            after = (order, tuple(sorted((*moved, horse))))
            if horse in order:
                after = (order, moved)
            elif len(order) < rules.scratch_count:
                after = ((*order, horse), moved)
            rolls.append(((*after, (seat + 1) % rules.players), ways))
        return rolls

    def result(state):
        return state[0], next(h for h in state[1] if state[1].count(h) == rules.lane[h])

    chain = Chain(((), () if rules.scratch_by == "dice" and not rules.scratched else None, 0), step)
    playing = [state for state in chain.states if chain.transitions(state)]
    steps = sympy.Matrix([[chain.transitions(a).get(b, 0) for b in playing] for a in playing])
    visits = DomainMatrix.from_Matrix(sympy.eye(len(playing)) - steps).to_field().inv().to_Matrix()
    for end in set(map(result, chain.outcomes())):
        chance = chain.values(lambda state, end=end: result(state) == end)
        ends[end][-1] = chance[chain.states[0]]
        for (order, moved, seat), times in zip(playing, visits[0, :], strict=True):
            for horse, fee in zip(order, rules.fee_scale, strict=False):
                then = chance[order, moved, (seat + 1) % rules.players]
                share = Fraction(rules.ways[horse], sum(rules.ways.values()))
                ends[end][seat] += Fraction(times.p, times.q) * share * fee * then
    return ends


def payments(rules, hands, races):
    """For each way to end: the winner, and its chance times what each seat pays."""
    top = {"per-card": 4, "double": 2, "flat": 1}[rules.holders]
    if rules.betting == "shop":
        for (order, winner), (*rolled, chance) in races.items():
            fees = dict(zip(order, rules.fee_scale, strict=True))
            cards = [sum(fees.get(card, 0) for card in hand) for hand in hands]
            yield winner, [a + chance * b for a, b in zip(rolled, cards, strict=True)]
        return
    for order, chance, ends in races:
        live = sum(ways for horse, ways in rules.ways.items() if horse not in order)
        per_turn = [
            sum(
                Fraction(fee * rules.ways[h] * min(top, max(1, hand.count(h))), live)
                for h, fee in zip(order, rules.fee_scale, strict=True)
            )
            for hand in hands
        ]
        for (winner, moves), p in ends.items():
            turns = [len(range(seat, moves, rules.players)) for seat in range(rules.players)]
            yield winner, [chance * p * fee * n for fee, n in zip(per_turn, turns, strict=True)]


def brute_force_pot(rules):
    """The mean pot, and for each deal its chance and each seat's gain."""
    deck = sorted(list(rules.ways) * 4)
    dealt = deck if rules.cards == "all" else deck[: rules.players * rules.cards]
    counts = deals(deck, [len(dealt[seat :: rules.players]) for seat in range(rules.players)])
    pot, rows = 0, []
    if rules.betting == "shop":
        races = shop_rolls(rules)
    else:
        races = [(order, chance, race(rules, order)) for order, chance in scratch_orders(rules)]
    for hands, number in counts.items():
        share, net = Fraction(number, counts.total()), [0] * rules.players
        for winner, paid in payments(rules, hands, races):
            held = [hand.count(winner) for hand in hands]
            pot += share * sum(paid)
            for seat in range(rules.players):
                back = paid[seat] * (rules.unclaimed == "refund")
                taken = sum(paid) * Fraction(held[seat], sum(held)) if any(held) else back
                net[seat] += taken - paid[seat]
        rows.append((hands, share, net))
    return pot, rows


@given(st.lists(st.integers(2, 5), min_size=2, max_size=3), st.sampled_from(get_args(Combine)))
def test_the_ways_are_those_of_rolling_every_face(sides, combine):
    sides = sides[:2] if combine == "difference" else sides
    rules = Rules(dice="+".join(f"d{n}" for n in sides), combine=combine, lanes=1, scratches=0)
    rolls = product(*(range(1, n + 1) for n in sides))
    assert rules.ways == Counter(horse_for(rules, list(faces)) for faces in rolls)


def test_a_die_that_is_taken_away_gives_horses_below_0():
    rules = Rules(dice="D2 − d3 d2", lanes=1, scratches=0)
    assert (rules.dice, rules.ways) == ("2d2-d3", {-1: 1, 0: 3, 1: 4, 2: 3, 3: 1})
    assert solve(rules).win[-1] == Fraction(1, 12)


@given(small_tables())
def test_the_race_agrees_with_the_general_engine(rules):
    win, length, scratched = Counter(), Counter(), Counter()
    for order, chance in scratch_orders(rules):
        scratched.update(dict.fromkeys(order, chance))
        for (winner, moves), p in race(rules, order).items():
            win[winner] += chance * p
            length[moves] += chance * p
    solution = solve(rules)
    assert Counter(solution.win) == win and sum(solution.win.values()) == 1
    assert Counter(solution.scratched) == scratched
    assert Counter(dict(enumerate(solution.lengths))) == length
    assert solution.mean_moves == sum(moves * p for moves, p in length.items())
    for horse in +scratched:
        assert sum(solution.win_if_scratched(horse).values()) == 1


@settings(max_examples=40)
@given(betting_tables())
def test_the_pot_agrees_with_every_deal(rules):
    solution, seats = solve(rules), range(rules.players)
    pot, rows = brute_force_pot(rules)
    assert solution.mean_pot == pot
    assert solution.mean_net == [sum(p * net[seat] for _, p, net in rows) for seat in seats]
    assert rules.unclaimed == "stays" or sum(solution.mean_net) == 0
    for hand in {hands[0] for hands, _, _ in rows} if len(set(rules.hands)) == 1 else ():
        held = [(p, net[s]) for hands, p, net in rows for s in seats if hands[s] == hand]
        assert solution.pot.worth(hand) == sum(p * gain for p, gain in held) / sum(
            p for p, _ in held
        )


def test_a_card_is_worth_the_mean_of_the_hands_that_it_starts():
    solution = solve(Rules(cards=2))
    seconds = Counter(list(solution.win) * 4) - Counter([7])
    assert (
        solution.pot.worth([7])
        == sum(n * solution.pot.worth([7, h]) for h, n in seconds.items()) / 43
    )


def test_the_cost_of_a_pair_by_hand():
    # Horse 2 needs 3 moves, and horse 1 comes up once a move: 3 fees of 5, half of them ours.
    rules = Rules(dice="1d2", lanes=3, scratched=[1], fees=[5], players=2, cards=2)
    assert solve(rules).pot.cost_of_pair(1) == Fraction(15, 2)
    assert solve(rules).mean_rolls == 6
    assert solve(replace(rules, holders="flat")).pot.cost_of_pair(1) == 0


@settings(max_examples=20)
@given(small_tables(("1d3", "2d2")), st.integers(1, 4))
def test_the_search_finds_the_weakest_favourite_of_any_board(rules, longest):
    every = product(range(1, longest + 1), repeat=len(rules.lane))
    boards = [solve(replace(rules, lanes=lanes)) for lanes in every]
    search = fairest_board(rules, longest)
    assert search.weakest_favourite == min(max(board.win.values()) for board in boards)
    assert max(search.fairest.rules.lane.values()) <= longest
    assert gap(search.fairest) <= gap(boards[0])


def test_literal_play_fits_the_exact_values():
    rules, random = Rules(players=3, cards=8, unclaimed="stays"), Random(7)
    solution, games = solve(rules), [play(rules, random) for _ in range(4000)]
    assert judge(solution, Counter(str(game.winner) for game in games)).p_value > 0.01
    assert abs(sum(sum(game.paid) for game in games) / 4000 - solution.mean_pot) < 0.8
    assert abs(sum(game.gains()[0] for game in games) / 4000 - solution.mean_net[0]) < 0.6


@settings(max_examples=25)
@given(small_tables(), st.sampled_from(["horsies", "shop"]), st.booleans())
def test_literal_play_fits_on_any_table(rules, betting, deal_all):
    rules, random = replace(rules, betting=betting, cards="all" if deal_all else 1), Random(1)
    solution, games = solve(rules), [play(rules, random) for _ in range(600)]
    samples = [([sum(game.paid) for game in games], solution.mean_pot)]
    samples += zip(
        zip(*(game.gains() for game in games), strict=True), solution.mean_net, strict=True
    )
    samples += [([game.winner == h for game in games], p) for h, p in solution.win.items()]
    for sample, exact in samples:
        values = list(map(float, sample))
        assert abs(fmean(values) - exact) <= 4.5 * stdev(values) / 600**0.5 + 0.01


def test_with_no_scratches_the_deck_does_not_matter():
    solution = solve(Rules(dice="1d2", lanes=2, scratches=0, players=30, betting="shop"))
    assert (solution.mean_pot, set(solution.mean_net)) == (0, {0})


def test_lanes_ten_times_as_long_still_solve():
    assert sum(solve(Rules(lanes=[10 * lane for lane in Rules().lanes])).win.values()) == 1


@pytest.mark.parametrize(
    "values",
    [
        {"dice": "10d40", "combine": "max", "scratches": 1, "lanes": 11},
        {"dice": "10d4", "scratches": 0, "lanes": 56},
    ],
)
def test_rules_with_very_long_fractions_warn_before_any_race_is_run(values, monkeypatch):
    monkeypatch.setattr("dicebook.games.horsies.heats.Race", None)
    with warnings.catch_warnings(action="error"), pytest.raises(SlowWarning, match="Fewer dice"):
        solve(Rules(**values))


def test_no_preset_warns():
    with warnings.catch_warnings(action="error"):
        for name in Rules.named_presets:
            solve(Rules.read({"preset": name}))


def test_memory_is_bounded_without_changing_the_answer(monkeypatch):
    rules = Rules(dice="10d14", combine="max", scratches=1, lanes=6)
    expected = solve(rules).win
    monkeypatch.setattr("dicebook.games.horsies.race.MEMORY", 0)
    tracemalloc.start()
    try:
        solution = solve(rules)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert solution.win == expected and peak < 800_000


@given(st.integers(), st.integers(0, 300), st.lists(st.integers(1, 50), max_size=4))
def test_a_fraction_over_known_primes_is_in_its_lowest_terms(number, power, bases):
    top, bottom = number * 6**power, prod(bases) ** 200
    found = smooth_fraction(top, bottom, prod(bases))
    assert found.as_integer_ratio() == Fraction(top, bottom).as_integer_ratio()
