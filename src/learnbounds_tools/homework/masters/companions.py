"""The pictures and data files that go with a master. No other master does, in any form."""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from .. import HomeworkError, listed
from .master import Master
from .notebooks import Cell

MAX_MEGABYTES, MAX_FILES = 50, 1_000
_SECRETS = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
_IMPORT = r"""(?:(?m:^|[;:])[ \t]*(?:from|import) (?:[\w. ]+, *)*|import\w*\(["'])"""


class _Reach(IntEnum):
    """How closely a text points at a file."""

    NONE, NEIGHBOUR, FOLDER, NAME = range(4)


def with_companions(master: Master, path: Path, course: Path) -> tuple[Master, list[str]]:
    """The master with its files, and notes on them.

    A folder named for the assignment is its own, and goes whole, as in nbgrader. From a shared
    folder, only what the master mentions does.
    """
    folder, is_own = path.parent, path.parent.name == master.name
    secret, public = master.secret, master.public
    everything = _with_modules(secret, folder, course)
    # A student needs whatever the solutions read, but not what only the tests or a rubric do.
    for_students = _with_modules(
        [*public, *(x for x in secret if x.is_answer and x.is_code)], folder, course
    )
    # Such as hw1.html, hw2.pdf or solutions.py.
    series = re.escape(master.name.rstrip("0123456789") or master.name)
    suspect = rf"(?i)(^|/)({re.escape(path.stem)}|{series}\d*)(?![a-z\d]).*"
    suspect += r"\.(?!csv|npy|npz|png|jpg)\w+$|solution|rubric"
    files: dict[str, bytes] = {}
    withheld, left = set(), []
    for name in _names(folder, course, None if is_own else everything):
        is_secret = _reach(everything, name) > _reach(for_students, name)
        is_stray = re.search(suspect, name) or not (is_own or "/" in name)
        if is_stray and not (is_secret or _mentions(everything, name)):
            left.append(name)
            continue
        size = (folder / name).stat().st_size + sum(map(len, files.values()))
        if size > MAX_MEGABYTES * 10**6 or len(files) == MAX_FILES:
            raise HomeworkError(
                f"with {folder / name}, the master's files pass {MAX_MEGABYTES} MB or "
                f"{MAX_FILES:,} files, and each student gets a copy: move what is not needed"
            )
        if _SECRETS.search(data := (folder / name).read_bytes()):
            left.append(name)
            continue
        files[name] = data
        if is_secret:
            withheld.add(name)
    pictures = set(
        re.findall(r"!\[[^\]]*\]\((?:\./)?(?!\w+:)([^)\"]+?)(?: \"[^)]*)?\)", everything)
    )
    groups = {
        "Released with it": sorted(files.keys() - withheld),
        "For the grader only, as no student's cell mentions them": sorted(withheld),
        "Beside the master, and not released": left,
        "Pictures that it shows, and that are not in its folder": sorted(pictures - files.keys()),
    }
    notes = [f"{words}: {listed(names)}" for words, names in groups.items() if names]
    return replace(master, files=files, withheld=frozenset(withheld)), notes


def _names(folder: Path, course: Path, text: str | None = None) -> Iterator[str]:
    """The files in a folder, and in the folders below it that the text mentions, if given."""
    for entry in sorted(folder.iterdir()):
        name = entry.name
        is_clutter = name.startswith(".") or name in ("__pycache__", "feedback")
        if is_clutter or ".ipynb" in name.lower() or entry.resolve() == course.resolve():
            continue
        if entry.is_file():
            yield name
        elif entry.is_dir() and not any(map(entry.samefile, entry.parents)):
            if text is None or _folder_reach(text, name):
                yield from (f"{name}/{inner}" for inner in _names(entry, course))


def _with_modules(cells: list[Cell], folder: Path, course: Path) -> str:
    """The cells' text, and that of the modules beside the master that they use, at any remove."""
    text, read = unquote("\n".join(cell.source for cell in cells)), set[str]()
    while True:
        modules = (x for x in _names(folder, course, text) if x.endswith(".py") and x not in read)
        if not (new := [x for x in modules if may_read(text, x)]):
            return text
        read.update(new)
        text = "\n".join(
            [text, *((folder / x).read_text(encoding="utf-8", errors="replace") for x in new)]
        )


def may_read(text: str, name: str) -> bool:
    return _reach(text, name) >= _Reach.FOLDER


def _reach(text: str, name: str) -> _Reach:
    path = PurePosixPath(name)
    reach = max((_folder_reach(text, str(x)) for x in path.parents[:-1]), default=_Reach.NONE)
    spellings = [name, path.name] if reach else [name]
    if any(_mentions(text, x) for x in spellings):
        return _Reach.NAME
    for pattern in _patterns(text):
        if any(fnmatchcase(x, pattern) for x in spellings):
            # "test_*.csv" is as good as a name, and "*.csv" as its folder.
            is_specific = any(map(str.isalnum, PurePosixPath(pattern).stem))
            reach = max(reach, _Reach.NAME if is_specific else _Reach.FOLDER)
    return reach


def _folder_reach(text: str, folder: str) -> _Reach:
    """A folder in quotation marks is taken whole, unless one file's name is joined to it."""
    name = re.escape(folder)
    joined = r"""\)? *[/,+] *["'][^"'*?]+\.\w+["']"""
    if re.search(rf"""["'](\./)?{name}/?["'](?!{joined})|{_IMPORT}{name}\b""", text):
        return _Reach.FOLDER
    return (
        _Reach.NEIGHBOUR
        if re.search(rf"""(?<![\w-]){name}/|["']{name}["']""", text)
        else _Reach.NONE
    )


@lru_cache(maxsize=2)
def _patterns(text: str) -> list[str]:
    """The globs in a text, and the strings that are filled in or added to, as globs."""
    starred = re.sub(r"""\{[^{}\n]*\}|%\d*[sd]|(?=["'] *\+)""", "*", text)
    found = re.findall(r"""["'](?:\./)?([^"'\n]*)(?=["'])""", starred.replace("**/", "*"))
    return [x for x in found if {*x} & {*"*?["} and any(map(str.isalnum, x))]


def _mentions(text: str, name: str) -> bool:
    """Whether the text has the name as a path or in quotation marks, or imports it."""
    whole, module = re.escape(name), re.escape(name.removesuffix(".py").replace("/", "."))
    as_path = rf"""(?<![\w.-]){whole}(?![\w-])""" if "." in name else rf"""["']{whole}["']"""
    return bool(re.search(rf"""{as_path}|{_IMPORT}{module}\b""", text))
