"""River Crossing's lesson. Pupils place, play, count, and race a new placing against the old."""

from fractions import Fraction
from math import comb
from typing import Any

from dicebook import dice
from dicebook.games.lessons import Question, Step, blank, given, link
from dicebook.games.river_crossing import waiting
from dicebook.games.river_crossing.board import docks
from dicebook.games.river_crossing.crossing import Crossing
from dicebook.games.river_crossing.rules import RiverRules
from dicebook.games.worksheets import PAIRS, games_in_time, grid, record, share, wide
from dicebook.words import decimal, dice_in_words, listing, mean, percent, plural

MINUTES = 9  # for each spell of play
MOST_GAMES = 5
SLOWER = 2  # an allowance for a pupil's first placing, against the quickest
MOST_DOCKS = 20  # in a table


def notes(game: RiverRules) -> dict[str, Any]:
    ways, every, count = game.ways, sum(game.ways.values()), len(game.counters)
    if len(ways) == 1:  # there is nothing to choose
        return {"rows": ("Winner",)}
    top, rarest = max(ways, key=ways.__getitem__), min(ways, key=ways.__getitem__)
    ideas = [("We won, so our placing is better.", "One game says little. Pool the class's.")]
    if count > 1:
        piled = f"{plural(count, 'counter')} need {mean(Fraction(count * every, ways[top]))} rolls"
        reply = f"Then every other roll is wasted, and {piled} on average."
        ideas.append((f"No total is likelier than {top}, so put them all there.", reply))
    if count > 1 and ways[top] > ways[rarest]:
        slow = f"One on {rarest} waits {mean(Fraction(every, ways[rarest]))} rolls on average."
        reply = f"You finish only when your last counter does. {slow}"
        ideas.append(("Cover every total, so that no roll is wasted.", reply))
    return {
        "pitch": "Where would you put your counters? Pupils choose, play, and see which counters "
        "get stuck. Then they count the ways, choose again, and race new against old.",
        "goals": [
            "List the ways to roll each total, and turn them into probabilities.",
            "Find how long you should expect to wait for a total.",
            "Judge a strategy by many games, and not by one.",
        ],
        "materials": f"For each pair: {dice_in_words(game.dice)}, {plural(count, 'counter')} "
        "in each of two colours, a board, and a worksheet each.",
        "answer": _quickest(game),
        "steps": _steps(game),
        "further": _further(game),
        "key_questions": [
            (
                "Which counters were left at the end? Is it the same at the next table?",
                "Those on a rare total, or in a tall pile. The last counter decides the game.",
            ),
            (
                "What did you change in your second placing, and why?",
                "A reason that uses the ways to roll, and not only what came up in one game.",
            ),
        ],
        "misconceptions": ideas,
        "support": "Start with fewer counters if placing them is slow. The support sheet starts "
        "the counting, and sets out the waits with gaps.",
        "extension": "The extension sheet asks for the exact wait with two counters. Then let "
        "pupils hunt in {panel} for two placings where the slower on average wins more games.",
    }


def _steps(game: RiverRules) -> list[Step]:
    count = len(game.counters)
    piled = (max(game.ways, key=game.ways.__getitem__),) * count
    rolls = waiting.mean_to_clear(game.ways, _best(game) or piled) * SLOWER
    games = games_in_time(rolls, MOST_GAMES, MINUTES)
    listed = docks(game) if len(docks(game)) <= MOST_DOCKS else []

    def placing(ask: str, answer: str, lines: int) -> Question:
        table = (
            wide([["Dock", *listed], ["Counters", *[""] * len(listed)]], MOST_DOCKS)
            if listed
            else []
        )
        frame = f"I put the most on {blank()}, because {blank()}."
        return Question(ask, answer, frame, tables=table, lines=lines + (not table))

    def races(ask: str, answer: str) -> Question:
        return Question(ask, answer, tables=record(games, ["Winner", "Rolls"]), lines=0)

    first = placing(
        f"Take {plural(count, 'counter')} each. Choose your own docks. Write down your choice, and "
        "say why.",
        "Accept any placing with a reason. Do not correct it yet.",
        2,
    )
    playing = races(
        f"Race your partner {games} times, with the same placing. If neither can win, stop.",
        "Results will differ.",
    )
    stuck = Question(
        "Which counters were left at the end? Why do you think that was?",
        "Mostly those in tall piles, or on any total that is rarer than the rest."
        + "".join(f" A counter on {n} can never leave." for n in docks(game) if n not in game.ways),
        f"Counters were left on {blank()}, because {blank()}.",
    )
    second = placing("Choose again. Write down your new placing, and why.", _quickest(game), 1)
    again = races(
        f"Choose one of your pair's new placings, and race it {games} times against a first "
        "placing. Write “new” or “old” for the winner.",
        _against_old(game),
    )
    pooled = Question(
        f"In the whole class, new placings won {blank()}, and old ones {blank()}. Were the new "
        "ones better? How sure can you be?",
        f"If new and old were equally good, each game would be like a toss of a coin. In "
        f"{PAIRS * games} games that are not drawn, {_convincing(PAIRS * games)} or more wins for "
        "one named side would then come less than 1 time in 20. So many is convincing.",
        lines=1,
    )
    return [
        Step(
            4,
            "Show",
            f"Show the rules with a few counters {link('on the projector', 'projector_unspoilt')}. "
            "Give no hint about where counters should go.",
        ),
        Step(4, "Place", "Each pupil chooses alone, and writes it down before any roll.", [first]),
        Step(
            MINUTES + 4,
            "Play",
            "Partners race, with the same rolls. Then list on the board the docks where counters "
            "were left.",
            [playing, stuck],
        ),
        Step(
            13, "Count", "Find the ways together, and then let pairs go on.", _counting(game), True
        ),
        Step(
            MINUTES + 4,
            "Place again",
            f"Pairs race a new placing against an old one. Allow {decimal(rolls, 0)} rolls a race.",
            [second, again],
        ),
        Step(
            8,
            "Pool",
            "Count the wins. Tap one pair's two placings into {panel} for their exact chances. Its "
            "link “Check its results” then tests those races. Last, press “Find the best placing”.",
            [pooled],
        ),
    ]


