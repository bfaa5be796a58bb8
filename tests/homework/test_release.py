import json

import nbformat
import pytest

from courses import Course, cell, find, run, small_master
from learnbounds_tools.homework import HomeworkError
from learnbounds_tools.homework.commands import release
from learnbounds_tools.homework.masters.companions import with_companions
from learnbounds_tools.homework.masters.master import read_master
from learnbounds_tools.homework.masters.picks import draw, filled, picks

IDS = [f"s{n}" for n in range(6)]


def released(course):
    return {path: path.read_bytes() for path in (course.folder / "release").rglob("*.ipynb")}


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("release"), IDS)
    assert course.release().code == 0
    return course


@pytest.fixture
def course(first_release):
    return first_release


def test_each_student_gets_a_valid_notebook_with_own_numbers_and_no_secret(course):
    secret = json.loads((course.folder / "course.json").read_text(encoding="utf-8"))["secret"]
    assert len({find(course.issued(x), "numbers").source for x in IDS}) >= 5
    assert len(released(course)) == len(IDS)
    for data in released(course).values():
        nbformat.validate(nbformat.reads(data.decode(), 4))
        assert not [x for x in ("CANARY", "must_pass", "pick(", secret) if x in data.decode()]
    compile(find(course.issued("s0"), "q2-answer").source, "an empty function", "exec")


def test_a_second_release_adds_a_student_and_changes_no_other_notebook(course):
    before = released(course)
    course.set_roster(["late", *reversed(IDS[1:])])
    assert "kept from the last: s0" in course.release().out
    assert run("release", "hw1", "--course", course.folder).code == 0  # no public master creeps in
    after = released(course)
    assert before.items() < after.items() and len(after) == len(before) + 1


def test_a_student_who_joins_after_an_update_gets_the_questions_that_the_others_have(tmp_path):
    course, master = Course(tmp_path, ["early"]), small_master()
    assert course.release().code == 0
    master.cells[0].metadata.revision = 2
    master.cells[0].source += "\n# REVISED"
    course.set_master(master)
    course.set_roster(["early", "late"])
    report = run("release", "hw1", "--course", course.folder, "--roster", course.roster)
    assert "the issued master is kept" in report.out
    assert [x for x in ("early", "late") if "REVISED" in str(course.issued(x))] == []
    assert course.release().code == 0 and "REVISED" in str(course.issued("early"))


def test_a_master_that_would_change_issued_numbers_is_refused(course):
    before, master = released(course), small_master()
    find(master, "numbers").source = "size = pick(*range(10_000, 10_005))"
    course.set_master(master)
    report = course.release()
    course.set_master(small_master())
    assert report.code == 1 and "would change size" in report.err
    assert released(course) == before


def test_a_lost_secret_is_not_silently_replaced(course):
    path = course.folder / "course.json"
    moved = path.rename(course.root / "moved")
    report = course.release()
    moved.rename(path)
    assert report.code == 1 and "restore it" in report.err


def test_a_roster_after_a_common_release_keeps_the_common_numbers(tmp_path):
    course = Course(tmp_path)
    course.release()
    common = course.issued()
    course.set_roster(IDS)
    assert "keeps the same numbers" in course.release().out
    assert all(course.issued(x) == common for x in IDS)


def test_without_masters_it_asks_for_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(release, "PUBLIC_MASTERS", tmp_path / "nowhere")
    report = run("release", "hw1", "--course", tmp_path / "course")
    assert report.code == 1 and "--source" in report.err
    assert not (tmp_path / "course").exists()


def test_a_master_whose_solution_fails_is_not_released(tmp_path):
    master = small_master()
    find(master, "q1-answer").source = "### BEGIN SOLUTION\nbound = size / m\n### END SOLUTION"
    report = Course(tmp_path, master=master).release()
    assert report.code == 1 and "q1: is a root missing?" in report.err


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("q1", "### Begin hidden tests\nassert bound\n### End hidden tests", "misspelt marker"),
        ("q1", "### BEGIN HIDDEN TESTS\nassert bound", "No end hidden tests"),
        ("setup", "### BEGIN SOLUTION\n1\n### END SOLUTION", "non-solution cell"),
        ("numbers", "size = 2 * pick(1, 2)", "cannot fill in"),
        ("numbers", "size = pick(*sizes)", "cannot|write"),
        ("numbers", "size = pick(*range(1000000000000))", "at most"),
        ("numbers", "size = pick(1, 2)\nsize = pick(3, 4)", "picked twice"),
    ],
)
def test_a_faulty_master_is_refused_with_the_cause(tmp_path, name, source, words):
    master = small_master()
    find(master, name).source = source
    nbformat.write(master, tmp_path / "hw1.ipynb")
    with pytest.raises(HomeworkError, match=words):
        read_master(tmp_path / "hw1.ipynb")


