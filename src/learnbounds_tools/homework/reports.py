"""Every file that is made from the gradebook. None holds a mark that is kept nowhere else."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from pathlib import Path

from ..site.mathjax import copy_mathjax
from .course import digest, load, store, write
from .gradebook import Gradebook, Mark, Row
from .lms.exports import canvas_csv, moodle_csv
from .lms.tables import csv_bytes
from .pages import feedback_page, marking_page


def write_reports(book: Gradebook, rows: Sequence[Row], marks_file: Path | None) -> list[str]:
    """Returns notes for the instructor."""
    course, name = book.assignment.course, book.assignment.name
    sheets = _Sheets(book, marks_file)
    table: list[Sequence[str | Fraction | None]] = [
        ["id", "name", "status", *book.questions, "total"]
    ]
    table += [[x.student.id, x.student.name, x.status, *x.points.values(), x.total] for x in rows]
    sheets.replace(course / "grades" / f"{name}.csv", csv_bytes(table))

    maximum = sum((question.points for question in book.questions.values()), Fraction(0))
    totals = {row.student.id: row.total for row in rows if row.total is not None}
    for system, export in (("canvas", canvas_csv), ("moodle", moodle_csv)):
        data = export(name, maximum, [row.student for row in rows], totals)
        sheets.replace(course / "grades" / f"{name}-{system}.csv", data)
    for row in rows:
        write(course / "feedback" / name / f"{row.student.id}.html", feedback_page(book, row))
    _write_marking(book, rows, sheets)
    return sheets.notes


def _write_marking(book: Gradebook, rows: Sequence[Row], sheets: _Sheets) -> None:
    folder, name = book.assignment.course / "marking", book.assignment.name
    by_hand = [question for question in book.questions.values() if question.by_hand]
    if not by_hand:
        return
    read = [
        row
        for row in rows
        if (record := book.records.get(row.student.id)) and record.versions
        if record.result.trouble not in ("unreadable", "wrong notebook")
    ]
    answered = set()
    for question in by_hand:
        some = [x for x in read if book.records[x.student.id].result.prose.get(question.name) != ""]
        answered |= {row.student.id for row in some}
        write(folder / f"{name}-{question.name}.html", marking_page(book, question, some))
    copy_mathjax(folder / "mathjax")

    headings = [x for question in by_hand for x in (question.name, f"{question.name} comment")]
    table: list[Sequence[str | Fraction | None]] = [["id", "name", *headings]]
    for student in (row.student for row in rows if row.student.id in answered):
        marks = [book.marks.get(student.id, {}).get(x.name, Mark(None)) for x in by_hand]
        table.append([student.id, student.name, *(x for y in marks for x in (y.points, y.comment))])
    path = folder / f"{name}-marks.csv"
    if sheets.holds_unread_edits(path):
        sheets.notes.append(f"{path} has been edited, and is left as it is: pass it with --marks.")
    else:
        sheets.replace(path, csv_bytes(table))


class _Sheets:
    """An instructor may type into any spreadsheet that was written here. That is never lost."""

    def __init__(self, book: Gradebook, marks_file: Path | None) -> None:
        self.notes: list[str] = []
        self._just_read = marks_file
        self._index = book.assignment.private / "written.json"
        self._written: dict[str, list[str]] = load(self._index).get("files", {})

    def _is_edited(self, path: Path) -> bool:
        return path.exists() and digest(path.read_bytes()) not in self._written.get(path.name, [])

    def _was_read(self, path: Path) -> bool:
        return self._just_read is not None and path.samefile(self._just_read)

    def holds_unread_edits(self, path: Path) -> bool:
        return self._is_edited(path) and not self._was_read(path)

    def replace(self, path: Path, data: bytes) -> None:
        if self._is_edited(
            path
        ):  # even if it was read: it may have columns of the instructor's own
            copies = (path.with_stem(f"{path.stem}-edited-{n}") for n in count(1))
            copy = next(x for x in copies if not x.exists())
            write(copy, path.read_bytes())
            if not self._was_read(path):
                self.notes.append(
                    f"{path} had been edited. Your version is now {copy.name}, and marks in it "
                    "count only once it is passed with --marks."
                )
        self._written[path.name] = [*self._written.get(path.name, [])[-1:], digest(data)]
        store(self._index, {"files": self._written})
        write(path, data)
