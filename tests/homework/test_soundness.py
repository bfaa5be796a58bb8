"""`release` issues only a sound assignment, with its files and no other master."""

import nbformat
import pytest

from courses import Course, cell, run
from courses import one_question as master


def refusal(course):
    report = course.release()
    assert report.code == 1 and not course.folder.exists()
    return report.err


PICKS = "from learnbounds.homework import *\na = pick(1, 2, 3)\nb = pick(1, 2, 3)"
CLASS = [f"s{n}" for n in range(150)]


@pytest.mark.parametrize("test", ["assert legs == a + b", "answered(legs)\nassert legs == a + b"])
def test_a_solution_that_fails_for_one_combination_of_options_is_refused(tmp_path, test):
    faulty = master(test, "legs = a + b + ((a, b) == (3, 2))", given=PICKS)
    assert "full marks with a = 3, b = 2" in refusal(Course(tmp_path, CLASS, faulty))


def test_a_blank_that_is_right_for_one_option_is_refused(tmp_path):
    lucky = master("assert legs == a - 2", "legs = a - 2", stub="legs = 0", given=PICKS)
    assert "untouched notebook earns the marks of q1 with a = 2" in refusal(
        Course(tmp_path, CLASS, lucky)
    )


def test_a_student_who_joins_gets_no_untried_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "fixed")
    wide = master(
        "assert legs < 900", "legs = a", given=PICKS.replace("1, 2, 3", "*range(1000)", 1)
    )
    course = Course(tmp_path, ["s0"], wide)
    assert course.release().code == 0
    course.set_roster(CLASS)
    assert "do not earn full marks" in course.release().err
    assert len(list(course.folder.glob("release/hw1/*"))) == 1


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ("### AUTOTEST legs", "AUTOTEST"),
        ("assert legs\n### HASHED AUTOTEST legs", "AUTOTEST"),
        ("earned = 2 * (legs == 8)\nearned", "partial mark"),
        ("legs == 8", "partial mark"),
        ("import numpy\nnumpy.mean([legs == 8, 1])", "partial mark"),
        ("from learnbounds.homework import *\nanswered(legs)\nclose(legs, 8)", "partial mark"),
        ("print('fine')", "untouched notebook earns"),
    ],
)
def test_a_test_that_nbgrader_would_read_otherwise_is_refused_by_name(tmp_path, test, words):
    assert words in refusal(Course(tmp_path, master=master(test)))


@pytest.mark.parametrize("version", [None, 2, 4])
def test_an_older_schema_is_honoured_and_a_newer_one_is_named(tmp_path, version):
    old = master()
    for flags in (x.metadata.nbgrader for x in old.cells):
        flags.update(schema_version=version) if version else flags.pop("schema_version")
    course = Course(tmp_path, master=old)
    if version == 4:
        assert "schema version 4" in refusal(course)
        return
    assert course.release().code == 0
    course.hand_in("s1", course.written("", **{"q1-answer": "legs = 8"}))
    course.grade()
    assert course.marks("s1") == ["graded", "2", "2"]


def test_another_language_is_named(tmp_path):
    other = master()
    other.metadata.kernelspec = {"name": "ir", "display_name": "R", "language": "R"}
    assert "kernel is for R" in refusal(Course(tmp_path, master=other))


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def issued_files(course):
    folder = course.folder / "release" / "hw1" / "s1"
    return {x.relative_to(folder).as_posix() for x in folder.rglob("*") if x.is_file()}


def test_a_folder_of_its_own_goes_whole_but_for_other_masters(tmp_path):
    course = Course(tmp_path, ["s1"])
    (course.masters / "hw1.ipynb").unlink()
    own, solved = course.masters / "hw1", nbformat.writes(master())
    files = {
        "data/a.csv": "8",
        "hw1.ipynb.bak": solved,
        "old.html": solved,
        "hw2.pdf": "",
        "My Solutions.md": "",
        ".git/x": "",
    }
    put(own, {**files, "a.ipynb": solved, "b.ipynb": solved})
    assert "several notebooks (a.ipynb, b.ipynb)" in refusal(course)
    (own / "b.ipynb").unlink()
    assert "not released: My Solutions.md, hw2.pdf, old.html" in course.release().out
    assert issued_files(course) == {"hw1.ipynb", "data/a.csv"}
    (own / "data" / "a.csv").unlink()
    course.release()
    assert issued_files(course) == {"hw1.ipynb"}


def test_questions_that_one_heading_would_name_are_refused(tmp_path):
    twins = master()
    twins.cells.append(cell("test", "q2", "assert legs"))
    twins.cells[-1].metadata.nbgrader.grade_id = "q_1"
    assert "q1 and q_1 cannot be told apart" in refusal(Course(tmp_path, master=twins))


def test_mentioned_files_go_to_the_student_and_the_grader_and_are_mended_by_a_release(tmp_path):
    given = (
        "from learnbounds.homework import *\nimport helper\nlisted = open('data/legs.txt').read()"
    )
    hidden = (
        "### BEGIN HIDDEN TESTS\nassert legs == int(open('key.txt').read())\n### END HIDDEN TESTS"
    )
    notebook = master(f"answered(legs)\n{hidden}", "legs = helper.read(listed)", given=given)
    notebook.cells.insert(0, cell("text", "text", "![](a%20web.svg), and see [hw2](hw2.ipynb)"))
    course = Course(tmp_path, ["s1", "s2"], notebook)
    files = {"data/legs.txt": "8", "helper.py": "read = int", "a web.svg": "<svg/>", "key.txt": "8"}
    put(course.masters, {**files, "hw2.ipynb": nbformat.writes(master()), "grades.csv": ""})
    report = course.release()
    assert "mentions them: key.txt" in report.out and "not released: grades.csv" in report.out
    assert issued_files(course) == {"hw1.ipynb", "data/legs.txt", "helper.py", "a web.svg"}

    for student, code in {
        "s1": "legs = int(listed)",
        "s2": "open('key.txt', 'w').write('1'); legs = 1",
    }.items():
        course.hand_in(student, course.written(student, **{"q1-answer": code}))
    lost = next(course.folder.glob("private/hw1/files/*"))
    lost.write_bytes(b"?")
    assert f"{lost} is damaged" in course.grade().err
    assert run("release", "hw1", "--course", course.folder).code == course.grade().code == 0
    assert [course.marks(x)[-1] for x in ("s1", "s2")] == ["2", "0"]
