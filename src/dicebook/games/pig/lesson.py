"""Pig's lesson. Each pair keeps to a rule for holding, and the class's mean scores make a hill."""

from fractions import Fraction
from math import ceil
from typing import Any

from dicebook.games.lessons import Question, Step, blank, given, link
from dicebook.games.pig.rounds import mean_with_habit
from dicebook.games.pig.rules import MAX_TARGET, PigRules
from dicebook.games.pig.solutions import best_play
from dicebook.games.pig.turn import Risk
from dicebook.games.pig.wording import answer
from dicebook.games.worksheets import PAIRS, bars, games_in_time, prediction, record, share, wide
from dicebook.words import chance, decimal, dice_in_words, listing, mean, plural

TURNS, MINUTES = 40, 16  # of play
# Multiples of the best total. Only rules that are so far apart differ by more than a class's luck.
SPREAD = (0.5, 1.25, 2.5, 5)


def rules_to_try(risk: Risk) -> list[int]:
    """Totals to hold at. The first means holding after one roll that scores."""
    totals = (float(risk.balance) * times for times in SPREAD)
    rounded = (min(MAX_TARGET, 5 * round(n / 5) if n > 8 else round(n)) for n in totals)
    lowest = risk.gains[0][0]
    return [lowest, *sorted({total for total in rounded if total > lowest})]


def notes(game: PigRules) -> dict[str, Any]:
    risk, bad = best_play(game).risk, game.bust_in_words
    return {
        "pitch": "When should you stop rolling? Each pair keeps to one rule for holding. Their "
        "pooled scores rise and then fall, like a hill, and a calculation finds the top.",
        "goals": [
            "Compare strategies by their mean scores.",
            "Use an expected value to make a decision.",
            "Explain why a good decision can still turn out badly.",
        ],
        "materials": f"For each pair: {dice_in_words(game.dice)}, a worksheet and a calculator. "
        "The board has the rules, and a score sheet. Each pair must roll for itself.",
        "answer": " ".join(
            [f"To score most in one turn, hold at {ceil(risk.balance)}.", *answer(game)]
        ),
        "steps": _steps(game, risk),
        "further": [_run_of_rolls(game, risk), *_exception(game)],
        "key_questions": [
            (
                "Why does the hill rise? Why does it fall?",
                "A timid rule gives up rolls that would pay. A bold one nearly always ends on 0.",
            ),
            (
                "The biggest single score may come from a bold rule. Is that the best rule?",
                "Not unless its mean is highest, and the mean must count every 0.",
            ),
            (
                "As a turn goes on, what changes: the chance of losing it, or what you lose?",
                "Only what you lose. So rolling pays at first, and then stops paying.",
            ),
        ],
        "misconceptions": [
            (
                f"I have had four safe rolls, so {bad} is due.",
                f"Its chance is {Fraction(risk.bad, risk.ways)} on every roll.",
            ),
            (
                "It is best to stop after so many rolls.",
                "Three rolls can bring few points or many. It is the points that are at risk.",
            ),
            (
                f"I rolled again and got {bad}, so I was wrong to roll.",
                "The best choice is the one that does best on average. It can still be unlucky.",
            ),
        ],
        "support": "Give these pairs the two lowest rules, where the adding is easiest, and have "
        "them say the running total aloud. Their sheet sets out the gain and the loss with gaps.",
        "extension": "The extension sheet asks why a run of rolls is so risky, and when to break "
        "the rule. Pupils can type a rule under “Hold at” in {panel}, and see what it costs.",
    }


