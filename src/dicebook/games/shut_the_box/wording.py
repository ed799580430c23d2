"""Shut the Box in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from dicebook.games.shut_the_box.rules import Goal, Roll, Rules, Tiles, measure, total_of
from dicebook.games.shut_the_box.solution import Move, Solution
from dicebook.words import (
    Number,
    chance,
    decimal,
    dice_in_words,
    exact,
    listing,
    mean,
    percent,
    plural,
    points,
)


def how_to_play(rules: Rules) -> list[str]:
    """The rules, a sentence or two each."""
    start = f"Start with {named(rules.box)} open."
    if rules.behind:
        when = ", even in the same move" if rules.most_tiles_a_move > 1 else ""
        start += (
            " Behind them stand the same tiles in reverse order. A back tile, written as in "
            f"{tile_name(-rules.box[-1])}, can be shut once the one in front of it is{when}."
            " Until it is shut, it counts as open."
        )
    limit = f", {plural(rules.max_tiles, 'tile')} at most" if rules.max_tiles else ""
    match rules.shut:
        case "total":
            move = f"Shut any open tiles that add up to the roll{limit}"
            stuck = "no open tiles make the roll"
        case "one-tile":
            move = "Shut one open tile that matches any one die or the total"
            stuck = "no tile that you can shut matches"
    if rules.unlucky:
        stuck += f", or you roll a total of {listing(sorted(set(rules.unlucky)), 'or')}"
    steps = [
        start,
        f"Roll {dice_in_words(rules.dice)}. {move}, and roll again.",
        one_die_rule(rules),
        f"You win when {_won(rules)}. If {stuck}, the game is lost.",
    ]
    if not rules.plays_to_win:
        steps.append(f"A win scores 0, and a loss scores {score_of(rules, rules.goal)}. Aim low.")
    return [step for step in steps if step]


def _won(rules: Rules) -> str:
    if rules.win_total:
        return f"the open tiles total {rules.win_total} or less"
    return "every tile is shut"


def in_brief(rules: Rules) -> str:
    """A game with no house rule but its tiles, dice and winning total, for an example's label."""
    return (
        f"you have {named(rules.box)} and {dice_in_words(rules.dice)}, shut any tiles that add up "
        f"to the roll, and play only to win, which you do when {_won(rules)}"
    )


def one_die_rule(rules: Rules) -> str:
    low = f"Once the {in_view(rules)} total {rules.sides} or less"
    high = f"Once no tile above {rules.sides} is {'in view' if rules.behind else 'open'}"
    match rules.one_die:
        case "never":
            return ""
        case "low-total":
            return f"{low}, roll only one die."
        case "low-total-optional":
            return f"{low}, you may choose to roll only one die."
        case "high-shut":
            return f"{high}, you may choose to roll only one die."
        case "high-shut-forced":
            return f"{high}, roll only one die."


def score_of(rules: Rules, goal: Goal) -> str:
    """What a lost game on this box scores, for a goal that may not be its own."""
    match goal:
        case "win":
            return "nothing"
        case "sum":
            twice = ", with front ones counted twice" if rules.behind else ""
            return f"the sum of the open tiles{twice}"
        case "count":
            return "the number of open tiles"
        case "digits":
            return "the open tiles read as one number, lowest first"


def plain_throw(rules: Rules) -> str:
    """What a player with a habit or a card does, if there is a choice of dice."""
    if not rules.chooses_dice:
        return ""
    if rules.each_die_counts:
        return "Always roll all the dice."
    return f"Roll one die once the {in_view(rules)} total {rules.sides} or less."


def in_view(rules: Rules) -> str:
    return "tiles in view" if rules.behind else "open tiles"


def tile_name(tile: int) -> str:
    return str(tile) if tile > 0 else f"{-tile}b"


def named(tiles: Sequence[int]) -> str:
    names = listing(tile if tile > 0 else tile_name(tile) for tile in tiles)
    return f"tile {names}" if len(tiles) == 1 else f"tiles {names}"


def move_name(tiles: Sequence[int]) -> str:
    return "+".join(map(tile_name, tiles))


def position_name(tiles: Sequence[int]) -> str:
    """The front tiles, and then any back ones."""
    return " ".join(map(tile_name, sorted(tiles, key=lambda t: (t < 0, abs(t))))) or "none"


def roll_name(roll: Roll) -> str:
    return str(roll) if isinstance(roll, int) else " & ".join(map(str, roll))


def worth(rules: Rules, value: Number) -> str:
    return percent(value) if rules.plays_to_win else decimal(value)


def cost(rules: Rules, loss: Fraction) -> str:
    return points(loss) if rules.plays_to_win else f"{decimal(loss)} on the mean score"


def verdict(rules: Rules, move: Move, moves: Sequence[Move]) -> str:
    """How one of some ranked moves compares with the best."""
    words = "wins less often"
    if move.best:
        words = "best"
    elif move.cost:
        words = f"costs {cost(rules, move.cost)}"
    equals = [other for other in moves if (other.value, other.win) == (move.value, move.win)]
    return f"{words} (tie)" if len(equals) > 1 else words


def no_move(rules: Rules, roll: Roll) -> str:
    """Why a roll ends the game."""
    if total_of(roll) in rules.unlucky:
        return f"{total_of(roll)} is unlucky"
    if rules.each_die_counts:
        return "no tile in view matches a die or the total"
    return f"no legal set of open tiles makes {total_of(roll)}"


def best_names(moves: Sequence[Move], most: int | None = None) -> str:
    names = [move_name(move.shut) for move in moves if move.best]
    if most and len(names) > most + 1:
        names[most:] = [f"{len(names) - most:,} others"]
    return listing(names, "or")


def best_throw(solution: Solution, tiles: Iterable[int]) -> str:
    return listing((dice_in_words(t.dice) for t in solution.throws(tiles) if t.best), "or")


def answer(solution: Solution) -> str:
    remark, win = solution.remark(), solution.win
    odds = f", about 1 game in {decimal(1 / win, 0)}" if 0 < win < Fraction(1, 4) else ""
    winning = "winning" if solution.rules.win_total else "shutting the box"
    if solution.rules.plays_to_win:
        return remark or f"With best play, the probability of {winning} is {chance(win)}{odds}."
    wins = remark or f"If you play for that, your probability of {winning} is {percent(win)}."
    return f"The lowest possible mean score, or expected score, is {mean(solution.value)}. {wins}"


def summary(solution: Solution) -> str:
    rules = solution.rules
    return (
        solution.remark()
        or f"With best play, the {measure(rules)} is {worth(rules, solution.value)}."
    )


def working(solution: Solution, tiles: Tiles) -> str:
    """One line of backward induction: each roll's chance times the chance that it leaves."""
    box, ways = solution.box, solution.box.ways[solution.throws(tiles)[0].dice]
    counts: Counter[Tiles] = Counter()  # where each die counts, many rolls call for one move
    leaves = {}
    for roll, count in ways.items():
        if moves := solution.ranked(tiles, roll):
            best = moves[0]
            counts[best.shut] += count
            leaves[best.shut] = best.win
    terms = [f"{count}/{box.rolls} × {exact(leaves[shut])}" for shut, count in counts.items()]
    return " + ".join(terms) or "0"
