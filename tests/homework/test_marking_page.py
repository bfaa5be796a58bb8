"""The marking page in a browser: no slip of the hand, and no order of saving, loses a mark."""

import shutil
from random import Random

import pytest

from courses import Course, Marker, one_question, two_proofs

IDS = ["a", "b"]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr("learnbounds_tools.homework.reports.writing.copy_mathjax", lambda _: None)
    course = Course(tmp_path, IDS, two_proofs())
    course.release()
    for student in IDS:
        submit(course, student, "A proof.")
    return course


@pytest.fixture
def marker(course, browser):
    return Marker(course, browser)


def submit(course, student, words, **more):
    shutil.rmtree(course.inbox)
    course.hand_in(student, course.written(student, p1=words, **more))
    assert course.grade().code == 0


def mark(course, student="a"):
    return course.marks(student)[1]


def test_a_mark_is_what_was_typed(course, marker):
    for slip in ("1/2", "5", "-1", "1e0", "1,0,1", "."):
        assert marker.give("a", slip).page.locator("input:invalid").count() == 1
    marker.give("a", "0,3").page.keyboard.press("ArrowDown")
    marker.send()
    assert mark(course) == "0.3"


def test_a_correction_outlives_the_reading_of_the_file_before_it(course, marker):
    first, second = marker.give("a", "2").save(), marker.give("a", "3").save()
    course.read(first)
    marker.refresh()
    assert mark(course) == "2" and marker.section("a").locator("input").input_value() == "3"
    course.read(second, first)
    assert mark(course) == "3" and "0 not yet saved" in marker.status()


def test_a_mark_can_be_changed_back_and_a_comment_deleted(course, marker):
    for given, comment in [("4", "Neat"), ("1", "Neat"), ("4", "Neat"), ("4", ""), ("", "")]:
        marker.give("a", given, comment).send()
        assert (mark(course), "Neat" in course.feedback("a")) == (given, bool(comment))


def test_a_mark_and_its_comment_belong_to_the_version_that_was_marked(course, marker, browser):
    slow = Marker(course, browser)
    marker.give("a", "1", "First").send()
    submit(course, "a", "A better proof.")
    Marker(course, browser).give("a", "4", "Second").send()
    marker.give("b", "2").send()
    slow.give("a", "1").send()
    assert (mark(course), mark(course, "b")) == ("4", "2") and "First" not in course.feedback("a")
    course.grade("--use-version", "a=1")
    assert mark(course) == "1" and "First" in course.feedback("a")
    assert "Second" not in course.feedback("a")


def test_markers_who_disagree_are_shown_and_those_who_agree_are_both_heard(course, marker, browser):
    other = Marker(course, browser)
    marker.give("a", "2", "A gap").give("b", "3", "Clear").send()
    said = other.give("a", "4").give("b", "3", "Short").send().out
    assert "a, p1 needs a mark by hand: markers disagree" in said
    assert course.marks("a") == ["markers disagree", "", "0", ""]
    assert "Student a" not in (course.folder / "grades/hw1-canvas.csv").read_text(encoding="utf-8")
    assert "disagree" in (course.folder / "grades/hw1-summary.html").read_text(encoding="utf-8")
    assert "A gap" not in course.feedback("a")
    assert "Clear" in course.feedback("b") and "Short" in course.feedback("b")
    instructor = Marker(course, browser)
    shown = instructor.section("a").text_content()
    assert "2 of 4" in shown and "4 of 4" in shown and "A gap" in shown
    instructor.give("a", "3").send()
    marker.send()
    assert course.marks("a") == ["graded", "3", "0", "3"]


def test_two_tabs_save_each_others_marks(course, marker):
    first, marker.page = marker.page, marker.page.context.new_page()
    marker.page.goto(marker.address)
    first.locator("input").first.fill("1")
    marker.page.get_by_role("status").get_by_text("1 not yet saved").wait_for()
    marker.give("b", "2").send()
    assert [mark(course, x) for x in IDS] == ["1", "2"]


def test_what_was_typed_for_a_replaced_answer_is_shown_and_is_no_mark_of_the_new(course, marker):
    marker.give("a", "2.5")
    submit(course, "a", "A better proof.")
    marker.refresh()
    assert marker.section("a").locator("input").input_value() == ""
    assert "you typed: 2.5" in marker.section("a").text_content()
    marker.send()
    assert course.marks("a")[:2] == ["changed since marking", ""]


def test_a_marked_proof_that_is_left_blank_stays_on_the_page(course, marker):
    marker.give("a", "4").send()
    submit(course, "a", "", p2="Only this.")
    marker.refresh()
    assert mark(course) == "" and "No answer was found" in marker.section("a").text_content()
    marker.section("a").get_by_role("button", name="Accept the automatic 0 of 4").click()
    marker.send()
    assert mark(course) == "0"


def test_a_new_automatic_mark_is_shown_beside_the_old_one_by_hand(tmp_path, browser):
    course = Course(tmp_path, master=one_question())
    course.release()
    course.graded({"a": "legs = 7"})
    course.mark("id,q1\na,1\n")
    assert course.graded({"a": "legs = 8"}) == {"a": ""}
    marker = Marker(course, browser, "q1")
    assert "1 of 2" in marker.section("a").text_content()
    marker.page.get_by_role("button", name="Accept the automatic 2 of 2").click()
    marker.send()
    assert course.marks("a") == ["graded", "2", "2"]


