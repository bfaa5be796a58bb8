"""The lines that say whose a notebook is: how they are issued, and how they are read back."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from nbformat.v4 import new_code_cell

from learnbounds.exercises.drawing import as_typed

from ..site.install_hint import install_hint
from .lms.roster import Student
from .master import Master, as_file
from .notebooks import Cell

_ASKING = """\
# Type your id between the quotation marks, as the class list has it, and run this cell.
student_id = ""

from learnbounds.homework import numbers_for

mine = numbers_for(student_id, {assignment!r}, {key!r})"""
_ASKED = re.compile(
    r"(?m)^(# Type your id between .*|student_id *=.*|from learnbounds.homework import numbers_for"
    r"|mine = numbers_for\(.*)\n?"
)
_TYPED = re.compile(r"""(?m)^student_id *= *(?:"([^"\n]*)"|'([^'\n]*)'|(\w+))""")
_SIGNATURE = re.compile(r"(?m)\n*^(?:# )?This notebook has the numbers of `([^`\n]*)`.*")


def quotable(text: str) -> str:
    """On one line, and fit to stand between backticks."""
    return " ".join(text.replace("`", "'").split())


def is_owner(shown: str | None, student: str) -> bool:
    """Whether a notebook that showed this id, or none, had that student's numbers."""
    return shown is None or as_typed(quotable(shown)) == as_typed(quotable(student))


def signed(master: Master, numbers: Mapping[str, str], student: Student) -> bytes:
    """One student's notebook, which names its owner at the end of its first cell."""
    notebook = master.with_numbers(numbers)
    first, name = notebook.cells[0], quotable(student.name)
    first.source += "\n\n" + "# " * (first.cell_type == "code")
    first.source += f"This notebook has the numbers of `{quotable(student.id)}`"
    first.source += f" (`{name}`)." if name else "."
    return as_file(notebook)


def posted(master: Master, key: str) -> bytes:
    """The one file for everyone, which draws a student's numbers from the id that is typed in."""
    notebook = master.with_numbers(_as_calls(master))
    asking = new_code_cell(_ASKING.format(assignment=master.name, key=key), id="student-id")
    place = int(notebook.cells[0].cell_type == "markdown")
    notebook.cells[place:place] = [install_hint(), asking]
    return as_file(notebook)


def _as_calls(master: Master) -> dict[str, str]:
    return {
        x.name: f"mine({x.name!r}, {', '.join(map(ast.unparse, x.call.args))})"
        for x in master.picks
    }


def unsigned(
    cells: Sequence[Cell], master: Master, issued: Sequence[Cell]
) -> tuple[list[Cell], str | None]:
    """The cells as if they had been issued with no owner, and the id that they showed, if any."""
    as_posted = master.cells(_as_calls(master), secrets=False)
    filled = {x.bare: y.source for x, y in zip(as_posted, issued, strict=True) if x != y}
    is_asked = any("mine = numbers_for(" in x.source for x in cells if x.is_code)
    plain, owner = [], None
    for cell in cells:
        source = cell.source
        if signature := _SIGNATURE.search(source):
            source, owner = _SIGNATURE.sub("", source), signature[1]
        elif is_asked and cell.is_code and _ASKED.search(source):
            for typed in _TYPED.findall(source):
                owner = "".join(typed)
            source = _ASKED.sub("", source)
        plain.append(replace(cell, source=filled.get("".join(source.split()), source)))
    return plain, owner
