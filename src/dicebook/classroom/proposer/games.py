"""Tables with one game in each cell: its winner, its score, or a yes or no."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product

from dicebook.classroom import headings
from dicebook.classroom.counts import number_in, tidy
from dicebook.classroom.entries import NO, YES, ending_in, is_blank, is_count, value_of
from dicebook.classroom.headings import form_of, heads_winners, is_a, outcome_headed
from dicebook.classroom.played import NOTE
from dicebook.classroom.proposer.amendments import Amendments
from dicebook.classroom.proposer.blocks import Block
from dicebook.classroom.proposer.layout import Layout
from dicebook.classroom.reader.cells import first_cell
from dicebook.classroom.reading import BLANK, NOTHING, WINNERS, knowing
from dicebook.errors import shown
from dicebook.games.outcomes import SCORES, Outcomes
from dicebook.words import listing, some

LOW_SCORE = 3  # numbers that never pass this may well be counts
ONE_GAME = "Is each cell of {} the result of one game?"
ANSWERS = YES | NO | {"x", "0", "1"}


def lists_of_games(block: Block, told: Amendments) -> Iterator[Layout]:
    outcomes, series, body, seen = told.outcomes, defaultdict(list), {}, []
    table = Layout(block, min(block.rows) if _has_header(block, outcomes) else 0, {})
    lines = {n for n, row in block.rows.items() if not is_a(headings.FIGURE, first_cell(row))}
    for column, cells in block.columns.items():
        if not is_a(headings.LABEL, heading := table.header.get(column, "")):
            texts = (text for n, text in cells.items() if n in lines and n != table.head)
            body[column] = Counter(text for text in texts if not is_blank(text))
            form = form_of(heading)  # Game 1 and Game 2 go together, in any language
            series[form if "1" in form or not form else str(column)].append(column)
    used = [c for c in body if table.is_in(told.used, table.head, c) and not told.counts]
    mixed = used or [column for column in body if column > min(block.columns)]
    are_numbered = any(is_a(headings.GAME, text) for text in table.header.values())
    meanings = [WINNERS, SCORES] if outcomes.words.bands else [WINNERS]
    for columns, meaning in product([*series.values(), mixed], meanings):
        chosen = {c: meaning for c in columns if _may_hold(body[c], meaning, outcomes)}
        held = sum((body[column] for column in chosen), Counter[str]())
        ends = (ending_in(text, WINNERS, outcomes) for text in held.elements())
        is_a_key = held.total() == len(outcomes) and set(ends) == set(outcomes) and not are_numbered
        if is_a_key or not chosen or chosen in seen:
            continue
        seen.append(chosen)
        words = list({tidy(text): text for text in held}.values())
        found = replace(table, meanings=chosen)
        answers = _as_answers(found, words, outcomes)
        if list(chosen) != used and (columns is mixed or not _is_vouched(found, words, outcomes)):
            if block.is_turned and not answers:  # any line of a table could pass for a list
                continue
            found = found.doubting(ONE_GAME)
        if columns is mixed and not used:  # the least likely
            found = found.doubting("Do {} all hold the same kind of thing?")
        for each in [answers] if answers else _in_its_own_words(found, words, outcomes):
            yield from _with_blanks(each, words, outcomes)


def _has_header(block: Block, outcomes: Outcomes) -> bool:
    top = block.rows[min(block.rows)]
    if any(is_a(headings.LABEL, text) or heads_winners(text, outcomes) for text in top.values()):
        return True
    if numbers := [number for text in top.values() if (number := number_in(text)) is not None]:
        return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    firsts = (list(block.columns[column].values())[:2] for column in top)
    return not any(all(ending_in(text, WINNERS, outcomes) for text in two) for two in firsts)


def _may_hold(cells: Counter[str], meaning: str, outcomes: Outcomes) -> bool:
    """Most of them can be read; or they use so few words that those may be a code."""
    read = [text for text in cells if ending_in(text, meaning, outcomes)]
    if meaning == SCORES:
        return 2 * sum(cells[text] for text in read if is_count(text)) >= cells.total() > 0
    words = set(map(_answer, cells))
    is_code = words <= ANSWERS or (cells.total() > len(words) and not any(map(is_count, words)))
    is_code &= len(outcomes) == 2 and 0 < len(words) <= 2
    return is_code or 2 * sum(cells[text] for text in read) >= cells.total() > 0


def _as_answers(found: Layout, words: list[str], outcomes: Outcomes) -> Layout | None:
    """Yes and no, under a heading such as "Did the fox win?"."""
    (column, meaning), *more = found.meanings.items()
    heading, words = found.header.get(column, ""), _fresh(words, outcomes)
    yes, said = outcome_headed(heading, outcomes), set(map(_answer, words))
    if more or meaning == SCORES or len(outcomes) != 2 or not (yes and said and said <= ANSWERS):
        return None
    (no,) = set(outcomes) - {yes}
    ayes = YES | {"1"} if YES & said else {"x", "1"}  # beside a tick, x is a cross
    found = replace(found, words=tuple((w, yes if _answer(w) in ayes else no) for w in words))
    is_asked = "?" in heading or is_a(headings.GAME, first_cell(found.header))
    return found if is_asked or not said & {"0", "1"} else found.doubting(ONE_GAME)


def _in_its_own_words(found: Layout, words: list[str], outcomes: Outcomes) -> list[Layout]:
    """With each likely meaning for the words that the game does not know."""
    meaning, fresh = min(found.meanings.values()), _fresh(words, outcomes)
    if not (unknown := [word for word in fresh if not ending_in(word, meaning, outcomes)]):
        return [found]
    line = next(line for line, row in found.body.items() if unknown[0] in row)
    these = f"{some(list(map(shown, unknown)), 3)}, in {found.block.names([line])}"
    found = found.doubting(f"What is meant by {these}? The outcomes are {listing(outcomes)}.")
    read = {ending_in(word, meaning, outcomes) for word in words}
    lacking = [name for name in outcomes if name not in read]
    guesses = list(permutations(lacking)) if len(unknown) == len(lacking) <= 2 else []
    guesses += [(NOTHING,) * len(unknown)]
    guesses += [(name,) for name in outcomes if len(unknown) == 1 and len(outcomes) <= 3]
    return [
        replace(found, words=tuple(zip(unknown, g, strict=True))) for g in dict.fromkeys(guesses)
    ]


def _with_blanks(found: Layout, words: list[str], outcomes: Outcomes) -> list[Layout]:
    """If only one of two outcomes is ever written, a blank may stand for the other."""
    (column, meaning), *_ = found.meanings.items()
    known = knowing(found.words, outcomes)
    unsaid = set(outcomes) - {ending_in(word, meaning, known) for word in ("", *words)}
    rows = (row for row in found.block.rows.values() if not first_cell(row).startswith(NOTE))
    has_gaps = any(column not in row for row in rows)
    if len(outcomes) != 2 or len(unsaid) != 1 or not has_gaps or BLANK in dict(known.meant):
        return [found]
    found = found.doubting(f"Does a blank in {{}} mean {min(unsaid)}?")
    return [replace(found, words=(*found.words, (BLANK, min(unsaid)))), found]


def _fresh(words: list[str], outcomes: Outcomes) -> list[str]:
    """Those that the user has not explained."""
    return [word for word in words if tidy(word) not in dict(outcomes.meant)]


def _answer(word: str) -> str:
    return re.sub(r"\.0+$|[!.]+$", "", tidy(word))


def _is_vouched(found: Layout, words: list[str], outcomes: Outcomes) -> bool:
    """Whether the headings say that each cell is a game. Numbers need it said more plainly."""
    first, *more = (found.header.get(column, "") for column in found.meanings)
    stem = re.sub(r" ?\d+(st|nd|rd|th)?", "", tidy(first)).strip()
    is_game = bool(more) and stem != "round" and (stem == "g" or is_a(headings.GAME, stem))
    if SCORES in found.meanings.values():
        is_high = any((value_of(word) or 0) > LOW_SCORE for word in words)
        return is_high and (is_game or headings.heads_scores(stem, outcomes))
    if is_game or heads_winners(first, outcomes):
        return True
    if any(number_in(word) is not None for word in words) or is_a(headings.WARNING, first):
        return False
    if more:
        return bool(first) and not is_a(headings.GROUP, stem)
    return not found.head or (len(found.block.columns) == 1 and " " in first)  # under a title
