"""Which of a question's options a student gets. Issued homework depends on it, for ever."""

from __future__ import annotations

import hmac
import re
import unicodedata


def position(secret: str, assignment: str, student: str, name: str, options: int) -> int:
    message = "\n".join([assignment, student, name]).encode()
    return int.from_bytes(hmac.digest(secret.encode(), message, "sha256")) % options


def as_typed(student: object) -> str:
    """An id, without the differences that typing it may bring."""
    visible = "".join(x for x in str(student) if unicodedata.category(x) != "Cf")
    plain = re.sub("[\u2018\u2019]", "'", visible).strip().strip("\"'\u201c\u201d").strip()
    return unicodedata.normalize("NFC", plain.casefold())
