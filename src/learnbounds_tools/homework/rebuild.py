"""A submission rebuilt on the master: the student's answers and added cells, and nothing else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from . import HomeworkError
from .master import Master
from .notebooks import Cell, cells_of, lookup, parse
from .picks import picks


class WrongNotebook(HomeworkError):
    """It is a notebook, but not this assignment."""


@dataclass(frozen=True)
class Rebuilt:
    # In the order in which to run them. The student's own are marked as answers.
    code: list[Cell]
    # What was written for each question that is marked by hand; "" if it is untouched.
    prose: dict[str, str]
    numbers_differ: bool


def rebuild(data: bytes, master: Master, numbers: Mapping[str, str]) -> Rebuilt:
    notebook = parse(data)
    issued, secret = master.cells(numbers, secrets=False), master.cells(numbers, secrets=True)
    copies, added = _sort(cells_of(notebook), issued)
    stamp = lookup(notebook, "metadata", "learnbounds", "homework")
    if stamp not in (None, master.name) or not copies:
        raise WrongNotebook(f"this notebook is not {master.name}")

    code: list[Cell] = []
    for index in range(-1, len(issued)):
        if index >= 0 and issued[index].is_code:
            code += _code_for(secret[index], issued[index], copies[index])
        code += [Cell(True, x.source, is_answer=True) for x in added[index] if x.is_code]
    prose = {
        question.name: _written(question.index, issued, copies, added)
        for question in master.questions
        if issued[question.index].is_answer
    }
    numbered = [n for n, x in enumerate(cells_of(master.template)) if x.is_code and picks(x.source)]
    differ = any(_bare(x) != _bare(issued[n]) for n in numbered for x in copies[n])
    return Rebuilt(code, prose, differ)


def _bare(cell: Cell) -> str:
    return "".join(cell.source.split())


def _sort(
    cells: Sequence[Cell], issued: Sequence[Cell]
) -> tuple[dict[int, list[Cell]], dict[int, list[Cell]]]:
    """The student's copies of each issued cell, and the cells that were added after each."""
    by_grade_id = {x.grade_id: n for n, x in enumerate(issued) if x.grade_id}
    by_id = {x.id: n for n, x in enumerate(issued)}
    by_source: dict[str, list[int]] = defaultdict(list)
    for n, x in enumerate(issued):
        by_source[_bare(x)].append(n)
    copies: dict[int, list[Cell]] = defaultdict(list)
    added: dict[int, list[Cell]] = defaultdict(list)
    last = -1
    for cell in filter(_bare, cells):
        alike = by_source.get(_bare(cell), [])
        next_alike = next((n for n in alike if n > last), alike[-1] if alike else None)
        index = by_grade_id.get(cell.grade_id, by_id.get(cell.id, next_alike))
        if index is None:
            added[last].append(cell)
        else:
            copies[last := index].append(cell)
    return copies, added


def _code_for(secret: Cell, issued: Cell, copies: Sequence[Cell]) -> list[Cell]:
    if issued.is_graded and not issued.is_answer:
        return [secret]
    edited = [x.source for x in copies if x.is_code and _bare(x) != _bare(issued)]
    own = [Cell(True, source, is_answer=True) for source in dict.fromkeys(edited)]
    if issued.is_answer:
        # An untouched cell still runs, for what it defines, but never over a copy with an answer.
        untouched = [replace(issued, is_graded=False)] * bool(copies)
        return own or untouched
    # An import that was added to a given cell is kept, and then the given cell has the last word.
    return [*own, issued]


def _written(
    index: int,
    issued: Sequence[Cell],
    copies: Mapping[int, list[Cell]],
    added: Mapping[int, list[Cell]],
) -> str:
    """The answer cell, with any text that the student put just before or after it."""
    follows_another = index > 0 and issued[index - 1].is_answer and issued[index - 1].is_graded
    before = [] if follows_another else added[index - 1]
    before, after = (
        [x for x in side if not x.is_code or not copies[index]] for side in (before, added[index])
    )
    texts = [
        x.source for x in (*before, *copies[index], *after) if _bare(x) != _bare(issued[index])
    ]
    return "\n\n".join(dict.fromkeys(texts)).strip()
