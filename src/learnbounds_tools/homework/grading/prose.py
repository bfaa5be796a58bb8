"""What a student wrote for a question that a person marks, wherever it was written."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..masters.notebooks import Cell
from ..masters.pictures import Shown, shown


@dataclass(frozen=True)
class Written:
    """A student's cell: the issued cell of which it is a copy, and the last one before it."""

    cell: Cell
    copy_of: int | None
    after: int


@dataclass(frozen=True)
class Passage:
    # Where it was found, unless that is the answer's own cell.
    place: str
    content: Shown


def _start(index: int, issued: Sequence[Cell]) -> int:
    """The first cell after the question before."""
    return max((n + 1 for n in range(index) if issued[n].is_graded), default=0)


def asked(index: int, issued: Sequence[Cell]) -> list[Cell]:
    """The cells that pose a question. A task poses itself."""
    if not (issued[index].is_answer or issued[index].is_code):
        return [issued[index]]
    text = [n for n in range(index) if not (issued[n].is_code or issued[n].is_answer)]
    own = [n for n in text if n >= _start(index, issued)] or text[-1:]
    has_words = issued[index].is_answer and "\n" in issued[index].source.strip()
    return [issued[n] for n in ([*own, index] if has_words else own)]


def near(index: int, issued: Sequence[Cell], own: Sequence[Written]) -> list[Written]:
    """The student's own cells between the question before and the answer to the next."""
    start, is_task = _start(index, issued), not (issued[index].is_answer or issued[index].is_code)
    # The work for a task comes after it, in any number of cells.
    later = range(index + 1, len(issued))
    ends = (n for n in later if issued[n].is_graded or (issued[n].is_answer and not is_task))
    end = next(ends, len(issued)) if issued[index].is_answer or is_task else index
    return [
        x
        for x in own
        if x.copy_of == index
        or (start - 1 <= x.after < end if x.copy_of is None else start <= x.copy_of < end)
    ]


def passages(index: int, issued: Sequence[Cell], own: Sequence[Written]) -> list[Passage]:
    """Empty only if nothing that the student wrote could be the answer."""
    found = near(index, issued, own)
    if issued[index].is_answer:
        found = [x for x in found if not _serves_another(x, index, issued)]
        # What adjoins an answer continues it. The rest matters if there is no answer.
        if any(x.copy_of == index for x in found):
            found = [x for x in found if not _continues_the_last(x, index, issued)]
    strays = [x for x in own if x not in found and _may_answer(x, issued, own, is_blank=not found)]
    placed = [(_place(x, index), x) for x in found]
    placed += [("Elsewhere in the notebook", x) for x in strays]
    return list(dict.fromkeys(Passage(place, shown(x.cell)) for place, x in placed))


def code_passages(
    test: int, answers: Sequence[int], issued: Sequence[Cell], own: Sequence[Written]
) -> list[Passage]:
    """The same for a question with a test, whose answer cells are `answers`."""
    start = _start(min(answers, default=test), issued)
    found = (x for x in own if start <= (x.after + 1 if x.copy_of is None else x.copy_of) <= test)
    return [Passage(_place(x, *answers), shown(x.cell)) for x in found]


def _may_answer(x: Written, issued: Sequence[Cell], own: Sequence[Written], is_blank: bool) -> bool:
    """Whether a cell that is far from a question could still be its answer, or a part of it."""
    content = shown(x.cell)
    is_comment = all(line.lstrip()[:1] in ("#", "") for line in x.cell.source.splitlines())
    if not (x.cell.is_text or is_comment or content.pictures):
        return False
    if x.copy_of is None:  # an answer may refer to an appendix
        return is_blank or x.after == len(issued) - 1
    is_spare = x.after > x.copy_of or sum(y.copy_of == x.copy_of for y in own) > 1
    # Words in another answer's cell are that answer. One photograph may hold several.
    return is_blank and (is_spare or bool(content.pictures) or not issued[x.copy_of].is_answer)


def _serves_another(written: Written, index: int, issued: Sequence[Cell]) -> bool:
    is_other = written.copy_of not in (None, index) and not written.cell.is_text
    return is_other and issued[written.copy_of or 0].is_answer


def _continues_the_last(written: Written, index: int, issued: Sequence[Cell]) -> bool:
    last = issued[written.after]
    follows = written.copy_of is None and 0 <= written.after < index
    return follows and last.is_graded and (last.is_answer or not written.cell.is_text)


def _place(written: Written, *answers: int) -> str:
    if written.copy_of in answers:
        return ""
    return "In an added cell" if written.copy_of is None else "In a given cell, which was changed"


def as_text(found: Sequence[Passage]) -> str:
    """What a mark is a mark of. It changes if the words or the pictures do."""
    return "\n\n".join(dict.fromkeys(x.content.identity for x in found)).strip()