def test_only_the_button_or_a_mark_settles_an_automatic_question(tmp_path, browser):
    course = Course(tmp_path, ["s1"])
    course.release()
    course.hand_in("s1", course.solved("s1", q4="A proof."))
    course.grade()
    course.mark("id,q3,q4\ns1,1,1\n")
    for marker, mark in zip([Marker(course, browser, "q3") for _ in "ab"], "23", strict=True):
        marker.give("s1", mark).send()
    for comment in ("To discuss", ""):
        marker.refresh()
        marker.give("s1", "", comment).send()
        assert course.marks("s1") == ["markers disagree", "2", "3", "", "1", ""]
    marker.section("s1").get_by_role("button").click()
    marker.section("s1").locator("textarea").fill("The tests were right")
    marker.send()
    assert course.marks("s1") == ["graded", "2", "3", "5", "1", "11"]
    marker.refresh()
    marker.give("s1", "", "").send()
    assert course.marks("s1")[-1] == "11" and "were right" not in course.feedback("s1")


def test_two_changes_of_one_comment_are_a_disagreement(course, marker, browser):
    other = Marker(course, browser)
    marker.give("a", "3", "Tpyo").send()
    other.give("a", "3", "Harsh").send()
    marker.refresh()
    marker.give("a", "3", "Harsh Typo").send()
    assert "disagree on the comment" in other.give("a", "3", "").send().out
    assert "Harsh" not in course.feedback("a")


def test_finishing_a_comment_takes_back_and_overrules_nothing(course, marker, browser):
    marker.give("a", "", "Half a").give("b", "1", "Half b").save()
    Marker(course, browser).give("a", "4").give("b", "4").send()
    marker.refresh()
    for student in "ab":
        marker.section(student).locator("textarea").fill("A whole comment")
    marker.send()
    assert mark(course) == "4" and "A whole comment" in course.feedback("a")
    assert course.marks("b")[0] == "markers disagree"


def test_a_ruling_that_is_cleared_leaves_the_disagreement(course, marker, browser):
    for each, given in [(marker, "1"), (Marker(course, browser), "2")]:
        each.give("a", given).send()
    marker.refresh()
    marker.give("a", "3").save()
    marker.give("a", "").send()
    assert course.marks("a")[0] == "markers disagree"


def test_emptying_a_mark_takes_it_back(course, marker):
    marker.give("a", "3", "Good").send()
    marker.refresh()
    marker.give("a", "", "Not sure").send()
    assert course.marks("a")[:2] == ["awaiting marks", ""]


def test_a_reload_returns_to_the_first_unmarked_answer(marker):
    marker.give("a", "1").page.reload()
    assert marker.section("b").locator("input:focus").count() == 1


@pytest.mark.parametrize("seed", range(4))
def test_any_markers_files_in_any_order_give_the_marks_of_a_simple_model(course, browser, seed):
    """A judgement is (student, answer, mark, comment, those that its marker had seen)."""
    rng, markers = Random(seed), [Marker(course, browser) for _ in range(3)]
    answers, read, files = dict.fromkeys(IDS, "A proof."), set(), {}
    copies = {x: (dict(answers), set()) for x in markers}
    own = {x: set() for x in markers}
    empty = (log := course.folder / "private/hw1/marks.json").read_bytes()

    def check():
        for student, answer in answers.items():
            mine = [x for x in read if x[0] == student]
            same = [x for x in mine if x[1] == answer]
            last = [x for x in same if not any(x[3] in y[4] for y in same)]
            marks = {x[2] for x in last}
            if any(sum(x[3] in y[4] for y in last) > 1 for x in same):
                marks.add("two changes of one comment")
            status = ["changed since marking" if mine else "awaiting marks", "graded"]
            status = [*status, "markers disagree", "markers disagree"][min(len(marks), 2)]
            assert course.marks(student)[:2] == [status, "".join(marks) * (len(marks) == 1)]
            heard = {x[3] for x in mine if x[3] in course.feedback(student)}
            assert heard == {x[3] for x in last if len(marks) == 1}

    for turn in range(45):
        marker, student = rng.choice(markers), rng.choice(IDS)
        shown, seen = copies[marker]
        event = rng.choice(["mark", "mark", "mark", "read", "read", "copy", "resubmit"])
        if event == "mark":
            given, comment = str(rng.randrange(3)), f"Remark-{turn}."
            marker.give(student, given, comment)
            saw = frozenset(x[3] for x in seen | own[marker])
            mine = [x for x in own[marker] if x[:2] == (student, shown[student])]
            for x in mine:  # a new comment on one's own unread mark has seen no more than that had
                if x[2] == given and x not in seen and not any(x[3] in y[4] for y in mine):
                    saw = x[4] | {x[3]}
            own[marker].add((student, shown[student], given, comment, saw))
            if rng.random() < 0.7:
                files[marker.save()] = set(own[marker])
        elif event == "read" and files:
            course.read(path := rng.choice(list(files)))
            read |= files[path]
        elif event == "copy":
            marker.refresh()
            copies[marker] = dict(answers), set(read)
        elif event == "resubmit":
            answers[student] = rng.choice(["A proof.", "Another."])
            submit(course, student, answers[student], **{"p2-text": "Prove p2." + " " * turn})
        check()
    read = set().union(*files.values())
    for _ in range(2):
        log.write_bytes(empty)
        for path in rng.choices(list(files), k=3) + rng.sample(list(files), len(files)):
            course.read(path)
        check()