def _steps(game: PigRules, risk: Risk) -> list[Step]:
    rules, turns = rules_to_try(risk), game.rounds or 1
    most_rolls = turns * Fraction(risk.ways, risk.bad)  # if you never held
    count, each = (
        games_in_time(most_rolls, TURNS // turns, MINUTES),
        "game" if turns > 1 else "turn",
    )
    means = {str(n): mean_with_habit(risk, turns, n) for n in rules}
    best = max(means, key=means.__getitem__)
    guess = prediction(
        f"The rule “hold at {rules[1]}” means: roll until you have {rules[1]} or more this turn, "
        f"and then hold. Which will score most: hold at {listing(rules, 'or')}? Say why.",
        f"Of these, holding at {best} has the highest mean.",
    )
    task = f"Play {count} games of {turns} turns by it. Write down each game's final score."
    if turns == 1:
        task = f"Play {count} turns by it, with no race. Write down each turn's score, even a 0."
    playing = Question(
        f"Your teacher will give you a rule. Ours is: hold at {blank()}. {task}",
        "Scores will differ. Look for pairs who leave out their zeros, or who hold early.",
        tables=record(count, ["Score"], each.title(), across=20),
        lines=0,
    )
    pooled: list[list[object]] = [["Hold at", *rules]]
    pooled += [[row, *[""] * len(rules)] for row in ("All the points", f"All the {each}s")]
    pooled += [["Mean score", *(blank(decimal(value, 1)) for value in means.values())]]
    pooling = Question(
        "Pool the class's scores for each rule, and draw the means. Describe the shape.",
        f"These are the exact means of a {each}. With {PAIRS // len(rules)} pairs to a rule, luck "
        "can change the order of the bars in the middle, but the ends are usually well below them.",
        method=f"A mean is all the points ÷ all the {each}s.",
        tables=[*wide(pooled), bars("Hold at", "Mean score", means)],
        lines=1,
    )
    whole = "the best rule" if game.rounds else f"their own rule, in a game to {game.target}"
    return [
        Step(
            5,
            "Show",
            f"Play a few turns {link('on the projector', 'projector_unspoilt')}, with the class "
            "voting to roll or to hold. Ask what made them stop.",
        ),
        Step(4, "Predict", "Take a vote on the best rule, and keep it on the board.", [guess]),
        Step(
            MINUTES,
            "Play",
            f"Share the {len(rules)} rules out evenly, whatever the pairs voted for. One pupil "
            "rolls and the other keeps the total, and they swap half way. Pairs with a low "
            "rule finish early, so give them a high one next.",
            [playing],
        ),
        Step(10, "Pool", "Each pair brings its points to a table on the board.", [pooling]),
        Step(
            15,
            "Explain",
            "The class's hill shows roughly where the top is. To find it exactly, go through "
            "one more roll together, and let pairs look for the balance.",
            _one_more_roll(game, risk),
            overleaf=True,
        ),
        Step(
            10,
            "Reveal",
            f"{link('Check the scores', f'check&hold_at={best}&record=scores')} of the pairs who "
            f"held at {best}, with “Hold at” set to that. Then let a volunteer play "
            f"{link('with hints', 'projector')}, or let pairs try {whole}. Exit question: you "
            "follow the best rule, and score 0 three times running. Should you change it? (No: "
            "judge a rule by its mean.)",
        ),
    ]


def _one_more_roll(game: PigRules, risk: Risk) -> list[Question]:
    bad, gain = risk.bad, risk.gain
    stake, balance = max(1, round(risk.balance / 2)), risk.balance
    rows: list[list[object]] = [["Safe roll"], ["Ways"], ["Points in all"]]
    for place, (points, ways) in enumerate(risk.gains):
        for row, cell in zip(rows, (points, ways, points * ways), strict=True):
            row.append(cell if row is rows[0] else (blank if place % 2 else given)(cell))
    lose = f"Rolling {game.bust_in_words} ({plural(bad, 'way')}) loses"
    banked = " With two dice, anything in the bank is at risk too, so hold sooner." * bool(
        risk.wipe
    )
    tie = f" On exactly {balance}, either is as good." * (balance.denominator == 1)
    return [
        Question(
            f"You have {stake} this turn, and nothing in the bank. Does one more roll pay, on "
            "average?",
            working=f"The safe rolls gain {blank(gain)} points in all. {lose} {given(bad)} × "
            f"{given(stake)} = {blank(bad * stake)}.\nSo on average it "
            f"{blank('pays' if gain > bad * stake else 'does not pay')} to roll.",
            method=f"Imagine rolling {risk.ways} times from there, once in each possible way. Add "
            "up what you gain, and what you lose.",
            tables=[table._replace(is_help=True) for table in wide(rows)],
        ),
        Question(
            "At what total does one more roll stop paying? Does that fit your chart?",
            f"Roll below that, and hold above it.{tie}{banked}",
            f"Whatever your total, the safe rolls gain {blank(gain)}. {lose} {given(bad)} × your "
            f"total.\nThey balance at a total of {blank(gain)} ÷ {given(bad)} = "
            f"{blank(mean(balance))}.",
            "Find where the loss is as big as the gain.",
            lines=3,
        ),
    ]


def _run_of_rolls(game: PigRules, risk: Risk) -> Question:
    safe = Fraction(risk.ways - risk.bad, risk.ways)
    run = next(n for n in range(1, risk.ways + 1) if safe**n < Fraction(1, 2))
    before = f"{plural(run - 1, 'roll')} has {chance(safe ** (run - 1))}, and " * (run > 1)
    return Question(
        f"How many rolls make it more likely than not that you get {game.bust_in_words} at least "
        "once? Why is that not the same as asking when to hold?",
        f"Multiply by that for each roll: a safe run of {before}{plural(run, 'roll')} has "
        f"{chance(safe**run)}. So the answer is {run}. But rolls that you have already survived "
        "carry no risk now. Only the next roll and the points at stake matter.",
        f"First find how often one roll is safe. {share(risk.ways - risk.bad, risk.ways)}",
        lines=3,
    )


def _exception(game: PigRules) -> list[Question]:
    """Where best play departs from that balance."""
    best = best_play(game)
    if game.is_race and game.target > 1.5 * best.risk.balance:
        other, lowest = game.target - 1, best.risk.gains[0][0]
        holds = [n for n in range(lowest, game.target) if best.holds(0, other, n)]
        plan = f"holds on {listing(holds, 'or')}" if holds else "never holds"
        question = f"You have 0, and your opponent has {other}. When should you hold now? Why?"
        reason = "Your opponent wins with one safe roll that scores, so points alone are no use."
        return [Question(question, f"Best play {plan}. {reason}", lines=3)]
    if best.risk.wipe:
        risk, bank = best.risk, 60
        gain, bad = risk.gain, risk.bad
        question = f"You have {bank} in the bank. At what total does one more roll stop paying now?"
        key = (
            f"The double also loses the {bank}. So the loss is {bad} × your total + {bank}, and it "
            f"balances the gain at ({gain} − {bank}) ÷ {bad} = {mean(Fraction(gain - bank, bad))}."
        )
        return [Question(question, key, lines=3)]
    sides = 8 if best.risk.ways != 8 else 10
    question = f"Find the best total to hold at with a die numbered 1 to {sides}, where 1 is bad."
    terms = " + ".join(map(str, range(2, sides + 1)))
    key = f"The safe rolls gain {terms} = {sum(range(2, sides + 1))}, and one roll loses your "
    return [Question(question, f"{key}total. So that is where they balance.", lines=3)]
