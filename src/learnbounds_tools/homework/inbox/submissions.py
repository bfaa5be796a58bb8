"""One notebook for each student, out of whatever the instructor downloaded."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import HomeworkError
from ..sheets.roster import Student
from .downloads import read_manifest
from .files import Unreadable, Upload, list_uploads
from .matching import ByName, ByRoster, Match, NoMatch, stem
from .replies import Address, addresses

_File = tuple[Upload, Match]


@dataclass(frozen=True)
class Submission:
    """What one student handed in.

    `problem` says why it cannot be graded, or is "". `name` and `details` are what the file's
    name tells of the student: `details` has a roster's key, canvas_id or moodle_id, or is empty.
    """

    label: str
    name: str = ""
    problem: str = ""
    details: dict[str, str] = field(default_factory=dict, hash=False)
    _read: Callable[[], bytes] = field(default=bytes, repr=False, compare=False)
    # Its place in the platform's order of uploads, if the name shows that.
    upload: int | None = None
    # The platform's name for the account, where another account could be taken for this student.
    account: str = ""
    late: bool = False
    reply_to: dict[str, Address] = field(default_factory=dict, hash=False)
    # The ids of all who handed it in together, this student among them. Empty for one student.
    group: tuple[str, ...] = ()

    def read(self) -> bytes:
        """The notebook, read now. Any number of threads may call this at once."""
        if self.problem:
            raise HomeworkError(f"{self.label}: {self.problem}")
        try:
            return self._read()
        except Unreadable as error:
            raise HomeworkError(f"{self.label}: {error}") from error


@dataclass(frozen=True)
class Collected:
    """Submissions by student id, files of no student with the reason, and choices made."""

    found: dict[str, Submission] = field(default_factory=dict)
    unmatched: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def collect(
    path: Path,
    assignment: str,
    students: Sequence[Student] | None,
    effort: Callable[[str, bytes], int] = lambda id, data: 0,
) -> Collected:
    """The submissions in a folder, a zip or one notebook. Without a roster, names give the ids.

    Of a student's notebooks, only those with the greatest `effort` are considered.
    """
    uploads = list_uploads(path)
    listing, manifest = read_manifest(uploads)
    uploads = [upload for upload in uploads if upload is not listing]
    folder = (path if path.is_dir() else path.parent).resolve().name
    matcher = (
        ByName(uploads, assignment, manifest)
        if students is None
        else ByRoster(students, assignment, folder, manifest)
    )
    collected = Collected()
    files: dict[str, list[_File]] = defaultdict(list)
    for upload in uploads:
        try:
            match = matcher.match(upload)
            _check_folders(upload, assignment, match.id)
            files[match.id].append((upload, match))
        except NoMatch as reason:
            collected.unmatched.append((upload.label, str(reason)))
    for id, own in sorted(files.items()):
        if len({match.download.number for _, match in own if match.download}) > 1:
            namesakes = f"two accounts have the name of {id}: rename the right file ID.ipynb"
            collected.unmatched.extend((u.label, namesakes) for u, match in own if match.by_name)
            own = [(upload, match) for upload, match in own if not match.by_name]
        if own:
            collected.found[id] = _submission(id, own, assignment, collected.notes, effort)
    return collected


def _check_folders(upload: Upload, assignment: str, id: str) -> None:
    """Refuse ID/hw2/… when grading hw1: nbgrader keeps all assignments in one tree."""
    series = re.escape(assignment.rstrip("0123456789"))
    for folder in upload.parts[:-1]:
        if series and folder not in (assignment, id) and re.fullmatch(rf"{series}\d+", folder):
            raise NoMatch(f"in the folder of another assignment, {folder}")


def _submission(
    id: str,
    files: list[_File],
    assignment: str,
    notes: list[str],
    effort: Callable[[str, bytes], int],
) -> Submission:
    notebooks = [file for file in files if file[0].is_notebook]

    def worth(file: _File) -> int:
        try:
            return effort(id, file[0].read())
        except Unreadable:
            return -1

    if len(notebooks) > 1:
        worths = list(map(worth, notebooks))
        notebooks = [file for file, x in zip(notebooks, worths, strict=True) if x == max(worths)]
    chosen = _choose(notebooks, assignment) or [file for file in files if file[0].is_link][:1]
    upload, match = (chosen or files)[0]
    problem = ""
    if not chosen:
        problem = f"no notebook, only {_listed(files)}"
    elif len(chosen) > 1:
        problem = f"several notebooks, so keep one: {_listed(chosen)}"
    else:
        try:
            upload.read()
        except Unreadable as error:
            problem = str(error)
        # Blackboard adds a receipt to each attempt, which has no name of the student's own.
        receipts = [x for x in files if x[1].download and x[1].download.file == ".txt"]
        if unused := [file for file in files if file is not chosen[0] and file not in receipts]:
            notes.append(f"{id}: used {upload.label}, and not {_listed(unused)}")
    download = match.download
    if download is None:
        return Submission(upload.label, "", problem, {}, upload.read)
    if download.late:
        notes.append(f"{id}: Canvas marks {upload.label} as late")
    details = {download.detail: download.number} if download.detail else {}
    account = download.number if match.by_name else ""
    known = upload.label, download.name, problem, details, upload.read
    return Submission(*known, download.upload, account, download.late, addresses(download))


def _listed(files: Sequence[_File]) -> str:
    more = f" and {len(files) - 10} more" if len(files) > 10 else ""
    return ", ".join(upload.label for upload, _ in files[:10]) + more


def _title(file: _File) -> str:
    """What the student called the notebook. Canvas adds -1, -2, … to a name that it has seen."""
    upload, match = file
    if match.download is None:
        return stem(upload.parts[-1]).casefold()
    title = stem(match.download.file).casefold()
    if match.download.upload is None:
        return title
    return re.sub(r"(-\d{1,3}|[ +]?\(\d+\))+$", "", title)


def _choose(notebooks: list[_File], assignment: str) -> list[_File]:
    """The best notebook, or all those that nothing tells apart."""
    wanted = assignment.casefold()

    def rank(file: _File) -> tuple[bool, bool, bool]:
        mentioned = re.search(rf"(?<![a-z]){re.escape(wanted)}(?!\d)", _title(file))
        return _title(file) == wanted, bool(mentioned), assignment in file[0].parts

    # Where a name gives the time, the last attempt counts, whatever its files are called.
    times = [
        m.download.upload if m.download and not m.download.detail else None for _, m in notebooks
    ]
    if times and None not in times:
        last = max(filter(None, times))
        notebooks = [file for file, time in zip(notebooks, times, strict=True) if time == last]
    top = max(map(rank, notebooks), default=None)
    best = [file for file in notebooks if rank(file) == top]
    order = [match.download.upload if match.download else None for _, match in best]
    if len({_title(file) for file in best}) == 1 and None not in order:
        latest = max(upload for upload in order if upload is not None)
        return [file for file, upload in zip(best, order, strict=True) if upload == latest]
    return best
