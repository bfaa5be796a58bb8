import json
import struct
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from learnbounds_tools.homework import HomeworkError
from learnbounds_tools.homework.inbox import files as uploads
from learnbounds_tools.homework.inbox.downloads import Address
from learnbounds_tools.homework.inbox.submissions import collect
from learnbounds_tools.homework.sheets.roster import Student

PLAIN = [
    Student("s001", "Student One", {"email": "first@example.org", "login": "one"}),
    Student("007", "Zoë Two", {"email": "first@example.com"}),
]
CANVAS = [Student(n, "One, Student", {"canvas_id": n}) for n in ("301", "302")]
MOODLE = [Student(n, "Student One", {"moodle_id": n}) for n in ("71", "72")]


def folder_of(tmp_path, names):
    """Each file holds its own name, so that a test can tell which was read."""
    for name in names:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(name.encode())
    return tmp_path / "in"


def zip_of(tmp_path, names):
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, name)
    return tmp_path / "in.zip"


def contents(collected):
    return {id: submission.read().decode() for id, submission in collected.found.items()}


def patch_first_member(path, offset, layout, value):
    """Change a field of the first entry in a zip's central directory."""
    data = bytearray(path.read_bytes())
    struct.pack_into(layout, data, data.index(b"PK\x01\x02") + offset, value)
    path.write_bytes(data)


@pytest.fixture(params=[folder_of, zip_of])
def gather(request, tmp_path):
    return lambda names, students: collect(request.param(tmp_path, names), "hw1", students)


@pytest.mark.parametrize(
    ("name", "students", "id"),
    [
        ("s001.ipynb", PLAIN, "s001"),
        ("S001.IPYNB", PLAIN, "s001"),
        ("hw1_007 (1).ipynb", PLAIN, "007"),
        ("class/007/deep/er/answers.ipynb", PLAIN, "007"),
        ("submitted/s001/hw1/hw1.ipynb", PLAIN, "s001"),
        ("s001/draft_12_3_b.ipynb", PLAIN, "s001"),
        ("one.ipynb", PLAIN, "s001"),
        ("First@example.com.ipynb", PLAIN, "007"),
        ("onestudent_302_9001_hw1.ipynb", CANVAS, "302"),
        ("onestudent_LATE_301_9001_302.ipynb", CANVAS, "301"),
        ("onestudent_301_9001_hw1_2026_10_15.ipynb", CANVAS, "301"),
        ("twozoë_555_9001_hw1-2.ipynb", PLAIN, "007"),
        ("onestudent_301_9001_hw1.ipynb", [Student("301", "Student One")], "301"),
        ("Student One_72_assignsubmission_file_/71.ipynb", MOODLE, "72"),
        ("all/Student One_71_assignsubmission_file/hw1.ipynb", MOODLE, "71"),
        ("Student One_71_assignsubmission_file_hw1.ipynb", MOODLE, "71"),
        ("Student One_99_assignsubmission_file/hw1.ipynb", MOODLE[:1], "71"),
        ("Zoe\u0308 Two_99_assignsubmission_file/s001.ipynb", PLAIN, "007"),
    ],
)
def test_a_file_goes_to_the_student_that_it_names(gather, name, students, id):
    collected = gather([name], students)
    assert (contents(collected), collected.unmatched) == ({id: name}, [])


@pytest.mark.parametrize(
    ("name", "students", "reason"),
    [
        ("s0011.ipynb", PLAIN, "no id on the roster"),
        ("first.ipynb", PLAIN, "could be 007 or s001"),
        ("s001/007.ipynb", PLAIN, "could be 007 or s001"),
        ("s001/hw2/hw2.ipynb", PLAIN, "another assignment"),
        ("onestudent_999_9001_hw1.ipynb", CANVAS[:1], "is on the roster"),
        ("Student One_99_assignsubmission_file/hw1.ipynb", MOODLE, "could be 71 or 72"),
        ("Other_99_assignsubmission_file/s001.ipynb", PLAIN, "is on the roster"),
        ("Other_5_assignsubmission_file/hw1.ipynb", [Student("5", "A")], "but the name Other"),
        ("=1+1.ipynb", None, "begins with '='"),
        ("hw1.ipynb", None, "no id"),
        ("README.txt", None, "not a notebook"),
    ],
)
def test_a_file_of_no_one_student_is_listed(gather, name, students, reason):
    collected = gather([name], students)
    [(label, why)] = collected.unmatched
    assert (collected.found, label) == ({}, name) and reason in why


def test_a_namesake_off_the_roster_is_not_taken_for_the_student(gather):
    collected = gather([f"onestudent_{n}_9{n}_hw1.ipynb" for n in (301, 302)], PLAIN)
    assert (collected.found, len(collected.unmatched)) == ({}, 2)


