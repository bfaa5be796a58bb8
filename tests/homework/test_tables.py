import csv
import io
import zipfile
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnbounds_tools.homework import HomeworkError
from learnbounds_tools.homework.sheets.tables import MAX_BYTES, csv_bytes, read_table

PLAIN = "id,name\ns001,Student One\n007,Élève Deux\n"
ROWS = [["s001", "Student One"], ["007", "Élève Deux"]]


def read(folder, data, *options):
    path = folder / "table.csv"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_table(path, ["id"], ["name"], *options)


def parsed(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_separators_and_line_ends_read_alike(tmp_path, encoding, separator, newline):
    data = PLAIN.replace(",", separator).replace("\n", newline).encode(encoding)
    assert [row.cells for row in read(tmp_path, data).rows] == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "sep=|\n" + PLAIN.replace(",", "|"),
        "Theory, autumn;;\n;;\n" + PLAIN.replace(",", ";") + ";;\n",
        "ID,of the course\n" + PLAIN,
        ' ID , Name,,\n\n s001 , "Student One" ,,\n007\xa0,Élève Deux',
        'id,name\ns001,Student One\nid,name\n="007",Élève Deux\n',
        PLAIN.replace("007", "'007"),
    ],
)
def test_titles_blanks_and_spaces_are_no_part_of_a_table(tmp_path, text):
    assert [row.cells for row in read(tmp_path, text).rows] == ROWS


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "Łucja Żuraw"), ("Windows-1251", "Анна Орлова"), ("shift_jis", "学生")],
)
def test_a_named_encoding_is_used_for_a_file_that_is_not_unicode(tmp_path, encoding, name):
    for saved_as, noted in ((encoding, 1), ("utf-8", 0), ("utf-16", 0)):
        table = read(tmp_path, f"id,name\ns1,{name}\n".encode(saved_as), encoding, notes := [])
        assert (table.rows[0].cells, len(notes)) == (["s1", name], noted)


def test_the_assumed_encoding_is_named_with_a_cell_to_check(tmp_path):
    read(tmp_path, "id,name\ns1,Łucja\n".encode("cp1250"), "", notes := [])
    assert "cp1252, which gives '£ucja'" in notes[0] and "--encoding" in notes[0]


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("", "nor cp1252"), ("utf-8", "nor utf-8"), ("ascii", "nor ascii"), ("polish", "unknown")],
)
def test_an_encoding_that_cannot_be_the_files_is_refused(tmp_path, encoding, cause):
    with pytest.raises(HomeworkError, match=cause):
        read(tmp_path, "id,name\ns1,Źrebak\n".encode("cp1250"), encoding)


def test_ragged_rows_keep_their_cells_and_the_lines_of_the_file(tmp_path):
    table = read(tmp_path, 'Title\nid,name\n\na\nb,"two\nlines"\nc,C,more\n')
    assert [(row.line, row.cells, row.extra) for row in table.rows] == [
        (4, ["a", ""], []),
        (5, ["b", "two\nlines"], []),
        (7, ["c", "C"], ["more"]),
    ]


def test_an_open_quotation_mark_swallows_no_rows(tmp_path):
    with pytest.raises(HomeworkError, match=r"line 3.*quotation mark"):
        read(tmp_path, 'id,name\na,A\nb,"B\nc,C\n')


def test_a_workbook_is_to_be_saved_as_csv(tmp_path):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", PLAIN)
    with pytest.raises(HomeworkError, match="save it as CSV"):
        read(tmp_path, workbook.getvalue())


def test_a_missing_oversized_or_headless_file_is_refused_by_name(tmp_path):
    with pytest.raises(HomeworkError, match=r"absent\.csv cannot be read"):
        read_table(tmp_path / "absent.csv", ["id"], [])
    with pytest.raises(HomeworkError, match=r"table\.csv is larger than 10 MB"):
        read(tmp_path, PLAIN.ljust(MAX_BYTES))
    for text in ("s001,Student One\n", ""):
        with pytest.raises(HomeworkError, match=r"table\.csv: no header"):
            read(tmp_path, text)


def test_numbers_are_plain_decimals_and_none_is_empty():
    row = [Fraction(0), None, Fraction(100), Fraction(-1, 8), Fraction(1, 10**5), Fraction(2, 3)]
    assert csv_bytes([row], bom=False) == b"0,,100,-0.125,0.00001,0.666667\r\n"
    assert csv_bytes([["é"]]) == b"\xef\xbb\xbf\xc3\xa9\r\n"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\r=1", "a;=1+1"])
@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula_however_the_spreadsheet_splits_rows(text, separator):
    cells = [cell for row in parsed(csv_bytes([[text]]), separator) for cell in row]
    assert cells and not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


@given(st.text(alphabet="aé0=+-@';,\" \n", max_size=8).map(lambda text: text.strip() + "z"))
def test_what_was_written_reads_back(tmp_path_factory, name):
    data = csv_bytes([["id", "name"], ["007", name]])
    assert [row.cells for row in read(tmp_path_factory.mktemp("t"), data).rows] == [["007", name]]
