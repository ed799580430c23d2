"""The numbers in the Horsies chapters, against every scratch, roll and deal of a small game."""

from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import prod, sqrt
from statistics import pvariance

import pytest

from dicebook import Chain
from dicebook.chapters.horsies import classroom, pot, race, reasons
from dicebook.games.horsies import Rules, solve
from dicebook.games.horsies.wording import reply_to_guess
from dicebook.words import decimal, percent

TWO_D6 = Counter(a + b for a, b in product(range(1, 7), repeat=2))

# The small game. Its lanes are lopsided, so that no two horses have the same numbers.
WAYS = {2: 1, 3: 2, 4: 3, 5: 2, 6: 1}
LANES = {2: 2, 3: 3, 4: 2, 5: 4, 6: 3}
SEATS = (0, 1)
SMALL = {"dice": "2d3", "lanes": tuple(LANES.values()), "scratches": 2, "players": 2, "cards": 2}


def race_chain(ways, lanes, scratched=()):
    """A state is the horses that have moved, in rising order; an ending is the winner."""

    def step(moved):
        if isinstance(moved, int):
            return
        for horse, count in ways.items():
            if horse in scratched:
                yield moved, count
            elif moved.count(horse) + 1 == lanes[horse]:
                yield horse, count
            else:
                yield tuple(sorted((*moved, horse))), count

    return Chain((), step)


@cache
def races():
    """Each order of scratching in the small game, with its chance and its race."""
    return [
        (
            (first, second),
            Fraction(WAYS[first], 9) * Fraction(WAYS[second], 9 - WAYS[first]),
            race_chain(WAYS, LANES, (first, second)),
        )
        for first, second in permutations(WAYS, 2)
    ]


def scratch_chance(horse):
    return sum(chance for scratched, chance, _ in races() if horse in scratched)


def win_chance(horse, given_scratched=None):
    cases = [case for case in races() if given_scratched in (None, *case[0])]
    wins = sum(chance * chain.outcomes().get(horse, 0) for _, chance, chain in cases)
    return wins / sum(chance for _, chance, _ in cases)


@cache
def basic_fees():
    """Mean fees, by the seat that pays, the horse that it rolled, and the race's winner."""
    fees = defaultdict(Fraction)
    for (scratched, chance, chain), winner in product(races(), WAYS):
        wins_from = chain.values({horse: int(horse == winner) for horse in WAYS}.get)
        for moved, rolls in chain.visits().items():
            if isinstance(moved, tuple):
                seat = len(moved) % len(SEATS)
                for fee, horse in enumerate(scratched, 1):
                    paid = rolls * Fraction(WAYS[horse], 9) * fee
                    fees[seat, horse, winner] += chance * paid * wins_from[moved]
    return fees


def fees_of(seat):
    return sum(fee for (payer, _, _), fee in basic_fees().items() if payer == seat)


@cache
def deals():
    """Each deal's weight, hands, and mean gain by seat."""
    dealt = []
    for cards in product(WAYS, repeat=4):
        weight = prod(4 - cards[:place].count(card) for place, card in enumerate(cards))
        hands, gains = (cards[:2], cards[2:]), [0, 0]
        for (payer, horse, winner), fee in basic_fees().items():
            if fee and winner in cards:  # or else the fee is refunded
                paid = fee * max(1, hands[payer].count(horse))
                gains[payer] -= paid
                for seat in SEATS:
                    gains[seat] += paid * hands[seat].count(winner) / cards.count(winner)
        dealt.append((weight, hands, gains))
    return dealt


def mean_gain(*first_cards, seats=SEATS):
    cases = [
        (weight, gains[seat])
        for weight, hands, gains in deals()
        for seat in seats
        if hands[seat][: len(first_cards)] == first_cards
    ]
    return sum(weight * gain for weight, gain in cases) / sum(weight for weight, _ in cases)


def signed(chips):
    """As a CSV has it."""
    return decimal(chips, signed=True).replace("−", "-")


def near(chances):
    return pytest.approx({key: float(chance) for key, chance in chances.items()})


@pytest.fixture(scope="module")
def small():
    return solve(Rules(**SMALL))