@pytest.mark.parametrize(
    "expected",
    [
        {"s001": "s001.ipynb", "007": "007/hw1.ipynb"},
        {"s001": "class/s001.ipynb", "007": "class/007.ipynb"},
        {"s001": "a/b/s001/hw1.ipynb", "007": "a/b/007/answers.ipynb"},
        {"s001": "submitted/s001/hw1/problem.ipynb"},
        {"s001": "s001/draft_2026_10_15_b.ipynb"},
        {"301": "x/one_LATE_301_9_hw1.ipynb", "71": "x/B_71_assignsubmission_file/hw1.ipynb"},
    ],
)
def test_without_a_roster_the_names_give_the_ids(gather, expected):
    assert contents(gather(expected.values(), None)) == expected


def test_a_download_tells_the_name_the_number_and_lateness(gather):
    collected = gather(["one_LATE_301_9_hw1.ipynb", "A B_71_assignsubmission_file/x.ipynb"], None)
    assert [(s.download.name, s.download.details) for s in collected.found.values()] == [
        ("one", {"canvas_id": "301"}),
        ("A B", {"moodle_id": "71"}),
    ]
    assert collected.notes == ["301: Canvas marks one_LATE_301_9_hw1.ipynb as late"]


def test_clutter_passes_in_silence(gather):
    clutter = ["__MACOSX/s001.ipynb", "._s001.ipynb", ".DS_Store", ".ipynb_checkpoints/007.ipynb"]
    collected = gather(["s001.ipynb", *clutter], PLAIN)
    assert (list(collected.found), collected.unmatched, collected.notes) == (["s001"], [], [])


@pytest.mark.parametrize(
    ("used", "other"),
    [
        ("301/hw1.ipynb", "301/a.ipynb"),
        ("301/hw1_final.ipynb", "301/hw10.ipynb"),
        ("onestudent_301_100_hw1-1.ipynb", "onestudent_301_99_hw1.ipynb"),
        ("onestudent_301_99_hw1-1.ipynb", "onestudent_301_100_scratch.ipynb"),
        ("301.ipynb", "301.pdf"),
    ],
)
def test_the_assignments_name_then_the_latest_upload_decides(gather, used, other):
    collected = gather([other, used], CANVAS)
    assert contents(collected) == {"301": used}
    assert collected.notes == [f"301: used {used}, and not {other}"]


@pytest.mark.parametrize(
    ("names", "problem"),
    [
        (["301/a.ipynb", "301/b.ipynb"], "several notebooks"),
        (["a_301_1_x.ipynb", "a_301_2_y.ipynb"], "several notebooks"),
        (["301.pdf", "301/hw1.py"], "no notebook, only"),
        (["a_301_text.html"], "no notebook, only"),
    ],
)
def test_work_with_no_one_notebook_is_a_problem(gather, names, problem):
    submission = gather(names, CANVAS).found["301"]
    assert problem in submission.problem and all(name in submission.problem for name in names)
    with pytest.raises(HomeworkError, match=problem):
        submission.read()


