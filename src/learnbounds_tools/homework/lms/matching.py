"""Whose a file is, from its name and the folders above it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .roster import Student, fold, id_fault
from .tables import key
from .uploads import NOTEBOOK_SUFFIX, Upload

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# The look-aheads keep a date, as in draft_2026_10_15_final.ipynb, from passing for two numbers.
_CANVAS = re.compile(
    r"(?P<name>(?:(?!_\d+_).)*?)_(?:(?P<late>LATE|late)_)?"
    r"(?!20\d\d_\d\d?_\d\d?\D)(?P<number>[1-9][0-9]*)_"
    r"(?:(?P<upload>[0-9]{1,20})_(?P<file>.+)|(?:text|link)\.html)"
)
_WRAPPERS = {"", "submitted", "submission", "submissions", "late"}


class NoMatch(Exception):
    """Why a file belongs to no one student."""


@dataclass(frozen=True)
class Download:
    """What Canvas or Moodle put in a name. `detail` is the roster's key for `number`."""

    detail: str
    name: str
    number: str
    file: str
    upload: int | None = None
    late: bool = False


@dataclass(frozen=True)
class Match:
    """`by_name` says that only the student's name, and no identifier, was found."""

    id: str
    download: Download | None = None
    by_name: bool = False


def stem(name: str) -> str:
    """A file's name without its extension."""
    notebook = NOTEBOOK_SUFFIX.search(name)
    return name[: notebook.start()] if notebook else name.rpartition(".")[0] or name


def _download(upload: Upload) -> Download | None:
    for part in upload.parts:
        if found := _MOODLE.fullmatch(part):
            file = found["file"] if part is upload.parts[-1] else upload.parts[-1]
            return Download("moodle_id", found["name"], found["number"], file)
    if found := _CANVAS.fullmatch(upload.parts[-1]):
        order = int(found["upload"]) if found["upload"] else None
        file, late = found["file"] or "", bool(found["late"])
        return Download("canvas_id", found["name"], found["number"], file, order, late)
    return None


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

    def __init__(self, students: Sequence[Student], assignment: str, folder: str) -> None:
        self.assignment, self.folder = assignment, folder
        self.students = {student.id: student for student in students}
        self.ids = {fold(student.id): student.id for student in students}
        self.aliases: dict[str, set[str]] = defaultdict(set)
        self.numbers: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.named: dict[str, set[str]] = defaultdict(set)
        for student in students:
            for detail, value in student.details.items():
                self.numbers[detail, value].add(student.id)
                if detail != "section":
                    self.aliases[fold(value)].add(student.id)
                if detail == "email":
                    self.aliases[fold(value.partition("@")[0])].add(student.id)
            for spelling in _spellings(student.name):
                self.named[spelling].add(student.id)

    def match(self, upload: Upload) -> Match:
        names = _names(upload)
        download = _download(upload)
        # The student chose what is inside Moodle's folder, so that cannot say whose it is.
        if download and download.detail == "moodle_id":
            return self._from_download(download)
        if download is None or fold(names[-1]) in self.ids:
            if ids := self._identified(names) or self._identified([self.folder]):
                return Match(_one(ids))
            raise NoMatch("no id on the roster is in its name: rename it ID.ipynb")
        outer = self._identified(names[:-1])
        try:
            match = self._from_download(download)
        except NoMatch:
            if not outer:
                raise
            return Match(_one(outer))
        _one({match.id, *outer})
        return match

    def _identified(self, names: Sequence[str]) -> set[str]:
        ids: set[str] = set()
        for name in names:
            for spelling in (fold(name), fold(_bare(name, self.assignment))):
                found = {self.ids[spelling]} if spelling in self.ids else self.aliases.get(spelling)
                if found:
                    ids |= found
                    break
        return ids

    def _from_download(self, download: Download) -> Match:
        detail, number = download.detail, download.number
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

    def __init__(self, uploads: Sequence[Upload], assignment: str) -> None:
        self.assignment = assignment
        self.spelling: dict[str, str] = {}
        self.wrapper: list[str] = []
        paths = [self._telling(upload) for upload in uploads if upload.is_notebook]
        self.wrapper = _wrapper([path for path in paths if path])

    def match(self, upload: Upload) -> Match:
        if download := _download(upload):
            return Match(download.number, download)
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
