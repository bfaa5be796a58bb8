"""`learnbounds init`: the book's sources, copied out of the installed package."""

from __future__ import annotations

from pathlib import Path

PARTS = ("_config.yml", "_toc.yml", "book", "notebooks")


def _home() -> Path:
    """A wheel holds the sources in _book. An editable install is still beside them."""
    package = Path(__file__).parents[1]
    return package / "_book" if (package / "_book").is_dir() else package.parents[1]


def copy_sources(folder: Path) -> tuple[int, list[Path]]:
    """How many files were written, and those that were left alone because they differ."""
    home, written, kept = _home(), 0, []
    for part in (home / name for name in PARTS):
        for path in sorted(part.rglob("*")) if part.is_dir() else [part]:
            name = path.relative_to(home)
            if path.is_dir() or any(x.startswith((".", "__")) for x in name.parts):
                continue
            data, target = path.read_bytes(), folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with target.open("xb") as file:
                    file.write(data)
                written += 1
            except FileExistsError:
                if not target.is_file() or target.read_bytes() != data:
                    kept.append(target)
    return written, kept
