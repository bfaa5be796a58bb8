"""A class from one posted file to its feedback, with no step done for one student at a time."""

import csv
import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from courses import RIGHT, Course, answer, cell, find, run, small_master, two_proofs
from learnbounds.homework import numbers_for
from learnbounds_tools.common.wheel import WHEEL, wheel
from learnbounds_tools.homework.records.course import read_assignment

ROSTER = (
    "id,name,canvas id,email\n"
    "s001,Student One,501,one@example.edu\ns002,Student Two,502,two@example.edu\n"
    "S003,Student Three,503,three@example.edu\ns004,Student Four,504,four@example.edu\n"
)
SOLUTION = (
    "By Markov's inequality for the fourth power, the tail is below a moment over t^4. "
    "So it falls, and more quickly than Chebyshev's bound."
)
HALF_PROVED = RIGHT["q3"].split("\n")[0]


def with_partial_credit():
    master = small_master(partial_credit=True)
    find(master, "q4").source = f"**Solution.** {SOLUTION}\n\n**Rubric.** RUBRIC-CANARY"
    return master


def one_file_course(root, master):
    course = Course(root, ["x"], master)
    course.roster.write_text(ROSTER, encoding="utf-8")
    assert course.release("--one-file").code == 0
    return course


def typed_in(course, student):
    """The posted file with an id typed into it, and the number that it then shows."""
    notebook, seen = course.issued(), {}
    asking = next(x for x in notebook.cells if '\nstudent_id = ""\n' in x.source)
    asking.source = asking.source.replace('= ""', f'= "{student}"')
    exec(f"{asking.source}\n{find(notebook, 'numbers').source}", seen)
    return notebook, seen["size"]


def worked(course, student, **changes):
    """The number is copied into the answer, as by a student who works on paper."""
    notebook, size = typed_in(course, student)
    return answer(notebook, **{**RIGHT, "q1": f"bound = sympy.sqrt({size} / m)", **changes})


