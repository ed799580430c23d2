"""The list for `run --each`, as people save it."""

import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebook.cli import class_lists
from dicebook.publish import batch_rows

CLASS = [("Zoë Müller", {"paper": "4"}), ("Bo O'Neil", {"paper": "9"})]


def read(path):
    entries, _ = class_lists.read(path, ["paper"])
    return [(entry.name, entry.values) for entry in entries]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "name,paper\nZoë Müller,4\nBo O'Neil,9",
        "Paper;NAME\r\n4;Zoë Müller\r\n;\r\n9;Bo O'Neil\r\n;\r\n",
        "Markov chains, spring\n\nStudent name\tPaper\n Zoë  Müller \t4\nBo O'Neil\t9\n",
        "Last Name;First Name;paper\nMüller;Zoë;4\nO'Neil;Bo;9\n",
        "Name,Surname,paper\nZoë,Müller,4\nBo,O'Neil,9\n",
        "Name,First name,paper\nMüller,Zoë,4\nO'Neil,Bo,9\n",
        "Name,First name,Surname,paper\nZoë Müller,Zoë,Müller,4\nBo O'Neil,Bo,O'Neil,9\n",
        "name,Parent,Mark,Mark,paper\nZoë Müller,a,1,2,4\nBo O'Neil,b,3,4,9\nTotal,,4,6,\n",
        "name,paper\nZoë Müller,4\nBo O'Neil,9\n\nTotal students: 2\n",
        "8A\nname,paper\nZoë Müller,4\n\n8B\nName,Paper\nBo O'Neil,9\n",
        "Students\nName,Paper\nName\nZoë Müller,4\nBo O'Neil,9\n",
        ",name,paper\n0,Zoë Müller,4\n1,Bo O'Neil,9\n",
        "```csv\nname,paper\nZoë Müller,4\nBo O'Neil,9\n```\n",
        "sep=;\nname;paper\nZoë Müller;4\nBo O'Neil;9\n",
        "First name,Surname,ID,# Seat,paper\nZoë,Müller,07,a,4\nBo,O'Neil,08,b,9\n",
    ],
)
def test_a_list_reads_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert read(tmp_path / "class.csv") == CLASS


def test_a_workbook_reads_as_its_one_list(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Due on Friday"])
    sheet = book.create_sheet("Class")
    for row in ["Spring"], [], ["Name", "Paper"], ["Zoë Müller", 4], ["Bo O'Neil", 9.0]:
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    assert read(tmp_path / "class.xlsx") == CLASS


def test_a_workbooks_cells_arrive_as_they_are_shown_but_never_rounded(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "id", "share", "chance", "near"])
    book.active.append(["Ada", 1234, 0.125, 1 / 3, 0.3333337])
    for cell, style in zip(book.active[2][1:], ["00000000", "0%", "# ?/?", "# ?/?"], strict=True):
        cell.number_format = style
    book.save(tmp_path / "class.xlsx")
    (ada,), _ = class_lists.read(tmp_path / "class.xlsx", ["share", "chance", "near"])
    assert ada.id == "00001234"
    assert ada.values == {"share": "12.5%", "chance": "1/3", "near": "0.3333337"}


def test_a_title_that_is_also_a_heading_gets_no_run_and_a_name_like_a_total_does(tmp_path):
    (tmp_path / "class.csv").write_text("Students\nName\nCount Basie\nTotal\n", encoding="utf-8")
    entries, (note,) = class_lists.read(tmp_path / "class.csv", ["paper"])
    assert [entry.name for entry in entries] == ["Count Basie"]
    assert re.findall(r"line (\d+)\W+(\w+)", note) == [("1", "Students"), ("4", "Total")]


@pytest.mark.parametrize("encoding", ["mac_roman", "utf-8", "utf-16"])
def test_names_whose_encoding_was_guessed_are_shown_as_they_were_read(tmp_path, encoding):
    (tmp_path / "class.csv").write_bytes("name\nZoë\nBo\n".encode(encoding))
    _, notes = class_lists.read(tmp_path / "class.csv", ["paper"])
    shown = [
        "Zo‘" in note and not re.search(r"\bBo\b", note) and "CSV UTF-8" in note for note in notes
    ]
    assert shown == [True] * (encoding == "mac_roman")


def test_a_list_of_names_alone_keeps_their_commas_and_spaces(tmp_path):
    (tmp_path / "class.csv").write_text('name\n"Müller, Zoë"\nBo O Neil\n', encoding="utf-8")
    assert read(tmp_path / "class.csv") == [("Müller, Zoë", {}), ("Bo O Neil", {})]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("name,paper\n", "0 rows"),
        ("name,papr\nAda,1\n", "Did you mean paper?"),
        ("name,paper,Paper\nAda,1,2\n", "Line 1 has the heading 'paper' twice"),
        ("name,paper\nAda,1\n\nLovelace, Ada,2\n", "Line 4 has '2' in column C"),
        ("name,paper\nAda,1\n,2\n", "Line 3 has no name"),
        ("name,Paper no.\nAda,1\n", "Did you mean paper?"),
        ("name,paper\nAda,1\npaper,name\n2,Bo\n", "Line 3 has other headings"),
        ("8A\nname\nAda\n8B\nname\nBo\n", "Line 4 has only '8B', which may be a name"),
        ("name,paper\nAda,1\nBo,2\n\nPrinted on Friday\n", "Line 5 has only"),
        ("Ada,1\nBo,2\n", "Line 1"),
        ("name\n" + "Ada\n" * 5001, "5,001 rows"),
    ],
    ids=lambda value: value[:30],
)
def test_a_list_that_cannot_be_read_says_where(tmp_path, text, words):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError) as error:
        read(tmp_path / "class.csv")
    assert words in str(error.value)


AWKWARD = ["..", "NUL", "com1", "Ada", "ada", "Ada-2", "run-1", "index.html", "a/b", "字" * 300]


@given(st.lists(st.text() | st.sampled_from(AWKWARD), max_size=8))
def test_every_name_gets_a_folder_of_its_own_that_any_system_allows(names):
    folders = batch_rows.folders([batch_rows.Person(name) for name in names])
    assert len({folder.casefold() for folder in folders}) == len(names)
    for folder in folders:
        assert 0 < len(folder.encode()) < 255 and not set(folder) & set('<>:"/\\|?*. \n\0')
        assert folder.upper() not in ("NUL", "CON", "COM1")


@pytest.mark.parametrize("text", ["First name,Surname\nSum,Wong\n", "combine\nsum\nTotal\n"])
def test_a_word_for_a_total_may_be_a_first_name_or_a_value(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    entries, _ = class_lists.read(tmp_path / "class.csv", ["combine"])
    assert [entry.line for entry in entries] == [2]
