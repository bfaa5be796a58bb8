"""The frame of every web page, and a student's feedback."""

from __future__ import annotations

from fractions import Fraction
from html import escape

from ..records.gradebook import Gradebook, Row

OTHER_NUMBERS = (
    "The numbers in your notebook are not as they were issued to you. "
    "It was graded with the issued ones."
)
_STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .4rem .6rem; border-top: 1px solid #8886; }
td:nth-child(2) { white-space: nowrap; }
td { overflow-wrap: anywhere; }
"""


def page(title: str, body: str, head: str = "") -> bytes:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n{head}\n"
        f'<main>\n<h1 class="mathjax_ignore">{escape(title)}</h1>\n{body}\n</main>\n</html>\n'
    ).encode(errors="replace")


def out_of(points: Fraction | None, maximum: Fraction) -> str:
    return "no mark yet" if points is None else f"{float(points):g} of {float(maximum):g}"


def who(row: Row) -> str:
    return f"{row.student.name} ({row.student.id})" if row.student.name else row.student.id


def about_owner(shown: str, student: str) -> str:
    found = f"has the id “{shown[:100]}”" if shown.strip() else "has no id typed into it"
    return (
        f"Your notebook {found}, and your id on the class list is {student}. That is easily done. "
        "It was graded with the numbers that go with your own id, so an answer that was worked "
        "out by hand from other numbers may have been marked wrong. If so, please tell your "
        "instructor."
    )


def feedback_page(book: Gradebook, row: Row) -> bytes:
    record = book.records.get(row.student.id)
    status = row.status
    if record and status == record.result.trouble != "not graded":
        status += f": {record.result.cause}"
    lines = [f"<p>Status: {escape(status)}.</p>"]
    if record and record.is_late:
        lines.append("<p>It was handed in late. No mark below is lowered for that.</p>")
    if (owner := book.other_owner(row.student.id)) is not None:
        lines.append(f"<p>{escape(about_owner(owner, row.student.id))}</p>")
    elif record and record.result.numbers_differ:
        lines.append(f"<p>{OTHER_NUMBERS}</p>")
    lines.append("<table>\n<tr><th>Question<th>Mark<th>Remark")
    for name, question in book.questions.items():
        mark, remark = out_of(row.points[name], question.points), row.remarks.get(name, "")
        if not question.points and record and name in record.result.passed:
            mark, remark = "optional", remark or "right"
        lines.append(f"<tr><td>{escape(name)}<td>{mark}<td>{escape(remark)}")
    maximum = sum((question.points for question in book.questions.values()), Fraction(0))
    lines.append(f"<tr><th>Total<td>{out_of(row.total, maximum)}<td>\n</table>")
    return page(f"{book.assignment.name}: {who(row)}", "\n".join(lines))
