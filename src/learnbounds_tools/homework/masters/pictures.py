"""A cell as its author saw it: words, and pictures. Nothing else of a student's is ever shown."""

import re
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from urllib.parse import quote, unquote

from PIL import Image

from ..records.storage import digest
from .notebooks import TEXT_MAGIC, Cell, joined, lookup

# Pixels only. An SVG file is markup, and can hold a script.
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_OUTPUT = 5_000
_DATA = re.compile(r"data:([\w.+-]+/[\w.+-]+);base64,([A-Za-z0-9+/=\r\n]*)")


@dataclass(frozen=True)
class Picture:
    # Where a marking page finds it, or "" if it is no picture that can be shown.
    path: str
    kind: str
    data: bytes


@dataclass(frozen=True)
class Shown:
    words: str
    is_code: bool = True
    pictures: tuple[Picture, ...] = ()
    output: str = ""
    # The words, with each picture's path where they refer to it.
    markdown: str = ""

    @property
    def identity(self) -> str:
        return self.words + "".join(f"\n[picture {digest(x.data)}]" for x in self.pictures)


def shown(cell: Cell, files: Mapping[str, bytes] | None = None) -> Shown:
    """`files` are those beside a master, to which its text may refer."""
    outputs = cell.outputs if isinstance(cell.outputs, list) else []
    attached = cell.attachments.items() if isinstance(cell.attachments, dict) else []
    # Each picture, with what the text would call it.
    found = [(x[0], _picture(x[1], _decoded(x[2]))) for x in _DATA.finditer(cell.source)]
    bundles = [(f"attachment:{name}", bundle) for name, bundle in attached]
    for name, bundle in [*bundles, *(("", lookup(x, "data")) for x in outputs)]:
        for kind, content in bundle.items() if isinstance(bundle, dict) else ():
            if name or kind.startswith("image/"):
                found.append((name, _picture(kind, _decoded(joined(content)))))
    for name, data in (files or {}).items():
        if name in unquote(cell.source) and (picture := _picture(name, data)).path:
            found += [(f"./{name}", picture), (name, picture)]
    printed = (joined(lookup(x, "text") or lookup(x, "data", "text/plain")) for x in outputs)
    said = "" if cell.is_text else "\n".join(printed).strip()[:MAX_OUTPUT]
    text = cell.source
    if cell.is_code and cell.is_text:
        text = TEXT_MAGIC.sub("", text, count=1).lstrip()
    words = _DATA.sub("picture", text)
    for name, picture in sorted(found, key=lambda x: -len(x[0])):
        for spelling in {name, quote(name, safe=":/")} - {""}:
            text = text.replace(spelling, picture.path)
    return Shown(words, not cell.is_text, tuple(dict.fromkeys(x for _, x in found)), said, text)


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
    return Picture(f"pictures/{digest(data)}.{suffix}", kind, data)
