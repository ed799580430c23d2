import re
from collections import Counter, defaultdict
from io import BytesIO
from random import Random

import pytest
from pypdf import PdfReader

from dicebook import Game, dice
from dicebook.games.listed import GAMES, readers
from dicebook.publish.handout_files import handouts
from dicebook.publish.sources import ROOT
from dicebook.teach.handouts import CHECK_PAGE, Handouts
from dicebook.teach.lesson import lesson
from dicebook.teach.sheets import LEVELS
from dicebook.teach.variants import variant


def printed(game, paper="a4", levels=("core",), **rules):
    pdfs, notes = handouts(
        GAMES[game], GAMES[game].solve(GAMES[game].rules.read(rules)), paper, levels
    )
    pages = {name[:-4]: PdfReader(BytesIO(pdf)).pages for name, pdf in pdfs.items()}
    return pages, notes


@pytest.mark.parametrize(("paper", "sides"), [("a4", [595, 842]), ("letter", [612, 792])])
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("fox-and-numbat", {}),
        ("fox-and-numbat", {"home": 100, "numbat": 60, "die": "d20", "landing": "bounce"}),
        ("fox-and-numbat", {"die": [4], "fox_faces": [], "landing": "exact"}),
        ("fox-and-numbat", {"die": "d100"}),
        ("horsies", {}),
        ("horsies", {"lanes": [3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3]}),
        ("horsies", {"dice": "1d6", "lanes": 4, "scratches": 0}),
        ("shut-the-box", {}),
        ("shut-the-box", {"tiles": 10, "one_die": "high-shut", "goal": "digits"}),
        ("shut-the-box", {"tiles": [20], "win_total": 30}),
    ],
)
def test_each_handout_is_one_sheet_of_the_paper_asked_for(game, rules, paper, sides):
    pages, notes = printed(game, paper, **rules)
    assert not notes and {"board", "worksheet", "answer-key", "lesson-plan"} <= set(pages)
    assert len(pages["board"]) == 1 and max(map(len, pages.values())) <= 2
    for page, *_ in pages.values():
        assert sorted(round(float(side)) for side in page.mediabox[2:]) == sides


@pytest.mark.repeats(kind=lambda case: case["game"])
@pytest.mark.parametrize(
    ("game", "preset"),
    [
        (game, name)
        for game in GAMES
        for name in GAMES[game].rules.named_presets
        if name != "standard"
    ],
)
def test_every_preset_has_handouts_of_one_sheet_at_every_level(game, preset):
    pages, notes = printed(game, "letter", LEVELS, preset=preset)
    assert {"board", "worksheet", "answer-key"} <= set(pages)
    assert all(len(pdf) <= 2 for pdf in pages.values())
    assert bool(notes) == (preset == "two-rows")  # too many moves for a card


@pytest.mark.parametrize("preset", ["classroom", "differences"])
def test_a_race_with_no_scratches_has_no_betting_on_paper(preset):
    pages, _ = printed("horsies", preset=preset)
    text = " ".join(map(words_on, pages.values()))
    assert not re.search(r"(?i)\b(cards?|seats?|pot|chips?|deal)\b", text)


def test_a_key_follows_the_thai_rule():
    pages, _ = printed("shut-the-box", preset="thai", tiles=6)
    key = words_on(pages["answer-key"])
    assert re.search(r"(?i)only tile 6\b", key) and re.search(r"\b16\D+36\D+44\.44%\D+4/9", key)


def test_only_the_teachers_sheets_have_the_answer_for_these_rules():
    pages, _ = printed("fox-and-numbat", fox=1, home=12)
    telling = [name for name, pdf in pages.items() if "4765/7776" in words_on(pdf)]
    assert telling == ["answer-key", "lesson-plan"]


def test_a_board_too_big_for_counters_is_left_out_with_a_note():
    pages, notes = printed("horsies", lanes=40, scratches=0)
    assert "board" not in pages and "No board was made" in notes[0]


def words_on(pages):
    return " ".join(word for page in pages for word in page.extract_text().split())


def test_a_long_footer_wraps_and_stays_on_the_paper():
    die = [*range(1, 100), 1]
    for page, *_ in printed("fox-and-numbat", die=die)[0].values():
        lines = []
        page.extract_text(
            visitor_text=lambda text, matrix, _, font, size, lines=lines: lines.append(
                (text, matrix, size)
            )
        )
        footer = "".join(text for text, _, size in lines if size == 8).split("\n")
        assert ",".join(map(str, die)) in "".join(footer).replace(" ", "")
        assert len(footer) > 2 and max(map(len, footer)) < 200
        assert min(matrix[5] for text, matrix, _ in lines if text.strip()) > 20
    assert "Faces of the die: 1 to 100" in words_on(
        printed("fox-and-numbat", die="d100")[0]["board"]
    )