def test_the_dice_table_has_a_row_for_each_face_of_the_first_die(shown):
    race.dice_table(Rules(dice="d2+d3", combine="product", lanes=1, scratches=0))
    assert shown.tables["dice"] == [
        ["and", "1", "2", "3"],
        ["1", "1", "2", "3"],
        ["2", "2", "4", "6"],
    ]


def test_the_dice_table_counts_the_ways_for_three_dice(shown):
    race.dice_table(Rules(dice="3d2", combine="max", lanes=1, scratches=0))
    assert shown.tables["dice"] == [["Highest face", "1", "2"], ["Ways", "1", "7"]]


def test_each_horses_chances(small, shown):
    race.horse_table(small)
    race.fractions_table(small)
    assert shown.rows("horses") == [
        {
            "Horse": str(horse),
            "Ways": str(WAYS[horse]),
            "Lane": str(LANES[horse]),
            "Scratched": percent(scratch_chance(horse)),
            "Wins if it runs": percent(win_chance(horse) / (1 - scratch_chance(horse))),
            "Wins": percent(win_chance(horse)),
        }
        for horse in WAYS
    ]
    assert shown.tables["fractions"][1:] == [[str(horse), str(win_chance(horse))] for horse in WAYS]


def test_the_charts_of_winning_and_being_scratched(small, shown, mentions, has_numbers):
    wins = {horse: win_chance(horse) for horse in WAYS}
    scratches = {horse: scratch_chance(horse) for horse in WAYS}
    race.win_chart(small)
    assert shown.bars("win") == near(wins)
    labels = [text.get_text() for text in shown.axes("win").texts]
    assert labels == [decimal(100 * chance, 1) for chance in wins.values()]
    assert mentions(shown.alts["win"], f"horse {max(wins, key=wins.get)}", "most")
    race.scratch_chart(small)
    assert [bars.get_label() for bars in shown.axes("scratches").containers] == [
        "Is scratched",
        "Wins",
    ]
    assert shown.bars("scratches", series=0) == near(scratches)
    assert shown.bars("scratches", series=1) == near(wins)
    assert has_numbers(shown.alts["scratches"], percent(scratches[2]), percent(scratches[4]))


def test_a_row_of_chances_is_given_that_its_horse_is_scratched(small, shown):
    expected = {j: {i: win_chance(i, given_scratched=j) for i in WAYS} for j in WAYS}
    assert {j: small.win_if_scratched(j) for j in WAYS} == expected
    race.given_scratched(small)
    _, *rows = shown.tables["given-scratched"]
    for horse, (scratched, *cells) in zip(WAYS, rows, strict=True):
        per_cent = [100 * float(chance) for chance in expected[horse].values()]
        assert scratched == str(horse)
        assert [float(cell) for cell in cells] == pytest.approx(per_cent, abs=0.05)


def test_two_boards_side_by_side(shown, mentions):
    # With a coin, a lane of 1 beats a lane of 2 unless the first two tosses go against it.
    now = solve(Rules(dice="1d2", lanes=(1, 2), scratches=0))
    # A lane of 3 beats one of 4 with at least 3 of the first 6 tosses: 42 ways in 64.
    fairest = solve(Rules(dice="1d2", lanes=(3, 4), scratches=0))
    race.fair_chart(now, fairest)
    assert shown.tables["fair-board"] == [
        ["Horse", "Lane now", "Wins now", "Fairest lane", "Wins then"],
        ["1", "1", "75.00%", "3", "65.63%"],
        ["2", "2", "25.00%", "4", "34.38%"],
    ]
    assert shown.bars("fair-board", panel=0) == {1: 3 / 4, 2: 1 / 4}
    assert shown.bars("fair-board", panel=1) == {1: 42 / 64, 2: 22 / 64}
    assert mentions(shown.alts["fair-board"], "31.25 percentage points")
    classroom.fair_table({"A": now, "B": fairest}, "boards", "Two boards")
    assert shown.tables["boards"] == [
        ["Horse", "A: lane", "A: wins", "B: lane", "B: wins"],
        ["1", "1", "75.00%", "3", "65.63%"],
        ["2", "2", "25.00%", "4", "34.38%"],
    ]


