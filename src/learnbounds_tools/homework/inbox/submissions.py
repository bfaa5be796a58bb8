"""One notebook for each student, out of whatever the instructor downloaded."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from .. import HomeworkError, listed
from ..records.storage import digest
from ..sheets.roster import Student
from .downloads import Address, Download, read_manifest
from .files import Upload, list_uploads
from .matching import ByName, ByRoster, NoMatch, stem

# How much of a student's own a notebook holds. It may raise HomeworkError, for none at all.
Effort = Callable[[str, bytes], int]


@dataclass(frozen=True)
class Submission:
    """A file that a student handed in, and what its name tells."""

    upload: Upload
    download: Download
    # The ids of all who handed it in together, this student among them. Empty for one student.
    group: tuple[str, ...] = ()
    # Why it cannot be graded.
    problem: str = ""
    reply_to: dict[str, Address] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """What the student called it. Canvas adds -1, -2, … to a name that it has seen."""
        title = stem(self.download.file or self.upload.parts[-1]).casefold()
        return re.sub(r"(-\d{1,3}|[ +]?\(\d+\))+$", "", title) if self.download.upload else title

    def read(self) -> bytes:
        """The notebook, read now. Any number of threads may call this at once."""
        if self.problem:
            raise HomeworkError(f"{self.upload.label}: {self.problem}")
        try:
            return self.upload.read()
        except HomeworkError as error:
            raise HomeworkError(f"{self.upload.label}: {error}") from error


@dataclass(frozen=True)
class Collected:
    """Submissions by student id, files of no student with the reason, and choices made."""

    found: dict[str, Submission] = field(default_factory=dict)
    unmatched: list[tuple[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def collect(
    path: Path, assignment: str, students: Sequence[Student] | None, effort: Effort = lambda *_: 0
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
    files: dict[str, list[Submission]] = defaultdict(list)
    for upload in uploads:
        matches: dict[str, Download] = {}
        for person in next(filter(None, map(manifest.get, upload.parts)), [None]):
            try:
                for match in matcher.owners(person) if person else matcher.match(upload):
                    _check_folders(upload, assignment, match.id)
                    matches[match.id] = match
            except NoMatch as reason:
                collected.unmatched.append((upload.label, str(reason)))
        group = tuple(sorted(matches)) if len(matches) > 1 else ()
        for id, match in matches.items():
            files[id].append(Submission(upload, match, group))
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


def notebook_in(folder: Path, assignment: str, effort: Effort) -> Submission:
    """The one that counts, where all the files are one student's."""
    if not (files := [Submission(upload, Download()) for upload in list_uploads(folder)]):
        raise HomeworkError("no notebook was handed in")
    return _submission("", files, assignment, [], effort)[0]


def _check_folders(upload: Upload, assignment: str, id: str) -> None:
    """Refuse ID/hw2/… when grading hw1: nbgrader keeps all assignments in one tree."""
    series = re.escape(assignment.rstrip("0123456789"))
    for folder in upload.parts[:-1]:
        if series and folder not in (assignment, id) and re.fullmatch(rf"{series}\d+", folder):
            raise NoMatch(f"in the folder of another assignment, {folder}")


def _submission(
    id: str, files: list[Submission], assignment: str, notes: list[str], effort: Effort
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
        except HomeworkError as error:
            problem = str(error)
        # Blackboard adds a receipt to each attempt, which has no name of the student's own.
        if unused := [x for x in files if x is not file and x.download.file != ".txt"]:
            notes.append(f"{id}: used {upload.label}, and not {_listed(unused)}")
    if download.late:
        notes.append(f"{id}: Canvas marks {upload.label} as late")
    if download.remark:
        notes.append(f"{id}: {download.remark}")
    addresses = [(x.download.platform, x.download.reply_to) for x in files if x.download.reply_to]
    reply_to = dict(sorted(addresses, key=lambda x: (x[1].opens, x[1].upload)))
    return replace(file, problem=problem, reply_to=reply_to), origin


def _origin(download: Download, data: bytes) -> str:
    """Members' copies have one upload's number on Canvas, and begin with "GROUP-" on Moodle."""
    if download.platform == "canvas" and download.number:
        return f"{download.upload} {digest(data)}"
    group, hyphen, _ = download.name.partition("-")
    return f"{group} {digest(data)}" if hyphen and download.platform == "moodle" else ""


def _listed(files: Sequence[Submission]) -> str:
    return listed([file.upload.label for file in files])


def _choose(
    notebooks: list[Submission], assignment: str, effort: Callable[[bytes], int]
) -> list[Submission]:
    """The best notebook, or all those that nothing tells apart."""
    wanted = assignment.casefold()

    def worth(file: Submission) -> int:
        try:
            return effort(file.upload.read())
        except HomeworkError:
            return -1

    def naming(file: Submission) -> tuple[bool, bool, bool]:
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


def _greatest(files: list[Submission], rank: Callable[[Submission], Any]) -> list[Submission]:
    if len(files) < 2:
        return files
    top = max(ranks := list(map(rank, files)))
    return [file for file, x in zip(files, ranks, strict=True) if x == top]
