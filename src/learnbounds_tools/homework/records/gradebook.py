"""The marks of one assignment: those from the tests, and those given by hand, which prevail."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from learnbounds.homework import NOT_ATTEMPTED

from ...common.files import write
from ..grading.autograde import Result
from ..inbox.replies import Address
from ..masters.master import Question
from ..masters.owners import is_owner
from ..sheets.marks import Printed
from ..sheets.roster import Student
from .course import Assignment
from .hand_marks import OTHER, HandMarks
from .storage import Damaged, digest, load, read_kept, set_aside, store

MISPLACED = (
    "something was written near it that the test does not see: in a text cell (Markdown), "
    "in the test's own cell, or after it"
)


@dataclass(frozen=True)
class Basis:
    """The digest of the master and the limits under which work was run, so none is run twice."""

    master: str
    seconds: float
    megabytes: int

    def covers(self, other: Basis) -> bool:
        """Limits that are lower than before cannot take away a mark."""
        same = self.master == other.master
        return same and self.seconds >= other.seconds and self.megabytes >= other.megabytes


@dataclass(frozen=True)
class Arrival:
    file: str
    late: bool = False


@dataclass
class Record:
    """One student's work. Every version that was handed in is kept. The last in the list counts."""

    id: str
    name: str
    file: str
    # What the file's name tells of a student who is on no roster.
    details: dict[str, str] = field(default_factory=dict)
    versions: list[str] = field(default_factory=list)
    result: Result = field(default_factory=lambda: Result("not graded", "grading was interrupted"))
    basis: Basis | None = None
    # Every mark that the tests have given, so that an old copy of the grades overrules none.
    automatic: dict[str, list[str]] = field(default_factory=dict)
    # When the last version was taken in, and its place in the platform's order of uploads.
    received: float = 0
    upload: int | None = None
    # How the platform named the account that it came from, if only that name said whose it is.
    account: str = ""
    # How each version came, in the order in which they came.
    arrivals: dict[str, Arrival] = field(default_factory=dict)
    # Where feedback goes, on each platform from which work has come.
    reply_to: dict[str, Address] = field(default_factory=dict)

    def history(self) -> dict[str, Arrival]:
        """Of a record from before arrivals were kept, only the last file's name is known."""
        names = {x: self.file if x == self.versions[-1] else "" for x in self.versions}
        return self.arrivals or {x: Arrival(name) for x, name in names.items()}

    @property
    def is_late(self) -> bool:
        return bool(self.versions) and self.history()[self.versions[-1]].late


