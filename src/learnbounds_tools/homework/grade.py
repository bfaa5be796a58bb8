"""`learnbounds homework grade`: takes in submissions and marks, runs what is new, and reports."""

from __future__ import annotations

import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path

from . import HomeworkError
from .course import digest, read_assignment
from .gradebook import Basis, Gradebook, Record
from .lms.marks import read_marks
from .lms.roster import Student
from .lms.submissions import Collected, Submission, collect
from .rebuild import rebuild
from .reports import write_reports
from .run.autograde import Result, autograde
from .run.sandbox import find_sandbox
from .run.workers import Limits, cancelled


def grade(
    name: str,
    submissions: Path | None,
    course: Path,
    marks: Path | None,
    limits: Limits,
    again: bool = False,
) -> None:
    if (assignment := read_assignment(course, name)) is None:
        raise HomeworkError(
            f"{name} has not been released in {course}: check --course, or run "
            f"learnbounds homework release {name} first"
        )
    book = Gradebook(assignment)
    roster = book.students() if assignment.students else None
    collected = collect(submissions, name, roster) if submissions else Collected({}, [], [])
    spellings = {student.id.casefold(): student.id for student in book.students()}
    found = {spellings.get(x.casefold(), x): work for x, work in collected.found.items()}
    notes = list(collected.notes)

    # Marks come first: they were given to the answers that were on record before this run.
    if marks:
        newcomers = [Student(x) for x in found if x.casefold() not in spellings]
        points = {question.name: question.points for question in assignment.master.questions}
        notes += book.enter(read_marks(marks, points, [*book.students(), *newcomers]))
    for student, submission in found.items():
        notes += _take_in(book, student, submission)
    hidden = [course, assignment.source.parent, *filter(None, [submissions, marks])]
    _run(book, limits, again, hidden)
    book.save_marks()

    rows = [book.row(student) for student in book.students()]
    notes += write_reports(book, rows, marks)
    for row in rows:
        student, record = row.student.id, book.records.get(row.student.id)
        if record and row.status == record.result.trouble:
            notes.append(f"{student} ({record.file}): {row.status}: {record.result.cause}")
        elif row.status == "changed since marking":
            notes.append(f"{student}: changed since marking. The marks stand; enter them again.")
        if record and record.result.numbers_differ and student in found:
            notes.append(
                f"{student}: the notebook's numbers were altered; graded on the issued ones"
            )
    notes += [f"Unmatched: {file}: {reason}" for file, reason in collected.unmatched]
    for note in notes:
        print("".join(x if x.isprintable() else "?" for x in note))
    tally = Counter(row.status for row in rows)
    print(f"{name}: {', '.join(f'{n} {x}' for x, n in tally.most_common()) or 'no submissions'}.")
    print(f"Grades: {course / 'grades' / name}.csv\nFeedback: {course / 'feedback' / name}")
    if tally["awaiting marks"]:
        print(f"To mark: {course / 'marking'}")
    if tally["not graded"]:
        raise HomeworkError("some submissions could not be graded, as listed above")


def _take_in(book: Gradebook, student: str, submission: Submission) -> list[str]:
    """Put a submission on record, unless that would displace a better or a later one."""
    assignment, old = book.assignment, book.records.get(student)
    record = Record(submission.name or (old.name if old else ""), submission.label)
    record.details = (old.details if old else {}) | submission.details
    try:
        if submission.problem:
            raise HomeworkError(submission.problem)
        data = submission.read()
    except HomeworkError as error:
        if old and old.versions:
            return [f"{student}: {submission.label}: {error}. The earlier submission stands."]
        book.save(student, replace(record, result=Result("unreadable", str(error))))
        return []
    version = digest(data)
    if old and version in old.versions:
        superseded = f"{student}: {submission.label} is an earlier version. The later one stands."
        return [] if version == old.versions[-1] else [superseded]
    book.keep(student, data)
    if old and old.result.trouble not in ("unreadable", "wrong notebook"):
        try:
            rebuild(data, assignment.master, assignment.numbers(student))
        except HomeworkError as error:
            return [f"{student}: {submission.label}: {error}. The earlier submission stands."]
    record.versions = [*(old.versions if old else []), version]
    record.automatic = old.automatic if old else {}
    book.save(student, record)
    return [f"{student}: {submission.label} replaces an earlier submission."] if old else []


def _run(book: Gradebook, limits: Limits, again: bool, hidden: list[Path]) -> None:
    assignment = book.assignment
    master = digest(json.dumps(assignment.master.notebook, sort_keys=True).encode())
    basis = Basis(master, limits.seconds, limits.megabytes)

    def is_due(record: Record) -> bool:
        return bool(record.versions) and (
            again or not (record.basis and record.basis.covers(basis))
        )

    if not (due := [student for student, record in book.records.items() if is_due(record)]):
        return
    sandbox, lack = find_sandbox(hidden)
    if lack:
        print(
            f"Warning: {lack}, so submissions run without a sandbox: "
            "they can read and change your files, and use the network.",
            file=sys.stderr,
        )

    def run(student: str) -> Result:
        data = book.notebook(student, book.records[student].versions[-1]).read_bytes()
        return autograde(data, assignment.master, assignment.numbers(student), sandbox, limits)

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cancelled.clear()
    with ThreadPoolExecutor(cores) as pool:
        runs = {pool.submit(run, student): student for student in due}
        try:
            for done, finished in enumerate(as_completed(runs), start=1):
                student, error = runs[finished], finished.exception()
                failed = Result("not graded", f"the grader failed: {error!r}")
                result, record = failed if error else finished.result(), book.records[student]
                if result.trouble != "not graded":
                    book.save(student, replace(record, result=result, basis=basis))
                elif not record.basis:
                    book.save(student, replace(record, result=result))
                else:
                    print(f"{student}: {result.cause}. The earlier result stands.")
                print(f"[{done}/{len(due)}] {student}", file=sys.stderr, flush=True)
        except BaseException:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise
