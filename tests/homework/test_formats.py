"""A course folder opens whole in every later release.

course-format-1.json holds the files of a course as format 1 stored them. Never regenerate it.
"""

import json
from pathlib import Path

from courses import Course


def test_a_course_in_format_1_keeps_its_marks_and_its_issued_numbers(tmp_path):
    course = Course(tmp_path)
    stored = Path(__file__).with_name("course-format-1.json").read_text(encoding="utf-8")
    for name, text in json.loads(stored).items():
        (course.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (course.folder / name).write_bytes(text.encode())
    course.hand_in("late", course.solved("late"))
    for options in ([], ["--again"]):
        outcome = course.grade(*options)
        assert outcome.code == 0 and "altered" not in outcome.out
        assert course.marks("007") == ["graded", "2", "3", "5", "7.5", "17.5"]
        assert course.marks("s2") == ["graded", "0", "3", "5", "0", "8"]
        assert course.marks("late") == ["graded", "2", "3", "5", "0", "10"]
        assert "Good" in course.feedback("007")
