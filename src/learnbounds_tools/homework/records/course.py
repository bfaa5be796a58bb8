"""The course folder. docs/teaching.md describes its files, which every later release must read."""

import hmac
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from learnbounds.exercises.drawing import as_typed

from ...common.files import write
from .. import HomeworkError
from ..masters.master import Master
from ..masters.picks import draw
from ..sheets.roster import Student
from .storage import Damaged, digest, load, locked, read_kept, store

# How personal numbers reach the students: in a file each, with or without its owner's name, or in
# one file that draws them from a typed id. The first release decides.
Delivery = Literal["unsigned", "signed", "one file"]


@dataclass
class _Secret:
    secret: str


@dataclass
class _Released:
    source: str
    personal: bool
    students: list[Student]
    master: dict[str, Any]
    template: dict[str, Any]
    # The digest of each file that goes with the master, and the names of the grader's own.
    files: dict[str, str] = field(default_factory=dict)
    withheld: list[str] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)
    delivery: Delivery = "unsigned"

    def __post_init__(self) -> None:
        if len(self.master["cells"]) != len(self.template["cells"]):
            raise ValueError("the template is not this master's")


@dataclass
class Assignment:
    """One homework, as it was released in one course."""

    course: Path
    secret: str
    master: Master
    source: Path
    # Whether each student has numbers of their own. The first release decides.
    personal: bool
    students: dict[str, Student] = field(default_factory=dict)
    delivery: Delivery = "signed"

    @property
    def name(self) -> str:
        return self.master.name

    @property
    def private(self) -> Path:
        return self.course / "private" / self.name

    @property
    def issued(self) -> Path:
        return self.course / "release" / self.name

    @property
    def key(self) -> str:
        """It stands in a posted file. It gives this assignment's numbers, and not the secret."""
        purpose = f"one file of {self.name}".encode()
        return hmac.digest(self.secret.encode(), purpose, "sha256").hex()[:32]

    def numbers(self, student: str) -> dict[str, str]:
        if self.delivery == "one file":
            return draw(self.master.picks, self.key, self.name, as_typed(student))
        return draw(self.master.picks, self.secret, self.name, student if self.personal else "")

    def save(self) -> None:
        master = self.master
        for data in master.files.values():
            write(self.private / "files" / digest(data), data, mode=0o600)
        released = _Released(
            str(self.source),
            self.personal,
            list(self.students.values()),
            master.notebook,
            master.template,
            {name: digest(data) for name, data in master.files.items()},
            sorted(master.withheld),
            sorted(master.earlier),
            self.delivery,
        )
        if not (self.course / "course.json").exists():
            store(self.course / "course.json", _Secret(self.secret))
        store(self.private / "assignment.json", released)


def read_assignment(course: Path, name: str, *, files: bool = True) -> Assignment | None:
    """None if it was never released. Without `files`, a lost file of the master's is left out."""
    if not re.fullmatch(r"\w[\w-]*", name):
        raise HomeworkError(f"{name!r} is not the name of an assignment: give one such as hw1")
    private = course / "private" / name
    if not any(private.glob("*.json")) and not (private / "work").exists():
        return None
    secret, stored = course_secret(course), load(private / "assignment.json", _Released)
    kept = {}
    for path, version in stored.files.items():
        try:
            kept[path] = read_kept(private / "files" / version)
        except Damaged:
            if files:
                raise
    withheld, earlier = frozenset(stored.withheld), frozenset(stored.earlier)
    master = Master(name, stored.master, stored.template, kept, withheld, earlier)
    students = {student.id: student for student in stored.students}
    source = Path(stored.source)
    return Assignment(course, secret, master, source, stored.personal, students, stored.delivery)


def released(course: Path, name: str) -> Assignment:
    """An assignment that must be out already."""
    try:
        if (assignment := read_assignment(course, name)) is not None:
            return assignment
    except Damaged as error:
        raise HomeworkError(
            f"{error}: restore it, or release {name} again with the same master and roster"
        ) from None
    raise HomeworkError(
        f"{name} has not been released in {course}: check --course, or run "
        f"learnbounds homework release {name} first"
    )


@contextmanager
def opened(course: Path, name: str) -> Iterator[Assignment]:
    """The same, under the course's lock."""
    if not (course / "private").is_dir():
        released(course, name)  # it refuses, before a lock makes the folder
    with locked(course):
        yield released(course, name)


def course_secret(course: Path) -> str:
    """The secret from which all numbers are drawn. A new course gets a new one."""
    if not (course / "course.json").exists() and not any(course.glob("private/*/*.json")):
        return secrets.token_hex(32)
    try:
        return load(course / "course.json", _Secret).secret
    except Damaged as error:
        raise HomeworkError(
            f"{error}, and the students' numbers depend on it: restore it from a backup"
        ) from None
