"""A master notebook: its questions, and the edition of it that a student gets."""

import json
import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat

from .. import HomeworkError
from ..records.storage import digest
from .notebooks import Cell, cells_of, lookup, parse, syntax_tree
from .picks import Pick, filled, picks

CODE_STUB = "# Your answer goes here."
TEXT_STUB = "*Write your answer here, in place of this line.*"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_RESERVED = ("id", "name", "status", "total")
# A marker that nbgrader would not recognise, and so would leave in place with all that it marks.
_MARKER = re.compile(r"(?i)^\s*[#=]+\s*(begin|end)[ _-]*(solution|hidden[ _-]*test|mark)", re.M)


@dataclass(frozen=True)
class Question:
    name: str
    points: Fraction
    # Its cell's position in the master.
    index: int
    by_hand: bool
    title: str


@dataclass(frozen=True)
class Master:
    name: str
    notebook: dict[str, Any]
    # Cell for cell the same, without solutions and hidden tests.
    template: dict[str, Any]
    # The pictures and data that go with it, by path, and those that only the grader gets.
    files: Mapping[str, bytes] = field(default_factory=dict)
    withheld: frozenset[str] = frozenset()
    # Digests of the cells that earlier releases issued, and that a student may still hold.
    earlier: frozenset[str] = frozenset()

    @cached_property
    def digest(self) -> str:
        """Of all on which a result depends."""
        files = "".join(name + digest(data) for name, data in sorted(self.files.items()))
        return digest((json.dumps(self.notebook, sort_keys=True) + files).encode())

    @cached_property
    def secret(self) -> list[Cell]:
        return cells_of(self.notebook)

    @cached_property
    def public(self) -> list[Cell]:
        return cells_of(self.template)

    @property
    def public_files(self) -> dict[str, bytes]:
        return {name: data for name, data in self.files.items() if name not in self.withheld}

    @cached_property
    def picks(self) -> list[Pick]:
        return [x for cell in self.secret if cell.is_code for x in picks(cell.source)]

    @cached_property
    def questions(self) -> list[Question]:
        cells = self.secret
        graded = {n: x for n, x in enumerate(cells) if x.is_graded}
        headings = [_heading(self.public[:n]) for n in graded]
        found = []
        for k, (n, cell) in enumerate(graded.items()):
            title = headings[k] or cell.grade_id
            if headings.count(title) > 1:
                title += f" (check {headings[:k].count(title) + 1})"
            points, by_hand = Fraction(str(cell.points or 0)), cell.is_answer or not cell.is_code
            found.append(Question(cell.grade_id, points, n, by_hand, title))
        return found

    def answer_cells(self, test: Question) -> list[int]:
        """Those between the last answer before a test and the question before that."""
        cells = self.public[: test.index]
        answers = [n for n, x in enumerate(cells) if x.is_answer and not x.is_graded]
        before = (n for n in range(max(answers, default=0)) if cells[n].is_graded)
        start = max(before, default=-1)
        return [n for n in answers if n > start]

    @property
    def revision(self) -> object:
        """Its authors change this, in the first cell's metadata, when they rewrite questions."""
        return lookup(self.notebook["cells"][0], "metadata", "revision")

    def first_numbers(self) -> dict[str, str]:
        return {choice.name: choice.options[0] for choice in self.picks}

    def cells(self, numbers: Mapping[str, str], *, secrets: bool) -> list[Cell]:
        """With one student's numbers; with or without the solutions and hidden tests."""
        cells = self.secret if secrets else self.public
        return [
            replace(x, source=filled(x.source, numbers)) if x.is_code and picks(x.source) else x
            for x in cells
        ]

    def handed_in(self, numbers: Mapping[str, str], *, solved: bool) -> bytes:
        """The submission of a student who has the solutions, or who has done nothing."""
        cells = [
            {"cell_type": "code" if x.is_code else "markdown", "id": x.id, "source": x.source}
            for x in self.cells(numbers, secrets=solved)
        ]
        return json.dumps({"cells": cells}).encode()

    def with_numbers(self, numbers: Mapping[str, str]) -> Any:
        notebook = nbformat.from_dict(self.template)
        for cell, mine in zip(notebook.cells, self.cells(numbers, secrets=False), strict=True):
            cell.source = mine.source
        return notebook


