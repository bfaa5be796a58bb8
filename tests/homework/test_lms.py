from fractions import Fraction

from learnbounds_tools.homework.sheets.exports import canvas_csv, moodle_csv
from learnbounds_tools.homework.sheets.roster import Student

CANVAS_HEADER = ["Student,ID,SIS User ID,SIS Login ID,Section,hw1", "Points Possible,,,,,20"]


def lines(write, students, *totals):
    by_id = {s.id: Fraction(t) for s, t in zip(students, totals, strict=True) if t is not None}
    return write("hw1", Fraction(20), students, by_id).decode().splitlines()


def test_canvas_gets_its_own_columns_and_no_row_for_an_unmarked_student():
    details = {"canvas_id": "301", "sis_id": "0042", "login": "s001", "section": "A"}
    students = [
        Student("301", "One, Student", details),
        Student("302", "Two, Student", {"canvas_id": "302"}),
        Student("303", "=1+1", {"canvas_id": "303"}),
    ]
    assert lines(canvas_csv, students, 12.5, None, 0) == [
        *CANVAS_HEADER,
        '"One, Student",301,0042,s001,A,12.5',
        "'=1+1,303,,,,0",
    ]


def test_an_id_from_elsewhere_is_never_offered_as_a_canvas_number():
    students = [Student("007", "A"), Student("71", "B", {"moodle_id": "71", "email": "b@x.org"})]
    assert lines(canvas_csv, students, 1, 2)[2:] == ["A,,007,007,,1", "B,,,b@x.org,,2"]


def test_moodle_gets_a_worksheet_and_no_row_for_an_unmarked_student():
    students = [
        Student("71", "=1+1", {"moodle_id": "71", "email": "a@x.org"}),
        Student("72", "Student Two", {"moodle_id": "72", "email": "b@x.org"}),
    ]
    assert lines(moodle_csv, students, 0, None) == [
        "Identifier,Full name,Email address,Grade,Maximum grade,Last modified (grade)",
        "Participant 71,'=1+1,a@x.org,0,20,",
    ]


def test_a_plain_roster_gives_moodle_no_blank_cell_to_match_on():
    students = [Student("007", "A", {"email": "a@x.org"}), Student("s002", "B")]
    assert lines(moodle_csv, students, 1, 2) == [
        "Full name,ID number,Email address,hw1",
        "A,007,a@x.org,1",
        "B,s002,(none for s002),2",
    ]
