"""The marks given by hand. Each is a mark of one answer, and only a later judgement replaces it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from fractions import Fraction

from .. import HomeworkError
from .course import Assignment
from .storage import Damaged, load, set_aside, store

# Stands for the answer of a mark that was given to other work, or when there was none.
OTHER = "other"


@dataclass(frozen=True)
class Mark:
    points: Fraction | None
    comment: str = ""
    # A digest of the answer that was marked, or "" while that answer waits to be run.
    answer: str = ""
    # The marks that this one replaced, so that an old copy of the grades brings none back.
    earlier: tuple[Fraction, ...] = ()

    def changed(self, points: Fraction, answer: str) -> Mark:
        replaced = () if self.points in (None, points) else (self.points,)
        return replace(self, points=points, answer=answer, earlier=self.earlier + replaced)


@dataclass
class _StoredMarks:
    marks: dict[str, dict[str, Mark]]
    # It rises with every save, so that an older copy of the file is noticed.
    revision: int = 0


@dataclass
class HandMarks:
    assignment: Assignment
    # Whether to go on without the file, since the marks are about to be handed in again.
    mendable: bool = False
    given: dict[str, dict[str, Mark]] = field(default_factory=dict)
    # The revision now, and as it was read.
    revision: int = 0
    loaded: int = 0
    # What was wrong with the file.
    loss: str = ""

    def __post_init__(self) -> None:
        course, name = self.assignment.course, self.assignment.name
        self._path = self.assignment.private / "marks.json"
        # The file is saved before any report is written.
        traces = self._path, self._path.with_name("written.json"), course / "grades" / f"{name}.csv"
        try:
            if any(path.exists() for path in traces):
                stored = load(self._path, _StoredMarks)
                self.given, self.revision, self.loaded = (
                    stored.marks,
                    stored.revision,
                    stored.revision,
                )
        except Damaged as error:
            self.loss = str(error)
        if self.loss and not self.mendable:
            raise HomeworkError(
                f"{self.loss}, and it holds the marks given by hand. Nothing was changed. "
                f"Restore it, or pass {course / 'marking' / name}-marks.csv and then the copy "
                f"of {course / 'grades' / name}.csv that is kept for you, each with --marks"
            )

    def get(self, student: str, question: str) -> Mark:
        return self.given.get(student, {}).get(question, Mark(None))

    def put(self, student: str, question: str, mark: Mark) -> None:
        self.given.setdefault(student, {})[question] = mark

    def save(self) -> None:
        if self.loss and not self.revision:
            set_aside(self._path)
        self.revision += 1
        store(self._path, _StoredMarks(self.given, self.revision))
