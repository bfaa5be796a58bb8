"""`learnbounds homework release`: the students' notebooks, from a master."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

from . import HomeworkError
from .course import Assignment, course_secret, read_assignment, write
from .gradebook import read_stored_marks
from .lms.roster import read_roster
from .master import Master, read_master
from .notebooks import cells_of
from .run.autograde import autograde
from .run.sandbox import PACKAGE, Sandbox
from .run.workers import Limits

# In a clone, the public masters are beside src/. No wheel has them.
PUBLIC_MASTERS = PACKAGE.parents[1] / "homework"


def release(name: str, course: Path, roster: Path | None, source: Path | None) -> None:
    before = read_assignment(course, name)
    students = {x.id: x for x in read_roster(roster)} if roster else {}
    if source is None and before is not None and not before.source.exists():
        path, master = before.source, before.master
    else:
        path = before.source if before and source is None else _find(name, source)
        master = read_master(path)
    if before is None:
        _require_full_marks(master, path)
        now = Assignment(course, course_secret(course), master, path, bool(roster), students)
    else:
        now = replace(before, master=master, source=path, students=before.students | students)
        _require_nothing_lost(before, now)
        if master.notebook != before.master.notebook:
            _require_full_marks(master, path)
    now.save()

    folder = course / "release" / name
    for student in now.students:
        write(folder / student / f"{name}.ipynb", master.edition(now.numbers(student)))
    if not now.personal:
        write(folder / f"{name}.ipynb", master.edition(now.numbers("")))
    if now.students:
        print(f"Released {name} to {len(now.students)} students: {folder / 'ID' / name}.ipynb")
    else:
        print(f"Released {name}: {folder / name}.ipynb")
    if roster and not now.personal:
        print(
            f"{name} was first released without a roster, so everyone keeps the same numbers. "
            f"If none was handed out, delete {now.private} and {folder} to start again."
        )
    if roster and (absent := sorted(set(now.students) - set(students))):
        print(f"Not on this roster, but kept from the last: {', '.join(absent)}")
    if path.parent == PUBLIC_MASTERS.resolve():
        print("This master came with the book, so students can find its solutions. See --source.")


def _find(name: str, source: Path | None) -> Path:
    folders = [source] if source else [Path("homework"), PUBLIC_MASTERS]
    for folder in folders:
        # The second is nbgrader's own layout.
        for path in (folder / f"{name}.ipynb", folder / name / f"{name}.ipynb", folder):
            if path.is_file() and path.name == f"{name}.ipynb":
                return path.resolve()
    others = sorted({path.stem for folder in folders for path in folder.glob("*.ipynb")})
    place = f"{source} has" if source else "there is"
    raise HomeworkError(
        f"{place} no master {name}.ipynb"
        + (f", only {', '.join(others)}" if others else "")
        + ": give the folder of your masters with --source DIR"
    )


def _require_full_marks(master: Master, path: Path) -> None:
    """A fault in a master should come to light before it is handed out."""
    numbers = master.first_numbers()
    cells = [
        {"cell_type": "code" if x.is_code else "markdown", "id": x.id, "source": x.source}
        for x in master.cells(numbers, secrets=True)
    ]
    data = json.dumps({"cells": cells}).encode()
    result = autograde(data, master, numbers, Sandbox(None), Limits(seconds=600))
    if result.trouble or not all(result.passed.values()):
        faults = [f"{name}: {remark}" for name, remark in result.remarks.items()]
        raise HomeworkError(
            f"{path}: its own solutions do not earn full marks. "
            + "; ".join(filter(None, [result.cause, *faults]))
        )


def _require_nothing_lost(before: Assignment, now: Assignment) -> None:
    again = "Release the changed master under a new name."
    for student in before.students if before.personal else [""]:
        old, new = before.numbers(student), now.numbers(student)
        if changed := [name for name in old if new.get(name) != old[name]]:
            raise HomeworkError(f"this master would change {changed[0]}, which was issued. {again}")
    points = {question.name: question.points for question in now.master.questions}
    for marks in read_stored_marks(before).values():
        for name, mark in marks.items():
            if mark.points is not None and mark.points > points.get(name, -1):
                raise HomeworkError(f"this master would lose marks given for {name}. {again}")
    known = {student.casefold(): student for student in before.students}
    for student in now.students:
        if known.get(student.casefold(), student) != student:
            raise HomeworkError(
                f"the roster has {student}, who was {known[student.casefold()]}: keep that spelling"
            )
    stamps = [
        {x.grade_id for x in cells_of(y.master.notebook) if x.is_answer} for y in (before, now)
    ]
    if stamps[0] and not stamps[0] & stamps[1]:
        raise HomeworkError(f"this master has none of the issued answer cells. {again}")
