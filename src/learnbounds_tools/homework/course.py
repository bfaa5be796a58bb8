"""The course folder. docs/teaching.md describes its files, which every later release must read."""

from __future__ import annotations

import json
import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from . import HomeworkError
from .formats import FORMAT, upgraded
from .lms.roster import Student
from .master import Master
from .picks import draw


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]


def write(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    """All of the file or none of it, however the program ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def store(path: Path, content: Mapping[str, Any]) -> None:
    write(path, json.dumps({"format": FORMAT, **content}, indent=1).encode() + b"\n", mode=0o600)


def load(path: Path) -> dict[str, Any]:
    """What was stored; nothing, if there is no such file."""
    if not path.exists():
        return {}
    try:
        content = dict(json.loads(path.read_bytes()))
        version = content.pop("format")
    except (ValueError, TypeError, KeyError):
        raise HomeworkError(f"{path} is damaged: restore it from a backup") from None
    if version not in range(1, FORMAT + 1):
        raise HomeworkError(f"{path} is in format {version}: it needs a later learnbounds")
    return upgraded(path.name, version, content)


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

    @property
    def name(self) -> str:
        return self.master.name

    @property
    def private(self) -> Path:
        return self.course / "private" / self.name

    def numbers(self, student: str) -> dict[str, str]:
        return draw(self.master.picks, self.secret, self.name, student if self.personal else "")

    def save(self) -> None:
        content = {
            "source": str(self.source),
            "personal": self.personal,
            "students": [asdict(student) for student in self.students.values()],
            "master": self.master.notebook,
            "template": self.master.template,
        }
        store(self.private / "assignment.json", content)


def read_assignment(course: Path, name: str) -> Assignment | None:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise HomeworkError(f"{name!r} is not the name of an assignment: give one such as hw1")
    if not (stored := load(course / "private" / name / "assignment.json")):
        return None
    master = Master(name, stored["master"], stored["template"])
    students = {entry["id"]: Student(**entry) for entry in stored["students"]}
    source = Path(stored["source"])
    return Assignment(course, course_secret(course), master, source, stored["personal"], students)


def course_secret(course: Path) -> str:
    """The secret from which all numbers are drawn. A new course gets a new one."""
    path = course / "course.json"
    if not path.exists():
        if any(course.glob("private/*/assignment.json")):
            raise HomeworkError(
                f"{path} is missing, and the students' numbers depend on it: restore it"
            )
        if not course.exists():  # it may be inside a public repository
            write(course / ".gitignore", b"*\n")
        store(path, {"secret": secrets.token_hex(32)})
    return str(load(path)["secret"])
