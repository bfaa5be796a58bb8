from fractions import Fraction
from functools import partial

import pytest

from courses import Course, run, two_proofs
from learnbounds_tools.homework.records.course import released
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


def moodle(students, *totals, downloaded=()):
    write = partial(moodle_csv, downloaded=dict(downloaded), notes=(notes := []))
    return lines(write, students, *totals) + notes


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Student,ID,SIS User ID,SIS Login ID\nA,301,0042,one\n", "A,301,0042,one,,1"),
        ("id,name,login\n0042,A,one\n", "A,,0042,one,,1"),
    ],
)
def test_canvas_gets_every_id_whichever_column_is_chosen(roster, text, row):
    students = roster(text, "SIS Login ID" if "SIS" in text else "login")
    assert students[0].id == "one" and lines(canvas_csv, students, 1)[2:] == [row]


def worksheet(first=71, maximum="100.00"):
    return (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments\n"
        f"Participant {first},Student a,a@x.org,Submitted,5.00,{maximum},Yes,-,-,Good\n"
        f"Participant {first + 1},Student b,b@x.org,Submitted,5.00,{maximum},Yes,-,-,\n"
    )


@pytest.mark.parametrize("column", ["", "Email address"])
def test_a_worksheet_goes_back_on_its_own_scale_without_the_unmarked(roster, column):
    assert moodle(roster(worksheet(), column), 12.5, None) == [
        "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)",
        "Participant 71,Student a,a@x.org,62.5,100,",
    ]


@pytest.mark.parametrize("word", ["Teilnehmer/in", "參與者", "Người tham gia "])
@pytest.mark.parametrize("column", ["", "Adresse"])
def test_a_worksheet_goes_back_in_its_own_language(roster, word, column):
    students = roster(
        "ID,Vollständiger Name,Adresse,Status,Gruppe,Bewertung,Bestwertung,Änderbar,"
        "Geändert (Abgabe),Geändert (Bewertung),Feedback als Kommentar\n"
        f'{word}71,A,a@x.org,Abgegeben,1,,"10,00",Ja,"Montag, 7. Januar 2030, 10:05",-,\n',
        column,
    )
    assert students[0].details == {"moodle_id": "71", "email": "a@x.org", "group": "1"}
    assert moodle(students, 15) == [
        "ID,Full name,Email address,Bewertung,Bestwertung,Geändert (Bewertung)",
        f"{word}71,A,a@x.org,7.5,10,",
    ]


def test_a_plain_roster_is_not_taken_for_a_worksheet(roster):
    [student] = roster("id,name,email,course,year,notes (any)\nstudent1,A,a@x.org,ML,2030,\n")
    assert (student.id, student.worksheet) == ("student1", None)


@pytest.mark.parametrize(
    ("text", "downloaded"), [(worksheet(), {"71": "91"}), (worksheet(maximum="Pass"), {})]
)
def test_no_worksheet_is_written_for_another_assignment_or_a_named_scale(roster, text, downloaded):
    header, row, note = moodle(roster(text), 15, None, downloaded=downloaded)
    assert header == "Full name,Email address,hw1 (out of 20),hw1 (out of 100)"
    assert row == "Student a,a@x.org,15,75" and "with its own worksheet" in note


def test_a_worksheet_serves_only_the_first_assignment_released_with_it(tmp_path):
    course = Course(tmp_path, ["a"], two_proofs())
    (course.masters / "hw2.ipynb").write_bytes((course.masters / "hw1.ipynb").read_bytes())
    options = ["--course", course.folder, "--source", course.masters, "--roster", course.roster]

    def exported(name, text):
        course.roster.write_text(text, encoding="utf-8")
        said = run("release", name, *options).out
        students = list(released(course.folder, name).students.values())
        return "was the roster of" in said, moodle(students, 20, None)[1]

    first = (False, "Participant 71,Student a,a@x.org,100,100,")
    assert exported("hw1", worksheet()) == first
    assert exported("hw2", worksheet()) == (True, "Student a,a@x.org,20,100")
    assert exported("hw1", worksheet()) == first
    assert exported("hw2", worksheet(91, 8)) == (False, "Participant 91,Student a,a@x.org,8,8,")


def test_a_plain_roster_gives_moodle_named_scales_and_no_blank_cell_to_match_on():
    students = [Student("007", "=1+1", {"email": "a@x.org"}), Student("s002", "B")]
    assert moodle(students, 1, 2) == [
        "Full name,ID number,Email address,hw1 (out of 20),hw1 (out of 100)",
        "'=1+1,007,a@x.org,1,5",
        "B,s002,(none for s002),2,10",
    ]
