"""The lines that say whose a notebook is: how they are issued, and how they are read back."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from nbformat.v4 import new_code_cell

from learnbounds.exercises.drawing import as_typed

from ...common.install import install_hint
from ..sheets.roster import Student
from .master import Master, as_file
from .notebooks import Cell, python
from .picks import draw, picks

_ASKING = """\
# Type your id between the quotation marks, as the class list has it. Then run all the cells.
student_id = ""

from learnbounds.homework import numbers_for

mine = numbers_for(student_id, {assignment!r}, {key!r})"""
# A formatter may have changed the spaces and the quotation marks. The cell need not be valid.
_TYPED = re.compile(r"(?m)^student_id *(?::[^=\n]*)?=(?!=)(.*)\n?")
_CALL = re.compile(
    r"""(?m)^mine *= *numbers_for\(\s*+([^,\n]*+),[^,]{1,300},\s*["'](\w+)["'],?\s*\).*\n?"""
)
_REST = re.compile(r"(?m)^(# Type your id b.*|from learnbounds.homework import numbers_for *$)\n?")
_SIGNATURE = re.compile(r"(?m)\n*^(?:# )?This notebook has the numbers of `([^`\n]*)`.*")


def quotable(text: str) -> str:
    """On one line, and fit to stand between backticks."""
    return " ".join(text.replace("`", "'").split())


def is_owner(shown: str | None, student: str) -> bool:
    """Whether a notebook that showed this id, or none, had that student's numbers."""
    return shown is None or as_typed(quotable(shown)) == as_typed(quotable(student))


def signed(master: Master, numbers: Mapping[str, str], student: Student | None) -> bytes:
    """A notebook to hand out. It names its owner, if it has one, at the end of its opening cell."""
    notebook = master.with_numbers(numbers)
    if student:
        first, name = notebook.cells[0], quotable(student.name)
        first.source += "\n\n# " if first.cell_type == "code" else "\n\n"
        first.source += f"This notebook has the numbers of `{quotable(student.id)}`"
        first.source += f" (`{name}`)." if name else "."
    if any("learnbounds" in x.source for x in notebook.cells if x.cell_type == "code"):
        notebook.cells.insert(0, install_hint())
    return as_file(notebook)


def posted(master: Master, key: str) -> bytes:
    """The one file for everyone, which draws a student's numbers from the id that is typed in."""
    notebook = master.with_numbers(_as_calls(master))
    asking = new_code_cell(_ASKING.format(assignment=master.name, key=key), id="student-id")
    notebook.cells.insert(int(notebook.cells[0].cell_type == "markdown"), asking)
    notebook.cells.insert(0, install_hint())
    return as_file(notebook)


def _as_calls(master: Master) -> dict[str, str]:
    return {
        x.name: f"mine({x.name!r}, {', '.join(map(ast.unparse, x.call.args))})"
        for x in master.picks
    }


@dataclass(frozen=True)
class Unsigned:
    # As if they had been issued with no owner.
    cells: list[Cell]
    # The id that they showed, if any.
    owner: str | None
    # Whether they drew other numbers than the issued ones, from the id and the key in them.
    drew_others: bool
    # Code that defines what the removed lines did, with the issued numbers.
    stand_in: str


def unsigned(
    cells: Sequence[Cell], master: Master, numbers: Mapping[str, str], issued: Sequence[Cell]
) -> Unsigned:
    as_posted = master.cells(_as_calls(master), secrets=False)
    filled = {x.bare: y.source for x, y in zip(as_posted, issued, strict=True) if x != y}
    calls = [call for x in cells if x.is_code for call in _CALL.findall(x.source)]
    plain, owner = [], None
    for cell in cells:
        source = cell.source
        if signature := _SIGNATURE.search(source):
            source, owner = _SIGNATURE.sub("", source), signature[1]
        elif calls and cell.is_code:
            for typed in _TYPED.findall(source):
                owner = _literal(typed)
            source = _REST.sub("", _CALL.sub("", _TYPED.sub("", source)))
        plain.append(replace(cell, source=filled.get("".join(source.split()), source)))
    drew_others = False
    for argument, key in calls[-1:]:
        owner = owner if argument == "student_id" else _literal(argument)
        drew_others = bool(owner) and numbers != draw(
            master.picks, key, master.name, as_typed(owner)
        )
    stand_in = (
        f"student_id = {owner or ''!r}\nmine = lambda name, *_: eval({dict(numbers)!r}[name])"
    )
    is_posted = calls or any(re.search(r"= *mine\(", x.source) for x in cells if x.is_code)
    return Unsigned(plain, owner, drew_others, stand_in if is_posted else "")


def _literal(source: str) -> str | None:
    """None if only running it could tell."""
    try:
        return str(ast.literal_eval(python(source := source.strip()[:200], "eval")))
    except SyntaxError:
        return source
    except (ValueError, TypeError):
        return None


def alters_numbers(cell: Cell, template: Cell, master: Master, numbers: Mapping[str, str]) -> bool:
    """Whether a student's copy of a given cell gives one of its numbers another value."""
    try:
        lines = [x for x in python(cell.source).body if isinstance(x, ast.Assign)]
        values = {ast.unparse(x.targets[0]): ast.unparse(x.value) for x in lines}
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    calls, names = _as_calls(master), [x.name for x in picks(template.source)]
    return any(values.get(name) not in (numbers[name], calls[name]) for name in names)
