"""Known counts, in random layouts and among decoys, come back as they were or raise a question."""

import csv
import io
from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dicebook.classroom.reader import Reading, sheets_in
from dicebook.errors import InputError
from dicebook.games import fox_and_numbat, horsies, shut_the_box

CHASE = fox_and_numbat.solve(fox_and_numbat.Rules()).known_outcomes()
BOX = shut_the_box.solve(shut_the_box.Rules()).known_outcomes()
HORSES = horsies.solve(horsies.Rules()).known_outcomes()
ONE_DIE = horsies.solve(horsies.Rules(dice="1d6", lanes=1, scratches=0)).known_outcomes()
CLASSROOM = horsies.solve(horsies.Rules.read({"preset": "classroom"})).known_outcomes()
GAMES = [CHASE, BOX, HORSES, ONE_DIE]
LAYOUTS = ["games", "games across", "totals", "totals across", "rows", "columns"]
NAMES = ["Ash", "Zoë", "Smith, J", 'The "A" team', "Table 5"]
CELLS = ["", "0", "1", "2", "7", "-1", "fox", "numbat", "won", "yes", "x", "Ash", "Horse 3", "||"]
CELLS += ["Total", "Winner", "Horse", "Count", "Game", "Game 1", "Group", "%", "=A1", "Example"]
TELLING = ["Predicted", "Example", "Our guess before playing", "Expected if fair", "Bets", "Score"]
UNKNOWN = ["", "Zusammen", "Check"]  # nothing but their numbers can give these away
TEAMS = ["The Winners", "Total Legends", "Total Chaos", "Average Joes", "Best Guess", "The Foxes"]
TEAMS += ["High Rollers", "Second Chance", "Team Numbat", "Ash"]
SWEDISH = {"numbat": "Myrpungdjur", "fox": "Räv", "won": "Vinst", "lost": "Förlust", "Game": "Spel"}
SWEDISH |= {"Winner": "Vinnare", "Outcome": "Utfall", "Count": "Antal", "Group": "Grupp"}


def written(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def laid_out(layout, groups, names, labels=NAMES, decoys=(), total=True):
    """The results as rows. Each decoy is its place, its label and its cells."""
    counts = [[group.count(name) for name in names] for group in groups]
    totals = [sum(column) for column in zip(*counts, strict=True)]
    if layout.startswith("games"):
        winners = [winner for group in groups for winner in group]
        strips = [["Game", *range(1, len(winners) + 1)], ["Winner", *winners]]
    elif layout.startswith("totals"):
        strips = [["Outcome", *names], ["Count", *totals]]
    else:
        strips = [["Group" if layout == "rows" else "Outcome", *names]]
        strips += [[label, *row] for label, row in zip(labels, counts, strict=False)]
    for place, label, cells in decoys:
        strips.insert(min(place, len(strips)), [label, *cells])
    strips += [["Total", *totals]] if total and layout in ("rows", "columns") else []
    return strips if layout == "rows" or layout.endswith("across") else turned(strips)


def saved(data, rows):
    """With a gap, a title and a margin, in some dialect."""
    rows.insert(data.draw(st.integers(0, len(rows))), [])
    rows = data.draw(st.sampled_from([[], [["Results"]], [["Year", 8], []]])) + rows
    margin = [""] * data.draw(st.integers(0, 2))
    return written(
        [[*margin, *row] for row in rows],
        data.draw(st.sampled_from(",;\t|")),
        data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])),
    )


@settings(max_examples=300)
@given(st.data(), st.sampled_from(GAMES), st.sampled_from(["games", "totals", "rows", "columns"]))
def test_plain_layouts_are_read_without_asking(data, outcomes, layout):
    group = st.lists(st.sampled_from(outcomes.names), min_size=1, max_size=12)
    groups = data.draw(st.lists(group, min_size=1, max_size=len(NAMES)))
    rows = laid_out(layout, groups, data.draw(st.permutations(outcomes.names)))
    results = Reading(sheets_in(saved(data, rows)), outcomes).results()
    winners = tuple(winner for group in groups for winner in group)
    assert results.counts == {outcome: winners.count(outcome) for outcome in outcomes}
    assert layout != "games" or results.order == winners


@st.composite
def decoys(draw, layout, groups, names):
    """A row or column that is not results, and that a person could tell was not."""
    winners = [winner for group in groups for winner in group]
    if layout.startswith("games"):
        label = draw(st.sampled_from([*TELLING, *UNKNOWN, "Result", "Who won?"]))
        cell = draw(st.sampled_from([st.sampled_from(names), st.integers(0, 30)]))
        return draw(st.integers(1, 2)), label, [draw(cell) for _ in winners]
    totals = [winners.count(name) for name in names]
    anything = [draw(st.integers(0, 30)) for _ in names]
    derived = [totals, [round(100 * n / len(winners)) for n in totals]]
    derived.append([round(n / len(groups), draw(st.integers(0, 2))) for n in totals])
    if draw(st.booleans()):
        return draw(st.integers(1, 9)), draw(st.sampled_from(TELLING)), anything
    cells = anything if layout.startswith("totals") else draw(st.sampled_from(derived))
    return 99, draw(st.sampled_from([*UNKNOWN, "Average", "Out of 100"])), cells


