"""The tables of "Shop-bought horse races and Shut the Box"."""

from collections.abc import Mapping
from fractions import Fraction

from dicebook.chapters.horsies.pot import named_seats
from dicebook.chapters.pages import ShopSets
from dicebook.chapters.shut_the_box import habits, policies
from dicebook.chapters.shut_the_box.seats import Seats
from dicebook.games import horsies, shut_the_box
from dicebook.games.horsies.rules import SUITS
from dicebook.games.horsies.solution import Solution as Race
from dicebook.games.horsies.wording import extremes
from dicebook.games.shut_the_box.solution import Solution
from dicebook.show import tables
from dicebook.words import decimal, percent, upper_first

BOXES = ("standard", "ten", "twelve", "two-rows", "thai")
TABLE_SIZES = (3, 4, 5, 6, 8)
LEVEL = Fraction(1, 20)  # a gap between seats' fees is slight below this share of the least


def rolling_first(race: Race) -> str:
    """Whether it hurts to roll first. That is a matter of the fees for rolls, not of the deal."""
    fees = dict(enumerate(race.pot.seat_fees, 1))
    dearest, cheapest = extremes(fees)
    most, least = fees[dearest[0]], fees[cheapest[0]]
    if most == least:
        return "No. Rolls cost every seat the same."
    if most - least < LEVEL * least:
        average = sum(fees.values()) / len(fees)
        verdict = "Hardly." if fees[1] > average else "No."
        return (
            f"{verdict} The dice pass on after every roll, which spreads the fees round the table. "
            f"On average, the seat that pays most for its rolls pays only {decimal(most - least)} "
            "chips a game more than the seat that pays least."
        )
    costs = (
        f"Rolls cost {named_seats(dearest)} the most, {decimal(most)} chips a game, and "
        f"{named_seats(cheapest)} the least, {decimal(least)}."
    )
    if 1 in dearest:
        return f"Yes. {costs}"
    if 1 in cheapest:
        return f"No, it helps. {costs} The first roll is free, since nothing is scratched yet."
    return f"Another seat is worse. {costs} Seat 1 pays {decimal(fees[1])}."


def card_worth(race: Race) -> tuple[Fraction, Fraction]:
    """What one unseen card collects, and what it pays, when the whole deck is dealt."""
    horses = len(race.rules.ways)
    return race.mean_pot / (SUITS * horses), Fraction(sum(race.rules.fee_scale), horses)


def deal_table(sets: ShopSets) -> None:
    """The gain of the first seat and the last, at tables of several sizes."""
    rows = []
    for players in sorted({*TABLE_SIZES, sets.players}):
        try:
            race = horsies.solve(sets.race(players))
        except ValueError:  # these lanes are past the limit for so many
            continue
        hands, net = race.rules.hands, race.mean_net
        rows.append(
            {
                "Players": players,
                "Seats with an extra card": sum(cards > min(hands) for cards in hands),
                "First seat's gain": decimal(net[0], signed=True),
                "Last seat's gain": decimal(net[-1], signed=True),
            }
        )
    tables.table(rows, "deals", "The average gain in chips a game, for each number of players")


def solved_boxes(sets: ShopSets) -> dict[str, Solution]:
    """By the name that players know. The box with two rows keeps its own rule for one die."""
    boxes = {}
    for name in BOXES:
        preset = shut_the_box.Rules.named_presets[name]
        rules = shut_the_box.Rules.read({"one_die": sets.one_die, **preset.values})
        boxes[preset.title] = shut_the_box.solve(rules)
    return boxes


def box_table(boxes: Mapping[str, Solution]) -> dict[str, list[str]]:
    """Show each box's chance, by best play and by its advice. Return the boxes for each advice."""
    rows = []
    advice: dict[str, list[str]] = {}
    for name, solution in boxes.items():
        names = habits.worth_trying(solution.rules)[0]
        value = policies.habit_value(solution.box, *names)
        advice.setdefault(upper_first(habits.in_words(names)), []).append(name)
        rows.append(
            {
                "Box": name,
                "Best play": percent(solution.win),
                "About 1 game in": decimal(1 / solution.win, 0),
                "With the advice": percent(value),
            }
        )
    tables.table(rows, "boxes", "The probability of shutting each box")
    return advice


def seat_table(boxes: Mapping[str, Solution]) -> dict[tuple[str, int], list[Fraction]]:
    """Show and return each seat's share, by box and number of players."""
    seats = {name: Seats(solved.box) for name, solved in boxes.items() if not solved.rules.behind}
    shares = {
        (name, players): seats[name].shares(players) for name in seats for players in (2, 3, 4)
    }
    rows = [
        {"Box": name, "Players": players}
        | {f"Seat {seat}": percent(share) for seat, share in enumerate(row, 1)}
        for (name, players), row in shares.items()
    ]
    tables.table(rows, "seats", "Each seat's share of the wins, with ties split")
    return shares
