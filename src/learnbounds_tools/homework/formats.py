"""The formats of a course's files. An older file is upgraded as it is read."""

from __future__ import annotations

from typing import Any

FORMAT = 2


def upgraded(name: str, version: int, content: dict[str, Any]) -> dict[str, Any]:
    if version == 1 and name == "record.json":
        # It held "DIGEST 30 s 2048 MB", or "" for work that had not been run.
        words = content["basis"].split()
        content["basis"] = (
            {"master": words[0], "seconds": float(words[1]), "megabytes": int(words[3])}
            if words
            else None
        )
    return content
