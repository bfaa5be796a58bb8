"""Files that Canvas and Moodle import.

A student without a total has no row: in both gradebooks a blank cell erases the mark there.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from .roster import Student
from .tables import csv_bytes, decimal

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
    assignment: str,
    maximum: Fraction,
    students: Sequence[Student],
    totals: Mapping[str, Fraction],
    downloaded: Mapping[str, str],
    notes: list[str],
) -> bytes:
    """A file for Moodle's gradebook import, and if the scale is known, also a grading worksheet.

    `downloaded` has the participant numbers in the names of this assignment's files, by student.
    """
    listed = {x.id: x.details["moodle_id"] for x in students if x.worksheet}
    sheet = next((x.worksheet for x in students if x.worksheet), None)
    if listed.keys() & downloaded.keys() and not listed.items() & downloaded.items():
        sheet = None  # its numbers, and so its maximum, are another assignment's
    if sheet is None and any("moodle_id" in x.details for x in students):
        notes.append(
            f"{assignment}-moodle.csv is for the gradebook's import only. For a grading worksheet, "
            f"release {assignment} again with its own worksheet, graded in points, as the roster."
        )
    people = {x.id: _moodle_identity(x) for x in students}
    if sheet:
        identifier, grade, top, date = sheet.headings
        scales, ending = {grade: sheet.maximum}, {top: sheet.maximum, date: None}
        for id, number in {**listed, **downloaded}.items():
            people[id] = {identifier: sheet.participant + number, **people[id]}
    else:  # whoever imports it must choose a column, and so sees its scale
        scales = {f"{assignment} (out of {decimal(x)})": x for x in (maximum, Fraction(100))}
        identifier, ending = "", {}
    order = (identifier, "Full name", "ID number", "Username", "Email address")
    headings = [x for x in order if any(person.get(x) for person in people.values())]
    rows: list[_Row] = [[*headings, *scales, *ending]]
    for id in (id for id in people if id in totals):
        # Given a blank in the column that it matches on, Moodle marks the row above's student.
        cells = [people[id].get(heading) or f"(none for {id})" for heading in headings]
        grades = [totals[id] * scale / (maximum or 1) for scale in scales.values()]
        rows.append([*cells, *grades, *ending.values()])
    return csv_bytes(rows, bom=False)


def _own_id(student: Student) -> str:
    """The id, unless it is a login, an address or an LMS's own number: then any other."""
    known = student.details
    if student.id not in map(
        known.get, ("canvas_id", "moodle_id", "first_moodle_id", "login", "email")
    ):
        return student.id
    return known.get("id") or known.get("identifier") or known.get("userid", "")


def _moodle_identity(student: Student) -> dict[str, str]:
    return {
        "Full name": student.name,
        "ID number": student.details.get("sis_id", _own_id(student)),
        "Username": student.details.get("login", ""),
        "Email address": student.details.get("email", ""),
    }
