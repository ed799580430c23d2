"""The Fox and Numbat handouts."""

from collections import defaultdict
from fractions import Fraction
from math import inf

from dicebook.explain.fox_and_numbat import board, coincidence, summary
from dicebook.explain.words import chance, entry, is_short, listing, plural
from dicebook.games.fox_and_numbat.chase import Position, Solution, State, after
from dicebook.games.fox_and_numbat.rules import Rules
from dicebook.teach.sheet import Question, Record, Sheet, games_in_time, pooling

MOST_GAMES = 10
MOST_GIVEN = 3  # chances that a question may hand to the pupil
NEAR_THE_END = 2_000  # positions that are searched for a question


def sheet(solution: Solution) -> Sheet:
    rules = solution.rules
    faces = rules.numbat_faces
    predict = [
        Question(
            "What is the chance that a roll is the numbat's?",
            f"{chance(Fraction(len(faces), len(rules.die)))}. "
            f"It has {len(faces)} of the {plural(len(rules.die), 'face')}.",
        ),
        Question(
            "Who will win more often? How many games in 100 will the numbat win? Say why.",
            f"Accept any reasoned guess. {summary(solution)}{coincidence(solution)}",
        ),
    ]
    record = Record(MOST_GAMES, ("Winner", "Rolls"), advice="Drop any that nobody can win.")
    if solution.mean_rolls != inf:
        record = record._replace(games=games_in_time(solution.mean_rolls, MOST_GAMES), advice="")
    boards = [board(rules, columns=columns) for columns in range(4, 15)]
    explain = [pooling(solution), *_working_backwards(solution)]
    return Sheet(boards, record, predict, explain)


def _working_backwards(solution: Solution) -> list[Question]:
    """A position that one roll settles and, if there is one, another that leads only to it."""
    latest_first = reversed(solution.positions[-NEAR_THE_END:])
    needs = {at: _needs(solution.rules, at) for at in latest_first}
    chances = solution.chance_from
    in_doubt = [at for at in needs if 0 < chances[at] < 1] or list(needs)
    steps = [
        (position, needs[position][0])
        for position in in_doubt
        if len(needs[position]) == 1 and needs.get(needs[position][0]) == []
    ]

    def interest(step: tuple[Position, Position]) -> tuple[bool, bool]:
        """Two equal answers would hide what the second step does."""
        position, last = step
        return 0 < chances[last] < 1, chances[position] != chances[last]

    if steps:
        position, last = max(steps, key=interest)
        ask = f"Use that to find its chance with {_where(position)}."
        back = Question(ask, _working(solution, position), "let pairs step back one more roll")
        return [_ask_for_chance(solution, last, []), back]
    simplest = min(in_doubt, key=lambda at: len(needs[at]))
    given = needs[simplest]
    if len(given) > MOST_GIVEN or not all(is_short(chances[at]) for at in given):
        return [_next_roll(solution.rules, simplest)]
    return [_ask_for_chance(solution, simplest, given)]


def _ask_for_chance(solution: Solution, position: Position, given: list[Position]) -> Question:
    ask = f"Start with {_where(position)}. List what each face does, and find the numbat's chance."
    if given:
        known = (f"{_number(solution, at)} with {_where(at)}" for at in given)
        ask += f" You may use these chances: {'; '.join(known)}."
    return Question(ask, _working(solution, position), "work out one position together")


def _next_roll(rules: Rules, position: Position) -> Question:
    """For boards on which no whole chance can be worked out by hand."""
    home = _leads(rules, position).get("numbat", [])
    return Question(
        f"Start with {_where(position)}. What is the chance that the next roll takes it home?",
        f"The faces that do: {listing(home)}. The chance is "
        f"{chance(Fraction(len(home), len(rules.die)))}.",
        "work out one roll together",
    )


def _working(solution: Solution, position: Position) -> str:
    leads = _leads(solution.rules, position)
    wasted = leads.pop(position, [])
    if not leads:
        return "No face moves either animal, so the numbat never gets home: 0%."
    sentences = [
        f"On {listing(sorted(set(faces)), 'or')}, {_result(lead)}." for lead, faces in leads.items()
    ]
    counted = sum(map(len, leads.values()))
    if wasted:
        sentences.append(
            f"On {listing(sorted(set(wasted)), 'or')}, nothing changes and you roll again, so "
            f"only {plural(counted, 'face')} can decide."
        )
    terms = " + ".join(f"{len(faces)} × {_number(solution, at)}" for at, faces in leads.items())
    total = chance(solution.chance_from[position])
    return f"{' '.join(sentences)} Average the numbat's chances: ({terms}) ÷ {counted} = {total}."


def _leads(rules: Rules, position: Position) -> dict[State, list[int]]:
    """The faces that lead to each state."""
    leads = defaultdict(list)
    for face in rules.die:
        leads[after(rules, position, face)].append(face)
    return leads


def _needs(rules: Rules, position: Position) -> list[Position]:
    """The other positions whose chances go into this one's."""
    return [at for at in _leads(rules, position) if not isinstance(at, str) and at != position]


def _number(solution: Solution, state: State) -> str:
    return entry(solution.chance_from[state]) if solution.chance_from[state] else "0"


def _where(position: Position) -> str:
    return "the fox on {} and the numbat on {}".format(*position)


def _result(state: State) -> str:
    return f"the {state} wins" if isinstance(state, str) else f"play goes on with {_where(state)}"
