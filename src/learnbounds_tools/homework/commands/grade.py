"""`learnbounds homework grade`: takes in submissions and marks, runs what is new, and reports."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import as_completed
from dataclasses import replace
from functools import partial
from pathlib import Path

from .. import HomeworkError
from ..grading.autograde import Result, autograde
from ..grading.sandbox import Sandbox, find_sandbox
from ..grading.workers import Limits, side_by_side
from ..inbox.intake import effort, take_in, use_version
from ..inbox.submissions import Collected, collect
from ..masters.soundness import misreadings
from ..records.course import released
from ..records.gradebook import MISPLACED, Basis, Gradebook, Row
from ..records.marking import enter
from ..records.storage import Damaged, locked
from ..reports.writing import write_reports
from ..sheets.marks import read_marks
from ..sheets.roster import Student


def grade(
    name: str,
    submissions: Path | None,
    course: Path,
    marks: Sequence[Path],
    limits: Limits,
    again: bool = False,
    *,
    id_column: str = "",
    encoding: str = "",
    require_sandbox: bool = False,
    late: bool = False,
    chosen: Sequence[tuple[str, int]] = (),
) -> None:
    if late and not submissions:
        raise HomeworkError("--late needs SUBMISSIONS: it records the new work in them as late")
    if not (course / "private").is_dir():
        released(course, name)  # it refuses, before a lock makes the folder
    with locked(course):
        assignment = released(course, name)
        book = Gradebook(assignment, mendable=bool(marks))
        hidden = [course, assignment.source.parent, *filter(None, [submissions, *marks])]
        sandbox, lack = find_sandbox(hidden)
        if lack and require_sandbox:
            raise HomeworkError(f"--require-sandbox was given, so nothing was run: {lack}")

        roster = book.students() if assignment.students else None
        collected = Collected()
        if submissions:
            collected = collect(submissions, name, roster, partial(effort, book))
        spellings = {student.id.casefold(): student.id for student in book.students()}
        found = {spellings.get(x.casefold(), x): work for x, work in collected.found.items()}
        _say([f"Warning: {fault}." for fault in misreadings(assignment.master)] + collected.notes)

        # Marks come first: they were given to the answers that were on record before this run.
        everyone = book.students() + [Student(x) for x in found if x.casefold() not in spellings]
        points = {question.name: question.points for question in assignment.master.questions}
        notes = [f"{book.marks.loss}. It is made again from --marks."] * bool(book.marks.loss)
        read = [
            (path, read_marks(path, points, everyone, id_column, notes, encoding)) for path in marks
        ]
        _say(notes)
        for path, entries in read:
            _say(enter(book, entries, path.stat().st_mtime))
        for student, submission in found.items():
            _say(take_in(book, student, replace(submission, late=submission.late or late)))
        for student, number in chosen:
            _say([use_version(book, spellings.get(student.casefold(), student), number)])
        failed = _run(
            book,
            Basis(assignment.master.digest, limits.seconds, limits.megabytes),
            again,
            sandbox,
            lack,
        )
        book.save_marks()

        rows = [book.row(student) for student in book.students()]
        _say(write_reports(book, rows, marks))
    _say([note for row in rows for note in _notes_on(book, row, found)])
    _say([f"Unmatched: {file}: {reason}" for file, reason in collected.unmatched])
    tally = Counter(row.status for row in rows)
    print(f"{name}: {', '.join(f'{n} {x}' for x, n in tally.most_common()) or 'no submissions'}.")
    print(f"Grades: {course / 'grades' / name}.csv\nFeedback: {course / 'feedback' / name}")
    print(f"Summary: {course / 'grades' / name}-summary.html")
    if tally["awaiting marks"] or tally["changed since marking"]:
        print(f"To mark: {course / 'marking'}")
    if tally["not graded"] or failed or book.damaged:
        raise HomeworkError("some submissions could not be graded, as listed above")


def _say(notes: Sequence[str]) -> None:
    """At once, so that an interruption loses none."""
    for note in notes:
        print("".join(x if x.isprintable() else "?" for x in note), flush=True)


def _notes_on(book: Gradebook, row: Row, handed_in: Collection[str]) -> Iterator[str]:
    if (record := book.records.get(student := row.student.id)) is None:
        return
    if row.status == record.result.trouble or student in book.damaged:
        yield f"{student} ({record.file}): {record.result.trouble}: {record.result.cause}"
    if stale := [name for name in book.questions if book.is_stale(student, name)]:
        yield (
            f"{student}: {', '.join(stale)} changed since marking. The mark stands until you enter "
            "one in the marks sheet, or in a file that has only such marks."
        )
    if (owner := book.other_owner(student)) is not None and student in handed_in:
        yield f"{student}: the notebook has the id {owner!r}; graded on {student}'s own numbers"
    elif record.result.numbers_differ and student in handed_in:
        yield (
            f"{student}: the notebook's numbers were altered, or are of another release; "
            "graded on the issued ones"
        )
    for name in record.result.misplaced:
        if book.marks.get(student, name).points is None:
            yield f"{student}: {name} failed, and {MISPLACED}."
    if record.versions:
        try:
            book.work(student)
        except Damaged as error:
            yield f"{student}: {error}. Any marks stand: hand in {record.file} again to mend it."


def _run(book: Gradebook, basis: Basis, again: bool, sandbox: Sandbox, lack: str) -> bool:
    """Returns whether any submission was due and could not be run."""
    assignment, limits = book.assignment, Limits(basis.seconds, basis.megabytes)
    due = [
        student
        for student, record in book.records.items()
        if record.versions and (again or not (record.basis and record.basis.covers(basis)))
    ]
    if due and lack:
        print(
            "Warning: submissions run without a sandbox, so they can read and change your files, "
            f"and use the network: {lack}",
            file=sys.stderr,
        )

    def run(student: str) -> Result:
        try:
            data = book.work(student)
            return autograde(data, assignment.master, assignment.numbers(student), sandbox, limits)
        except Damaged as error:
            return Result("not graded", str(error))
        except Exception as error:
            return Result("not graded", f"the grader failed: {error!r}")

    failed = False
    with side_by_side() as pool:
        runs = {pool.submit(run, student): student for student in due}
        for done, finished in enumerate(as_completed(runs), start=1):
            result, record = finished.result(), book.records[runs[finished]]
            failed |= result.trouble == "not graded"
            if result.trouble != "not graded":
                book.save(replace(record, result=result, basis=basis))
            elif not record.basis:
                book.save(replace(record, result=result))
            else:
                _say([f"{record.id}: {result.cause}. The earlier result stands."])
            print(f"[{done}/{len(due)}] {record.id}", file=sys.stderr, flush=True)
    return failed
