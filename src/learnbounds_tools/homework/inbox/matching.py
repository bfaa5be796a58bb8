"""Whose a file is, from its name and the folders above it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..sheets.roster import Student, fold, id_fault
from ..sheets.tables import key
from .downloads import Download, downloads
from .files import NOTEBOOK_SUFFIX, Upload

_WRAPPERS = {"", "submitted", "submission", "submissions", "late"}


class NoMatch(Exception):
    """Why a file belongs to no one student."""


@dataclass(frozen=True)
class Match:
    """`by_name` says that another account on the platform could be taken for this student."""

    id: str
    download: Download | None = None
    by_name: bool = False


def stem(name: str) -> str:
    """A file's name without its extension."""
    notebook = NOTEBOOK_SUFFIX.search(name)
    return name[: notebook.start()] if notebook else name.rpartition(".")[0] or name


def _names(upload: Upload) -> list[str]:
    """The folders' names and the file's, outermost first. A link may stand for a folder."""
    *folders, file = upload.parts
    return [*folders, file if upload.is_link and not upload.is_notebook else stem(file)]


def _bare(name: str, assignment: str) -> str:
    """A name without a browser's " (1)", and without the assignment at either end."""
    name = re.sub(r" ?\(\d+\)$", "", name)
    word = re.escape(assignment)
    return re.sub(rf"^{word}([-_ ]+|$)|[-_ ]+{word}$", "", name, flags=re.IGNORECASE)


def _spellings(name: str) -> set[str]:
    """A full name's letters, with the family name first or last."""
    words = [key(word) for word in name.replace(",", " ").split()]
    return {"".join(words[i:] + words[:i]) for i in range(len(words))} - {""}


def _one(ids: set[str]) -> str:
    if len(ids) > 1:
        raise NoMatch(f"could be {' or '.join(sorted(ids))}: rename it ID.ipynb")
    return next(iter(ids))


class ByRoster:
    """Matches files to the students of a roster. `folder` is the name of the folder given."""

    def __init__(
        self,
        students: Sequence[Student],
        assignment: str,
        folder: str,
        manifest: Mapping[str, Download],
    ) -> None:
        self.assignment, self.folder, self.manifest = assignment, folder, manifest
        self.students = {student.id: student for student in students}
        self.ids = {fold(student.id): student.id for student in students}
        self.aliases: dict[str, set[str]] = defaultdict(set)
        self.numbers: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.named: dict[str, set[str]] = defaultdict(set)
        for student in students:
            self.aliases[fold(student.id.removeprefix("#"))].add(student.id)
            for detail, value in student.details.items():
                self.numbers[detail, value].add(student.id)
                if detail != "section":
                    self.aliases[fold(value.removeprefix("#"))].add(student.id)
                if detail == "email":
                    self.aliases[fold(value.partition("@")[0])].add(student.id)
            for spelling in _spellings(student.name):
                self.named[spelling].add(student.id)

    def match(self, upload: Upload) -> Match:
        names = _names(upload)
        readings = list(downloads(upload, self.manifest))
        # A time in a name that fits nobody was put there by a person, unless the shape is known.
        download = next((x for x in readings if x.id or self._candidates(x)), None)
        listed = self.manifest.keys() & set(upload.parts)
        # The student chose what is inside a platform's folder, so that cannot say whose it is.
        if listed or (download and download.detail != "canvas_id"):
            return self._from_download(readings[0] if listed else download or readings[0])
        if download is None or fold(names[-1]) in self.ids:
            if ids := self._identified(names) or self._identified([self.folder]):
                return Match(_one(ids))
            raise NoMatch("no id on the roster is in its name: rename it ID.ipynb")
        outer = self._identified(names[:-1])
        try:
            match = self._from_download(download)
        except NoMatch:
            # A title with two numbers in it, on another platform, looks like Canvas's name.
            if other := [x for x in readings if not x.detail and x.id]:
                return self._from_download(other[0])
            if not outer:
                raise
            return Match(_one(outer))
        _one({match.id, *outer})
        return match

    def _identified(self, names: Sequence[str]) -> set[str]:
        ids: set[str] = set()
        for name in (name.removeprefix("#") for name in names):
            for spelling in (fold(name), fold(_bare(name, self.assignment))):
                found = {self.ids[spelling]} if spelling in self.ids else self.aliases.get(spelling)
                if found:
                    ids |= found
                    break
        return ids

    def _candidates(self, download: Download) -> set[str]:
        spellings = (fold(token.removeprefix("#")) for token in download.tokens)
        found = ({self.ids[x]} if x in self.ids else self.aliases.get(x) for x in spellings)
        identified, named = (
            next(filter(None, found), set()),
            self.named.get(key(download.name), set()),
        )
        return identified & named or identified | named

    def _from_download(self, download: Download) -> Match:
        detail, number = download.detail, download.number
        if not detail:
            if ids := self._candidates(download):
                return Match(_one(ids), download, by_name=True)
            raise NoMatch(f"{download.name or download.id} is not one student on the roster")
        if numbered := self.numbers.get((detail, number)):
            return Match(_one(numbered), download)
        # A Canvas number is a student's for good; Moodle deals new ones for each assignment.
        named = {
            id
            for id in self.named.get(key(download.name), ())
            if detail == "moodle_id" or detail not in self.students[id].details
        }
        student = self.students.get(number)
        if student and not {"canvas_id", "moodle_id"} & student.details.keys():
            # A plain roster's id may be the LMS's number, or equal it by chance.
            if number in named or not (named or student.name):
                return Match(number, download)
            if named:
                _one({number, *named})
            raise NoMatch(
                f"has the id of {student.name} but the name {download.name}: rename it ID.ipynb"
            )
        if named:
            return Match(_one(named), download, by_name=True)
        raise NoMatch(f"neither {number} nor {download.name} is on the roster")


