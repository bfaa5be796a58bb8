"""A cell as its author saw it: words, and pictures. Nothing else of a student's is ever shown."""

from __future__ import annotations

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from PIL import Image

from ..records.storage import digest
from .notebooks import TEXT_MAGIC, Cell, lookup

# Pixels only. An SVG file is markup, and can hold a script.
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_OUTPUT = 5_000
_DATA = re.compile(r"data:([\w.+-]+/[\w.+-]+);base64,([A-Za-z0-9+/=\r\n]*)")


@dataclass(frozen=True)
class Picture:
    # A file name made from its content, or "" if it is no picture that can be shown.
    name: str
    kind: str
    data: bytes


@dataclass(frozen=True)
class Shown:
    words: str
    is_code: bool
    pictures: tuple[Picture, ...]
    output: str

    @property
    def identity(self) -> str:
        return self.words + "".join(f"\n[picture {digest(x.data)}]" for x in self.pictures)


def shown(cell: Cell, files: Mapping[str, bytes] | None = None) -> Shown:
    """`files` are those beside a master, to which its text may refer."""
    outputs = cell.outputs if isinstance(cell.outputs, list) else []
    attachments = cell.attachments.values() if isinstance(cell.attachments, dict) else []
    bundles = [*attachments, *(_pictured(lookup(output, "data")) for output in outputs)]
    encoded = [*_DATA.findall(cell.source), *(x for bundle in bundles for x in _parts(bundle))]
    pictures = [_picture(kind, _decoded(text)) for kind, text in encoded]
    beside = (_picture(x, data) for x, data in (files or {}).items() if x in unquote(cell.source))
    pictures += [picture for picture in beside if picture.name]
    said = "" if cell.is_text else "\n".join(map(_said, outputs)).strip()[:MAX_OUTPUT]
    words = _DATA.sub("picture", cell.source)
    words = TEXT_MAGIC.sub("", words, count=1).lstrip() if cell.is_code and cell.is_text else words
    return Shown(words, not cell.is_text, tuple(dict.fromkeys(pictures)), said)


def _joined(text: Any) -> str:
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")


def _parts(bundle: Any) -> Iterator[tuple[str, str]]:
    for kind, text in bundle.items() if isinstance(bundle, dict) else ():
        yield kind, _joined(text)


def _pictured(bundle: Any) -> dict[str, str]:
    return {kind: text for kind, text in _parts(bundle) if kind.startswith("image/")}


def _said(output: Any) -> str:
    return _joined(lookup(output, "text") or lookup(output, "data", "text/plain"))


def _decoded(text: str) -> bytes:
    try:
        return b64decode(text)
    except ValueError:
        return text.encode(errors="replace")


def _picture(kind: str, data: bytes) -> Picture:
    """The content decides what it is, whatever type it claims. Only its header is read."""
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            suffix = "jpeg" if image.format == "MPO" else str(image.format).lower()  # a phone's
    except (OSError, ValueError, Image.DecompressionBombError):
        return Picture("", kind, data)
    return Picture(f"{digest(data)}.{suffix}", kind, data)