def test_horse_2_wins_the_duel_with_two_of_the_first_four_moves(shown):
    wins = sum(moves.count(2) >= 2 for moves in product((2, 3, 3), repeat=4))
    assert race.duel().outcomes()["2 wins"] == Fraction(wins, 81)
    race.grid_diagram(race.duel())
    places = {text.get_text(): text.get_position() for text in shown.axes("grid").texts}
    (x, y), across, down = places["(0,0)"], places["(0,1)"], places["(1,0)"]
    assert across[0] > x == down[0] and across[1] == y > down[1]  # 3 across, and 2 down


def test_a_guess_is_told_how_its_horse_does(mentions, has_numbers):
    # One roll settles it, and horses 2, 3, 4 and 5 have 1, 2, 3 and 2 of the 8 ways that are left.
    solution = solve(Rules(**SMALL | {"horses": range(1, 7), "lanes": 1, "scratched": (6,)}))
    idle, third, second, best, out = (reply_to_guess(solution, horse) for horse in (1, 2, 3, 4, 6))
    assert has_numbers(idle, 1) and mentions(idle, "roll", "never")
    assert has_numbers(third, 2, "12.50%", 3) and mentions(third, "3 horses do")
    assert has_numbers(second, 3, "25.00%", 1) and mentions(second, "1 horse does")
    assert has_numbers(best, 4, "37.50%") and mentions(best, "no horse")
    assert has_numbers(out, 6) and mentions(out, "scratched", "never")


def test_the_plainest_races_favourite_is_followed_through_each_rule(small, shown, mentions):
    equal, own = (race_chain(WAYS, lanes).outcomes() for lanes in (dict.fromkeys(WAYS, 4), LANES))
    reasons.rule_by_rule(reasons.stages(small))
    assert shown.bars("rule-by-rule", panel=0) == near(equal)
    assert shown.bars("rule-by-rule", panel=1) == near(own)
    first, second, last = map(percent, (equal[4], own[4], win_chance(4)))
    assert mentions(shown.prose[0], "no scratches", "rises", first, second)
    assert mentions(shown.prose[0], "2 scratches", "falls", second, last)


def test_a_race_with_equal_lanes_and_no_scratches_has_one_stage():
    assert len(reasons.stages(solve(Rules(lanes=3, scratches=0)))) == 1


def test_a_pot_is_worked_for_the_commonest_scratches_or_the_known_ones(mentions):
    moves = race_chain({2: 1, 5: 2, 6: 1}, LANES).mean_length()
    text = pot.worked_pot(Rules(**SMALL))
    assert mentions(text, "example", "horses 4 and 3", "order")
    assert mentions(text, "(1 × 3 + 2 × 2)/4 = 1.75")
    assert mentions(text, decimal(moves), decimal(moves * 7 / 4))
    # A hand is a pair of one given horse with chance 4/20 × 3/19, and then it pays twice.
    assert mentions(text, "cards", decimal(moves * 7 / 4 * (1 + Fraction(12, 380))))
    text = pot.worked_pot(Rules(**SMALL, scratched=(6,), holders="flat"))
    assert mentions(text, "horse 6")
    assert not any(mentions(text, word) for word in ("example", "order", "cards"))


@pytest.mark.parametrize("betting", ["horsies", "shop"])
@pytest.mark.parametrize("scratch_by", ["dice", "cards"])
def test_the_worked_pot_for_every_order_of_scratches_adds_up_to_the_mean(betting, scratch_by):
    rules = Rules(**SMALL | {"scratches": 3}, betting=betting, scratch_by=scratch_by)
    odds, mean = WAYS if scratch_by == "dice" else dict.fromkeys(WAYS, 1), 0
    for order in permutations(WAYS, 3):
        left = [sum(odds[h] for h in odds if h not in order[:n]) for n in range(3)]
        chance = Fraction(prod(odds[horse] for horse in order), prod(left))
        in_race = solve(replace(rules, scratched=order)).mean_pot
        mean += chance * (in_race + pot.paid_while_scratching(rules, order))
    assert mean == solve(rules).mean_pot


