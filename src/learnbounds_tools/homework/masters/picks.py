"""Each student's own numbers: one option from each line `name = pick(...)` of a master."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from learnbounds.exercises.drawing import position

from .. import HomeworkError
from .notebooks import calls, python

MAX_OPTIONS = 100_000
_FORM = "write `name = pick(1, 2, 3)` or `name = pick(*range(10, 20))`, unindented"


@dataclass(frozen=True)
class Pick:
    # The left side of the assignment, and each option, as source code.
    name: str
    options: Sequence[str]
    call: ast.Call


@cache
def picks(source: str) -> list[Pick]:
    if not re.search(r"\bpick\(", source):
        return []
    try:
        tree = python(source)
    except SyntaxError as error:
        raise HomeworkError(f"a cell that calls pick must be plain Python: {error}") from None
    every = calls(tree, "pick")
    found = [
        Pick(ast.unparse(line.targets[0]), list(_options(line.value)), line.value)
        for line in tree.body
        if isinstance(line, ast.Assign) and isinstance(line.value, ast.Call) and line.value in every
    ]
    if len(found) != len(every) or not all(x.options for x in found):
        raise HomeworkError(f"pick is used in a way that a release cannot fill in: {_FORM}")
    return found


def _options(call: ast.Call) -> Iterator[str]:
    for argument in call.args:
        if not isinstance(argument, ast.Starred):
            yield ast.unparse(argument)
            continue
        ends = re.fullmatch(
            r"\*range\((-?\d+)(?:, (-?\d+)(?:, ([1-9]\d*))?)?\)", ast.unparse(argument)
        )
        values = range(*(int(end) for end in ends.groups() if end)) if ends else None
        if values is None or values[MAX_OPTIONS:]:
            raise HomeworkError(f"{ast.unparse(call)}: {_FORM}, with at most {MAX_OPTIONS} options")
        yield from map(str, values)


def draw(choices: Sequence[Pick], secret: str, assignment: str, student: str) -> dict[str, str]:
    """The same for ever, given these four: issued homework depends on it."""
    return {
        x.name: x.options[position(secret, assignment, student, x.name, len(x.options))]
        for x in choices
    }


def filled(source: str, numbers: Mapping[str, str]) -> str:
    """The cell with a number in place of each call to pick."""
    lines = source.encode().splitlines(keepends=True)  # ast counts columns in bytes
    for choice in reversed(picks(source)):
        call = choice.call
        first, last = call.lineno - 1, (call.end_lineno or call.lineno) - 1
        before, after = lines[first][: call.col_offset], lines[last][call.end_col_offset :]
        lines[first : last + 1] = [before + numbers[choice.name].encode() + after]
    return b"".join(lines).decode()
