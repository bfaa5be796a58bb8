"""Files that Canvas and Moodle import.

A student without a total has no row: in both gradebooks a blank cell erases the mark there.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from .roster import Student
from .tables import csv_bytes

_Row = Sequence[str | Fraction | None]


def canvas_csv(
    assignment: str, maximum: Fraction, students: Sequence[Student], totals: Mapping[str, Fraction]
) -> bytes:
    """A file for the import in Canvas's gradebook.

    Canvas finds a student by ID, then SIS User ID, then SIS Login ID, then name. ID holds only
    Canvas's own number, since any other number there could be another student's.
    """
    rows: list[_Row] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment],
        ["Points Possible", None, None, None, None, maximum],
    ]
    for student in students:
        if student.id in totals:
            known, own = student.details, _own_id(student)
            login = known.get("login", known.get("email", own))
            ids = [known.get("canvas_id"), known.get("sis_id", own), login]
            rows.append([student.name, *ids, known.get("section"), totals[student.id]])
    return csv_bytes(rows, bom=False)


def moodle_csv(
    assignment: str, maximum: Fraction, students: Sequence[Student], totals: Mapping[str, Fraction]
) -> bytes:
    """A file for Moodle's gradebook import; with participant numbers, also a grading worksheet."""
    marked = [student for student in students if student.id in totals]
    known = [_moodle_identity(student) for student in marked]
    headings = [
        heading
        for heading in ("Identifier", "Full name", "ID number", "Username", "Email address")
        if any(identity[heading] for identity in map(_moodle_identity, students))
    ]
    worksheet = "Identifier" in headings
    # The worksheet upload refuses a file without the column of dates, but takes it empty.
    ending = ["Grade", "Maximum grade", "Last modified (grade)"] if worksheet else [assignment]
    rows: list[_Row] = [[*headings, *ending]]
    for student, identity in zip(marked, known, strict=True):
        # Given a blank in the column that it matches on, Moodle marks the row above's student.
        cells = [identity[heading] or f"(none for {student.id})" for heading in headings]
        rows.append([*cells, totals[student.id], *([maximum, None] if worksheet else [])])
    return csv_bytes(rows, bom=False)


def _own_id(student: Student) -> str:
    """The id, unless it is known to be a login, an address, or a number internal to an LMS."""
    others = (student.details.get(k) for k in ("canvas_id", "moodle_id", "login", "email"))
    return "" if student.id in others else student.id


def _moodle_identity(student: Student) -> dict[str, str]:
    known = student.details
    return {
        "Identifier": f"Participant {known['moodle_id']}" if "moodle_id" in known else "",
        "Full name": student.name,
        "ID number": known.get("sis_id", _own_id(student)),
        "Username": known.get("login", ""),
        "Email address": known.get("email", ""),
    }
