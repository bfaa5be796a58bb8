"""The package reference. Docstrings are Markdown, as the chapters are, so autodoc cannot serve."""

from __future__ import annotations

import inspect
import re
from importlib import import_module
from typing import Any

from .chapters import BuildError


def reference(module_name: str) -> str:
    try:
        module = import_module(module_name)
        public = module.__all__
    except (ImportError, AttributeError):
        raise BuildError(f"<!-- reference: {module_name} --> needs a module with __all__") from None
    entries = []
    for name in sorted(public, key=str.lower):
        thing = getattr(module, name)
        if inspect.isclass(thing) or inspect.isfunction(thing):
            entries.append(f"### {name}\n\n{_entry(name, thing)}")
        for part, method in vars(thing).items() if inspect.isclass(thing) else ():
            if inspect.isfunction(method) and method.__doc__ and not part.startswith("_"):
                entries.append(_entry(f"{name}.{part}", method))
    return "\n\n".join(entries)


def _entry(name: str, thing: Any) -> str:
    words, _, example = inspect.cleandoc(thing.__doc__ or "").partition(">>>")
    # A dataclass without a docstring is given its signature as one.
    parts = [_signature(name, thing), "" if words.startswith(f"{name}(") else words.strip()]
    parts[1] = re.sub(r"(`[^`]*`)|([*<_$])", lambda found: found[1] or "\\" + found[2], parts[1])
    return "\n\n".join([*parts, example and f"```pycon\n>>>{example}\n```"])


def _signature(name: str, thing: Any) -> str:
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return ""
    signature = inspect.signature(thing)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return f"```python\n{name}{inspect.Signature(bare)}\n```"
