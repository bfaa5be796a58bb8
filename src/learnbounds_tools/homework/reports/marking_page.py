"""All the answers to one prose question, each with fields for its mark and comment."""

from __future__ import annotations

import json
import re
from html import escape
from pathlib import Path

from .. import HomeworkError
from ..grading.prose import Passage, asked
from ..grading.rebuild import rebuild
from ..masters.master import Question
from ..masters.notebooks import cells_of
from ..masters.pictures import Picture, Shown, shown
from ..records.gradebook import Gradebook, Row
from ..sheets.marks import CHECK
from ..sheets.tables import decimal
from .pages import out_of, page, who

PICTURES = "pictures"
_STYLE = """<style>
body { max-width: 80rem; }
form { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 0 2rem; }
aside { order: 1; position: sticky; top: 0; align-self: start; max-height: 100vh; overflow: auto; }
@media (max-width: 60rem) {
  form { display: block; }
  aside { z-index: 1; max-height: 35vh; background: Canvas; border-bottom: 1px solid #8886; }
  section { scroll-margin-top: 36vh; }
}
label { display: block; margin-top: .5rem; }
input, textarea, button { font: inherit; }
input { width: 5rem; }
textarea { display: block; width: 100%; box-sizing: border-box; }
input:invalid { outline: 3px solid #d33; }
.text { overflow-wrap: anywhere; }
.text { white-space: pre-wrap; overflow-x: auto; padding: 0 1rem; border-left: 3px solid #8886; }
section { margin-top: 2rem; }
img { display: block; max-width: 100%; margin: .5rem 0; background: white; }
.place { margin-bottom: .2rem; font-size: .9rem; font-style: italic; }
</style>"""
# Only TeX that draws mathematics: none that makes links or styles, or defines macros.
_MATHJAX = """<script>MathJax = {
  tex: {inlineMath: [["$", "$"], ["\\\\(", "\\\\)"]], packages:
    ["base", "ams", "boldsymbol", "cancel", "mathtools", "noundefined"]},
  options: {enableMenu: false}};</script>
<script src="mathjax/tex-chtml-full.js"></script>"""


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
    file = f"{book.assignment.name}-{question.name}-marks.csv"
    headings = json.dumps(["id", question.name, f"{question.name} comment", CHECK])
    most = decimal(question.points)
    lines = [
        f"<details open><summary>The question</summary>{''.join(map(html, posed))}</details>",
        "<p>In a mark, Enter goes to the next answer, Shift+Enter to the one before, and Tab to "
        "the comment, from which Ctrl+Enter goes on. Ctrl+S saves all that you have typed: pass "
        "the newest file to <code>grade --marks</code>.</p>",
        f'<form autocomplete="off" data-file="{escape(file)}" data-headings="{escape(headings)}">',
        '<aside tabindex="0"><p><button>Save marks</button> <span role="status"></span></p>',
        f"<details open><summary>Solution and rubric</summary>{html(rubric)}</details>",
        "</aside><div>",
    ]
    for row in rows:
        student = row.student.id
        mark = out_of(row.points[question.name], question.points)
        if book.is_stale(student, question.name):
            mark += ", but <strong>the answer has changed since it was marked</strong>"
        numbers = ", ".join(f"{x} = {y}" for x, y in book.assignment.numbers(student).items())
        notebook = book.notebook(student, book.records[student].versions[-1])
        points, printed = book.printed(student, question.name)
        lines.append(
            f'<section data-student="{escape(student)}" data-answer="{escape(printed.answer)}" '
            f'data-check="{escape(printed.written(question.name))}">\n'
            f'<div class="mathjax_ignore"><h2>{escape(who(row))}</h2>\n'
            f"<p>{mark.capitalize()}.</p>\n<details><summary>Numbers and notebook</summary>"
            f"<p>{escape(numbers)}</p><p>{escape(str(notebook))}</p></details></div>"
        )
        for passage in _passages(book, student, question.name):
            lines += [f'<p class="place">{escape(passage.place)}:</p>'] * bool(passage.place)
            lines.append(html(passage.content))
        lines.append(
            f'<div class="mathjax_ignore"><label>Mark for {escape(student)}, out of {most} '
            # A field of type "number" would read 1,5 as 15, and let an arrow key change a mark.
            f'<input inputmode="decimal" data-most="{most}" '
            f'value="{"" if points is None else decimal(points)}"></label>\n<label>Comment'
            f'<textarea rows="2">{escape(book.marks.get(student, question.name).comment)}'
            "</textarea></label></div></section>"
        )
    script = Path(__file__).with_name("marking.js").read_text(encoding="utf-8")
    lines.append(f"</div></form>\n<script>{script}</script>")
    title = f"{book.assignment.name}, {question.name}: {len(rows)} answers"
    return page(title, "\n".join(lines), _STYLE + _MATHJAX), pictures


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
