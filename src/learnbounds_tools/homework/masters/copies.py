"""Which answers repeat the master's solution word for word. That is a fact, and not a verdict."""

import re
from collections.abc import Iterator, Sequence

from ..grading.prose import Written
from .notebooks import Cell

# In characters other than spaces. Two people may well write the same short answer.
LEAST_LENGTH = 80
LEAST_SHARE = 0.9


def repeated(
    secret: Sequence[Cell], issued: Sequence[Cell], own: Sequence[Written]
) -> Iterator[str]:
    """The questions of which nearly all the solution's lines are in what the student wrote."""
    written = "".join(line for x in own for line in _lines(x.cell))
    for index, (solved, blank) in enumerate(zip(secret, issued, strict=True)):
        lines = [x for x in _lines(solved) if x not in _lines(blank)] if solved.is_answer else []
        length = sum(map(len, lines))
        found = sum(len(line) for line in lines if line in written)
        if length >= LEAST_LENGTH and found >= LEAST_SHARE * length:
            yield from [x.grade_id for x in secret[index:] if x.is_graded][:1]


def _lines(cell: Cell) -> list[str]:
    """Without spaces, comments, the word that opens a solution, or its rubric."""
    aside = r"(?m)(^|  )\s*#.*" if cell.is_code else r"(?s)\*\*Solution\.\*\*|\*\*Rubric\b.*"
    return ["".join(x.split()) for x in re.sub(aside, "", cell.source).splitlines() if x.strip()]