def test_a_race_has_start_spaces_places_for_scratches_and_a_grid_of_rolls():
    pages, _ = printed("horsies", fees=[1, 2, 5, 10])
    assert re.search(
        "Start.*1st: pay 1 2nd: pay 2 3rd: pay 5 4th: pay 10", words_on(pages["board"])
    )
    pages, _ = printed("horsies", preset="differences")
    row = "6 5 4 3 2 1 0"
    assert row in words_on(pages["answer-key"]) and row not in words_on(pages["worksheet"])
    assert "Fill in the grid" in words_on(pages["worksheet"])


def test_a_key_gives_no_range_for_a_horse_that_almost_never_wins():
    key = words_on(printed("horsies", preset="classroom")[0]["answer-key"])
    assert "Horse 2 0.00060% almost never" in key and "(0 to 0)" not in key


def printed_tables(solution, step):
    """The tables that the first question of this step has pupils fill in."""
    (found,) = (each for each in lesson(solution).steps if each.name == step)
    return [table.rows for table in found.questions[0].tables if table.style == "record"]


@pytest.mark.repeats(kind=lambda case: case["game"] if "preset" in case["rules"] else str(case))
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        *((game, {"preset": name}) for game in GAMES for name in GAMES[game].rules.named_presets),
        ("horsies", {"dice": "1d6", "lanes": 4, "scratches": 0}),
        ("shut-the-box", {"goal": "sum"}),
        ("shut-the-box", {"max_tiles": 1}),
        ("pig", {"rounds": 5, "dice": "2d6", "hold_at": 25}),
        ("horsies", {"scratched": [2, 7]}),
        ("horsies", {"lanes": 20, "scratches": 0}),  # time for only two races
        ("horsies", {"dice": "d7+d8", "lanes": 2, "scratches": 1}),  # too many for one table
    ],
)
def test_a_worksheets_tables_can_be_typed_in_and_checked(read, game, rules):
    solution, random = GAMES[game].solve(GAMES[game].rules.read(rules)), Random(1)
    outcomes, kinds = solution.known_outcomes(), solution.quantities()
    chances = {each.label: each.chances for each in kinds.values()} | {"Scratched": {3: 1}}
    written = defaultdict(list)

    def entry(label):
        odds = chances.get(label) or solution.chances()
        written[label] += random.choices(list(odds), list(odds.values()))
        return written[label][-1]

    def typed(rows):
        return read("\n".join("\t".join(map(str, row)) for row in rows).encode(), outcomes)

    played = []
    for header, *rows in printed_tables(solution, "Play"):
        played += [header, *([row[0], *(entry(row[0]) for _ in row[1:])] for row in rows)]
    if "Won or lost" in written:  # a win is the one game that leaves nothing
        played[1][1:] = written["Won or lost"] = ["lost" if n else "won" for n in played[2][1:]]
    results, ours = typed(played), Counter(written["Winner"] + written["Won or lost"])
    assert not ours or +Counter(results.counts) == ours
    for kind, quantity in kinds.items():
        assert results.values.get(kind, Counter()) == Counter(written[quantity.label])
    assert any(results.judged(solution))

    whole, pooled = ours + Counter(random.choices(outcomes.names, k=50)), []
    for header, *rows in printed_tables(solution, "Pool"):
        names = [name.lower() for name in header[1:]]
        shares = {name: round(100 * whole[name] / whole.total(), 2) for name in names}
        counts = [ours, whole, shares if "%" in rows[-1][0] else dict.fromkeys(names, 3)]
        pooled += [
            header,
            *([r[0], *map(c.__getitem__, names)] for r, c in zip(rows, counts, strict=False)),
        ]
    if pooled and pooled[0][0] == "Outcome":
        assert +Counter(typed([["Play"], *played, [], ["Pool"], *pooled]).counts) == whole


def test_a_worksheet_leads_to_the_check_of_its_own_rules(monkeypatch):
    page = "notebooks/class-results.html?game=fox-and-numbat&preset=standard&home=12"
    monkeypatch.setenv("DICEBOOK_SITE_URL", "https://example.org/dice")
    links = printed("fox-and-numbat", home=12)[0]["worksheet"][-1].annotations
    addresses = {link.get_object()["/A"]["/URI"] for link in links}
    assert addresses == {f"https://example.org/dice/{page}"}


