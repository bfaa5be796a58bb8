"""The marks of one assignment: those from the tests, and those given by hand, which prevail."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from pathlib import Path

from learnbounds.homework import NOT_ATTEMPTED

from .course import Assignment, digest, load, store, write
from .lms.marks import Entry
from .lms.roster import Student
from .master import Question
from .run.autograde import Result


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


@dataclass
class Record:
    """One student's work. Every version that was handed in is kept, and the last one counts."""

    name: str
    file: str
    # What the file's name tells of a student who is on no roster.
    details: dict[str, str] = field(default_factory=dict)
    versions: list[str] = field(default_factory=list)
    result: Result = field(default_factory=lambda: Result("not graded", "grading was interrupted"))
    basis: Basis | None = None
    # Every mark that the tests have given, so that an old copy of the grades overrules none.
    automatic: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Mark:
    points: Fraction | None
    comment: str = ""
    # A digest of the answer that was marked.
    answer: str = ""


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


def read_stored_marks(assignment: Assignment) -> dict[str, dict[str, Mark]]:
    return {
        student: {
            name: Mark(x["points"] and Fraction(x["points"]), x["comment"], x["answer"])
            for name, x in marks.items()
        }
        for student, marks in load(assignment.private / "marks.json").get("marks", {}).items()
    }


class Gradebook:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.questions = {question.name: question for question in assignment.master.questions}
        self.marks = read_stored_marks(assignment)
        self.records: dict[str, Record] = {}
        for path in sorted(assignment.private.glob("work/*/record.json")):
            stored = load(path)
            student = stored.pop("id")
            basis, result = stored["basis"] and Basis(**stored["basis"]), Result(**stored["result"])
            self.records[student] = Record(**{**stored, "basis": basis, "result": result})

    def students(self) -> list[Student]:
        """The roster, and anyone else who has handed in work."""
        roster = self.assignment.students
        others = (Student(x, y.name, y.details) for x, y in sorted(self.records.items()))
        return [*roster.values(), *(student for student in others if student.id not in roster)]

    def notebook(self, student: str, version: str) -> Path:
        return self.assignment.private / "work" / student / f"{version}.ipynb"

    def keep(self, student: str, data: bytes) -> None:
        write(self.notebook(student, digest(data)), data, mode=0o600)

    def save(self, student: str, record: Record) -> None:
        for question in self.questions.values():
            if (points := self._automatic(record.result, question)) is not None:
                given = record.automatic.get(question.name, [])
                record.automatic[question.name] = sorted({*given, str(points)})
        path = self.assignment.private / "work" / student / "record.json"
        store(path, {"id": student, **asdict(record)})
        self.records[student] = record

    def enter(self, entries: Mapping[str, Mapping[str, Entry]]) -> list[str]:
        """Take in marks, as marks of the answers now on record. Returns notes on what changed."""
        notes = []
        for student, row in entries.items():
            record = self.records.get(student, Record("", ""))
            for name, entry in row.items():
                old = self.marks.get(student, {}).get(name, Mark(None))
                shown = self._points(student, self.questions[name])
                new = old.points if entry.points is None else entry.points
                if old.points is None and str(new) in record.automatic.get(name, []):
                    if new != shown and not entry.comment:
                        notes.append(
                            f"{student}, {name}: {float(new or 0):g} was the mark of an earlier "
                            "grading, so it is ignored. Add a comment to insist on it."
                        )
                    new = new if entry.comment and new != shown else None
                if None not in (new, shown) and new != shown:
                    change = f"{float(shown or 0):g} to {float(new or 0):g}"
                    notes.append(f"{student}, {name}: changed from {change}.")
                if new is not None or entry.comment:
                    answer = old.answer if entry.points is None else self._answer(student, name)
                    mark = Mark(new, entry.comment or old.comment, answer)
                    self.marks.setdefault(student, {})[name] = mark
        self.save_marks()
        return notes

    def save_marks(self) -> None:
        """A mark that came before its answer is taken to be of the answer that is now here."""
        for student, marks in self.marks.items():
            for name, mark in marks.items():
                answer = mark.answer or self._answer(student, name)
                marks[name] = Mark(mark.points, mark.comment, answer)
        stored = {
            student: {
                name: {**asdict(x), "points": None if x.points is None else str(x.points)}
                for name, x in marks.items()
            }
            for student, marks in self.marks.items()
        }
        store(self.assignment.private / "marks.json", {"marks": stored})

    def _answer(self, student: str, name: str) -> str:
        record = self.records.get(student)
        if record is None or not record.versions or not record.basis:
            return ""
        prose = record.result.prose.get(name)
        return record.versions[-1] if prose is None else digest(prose.encode())

    def is_stale(self, student: str, name: str) -> bool:
        mark, now = self.marks.get(student, {}).get(name, Mark(None)), self._answer(student, name)
        return mark.points is not None and bool(mark.answer and now) and mark.answer != now

    @staticmethod
    def _automatic(result: Result, question: Question) -> Fraction | None:
        if question.name in result.passed:
            return question.points * result.passed[question.name]
        return Fraction(0) if result.prose.get(question.name) == "" else None

    def _points(self, student: str, question: Question) -> Fraction | None:
        mark = self.marks.get(student, {}).get(question.name, Mark(None))
        if mark.points is not None or student not in self.records:
            return mark.points
        return self._automatic(self.records[student].result, question)

    def row(self, student: Student) -> Row:
        record, marks = self.records.get(student.id), self.marks.get(student.id, {})
        result = record.result if record else Result("missing")
        points = {name: self._points(student.id, x) for name, x in self.questions.items()}
        remarks = {name: NOT_ATTEMPTED for name, text in result.prose.items() if not text}
        remarks |= result.remarks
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
