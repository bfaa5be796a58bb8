"""A notebook that is too large, made to fit by cutting its saved outputs."""

import json
from typing import Any

from ..masters.notebooks import cells_of, lookup, parse
from ..masters.pictures import FORMATS

MAX_TEXT, MAX_TEXTS_OF_A_CELL = 5_000, 50
_PICTURES = {f"image/{x.lower()}" for x in FORMATS}
_CUT = "\n[Saved output was cut, as the notebook was too large.]\n"
_NOTICE = {"output_type": "stream", "name": "stdout", "text": _CUT}


def trimmed(data: bytes, limit: int) -> bytes:
    """With the outputs that fit: those of answers first, and pictures before text."""
    notebook, ranked = parse(data), []
    if lookup(notebook, "metadata", "widgets"):
        del notebook["metadata"]["widgets"]
    cells = {i: x for i, x in enumerate(cells_of(notebook)) if isinstance(x.outputs, list)}
    for i, cell in cells.items():
        notebook["cells"][i]["outputs"] = [_NOTICE]
        for n, output in enumerate(cell.outputs):
            has_picture = any(lookup(output, "data", kind) for kind in _PICTURES)
            if has_picture or n < MAX_TEXTS_OF_A_CELL:
                ranked.append((not cell.is_answer, not has_picture, i, n, _short(output)))
    room, kept = limit - len(json.dumps(notebook)), dict[int, dict[int, Any]]()
    for *_, i, n, output in sorted(ranked):
        if (size := len(json.dumps(output)) + len(", ")) <= room:
            room -= size
            kept.setdefault(i, {})[n] = output
    for i, cell in cells.items():
        own = [output for _, output in sorted(kept.get(i, {}).items())]
        notebook["cells"][i]["outputs"] = own if len(own) == len(cell.outputs) else [*own, _NOTICE]
    return json.dumps(notebook).encode()


def _short(value: Any, key: str = "") -> Any:
    """Pictures stay whole. Long text is cut, and any other long value, such as a chart, emptied."""
    if isinstance(value, dict) and key in ("", "data"):
        return {name: _short(inner, name) for name, inner in value.items()}
    if key in _PICTURES or len(json.dumps(value)) <= MAX_TEXT:
        return value
    if key in ("text", "text/plain") and isinstance(value, str | list):
        return "".join(map(str, value[:MAX_TEXT]))[:MAX_TEXT] + _CUT
    return type(value)()
