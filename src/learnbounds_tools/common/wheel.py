"""The running package as a wheel again, from a clone or an installed wheel, with no build tool."""

from __future__ import annotations

from base64 import urlsafe_b64encode
from collections.abc import Collection, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import learnbounds

from .sources import book_sources, files_in

_INSTALLED = distribution("learnbounds")
_STEM = f"learnbounds-{_INSTALLED.version}"
WHEEL = f"{_STEM}-py3-none-any.whl"
_TAGS = b"Wheel-Version: 1.0\nGenerator: learnbounds\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> bytes:
    files = {f"learnbounds_tools/_book/{name}": data for name, data in book_sources().items()}
    for package in (Path(learnbounds.__file__).parent, Path(__file__).parents[1]):
        files |= files_in(package.parent, package.name)
    info = f"{_STEM}.dist-info"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = Path(str(_INSTALLED.locate_file(info)), name).read_bytes()
    files[f"{info}/WHEEL"] = _TAGS
    record = "".join(f'"{name}",{_digest(data)},{len(data)}\n' for name, data in files.items())
    return zipped({**files, f"{info}/RECORD": f"{record}{info}/RECORD,,\n".encode()})


def _digest(data: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")


def zipped(files: Mapping[str, bytes], programs: Collection[str] = ()) -> bytes:
    """Without dates, so that the same files give the same bytes."""
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, data, ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()
