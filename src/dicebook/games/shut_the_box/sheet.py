"""The questions about Shut the Box, and its strategy card."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from dicebook.games.lessons import Card, Question, Table, blank, given
from dicebook.games.shut_the_box import card
from dicebook.games.shut_the_box.box import Box
from dicebook.games.shut_the_box.rules import Roll, Tiles, measure
from dicebook.games.shut_the_box.solution import Move, Solution
from dicebook.games.shut_the_box.wording import (
    move_name,
    named,
    plain_throw,
    roll_name,
    worth,
)
from dicebook.games.worksheets import share
from dicebook.words import chance, dice_in_words, exact, is_short, listing, mean

MOST_LISTED = 6  # moves or rolls that a pupil can be asked to list
BY_HAND = 4  # open tiles
MOST_SEARCHED = 500  # positions after each move, in the search for small ones


def has_choices(box: Box) -> bool:
    """Whether a player ever has to choose between moves."""
    return any(
        len(box.legal(position, roll)) > 1
        for position in _positions_in_play(box)
        for roll in box.possible_rolls(position)
    )


def _positions_in_play(box: Box) -> Iterator[int]:
    """Positions that play can reach and has not yet won. On a big box, those with low tiles."""
    seen, layer = {box.start}, [box.start]
    while layer := [position for position in layer if not box.won(position)]:
        yield from layer
        after = {left for position in layer for left in box.next_positions(position)}
        layer = sorted(after - seen)[:MOST_SEARCHED]
        seen.update(layer)


def first_roll(solution: Solution) -> Question:
    box, tiles = solution.box, solution.rules.all_tiles
    counts = {roll: len(box.legal(box.start, roll)) for roll in box.possible_rolls(box.start)}
    listable = [roll for roll in counts if 1 < counts[roll] <= MOST_LISTED]
    if not listable or box.won(box.start):
        return _can_move(solution, tiles, "What is the chance that your first roll has a move?")
    roll = max(listable, key=counts.__getitem__)
    moves = solution.ranked(tiles, roll)
    verdict = _ranking(solution, moves)
    if moves[-1].best:
        verdict = f"None is better than another. {solution.remark()}".strip()
    return Question(
        f"Your first roll is {roll_name(roll)}. List every move. Which looks best?",
        verdict,
        f"The moves are {listing(blank(move_name(move.shut)) for move in moves)}.\n"
        f"I would choose {blank()}.",
    )


def endgames(solution: Solution) -> Iterator[Question]:
    """The smallest position that can be won, and then the smallest decision that matters."""
    box = solution.box
    positions = sorted(
        map(box.tiles, _positions_in_play(box)), key=lambda tiles: (len(tiles), tiles)
    )
    small = [tiles for tiles in positions if len(tiles) <= BY_HAND]
    winnable = [tiles for tiles in small if solution.worth_of(tiles)[1]]
    if solution.remark():
        ask = "How many games in 100 end in a win? Explain why, from the rules."
        yield Question(ask, solution.remark())
    last = [tiles for tiles in winnable if _wins_or_ends(solution, tiles)]
    movable = (tiles for tiles in positions[:-1] if _rolls_with_a_move(solution, tiles))
    if last:
        tiles = min(last, key=lambda tiles: (len(tiles), -solution.worth_of(tiles)[1]))
        ask = f"{_only_open(tiles)}. What is your chance of winning?"
        yield _can_move(solution, tiles, ask)
    elif tiles := next(movable, ()):
        ask = f"{_only_open(tiles)}. What is the chance that your next roll has a move?"
        yield _can_move(solution, tiles, ask)
    if decision := _decision(solution, small):
        yield decision
    elif longer := [tiles for tiles in winnable if tiles not in last]:
        goal = measure(solution.rules)
        yield Question(
            f"{_only_open(longer[0])}. Find the {goal}.",
            working=f"Add over the first roll: {_working(solution, longer[0])}.",
            method="Draw a tree of the rolls.",
            lines=4,
        )


def _only_open(tiles: Tiles) -> str:
    return f"Only {named(tiles)} {'are' if len(tiles) > 1 else 'is'} open"


def _throw(solution: Solution, tiles: Tiles) -> tuple[str, dict[Roll, int]]:
    """The best dice to throw, and the ways to make each roll with them."""
    dice = solution.throws(tiles)[0].dice
    ways = solution.box.ways[dice]
    if dice == solution.rules.single_die:  # the box counts its faces out of all the dice's ways
        ways = dict.fromkeys(ways, 1)
    return dice, ways


def _wins_or_ends(solution: Solution, tiles: Tiles) -> bool:
    """Whether the next roll settles the game."""
    box = solution.box
    return all(box.won(left) for left in box.next_positions(box.mask(tiles)))


def _rolls_with_a_move(solution: Solution, tiles: Tiles) -> list[Roll]:
    return [roll for roll in _throw(solution, tiles)[1] if solution.ranked(tiles, roll)]


def _can_move(solution: Solution, tiles: Tiles, ask: str) -> Question:
    dice, ways = _throw(solution, tiles)
    rolls = _rolls_with_a_move(solution, tiles)
    count, out_of = sum(ways[roll] for roll in rolls), sum(ways.values())
    names = [roll if isinstance(roll, int) else roll_name(roll) for roll in rolls]
    which = f"It takes a roll of {blank(listing(names, 'or'))}. " if 0 < len(rolls) <= 12 else ""
    throw = f"Throw {dice_in_words(dice)}. " * solution.rules.has_one_die_rule
    return Question(ask, working=f"{throw}{which}{share(count, out_of)}")


def _decision(solution: Solution, positions: list[Tiles]) -> Question | None:
    """A choice of two moves that are not equally good. It is best if neither is plainly so."""
    box = solution.box
    options = []
    for tiles in positions:
        for roll in box.possible_rolls(box.mask(tiles)):
            moves = solution.ranked(tiles, roll)
            if len(moves) == 2 and moves[1].cost:
                foregone = sum(move.win in (0, 1) for move in moves)
                options.append((foregone, tiles, roll, moves))
    if not options:
        return None
    _, tiles, roll, moves = min(options, key=lambda option: option[0])
    sums = []
    for move in moves:
        left = tuple(tile for tile in tiles if tile not in move.shut)
        result = "you have won" if box.won(box.mask(left)) else _working(solution, left)
        sums.append(f"After {move_name(move.shut)}: {result}.")
    return Question(
        f"{_only_open(tiles)}, and you roll {roll_name(roll)}. Work out which move is best.",
        working="\n".join([*sums, f"So the best move is {blank(move_name(moves[0].shut))}."]),
        method="After each move, go through the rolls that could come next. Multiply the chance of "
        f"each by the {measure(solution.rules)} with the tiles that it leaves, and then add.",
        lines=5,
    )


def _ranking(solution: Solution, moves: list[Move]) -> str:
    rules = solution.rules
    values = (f"{worth(rules, move.value)} after {move_name(move.shut)}" for move in moves)
    return f"Best first, the {measure(rules)} is {listing(values)}."


def _working(solution: Solution, tiles: Tiles) -> str:
    """Each roll's chance times the value that it leaves, and their sum."""
    rules, box = solution.rules, solution.box
    stuck = Fraction(box.score(box.mask(tiles), rules.goal))
    dice, ways = _throw(solution, tiles)
    leaves = defaultdict(list)
    for roll in ways:
        moves = solution.ranked(tiles, roll)
        leaves[moves[0].value if moves else stuck].append(roll)
    value = solution.worth_of(tiles)[0]
    total = blank(chance(value) if rules.plays_to_win else mean(value))
    terms = []
    for left, rolls in leaves.items():
        which = f" (roll {listing(map(roll_name, rolls), 'or')})" if len(rolls) <= 3 else ""
        if left:
            odds = f"{sum(ways[roll] for roll in rolls)}/{sum(ways.values())}"
            terms.append(f"{(blank if which else given)(odds)} × {exact(left)}{which}")
    if not terms or not all(map(is_short, leaves)):
        return total
    throw = f"throw {dice_in_words(dice)}: " if rules.has_one_die_rule else ""
    return f"{throw}{' + '.join(terms)} = {total}"


def strategy_card(solution: Solution) -> Card:
    rules, box = solution.rules, solution.box
    lines = card.best_card(box)
    value = card.value(box, lines)
    perfect = f"with perfect play it is {worth(rules, solution.value)}"
    if value == solution.value:
        perfect = "no play does better"
    text = (
        f"Find your roll, and shut the first move on its line that you can. "
        f"The {measure(rules)} is then {worth(rules, value)}; {perfect}."
    )
    rows = [
        [roll_name(roll), ",  ".join(move_name(box.tiles(m)) for m in line)]
        for roll, line in lines.items()
    ]
    headings = ["Roll", "Shut the first of these that you can"]
    return [f"{text} {plain_throw(rules)}".strip(), Table([headings, *rows], "text")]