@settings(max_examples=600)
@given(st.data(), st.sampled_from(GAMES), st.sampled_from(LAYOUTS), st.booleans())
def test_decoys_never_change_the_counts(readings, data, outcomes, layout, total):
    group = st.lists(st.sampled_from(outcomes.names), min_size=5, max_size=10)
    groups = data.draw(st.lists(group, min_size=3, max_size=6))
    labels = data.draw(st.sampled_from(["ABCDEF", [f"Pair {n}" for n in range(1, 7)]]))
    extras = data.draw(st.lists(decoys(layout, groups, outcomes.names), min_size=1, max_size=2))
    file = saved(data, laid_out(layout, groups, outcomes.names, labels, extras, total))
    right = {name: sum(group.count(name) for group in groups) for name in outcomes}
    reading = Reading(sheets_in(file), outcomes)
    if reading.doubt:
        assert right in readings(file, outcomes), reading.doubt.text
    else:
        assert reading.results().counts == right


def is_never_misled(readings, rows, outcomes, winners):
    """If the sheet is read, its counts are true. If not, its answers lead to the true counts."""
    file, right = written(rows), {name: winners.count(name) for name in outcomes}
    reading = Reading(sheets_in(file), outcomes)
    assert right in readings(file, outcomes, depth=5), reading.doubt
    assert reading.doubt or reading.results().counts == right


def played(data, outcomes):
    """The winners of each group's games. All play the same number."""
    size = data.draw(st.integers(3, 6))
    group = st.lists(st.sampled_from(outcomes.names), min_size=size, max_size=size)
    groups = data.draw(st.lists(group, min_size=3, max_size=6))
    return groups, [winner for group in groups for winner in group]


@settings(max_examples=150)
@given(st.data(), st.sampled_from([CHASE, BOX]), st.sampled_from(["Game {}", "Partie {}", "{}"]))
def test_no_answer_lets_totals_overrule_the_winners_beside_them(readings, data, outcomes, game):
    groups, winners = played(data, outcomes)
    name = data.draw(st.sampled_from(outcomes.names))
    heading = data.draw(st.sampled_from([f"{name} count", "Wins", "Total", "Count", "Summa"]))
    rows = [["Pair", *map(game.format, range(1, len(groups[0]) + 1)), heading]]
    for label, group in zip(NAMES * 2, groups, strict=False):
        total = group.count(name) + data.draw(st.sampled_from([0, 0, 0, 1]))
        rows.append([label, *(winner[0].upper() for winner in group), total])
    right = {name: winners.count(name) for name in outcomes}
    reached = list(readings(written(rows), outcomes))
    assert reached and all(counts == right for counts in reached)


@settings(max_examples=150)
@given(st.data(), st.sampled_from([CHASE, HORSES]), st.sampled_from(["rows", "columns"]))
def test_teams_with_misleading_names_can_all_be_counted(readings, data, outcomes, layout):
    groups, winners = played(data, outcomes)
    labels = data.draw(st.permutations(TEAMS))
    rows = laid_out(layout, groups, outcomes.names, labels, total=data.draw(st.booleans()))
    is_never_misled(readings, rows, outcomes, winners)


@settings(max_examples=200)
@given(st.data(), st.sampled_from([CHASE, BOX]), st.sampled_from(["games", "totals", "rows"]))
def test_a_sheet_in_another_language_can_be_explained(readings, data, outcomes, layout):
    groups, winners = played(data, outcomes)
    assume(len(set(winners)) == 2)
    words = {word: new for word, new in SWEDISH.items() if data.draw(st.booleans())}
    rows = laid_out(layout, groups, outcomes.names, "ABCDEG", total=False)
    is_never_misled(readings, [[words.get(c, c) for c in row] for row in rows], outcomes, winners)


@settings(max_examples=150)
@given(
    st.data(), st.sampled_from([HORSES, CLASSROOM, ONE_DIE]), st.sampled_from(["Pair", "Par", ""])
)
def test_numbered_races_are_not_taken_for_horses(readings, data, outcomes, corner):
    groups, winners = played(data, outcomes)
    rows = [[corner, *range(1, len(groups[0]) + 1)]]
    rows += [[label, *group] for label, group in zip("ABCDEG", groups, strict=False)]
    is_never_misled(readings, rows, outcomes, winners)


@given(st.data(), st.sampled_from(["Score", "Score {}", "Game {}", "Poäng {}"]))
def test_scores_can_be_read_as_wins_and_losses(readings, data, heading):
    groups, _ = played(data, BOX)
    groups = [group[:1] for group in groups] if heading == "Score" else groups
    rows = [["Pupil", *map(heading.format, range(1, len(groups[0]) + 1))]]
    for label, group in zip("ABCDEG", groups, strict=False):
        scores = [0 if winner == "won" else data.draw(st.integers(1, 45)) for winner in group]
        rows.append([label, *scores])
    is_never_misled(readings, rows, BOX, [winner for group in groups for winner in group])


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5), st.sampled_from(GAMES))
def test_a_jumble_is_read_or_asked_about(readings, rows, outcomes):
    with suppress(InputError):
        assert all(sum(counts.values()) > 0 for counts in readings(written(rows), outcomes))
