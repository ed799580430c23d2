"""Any described game's worksheet: its questions, and their answers for the key."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import islice
from math import inf
from statistics import mode
from typing import Any

from dicebook.errors import shown
from dicebook.exact.gain import collect
from dicebook.games.mistakes import ask, gave
from dicebook.games.moves import Ways
from dicebook.games.solution import FEW, Solution
from dicebook.games.worksheets import Question, Record, Sheet, closer_to, games_in_time, pooling
from dicebook.teach import advice, by_hand, in_words
from dicebook.teach.boards import printed_board
from dicebook.teach.in_words import named
from dicebook.teach.stakes import stakes
from dicebook.words import chance, listing, some, upper_first

MOST_GAMES = 10
COUNTABLE = 216  # ways to roll that a pupil can go through
MOST_WEIGHED = 10  # of the choices that matter most, in the search for a question
MOST_SEARCHED = 200  # positions, for one with few enough
MOST_OPTIONS = 3  # in that question

NOTES = (
    *("pitch", "goals", "materials", "misconceptions", "extension", "exit_question", "last_step"),
    *("warm_up", "games", "minutes", "rows", "grid", "states_rules"),
)

NO_DRAWING = "No board was made, since the game has no draw method. The rules are on the worksheet."


def sheet(solution: Solution) -> Sheet:
    return solution.game.own_worksheet(lambda: _usual(solution))


def _usual(solution: Solution) -> Sheet:
    board, own = printed_board(solution), notes(solution)
    warm_up = Question(*own["warm_up"]) if "warm_up" in own else _first_roll(solution)
    explain = [_pooling(solution), *_working_backwards(solution), *_choosing(solution)]
    made = Sheet(
        [board] if board else [],
        _record(solution)._replace(**{key: own[key] for key in ("games", "rows") if key in own}),
        [warm_up, _guess(solution)],
        [*explain, *_own(solution)],
        rolls=tuple(tuple(map(str, row)) for row in own.get("grid", ())),
        states_rules=bool(own.get("states_rules")),
        proof=tuple(map(str, ask(solution.game.written_proof))),
        lacking={} if board else {"board": NO_DRAWING},
    )
    return made._replace(card=lambda: advice.card(solution)) if solution.has_advice else made


def notes(solution: Solution) -> dict[str, Any]:
    """The parts of the worksheet and the lesson that the game supplies."""
    method = solution.game.lesson_notes
    given = dict(ask(method))
    for key in given.keys() - set(NOTES):
        raise gave(f"the key {shown(key)}. The keys are {listing(NOTES)}", method)
    return given


def _record(solution: Solution) -> Record:
    if not solution.outcomes:
        advice = "This game never ends, so stop each one after 20 rolls, wherever it has got to."
        return Record(MOST_GAMES, ("Position",), advice=advice)
    record = Record(MOST_GAMES, ("Outcome", "Rolls") if len(solution.chances()) > 1 else ("Rolls",))
    if solution.bands and solution.measure:
        record = record._replace(rows=(upper_first(solution.measure.noun),))
    if solution.mean_rolls == inf:
        return record._replace(advice="Drop any that can never end.")
    return record._replace(games=games_in_time(max(1, solution.mean_rolls), MOST_GAMES))


def _first_roll(solution: Solution) -> Question:
    """One roll can be counted, however hard the game is, if it is of few enough dice."""
    moves, first = solution.moves, solution.first_state
    if not (every := moves.rolls(first)):
        return Question("How many rolls will a game take?", "None: it is over at the start.")
    start = first
    if sum(every.values()) > COUNTABLE:
        nearest = islice(solution.live_states, MOST_SEARCHED)
        start = next((s for s in nearest if sum(moves.rolls(s).values()) <= COUNTABLE), first)
        every = moves.rolls(start)
    total, roll = Fraction(sum(every.values())), max(every, key=every.__getitem__)
    if total > COUNTABLE and moves.roll_words(roll):
        tops = [moves.roll_words(each) for each in every if every[each] == every[roll]]
        key = f"{some(tops, 3)}, with a chance of {chance(every[roll] / total)}"
        question = "Which first roll do you think is the likeliest? Why?"
        return Question(question, f"{key}{' each' * (len(tops) > 1)}.")
    opening = "" if start == moves.start else f"Start from {named(solution, start)}. "
    ending = {lead.roll: solution.outcome_at(collect(lead.node)[1]) for lead in moves.leads(start)}
    ending = {roll: outcome for roll, outcome in ending.items() if outcome}
    what = "the game is over after just one roll"
    if ending and solution.has_choices:
        outcome = str(mode(ending.values()))
        ending = {roll: outcome for roll in ending if ending[roll] == outcome}
        what = f"the next roll ends the game at once, in {solution.quoted(outcome)}"
    ends = sum(map(every.__getitem__, ending)) / total
    if 0 < ends < 1 and total <= COUNTABLE:
        names = [moves.roll_words(roll) for roll in ending]
        how = f"It ends on {listing(names, 'or')}. " if len(names) <= FEW and all(names) else ""
        question = f"{opening}What is the chance that {what}?"
        return Question(question, f"{how}The chance is {chance(ends)}.")
    if name := moves.roll_words(roll):
        order = ", in any order" if _is_a_hand(roll, every) else ""
        question = f"{opening}What is the chance that the first roll is {name}{order}?"
        return Question(question, f"{chance(every[roll] / total)}.")
    onward = solution.chain.transitions(start)
    state = max(onward, key=onward.__getitem__)
    question = f"{opening}What is the chance that the first roll leads to {named(solution, state)}?"
    return Question(question, f"{chance(onward[state])}.")


def _is_a_hand(roll: Any, every: Mapping[Any, Ways]) -> bool:
    """Whether it is of different faces, and stands for each order of them, as in `dice.hands`."""
    if not all(type(each) is tuple and {*map(type, each)} == {int} for each in every):
        return False
    are_sorted = all(list(each) == sorted(each) for each in every)
    return are_sorted and len(set(roll)) > 1 and every[roll] > 1


def to_guess(solution: Solution) -> str:
    measure = solution.measure
    if not solution.outcomes or not measure:
        return "Where will play spend the most time?"
    if measure.counts_rolls:
        return "How many rolls will a game take, on average?"
    if solution.focus is None:
        return f"What do you think the {measure.name} is?"
    if len(solution.outcomes) > FEW:
        return "Which outcome will come up most often?"
    return f"Out of 100 games, how many will end in {solution.quoted(solution.focus)}?"


def _guess(solution: Solution) -> Question:
    words = in_words.summary if in_words.own_words(solution) else in_words.answer
    key = f"Accept any reasoned guess. {words(solution)}"
    return Question(f"{to_guess(solution)} Say why.", key)


def _pooling(solution: Solution) -> Question:
    if solution.measure and solution.measure.is_chance:
        return pooling(solution.chances())
    usual = f" {in_words.usual_means(solution)}".rstrip() if solution.is_about_length else ""
    return closer_to(f"the {solution.quality} answer", "result", usual)


def _working_backwards(solution: Solution) -> list[Question]:
    workings = by_hand.easiest(solution)
    if not (workings and solution.measure):
        return []
    (first, *second), name = workings, solution.measure.name
    question = (
        f"Start from {named(solution, first.state)}. List what each roll does, and find the {name}."
    )
    if first.known:
        question += f" Here is some help. {first.known}"
    questions = [Question(question, first.text, "work out one position together")]
    for working in second:
        question = f"Use that to find the {name} from {named(solution, working.state)}."
        questions.append(Question(question, working.text, "let pairs step back one more roll"))
    return questions


def _choosing(solution: Solution) -> list[Question]:
    """The closest of the calls that matter most, since that is where opinions will differ."""
    if not (solution.has_advice and solution.measure and (calls := stakes(solution).calls)):
        return []
    closest = min(calls[:MOST_WEIGHED], key=lambda c: c.stake / solution.meetings[c.decision])
    situation = solution.first_situation(closest.decision)
    best, *others = solution.options(closest.decision)
    options = [best, *(option for option in others if option.cost)][:MOST_OPTIONS]
    offered = {option.label for option in options}
    labels = listing((f"“{x}”" for x in situation.decision.options if x in offered), "or")
    who = "should the opponent" if situation.decision.opponent else "would you"
    worths = (f"{in_words.worth(solution, o.worth)} after “{o.label}”" for o in options)
    question = Question(
        f"{in_words.where(solution, situation)}, which {who} choose: {labels}? Why?",
        f"The best is “{options[0].label}”. The {solution.measure.name} is {listing(worths)}.",
        "take a vote on a choice",
    )
    return [question]


def _own(solution: Solution) -> list[Question]:
    method = solution.game.questions
    pairs = ask(method)
    if not (isinstance(pairs, list | tuple) and all(_is_pair(pair) for pair in pairs)):
        raise gave("something other than a list of (question, answer) pairs", method)
    return [Question(*map(str, [*pair, "set the game's own question"][:3])) for pair in pairs]


def _is_pair(pair: object) -> bool:
    return isinstance(pair, list | tuple) and len(pair) in (2, 3)