def test_a_master_saved_on_windows_with_its_outputs_gives_the_same_edition(tmp_path):
    master, path = small_master(), tmp_path / "hw1.ipynb"
    nbformat.write(master, path)
    clean = read_master(path).with_numbers({"size": "7"})
    find(master, "q1-answer").outputs = [nbformat.v4.new_output("stream", text="CANARY")]
    master.metadata.widgets = {"state": "CANARY"}
    for each in master.cells:
        each.source = each.source.replace("\n", "\r\n")
    path.write_text(json.dumps(master), encoding="utf-8-sig")
    assert read_master(path).with_numbers({"size": "7"}) == clean


BESIDE = {
    **dict.fromkeys(["data/train.csv", "data/test.csv", "hidden/a.txt", "hidden/deep/b.txt"], ""),
    **dict.fromkeys(["key_1.json", "grades.csv", "pack/cases.json", "pack/__init__.py"], ""),
    "judge.py": "import oracle",
    "oracle.py": "KEY = open('key_1.json')",
}
HIDDEN = {"hidden/a.txt", "hidden/deep/b.txt"}


@pytest.mark.parametrize("folder", ["hw1", "shared"])
@pytest.mark.parametrize("given", ["open('data/train.csv')", "Path('data') / 'train.csv'"])
@pytest.mark.parametrize(
    ("test", "withheld"),
    [
        ('open(f"hidden/{name}")', HIDDEN),
        ("open('hidden/a.txt')", HIDDEN),
        ("open('./hidden/' + name)", HIDDEN),
        ("os.path.join('hidden', name)", HIDDEN),
        ("Path('hidden').rglob('*')", HIDDEN),
        ('open(f"data/{name}")', {"data/test.csv"}),
        ("glob('data/*.csv')", {"data/test.csv"}),
        ("os.listdir('data')", {"data/test.csv"}),
        ("Path('data') / 'test.csv'", {"data/test.csv"}),
        ("open('key_%d.json' % n)", {"key_1.json"}),
        ("open('key_' + n + '.json')", {"key_1.json"}),
        ("import os, judge", {"judge.py", "oracle.py", "key_1.json"}),
        ("import_module('oracle')", {"oracle.py", "key_1.json"}),
        ("from pack import check", {"pack/__init__.py", "pack/cases.json"}),
        ("print(f'{x}', 2 * 3)", set()),
    ],
)
def test_what_only_a_hidden_test_reaches_is_withheld(tmp_path, folder, given, test, withheld):
    hidden = f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
    files = companions(tmp_path / folder, given, hidden)
    assert files.withheld == withheld and "data/train.csv" in files.files
    assert ("grades.csv" in files.files) == (folder == "hw1")


@pytest.mark.parametrize("given", ["os.listdir('data')", "open(f'data/{x}.csv')"])
def test_a_folder_that_students_read_whole_is_theirs_too(tmp_path, given):
    hidden = "### BEGIN HIDDEN TESTS\nglob('data/*')\nimport judge\n### END HIDDEN TESTS"
    master = companions(tmp_path, f"{given}\nimport judge\nglob('*.csv')", hidden)
    assert not master.withheld and "grades.csv" not in master.files
    assert {"data/test.csv", "oracle.py", "key_1.json"} <= master.files.keys()


def companions(folder, given, test):
    for name, text in BESIDE.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    notebook = small_master()
    notebook.cells[4:] = [cell("given", "data", given), cell("test", "q1", test)]
    nbformat.write(notebook, path := folder / "hw1.ipynb")
    return with_companions(read_master(path), path, folder / "course")[0]


def test_numbers_are_filled_in_across_lines_and_after_wide_characters():
    source = "η = pick(\n    1, 2\n)  # a rate\na, b = pick((1, 2), (3, 4)); c = pick(*range(5))"
    numbers = {choice.name: choice.options[-1] for choice in picks(source)}
    assert filled(source, numbers) == "η = 2  # a rate\na, b = (3, 4); c = 4"


def test_numbers_depend_on_the_secret_the_assignment_and_the_student():
    choices = picks("size = pick(*range(99999))")
    keys = [("k", "hw1", "s1"), ("k2", "hw1", "s1"), ("k", "hw2", "s1"), ("k", "hw1", "s2")]
    assert len({draw(choices, *key)["size"] for key in keys}) == 4
