"""The two kinds of web page: a student's feedback, and all the answers to one prose question."""

from __future__ import annotations

import re
from fractions import Fraction
from html import escape

from . import HomeworkError
from .gradebook import Gradebook, Row
from .master import Question
from .notebooks import cells_of
from .pictures import Picture, Shown, shown
from .prose import Passage, asked
from .rebuild import rebuild

PICTURES = "pictures"
_STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .4rem .6rem; border-top: 1px solid #8886; }
td:nth-child(2) { white-space: nowrap; }
td, .text { overflow-wrap: anywhere; }
.text { white-space: pre-wrap; overflow-x: auto; padding: 0 1rem; border-left: 3px solid #8886; }
section { margin-top: 2rem; }
img { display: block; max-width: 100%; margin: .5rem 0; background: white; }
.place { margin-bottom: .2rem; font-size: .9rem; font-style: italic; }
"""
# Only TeX that draws mathematics: none that makes links or styles, or defines macros.
_MATHJAX = """<script>MathJax = {
  tex: {inlineMath: [["$", "$"], ["\\\\(", "\\\\)"]], packages:
    ["base", "ams", "boldsymbol", "cancel", "mathtools", "noundefined"]},
  options: {enableMenu: false}};</script>
<script src="mathjax/tex-chtml-full.js"></script>"""


def _page(title: str, body: str, head: str = "") -> bytes:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n{head}\n"
        f'<main>\n<h1 class="mathjax_ignore">{escape(title)}</h1>\n{body}\n</main>\n</html>\n'
    ).encode(errors="replace")


def _out_of(points: Fraction | None, maximum: Fraction) -> str:
    return "no mark yet" if points is None else f"{float(points):g} of {float(maximum):g}"


def _who(row: Row) -> str:
    return f"{row.student.name} ({row.student.id})" if row.student.name else row.student.id


def feedback_page(book: Gradebook, row: Row) -> bytes:
    record = book.records.get(row.student.id)
    status = row.status
    if record and status == record.result.trouble != "not graded":
        status += f": {record.result.cause}"
    lines = [f"<p>Status: {escape(status)}.</p>"]
    if record and record.result.numbers_differ:
        lines.append(
            "<p>The numbers in your notebook are not as they were issued to you. "
            "It was graded with the issued ones.</p>"
        )
    lines.append("<table>\n<tr><th>Question<th>Mark<th>Remark")
    for name, question in book.questions.items():
        mark, remark = _out_of(row.points[name], question.points), row.remarks.get(name, "")
        lines.append(f"<tr><td>{escape(name)}<td>{mark}<td>{escape(remark)}")
    maximum = sum((question.points for question in book.questions.values()), Fraction(0))
    lines.append(f"<tr><th>Total<td>{_out_of(row.total, maximum)}<td>\n</table>")
    return _page(f"{book.assignment.name}: {_who(row)}", "\n".join(lines))


def marking_page(
    book: Gradebook, question: Question, rows: list[Row]
) -> tuple[bytes, list[Picture]]:
    """The page, and the pictures that it expects in the folder PICTURES beside it."""
    master, pictures = book.assignment.master, list[Picture]()

    def html(content: Shown) -> str:
        pictures.extend(picture for picture in content.pictures if picture.name)
        return _html(content)

    posed = (shown(cell, master.files) for cell in asked(question.index, cells_of(master.template)))
    rubric = shown(cells_of(master.notebook)[question.index], master.files)
    lines = [
        f"<p>Enter each mark in {escape(book.assignment.name)}-marks.csv, beside this page, "
        "and pass that file to <code>grade --marks</code>.</p>",
        f"<details open><summary>The question</summary>{''.join(map(html, posed))}</details>",
        f"<details open><summary>Solution and rubric</summary>{html(rubric)}</details>",
    ]
    for row in rows:
        student = row.student.id
        mark = _out_of(row.points[question.name], question.points)
        if book.is_stale(student, question.name):
            mark += ", but <strong>the answer has changed since it was marked</strong>"
        numbers = ", ".join(f"{x} = {y}" for x, y in book.assignment.numbers(student).items())
        notebook = book.notebook(student, book.records[student].versions[-1])
        lines.append(
            f'<section>\n<div class="mathjax_ignore"><h2>{escape(_who(row))}</h2>\n'
            f"<p>{mark.capitalize()}.</p>\n<details><summary>Numbers and notebook</summary>"
            f"<p>{escape(numbers)}</p><p>{escape(str(notebook))}</p></details></div>"
        )
        for passage in _passages(book, student, question.name):
            lines += [f'<p class="place">{escape(passage.place)}:</p>'] * bool(passage.place)
            lines.append(html(passage.content))
        lines.append("</section>")
    title = f"{book.assignment.name}, {question.name}: {len(rows)} answers"
    return _page(title, "\n".join(lines), _MATHJAX), pictures


def _passages(book: Gradebook, student: str, name: str) -> list[Passage]:
    place, words = "No answer was found", "See the notebook."
    try:
        numbers = book.assignment.numbers(student)
        if found := rebuild(book.work(student), book.assignment.master, numbers).prose[name]:
            return found
    except HomeworkError as error:
        place, words = f"{error}. Its words were", book.records[student].result.prose.get(name, "")
    return [Passage(place, Shown(words, False, (), ""))]


def _html(content: Shown) -> str:
    """Words as they were typed. Only bold words and mathematics are typeset."""
    words = re.sub(r"\*\*([\w .,:()]+)\*\*", r"<b>\1</b>", escape(content.words))
    parts = [f"<pre>{escape(content.words)}</pre>" if content.is_code else words]
    parts += [f"<pre><samp>{escape(content.output)}</samp></pre>"] * bool(content.output)
    for picture in content.pictures:
        if picture.name:
            source = f"{PICTURES}/{picture.name}"
            parts.append(
                f'<a href="{source}"><img src="{source}" alt="A picture" loading="lazy"></a>'
            )
        else:
            kind = escape(picture.kind[:60])
            parts.append(
                f"<p><strong>An attachment ({kind}) is not shown: see the notebook.</strong></p>"
            )
    return f'<div class="text">{"".join(parts)}</div>'
