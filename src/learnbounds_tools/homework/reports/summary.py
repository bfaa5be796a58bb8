"""One page for the instructor: how each question went, and whose work may need a decision."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

from ..records.gradebook import Gradebook, Row
from .pages import out_of, page

MISTAKES_SHOWN = 3
_STYLE = "<style>table { display: block; overflow-x: auto; } td { overflow-wrap: normal; }</style>"


def summary_page(book: Gradebook, rows: Sequence[Row]) -> bytes:
    records = {x: record for x, record in book.records.items() if record.versions}
    handed_in = [row for row in rows if row.student.id in records]
    questions = []
    for name, question in book.questions.items():
        marks = [mark for row in handed_in if (mark := row.points[name]) is not None]
        mean = round(sum(marks, Fraction(0)) / len(marks), 1) if marks else None
        mistakes = Counter(
            row.remarks[name]
            for row in handed_in
            if row.remarks.get(name)
            and (row.points[name] != question.points or not question.points)
        )
        commonest = "\n".join(f"{n} × {x}" for x, n in mistakes.most_common(MISTAKES_SHOWN))
        right = sum(x.result.passed.get(name, False) for x in records.values())
        shown = out_of(mean, question.points) if question.points else f"optional: {right} right"
        questions.append([name, shown, str(len(marks)), commonest])
    versions = [
        [
            student,
            str(number),
            arrival.file,
            "late" * arrival.late,
            "counts" * (version == record.versions[-1]),
        ]
        for student, record in records.items()
        if len(record.versions) > 1 or record.is_late
        for number, (version, arrival) in enumerate(record.history().items(), start=1)
    ]
    owners = [[x, typed] for x in records if (typed := book.other_owner(x)) is not None]
    repeats = [[x, ", ".join(y.result.repeated)] for x, y in records.items() if y.result.repeated]
    parts = [
        _section(
            "Questions",
            f"{len(handed_in)} of {len(rows)} students have handed in a notebook. Means are of "
            "their marks so far, with a blank answer as 0.",
            ["Question", "Mean", "Marks", "Commonest remarks"],
            questions,
        ),
        _section(
            "Late work, and other versions",
            "Nothing is deducted for lateness. To make another version count, pass "
            "--use-version ID=NUMBER to grade.",
            ["Student", "Version", "File", "Late", "Counts"],
            versions,
        ),
        _section(
            "Notebooks that showed another id",
            "Each was graded with the numbers of the student who handed it in.",
            ["Student", "Id in the notebook"],
            owners,
        ),
        _section(
            "Answers that repeat the master's solution word for word",
            "This is a fact about the text, and not a verdict. No mark depends on it.",
            ["Student", "Questions"],
            repeats,
        ),
    ]
    return page(f"{book.assignment.name}: summary", "\n".join(parts), _STYLE)


def _section(title: str, words: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag}>{escape(x)}</{tag}>" for x in cells).replace("\n", "<br>")
            + "</tr>"
        )

    table = "\n".join(["<table>", line("th", header), *(line("td", x) for x in rows), "</table>"])
    return f"<h2>{title}</h2>\n" + (f"<p>{words}</p>\n{table}" if rows else "<p>None.</p>")
