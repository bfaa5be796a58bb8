"""What students do to a posted notebook by accident."""

import nbformat
import pytest

from courses import RIGHT, Course, answer, find, small_master, two_proofs
from learnbounds.homework import numbers_for

IDS = ["s001", "s002", "s003", "s004"]


def posted(course, line='student_id = "s001"', **changes):
    notebook = course.issued()
    asking = next(x for x in notebook.cells if x.id == "student-id")
    asking.source = asking.source.replace('student_id = ""', line)
    for old, new in changes.items():
        asking.source = asking.source.replace(old, new)
    return notebook, asking


def released(root, master):
    course = Course(root, IDS, master)
    assert course.release("--one-file").code == 0
    return course


def test_a_notebook_that_runs_for_its_student_runs_for_the_grader(tmp_path):
    course = released(tmp_path, small_master())
    work = {x: posted(course, f'student_id = "{x}"') for x in IDS}
    answer(work["s001"][0], **{**RIGHT, "q1": f"print(student_id)\n{RIGHT['q1']}"})
    find(work["s002"][0], "numbers").source += "\nk = size"
    answer(work["s002"][0], **{**RIGHT, "q1": "bound = sympy.sqrt(k / m)"})
    notebook, asking = work["s003"]  # as a formatter leaves it
    for cell in (asking, find(notebook, "numbers")):
        cell.source = cell.source.replace("'", '"').replace("for(", "for(\n    ")
    asking.source = asking.source.removesuffix(")") + ",\n)"
    answer(notebook, q2=RIGHT["q2"])
    find(work["s004"][0], "numbers").source = "size = 1"
    for student, (notebook, _) in work.items():
        course.hand_in(student, notebook)
    said = course.grade().out
    assert [course.marks(x)[1:4] for x in IDS[:3]] == [["2", "3", "5"]] * 2 + [["0", "3", "0"]]
    assert "raised" not in course.feedback("s003")
    assert [x for x in IDS if f"{x}: the notebook" in said] == ["s004"]


@pytest.mark.parametrize(
    ("line", "changes", "shown"),
    [
        ('student_id = """s001"""  # me', {}, None),
        ('student_id = "“S001”\u200b"', {}, None),
        ('student_id = str("s001")', {}, None),
        ('student_id = ""', {"(student_id": '("s001"'}, None),
        ('student_id: str = "s002"', {}, "s002"),
        ("student_id = 007", {}, "007"),
    ],
)
def test_the_id_is_read_as_python_reads_it(tmp_path, line, changes, shown):
    course = released(tmp_path, two_proofs())
    course.hand_in("s001", posted(course, line, **changes)[0])
    course.grade()
    assert course.marks("s001") == ["graded", "0", "0", "0"]
    page = course.feedback("s001")
    assert f"has the id “{shown}”" in page if shown else "numbers" not in page


def test_a_notebook_shows_whose_numbers_it_drew_and_asks_for_the_id_as_text(capsys):
    drawn = [numbers_for(x, "hw1", "k")("n", *range(10**5)) for x in ("o'n", "“O\u2019n”\u200b")]
    assert drawn[0] == drawn[1] and f"For o'n: n = {drawn[0]}" in capsys.readouterr().out
    with pytest.raises(ValueError, match="leading zeros"):
        numbers_for(7, "hw1", "k")


def test_a_file_from_another_course_is_noticed(tmp_path):
    (tmp_path / "other").mkdir()
    course, other = (released(x, two_proofs()) for x in (tmp_path, tmp_path / "other"))
    for student in IDS:
        course.hand_in(student, posted(other, f'student_id = "{student}"')[0])
    assert "of another release" in course.grade().out


def test_a_remark_beside_the_id_does_not_make_a_blank_copy_the_one_that_counts(tmp_path):
    master = two_proofs()
    master.cells.insert(2, nbformat.v4.new_markdown_cell("Good luck."))
    course = released(tmp_path, master)
    blank, _ = posted(course, 'student_id = "s001"\n# Student One')
    done, _ = posted(course)
    find(done, "p1").source = "My proof."
    (folder := tmp_path / "in" / "s001").mkdir(parents=True)
    nbformat.write(blank, folder / "hw1.ipynb")
    nbformat.write(done, folder / "hw1 (1).ipynb")
    course.grade(inbox=folder.parent)
    assert "My proof." in (course.folder / "marking/hw1-p1.html").read_text(encoding="utf-8")