def download(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, notebook in files.items():
            archive.writestr(name, json.dumps(notebook))
    return path


def summary(course):
    page = BeautifulSoup((course.folder / "grades/hw1-summary.html").read_bytes(), "html.parser")
    return [[x.get_text(" ").strip() for x in row.select("td")] for row in page.select("tr")]


def type_marks(browser, course, question, marks):
    """By keyboard alone, with a reload before the file is saved."""
    page = browser.new_page()
    page.goto((course.folder / "marking" / f"hw1-{question}.html").as_uri())
    page.locator("input").first.focus()
    for mark, comment in marks:
        page.keyboard.type(mark)
        page.keyboard.press("Tab")
        page.keyboard.type(comment)
        page.keyboard.press("Control+Enter")
    rubric = page.locator("aside").bounding_box()
    assert 0 <= rubric["y"] < page.viewport_size["height"]
    page.reload()
    assert [x.input_value() for x in page.locator("input").all()] == [x for x, _ in marks]
    with page.expect_download() as saved:
        page.keyboard.press("Control+s")
    saved.value.save_as(path := course.root / saved.value.suggested_filename)
    return path


def test_a_class_goes_from_one_posted_file_to_the_import_file_and_the_feedback(tmp_path, browser):
    course = one_file_course(tmp_path, with_partial_credit())
    first = {
        "onestudent_501_9001_hw1.ipynb": worked(course, "s001", q4="My own proof."),
        "twostudent_502_9002_hw1.ipynb": worked(course, "s002", q2="", q3=HALF_PROVED, q4="Mine."),
        "threestudent_503_9003_hw1.ipynb": worked(course, "s030", q4=SOLUTION),
    }
    graded = course.grade(inbox=download(tmp_path / "first.zip", first))
    assert graded.code == 0 and "S003: the notebook has the id 's030'" in graded.out
    assert course.marks("s002") == ["awaiting marks", "2", "0", "2.5", "", ""]
    assert course.marks("S003") == ["awaiting marks", "0", "3", "5", "", ""]
    assert "your id on the class list is S003" in course.feedback("S003")
    assert "class list" not in course.feedback("s001")

    comment = '=1+1; "good", <b>but</b> long'
    saved = type_marks(browser, course, "q4", [("10", comment), ("4.5", ""), ("0", "See me")])
    assert run("grade", "hw1", "--course", course.folder, "--marks", saved).code == 0
    assert course.marks("s002") == ["graded", "2", "0", "2.5", "4.5", "9"]
    assert comment in course.feedback("s001")

    del first["twostudent_502_9002_hw1.ipynb"]
    late = {"twostudent_LATE_502_9010_hw1-1.ipynb": worked(course, "s002", q4="Mine.")}
    second = download(tmp_path / "second.zip", first | late)
    assert course.grade(inbox=second).code == 0
    assert course.marks("s002") == ["graded", "2", "3", "5", "4.5", "14.5"]
    assert [row["late"] for row in course.grades().values()].count("late") == 1
    assert course.grades()["s002"]["late"] == "late"
    rows = summary(course)
    assert ["s002", "2", *late, "late", "counts"] in rows and ["S003", "s030"] in rows
    assert ["S003", "q3, q4"] in rows and ["s001", "q3"] in rows
    assert ["q1", "q1", "67%", "1.3 of 2", "3", "1 × a test failed"] in rows

    assert course.grade("--use-version", "s002=1", inbox=second).code == 0
    assert "not the version that you chose" in course.grade(inbox=second).out
    assert course.marks("s002") == ["graded", "2", "0", "2.5", "4.5", "9"]
    assert "late" not in course.grades()["s002"]
    with open(course.folder / "grades/hw1-canvas.csv", encoding="utf-8", newline="") as file:
        totals = {row["ID"]: row["hw1"] for row in csv.DictReader(file)}
    assert totals == {"": "20", "501": "20", "502": "9", "503": "8"}
    with zipfile.ZipFile(course.folder / "feedback/hw1-canvas.zip") as archive:
        # Canvas reads the first two fields of digits, as a student and a file of their submission.
        pages = {
            tuple(filter(str.isdigit, name.split("_")))[:2]: archive.read(name).decode()
            for name in archive.namelist()
        }
    expected = {("501", "9001"): "s001", ("502", "9010"): "s002", ("503", "9003"): "S003"}
    assert pages.keys() == expected.keys()
    for fields, student in expected.items():  # it arrives under the name hw1.ipynb
        nbformat.validate(opened := nbformat.reads(pages[fields], 4))
        assert f"({student})" in opened.cells[0].source
        assert f"Total: {course.marks(student)[-1]} of 20" in opened.cells[1].source
    assert "CANARY" not in "".join(pages.values())


def test_the_posted_file_gives_the_graders_numbers_and_holds_no_secret_or_name(tmp_path):
    course = one_file_course(tmp_path, two_proofs())
    path = course.folder / "release/hw1/hw1.ipynb"
    posted = path.read_text(encoding="utf-8")
    nbformat.validate(course.issued())
    course.roster.write_text(f"{ROSTER}s005,Student Five,505,five@example.edu\n", encoding="utf-8")
    assert course.release().code == 0 and path.read_text(encoding="utf-8") == posted
    assignment = read_assignment(course.folder, "hw1")
    sizes = {x: typed_in(course, f" {x.swapcase()} ")[1] for x in assignment.students}
    assert sizes == {x: int(assignment.numbers(x)["size"]) for x in assignment.students}
    assert len(set(sizes.values())) > 2 and list(path.parent.iterdir()) == [path]
    assert not re.search(f"{assignment.secret}|s001|Student One|RUBRIC", posted)
    assert (course.folder / "release" / WHEEL).read_bytes() == wheel()
    with pytest.raises(ValueError, match="type your id"):
        numbers_for(" ", "hw1", assignment.key)

    (assignment.private / "assignment.json").unlink()
    (assignment.private / "work").mkdir()
    assert course.release().code == 0
    assert read_assignment(course.folder, "hw1").numbers("s002") == assignment.numbers("s002")


def test_a_posted_file_with_only_an_id_in_it_is_untouched(tmp_path):
    course = one_file_course(tmp_path, two_proofs())
    course.hand_in("s001", typed_in(course, "s001")[0])
    course.hand_in("s002", course.issued())
    assert course.grade().code == 0
    assert course.marks("s001") == course.marks("s002") == ["graded", "0", "0", "0"]
    assert "numbers" not in course.feedback("s001") and "no id typed" in course.feedback("s002")


def test_one_file_is_refused_where_it_would_change_numbers_or_has_no_roster(tmp_path):
    course = Course(tmp_path, [], two_proofs())
    assert "needs --roster" in course.release("--one-file").err and not course.folder.exists()
    course.set_roster(["a"])
    assert course.release().code == 0
    assert "first released without --one-file" in course.release("--one-file").err


def test_a_personal_notebook_says_whose_it_is_and_the_grader_notices_anothers(tmp_path):
    course = Course(tmp_path, ["a", "b"], two_proofs())
    course.roster.write_text("id,name\na,`<b>Student</b> A\nb,\n", encoding="utf-8")
    course.release()
    assert course.issued("a").cells[0].source.endswith("of `a` (`'<b>Student</b> A`).")
    for student in "ab":
        course.hand_in(student, course.issued("a"))
    course.grade()
    assert course.marks("a") == ["graded", "0", "0", "0"]
    assert "class list" not in course.feedback("a")
    assert "has the id “a”" in course.feedback("b")


def test_moodles_work_goes_back_by_participant_and_what_is_new_can_be_called_late(tmp_path):
    course = Course(tmp_path, ["a", "b", "c"], two_proofs())
    course.release()
    files = {"Student a_71_assignsubmission_file/x_5_6_y.ipynb": course.written("a", p1="One.")}
    course.grade(inbox=download(tmp_path / "1.zip", files))
    assert "late" not in course.grades()["a"]
    files["Student b_72_assignsubmission_file_x.ipynb"] = course.written("b", p1="Two.")
    files["c.ipynb"] = course.written("c", p1="Three.")
    said = course.grade("--late", inbox=download(tmp_path / "2.zip", files)).out
    assert [row["late"] for row in course.grades().values()] == ["", "late", "late"]
    assert "came another way: c" in said
    assert not (course.folder / "feedback/hw1-canvas.zip").exists()  # whatever a file is called
    with zipfile.ZipFile(course.folder / "feedback/hw1-moodle.zip") as archive:
        # Moodle splits a name in five: who, the participant, the plugin in two fields, the file.
        found = {tuple(x.split("_", 4)[1:]): archive.read(x).decode() for x in archive.namelist()}
    ending = ("assignsubmission", "file", "hw1-feedback.html")
    assert found == {("71", *ending): course.feedback("a"), ("72", *ending): course.feedback("b")}
    for choice, cause in [("a=2", "no version 2"), ("nobody=1", "no notebook of 'nobody'")]:
        assert cause in course.grade("--use-version", choice).err


def test_a_saved_page_undoes_no_later_mark_and_a_wrong_mark_is_not_saved(tmp_path, browser):
    course = Course(tmp_path, ["a"], two_proofs())
    course.release()
    course.hand_in("a", course.written("a", p1="</textarea><script>alert(1)</script>"))
    course.grade()
    saved = type_marks(browser, course, "p1", [("3", "")])
    course.grade("--marks", saved)
    course.mark("id,p1\na,2\n")
    assert course.grade("--marks", saved).code == 0 and course.marks("a")[1] == "2"
    page = browser.new_page()
    page.goto((course.folder / "marking/hw1-p1.html").as_uri())
    assert page.locator("input").input_value() == "2"
    page.locator("input").fill("40")
    page.get_by_role("button", name="Save marks").click()
    assert "1 not yet saved" in page.get_by_role("status").text_content()


def test_the_guides_example_master_works_as_typed(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/grading.md").read_text(encoding="utf-8")
    sources = re.findall(r"(?s)```python\n(.*?)```", guide)
    cells = map(cell, ["given", "answer", "test"], ["numbers", "q1-answer", "q1"], sources)
    course = Course(tmp_path, ["a", "b"], nbformat.v4.new_notebook(cells=list(cells)))
    assert course.release().code == 0
    course.hand_in("a", answer(course.issued("a"), q1="change = width / size"))
    course.hand_in("b", answer(course.issued("b"), q1="change = 1 / size"))
    assert course.grade().code == 0
    assert [course.marks(x)[-1] for x in "ab"] == ["2", "0"]
    assert "what is the width?" in course.feedback("b")


def test_a_master_whose_blank_earns_a_share_is_refused(tmp_path):
    master = small_master()
    test = find(master, "q1")
    test.source = 'if bound is ...:\n    raise PartlyRight("nearly", 0.5)\nanswered(bound)\npass'
    refusal = Course(tmp_path, [], master).release().err
    assert "an untouched notebook earns the marks of q1" in refusal


def test_a_students_garbage_is_collected_as_in_any_notebook(tmp_path):
    course = Course(tmp_path, ["a"])
    course.release()
    wasteful = "for _ in range(10_000):\n    loop = [b'x' * 100_000]\n    loop.append(loop)\n"
    course.hand_in("a", course.solved("a", q2=wasteful + RIGHT["q2"]))
    course.grade("--megabytes", "512")
    assert course.marks("a")[2] == "3"


def test_late_without_work_is_refused(tmp_path):
    refusal = run("grade", "hw1", "--course", tmp_path, "--late")
    assert refusal.code == 1 and "--late needs SUBMISSIONS" in refusal.err