def test_the_worked_pot_of_the_shop_set_counts_the_rolls_that_make_the_scratches(mentions):
    early = Fraction(6, 30) + Fraction(6 + 2 * 5, 25) + Fraction(6 + 2 * 5 + 3 * 5, 20)
    assert mentions(pot.worked_pot(Rules.read({"preset": "shop"})), decimal(early), "109.41")


def test_the_worth_of_a_first_card(small, shown, has_numbers):
    worth = {horse: mean_gain(horse) for horse in WAYS}
    assert pot.card_chart(small) == worth
    assert shown.bars("card-worth") == near(worth)
    best, worst = max(worth, key=worth.get), min(worth, key=worth.get)
    assert has_numbers(shown.alts["card-worth"], best, worst)
    most, least = (decimal(worth[card], signed=True) for card in (best, worst))
    assert has_numbers(pot.best_and_worst(worth), best, most, worst, least)


def test_the_best_card_may_win_less_often_but_win_bigger_pots(small, mentions, has_numbers):
    def pot_if_wins(horse):
        fees = sum(fee for (_, _, winner), fee in basic_fees().items() if winner == horse)
        return decimal(fees / win_chance(horse))

    card, favourite = max(WAYS, key=mean_gain), max(WAYS, key=win_chance)
    reason = pot.best_card_reason(small)
    assert mentions(reason, "bigger pots", "pairs")
    assert has_numbers(reason, pot_if_wins(card), card, pot_if_wins(favourite), favourite)


def test_the_best_card_may_be_changed_by_the_fee_for_a_pair(mentions, has_numbers):
    rules = Rules(dice="2d4", lanes=(2, 3, 4, 5, 4, 3, 2), scratches=2, cards=7)
    flat = solve(replace(rules, holders="flat"))
    assert (
        flat.pot.worth([3])
        == flat.pot.worth([7])
        == max(flat.pot.worth([horse]) for horse in rules.ways)
    )
    reason = pot.best_card_reason(solve(rules))
    assert mentions(reason, "pair") and has_numbers(reason, 3, 7)


def test_what_a_pair_adds_and_costs(small, shown):
    # Either seat is as likely, and a pair pays each basic fee on its horse a second time.
    costs = {
        horse: sum(fee for (_, rolled, _), fee in basic_fees().items() if rolled == horse) / 2
        for horse in WAYS
    }
    assert {horse: small.pot.cost_of_pair(horse) for horse in WAYS} == costs
    pot.pair_table(small)
    assert shown.rows("pairs") == [
        {
            "Horse": str(horse),
            "First card adds": signed(mean_gain(horse) - mean_gain()),
            "Second card adds": signed(mean_gain(horse, horse) - mean_gain(horse)),
            "Cost of a pair": decimal(costs[horse]),
        }
        for horse in WAYS
    ]


def test_hands_are_ranked_by_their_mean_gain(small, shown, has_numbers):
    gains = {(a, b): mean_gain(a, b) for a, b in product(WAYS, WAYS) if a <= b}
    rows = [
        {
            "Hand": f"{a} {b}",
            "Holds the winner": percent(sum(win_chance(horse) for horse in {a, b})),
            "Mean gain": signed(gains[a, b]),
        }
        for a, b in sorted(gains, key=gains.get, reverse=True)
    ]
    pot.hand_table(small)
    assert shown.rows("all-hands") == rows
    assert shown.rows("hands") == rows[:4] + rows[-4:]
    best, worst = (
        [*row["Hand"].split(), row["Mean gain"].replace("-", "−")] for row in (rows[0], rows[-1])
    )
    assert has_numbers(shown.prose[0], *best, *worst)


def test_no_hand_has_a_fifth_card_of_one_horse(shown):
    pot.hand_table(solve(Rules(dice="1d3", lanes=(1, 2, 3), scratches=1, players=2, cards=5)))
    hands = {row["Hand"] for row in shown.rows("all-hands")}
    assert "1 1 1 1 2" in hands and "1 1 1 1 1" not in hands
    assert len(hands) == 21 - 3  # all the ways to share five cards among three horses, but three


