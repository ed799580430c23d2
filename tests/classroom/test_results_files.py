"""Encodings, separators, workbooks and limits."""

import io
import re
import tracemalloc
import zipfile

import openpyxl
import pytest

from dicebook.classroom.check import ClassCheck
from dicebook.classroom.reader import workbook as workbooks
from dicebook.errors import InputError

GROUPS = [["Group", "Numbat", "Fox"], ["Zoë", 7, 3], ["Elm", 6.0, 4]]
COUNTS = {"numbat": 13, "fox": 7}


def read_results(path, **choices):
    return ClassCheck.read({"file": path, **choices}).results


def workbook(folder, **tables):
    book = openpyxl.Workbook()
    for name, rows in tables.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "results.xlsx")
    return folder / "results.xlsx"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    ("separator", "start", "end"),
    [(",", "", "\n"), (";", "sep=;\r\n", "\r\n"), ("\t", "", "\r"), (" | ", "A, B\n", "\n")],
)
def test_text(tmp_path, encoding, separator, start, end):
    path = tmp_path / "results.txt"
    text = start + end.join(separator.join(map(str, row)) for row in GROUPS)
    path.write_bytes(text.encode(encoding))
    assert read_results(path).counts == COUNTS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("✓", "utf-8"), ("Élève", "mac_roman"), ("狐", "shift_jis"), ('"The Best" team', "utf-8")],
)
@pytest.mark.parametrize("separator", "\t,")
def test_an_odd_name_changes_no_count(tmp_path, name, encoding, separator):
    text = f'Group;Numbat;Fox\n{name};7;3\n"Elm; Oak";6;4'.replace(";", separator)
    (tmp_path / "results.txt").write_bytes(text.encode(encoding))
    assert read_results(tmp_path / "results.txt").counts == COUNTS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'group,numbat,fox\n\n"two\nlines",7,3\nElm,-1,4', "line 5"),
        (b'group,numbat,fox\n"Ash,7,3\nElm,6,4', "Line 2.*quotation"),
        (b'group,numbat,fox\nAsh,7,3\n",6,4\n",5,5', "Line 3.*quotation"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"%PDF-1.7", "not a plain table"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a plain table"),
    ],
)
def test_faulty_files(tmp_path, data, message):
    path = tmp_path / "results.csv"
    path.write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_results(path)


@pytest.mark.parametrize(("name", "message"), [("a.ods", "Save it as"), ("a.numbers", "Export")])
def test_other_spreadsheets(tmp_path, name, message):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("content.xml", "")
    with pytest.raises(InputError, match=message):
        read_results(tmp_path / name)


def test_missing_file(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_results(tmp_path / "none.csv")


def test_notes_and_summary_sheets_are_not_counted(tmp_path):
    path = workbook(tmp_path, Notes=[["Week 3"]], Data=GROUPS, Summary=list(COUNTS.items()))
    results = read_results(path)
    assert results.counts == COUNTS
    assert re.search("B2:B3[^.]*Data", results.reading) and "Summary" not in results.reading


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (GROUPS[:2], "A1:C3 of sheet 'A' and A1:C2 of sheet 'B'"),
        ([*GROUPS, ["Oak", -1, 2]], "line 4 of sheet 'B'"),
        ([*GROUPS, ["Oak", 7, "=10-B4"]], "line 4.*'=10-B4' has no saved value"),
    ],
)
def test_faulty_workbooks(tmp_path, second, message):
    with pytest.raises(InputError, match=message):
        read_results(workbook(tmp_path, A=GROUPS, B=second))


def test_an_uncalculated_total_is_not_needed(tmp_path):
    path = workbook(tmp_path, A=[*GROUPS, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]])
    assert read_results(path).counts == COUNTS


def test_sheets_are_chosen_by_name_and_a_total_on_any_sheet_must_agree(tmp_path):
    path = workbook(tmp_path, A=GROUPS, B=GROUPS[:2], Notes=[["Total games", 31]])
    assert read_results(path, cells=["B!B2=numbat", "A!C2:C3=fox"]).counts == {
        "numbat": 7,
        "fox": 7,
    }
    assert read_results(path, use="b").counts == {"numbat": 7, "fox": 3}
    assert read_results(path, use=["A", "B"]).counts == {"numbat": 20, "fox": 10}
    with pytest.raises(InputError, match="line 1 of sheet 'Notes'"):
        read_results(path, skip="B")