def test_an_oversized_notebook_costs_only_its_student(gather, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_NOTEBOOK_BYTES", len("007.ipynb"))
    found = gather(["007.ipynb", "s001.ipynb"], PLAIN).found
    assert "larger than" in found["s001"].problem and found["007"].read() == b"007.ipynb"


def noisy(tmp_path, *outputs, **more):
    """What is read of a notebook whose second cell is an answer, and that notebook as saved."""
    flags = [{}, {"nbgrader": {"solution": True}}]
    cells = [{"source": "é = 1", "metadata": x, "outputs": list(outputs)} for x in flags]
    (path := tmp_path / "s001.ipynb").write_text(
        json.dumps({"cells": cells, **more}, indent=1), encoding="utf-8"
    )
    return collect(path, "hw1", PLAIN).found["s001"], path.read_bytes()


PLOT = {"output_type": "display_data", "data": {"image/png": "A" * 30_000}}
LINE = {"output_type": "stream", "name": "stdout", "text": ["risk 0.25\n"]}


@pytest.mark.parametrize(
    ("outputs", "more"),
    [
        ([{**LINE, "text": LINE["text"] * 20_000}], {}),
        ([{**LINE, "text": "é" * 200_000}], {}),
        ([LINE] * 2_000, {}),
        ([{"data": {"text/html": "x" * 200_000, "application/json": {"x": [1] * 50_000}}}], {}),
        ([{"output_type": "error", "traceback": ["frame"] * 20_000}], {}),
        ([{"data": {"image/png": "A" * 200_000}}, None, 7], {}),
        ([], {"metadata": {"widgets": {"state": "x" * 200_000}}}),
    ],
)
def test_outputs_are_cut_to_fit_and_a_plot_is_kept(tmp_path, monkeypatch, outputs, more):
    monkeypatch.setattr(uploads, "MAX_NOTEBOOK_BYTES", 100_000)
    submission, saved = noisy(tmp_path, *outputs, PLOT, **more)
    data = submission.read()
    assert len(data) <= 100_000 < len(saved) and data == submission.read()
    cells = json.loads(data)["cells"]
    assert [x["source"] for x in cells] == ["é = 1"] * 2 and PLOT in cells[1]["outputs"]


def test_an_answers_plot_is_kept_first_and_a_cut_is_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_NOTEBOOK_BYTES", 50_000)
    given, answer = json.loads(noisy(tmp_path, PLOT)[0].read())["cells"]
    assert answer["outputs"] == [PLOT] and "was cut" in given["outputs"][0]["text"]


def test_a_notebook_within_the_limit_is_read_byte_for_byte(tmp_path):
    submission, saved = noisy(tmp_path, {**LINE, "text": "x" * 100_000})
    assert submission.read() == saved


def test_a_notebook_too_large_without_its_outputs_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_NOTEBOOK_BYTES", 1_000)
    assert "even without" in noisy(tmp_path, metadata={"title": "x" * 1_000})[0].problem


def test_a_file_beyond_the_hard_limit_is_refused_unread(gather, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 3)
    assert "clear its outputs" in gather(["s001.ipynb"], PLAIN).found["s001"].problem


@pytest.mark.parametrize(
    ("files", "upload", "opens"),
    [
        (["5_hw1.ipynb", "6_hw1.pdf"], 5, True),
        (["5_notes.ipynb", "6_hw1.ipynb.txt"], 5, True),
        (["5_hw1.ipynb", "6_hw1-1.ipynb"], 6, True),
        (["6_hw1.ipynb.txt"], 6, False),
        (["6_hw1.pdf"], 6, False),
    ],
)
def test_canvas_is_answered_at_a_notebook_if_there_is_one(gather, files, upload, opens):
    found = gather([f"onestudent_301_{name}" for name in files], CANVAS).found
    assert found["301"].reply_to == {"canvas": Address(f"onestudent_301_{upload}_", upload, opens)}


def test_one_notebook_is_known_by_its_name_or_its_folder(tmp_path):
    names = ["s001.ipynb", "007/hw1.ipynb"]
    root = folder_of(tmp_path, names)
    found = [contents(collect(root / name, "hw1", PLAIN)) for name in names]
    assert found == [{"s001": names[0]}, {"007": names[1]}]


def test_threads_read_their_own_notebooks(gather):
    found = gather([f"s{n}.ipynb" for n in range(40)], None).found
    with ThreadPoolExecutor(8) as pool:
        read = list(pool.map(lambda id: found[id].read().decode(), found))
    assert len(read) == 40 and read == [f"{id}.ipynb" for id in found]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_links_are_not_followed_even_if_made_after_listing(tmp_path):
    root = folder_of(tmp_path, ["c/hw1.ipynb"])
    private = folder_of(tmp_path / "private", ["hw1.ipynb"])
    (root / "a.ipynb").symlink_to(private / "hw1.ipynb")
    (root / "b").symlink_to(private)
    found = collect(root, "hw1", [Student(id) for id in "abc"]).found
    assert ["symbolic link" in found[id].problem for id in "abc"] == [True, True, False]
    (root / "c").rename(root / "moved")
    (root / "c").symlink_to(private)
    with pytest.raises(HomeworkError, match=r"c/hw1\.ipynb: replaced"):
        found["c"].read()


@pytest.mark.parametrize(
    ("offset", "layout", "value", "problem"),
    [
        (8, "<H", 1, "encrypted"),
        (10, "<H", zipfile.ZIP_BZIP2, "unusual method"),
        (16, "<I", 0, "corrupt"),
        (24, "<I", 3, "corrupt"),
        (38, "<I", 0o120777 << 16, "symbolic link"),
    ],
)
def test_a_bad_member_costs_only_its_student(tmp_path, offset, layout, value, problem):
    path = zip_of(tmp_path, ["s001.ipynb", "007.ipynb"])
    patch_first_member(path, offset, layout, value)
    found = collect(path, "hw1", PLAIN).found
    assert problem in found["s001"].problem and found["007"].read() == b"007.ipynb"


@pytest.mark.parametrize("name", ["../a", "a/../../b", "/a", "C:a", "..\\a", "__MACOSX/../../a"])
def test_a_zip_that_escapes_its_folder_is_refused_whole(tmp_path, name):
    with pytest.raises(HomeworkError, match="escape its folder"):
        collect(zip_of(tmp_path, ["s001.ipynb", name]), "hw1", PLAIN)


def test_an_oversized_zip_is_refused_whole(tmp_path):
    path = zip_of(tmp_path, ["s001.ipynb"])
    patch_first_member(path, 24, "<I", uploads.MAX_ZIP_BYTES + 1)
    with pytest.raises(HomeworkError, match="more than 2 GB"):
        collect(path, "hw1", PLAIN)


@pytest.mark.parametrize("count", [4, 50])
def test_too_many_files_are_refused(gather, monkeypatch, count):
    monkeypatch.setattr(uploads, "MAX_FILES", 3)
    with pytest.raises(HomeworkError, match="more than 3 files"):
        gather([f"s{n}.ipynb" for n in range(count)], None)


def test_a_missing_path_or_a_cut_zip_is_refused_by_name(tmp_path):
    with pytest.raises(HomeworkError, match="absent cannot be read"):
        collect(tmp_path / "absent", "hw1", None)
    path = zip_of(tmp_path, ["s001.ipynb"])
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(HomeworkError, match=r"in\.zip .*download it again"):
        collect(path, "hw1", None)