class ByName:
    """Takes ids from the names alone, below any folder that wraps all the notebooks."""

    def __init__(
        self, uploads: Sequence[Upload], assignment: str, manifest: Mapping[str, Download]
    ) -> None:
        self.assignment, self.manifest = assignment, manifest
        self.spelling: dict[str, str] = {}
        self.wrapper: list[str] = []
        paths = [self._telling(upload) for upload in uploads if upload.is_notebook]
        self.wrapper = _wrapper([path for path in paths if path])

    def match(self, upload: Upload) -> Match:
        if download := next((x for x in downloads(upload, self.manifest) if x.id), None):
            if fault := id_fault(download.id):
                raise NoMatch(f"the id {download.id!r} {fault}: rename it ID.ipynb")
            return Match(download.id, download, by_name=not download.detail)
        if self.manifest.keys() & set(upload.parts):
            raise NoMatch("it is not one student's")
        telling = self._telling(upload)
        if not telling:
            raise NoMatch("no id is in its name: rename it ID.ipynb")
        name, is_folder = telling[0]
        if not (is_folder or upload.is_notebook):
            raise NoMatch("not a notebook")
        if fault := id_fault(name):
            raise NoMatch(f"the id {name!r} {fault}: rename it ID.ipynb")
        return Match(self.spelling.setdefault(fold(name), name))

    def _telling(self, upload: Upload) -> list[tuple[str, bool]]:
        """The names in a path that could be an id, and for each whether it is a folder's."""
        names = [_bare(name, self.assignment) for name in _names(upload)]
        telling = [
            (name, i < len(names) - 1)
            for i, name in enumerate(names)
            if name.casefold() not in _WRAPPERS
        ]
        for wrapper in self.wrapper:
            if telling and telling[0] == (wrapper, True):
                del telling[0]
        return telling


def _wrapper(paths: Sequence[list[tuple[str, bool]]]) -> list[str]:
    """The folders that hold every notebook, if they are a class's rather than one student's."""
    shared = []
    for level in zip(*paths, strict=False):
        name, is_folder = level[0]
        if len(set(level)) > 1 or not is_folder:
            break
        shared.append(name)
    depth = len(shared)
    below = {path[depth] for path in paths if len(path) > depth}
    if any(len(path) == depth for path in paths):
        # Beside a notebook named for the assignment, other notebooks are the same student's.
        below = {(name, is_folder) for name, is_folder in below if is_folder}
    return shared if len(below) > 1 else []
