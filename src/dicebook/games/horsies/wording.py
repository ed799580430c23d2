"""Horsies in words."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from dicebook.dice import sides_of
from dicebook.games.horsies.hands import nobody_holds
from dicebook.games.horsies.rules import Rules
from dicebook.games.horsies.solution import Solution
from dicebook.words import dice_in_words, listing, percent, plural, roll_in_words, upper_first

OUT = "A scratched horse is out of the race."


def how_to_play(rules: Rules) -> list[str]:
    """The rules, a sentence or two each."""
    thrown = (roll_in_words if rules.combine == "sum" else dice_in_words)(rules.dice)
    race = (
        f"Take turns to roll {thrown}. The horse with {_naming(rules)} moves "
        "one space, and the turn passes on. The first to reach its last space wins."
    )
    line_up = f"Put each of {named(rules.lane)} on its start space, outside its lane."
    if not rules.scratch_count:
        return [line_up, race]
    deal = f"Deal the whole deck round {rules.players} players. It has"
    if rules.cards != "all":
        cards = plural(rules.cards, "card")
        deal = f"Deal {cards} to each of {rules.players} players, from a deck with"
    share = "Those who hold the winner share the pot, in proportion to their cards of it."
    if nobody_holds(rules):
        share += f" If nobody does, {unclaimed(rules)}."
    deal += f" four cards for each of the horses {listing(rules.ways)}."
    return [deal, f"{line_up} {_scratching(rules)}", race, _paying(rules), share]


def result_name(rules: Rules) -> str:
    """What the number that a roll gives is called."""
    match rules.combine:
        case "sum":
            return "total" if len(sides_of(rules.dice)) > 1 else "number"
        case "difference" | "product":
            return rules.combine
        case "max":
            return "highest face"


def unclaimed(rules: Rules) -> str:
    match rules.unclaimed:
        case "refund":
            return "everyone takes back what they paid"
        case "stays":
            return "the pot stays on the table"


def _naming(rules: Rules) -> str:
    aside = " (the larger die less the smaller)" if rules.combine == "difference" else ""
    return f"that {result_name(rules)}{aside}"


def _scratching(rules: Rules) -> str:
    count = rules.scratch_count
    if rules.scratched:
        order = ", in that order" if count > 1 else ""
        return f"Scratch {named(rules.scratched)}{order}. {OUT}"
    if not rules.rolls_for_scratches:
        drawn = f"{count} of {named(rules.ways)}" if never_rolled(rules) else plural(count, "horse")
        return f"Pick {drawn} at random to be scratched. {OUT}"
    until = "once" if count == 1 else f"until {count} different horses have come up"
    roll = "Take turns to roll" if rules.one_roll_a_turn and count > 1 else "Roll"
    return f"{roll} {until}. Each horse that comes up is scratched: it is out of the race."


def _paying(rules: Rules) -> str:
    fees = f"Its fee is {plural(rules.fee_scale[0], 'chip')}."
    if len(set(rules.fee_scale)) > 1:
        fees = f"The fees are {listing(rules.fee_scale)} chips, from first scratched to last."
    match rules.betting:
        case "shop":
            return (
                "When a horse is scratched, pay its fee into the pot for each of its cards that "
                f"you hold. {fees} From then on, whoever rolls that horse pays its fee once, and "
                "passes the dice on."
            )
        case "horsies":
            rule = f"If you roll a scratched horse, pay into the pot and roll again. {fees}"
    if max(rules.hands) == 1:
        return rule
    match rules.holders:
        case "per-card":
            return f"{rule} If you hold several cards of that horse, pay once for each."
        case "double":
            return f"{rule} If you hold two or more cards of that horse, pay double."
        case "flat":
            return rule


def named(horses: Iterable[int]) -> str:
    """`horse 7`, or `horses 2 and 12`."""
    horses = list(horses)
    noun = "horses" if len(horses) > 1 else "horse"
    return f"{noun} {listing(horses)}"


def extremes(values: Mapping[int, Fraction | int]) -> tuple[list[int], list[int]]:
    """The keys with the highest value, and those with the lowest."""
    top, bottom = max(values.values()), min(values.values())
    return [k for k in values if values[k] == top], [k for k in values if values[k] == bottom]


def runners(solution: Solution) -> dict[int, Fraction]:
    """The chances of the horses that have one."""
    return {horse: chance for horse, chance in solution.win.items() if chance}


def if_it_runs(solution: Solution) -> dict[int, Fraction]:
    """Each horse's chance, given that it escapes the scratch."""
    return {h: p / (1 - solution.scratched[h]) for h, p in solution.win.items() if p}


def standing(solution: Solution) -> str:
    """Who is favoured, as a sentence without its full stop."""
    best, worst = extremes(runners(solution))
    if best == worst:
        if len(best) == 1:
            return f"Horse {best[0]} always wins"
        runner = "horse that might run" if scratches_vary(solution.rules) else "runner"
        return f"Every {runner} has the same chance"
    return upper_first(f"{named(best)} {'wins' if len(best) == 1 else 'win'} most often")


def summary(solution: Solution) -> str:
    best, worst = extremes(runners(solution))
    if best == worst and len(best) == 1:
        return f"{standing(solution)}: no other is left to race."
    each = " each" if len(best) > 1 else ""
    return f"{standing(solution)}: {percent(solution.win[best[0]])} of races{each}."


def scratches_vary(rules: Rules) -> bool:
    return bool(rules.scratch_count) and not rules.scratched


def mean_time(rules: Rules, horse: int) -> Fraction:
    """The mean rolls that a horse would take, running alone."""
    return Fraction(rules.lane[horse] * sum(rules.ways.values()), rules.ways[horse])


def never_rolled(rules: Rules) -> list[int]:
    """The horses that have a lane, but that no roll moves."""
    return [horse for horse in rules.lane if horse not in rules.ways]


def reply_to_guess(solution: Solution, horse: int) -> str:
    """What to tell a reader who picks this horse as the likeliest winner."""
    rules, win = solution.rules, solution.win
    if horse in never_rolled(rules):
        return f"No roll can move horse {horse}, so it never wins."
    if horse in rules.scratched:
        return f"Horse {horse} is scratched, so it never wins."
    wins = f"Horse {horse} wins {percent(win[horse])} of races"
    if better := sum(chance > win[horse] for chance in win.values()):
        return f"{wins}, but {plural(better, 'horse does', 'horses do')} better."
    return f"A good choice. {wins}, and no horse does better."


def answer(solution: Solution) -> str:
    rules, sentences = solution.rules, [summary(solution)]
    best, worst = extremes(runners(solution))
    if idle := never_rolled(rules):
        sentences.append(f"{named(idle)} can never be rolled.")
    if best != worst:
        among = "Of those that run, " if rules.scratched or idle else ""
        verb, each = ("win", " each") if len(worst) > 1 else ("wins", "")
        bottom = percent(solution.win[worst[0]])
        sentences.append(f"{among}{named(worst)} {verb} least often: {bottom}{each}.")
    return " ".join(map(upper_first, sentences))