def test_hidden_rows_are_counted_and_said_to_be(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path, A=GROUPS))
    book["A"].row_dimensions[3].hidden = True
    book.save(path)
    results = read_results(path)
    assert results.counts == COUNTS
    assert re.fullmatch(r"(?i)\D*hidden\D*line 3\D*", results.account[-1])


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in change(parts).items():
            archive.writestr(name, text)
    return path


def test_a_strict_open_xml_workbook_is_read(tmp_path):
    def strict(parts):
        usual = r"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/"
        return {n: re.sub(usual, r"http://purl.oclc.org/ooxml/\1/", t) for n, t in parts.items()}

    path = rewritten(workbook(tmp_path, A=GROUPS), strict)
    assert b"purl.oclc.org" in path.read_bytes()
    assert read_results(path).counts == COUNTS


def test_a_pivot_table_with_a_grouped_field_is_no_damage(tmp_path):
    def grouped(parts):
        office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        cache = f'<pivotCache cacheId="1" xmlns:r="{office}" r:id="p"/>'
        link = f'<Relationship Id="p" Type="{office}/pivotCacheDefinition" Target="cache.xml"/>'
        for name, end, more in (
            ("xl/workbook.xml", "</workbook>", f"<pivotCaches>{cache}</pivotCaches>"),
            ("xl/_rels/workbook.xml.rels", "</Relationships>", link),
        ):
            parts[name] = parts[name].replace(end, more + end)
        parts["xl/cache.xml"] = (
            '<pivotCacheDefinition xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
            '<cacheSource type="worksheet"/><cacheFields><cacheField name="Team"><fieldGroup>'
            '<discretePr count="2"><x v="0"/><x v="0"/></discretePr>'
            "</fieldGroup></cacheField></cacheFields></pivotCacheDefinition>"
        )
        return parts

    assert read_results(rewritten(workbook(tmp_path, A=GROUPS), grouped)).counts == COUNTS


def with_formats(path, rows, columns):
    """Give a format to every cell out to this row and column, as a careless drag does."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    name, letters = "xl/worksheets/sheet2.xml", openpyxl.utils.get_column_letter
    for row in range(1, len(GROUPS) + 1):
        empty = "".join(f'<c r="{letters(c)}{row}" s="0"/>' for c in range(4, columns + 1))
        parts[name] = parts[name].replace("</row>", f"{empty}</ROW>", 1)
    below = "".join(
        f'<row r="{n}"><c r="A{n}" s="0"/><c r="B{n}" s="0"></c></row>' for n in range(4, rows + 1)
    )
    merged = '<mergeCells><mergeCell ref="E9:Z900000"/></mergeCells>'
    ending = f"{below}</sheetData>{merged}"
    parts[name] = parts[name].replace("</ROW>", "</row>").replace("</sheetData>", ending)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)


@pytest.mark.parametrize(("rows", "columns"), [(2**20, 3), (3, 2**14)])
def test_the_cost_follows_the_cells_that_hold_something(tmp_path, rows, columns):
    with_formats(path := workbook(tmp_path, A=GROUPS), rows, columns)
    tracemalloc.start()
    try:
        assert read_results(path).counts == COUNTS
        assert tracemalloc.get_traced_memory()[1] < 40_000_000  # 20 MB is set aside for the file
    finally:
        tracemalloc.stop()


def test_a_note_in_the_far_corner_costs_nothing(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path, A=GROUPS))
    book["A"]["XFD1048576"] = "the end"
    book.save(path)
    assert read_results(path).counts == COUNTS


def test_cells_with_no_address_keep_their_places():
    row = b'<row r="1"><c r="A1" s="1"/><c><v>7</v></c><c r="C1" s="1"/></row></sheetData>'
    kept = b"".join(workbooks._pieces(io.BytesIO(row)))
    assert kept == row.replace(b'<c r="C1" s="1"/>', b"")


@pytest.mark.parametrize(
    "limit",
    [
        *(f"reader.workbook.MAX_{size}_BYTES" for size in ("UNPACKED", "FILLED")),
        *(f"reader.cells.MAX_{what}" for what in ("ROWS", "COLUMNS", "CELLS")),
        *("reader.files.MAX_BYTES", "proposer.blocks.MAX_TABLES"),
    ],
)
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"dicebook.classroom.{limit}", 1)
    with pytest.raises(InputError, match="over the limit"):
        read_results(workbook(tmp_path, A=GROUPS, B=GROUPS))
