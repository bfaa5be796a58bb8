"""How to install the package: on the site's pages, and in every notebook that leaves the book."""

from __future__ import annotations

import re
from dataclasses import dataclass

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..site.chapters import Chapter
from .wheel import WHEEL

HINT = "install-hint"
ZIP, PDF = "chapters.zip", "book.pdf"


@dataclass(frozen=True)
class SiteOffer:
    """What a site gives away besides its pages, and from where."""

    # The site's address with a final slash, if it is known.
    url: str = ""
    pdf: bool = False

    @property
    def line(self) -> str:
        return f"pip install {self.url or './'}{WHEEL}"

    def files(self) -> dict[str, str]:
        """The name of each file at the top of the site, with what to call it."""
        paper = {PDF: "The book as a PDF"} if self.pdf else {}
        return {ZIP: "All the chapters (zip)", WHEEL: "The package (wheel)", **paper}

    def filled(self, markdown: str, docname: str) -> str:
        """With the links and the install line in place of <!-- install -->."""
        top = "../" * docname.count("/")
        links = (f'<a href="{top}{x}" download>{words}</a>' for x, words in self.files().items())
        where = "" if self.url else " Run this in the folder where you saved its wheel:"
        return markdown.replace(
            "<!-- install -->",
            f'<!-- site only -->\n<p class="handouts">{" ".join(links)}</p>\n<!-- end -->\n\n'
            f"The package needs Python 3.11 or later, and is not on PyPI.{where}\n\n"
            f"```sh\n{self.line}\n```",
        )

    def filled_chapter(self, chapter: Chapter) -> Chapter:
        for cell in chapter.notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self.filled(cell.source, chapter.docname)
        return chapter


# A site with no known address, and no PDF.
LOCAL = SiteOffer()


def install_hint(offer: SiteOffer = LOCAL) -> NotebookNode:
    advice = "# Save its wheel beside this file, from your course or the site's downloads.\n"
    source = (
        "# This installs the package learnbounds if it is missing. It is not on PyPI.\n"
        f"{'' if offer.url else advice}"
        "from importlib.util import find_spec\n\n"
        f'if find_spec("learnbounds") is None:\n    %{offer.line}'
    )
    cell: NotebookNode = new_code_cell(source, id=HINT)
    return cell


def off_site(markdown: str) -> str:
    """Without the passages that make sense only on the site."""
    return re.sub(r"<!-- site only -->.*?<!-- end -->", "", markdown, flags=re.DOTALL)
