"""One notebook for each student, out of whatever the instructor downloaded."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from .. import HomeworkError
from ..records.storage import digest
from ..sheets.roster import Student
from .downloads import Download, read_manifest
from .files import Unreadable, Upload, list_uploads
from .matching import ByName, ByRoster, NoMatch, stem
from .replies import Address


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


@dataclass(frozen=True)
class _File:
    upload: Upload
    download: Download
    group: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """What the student called it. Canvas adds -1, -2, … to a name that it has seen."""
        title = stem(self.download.file or self.upload.parts[-1]).casefold()
        return re.sub(r"(-\d{1,3}|[ +]?\(\d+\))+$", "", title) if self.download.upload else title


def collect(
    path: Path,
    assignment: str,
    students: Sequence[Student] | None,
    effort: Callable[[str, bytes], int] = lambda id, data: 0,
) -> Collected:
    """The submissions in a folder, a zip or one notebook. Without a roster, names give the ids.

    Of a student's notebooks, only those with the greatest `effort` are considered.
    """
    uploads, manifest = read_manifest(list_uploads(path))
    folder = (path if path.is_dir() else path.parent).resolve().name
    matcher = (
        ByName(uploads, assignment) if students is None else ByRoster(students, assignment, folder)
    )
    collected = Collected()
    files: dict[str, list[_File]] = defaultdict(list)
    for upload in uploads:
        matches: dict[str, Download] = {}
        for listed in next(filter(None, map(manifest.get, upload.parts)), [None]):
            try:
                for match in matcher.owners(listed) if listed else matcher.match(upload):
                    _check_folders(upload, assignment, match.id)
                    matches[match.id] = match
            except NoMatch as reason:
                collected.unmatched.append((upload.label, str(reason)))
        group = tuple(sorted(matches)) if len(matches) > 1 else ()
        for id, match in matches.items():
            files[id].append(_File(upload, match, group))
    copies = defaultdict(list)
    for id, own in sorted(files.items()):
        if len({x.download.number for x in own} - {""}) > 1:
            doubt = f"two accounts have the name of {id}: rename the right file ID.ipynb"
            collected.unmatched.extend((x.upload.label, doubt) for x in own if x.download.by_name)
            own = [x for x in own if not x.download.by_name]
        if own:
            collected.found[id], origin = _submission(id, own, assignment, collected.notes, effort)
            copies[origin].append(id)
    for ids in (ids for origin, ids in copies.items() if origin and len(ids) > 1):
        collected.found.update({id: replace(collected.found[id], group=tuple(ids)) for id in ids})
    return collected


def notebook_in(folder: Path, assignment: str, effort: Callable[[str, bytes], int]) -> Submission:
    """The one that counts, where all the files are one student's."""
    files = [_File(upload, Download()) for upload in list_uploads(folder)]
    if not files:
        return Submission("", problem="no notebook")
    return _submission("", files, assignment, [], effort)[0]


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
) -> tuple[Submission, str]:
    """Also what it shares with the others' copies, if it may be one member's copy of a group's."""
    chosen = _choose([x for x in files if x.upload.is_notebook], assignment, partial(effort, id))
    chosen = chosen or [x for x in files if x.upload.is_link][:1]
    file, problem, origin = (chosen or files)[0], "", ""
    upload, download = file.upload, file.download
    if not chosen:
        problem = f"no notebook, only {_listed(files)}"
    elif len(chosen) > 1:
        problem = f"several notebooks, so keep one: {_listed(chosen)}"
    else:
        try:
            origin = _origin(download, upload.read())
        except Unreadable as error:
            problem = str(error)
        # Blackboard adds a receipt to each attempt, which has no name of the student's own.
        if unused := [x for x in files if x is not file and x.download.file != ".txt"]:
            notes.append(f"{id}: used {upload.label}, and not {_listed(unused)}")
    if download.late:
        notes.append(f"{id}: Canvas marks {upload.label} as late")
    if download.remark:
        notes.append(f"{id}: {download.remark}")
    addresses = [(x.download.platform, x.download.reply_to) for x in files if x.download.reply_to]
    is_numbered = download.platform and download.number
    return Submission(
        upload.label,
        download.name,
        problem,
        {f"{download.platform}_id": download.number} if is_numbered else {},
        upload.read,
        download.upload,
        download.number if download.by_name else "",
        download.late,
        dict(sorted(addresses, key=lambda x: (x[1].opens, x[1].upload))),
        file.group,
    ), origin


def _origin(download: Download, data: bytes) -> str:
    """Members' copies have one upload's number on Canvas, and begin with "GROUP-" on Moodle."""
    if download.platform == "canvas" and download.number:
        return f"{download.upload} {digest(data)}"
    group, hyphen, _ = download.name.partition("-")
    return f"{group} {digest(data)}" if hyphen and download.platform == "moodle" else ""


def _listed(files: Sequence[_File]) -> str:
    more = f" and {len(files) - 10} more" if len(files) > 10 else ""
    return ", ".join(file.upload.label for file in files[:10]) + more


def _choose(notebooks: list[_File], assignment: str, effort: Callable[[bytes], int]) -> list[_File]:
    """The best notebook, or all those that nothing tells apart."""
    wanted = assignment.casefold()

    def worth(file: _File) -> int:
        try:
            return effort(file.upload.read())
        except Unreadable:
            return -1

    def naming(file: _File) -> tuple[bool, bool, bool]:
        mentioned = re.search(rf"(?<![a-z]){re.escape(wanted)}(?!\d)", file.title)
        return file.title == wanted, bool(mentioned), assignment in file.upload.parts

    best = _greatest(notebooks, worth)
    # Where a name gives the time, the last attempt counts, whatever its files are called.
    if all(x.download.upload and not x.download.platform for x in best):
        best = _greatest(best, attrgetter("download.upload"))
    best = _greatest(best, naming)
    if len({x.title for x in best}) == 1 and all(x.download.upload for x in best):
        best = _greatest(best, attrgetter("download.upload"))
    return best


def _greatest(files: list[_File], rank: Callable[[_File], Any]) -> list[_File]:
    if len(files) < 2:
        return files
    top = max(ranks := list(map(rank, files)))
    return [file for file, x in zip(files, ranks, strict=True) if x == top]
