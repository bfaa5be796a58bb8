"""The running package as a wheel again, from a clone or an installed wheel, with no build tool."""

from __future__ import annotations

import tomllib
from base64 import urlsafe_b64encode
from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import learnbounds

from .sources import book_sources, files_in

_STEM = f"learnbounds-{learnbounds.__version__}"
WHEEL = f"{_STEM}-py3-none-any.whl"
_TAGS = b"Wheel-Version: 1.0\nGenerator: learnbounds\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def wheel() -> bytes:
    files = {f"learnbounds_tools/_book/{name}": data for name, data in book_sources().items()}
    for package in (Path(learnbounds.__file__).parent, Path(__file__).parents[1]):
        files |= files_in(package.parent, package.name)
    info = f"{_STEM}.dist-info"
    files |= {f"{info}/{name}": text.encode() for name, text in _metadata().items()}
    files[f"{info}/WHEEL"] = _TAGS
    record = "".join(f'"{name}",{_digest(data)},{len(data)}\n' for name, data in files.items())
    return zipped({**files, f"{info}/RECORD": f"{record}{info}/RECORD,,\n".encode()})


def _metadata() -> dict[str, str]:
    """A clone's is made from its pyproject.toml, as what pip recorded is stale after a pull."""
    package, clone = Path(__file__).parents[1], Path(__file__).parents[3]
    if (package / "_book").is_dir() or not (clone / "pyproject.toml").is_file():
        names = ("METADATA", "entry_points.txt", "licenses/LICENSE")
        installed = distribution("learnbounds")
        info = Path(str(installed.locate_file(f"learnbounds-{installed.version}.dist-info")))
        return {name: (info / name).read_text(encoding="utf-8") for name in names}
    project = tomllib.loads((clone / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [
        "Metadata-Version: 2.4",
        "Name: learnbounds",
        f"Version: {learnbounds.__version__}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        "License-File: LICENSE",
        f"Requires-Python: {project['requires-python']}",
        *(f"Requires-Dist: {line}" for line in project["dependencies"]),
    ]
    extras = project["optional-dependencies"]
    for extra in extras:
        lines.append(f"Provides-Extra: {extra}")
        for name, _, marker in (line.partition(";") for line in _needs(extras, extra)):
            also = f"({marker.strip()}) and " if marker else ""
            lines.append(f"Requires-Dist: {name}; {also}extra == '{extra}'")
    scripts = "".join(f"{name} = {target}\n" for name, target in project["scripts"].items())
    return {
        "METADATA": "\n".join(lines) + "\n",
        "entry_points.txt": f"[console_scripts]\n{scripts}",
        "licenses/LICENSE": (clone / "LICENSE").read_text(encoding="utf-8"),
    }


def _needs(extras: Mapping[str, list[str]], extra: str) -> Iterator[str]:
    """Our other extras are written out, so that no installer looks for us by name."""
    for line in extras[extra]:
        if line.startswith("learnbounds["):
            for other in line.removeprefix("learnbounds[").removesuffix("]").split(","):
                yield from _needs(extras, other.strip())
        else:
            yield line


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
