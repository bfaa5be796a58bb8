"""The pictures and data files that go with a master. No other master does, in any form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from .. import HomeworkError
from .master import Master
from .notebooks import cells_of

MAX_MEGABYTES, MAX_FILES = 50, 1_000
_SECRETS = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def with_companions(master: Master, path: Path, course: Path) -> tuple[Master, list[str]]:
    """The master with its files, and notes on them.

    A folder named for the assignment is its own, and goes whole, as in nbgrader. From a shared
    folder, only what the master mentions does.
    """
    folder, is_own = path.parent, path.parent.name == master.name
    secret, public = cells_of(master.notebook), cells_of(master.template)
    everything = unquote("\n".join(cell.source for cell in secret))
    # A student needs whatever the solutions read, but not what only the tests or a rubric do.
    needed = [*public, *(cell for cell in secret if cell.is_answer and cell.is_code)]
    for_students = unquote("\n".join(cell.source for cell in needed))
    # Such as hw1.html, hw2.pdf or solutions.py.
    series = re.escape(master.name.rstrip("0123456789") or master.name)
    suspect = rf"(^|/)({re.escape(path.stem)}|{series}\d*)(?![a-z\d]).*"
    suspect += r"\.(?!csv|npy|npz|png|jpg)\w+$|solution|rubric"
    files: dict[str, bytes] = {}
    left = []
    for entry in _entries(folder, course):
        if not (is_own or _mentions(everything, entry.name) or _within(everything, entry)):
            left += [entry.name] * entry.is_file()
            continue
        for file in _files(entry, course):
            name = file.relative_to(folder).as_posix()
            size = file.stat().st_size + sum(map(len, files.values()))
            if size > MAX_MEGABYTES * 10**6 or len(files) == MAX_FILES:
                raise HomeworkError(
                    f"with {file}, the master's files pass {MAX_MEGABYTES} MB or {MAX_FILES:,} "
                    "files, and each student gets a copy: move what is not needed"
                )
            is_export = re.search(suspect, name, re.IGNORECASE) and not _mentions(everything, name)
            if is_export or _SECRETS.search(data := file.read_bytes()):
                left.append(name)
            else:
                files[name] = data
    withheld = {x for x in files if _mentions(everything, x) and not _mentions(for_students, x)}
    pictures = set(
        re.findall(r"!\[[^\]]*\]\((?:\./)?(?!\w+:)([^)\"]+?)(?: \"[^)]*)?\)", everything)
    )
    groups = {
        "Released with it": sorted(files.keys() - withheld),
        "For the grader only, as no student's cell mentions them": sorted(withheld),
        "Beside the master, and not released": left,
        "Pictures that it shows, and that are not in its folder": sorted(pictures - files.keys()),
    }
    notes = [f"{words}: {_listed(names)}" for words, names in groups.items() if names]
    return replace(master, files=files, withheld=frozenset(withheld)), notes


def _entries(folder: Path, course: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        is_clutter = entry.name.startswith(".") or entry.name in ("__pycache__", "feedback")
        if not (
            is_clutter or ".ipynb" in entry.name.lower() or entry.resolve() == course.resolve()
        ):
            yield entry


def _files(entry: Path, course: Path) -> Iterator[Path]:
    if entry.is_file():
        yield entry
    elif entry.is_dir() and not any(entry.samefile(above) for above in entry.parents):
        for inner in _entries(entry, course):
            yield from _files(inner, course)


def _mentions(text: str, name: str) -> bool:
    """Whether the text has the name as a path or in quotation marks, or imports it."""
    whole, module = re.escape(name), re.escape(name.removesuffix(".py"))
    as_path = rf"""(?<![\w.-]){whole}(?![\w-])""" if "." in name else rf"""["']{whole}["']"""
    imported = rf"^\s*(from|import) ([\w.]+, *)*{module}\b"
    return bool(re.search(f"{as_path}|{imported}", text, re.MULTILINE))


def _within(text: str, entry: Path) -> bool:
    return entry.is_dir() and bool(re.search(rf"(?<![\w-]){re.escape(entry.name)}/", text))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:12]) + (f" and {len(names) - 12} more" if len(names) > 12 else "")