def _heading(cells: list[Cell]) -> str:
    """The headings under which the next cell stands, without their points and the set's title."""
    texts = (
        re.sub(r"(?s)```.*?```", "", x.source) for x in cells if not (x.is_code or x.is_answer)
    )
    found = re.findall(r"(?m)^(#{1,4}) +(.+)", "\n".join(texts))
    if found and (len(found) == 1 or found[0][0] < found[1][0]) and found[0][0] == "#":
        del found[0]
    above: dict[str, str] = {}
    for level, words in found:
        above = {x: y for x, y in above.items() if x < level}
        above[level] = re.sub(r" *[(\[][^()]*\b(points?|pts|marks?|optional)[)\]]|[*`]", "", words)
    return ", ".join(x.strip() for x in above.values())


def as_file(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def read_master(path: Path, name: str = "") -> Master:
    try:
        notebook = _validated(path.read_bytes())
        master = Master(name or path.stem, notebook, _template(notebook, name or path.stem))
        _check(master)
    except HomeworkError as error:
        raise HomeworkError(f"{path}: {error}") from None
    return master


def _validated(data: bytes) -> Any:
    notebook = parse(data)
    for index, (cell, read) in enumerate(zip(notebook["cells"], cells_of(notebook), strict=True)):
        if isinstance(cell, dict):
            cell.update(source=read.source, id=read.id or f"cell-{index + 1}")
    notebook = nbformat.from_dict({**notebook, "nbformat_minor": 5})
    language = lookup(notebook, "metadata", "kernelspec", "language") or "python"
    if not str(language).lower().startswith("python"):
        raise HomeworkError(f"its kernel is for {language}, and only Python can be graded")
    try:
        nbformat.validate(notebook)
    except nbformat.ValidationError as error:
        raise HomeworkError(f"not a valid notebook: {str(error).splitlines()[0][:200]}") from None
    return notebook


def _template(master: Any, name: str) -> Any:
    # These take two seconds to import, and grading does not need them.
    from nbgrader import preprocessors as steps
    from nbgrader.nbgraderformat import MetadataValidator, SchemaTooNewError, ValidationError

    quiet = logging.Logger("nbgrader", logging.CRITICAL)  # it would log whole cells
    validator = MetadataValidator()
    validator.log = quiet
    notebook = nbformat.from_dict(master)
    # The master's own metadata may hold outputs, as the state of widgets.
    notebook.metadata = nbformat.from_dict(
        {"kernelspec": KERNEL, "learnbounds": {"homework": name}}
    )
    try:
        validator.validate_nb(validator.upgrade_notebook_metadata(notebook))
        for step in (
            steps.LockCells(),
            steps.ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB, log=quiet),
            steps.ClearOutput(),
            steps.ClearHiddenTests(),
            steps.ClearMarkScheme(),
        ):
            notebook, _ = step.preprocess(notebook, {})
    except SchemaTooNewError as error:
        raise HomeworkError(
            f"its cells have nbgrader's schema version {error.actual_version}, "
            f"and only versions up to {error.expected_version} are understood"
        ) from None
    except (RuntimeError, ValidationError, KeyError, TypeError, ValueError) as error:
        cause = " ".join(str(getattr(error, "message", error)).split())[:300]
        raise HomeworkError(f"nbgrader refuses it: {cause}") from None
    for cell, original in zip(notebook.cells, master.cells, strict=True):
        if "nbgrader" in cell.metadata:  # as upgraded: early schemas wrote points as text
            original.metadata.nbgrader = cell.metadata.nbgrader
        if CODE_STUB in cell.source and syntax_tree(cell.source) is None:  # an empty body
            cell.source = cell.source.replace(CODE_STUB, f"pass  {CODE_STUB}")
        for key in list(cell.get("attachments", {})):
            if f"attachment:{key}" not in cell.source:  # a picture of the solution
                del cell.attachments[key]
    return notebook


def _check(master: Master) -> None:
    if not master.questions:
        raise HomeworkError("no cell is graded: mark the tests with nbgrader's metadata")
    for question in master.questions:
        if question.name.lower() in _RESERVED or not re.fullmatch(r"\w[\w.-]*", question.name):
            raise HomeworkError(
                f"{question.name!r} cannot head a column of grades: rename the cell"
            )
    for number, cell in enumerate(master.public, start=1):
        if marker := _MARKER.search(cell.source):
            raise HomeworkError(
                f"cell {number} has the misspelt marker {marker[0].strip()!r}, so a solution would "
                "be released: write ### BEGIN SOLUTION or ### BEGIN HIDDEN TESTS, and its END"
            )
    names = [choice.name for choice in master.picks]
    if len(set(names)) < len(names):
        raise HomeworkError(f"{max(names, key=names.count)} is picked twice: use two names")
