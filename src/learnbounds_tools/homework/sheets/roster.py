"""Who is in the course, from a plain list or from what Canvas or Moodle exports."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import HomeworkError
from .tables import Line, Table, key, read_table, refuse
from .worksheet import Worksheet, in_english

MAX_ID_BYTES = 100

_SIS_ID = ("studentid", "idnumber", "studentnumber", "studentno", "sisuserid", "sisid", "sid")
_LOGIN = ("username", "login", "loginid", "sisloginid", "netid")
_EMAIL = ("email", "emailaddress", "mail")
_DETAILS = {
    "email": _EMAIL,
    "canvas_id": ("canvasid", "canvasuserid"),
    "sis_id": ("sisuserid", *_SIS_ID, "orgdefinedid"),
    "login": _LOGIN,
    "section": ("section",),
    "group": ("group", "groupname", "team", "gruppe", "groupe", "grupo", "gruppo", "groep"),
}
# The headings that can hold the id, best first.
ID_KEYS = ("id", "identifier", *_SIS_ID, "orgdefinedid", "userid", *_LOGIN, *_EMAIL)
NAME_KEYS = ("name", "fullname", "studentname", "student")
_FIRST = ("firstname", "givenname", "forename", "first")
_LAST = ("lastname", "surname", "familyname", "last")

_ROLE = ("role", "courserole", "roles")
_STAFF = re.compile(
    "ta$|gsi$|.*(instructor|teach|professor|lecturer|tutor|grader|marker|reader|designer|builder|"
    "observer|manager|admin|staff|assistant|guest)"
)

PARTICIPANT = re.compile(r"Participant\s*([0-9]+)", re.IGNORECASE)
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_ROUNDED = re.compile(r"\d[.,]\d+E\+?\d+|\dE\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    """`details` has those known of `_DETAILS` and moodle_id, and other ids by their headings."""

    id: str
    name: str = ""
    details: dict[str, str] = field(default_factory=dict, hash=False)
    # If the roster was this assignment's grading worksheet on Moodle.
    worksheet: Worksheet | None = None


def fold(text: str) -> str:
    """What two names share if some file system takes them for the same."""
    return unicodedata.normalize("NFC", text.upper().casefold())


def id_fault(text: str) -> str:
    """Why `text` cannot be both a file name on every system and a CSV cell, or ""."""
    if not text:
        return "is empty"
    if bad := [c for c in text if c in '/\\:*?"<>|,;' or not c.isprintable()]:
        return f"contains {bad[0]!r}"
    if text[0] in "-+=@.' ＝＋－＠":
        return f"begins with {text[0]!r}"
    if text[-1] in ". ":
        return f"ends with {text[-1]!r}"
    if not any(c.isalnum() for c in text):
        return "has no letter or digit"
    if _DEVICE.fullmatch(text):
        return "is the name of a device on Windows"
    if len(text.encode()) > MAX_ID_BYTES:
        return f"is longer than {MAX_ID_BYTES} bytes"
    return ""


def identifiers(student: Student) -> set[str]:
    """All that names this student and no other, on any platform."""
    local = ("canvas_id", "moodle_id", "section", "group")
    known = (x for kind, x in student.details.items() if kind not in local)
    return {fold(x.removeprefix("#")) for x in (student.id, *known)}


def renamed(student: Student, first: Student) -> Student:
    """Under the id that the student was first given, with all that has ever named them."""
    details = {kind: x for kind, x in first.details.items() if kind != "group"}
    if first.id == details.get("moodle_id"):
        details["first_moodle_id"] = first.id
    if student.id not in student.details.values():
        details["id"] = student.id
    return replace(student, id=first.id, details=details | student.details)


def read_roster(
    path: Path, id_heading: str = "", notes: list[str] | None = None, encoding: str = ""
) -> list[Student]:
    """The students in a roster, in its order. `notes` is told what was used, and what was not."""
    ids = (key(id_heading),) if id_heading else ID_KEYS
    notes = [] if notes is None else notes
    usual = (*ID_KEYS, *NAME_KEYS, *_FIRST, *_LAST, "section")
    original = read_table(path, ids, usual, encoding, notes)
    table, worksheet = in_english(original)
    rows = [row for row in table.rows if not _describes_assignments(row)]
    canvas = len(rows) < len(table.rows) or bool(table.columns(["sisuserid", "sisloginid"]))
    staff = [x for x in rows if any(_STAFF.match(key(x.cells[i])) for i in table.columns(_ROLE))]
    rows = [row for row in rows if row not in staff]
    candidates = original.columns(ids)
    # Moodle exports its ID number column even where nobody has one.
    column = next((i for i in candidates if any(row.cells[i] for row in rows)), candidates[0])
    heading = original.headings[column]
    known = (*_DETAILS.values(), NAME_KEYS, _FIRST, _LAST, _ROLE)
    read = {column, *table.columns(ID_KEYS), *(i for x in known for i in table.columns(x)[:1])}
    if not id_heading and key(heading) in _EMAIL:
        _require_no_better_id(path, table, rows, read)
    ignored = table.unread(read)
    notes.append(f"{path}: ids are from {heading!r}." + (ignored and f" Ignored: {ignored}."))
    if staff:
        notes.append(f"{path}: left out as staff: lines {', '.join(str(x.line) for x in staff)}.")
    seen: dict[str, tuple[int, Student]] = {}
    faults = []
    for row in rows:
        student = replace(_student(table, row, column, canvas), worksheet=worksheet)
        is_test = key(student.name) in ("studenttest", "teststudent")
        if canvas and is_test and "sis_id" not in student.details:
            continue
        line, earlier = seen.setdefault(fold(student.id), (row.line, student))
        if fault := _fault(table, row, column, student):
            faults.append((row.line, fault))
        elif earlier != student:
            clash = f"the id {student.id!r} repeats {earlier.id!r} on line {line}"
            faults.append((row.line, f"{clash}: give each student one row and an id of their own"))
    refuse(path, faults)
    if not seen:
        raise HomeworkError(f"{path} has no students under its header on line {table.line}.")
    return [student for _, student in seen.values()]


def _require_no_better_id(path: Path, table: Table, rows: list[Line], read: set[int]) -> None:
    """An address is the last resort, and a heading in another language may hide the real id."""
    for i, heading in enumerate(table.headings):
        cells = [row.cells[i] for row in rows]
        looks_like_ids = all(re.fullmatch(r"#?[A-Za-z]*[0-9]{3,}[A-Za-z]?", x) for x in cells)
        is_date = key(heading).startswith("lastdownloaded")  # Moodle's, in seconds
        if i not in read and looks_like_ids and not is_date and 0 < len(set(cells)) == len(cells):
            raise HomeworkError(
                f"{path}: the ids could be in the column {heading!r}, or be the email addresses. "
                "Name their column with --id-column."
            )


def _describes_assignments(row: Line) -> bool:
    """Whether this is one of the rows that Canvas puts under its header."""
    filled = [key(cell) for cell in row.cells if cell]
    return "pointspossible" in filled or (
        bool(filled) and all(cell.startswith(("muted", "manualposting")) for cell in filled)
    )


def _student(table: Table, row: Line, column: int, canvas: bool) -> Student:
    cells = dict(zip(table.keys[::-1], row.cells[::-1], strict=True))  # the first of two counts

    def cell(*keys: str) -> str:
        return next((" ".join(cells[x].split()) for x in keys if x in cells), "")

    id = _bare(row.cells[column])
    details = {detail: _bare(cell(*keys)) for detail, keys in _DETAILS.items()}
    for heading in ID_KEYS:
        if participant := PARTICIPANT.fullmatch(text := cell(heading)):
            details["moodle_id"] = participant[1]
        elif canvas and heading == "id":
            details["canvas_id"] = _bare(text)
        elif _bare(text) not in (id, details["sis_id"], details["login"], details["email"]):
            details[heading] = _bare(text)
    first, last, name = cell(*_FIRST), cell(*_LAST), cell(*NAME_KEYS)
    if last and (first or not name):
        name = f"{first} {last}".strip()
    return Student(id, name or first, {detail: x for detail, x in details.items() if x})


def _bare(text: str) -> str:
    """Brightspace puts # before an id, and a data frame with a gap in a column saves 51001.0."""
    number = PARTICIPANT.fullmatch(text) or re.fullmatch(r"#?([0-9]+)\.0", text)
    return number[1] if number else text.removeprefix("#")


def _fault(table: Table, row: Line, column: int, student: Student) -> str:
    shifted = column > 0 or "@" not in student.details.get("email", "@")
    if row.extra and table.separator == "," and shifted:
        return "more cells than headings: put quotation marks round a name that has a comma"
    if not student.id:
        heading = table.headings[column]
        return f"nothing under {heading!r}: fill in the id, delete the row, or use --id-column"
    if key(student.id) in ("total", "average") and not student.name:
        return f"{student.id!r} is no student: delete the row"
    if _ROUNDED.fullmatch(student.id):
        return f"a spreadsheet rounded the id to {student.id}: enter it again, formatted as text"
    if fault := id_fault(student.id):
        return f"the id {student.id[:60]!r} {fault}: choose one that can be a file name"
    return ""
