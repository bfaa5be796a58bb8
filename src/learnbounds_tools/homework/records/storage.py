"""A course's own files: written whole, read with their shape checked, by one run at a time."""

import json
from contextlib import AbstractContextManager
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from ...common.files import write
from .. import HomeworkError

FORMAT = 3
T = TypeVar("T")


class Damaged(HomeworkError):
    """A stored file is not what was written. The message names it, and the caller adds the mend."""


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:20]


def encoded(content: object) -> bytes:
    plain = {"format": FORMAT, **msgspec.to_builtins(content, enc_hook=str)}
    return json.dumps(plain, indent=1).encode() + b"\n"


def store(path: Path, content: object) -> None:
    write(path, encoded(content), mode=0o600)


def load(path: Path, kind: type[T]) -> T:
    """What was stored, in this format or an earlier one."""
    try:
        content = dict(json.loads(path.read_bytes()))
        if (version := content.pop("format")) > FORMAT:
            raise HomeworkError(f"{path} is in format {version}: it needs a later learnbounds")
        if version == 1 and path.name == "record.json":
            content["basis"] = _basis_of_format_1(content["basis"])
        return msgspec.convert(content, kind, dec_hook=lambda _, text: Fraction(text))
    except FileNotFoundError:
        raise Damaged(f"{path} is missing") from None
    except (ValueError, TypeError, LookupError, ArithmeticError, msgspec.ValidationError):
        raise Damaged(f"{path} is damaged") from None


def _basis_of_format_1(text: str) -> dict[str, Any] | None:
    """It was "DIGEST 30 s 2048 MB", or "" for work that had not been run."""
    if not (words := str.split(text)):
        return None
    return {"master": words[0], "seconds": float(words[1]), "megabytes": int(words[3])}


def read_kept(path: Path) -> bytes:
    """A file that is named by its digest."""
    if not path.is_file():
        raise Damaged(f"{path} is missing")
    if digest(data := path.read_bytes()) != path.stem:
        raise Damaged(f"{path} is damaged")
    return data


def set_aside(path: Path) -> None:
    """Keep what is left of a damaged file that is about to be replaced."""
    if path.is_file():
        data = path.read_bytes()
        write(path.with_name(f"{path.name}.damaged-{digest(data)[:6]}"), data, mode=0o600)


def locked(course: Path) -> AbstractContextManager[object]:
    """The system frees the lock when its process ends, however that happens."""
    course.mkdir(0o700, parents=True, exist_ok=True)
    if course.stat().st_mode & 0o077:  # it holds the solutions and the marks
        course.chmod(0o700)
    try:
        return FileLock(course / ".lock", timeout=0).acquire()
    except Timeout:
        raise HomeworkError(
            f"another run is using {course}. Nothing was changed: try again when it has ended"
        ) from None
