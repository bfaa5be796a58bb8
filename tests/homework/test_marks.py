from fractions import Fraction

import pytest

from learnbounds_tools.homework import HomeworkError
from learnbounds_tools.homework.sheets.marks import read_marks
from learnbounds_tools.homework.sheets.roster import Student
from learnbounds_tools.homework.sheets.tables import csv_bytes

POINTS = {"q1": Fraction(2, 3), "q7": Fraction(4)}


@pytest.fixture
def read(tmp_path):
    def read(data, ids=("s001", "s002", "007")):
        (tmp_path / "marks.csv").write_bytes(data.encode() if isinstance(data, str) else data)
        entries = read_marks(tmp_path / "marks.csv", POINTS, [Student(id) for id in ids])
        return {(x.student, x.question): (x.points, x.comment) for x in entries}

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,name,status,q1,q7,q7 comment,total\ns001,A,ok,,2.5,Terse,9\ns002,B,,,,,\n007,C,,,0,,\n",
        "Marks\nID;Q7 Comment;Q7\nS001;Terse;2,5\ns002\n7;;0\n",
        'id,question,mark,comment\ns001,q7,"2,5",Terse\ns002,q7,,\n007,q7,0\n',
        "id\tquestion\tscore\tcomment\ns001\t7\t2.5\ns001\tQ7\t2.50\tTerse\n7.0\tq7\t0\n",
    ],
)
def test_both_forms_give_the_marks_and_a_blank_is_no_zero(read, text):
    assert read(text) == {("s001", "q7"): (Fraction(5, 2), "Terse"), ("007", "q7"): (0, "")}


def test_a_comment_alone_gives_no_mark(read):
    assert read("id,q7,q7 comment\ns001,,See me\n") == {("s001", "q7"): (None, "See me")}


def test_a_file_that_was_written_here_reads_back(read):
    data = csv_bytes([["id", "name", "q1", "q1 comment"], ["007", "=1", Fraction(2, 3), "-1: why"]])
    assert read(data) == {("007", "q1"): (Fraction(2, 3), "-1: why")}


def test_dropped_zeros_never_choose_between_students(read):
    for ids in (["007", "07"], ["007", "7"]):
        with pytest.raises(HomeworkError, match="line 2: the id 7 may be 007 or"):
            read("id,q7\n7,1\n", ids)
    marks = read("id,q7\n7,1\n007,2\n", ["007", "7"])
    assert marks == {("7", "q7"): (1, None), ("007", "q7"): (2, None)}


@pytest.mark.parametrize(
    ("header", "fault"),
    [
        ("id,q1,q8", "'q8' is no question"),
        ("id,q1,Question 7", "'Question 7' is no question"),
        ("id,q7,q7 coment", "'q7 coment' is no question"),
        ("id,name,total", "no column is headed by a question"),
        ("id,question,comment", "exactly one column `mark`"),
        ("id,question,points,score", "exactly one column `mark`"),
    ],
)
def test_a_header_that_would_lose_marks_is_refused(read, header, fault):
    with pytest.raises(HomeworkError, match=f"line 1: .*{fault}"):
        read(f"{header}\ns001,,\n")


def test_every_fault_is_listed_by_line(read):
    rows = {
        "s009,q7,1": "no student has the id 's009'",
        "s001,q7,4.5": "from 0 to 4",
        "s001,q7,-1": "from 0 to 4",
        "s001,q7,nan": "not a number",
        "s001,q7,3/4": "not a number",
        "s001,q9,1": "'q9' is no question",
        "s002,q7,2": "2 for q7 here and 1 on line 2",
        "007,q7,2,5": "quotation marks",
        "007,q7,2,5,Good": "more cells than headings",
    }
    with pytest.raises(HomeworkError) as error:
        read("\n".join(["id,question,mark,comment", "s002,q7,1", *rows]))
    listed = str(error.value).splitlines()[1:]
    for line, (message, fault) in enumerate(zip(listed, rows.values(), strict=True), 3):
        assert message.startswith(f"  line {line}: ") and fault in message
