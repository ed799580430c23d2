"""Tables whose header names the outcomes, with numbers of games beneath."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations

from dicebook.classroom import headings
from dicebook.classroom.counts import number_in, tidy
from dicebook.classroom.entries import OUT_OF, ending_in, is_count, value_of
from dicebook.classroom.headings import heads_winners, is_a, outcome_headed
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.blocks import Block
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.reading import PLAYED, POINTS, POINTS_ACROSS, TIMES, WINNERS
from dicebook.games.outcomes import SCORES
from dicebook.words import listing

FEW = 5  # outcomes that each get a range of their own; or strange headings that are each tried


def tables_of_counts(block: Block, head: int, told: Amendments) -> Iterator[Layout]:
    outcomes, header = told.outcomes, block.rows[head]
    corner = header.get(min(block.columns), "")
    key = SCORES if outcomes.words.bands and headings.heads_scores(corner, outcomes) else WINNERS
    is_told = any(not part.meets(block.range(head, 1, head, max(header))) for part in told.counts)
    is_vouched = key == SCORES or heads_winners(corner, outcomes) or is_told
    read = {c: name for c, text in header.items() if (name := ending_in(text, key, outcomes))}
    named = {c: name for c, text in header.items() if (name := outcome_headed(text, outcomes))}
    found = Layout(block, head, dict(sorted((named | read if is_vouched else named).items())))
    if not is_vouched and any(number_in(header[column]) is not None for column in named):
        # It may number the races, from 1. Then the first has a winner, and no cell is 0.
        rows = [row for row in found.body.values() if "0" not in row and row[0]]
        are_races = (
            "1" in header.values()
            and "0" not in header.values()
            and 2 * len(rows) > len(found.body)
        )
        if are_races or (len(named) < len(outcomes) and (block.is_turned or len(named) < FEW)):
            found = found.doubting(f"Is each number in {block.names([head])} an outcome?")
    is_keyed = bool(found.meanings) and found.meanings.keys() <= read.keys()
    keyed = replace(found, meanings=dict.fromkeys(found.meanings, TIMES), key=key)
    if is_keyed and key == SCORES:
        has_counts = any(is_a(headings.COUNT, t) for t in block.columns[min(header)].values())
        yield keyed.doubting("" if has_counts else "Is each score beside how often it came up?")
        return
    if is_keyed and len(set(found.meanings.values())) < len(found.meanings):
        yield keyed.doubting(f"An outcome comes more than once in {block.names([head])}.")
        if block.is_turned:  # it is a list
            return
    for each in _one_column_each(found, told):
        is_awkward = len(outcomes) > FEW or (len(each.meanings) == 1 and each.doubts)
        by_header = is_keyed and each.meanings == found.meanings and is_awkward
        yield from [replace(keyed, doubts=each.doubts)] if by_header else _or_points(each, told)


def _one_column_each(found: Layout, told: Amendments) -> Iterator[Layout]:
    """A column for each outcome; or for all but one, with the games played."""
    header, outcomes, spare = found.header, told.outcomes, []
    known: dict[str, list[int]] = defaultdict(list)
    for column, text in header.items():
        is_label = is_a(headings.LABEL, text) and (tidy(text) != "no" or column == min(header))
        if column in found.meanings:
            known[found.meanings[column]].append(column)
        elif is_a(headings.PLAYED, text) or found.is_in(told.played, found.head, column):
            known[PLAYED].append(column)
        elif not (is_label or is_a(headings.FIGURE, text) or number_in(text) is not None):
            spare += [column] * any(map(is_count, found.block.columns[column].values()))
    lacking = [name for name in outcomes if name not in known]
    if len(lacking) != 1 and known.keys() != {PLAYED}:
        known.pop(PLAYED, None)
    # Tally and Total may both be there for each outcome, or a prediction and a result.
    turns = (-1, 0)[: max(map(len, known.values()), default=1)]
    givens = [dict(sorted((at[turn], name) for name, at in known.items())) for turn in turns]
    if found.meanings and (not lacking or PLAYED in known):
        yield from (replace(found, meanings=given) for given in givens)
        return
    if len(lacking) == 1 and any(headings.OUT_OF.search(tidy(header[c])) for c in givens[0]):
        yield replace(found, meanings=givens[0], key=PLAYED)
        return
    guesses = [lacking, [*lacking[:-1], PLAYED]] if len(outcomes) == 2 else [lacking]
    if PLAYED in known:
        guesses = [[name] for name in lacking if len(lacking) == 2]
    labels = islice(found.block.columns[min(found.block.columns)].values(), FEW)
    runs_the_other_way = any(outcome_headed(text, outcomes) for text in labels) and not known
    is_possible = max(len(spare), len(lacking)) < FEW and not runs_the_other_way
    is_possible &= bool(known) or not found.block.is_turned or len(spare) == 2
    for names in guesses if is_possible and not outcomes.numbered else []:
        for columns in permutations(spare, len(names)):
            meanings = dict(sorted((givens[0] | dict(zip(columns, names, strict=True))).items()))
            these = found.block.names(sorted(columns), are_lines=False)
            doubt = f"What is in {these}? The outcomes are {listing(outcomes)}."
            yield replace(found, meanings=meanings).doubting(doubt)
    if found.meanings:
        has_shares = all(OUT_OF.fullmatch(cells[0]) for cells in found.body.values())
        is_short = not has_shares and (spare or len(known) == 1)
        short = f"There are no counts for {listing(map(outcomes.spoken, lacking))}."
        yield replace(found, meanings=givens[0]).doubting(short if is_short else "")


def _or_points(found: Layout, told: Amendments) -> Iterator[Layout]:
    """Numbers under the players' names may be the games that they won, or their points in one."""
    seats, block = told.outcomes.words.seats, found.block
    columns = {name: column for column, name in found.meanings.items() if name in seats}
    texts = [*found.header.values(), *block.columns[min(block.columns)].values()]
    are_wins = any(re.search(r"(?i)\b(wins?|won)\b", t) or is_a(headings.COUNT, t) for t in texts)
    most = max((value_of(text) or 0 for row in found.body.values() for text in row), default=0)
    if columns and most > 1 and not (are_wins or told.is_tally):
        found = found.doubting("Do {} give games won, or points?")
        points = POINTS_ACROSS if block.is_turned else POINTS
        if tuple(columns) == seats:
            yield replace(found, meanings=dict.fromkeys(columns.values(), points))
    yield found