@pytest.mark.parametrize(
    "site",
    ["", "http://localhost:8000/", "http://127.0.0.1/", "http://[::1]:80/", "file:///a/", "book/"],
)
def test_with_no_address_that_a_pupil_can_open_the_way_is_given_in_words(monkeypatch, site):
    monkeypatch.setenv("DICEBOOK_SITE_URL", site)
    pages, _ = printed("fox-and-numbat", home=12)
    for kind, pdf in pages.items():
        assert not any(page.annotations for page in pdf)
        assert not re.search(r"html|://|dicebook| -p ", words_on(pdf))
        assert ("Check your class" in words_on(pdf)) == (kind in ("worksheet", "lesson-plan"))


def test_the_page_that_the_sheets_name_is_in_the_book():
    assert f"# {CHECK_PAGE}" in (ROOT / "notebooks/class-results.ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    ("game", "rules", "title", "file", "footer"),
    [
        ("horsies", {}, "Horsies", "horsies", "the standard rules"),
        (
            "fox-and-numbat",
            {"fox": 1, "home": 12},
            "Fox and Numbat (Doctor Anthony's board)",
            "fox-and-numbat-doctor-anthonys-board",
            "the rules called “Doctor Anthony's board”",
        ),
        (
            "fox-and-numbat",
            {"fox_faces": [4, 6]},
            "Fox and Numbat (house rules)",
            "fox-and-numbat-the-foxs-faces-4-6",
            "house rules (The fox's faces: 4, 6)",
        ),
        (
            "horsies",
            {"preset": "differences", "players": 3},  # with no betting, they play no part
            "The difference race",
            "horsies-difference-race",
            "the rules called “Difference race”",
        ),
        (
            "shut-the-box",
            {"preset": "thai", "tiles": 6},
            "Shut the Box (Thai box, house rules)",
            "shut-the-box-thai-box-tiles-6",
            "the rules called “Thai box”, with house rules (Tiles: 6)",
        ),
    ],
)
def test_a_sheet_names_its_rules_in_a_teachers_words(game, rules, title, file, footer):
    solution = GAMES[game].solve(GAMES[game].rules.read(rules))
    page = Handouts(GAMES[game], solution, "a4", "").document("worksheet")
    assert (page.title, page.file) == (f"{title}: worksheet", f"{file}-worksheet")
    assert page.footer.startswith(f"Played by {footer}. From Dice Games")


class Motto(Game):
    """Roll once ★ ⚄."""

    motto: str = "none"

    def start(self):
        return "start"

    def rolls(self, state):
        return dice.totals("d2") if state == "start" else {}

    def move(self, state, roll):
        return "won" if roll == 1 else "lost"


def test_file_names_differ_and_are_safe_on_windows():
    mottoes = ['a/..\\b: <c> "d" | e? *.', "1", "-1", "d6-d4", "d6+d4", "é" * 90, "é" * 91]
    names = {variant(Motto.Rules(motto=each)).file_name("game", "board") for each in mottoes}
    assert len(names) == len(mottoes)
    assert all(re.fullmatch(r"game-[\w-]{1,62}-board", name) for name in names)


def test_a_sheet_is_in_the_sans_and_borrows_the_signs_that_it_lacks():
    game = readers(Motto)
    pdfs, _ = handouts(game, game.solve(game.rules()), "a4")
    page, *_ = pages = PdfReader(BytesIO(pdfs["worksheet.pdf"])).pages
    fonts = [font.get_object()["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert {re.split("[+-]", font)[1] for font in fonts} == {"SourceSansPro", "DejaVuSans"}
    assert "★ ⚄" in words_on(pages) and "Check your class" not in words_on(pages)


def test_each_set_of_rules_writes_its_own_files_and_touches_no_others(dicebook, tmp_path):
    def worksheet(rules=""):
        return tmp_path / f"fox-and-numbat-{rules}worksheet.pdf"

    command = ("handout", "fox-and-numbat", "--out", tmp_path)
    dicebook(*command)
    worksheet().write_bytes(b"annotated")
    standard = {path: path.read_bytes() for path in tmp_path.glob("*.pdf")}
    assert str(worksheet("home-is-on-12-")) in dicebook(*command, "-p", "home", 12).out
    assert {path: path.read_bytes() for path in standard} == standard
    twelve = worksheet("home-is-on-12-").read_bytes()
    assert dicebook(*command).status == 0
    assert worksheet("home-is-on-12-").read_bytes() == twelve != worksheet().read_bytes()
    assert (tmp_path / "fox-and-numbat-worksheet-edited.pdf").read_bytes() == b"annotated"
