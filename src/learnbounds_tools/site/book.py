"""Everything that is checked, and every page's text, before Sphinx starts."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat

from . import docstrings, editions, glossary, ledger, references, results_page, trust_page
from .chapters import BuildError, Chapter
from .execution import execute
from .reading import page_names, read_chapters
from .typesetting import Typesetter


@dataclass(frozen=True)
class Book:
    results: dict[str, ledger.BoxedResult]
    # What Sphinx reads in place of each source file, and each notebook's download.
    pages: dict[str, str]
    downloads: dict[str, str]
    # With their outputs.
    chapters: list[Chapter]


def prepare(folder: Path, kind: type[Typesetter] = Typesetter) -> Book:
    """Run the chapters, resolve the ledger and check the references, or raise a `BuildError`."""
    sources, names = read_chapters(folder), page_names(folder)
    chapters = execute(sources, folder / "_build" / "outputs")
    book = Book(ledger.resolve(chapters), {}, {}, chapters)
    for chapter in chapters:
        references.check(chapter, names, book.results)
        typesetter = kind(book.results, in_ledger=chapter.number is not None)
        page = editions.page(chapter, typesetter)
        page = typesetter.finished(page, is_root=chapter.docname == names[0])
        book.pages[chapter.docname] = nbformat.writes(page)
        book.downloads[chapter.docname] = nbformat.writes(editions.download(chapter))
    for name in (name for name in names if name not in book.pages):
        try:
            text = (folder / f"{name}.md").read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise BuildError(f"{name}.md is not in UTF-8: save it in that encoding") from None
        references.check_text(text, name, f"{name}.md", names, book.results)
        book.pages[name] = kind(book.results).link(_filled(text, folder, chapters, book.results))
    return book


def _filled(
    markdown: str, folder: Path, chapters: list[Chapter], results: dict[str, ledger.BoxedResult]
) -> str:
    """The page, with generated text in place of comments such as <!-- results -->."""

    def generate(comment: re.Match[str]) -> str:
        match comment[1].split():
            case ["summary"]:
                return results_page.summary(results)
            case ["results"]:
                return results_page.tables(results)
            case ["dependencies"]:
                return results_page.EXPLORER
            case ["trusted"]:
                return trust_page.trusted_code()
            case ["audit"]:
                return trust_page.audit(folder / "book" / "audit.json")
            case ["terms"]:
                return glossary.index(chapters)
            case ["reference:", module]:
                return docstrings.reference(module)
        return comment[0]

    return re.sub(r"^<!--(.*)-->$", generate, markdown, flags=re.MULTILINE)
