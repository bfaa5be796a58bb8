"""The instructor's marks and comments, from a table with a row for each student or answer."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from .roster import ID_KEYS, NAME_KEYS, PARTICIPANT, Student, fold
from .tables import Line, Table, decimal, key, read_table, refuse

_MARK = ("mark", "marks", "points", "score")
_COMMENT = ("comment", "comments", "feedback")
_NUMBER = re.compile(r"[-+]?([0-9]{1,20}([.,][0-9]{0,20})?|[.,][0-9]{1,20})([eE][-+]?[0-9]{1,2})?")
_QUESTION_LIKE = re.compile(r"(q|qu|qn|question)?\d{1,2}(\D.*)?")
_DECIMAL_COMMA = "put quotation marks round a mark or comment that has a comma, or write 2.5"

# Where a row holds one answer: the question, the mark's column and the comment's column.
_Place = tuple[str, int | None, int | None]


@dataclass(frozen=True)
class Entry:
    """What the instructor gave one answer. `points` is None if there is only a comment."""

    points: Fraction | None
    comment: str = ""


class _Fault(Exception):
    """What is wrong with one line."""


def read_marks(
    path: Path, points: Mapping[str, Fraction], students: Sequence[Student]
) -> dict[str, dict[str, Entry]]:
    """The entries by student id and question. `points` gives each question's maximum."""
    questions = {key(question): question for question in points}
    table = read_table(path, ID_KEYS, (*questions, *NAME_KEYS, "question", *_MARK, *_COMMENT))
    try:
        places = _places(table, questions)
    except _Fault as fault:
        refuse(path, [(table.line, str(fault))])
    id_column = table.columns(ID_KEYS)[0]
    asked = table.columns(["question"])
    index = _index(students)
    has_zeros = any(re.fullmatch(r"0[0-9]+", row.cells[id_column]) for row in table.rows)
    marks: dict[str, dict[str, Entry]] = {}
    marked_on: dict[tuple[str, str], int] = {}
    faults = []
    for row in table.rows:
        if row.extra and table.separator == ",":
            faults.append((row.line, f"more cells than headings: {_DECIMAL_COMMA}"))
            continue
        for question, mark, comment in places:
            if not any(row.cells[i] for i in (mark, comment) if i is not None):
                continue
            try:
                student = _identify(row.cells[id_column], index, has_zeros)
                question = question or _question(row.cells[asked[0]], questions)
                new = _entry(table, row, (question, mark, comment), points[question])
                old = marks.setdefault(student, {}).get(question, Entry(None))
                if new.points is not None:
                    line = marked_on.setdefault((student, question), row.line)
                    if old.points is not None and old.points != new.points:
                        raise _Fault(
                            f"{student} has {decimal(new.points)} for {question} here and "
                            f"{decimal(old.points)} on line {line}: keep one"
                        )
                marks[student][question] = _merged(old, new)
            except _Fault as fault:
                faults.append((row.line, str(fault)))
    refuse(path, list(dict.fromkeys(faults)))
    return marks


def _places(table: Table, questions: Mapping[str, str]) -> list[_Place]:
    """Where each row holds answers. In the long form the question is "": the row names it."""
    if table.columns(["question"]):
        marks = table.columns(_MARK)
        if len(marks) != 1:
            raise _Fault("beside `question`, head exactly one column `mark`, `points` or `score`")
        return [("", marks[0], next(iter(table.columns(_COMMENT)), None))]
    places = list(_wide_places(table, questions))
    if not places:
        raise _Fault(
            f"no column is headed by a question ({', '.join(questions.values())}): "
            "add one, or use the columns `id,question,mark`"
        )
    return places


def _wide_places(table: Table, questions: Mapping[str, str]) -> Iterator[_Place]:
    comments = {k + word: question for k, question in questions.items() for word in _COMMENT}
    keys = [key(heading) for heading in table.headings]
    for i, k in enumerate(keys):
        if k in questions:
            beside = comments.get(keys[i + 1]) == questions[k] if i + 1 < len(keys) else False
            yield questions[k], i, i + 1 if beside else None
        elif k in comments:
            yield comments[k], None, i
        elif k not in (*ID_KEYS, *NAME_KEYS, *_COMMENT, "status", "total") and (
            _QUESTION_LIKE.fullmatch(k)
            or difflib.get_close_matches(k, [*questions, *comments], cutoff=0.75)
        ):
            raise _Fault(
                f"the column {table.headings[i]!r} is no question: head it with one of "
                f"{', '.join(questions.values())}, alone or followed by `comment`, or delete it"
            )


def _question(text: str, questions: Mapping[str, str]) -> str:
    for spelling in (key(text), "q" + key(text)):
        if spelling in questions:
            return questions[spelling]
    raise _Fault(f"{text!r} is no question: use one of {', '.join(questions.values())}")


def _loose(identifier: str) -> str:
    """What is left of an id after a spreadsheet has taken it for a number."""
    number = re.fullmatch(r"([0-9]+)(\.0+)?", identifier)
    return number[1].lstrip("0") or "0" if number else fold(identifier)


def _index(students: Sequence[Student]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for student in students:
        index[_loose(student.id)].append(student.id)
    return index


def _identify(text: str, index: Mapping[str, list[str]], has_zeros: bool) -> str:
    """With both 7 and 007 in the course, 7 is itself only in a file that has kept its zeros."""
    if participant := PARTICIPANT.fullmatch(text):
        text = participant[1]
    found = index.get(_loose(text), [])
    if text in found and (has_zeros or not text.isdigit()):
        return text
    if len(found) == 1:
        return found[0]
    if found:
        raise _Fault(f"the id {text} may be {' or '.join(found)}: keep the ids' leading zeros")
    raise _Fault(f"no student has the id {text!r}: use the id in the grades file")


def _entry(table: Table, row: Line, place: _Place, maximum: Fraction) -> Entry:
    question, mark_column, comment_column = place
    text, comment = ("" if i is None else row.cells[i] for i in (mark_column, comment_column))
    if not text:
        return Entry(None, comment)
    if not _NUMBER.fullmatch(text):
        raise _Fault(
            f"{question} has {text!r}, which is not a number: write one, or leave it blank"
        )
    if table.separator == "," and text.isdigit() and comment.isdigit():
        raise _Fault(f"{question} has the mark {text} and the comment {comment}: {_DECIMAL_COMMA}")
    mark = Fraction(text.replace(",", "."))
    if mark == Fraction(decimal(maximum)):
        mark = maximum
    if not 0 <= mark <= maximum:
        raise _Fault(f"{question} has {text}: give a mark from 0 to {decimal(maximum)}")
    return Entry(mark, comment)


def _merged(old: Entry, new: Entry) -> Entry:
    comments = [old.comment] if new.comment in old.comment else [old.comment, new.comment]
    return Entry(old.points if new.points is None else new.points, "\n".join(comments).strip())
