"""The index of terms. A chapter defines a term by setting it in bold inside a sentence."""

from __future__ import annotations

import re

from .chapters import Chapter
from .references import LITERAL

# Bold words that open a paragraph are a heading, not a definition.
_TERM = re.compile(rf"{LITERAL}|(?<=[ (])\*\*([^*\n]+)\*\*", re.DOTALL)


def _plain(term: str) -> str:
    return re.sub(r"\$.*?\$-?", "", term).lower()


def _anchor(term: str) -> str:
    return "term-" + re.sub(r"\W+", "-", _plain(term)).strip("-")


def with_anchors(markdown: str) -> str:
    def marked(term: re.Match[str]) -> str:
        return f'<span id="{_anchor(term[1])}">{term[0]}</span>' if term[1] else term[0]

    return _TERM.sub(marked, markdown)


def index(chapters: list[Chapter]) -> str:
    """For a page one folder below the book's own. A term is listed at its first definition."""
    entries: dict[str, str] = {}
    for chapter in (chapter for chapter in chapters if chapter.number is not None):
        for cell in chapter.notebook.cells:
            prose = cell.source if cell.cell_type == "markdown" else ""
            for term in filter(None, _TERM.findall(prose)):
                link = f'<a href="../{chapter.docname}.html#{_anchor(term)}">{term}</a>'
                entries.setdefault(_plain(term), f"- {link}, chapter {chapter.number}")
    return "\n".join(entries[key] for key in sorted(entries))
