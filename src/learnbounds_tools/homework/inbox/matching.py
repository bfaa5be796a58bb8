"""Whose a file is, from its name and the folders above it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ..sheets.roster import Student, fold, id_fault
from ..sheets.tables import key
from .downloads import Download, downloads
from .files import NOTEBOOK_SUFFIX, Upload

_WRAPPERS = {"", "submitted", "submission", "submissions", "late"}
_IF_A_GROUP = "If it is a group's, add a column `group` to the roster, and release again"


class NoMatch(Exception):
    """Why a file belongs to no one student."""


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

    def __init__(self, students: Sequence[Student], assignment: str, folder: str) -> None:
        self.assignment, self.folder = assignment, folder
        self.students = {student.id: student for student in students}
        # Ids by a kind of label and its value.
        self.index: dict[tuple[str, str], set[str]] = defaultdict(set)
        for student in students:
            known, group = student.details, key(student.details.get("group", ""))
            aliases = [student.id, known.get("email", "").partition("@")[0]]
            aliases += [x for kind, x in known.items() if kind not in ("section", "group")]
            labels = [x for x in known.items() if x[0] in ("canvas_id", "moodle_id")]
            labels = labels or [("plain", known.get("id", student.id))]
            labels += [("alias", fold(x.removeprefix("#"))) for x in aliases]
            labels += [("name", x + y) for x in ("", group) for y in _spellings(student.name)]
            for kind, value in [*labels, ("id", fold(student.id)), ("group", group)]:
                if value:
                    self.index[kind, value].add(student.id)

    def match(self, upload: Upload) -> list[Download]:
        """One student, or the members of a group."""
        names, readings = _names(upload), list(downloads(upload))
        # A time in a name that fits nobody was put there by a person, unless the shape is known.
        download = next((x for x in readings if x.id or self._candidates(x)), None)
        # The student chose what is inside a platform's folder, so that cannot say whose it is.
        if download and download.platform != "canvas":
            return self.owners(download)
        if download is None or self.index["id", fold(names[-1])]:
            if ids := self._identified(names) or self._identified([self.folder]):
                return [Download(id=_one(ids))]
            raise NoMatch("no id on the roster is in its name: rename it ID.ipynb")
        outer = self._identified(names[:-1])
        try:
            matches = self.owners(download)
        except NoMatch:
            # A title with two numbers in it, on another platform, looks like Canvas's name.
            if other := [x for x in readings if not x.platform and x.id]:
                return self.owners(other[0])
            if not outer:
                raise
            return [Download(id=_one(outer))]
        if not outer <= {x.id for x in matches}:
            _one({matches[0].id, *outer})
        return matches

    def _known_as(self, *spellings: str) -> set[str]:
        """By the first spelling that is anyone's."""
        labels = ((kind, fold(x.removeprefix("#"))) for x in spellings for kind in ("id", "alias"))
        return next(filter(None, map(self.index.get, labels)), set())

    def _identified(self, names: Sequence[str]) -> set[str]:
        return {id for name in names for id in self._known_as(name, _bare(name, self.assignment))}

    def _candidates(self, download: Download) -> set[str]:
        identified, named = self._known_as(*download.tokens), self.index["name", key(download.name)]
        return identified & named or identified | named

    def owners(self, download: Download) -> list[Download]:
        name, is_canvas = key(download.name), download.platform == "canvas"
        if not download.platform:
            if ids := self._candidates(download):
                return [replace(download, id=_one(ids), by_name=True)]
            raise NoMatch(f"{download.name or download.id} is not one student on the roster")
        if self.index["name", name] or not (members := self.index["group", name]):
            return [self._by_number(download)]
        # The number is that of one member on Canvas, and of the group on Moodle.
        if is_canvas and (strangers := self.index["canvas_id", download.number] - members):
            raise NoMatch(f"{_one(strangers)} is not in the group {download.name} on the roster")
        address = download.reply_to if is_canvas else None
        return [replace(download, id=x, name="", number="", reply_to=address) for x in members]

    def _by_number(self, download: Download) -> Download:
        detail, number, name = f"{download.platform}_id", download.number, key(download.name)
        named, holder = self.index["name", name], None
        if numbered := self.index[detail, number]:
            holder = self.students[_one(numbered)]
            # Moodle once put the group's name before each member's, and may hide the name.
            if name == "participant" or any(map(name.endswith, _spellings(holder.name) or [""])):
                return replace(download, id=holder.id)
        # A Canvas number is a student's for good; Moodle deals new ones for each assignment.
        if detail == "canvas_id":
            if holder:
                remark = f"the file is named {download.name!r}, and counts for nobody else"
                return replace(download, id=holder.id, remark=f"{remark}. {_IF_A_GROUP}.")
            named = {id for id in named if detail not in self.students[id].details}
        if plain := self.index["plain", number]:  # it may be the LMS's, or equal that by chance
            holder = self.students[_one(plain)]
            if holder.id in named or not (named or holder.name):
                return replace(download, id=holder.id)
            _one(plain | named)
        if named:
            return replace(download, id=_one(named), by_name=True)
        reason = f"neither {number} nor {download.name} is on the roster"
        if holder:
            reason = f"has the id of {holder.name} but the name {download.name}: rename it ID.ipynb"
        raise NoMatch(f"{reason}. {_IF_A_GROUP}")


class ByName:
    """Takes ids from the names alone, below any folder that wraps all the notebooks."""

    def __init__(self, uploads: Sequence[Upload], assignment: str) -> None:
        self.assignment = assignment
        self.spelling: dict[str, str] = {}
        self.wrapper: list[str] = []
        paths = [self._telling(upload) for upload in uploads if upload.is_notebook]
        self.wrapper = _wrapper([path for path in paths if path])

    def match(self, upload: Upload) -> list[Download]:
        if download := next((x for x in downloads(upload) if x.id), None):
            return self.owners(download)
        if not (telling := self._telling(upload)):
            raise NoMatch("no id is in its name: rename it ID.ipynb")
        name, is_folder = telling[0]
        if not (is_folder or upload.is_notebook):
            raise NoMatch("not a notebook")
        return self.owners(Download(id=self.spelling.setdefault(fold(name), name)))

    def owners(self, download: Download) -> list[Download]:
        if fault := id_fault(download.id):
            raise NoMatch(f"the id {download.id!r} {fault}: rename it ID.ipynb")
        return [replace(download, by_name=bool(download.number) and not download.platform)]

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
    levels = takewhile(lambda x: len(set(x)) == 1 and x[0][1], zip(*paths, strict=False))
    shared = [level[0][0] for level in levels]
    depth = len(shared)
    below = {path[depth] for path in paths if len(path) > depth}
    if any(len(path) == depth for path in paths):
        # Beside a notebook named for the assignment, other notebooks are the same student's.
        below = {(name, is_folder) for name, is_folder in below if is_folder}
    return shared if len(below) > 1 else []
