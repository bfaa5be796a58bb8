"""The marking page in a browser: no slip of the hand, and no order of saving, loses a mark."""

import pytest

from courses import Course, run, two_proofs


class Marker:
    def __init__(self, root, browser):
        self.course = course = Course(root, ["a"], two_proofs())
        course.release()
        course.hand_in("a", course.written("a", p1="A proof."))
        course.grade()
        self.page, self.files = browser.new_page(), 0
        self.page.goto((course.folder / "marking/hw1-p1.html").as_uri())
        self.field = self.page.locator("input")

    def type(self, text):
        self.field.fill("")
        self.field.press_sequentially(text)

    def save(self, text=None):
        if text is not None:
            self.type(text)
        with self.page.expect_download() as saved:
            self.page.keyboard.press("Control+S")
        self.files += 1
        saved.value.save_as(path := self.course.root / f"{self.files}.csv")
        return path

    def read(self, path):
        assert run("grade", "hw1", "--course", self.course.folder, "--marks", path).code == 0
        return self.course.marks("a")[1]

    def status(self):
        return self.page.get_by_role("status").text_content()


@pytest.fixture
def marker(tmp_path, browser):
    return Marker(tmp_path, browser)


def test_a_mark_is_what_was_typed(marker):
    for slip in ("1/2", "5", "-1", "1e0", "1,0,1", "."):
        marker.type(slip)
        assert marker.page.locator("input:invalid").count() == 1
    marker.type("0,3")
    marker.field.press("ArrowDown")
    assert marker.read(marker.save()) == "0.3"
    marker.page.reload()
    marker.type("")
    assert marker.page.locator("input:invalid").count() == 1


def test_a_correction_outlives_the_reading_of_the_file_before_it(marker):
    first = marker.save("2")
    marker.save("3")
    assert marker.read(first) == "2"
    marker.page.reload()
    assert marker.field.input_value() == "3" and "1 not yet saved" in marker.status()
    assert marker.read(marker.save()) == "3"
    marker.page.reload()
    assert marker.field.input_value() == "3" and "0 not yet saved" in marker.status()


def test_a_mark_can_be_changed_back_without_a_reload(marker):
    marker.read(marker.save("4"))
    marker.page.reload()
    assert [marker.read(marker.save(mark)) for mark in "1424"] == list("1424")


def test_what_was_typed_for_a_replaced_answer_is_shown_and_is_no_mark(marker):
    marker.type("2.5")
    marker.course.hand_in("a", marker.course.written("a", p1="A better proof."))
    marker.course.grade()
    marker.page.reload()
    assert marker.field.input_value() == ""
    assert "you typed: 2.5" in marker.page.locator("section").text_content()
