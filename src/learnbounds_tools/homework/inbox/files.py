"""The files in a folder or a zip, listed and read within limits. Nothing is extracted."""

import os
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .. import HomeworkError, printable
from .trimming import trimmed

MAX_NOTEBOOK_BYTES = 20_000_000
MAX_FILE_BYTES = 200_000_000  # with its saved outputs
MAX_ZIP_BYTES = 2_000_000_000
MAX_FILES = 20_000

_CLUTTER = {
    *("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"),
    *(".ipynb_checkpoints", ".virtual_documents", "__pycache__", ".git", ".venv"),
}
_TOO_LARGE = f"larger than {MAX_FILE_BYTES // 10**6} MB: clear its outputs, and save it again"
_LINK = "a symbolic link, which is never followed"
_UNPACK = "Unpack the notebooks that you trust into a folder, and grade that."
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)
NOTEBOOK_SUFFIX = re.compile(r"\.ipynb(\.txt|\.json)?$", re.IGNORECASE)


@dataclass
class Upload:
    """A file, by its path under the folder or in the zip. Each read opens it afresh."""

    parts: tuple[str, ...]
    # What reads it, or why nothing can.
    _source: Callable[[], bytes] | str

    def __post_init__(self) -> None:
        self.parts = tuple(printable(unicodedata.normalize("NFC", x)) for x in self.parts)

    @property
    def is_link(self) -> bool:
        return self._source == _LINK

    @property
    def label(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return bool(NOTEBOOK_SUFFIX.search(self.parts[-1]))

    def read(self) -> bytes:
        """With its saved outputs cut if it is too large. An error gives the reason alone."""
        if isinstance(self._source, str):
            raise HomeworkError(self._source)
        too_large = f"larger than {MAX_NOTEBOOK_BYTES // 10**6} MB"
        if len(data := self._source()) > MAX_NOTEBOOK_BYTES:
            try:
                data = trimmed(data, MAX_NOTEBOOK_BYTES)
            except (HomeworkError, RecursionError) as error:
                raise HomeworkError(f"{too_large}, and {error}") from None
        if len(data) > MAX_NOTEBOOK_BYTES:
            raise HomeworkError(f"{too_large}, even without its saved outputs")
        return data


def list_uploads(path: Path) -> list[Upload]:
    """The files of a folder, of a zip or of one notebook, without the systems' own clutter."""
    try:
        if path.is_dir():
            return sorted(_walk(path), key=lambda upload: upload.parts)
        if NOTEBOOK_SUFFIX.search(path.name):
            return [Upload((path.name,), _on_disk(path, path.lstat()))]
        if stat.S_ISREG(path.stat().st_mode) and zipfile.is_zipfile(path):
            return sorted(_members(path), key=lambda upload: upload.parts)
    except OSError as error:
        raise HomeworkError(f"{path} cannot be read: {error.strerror}.") from error
    except _ZIP_ERRORS as error:
        raise HomeworkError(f"{path} is a damaged zip ({error}). Download it again.") from error
    raise HomeworkError(
        f"{path} is not a folder, a whole zip or an .ipynb file. If it is a zip, download it again."
    )


def _is_clutter(name: str) -> bool:
    return name in _CLUTTER or name.startswith("._")


def _walk(root: Path) -> Iterator[Upload]:
    folders: list[tuple[str, ...]] = [()]
    count = 0
    while folders:
        folder = folders.pop()
        try:
            listed = {path: path.lstat() for path in root.joinpath(*folder).iterdir()}
        except OSError as error:
            if not folder:
                raise
            yield Upload((*folder, "*.ipynb"), f"cannot be read: {error.strerror}")
            continue
        count += len(listed)
        if count > MAX_FILES:
            raise HomeworkError(
                f"{root} holds more than {MAX_FILES:,} files. Give a folder of submissions only."
            )
        for path, status in listed.items():
            if _is_clutter(name := path.name):
                continue
            if stat.S_ISDIR(status.st_mode):
                folders.append((*folder, name))
            else:
                yield Upload((*folder, name), _on_disk(path, status))


def _on_disk(path: Path, status: os.stat_result) -> Callable[[], bytes] | str:
    if not stat.S_ISREG(status.st_mode):
        return _LINK if stat.S_ISLNK(status.st_mode) else "not an ordinary file"
    if status.st_size > MAX_FILE_BYTES:
        return _TOO_LARGE
    return partial(_read_file, path.absolute(), status)


def _read_file(path: Path, listed: os.stat_result) -> bytes:
    careful = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    try:
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | careful)) as file:
            if not os.path.samestat(os.fstat(file.fileno()), listed):
                raise HomeworkError("replaced while grading was under way")
            return file.read(MAX_FILE_BYTES)
    except OSError as error:
        raise HomeworkError(f"cannot be read: {error.strerror}") from error


def _directory_bytes(path: Path) -> int:
    """The size of a zip's list of members, which `zipfile` would parse whole before counting."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 2**17))
        tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if end >= 76 and tail.startswith(b"PK\x06\x06", end - 76):
        return int(struct.unpack_from("<Q", tail, end - 36)[0])
    return int.from_bytes(tail[end + 12 : end + 16], "little")


def _members(path: Path) -> Iterator[Upload]:
    too_many = HomeworkError(f"{path} holds more than {MAX_FILES:,} files. {_UNPACK}")
    if _directory_bytes(path) > 400 * MAX_FILES:
        raise too_many
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    if len(members) > MAX_FILES:
        raise too_many
    if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
        raise HomeworkError(f"{path} unpacks to more than {MAX_ZIP_BYTES // 10**9} GB. {_UNPACK}")
    for member in members:
        name = member.orig_filename
        if not member.flag_bits & 0x800:
            # macOS writes UTF-8 names without the flag that says so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if re.match(r"/|[A-Za-z]:", name) or "\\" in name or ".." in name.split("/"):
            raise HomeworkError(
                f"{path} has a member that may escape its folder: {name!r}. {_UNPACK}"
            )
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if parts and not name.endswith("/") and not any(map(_is_clutter, parts)):
            yield Upload(parts, _fault(member) or partial(_read_member, path.absolute(), member))


def _fault(member: zipfile.ZipInfo) -> str:
    if stat.S_ISLNK(member.external_attr >> 16):
        return _LINK
    if member.flag_bits & 1:
        return "encrypted in the zip"
    # `zipfile` bounds what one read unpacks for these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "compressed by an unusual method: unpack the zip and grade the folder"
    return _TOO_LARGE if member.file_size > MAX_FILE_BYTES else ""


def _read_member(path: Path, member: zipfile.ZipInfo) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive, archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_ERRORS as error:
        raise HomeworkError("corrupt in the zip: download it again") from error
