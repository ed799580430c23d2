"""How to play any described game well, as tables for its page, its panel and its card."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from dicebook.exact.gain import collect
from dicebook.games.lessons import Card, Table
from dicebook.games.moves import Decision
from dicebook.games.solution import Option, Situation, Solution, naturally
from dicebook.teach import in_words
from dicebook.teach.stakes import BLANK, LINES, Call, Rule, stakes
from dicebook.words import decimal, listing, percent, plural, upper_first

LETTERS = 3_000  # on one sheet
MOST_POSITIONS, MOST_IN_A_LINE = 30, 12  # on a card that has every choice
LONGEST_ROLLS = 24  # characters, in a list of the rolls that give one choice
MOST_WORTHS = 18  # positions, in a table of what each is worth
MOST_COSTS = 3  # options that are named beside the best

Row = dict[str, str]


class Advice(NamedTuple):
    about_rules: str  # how to read the next
    rules: list[Row]
    calls: list[Call]  # those with most at stake, of all that the rules leave open
    coverage: str


def advice(solution: Solution, lines: int = LINES) -> Advice:
    """As much of the stake as so many lines can cover."""
    calls, rules, total, is_sampled = stakes(solution)
    if not calls:
        return Advice("", [], [], "Wherever best play has a choice, every move is as good.")
    if worths := _worths(solution):
        is_cost = solution.measure and solution.measure.is_cost
        about = (
            f"Add what a move {'costs' if is_cost else 'scores'} to the number for the position "
            f"that it leads to, and go for the {'lowest' if is_cost else 'highest'} sum."
        )
        about += " The opponent wants the opposite." * solution.has_opponent
        coverage = "The first table settles every choice that best play can meet."
        return Advice(about, worths, calls[: max(0, lines - len(worths))], coverage)
    settled = {decision for rule in rules for decision in rule.settles}
    open_calls = (call for call in calls if call.decision not in settled)
    every: list[Rule | Call] = [*rules, *open_calls]
    top = sorted(every, key=lambda line: -line.stake)[:lines]
    rules = [line for line in top if isinstance(line, Rule)]
    rules.sort(key=lambda rule: (rule.opponent, naturally(rule.position)))
    share = min(1.0, sum(line.stake for line in top) / total)
    covers = f"{'about ' * is_sampled}{percent(share, 0 if 0.01 < share < 0.99 else 1)}"
    coverage = (
        f"Best play can meet {plural(len(solution.meetings), 'choice')}. The stake in each is how "
        "often it comes up, times what the next-best move costs. This advice covers "
        f"{'all' if len(top) == len(every) and not is_sampled else covers} of the total stake."
    )
    about = ""
    if rules:
        about = (
            f"To decide on “{rules[0].move}”, find the position that your best other move leads "
            f"to, and look at its number in place of the dots."
        )
        about += " These are rules of thumb, with some exceptions." * any(r.harm for r in rules)
    rows = [_rule_row(solution, rule) for rule in rules]
    return Advice(about, rows, [line for line in top if isinstance(line, Call)], coverage)


def _worths(solution: Solution) -> list[Row]:
    """Where points come on the way, thousands of choices may lead to only a few positions."""
    places = set()
    for decision in solution.meetings if solution.has_gains else ():
        places |= {collect(node)[1] for node in decision.options.values()}
        if len(places) > MOST_WORTHS:
            return []
    if any(isinstance(place, Decision) or solution.is_ruled_out(place) for place in places):
        return []
    assert solution.measure
    lines = {(solution.moves.words(x), solution.measure.of(solution.worth(x))) for x in places}
    heading = f"{upper_first(solution.measure.name)} still to come"
    return [
        {"Position": words, heading: decimal(worth)}
        for words, worth in sorted(lines, key=lambda line: naturally(line[0]))
        if len(dict(lines)) == len(lines)  # or the words do not tell the positions apart
    ]


def _rule_row(solution: Solution, rule: Rule) -> Row:
    def numbers(wanted: bool) -> str:
        runs = ((low, high) for low, high, takes in rule.runs if takes == wanted)
        spans = [f"{low:,} to {high:,}" if low < high else f"{low:,}" for low, high in runs]
        return listing(spans, "or") if spans else "never"

    return _who(solution, rule.opponent) | {
        "The other move leads to": rule.position,
        f"Go there if {BLANK} is": numbers(False),
        f"Choose “{rule.move}” if {BLANK} is": numbers(True),
    }


def _who(solution: Solution, opponent: bool) -> Row:
    return {"Who chooses": "opponent" if opponent else "player"} if solution.has_opponent else {}


def ranked(solution: Solution, calls: Iterable[Call]) -> list[Row]:
    """A row for each decision, by one position that it arises from, and the rolls that give it."""

    @cache
    def rolls_to(state: Any) -> dict[Any, list[str]]:
        found = defaultdict(list)
        for roll, _, node in sorted(solution.moves.leads(state), key=lambda lead: -lead.ways):
            found[collect(node)[1]].append(solution.moves.roll_words(roll))
        return found

    rows = []
    for decision, *_ in calls:
        situation = solution.first_situation(decision)
        position, roll = in_words.came_by(solution, situation)
        if situation.came_from:
            rolls = rolls_to(situation.came_from[0])[
                collect(solution.moves.after(*situation.came_from))[1]
            ]
            roll = listing(rolls, "or") if all(rolls) else ""
            if len(rolls) > 1 and len(roll) > LONGEST_ROLLS:
                roll = f"{rolls[0]} (or {plural(len(rolls) - 1, 'other')})"
        often = {"Times a game": decimal(solution.meetings[decision])}
        rows.append(_row(solution, decision, position, roll) | often)
    return rows


def in_full(solution: Solution, most: int) -> list[Row]:
    """A row for every position and roll that give a choice; none, if there are too many."""
    came = ((s.decision, *in_words.came_by(solution, s)) for s in _every(solution, most))
    return [_row(solution, *each) for each in came]


def _every(solution: Solution, most: int) -> list[Situation]:
    found = [] if len(solution.meetings) > most else list(islice(solution.situations(), most + 1))
    return [s for s in found if len(found) <= most and not solution.is_ruled_out(s.decision)]


def _row(solution: Solution, decision: Decision, position: str, roll: str) -> Row:
    assert solution.measure
    measure, options = solution.measure, solution.options(decision)
    unit, scale = (", in percentage points", 100) if measure.is_chance else ("", 1)
    return {
        "Position": position,
        "Roll": roll,
        **_who(solution, decision.opponent),
        "Best move": in_words.best(options),
        upper_first(measure.name): in_words.worth(solution, options[0].worth),
        f"What the others cost{unit}": _others(options, scale),
    }


def _others(options: list[Option], scale: int | Fraction) -> str:
    worse = [f"{option.label}: {decimal(scale * option.cost)}" for option in options if option.cost]
    if len(worse) > MOST_COSTS:
        worse[MOST_COSTS - 1 :] = [f"{len(worse) - MOST_COSTS + 1:,} more cost at least as much"]
    return "; ".join(worse)


def card(solution: Solution) -> Card:
    """One sheet, with every choice if they fit, and otherwise with those that matter most."""
    answer = in_words.summary(solution)
    if lines := _by_position(solution):
        text = "Find the position that you rolled from, then your roll."
        return [answer, text, Table([["Position", "Best move"], *lines], "text")]
    for count in range(LINES, 0, -2):
        about, rules, calls, coverage = advice(solution, count)
        wanted = ("Position", "Roll", "Who chooses", "Best move")
        moves = [{k: row[k] for k in wanted if k in row} for row in ranked(solution, calls)]
        if sum(len(cell) for row in (*rules, *moves) for cell in row.values()) <= LETTERS:
            break
    moves.sort(key=lambda row: naturally(row["Position"]))
    look_up = "Find the position that you rolled from, and a roll that gives you the same options."
    parts: list[str | Table] = [f"{answer} {coverage}"]
    for text, rows in ((about, rules), (look_up, moves)):
        if rows:
            parts += [text, Table([list(rows[0]), *(list(row.values()) for row in rows)], "text")]
    return parts


def _by_position(solution: Solution) -> list[list[str]]:
    """A line for each position, with each best move and its rolls; none, if that is too much."""
    lines: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for situation in _every(solution, MOST_POSITIONS * MOST_IN_A_LINE):
        position, roll = in_words.came_by(solution, situation)
        whose = "opponent: " if situation.decision.opponent else ""
        line = lines[position]
        line[whose + in_words.best(solution.options(situation.decision))].append(roll)
        if len(lines) > MOST_POSITIONS or sum(map(len, line.values())) > MOST_IN_A_LINE:
            return []
    return [
        [position, "; ".join(_on(move, rolls) for move, rolls in line.items())]
        for position, line in sorted(lines.items(), key=lambda pair: naturally(pair[0]))
    ]


def _on(move: str, rolls: list[str]) -> str:
    return f"{move} on {listing(rolls, 'or')}" if all(rolls) else move
