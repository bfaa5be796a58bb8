"""One page for the instructor: how each question went, and whose work may need a decision."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean

from ..records.gradebook import Gradebook, Row
from .marking import doubt
from .rendering import out_of, page

MISTAKES_SHOWN = 3


def summary_page(book: Gradebook, everyone: Sequence[Row]) -> bytes:
    rows, ranked = [row for row in everyone if row.record.versions], []
    for name, question in book.questions.items():
        marks = [mark for row in rows if (mark := row.points[name]) is not None]
        mistakes = Counter(filter(None, (row.remark(name) for row in rows)))
        commonest = "\n".join(f"{n} × {x}" for x, n in mistakes.most_common(MISTAKES_SHOWN))
        rank, share, average = 2.0, "", "no mark yet"
        if not question.points:
            rank, share = 3.0, "optional"
            average = f"{sum(x.record.result.passed.get(name, False) for x in rows)} right"
        elif marks:
            rank = float(mean(marks) / question.points)
            share, average = f"{rank:.0%}", out_of(round(mean(marks), 1), question.points)
        ranked.append((rank, [question.title, name, share, average, len(marks), commonest]))
    return page(
        "summary",
        title=f"{book.assignment.name}: summary",
        rows=rows,
        everyone=everyone,
        questions=[cells for _, cells in sorted(ranked, key=lambda x: x[0])],
        doubts=[[x.student.id, y, z] for x in everyone for y in x.points if (z := doubt(x, y))]
        + [[x.student.id, "", x.status] for x in everyone if x.status == x.record.result.trouble],
    )
