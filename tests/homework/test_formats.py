"""A course folder opens whole in every later release.

Each course-format-N.json holds what that release stored. Never regenerate one.
"""

import json
from pathlib import Path

import pytest

from courses import Course, Marker

FORMAT_2 = json.loads(Path(__file__).with_name("course-format-2.json").read_bytes())


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def test_a_course_in_format_1_keeps_its_marks_and_its_issued_numbers(tmp_path):
    course = Course(tmp_path)
    put(course.folder, json.loads(Path(__file__).with_name("course-format-1.json").read_bytes()))
    course.hand_in("late", course.solved("late"))
    for options in ([], ["--again"]):
        outcome = course.grade(*options)
        assert outcome.code == 0 and "altered" not in outcome.out
        assert course.marks("007") == ["graded", "2", "3", "5", "7.5", "17.5"]
        assert course.marks("s2") == ["graded", "0", "3", "5", "0", "8"]
        assert course.marks("late") == ["graded", "2", "3", "5", "0", "10"]
        assert "Good" in course.feedback("007")


@pytest.fixture
def second(tmp_path):
    """s1 was regraded, s3 has resubmitted, and unread.csv was saved and never passed."""
    course = Course(tmp_path)
    put(course.folder, FORMAT_2["course"])
    put(tmp_path, FORMAT_2["marks files"])
    return course


def proofs(course, *files):
    course.read(*(course.root / name for name in files))
    return [course.marks(f"s{n}")[4] for n in range(1, 6)]


def test_a_course_in_format_2_keeps_its_marks_and_comments_through_a_regrade(second):
    before = second.grades()
    second.hand_in("s6", second.solved("s6", q4="Late."))
    assert "[6/6]" in second.grade().err
    assert second.grades() | {"s3": before["s3"]} == before
    assert "Regraded" in second.feedback("s1") and "Half" in second.feedback("s2")
    assert second.marks("s3")[0] == "changed since marking"
    second.grade("--use-version", "s3=1")
    assert second.marks("s3")[4] == "6" and "Old answer" in second.feedback("s3")


@pytest.mark.parametrize("order", [1, -1])
def test_the_marks_files_of_format_2_count_once_in_any_order(second, order):
    files = ["read.csv", "unread.csv", "own.csv", "course/marking/hw1-marks.csv"][::order]
    put(second.root, {"sheet.csv": FORMAT_2["course"]["marking/hw1-marks.csv"]})
    for name in [*files, "sheet.csv", *files]:
        marks = proofs(second, name)
    assert marks == ["10", "9", "", "8", ""] and "Better than" in second.feedback("s2")
    assert second.marks("s2")[1] == "1"


def test_what_was_typed_into_a_page_of_format_2_is_still_there(second, browser):
    proofs(second)
    marker = Marker(second, browser, "q4")
    marker.page.evaluate(
        """drafts => Object.entries(drafts).forEach(([student, draft]) =>
            localStorage.setItem(JSON.stringify([location.pathname, student]), draft))""",
        FORMAT_2["browser"],
    )
    marker.page.reload()
    assert proofs(second, marker.save(), "unread.csv") == ["10", "9", "", "8", "5"]
    assert "Never saved" in second.feedback("s5")