def test_each_seats_fees_and_gain(small, shown, mentions):
    first, second = (mean_gain(seats=[seat]) for seat in SEATS)
    pot.seat_table(small)
    assert shown.tables["seats"] == [
        ["Seat", "Cards", "Mean basic fees", "Mean gain"],
        ["1", "2", decimal(fees_of(0)), signed(first)],
        ["2", "2", decimal(fees_of(1)), signed(second)],
    ]
    assert first < second
    gains = (decimal(first, signed=True), decimal(second, signed=True))
    assert mentions(pot.first_roller(small), "Yes", "seat 1", gains[0], "seat 2", gains[1])


@pytest.mark.parametrize(
    ("values", "facts"),
    [
        # Each seat makes one move, so each has one turn.
        ({"lanes": 2}, ["No", "same"]),
        # Seat 1 has the only turn. It pays one chip on average, and half of that comes back.
        ({"cards": 4}, ["Yes", "seat 1", "−0.50", "seat 2", "+0.50"]),
        ({"players": 3, "cards": "all"}, ["fees", "yes", "seats 1 and 2", "seat 1"]),
        # The nth roll costs a chip with chance 1/2**n, so the seats pay 2/3 and 1/3.
        ({"betting": "shop"}, ["Yes", "most", "seat 1"]),
        # Now seat 1's first roll makes the scratch, so three seats pay 1/7, 4/7 and 2/7.
        (
            {"betting": "shop", "scratched": (), "players": 3},
            ["another seat", "most", "seat 2"],
        ),
        (
            {"betting": "shop", "scratched": (), "players": 3, "cards": "all"},
            ["fees", "no", "seat 1", "no more"],
        ),
    ],
)
def test_rolling_first_in_a_race_with_one_runner(values, facts, mentions):
    game = Rules(dice="1d2", lanes=1, scratched=(1,), scratches=1, players=2, cards=1)
    answer = pot.first_roller(solve(replace(game, holders="flat", **values)))
    assert mentions(answer, *facts)


def test_an_odd_card_may_make_up_for_rolling_first(mentions):
    solution = solve(Rules.read({"preset": "shop", "players": 6, "scratched": "7,2,9,5"}))
    assert solution.mean_net[0] > sum(solution.mean_net) / 6
    assert mentions(pot.first_roller(solution), "makes up")


def test_seats_within_a_thousandth_of_the_pot_are_level(mentions, has_numbers):
    solution = solve(Rules.read({"preset": "shop"}))
    gap = decimal(max(solution.mean_net) - min(solution.mean_net))
    answer = pot.first_roller(solution)
    assert mentions(answer, "hardly") and has_numbers(answer, gap)


def test_the_middle_of_a_simulation_leaves_out_a_twentieth_at_each_end(shown, has_numbers):
    gains = [Fraction(2 * n + 1, 2) for n in range(-10, 30)]  # from −9.5 to 29.5
    pot.spread_chart(gains, seed=1)
    assert has_numbers(shown.alts["spread"], "90%", 1, "−8", "+28")
    assert sum(bar.get_height() for bar in shown.axes("spread").patches) == pytest.approx(1)


def test_the_chances_on_each_length_of_track(shown, monkeypatch, has_numbers):
    monkeypatch.setattr(classroom, "TRACKS", (1,))
    classroom.track_chart(classroom.by_track(Rules(scratches=0), 2), 2)
    one, two = (race_chain(TWO_D6, dict.fromkeys(TWO_D6, lane)).outcomes() for lane in (1, 2))
    assert shown.rows("track") == [
        {"Squares": squares} | {f"Horse {horse}": percent(wins[horse]) for horse in (7, 6, 5, 4)}
        for squares, wins in (("1", one), ("2", two))
    ]
    _, *lines = shown.axes("track").lines
    assert [list(line.get_ydata()) for line in lines] == [
        [float(one[horse]), float(two[horse])] for horse in (7, 6, 5)
    ]
    assert has_numbers(shown.alts["track"], 7, "17%", percent(two[7], 0), 2)