def _convincing(games: int) -> int:
    def ways_to_reach(wins: int) -> int:
        return sum(comb(games, more) for more in range(wins, games + 1))

    return next(wins for wins in range(games + 1) if 20 * ways_to_reach(wins) < 2**games)


def _spread(game: RiverRules) -> tuple[int, ...]:
    """A first try, as pupils often make it: the counters shared out evenly over the totals."""
    totals, count = list(game.ways), len(game.counters)
    return tuple(totals[len(totals) * n // count] for n in range(count))


def _best(game: RiverRules) -> tuple[int, ...]:
    """The quickest placing; or none, if the search is too long."""
    try:
        return Crossing.of(game).quickest
    except ValueError:
        return ()


def _quickest(game: RiverRules) -> str:
    advice = "A good placing has more counters on likelier totals, but spreads them out too."
    if len(set(game.ways.values())) == 1:
        advice = "Every total is as likely as any other, so a good placing is spread out evenly."
    if not (best := _best(game)):
        return advice
    rolls = decimal(waiting.mean_to_clear(game.ways, best))
    quickest = f"No placing is quicker than {listing(map(str, best))}"
    return f"{advice} {quickest}, which takes {rolls} rolls on average."


def _against_old(game: RiverRules) -> str:
    if not (best := _best(game)) or best == _spread(game):
        return "Results will differ."
    new, old, _ = waiting.outcomes(game.ways, best, _spread(game)).values()
    return (
        f"Results will differ. Against counters that are spread out on "
        f"{listing(map(str, _spread(game)))}, the quickest placing wins {percent(new)} of games, "
        f"and loses {percent(old)}."
    )


def _counting(game: RiverRules) -> list[Question]:
    ways, every = game.ways, sum(game.ways.values())
    top, next_best, *_ = sorted(ways, key=lambda total: -ways[total])
    tops, wait = [n for n in ways if ways[n] == ways[top]], Fraction(every, ways[top])
    tables = grid(dice.faces(game.dice), lambda a, b: a + b)
    method = "Fill in the grid with each total, and count." * bool(tables)
    if not tables and len(tops) < len(ways) <= MOST_DOCKS:
        counts = ((blank if place % 2 else given)(n) for place, n in enumerate(ways.values()))
        tables = wide([["Total", *ways], ["Ways", *counts]], MOST_DOCKS)
    likeliest = Question(
        "Is any total more likely than the others? What is its chance?",
        working=f"The likeliest: {blank(listing(tops))}. {share(ways[top], every)}",
        method=method,
        tables=tables,
        lines=1,
    )
    if len(tops) == len(ways):
        working = f"{blank('No')}. Take any one total. {share(ways[top], every)}"
        likeliest = likeliest._replace(
            ask="Is any total more likely than another?", working=working
        )
    queue = Question(
        "One counter is on a likeliest total. How many rolls will it wait, on average? What if two "
        "are there? Why might the second be better on another total?",
        f"On {top} and {next_best}, {ways[top] + ways[next_best]} of the {every:,} ways move a "
        f"counter, and not only {ways[top]}.",
        f"One waits {given(f'{every:,}')} ÷ {blank(ways[top])} = {blank(mean(wait))} rolls. A roll "
        f"moves only one, so two wait {blank(mean(2 * wait))}.\nOn different totals, they "
        f"{blank('both wait at the same time')}.",
        "Hint: something that comes up 1 time in 4 takes 4 rolls, on average.",
    )
    return [likeliest, queue]


def _further(game: RiverRules) -> list[Question]:
    ways, every = game.ways, sum(game.ways.values())
    one, other, *_ = sorted(ways, key=lambda total: -ways[total])
    a, b, both = ways[one], ways[other], waiting.mean_to_clear(ways, (one, other))
    return [
        Question(
            "Put two counters on different totals, where they will be quickest. How many rolls do "
            "they need, on average? Does that beat putting both on one total?",
            f"Take {one} and {other}. The first to leave waits {every} ÷ {a + b} rolls. With a "
            f"chance of {a}/{a + b} it is the {one}, and the {other} then waits {every} ÷ {b}. "
            f"Otherwise the {one} waits {every} ÷ {a}. In all: {every} ÷ {a + b} + {a}/{a + b} × "
            f"{every} ÷ {b} + {b}/{a + b} × {every} ÷ {a} = {mean(both)}. That is "
            f"{'quicker' if both * a < 2 * every else 'no quicker'} than two on {one}.",
            lines=4,
        )
    ]
