"""The betting in pictures and tables."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement, count
from math import ceil, comb, floor

import numpy as np

from dicebook import svg
from dicebook.games.horsies import solve
from dicebook.games.horsies.hands import multiple
from dicebook.games.horsies.rules import SUITS, Rules
from dicebook.games.horsies.solution import Solution
from dicebook.games.horsies.wording import extremes, named
from dicebook.show import figures, page, tables
from dicebook.words import decimal, listing, percent, plural

MAX_HANDS = 1_500
BARS = 50  # roughly, in the chart of a simulation
LEVEL = Fraction(1, 1_000)  # of the pot: seats that are closer than this count as level


def aside(title: str, text: str, *exhibits: Callable[[], None]) -> None:
    """A passage that most readers can skip, where only some rules call for it."""
    page.say(f'<details class="db-aside-fold">\n<summary>{title}</summary>\n\n{text}')
    for show in exhibits:
        show()
    page.say("</details>")


def worked_pot(rules: Rules) -> str:
    """The formula for the mean pot, with numbers in it, for one order of scratches."""
    commonest = sorted(rules.ways, key=lambda horse: -rules.ways[horse])
    out = rules.scratched or tuple(commonest[: rules.scratch_count])
    known = solve(replace(rules, scratched=out))
    fees = [(fee, rules.ways[horse]) for fee, horse in zip(rules.fee_scale, out, strict=True)]
    running = sum(ways for horse, ways in rules.ways.items() if horse not in out)
    per_move = Fraction(sum(fee * ways for fee, ways in fees), running)
    basic = per_move * known.mean_moves
    page.agree(basic, sum(known.pot.seat_fees))
    scratches = f"{named(out)} {'are' if len(out) > 1 else 'is'} scratched"
    order = ", in that order" if len(out) > 1 else ""
    working = " + ".join(f"{fee:,} × {ways:,}" for fee, ways in fees)
    text = (
        f"{'In the game,' if rules.scratched else 'For example, suppose that'} {scratches}{order}. "
        f"The runners have {plural(running, 'way')} between them, so a move costs "
        f"({working})/{running:,} = {decimal(per_move)} chips on average. That race lasts "
        f"{decimal(known.mean_moves)} moves on average, which makes {decimal(basic)} chips in "
        "basic fees."
    )
    if early := paid_while_scratching(rules, out):
        text += f" The rolls that make the scratches add {decimal(early)}."
    if known.mean_pot == basic:
        return text
    return f"{text} The fees for cards bring its pot up to {decimal(known.mean_pot + early)}."


def paid_while_scratching(rules: Rules, order: Sequence[int]) -> Fraction:
    """Each wait for the next scratch is paid for just as a wait for a move is."""
    if rules.betting != "shop" or not rules.rolls_for_scratches:
        return Fraction()
    paid, at_stake, live = Fraction(), 0, sum(rules.ways.values())
    for fee, horse in zip(rules.fee_scale, order, strict=True):
        paid += Fraction(at_stake, live)
        at_stake, live = at_stake + fee * rules.ways[horse], live - rules.ways[horse]
    return paid


def card_chart(solution: Solution) -> dict[int, Fraction]:
    """Chart and return the mean gain of a player whose first card is each horse."""
    worth = _first_cards(solution)
    best, worst = extremes(worth)
    if best == worst:
        finding = "Every card is worth the same"
    else:
        finding = (
            f"The best first card is {listing(best, 'or')}, and the worst is {listing(worst, 'or')}"
        )
    with figures.chart("card-worth", "The worth of a card", finding, height=3.3) as ax:
        ax.bar(list(worth), [float(gain) for gain in worth.values()], color=svg.EXACT)
        ax.axhline(0, color=svg.INK, linewidth=0.8)
        ax.set(xlabel="Your first card", ylabel="Mean gain (chips)")
        ax.grid(axis="y")
        figures.number_axis(ax, list(worth))
    return worth


def best_and_worst(worth: dict[int, Fraction]) -> str:
    """What the chart of first cards shows, with its numbers."""
    best, worst = extremes(worth)
    most, least = (decimal(worth[cards[0]], signed=True) for cards in (best, worst))
    if best == worst:
        return f"It is {most} chips, whichever card you see."
    return (
        f"The best card to see is {listing(best, 'or')}, with an expected gain of {most} chips. "
        f"The worst is {listing(worst, 'or')}, with {least}."
    )


def _first_cards(solution: Solution) -> dict[int, Fraction]:
    return {horse: solution.pot.worth([horse]) for horse in solution.rules.ways}


def best_card_reason(solution: Solution) -> str:
    """Why the best first card is what it is. Each cause is tested before it is named."""
    rules = solution.rules
    best, worst = extremes(_first_cards(solution))
    favourites, _ = extremes(solution.win)
    if best == worst:
        return ""
    if both := sorted(set(best) & set(favourites)):
        return f"The best card is no surprise. No horse wins more often than {named(both)}."
    opening = "The best card is not the likeliest winner."
    best_if_flat, _ = extremes(_first_cards(solve(replace(rules, holders="flat"))))
    if set(best_if_flat) & set(favourites):
        return (
            f"{opening} The cause is the extra fee for holding a pair, since your first card may "
            "be joined by a second: without that rule, the best card would be "
            f"{listing(best_if_flat, 'or')}."
        )
    card, favourite = best[0], favourites[0]
    cards_pot = solution.pot.basic_fees_if_wins(card)
    favourites_pot = solution.pot.basic_fees_if_wins(favourite)
    collects_more = cards_pot * solution.win[card] > favourites_pot * solution.win[favourite]
    if rules.betting == "horsies" and collects_more:
        pot = "Before the extra fees for pairs, the pot" if pairs_pay_more(rules) else "The pot"
        return (
            f"{opening} One reason is that it wins bigger pots. "
            f"{pot} averages {decimal(cards_pot)} chips when horse {card} wins, and "
            f"{decimal(favourites_pot)} when horse {favourite} does."
        )
    return f"{opening} A card's worth also depends on what it costs, and on the pots that it wins."


def pairs_pay_more(rules: Rules) -> bool:
    return max(rules.hands) > 1 and multiple(rules, 2) > 1


def pair_table(solution: Solution) -> None:
    """What a first and a second card add, and what the higher fees cost each pair."""
    nothing = solution.pot.worth([])
    rows = []
    for horse in solution.rules.ways:
        one, two = solution.pot.worth([horse]), solution.pot.worth([horse, horse])
        rows.append(
            {
                "Horse": horse,
                "First card adds": decimal(one - nothing, signed=True),
                "Second card adds": decimal(two - one, signed=True),
                "Cost of a pair": decimal(solution.pot.cost_of_pair(horse)),
            }
        )
    tables.table(rows, "pairs", "What cards of one horse add to a player's mean gain, in chips")


def hand_table(solution: Solution) -> None:
    rules, size = solution.rules, solution.rules.hands[0]
    if comb(len(rules.ways) + size - 1, size) > MAX_HANDS:
        page.say(f"There are too many different hands to rank. The limit is about {MAX_HANDS:,}.")
        return
    hands = combinations_with_replacement(rules.ways, size)
    worth = {
        hand: solution.pot.worth(hand) for hand in hands if max(Counter(hand).values()) <= SUITS
    }
    if len(set(worth.values())) == 1:
        page.say("Every hand is worth the same.")
        return
    ranked = sorted(worth, key=lambda hand: -worth[hand])
    rows = [
        {
            "Hand": " ".join(map(str, hand)),
            "Holds the winner": percent(sum((solution.win[h] for h in set(hand)), Fraction())),
            "Mean gain": decimal(worth[hand], signed=True),
        }
        for hand in ranked
    ]
    if len(rows) > 8:
        tables.table(rows[:4] + rows[-4:], "hands", "Four of the best hands, and of the worst")
    tables.table(rows, "all-hands", f"All {len(rows):,} hands", download_only=len(rows) > 8)
    page.say(
        f"No hand beats {rows[0]['Hand']}, with a mean gain of {rows[0]['Mean gain']} chips, and "
        f"none does worse than {rows[-1]['Hand']}, with {rows[-1]['Mean gain']}."
    )


def seat_table(solution: Solution) -> None:
    rules = solution.rules
    fees = "Mean basic fees" if rules.betting == "horsies" else "Mean fees for rolls"
    seats = zip(count(1), rules.hands, solution.pot.seat_fees, solution.mean_net)
    rows = [
        {"Seat": seat, "Cards": cards, fees: decimal(paid), "Mean gain": decimal(net, signed=True)}
        for seat, cards, paid, net in seats
    ]
    aside = ". Basic fees leave out the extra paid for pairs" if pairs_pay_more(rules) else ""
    tables.table(
        rows, "seats", f"Each seat's fees and gain, in chips{aside}", folded=len(rows) > 12
    )


def first_roller(solution: Solution) -> str:
    """Whether it hurts to roll first, and why."""
    rules, net = solution.rules, solution.mean_net
    if len(set(net)) == 1:
        return "No. Every seat has the same mean gain."
    gains = (
        f"Seat 1's mean gain is {decimal(net[0], signed=True)} chips a game, and seat "
        f"{rules.players}'s is {decimal(net[-1], signed=True)}."
    )
    if len(set(rules.hands)) > 1:
        return f"{_fees_and_odd_cards(solution)} {gains}"
    if max(net) - min(net) < solution.mean_pot * LEVEL:
        spread = decimal(max(net) - min(net))
        return f"It hardly matters. The best and worst seats are {spread} chips a game apart."
    if rules.betting == "shop":
        dearest, _ = extremes(dict(enumerate(solution.pot.seat_fees, 1)))
        verdict = "Yes." if net[0] == min(net) else "Another seat does worse."
        return f"{verdict} {gains} The most is paid for rolls by {named_seats(dearest)}."
    return (
        f"Yes. {gains} Every turn is a risk of paying fees, and seat 1 never has fewer turns than "
        "another seat. To be fair, take it in turns to go first."
    )


def _fees_and_odd_cards(solution: Solution) -> str:
    """Whether it hurts to roll first, when the first seats are also dealt a card more."""
    rules, net, fees = solution.rules, solution.mean_net, solution.pot.seat_fees
    with_odd_card = range(1, rules.hands.count(rules.hands[0]) + 1)
    deal = f"But the deal counts too, and the odd cards go to {named_seats(with_odd_card)}."
    if fees[0] <= sum(fees) / rules.players:
        return f"In fees, no: seat 1's rolls draw no more than the average seat's. {deal}"
    answer = f"In fees, yes: seat 1's rolls draw more than the average seat's. {deal}"
    if net[0] > sum(net) / rules.players:
        return f"{answer} For seat 1, that more than makes up for the fees."
    return answer


def named_seats(seats: Sequence[int]) -> str:
    return f"seats {listing(seats)}" if len(seats) > 1 else f"seat {seats[0]}"


def spread_chart(gains: Sequence[Fraction], seed: int) -> None:
    values = np.array(gains, float)
    ordered, tail = sorted(gains), len(gains) // 20  # 5% at each end
    low, high = floor(ordered[tail]), ceil(ordered[-1 - tail])
    ends = " to ".join(decimal(end, 0, signed=True) for end in (low, high))
    finding = f"At least 90% of seat 1's results lie from {ends} chips"
    caption = f"Seat 1's result in a simulation of {len(gains):,} games, seed {seed}"
    with figures.chart("spread", caption, finding, height=3.3) as ax:
        width = max(1, round((values.max() - values.min()) / BARS))
        first, last = round(values.min() / width), round(values.max() / width)
        edges = (np.arange(first, last + 2) - 0.5) * width  # so that 0 is the middle of a bar
        ax.hist(values, edges, weights=np.full(len(values), 1 / len(values)), color=svg.OBSERVED)
        ax.set(xlabel="Seat 1's gain (chips)", ylabel="Share of games")
        figures.whole_axis(ax.xaxis, 5)
        figures.percent_axis(ax.yaxis)
