"""An author's words as Markdown that shows them all."""

from __future__ import annotations

import re
from html import escape

WIDTH_PIXELS = 560
_CODE_OR_MATHEMATICS = r"(\\.|`[^`]*`|\$[^$]+\$)"


def inline(words: str) -> str:
    """One line, which may hold emphasis, code and mathematics, but no HTML."""
    parts = re.split(_CODE_OR_MATHEMATICS, " ".join(words.split()))
    return "".join(x if n % 2 else x.replace("<", "&lt;") for n, x in enumerate(parts))


def table_cell(words: str) -> str:
    """The same, with no bar that would end the cell."""
    parts = re.split(_CODE_OR_MATHEMATICS, inline(words))
    return "".join(
        x.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
        if n % 2 and x.startswith("$")
        else re.sub(r"\\?\|", r"\\|", x)
        for n, x in enumerate(parts)
    )


def image_tag(png: str, alt: str) -> str:
    return f'<img src="data:image/png;base64,{png}" alt="{escape(alt)}" width="{WIDTH_PIXELS}">'
