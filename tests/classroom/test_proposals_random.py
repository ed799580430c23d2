"""True results, in random layouts among random extras, come back as they were or raise a doubt."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from statistics import fmean

from hypothesis import given, settings
from hypothesis import strategies as st

from dicebook.errors import InputError
from dicebook.games.listed import GAMES


def outcomes_of(game, **rules):
    return GAMES[game].solve(GAMES[game].rules.read(rules)).known_outcomes()


OUTCOMES = [outcomes_of(game) for game in GAMES if game != "pig"]
OUTCOMES += [outcomes_of("pig", target=10), outcomes_of("pig", rounds=5)]
OUTCOMES += [outcomes_of("horsies", dice="1d6", lanes=1, scratches=0)]
LABELS = [
    [f"Pair {n}" for n in range(1, 9)],
    [*"ABCDEGHJ"],
    [f"{one} & Zoë" for one in ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")],
]
NAMES = ["Ash", "Elm", "Smith", "Oak", "Zoë", "Fig", "Gum", "Yew"]
TELLING = ["Predicted", "Example", "Our guess before playing", "Expected if fair", "Practice"]
FOREIGN = ["", "Zusammen", "Moyenne"]  # only their numbers, or their oddness, give these away
CELLS = ["", "0", "1", "2", "7", "-1", "fox", "numbat", "won", "yes", "x", "Ash", "Horse 3", "||"]
CELLS += ["Total", "Winner", "Horse", "Count", "Game", "Game 1", "Group", "%", "=A1", "Example"]
CELLS += ["Score", "Played", "First", "7/10", "Won (out of 10)", "Our group", "Whole class", "{}"]


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def saved(random, rows):
    """With a gap, a title and a margin, in some dialect."""
    rows = list(rows)
    rows.insert(random.randint(0, len(rows)), [])
    rows = random.choice([[], [["Results"]], [["Year", 8], []]]) + rows
    margin, text = [""] * random.randint(0, 2), io.StringIO()
    csv.writer(text, delimiter=random.choice(",;\t")).writerows([*margin, *row] for row in rows)
    return text.getvalue().encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def played(random, outcomes):
    size = random.randint(5, 10)
    weights = [random.choice([0.01, 1, 1, 5]) for _ in outcomes]  # some outcomes may never come
    return [random.choices(outcomes.names, weights, k=size) for _ in range(random.randint(3, 8))]


def laid_out(random, groups, outcomes, labels):
    """As rows, each with its label first; and whether each cell is one game."""
    bands, names = {name: low for low, name in outcomes.words.bands}, list(outcomes)
    kind = random.choice(["list", "grid", "groups", "totals"])
    is_scored = bool(bands) and random.random() < 0.5

    def cell(name):
        return bands[name] + random.randint(5, 15) * (name != "won") if is_scored else name

    heads = [f"{name} wins" if name in outcomes.words.seats else name for name in names]
    if kind == "list":
        games = enumerate((name for group in groups for name in group), 1)
        return [["Game", "Score" if is_scored else "Winner"], *([n, cell(w)] for n, w in games)], 1
    if kind == "grid":
        header = ["Pair", *(f"Game {n}" for n in range(1, len(groups[0]) + 1))]
        return [header, *([at, *map(cell, g)] for at, g in zip(labels, groups, strict=False))], 1
    counts = [[group.count(name) for name in names] for group in groups]
    if len(names) == 2 and kind == "groups" and random.random() < 0.4:
        heads[1], counts = "Games played", [[row[0], sum(row)] for row in counts]
    if kind == "totals":
        return [["Outcome", *heads], ["Count", *map(sum, zip(*counts, strict=True))]], 0
    return [["Pair", *heads], *([at, *row] for at, row in zip(labels, counts, strict=False))], 0


@settings(max_examples=400)
@given(st.randoms(use_true_random=True), st.sampled_from(OUTCOMES))
def test_a_plain_sheet_is_read_without_a_question(offered, random, outcomes):
    groups = played(random, outcomes)
    rows, _ = laid_out(random, groups, outcomes, random.choice(LABELS))
    if rows[0][0] == "Pair" and "Game 1" not in rows[0] and random.random() < 0.5:
        rows.append(["Total", *map(sum, turned(rows[1:])[1:])])
    file = saved(random, turned(rows) if random.random() < 0.3 else rows)
    counts, doubts = offered(file, outcomes)
    right = Counter(name for group in groups for name in group)
    # With one die, a table of counts may be a table of winners too. So may scores that are all 0.
    is_ambiguous = len(outcomes) == 6 or set(right) == {"won"}
    assert counts == [right] or (is_ambiguous and doubts), (file, doubts)


def extra(random, strips, are_named, is_one_game):
    """A row or column that is not results, and that a person could tell was not."""
    if random.random() < 0.4 or not all(isinstance(cell, int) for s in strips for cell in s):
        label = random.choice(TELLING if are_named else TELLING + FOREIGN[1:])
        is_like = is_one_game and random.random() < 0.7
        return [label, *(random.choice(s) if is_like else random.randint(0, 9) for s in strips)]
    whole = sum(map(sum, strips)) or 1
    works = [sum, min, max, lambda s: round(fmean(s), 2), lambda s: round(100 * sum(s) / whole)]
    label = random.choice([*FOREIGN, "Total", "Average", "Lowest", "%"])
    return [label, *map(random.choice(works), strips)]


@settings(max_examples=8 * settings().max_examples)
@given(st.randoms(use_true_random=True), st.sampled_from(OUTCOMES))
def test_extra_rows_and_columns_never_change_the_counts_unasked(offered, random, outcomes):
    groups, labels = played(random, outcomes), random.choice([*LABELS, NAMES])
    rows, is_one_game = laid_out(random, groups, outcomes, labels)
    columns, body = turned(rows[1:])[1:], [row[1:] for row in rows[1:]]
    if not is_one_game and len(body) > 2 and random.random() < 0.1:
        running = turned([list(accumulate(column)) for column in columns])
        rows[1:] = [[row[0], *sums] for row, sums in zip(rows[1:], running, strict=True)]
    else:
        for _ in range(random.randint(0, 2)):
            at = random.choice([1, len(rows[0]), len(rows[0])])
            for row, cell in zip(rows, extra(random, body, False, is_one_game), strict=True):
                row.insert(at, cell)
            columns.insert(at - 1, [""] * len(body))
        for _ in range(random.randint(0, 2)):
            label, *cells = extra(
                random, [c for c in columns if c[0] != ""], labels is NAMES, is_one_game
            )
            row = [label, *("" if column[0] == "" else cells.pop(0) for column in columns)]
            rows.insert(random.randint(1, len(rows)) if label in TELLING else len(rows), row)
    file = saved(random, turned(rows) if random.random() < 0.3 else rows)
    counts, doubts = offered(file, outcomes)
    assert doubts or counts == [Counter(name for group in groups for name in group)], file


@settings(max_examples=500)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5), st.sampled_from(OUTCOMES)
)
def test_a_jumble_is_read_or_asked_about(offered, rows, outcomes):
    with suppress(InputError):
        counts, doubts = offered("\n".join(map(",".join, rows)).encode(), outcomes)
        assert doubts or len(counts) == 1
