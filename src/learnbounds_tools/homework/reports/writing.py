"""Every file that is made from the gradebook. None holds a mark that is kept nowhere else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from pathlib import Path

from ...common.files import write
from ...common.mathjax import copy_mathjax
from ...common.wheel import zipped
from ..masters.master import Question
from ..records.gradebook import Gradebook, Row
from ..records.storage import Damaged, digest, load, store
from ..sheets.exports import canvas_csv, moodle_csv
from ..sheets.marks import CHECK, NOTE
from ..sheets.roster import Student
from ..sheets.tables import csv_bytes, decimal
from .marking_page import PICTURES, marking_page
from .pages import feedback_page
from .summary import summary_page


def write_reports(book: Gradebook, rows: Sequence[Row], marks_files: Sequence[Path]) -> list[str]:
    """Returns notes for the instructor."""
    course, name = book.assignment.course, book.assignment.name
    sheets = _Sheets(book, marks_files)
    table: list[Sequence[str | Fraction | None]] = [
        ["id", "name", "status", *book.questions, "total"]
    ]
    table += [[x.student.id, x.student.name, x.status, *x.points.values(), x.total] for x in rows]
    late = {student for student, record in book.records.items() if record.is_late}
    if late:
        flags = ["late", *("late" * (row.student.id in late) for row in rows)]
        table = [[*line, flag] for line, flag in zip(table, flags, strict=True)]
    write(course / "grades" / f"{name}-summary.html", summary_page(book, rows))
    sheets.replace(course / "grades" / f"{name}.csv", csv_bytes(table))

    maximum = sum((question.points for question in book.questions.values()), Fraction(0))
    totals = {row.student.id: row.total for row in rows if row.total is not None}
    exported = name, maximum, [row.student for row in rows], totals
    numbers = {
        x: y.details["moodle_id"] for x, y in book.records.items() if "moodle_id" in y.details
    }
    moodle = moodle_csv(*exported, numbers, sheets.notes)
    for system, data in (("canvas", canvas_csv(*exported)), ("moodle", moodle)):
        sheets.replace(course / "grades" / f"{name}-{system}.csv", data)
    _write_marking(book, rows, sheets)
    return [*sheets.notes, *_write_feedback(book, rows)]


def _write_feedback(book: Gradebook, rows: Sequence[Row]) -> list[str]:
    """A page for each student, and a zip of them for each platform from which work came."""
    folder, name = book.assignment.course / "feedback", book.assignment.name
    zips: dict[str, dict[str, bytes]] = defaultdict(dict)
    left_out, notes = [], []
    for row in rows:
        write(folder / name / f"{row.student.id}.html", page := feedback_page(book, row))
        if record := book.records.get(row.student.id):
            addresses = {x: y for x, y in record.reply_to.items() if y.opens}
            left_out += [] if addresses else [row.student.id]
            for platform, address in addresses.items():
                zips[platform][f"{address.prefix}{name}-feedback.html"] = page
    for platform, files in zips.items():
        write(path := folder / f"{name}-{platform}.zip", zipped(files))
        notes.append(f"Feedback for {len(files)} students, to upload: {path}")
    if zips and left_out:
        notes.append(
            f"Not in it, as their work was no .ipynb or came another way: {', '.join(left_out)}"
        )
    return notes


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
        page, pictures = marking_page(book, question, some)
        write(folder / f"{name}-{question.name}.html", page)
        for picture in pictures:
            if not (folder / PICTURES / picture.name).exists():
                write(folder / PICTURES / picture.name, picture.data)
    copy_mathjax(folder / "mathjax")

    headings = [x for question in by_hand for x in (question.name, f"{question.name} comment")]
    table: list[Sequence[str | Fraction | None]] = [["id", "name", *headings, NOTE, CHECK]]
    listed = answered | {x for x, marks in book.marks.given.items() if set(marks) & set(headings)}
    table += [_sheet_row(book, x.student, by_hand) for x in rows if x.student.id in listed]
    path = folder / f"{name}-marks.csv"
    if sheets.holds_unread_edits(path):
        sheets.notes.append(f"{path} has been edited, and is left as it is: pass it with --marks.")
    else:
        sheets.replace(path, csv_bytes(table))


def _sheet_row(
    book: Gradebook, student: Student, questions: Sequence[Question]
) -> list[str | Fraction | None]:
    """A mark of an answer that has changed is left out, so that typing any mark settles it."""
    cells: list[str | Fraction | None] = []
    notes, checks = [], []
    for name in (question.name for question in questions):
        mark = book.marks.get(student.id, name)
        points, printed = book.printed(student.id, name)
        if mark.points is not None and points is None:
            notes.append(f"{name} had {decimal(mark.points)}, and the answer has changed")
        cells += [points, mark.comment]
        checks.append(printed.written(name))
    return [student.id, student.name, *cells, ". ".join(notes), " ".join(checks)]


@dataclass
class _Index:
    # The last two digests of each spreadsheet, and the revision of the marks that they show.
    files: dict[str, list[str]]
    revision: int = 0


class _Sheets:
    """An instructor may type into any spreadsheet that was written here. That is never lost."""

    def __init__(self, book: Gradebook, marks_files: Sequence[Path]) -> None:
        self.notes: list[str] = []
        self._just_read = marks_files
        self._index = book.assignment.private / "written.json"
        self._written: dict[str, list[str]] = {}
        self._revision = book.marks.revision
        # If the stored marks may be incomplete, every sheet may hold the last copy of one.
        try:
            index = load(self._index, _Index)
        except Damaged as error:
            if (book.assignment.course / "grades" / f"{book.assignment.name}.csv").exists():
                self.notes.append(f"{error}, so every spreadsheet counts as edited, and is kept.")
            return
        if book.marks.loaded < index.revision and not book.marks.loss:
            self.notes.append(
                f"{self._index.with_name('marks.json')} is older than the spreadsheets, which may "
                "hold marks that it lacks. They are kept."
            )
        elif not book.marks.loss:
            self._written = index.files

    def _is_edited(self, path: Path) -> bool:
        return path.exists() and digest(path.read_bytes()) not in self._written.get(path.name, [])

    def _was_read(self, path: Path) -> bool:
        return any(map(path.samefile, self._just_read))

    def holds_unread_edits(self, path: Path) -> bool:
        return self._is_edited(path) and not self._was_read(path)

    def replace(self, path: Path, data: bytes) -> None:
        # Even if it was read: it may have columns of the instructor's own.
        if self._is_edited(path) and path.read_bytes() != data:
            copies = (path.with_stem(f"{path.stem}-edited-{n}") for n in count(1))
            copy = next(x for x in copies if not x.exists())
            write(copy, path.read_bytes())
            if not self._was_read(path):
                self.notes.append(
                    f"{path} had been edited. Your version is now {copy.name}, and marks in it "
                    "count only once it is passed with --marks."
                )
        self._written[path.name] = [*self._written.get(path.name, [])[-1:], digest(data)]
        store(self._index, _Index(self._written, self._revision))
        write(path, data)