def automatic_points(result: Result, question: Question) -> Fraction | None:
    """A share is rounded down to a tenth of a point."""
    if question.name in result.shares:
        return Fraction(10 * question.points * result.shares[question.name] // 1, 10)
    if question.name in result.passed:
        return question.points * result.passed[question.name]
    return Fraction(0) if result.prose.get(question.name) == "" else None


def remarks_on(result: Result) -> dict[str, str]:
    remarks = {name: NOT_ATTEMPTED for name, text in result.prose.items() if not text}
    remarks |= result.remarks
    return remarks | {name: f"{remarks.get(name)}; {MISPLACED}" for name in result.misplaced}


@dataclass(frozen=True)
class Row:
    student: Student
    status: str
    points: dict[str, Fraction | None]
    remarks: dict[str, str]

    @property
    def total(self) -> Fraction | None:
        """None until every question has a mark."""
        marks = [x for x in self.points.values() if x is not None]
        return sum(marks, Fraction(0)) if len(marks) == len(self.points) else None


class Gradebook:
    def __init__(self, assignment: Assignment, *, mendable: bool = False) -> None:
        self.assignment = assignment
        self.questions = {question.name: question for question in assignment.master.questions}
        self.marks = HandMarks(assignment, mendable)
        self.records: dict[str, Record] = {}
        # What is wrong with each record that cannot be read. It costs only its own student.
        self.damaged: dict[str, str] = {}
        for folder in sorted(x for x in assignment.private.glob("work/*") if x.is_dir()):
            try:
                record = load(folder / "record.json", Record)
            except Damaged as error:
                self.damaged[folder.name] = cause = f"{error}: hand in this student's work again"
                record = Record(folder.name, "", "on record", result=Result("not graded", cause))
            self.records[record.id] = record
        for student, marks in self.marks.given.items():
            if student not in self.records or not self.records[student].versions:
                if student not in self.damaged:
                    # A zero for missing work is no mark of work that comes later.
                    marks.update(
                        {x: replace(y, answer=y.answer or OTHER) for x, y in marks.items()}
                    )

    def students(self) -> list[Student]:
        """The roster, and anyone else who has handed in work."""
        roster = self.assignment.students
        others = (Student(x, y.name, y.details) for x, y in sorted(self.records.items()))
        return [*roster.values(), *(student for student in others if student.id not in roster)]

    def notebook(self, student: str, version: str) -> Path:
        return self.assignment.private / "work" / student / f"{version}.ipynb"

    def work(self, student: str) -> bytes:
        """The version that counts."""
        return read_kept(self.notebook(student, self.records[student].versions[-1]))

    def keep(self, student: str, data: bytes) -> None:
        path = self.notebook(student, digest(data))
        if not (path.is_file() and path.read_bytes() == data):
            write(path, data, mode=0o600)

    def save(self, record: Record) -> None:
        for question in self.questions.values():
            if (points := automatic_points(record.result, question)) is not None:
                given = record.automatic.get(question.name, [])
                record.automatic[question.name] = sorted({*given, str(points)})
        path = self.assignment.private / "work" / record.id / "record.json"
        if self.damaged.pop(record.id, ""):
            set_aside(path)
        store(path, record)
        self.records[record.id] = record

    def save_marks(self) -> None:
        """A mark that came with its answer is a mark of that answer, once it has been run."""
        for student, marks in self.marks.given.items():
            for name, mark in marks.items():
                marks[name] = replace(mark, answer=mark.answer or self.answer(student, name))
        self.marks.save()

    def answer(self, student: str, name: str) -> str:
        """A digest of the answer on record, or "" if none has been run."""
        record = self.records.get(student)
        if record is None or not record.versions or not record.basis:
            return ""
        prose = record.result.prose.get(name)
        return record.versions[-1] if prose is None else digest(prose.encode())

    def is_stale(self, student: str, name: str) -> bool:
        mark, now = self.marks.get(student, name), self.answer(student, name)
        return mark.points is not None and bool(mark.answer and now) and mark.answer != now

    def other_owner(self, student: str) -> str | None:
        """The id that the notebook showed, if it was not this student's."""
        owner = self.records[student].result.owner if student in self.records else None
        return None if is_owner(owner, student) else owner

    def printed(self, student: str, name: str) -> tuple[Fraction | None, Printed]:
        """The mark to offer a marker, and a record of it. One of a changed answer is left out."""
        mark = self.marks.get(student, name)
        points = None if self.is_stale(student, name) else mark.points
        answer = self.answer(student, name) or mark.answer or OTHER
        return points, Printed.of(answer, points, mark.comment)

    def points(self, student: str, name: str) -> Fraction | None:
        mark = self.marks.get(student, name)
        if mark.points is not None or student not in self.records:
            return mark.points
        return automatic_points(self.records[student].result, self.questions[name])

    def row(self, student: Student) -> Row:
        record, marks = self.records.get(student.id), self.marks.given.get(student.id, {})
        result = record.result if record else Result("missing")
        points = {name: self.points(student.id, name) for name in self.questions}
        remarks = remarks_on(result)
        for name, mark in marks.items():
            kept = remarks.get(name, "") if mark.points is None else ""
            remarks[name] = mark.comment or kept
        unmarked = [name for name, mark in points.items() if mark is None]
        by_hand = any(mark.points is not None for mark in marks.values())
        if result.trouble and (unmarked or not by_hand):
            status = result.trouble
        elif any(self.is_stale(student.id, name) for name in points):
            status = "changed since marking"
        else:
            status = "awaiting marks" if unmarked else "graded"
        return Row(student, status, points, remarks)