def test_lanes_in_proportion_are_as_short_as_they_can_be(has_numbers):
    # The differences 0, 1 and 2 of a three-sided and a two-sided die come in 2, 3 and 1 ways.
    rules = Rules(dice="d3+d2", combine="difference", lanes=5, scratches=0)
    solution = classroom.in_proportion(rules)
    chain = race_chain({0: 2, 1: 3, 2: 1}, {0: 2, 1: 3, 2: 1})
    best, worst = (percent(chain.outcomes()[horse]) for horse in (2, 1))
    assert classroom.lanes_of(solution) == "2, 3, 1"
    assert has_numbers(classroom.spread(solution), 2, best, 1, worst)
    assert has_numbers(classroom.length_of(solution), round(chain.mean_length()))
    standard = classroom.in_proportion(Rules(combine="difference", lanes=1, scratches=0))
    assert classroom.lanes_of(standard) == "3, 5, 4, 3, 2, 1"  # for 6, 10, 8, 6, 4 and 2 ways


def test_horses_that_tie_are_named_together():
    one_roll = solve(Rules(lanes=1, scratches=0))
    assert (
        classroom.spread(one_roll)
        == "horse 7 wins 16.67% of races, while horses 2 and 12 each win 2.78%"
    )


def test_horse_7s_lead_over_every_pair_of_rolls():
    pairs = product(TWO_D6.elements(), repeat=2)
    leads = [rolls.count(7) - rolls.count(6) for rolls in pairs]
    mean, deviation = classroom.lead_after(2)
    assert mean == Fraction(sum(leads), len(leads))
    assert deviation == pytest.approx(sqrt(pvariance(leads)))


def test_the_finishing_times_of_horses_2_and_7(shown, mentions):
    def alone(horse, lane):
        ways = TWO_D6[horse]
        return Chain(0, lambda n: [(n + 1, ways), (n, 36 - ways)] if n < lane else []).lengths(120)

    two, seven = alone(2, 2), alone(7, 7)
    reasons.erratic_chart(solve(Rules(scratches=0)), by=20)
    ax = shown.axes("finishing-times")
    assert [list(line.get_ydata()) for line in ax.lines] == [
        [float(chance) for chance in times] for times in (two, seven)
    ]
    assert {"Horse 2: mean 72", "Horse 7: mean 42"} < {text.get_text() for text in ax.texts}
    by_then = percent(sum(two[:21])), percent(sum(seven[:21]))
    assert mentions(shown.alts["finishing-times"], 20, 2, by_then[0], 7, by_then[1])


def test_the_shaded_rolls_end_nine_races_in_ten(shown):
    reasons.erratic_chart(solve(Rules(lanes=2, scratches=0)), by=5)
    lengths = race_chain(TWO_D6, dict.fromkeys(TWO_D6, 2)).lengths(12)
    (band,) = shown.axes("finishing-times").patches
    last = round(band.get_width())
    assert sum(lengths[:last]) < Fraction(9, 10) <= sum(lengths[: last + 1])


def test_the_clocks_tick_in_the_order_that_their_description_gives(shown, has_numbers):
    reasons.clocks_chart()
    texts = shown.axes("clocks").texts
    both = sorted((*text.get_position(), text.get_text()) for text in texts)
    order = [horse for _, row, horse in both if row == 2]
    assert has_numbers(shown.alts["clocks"], *order, 2)  # and then the winner
    assert order[:4].count("2") == 2


@pytest.mark.parametrize(
    ("values", "is_drawn"),
    [
        ({"lanes": "3,6,9,12,15,18,15,12,9,6,3"}, True),
        ({"lanes": 4}, False),  # the horse that is rolled most wins
        ({"lanes": "1,9,9,9,9,9,9,9,9,9,9"}, False),  # horse 2 is simply faster
        ({"scratched": 2}, False),
    ],
)
def test_an_upset_is_put_down_to_an_erratic_horse_only_where_one_wins(shown, values, is_drawn):
    rules = Rules.read({"scratches": 0, **values})
    reasons.upset(solve(rules), solve(replace(rules, scratched=())))
    assert ("upset" in shown.charts) == is_drawn
