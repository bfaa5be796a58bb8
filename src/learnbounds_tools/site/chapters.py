"""The book's chapters, as `_toc.yml` lists them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml
from yaml import YAMLError, safe_load

OutputRecord = dict[str, Any]
EXTENSION = "learnbounds_tools.extension"


class BuildError(Exception):
    """Something that the author must mend. The message says where."""


@dataclass(frozen=True)
class Chapter:
    # The path from the book's folder, without a suffix: Sphinx's name for the page.
    docname: str
    notebook: NotebookNode

    @property
    def number(self) -> int | None:
        digits = re.match(r"\d+", self.docname.rpartition("/")[2])
        return int(digits[0]) if digits else None

    def place(self, index: int) -> str:
        """A cell as an author would look for it."""
        opening = self.notebook.cells[index].source.strip().partition("\n")[0][:50]
        return f"{self.docname}.ipynb, cell {index + 1} ({opening!r})"

    def records(self) -> Iterator[tuple[int, OutputRecord]]:
        """What the cells' outputs say of themselves, leaving out the exercises."""
        for index, cell in enumerate(self.notebook.cells):
            if not {"exercise", "solution"} & set(tags(cell)):
                found = map(record_of, cell.get("outputs", []))
                yield from ((index, record) for record in found if record)


def without_colours(terminal_output: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", terminal_output)


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def record_of(output: NotebookNode) -> OutputRecord:
    return dict(output.get("metadata", {}).get("learnbounds", {}))


def require_configuration(folder: Path) -> None:
    for name in ("_toc.yml", "_config.yml"):
        if not (folder / name).is_file():
            raise BuildError(f"{folder} has no {name}: give the folder that holds the book")
    try:
        configuration = safe_load((folder / "_config.yml").read_text(encoding="utf-8-sig"))
    except (YAMLError, UnicodeDecodeError) as error:
        raise BuildError(f"_config.yml cannot be read: {error}") from error
    if EXTENSION not in str(configuration):
        raise BuildError(f"_config.yml must list {EXTENSION} under sphinx: extra_extensions")


def page_names(folder: Path) -> list[str]:
    toc = folder / "_toc.yml"
    try:
        return [re.sub(r"\.(md|ipynb)$", "", name) for name in parse_toc_yaml(toc)]
    except (MalformedError, YAMLError, UnicodeDecodeError) as error:
        raise BuildError(f"_toc.yml cannot be read: {error}") from error


def read_chapters(folder: Path) -> list[Chapter]:
    chapters = []
    for name in page_names(folder):
        if (path := folder / f"{name}.ipynb").is_file():
            try:
                # Some Windows editors start a file with a byte order mark.
                notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
                nbformat.validate(notebook)
            except (ValueError, AttributeError, nbformat.ValidationError) as error:
                cause = str(error).partition("\n")[0][:200]
                raise BuildError(f"{name}.ipynb is not a valid UTF-8 notebook: {cause}") from error
            chapters.append(Chapter(name, notebook))
        elif not (folder / f"{name}.md").is_file():
            raise BuildError(f"_toc.yml lists {name}, but there is no such .ipynb or .md file")
    return chapters
