"""The Word files, as another library reads them."""

import re
from base64 import b64decode
from io import BytesIO

import docx
import pytest
from pypdf import PdfReader

from dicebook.games.listed import GAMES, readers
from dicebook.publish.handout_files import handouts
from dicebook.teach.sheets import LEVELS


def words_in(content):
    parts = []
    for part in docx.Document(BytesIO(content)).iter_inner_content():
        rows = getattr(part, "rows", None)
        parts += [cell.text for row in rows for cell in row.cells] if rows else [part.text]
    return " ".join(parts)


def letters(text):
    """A list's numbers are Word's own, so they are not in its text."""
    return re.sub(r"[\W\d]", "", text)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("pig", {"rounds": 2, "bust": 6}), ("river-crossing", {}), ("fox-and-numbat", {"home": 12})],
)
def test_a_word_file_says_what_its_pdf_does(game, rules):
    solution = GAMES[game].solve(GAMES[game].rules.read(rules))
    files, _ = handouts(GAMES[game], solution, "letter", LEVELS, ("pdf", "docx"))
    editable = [name for name in files if name.endswith(".docx")]
    assert len(editable) == 7 and "board.pdf" in files
    for name in editable:
        (section,) = docx.Document(BytesIO(files[name])).sections
        assert (section.page_width.inches, section.page_height.inches) == (8.5, 11)
        pages = PdfReader(BytesIO(files[name.replace(".docx", ".pdf")])).pages
        printed = letters(" ".join(page.extract_text() for page in pages))
        footer = letters(section.footer.paragraphs[0].text)
        assert footer and printed.replace(footer, "") == letters(words_in(files[name]))


def test_a_worksheet_has_real_headings_one_list_of_questions_and_tables(dicebook, tmp_path):
    wrote = dicebook(
        "handout", "is-it-fair", "--level", "Support", "--format", "DOCX", "--out", tmp_path
    )
    assert [line.rpartition("is-it-fair-")[2] for line in wrote.out.splitlines()] == [
        *("board.pdf", "worksheet-support.docx", "answer-key-support.docx", "lesson-plan.docx"),
        "proof.pdf",
    ]
    path = tmp_path / "is-it-fair-worksheet-support.docx"
    sheet = docx.Document(path)
    assert "support" not in (words_in(path.read_bytes()) + sheet.core_properties.title).lower()
    headings = [p.text for p in sheet.paragraphs if p.style.name == "Heading 2"]
    assert headings == ["The game", "Predict", "Play", "Pool", "Count", "Invent"]
    lists = [p._p.pPr.numPr.numId.val for p in sheet.paragraphs if p.style.name == "List Number"]
    assert lists == [lists[0]] * 3 + [lists[0] + 1] * 6  # the rules, and then the questions
    assert [cell.text for cell in sheet.tables[-1].rows[3].cells] == list("3210123")


def test_another_level_or_format_replaces_no_file(dicebook, tmp_path):
    for flags in ((), ("--level", "extension"), ("--format", "docx")):
        assert dicebook("handout", "fox-and-numbat", *flags, "--out", tmp_path).status == 0
    assert {path.name.partition("worksheet")[2] for path in tmp_path.glob("*worksheet*")} == {
        *(".pdf", "-extension.pdf", ".docx")
    }


def test_the_panel_makes_the_same_bytes_as_the_command(ask, dicebook, tmp_path):
    order = {"kind": "answer-key", "level": "extension", "format": "docx", "paper": "a4"}
    reply = ask("horsies", "handout", {"lanes": "3"}, site="", **order)
    flags = (word for name in ("level", "format") for word in (f"--{name}", order[name]))
    dicebook("handout", "horsies", "-p", "lanes", 3, *flags, "--out", tmp_path)
    assert b64decode(reply["word"]) == (tmp_path / reply["file"]).read_bytes()


def test_a_plan_links_to_the_book(monkeypatch):
    monkeypatch.setenv("DICEBOOK_SITE_URL", "https://example.org/dice")
    game = GAMES["snakes-and-ladders"]
    files, _ = handouts(game, game.solve(game.rules()), "a4", formats=["docx"])
    plan = docx.Document(BytesIO(files["lesson-plan.docx"]))
    (link,) = plan.tables[0].cell(1, 1).paragraphs[0].hyperlinks
    assert link.url.startswith("https://example.org/dice/panels/") and "&odds=hidden" in link.url


def test_a_readers_words_stay_text(games):
    text = '</w:t><w:p/> & $body ${title} {x} [a](b) "é" ★'

    class Marked(games["Craps"]):
        __doc__ = TITLE = f"{text}\x07"

        def questions(self):
            return [(text, text)]

    game = readers(Marked)
    files, _ = handouts(game, game.solve(game.rules()), "a4", formats=["docx"])
    assert [words_in(content).count(text) for content in files.values()] == [3, 3, 2]
