import pytest

from learnbounds_tools.homework import HomeworkError
from learnbounds_tools.homework.sheets.roster import Student, id_fault, read_roster


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return read


def test_a_plain_roster_keeps_order_and_zeros(read):
    assert read("name,id,email\nStudent Two,s002,\n学生,007,a@example.org\n") == [
        Student("s002", "Student Two"),
        Student("007", "学生", {"email": "a@example.org"}),
    ]


@pytest.mark.parametrize("number", ["301", "301.0"])
def test_a_canvas_export_gives_only_its_students_by_canvas_id(read, number):
    students = read(
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (12)\n,,,,,Manual Posting\n"
        f'  Points Possible,,,,,5\n"One, Student",{number},0042,s001,A,4\n'
        '"Student, Test",999,,ab12,A,\n'
    )
    details = {"canvas_id": "301", "sis_id": "0042", "login": "s001", "section": "A"}
    assert students == [Student("301", "One, Student", details)]


def test_a_moodle_worksheet_gives_participant_numbers(read):
    text = "Identifier,Full name,ID number,Grade\r\nParticipant 71,Student One,0042,\r\n"
    assert read(text, "utf-8-sig") == [
        Student("71", "Student One", {"moodle_id": "71", "sis_id": "0042"})
    ]


@pytest.mark.parametrize(("number", "id"), [("0042", "0042"), ("", "s001@example.org")])
@pytest.mark.parametrize("last", ["Last name", "Surname"])
def test_a_moodle_export_gives_id_numbers_or_else_addresses(read, last, number, id):
    text = f"First name,{last},ID number,Email address\nStudent,One,{number},s001@example.org\n"
    assert [(s.id, s.name) for s in read(text)] == [(id, "Student One")]


@pytest.mark.parametrize("heading", ["ID ", "Student ID", "student_id", "Username", "E-mail"])
def test_a_spreadsheet_reads_under_the_usual_headings(read, heading):
    students = read(f"Group B, spring;\n;\n{heading};Name\n012;Zoë\ns002;=2*3\n;\n", "cp1252")
    assert [(s.id, s.name) for s in students] == [("012", "Zoë"), ("s002", "=2*3")]


@pytest.mark.parametrize("id", ["007", "o'neil+x@example.org", "zoë", "学生", "a.b-c_d", "conrad"])
def test_ordinary_ids_are_safe(id):
    assert not id_fault(id)


@pytest.mark.parametrize(
    "id",
    [
        *("", ".", "..", "a/b", "a\\b", "C:a", "a*", "<b>", "a.", "a ", ".git", "a;b", "a,b"),
        *("CON", "nul.txt", "Com1", "-a", "+a", "=a", "@a", "a\n", "a\0", "a\u202e", "é" * 51),
    ],
)
def test_ids_that_cannot_be_a_file_name_and_a_cell_are_unsafe(id):
    assert id_fault(id)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("B,../s002", "contains '/'"),
        ("B,S001", "repeats 's001' on line 2"),
        ("B,s001", "repeats 's001' on line 2"),
        ("B,", "nothing under 'id'"),
        ("B,1.23457E+11", "a spreadsheet rounded"),
        ("Two, Student,s002", "more cells than headings"),
        (",Total", "no student"),
    ],
)
def test_a_bad_row_refuses_the_roster_by_line(read, row, fault):
    with pytest.raises(HomeworkError, match=rf"roster\.csv.*\n  line 3: .*{fault}"):
        read(f"name,id\nA,s001\n{row}\n")


def test_a_repeated_row_is_one_student(read):
    assert read("id\ns001\ns001\n") == [Student("s001")]


def test_a_roster_needs_a_student(read):
    with pytest.raises(HomeworkError, match="no students"):
        read("id,name\n")
