"""References in the book's prose: links to other pages, and results mentioned by number.

A chapter says "Lemma 3.2" in plain words, which reads well in any notebook viewer. The site makes
a link of it, and the build fails if the book has no such result.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping

from .chapters import BuildError, Chapter
from .ledger import BoxedResult

# Higher numbers, such as Lemma 26.2, are those of the textbook.
LAST_CHAPTER = 11
# Escapes, code and mathematics, inside which nothing is prose.
CODE_OR_DISPLAY = r"\\.|```.*?```|`[^`]*`|\$\$.*?\$\$"
LITERAL = CODE_OR_DISPLAY + r"|\$[^$]*\$"
_LINK = r'(?P<image>!?)\[(?P<text>[^\[\]]*)\]\((?P<target>[^()\s]+)(?:\s+"[^"]*")?\)'
_KIND = r"(?P<kind>Theorem|Lemma|Proposition|Corollary|Corollarie(?=s))s?"
_MENTION = _KIND + r"\s(?P<numbers>\d+\.\d+(?:(?:, | and | to )\d+\.\d+)*)"
_TOKEN = re.compile(f"{LITERAL}|{_LINK}|{_MENTION}", re.DOTALL)


def anchor(label: str) -> str:
    return "result-" + re.sub(r"[^A-Za-z0-9]+", "-", label)


def _mentions(token: re.Match[str]) -> Iterator[str]:
    """The results that a token names: one in "Lemma 3.2", and two in "Lemmas 3.2 and 3.3"."""
    if token["text"]:
        yield from (name for inner in _TOKEN.finditer(token["text"]) for name in _mentions(inner))
    elif token["kind"]:
        numbers = re.findall(r"(\d+)\.(\d+)", token["numbers"])
        plural = token[0].split()[0].endswith("s")
        for chapter, number in numbers if plural else numbers[:1]:
            if int(chapter) <= LAST_CHAPTER:
                yield f"{token['kind'].replace('ie', 'y')} {chapter}.{number}"


def _is_local(token: re.Match[str]) -> bool:
    return bool(token["target"]) and not re.match(r"https?:|mailto:", token["target"])


def check(chapter: Chapter, pages: Collection[str], results: Mapping[str, BoxedResult]) -> None:
    for index, cell in enumerate(chapter.notebook.cells):
        texts = [cell.source] if cell.cell_type == "markdown" else []
        texts += [x.get("data", {}).get("text/markdown", "") for x in cell.get("outputs", [])]
        check_text("\n\n".join(texts), chapter.docname, chapter.place(index), pages, results)


def check_text(
    markdown: str,
    docname: str,
    place: str,
    pages: Collection[str],
    results: Mapping[str, BoxedResult],
) -> None:
    names = {result.name for result in results.values()}
    for token in _TOKEN.finditer(markdown):
        for name in _mentions(token):
            if name not in names:
                raise BuildError(f"{place} mentions {name}, but the book has none")
        if token["image"]:
            raise BuildError(
                f"{place} shows an image file, which a downloaded notebook or an offline reader "
                "would lack: draw it in a cell, with figure"
            )
        if _is_local(token):
            path = posixpath.join(posixpath.dirname(docname), token["target"])
            page, suffix = posixpath.splitext(posixpath.normpath(path))
            if page not in pages or suffix not in (".md", ".ipynb"):
                raise BuildError(
                    f"{place} links to {token['target']}: a link must name a whole page of the "
                    "book, by its .ipynb or .md file"
                )


def linker(results: Mapping[str, BoxedResult]) -> Callable[[str], str]:
    """A function that turns each mention of a result into a link."""
    labels = {result.name: label for label, result in results.items()}

    def link(token: re.Match[str]) -> str:
        name = None if token["text"] else next(_mentions(token), None)
        if name is None or name not in labels or token[0].split()[0] != name.split()[0]:
            return token[0]
        return f"[{name}](#{anchor(labels[name])}){token[0][len(name) :]}"

    return lambda markdown: _TOKEN.sub(link, markdown)


def without_local_links(markdown: str) -> str:
    """The text for a notebook that has left the book, where such links would lead nowhere."""
    return _TOKEN.sub(lambda token: token["text"] if _is_local(token) else token[0], markdown)
